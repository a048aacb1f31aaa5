import assert from "node:assert/strict";

import {
  PHONE,
  address,
  enter,
  eventually,
  notices,
  pageTest,
  paste,
  pasteByKeys,
  press,
  reopen,
  says,
  swipe,
} from "./harness.js";

/** B must make way for A. */
const CARS = "#blocks?board=..B./AAB./..../....&rules=axis";
/** A must go round the wall. */
const CORNER = "#blocks?board=A../%23%23./B..&goal=.../.../.A.";

const board = (page) => page.locator("#blocks-board");
const tool = (page, name) => page.getByRole("radio", { name, exact: true }).check();

/** Waits until the board is as in `AA./#B-`. */
function holds(page, expected) {
  const symbols = { Board: "", empty: ".", wall: "#", gate: "-" };
  const read = async () =>
    (await board(page).getAttribute("aria-label"))
      .replace(/Board|empty|wall|gate/g, (word) => symbols[word])
      .replace(/[: ]/g, "")
      .replaceAll(",", "/");
  return eventually(read, expected);
}

function place(page, [row, column]) {
  return board(page).evaluate(
    (tray, [row, column]) => {
      const { left, top } = tray.getBoundingClientRect();
      const side = tray.clientWidth / tray.style.getPropertyValue("--columns");
      const [x, y] = [left + tray.clientLeft, top + tray.clientTop];
      return { x: x + (column - 0.5) * side, y: y + (row - 0.5) * side, side };
    },
    [row, column],
  );
}

/** Presses the mouse on the first cell and lets go on the last. */
async function drag(page, ...cells) {
  for (const [at, cell] of cells.entries()) {
    const { x, y } = await place(page, cell);
    await page.mouse.move(x, y);
    if (at === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

pageTest("the classic Klotski is solved in 81 moves, and played", "#blocks", async (page) => {
  await says(page, /^81 moves to goSlide [A-J] /);
  await press(page, "Solve");
  await says(page, /^81 movesProven shortest/);
  await press(page, "Step forward");
  await says(page, /^80 moves to go/);
  await press(page, "Undo");
  await holds(page, "BAAC/BAAC/DEEF/DGHF/I..J");
  await page.getByRole("slider").press("End");
  await says(page, /^Solved/);
  await holds(page, /\/.AA.\/.AA.$/);
  await press(page, "Restart");
  await says(page, /^81 moves to go/);
});

pageTest(
  "a piece is dragged round a corner as one move, but not through a wall",
  CORNER,
  async (page) => {
    await says(page, /^1 move to goSlide A right 2, then down 2, then left\./);
    await drag(page, [1, 1], [3, 1]);
    await holds(page, "A../##./B..");
    await drag(page, [1, 1], [1, 3], [3, 3], [3, 1]);
    await holds(page, ".../##./BA.");
    await says(page, /^SolvedYou have made 1 move/);
    await page.locator("#blocks-metric").selectOption("slide");
    await says(page, /3 moves/);
    await press(page, "Undo");
    await press(page, "Undo");
    await holds(page, "A../##./B..");
  },
);

pageTest(
  "cars keep to their axis, by keys and clicks, and a link has the moves",
  CARS,
  async (page) => {
    await says(page, /^2 moves to goSlide B down 2\./);
    for (const key of ["b", "ArrowRight", "ArrowDown"]) await board(page).press(key);
    await holds(page, "..../AAB./..B./....");
    await drag(page, [4, 3]);
    await holds(page, "..../AA../..B./..B.");
    const other = await reopen(page);
    assert.match(other.url(), /moves=B%3ADD$/);
    await says(other, /^1 move to goSlide A right 2\./);
    await drag(other, [2, 1]);
    await says(other, /^SolvedYou have made 2 moves/);
  },
);

pageTest(
  "a finger drags a car, and scrolls from one that cannot go that way",
  CARS,
  async (page) => {
    await says(page, /^2 moves to go/);
    const car = await place(page, [1, 3]);
    await swipe(page, car, 0, 2 * car.side);
    await says(page, /^1 move to go/);
    await swipe(page, await place(page, [2, 1]), 0, -100);
    await eventually(() => page.evaluate(() => scrollY > 0), true);
    await holds(page, "..../AA../..B./..B.");
  },
  PHONE,
);

pageTest("a board is drawn with its walls, gates and goal", CARS, async (page) => {
  await tool(page, "Draw");
  await press(page, "Clear");
  await says(page, /^No goal yet/);
  await enter(page, "Rows", "3");
  await page.locator("#blocks-rules").selectOption("free");
  await drag(page, [1, 1], [2, 1], [2, 2]);
  await drag(page, [3, 1]);
  await tool(page, "Wall");
  await drag(page, [3, 2], [3, 4]);
  await tool(page, "Gate");
  await drag(page, [2, 3]);
  await holds(page, "A.../AA-./B###");
  await tool(page, "Goal");
  await drag(page, [1, 1], [1, 3]);
  await says(page, /^1 move to goSlide A right 2/);

  // What a smaller size cuts off comes back, and a stroke is undone whole.
  await enter(page, "Columns", "1");
  await holds(page, /^\.\/\.\/B$/);
  await enter(page, "Columns", "4");
  await says(page, /^1 move to go/);
  await tool(page, "Erase");
  await drag(page, [3, 4], [3, 1]);
  await holds(page, "A.../AA-./....");
  await press(page, "Undo");

  // The engine knows of the gate while the piece stands on it.
  await tool(page, "Slide");
  await drag(page, [1, 1], [1, 2]);
  await holds(page, ".A../.AA./B###");
  await tool(page, "Draw");
  await says(page, /^Your game waits/);
  await tool(page, "Slide");
  await says(await reopen(page), /^1 move to goSlide A right\./);
});

pageTest("a board is drawn by keys alone", "#blocks?board=A../...", async (page) => {
  await says(page, /^No goal yet/);
  await board(page).press("Shift+ArrowDown");
  await holds(page, "A../A..");
  await page.locator("#blocks-goal").check();
  for (const key of ["Enter", "ArrowRight", "ArrowRight", "Enter"]) await board(page).press(key);
  await says(page, /^1 move to goSlide A right 2/);
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter", "Enter"]) await board(page).press(key);
  await says(page, /^No goal yet/);
});

pageTest(
  "boards are pasted, and a refused one or a faulty link changes nothing",
  CARS,
  async (page) => {
    await pasteByKeys(page, "1 2 3\n4 # 5\n6 0 7");
    await holds(page, "123/4#5/6.7");
    await says(page, /^1 move to goSlide 7 left/);
    await paste(page, "AB.\nA");
    await eventually(() => page.locator("#paste-error").textContent(), /row/);
    await press(page, "Close");
    await page.goto(`${address}${CARS}&moves=A:R`);
    await notices(page, /^That link is faulty: the move A:R cannot be made/);
    await holds(page, "123/4#5/6.7");
    await pasteByKeys(page, "AA.B/...B");
    await says(page, /^Unsolvable/);
  },
);

pageTest("a Rush Hour level has the difficulty asked for", CARS, async (page) => {
  await page.locator("#blocks-difficulty").selectOption("Easy");
  await press(page, "New Rush Hour");
  await holds(page, /^(.{6}\/){5}.{6}$/);
  await says(page, /^[5-9] moves to go/);
  assert.equal(await page.locator("#blocks-rules").inputValue(), "axis");
});
