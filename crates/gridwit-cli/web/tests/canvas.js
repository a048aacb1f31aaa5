// Using the stone game's canvas.

import { eventually } from "./harness.js";

/** `#.#/.../#.#`, whose centre is the one first cell that loses. */
export const CROSS = "#stones?size=3x3&walls=oo";
export const WINNING = [143, 220, 197];

/** Where on the canvas a point of a 3x3 grid is; a cell's centre has its row and column. */
export async function place(page, row, column) {
  const { width, height } = await page.locator("canvas").boundingBox();
  return { x: width / 2 + (column - 2) * 120, y: height / 2 + (row - 2) * 120 };
}

export async function choose(page, row, column) {
  await page.locator("canvas").click({ position: await place(page, row, column) });
}

export async function hasColour(page, row, column, colour) {
  const read = (canvas, { x, y }) =>
    [...canvas.getContext("2d").getImageData(x, y, 1, 1).data].slice(0, 3);
  await eventually(
    async () => page.locator("canvas").evaluate(read, await place(page, row, column)),
    colour,
  );
}
