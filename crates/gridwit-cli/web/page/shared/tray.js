// A tray of tiles that glide from cell to cell. Sliding puzzles and the duel both use it.

import { spellRows, toPair } from "./cells.js";
import { make } from "./dom.js";
import { Surface, setVariables } from "./surface.js";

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

export class Tray extends Surface {
  /**
   * The element in each cell, the blank's included.
   * @type {HTMLElement[]}
   */
  tiles = [];

  /**
   * Moves the tiles to show these labels, of which the blank's is empty.
   * @param {Size} size
   * @param {string[]} labels
   */
  show(size, labels) {
    if (this.resize(size)) this.tiles = [];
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
    setVariables(this.root, { digits });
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

  /** @param {string} label */
  #add(label) {
    const tile = make("div", make("span", label));
    Object.assign(tile, { className: label ? "tile" : "tile blank", ariaHidden: "true" });
    tile.dataset.label = label;
    return this.root.appendChild(tile);
  }
}
