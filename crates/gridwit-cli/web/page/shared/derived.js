// Answers that follow from a state. Each is kept under the parts of the state that it depends on,
// so none can be shown for another position.

import { asking } from "./ask.js";

/**
 * Neither field is there while the engine works.
 * @template A
 * @typedef {{answer?: A, refusal?: Error}} Outcome
 */

/** @template A */
export class Derived {
  /** @type {{key: unknown[], answer: A}[]} The latest first. */
  #kept = [];
  /** @type {{key: unknown[], work: AbortController, refusal?: Error} | null} */
  #asked = null;
  #capacity;
  #onChange;

  /**
   * @param {number} capacity How many answers are kept.
   * @param {() => void} onChange Called when an answer or a refusal arrives.
   */
  constructor(capacity, onChange) {
    this.#capacity = capacity;
    this.#onChange = onChange;
  }

  /**
   * What is known for `key`. If nothing is, `derive` starts, and any other question is abandoned.
   * @param {unknown[]} key Its parts are compared by identity.
   * @param {(ask: import("./ask.js").Ask, signal: AbortSignal) => Promise<A>} derive
   * @returns {Outcome<A>}
   */
  get(key, derive) {
    const matches = (/** @type {{key: unknown[]}} */ entry) =>
      entry.key.every((part, at) => part === key[at]);
    if (this.#asked && matches(this.#asked)) return { refusal: this.#asked.refusal };
    this.rest();
    const kept = this.#kept.find(matches);
    if (kept) return { answer: kept.answer };
    const asked = (this.#asked = { key, work: new AbortController() });
    derive(asking(asked.work.signal), asked.work.signal).then(
      (answer) => {
        if (this.#asked !== asked) return;
        this.#kept = [{ key, answer }, ...this.#kept].slice(0, this.#capacity);
        this.#asked = null;
        this.#onChange();
      },
      (refusal) => {
        if (this.#asked !== asked) return;
        this.#asked = { ...asked, refusal };
        this.#onChange();
      },
    );
    return {};
  }

  /** Abandons the question under way. */
  rest() {
    this.#asked?.work.abort();
    this.#asked = null;
  }
}
