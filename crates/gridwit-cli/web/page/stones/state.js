// The state of the Stones screen, and its forms as a link and in storage.

import { fromPair } from "../shared/cells.js";
import { readChoice, readMoves, spellChoice } from "../shared/link.js";
import { orNull } from "../shared/storage.js";
import { fromMap, makeGrid, pack, spell, unpack } from "./grid.js";

/** @typedef {import("./grid.js").Grid} Grid */

/**
 * @typedef {object} State
 * @property {Grid} grid
 * @property {Grid | null} uncut The walls that smaller sizes have cut off, for larger ones.
 * @property {string} neighbours
 * @property {string} firstStep
 * @property {boolean} isPlaying Otherwise walls are painted, and the game waits.
 * @property {string} you
 * @property {import("../shared/cells.js").Pair[]} moves
 */

const FIRST_GRID =
  "....#..../.##.#.#../.#....#../...#..##./##.#...../...###.#./.#...#.../.###.#.#./.....#...";
const NEIGHBOURS = ["4", "6", "8"];
const FIRST_STEPS = ["opponent", "placer"];
const SIDES = ["first", "second"];

/**
 * The change that starts afresh on a grid.
 * @param {Grid} grid
 */
export function begin(grid) {
  return { grid, uncut: null, moves: [] };
}

/**
 * The change to an edited grid. The game is kept up to its first stone that no longer has a cell.
 * @param {State} state
 * @param {Grid} grid
 */
export function edit({ moves }, grid) {
  const lost = moves.findIndex((move) => grid.walls[fromPair(grid, move) ?? -1] !== 0);
  return { grid, moves: lost < 0 ? moves : moves.slice(0, lost) };
}

/**
 * @param {State} state
 * @param {import("../shared/cells.js").Size} size
 */
export function resize(state, size) {
  const [grid, uncut] = [state.grid, state.uncut ?? state.grid];
  /** @type {(row: number, column: number) => boolean} */
  const isWall = (row, column) => {
    const { columns, walls } = row < grid.rows && column < grid.columns ? grid : uncut;
    return column < columns && walls[row * columns + column] === 1;
  };
  const [rows, columns] = [Math.max(grid.rows, uncut.rows), Math.max(grid.columns, uncut.columns)];
  const isCut = size.rows < rows || size.columns < columns;
  // A tall grid and a wide one may be too large together. Undo still has the older.
  const whole = isCut ? (orNull(() => makeGrid({ rows, columns }, isWall)) ?? grid) : null;
  return { ...edit(state, makeGrid(size, isWall)), uncut: whole };
}

/**
 * Whose turn it is after so many moves. The placer who also steps first has the first two.
 * @param {State} state
 * @param {number} played
 */
export function mover({ firstStep }, played) {
  return SIDES[Math.max(0, played - Number(firstStep === "placer")) % 2];
}

/** @param {State} state */
export function questionOf({ grid, neighbours, firstStep }) {
  return { grid: spell(grid), neighbours: Number(neighbours), first_step: firstStep };
}

/** @type {import("../shared/session.js").Codec<State>} */
export const codec = {
  first: {
    ...begin(fromMap(FIRST_GRID.split("/"))),
    neighbours: NEIGHBOURS[0],
    firstStep: FIRST_STEPS[0],
    isPlaying: false,
    you: SIDES[0],
  },
  toLink({ grid, neighbours, firstStep, isPlaying, you, moves }) {
    const hasGame = isPlaying || moves.length > 0;
    return {
      ...pack(grid),
      neighbours: spellChoice(neighbours, NEIGHBOURS),
      first_step: spellChoice(firstStep, FIRST_STEPS),
      you: hasGame ? you : "",
      moves: moves.join(" "),
      mode: hasGame && !isPlaying ? "paint" : "",
    };
  },
  async fromLink(fields, ask) {
    const moves = readMoves(fields);
    const hasGame = fields.has("you") || moves.length > 0;
    const state = {
      ...begin(unpack({ size: fields.get("size") ?? "", walls: fields.get("walls") ?? "" })),
      neighbours: readChoice(fields, "neighbours", NEIGHBOURS),
      firstStep: readChoice(fields, "first_step", FIRST_STEPS),
      isPlaying: readChoice(fields, "mode", ["play", "paint"]) === "play" && hasGame,
      you: readChoice(fields, "you", SIDES),
      moves,
    };
    if (moves.length) await ask("stones/play", { ...questionOf(state), moves });
    return state;
  },
  store: (state) => ({ ...state, grid: pack(state.grid), uncut: state.uncut && pack(state.uncut) }),
  restore: (data) => ({
    ...data,
    grid: unpack(data.grid),
    uncut: data.uncut && unpack(data.uncut),
    moves: [...data.moves],
  }),
  bytes: ({ grid }) => grid.walls.length,
};
