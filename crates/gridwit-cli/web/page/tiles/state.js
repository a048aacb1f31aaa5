// The state of the Tiles screen, and its forms as a link and in storage.

import { readChoice, spellChoice } from "../shared/link.js";
import { checkTraySize } from "../shared/tray.js";
import { reverse, slide, spell } from "./puzzle.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */
/** @typedef {import("../shared/ask.js").Ask} Ask */

/**
 * @typedef {object} Setup
 * @property {Puzzle} start
 * @property {string} metric
 * @property {string} menuGoal The named goal that the menu last chose, which new boards keep.
 * @property {boolean} isArranging
 * @property {string} reviewed The path whose review is open, if any.
 */

/** @typedef {Setup & import("../shared/coach.js").Play} State */

export const NAMED_GOALS = ["last", "first", "snail"];
const METRICS = ["single", "multi"];
/** A link leaves out a longer path, which chat programs would cut short. */
const LONGEST_LINKED = 1000;

/**
 * The change that begins a game.
 * @param {Puzzle} start
 */
export function begin(start) {
  return { start, path: "", solution: null, reviewed: "" };
}

/** @type {WeakMap<object, Puzzle>} A path on a large board has over 100,000 slides. */
const positions = new WeakMap();

/**
 * The puzzle as it stands now.
 * @param {Pick<State, "start" | "path">} state
 */
export function position(state) {
  const puzzle = positions.get(state) ?? slide(state.start, state.path);
  if (!puzzle) throw new Error("the moves played do not fit the board");
  positions.set(state, puzzle);
  return puzzle;
}

/**
 * Has the engine read a board.
 * @param {object} question
 * @param {Ask} ask
 * @returns {Promise<{puzzle: Puzzle, notes?: string[]}>}
 */
export async function readPuzzle(question, ask) {
  const { rows, columns, tiles, goal, goal_tiles, notes } = await ask("tiles/read", question);
  checkTraySize({ rows, columns });
  return { puzzle: { rows, columns, tiles, goal, goal_tiles }, notes };
}

/** @type {State} */
const first = {
  ...begin({
    rows: 4,
    columns: 4,
    tiles: [1, 2, 8, 3, 5, 11, 4, 12, 10, 6, 0, 7, 9, 13, 15, 14],
    goal: "last",
    goal_tiles: Array.from({ length: 16 }, (_, cell) => (cell + 1) % 16),
  }),
  metric: METRICS[0],
  menuGoal: NAMED_GOALS[0],
  isArranging: false,
};

/** @type {import("../shared/session.js").Codec<State>} */
export const codec = {
  first,
  toLink: (state) => ({
    board: spell(position(state)),
    goal: spellChoice(state.start.goal, NAMED_GOALS),
    metric: spellChoice(state.metric, METRICS),
    played: state.path.length > LONGEST_LINKED ? "" : state.path,
  }),
  async fromLink(fields, ask) {
    const [metric, path] = [readChoice(fields, "metric", METRICS), fields.get("played") ?? ""];
    if (!/^[UDLR]*$/.test(path)) throw new Error("played must be the letters U, D, L and R");
    const board = fields.get("board") ?? spell(first.start);
    const { puzzle } = await readPuzzle({ board, goal: fields.get("goal") }, ask);
    return { ...first, ...begin(position({ start: puzzle, path: reverse(path) })), path, metric };
  },
  bytes: ({ path }) => path.length,
  store: (state) => state,
  restore(state) {
    position(state);
    return { ...first, ...state };
  },
};
