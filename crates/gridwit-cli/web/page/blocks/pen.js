// Turning pointer and keys into edits of a layout.

import { step, toPair } from "../shared/cells.js";
import { speak } from "../shared/dom.js";
import { followDrag } from "../shared/surface.js";
import { aim, carried, lay, paintFor } from "./drawing.js";
import { isPiece } from "./layout.js";

/** @typedef {import("./layout.js").Layout} Layout */

export class Pen {
  /** @type {{layout: Layout, tool: string} | null} null while pieces slide. */
  #scene = null;
  /** The cell that the keys act on. */
  #cursor = 0;
  /** @type {number | null} The cell by which a piece is held, on its way to its goal. */
  #held = null;
  #view;
  #actions;

  /**
   * @param {import("./view.js").View} view
   * @param {object} actions
   * @param {(layout: Layout, isFirst: boolean) => void} actions.edit A stroke's edits are undone as one.
   * @param {() => void} actions.show Called when the pen's outlines change.
   */
  constructor(view, actions) {
    this.#view = view;
    this.#actions = actions;
    view.root.addEventListener("pointerdown", (event) => this.#press(event));
    view.onArrow((letter, { shiftKey }) => {
      if (!this.#scene) return;
      const from = this.#cursor;
      view.root.focus();
      this.#cursor = step(view.size, from, letter, 1) ?? from;
      if (shiftKey && this.#scene.tool !== "goal") this.#stroke(from, true)(this.#cursor);
      speak(`${toPair(view.size, this.#cursor)}: ${this.#scene.layout.cells[this.#cursor]}`);
      actions.show();
    });
    view.root.addEventListener("keydown", (event) => {
      if (!this.#scene || !["Enter", " ", "Escape"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Escape") this.#held = null;
      else this.#choose(this.#cursor);
      actions.show();
    });
  }

  /**
   * Gives the outlines of the cursor and of a piece that is held.
   * @param {Layout | null} layout
   * @param {string} tool
   * @returns {import("./view.js").Outline[]}
   */
  show(layout, tool) {
    if (layout !== this.#scene?.layout || tool !== "goal") this.#held = null;
    this.#scene = layout && { layout, tool };
    if (!layout) return [];
    if (this.#cursor >= layout.cells.length) this.#cursor = 0;
    this.#view.mark("gripped", () => tool === "piece" || tool === "goal");
    const cells = this.#held === null ? null : carried(layout, this.#held, this.#cursor);
    return [
      { kind: "cursor", name: "", cells: [this.#cursor] },
      { kind: "ahead", name: "", cells: cells ?? [] },
    ];
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const [first, scene] = [this.#view.cellAt(press), this.#scene];
    if (first === null || !scene) return;
    const isOnPiece = isPiece(scene.layout.cells[first]);
    // Elsewhere a finger that moves is scrolling.
    const isGripped = isOnPiece && (scene.tool === "piece" || scene.tool === "goal");
    const canDrag = scene.tool === "goal" ? isOnPiece : isGripped || press.pointerType === "mouse";
    /** @type {((cell: number) => void) | null} */
    let stroke = null;
    let hasLeft = false;
    const carry = (/** @type {PointerEvent} */ event) => {
      const cell = this.#view.cellAt(event);
      if (!canDrag || cell === null || cell === (hasLeft ? this.#cursor : first)) return;
      [hasLeft, this.#cursor] = [true, cell];
      if (scene.tool === "goal") this.#held = first;
      else (stroke ??= this.#stroke(first, false))(cell);
      this.#actions.show();
    };
    followDrag(press, carry, (isReleased, isTap) => {
      if (!hasLeft) this.#cursor = first;
      if (isReleased && !stroke && (isTap || canDrag)) this.#choose(this.#cursor);
      else this.#held = null;
      this.#actions.show();
    });
  }

  /**
   * Uses the tool on one cell. For a goal, the first choice takes up a piece and the second puts it
   * down; put down where it stood, it loses the goal that it had.
   * @param {number} cell
   */
  #choose(cell) {
    if (!this.#scene) return;
    const [{ layout, tool }, held] = [this.#scene, this.#held];
    if (tool !== "goal") return void this.#stroke(cell, false);
    this.#held = held === null && isPiece(layout.cells[cell]) ? cell : null;
    if (held === null) return;
    const name = layout.cells[held];
    const cells = held === cell && layout.goal.includes(name) ? [] : carried(layout, held, cell);
    if (cells) this.#actions.edit(aim(layout, name, cells), true);
  }

  /**
   * Begins a stroke, and gives the function that draws it on to another cell.
   * @param {number} first
   * @param {boolean} isContinued Whether a wall or gate there is carried on, and not rubbed out.
   */
  #stroke(first, isContinued) {
    const scene = this.#scene;
    if (!scene) return () => {};
    let [at, isFirst] = [first, true];
    const { layout, tool } = scene;
    const own = paintFor(layout, tool, first);
    const paint = isContinued && tool !== "erase" && own === "." ? layout.cells[first] : own;
    const layHere = () => {
      const next = this.#scene && lay(this.#scene.layout, at, paint);
      if (!next || next === this.#scene?.layout) return;
      this.#actions.edit(next, isFirst);
      isFirst = false;
    };
    layHere();
    return (/** @type {number} */ to) => {
      // A quick pointer skips cells.
      const { columns } = layout;
      while (at !== to) {
        const rows = Math.floor(to / columns) - Math.floor(at / columns);
        const across = (to % columns) - (at % columns);
        at += Math.abs(rows) > Math.abs(across) ? Math.sign(rows) * columns : Math.sign(across);
        layHere();
      }
    };
  }
}
