// A tray of tiles that glide from cell to cell. Sliding puzzles and the duel both use it.

import { arrowOf, fromPair, spellRows, toPair } from "./cells.js";
import { make } from "./dom.js";

/** @typedef {import("./cells.js").Size} Size */

/** A longer side would make tiles too small to read, and too many to move smoothly. */
const LONGEST_SIDE = 50;

/** @param {Size} size */
export function checkTraySize({ rows, columns }) {
  if (Math.max(rows, columns) <= LONGEST_SIDE) return;
  const most = `${LONGEST_SIDE}x${LONGEST_SIDE}`;
  throw new Error(
    `the page shows boards of up to ${most}; the command takes this ${rows}x${columns}`,
  );
}

export class Tray {
  /** @type {Size} */
  size = { rows: 0, columns: 0 };
  /**
   * The element in each cell, the blank's included.
   * @type {HTMLElement[]}
   */
  tiles = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * Moves the tiles to show these labels, of which the blank's is empty.
   * @param {Size} size
   * @param {string[]} labels
   */
  show({ rows, columns }, labels) {
    if (rows !== this.size.rows || columns !== this.size.columns) {
      this.size = { rows, columns };
      this.tiles = [];
      this.root.replaceChildren(...(this.root.matches(".ruled") ? rulers(this.size) : []));
    }
    const changed = [...labels.keys()].filter(
      (cell) => this.tiles[cell]?.dataset.label !== labels[cell],
    );
    const displaced = changed.flatMap((cell) => this.tiles[cell] ?? []);
    for (const cell of changed) {
      const at = displaced.findIndex((tile) => tile.dataset.label === labels[cell]);
      this.tiles[cell] = at < 0 ? this.#add(labels[cell]) : displaced.splice(at, 1)[0];
      const [row, column] = toPair(this.size, cell);
      setVariables(this.tiles[cell], { row: row - 1, column: column - 1 });
    }
    displaced.forEach((tile) => tile.remove());
    const digits = Math.max(1, ...labels.map((label) => label.length));
    setVariables(this.root, { rows, columns, digits });
    const words = labels.map((label) => label || "blank");
    this.root.ariaLabel = `Board: ${spellRows(this.size, words, " ").replaceAll("/", ", ")}`;
  }

  /**
   * Gives a class to the tiles that pass a test, and takes it from the others.
   * @param {string} name
   * @param {(cell: number) => boolean} test
   */
  mark(name, test) {
    this.tiles.forEach((tile, cell) => tile.classList.toggle(name, test(cell)));
  }

  /** @param {Map<number, string>} hints The way that each of these cells' tiles should slide. */
  showHints(hints) {
    this.tiles.forEach((tile, cell) => {
      if (hints.has(cell)) tile.dataset.hint = hints.get(cell);
      else delete tile.dataset.hint;
    });
  }

  /** @param {MouseEvent} event */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.root.getBoundingClientRect();
    const side = this.root.clientWidth / this.size.columns;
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
   * Listens for arrow keys while the tray is shown and nothing else has a use for them.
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

  /** @param {string} label */
  #add(label) {
    const tile = make("div", make("span", label));
    Object.assign(tile, { className: label ? "tile" : "tile blank", ariaHidden: "true" });
    tile.dataset.label = label;
    return this.root.appendChild(tile);
  }
}

/**
 * The numbers of the rows and of the columns. A long side has only every fifth.
 * @param {Size} size
 */
export function rulers({ rows, columns }) {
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
