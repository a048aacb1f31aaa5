// Hints, the Solve button and the solution's player, for a puzzle of tiles or of blocks.

import { unanswered } from "./ask.js";
import { Derived } from "./derived.js";
import { attempt, count, element, input, sentence } from "./dom.js";
import { Player } from "./player.js";
import { bestFrom, placeOn, reduce } from "./route.js";
import { Search } from "./search.js";

/** @typedef {import("./route.js").Route} Route */
/** @typedef {import("./dom.js").Status} Status */

/**
 * The part of a screen's state that the coach reads and changes.
 * @typedef {object} Play
 * @property {string} path The steps since the puzzle's start.
 * @property {(Route & {after: number}) | null} solution The route that the user asked to see,
 *   after so many steps of the path. It stays when they leave it.
 */

/**
 * The engine's answer for a position.
 * @typedef {object} Answer
 * @property {boolean | null} solvable null if it is undecided.
 * @property {any} moves
 * @property {number | null} lower_bound
 * @property {number} seconds
 * @property {string} [reason]
 * @property {string[]} [reachable_goals]
 * @property {number[] | null} [swap]
 */

/**
 * What the coach needs to know of a state's puzzle.
 * @typedef {object} Subject
 * @property {string} key The same for states with the same start, goal and rules.
 * @property {object} question The present position, as the engine's `solve` takes it.
 * @property {Status} [lack] Why there is nothing to solve yet.
 * @property {boolean} isSolved
 * @property {boolean} isQuick Whether a proof takes only moments.
 * @property {number} [hintTime] The most seconds for a hint.
 * @property {import("./route.js").Metric} metric
 * @property {(moves: any) => string} toPath Of an answer's moves.
 * @property {(move: string) => string} spell A move as it is listed.
 * @property {(moves: string[]) => string} write Moves as they are copied.
 * @property {(move: string) => string} advise The next move, as a sentence.
 * @property {(path: string) => string} effort What the user has done, as a sentence.
 */

/**
 * @typedef {object} Advice
 * @property {Status} status
 * @property {string} [next] The move to mark.
 * @property {Answer} [unsolvable]
 */

const ROUTES_KEPT = 16;

/** @template {Play} S */
export class Coach {
  /** @type {(Route & {key: string})[]} The latest first. */
  #routes = [];
  /** @type {Derived<Answer>} */
  #hints;
  /** @type {{key: string, path: string, answer: Answer} | null} A search that gave no route. */
  #fruitless = null;
  #search;
  #player;
  #session;
  #subjectOf;

