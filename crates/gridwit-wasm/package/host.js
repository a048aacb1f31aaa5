// The worker's side: it runs the WebAssembly, and is the operating system under it. The imports are
// declared in `src/host.rs` and in the library's `runtime/host`.

import { messageOf } from "./error.js";

/**
 * @typedef {object} Order
 * @property {{module: WebAssembly.Module, memory: number}} [start] In a worker's first order.
 * @property {string} operation
 * @property {string} json
 * @property {[string, ArrayBuffer][]} files
 * @property {?{name: string, files: any}} folder
 * @property {any} [flag]
 * @property {boolean} [isWatched]
 */

/**
 * @typedef {object} Report
 * @property {string} [answer]
 * @property {string} [refusal]
 * @property {number} [heap] The memory's size after a call. Without it the instance is broken.
 * @property {import("./index.js").Progress} [progress]
 * @property {[string, ?Blob]} [file] A table to store, or to remove.
 * @property {boolean} [isDeaf] The flag cannot be read.
 */

/**
 * Tables' files by name. Each method throws if it fails. One file is written at a time.
 * @typedef {object} Folder
 * @property {() => string[]} names
 * @property {(name: string) => number} size
 * @property {(name: string) => void} remove
 * @property {(name: string, offset: number, to: Uint8Array) => void} read
 * @property {(name: string) => void} create
 * @property {(bytes: Uint8Array<ArrayBuffer>) => void} append
 * @property {() => void} publish
 * @property {() => void} abandon
 */

/**
 * What differs between Node and a browser. All of it must block, since the WebAssembly does.
 * @typedef {object} System
 * @property {(report: Report) => void} send
 * @property {(url: URL) => Uint8Array<ArrayBuffer>} download
 * @property {(flag: any) => boolean} isRaised
 * @property {(folder: {name: string, files: any}) => Folder} openFolder
 */

/** Bundlers find each file by this very form. @type {Record<string, URL>} */
const ASSETS = {
  "deferred.wasm": new URL("./deferred.wasm", import.meta.url),
  "5x5.bin": new URL("./networks/5x5.bin", import.meta.url),
  "6x6.bin": new URL("./networks/6x6.bin", import.meta.url),
  "7x7.bin": new URL("./networks/7x7.bin", import.meta.url),
  "12x12.bin": new URL("./networks/12x12.bin", import.meta.url),
  "5x5-multi.bin": new URL("./networks/5x5-multi.bin", import.meta.url),
  "6x6-multi.bin": new URL("./networks/6x6-multi.bin", import.meta.url),
  "7x7-multi.bin": new URL("./networks/7x7-multi.bin", import.meta.url),
  "12x12-multi.bin": new URL("./networks/12x12-multi.bin", import.meta.url),
};
const PAGE = 65_536;
/** As `scripts/cargo-wasm` links the module. */
const FIRST_PAGES = 64;
/** The milliseconds between two looks at the flag. */
const PULSE = 50;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** A failure that is no fault of the WebAssembly. */
class LoadError extends Error {}

/**
 * Gives the function that carries out each order.
 * @param {System} system
 */
