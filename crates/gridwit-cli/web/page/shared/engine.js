// Asking the server.

/**
 * @typedef {object} Progress
 * @property {number} job
 * @property {number} seconds
 * @property {{best: ?number, lower_bound: ?number, nodes: ?number, note: ?string,
 *   task: ?{name: string, done: number, total: number}}} progress
 */

/** @typedef {{option: string, examples: string[]}} Cure The option that a refusal asks for. */

/** The server's reason for giving no answer. */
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

/**
 * Asks one question at a time: a new one abandons the last, whose promise then rejects with an
 * AbortError, and whose search the server stops.
 */
export class Asker {
  #controller = new AbortController();

  abandon() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /**
   * @param {string} path
   * @param {object} question
   * @param {(progress: Progress) => void} [watch]
   * @returns {Promise<any>}
   */
  async ask(path, question, watch) {
    this.abandon();
    const { signal } = this.#controller;
    let reply = null;
    try {
      const response = await fetch(`api/${path}`, {
        method: "POST",
        headers: { "Content-Type": "application/json", Accept: "application/x-ndjson" },
        body: JSON.stringify(question),
        signal,
      });
      for await (const line of lines(response)) {
        signal.throwIfAborted();
        const record = JSON.parse(line);
        if ("progress" in record) watch?.(record);
        else reply = record;
      }
    } catch (error) {
      // That is how fetch says that the connection failed.
      if (!(error instanceof TypeError)) throw error;
    }
    signal.throwIfAborted();
    if (!reply) throw new Error("the server does not answer; is `gridwit serve` still running?");
    if ("error" in reply) throw new Refusal(reply);
    return reply;
  }
}

/**
 * Tells a job to give the best answer that it has.
 * @param {number} job
 */
export async function stopJob(job) {
  await fetch(`api/jobs/${job}/stop`, { method: "POST" });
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
