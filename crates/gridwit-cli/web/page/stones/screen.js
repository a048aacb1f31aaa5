// The Stones screen: draws its state, and says what each control does.

import { fromPair, toPair } from "../shared/cells.js";
import { Derived } from "../shared/derived.js";
import { element, input, on, select } from "../shared/dom.js";
import { Match } from "../shared/match.js";
import { acceptBoards } from "../shared/paste.js";
import { Session } from "../shared/session.js";
import { onResize, showSize } from "../shared/size.js";
import { fromMap, makeGrid } from "./grid.js";
import { begin, codec, edit, mover, questionOf, resize } from "./state.js";
import { describe, explain, survey } from "./survey.js";
import { View } from "./view.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./survey.js").Analysis} Analysis */
/** @typedef {import("./painter.js").Scene} Scene */
/** @typedef {import("../shared/cells.js").Pair} Pair */

/** The share of walls in a random grid. */
const WALL_CHANCE = 0.22;
/** How long a stroke waits for its winning cells, in milliseconds, so that they do not blink. */
const GRACE = 80;

/** @param {State} state */
const keyOf = ({ grid, neighbours, firstStep }) => [grid, neighbours, firstStep];

export class StonesScreen {
  /** @type {Session<State>} */
  session = new Session("stones", codec, { show: () => this.#show(), rest: () => this.#rest() });
  #match = new Match(this.session, {
    key: keyOf,
    mover,
    judge: (state, ask) => ask("stones/play", { ...questionOf(state), moves: state.moves }),
  });
  /** @type {Derived<Analysis>} */
  #analyses = new Derived(2, () => this.session.show());
  #view = new View({
    choose: (cell) => this.#choose(cell),
    canBrush: () => !this.session.state.isPlaying,
    brush: (cells, isFirst) => this.#brush(cells, isFirst),
    describe: (cell) => this.#describe(cell),
  });
  /** @type {{paint: number, grid: State["grid"] | null}} What the brush lays, and its last grid. */
  #stroke = { paint: 1, grid: null };
  /** 0 unless a stroke is waiting for its winning cells. */
  #graceTimer = 0;
  /** Whether the last drawing had its winning cells. */
  #wasAnswered = false;

  constructor() {
    const { session } = this;
    const fill = (/** @type {() => boolean} */ isWall) =>
      session.commit(begin(makeGrid(session.state.grid, isWall)));
    on("stones-paint", "change", () => session.amend({ isPlaying: false }));
    on("stones-play", "change", () => session.amend({ isPlaying: true }));
    on("stones-hints", "change", () => session.show());
    on("stones-matching", "change", () => session.show());
    on("stones-neighbours", "change", () =>
      session.commit({ neighbours: select("stones-neighbours").value, moves: [] }),
    );
    on("stones-first-step", "change", () =>
      session.commit({ firstStep: select("stones-first-step").value, moves: [] }),
    );
    onResize(session, (size) => session.commit(resize(session.state, size)));
    on("stones-clear", "click", () => fill(() => false));
    on("stones-random", "click", () => fill(() => Math.random() < WALL_CHANCE));
    acceptBoards(session, {
      title: "Paste a grid",
      example: "#.#\n...\n#.#\n\nor #.#/.../#.#\nor a Moving AI map",
      options: [{ name: "free", label: "Free cells' characters, if unusual", example: "0" }],
      read: async (grid, options, ask) => {
        const { map, notes } = await ask("stones/solve", { grid, ...options, map: true });
        return { change: begin(fromMap(map)), notes };
      },
    });
  }

  #rest() {
    this.#match.rest();
    this.#analyses.rest();
  }

  /** @param {number} cell */
  #choose(cell) {
    const { grid, isPlaying } = this.session.state;
    if (!isPlaying) this.#brush([cell], true);
    else if (!grid.walls[cell]) this.#match.play(toPair(grid, cell));
  }

  /**
   * A stroke that begins on a free cell lays walls, and one that begins on a wall clears them.
   * @param {number[]} cells
   * @param {boolean} isFirst
   */
  #brush(cells, isFirst) {
    const { state } = this.session;
    const { walls } = state.grid;
    if (isFirst) this.#stroke = { paint: walls[cells[0]] ? 0 : 1, grid: null };
    const { paint, grid: last } = this.#stroke;
    if (cells.every((cell) => walls[cell] === paint)) return;
    const grid = { ...state.grid, walls: walls.slice() };
    cells.forEach((cell) => (grid.walls[cell] = paint));
    this.#stroke = { paint, grid };
    if (this.#wasAnswered) {
      this.#graceTimer ||= setTimeout(() => {
        this.#graceTimer = 0;
        this.session.show();
      }, GRACE);
    }
    if (last === state.grid) this.session.amend(edit(state, grid));
    else this.session.commit(edit(state, grid));
  }

  /** @param {number} cell */
  #describe(cell) {
    const { grid, winners, stones, hints } = this.#scene(this.#outcome.answer);
    const isWinning = winners?.[cell] || hints.includes(cell);
    const isUsed = stones.some((stone) => stone.cell === cell);
    const state = grid.walls[cell] ? "wall" : isUsed ? "stone" : isWinning ? "wins" : "free";
    return `${toPair(grid, cell)}: ${state}`;
  }

  /** The grid's winning cells, which matter only until the first stone is placed. */
  get #outcome() {
    const { state } = this.session;
    if (state.isPlaying && state.moves.length) return {};
    return this.#analyses.get(keyOf(state), (ask, signal) => survey(state, ask, signal));
  }

  /**
   * @param {Analysis | undefined} analysis
   * @returns {Scene}
   */
  #scene(analysis) {
    const [{ state }, withHints] = [this.session, input("stones-hints").checked];
    const { grid, isPlaying, moves, you } = state;
    const verdict = isPlaying ? this.#match.usersVerdict : null;
    const cells = (/** @type {Pair[] | null | undefined} */ pairs) =>
      pairs?.flatMap((pair) => fromPair(grid, pair) ?? []) ?? [];
    return {
      grid,
      winners: (withHints && analysis?.winners) || null,
      partners: (!isPlaying && input("stones-matching").checked && analysis?.partners) || "",
      stones: cells(isPlaying ? moves : null).map((cell, played) => ({
        cell,
        isUsers: mover(state, played) === you,
      })),
      choices: cells(verdict?.legal_moves),
      hints: withHints ? cells(verdict?.winning_moves) : [],
    };
  }

  #show() {
    const { grid, neighbours, firstStep, isPlaying, moves } = this.session.state;
    const [outcome, withHints] = [this.#outcome, input("stones-hints").checked];
    if (isPlaying) this.#match.proceed();
    else this.#match.rest();
    if (!outcome.answer && this.#graceTimer && grid === this.#stroke.grid) return;
    this.#wasAnswered = Boolean(outcome.answer);

    this.#view.show(this.#scene(outcome.answer), neighbours === "6");
    this.session.showStatus(isPlaying ? this.#match.status(withHints) : describe(outcome));
    const hasStones = isPlaying && moves.length > 0;
    element("stones-key-wins").hidden = !withHints;
    element("stones-key-free").textContent = withHints && !hasStones ? "Loses" : "Free";
    element("stones-game").hidden = !isPlaying;
    element("stones-explain").hidden = isPlaying;
    element("stones-why").hidden = !input("stones-matching").checked;
    element("stones-why").textContent = explain(firstStep, outcome.answer);
    element("stones-help").textContent = isPlaying
      ? "Click a cell, or use the arrow keys and Enter. Your stones are the solid ones."
      : "Click or drag to paint, or use the arrow keys and Enter. Shift-drag pans.";
    element("stones-order").textContent =
      firstStep === "placer"
        ? "The placer, who puts down the first stone, also puts down the second."
        : "The opponent of the player who puts down the first stone puts down the second.";
    input(isPlaying ? "stones-play" : "stones-paint").checked = true;
    select("stones-neighbours").value = neighbours;
    select("stones-first-step").value = firstStep;
    showSize(this.session, grid);
  }
}
