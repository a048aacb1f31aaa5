// A sliding puzzle as the coach sees it.

import { DIRECTIONS, opposite } from "../shared/cells.js";
import { count } from "../shared/dom.js";
import { isQuickToProve, isSolved, pushedCell, spell, splitMoves } from "./puzzle.js";
import { position } from "./state.js";

/** The seconds given to a hint that may be slow to prove. */
const HINT_TIME = 0.3;

/**
 * @param {import("./state.js").State} state
 * @returns {import("../shared/coach.js").Subject}
 */
export function subjectOf(state) {
  const [{ start, metric }, puzzle] = [state, position(state)];
  const isQuick = isQuickToProve(puzzle, metric);
  return {
    key: `${spell(start)};${start.goal};${metric};`,
    question: { board: spell(puzzle), goal: start.goal, metric },
    isSolved: isSolved(puzzle),
    isQuick,
    hintTime: isQuick ? undefined : HINT_TIME,
    metric: { inverse: opposite, split: (path) => splitMoves(path, metric) },
    toPath: (moves) => moves,
    spell: (push) => push[0] + (push.length > 1 ? push.length : ""),
    write: (pushes) => pushes.join(""),
    advise: (push) =>
      `Slide tile ${puzzle.tiles[pushedCell(puzzle, push) ?? 0]} ${DIRECTIONS[push[0]].word}.`,
    effort: (path) => `You have slid ${count(path.length, "tile")}.`,
  };
}
