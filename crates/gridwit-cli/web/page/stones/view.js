// The grid on its canvas: keeps it painted, and says which cells the user chooses.

import { arrowOf, step } from "../shared/cells.js";
import { button, element, on, speak } from "../shared/dom.js";
import { onThemeChange } from "../shared/theme.js";
import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { LEAST_DETAILED, Painter } from "./painter.js";

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {import("./painter.js").Scene} Scene */

/** @type {Record<string, number>} */
const ZOOMS = { "+": 2, "=": 2, "-": 0.5, 0: 0 };

export class View {
  #canvas = element("stones-grid", HTMLCanvasElement);
  #camera = new Camera();
  #painter = new Painter(this.#canvas, this.#camera);
  /** @type {Scene | null} */
  #scene = null;
  /** The cell that the keys act on. */
  #cursor = 0;
  #frame = 0;
  #actions;

  /**
   * @param {object} actions
   * @param {(cell: number) => void} actions.choose
   * @param {() => boolean} actions.canBrush
   * @param {(cells: number[], isFirst: boolean) => void} actions.brush
   * @param {(cell: number) => string} actions.describe
   */
  constructor(actions) {
    this.#actions = actions;
    const [canvas, camera] = [this.#canvas, this.#camera];
    watchGestures(canvas, {
      tap: (at) => this.#cellsAlong(at, at).forEach(actions.choose),
      canBrush: actions.canBrush,
      brush: (from, to, isFirst) => actions.brush(this.#cellsAlong(from, to), isFirst),
      pan: (right, down) => this.#repaint(() => camera.pan(right, down)),
      zoom: (factor, fixed) => this.#repaint(() => camera.zoom(factor, fixed)),
      isZoomed: () => camera.isZoomed,
      wantsWheel: () => camera.isZoomed || camera.scale < 2 * LEAST_DETAILED,
    });
    on("stones-in", "click", () => this.#repaint(() => camera.zoom(2)));
    on("stones-out", "click", () => this.#repaint(() => camera.zoom(0.5)));
    on("stones-fit", "click", () => this.#repaint(() => camera.fit()));
    on("stones-grid", "focus", () => this.#repaint());
    on("stones-grid", "blur", () => this.#repaint());
    canvas.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => this.#repaint(() => this.#measure())).observe(canvas);
    onThemeChange(() => this.#repaint(() => this.#painter.readTheme()));
  }

  /**
   * @param {Scene} scene
   * @param {boolean} isHex
   */
  show(scene, isHex) {
    const [camera, { rows, columns }] = [this.#camera, scene.grid];
    if (rows !== camera.size.rows || columns !== camera.size.columns || isHex !== camera.isHex) {
      Object.assign(camera, { size: { rows, columns }, isHex });
      camera.fit();
      this.#cursor = 0;
    }
    const last = scene.stones.at(-1)?.cell;
    if (last !== undefined && last !== this.#scene?.stones.at(-1)?.cell) this.#moveCursor(last);
    this.#scene = scene;
    this.#repaint();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [camera, arrow] = [this.#camera, arrowOf(event)];
    if (arrow) {
      this.#moveCursor(
        step(camera.size, this.#cursor, arrow, event.shiftKey ? 10 : 1) ?? this.#cursor,
      );
    } else if (event.key === "Enter" || event.key === " ") {
      this.#actions.choose(this.#cursor);
    } else if (event.key in ZOOMS && !event.ctrlKey && !event.metaKey) {
      camera.zoom(ZOOMS[event.key], camera.centre(this.#cursor));
    } else {
      return;
    }
    event.preventDefault();
    speak(this.#actions.describe(this.#cursor));
    this.#repaint();
  }

  /** @param {number} cell */
  #moveCursor(cell) {
    this.#cursor = cell;
    this.#camera.reveal(cell);
  }

  /**
   * The cells that a straight line crosses. The cursor follows it.
   * @param {Point} from
   * @param {Point} to
   */
  #cellsAlong([x, y], [toX, toY]) {
    const steps = Math.ceil((2 * Math.hypot(toX - x, toY - y)) / this.#camera.scale);
    const cells = Array.from({ length: steps + 1 }, (_, at) => {
      const part = steps && at / steps;
      return this.#camera.cellAt([x + (toX - x) * part, y + (toY - y) * part]) ?? [];
    }).flat();
    this.#cursor = cells.at(-1) ?? this.#cursor;
    return cells;
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const [camera, wasZoomed] = [this.#camera, this.#camera.isZoomed];
    if (width === 0) return;
    Object.assign(camera, { width, height });
    this.#canvas.width = Math.round(width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    camera.zoom(wasZoomed ? 1 : 0);
  }

  /**
   * Paints once before the next frame, however often it is asked.
   * @param {() => void} [change] What to do first.
   */
  #repaint(change) {
    change?.();
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      const cursor = this.#canvas.matches(":focus-visible") ? this.#cursor : null;
      if (this.#scene) this.#painter.paint(this.#scene, cursor);
      button("stones-out").disabled = button("stones-fit").disabled = !this.#camera.isZoomed;
      this.#canvas.classList.toggle("zoomed", this.#camera.isZoomed);
    });
  }
}
