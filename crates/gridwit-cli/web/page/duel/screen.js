// The Duel screen: draws its state, and says what each control does.

import { fromPair, lineBetween, toPair } from "../shared/cells.js";
import { element, input, on } from "../shared/dom.js";
import { Match } from "../shared/match.js";
import { acceptBoards } from "../shared/paste.js";
import { Session } from "../shared/session.js";
import { onResize, readSize, showSize } from "../shared/size.js";
import { Tray } from "../shared/tray.js";
import { HOLE, after, chequered, legalMoves, slider } from "./board.js";
import { SIDES, codec, questionOf, readGame } from "./state.js";

/** @typedef {import("./state.js").State} State */

/** How far a random board strays from the chequer pattern. Much further, and games are short. */
const DISORDER = 0.15;

export class DuelScreen {
  /** @type {Session<State>} */
  session = new Session("duel", codec, {
    show: () => this.#show(),
    rest: () => this.#match.rest(),
  });
  #match = new Match(this.session, {
    key: ({ board }) => [board],
    mover: (_, played) => SIDES[played % 2],
    judge: async (state, ask) => {
      const verdict = await ask("duel/solve", questionOf(state));
      const legal_moves = legalMoves(after(state.board, state.moves), verdict.to_move);
      const best_move = verdict.winning_moves[0] ?? legal_moves[0] ?? null;
      return { ...verdict, legal_moves, best_move };
    },
  });
  #tray = new Tray(element("duel-board"));

  constructor() {
    const { session } = this;
    const setUp = (/** @type {number} */ disorder) =>
      session.commit({ board: chequered(readSize("duel"), disorder), moves: [] });
    onResize(session, () => setUp(0));
    on("duel-classic", "click", () => setUp(0));
    on("duel-random", "click", () => setUp(DISORDER));
    on("duel-hints", "change", () => session.show());
    this.#tray.onTap((cell) => this.#play(cell));
    this.#tray.onArrow((letter) =>
      this.#play(slider(after(session.state.board, session.state.moves), letter)),
    );
    acceptBoards(session, {
      title: "Paste a duel",
      example: "XOX\nO.O\nXOX\n\nor XOX/O.O/XOX",
      options: [],
      read: (board, _, ask) => readGame({ board }, ask),
    });
  }

  /** @param {number | null} cell */
  #play(cell) {
    if (cell !== null) this.#match.play(toPair(this.session.state.board, cell));
  }

  #show() {
    const { board, moves } = this.session.state;
    const withHints = input("duel-hints").checked;
    this.#match.proceed();
    const verdict = this.#match.usersVerdict;
    const [legal, winning] = [verdict?.legal_moves, withHints ? verdict?.winning_moves : null].map(
      (pairs) => pairs?.flatMap((pair) => fromPair(board, pair) ?? []) ?? [],
    );
    const { cells } = after(board, moves);
    const hole = cells.indexOf(HOLE);
    const moved = moves.length ? after(board, moves.slice(0, -1)).cells.indexOf(HOLE) : null;
    this.#tray.show(board, cells.with(hole, ""));
    this.#tray.mark("movable", (cell) => legal.includes(cell));
    this.#tray.mark("last", (cell) => cell === moved);
    this.#tray.showHints(new Map(winning.map((cell) => [cell, lineBetween(board, cell, hole)])));
    this.session.showStatus(this.#match.status(withHints));
    showSize(this.session, board);
  }
}
