// What users keep must open in every later release. These samples may be added to, never changed.

import assert from "node:assert/strict";

import { address, openTab, pageTest, press, says, shows } from "./harness.js";

pageTest("links of version 1 open", "", async (page) => {
  for (const [link, status, board] of [
    ["#tiles?board=4+1+2/5+0+3", /^5 moves to go/, "4 1 2/5 0 3"],
    ["#tiles?board=1+2+0/3+4+5&goal=first&metric=multi", /^1 move to go/, "1 2 0/3 4 5"],
    ["#tiles?board=1+2+1/0+2+2&goal=1+2+*/*+*+%2A", /^Solved/, "1 2 1/0 2 2"],
    ["#tiles?board=1+2+3/4+5+0&played=LU", /^SolvedYou have slid 2 tiles/, "1 2 3/4 5 0"],
    ["#blocks?board=A../%23%23-/B..&goal=.../.../.A.&metric=slide&moves=A%3ARR", /^2 moves to go/],
    ["#stones?size=3x3&walls=oo", /^4 winning cellsOf 5 free/],
    ["#stones?size=3x3&walls=AA&neighbours=8&first_step=placer", /^No winning cellOf 9 free/],
    ["#stones?size=3x3&walls=oo&you=second&moves=1,2", /^Your movegridwit played 1,2/],
    ["#stones?size=3x3&walls=oo&moves=1,2+2,2&mode=paint", /^4 winning cells/],
    ["#stones?size=3x3&walls=oo&moves=1,2+2,2", /^Your movegridwit played 2,2/],
    ["#duel?board=XO.OXO&you=X&moves=1,4", /^Your movegridwit played 1,4/, "X O O 0 X O"],
    ["#duel?board=XOXO%2E", /^Your move/, "X O X O 0"],
  ]) {
    await page.goto(address + link);
    await says(page, status);
    if (board) await shows(page, board);
  }
  assert.equal(await page.locator("#notice").textContent(), "");
});

const tiles = (path) => ({
  start: {
    rows: 2,
    columns: 3,
    tiles: [4, 1, 2, 5, 0, 3],
    goal: "last",
    goal_tiles: [1, 2, 3, 4, 5, 0],
  },
  path,
  solution: { from: "", steps: "RDLLU", lowerBound: 5, seconds: 0.001, after: 0 },
  metric: "single",
  menuGoal: "last",
  isArranging: false,
});
const alone = (present) => ({ past: [], present, future: [] });
const VERSION_1 = {
  screen: "duel",
  "duel-hints": false,
  "tiles-speed": "12",
  tiles: { past: [tiles("")], present: tiles("R"), future: [tiles("RD")] },
  blocks: alone({
    start: { rows: 2, columns: 3, cells: [..."AB.#.."], goal: [..."..A..."], rules: "free" },
    uncut: null,
    path: "\u0105\u0103",
    solution: null,
    metric: "step",
    isDrawing: false,
  }),
  stones: alone({
    grid: { size: "3x3", walls: "oo" },
    uncut: null,
    moves: [
      [1, 2],
      [2, 2],
    ],
    neighbours: "4",
    firstStep: "opponent",
    isPlaying: true,
    you: "first",
  }),
  duel: alone({ board: { rows: 1, columns: 6, cells: [..."XO.OXO"] }, you: "X", moves: [[1, 4]] }),
};

/** The options of a browser that has stored these texts. */
function storing(entries) {
  const localStorage = entries.map(([name, value]) => ({ name: `gridwit.1.${name}`, value }));
  return {
    storageState: { cookies: [], origins: [{ origin: new URL(address).origin, localStorage }] },
  };
}

pageTest(
  "storage of version 1 opens",
  "",
  async (page) => {
    await says(page, "Your movegridwit played 1,4. ");
    await openTab(page, "Stones");
    await says(page, /^Your movegridwit played 2,2/);
    await openTab(page, "Blocks");
    await says(page, /^1 move to goSlide A right/);
    await openTab(page, "Tiles");
    await shows(page, "4 1 2/0 5 3");
    assert.equal(await page.locator("#tiles-speed").inputValue(), "12");
    await press(page, "Redo");
    assert.equal(await page.getByRole("slider").inputValue(), "2");
  },
  storing(Object.entries(VERSION_1).map(([name, value]) => [name, JSON.stringify(value)])),
);

pageTest(
  "damaged storage is forgotten",
  "",
  async (page) => {
    await says(page, /moves to go/);
    await openTab(page, "Stones");
    await says(page, /winning cell/);
    await openTab(page, "Duel");
    await says(page, /^Your move/);
  },
  storing([
    ["tiles", JSON.stringify(alone(tiles("RRRR")))],
    ["stones", '{"past": ['],
    ["duel", JSON.stringify(alone({}))],
    ["tiles-speed", '"none"'],
  ]),
);
