// A screen's fields for rows and columns.

import { attempt, input } from "./dom.js";

/** @typedef {import("./cells.js").Size} Size */

const SIDES = /** @type {const} */ (["rows", "columns"]);

/**
 * The size that a screen's fields ask for. It throws if they ask for none.
 * @param {string} game
 * @returns {Size}
 */
export function readSize(game) {
  const [rows, columns] = SIDES.map((side) => {
    const field = input(`${game}-${side}`);
    if (field.validity.valid) return field.valueAsNumber;
    throw new Error(`${side} must be a whole number from ${field.min} to ${field.max}`);
  });
  return { rows, columns };
}

/**
 * Calls `resize` when either field changes. If it throws, the fields show the size that stays.
 * @param {{game: string, show: () => void}} session
 * @param {(size: Size) => unknown} resize
 */
export function onResize(session, resize) {
  for (const side of SIDES) {
    const field = input(`${session.game}-${side}`);
    field.addEventListener("change", async () => {
      field.defaultValue = field.value;
      await attempt(() => resize(readSize(session.game)));
      session.show();
    });
    // Over a field that has the focus, the wheel would change its number as the page scrolls.
    field.addEventListener("wheel", () => field.blur(), { passive: true });
  }
}

/**
 * Shows a size, unless an action is working on the one that the fields ask for.
 * @param {{game: string, isActing: boolean}} session
 * @param {Size} size
 */
export function showSize({ game, isActing }, size) {
  for (const side of SIDES) {
    const field = input(`${game}-${side}`);
    if (isActing && field.value) continue;
    // The board for one side may arrive while the other is being typed.
    const isBeingTyped = field === document.activeElement && field.value !== field.defaultValue;
    if (!isBeingTyped && field.valueAsNumber !== size[side]) field.valueAsNumber = size[side];
    if (field.defaultValue !== `${size[side]}`) field.defaultValue = `${size[side]}`;
  }
}