  /**
   * @param {import("./session.js").Session<S>} session
   * @param {(state: S) => Subject} subjectOf
   * @param {Partial<S>} sliding What a state must have for its solution to be followed.
   */
  constructor(session, subjectOf, sliding) {
    this.#session = session;
    this.#subjectOf = subjectOf;
    this.#hints = new Derived(ROUTES_KEPT, () => session.show());
    this.#search = new Search(session.game, () => session.show());
    this.#player = new Player(session.game, (moves) => {
      const { path, solution } = session.state;
      const before = path.slice(0, solution?.after);
      session.commit({ ...sliding, path: before + moves.join("") });
    });
    this.#part("solve").addEventListener("click", ({ detail }) => {
      // The second half of a double click would stop what the first began.
      if (detail > 1) return;
      if (this.#search.position) this.#search.stop();
      else attempt(() => this.#solve(sliding));
    });
    this.#part("hints").addEventListener("change", () => session.show());
  }

  /**
   * Shows the controls for the present state, asks for a hint if one is due, and says what is known.
   * @param {boolean} isSliding Whether the user is moving pieces, and not editing the board.
   * @returns {Advice}
   */
  show(isSliding) {
    const [state, subject] = [this.#session.state, this.#subjectOf(this.#session.state)];
    if (this.#search.position !== subject.key + state.path) this.#search.abandon();
    const isSearching = Boolean(this.#search.position);
    const { solution } = state;
    const here = reduce(state.path, subject.metric);
    const isListed = solution && isSliding && !isSearching;
    const place = isListed ? placeOn(solution, here, subject.metric) : null;
    this.#player.show(solution && place && { solution, ...place, ...subject });

    /** @type {Advice} */
    let advice;
    if (subject.lack || subject.isSolved || isSearching || place) this.#hints.rest();
    if (subject.lack) {
      advice = { status: subject.lack };
    } else if (subject.isSolved) {
      const isOwn = state.path && !place?.played;
      const detail = isOwn ? subject.effort(state.path) : "The board meets its goal.";
      advice = { status: { headline: "Solved", detail, tone: "good" } };
    } else if (isSearching) {
      const status = unanswered("Searching…");
      advice = { status: { ...status, detail: "Stop at any time for the best so far." } };
    } else if (solution && place) {
      advice = describeSolution(solution, place, subject);
    } else {
      advice = this.#hint(state, subject, here);
    }

    const isFinal = place && solution?.lowerBound === place.moves.length;
    const isIdle = advice.unsolvable || isFinal || subject.lack || subject.isSolved;
    // The board that an action is about to bring can be solved, whatever this one is.
    this.#part("actions").hidden = Boolean(isIdle) && !this.#session.isActing;
    this.#part("solve").textContent = isSearching ? "Stop" : "Solve";
    this.#part("prove-label").hidden = subject.isQuick;
    return isSliding ? advice : { ...advice, next: undefined };
  }

  /** Whether a search or a solution is on show. */
  get isSolving() {
    return Boolean(this.#search.position) || !this.#part("player").hidden;
  }

  rest() {
    this.#hints.rest();
    this.#search.abandon();
    this.#player.pause();
  }

  /**
   * @param {S} state
   * @param {Subject} subject
   * @param {string} here
   * @returns {Advice}
   */
  #hint(state, subject, here) {
    const withHints = input(`${this.#session.game}-hints`).checked;
    const best = this.#best(state, subject, here);
    const isProven = best !== null && best.lowerBound >= best.moves.length;
    const isEnough = best && (!withHints || isProven || !(best.isDetour || subject.isQuick));
    const fruitless = this.#fruitless;
    /** @type {import("./derived.js").Outcome<Answer>} */
    let outcome = {};
    if (isEnough || this.#session.isActing) {
      this.#hints.rest();
    } else if (fruitless?.key === subject.key && fruitless.path === state.path) {
      outcome = fruitless;
    } else {
      // Without hints, all that matters is whether the board can be solved.
      const time_limit = withHints ? subject.hintTime : 0;
      outcome = this.#hints.get([subject.key, here, withHints], async (ask) => {
        const answer = await ask(`${this.#session.game}/solve`, {
          ...subject.question,
          time_limit,
        });
        if (withHints) this.#learn(answer, subject, here);
        return answer;
      });
    }
    const { answer, refusal } = outcome;
    if (answer?.solvable === false) {
      const detail = sentence(answer.reason ?? "no position that can be reached meets the goal");
      return { status: { headline: "Unsolvable", detail, tone: "bad" }, unsolvable: answer };
    }
    if (!withHints && outcome !== fruitless) {
      return { status: { headline: "Your move", detail: subject.effort(state.path) } };
    }
    const route =
      best ?? (answer && this.#learn(answer, subject, here) && this.#best(state, subject, here));
    if (route && (isProven || answer || refusal || !subject.isQuick)) {
      return describeNext(route.moves, route.lowerBound >= route.moves.length, subject);
    }
    if (!answer) return { status: unanswered("Counting…", refusal) };
    const bound = count(answer.lower_bound ?? 0, "move");
    const more = outcome === fruitless ? "" : " Solve searches for longer.";
    const detail = `Any solution has at least ${bound}.${more}`;
    return { status: { headline: "No solution yet", detail } };
  }

  /**
   * @param {S} state
   * @param {Subject} subject
   * @param {string} here
   */
  #best({ solution }, { key, metric }, here) {
    const routes = this.#routes.filter((route) => route.key === key);
    return bestFrom(solution ? [solution, ...routes] : routes, here, metric);
  }

  /**
   * Keeps an answer's route unless one as good is known, and says whether it has one.
   * @param {Answer} answer
   * @param {Subject} subject
   * @param {string} from
   */
  #learn({ moves, lower_bound, seconds }, subject, from) {
    if (!moves) return false;
    const { key, metric } = subject;
    const steps = reduce(subject.toPath(moves), metric);
    const route = { key, from, steps, lowerBound: lower_bound ?? 0, seconds };
    const known = bestFrom(
      this.#routes.filter((other) => other.key === key),
      from,
      metric,
    );
    const length = metric.split(steps).length;
    const isProof = route.lowerBound === length && (known?.lowerBound ?? 0) < length;
    if (!known || length < known.moves.length || isProof) {
      this.#routes = [route, ...this.#routes].slice(0, ROUTES_KEPT);
    }
    return true;
  }

  /** @param {Partial<S>} sliding */
  async #solve(sliding) {
    const session = this.#session;
    if (!(await session.settle())) return;
    const { path } = session.state;
    const subject = this.#subjectOf(session.state);
    if (subject.lack || subject.isSolved) return;
    const optimal = input(`${session.game}-prove`).checked && !subject.isQuick;
    const here = reduce(path, subject.metric);
    await this.#search.run(subject.key + path, { ...subject.question, optimal }, (answer) => {
      this.#learn(answer, subject, here);
      const best = this.#best(session.state, subject, here);
      if (!best) return void (this.#fruitless = { key: subject.key, path, answer });
      const lowerBound = Math.max(best.lowerBound, answer.lower_bound ?? 0);
      const { seconds } = answer;
      const solution = { from: here, steps: best.steps, lowerBound, seconds, after: path.length };
      session.amend({ ...sliding, solution });
      this.#part("play").focus({ preventScroll: true });
    });
  }

  /** @param {string} name */
  #part(name) {
    return element(`${this.#session.game}-${name}`);
  }
}

/**
 * @param {Route} solution
 * @param {{moves: string[], played: number}} place
 * @param {Subject} subject
 * @returns {Advice}
 */
function describeSolution({ lowerBound, seconds }, { moves, played }, subject) {
  const isProven = lowerBound === moves.length;
  if (played > 0) return describeNext(moves.slice(played), isProven, subject);
  const time = seconds < 1 ? `${Math.ceil(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
  const worth = isProven
    ? `Proven shortest, in ${time}.`
    : `The best found in ${time}. The shortest has at least ${lowerBound.toLocaleString("en")}.`;
  const [headline, next] = [count(moves.length, "move"), moves[0]];
  const detail = `${worth} ${subject.advise(next)}`;
  return { status: { headline, detail, tone: isProven ? "good" : undefined }, next };
}

/**
 * @param {string[]} moves Those that are left.
 * @param {boolean} isProven
 * @param {Subject} subject
 * @returns {Advice}
 */
function describeNext(moves, isProven, subject) {
  const [left, next] = [count(moves.length, "move"), moves[0]];
  const headline = isProven ? `${left} to go` : `At most ${left}`;
  return { status: { headline, detail: subject.advise(next) }, next };
}
