// Puts the static page together from the page, its `site` folder and the npm package's files.
//
//   node scripts/assemble-site.js PACKAGE_FOLDER OUTPUT_FOLDER

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";

const [packageFolder, output] = process.argv.slice(2);
const web = fileURLToPath(new URL("../crates/gridwit-cli/web", import.meta.url));

/** The files whose addresses stay the same from version to version. */
const FIXED = /^site\/(?=service-worker|manifest|icon)|^page\/(?=index\.html)/;
/** The page asks for nothing outside its folder, and this holds it to that. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; " +
  "img-src 'self' blob:; base-uri 'none'";

/** @type {Map<string, Buffer | string>} */
const files = new Map();

/**
 * @param {string} folder
 * @param {string} as
 */
function add(folder, as) {
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    const path = join(folder, name);
    if (statSync(path).isFile())
      files.set(`${as}/${name.replaceAll(sep, "/")}`, readFileSync(path));
  }
}

/**
 * @param {string} name
 * @param {string | RegExp} old
 * @param {string} replacement
 */
function replace(name, old, replacement) {
  const before = String(files.get(name));
  const after = before.replace(old, replacement);
  if (after === before) throw new Error(`${name} has no ${old}`);
  files.set(name, after);
}

add(join(web, "page"), "page");
add(join(web, "site"), "site");
add(packageFolder, "package");
for (const name of files.keys()) {
  if (/^package\/(node\/|.*\.(ts|json|md)$)/.test(name)) files.delete(name);
}
files.set("page/shared/engine.js", 'export * from "../../site/engine.js";\n');
replace("site/engine.js", 'from "gridwit"', 'from "../package/browser/index.js"');

const hash = createHash("sha256").update(readFileSync(fileURLToPath(import.meta.url)));
for (const [name, contents] of files) hash.update(`${name} ${contents.length}`).update(contents);
const version = `v-${hash.digest("hex").slice(0, 12)}`;
const addressOf = (/** @type {string} */ name) =>
  FIXED.test(name) ? name.replace(FIXED, "") : `${version}/${name}`;

replace("page/index.html", /(<link .*href="| src=")/g, `$1${version}/page/`);
replace(
  "page/index.html",
  "</title>",
  `</title>
    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
    <link rel="manifest" href="manifest.webmanifest" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    <link rel="preload" href="${version}/package/gridwit.wasm" as="fetch" crossorigin />`,
);
const stored = [...files.keys()]
  .filter((name) => !/service-worker|LICENSE/.test(name))
  .map((name) => addressOf(name).replace(/^index\.html$/, "./"));
replace("site/service-worker.js", 'VERSION = ""', `VERSION = "${version}"`);
replace("site/service-worker.js", "FILES = []", `FILES = ${JSON.stringify(stored, null, 2)}`);

rmSync(output, { recursive: true, force: true });
for (const [name, contents] of files) {
  const path = join(output, addressOf(name));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}
