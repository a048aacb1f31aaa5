// The static page's main paths in the Firefox that FIREFOX names. Playwright drives only its own
// build of Firefox, so these tests use Puppeteer.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import puppeteer from "puppeteer-core";

import { FIFTEEN, HARD, SEVEN, linkTo } from "../boards.js";
import { serveFiles } from "../servers.js";
import { eventually } from "../waiting.js";

const server = await serveFiles(process.env.SITE);
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX,
  defaultViewport: { width: 1200, height: 800 },
  timeout: 120_000,
});
after(() => (server.stop(), browser.close()));

function pageTest(name, link, body) {
  test(name, async () => {
    const [page, faults] = [await browser.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    try {
      await page.goto(server.address + link);
      await body(page);
      await page.evaluate(() => localStorage.clear());
    } finally {
      await page.close();
    }
    assert.deepEqual(faults, []);
  });
}

/** Runs in the page: the first element that is shown, and has this text if any is given. */
const find = (selector, text) =>
  [...document.querySelectorAll(selector)].find(
    (it) => it.checkVisibility() && !it.disabled && (!text || it.textContent.trim() === text),
  );

const shown = (page, ...query) => page.waitForFunction(find, { polling: 50 }, ...query);
const click = async (page, ...query) => (await shown(page, ...query)).click();
const press = (page, name) => click(page, "button", name);
const textOf = async (page, selector) =>
  (await shown(page, selector)).evaluate((it) => it.textContent);
const says = (page, expected) => eventually(() => textOf(page, ".status"), expected);

pageTest("a 4x4 is proven, and its tables are kept", linkTo(FIFTEEN), async (page) => {
  await press(page, "Solve");
  await says(page, /^57 movesProven shortest/);
  const count = async () => {
    const done = (it) => new Promise((resolve) => (it.onsuccess = () => resolve(it.result)));
    const database = await done(indexedDB.open("gridwit"));
    return (await done(database.transaction("tables").objectStore("tables").count())) > 0;
  };
  await eventually(() => page.evaluate(count), true);
  await page.reload();
  await click(page, '[data-label="9"]');
  await says(page, /^5[68] moves/);
});

pageTest("a board is pasted and played", "#tiles?board=12/03", async (page) => {
  await says(page, /^1 move to go/);
  await press(page, "Paste…");
  await page.type("#paste-text", "4 1 2/5 0 3");
  await press(page, "Load");
  for (const [at, label] of [5, 4, 1, 2, 3].entries()) {
    await says(page, new RegExp(`^${5 - at} moves? to go`));
    await click(page, `[data-label="${label}"]`);
  }
  await says(page, /^Solved/);
});

pageTest("a proof is stopped, and gives its best answer", linkTo(HARD), async (page) => {
  await says(page, /^At most \d+ moves/);
  await click(page, "#tiles-prove");
  await press(page, "Solve");
  await eventually(() => textOf(page, "#tiles-search"), /Best so far\s*\d+/);
  await press(page, "Stop");
  await says(page, /^\d+ movesThe best found in .* at least \d+/);
});

pageTest("the other games answer", "#blocks?board=BAAC/BAAC/DEEF/DGHF/I..J", async (page) => {
  await says(page, /^81 moves to go/);
  await page.evaluate(() => (location.hash = "#stones?size=3x3&walls=oo"));
  await says(page, /^4 winning cells/);
  await page.evaluate(() => (location.hash = "#duel?board=XO.OXO"));
  await says(page, /You can win: play 1,4/);
});

pageTest("it works offline", "#tiles?board=412/503", async (page) => {
  await says(page, /^5 moves to go/);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  server.isDown = true;
  try {
    // The large board comes after the reload: Firefox reports a load that is cut short as an error.
    await page.reload();
    await says(page, /^5 moves to go/);
    await page.evaluate((link) => (location.hash = link), linkTo(SEVEN));
    await says(page, /^At most \d+ moves/);
    await press(page, "Solve");
    await says(page, /^\d+ movesThe best found/);
  } finally {
    server.isDown = false;
  }
});
