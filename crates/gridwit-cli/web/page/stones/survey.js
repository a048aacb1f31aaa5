// A grid's winning cells, and what the page says about them.

import { sleep, unanswered } from "../shared/ask.js";
import { count } from "../shared/dom.js";
import { flags } from "./grid.js";
import { questionOf } from "./state.js";

/**
 * @typedef {object} Analysis
 * @property {number} free
 * @property {number} winning
 * @property {Uint8Array} winners 1 for each winning cell.
 * @property {string} partners A character a cell.
 */

/** A grid of more cells is asked about only once the brush has rested for PAUSE milliseconds. */
const LARGE = 40_000;
const PAUSE = 100;

/**
 * @param {import("./state.js").State} state
 * @param {import("../shared/ask.js").Ask} ask
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis>}
 */
export async function survey(state, ask, signal) {
  if (state.grid.walls.length > LARGE) await sleep(PAUSE);
  signal.throwIfAborted();
  const answer = await ask("stones/solve", { ...questionOf(state), map: true });
  const { free, winning, map, partners } = answer;
  return { free, winning, winners: flags(map, "W"), partners: partners.join("") };
}

/**
 * @param {import("../shared/derived.js").Outcome<Analysis>} outcome
 * @returns {import("../shared/dom.js").Status}
 */
export function describe({ answer: analysis, refusal }) {
  if (!analysis) return unanswered("Working it out…", refusal);
  const free = count(analysis.free, "free cell");
  return analysis.winning
    ? {
        headline: count(analysis.winning, "winning cell"),
        detail: `Of ${free}. Put the first stone on one, and you can force a win.`,
      }
    : {
        headline: "No winning cell",
        detail: `Of ${free}. Wherever the first stone goes, the other player can force a win.`,
      };
}

/**
 * Why the matching explains the winning cells.
 * @param {string} firstStep
 * @param {Analysis | undefined} analysis
 */
export function explain(firstStep, analysis) {
  if (firstStep === "placer") {
    return (
      "The bars pair off as many cells as can be paired. A cell wins if every such matching " +
      "pairs it: start there, always step along a bar, and you never run out of moves."
    );
  }
  return analysis?.winning === 0
    ? "The bars pair off every cell. The other player answers each stone along its bar, and so " +
        "never runs out of moves."
    : "The bars pair off as many cells as can be paired. Start on a ringed cell, which is left " +
        "over, and answer each step along its bar: you never run out of moves. Every other " +
        "winning cell is left over by another such matching.";
}
