import assert from "node:assert/strict";

import { CROSS, WINNING, choose, hasColour, place } from "./canvas.js";
import {
  address,
  centreOf,
  chooseFile,
  eventually,
  pageTest,
  paste,
  press,
  reopen,
  says,
  shows,
  tile,
} from "./harness.js";

pageTest("the winning cells follow the brush and the rules", CROSS, async (page) => {
  await says(page, /^4 winning cellsOf 5 free/);
  await hasColour(page, 1.3, 2.3, WINNING);
  await choose(page, 2, 2);
  await says(page, /^4 winning cellsOf 4 free/);
  await press(page, "Clear");
  await says(page, /^5 winning cellsOf 9 free/);
  const canvas = page.locator("canvas");
  await canvas.dragTo(canvas, {
    sourcePosition: await place(page, 3, 1),
    targetPosition: await place(page, 3, 3),
  });
  await says(page, /^No winning cellOf 6 free/);
  await press(page, "Undo");
  await page.getByLabel("Neighbours").selectOption("8");
  await says(page, /^9 winning cells/);
  await page.getByLabel("First step").selectOption("placer");
  await says(page, /^No winning cell/);

  await paste(page, "###\n#..\n###");
  await page.getByLabel("Show the matching").check();
  await hasColour(page, 2, 2.5, [247, 177, 79]);
});

pageTest("a stone game is won, undone and lost", CROSS, async (page) => {
  await page.getByRole("radio", { name: "Play" }).check();
  await says(page, /^Your moveYou can win/);
  await choose(page, 1, 2);
  await says(page, /gridwit played 2,2. You can win: play 2,1 or 2,3 or 3,2/);
  await choose(page, 1, 2);
  await choose(page, 3, 2);
  await says(page, /^You win/);
  await press(page, "Undo");
  await says(page, /gridwit played 2,2/);
  await press(page, "Undo");
  await says(page, /^Your moveYou can win/);
  await choose(page, 2, 2);
  await says(page, /^gridwit wins/);
});

pageTest(
  "a game is played by keys alone, and reopened from its link",
  `${CROSS}&neighbours=6`,
  async (page) => {
    await says(page, /winning cells/);
    await page.getByLabel("Paint walls").press("ArrowRight");
    await says(page, /^Your move/);
    for (const key of ["Tab", "Tab", "ArrowRight"]) await page.keyboard.press(key);
    assert.equal(await page.locator("#spoken").textContent(), "1,2: wins");
    await page.keyboard.press("Enter");
    await says(page, /gridwit played/);
    const status = await page.locator("#stones-status").textContent();
    const other = await reopen(page);
    await says(other, status);
    assert.equal(await other.getByLabel("Neighbours").inputValue(), "6");
  },
);

pageTest("a faulty link is refused", CROSS, async (page) => {
  for (const [link, cause] of [
    [CROSS.slice(0, -1), /cut short/],
    [`${CROSS}&neighbours=5`, /must be 4 or 6 or 8/],
    [`${CROSS}&moves=1,1`, /that cell is blocked/],
    ["#duel?board=XO.&moves=9,9", /outside/],
  ]) {
    await page.goto(address + link);
    await eventually(() => page.locator("#notice").textContent(), cause);
  }
  await says(page, /^Your move/);
});

pageTest("a 1000x1000 map is opened, zoomed, painted and linked", "#stones", async (page) => {
  const lanes = `${"...@".repeat(250)}\r\n${"@".repeat(1000)}\r\n`.repeat(500);
  const map = `\ufefftype octile\r\nheight 1000\r\nwidth 1000\r\nmap\r\n${lanes}`;
  await press(page, "Paste or open…");
  await chooseFile(page, "Open a file…", {
    name: "lanes.map",
    mimeType: "text/plain",
    buffer: Buffer.from(map, "utf16le"),
  });
  await says(page, /^250,000 winning cellsOf 375,000 free/);
  for (const key of ["+", "+", "+", "+", "+", "Enter"]) await page.locator("canvas").press(key);
  await says(page, /^249,998 winning cellsOf 374,999 free/);
  await says(await reopen(page), /^249,998 winning cells/);
});

pageTest("a duel is lost, won and reopened", "#duel?board=XO.OXO", async (page) => {
  await says(page, /You can win: play 1,4/);
  await tile(page, "O").first().click();
  await says(page, /^gridwit wins/);
  await press(page, "Undo");
  await says(page, /^Your move/);
  await page.keyboard.press("ArrowLeft");
  await says(page, /gridwit played 1,5/);
  const other = await reopen(page);
  await says(other, /gridwit played 1,5/);
  await shows(other, "X O O X 0 O");
  await other.keyboard.press("ArrowLeft");
  await says(other, /^You win/);
});

pageTest("the legend and the rules say what is shown", CROSS, async (page) => {
  const legend = () => page.locator(".legend li:visible").allTextContents();
  await eventually(legend, ["Wins", "Loses", "Wall"]);
  await page.locator("#stones-hints").uncheck();
  await eventually(legend, ["Free", "Wall"]);
  await page.getByLabel("First step").selectOption("placer");
  await page.getByText("who puts down the first stone, also puts down the second").waitFor();
});

pageTest(
  "rows and columns are numbered, and the last move is marked",
  "#duel?board=XO.OXO&moves=1,4+1,5",
  async (page) => {
    await says(page, /gridwit played 1,5/);
    assert.deepEqual(await page.locator("#duel-board .ruler").allTextContents(), ["1", "123456"]);
    const [last, fourth] = [".last", ".columns :nth-child(4)"].map((part) =>
      page.locator(`#duel-board ${part}`),
    );
    assert.ok(Math.abs((await centreOf(last)).x - (await centreOf(fourth)).x) < 1);

    await page.evaluate(() => {
      const { prototype } = CanvasRenderingContext2D;
      const { fillText, reset } = prototype;
      prototype.reset = function () {
        window.written = [];
        reset.call(this);
      };
      prototype.fillText = function (text, ...place) {
        window.written.push(text);
        fillText.call(this, text, ...place);
      };
    });
    await page.goto(`${address}#stones?size=2x3&walls=A`);
    await eventually(() => page.evaluate(() => window.written?.join("")), "21123");
  },
);
