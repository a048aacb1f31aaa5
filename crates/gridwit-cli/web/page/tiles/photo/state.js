// The state of the dialog that reads a puzzle from its picture. It is never stored or linked.

import { spellRows } from "../../shared/cells.js";
import { cutOut, straighten } from "./pixels.js";

/** @typedef {import("../../shared/cells.js").Size} Size */
/** @typedef {import("./pixels.js").Shot} Shot */

/**
 * Tiles that make a picture. Each is known by its cell in the photo.
 * @typedef {object} Pieces
 * @property {HTMLCanvasElement} sheet The photo's board, seen from straight above.
 * @property {number[]} order The tile in each cell of the finished picture.
 * @property {number} blank
 * @property {number[]} doubtful
 * @property {number[]} swap The two tiles that are most easily taken for each other.
 */

/**
 * @typedef {object} Numbers
 * @property {HTMLCanvasElement} sheet
 * @property {string[]} entries What the user has put in each cell.
 */

/**
 * @typedef {object} State
 * @property {Shot | null} photo
 * @property {Shot | null} finished
 * @property {"photo" | "finished"} side The one that is shown, and that a new picture replaces.
 * @property {Size} size
 * @property {Pieces | null} pieces
 * @property {Numbers | null} numbers
 */

/** @type {State} */
export const first = {
  photo: null,
  finished: null,
  side: "photo",
  size: { rows: 4, columns: 4 },
  pieces: null,
  numbers: null,
};

/**
 * Has the engine match the photo's tiles, or propose their picture.
 * @param {Shot} photo
 * @param {Shot | null} finished
 * @param {Size} size
 * @param {import("../../shared/ask.js").Ask} ask
 * @returns {Promise<Pieces>}
 */
export async function readPieces(photo, finished, size, ask) {
  const [now, done] = [cutOut(photo), finished && cutOut(finished)];
  const reading = await ask("tiles/read_picture", {
    size: [size.rows, size.columns],
    picture: now.canvas.toDataURL("image/jpeg", 0.95),
    corners: now.corners,
    finished: done?.canvas.toDataURL("image/jpeg", 0.95),
    finished_corners: done?.corners,
  });
  const toCell = (/** @type {number[]} */ [row, column]) => (row - 1) * size.columns + column - 1;
  return {
    sheet: straighten({ canvas: now.canvas, corners: reading.corners }, size),
    order: reading.goal_tiles.map((/** @type {number} */ tile) => reading.tiles.indexOf(tile)),
    blank: reading.tiles.indexOf(0),
    doubtful: reading.doubtful.map(toCell),
    swap: reading.likeliest_swap.map(toCell),
  };
}

/**
 * The pieces after two change places. A tile that the user has placed is no longer in doubt.
 * @param {Pieces} pieces
 * @param {number[]} pair
 * @returns {Pieces}
 */
export function swapPieces(pieces, [a, b]) {
  const order = pieces.order.map((tile) => (tile === a ? b : tile === b ? a : tile));
  return { ...pieces, order, doubtful: pieces.doubtful.filter((tile) => tile !== a && tile !== b) };
}

/**
 * The entries after a tap on a cell: it gets the lowest number not yet used, or loses its own.
 * @param {string[]} entries
 * @param {number} cell
 */
export function tapNumber(entries, cell) {
  const next = nextNumber(entries);
  return entries.with(cell, entries[cell] || next === entries.length ? "" : String(next));
}

/** @param {string[]} entries */
export function nextNumber(entries) {
  let next = 1;
  while (entries.map(Number).includes(next)) next++;
  return next;
}

/**
 * The cells whose entries are no tile's number, or are repeated. 0 is the blank.
 * @param {string[]} entries
 */
export function faultyCells(entries) {
  const isRepeated = (/** @type {string} */ entry) =>
    entries.filter((other) => other && Number(other) === Number(entry)).length > 1;
  const isFaulty = (/** @type {string} */ entry) =>
    !/^\d+$/.test(entry) || Number(entry) >= entries.length || isRepeated(entry);
  return [...entries.keys()].filter((cell) => entries[cell] && isFaulty(entries[cell]));
}

/**
 * The puzzle as the engine reads it, with the photo's cell for each of the goal's. It is null until
 * every tile has a number.
 * @param {State} state
 * @returns {{board: string, goal: string, order: number[]} | null}
 */
export function puzzleOf({ size, pieces, numbers }) {
  const spell = (/** @type {number[]} */ tiles) => spellRows(size, tiles, " ");
  if (pieces) {
    const { order, blank } = pieces;
    const hole = order.indexOf(blank);
    const solved = order.map((_, home) => (home === hole ? 0 : home + Number(home < hole)));
    const goal = hole === order.length - 1 ? "last" : hole === 0 ? "first" : spell(solved);
    return { board: spell(order.map((_, cell) => solved[order.indexOf(cell)])), goal, order };
  }
  if (!numbers || nextNumber(numbers.entries) < numbers.entries.length) return null;
  if (faultyCells(numbers.entries).length) return null;
  const tiles = numbers.entries.map(Number);
  const order = tiles.map((_, home) => tiles.indexOf((home + 1) % tiles.length));
  return { board: spell(tiles), goal: "last", order };
}
