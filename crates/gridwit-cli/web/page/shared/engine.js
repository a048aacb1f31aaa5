// The one place that knows where the engine runs: in the server that sent the page. The static page
// has `site/engine.js` instead.

import { Outage, Refusal } from "./refusal.js";

/** The HTTP statuses of a server that is too busy. */
const BUSY = [408, 503];

/**
 * Runs one of the service's operations.
 * @param {string} operation Such as `tiles/solve`.
 * @param {object} question
 * @param {import("./refusal.js").Controls} controls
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
