// Nothing that a user does by the way loses their work, or shows an answer for another position.

import assert from "node:assert/strict";

import { CROSS } from "./canvas.js";
import {
  PHONE,
  address,
  boardOn,
  centreOf,
  enter,
  eventually,
  holdBack,
  notices,
  openTab,
  pageTest,
  paste,
  pasteByKeys,
  press,
  says,
  shows,
  swipe,
  tile,
} from "./harness.js";

const SMALL = "#tiles?board=412/503";
/** The first stone on 1,2 and the reply on 2,2. */
const MID_GAME = `${CROSS}&you=first&moves=1,2+2,2`;
const AT_MID_GAME = /^Your movegridwit played 2,2/;
const DUEL = "#duel?board=XO.OXO";

const status = (page) => page.locator(".status:visible").textContent();
const step = (page) => page.getByRole("slider").inputValue();
const canUndo = (page) => page.getByRole("button", { name: "Undo" }).isEnabled();
const hints = (page) => page.getByRole("checkbox", { name: "Hints" });

async function lengthShown(page, pattern) {
  await says(page, pattern);
  return Number(/[\d,]+/.exec(await status(page))[0].replace(",", ""));
}

pageTest("Solve ends arranging, and every step names and marks its tile", SMALL, async (page) => {
  await page.getByLabel("Arrange").check();
  await hints(page).uncheck();
  await press(page, "Solve");
  await says(page, /^5 movesProven shortest/);
  assert.ok(await page.getByRole("radio", { name: "Slide" }).isChecked());
  for (const [label, way] of [
    [5, "right"],
    [4, "down"],
    [1, "left"],
    [2, "left"],
    [3, "up"],
  ]) {
    await says(page, new RegExp(`Slide tile ${label} ${way}`));
    assert.equal(await tile(page, label).getAttribute("data-hint"), way[0].toUpperCase());
    await tile(page, label).click();
  }
  await says(page, /^Solved/);
  assert.equal(await step(page), "5");
});

pageTest("Undo takes back one step of a solution, by button or key", SMALL, async (page) => {
  await press(page, "Scramble");
  await says(page, /^9 moves to go/);
  const scrambled = await boardOn(page);
  await press(page, "Solve");
  await press(page, "Step forward");
  const stepped = await boardOn(page);
  await press(page, "Step forward");
  await press(page, "Undo");
  await shows(page, stepped);
  await page.keyboard.press("Control+Z");
  await shows(page, scrambled);
  assert.equal(await step(page), "0");
  await page.keyboard.press("Control+Z");
  await shows(page, "4 1 2/5 0 3");
  await page.keyboard.press("Control+Shift+Z");
  await page.keyboard.press("Control+Y");
  await shows(page, stepped);
  await press(page, "Redo");
  assert.equal(await step(page), "2");
});

pageTest(
  "a 10x10 keeps its best route through a wrong move and a second search",
  "",
  async (page) => {
    await page.locator("#tiles-difficulty").selectOption("Random");
    await enter(page, "Rows", "10");
    await enter(page, "Columns", "10");
    await press(page, "Solve");
    const best = await lengthShown(page, /^[\d,]+ movesThe best found/);

    const board = await boardOn(page);
    const hinted = await page.locator("#tiles-board [data-hint]").getAttribute("data-hint");
    for (const way of ["Up", "Down", "Left", "Right"].filter((way) => way[0] !== hinted)) {
      if ((await boardOn(page)) === board) await page.keyboard.press(`Arrow${way}`);
    }
    assert.ok((await lengthShown(page, /^At most/)) <= best + 1);
    await press(page, "Undo");
    assert.equal(await lengthShown(page, /The best found/), best);

    // Stopped at once, the second search has only a longer route.
    await page.locator("#tiles-prove").check();
    await press(page, "Solve");
    await press(page, "Stop");
    assert.ok((await lengthShown(page, /The best found/)) <= best);
  },
);

pageTest("Solve waits for the size that was just typed", SMALL, async (page) => {
  await page.locator("#tiles-difficulty").selectOption("Easy");
  await page.locator("#tiles-rows").fill("5");
  await page.locator("#tiles-columns").fill("5");
  await press(page, "Solve");
  await says(page, /^\d+ moves(Proven|The best)/);
  await shows(page, /^((\d+ ){4}\d+\/?){5}$/);
});

