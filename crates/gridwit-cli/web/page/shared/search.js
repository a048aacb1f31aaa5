// A search that the user watches and may stop.

import { ask } from "./ask.js";
import { count, element, sentence } from "./dom.js";

export class Search {
  /** @type {{position: string, work: AbortController, stop: AbortController} | null} */
  #running = null;
  #game;
  #onChange;

  /**
   * @param {string} game
   * @param {() => void} onChange Called when a search begins or ends.
   */
  constructor(game, onChange) {
    this.#game = game;
    this.#onChange = onChange;
  }

  /** What is being searched, if anything. */
  get position() {
    return this.#running?.position;
  }

  /**
   * @param {string} position Tells this question from others.
   * @param {object} question
   * @param {(answer: any) => void} use
   */
  async run(position, question, use) {
    this.abandon();
    const [work, stop] = [new AbortController(), new AbortController()];
    this.#running = { position, work, stop };
    this.#onChange();
    try {
      const answer = await ask(`${this.#game}/solve`, question, {
        signal: work.signal,
        stop: stop.signal,
        watch: (progress) => this.#show(progress),
      });
      this.abandon();
      use(answer);
    } finally {
      if (this.#running?.work === work) this.abandon();
      this.#onChange();
    }
  }

  /** Ends the search with the best answer that it has. */
  stop() {
    this.#running?.stop.abort();
  }

  /** Ends the search with no answer. */
  abandon() {
    this.#running?.work.abort();
    this.#running = null;
    element(`${this.#game}-search`).hidden = true;
  }

  /** @param {import("./refusal.js").Progress} progress */
  #show({ seconds, progress: { best, lower_bound, nodes, task, note } }) {
    const part = (/** @type {string} */ name) => element(`${this.#game}-${name}`);
    part("search").hidden = false;
    part("best").textContent = best?.toLocaleString("en") ?? "–";
    part("bound").textContent = lower_bound?.toLocaleString("en") ?? "–";
    part("seconds").textContent = seconds.toFixed(1);
    if (task) part("progress").setAttribute("value", `${task.done / task.total}`);
    else part("progress").removeAttribute("value");
    const doing = task?.name ?? `${count(nodes ?? 0, "position")} searched`;
    part("task").textContent = (note ? [doing, note] : [doing]).map(sentence).join(" ");
  }
}
