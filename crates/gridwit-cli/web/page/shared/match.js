// A game against perfect play: the stone game or the duel.

import { unanswered } from "./ask.js";
import { Derived } from "./derived.js";
import { element } from "./dom.js";

/** @typedef {import("./cells.js").Pair} Pair */

/**
 * What the engine says of a position. Its lists are null where they would hold most of the grid.
 * @typedef {object} Verdict
 * @property {string} to_move
 * @property {string} winner
 * @property {Pair[] | null} winning_moves
 * @property {Pair[] | null} legal_moves
 * @property {Pair | null} best_move null once the game is over.
 */

/** How long the engine waits, in milliseconds, so that its move can be told from the user's. */
const PAUSE = 350;
const VERDICTS_KEPT = 64;

/** @template {{you: string, moves: Pair[]}} S */
export class Match {
  /** @type {Derived<Verdict>} */
  #verdicts;
  /** @type {{state: S, timer: number} | null} The engine's reply, while it pauses. */
  #reply = null;
  #session;
  #rules;

  /**
   * @param {import("./session.js").Session<S>} session
   * @param {object} rules
   * @param {(state: S) => unknown[]} rules.key What a verdict depends on, besides the moves.
   * @param {(state: S, played: number) => string} rules.mover Whose turn follows so many moves.
   * @param {(state: S, ask: import("./ask.js").Ask) => Promise<Verdict>} rules.judge
   */
  constructor(session, rules) {
    this.#session = session;
    this.#rules = rules;
    this.#verdicts = new Derived(VERDICTS_KEPT, () => session.show());
    for (const side of this.#sides) {
      side.addEventListener("click", () => side.value === session.state.you || begin(side.value));
    }
    element(`${session.game}-restart`).addEventListener("click", () => {
      if (session.state.moves.length) begin(session.state.you);
    });
    const begin = (/** @type {string} */ you) =>
      session.commit({ ...session.state, you, moves: [] });
  }

  /** Shows the user's side, asks for the position's verdict, and lets the engine reply. */
  proceed() {
    const [state, verdict] = [this.#session.state, this.#outcome.answer];
    for (const side of this.#sides) side.ariaPressed = `${side.value === state.you}`;
    if (this.#reply?.state === state) return;
    this.#withdrawReply();
    const move = verdict?.to_move === state.you ? null : verdict?.best_move;
    if (!move) return;
    const play = () => this.#session.amend({ ...state, moves: [...state.moves, move] });
    this.#reply = { state, timer: setTimeout(play, PAUSE) };
  }

  rest() {
    this.#verdicts.rest();
    this.#withdrawReply();
  }

  /** The verdict, if it is known and it is the user's turn. */
  get usersVerdict() {
    const verdict = this.#outcome.answer;
    return verdict?.to_move === this.#session.state.you ? verdict : null;
  }

  /**
   * Makes the user's move, if it is legal and it is their turn.
   * @param {Pair} move
   */
  play(move) {
    const [state, verdict] = [this.#session.state, this.usersVerdict];
    const isLegal = verdict?.legal_moves?.some((legal) => `${legal}` === `${move}`) ?? true;
    if (verdict && isLegal) this.#session.commit({ ...state, moves: [...state.moves, move] });
  }

  /**
   * @param {boolean} withHints
   * @returns {import("./dom.js").Status}
   */
  status(withHints) {
    const [state, { answer: verdict, refusal }] = [this.#session.state, this.#outcome];
    const { you, moves } = state;
    const isWon = verdict?.winner === you;
    if (verdict && !verdict.best_move) {
      return isWon
        ? { headline: "You win", detail: "gridwit has no move left.", tone: "good" }
        : { headline: "gridwit wins", detail: "You have no move left.", tone: "bad" };
    }
    if (verdict?.to_move !== you) return unanswered("gridwit is thinking", refusal);
    const hasReplied = moves.length && this.#rules.mover(state, moves.length - 1) !== you;
    const played = hasReplied ? `gridwit played ${moves.at(-1)}. ` : "";
    const winning = verdict.winning_moves?.join(" or ") ?? "a marked cell";
    const hint = isWon
      ? `You can win: play ${winning}.`
      : "Against perfect play, every move loses.";
    return { headline: "Your move", detail: played + (withHints ? hint : "") };
  }

  get #outcome() {
    const [state, { key, judge }] = [this.#session.state, this.#rules];
    return this.#verdicts.get([...key(state), state.moves.join(" ")], (ask) => judge(state, ask));
  }

  get #sides() {
    return element(`${this.#session.game}-side`).querySelectorAll("button");
  }

  #withdrawReply() {
    clearTimeout(this.#reply?.timer);
    this.#reply = null;
  }
}
