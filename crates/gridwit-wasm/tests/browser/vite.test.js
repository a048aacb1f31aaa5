// The package in a Vite app with no configuration, in Chromium.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";
import * as vite from "vite";

import { FIFTEEN, HARD } from "../../../gridwit-cli/web/tests/boards.js";
import { serveFiles } from "../../../gridwit-cli/web/tests/servers.js";
import { project, write } from "../installed.js";

write("index.html", '<!doctype html><script type="module" src="./main.js"></script>');
write("main.js", 'import * as gridwit from "gridwit"; window.gridwit = gridwit;');
const config = { root: project, logLevel: "error" };
await vite.build({ ...config, base: "./" });
const built = await serveFiles(join(project, "dist"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => (built.stop(), browser.close()));

function appTest(name, body) {
  test(name, { timeout: 300_000 }, async () => {
    const context = await browser.newContext();
    const open = async (address = built.address) => {
      const page = await context.newPage();
      await page.goto(address);
      await page.waitForFunction(() => window.gridwit);
      return page;
    };
    await body(open, context).finally(() => context.close());
  });
}

/** Runs in the page: stops an endless proof, by a timer that a blocked page would not get. */
async function stopProof(board) {
  const stop = new AbortController();
  const onProgress = ({ nodes }) => nodes > 1e5 && setTimeout(() => stop.abort());
  const { tiles } = window.gridwit;
  const work = tiles.solve(board, { optimal: true, signal: stop.signal, onProgress });
  const check = async ({ moves }) => (await tiles.check(board, moves)).solves;
  return work.then(check, ({ kind, message }) => `${kind}: ${message}`);
}

/** Runs in the page. */
async function solve(board) {
  const [notes, { tiles, tables }] = [new Set(), window.gridwit];
  const { length } = await tiles.solve(board, { onProgress: ({ note }) => notes.add(note) });
  const names = (await tables.list()).tables.map(({ name }) => name);
  return { length, notes: [...notes].join(), names };
}

async function works(page) {
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
  assert.equal((await page.evaluate(solve, "412/503")).length, 5);
  assert.equal(await page.evaluate(stopProof, HARD), true);
}

appTest("it works in a build, under any path", async (open) => works(await open()));

appTest("it works on the development server", async (open) => {
  const server = await vite.createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
  try {
    await works(await open((await server.listen()).resolvedUrls.local[0]));
  } finally {
    await server.close();
  }
});

appTest("tables outlast the page, and a damaged one is rebuilt", async (open) => {
  const { names } = await (await open()).evaluate(solve, FIFTEEN);
  assert.ok(names.length > 0);
  const page = await open();
  const verify = async () =>
    (await window.gridwit.tables.verify()).tables.flatMap((it) => (it.valid ? [it.name] : []));
  assert.deepEqual(await page.evaluate(verify), names);

  // This is version 1 of the storage: the database `gridwit`, with a blob for each table's file.
  await page.evaluate(async (names) => {
    const done = (it) => new Promise((resolve) => (it.onsuccess = () => resolve(it.result)));
    const database = await done(indexedDB.open("gridwit", 1));
    const store = () => database.transaction("tables", "readwrite").objectStore("tables");
    for (const name of names) {
      const file = await done(store().get(name));
      await done(store().put(new Blob([new Uint8Array(64).fill(7), file.slice(64)]), name));
    }
    await done(store().put("no blob", "stray"));
  }, names);
  const again = await (await open()).evaluate(solve, FIFTEEN);
  assert.equal(again.length, 57);
  assert.match(again.notes, /will be rebuilt/);
  assert.ok((await page.evaluate(verify)).length > 0);
  await page.evaluate(() => window.gridwit.tables.clear());
  assert.deepEqual((await (await open()).evaluate(solve, "12/03")).names, []);
});

appTest("it works where storage is forbidden, or full", async (open, context) => {
  for (const [owner, method] of [
    ["IDBObjectStore", "put"],
    ["IDBFactory", "open"],
  ]) {
    await context.addInitScript(
      `${owner}.prototype.${method} = () => { throw new DOMException() }`,
    );
    assert.equal((await (await open()).evaluate(solve, FIFTEEN)).length, 57);
  }
});

appTest("running out of memory is an error, and the next call works", async (open) => {
  const page = await open();
  const exhaust = () =>
    window.gridwit.tiles.solve(" ".repeat(2e7), { memory: 16e6 }).catch(({ kind }) => kind);
  assert.equal(await page.evaluate(exhaust), "memory");
  assert.equal((await page.evaluate(solve, "412/503")).length, 5);
});

appTest("a policy that hides the flag neither stops a search nor hangs one", async (open) => {
  built.headers = { "Content-Security-Policy": "connect-src 'self'" };
  try {
    const page = await open();
    assert.match(await page.evaluate(stopProof, HARD), /^stopped: .*`connect-src blob:`/);
    const prove = (board) =>
      window.gridwit.tiles.solve(board, { signal: AbortSignal.timeout(1e6) });
    assert.equal((await page.evaluate(prove, FIFTEEN)).optimal, true);
  } finally {
    built.headers = {};
  }
});

appTest("a failed download is an error, and is tried again", async (open) => {
  const page = await open();
  const attempt = () =>
    window.gridwit.tiles.solve("12/03").then(
      ({ length }) => length,
      ({ kind }) => kind,
    );
  built.isDown = true;
  const offline = await page.evaluate(attempt).finally(() => (built.isDown = false));
  assert.deepEqual([offline, await page.evaluate(attempt)], ["load", 1]);
});
