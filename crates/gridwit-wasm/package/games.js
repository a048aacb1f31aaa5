// The package's functions: one for each operation of the service.

import { Engine } from "./engine.js";
import { GridwitError, badValue } from "./error.js";

/** For each operation, the fields that are given by position. The others are options. */
const OPERATIONS = {
  tiles: {
    solve: ["board"],
    all: ["board"],
    hint: ["board"],
    check: ["board", "moves"],
    review: ["board", "moves"],
    read: ["board"],
    draw: ["board"],
    read_picture: ["picture", "size"],
    solve_many: ["boards"],
    hint_many: ["boards"],
    read_many: ["boards"],
    grade: ["attempts"],
    plan: ["problem"],
    check_plan: ["problem", "plan"],
    scramble: ["size"],
    scrambles: ["size"],
    census: ["size"],
    census_list: ["size"],
  },
  blocks: {
    solve: ["board"],
    hint: ["board"],
    check: ["board", "moves"],
    read: ["board"],
    draw: ["board"],
    census: ["board"],
    scramble: [],
  },
  stones: {
    solve: ["grid"],
    check: ["grid", "certificate"],
    play: ["grid"],
    review: ["grid", "moves"],
    draw: ["grid"],
    solve_graph: ["vertices", "edges"],
  },
  duel: { solve: ["board"], review: ["board"], read: ["board"] },
  tables: { list: [], build: ["size"], verify: [], clear: [] },
};

/**
 * @param {import("./engine.js").Platform} platform
 * @param {import("./index.js").EngineOptions} [settings]
 * @returns {import("./index.js").Engine}
 */
export function createEngineOn(platform, settings = {}) {
  const { memory, storage = true, ...others } = checked(settings);
  for (const name in others) throw badValue(name, "an engine takes only memory and storage");
  if (typeof storage !== "boolean" && !(typeof storage === "string" && storage)) {
    throw badValue("storage", "expected true, false or a name");
  }
  const engine = new Engine(platform, storage, memory);

  /** @type {(operation: string, options?: object) => Promise<any>} */
  const call = async (operation, options = {}) => {
    const fields = { ...checked(options) };
    // WebAssembly has no random numbers of its own.
    if (/\/scrambles?$/.test(operation)) fields.seed ??= Math.floor(Math.random() * 2 ** 53);
    return engine.call(String(operation), fields);
  };

  /** @type {any} */
  const games = { call, close: () => engine.close() };
  for (const [game, operations] of Object.entries(OPERATIONS)) {
    games[game] = {};
    for (const [name, positions] of Object.entries(operations)) {
      const method = name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
      games[game][method] = async (/** @type {unknown[]} */ ...values) => {
        const given = positions.map((field, at) => [field, values[at]]);
        const options = checked(values[positions.length] ?? {});
        return call(`${game}/${name}`, { ...options, ...Object.fromEntries(given) });
      };
    }
  }
  return games;
}

/**
 * @param {unknown} options
 * @returns {Record<string, any>}
 */
function checked(options) {
  const kind = Object.prototype.toString.call(options);
  if (kind === "[object Object]") return Object(options);
  const error = `expected an object of options, such as { goal: "last" }, not ${kind}`;
  throw new GridwitError({ kind: "input", error });
}
