// What the static page downloads, and when.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";

import { FIFTEEN, HARD, SEVEN, linkTo } from "../boards.js";
import { engine, eventually, pageTest, paste, press, running, says } from "../harness.js";

const { server } = engine;
/** The service worker fetches every file once there has been an answer. */
const ALONE = { serviceWorkers: "block" };

const extras = () =>
  server.sent.map((it) => basename(it)).filter((it) => /\.bin|deferred/.test(it));

pageTest(
  "a 4x4 takes under 800 KB, and a network comes with the board that needs it",
  linkTo(FIFTEEN),
  async (page) => {
    await press(page, "Solve");
    await says(page, /^57 movesProven shortest/);
    const sizes = [...new Set(server.sent)].map((file) => gzipSync(readFileSync(file)).length);
    const bytes = sizes.reduce((sum, size) => sum + size);
    assert.ok(bytes > 200e3 && bytes < 800e3, `${bytes} bytes`);
    assert.deepEqual(extras(), []);
    await paste(page, SEVEN);
    await press(page, "Solve");
    await eventually(() => extras().includes("7x7.bin"), true);
  },
  ALONE,
);

pageTest(
  "a network that cannot be fetched is waited for",
  "#tiles?board=412/503",
  async (page) => {
    await says(page, /^5 moves to go/);
    server.isDown = true;
    try {
      await paste(page, SEVEN);
      await press(page, "Solve");
      await page.getByText("has yet to be downloaded").waitFor();
    } finally {
      server.isDown = false;
    }
    await says(page, /^\d+ movesThe best found/);
  },
  { ...ALONE, losesServer: true },
);

pageTest("a question is answered while a search runs", linkTo(HARD), async (page) => {
  await page.locator("#tiles-prove").check();
  await press(page, "Solve");
  await eventually(() => page.locator("#tiles-search").innerText(), /Best so far\s+\d+/);
  await paste(page, "1 2/3 x y");
  await eventually(() => page.locator("#paste-error").textContent(), /\w/);
  assert.equal(await running(page), 1);
});
