// The Tiles screen: draws its state, and says what each control does.

import { Coach } from "../shared/coach.js";
import { attempt, element, input, make, on, select } from "../shared/dom.js";
import { acceptBoards } from "../shared/paste.js";
import { Session } from "../shared/session.js";
import { onResize, readSize, showSize } from "../shared/size.js";
import { Board } from "./board.js";
import { PhotoDialog } from "./photo/dialog.js";
import { acceptPictures } from "./picture.js";
import { slide, spell, swap } from "./puzzle.js";
import { Review } from "./review.js";
import { scramble } from "./scramble.js";
import { NAMED_GOALS, begin, codec, position, readPuzzle } from "./state.js";
import { subjectOf } from "./subject.js";

/** @typedef {import("./state.js").State} State */

export class TilesScreen {
  /** @type {Session<State>} */
  session = new Session("tiles", codec, {
    show: () => this.#show(),
    rest: () => [this.#coach, this.#review].forEach((part) => part.rest()),
  });
  #coach = new Coach(this.session, subjectOf, { isArranging: false });
  #review = new Review(this.session);
  #board = new Board({
    slide: (slides) => this.#slide(slides),
    swap: (first, second) => this.session.commit(begin(swap(this.#puzzle, first, second))),
  });

  constructor() {
    const { session } = this;
    on("tiles-scramble", "click", () => this.#scramble(readSize("tiles")));
    onResize(session, (size) => this.#scramble(size));
    on("tiles-goal", "change", () => this.#aimAt(select("tiles-goal").value));
    on("tiles-metric", "change", () =>
      session.commit({ metric: select("tiles-metric").value, solution: null }),
    );
    on("tiles-slide", "change", () => session.amend({ isArranging: false }));
    on("tiles-arrange", "change", () => session.amend({ isArranging: true }));
    acceptPictures();
    new PhotoDialog(session);
    acceptBoards(session, {
      title: "Paste a board",
      example: "4 1 2\n5 0 3\n\nor 4 1 2/5 0 3\nor [[4,1,2],[5,0,3]]\nor 724506831",
      options: [
        { name: "size", label: "Size, if a flat list", example: "2x3" },
        { name: "blank", label: "Blank, if unusual", example: "?" },
        { name: "goal", label: "Goal, if your own", example: "1 2 3/* * *" },
      ],
      read: async (board, options, ask) => {
        const { menuGoal, start } = session.state;
        const goal = menuGoal === start.goal && menuGoal !== "last" ? menuGoal : undefined;
        const { puzzle, notes } = await readPuzzle({ board, goal, ...options }, ask);
        return { change: begin(puzzle), notes };
      },
    });
  }

  get #puzzle() {
    return position(this.session.state);
  }

  /** @param {import("../shared/cells.js").Size} size */
  #scramble(size) {
    const { start, metric } = this.session.state;
    const isSameSize = size.rows === start.rows && size.columns === start.columns;
    const goal = isSameSize || NAMED_GOALS.includes(start.goal) ? start.goal : "last";
    const difficulty = Number(select("tiles-difficulty").value);
    return this.session.act("Scrambling…", async (ask) =>
      begin(await scramble(size, { goal, metric }, difficulty, ask)),
    );
  }

  /** @param {string} choice One of the goal menu's. */
  #aimAt(choice) {
    const { start, path, menuGoal } = this.session.state;
    const goal = choice === "here" ? spell(this.#puzzle) : choice;
    return this.session.act("Counting…", async (ask) => {
      const { puzzle } = await readPuzzle({ board: spell(start), goal }, ask);
      return { ...begin(puzzle), path, menuGoal: choice === "here" ? menuGoal : choice };
    });
  }

  /** @param {string} slides */
  #slide(slides) {
    const { path } = this.session.state;
    if (slides && slide(this.#puzzle, slides)) this.session.commit({ path: path + slides });
  }

  #show() {
    const [{ isArranging, metric }, puzzle] = [this.session.state, this.#puzzle];
    const [coached, reviewed] = [this.#coach.show(!isArranging), this.#review.show()];
    // A solution or a search that the user has asked for comes before the review.
    const isSolving = isArranging || this.#coach.isSolving;
    const { status, next, unsolvable } = (!isSolving && reviewed) || coached;
    this.session.showStatus(status);
    this.#board.show(puzzle, isArranging, next);
    element("tiles-mends").replaceChildren(...(unsolvable ? this.#mends(unsolvable) : []));
    element("tiles-help").textContent = isArranging
      ? "Drag a tile onto another to swap them, or choose one and then the other."
      : "Click a tile in line with the blank, or use the arrow keys.";
    input(isArranging ? "tiles-arrange" : "tiles-slide").checked = true;
    showSize(this.session, puzzle);
    select("tiles-metric").value = metric;
    if (this.session.isActing) return;
    select("tiles-goal").value = NAMED_GOALS.includes(puzzle.goal) ? puzzle.goal : "own";
  }

  /**
   * A button for each change that would make the puzzle solvable.
   * @param {import("../shared/coach.js").Answer} unsolvable
   */
  #mends({ reachable_goals: goals = [], swap: pair }) {
    /** @type {[string, () => unknown][]} */
    const mends = goals.map((goal) => {
      const name = select("tiles-goal").options[NAMED_GOALS.indexOf(goal)].text;
      return [`Aim for “${name}”`, () => this.#aimAt(goal)];
    });
    if (pair) {
      const puzzle = this.#puzzle;
      const [first, second] = pair.map((tile) => puzzle.tiles.indexOf(tile));
      const mend = () => this.session.commit(begin(swap(puzzle, first, second)));
      mends.unshift([`Swap ${pair[0]} and ${pair[1]}`, mend]);
    }
    return mends.map(([label, mend]) => {
      const onclick = () => {
        // The button is about to go, and must not take the keyboard's place with it.
        element("tiles-board").focus({ preventScroll: true });
        attempt(mend);
      };
      return Object.assign(make("button", label), { onclick });
    });
  }
}
