// Asking the engine until it answers. While it cannot be reached, the page says so.

import { element, sentence } from "./dom.js";
import { call, isReachable } from "./engine.js";
import { Outage } from "./refusal.js";

/** @typedef {(operation: string, question: object) => Promise<any>} Ask */

/** The milliseconds between two tries to reach the engine. */
const RETRY = 1000;

/** Has a `change` event when an outage begins or ends. */
export const connection = new EventTarget();
/** @type {Promise<void> | null} The end of the present outage. */
let recovery = null;

/**
 * As the engine's `call`, but a question that meets an outage is sent again when that ends.
 * @param {string} operation
 * @param {object} question
 * @param {import("./refusal.js").Controls} controls
 */
export async function ask(operation, question, controls) {
  for (;;) {
    try {
      return await call(operation, question, controls);
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
      if (!recovery) {
        recovery = recover(error);
        connection.dispatchEvent(new Event("change"));
      }
      // A search that is stopped now has no answer to give.
      const { signal, stop = signal } = controls;
      await until(recovery, AbortSignal.any([signal, stop]));
    }
  }
}

/**
 * @param {AbortSignal} signal
 * @returns {Ask}
 */
export const asking = (signal) => (operation, question) => ask(operation, question, { signal });

/**
 * What a screen says while it has no answer.
 * @param {string} headline What the engine is doing, if it can be reached.
 * @param {Error} [refusal] Why there will be none.
 * @returns {import("./dom.js").Status}
 */
export function unanswered(headline, refusal) {
  if (refusal) return { headline: "No answer", detail: sentence(refusal.message), tone: "bad" };
  return recovery
    ? { headline: "Waiting…", detail: "This goes on when gridwit answers again." }
    : { headline, detail: "" };
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** @param {Outage} outage */
async function recover({ message }) {
  const banner = element("outage");
  banner.showPopover();
  banner.textContent = `${sentence(message)} Your position is kept, and the page keeps trying.`;
  do await sleep(RETRY);
  while (!(await isReachable()));
  banner.hidePopover();
  recovery = null;
  connection.dispatchEvent(new Event("change"));
}

/**
 * @param {Promise<void>} promise
 * @param {AbortSignal} signal
 */
function until(promise, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    promise.then(resolve);
  });
}
