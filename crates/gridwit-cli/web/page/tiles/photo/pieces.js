// The finished picture, made of the user's own tiles, which they can swap until it looks right.

import { arrowOf, step, toPair } from "../../shared/cells.js";
import { button, element, make } from "../../shared/dom.js";
import { Surface, followDrag, setVariables } from "../../shared/surface.js";
import { rearrange } from "./pixels.js";
import { swapPieces } from "./state.js";

/** @typedef {import("./state.js").Pieces} Pieces */

export class PiecesView {
  #surface = new Surface(element("photo-pieces"));
  /** @type {HTMLElement[]} */
  #buttons = [];
  /** @type {Pieces | null} */
  #pieces = null;
  /** @type {number | null} The cell whose piece is picked up. */
  #held = null;
  #onChange;

  /** @param {(pieces: Pieces) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    button("photo-blank").addEventListener("click", () => {
      const [pieces, held] = [this.#pieces, this.#held];
      if (!pieces || held === null) return;
      this.#buttons[held].focus();
      onChange({ ...pieces, blank: pieces.order[held] });
    });
  }

  /**
   * @param {Pieces | null} pieces
   * @param {import("../../shared/cells.js").Size} size
   * @param {number[]} doubtful The tiles to mark.
   */
  show(pieces, size, doubtful) {
    const { root } = this.#surface;
    root.hidden = !pieces;
    const isNew = pieces !== this.#pieces;
    this.#pieces = pieces;
    if (isNew) this.#hold(null);
    if (!pieces) return;
    if (this.#surface.resize(size)) {
      this.#buttons = pieces.order.map((_, home) => root.appendChild(this.#makeButton(home)));
    }
    pieces.order.forEach((tile, home) => {
      const [piece, [row, column]] = [this.#buttons[home], toPair(size, tile)];
      const isBlank = tile === pieces.blank;
      const mark = isBlank ? "blank" : doubtful.includes(tile) ? "doubtful" : "";
      if (isNew) piece.replaceChildren(rearrange(pieces.sheet, size, [tile], 1));
      piece.dataset.mark = mark;
      piece.ariaLabel = `From row ${row}, column ${column}${mark && `: ${mark}`}`;
    });
  }

  /** @param {number} home */
  #makeButton(home) {
    const piece = make("button");
    // A click with no count is the keyboard's. Pointers are followed from their press.
    piece.addEventListener("click", ({ detail }) => detail === 0 && this.#choose(home));
    piece.addEventListener("pointerdown", (press) => {
      const carry = (/** @type {PointerEvent} */ { clientX, clientY }) => {
        piece.style.translate = `${clientX - press.clientX}px ${clientY - press.clientY}px`;
        setVariables(piece, { layer: 2 });
      };
      followDrag(press, carry, (isReleased, isTap, event) => {
        piece.style.cssText = "";
        if (!isReleased) return;
        if (isTap) this.#choose(home);
        else this.#swap(home, this.#surface.cellAt(event) ?? home);
      });
    });
    piece.addEventListener("keydown", (event) => {
      const letter = arrowOf(event);
      if (!letter) return;
      event.preventDefault();
      this.#buttons[step(this.#surface.size, home, letter, 1) ?? home].focus();
    });
    return piece;
  }

  /** @param {number} home */
  #choose(home) {
    if (this.#held === null) this.#hold(home);
    else this.#swap(this.#held, home);
  }

  /**
   * @param {number} first
   * @param {number} second
   */
  #swap(first, second) {
    const pieces = this.#pieces;
    this.#hold(null);
    if (!pieces || first === second) return;
    this.#onChange(swapPieces(pieces, [pieces.order[first], pieces.order[second]]));
  }

  /** @param {number | null} held */
  #hold(held) {
    this.#held = held;
    this.#buttons.forEach((piece, home) => (piece.ariaPressed = String(home === held)));
    button("photo-blank").disabled = held === null;
  }
}
