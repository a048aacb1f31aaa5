// The static page without a connection, on a home screen, and from one version to the next.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { SEVEN } from "../boards.js";
import { address, engine, eventually, openTab, pageTest, paste, press, says } from "../harness.js";

const { server } = engine;
const SMALL = "#tiles?board=412/503";

const versionsStored = (page) =>
  page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").at(-1)));
const versionShown = async (page) =>
  (await page.locator("script[src]").getAttribute("src")).split("/")[0];

async function stored(page) {
  await says(page, /^5 moves to go/);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

pageTest(
  "after one visit every game works offline, large boards too",
  SMALL,
  async (first) => {
    await stored(first);
    server.isDown = true;
    try {
      const page = await first.context().newPage();
      await first.close();
      await page.goto(`${address}index.html?from=home#tiles?board=12/03`);
      await says(page, /^1 move to go/);
      await paste(page, SEVEN);
      await press(page, "Solve");
      await says(page, /^\d+ movesThe best found/);
      for (const [game, status] of [
        ["Blocks", /moves to go/],
        ["Stones", /winning cell/],
        ["Duel", /^Your move/],
      ]) {
        await openTab(page, game);
        await says(page, status);
      }
    } finally {
      server.isDown = false;
    }
  },
  { losesServer: true },
);

pageTest("it can be added to a home screen", SMALL, async (page) => {
  await stored(page);
  const session = await page.context().newCDPSession(page);
  const { errors, manifest } = await session.send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl, manifest.scope], [[], address, address]);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  // The tests' browser keeps nothing, and no page can be installed in such a one.
  const faults = installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito");
  assert.deepEqual(faults, []);
  const widthOf = async (url) => (await createImageBitmap(await (await fetch(url)).blob())).width;
  const widths = manifest.icons.map(({ url }) => page.evaluate(widthOf, url));
  assert.deepEqual(await Promise.all(widths), [192, 512]);
});

pageTest("a new version replaces the old, but not under an open tab", SMALL, async (page) => {
  await stored(page);
  const [old, site] = [await versionShown(page), server.folder];
  const scratch = mkdtempSync(join(tmpdir(), "gridwit-site-"));
  try {
    cpSync(join(site, old, "package"), join(scratch, "package"), { recursive: true });
    appendFileSync(join(scratch, "package/error.js"), "// changed\n");
    const folders = ["package", "site"].map((name) => join(scratch, name));
    execFileSync(process.execPath, ["scripts/assemble-site.js", ...folders]);
    server.folder = folders[1];

    await page.evaluate(async () => {
      const changed = new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
      await (await navigator.serviceWorker.getRegistration()).update();
      await changed;
    });
    const next = await page.context().newPage();
    await next.goto(address + SMALL);
    await says(next, /^5 moves to go/);
    const fresh = await versionShown(next);
    assert.notEqual(fresh, old);

    // The old tab needs a network that the server no longer has.
    await paste(page, SEVEN);
    await press(page, "Solve");
    await says(page, /^\d+ movesThe best found/);
    assert.deepEqual(await versionsStored(next), [old, fresh]);

    await page.close();
    await next.reload();
    await says(next, /^5 moves to go/);
    await eventually(() => versionsStored(next), [fresh]);
  } finally {
    server.folder = site;
    rmSync(scratch, { recursive: true });
  }
});
