// Finding and making elements, and telling the user things. Text always goes in as text.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (found);
}

/** @param {string} id */
export const input = (id) => element(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => element(id, HTMLSelectElement);
/** @param {string} id */
export const button = (id) => element(id, HTMLButtonElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {(string | Node)[]} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Runs `action` on an element's event, and shows why if it fails.
 * @param {string} id
 * @param {string} event
 * @param {() => unknown} action
 */
export function on(id, event, action) {
  element(id).addEventListener(event, () => attempt(action));
}

/**
 * Runs `action`, and shows why if it fails, unless it was only overtaken.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (error instanceof Error && !isOvertaken(error)) notify(sentence(error.message));
  }
}

/**
 * Whether a question failed only because a later one took its place.
 * @param {unknown} error
 */
export function isOvertaken(error) {
  return error instanceof Error && error.name === "AbortError";
}

/** Puts a copy of its template in place of each `data-template`, with ids for its screen. */
export function fillTemplates() {
  for (const place of document.querySelectorAll("[data-template]")) {
    const template = element(place.getAttribute("data-template") ?? "", HTMLTemplateElement);
    const [copy, game] = [
      document.importNode(template.content, true),
      place.closest("section")?.id,
    ];
    for (const name of ["id", "aria-labelledby"]) {
      for (const part of copy.querySelectorAll(`[${name}]`)) {
        part.setAttribute(name, `${game}-${part.getAttribute(name)}`);
      }
    }
    place.replaceWith(copy);
  }
}

/** @typedef {{headline: string, detail: string, tone?: "good" | "bad"}} Status */

/**
 * @param {string} game
 * @param {Status} status
 */
export function showStatus(game, { headline, detail, tone }) {
  const place = element(`${game}-status`);
  // A screen reader would read the same words again.
  if (place.textContent === headline + detail) return;
  place.dataset.tone = tone ?? "";
  place.replaceChildren(make("strong", headline), make("p", detail));
}

let noticeTimer = 0;

/**
 * Shows a message for as long as it takes to read.
 * @param {string} message
 */
export function notify(message) {
  const notice = element("notice");
  notice.textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 2000 + 60 * message.length);
}

/**
 * Tells a screen reader what others can see.
 * @param {string} message
 */
export function speak(message) {
  element("spoken").textContent = message;
}

/**
 * @param {string} text
 * @param {string} message
 */
export async function copy(text, message) {
  await navigator.clipboard.writeText(text);
  notify(message);
}

/**
 * Lets the user choose a file. The promise stays pending if none is chosen.
 * @param {string} accept
 * @returns {Promise<File>}
 */
export function chooseFile(accept) {
  const chooser = Object.assign(make("input"), { type: "file", accept });
  return new Promise((resolve) => {
    chooser.onchange = () => chooser.files?.[0] && resolve(chooser.files[0]);
    chooser.click();
  });
}

/** @param {string} phrase */
export function sentence(phrase) {
  return phrase.charAt(0).toUpperCase() + phrase.slice(1) + (/[.?]$/.test(phrase) ? "" : ".");
}

/**
 * `1 move`, or `1,000 moves`.
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
