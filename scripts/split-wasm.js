// Splits the WebAssembly with Binaryen, so that a first answer for tiles needs only a part of it.
// `gridwit.wasm` calls for `deferred.wasm` when it first needs one of that file's functions.
//
//   node scripts/split-wasm.js MODULE_WITH_NAMES OUTPUT_FOLDER

import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [module, output] = process.argv.slice(2);

/** Rust modules that plain boards of tiles do without. A wrong choice costs only a download. */
const DEFERRED = `
  gridwit::blocks gridwit::stones gridwit::tiles::census gridwit::tiles::heuristics::multi_tile
  gridwit::tiles::partial gridwit::tiles::pddl gridwit::tiles::photo gridwit::tiles::read::moves
  gridwit::tiles::review gridwit::tiles::split gridwit::tiles::suboptimal::attempt
  gridwit_service::bitmap gridwit_service::blocks gridwit_service::duel gridwit_service::pictures
  gridwit_service::stones gridwit_service::tiles::grade gridwit_service::tiles::lists
  gridwit_service::tiles::many gridwit_service::tiles::operations::draw gridwit_service::tiles::photos
  core::slice::sort::stable encoding_rs fdeflate flate2 gif image miniz_oxide moxcms png weezl zune_jpeg`;

/** A symbol has each part of a path after its length, or, within a type, two dots between them. */
const spellings = DEFERRED.trim()
  .split(/\s+/)
  .map((path) => path.split("::"))
  .flatMap((parts) => [
    `_ZN${parts.map((it) => it.length + it).join("")}`,
    `$${parts.join("..")}..`,
  ]);
const isDeferred = (/** @type {string} */ name) => spellings.some((it) => name.includes(it));

const graph = execFileSync("wasm-opt", [module, "--quiet", "--print-call-graph"], {
  encoding: "utf8",
  maxBuffer: Infinity,
});
/** @type {Map<string, string[]>} */
const callees = new Map([...graph.matchAll(/^ {2}"([^"]+)" \[/gm)].map(([, name]) => [name, []]));
const roots = new Set(callees.keys());
for (const [, caller, callee] of graph.matchAll(/^ {2}"([^"]+)" -> "([^"]+)"/gm)) {
  callees.get(caller)?.push(callee);
  if (caller !== callee) roots.delete(callee);
}

// What only deferred functions call is deferred with them.
const kept = new Set([...roots].filter((name) => !isDeferred(name)));
for (const caller of kept) {
  for (const callee of callees.get(caller) ?? []) if (!isDeferred(callee)) kept.add(callee);
}

const list = join(output, "kept.txt");
writeFileSync(list, [...kept].join("\n"));
const files = ["-o1", join(output, "gridwit.wasm"), "-o2", join(output, "deferred.wasm")];
execFileSync("wasm-split", [module, "--quiet", `--keep-funcs=@${list}`, ...files], {
  stdio: "inherit",
});
rmSync(list);
