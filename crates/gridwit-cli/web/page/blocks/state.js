// The state of the Blocks screen, and its forms as a link and in storage.

import { readChoice, spellChoice } from "../shared/link.js";
import { EMPTY, Position, isPiece, spell } from "./layout.js";
import { spellMove, toMoves, toPath } from "./path.js";

/** @typedef {import("./layout.js").Layout} Layout */

/**
 * @typedef {object} Setup
 * @property {Layout} start
 * @property {Layout | null} uncut The layout before its size was changed, for larger sizes.
 * @property {string} metric
 * @property {boolean} isDrawing Whether the start is being edited, while the game waits.
 */

/** @typedef {Setup & import("../shared/coach.js").Play} State */

const RULES = ["free", "axis"];
const METRICS = ["path", "slide", "step"];

/**
 * The change that begins a game.
 * @param {Layout} start
 */
export function begin(start) {
  return { start, uncut: null, path: "", solution: null };
}

/** The classic layout, Huarong Dao's first, which takes 81 moves. */
export const KLOTSKI = {
  ...begin({
    rows: 5,
    columns: 4,
    cells: [..."BAACBAACDEEFDGHFI..J"],
    goal: [...".............AA..AA."],
    rules: "free",
  }),
  metric: "path",
  isDrawing: false,
};

/**
 * The pieces as they stand now.
 * @param {Pick<State, "start" | "path">} state
 */
export function positionOf({ start, path }) {
  const position = new Position(start);
  for (const { piece, steps } of toMoves(start, path)) position.slide(piece, steps);
  return position;
}

/**
 * Has the engine read a board. It tells the goal and rules of a game that it recognises.
 * @param {object} question
 * @param {import("../shared/ask.js").Ask} ask
 * @returns {Promise<{change: State, notes?: string[]}>}
 */
export async function readLayout(question, ask) {
  const { rows, columns, cells, goal_cells, rules, metric, notes } = await ask(
    "blocks/read",
    question,
  );
  /** @type {string[]} */
  const flat = cells.flat();
  const goal = goal_cells?.flat() ?? flat.map(() => EMPTY);
  const start = { rows, columns, cells: flat, goal, rules: rules ?? RULES[0] };
  const change = { ...begin(start), metric: metric ?? METRICS[0], isDrawing: !goal_cells };
  return { change, notes };
}

/**
 * Whether the pieces are tiles of one cell, named by numbers.
 * @param {Layout} layout
 */
export function isNumbered({ cells }) {
  const names = cells.filter(isPiece);
  return (
    names.length > 0 && new Set(names.filter((name) => /^\d+$/.test(name))).size === names.length
  );
}

/** @type {import("../shared/session.js").Codec<State>} */
export const codec = {
  first: { ...KLOTSKI },
  toLink: ({ start, metric, path }) => ({
    ...spell(start),
    rules: spellChoice(start.rules, RULES),
    metric,
    moves: toMoves(start, path).map(spellMove).join(" "),
  }),
  async fromLink(fields, ask) {
    const given = (/** @type {string} */ name, /** @type {string[]} */ choices) =>
      fields.has(name) ? readChoice(fields, name, choices) : null;
    const [rules, metric] = [given("rules", RULES), given("metric", METRICS)];
    const question = { board: fields.get("board") ?? "", goal: fields.get("goal"), rules, metric };
    const { change } = await readLayout(question, ask);
    const moves = (fields.get("moves")?.match(/\S+/g) ?? []).map((move) => {
      const [, piece, steps] = /^(.+):([UDLR]+)$/.exec(move) ?? [];
      if (!piece) throw new Error("a move must be a piece and its steps, such as A:DDL");
      return { piece, steps };
    });
    return checked({ ...change, path: toPath(change.start, moves) });
  },
  store: (state) => state,
  restore: (state) => checked({ ...KLOTSKI, ...state }),
};

/**
 * Throws unless the state's moves can be made.
 * @param {State} state
 */
function checked(state) {
  positionOf(state);
  return state;
}
