// The package in Node.js.

import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { Worker } from "node:worker_threads";

import { createEngineOn } from "../games.js";

/** @type {import("../engine.js").Platform} */
const node = {
  compile: async () =>
    WebAssembly.compile(await readFile(new URL("../gridwit.wasm", import.meta.url))),

  spawn(hear, fail) {
    // The program's own flags, such as --input-type, may not suit the worker.
    const worker = new Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", hear).on("error", (error) => fail(error.message));
    return {
      send: (order) => worker.postMessage(order),
      hold: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      end: () => worker.terminate(),
    };
  },

  makeFlag() {
    const flag = new Int32Array(new SharedArrayBuffer(4));
    return { flag, raise: () => Atomics.store(flag, 0, 1) };
  },

  openStorage: async (name) => ({ name: resolve(name === true ? commandsFolder() : name) }),
};

/** Where the `gridwit` command keeps its tables. */
function commandsFolder() {
  const { GRIDWIT_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  /** @type {Record<string, string | undefined>} */
  const caches = { win32: LOCALAPPDATA, darwin: join(homedir(), "Library", "Caches") };
  const cache = caches[process.platform] || XDG_CACHE_HOME || join(homedir(), ".cache");
  return GRIDWIT_CACHE || join(cache, "gridwit");
}

/** @type {typeof import("../index.js").createEngine} */
export const createEngine = (options) => createEngineOn(node, options);
export const { tiles, blocks, stones, duel, tables } = createEngine();
export { GridwitError } from "../error.js";
