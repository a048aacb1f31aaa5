// Stopping, progress, the order of calls, memory and the folder of tables, in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { FIFTEEN, HARD, SEVEN } from "../../gridwit-cli/web/tests/boards.js";
import { gridwit, project, write } from "./installed.js";

function engineTest(name, options, body) {
  test(name, { timeout: 300_000 }, async () => {
    const storage = mkdtempSync(join(project, "tables-"));
    const engine = gridwit.createEngine({ storage, ...options });
    await body(engine, storage).finally(engine.close);
  });
}

/** Begins a proof that will not end, and waits until it has some solution. */
async function endless({ tiles }) {
  const stop = new AbortController();
  let work;
  const progress = await new Promise((resolve, reject) => {
    const onProgress = (progress) => progress.best && resolve(progress);
    work = tiles.solve(HARD, { optimal: true, signal: stop.signal, onProgress });
    work.catch(reject);
  });
  return { work, progress, stop };
}

engineTest("a stopped search gives its best answer", {}, async (engine) => {
  const { work, progress, stop } = await endless(engine);
  assert.ok(progress.seconds > 0 && progress.lower_bound < progress.best);
  stop.abort();
  const { length, optimal, moves } = await work;
  assert.ok(length <= progress.best && !optimal);
  assert.equal((await engine.tiles.check(HARD, moves)).solves, true);

  const early = await engine.tiles.solve(HARD, { optimal: true, signal: AbortSignal.abort() });
  assert.deepEqual([early.solvable, early.optimal], [true, false]);
  const census = engine.tiles.census("3x4", { signal: AbortSignal.abort() });
  await assert.rejects(census, { kind: "stopped" });
});

engineTest("calls wait their turn, and may leave the queue", {}, async (engine) => {
  const { work, stop } = await endless(engine);
  const [impatient, order] = [new AbortController(), []];
  const calls = ["12/03", "412/503", "02/13"].map((board, at) =>
    engine.tiles.solve(board, { signal: at === 1 ? impatient.signal : undefined }).then(
      ({ length }) => order.push(length),
      ({ kind }) => order.push(kind),
    ),
  );
  impatient.abort();
  await calls[1];
  assert.equal((await gridwit.stones.solve("...")).winning, 2);
  stop.abort();
  await Promise.all([work, ...calls]);
  assert.deepEqual(order, ["stopped", 1, 2]);
});

engineTest("closing ends every call, and the next starts afresh", {}, async (engine) => {
  const { work } = await endless(engine);
  const calls = [work, engine.tiles.solve("12/03")];
  engine.close();
  await Promise.all(calls.map((call) => assert.rejects(call, { kind: "stopped" })));
  const loading = engine.tiles.solve("12/03");
  engine.close();
  await assert.rejects(loading, { kind: "stopped" });
  assert.equal((await engine.tiles.solve("12/03")).length, 1);
});

engineTest("an exception in onProgress ends the call", {}, async ({ tiles }) => {
  const onProgress = () => assert.fail("mine");
  await assert.rejects(tiles.solve(HARD, { optimal: true, onProgress }), { message: "mine" });
  assert.equal((await tiles.solve("12/03")).length, 1);
});

engineTest(
  "too little memory is an error, and the next call works",
  { memory: 16e6 },
  async (it) => {
    const cure = { option: "memory", examples: [] };
    const expected = {
      kind: "memory",
      cure,
      message: /has 16 MB in all: allow more with `memory`/,
    };
    const grid = Array(1000).fill(Array(1000).fill(true));
    // The library refuses the first. The second and third exhaust the allocator.
    const greedy = [
      () => it.tiles.census("3x4"),
      () => it.stones.solve(grid),
      () => it.tiles.solve(" ".repeat(2e7)),
    ];
    for (const call of greedy) {
      await assert.rejects(call, expected);
      assert.equal((await it.tiles.solve("412/503")).length, 5);
    }
    assert.equal((await it.stones.solve(grid, { memory: 2e8 })).free, 1e6);
    assert.equal((await it.tiles.solve(FIFTEEN)).length, 57);
  },
);

test("the process grows by under 256 MB, though the strongest 4x4 tables would take more", () => {
  const code = `
    import { createEngine } from "gridwit";
    const { tables, tiles } = createEngine({ storage: false });
    await tiles.solve("12/03");
    const before = process.memoryUsage.rss();
    await tiles.census("3x4");
    await tables.build("4x4");
    await tiles.solve("${SEVEN}", { time_limit: 2 });
    console.log(process.resourceUsage().maxRSS * 1024 - before);`;
  const growth = JSON.parse(execFileSync(process.execPath, [write("rss.js", code)]));
  assert.ok(growth > 64e6 && growth < 256e6, `${growth} bytes`);
});

engineTest("tables are earned, shared with the command, and mended", {}, async (engine, folder) => {
  await engine.tiles.solve("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15");
  assert.deepEqual(readdirSync(folder), []);
  await engine.tiles.solve(FIFTEEN);
  const { tables } = await engine.tables.list();
  assert.ok(tables.length > 0);
  const names = tables.map(({ file }) => file);
  assert.deepEqual(readdirSync(folder).sort(), names.toSorted());
  const env = { ...process.env, GRIDWIT_CACHE: folder };
  const verified = execFileSync(process.env.GRIDWIT, ["tables", "verify", "--json"], { env });
  assert.equal(String(verified).match(/"valid":true/g).length, tables.length);

  engine.close();
  for (const path of names.map((name) => join(folder, name))) {
    writeFileSync(path, readFileSync(path).fill(7, 0, 64));
  }
  const notes = new Set();
  const onProgress = ({ note }) => notes.add(note);
  assert.equal((await engine.tiles.solve(FIFTEEN, { onProgress })).length, 57);
  assert.match([...notes].join(), /gridwit-table .* will be rebuilt/);
  const mended = (await engine.tables.verify()).tables.filter(({ valid }) => valid);
  assert.ok(mended.length > 0);
  await engine.tables.clear();
  assert.deepEqual(readdirSync(folder), []);
});

engineTest(
  "a folder that cannot be made costs only a note",
  { storage: write("file", "") },
  async (it) => {
    const notes = new Set();
    const { length } = await it.tiles.solve(FIFTEEN, { onProgress: ({ note }) => notes.add(note) });
    assert.equal(length, 57);
    assert.match([...notes].join(), /cannot write in .*file: .* in memory only/);
    await assert.rejects(it.tables.build("3x4"), { kind: "storage" });
  },
);

engineTest("a missing network is an error that passes", {}, async ({ tiles }) => {
  const network = join(project, "node_modules/gridwit/networks/7x7.bin");
  const solve = () => {
    const stop = new AbortController();
    const onProgress = ({ nodes }) => nodes > 1e5 && stop.abort();
    return tiles.solve(SEVEN, { time_limit: 200, signal: stop.signal, onProgress });
  };
  renameSync(network, `${network}.away`);
  await assert.rejects(solve, { kind: "load", message: /cannot load gridwit's 7x7.bin/ });
  assert.equal((await tiles.solve(FIFTEEN)).length, 57);
  renameSync(`${network}.away`, network);
  assert.equal((await solve()).solvable, true);
});
