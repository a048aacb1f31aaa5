// Ways to a puzzle's goal, and what each is worth from wherever the user has gone since.
//
// A path is text with a character for each step of one piece by one cell. Every step can be taken
// back, so a route that is known from one position gives one from any other: go back to where the
// two paths part, and on from there. The triangle inequality carries its lower bound over likewise.

/**
 * @typedef {object} Metric
 * @property {(step: string) => string} inverse The step that takes a step back.
 * @property {(path: string) => string[]} split The path's moves.
 */

/**
 * @typedef {object} Route
 * @property {string} from The path from the puzzle's start to where the route begins, reduced.
 * @property {string} steps Reduced.
 * @property {number} lowerBound The fewest moves that any route from there can have.
 * @property {number} seconds How long it took to find.
 */

/**
 * The path without the steps that are at once taken back.
 * @param {string} path
 * @param {Metric} metric
 */
export function reduce(path, { inverse }) {
  const kept = [];
  for (const step of path) {
    if (kept.at(-1) === inverse(step)) kept.pop();
    else kept.push(step);
  }
  return kept.join("");
}

/**
 * The path from where one reduced path ends to where another from the same start ends.
 * @param {string} first
 * @param {string} second
 * @param {Pick<Metric, "inverse">} metric
 */
export function between(first, second, { inverse }) {
  let shared = 0;
  while (shared < first.length && first[shared] === second[shared]) shared++;
  return [...first.slice(shared)].reverse().map(inverse).join("") + second.slice(shared);
}

/**
 * The shortest way that `routes` give from a position, with the best of their bounds.
 * @param {Route[]} routes Of equals, the first is taken.
 * @param {string} here The reduced path to the position.
 * @param {Metric} metric
 * @returns {(Route & {moves: string[], isDetour: boolean}) | null} A detour first returns to a route.
 */
export function bestFrom(routes, here, metric) {
  let [best, lowerBound] = [/** @type {ReturnType<typeof bestFrom>} */ (null), 0];
  for (const route of routes) {
    const travelled = between(route.from, here, metric);
    const steps = between(travelled, route.steps, metric);
    const [moves, isDetour] = [metric.split(steps), !route.steps.startsWith(travelled)];
    lowerBound = Math.max(lowerBound, route.lowerBound - metric.split(travelled).length);
    if (!best || moves.length < best.moves.length) {
      best = { ...route, from: here, steps, moves, isDetour };
    } else if (moves.length === best.moves.length) {
      best.isDetour &&= isDetour;
    }
  }
  return best && { ...best, lowerBound };
}

/**
 * A route's moves and how many of them lead to a position, or null if it is not on the route.
 * @param {Route} route
 * @param {string} here The reduced path to the position.
 * @param {Metric} metric
 */
export function placeOn(route, here, metric) {
  const travelled = between(route.from, here, metric);
  if (!route.steps.startsWith(travelled)) return null;
  const [moves, played] = [metric.split(route.steps), metric.split(travelled).length];
  return moves.slice(0, played).join("") === travelled ? { moves, played } : null;
}
