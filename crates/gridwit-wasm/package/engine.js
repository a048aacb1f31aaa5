// Runs calls one after another in a worker, which is replaced whenever its memory must be.

import { GridwitError, badValue, messageOf, stopped } from "./error.js";
import { encode } from "./request.js";

/** @typedef {import("./host.js").Order} Order */
/** @typedef {import("./host.js").Report} Report */

/**
 * What differs between Node and a browser.
 * @typedef {object} Platform
 * @property {() => Promise<WebAssembly.Module>} compile
 * @property {(hear: (report: Report) => void, fail: (cause: string) => void) => Thread} spawn
 * @property {() => {flag: unknown, raise: () => void}} makeFlag One that a busy worker can read.
 * @property {(name: string | true) => Promise<Storage | null>} openStorage Null if it is forbidden.
 */

/**
 * @typedef {object} Thread
 * @property {(order: Order) => void} send
 * @property {(isBusy: boolean) => void} [hold] Whether it keeps the program from ending.
 * @property {() => void} end
 */

/**
 * @typedef {object} Storage
 * @property {string} name
 * @property {() => Promise<unknown>} [files] What the worker reads, once earlier changes are made.
 * @property {(name: string, file: ?Blob) => void} [change]
 */

/**
 * @typedef {object} Job
 * @property {string} operation
 * @property {import("./request.js").Request} request
 * @property {number} memory
 * @property {AbortSignal} [signal]
 * @property {(progress: import("./index.js").Progress) => void} [onProgress]
 */

const DEFAULT_MEMORY = 256e6;
const LEAST_MEMORY = 16e6;
/** The library's sizes are signed 32-bit numbers here. */
const MOST_MEMORY = 2 ** 31;

/** @type {Promise<WebAssembly.Module> | null} Every worker of every engine runs the same code. */
let compiled = null;

export class Engine {
  #platform;
  #memory;
  /** @type {() => Promise<Storage | null>} */
  #storage;
  /** @type {{thread: Thread, memory: number, heap: number} | null} `heap` is 0 before a reply. */
  #worker = null;
  /** @type {{hear: (report: Report) => void, fail: (error: unknown) => void} | null} */
  #listener = null;
  /** @type {Set<{begin: () => void, fail: (error: unknown) => void}>} */
  #waiting = new Set();
  #isBusy = false;
  #timesClosed = 0;

  /**
   * @param {Platform} platform
   * @param {string | boolean} storage
   * @param {unknown} memory
   */
  constructor(platform, storage, memory) {
    this.#platform = platform;
    this.#memory = checkMemory(memory ?? DEFAULT_MEMORY);
    /** @type {Promise<Storage | null> | undefined} */
    let opened;
    this.#storage = async () =>
      storage === false ? null : (opened ??= platform.openStorage(storage));
  }

