// A sliding puzzle's position and goal. A push is the way that its tiles slide, such as `LL`.

import { DIRECTIONS, opposite, spellRows, step } from "../shared/cells.js";

/**
 * @typedef {object} Puzzle
 * @property {number} rows
 * @property {number} columns
 * @property {number[]} tiles 0 is the blank.
 * @property {string} goal As the engine reads it.
 * @property {(number | null)[]} goal_tiles null is any tile.
 */

/** @param {Puzzle} puzzle */
export function spell(puzzle) {
  return spellRows(puzzle, puzzle.tiles, " ");
}

/** @param {Puzzle} puzzle */
export function isSolved({ tiles, goal_tiles }) {
  return goal_tiles.every((wanted, cell) => wanted === null || wanted === tiles[cell]);
}

/**
 * Whether the engine proves any board of this size in moments.
 * @param {import("../shared/cells.js").Size} size
 * @param {string} metric
 */
export function isQuickToProve({ rows, columns }, metric) {
  const isFifteen = rows === 4 && columns === 4;
  return rows * columns <= 12 || (isFifteen && metric === "single");
}

/**
 * The cell of the tile that is pushed, or null if the push would start outside the board.
 * @param {Puzzle} puzzle
 * @param {string} push
 */
export function pushedCell(puzzle, push) {
  return step(puzzle, puzzle.tiles.indexOf(0), push[0], -push.length);
}

/**
 * The puzzle after these slides, or null if one is impossible.
 * @param {Puzzle} puzzle
 * @param {string} slides
 */
export function slide(puzzle, slides) {
  const [tiles, { columns }] = [[...puzzle.tiles], puzzle];
  let blank = tiles.indexOf(0);
  for (const letter of slides) {
    const { down, right } = DIRECTIONS[letter];
    const [from, column] = [blank - down * columns - right, (blank % columns) - right];
    if (from < 0 || from >= tiles.length || column < 0 || column >= columns) return null;
    tiles[blank] = tiles[from];
    tiles[from] = 0;
    blank = from;
  }
  return { ...puzzle, tiles };
}

/**
 * The slides that undo these.
 * @param {string} slides
 */
export function reverse(slides) {
  return [...slides].reverse().map(opposite).join("");
}

/**
 * @param {Puzzle} puzzle
 * @param {number} first A cell.
 * @param {number} second
 */
export function swap(puzzle, first, second) {
  const { tiles } = puzzle;
  return { ...puzzle, tiles: tiles.with(first, tiles[second]).with(second, tiles[first]) };
}

/**
 * The moves that these slides make in a metric.
 * @param {string} slides
 * @param {string} metric
 * @returns {string[]}
 */
export function splitMoves(slides, metric) {
  return metric === "multi" ? (slides.match(/U+|D+|L+|R+/g) ?? []) : slides.split("");
}
