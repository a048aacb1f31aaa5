// Playing a solution: play, pause, step and scrub, and the list of its moves.

import { copy, element, input, make, on, select } from "./dom.js";

/**
 * @typedef {object} Listing
 * @property {object} solution Playing stops when this changes.
 * @property {string[]} moves
 * @property {number} played
 * @property {(move: string) => string} spell
 * @property {(moves: string[]) => string} write
 */

/** How many moves are listed at a time. */
const PAGE = 90;
/** The most steps in a second; faster play takes several moves a step. */
const MOST_STEPS = 25;

export class Player {
  /** @type {Listing | null} */
  #listing = null;
  /** 0 while paused. */
  #timer = 0;
  /** How many moves the player itself last went to. Any other change pauses it. */
  #sought = 0;
  #game;
  #onSeek;

  /**
   * @param {string} game
   * @param {(played: string[]) => void} onSeek Shows the board after these moves of the solution.
   */
  constructor(game, onSeek) {
    this.#game = game;
    this.#onSeek = onSeek;
    const jump = (/** @type {number} */ played) => {
      this.pause();
      this.#seek(played);
    };
    on(`${game}-play`, "click", () => (this.#timer ? this.pause() : this.#play()));
    on(`${game}-back`, "click", () => jump((this.#listing?.played ?? 0) - 1));
    on(`${game}-forward`, "click", () => jump((this.#listing?.played ?? 0) + 1));
    on(`${game}-scrub`, "input", () => jump(input(`${game}-scrub`).valueAsNumber));
    on(`${game}-copy`, "click", () =>
      copy(this.#listing?.write(this.#listing.moves) ?? "", "The moves are copied."),
    );
    this.#part("moves").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.at) jump(Number(target.dataset.at));
    });
  }

  /** @param {Listing | null} listing */
  show(listing) {
    const isOnCourse =
      listing?.solution === this.#listing?.solution && listing?.played === this.#sought;
    if (!isOnCourse || listing.played === listing.moves.length) this.pause();
    this.#listing = listing;
    this.#part("player").hidden = this.#part("solution").hidden = !listing;
    if (!listing) return;
    const { played, moves, spell } = listing;
    Object.assign(this.#part("scrub"), { max: moves.length, value: played });
    // Figure spaces keep the slider from changing its width as the count grows.
    const padded = String(played).padStart(String(moves.length).length, "\u2007");
    this.#part("step").textContent = `${padded} / ${moves.length}`;

    const first = Math.floor(Math.min(played, moves.length - 1) / PAGE) * PAGE;
    const items = moves.slice(first, first + PAGE).map((move, offset) => {
      const [at, item] = [first + offset, make("span", spell(move))];
      item.className = at < played ? "played" : at === played ? "next" : "";
      item.dataset.at = String(at);
      return item;
    });
    const [before, after] = [first > 0, first + PAGE < moves.length].map((more) =>
      more ? "…" : "",
    );
    this.#part("moves").replaceChildren(before, ...items, after);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#part("play").ariaLabel = "Play";
    this.#part("status").ariaBusy = null;
  }

  #play() {
    if (!this.#listing) return;
    const { played, moves } = this.#listing;
    this.#part("play").ariaLabel = "Pause";
    // Spares a screen reader the distance after every move.
    this.#part("status").ariaBusy = "true";
    const movesPerSecond = Number(select(`${this.#game}-speed`).value);
    const stride = Math.ceil(movesPerSecond / MOST_STEPS);
    this.#timer = setTimeout(() => this.#play(), (1000 * stride) / movesPerSecond);
    this.#seek(played < moves.length ? played + stride : 0);
  }

  /** @param {number} played */
  #seek(played) {
    if (!this.#listing) return;
    const { moves } = this.#listing;
    this.#sought = Math.max(0, Math.min(played, moves.length));
    if (this.#sought !== this.#listing.played) this.#onSeek(moves.slice(0, this.#sought));
  }

  /** @param {string} name */
  #part(name) {
    return element(`${this.#game}-${name}`);
  }
}
