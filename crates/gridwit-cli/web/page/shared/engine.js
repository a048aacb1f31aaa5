// The one place that knows where the engine runs: in the server that sent the page.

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

/** The HTTP statuses of a server that is too busy. */
const BUSY = [408, 503];

/**
 * Runs one of the service's operations.
 * @param {string} operation Such as `tiles/solve`.
 * @param {object} question
 * @param {Controls} controls
 * @returns {Promise<any>}
 */
export async function call(operation, question, { signal, stop, watch }) {
  let reply = null;
  try {
    const response = await fetch(`api/${operation}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", Accept: "application/x-ndjson" },
      body: JSON.stringify(question),
      signal,
    });
    if (BUSY.includes(response.status)) throw new Outage("the server is busy");
    let isStopping = false;
    for await (const line of lines(response)) {
      signal.throwIfAborted();
      const record = JSON.parse(line);
      if (!("progress" in record)) {
        reply = record;
        continue;
      }
      // Progress comes ten times a second, and is what tells the job's number.
      if (stop?.aborted && !isStopping) {
        isStopping = true;
        await fetch(`api/jobs/${record.job}/stop`, { method: "POST" });
      }
      watch?.(record);
    }
  } catch (error) {
    // A failed connection is a TypeError, and a line that it cut short is a SyntaxError.
    if (!(error instanceof TypeError || error instanceof SyntaxError)) throw error;
  }
  signal.throwIfAborted();
  if (!reply) throw new Outage("the server does not answer; is “gridwit serve” still running?");
  if ("error" in reply) throw new Refusal(reply);
  return reply;
}

export async function isReachable() {
  const response = await fetch("api/jobs").catch(() => null);
  return Boolean(response?.ok);
}

/** @param {Response} response */
async function* lines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part; reader && !(part = await reader.read()).done;) {
    const [first, ...others] = part.value.split("\n");
    const complete = [rest + first, ...others];
    rest = complete.pop() ?? "";
    yield* complete;
  }
  if (rest) yield rest;
}
