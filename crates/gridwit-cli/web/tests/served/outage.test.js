// The page while `gridwit serve` is stopped.

import assert from "node:assert/strict";

import { CROSS, choose } from "../canvas.js";
import { address, engine, openTab, pageTest, says, shows, tile } from "../harness.js";

const { withoutServer } = engine;

pageTest(
  "without the server, every position is kept and all goes on after",
  "#tiles?board=412/503",
  async (page) => {
    const message = page.getByText("the page keeps trying");
    await tile(page, 5).click();
    await says(page, /^4 moves to go/);
    await openTab(page, "Duel");
    await says(page, /^Your move/);
    await page.goto(address + CROSS);
    await says(page, /^4 winning cells/);

    await withoutServer(async () => {
      await choose(page, 2, 2);
      await message.waitFor();
      await says(page, /^Waiting…/);
      await page.goBack();
      await shows(page, /^O X O X O\/X O 0 O X|^X O X O X\/O X 0 X O/);
      await page.goBack();
      await shows(page, "4 1 2/0 5 3");
      await openTab(page, "Stones");
      await says(page, /^Waiting…/);
      assert.ok(await message.isVisible());
    });
    await says(page, /^4 winning cellsOf 4 free/);
    await message.waitFor({ state: "hidden" });

    await page.goto(`${address}#duel?board=XO.OXO`);
    await says(page, /You can win: play 1,4/);
    await withoutServer(async () => {
      await page.keyboard.press("ArrowLeft");
      await says(page, /^Waiting…/);
      await shows(page, "X O O 0 X O");
    });
    await says(page, /gridwit played 1,5/);

    await withoutServer(async () => {
      await page.goto(`${address}#tiles?board=12/03`);
      await message.waitFor();
      await shows(page, "4 1 2/0 5 3");
    });
    await shows(page, "1 2/0 3");
  },
  { losesServer: true },
);