export function host(system) {
  /** @type {WebAssembly.Memory} */
  let memory;
  /** @type {(files: number) => void} */
  let run;
  /** @type {Order} */
  let order;
  /** @type {Folder} */
  let folder;
  /** @type {Uint8Array[]} What the WebAssembly has yet to copy. */
  let inputs = [];
  /** @type {Report} */
  let reply;
  let [began, nextPulse, downloading, panic, outcome] = [0, 0, 0, "", new Uint8Array()];

  /** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytes = (at, length) => new Uint8Array(memory.buffer, at >>> 0, length >>> 0);
  /** @type {(at: number, length: number) => string} */
  const text = (at, length) => decoder.decode(bytes(at, length));

  /** @type {Record<string, (at: number, length: number) => unknown>} */
  const call = {
    next_length: () => inputs[0].length,
    take_next: (at, length) => bytes(at, length).set(inputs.shift() ?? []),
    answer: (at, length) => (reply = { answer: text(at, length) }),
    refuse: (at, length) => (reply = { refusal: text(at, length) }),
    panicked: (at, length) => (panic = text(at, length)),
    progress(at, length) {
      if (!order.isWatched) return;
      const seconds = (performance.now() - began) / 1000;
      system.send({ progress: { seconds, ...JSON.parse(text(at, length)) } });
    },
    is_pulse_due() {
      if (!(order.flag || order.isWatched) || performance.now() < nextPulse) return false;
      nextPulse = performance.now() + PULSE;
      return true;
    },
    is_stopped: () => Boolean(order.flag) && system.isRaised(order.flag),
  };

  /** @param {(...numbers: number[]) => string | number | void} action */
  const tried =
    (action) =>
    (/** @type {number[]} */ ...numbers) => {
      try {
        return (outcome = encoder.encode(`${action(...numbers) ?? ""}`)).length;
      } catch (error) {
        return ~(outcome = encoder.encode(messageOf(error))).length;
      }
    };
  const files = {
    names: tried(() => folder.names().sort().join("\n")),
    size: tried((at, length) => folder.size(text(at, length))),
    remove: tried((at, length) => folder.remove(text(at, length))),
    read: tried((at, length, offset, to, size) =>
      folder.read(text(at, length), offset, bytes(to, size)),
    ),
    create: tried((at, length) => folder.create(text(at, length))),
    append: tried((at, length) => folder.append(bytes(at, length))),
    publish: tried(() => folder.publish()),
    abandon: tried(() => folder.abandon()),
    reply: (/** @type {number} */ at, /** @type {number} */ length) =>
      bytes(at, length).set(outcome),
  };

  /**
   * Fetches a file while the WebAssembly's clock stands still.
   * @param {string} name
   * @param {(file: Uint8Array<ArrayBuffer>) => unknown} use
   */
  function load(name, use) {
    const start = performance.now();
    try {
      use(system.download(ASSETS[name]));
    } catch (error) {
      throw new LoadError(`cannot load gridwit's ${name}: ${messageOf(error)}`);
    }
    downloading += performance.now() - start;
  }

  /** @type {(at: number, length: number, to: number, size: number) => void} */
  const asset = (at, length, to, size) =>
    load(text(at, length), (file) => {
      if (file.length !== size) throw new Error(`it has ${file.length} bytes, not ${size}`);
      bytes(to, size).set(file);
    });

  /** @param {NonNullable<Order["start"]>} start */
  function instantiate({ module, memory: most }) {
    memory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: Math.floor(most / PAGE) });
    const nanoseconds = () => (performance.now() - downloading) * 1e6;
    /** @type {WebAssembly.Imports} */
    const imports = {
      env: { memory },
      system: { nanoseconds, asset, memory_limit: () => most },
      folder: files,
      call,
    };
    // A placeholder stands for each function of `deferred.wasm`, at its index in the last table,
    // until that file is instantiated and takes all their places.
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      if (!group.startsWith("placeholder")) continue;
      (imports[group] ??= {})[name] = (/** @type {unknown[]} */ ...values) => {
        const link = (/** @type {BufferSource} */ file) =>
          new WebAssembly.Instance(new WebAssembly.Module(file), { primary: exports });
        load("deferred.wasm", link);
        const table = Object.values(exports).findLast((it) => it instanceof WebAssembly.Table);
        return table?.get(Number(name))(...values);
      };
    }
    const { exports } = new WebAssembly.Instance(module, imports);
    run = /** @type {any} */ (exports.call);
  }

  /** @param {unknown} error */
  function explain(error) {
    if (error instanceof LoadError) return { kind: "load", error: error.message };
    // Rust traps without a panic only when an allocation fails.
    const isExhausted = panic
      ? /capacity overflow/.test(panic)
      : /unreachable|memory(?! access)|allocat|string length/i.test(messageOf(error));
    if (isExhausted) return { kind: "memory", error: "too little memory" };
    return { kind: "internal", error: `gridwit has a fault: ${panic || messageOf(error)}` };
  }

  return (/** @type {Order} */ next) => {
    order = next;
    try {
      if (order.start) instantiate(order.start);
      if (order.folder) folder = system.openFolder(order.folder);
      inputs = [order.folder?.name ?? "", order.operation, order.json, ...order.files.flat()].map(
        (input) => (typeof input === "string" ? encoder.encode(input) : new Uint8Array(input)),
      );
      began = performance.now();
      nextPulse = began + PULSE;
      run(order.files.length);
      system.send({ ...reply, heap: memory.buffer.byteLength });
    } catch (error) {
      system.send({ refusal: JSON.stringify(explain(error)) });
    }
    reply = {};
  };
}
