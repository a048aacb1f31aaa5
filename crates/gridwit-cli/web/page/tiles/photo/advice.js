// What the dialog says at each step.

import { count } from "../../shared/dom.js";
import { faultyCells, nextNumber } from "./state.js";

/**
 * @param {import("./state.js").State} state
 * @param {boolean} isUnsolvable
 * @returns {import("../../shared/dom.js").Status}
 */
export function advise({ photo, finished, side, pieces, numbers }, isUnsolvable) {
  if (numbers) return adviseOnNumbers(numbers.entries, isUnsolvable);
  if (pieces && isUnsolvable) {
    const detail = "Two pieces are probably in each other's places, most likely those marked “?”.";
    return { headline: "Unsolvable as it stands", detail };
  }
  if (pieces) {
    const doubts = pieces.doubtful.filter((tile) => tile !== pieces.blank).length;
    const marked = doubts ? ` Check the ${count(doubts, "piece")} marked “?”.` : "";
    const detail = `Drag a piece onto another to swap them, or choose one and then the other.${marked}`;
    return {
      headline: finished ? "Does this look right?" : "A guess: does it look right?",
      detail,
    };
  }
  if (side === "finished" && !finished) {
    const detail =
      "With the box's picture, or a screenshot of the goal, the tiles are matched for you.";
    return { headline: "Add the finished picture, if you have it", detail };
  }
  if (side === "photo" && !photo) {
    return { headline: "Add a picture of your puzzle", detail: "It stays on this device." };
  }
  const more = finished ? "" : " If you have the finished picture, add it under Finished.";
  const detail = `Give the size, so that the lines lie between the tiles.${more}`;
  return side === "photo"
    ? { headline: "Drag the corners onto the tiles", detail }
    : { headline: "Drag the corners onto the picture", detail: "Leave out any frame." };
}

/**
 * @param {string[]} entries
 * @param {boolean} isUnsolvable
 * @returns {import("../../shared/dom.js").Status}
 */
function adviseOnNumbers(entries, isUnsolvable) {
  const [next, last] = [nextNumber(entries), entries.length - 1];
  if (faultyCells(entries).length) {
    const detail = `Each number from 1 to ${last} must stand once.`;
    return { headline: "Check the marked numbers", detail, tone: "bad" };
  }
  if (next <= last) {
    const detail = "Tap the tiles in order, or type their numbers. Leave the blank empty.";
    return { headline: `Where is ${next}?`, detail };
  }
  if (!isUnsolvable) return { headline: "Every tile has its number", detail: "", tone: "good" };
  const detail = "Check the numbers. If they are right, Solve offers other goals and a swap.";
  return { headline: "Unsolvable as it stands", detail, tone: "bad" };
}
