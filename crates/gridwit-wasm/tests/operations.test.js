// The WebAssembly against the native server, and the forms that arguments and errors take.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { serveNative } from "../../gridwit-cli/web/tests/servers.js";
import { gridwit, project, root, write } from "./installed.js";
import { PICTURES, SAMPLES, callSample } from "./samples.js";

const { GridwitError, blocks, stones, tiles } = gridwit;
const server = await serveNative();
after(server.stop);

const timeless = (json) =>
  JSON.parse(json, (name, value) => (["seconds", "nodes"].includes(name) ? undefined : value));

async function native(operation, request) {
  const body = JSON.stringify(request);
  const response = await fetch(`${server.address}api/${operation}`, { method: "POST", body });
  return timeless(await response.text());
}

test("every operation gives the server's record", async () => {
  const routes = readFileSync(join(root, "api/json.txt"), "utf8").matchAll(/^\/api\/(\S+) takes/gm);
  const sampled = new Set(SAMPLES.map(([operation]) => operation));
  assert.deepEqual(sampled, new Set([...routes].map(([, operation]) => operation)));
  for (const sample of SAMPLES) {
    const [operation, positions, options] = sample;
    const record = timeless(JSON.stringify(await callSample(gridwit, sample)));
    assert.deepEqual(record, await native(operation, { ...positions, ...options }), operation);
  }
});

test("seeded boards have the native lengths in both metrics", async () => {
  const cases = [
    ["4x4", "single", {}],
    ["3x5", "single", {}],
    ["4x4", "multi", { distance: 22 }],
    ["5x5", "multi", { distance: 16 }],
  ];
  for (const [size, metric, options] of cases) {
    const drawn = await native("tiles/scrambles", { size, metric, count: 8, seed: 1, ...options });
    const [boards, rules] = [drawn.records.map((it) => it.tiles), { size, metric, optimal: true }];
    const lengths = ({ records }) => records.map(({ length, optimal }) => optimal && length);
    const expected = lengths(await native("tiles/solve_many", { boards, ...rules }));
    assert.equal(expected.filter(Boolean).length, 8);
    assert.deepEqual(lengths(await tiles.solveMany(boards, rules)), expected);
  }
});

test("the network steers to the same moves as the native one", async () => {
  // Attempts are the same on every machine, and an early one gives 84 moves, which later ones keep.
  const board =
    "1 2 3 4 5 14 28/8 9 10 11 12 7 34/15 16 18 24 25 6 26/22 30 17 32 27 13 42/" +
    "36 29 23 20 19 35 41/43 37 45 31 39 21 48/0 44 46 33 38 40 47";
  async function reached(solve) {
    for (let seconds = 0.25; seconds < 30; seconds *= 2) {
      const { length, moves } = await solve(seconds);
      if (length <= 84) return moves;
    }
    assert.fail("no answer had 84 moves");
  }
  const command = ["tiles", "solve", "--json", "--threads=1", board];
  const natively = (seconds) =>
    JSON.parse(execFileSync(process.env.GRIDWIT, [...command, `--time-limit=${seconds}s`]));
  const moves = await reached((time_limit) => tiles.solve(board, { time_limit }));
  assert.equal(moves, await reached(natively));
});

test("boards are text, arrays, typed arrays or files", async () => {
  const utf16 = Buffer.from("\uFEFF4 1 2\r\n5 0 3\r\n", "utf16le");
  const rows = [Uint8Array.of(4, 1, 2), BigInt64Array.of(5n, 0n, 3n)];
  for (const board of [rows, utf16, new Blob([utf16]), new Uint8Array(utf16).buffer]) {
    assert.equal((await tiles.solve(board)).moves, "RDLLU");
  }
  const flat = Uint8Array.of(4, 1, 2, 5, 0, 3);
  const pending = tiles.solve(flat, { size: "2x3" });
  flat.fill(0);
  assert.equal((await pending).moves, "RDLLU");

  const finished = new Uint8Array(PICTURES.finished);
  const reading = await tiles.readPicture(new Blob([PICTURES.mixed]), [2, 2], { finished });
  assert.deepEqual(reading.tiles, [1, 2, 0, 3]);
  assert.equal((await stones.solve(Buffer.from("P1 3 1\n0 0 0\n"))).winning, 2);
  assert.equal((await blocks.solve(Buffer.from("..B.\nAAB.\n....\n....\n"))).length, 2);
});

test("scrambles differ unless they are seeded", async () => {
  const first = async (options) => {
    const engine = gridwit.createEngine();
    return engine.tiles.scramble("5x5", options).finally(engine.close);
  };
  const [one, other] = [await first(), await first()];
  assert.notDeepEqual(one.tiles, other.tiles);
  assert.deepEqual(await first({ seed: one.seed }), one);
});

test("an error has its place and its cure", async () => {
  const error = await tiles.solve("1 2 3\n4 4 6\n7 8 0").catch((error) => error);
  assert.ok(error instanceof GridwitError && error instanceof Error);
  assert.deepEqual(
    { ...error },
    {
      name: "GridwitError",
      kind: "input",
      field: "board",
      line: 2,
      column: 3,
      excerpt: ["4 ", "4", " 6"],
    },
  );
  const cure = { option: "size", examples: ["3x3"] };
  await assert.rejects(tiles.census(), { kind: "input", cure, cause: "a size is needed" });
});

test("an argument that JSON would change is refused", async () => {
  const loop = [];
  loop.push(loop);
  const refusals = [
    [() => tiles.solve(), /missing field `board`/],
    [() => tiles.solve("12/03", "first"), /expected an object of options/],
    [() => tiles.solve("12/03", new AbortController().signal), /expected an object of options/],
    [() => tiles.solve("12/03", { timeLimit: 1 }), /unknown field `timeLimit`.* time_limit/],
    [() => tiles.solve("12/03", { time_limit: NaN }), /^time_limit: the number NaN/],
    [() => tiles.solve([1, 2, 3, NaN]), /^board: the number NaN/],
    [() => tiles.solve(new Set([1, 2, 3, 0])), /^board: .* not a Set/],
    [() => tiles.solve(Promise.resolve("12/03")), /^board: .* not a Promise/],
    [() => tiles.solve(loop), /^board: .*circular/],
    [() => tiles.solve("12/03", { signal: true }), /^signal: expected an AbortSignal/],
    [() => tiles.solve("12/03", { onProgress: 1 }), /^onProgress: expected a function/],
    [() => tiles.solve("12/03", { memory: 256 }), /^memory: expected a number of bytes/],
    [() => tiles.scramble("3x3", { seed: 2n ** 60n }), /^seed: the number \d+ is out of range/],
    [() => gridwit.createEngine().call("tiles/guess"), /no operation `tiles\/guess`/],
    [async () => gridwit.createEngine({ folder: "." }), /^folder: an engine takes only/],
  ];
  for (const [call, message] of refusals) await assert.rejects(call, { kind: "input", message });
});

test("the manual's examples run, and Node then exits by itself", () => {
  const examples = ["README.md", "docs/javascript.md"].flatMap((page) => [
    ...readFileSync(join(root, page), "utf8").matchAll(/^```js\n(.*?)^```/gms),
  ]);
  assert.ok(examples.length >= 3);
  for (const [, code] of examples) {
    // A comment after `console.log` is what it prints.
    const expected = [...code.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, line]) => line);
    const options = { cwd: project, encoding: "utf8", timeout: 120_000 };
    const printed = execFileSync(process.execPath, [write("example.js", code)], options);
    assert.deepEqual(printed.trimEnd().split("\n"), expected);
  }
});
