// Drawing blocks in a tray: the ground, the pieces, and outlines of where pieces should go.

import { spellRows, step } from "../shared/cells.js";
import { make } from "../shared/dom.js";
import { Surface, setVariables } from "../shared/surface.js";
import { GATE, WALL, boxOf, isPiece } from "./layout.js";

/** @typedef {{kind: string, name: string, cells: number[]}} Outline */

export class View extends Surface {
  /** @type {Map<string, HTMLElement>} */
  pieces = new Map();
  #ground = make("div");
  #outlines = make("div");

  /**
   * Pieces that keep their shape glide to their new places.
   * @param {import("./layout.js").Layout} layout
   * @param {import("./layout.js").Pieces} pieces
   */
  show(layout, pieces) {
    if (this.resize(layout)) {
      this.pieces.clear();
      this.root.append(this.#ground, this.#outlines);
    }
    const ground = layout.cells.flatMap((kind, cell) => {
      if (kind !== WALL && kind !== GATE) return [];
      return [this.#place(make("div"), [cell], kind === WALL ? "block wall" : "block gate")];
    });
    this.#ground.replaceChildren(...ground);

    for (const [name, piece] of this.pieces) {
      if (piece.dataset.form === this.#formOf(pieces.get(name) ?? [])) continue;
      piece.remove();
      this.pieces.delete(name);
    }
    const seen = layout.cells.map((cell) => (isPiece(cell) ? "." : cell));
    for (const [name, cells] of pieces) {
      if (!this.pieces.has(name)) this.pieces.set(name, this.#add(name, cells));
      this.move(name, cells);
      cells.forEach((cell) => (seen[cell] = name));
    }
    setVariables(this.root, { digits: Math.max(1, ...seen.map((name) => name.length)) });
    const words = seen.map((cell) => ({ ".": "empty", "#": "wall", "-": "gate" })[cell] ?? cell);
    this.root.ariaLabel = `Board: ${spellRows(layout, words, " ").replaceAll("/", ", ")}`;
  }

  /**
   * @param {string} name
   * @param {number[]} cells
   */
  move(name, cells) {
    const piece = this.pieces.get(name);
    if (piece) this.#place(piece, cells, piece.className);
  }

  /**
   * Gives a class to the pieces that pass a test, and takes it from the others.
   * @param {string} className
   * @param {(name: string) => boolean} test
   */
  mark(className, test) {
    this.pieces.forEach((piece, name) => piece.classList.toggle(className, test(name)));
  }

  /** @param {import("./path.js").Move | null} move */
  showHint(move) {
    this.pieces.forEach((piece, name) => {
      if (name === move?.piece) piece.dataset.hint = move.steps[0];
      else delete piece.dataset.hint;
    });
  }

  /** @param {Outline[]} outlines */
  showOutlines(outlines) {
    const edges = outlines.flatMap(({ kind, name, cells }) =>
      cells.map((cell, at) => {
        const edge = this.#place(make("div", at ? "" : name), [cell], `block outline ${kind}`);
        const isBorder = (/** @type {string} */ letter) =>
          !cells.includes(step(this.size, cell, letter, 1) ?? -1);
        edge.dataset.borders = [..."UDLR"].filter(isBorder).join(" ");
        return edge;
      }),
    );
    this.#outlines.replaceChildren(...edges);
  }

  /**
   * A piece is the union of rounded boxes: one for each cell, pair of cells and square of four.
   * @param {string} name
   * @param {number[]} cells
   */
  #add(name, cells) {
    const box = boxOf(this.size, cells);
    const inner = (/** @type {HTMLElement} */ part, /** @type {number[]} */ covered) => {
      const { top, left, rows, columns } = boxOf(this.size, covered);
      setVariables(part, {
        row: top - box.top,
        column: left - box.left,
        height: rows,
        width: columns,
      });
      return part;
    };
    const isSolid = cells.length === box.rows * box.columns;
    const beside = (/** @type {number} */ cell, /** @type {string} */ letter) =>
      step(this.size, cell, letter, 1) ?? -1;
    const groups = cells.flatMap((cell) => {
      const [right, down] = [beside(cell, "R"), beside(cell, "D")];
      return [[cell], [cell, right], [cell, down], [cell, right, down, down + 1]];
    });
    const parts = isSolid
      ? [cells]
      : groups.filter((group) => group.every((cell) => cells.includes(cell)));
    const label = inner(make("span", name), isSolid ? cells : [cells[0]]);
    const piece = make("div", ...parts.map((part) => inner(make("i"), part)), label);
    Object.assign(piece, { className: "block piece", ariaHidden: "true" });
    Object.assign(piece.dataset, { label: name, form: this.#formOf(cells) });
    return this.root.appendChild(piece);
  }

  /** @param {number[]} cells */
  #formOf(cells) {
    const { top, left } = boxOf(this.size, cells);
    return `${cells.map((cell) => cell - top * this.size.columns - left)}`;
  }

  /**
   * @param {HTMLElement} part
   * @param {number[]} cells
   * @param {string} className
   */
  #place(part, cells, className) {
    const { top, left, rows, columns } = boxOf(this.size, cells);
    setVariables(part, { row: top, column: left, height: rows, width: columns });
    part.className = className;
    return part;
  }
}
