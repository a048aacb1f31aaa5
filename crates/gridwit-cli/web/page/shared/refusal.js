// How the page speaks with an engine, whichever it has, and the two ways that a question fails.

/**
 * @typedef {object} Progress
 * @property {number} seconds
 * @property {{best: ?number, lower_bound: ?number, nodes: ?number, note: ?string,
 *   task: ?{name: string, done: number, total: number}}} progress
 */

/**
 * @typedef {object} Controls
 * @property {AbortSignal} signal Ends the work with no answer, and the call with an AbortError.
 * @property {AbortSignal} [stop] Ends the work with the best answer that it has.
 * @property {(progress: Progress) => void} [watch]
 */

/** @typedef {{option: string, examples: string[]}} Cure The option that a refusal asks for. */

/** The engine's reason for giving no answer. */
export class Refusal extends Error {
  /** @param {{error: string, cause?: string, cure?: Cure, excerpt?: string[]}} reply */
  constructor({ error, cause, cure, excerpt }) {
    // `error` words the cure as JSON, which means nothing on the page.
    super(cause ?? error);
    this.cure = cure;
    /** The text before a fault, the fault, and the text after it. */
    this.excerpt = excerpt;
  }
}

/** The question did not reach the engine, or its answer did not come back. It may be sent again. */
export class Outage extends Error {}
