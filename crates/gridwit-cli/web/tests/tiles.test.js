import assert from "node:assert/strict";

import { HARD, linkTo } from "./boards.js";
import {
  address,
  boardOn,
  chooseFile,
  enter,
  eventually,
  holdBack,
  notices,
  pageTest,
  paste,
  press,
  reopen,
  running,
  says,
  shows,
  tile,
} from "./harness.js";

const SOLVED = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0";

pageTest("a 4x4 is solved, stepped through, scrubbed and replayed", "", async (page) => {
  // Six tiles are each a step from home, so six moves are the fewest.
  const board = "0 1 2 3/5 6 7 4/9 10 11 8/13 14 15 12";
  await paste(page, "[[0,1,2,3],[5,6,7,4],[9,10,11,8],[13,14,15,12]]");
  await shows(page, board);
  await press(page, "Solve");
  await says(page, /^6 movesProven shortest/);
  assert.equal(await page.locator("#tiles-moves").textContent(), "LLLUUU");

  await press(page, "Step forward");
  await shows(page, "1 0 2 3/5 6 7 4/9 10 11 8/13 14 15 12");
  await press(page, "Step back");
  await shows(page, board);
  await page.getByRole("slider").fill("4");
  await shows(page, "1 2 3 4/5 6 7 0/9 10 11 8/13 14 15 12");
  await says(page, /^2 moves to goSlide tile 8 up/);
  await press(page, "Play");
  await shows(page, SOLVED);
  await says(page, /^Solved/);

  await page.locator("#tiles-speed").selectOption("Slow");
  await press(page, "Play");
  await press(page, "Pause");
  const paused = await page.getByRole("slider").inputValue();
  await page.waitForTimeout(1200);
  assert.equal(await page.getByRole("slider").inputValue(), paused);
  assert.notEqual(paused, "6");
});

pageTest(
  "an unsolvable board says why, and is mended",
  "#tiles?board=2+1+3/4+5+6/7+8+0",
  async (page) => {
    await says(page, /^Unsolvable.*odd number of swaps/);
    await press(page, "Swap 1 and 2");
    await says(page, /^Solved/);
    await press(page, "Undo");
    await press(page, "Aim for “Snail”");
    await says(page, /moves to go/);
    await shows(page, "2 1 3/4 5 6/7 8 0");
    assert.equal(await page.locator("#tiles-goal").inputValue(), "snail");
  },
);

pageTest("a 5x5 shows its progress and is cancelled", linkTo(HARD), async (page) => {
  await says(page, /^At most \d+ moves/);
  await page.locator("#tiles-prove").check();
  await press(page, "Solve");
  await eventually(
    () => page.locator("#tiles-search").innerText(),
    /Best so far\s+\d+\s+At least\s+\d+/,
  );
  await press(page, "Stop");
  await says(page, /^\d+ movesThe best found in .* at least \d+/);
  await eventually(() => running(page), 0);
  await page.getByRole("slider").press("End");
  await says(page, /^Solved/);

  // Leaving for another board stops the search too.
  await page.getByRole("slider").press("Home");
  await press(page, "Solve");
  await page.locator("#tiles-search").waitFor();
  await paste(page, "412/503");
  await says(page, /^5 moves to go/);
  await eventually(() => running(page), 0);
});

pageTest(
  "tiles slide by click and key, with the distance left",
  "#tiles?board=412/503",
  async (page) => {
    await says(page, /^5 moves to goSlide tile 5 right/);
    assert.equal(await tile(page, 5).getAttribute("data-hint"), "R");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("ArrowLeft");
    await shows(page, "4 1 2/5 3 0");
    await says(page, /^6 moves to go/);
    await tile(page, 5).click();
    await shows(page, "4 1 2/0 5 3");
    await says(page, /^4 moves to go/);
    await press(page, "Undo");
    await shows(page, "4 1 2/5 3 0");
    await page.locator("#tiles-metric").selectOption("multi");
    await says(page, /^4 moves to goSlide tile 5 right/);
    for (const label of [5, 4, 2, 3]) await tile(page, label).click();
    await says(page, /^SolvedYou have slid 7 tiles/);
  },
);

