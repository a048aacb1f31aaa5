// A puzzle of blocks as the coach sees it.

import { count } from "../shared/dom.js";
import { spell } from "./layout.js";
import { describeMove, metricOf, moveReader, spellMove, toMoves, toPath } from "./path.js";
import { positionOf } from "./state.js";

/** The seconds given to a hint that may be slow to prove, and to one that should not be. */
const [HINT_TIME, QUICK_HINT_TIME] = [1, 10];

/**
 * @param {import("./state.js").State} state
 * @returns {import("../shared/coach.js").Subject}
 */
export function subjectOf(state) {
  const [{ start, path }, position] = [state, positionOf(state)];
  const [metric, read] = [metricOf(state.metric), moveReader(start)];
  const puzzle = { ...spell(start), rules: start.rules, metric: state.metric };
  const spellPart = (/** @type {string} */ move) => spellMove(read(move));
  // The sizes of Rush Hour and of Klotski, where few positions can be reached.
  const isSmall = start.cells.length <= (start.rules === "axis" ? 36 : 20);
  const isQuick = isSmall && position.targets.size === 1;
  return {
    key: JSON.stringify(puzzle),
    // The present board's text would leave out a gate on which a piece stands.
    question: { ...puzzle, moves: path ? toMoves(start, path) : null },
    lack: puzzle.goal
      ? undefined
      : {
          headline: "No goal yet",
          detail: "In Draw, choose Goal and drag a piece to where it must end.",
        },
    isSolved: position.isSolved,
    isQuick,
    hintTime: isQuick ? QUICK_HINT_TIME : HINT_TIME,
    metric,
    toPath: (moves) => toPath(start, moves),
    spell: spellPart,
    write: (moves) => moves.map(spellPart).join(" "),
    advise: (move) => `Slide ${describeMove(read(move))}.`,
    effort: (path) => `You have made ${count(metric.split(path).length, "move")}.`,
  };
}
