// The review of a game: its distance from the goal over time, and the moves that lost ground.

import { unanswered } from "../shared/ask.js";
import { DIRECTIONS, opposite } from "../shared/cells.js";
import { Derived } from "../shared/derived.js";
import { count, element, make, on } from "../shared/dom.js";
import { openDialog } from "../shared/paste.js";
import { Chart } from "./chart.js";
import { isQuickToProve, spell, splitMoves } from "./puzzle.js";

/** @typedef {import("./state.js").State} State */

/**
 * @typedef {object} Loss
 * @property {number} move Counting from 1.
 * @property {string} played
 * @property {number} tile
 * @property {string | null} better null if the board was solved already.
 * @property {number | null} better_tile
 * @property {number} cost
 */

/**
 * The engine's review. The bounds are of the distance before each move and after the last.
 * @typedef {object} Findings
 * @property {boolean} solvable
 * @property {number[]} lower_bounds
 * @property {number[]} upper_bounds
 * @property {Loss[]} losses
 */

/** The seconds for a review that may be slow to prove. */
const TIME_LIMIT = 5;

export class Review {
  /** @type {Derived<Findings>} */
  #findings;
  /** @type {Findings | undefined} Those that the card lists. */
  #listed;
  #chart = new Chart(element("tiles-chart"), (played) => this.#jump(played));
  #session;

  /** @param {import("../shared/session.js").Session<State>} session */
  constructor(session) {
    this.#session = session;
    this.#findings = new Derived(4, () => session.show());
    /** @type {import("../shared/paste.js").Form<State>} */
    const form = {
      title: "Paste moves, from this game's first board",
      example: "RDLLU\n\nor right down left 2 up\nor the tiles slid: 5 4 1 2 3",
      options: [{ name: "letters", label: "Letters, if they move the blank", example: "blank" }],
      read: async (moves, options, ask) => {
        const question = { ...questionOf(session.state), moves, ...options, time_limit: 0 };
        const read = await ask("tiles/review", question);
        if (read.illegal_move) {
          const cure =
            "if the letters say where the blank goes, write blank in the field “Letters”";
          throw new Error(`slide ${read.illegal_move} has no tile to slide; ${cure}`);
        }
        const path = read.letters === "blank" ? [...read.moves].map(opposite).join("") : read.moves;
        if (!path) throw new Error("there are no moves here");
        const change = { path, reviewed: path, solution: null, isArranging: false };
        return { change, notes: read.notes };
      },
    };
    on("tiles-paste-moves", "click", () => openDialog(session, form));
    on("tiles-review-open", "click", () => session.amend({ reviewed: session.state.path }));
    on("tiles-review-close", "click", () => session.amend({ reviewed: "" }));
  }

  /**
   * Shows the card. At the board before a lost move, it gives what to say and mark there.
   * @returns {import("../shared/coach.js").Advice | null}
   */
  show() {
    const { state } = this.#session;
    const { start, metric, path, reviewed } = state;
    element("tiles-review").hidden = !reviewed;
    element("tiles-review-open").hidden = reviewed.startsWith(path);
    if (!reviewed) {
      this.rest();
      return null;
    }
    const key = [spell(start), start.goal, metric, reviewed];
    const time_limit = isQuickToProve(start, metric) ? undefined : TIME_LIMIT;
    const { answer, refusal } = this.#findings.get(key, (ask) =>
      ask("tiles/review", { ...questionOf(state), moves: reviewed, time_limit }),
    );
    const { headline, detail } = unanswered("Reviewing…", refusal);
    element("tiles-verdict").textContent = answer ? summarise(answer) : `${headline} ${detail}`;
    const findings = answer?.solvable ? answer : undefined;
    element("tiles-findings").hidden = !findings;
    if (!findings) return null;

    const [moves, made] = [splitMoves(reviewed, metric), splitMoves(path, metric).length];
    const played = moves.slice(0, made).join("") === path ? made : null;
    if (findings !== this.#listed) this.#list(findings);
    this.#chart.point(played);
    const at = findings.losses.findIndex(({ move }) => move - 1 === played);
    element("tiles-losses")
      .querySelectorAll("button")
      .forEach((item, index) => (item.ariaCurrent = index === at ? "step" : null));
    return at < 0 ? null : adviseOn(findings.losses[at]);
  }

  rest() {
    this.#findings.rest();
  }

  /** @param {Findings} findings */
  #list(findings) {
    this.#listed = findings;
    const { lower_bounds, upper_bounds, losses } = findings;
    this.#chart.show(
      lower_bounds,
      upper_bounds,
      losses.map(({ move }) => move),
    );
    const items = losses.map(({ move, tile, played, cost }) => {
      const parts = [`Move ${move}`, slid(tile, played), `+${cost}`];
      const item = make("button", ...parts.map((part) => make("span", part)));
      return Object.assign(item, { className: "quiet", onclick: () => this.#jump(move - 1) });
    });
    element("tiles-losses").replaceChildren(...items);
  }

  /** @param {number} played */
  #jump(played) {
    const { reviewed, metric } = this.#session.state;
    const path = splitMoves(reviewed, metric).slice(0, played).join("");
    if (path === this.#session.state.path) return;
    this.#session.commit({ path, solution: null, isArranging: false });
    element("tiles-board").scrollIntoView({ block: "nearest" });
  }
}

/** @param {State} state */
function questionOf({ start, metric }) {
  return { board: spell(start), goal: start.goal, metric };
}

/**
 * @param {number | null} tile
 * @param {string} push
 */
function slid(tile, push) {
  return `tile ${tile} ${DIRECTIONS[push[0]].word}`;
}

/** @param {Loss} loss */
function adviseOn({ move, played, tile, better, better_tile, cost }) {
  const instead = better ? `Better is ${slid(better_tile, better)}.` : "The board was solved.";
  const detail = `You slid ${slid(tile, played)}. ${instead}`;
  const headline = `Move ${move} cost ${count(cost, "move")}`;
  return { status: { headline, detail }, next: better ?? undefined };
}

/** @param {Findings} findings */
function summarise({ solvable, lower_bounds: least, upper_bounds: most, losses }) {
  if (!solvable) return "No moves solve this board.";
  const range = (/** @type {number} */ at) =>
    least[at] === most[at] ? `${most[at]}` : `${least[at]} to ${most[at]}`;
  const made = most.length - 1;
  const end = most[made] === 0 ? "" : `, with ${range(made)} to go`;
  const isProven = least.every((bound, at) => bound === most[at]);
  const lost = losses.length
    ? `${isProven ? "" : "At least "}${count(losses.length, "move")} lost ground.`
    : isProven
      ? "No move lost ground."
      : "No move is proven to have lost ground.";
  const caveat = isProven ? "" : " Where there is no proof, the band shows the bounds.";
  return `${count(made, "move")}${end}; the shortest solution has ${range(0)}. ${lost}${caveat}`;
}
