// The declarations: against real calls and records, and against their snapshot.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import ts from "typescript";

import { gridwit, project, root, write } from "./installed.js";
import { SAMPLES, callSample, namesOf } from "./samples.js";

/** What TypeScript says of a user's module, under its strictest common settings. */
function complaints(code) {
  const options = { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022 };
  const program = ts.createProgram([write("user.ts", code)], { ...options, types: [] });
  return ts.getPreEmitDiagnostics(program).map(({ file, start, messageText }) => {
    const line = file?.text.slice(start).split("\n")[0].slice(0, 80);
    return `${line}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`;
  });
}

test("each call and its record have the declared types, field for field", async () => {
  const engine = gridwit.createEngine({ storage: join(project, "tables") });
  const ofTables = [
    ["tables/build", { size: "3x4" }, { memory: 2e7 }],
    ...["list", "verify", "clear"].map((name) => [`tables/${name}`, {}]),
  ];
  const lines = [];
  for (const [at, sample] of [...SAMPLES, ...ofTables].entries()) {
    const [operation, positions, options = {}] = sample;
    const values = [...Object.values(positions), options].map((it) => JSON.stringify(it));
    const record = JSON.stringify(await callSample(engine, sample));
    lines.push(
      `let r${at} = await ${namesOf(operation).join(".")}(${values}); r${at} = ${record};`,
    );
  }
  const imports = 'import { tiles, blocks, stones, duel, tables } from "gridwit";';
  const misuse = 'await tiles.solve("12/03", { metric: "double" });';
  const [only, ...others] = complaints([imports, ...lines, misuse].join("\n"));
  assert.deepEqual(others, []);
  assert.match(only, /"double"' is not assignable/);
});

test("the interface is as in api/javascript.txt", () => {
  const text = readFileSync(join(project, "node_modules/gridwit/index.d.ts"), "utf8");
  const source = ts.createSourceFile("index.d.ts", text, ts.ScriptTarget.ES2022);
  const declared = ts.createPrinter({ removeComments: true }).printFile(source);
  const members = ([name, value]) =>
    typeof value === "function" ? [name] : Object.keys(value).map((key) => `${name}.${key}`);
  const exported = Object.entries(gridwit).flatMap(members).sort();
  const found = `${exported.join("\n")}\n\n${declared}`;
  const snapshot = join(root, "api/javascript.txt");
  if (process.env.UPDATE_EXPECT) writeFileSync(snapshot, found);
  assert.equal(found, readFileSync(snapshot, "utf8"));
});
