// A grid of walls and free cells, and its forms as text.

/** @typedef {import("../shared/cells.js").Size} Size */

/**
 * @typedef {object} Grid
 * @property {number} rows
 * @property {number} columns
 * @property {Uint8Array} walls 1 for a wall, in row order.
 */

/** The page keeps a grid as one image, and browsers limit an image's sides. */
const LONGEST_SIDE = 8192;
/** The most that fits in a request. */
const MOST_CELLS = 8_000_000;

/**
 * @param {Size} size
 * @param {(row: number, column: number) => boolean} isWall Rows and columns count from 0.
 * @returns {Grid}
 */
export function makeGrid({ rows, columns }, isWall) {
  if (Math.max(rows, columns) > LONGEST_SIDE || rows * columns > MOST_CELLS) {
    throw new Error(`a ${rows}x${columns} grid is too large for the page; the command takes it`);
  }
  const walls = new Uint8Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      walls[row * columns + column] = Number(isWall(row, column));
    }
  }
  return { rows, columns, walls };
}

/**
 * 1 for each cell of a map that shows `symbol`, and 0 for the others.
 * @param {string[]} map
 * @param {string} symbol
 */
export function flags(map, symbol) {
  const [cells, code] = [new TextEncoder().encode(map.join("")), symbol.charCodeAt(0)];
  for (let cell = 0; cell < cells.length; cell++) cells[cell] = Number(cells[cell] === code);
  return cells;
}

/** @param {string[]} map Rows in which `#` is a wall. */
export function fromMap(map) {
  const size = { rows: map.length, columns: map[0].length };
  return makeGrid(size, (row, column) => map[row][column] === "#");
}

/**
 * The grid as the engine reads it.
 * @param {Grid} grid
 */
export function spell({ rows, columns, walls }) {
  const symbols = new TextEncoder().encode(".#\n");
  const newline = symbols[2];
  const text = new Uint8Array(rows * (columns + 1)).fill(newline);
  for (let row = 0, cell = 0; row < rows; row++) {
    for (const end = cell + columns; cell < end; cell++) text[cell + row] = symbols[walls[cell]];
  }
  return `${rows} ${columns}\n${new TextDecoder().decode(text)}`;
}

/** The digits of a link's `walls`. Each holds six cells, the first in its highest bit. */
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** @type {WeakMap<Grid, {size: string, walls: string}>} Every save packs the recent grids. */
const packed = new WeakMap();

/**
 * A link's fields for the grid.
 * @param {Grid} grid
 */
export function pack(grid) {
  const fields = packed.get(grid) ?? packAnew(grid);
  packed.set(grid, fields);
  return fields;
}

/** @param {Grid} grid */
function packAnew({ rows, columns, walls }) {
  const digits = new Uint8Array(Math.ceil(walls.length / 6));
  for (let at = 0; at < digits.length; at++) {
    let six = 0;
    for (let cell = 6 * at; cell < 6 * at + 6; cell++) six = 2 * six + (walls[cell] ?? 0);
    digits[at] = DIGITS.charCodeAt(six);
  }
  return { size: `${rows}x${columns}`, walls: new TextDecoder().decode(digits) };
}

/** @param {{size: string, walls: string}} fields */
export function unpack({ size, walls }) {
  const sides = /^([1-9]\d*)x([1-9]\d*)$/.exec(size);
  if (!sides) throw new Error("size must be ROWSxCOLUMNS");
  const [rows, columns] = [Number(sides[1]), Number(sides[2])];
  const sixes = Array.from(walls, (digit) => DIGITS.indexOf(digit));
  if (sixes.length !== Math.ceil((rows * columns) / 6) || sixes.includes(-1)) {
    throw new Error("its walls do not fit its size; was it cut short?");
  }
  return makeGrid({ rows, columns }, (row, column) => {
    const cell = row * columns + column;
    return ((sixes[Math.floor(cell / 6)] >> (5 - (cell % 6))) & 1) === 1;
  });
}
