// The static page's `shared/engine.js`: the npm package's workers in place of the server.

import { GridwitError, createEngine } from "gridwit";

import { Outage, Refusal } from "../page/shared/refusal.js";
import { keepForOffline } from "./offline.js";

/** The milliseconds after which any work is stopped, as by the server. */
const TIME_LIMIT = 60_000;
/** The milliseconds after which an idle engine other than the first gives its memory back. */
const LINGER = 10_000;

/**
 * An engine runs one call at a time, so a question that comes during a search goes to another.
 * `wanted` counts the calls whose answers are still wanted: any others are about to end.
 */
const lanes = Array.from({ length: 3 }, () => ({
  engine: createEngine(),
  wanted: 0,
  last: /** @type {Promise<unknown>} */ (Promise.resolve()),
  closer: 0,
}));

/** @type {typeof import("../page/shared/engine.js").call} */
export async function call(operation, question, { signal, stop, watch }) {
  signal.throwIfAborted();
  const lane = lanes.reduce((best, lane) => (lane.wanted < best.wanted ? lane : best));
  const limit = new AbortController();
  const options = {
    signal: AbortSignal.any([signal, stop ?? signal, limit.signal]),
    onProgress: (/** @type {import("gridwit").Progress} */ { seconds, ...progress }) =>
      signal.aborted || watch?.({ seconds, progress }),
  };
  const run = async () => {
    signal.throwIfAborted();
    const timer = setTimeout(() => limit.abort(), TIME_LIMIT);
    const work = lane.engine.call(operation, { ...question, ...options });
    return work.finally(() => clearTimeout(timer));
  };
  const work = lane.last.then(run);
  lane.last = work.catch(() => {});
  lane.wanted++;
  clearTimeout(lane.closer);
  try {
    const answer = await unlessAborted(work, signal);
    // The files that no board has needed yet must not delay the first answer.
    if (!/read|scramble/.test(operation)) keepForOffline();
    return answer;
  } catch (error) {
    if (!(error instanceof GridwitError)) throw error;
    if (error.kind === "load" && !(await isReachable())) {
      throw new Outage("a part of gridwit has yet to be downloaded, and there is no connection");
    }
    // The page has no field for memory.
    const cure = error.kind === "memory" ? undefined : error.cure;
    throw new Refusal({ ...error, error: error.message, cure });
  } finally {
    if (--lane.wanted === 0 && lane !== lanes[0])
      lane.closer = setTimeout(lane.engine.close, LINGER);
  }
}

/** Whether the page's files can be downloaded. The service worker answers only GET. */
export async function isReachable() {
  const response = await fetch("./", { method: "HEAD", cache: "no-store" }).catch(() => null);
  return Boolean(response?.ok);
}

/**
 * @param {Promise<unknown>} work
 * @param {AbortSignal} signal
 */
function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    const abandon = () => reject(signal.reason);
    signal.addEventListener("abort", abandon);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abandon));
  });
}
