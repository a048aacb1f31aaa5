// A search that the user watches and may stop.

import { Asker, stopJob } from "../shared/api.js";
import { attempt, count, element, sentence } from "../shared/dom.js";

/** @typedef {import("../shared/api.js").Progress} Progress */

export class Search {
  #asker = new Asker();
  /** @type {{isStopping: boolean} | null} The search under way. */
  #running = null;
  #onChange;

  /** @param {() => void} onChange Called when a search begins or ends. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isRunning() {
    return this.#running !== null;
  }

  /**
   * @param {object} question
   * @returns {Promise<import("./route.js").Answer>}
   */
  async solve(question) {
    const running = (this.#running = { isStopping: false });
    element("tiles-search").hidden = true;
    this.#onChange();
    try {
      return await this.#asker.ask("tiles/solve", question, (progress) => {
        // Progress comes ten times a second, and is what tells the job's number.
        if (running.isStopping) attempt(() => stopJob(progress.job));
        running.isStopping = false;
        show(progress);
      });
    } finally {
      if (this.#running === running) {
        this.abandon();
        this.#onChange();
      }
    }
  }

  /** Ends the search with the best answer that it has. */
  stop() {
    if (this.#running) this.#running.isStopping = true;
  }

  /** Ends the search with no answer. */
  abandon() {
    this.#asker.abandon();
    this.#running = null;
    element("tiles-search").hidden = true;
  }
}

/** @param {Progress} progress */
function show({ seconds, progress: { best, lower_bound, nodes, task, note } }) {
  element("tiles-search").hidden = false;
  element("tiles-best").textContent = best?.toLocaleString("en") ?? "–";
  element("tiles-bound").textContent = lower_bound?.toLocaleString("en") ?? "–";
  element("tiles-seconds").textContent = seconds.toFixed(1);
  const bar = element("tiles-progress", HTMLProgressElement);
  if (task) bar.value = task.done / task.total;
  else bar.removeAttribute("value");
  const doing = task?.name ?? `${count(nodes ?? 0, "position")} searched`;
  element("tiles-task").textContent = (note ? [doing, note] : [doing]).map(sentence).join(" ");
}
