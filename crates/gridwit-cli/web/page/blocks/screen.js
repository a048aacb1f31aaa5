// The Blocks screen: draws its state, and says what each control does.

import { Coach } from "../shared/coach.js";
import { element, input, on, select } from "../shared/dom.js";
import { Refusal } from "../shared/refusal.js";
import { acceptBoards } from "../shared/paste.js";
import { Session } from "../shared/session.js";
import { onResize, showSize } from "../shared/size.js";
import { resize } from "./drawing.js";
import { EMPTY, Position } from "./layout.js";
import { moveReader, toPath } from "./path.js";
import { Pen } from "./pen.js";
import { Slider } from "./slider.js";
import { KLOTSKI, begin, codec, isNumbered, positionOf, readLayout } from "./state.js";
import { subjectOf } from "./subject.js";
import { View } from "./view.js";

/** @typedef {import("./state.js").State} State */

/** With more pieces to place, their goals are left to the small picture. */
const MOST_OUTLINED = 3;
/** The seconds that the engine has to find a level of the difficulty asked for. */
const PATIENCE = 10;
const WAITING = {
  headline: "Your game waits",
  detail: "This is its first board. A change to it starts the game afresh.",
};
/** @type {Record<string, string>} */
const HELP = {
  slide: "Drag a piece, or type its letter and use the arrow keys.",
  piece: "Click an empty cell for a new piece, and drag from a piece to grow it.",
  wall: "Click or drag to lay walls, or to take them up.",
  gate: "Click or drag to lay gates, which only pieces that have a goal may enter.",
  goal: "Drag a piece to where it must end. Click it twice to take its goal away.",
  erase: "Click or drag to remove pieces, walls and gates.",
};

export class BlocksScreen {
  /** @type {Session<State>} */
  session = new Session("blocks", codec, {
    show: () => this.#show(),
    rest: () => this.#coach.rest(),
  });
  #coach = new Coach(this.session, subjectOf, { isDrawing: false });
  #view = new View(element("blocks-board"));
  #preview = new View(element("blocks-preview"));
  #slider = new Slider(this.#view, (move) => {
    const { start, path } = this.session.state;
    this.session.commit({ path: path + toPath(start, [move]) });
  });
  #pen = new Pen(this.#view, {
    edit: (layout, isFirst) => this.session[isFirst ? "commit" : "amend"](begin(layout)),
    show: () => this.session.show(),
  });

  constructor() {
    const { session } = this;
    on("blocks-slide", "change", () => session.amend({ isDrawing: false }));
    on("blocks-draw", "change", () => session.amend({ isDrawing: true }));
    on("blocks-tools", "change", () => session.show());
    on("blocks-klotski", "click", () => session.commit(KLOTSKI));
    on("blocks-level", "click", () => this.#makeLevel());
    on("blocks-restart", "click", () => session.commit({ path: "", solution: null }));
    on("blocks-clear", "click", () => {
      const cells = session.state.start.cells.map(() => EMPTY);
      input("blocks-piece").checked = true;
      session.commit(begin({ ...session.state.start, cells, goal: cells }));
    });
    on("blocks-rules", "change", () =>
      session.commit(begin({ ...session.state.start, rules: select("blocks-rules").value })),
    );
    on("blocks-metric", "change", () =>
      session.commit({ metric: select("blocks-metric").value, solution: null }),
    );
    onResize(session, (size) => {
      const uncut = session.state.uncut ?? session.state.start;
      session.commit({ ...begin(resize(uncut, size)), uncut });
    });
    acceptBoards(session, {
      title: "Paste a board of blocks",
      example: "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n\nA letter is a piece, . is empty and # is a wall",
      options: [
        { name: "goal", label: "Goal, unless Klotski or Rush Hour", example: "..../.AA./.AA." },
      ],
      read: async (board, options, ask) => {
        const reading = await readLayout({ board, ...options }, ask);
        if (!reading.change.isDrawing) return reading;
        if (isNumbered(reading.change.start)) return readLayout({ board, goal: "last" }, ask);
        input("blocks-goal").checked = true;
        return reading;
      },
    });
  }

  /** Makes a Rush Hour level of the chosen difficulty or, if none is found in time, an easier one. */
  #makeLevel() {
    const { options, selectedIndex } = select("blocks-difficulty");
    return this.session.act("Making a level…", async (ask) => {
      for (let choice = selectedIndex; ; choice--) {
        const question = {
          game: "rush-hour",
          distance: options[choice].value,
          time_limit: PATIENCE,
        };
        try {
          const { board } = await ask("blocks/scramble", question);
          return (await readLayout({ board, game: question.game }, ask)).change;
        } catch (error) {
          if (!(error instanceof Refusal) || choice === 0) throw error;
        }
      }
    });
  }

  #show() {
    const [{ state }, view] = [this.session, this.#view];
    const { start, isDrawing } = state;
    const position = isDrawing ? new Position(start) : positionOf(state);
    const { targets } = position;
    const tool = element("blocks-tools").querySelector(":checked")?.getAttribute("value") ?? "";
    const { status, next } = this.#coach.show(!isDrawing);
    const hint = next ? moveReader(start)(next) : null;
    // The coach speaks of the game's position, which is out of sight while its start is drawn.
    this.session.showStatus(isDrawing && state.path ? WAITING : status);

    const isFew = targets.size <= MOST_OUTLINED;
    view.show(start, position.pieces);
    view.mark("wanted", (name) => (isFew ? targets.has(name) : position.isHome(name)));
    view.showHint(hint);
    view.root.classList.toggle("drawing", isDrawing);
    this.#slider.show(isDrawing ? null : position, hint);
    const outlined = isFew || (isDrawing && tool === "goal") ? [...targets] : [];
    // The arrow alone tells a move of one step.
    const ahead = hint && hint.steps.length > 1 ? position.after(hint.piece, hint.steps) : null;
    view.showOutlines([
      ...outlined.map(([name, cells]) => ({ kind: "target", name, cells })),
      { kind: "ahead", name: "", cells: ahead ?? [] },
      ...this.#pen.show(isDrawing ? start : null, tool),
    ]);
    this.#preview.show(start, targets);

    input(isDrawing ? "blocks-draw" : "blocks-slide").checked = true;
    element("blocks-tools").hidden = element("blocks-sheet").hidden = !isDrawing;
    element("blocks-restart").hidden = isDrawing || !state.path;
    element("blocks-help").textContent = HELP[isDrawing ? tool : "slide"];
    select("blocks-rules").value = start.rules;
    select("blocks-metric").value = state.metric;
    showSize(this.session, start);
  }
}