  /**
   * @param {string} operation
   * @param {Record<string, any>} options
   */
  async call(operation, { signal, onProgress, memory, ...fields }) {
    if (signal && !signal.addEventListener) throw badValue("signal", "expected an AbortSignal");
    if (onProgress && !onProgress.call) throw badValue("onProgress", "expected a function");
    memory = checkMemory(memory ?? this.#memory);
    const job = { operation, request: encode(fields), memory, signal, onProgress };
    const timesClosed = this.#timesClosed;
    await this.#takeTurn(signal);
    try {
      return await this.#answer(job, timesClosed);
    } finally {
      this.#worker?.thread.hold?.(false);
      const [next] = this.#waiting;
      this.#isBusy = Boolean(next);
      next?.begin();
    }
  }

  close() {
    this.#timesClosed++;
    for (const call of [...this.#waiting, this.#listener]) call?.fail(closed());
    this.#endWorker();
  }

  /** @param {AbortSignal} [signal] */
  #takeTurn(signal) {
    const wasBusy = this.#isBusy;
    this.#isBusy = true;
    if (!wasBusy) return;
    return new Promise((resolve, reject) => {
      const leave = () => {
        this.#waiting.delete(place);
        signal?.removeEventListener("abort", giveUp);
      };
      const giveUp = () => place.fail(stopped("stopped while it waited for an earlier call"));
      const place = {
        begin: () => (leave(), resolve(null)),
        fail: (/** @type {unknown} */ error) => (leave(), reject(error)),
      };
      this.#waiting.add(place);
      signal?.addEventListener("abort", giveUp);
      if (signal?.aborted) giveUp();
    });
  }

  /**
   * @param {Job} job
   * @param {number} timesClosed When the call was made.
   * @returns {Promise<any>}
   */
  async #answer(job, timesClosed) {
    const { operation, request, memory, signal } = job;
    const [module, storage] = await Promise.all([this.#compile(), this.#storage()]);
    const files = await Promise.all(request.files.map(readFile));
    const folder = storage && { name: storage.name, files: await storage.files?.() };
    if (timesClosed !== this.#timesClosed) throw closed();

    if (this.#worker?.memory !== memory) this.#endWorker();
    const start = this.#worker ? undefined : { module, memory };
    const worker = (this.#worker ??= { thread: this.#spawn(), memory, heap: 0 });
    const wasCrowded = worker.heap > memory / 8;
    const order = { start, operation, json: request.json, files, folder };
    const { answer, refusal, heap } = await this.#exchange(worker.thread, order, job, storage);
    if (heap) worker.heap = heap;
    if (answer) {
      if (operation.startsWith("tables/")) await storage?.files?.();
      return JSON.parse(answer);
    }
    const record = JSON.parse(refusal ?? "");
    if (!heap || record.kind === "memory") this.#endWorker();
    if (record.kind !== "memory") throw new GridwitError(record);
    // Memory never shrinks, so what earlier calls left behind may have been in the way.
    if (wasCrowded && !signal?.aborted) return this.#answer(job, timesClosed);
    const cause = `${record.error}; the engine has ${Math.round(memory / 1e6)} MB in all`;
    const cure = { option: "memory", examples: [] };
    throw new GridwitError({
      ...record,
      error: `${cause}: allow more with \`memory\``,
      cause,
      cure,
    });
  }

  #compile() {
    return (compiled ??= this.#platform.compile().catch((error) => {
      compiled = null;
      const cause = `cannot load gridwit's WebAssembly: ${messageOf(error)}`;
      throw new GridwitError({ kind: "load", error: cause });
    }));
  }

  #spawn() {
    const fail = (/** @type {string} */ cause) => {
      if (this.#worker?.thread !== thread) return;
      this.#listener?.fail(new GridwitError({ kind: "load", error: `gridwit's worker: ${cause}` }));
      this.#endWorker();
    };
    const hear = (/** @type {Report} */ report) => {
      if (this.#worker?.thread === thread) this.#listener?.hear(report);
    };
    const thread = this.#platform.spawn(hear, fail);
    return thread;
  }

  #endWorker() {
    this.#worker?.thread.end();
    this.#worker = null;
  }

  /**
   * Sends one order, and gives the report that ends it.
   * @param {Thread} thread
   * @param {Order} order
   * @param {Job} job
   * @param {Storage | null} storage
   * @returns {Promise<Report>}
   */
  async #exchange(thread, order, { signal, onProgress }, storage) {
    const stop = signal && this.#platform.makeFlag();
    let isDeaf = false;
    const onAbort = () => {
      stop?.raise();
      if (isDeaf) this.#listener?.fail(stopped(DEAF));
    };
    try {
      return await new Promise((resolve, fail) => {
        const hear = (/** @type {Report} */ report) => {
          if (report.answer ?? report.refusal) resolve(report);
          if (report.file) storage?.change?.(...report.file);
          isDeaf ||= Boolean(report.isDeaf);
          if (report.isDeaf && signal?.aborted) onAbort();
          try {
            if (report.progress) onProgress?.(report.progress);
          } catch (error) {
            fail(error);
          }
        };
        this.#listener = { hear, fail };
        signal?.addEventListener("abort", onAbort);
        if (signal?.aborted) onAbort();
        thread.hold?.(true);
        thread.send({ ...order, flag: stop?.flag, isWatched: Boolean(onProgress) });
      });
    } catch (error) {
      this.#endWorker();
      throw error;
    } finally {
      this.#listener = null;
      signal?.removeEventListener("abort", onAbort);
      // This also frees the flag.
      stop?.raise();
    }
  }
}

const DEAF =
  "stopped with no answer: to get the best so far, allow `connect-src blob:` in the worker's " +
  "Content-Security-Policy";

const closed = () => stopped("the engine was closed");

/** @param {unknown} bytes */
function checkMemory(bytes) {
  if (typeof bytes === "number" && bytes >= LEAST_MEMORY) return Math.min(bytes, MOST_MEMORY);
  throw badValue("memory", `expected a number of bytes, at least ${LEAST_MEMORY}`);
}

/**
 * @param {[string, Blob]} field
 * @returns {Promise<[string, ArrayBuffer]>}
 */
async function readFile([name, file]) {
  try {
    return [name, await file.arrayBuffer()];
  } catch (error) {
    throw badValue(name, `cannot read the file: ${messageOf(error)}`);
  }
}
