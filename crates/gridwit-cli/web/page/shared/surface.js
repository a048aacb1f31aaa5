// A board of square cells on the page, and what pointers and arrow keys do on it.

import { arrowOf, fromPair } from "./cells.js";
import { make } from "./dom.js";

/** @typedef {import("./cells.js").Size} Size */

/** How far a pointer may stray, in pixels, and still tap. */
const SLACK = 8;

export class Surface {
  /** @type {Size} */
  size = { rows: 0, columns: 0 };

  /** @param {HTMLElement} root With the class `ruled`, its rows and columns are numbered. */
  constructor(root) {
    this.root = root;
  }

  /**
   * Empties the surface if this is a new size, and says whether it is.
   * @param {Size} size
   */
  resize({ rows, columns }) {
    if (rows === this.size.rows && columns === this.size.columns) return false;
    this.size = { rows, columns };
    this.root.replaceChildren(...(this.root.matches(".ruled") ? rulers(this.size) : []));
    setVariables(this.root, this.size);
    return true;
  }

  /** In pixels. */
  get cellSide() {
    return this.root.clientWidth / this.size.columns;
  }

  /** @param {MouseEvent} event */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.root.getBoundingClientRect();
    const side = this.cellSide;
    const [x, y] = [clientX - left - this.root.clientLeft, clientY - top - this.root.clientTop];
    return fromPair(this.size, [Math.floor(y / side) + 1, Math.floor(x / side) + 1]);
  }

  /**
   * Calls `action` as soon as a mouse button goes down on a cell. A finger may be about to scroll,
   * so it counts only once it lifts where it landed.
   * @param {(cell: number, event: PointerEvent) => void} action
   */
  onTap(action) {
    /** @type {number | null} */
    let touched = null;
    this.root.addEventListener("pointerdown", (event) => {
      const cell = this.cellAt(event);
      const isMouse = event.pointerType === "mouse";
      touched = !isMouse && event.isPrimary ? cell : null;
      if (isMouse && cell !== null && event.button === 0) action(cell, event);
    });
    this.root.addEventListener("pointerup", (event) => {
      if (touched !== null && touched === this.cellAt(event)) action(touched, event);
      touched = null;
    });
  }

  /**
   * Listens for arrow keys while the surface is shown and nothing else has a use for them.
   * @param {(letter: string, event: KeyboardEvent) => void} action
   */
  onArrow(action) {
    document.addEventListener("keydown", (event) => {
      const letter = arrowOf(event);
      const isTaken = document.activeElement?.closest(
        "dialog[open], select, input:not([type=checkbox])",
      );
      if (!letter || isTaken || !this.root.checkVisibility({ visibilityProperty: true })) return;
      event.preventDefault();
      action(letter, event);
    });
  }
}

/**
 * Follows a press of the main button or first finger until it ends, and says whether it is one.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} move
 * @param {(isReleased: boolean, isTap: boolean, event: PointerEvent) => void} end A press that
 *   turns into a scroll is not released.
 */
export function followDrag(press, move, end) {
  if (press.button !== 0 || !press.isPrimary) return false;
  const dragging = new AbortController();
  let isTap = true;
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    const listener = (/** @type {PointerEvent} */ event) => {
      if (event.pointerId !== press.pointerId) return;
      isTap &&= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLACK;
      if (type === "pointermove") return move(event);
      dragging.abort();
      end(type === "pointerup", isTap, event);
    };
    addEventListener(type, listener, { signal: dragging.signal });
  }
  return true;
}

/**
 * The numbers of the rows and of the columns. A long side has only every fifth.
 * @param {Size} size
 */
function rulers({ rows, columns }) {
  const every = Math.max(rows, columns) > 20 ? 5 : 1;
  return Object.entries({ rows, columns }).map(([side, length]) => {
    const numbers = Array.from({ length }, (_, at) => ((at + 1) % every ? "" : `${at + 1}`));
    const ruler = make("div", ...numbers.map((number) => make("span", number)));
    return Object.assign(ruler, { className: `ruler ${side}`, ariaHidden: "true" });
  });
}

/**
 * @param {HTMLElement} target
 * @param {Record<string, string | number>} values CSS variables, without their dashes.
 */
export function setVariables(target, values) {
  for (const [name, value] of Object.entries(values)) {
    target.style.setProperty(`--${name}`, String(value));
  }
}