pageTest("a double click on Solve stays at step 0", "", async (page) => {
  await says(page, /moves to go/);
  const { x, y } = await centreOf(page.getByRole("button", { name: "Solve", exact: true }));
  await page.mouse.click(x, y);
  await says(page, /Proven shortest/);
  const under = await centreOf(page.locator("#tiles-moves [data-at='7']"));
  await page.mouse.move(under.x, under.y);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.equal(await step(page), "0");
  await page.mouse.click(under.x, under.y);
  assert.equal(await step(page), "7");

  // On one control, both halves count.
  await page.locator("label:has(#tiles-hints)").dblclick();
  assert.ok(await hints(page).isChecked());
});

pageTest("a paste stands alone, whatever the dialog was last told", "", async (page) => {
  for (const [label, value, first] of [
    ["Goal, if your own", "2 1 3/4 5 0", "4 2 1/5 0 3"],
    ["Goal, if your own", "snail", "1 2 3/0 5 4"],
    ["Size, if a flat list", "3x2", "1 2 3 4 0 5"],
  ]) {
    await press(page, "Paste…");
    await page.getByLabel(label).fill(value);
    await page.locator("#paste-text").fill(first);
    await press(page, "Load");
    await page.locator("#paste").waitFor({ state: "hidden" });
    await pasteByKeys(page, "4 1 2/5 0 3");
    await shows(page, "4 1 2/5 0 3");
    await says(page, /^5 moves to go/);
  }
  await openTab(page, "Stones");
  await press(page, "Paste or open…");
  await page.getByLabel("Free cells").fill("0");
  await press(page, "Close");
  await pasteByKeys(page, "#.#/.../#.#");
  await says(page, /^4 winning cellsOf 5 free/);
});

pageTest("a paste loads while a checkbox or a number has the focus", "", async (page) => {
  await hints(page).click();
  await pasteByKeys(page, "412/503");
  await shows(page, "4 1 2/5 0 3");
  await page.locator("#tiles-rows").focus();
  await pasteByKeys(page, "12/03");
  await shows(page, "1 2/0 3");
});

pageTest("walls that a smaller size cut off come back", CROSS, async (page) => {
  const rows = page.locator("#stones-rows");
  await rows.press("ArrowDown");
  await rows.press("ArrowDown");
  await says(page, /Of 1 free/);
  await enter(page, "Columns", "2");
  await page.reload();
  await enter(page, "Columns", "3");
  await rows.press("ArrowUp");
  await rows.press("ArrowUp");
  await says(page, /^4 winning cellsOf 5 free/);

  await rows.hover();
  await page.mouse.wheel(0, 120);
  await eventually(() => rows.evaluate((field) => field === document.activeElement), false);
  assert.equal(await rows.inputValue(), "3");
  await eventually(() => new URL(page.url()).hash, CROSS);
});

pageTest("a change just after a link is opened outlasts a reload", DUEL, async (first) => {
  const page = await first.context().newPage();
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(address + CROSS);
  const rows = page.locator("#stones-rows");
  await rows.press("ArrowDown");
  await page.reload();
  await page.clock.resume();
  await says(page, /Of 4 free/);
  assert.equal(await rows.inputValue(), "2");
});

pageTest("a game outlasts what is refused, and a look at the brush", MID_GAME, async (page) => {
  const stays = async () => {
    await says(page, AT_MID_GAME);
    await eventually(() => new URL(page.url()).hash, MID_GAME);
    assert.equal(await canUndo(page), false);
  };
  await enter(page, "Rows", "0");
  await notices(page, /^Rows must be a whole number from 1 to 8192/);
  assert.equal(await page.locator("#stones-rows").inputValue(), "3");
  await stays();

  await paste(page, "#.#\n..");
  await eventually(() => page.locator("#paste-error").textContent(), /row/);
  await press(page, "Close");
  await stays();

  await page.goto(`${address}${CROSS}&neighbours=8&you=second&moves=1,1`);
  await notices(page, /^That link is faulty/);
  assert.equal(await page.getByLabel("Neighbours").inputValue(), "4");
  await stays();

  await page.getByLabel("Paint walls").check();
  await says(page, /^4 winning cells/);
  await page.getByRole("radio", { name: "Play" }).check();
  await stays();

  await page.goto(address + DUEL);
  await says(page, /You can win/);
  await page.keyboard.press("ArrowLeft");
  await says(page, /gridwit played 1,5/);
  await enter(page, "Columns", "51");
  await notices(page, /^Columns must be/);
  await shows(page, "X O O X 0 O");
});

