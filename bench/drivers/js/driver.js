// Times the npm package, as `scripts/build-web` leaves it, on the boards of standard input. It
// prints a record for each, with the `seconds` that its caller waited.
//
//   node driver.js loaded FOLDER BYTES    in Node, with the strongest tables that fit, loaded
//   node driver.js limited SECONDS        in Node, each board on an engine that has just started
//   node driver.js visit                  in Chromium, each board on a first visit to the static page

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const target = new URL("../../../target/", import.meta.url);
/** @type {typeof import("gridwit")} */
const { createEngine } = await import(String(new URL("npm/package/node/index.js", target)));
const boards = readFileSync(0, "utf8").trim().split("\n");
const print = (/** @type {object} */ record) => console.log(JSON.stringify(record));

/** @type {(storage: string, memory: string) => Promise<void>} */
async function loaded(storage, memory) {
  const { tiles, tables } = createEngine({ storage, memory: Number(memory) });
  const bytes = (await tables.build("4x4")).tables.reduce((sum, it) => sum + it.bytes, 0);
  for (const board of boards) await tiles.solve(board);
  for (const board of boards) {
    const start = performance.now();
    const { length } = await tiles.solve(board);
    print({ length, bytes, seconds: (performance.now() - start) / 1000 });
  }
}

/** @param {string} seconds */
async function limited(seconds) {
  for (const board of boards) {
    const { tiles, close } = createEngine({ storage: false });
    print(await tiles.solve(board, { time_limit: Number(seconds), letters: "blank" }));
    close();
  }
}

/**
 * Runs in a page that has loaded nothing of gridwit.
 * @param {string[]} argument
 */
async function firstAnswer([address, board]) {
  const { tiles } = await import(address);
  const start = performance.now();
  await tiles.read(board);
  const ready = performance.now();
  const { length, optimal } = await tiles.solve(board);
  const [loading, seconds] = [ready - start, performance.now() - ready].map((it) => it / 1000);
  return { length, optimal, loading, seconds };
}

async function visit() {
  const { chromium } = await import("playwright-core");
  const servers = new URL("../crates/gridwit-cli/web/tests/servers.js", target);
  const server = await (
    await import(String(servers))
  ).serveFiles(fileURLToPath(new URL("site", target)));
  const version = /v-\w+/.exec(readFileSync(new URL("site/index.html", target), "utf8"))?.[0];
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu"],
  });
  for (const board of boards) {
    const context = await browser.newContext();
    const page = await context.newPage();
    await page.route(server.address, (route) =>
      route.fulfill({ contentType: "text/html", body: "" }),
    );
    await page.goto(server.address);
    await page.unrouteAll();
    // A new browser process is busy with itself at first.
    await page.waitForTimeout(1000);
    print(await page.evaluate(firstAnswer, [`./${version}/package/browser/index.js`, board]));
    await context.close();
  }
  await browser.close();
  server.stop();
}

const [mode, first, second] = process.argv.slice(2);
await (mode === "loaded" ? loaded(first, second) : mode === "limited" ? limited(first) : visit());