pageTest("tiles are arranged by dragging, and by keys", "#tiles?board=123/450", async (page) => {
  await page.getByLabel("Arrange").check();
  await tile(page, 1).dragTo(tile(page, 5));
  await shows(page, "5 2 3/4 1 0");
  await says(page, /^Unsolvable/);
  for (const key of ["ArrowRight", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await shows(page, "5 3 2/4 1 0");
  await says(page, /moves to go/);
});

pageTest("a scramble has the size and difficulty asked for", "", async (page) => {
  await says(page, /moves to go/);
  await page.locator("#tiles-difficulty").selectOption("Easy");
  for (const side of ["#tiles-rows", "#tiles-columns"]) {
    await page.locator(side).fill("3");
    await page.locator(side).blur();
  }
  await shows(page, /^\d \d \d\/\d \d \d\/\d \d \d$/);
  await says(page, /^6 moves to go/);
  await page.locator("#tiles-difficulty").selectOption("Hard");
  await press(page, "Scramble");
  await says(page, /^24 moves to go/);
});

pageTest("a side that is being typed outlasts the board for the other", "", async (page) => {
  await says(page, /moves to go/);
  const { held } = await holdBack(page, "tiles/scramble");
  await page.locator("#tiles-rows").fill("3");
  await page.locator("#tiles-columns").fill("2");
  await (await held).release();
  await shows(page, /^(\d+ \d+ \d+ \d+\/?){3}$/);
  await page.locator("#tiles-columns").blur();
  await shows(page, /^\d \d\/\d \d\/\d \d$/);
});

pageTest("a link reopens the position, goal and metric", "#tiles?board=412/503", async (page) => {
  await tile(page, 5).click();
  await page.locator("#tiles-goal").selectOption("This position");
  await says(page, /^Solved/);
  await page.locator("#tiles-metric").selectOption("multi");
  await tile(page, 3).click();
  const other = await reopen(page);
  await shows(other, "4 1 2/5 3 0");
  await says(other, /^1 move to goSlide tile 5 right/);
});

pageTest(
  "look-alike tiles reach a partial goal",
  "#tiles?board=2+1+1/0+2+2&goal=1+1+*/*+*+*",
  async (page) => {
    await press(page, "Solve");
    await page.getByRole("slider").press("End");
    await shows(page, /^1 1 /);
    await says(page, /^Solved/);
  },
);

pageTest("a fault names the field that mends it", "", async (page) => {
  await paste(page, "4 1 2 5 0 3");
  const cure = /give its shape, such as 2x3, in the field “Size”/;
  await eventually(() => page.locator("#paste-error").textContent(), cure);
  await page.getByLabel("Size, if a flat list").fill("2x3");
  await press(page, "Load");
  await shows(page, "4 1 2/5 0 3");
});

pageTest("markup stays text, pasted or in a link", "", async (page) => {
  const markup = `<b id="made">1</b> 2/3 0`;
  await paste(page, markup);
  await eventually(() => page.locator("#paste-error pre").textContent(), markup);
  assert.equal(await page.locator("#paste-text").inputValue(), markup);
  await press(page, "Close");
  await page.goto(`${address}#tiles?board=${encodeURIComponent(markup)}`);
  await eventually(() => page.locator("#notice").textContent(), /^That link is faulty/);
  assert.equal(await page.locator("#made").count(), 0);
});

pageTest("a picture is played without leaving the browser", "#tiles?board=12/03", async (page) => {
  await says(page, /^1 move to go/);
  const sent = [];
  page.on("request", (request) => request.method() === "GET" || sent.push(request.url()));
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>`;
  await chooseFile(page, "Picture…", {
    name: "a.svg",
    mimeType: "image/svg+xml",
    buffer: Buffer.from(svg),
  });
  const backdrop = () =>
    tile(page, 3).evaluate((it) => getComputedStyle(it, "::before").backgroundImage);
  await eventually(backdrop, /blob:/);
  await press(page, "Numbers");
  await eventually(backdrop, "none");
  await chooseFile(page, "Picture…", {
    name: "a.png",
    mimeType: "image/png",
    buffer: Buffer.from("no"),
  });
  await eventually(() => page.locator("#notice").textContent(), /cannot show a.png/);
  assert.deepEqual(sent, []);
});

pageTest(
  "on a dark phone every screen fits, and tiles slide by touch",
  "#tiles?board=12/03",
  async (page) => {
    await tile(page, 3).tap();
    await says(page, /^Solved/);
    for (const name of ["Blocks", "Stones", "Duel", "Tiles"]) {
      await page.getByRole("link", { name }).tap();
      await page.getByRole("region", { name }).waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    }
    const ground = () =>
      page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    assert.equal(await ground(), "rgb(17, 22, 29)");
    await press(page, "Switch between light and dark");
    await page.reload();
    assert.equal(await ground(), "rgb(243, 239, 230)");
  },
  { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
);

pageTest("difficulty grows with the board, and there always is one", "", async (page) => {
  const manhattan = async (side) => {
    const tiles = (await boardOn(page)).split(/[ /]/).map(Number);
    const apart = (a, b) =>
      Math.abs(Math.floor(a / side) - Math.floor(b / side)) + Math.abs((a % side) - (b % side));
    return tiles.reduce((sum, tile, cell) => sum + (tile && apart(tile - 1, cell)), 0);
  };
  await enter(page, "Rows", "10");
  await enter(page, "Columns", "10");
  // Over all 10x10 boards, the mean Manhattan distance is 653.4.
  await eventually(() => manhattan(10), 295);
  await page.locator("#tiles-difficulty").selectOption("Hard");
  await press(page, "Scramble");
  await eventually(() => manhattan(10), 523);
  await says(page, /^At most/);

  // No board is 24 moves from this goal.
  await page.goto(`${address}#tiles?board=123/456/780&goal=1+*+*/*+*+*/*+*+*`);
  await says(page, /^Solved/);
  await press(page, "Scramble");
  await says(page, /moves? to go/);
});

pageTest("notes and faults name the page's own fields and screens", "", async (page) => {
  await paste(page, "1 2 3/4 0 5/# 6 7");
  await notices(page, /such as #, in the field “Blank”.* sliding blocks: the Blocks screen\.$/);
  await paste(page, "BAAC/BAAC/DEEF/DGHF/I..J");
  await eventually(() => page.locator("#paste-error").textContent(), /: the Blocks screen\./);
});
