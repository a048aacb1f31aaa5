// The state of the Duel screen, and its forms as a link and in storage.

import { spellRows } from "../shared/cells.js";
import { readChoice, readMoves, spellChoice } from "../shared/link.js";
import { checkTraySize } from "../shared/tray.js";
import { after, chequered } from "./board.js";

/**
 * @typedef {object} State
 * @property {import("./board.js").Board} board Before any move.
 * @property {string} you
 * @property {import("../shared/cells.js").Pair[]} moves
 */

/** In the order of play. */
export const SIDES = ["O", "X"];

/** @param {Pick<State, "board" | "moves">} state */
export function questionOf({ board, moves }) {
  return { board: spellRows(board, board.cells, ""), moves };
}

/**
 * Has the engine read a board and check its moves.
 * @param {object} question
 * @param {import("../shared/ask.js").Ask} ask
 */
export async function readGame(question, ask) {
  const { map, moves, notes } = await ask("duel/read", question);
  const board = { rows: map.length, columns: map[0].length, cells: [...map.join("")] };
  checkTraySize(board);
  if (moves.length) await ask("duel/solve", questionOf({ board, moves }));
  return { change: { board, moves }, notes };
}

/** @type {import("../shared/session.js").Codec<State>} */
export const codec = {
  // O can win on this board.
  first: { board: chequered({ rows: 4, columns: 5 }, 0), you: SIDES[0], moves: [] },
  toLink: (state) => ({
    board: questionOf(state).board,
    you: spellChoice(state.you, SIDES),
    moves: state.moves.join(" "),
  }),
  async fromLink(fields, ask) {
    const you = readChoice(fields, "you", SIDES);
    const question = { board: fields.get("board") ?? "", moves: readMoves(fields) };
    return { ...(await readGame(question, ask)).change, you };
  },
  store: (state) => state,
  restore(state) {
    after(state.board, state.moves);
    return state;
  },
};
