// Turning pointer and keys into slides of pieces.

import { DIRECTIONS, opposite } from "../shared/cells.js";
import { speak } from "../shared/dom.js";
import { followDrag } from "../shared/surface.js";
import { EMPTY } from "./layout.js";

/** @typedef {import("./path.js").Move} Move */

export class Slider {
  /** @type {{position: import("./layout.js").Position, hint: Move | null} | null} */
  #scene = null;
  /** The piece that the arrow keys slide, if any. */
  #chosen = "";
  /** @type {Move | null} The steps of a drag that has not ended. */
  #dragged = null;
  #view;
  #onSlide;

  /**
   * @param {import("./view.js").View} view
   * @param {(move: Move) => void} onSlide
   */
  constructor(view, onSlide) {
    this.#view = view;
    this.#onSlide = onSlide;
    view.root.addEventListener("pointerdown", (event) => this.#press(event));
    view.onTap((cell) => {
      const position = this.#scene?.position;
      if (position?.owners[cell] !== EMPTY || !this.#chosen) return;
      this.#slide(this.#chosen, position.routeTo(this.#chosen, cell));
    });
    view.onArrow((letter) => {
      const position = this.#scene?.position;
      const names = this.#chosen ? [this.#chosen] : [...(position?.pieces.keys() ?? [])];
      const able = names.filter((name) => position?.stepped(name, letter));
      const hinted = able.find((name) => name === this.#scene?.hint?.piece);
      const name = able.length === 1 ? able[0] : hinted;
      if (name) this.#onSlide({ piece: name, steps: letter });
    });
    view.root.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * @param {import("./layout.js").Position | null} position null while the board is being drawn.
   * @param {Move | null} hint
   */
  show(position, hint) {
    const old = this.#scene?.position;
    if (position?.layout !== old?.layout) this.#chosen = "";
    if (`${position?.owners}` !== `${old?.owners}`) this.#dragged = null;
    this.#scene = position && { position, hint };
    // Only a piece that could follow a finger up or down keeps that finger from scrolling.
    this.#view.mark("gripped", (name) => /[UD]/.test(position?.waysOf(name).join("") ?? ""));
    this.#showHands();
  }

  #showHands() {
    this.#view.mark("chosen", (name) => name === this.#chosen);
    const { piece = "", steps = "" } = this.#dragged ?? {};
    const cells = this.#scene?.position.after(piece, steps);
    if (cells) this.#view.move(piece, cells);
  }

  /**
   * Slides a piece. If that ends where the hint does, it takes the hint's way there.
   * @param {string} piece
   * @param {string} steps
   */
  #slide(piece, steps) {
    if (!this.#scene) return;
    const { position, hint } = this.#scene;
    const endOf = (/** @type {string} */ letters) => position.after(piece, letters)?.[0];
    if (endOf(steps) === endOf("")) return;
    const isHinted = hint?.piece === piece && endOf(hint.steps) === endOf(steps);
    this.#onSlide(isHinted ? hint : { piece, steps });
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const [cell, position] = [this.#view.cellAt(press), this.#scene?.position];
    if (cell === null || !position || position.owners[cell] === EMPTY) return;
    const drag = { piece: position.owners[cell], steps: "" };
    const end = (/** @type {boolean} */ isReleased, /** @type {boolean} */ isTap) => {
      if (this.#dragged !== drag) return;
      this.#dragged = null;
      this.#view.move(drag.piece, position.cellsOf(drag.piece));
      if (isReleased) this.#slide(drag.piece, isTap ? this.#obvious(drag.piece) : drag.steps);
    };
    const carry = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const side = this.#view.cellSide;
      const [down, right] = [(clientY - press.clientY) / side, (clientX - press.clientX) / side];
      drag.steps = chase(position, drag, down, right);
      this.#showHands();
    };
    if (!followDrag(press, carry, end)) return;
    [this.#dragged, this.#chosen] = [drag, drag.piece];
    this.#showHands();
  }

  /**
   * What a tap on a piece means: its hint, or its only step.
   * @param {string} name
   */
  #obvious(name) {
    const [hint, ways = []] = [this.#scene?.hint, this.#scene?.position.waysOf(name)];
    return hint?.piece === name ? hint.steps : ways.length === 1 ? ways[0] : "";
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const position = this.#scene?.position;
    if (!position || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" || event.key === " ") {
      const able = [...position.pieces.keys()].filter((name) => position.waysOf(name).length);
      this.#chosen = able[(able.indexOf(this.#chosen) + 1) % able.length] ?? "";
    } else {
      const named = [event.key, event.key.toUpperCase()].find((key) => position.pieces.has(key));
      if (!named && event.key !== "Escape") return;
      this.#chosen = named ?? "";
    }
    event.preventDefault();
    speak(this.#chosen ? `Piece ${this.#chosen}` : "No piece");
    this.#showHands();
  }
}

/**
 * A drag's steps once its piece has come as near as it can to the pointer.
 * @param {import("./layout.js").Position} position
 * @param {Move} drag
 * @param {number} down How far the pointer is from where it began, in cells.
 * @param {number} right
 */
function chase(position, { piece, steps }, down, right) {
  for (;;) {
    const sum = (/** @type {"down" | "right"} */ axis) =>
      [...steps].reduce((total, letter) => total + DIRECTIONS[letter][axis], 0);
    const [downLeft, rightLeft] = [down - sum("down"), right - sum("right")];
    const pull = (/** @type {string} */ letter) =>
      DIRECTIONS[letter].down * downLeft + DIRECTIONS[letter].right * rightLeft;
    const [letter] = [..."UDLR"]
      .filter((letter) => pull(letter) > 0.5 && position.after(piece, steps + letter))
      .sort((first, second) => pull(second) - pull(first));
    if (!letter) return steps;
    steps = steps.endsWith(opposite(letter)) ? steps.slice(0, -1) : steps + letter;
  }
}
