// A board of blocks with its goal and rules, and how its pieces slide.

import { spellRows, step, toPair } from "../shared/cells.js";

/**
 * @typedef {object} Layout
 * @property {number} rows
 * @property {number} columns
 * @property {string[]} cells Each is EMPTY, WALL, GATE or a piece's name.
 * @property {string[]} goal Each is EMPTY, for anything, or the name of the piece that must cover it.
 * @property {string} rules `free`, or `axis` if a piece slides only along its length.
 */

/** @typedef {Map<string, number[]>} Pieces The cells of each piece, ascending. */

export const [EMPTY, WALL, GATE] = [".", "#", "-"];

/** @param {string} cell */
export const isPiece = (cell) => ![EMPTY, WALL, GATE].includes(cell);

/**
 * The pieces that cells show, in the order of their first cells.
 * @param {string[]} cells
 * @returns {Pieces}
 */
export function piecesOf(cells) {
  const pieces = new Map();
  cells.forEach((name, cell) => {
    if (isPiece(name)) pieces.set(name, [...(pieces.get(name) ?? []), cell]);
  });
  return pieces;
}

/**
 * The box around some cells, counting from 0.
 * @param {import("../shared/cells.js").Size} size
 * @param {number[]} cells
 */
export function boxOf(size, cells) {
  const [rows, columns] = [0, 1].map((axis) => cells.map((cell) => toPair(size, cell)[axis] - 1));
  const [top, left] = [Math.min(...rows), Math.min(...columns)];
  return { top, left, rows: Math.max(...rows) - top + 1, columns: Math.max(...columns) - left + 1 };
}

/** The pieces of a layout, as they slide about. */
export class Position {
  /** @type {Pieces} */
  pieces;
  /** @type {string[]} The piece on each cell, or EMPTY. */
  owners;

  /** @param {Layout} layout */
  constructor(layout) {
    this.layout = layout;
    this.pieces = piecesOf(layout.cells);
    this.targets = piecesOf(layout.goal);
    this.owners = layout.cells.map((cell) => (isPiece(cell) ? cell : EMPTY));
  }

  /** @param {string} name */
  cellsOf(name) {
    return this.pieces.get(name) ?? [];
  }

  /** @param {string} name */
  isHome(name) {
    return this.targets.get(name)?.[0] === this.cellsOf(name)[0];
  }

  get isSolved() {
    return this.targets.size > 0 && [...this.targets.keys()].every((name) => this.isHome(name));
  }

  /**
   * Where a piece would be after one step from `cells`, or null if it cannot take it.
   * @param {string} name
   * @param {string} letter
   * @param {number[]} cells
   */
  stepped(name, letter, cells = this.cellsOf(name)) {
    const { layout } = this;
    const { rows, columns } = boxOf(layout, cells);
    const isAcross = rows !== columns && "UD".includes(letter) !== rows > columns;
    if (layout.rules === "axis" && isAcross) return null;
    const next = cells.map((cell) => step(layout, cell, letter, 1) ?? -1);
    const isOpen = (/** @type {number} */ cell) =>
      [EMPTY, name].includes(this.owners[cell]) &&
      layout.cells[cell] !== WALL &&
      (layout.cells[cell] !== GATE || this.targets.has(name));
    return next.every(isOpen) ? next : null;
  }

  /**
   * The letters of the steps that a piece can take.
   * @param {string} name
   */
  waysOf(name) {
    return [..."UDLR"].filter((letter) => this.stepped(name, letter));
  }

  /**
   * Where a piece would be after these steps, or null if it cannot take them.
   * @param {string} name
   * @param {string} letters
   */
  after(name, letters) {
    /** @type {number[] | null} */
    let cells = this.pieces.get(name) ?? null;
    for (const letter of letters) cells &&= this.stepped(name, letter, cells);
    return cells;
  }

  /**
   * Slides a piece, and throws if it cannot.
   * @param {string} name
   * @param {string} letters
   */
  slide(name, letters) {
    const cells = this.after(name, letters);
    if (!cells) throw new Error(`the move ${name}:${letters} cannot be made`);
    this.cellsOf(name).forEach((cell) => (this.owners[cell] = EMPTY));
    cells.forEach((cell) => (this.owners[cell] = name));
    this.pieces.set(name, cells);
  }

  /**
   * The fewest steps that make a piece cover a cell; none if it cannot.
   * @param {string} name
   * @param {number} cell
   */
  routeTo(name, cell) {
    const found = new Map([[this.cellsOf(name)[0], { cells: this.cellsOf(name), letters: "" }]]);
    for (const { cells, letters } of found.values()) {
      if (cells.includes(cell)) return letters;
      for (const letter of "UDLR") {
        const next = this.stepped(name, letter, cells);
        if (next && !found.has(next[0]))
          found.set(next[0], { cells: next, letters: letters + letter });
      }
    }
    return "";
  }
}

/**
 * The board and the goal as the engine reads them. The goal is empty if it shows no piece.
 * @param {Layout} layout
 */
export function spell(layout) {
  const names = layout.cells.filter(isPiece);
  // Digits that run together could read as one number.
  const gap = names.some((name) => name.length > 1 || /\d/.test(name)) ? " " : "";
  const goal = layout.goal.some(isPiece) ? spellRows(layout, layout.goal, gap) : "";
  return { board: spellRows(layout, layout.cells, gap), goal };
}
