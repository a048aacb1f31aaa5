// Which part of a grid is in sight, and where on the canvas each cell lies.

import { fromPair, toPair } from "../shared/cells.js";

/** @typedef {[x: number, y: number]} Point In CSS pixels, from the canvas's top left. */

/** The widest that a cell is drawn. */
const LARGEST_SCALE = 120;

export class Camera {
  size = { rows: 1, columns: 1 };
  /** With six neighbours each row lies half a cell further right, and a little closer. */
  isHex = false;
  width = 0;
  height = 0;
  /** A cell's width. */
  scale = 1;
  /** The grid's top left. */
  left = 0;
  top = 0;

  /** How far right of the row above a row lies, in cells. */
  get shear() {
    return this.isHex ? 0.5 : 0;
  }

  /** How far below the row above a row lies, in cells. */
  get pitch() {
    return this.isHex ? Math.sqrt(3) / 2 : 1;
  }

  /** The room around the grid, which holds the numbers of its rows and columns. */
  get margin() {
    return 8 + 7 * `${Math.max(this.size.rows, this.size.columns)}`.length;
  }

  get isZoomed() {
    return this.scale > this.#fittingScale * 1.001;
  }

  fit() {
    this.scale = this.#fittingScale;
    this.pan(0, 0);
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed] The point that stays where it is.
   */
  zoom(factor, [x, y] = [this.width / 2, this.height / 2]) {
    const scale = Math.max(this.#fittingScale, Math.min(this.scale * factor, LARGEST_SCALE));
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.left - x) * growth, (this.top - y) * growth);
  }

  /**
   * Moves the grid, but never out of sight; along a side that fits, it stays in the middle.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const [[across, tall], { margin }] = [this.#extent, this];
    const limit = (/** @type {number} */ at, /** @type {number} */ spare) =>
      spare >= 2 * margin ? spare / 2 : Math.min(margin, Math.max(spare - margin, at));
    this.left = limit(this.left + right, this.width - across * this.scale);
    this.top = limit(this.top + down, this.height - tall * this.scale);
  }

  /**
   * Pans no more than is needed to have a cell in sight.
   * @param {number} cell
   */
  reveal(cell) {
    const [x, y] = this.centre(cell);
    const shift = (/** @type {number} */ at, /** @type {number} */ side) =>
      Math.max(this.margin + this.scale, Math.min(at, side - this.scale)) - at;
    this.pan(shift(x, this.width), shift(y, this.height));
  }

  /**
   * @param {number} cell
   * @returns {Point}
   */
  centre(cell) {
    const [row, column] = toPair(this.size, cell);
    const x = column - 0.5 + (row - 1) * this.shear;
    const y = (row - 1) * this.pitch + this.#cellHeight / 2;
    return [this.left + x * this.scale, this.top + y * this.scale];
  }

  /** @param {Point} point */
  cellAt([x, y]) {
    const row = this.#rowAt(y);
    return fromPair(this.size, [row + 1, this.#columnAt(x, row) + 1]);
  }

  /** The cells that may be in sight, and their neighbours. */
  visibleCells() {
    const { rows, columns } = this.size;
    const cells = [];
    const lastRow = Math.min(rows - 1, this.#rowAt(this.height) + 1);
    for (let row = Math.max(0, this.#rowAt(0) - 1); row <= lastRow; row++) {
      const last = Math.min(columns - 1, this.#columnAt(this.width, row) + 1);
      for (let column = Math.max(0, this.#columnAt(0, row) - 1); column <= last; column++) {
        cells.push(row * columns + column);
      }
    }
    return cells;
  }

  /** @param {number} y */
  #rowAt(y) {
    return Math.round(((y - this.top) / this.scale - this.#cellHeight / 2) / this.pitch);
  }

  /**
   * @param {number} x
   * @param {number} row
   */
  #columnAt(x, row) {
    return Math.floor((x - this.left) / this.scale - row * this.shear);
  }

  get #cellHeight() {
    return 1 / this.pitch;
  }

  /** The grid's width and height, in cells. */
  get #extent() {
    const { rows, columns } = this.size;
    return [columns + (rows - 1) * this.shear, (rows - 1) * this.pitch + this.#cellHeight];
  }

  get #fittingScale() {
    const [across, tall] = this.#extent;
    const room = (/** @type {number} */ side) => Math.max(1, side - 2 * this.margin);
    return Math.min(room(this.width) / across, room(this.height) / tall, LARGEST_SCALE);
  }
}
