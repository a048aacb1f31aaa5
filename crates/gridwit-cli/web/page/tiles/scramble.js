// A new board of some difficulty, from 0 to 1. The scale is how far from its goal a board of that
// size can be, so it grows with the size.

import { DIRECTIONS } from "../shared/cells.js";
import { Refusal } from "../shared/refusal.js";
import { isQuickToProve, isSolved, spell } from "./puzzle.js";
import { readPuzzle } from "./state.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

/** By number of cells, a distance in single moves that boards reach with any ordinary goal. */
const FARTHEST = new Map([
  [4, 6],
  [6, 21],
  [8, 35],
  [9, 30],
]);
/** The same for larger boards that are quick to prove. Beyond this, finding one gets slow. */
const FAR = 50;
/** The seconds that the engine has to find a board at an exact distance. */
const PATIENCE = 3;
/** The longest random walk, for each cell of the board. */
const STEPS_A_CELL = 10_000;

/**
 * A board at an exact distance where the engine finds one quickly, and otherwise the end of a
 * random walk from the goal.
 * @param {import("../shared/cells.js").Size} size
 * @param {{goal: string, metric: string}} rules
 * @param {number} difficulty NaN for any solvable board, each as likely as another.
 * @param {import("../shared/ask.js").Ask} ask
 */
export async function scramble(size, rules, difficulty, ask) {
  const { rows, columns } = size;
  const draw = async (/** @type {object} */ options) => {
    const board = await ask("tiles/scramble", { size: `${rows}x${columns}`, ...rules, ...options });
    return (await readPuzzle({ board: spell(board), goal: rules.goal }, ask)).puzzle;
  };
  if (!difficulty || Math.min(rows, columns) === 1) return draw({});
  if (isQuickToProve(size, rules.metric)) {
    const farthest = (FARTHEST.get(rows * columns) ?? FAR) * (rules.metric === "multi" ? 0.5 : 1);
    try {
      const distance = Math.max(1, Math.round(farthest * difficulty));
      return await draw({ distance, time_limit: PATIENCE });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  const any = await draw({});
  const walked = walk(atGoal(any), difficulty);
  return isSolved(walked) ? any : walked;
}

/**
 * The puzzle's tiles in an order that meets its goal.
 * @param {Puzzle} puzzle
 */
function atGoal(puzzle) {
  const spare = [...puzzle.tiles];
  for (const tile of puzzle.goal_tiles) if (tile !== null) spare.splice(spare.indexOf(tile), 1);
  return { ...puzzle, tiles: puzzle.goal_tiles.map((tile) => tile ?? spare.pop() ?? 0) };
}

/**
 * Slides at random until the Manhattan distance is `share` of its mean over all boards.
 * @param {Puzzle} puzzle
 * @param {number} share
 */
function walk(puzzle, share) {
  const { rows, columns, tiles } = puzzle;
  const mean = (/** @type {number} */ side) => (side * side - 1) / (3 * side);
  const target = share * (tiles.length - 1) * (mean(rows) + mean(columns));
  const apart = (/** @type {number} */ a, /** @type {number} */ b) =>
    Math.abs(Math.floor(a / columns) - Math.floor(b / columns)) +
    Math.abs((a % columns) - (b % columns));
  const offsets = Object.values(DIRECTIONS).map(({ down, right }) => down * columns + right);
  const homes = [...tiles.keys()];
  let [blank, previous, distance] = [tiles.indexOf(0), -1, 0];
  for (let left = STEPS_A_CELL * tiles.length; left > 0 && distance < target; left--) {
    const from = blank + offsets[Math.floor(Math.random() * offsets.length)];
    if (from < 0 || from >= tiles.length || from === previous || apart(from, blank) > 1) continue;
    const home = homes[from];
    distance += apart(home, blank) - apart(home, from);
    homes[from] = homes[blank];
    homes[blank] = home;
    previous = blank;
    blank = from;
  }
  return { ...puzzle, tiles: homes.map((home) => tiles[home]) };
}
