// A solution, and how far along it the board is.

import { reverse } from "./puzzle.js";

/**
 * The server's answer for a board.
 * @typedef {object} Answer
 * @property {boolean} solvable
 * @property {string | null} moves
 * @property {number | null} lower_bound
 * @property {string} metric
 * @property {number} seconds
 * @property {string} [reason]
 * @property {string[]} [reachable_goals]
 * @property {number[] | null} [swap]
 */

export class Route {
  /** How many pushes have been played. */
  played = 0;

  /** @param {Answer} answer For a solvable board. */
  constructor({ moves, metric, lower_bound, seconds }) {
    /** @type {string[]} One for each move of the metric. */
    this.pushes = moves?.match(metric === "multi" ? /(.)\1*/g : /./g) ?? [];
    this.lowerBound = lower_bound ?? 0;
    this.seconds = seconds;
  }

  get isProven() {
    return this.lowerBound === this.pushes.length;
  }

  get left() {
    return this.pushes.length - this.played;
  }

  /** @returns {string | undefined} */
  get next() {
    return this.pushes[this.played];
  }

  /**
   * Goes to the board after so many pushes, and gives the slides that lead there.
   * @param {number} played
   */
  seek(played) {
    const [from, to] = [this.played, Math.max(0, Math.min(played, this.pushes.length))];
    this.played = to;
    const between = this.pushes.slice(Math.min(from, to), Math.max(from, to)).join("");
    return to < from ? reverse(between) : between;
  }

  /**
   * Follows the user's slides if they keep to the route, either way, and says whether they do.
   * @param {string} slides
   */
  follow(slides) {
    const start = this.played;
    for (let pushes = 1; pushes <= slides.length; pushes++) {
      for (const way of [1, -1]) {
        if (this.seek(start + way * pushes) === slides) return true;
        this.played = start;
      }
    }
    return false;
  }
}
