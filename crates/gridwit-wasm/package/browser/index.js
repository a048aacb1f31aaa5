// The package in a browser.

import { createEngineOn } from "../games.js";
import { openStorage } from "./storage.js";

/** @type {import("../engine.js").Platform} */
const browser = {
  // Compiling from the stream would need the server to know the file's media type.
  async compile() {
    const response = await fetch(new URL("../gridwit.wasm", import.meta.url));
    if (!response.ok) throw new Error(`${response.url} has status ${response.status}`);
    return WebAssembly.compile(await response.arrayBuffer());
  },

  spawn(hear, fail) {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = ({ message }) => fail(message || "its script did not load");
    return { send: (order) => worker.postMessage(order), end: () => worker.terminate() };
  },

  // A busy worker gets no messages, and shared memory needs special headers. But it can tell, by a
  // synchronous request, whether an address has been revoked.
  makeFlag() {
    const flag = URL.createObjectURL(new Blob());
    return { flag, raise: () => URL.revokeObjectURL(flag) };
  },

  openStorage: (name) => openStorage(name === true ? "gridwit" : name),
};

/** @type {typeof import("../index.js").createEngine} */
export const createEngine = (options) => createEngineOn(browser, options);
export const { tiles, blocks, stones, duel, tables } = createEngine();
export { GridwitError } from "../error.js";
