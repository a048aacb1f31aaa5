// Painting a grid on a canvas: cell by cell when cells are large, or as one image of a pixel a
// cell when they are small, so that a frame never costs more than the canvas has room for.

import { themeColour } from "../shared/theme.js";

/** @typedef {import("./camera.js").Camera} Camera */

/**
 * @typedef {object} Scene
 * @property {import("./grid.js").Grid} grid
 * @property {Uint8Array | null} winners 1 for each cell that is marked as winning.
 * @property {string} partners A character a cell, as the engine gives them. It may be empty.
 * @property {{cell: number, isUsers: boolean}[]} stones In the order of play.
 * @property {number[]} choices The user's legal moves.
 * @property {number[]} hints Those of them that are marked as winning.
 */

/** The least width of a cell that is painted with its own outline and marks. */
export const LEAST_DETAILED = 12;
/** The colours of a cell, in the order of the numbers that `kindOf` gives. */
const KINDS = ["free", "winning", "wall"];
const COLOURS = [...KINDS, "seam", "text", "card", "hint", "ink", "focus", "faint", "page"];
/** Every so many rows or columns are numbered: the first of these that leaves room. */
const RULER_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];

export class Painter {
  /** @type {Record<string, number[]>} */
  #colours = {};
  #image = document.createElement("canvas");
  #data = new ImageData(this.#image.width, this.#image.height);
  /** @type {Scene | null} The scene that the image holds. */
  #imageOf = null;
  #context;
  #camera;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#camera = camera;
    this.readTheme();
  }

  readTheme() {
    this.#colours = Object.fromEntries(COLOURS.map((name) => [name, themeColour(name)]));
    this.#imageOf = null;
  }

  /**
   * @param {Scene} scene
   * @param {number | null} cursor
   */
  paint(scene, cursor) {
    const [context, camera] = [this.#context, this.#camera];
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineCap = context.lineJoin = "round";
    if (camera.scale >= LEAST_DETAILED) this.#paintCells(scene);
    else this.#paintImage(scene);
    this.#paintGame(scene);
    if (cursor !== null) {
      this.#stroke("focus", 4 / camera.scale, () =>
        this.#outline(cursor, Math.max(0.5, 6 / camera.scale)),
      );
    }
    this.#paintRulers();
  }

  /** Numbers the rows and columns beside the grid, or along the canvas's edges if it reaches them. */
  #paintRulers() {
    const [context, camera] = [this.#context, this.#camera];
    const { width, height, margin, scale } = camera;
    context.fillStyle = this.#colour("page");
    context.fillRect(0, 0, width, margin - 1);
    context.fillRect(0, 0, margin - 1, height);
    context.fillStyle = this.#colour("faint");
    context.font = "11px Inter, system-ui, sans-serif";
    context.textBaseline = "middle";
    const { rows, columns } = camera.size;
    const isNumbered = (/** @type {number} */ number, /** @type {number} */ room) =>
      number % (RULER_STEPS.find((step) => step * scale >= room) ?? Infinity) === 0;

    context.textAlign = "right";
    let topRow = 0;
    for (let row = rows; row >= 1; row--) {
      const [x, y] = camera.centre((row - 1) * columns);
      if (y < margin) break;
      topRow = row - 1;
      if (isNumbered(row, 20)) context.fillText(`${row}`, Math.max(margin, x - scale / 2) - 5, y);
    }
    context.textAlign = "center";
    for (let column = 1; column <= columns; column++) {
      const [x] = camera.centre(topRow * columns + column - 1);
      if (x < margin || x > width || !isNumbered(column, margin + 4)) continue;
      context.fillText(`${column}`, x, Math.max(margin, camera.top) - 8);
    }
  }

  /** @param {Scene} scene */
  #paintCells(scene) {
    const cells = this.#camera.visibleCells();
    const reach = 0.5 - Math.max(0.02, 0.5 / this.#camera.scale);
    const byKind = KINDS.map((_, kind) => cells.filter((cell) => kindOf(scene, cell) === kind));
    this.#fillEach("seam", cells, (cell) => this.#outline(cell, 1 - reach));
    KINDS.forEach((name, kind) =>
      this.#fillEach(name, byKind[kind], (cell) => this.#outline(cell, reach)),
    );
    if (scene.partners) this.#paintMatching(scene, cells);
    this.#fillEach("text", byKind[KINDS.indexOf("winning")], (cell) => this.#disc(cell, 0.1));
  }

  /**
   * @param {Scene} scene
   * @param {number[]} cells
   */
  #paintMatching({ grid: { walls, columns }, partners }, cells) {
    for (const cell of cells.filter((cell) => !walls[cell])) {
      const key = Number(partners[cell]) - 1;
      const partner = cell + (1 - Math.floor(key / 3)) * columns + (key % 3) - 1;
      if (partner === cell) this.#stroke("text", 0.06, () => this.#disc(cell, 0.28));
      else if (partner > cell && !walls[partner])
        this.#stroke("hint", 0.36, () => this.#line([cell, partner]));
    }
  }

  /** @param {Scene} scene */
  #paintImage(scene) {
    const { rows, columns } = scene.grid;
    if (this.#imageOf !== scene) {
      this.#imageOf = scene;
      if (this.#data.width !== columns || this.#data.height !== rows) {
        this.#data = new ImageData(columns, rows);
        Object.assign(this.#image, { width: columns, height: rows });
      }
      const pixels = new Uint32Array(this.#data.data.buffer);
      const bytes = Uint8Array.from(KINDS.flatMap((name) => [...this.#colours[name], 255]));
      const palette = new Uint32Array(bytes.buffer);
      for (let cell = 0; cell < pixels.length; cell++) pixels[cell] = palette[kindOf(scene, cell)];
      this.#image.getContext("2d")?.putImageData(this.#data, 0, 0);
    }
    const [context, { scale, shear, pitch, left, top }] = [this.#context, this.#camera];
    context.save();
    context.transform(scale, 0, scale * shear, scale * pitch, left - (scale * shear) / 2, top);
    // Cells smaller than two pixels would beat against them unless they are blended.
    context.imageSmoothingEnabled = scale * devicePixelRatio < 2;
    context.imageSmoothingQuality = "medium";
    context.drawImage(this.#image, 0, 0);
    context.restore();
  }

  /** @param {Scene} scene */
  #paintGame({ stones, choices, hints }) {
    const [context, camera] = [this.#context, this.#camera];
    this.#fillEach("winning", hints, (cell) => this.#disc(cell, 0.3));
    this.#fillEach("text", hints, (cell) => this.#disc(cell, 0.1));
    context.setLineDash([camera.scale * 0.06, camera.scale * 0.097]);
    choices.forEach((cell) => this.#stroke("text", 0.035, () => this.#disc(cell, 0.3)));
    context.setLineDash([]);

    this.#stroke("hint", 0.16, () => this.#line(stones.map(({ cell }) => cell)));
    const last = stones.slice(-1).map(({ cell }) => cell);
    this.#fillEach("hint", last, (cell) => this.#disc(cell, Math.max(0.46, 7 / camera.scale)));
    context.font = `600 ${camera.scale * 0.3}px Inter, system-ui, sans-serif`;
    context.textAlign = "center";
    stones.forEach(({ cell, isUsers }, played) => {
      // The user's stones are solid and the engine's are hollow.
      this.#fillEach("text", [cell], () => this.#disc(cell, 0.37));
      if (!isUsers) this.#fillEach("card", [cell], () => this.#disc(cell, 0.32));
      const [x, y] = camera.centre(cell);
      context.fillStyle = this.#colour(isUsers ? "card" : "text");
      if (camera.scale > 20) context.fillText(String(played + 1), x, y + camera.scale * 0.11);
    });
  }

  /** @param {string} name */
  #colour(name) {
    return `rgb(${this.#colours[name]})`;
  }

  /**
   * Many small paths fill faster than one large one.
   * @param {string} colour
   * @param {number[]} cells
   * @param {(cell: number) => void} trace
   */
  #fillEach(colour, cells, trace) {
    this.#context.fillStyle = this.#colour(colour);
    for (const cell of cells) {
      this.#context.beginPath();
      trace(cell);
      this.#context.fill();
    }
  }

  /**
   * @param {string} colour
   * @param {number} width In cells, as are all lengths below.
   * @param {() => void} trace
   */
  #stroke(colour, width, trace) {
    this.#context.strokeStyle = this.#colour(colour);
    this.#context.lineWidth = width * this.#camera.scale;
    this.#context.beginPath();
    trace();
    this.#context.stroke();
  }

  /**
   * @param {number} cell
   * @param {number} reach From the centre to the middle of a side.
   */
  #outline(cell, reach) {
    const [context, camera] = [this.#context, this.#camera];
    const [[x, y], half] = [camera.centre(cell), reach * camera.scale];
    if (!camera.isHex)
      return context.roundRect(x - half, y - half, 2 * half, 2 * half, half > 12 ? half / 8 : 0);
    for (let corner = 0; corner < 6; corner++) {
      const [angle, radius] = [(corner * Math.PI) / 3, half / camera.pitch];
      context.lineTo(x + radius * Math.sin(angle), y + radius * Math.cos(angle));
    }
    context.closePath();
  }

  /**
   * @param {number} cell
   * @param {number} radius
   */
  #disc(cell, radius) {
    this.#context.arc(...this.#camera.centre(cell), radius * this.#camera.scale, 0, 2 * Math.PI);
  }

  /** @param {number[]} cells */
  #line(cells) {
    cells.forEach((cell) => this.#context.lineTo(...this.#camera.centre(cell)));
  }
}

/**
 * Walls come first, since the winners may be a few strokes of the brush behind.
 * @param {Scene} scene
 * @param {number} cell
 */
function kindOf({ grid, winners }, cell) {
  // On a random grid, a branch here would be mispredicted for much of a million cells.
  return Math.min(2, 2 * grid.walls[cell] + (winners ? winners[cell] : 0));
}