pageTest(
  "an arrow key after choosing a side leaves the game alone",
  `${CROSS}&you=first`,
  async (page) => {
    await press(page, "gridwit begins");
    await says(page, /gridwit played/);
    const before = await status(page);
    for (const key of ["ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
    assert.equal(await status(page), before);

    await page.goto(address + DUEL);
    await press(page, "Play X");
    await says(page, /gridwit played 1,4/);
    await page.keyboard.press("ArrowUp");
    await shows(page, "X O O 0 X O");
    assert.equal(await page.getByRole("button", { pressed: true }).textContent(), "Play X");
  },
);

pageTest("a dropped file of 0 and 1 is asked which is free, then answered", CROSS, async (page) => {
  await paste(page, "#.#\n..");
  await eventually(() => page.locator("#paste-error").textContent(), /./);
  await press(page, "Close");
  const dataTransfer = await page.evaluateHandle(() => {
    const lanes = `${"1110".repeat(125)}\n${"0".repeat(500)}\n`.repeat(250);
    const transfer = new DataTransfer();
    transfer.items.add(new File([lanes], "lanes.txt"));
    return transfer;
  });
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  const question = /a grid of 0 and 1 does not show which cells are free/;
  await eventually(() => page.locator("#paste-error").textContent(), question);
  assert.doesNotMatch(await page.locator("#paste-error").textContent(), /--|2\^28/);
  await page.keyboard.type("1");
  await press(page, "Load");
  await says(page, /^62,500 winning cellsOf 93,750 free/);
});

pageTest("a count for other rules is never shown", CROSS, async (page) => {
  await says(page, /^4 winning cells/);
  const { held } = await holdBack(page, "stones/solve");
  await page.getByLabel("Neighbours").selectOption("8");
  assert.equal(await status(page), "Working it out…");
  await (await held).release();
  await says(page, /^5 winning cells/);
});

pageTest("no other board is shown while a link opens", CROSS, async (page) => {
  const { held } = await holdBack(page, "tiles/read");
  await page.goto(address + SMALL);
  const { release } = await held;
  assert.equal(await page.locator(".stage:visible").count(), 0);
  await release();
  await shows(page, "4 1 2/5 0 3");
});

pageTest("a reload keeps the moves, the other games and the settings", MID_GAME, async (page) => {
  await says(page, AT_MID_GAME);
  await hints(page).uncheck();
  await page.goto(`${address}#tiles?board=867/254/301`);
  await press(page, "Solve");
  await page.locator("#tiles-speed").selectOption("Fast");
  await press(page, "Play");
  // The page notes where it is at the very moment that it goes.
  await page.evaluate(() => {
    const slider = document.querySelector("#tiles-scrub");
    addEventListener("pagehide", () => sessionStorage.setItem("step", slider.value));
  });
  await page.waitForFunction(() => document.querySelector("#tiles-scrub").value >= 3);
  await page.reload();
  const last = await page.evaluate(() => sessionStorage.getItem("step"));
  await eventually(() => step(page), last);
  assert.equal(await page.locator("#tiles-speed").inputValue(), "12");
  await press(page, "Undo");
  assert.equal(Number(await step(page)), last - 1);

  await openTab(page, "Stones");
  await says(page, "Your movegridwit played 2,2. ");
  assert.equal(await hints(page).isChecked(), false);

  const later = await page.context().newPage();
  await later.goto(address);
  await says(later, AT_MID_GAME);
});

pageTest(
  "on a phone, a tap moves and a scroll changes nothing",
  SMALL,
  async (page) => {
    const scrollsFrom = async (locator) => {
      await swipe(page, await centreOf(locator), 0, -100);
      await eventually(() => page.evaluate(() => scrollY > 0), true);
      assert.equal(await canUndo(page), false);
      // A reload ends the scroll's momentum.
      await page.reload();
      await page.locator(".stage:visible").waitFor();
      await page.evaluate(() => scrollTo(0, 0));
    };
    await scrollsFrom(tile(page, 5));
    await page.getByLabel("Arrange").check();
    await scrollsFrom(tile(page, 5));
    await tile(page, 5).tap();
    await tile(page, 3).tap();
    await shows(page, "4 1 2/3 0 5");
    await page.getByRole("radio", { name: "Slide" }).check();
    await tile(page, 3).tap();
    await shows(page, "4 1 2/0 3 5");

    await page.goto(address + DUEL);
    await says(page, /You can win/);
    await scrollsFrom(tile(page, "O").nth(1));

    await page.goto(address + CROSS);
    await says(page, /Of 5 free/);
    await scrollsFrom(page.locator("#stones-grid"));
    await page.locator("#stones-grid").tap();
    await says(page, /Of 4 free/);
  },
  PHONE,
);

pageTest("the paste dialog closes with its screen", SMALL, async (page) => {
  await openTab(page, "Stones");
  await press(page, "Paste or open…");
  await page.goBack();
  await shows(page, "4 1 2/5 0 3");
  assert.equal(await page.locator("#paste").isVisible(), false);
});
