// A screen's state, and the only ways in which it changes.
//
// A state is a value that is never changed in place. Each new one is drawn, put in the address and
// remembered. An action that needs the engine makes its whole state first and commits it last, so
// one that is refused, fails or is overtaken changes nothing.

import { asking, unanswered } from "./ask.js";
import { button, element, isOvertaken, notify, on, sentence, showStatus } from "./dom.js";
import { advance, redo, toJson, undo } from "./history.js";
import { spellLink, writeLink } from "./link.js";
import { orNull, recall, remember } from "./storage.js";

/** @typedef {import("./ask.js").Ask} Ask */

/**
 * How a game's states begin, and how they are written and read.
 * @template S
 * @typedef {object} Codec
 * @property {S} first
 * @property {(state: S) => Record<string, string>} toLink
 * @property {(fields: URLSearchParams, ask: Ask) => Promise<S>} fromLink Throws if it is faulty.
 * @property {(state: S) => unknown} store Plain data for JSON.
 * @property {(data: any) => S} restore Throws if it is damaged.
 * @property {(state: S) => number} [bytes] About what a state holds of its own, if that can be much.
 */

/** The most states that can be undone, and about the most bytes that they may hold. */
const [MOST_UNDONE, MOST_BYTES] = [5000, 200_000_000];
/** The least milliseconds between two saves: browsers limit how often the address may change. */
const SAVE_INTERVAL = 350;

/** @template S */
export class Session {
  /** @type {import("./history.js").History<S>} */
  #history;
  /** @type {{headline: string, work: AbortController, done: Promise<unknown>} | null} */
  #action = null;
  #isShown = false;
  #isSaved = true;
  #saveTimer = 0;
  #codec;
  #screen;

  /**
   * @param {string} game The id of its screen.
   * @param {Codec<S>} codec
   * @param {object} screen
   * @param {() => void} screen.show Draws the state, and asks for what follows from it.
   * @param {() => void} screen.rest Abandons all questions and timers.
   */
  constructor(game, codec, screen) {
    this.game = game;
    this.#codec = codec;
    this.#screen = screen;
    const stored = recall(game);
    this.#history = orNull(() => ({
      past: stored.past.map(codec.restore),
      present: codec.restore(stored.present),
      future: stored.future.map(codec.restore),
    })) ?? { past: [], present: codec.first, future: [] };
    on(`${game}-undo`, "click", () => this.undo());
    on(`${game}-redo`, "click", () => this.redo());
  }

  get state() {
    return this.#history.present;
  }

  /** Whether an action is waiting for the engine. */
  get isActing() {
    return this.#action !== null;
  }

  /**
   * Makes a change that can be undone.
   * @param {Partial<S>} change
   */
  commit(change) {
    const next = { ...this.state, ...change };
    this.#abandon();
    const fitting = Math.ceil(MOST_BYTES / (this.#codec.bytes?.(next) ?? 0));
    this.#enter(advance(this.#history, next, Math.min(MOST_UNDONE, fitting)));
  }

  /**
   * Makes a change that is undone together with the last, such as the engine's reply to a move.
   * @param {Partial<S>} change
   */
  amend(change) {
    this.#enter({ ...this.#history, present: { ...this.state, ...change } });
  }

  undo() {
    this.#abandon();
    this.#enter(undo(this.#history));
  }

  redo() {
    this.#abandon();
    this.#enter(redo(this.#history));
  }

  /**
   * Commits the change that `make` works out, unless another action or change comes first.
   * @param {string} headline What to show meanwhile.
   * @param {(ask: Ask) => Promise<Partial<S>>} make
   */
  act(headline, make) {
    this.#abandon();
    const work = new AbortController();
    const done = make(asking(work.signal)).then(
      (change) => {
        work.signal.throwIfAborted();
        this.commit(change);
      },
      (error) => {
        work.signal.throwIfAborted();
        this.cancel();
        throw error;
      },
    );
    this.#action = { headline, work, done };
    this.show();
    return done;
  }

  /** Gives up the action under way. */
  cancel() {
    if (!this.#action) return;
    this.#abandon();
    this.#enter(this.#history);
  }

  /** Waits for the action under way, and says whether its change was made. */
  async settle() {
    const isMade = await this.#action?.done.then(
      () => true,
      () => false,
    );
    return isMade ?? true;
  }

  /**
   * Shows the screen, at a link's position if it has one.
   * @param {URLSearchParams} fields
   * @param {boolean} isStale Whether the page wrote this link itself, before the state it stored.
   */
  async open(fields, isStale) {
    const wasShown = this.#isShown;
    this.#isShown = true;
    this.#abandon();
    const isNew = this.state === this.#codec.first;
    const isPresent = spellLink(this.game, Object.fromEntries(fields)) === this.#link;
    if (fields.size === 0 || isPresent || (isStale && !isNew)) return this.#arrive(this.#history);
    const opened = this.act("Opening…", (ask) => this.#codec.fromLink(fields, ask));
    // The position that was left here should not flash past.
    element(this.game).classList.toggle("opening", !wasShown);
    try {
      await opened;
      this.#arrive(isNew ? { ...this.#history, past: [] } : this.#history);
    } catch (error) {
      if (!(error instanceof Error) || isOvertaken(error)) return;
      notify(sentence(`that link is faulty: ${error.message}`));
    }
  }

  leave() {
    this.#abandon();
    this.#isShown = false;
    this.#screen.rest();
    this.save();
  }

  show() {
    if (!this.#isShown) return;
    this.#screen.show();
    button(`${this.game}-undo`).disabled = this.#history.past.length === 0;
    button(`${this.game}-redo`).disabled = this.#history.future.length === 0;
  }

  /**
   * Shows what the screen says of its state, unless an action is about to replace that.
   * @param {import("./dom.js").Status} status
   */
  showStatus(status) {
    showStatus(this.game, this.#action ? unanswered(this.#action.headline) : status);
  }

  /** Brings the address and the browser's storage up to date. */
  save() {
    if (this.#isSaved) return;
    this.#isSaved = true;
    const isUntouched = this.state === this.#codec.first;
    if (!isUntouched) remember(this.game, toJson(this.#history, this.#codec.store));
    if (this.#isShown) writeLink(this.#link);
  }

  get #link() {
    return spellLink(this.game, this.#codec.toLink(this.state));
  }

  #abandon() {
    this.#action?.work.abort();
    this.#action = null;
    element(this.game).classList.remove("opening");
  }

  /**
   * Saves at once, which marks the link as the page's own. Until then a reload would open it afresh.
   * @param {import("./history.js").History<S>} history
   */
  #arrive(history) {
    this.#enter(history);
    this.save();
  }

  /** @param {import("./history.js").History<S>} history */
  #enter(history) {
    this.#history = history;
    this.#isSaved = false;
    this.show();
    if (this.#saveTimer) return;
    this.#saveTimer = setTimeout(() => {
      this.#saveTimer = 0;
      this.save();
    }, SAVE_INTERVAL);
  }
}
