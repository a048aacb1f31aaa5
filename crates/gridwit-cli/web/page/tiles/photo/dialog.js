// The dialog that turns a picture of a puzzle into a board. Like a screen, it has one history of
// states, which outlasts its closing. Pictures go only to the page's own engine.

import { asking, connection, unanswered } from "../../shared/ask.js";
import { Derived } from "../../shared/derived.js";
import * as dom from "../../shared/dom.js";
import { advance, redo, undo } from "../../shared/history.js";
import { readSize, showSize } from "../../shared/size.js";
import { decode, showOwnTiles, showPicture } from "../picture.js";
import { begin, readPuzzle } from "../state.js";
import { advise } from "./advice.js";
import { Frame } from "./frame.js";
import { NumbersView } from "./numbers.js";
import { PiecesView } from "./pieces.js";
import { cutOut, rearrange, straighten } from "./pixels.js";
import { first, puzzleOf, readPieces, swapPieces } from "./state.js";

/** @typedef {import("./state.js").State} State */

const { button, element, input } = dom;

const MOST_UNDONE = 500;
// prettier-ignore
const WHOLE = [[0, 0], [1, 0], [1, 1], [0, 1]];

export class PhotoDialog {
  #dialog = element("photo", HTMLDialogElement);
  /** @type {import("../../shared/history.js").History<State>} */
  #history = { past: [], present: first, future: [] };
  /** @type {AbortController | null} */
  #work = null;
  /** @type {Derived<{solvable: boolean | null}>} */
  #verdicts = new Derived(8, () => this.#show());
  #frame = new Frame((corners) => {
    const { side } = this.#state;
    this.#commit({ [side]: { ...this.#state[side], corners } });
  });
  #pieces = new PiecesView((pieces) => this.#commit({ pieces }));
  #numbers = new NumbersView((numbers) => this.#commit({ numbers }));
  #session;

  /** @param {import("../../shared/session.js").Session<import("../state.js").State>} session */
  constructor(session) {
    this.#session = session;
    dom.on("tiles-photo", "click", () => this.#open());
    this.#on("close", "click", () => this.#dialog.close());
    this.#on("undo", "click", () => this.#enter(undo(this.#history)));
    this.#on("redo", "click", () => this.#enter(redo(this.#history)));
    this.#on("side", "change", () => {
      const side = input("photo-side-photo").checked ? "photo" : "finished";
      this.#enter({ ...this.#history, present: { ...this.#state, side } });
    });
    for (const name of ["choose", "replace"]) {
      this.#on(name, "click", async () => this.#take(await dom.chooseFile("image/*")));
    }
    for (const name of ["rows", "columns"]) {
      this.#on(name, "input", () => {
        if (input(`photo-${name}`).validity.valid) this.#commit({ size: readSize("photo") });
      });
    }
    this.#on("remove", "click", () => this.#commit({ finished: null }));
    this.#on("play", "click", () => this.#play());
    this.#on("number", "click", () => this.#number());
    this.#on("match", "click", () => this.#match());
    this.#on("back", "click", () => this.#commit({ pieces: null, numbers: null }));
    this.#on("swap", "click", () => {
      const { pieces } = this.#state;
      if (pieces) this.#commit({ pieces: swapPieces(pieces, pieces.swap) });
    });
    this.#on("solve", "click", () => this.#solve());
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#enter(this.#history));
    addEventListener("hashchange", () => this.#dialog.close());
    addEventListener("keydown", (event) => this.#onKey(event));
    connection.addEventListener("change", () => this.#show());
    // These come before the document's listeners, which take any text or file as a board.
    addEventListener("paste", (event) => this.#receive(event, event.clipboardData), true);
    addEventListener("drop", (event) => this.#receive(event, event.dataTransfer), true);
  }

  get #state() {
    return this.#history.present;
  }

  /**
   * @param {string} name
   * @param {string} event
   * @param {() => unknown} action
   */
  #on(name, event, action) {
    element(`photo-${name}`).addEventListener(event, () => this.#attempt(action));
  }

  /** @param {() => unknown} action */
  async #attempt(action) {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Error) || dom.isOvertaken(error)) return;
      this.#enter(this.#history);
      element("photo-error").textContent = dom.sentence(error.message);
    }
  }

  /**
   * Waits for `make`, and throws if any change comes first.
   * @template T
   * @param {(ask: import("../../shared/ask.js").Ask) => Promise<T>} make
   */
  async #await(make) {
    this.#work?.abort();
    const { signal } = (this.#work = new AbortController());
    this.#show();
    return make(asking(signal)).finally(() => signal.throwIfAborted());
  }

  /** @param {Partial<State>} change */
  #commit(change) {
    this.#enter(advance(this.#history, { ...this.#state, ...change }, MOST_UNDONE));
  }

  /** @param {import("../../shared/history.js").History<State>} history */
  #enter(history) {
    this.#work?.abort();
    [this.#work, this.#history] = [null, history];
    element("photo-error").replaceChildren();
    this.#show();
  }

  #open() {
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#show();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const key = event.key.toLowerCase();
    const isOurs = key === "z" ? event.ctrlKey || event.metaKey : key === "y" && event.ctrlKey;
    if (!this.#dialog.open || !isOurs || event.altKey) return;
    event.preventDefault();
    this.#enter((key === "y" || event.shiftKey ? redo : undo)(this.#history));
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  #receive(event, data) {
    const [file, isOpen] = [data?.files[0], this.#dialog.open];
    if (isOpen) event.stopPropagation();
    // A spreadsheet copies cells both as text and as a picture of them.
    const isBoard =
      event.type === "paste" && /^[^a-z]*\d[^a-z]*$/i.test(data?.getData("text") ?? "");
    const isFree = !element("tiles").hidden && !document.querySelector("dialog[open]");
    if (!file || !(isOpen || (isFree && file.type.startsWith("image/") && !isBoard))) return;
    event.preventDefault();
    event.stopPropagation();
    this.#open();
    this.#attempt(() => this.#take(file, isOpen ? undefined : "photo"));
  }

  /**
   * @param {File} file
   * @param {State["side"]} side
   */
  async #take(file, side = this.#state.side) {
    const image = await this.#await(() => decode(file));
    Object.assign(image, { alt: "Your picture", draggable: false });
    // The last puzzle's finished picture would be matched with the next puzzle unseen.
    const { pieces, numbers, size } = this.#state;
    const rest = pieces || numbers ? { ...first, size } : { side };
    this.#commit({ ...rest, [pieces || numbers ? "photo" : side]: { image, corners: WHOLE } });
  }

  #play() {
    showPicture(this.#state.photo?.image.src ?? "");
    this.#dialog.close();
  }

  #number() {
    const [{ photo }, size] = [this.#state, readSize("photo")];
    if (!photo) return;
    const entries = Array(size.rows * size.columns).fill("");
    this.#commit({ size, numbers: { sheet: straighten(cutOut(photo), size), entries } });
    element("photo-numbers").querySelector("input")?.focus();
  }

  async #match() {
    const [{ photo, finished }, size] = [this.#state, readSize("photo")];
    if (!photo) return;
    const pieces = await this.#await((ask) => readPieces(photo, finished, size, ask));
    this.#commit({ size, pieces });
    element("photo-solve").focus({ preventScroll: true });
  }

  async #solve() {
    const { pieces, numbers, size } = this.#state;
    const [found, sheet] = [puzzleOf(this.#state), (pieces ?? numbers)?.sheet];
    if (!found || !sheet) return;
    const { board, goal, order } = found;
    const [{ puzzle }, picture] = await this.#await((ask) => {
      const encoded = new Promise((resolve) => rearrange(sheet, size, order).toBlob(resolve));
      return Promise.all([readPuzzle({ board, goal }, ask), encoded]);
    });
    this.#dialog.close();
    this.#session.commit({ ...begin(puzzle), isArranging: false });
    showOwnTiles(URL.createObjectURL(picture));
    element("tiles").scrollIntoView({ block: "start" });
    element("tiles-solve").click();
  }

  #show() {
    if (!this.#dialog.open) return this.#verdicts.rest();
    const state = this.#state;
    const { photo, finished, side, size, pieces, numbers } = state;
    const [puzzle, isFraming] = [puzzleOf(state), !pieces && !numbers];
    const question = puzzle && { board: puzzle.board, goal: puzzle.goal, time_limit: 0 };
    const verdict =
      question &&
      this.#verdicts.get([question.board, question.goal], (ask) => ask("tiles/solve", question));
    const isUnsolvable = verdict?.answer?.solvable === false;
    const canSwap = isUnsolvable && pieces && !pieces.swap.includes(pieces.blank);
    dom.showStatus("photo", this.#work ? unanswered("Reading…") : advise(state, isUnsolvable));

    this.#frame.show(isFraming ? state[side] : null, size);
    this.#pieces.show(pieces, size, canSwap ? pieces.swap : (pieces?.doubtful ?? []));
    this.#numbers.show(numbers, size);
    if (isFraming) showSize({ game: "photo", isActing: false }, size);
    input(`photo-side-${side}`).checked = true;
    const shown = {
      side: isFraming,
      choose: isFraming && !state[side],
      links: isFraming && state[side],
      play: side === "photo",
      remove: side === "finished",
      framing: isFraming && photo,
      checking: !isFraming,
      entry: numbers,
      blank: pieces,
      swap: canSwap,
      solve: !canSwap,
    };
    for (const [name, isShown] of Object.entries(shown)) element(`photo-${name}`).hidden = !isShown;
    element("photo-match").textContent = finished ? "Match the tiles" : "Guess the picture";
    button("photo-solve").disabled = !puzzle;
    button("photo-undo").disabled = this.#history.past.length === 0;
    button("photo-redo").disabled = this.#history.future.length === 0;
    // If the focus went with a button that is gone, arrow keys would slide the board behind.
    const focused = this.#dialog.querySelector(":focus:enabled");
    if (!focused?.checkVisibility()) this.#dialog.focus();
  }
}
