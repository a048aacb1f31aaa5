// Editing a layout. A piece whose shape changes loses its goal, and so does one whose goal is
// walled over, so the goal always fits the board.

import { fromPair, toPair } from "../shared/cells.js";
import { EMPTY, GATE, WALL, boxOf, isPiece, piecesOf } from "./layout.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("../shared/cells.js").Size} Size */

/** Without O and X, which some notations use for an empty cell and a wall. */
const LETTERS = "ABCDEFGHIJKLMNPQRSTUVWYZ";

/**
 * What a stroke that begins on `cell` lays down. A piece's stroke grows the piece that it begins on.
 * @param {Layout} layout
 * @param {string} tool `piece`, `wall`, `gate` or `erase`.
 * @param {number} cell
 */
export function paintFor({ cells }, tool, cell) {
  if (tool === "piece") return isPiece(cells[cell]) ? cells[cell] : unusedName(cells);
  const paint = { wall: WALL, gate: GATE }[tool] ?? EMPTY;
  return cells[cell] === paint ? EMPTY : paint;
}

/**
 * Lays `paint` on a cell. A piece goes only on empty cells, and all else removes a piece whole.
 * @param {Layout} layout
 * @param {number} cell
 * @param {string} paint
 * @returns {Layout} The same object if nothing changes.
 */
export function lay(layout, cell, paint) {
  const old = layout.cells[cell];
  if (old === paint || (isPiece(paint) && old !== EMPTY)) return layout;
  const lost = [paint, old, paint === WALL ? layout.goal[cell] : EMPTY];
  return {
    ...layout,
    cells: without(layout.cells, isPiece(old) ? [old] : []).with(cell, paint),
    goal: without(layout.goal, lost),
  };
}

/**
 * Where a piece would lie if it were carried from one cell to another, or null if that is off the
 * board or on a wall.
 * @param {Layout} layout
 * @param {number} from One of the piece's cells.
 * @param {number} to
 */
export function carried(layout, from, to) {
  const [[row, column], [toRow, toColumn]] = [toPair(layout, from), toPair(layout, to)];
  const cells = (piecesOf(layout.cells).get(layout.cells[from]) ?? []).map((cell) => {
    const [ownRow, ownColumn] = toPair(layout, cell);
    return fromPair(layout, [ownRow + toRow - row, ownColumn + toColumn - column]) ?? -1;
  });
  return cells.every((cell) => cell >= 0 && layout.cells[cell] !== WALL) ? cells : null;
}

/**
 * Makes these cells a piece's goal, in place of any other piece's. With none, it has no goal.
 * @param {Layout} layout
 * @param {string} name
 * @param {number[]} cells
 * @returns {Layout}
 */
export function aim(layout, name, cells) {
  const goal = without(layout.goal, [name, ...cells.map((cell) => layout.goal[cell])]);
  cells.forEach((cell) => (goal[cell] = name));
  return { ...layout, goal };
}

/**
 * The layout at another size, without the pieces and goals that no longer fit whole.
 * @param {Layout} layout
 * @param {Size} size
 * @returns {Layout}
 */
export function resize(layout, size) {
  const cutOff = (/** @type {string[]} */ cells) =>
    [...piecesOf(cells)].flatMap(([name, own]) => {
      const { top, left, rows, columns } = boxOf(layout, own);
      return top + rows > size.rows || left + columns > size.columns ? [name] : [];
    });
  const refit = (/** @type {string[]} */ cells) =>
    Array.from(
      { length: size.rows * size.columns },
      (_, cell) => cells[fromPair(layout, toPair(size, cell)) ?? -1] ?? EMPTY,
    );
  const lost = cutOff(layout.cells);
  const goal = refit(without(layout.goal, [...lost, ...cutOff(layout.goal)]));
  return { ...layout, ...size, cells: refit(without(layout.cells, lost)), goal };
}

/**
 * @param {string[]} cells
 * @param {string[]} names
 */
function without(cells, names) {
  return cells.map((cell) => (names.includes(cell) ? EMPTY : cell));
}

/** @param {string[]} cells */
function unusedName(cells) {
  for (let at = 0; ; at++) {
    const round = Math.floor(at / LETTERS.length);
    const name = LETTERS[at % LETTERS.length] + (round ? round + 1 : "");
    if (!cells.includes(name)) return name;
  }
}
