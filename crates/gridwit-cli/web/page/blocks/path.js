// Moves of blocks as a path, which has one character for each step. Its code is FIRST_CODE, plus 4
// for each piece whose first cell comes earlier on the starting board, plus 0 to 3 for U, D, L or R.

import { DIRECTIONS } from "../shared/cells.js";
import { piecesOf } from "./layout.js";

/** @typedef {{piece: string, steps: string}} Move As in the engine's answers. */

const FIRST_CODE = 256;
const LETTERS = "UDLR";

/** @param {string} step */
const codeOf = (step) => step.charCodeAt(0) - FIRST_CODE;
/** @param {number} code */
const stepOf = (code) => String.fromCharCode(FIRST_CODE + code);

/**
 * @param {import("./layout.js").Layout} layout
 * @param {Move[]} moves
 */
export function toPath(layout, moves) {
  const numbers = new Map([...piecesOf(layout.cells).keys()].map((name, at) => [name, at]));
  const stepsOf = (/** @type {Move} */ { piece, steps }) => {
    const number = numbers.get(piece);
    if (number === undefined) throw new Error(`the board has no piece ${piece}`);
    return [...steps].map((letter) => stepOf(4 * number + LETTERS.indexOf(letter)));
  };
  return moves.flatMap(stepsOf).join("");
}

/**
 * Gives the function that reads a part of a path in which only one piece slides.
 * @param {import("./layout.js").Layout} layout
 * @returns {(move: string) => Move}
 */
export function moveReader(layout) {
  const names = [...piecesOf(layout.cells).keys()];
  return (move) => ({
    piece: names[codeOf(move) >> 2],
    steps: [...move].map((step) => LETTERS[codeOf(step) & 3]).join(""),
  });
}

/**
 * A path's moves, each as long as its piece goes on sliding.
 * @param {import("./layout.js").Layout} layout
 * @param {string} path
 */
export function toMoves(layout, path) {
  return metricOf("path").split(path).map(moveReader(layout));
}

/**
 * @param {string} name `step`, `slide` or `path`.
 * @returns {import("../shared/route.js").Metric}
 */
export function metricOf(name) {
  /** @type {(first: string, second: string) => boolean} */
  const isOneMove = (first, second) =>
    name === "path"
      ? codeOf(first) >> 2 === codeOf(second) >> 2
      : name === "slide" && first === second;
  return {
    inverse: (step) => stepOf(codeOf(step) ^ 1),
    split(path) {
      /** @type {string[]} */
      const moves = [];
      [...path].forEach((step, at) => {
        if (at && isOneMove(path[at - 1], step)) moves[moves.length - 1] += step;
        else moves.push(step);
      });
      return moves;
    },
  };
}

/** @param {Move} move */
export const spellMove = ({ piece, steps }) => `${piece}:${steps}`;

/**
 * Such as `A down 2, then left`.
 * @param {Move} move
 */
export function describeMove({ piece, steps }) {
  const legs = steps.match(/U+|D+|L+|R+/g) ?? [];
  const words = legs.map((leg) => DIRECTIONS[leg[0]].word + (leg[1] ? ` ${leg.length}` : ""));
  return `${piece} ${words.join(", then ")}`;
}
