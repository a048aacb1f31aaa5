// Cropping, straightening and cutting up pictures in the browser.

import { make } from "../../shared/dom.js";

/** @typedef {import("../../shared/cells.js").Size} Size */
/** @typedef {number[][]} Corners Four of `[x, y]`, clockwise from the board's top left. */
/** @typedef {{image: HTMLImageElement, corners: Corners}} Shot Its corners go from 0 to 1. */
/** @typedef {{canvas: HTMLCanvasElement, corners: Corners}} Cutout Its corners are in pixels. */

/** The longest side that is sent. Two such JPEGs of pure noise fit in the server's 8 MiB. */
const LONGEST_SENT = 1100;
/** The part of a board's extent that is kept on each side, so that its corners can still move. */
const MARGIN = 0.12;
/** About the longest side of a straightened board. */
const LONGEST_SHEET = 800;

/** @param {Corners} corners */
export function isClockwise(corners) {
  return corners.every(([ax, ay], at) => {
    const [[bx, by], [cx, cy]] = [corners[(at + 1) % 4], corners[(at + 2) % 4]];
    return (bx - ax) * (cy - by) > (by - ay) * (cx - bx);
  });
}

/**
 * The perspective map from the unit square onto clockwise corners (Heckbert 1989).
 * @param {Corners} corners
 * @returns {(u: number, v: number) => number[]}
 */
export function perspective([[ax, ay], [bx, by], [cx, cy], [dx, dy]]) {
  const [skewX, skewY] = [ax - bx + cx - dx, ay - by + cy - dy];
  const area = (bx - cx) * (dy - cy) - (by - cy) * (dx - cx);
  const g = (skewX * (dy - cy) - skewY * (dx - cx)) / area;
  const h = ((bx - cx) * skewY - (by - cy) * skewX) / area;
  return (u, v) => {
    const [a, b, d, depth] = [1 - u - v, u * (1 + g), v * (1 + h), 1 + g * u + h * v];
    return [(a * ax + b * bx + d * dx) / depth, (a * ay + b * by + d * dy) / depth];
  };
}

/**
 * The part of a picture that holds its board, shrunk if it is large.
 * @param {Shot} shot
 * @returns {Cutout}
 */
export function cutOut({ image, corners }) {
  if (!isClockwise(corners)) throw new Error("the four corners must go clockwise round the board");
  const sides = [image.naturalWidth, image.naturalHeight];
  const [[left, width], [top, height]] = sides.map((side, axis) => {
    const places = corners.map((corner) => corner[axis] * side);
    const [least, most] = [Math.min(...places), Math.max(...places)];
    const start = Math.max(0, Math.floor(least - MARGIN * (most - least)));
    return [start, Math.min(side, Math.ceil(most + MARGIN * (most - least))) - start];
  });
  const scale = Math.min(1, LONGEST_SENT / Math.max(width, height));
  const context = blankCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  context.drawImage(image, left, top, width, height, 0, 0, width * scale, height * scale);
  const moved = corners.map(([x, y]) => [
    (x * sides[0] - left) * scale,
    (y * sides[1] - top) * scale,
  ]);
  return { canvas: context.canvas, corners: moved };
}

/**
 * The board as seen from straight above, with square cells.
 * @param {Cutout} cutout
 * @param {Size} size
 */
export function straighten({ canvas, corners }, { rows, columns }) {
  const side = Math.floor(LONGEST_SHEET / Math.max(rows, columns));
  const [width, height] = [columns * side, rows * side];
  // Enlarged smoothly first, a small screenshot does not come out in blocks.
  const scale = Math.ceil(LONGEST_SHEET / Math.max(canvas.width, canvas.height));
  const [across, down] = [canvas.width * scale, canvas.height * scale];
  const [source, target] = [blankCanvas(across, down), blankCanvas(width, height)];
  source.drawImage(canvas, 0, 0, across, down);
  const from = new Uint32Array(source.getImageData(0, 0, across, down).data.buffer);
  const sheet = new ImageData(width, height);
  const [to, map] = [new Uint32Array(sheet.data.buffer), perspective(corners)];
  const nearest = (/** @type {number} */ at, /** @type {number} */ length) =>
    Math.max(0, Math.min(length - 1, Math.floor(at * scale)));
  for (let at = 0; at < to.length; at++) {
    const [x, y] = map(((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height);
    to[at] = from[nearest(y, down) * across + nearest(x, across)];
  }
  target.putImageData(sheet, 0, 0);
  return target.canvas;
}

/**
 * A sheet with its cells in another order.
 * @param {HTMLCanvasElement} sheet
 * @param {Size} size
 * @param {number[]} order The cell of `sheet` for each of the result's.
 * @param {number} [width] The result's columns.
 */
export function rearrange(sheet, { columns }, order, width = columns) {
  const side = sheet.width / columns;
  const context = blankCanvas(width * side, (order.length / width) * side);
  order.forEach((cell, home) => {
    const [x, y] = [(cell % columns) * side, Math.floor(cell / columns) * side];
    const [left, top] = [(home % width) * side, Math.floor(home / width) * side];
    context.drawImage(sheet, x, y, side, side, left, top, side, side);
  });
  return context.canvas;
}

/**
 * @param {number} width
 * @param {number} height
 */
function blankCanvas(width, height) {
  const context = Object.assign(make("canvas"), { width, height }).getContext("2d");
  if (!context) throw new Error("the browser has no room for this picture");
  context.imageSmoothingQuality = "high";
  return context;
}
