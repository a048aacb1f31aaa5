// Playing a solution: play, pause, step and scrub, and the list of its moves.

import { copy, element, input, make, on, select } from "../shared/dom.js";

/** @typedef {import("./route.js").Route} Route */

/** How many moves are listed at a time. */
const PAGE = 90;
/** The most steps in a second; faster play takes several moves a step. */
const MOST_STEPS = 25;

export class Player {
  /** @type {Route | null} */
  #route = null;
  /** 0 while paused. */
  #timer = 0;
  #seek;

  /** @param {(played: number) => void} seek Shows the board after so many moves. */
  constructor(seek) {
    this.#seek = seek;
    const jump = (/** @type {number} */ played) => {
      this.pause();
      seek(played);
    };
    on("tiles-play", "click", () => (this.#timer ? this.pause() : this.#play()));
    on("tiles-back", "click", () => jump((this.#route?.played ?? 0) - 1));
    on("tiles-forward", "click", () => jump((this.#route?.played ?? 0) + 1));
    on("tiles-scrub", "input", () => jump(input("tiles-scrub").valueAsNumber));
    on("tiles-copy", "click", () =>
      copy(this.#route?.pushes.join("") ?? "", "The moves are copied."),
    );
    element("tiles-moves").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.at) jump(Number(target.dataset.at));
    });
  }

  /** @param {Route | null} route */
  show(route) {
    if (route !== this.#route || !route?.next) this.pause();
    this.#route = route;
    element("tiles-player").hidden = element("tiles-solution").hidden = !route;
    if (!route) return;
    const { played, pushes } = route;
    Object.assign(input("tiles-scrub"), { max: pushes.length, value: played });
    // Figure spaces keep the slider from changing its width as the count grows.
    const padded = String(played).padStart(String(pushes.length).length, "\u2007");
    element("tiles-step").textContent = `${padded} / ${pushes.length}`;

    const first = Math.floor(Math.min(played, pushes.length - 1) / PAGE) * PAGE;
    const letters = pushes.slice(first, first + PAGE).map((push, offset) => {
      const at = first + offset;
      const letter = make("span", push[0] + (push.length > 1 ? push.length : ""));
      letter.className = at < played ? "played" : at === played ? "next" : "";
      letter.dataset.at = String(at);
      return letter;
    });
    const [before, after] = [first > 0, first + PAGE < pushes.length].map((more) =>
      more ? "…" : "",
    );
    element("tiles-moves").replaceChildren(before, ...letters, after);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    element("tiles-play").ariaLabel = "Play";
    element("tiles-status").ariaBusy = null;
  }

  #play() {
    const route = this.#route;
    if (!route) return;
    element("tiles-play").ariaLabel = "Pause";
    // Spares a screen reader the distance after every move.
    element("tiles-status").ariaBusy = "true";
    const movesPerSecond = Number(select("tiles-speed").value);
    const moves = Math.ceil(movesPerSecond / MOST_STEPS);
    this.#timer = setTimeout(() => this.#play(), (1000 * moves) / movesPerSecond);
    this.#seek(route.next ? route.played + moves : 0);
  }
}
