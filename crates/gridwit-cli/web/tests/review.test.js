import assert from "node:assert/strict";

import { eventually, pageTest, press, says, shows, tile } from "./harness.js";

/** Its one shortest solution is RDLLU. */
const SMALL = "#tiles?board=412/503";

const verdict = (page, expected) =>
  eventually(() => page.locator("#tiles-verdict").textContent(), expected);
const losses = (page) => page.locator("#tiles-losses button");

async function pasteMoves(page, moves, letters = "") {
  await press(page, "Review pasted moves…");
  await page.locator("#paste-text").fill(moves);
  await page.getByLabel("Letters").fill(letters);
  await press(page, "Load");
}

pageTest("a game by hand is reviewed, and each lost move is visited", SMALL, async (page) => {
  for (const label of [3, 3, 5, 4, 1, 5, 5, 2, 3]) await tile(page, label).click();
  await says(page, /^Solved/);
  await press(page, "Review my moves");
  await verdict(page, "9 moves; the shortest solution has 5. 2 moves lost ground.");
  assert.deepEqual(await losses(page).allTextContents(), [
    "Move 1tile 3 left+2",
    "Move 6tile 5 up+2",
  ]);
  // The distances are 5 6 5 4 3 2 3 2 1 0, drawn down from 6.
  const line = await page.locator("#tiles-chart .distance").getAttribute("d");
  assert.equal(line, "M0 1L1 0L2 1L3 2L4 3L5 4L6 3L7 4L8 5L9 6");

  await losses(page).last().click();
  await shows(page, "1 0 2/4 5 3");
  await says(page, "Move 6 cost 2 movesYou slid tile 5 up. Better is tile 2 left.");
  assert.equal(await tile(page, 2).getAttribute("data-hint"), "L");

  // The review stays while the better move is tried, and through a reload.
  await tile(page, 2).click();
  await says(page, /^1 move to go/);
  await page.reload();
  await verdict(page, /^9 moves/);
  await page.locator("#tiles-chart svg").click({ position: { x: 1, y: 40 } });
  await shows(page, "4 1 2/5 0 3");
  await press(page, "Scramble");
  await page.locator("#tiles-review").waitFor({ state: "hidden" });
});

pageTest("pasted moves are reviewed in either metric, or refused", SMALL, async (page) => {
  await pasteMoves(page, "LURR");
  await eventually(() => page.locator("#paste-error").textContent(), /^Slide 2 has no tile/);
  await press(page, "Close");
  await shows(page, "4 1 2/5 0 3");
  await pasteMoves(page, "LURR", "blank");
  await shows(page, "1 2 0/4 5 3");
  await verdict(page, "4 moves, with 1 to go; the shortest solution has 5. No move lost ground.");
  await page.locator("#tiles-metric").selectOption("multi");
  await verdict(page, /^3 moves, with 1 to go; the shortest solution has 4/);
  await press(page, "Close the review");
  await page.locator("#tiles-review").waitFor({ state: "hidden" });
});
