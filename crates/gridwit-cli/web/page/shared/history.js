// A state with those before and after it, for Undo and Redo.

/**
 * @template S
 * @typedef {object} History
 * @property {S[]} past The latest last.
 * @property {S} present
 * @property {S[]} future The next last.
 */

/** The most characters of earlier states that are stored, and likewise of later ones. */
const STORED = 150_000;

/**
 * @template S
 * @param {History<S>} history
 * @param {S} next
 * @param {number} depth The most earlier states to keep.
 * @returns {History<S>}
 */
export function advance({ past, present }, next, depth) {
  return { past: [...past, present].slice(-depth), present: next, future: [] };
}

/**
 * @template S
 * @param {History<S>} history
 * @returns {History<S>}
 */
export function undo(history) {
  const { past, present, future } = history;
  if (!past.length) return history;
  return { past: past.slice(0, -1), present: past[past.length - 1], future: [...future, present] };
}

/**
 * @template S
 * @param {History<S>} history
 * @returns {History<S>}
 */
export function redo({ past, present, future }) {
  const mirrored = undo({ past: future, present, future: past });
  return { past: mirrored.future, present: mirrored.present, future: mirrored.past };
}

/**
 * The history as JSON, with as many of the nearest states as there is room for.
 * @template S
 * @param {History<S>} history
 * @param {(state: S) => unknown} store
 */
export function toJson({ past, present, future }, store) {
  const nearest = (/** @type {S[]} */ states) => {
    const texts = [];
    for (let at = states.length - 1, room = STORED; at >= 0; at--) {
      const text = JSON.stringify(store(states[at]));
      if ((room -= text.length) < 0) break;
      texts.push(text);
    }
    return texts.reverse().join();
  };
  const now = JSON.stringify(store(present));
  return `{"past":[${nearest(past)}],"present":${now},"future":[${nearest(future)}]}`;
}
