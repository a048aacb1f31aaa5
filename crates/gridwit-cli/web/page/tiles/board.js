// Showing a puzzle, and turning pointer and keys into slides and swaps.

import { lineBetween, step, toPair } from "../shared/cells.js";
import { element, speak } from "../shared/dom.js";
import { followDrag, setVariables } from "../shared/surface.js";
import { Tray } from "../shared/tray.js";
import { pushedCell } from "./puzzle.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

/** The most cells in a goal that is shown in small. */
const LARGEST_PREVIEW = 64;

export class Board {
  #tray = new Tray(element("tiles-board"));
  #preview = new Tray(element("tiles-preview"));
  #blank = 0;
  #isArranging = false;
  /** The cell that the keys act on while arranging. */
  #cursor = 0;
  /** @type {number | null} The cell whose tile is picked up. */
  #held = null;
  #actions;

  /** @param {{slide: (slides: string) => void, swap: (a: number, b: number) => void}} actions */
  constructor(actions) {
    this.#actions = actions;
    const tray = this.#tray;
    tray.onTap((cell, event) => {
      if (!this.#isArranging) return actions.slide(lineBetween(tray.size, cell, this.#blank));
      this.#cursor = cell;
      this.#choose(cell);
      if (event.type === "pointerdown" && this.#held !== null) this.#drag(cell, event);
    });
    // A finger drags only the tile that it has picked up; from the others, it scrolls.
    tray.root.addEventListener("pointerdown", (event) => {
      const held = event.pointerType === "mouse" ? null : this.#held;
      if (held !== null && held === tray.cellAt(event)) this.#drag(held, event);
    });
    tray.onArrow((letter) =>
      this.#isArranging ? this.#moveCursor(letter) : actions.slide(letter),
    );
    tray.root.addEventListener("keydown", (event) => {
      if (!this.#isArranging || !["Enter", " ", "Escape"].includes(event.key)) return;
      event.preventDefault();
      this.#choose(event.key === "Escape" ? this.#held : this.#cursor);
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {boolean} isArranging
   * @param {string} [hint] A push to point out.
   */
  show(puzzle, isArranging, hint) {
    const { tiles, goal_tiles: goal } = puzzle;
    const tray = this.#tray;
    if (!isArranging || tiles.length !== tray.tiles.length) this.#held = null;
    if (this.#cursor >= tiles.length) this.#cursor = 0;
    this.#isArranging = isArranging;
    this.#blank = tiles.indexOf(0);

    showTiles(tray, puzzle, tiles);
    tray.root.classList.toggle("arranging", isArranging);
    tray.mark("home", (cell) => tiles[cell] !== 0 && tiles[cell] === goal[cell]);
    tray.showHints(new Map(hint ? [[pushedCell(puzzle, hint) ?? -1, hint[0]]] : []));
    this.#markHands();

    this.#preview.root.hidden = tiles.length > LARGEST_PREVIEW;
    if (!this.#preview.root.hidden) showTiles(this.#preview, puzzle, goal);
  }

  #markHands() {
    this.#tray.mark("cursor", (cell) => cell === this.#cursor);
    this.#tray.mark("held", (cell) => cell === this.#held);
  }

  /** @param {string} letter */
  #moveCursor(letter) {
    const tray = this.#tray;
    this.#cursor = step(tray.size, this.#cursor, letter, 1) ?? this.#cursor;
    tray.root.focus();
    this.#markHands();
    speak(tray.tiles[this.#cursor].dataset.label || "blank");
  }

  /**
   * Picks up a cell's tile, or puts the one that is held there.
   * @param {number | null} cell
   */
  #choose(cell) {
    const held = this.#held;
    this.#held = held === null ? cell : null;
    if (held !== null && cell !== null && held !== cell) this.#actions.swap(held, cell);
    this.#markHands();
  }

  /**
   * Carries a tile until the pointer lets go. Letting go where it was is a click, not a swap.
   * @param {number} cell
   * @param {PointerEvent} press
   */
  #drag(cell, press) {
    const tile = this.#tray.tiles[cell];
    const carry = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const [x, y] = [clientX - press.clientX, clientY - press.clientY];
      setVariables(tile, { "drag-x": `${x}px`, "drag-y": `${y}px` });
      tile.classList.add("dragged");
    };
    followDrag(press, carry, (isReleased, _, event) => {
      tile.classList.remove("dragged");
      const target = isReleased ? this.#tray.cellAt(event) : null;
      if (target !== cell) this.#choose(target);
    });
  }
}

/**
 * Shows `tiles`, each knowing which part of a picture it would hold.
 * @param {Tray} tray
 * @param {Puzzle} puzzle
 * @param {(number | null)[]} tiles
 */
function showTiles(tray, puzzle, tiles) {
  tray.show(
    puzzle,
    tiles.map((tile) => (tile === 0 ? "" : String(tile ?? "*"))),
  );
  const homes = new Map(puzzle.goal_tiles.map((tile, cell) => [tile, cell]));
  homes.delete(null);
  tray.mark("stray", (cell) => !homes.has(tiles[cell]));
  tray.tiles.forEach((tile, cell) => {
    const [row, column] = toPair(puzzle, homes.get(tiles[cell]) ?? 0);
    setVariables(tile, { "home-row": row - 1, "home-column": column - 1 });
  });
}
