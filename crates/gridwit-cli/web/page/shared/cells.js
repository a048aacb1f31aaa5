// Cells and directions. Within the page a cell is its place in row order, from 0.

/** @typedef {{rows: number, columns: number}} Size */
/** @typedef {[row: number, column: number]} Pair A cell as the engine names it, from 1. */

/** @type {Record<string, {down: number, right: number, word: string, key: string}>} */
export const DIRECTIONS = {
  U: { down: -1, right: 0, word: "up", key: "ArrowUp" },
  D: { down: 1, right: 0, word: "down", key: "ArrowDown" },
  L: { down: 0, right: -1, word: "left", key: "ArrowLeft" },
  R: { down: 0, right: 1, word: "right", key: "ArrowRight" },
};

/**
 * The letter of the opposite direction.
 * @param {string} letter
 */
export function opposite(letter) {
  return "DURL"["UDLR".indexOf(letter)];
}

/**
 * The letter of the arrow key that was pressed alone, if one was.
 * @param {KeyboardEvent} event
 */
export function arrowOf({ key, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey) return undefined;
  return Object.keys(DIRECTIONS).find((letter) => DIRECTIONS[letter].key === key);
}

/**
 * @param {Size} size
 * @param {number} cell
 * @returns {Pair}
 */
export function toPair({ columns }, cell) {
  return [Math.floor(cell / columns) + 1, (cell % columns) + 1];
}

/**
 * @param {Size} size
 * @param {Pair} pair
 * @returns {number | null} null outside the grid.
 */
export function fromPair({ rows, columns }, [row, column]) {
  const inside = row >= 1 && row <= rows && column >= 1 && column <= columns;
  return inside ? (row - 1) * columns + column - 1 : null;
}

/**
 * The cell that is `steps` away in a direction, or null outside the grid.
 * @param {Size} size
 * @param {number} cell
 * @param {string} letter
 * @param {number} steps
 */
export function step(size, cell, letter, steps) {
  const [row, column] = toPair(size, cell);
  const { down, right } = DIRECTIONS[letter];
  return fromPair(size, [row + down * steps, column + right * steps]);
}

/**
 * The steps that lead straight from one cell to another, such as `LL`; empty if none do.
 * @param {Size} size
 * @param {number} from
 * @param {number} to
 */
export function lineBetween(size, from, to) {
  const [[row, column], [toRow, toColumn]] = [toPair(size, from), toPair(size, to)];
  if (row === toRow) return (toColumn < column ? "L" : "R").repeat(Math.abs(toColumn - column));
  return column === toColumn ? (toRow < row ? "U" : "D").repeat(Math.abs(toRow - row)) : "";
}

/**
 * Rows of text, split by slashes.
 * @param {Size} size
 * @param {(string | number)[]} cells
 * @param {string} gap What stands between the cells of a row.
 */
export function spellRows({ rows, columns }, cells, gap) {
  const row = (/** @type {number} */ at) => cells.slice(at * columns, (at + 1) * columns).join(gap);
  // Without a slash, a single row of numbers would read as a flat list.
  return Array.from({ length: rows }, (_, at) => row(at)).join("/") + (rows === 1 ? "/" : "");
}
