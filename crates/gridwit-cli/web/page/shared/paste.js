// The dialog that takes a board as text or as a file. The engine does the reading.

import { wordCure, wordNote } from "./cure.js";
import { chooseFile, element, isOvertaken, make, notify, on, sentence } from "./dom.js";
import { Refusal } from "./refusal.js";

/** The server takes 8 MiB, and JSON needs a little of that. */
const LARGEST_TEXT = 8_000_000;
/** A text area is too slow for more. */
const LONGEST_SHOWN = 100_000;

/**
 * @template S
 * @typedef {object} Form
 * @property {string} title
 * @property {string} example
 * @property {{name: string, label: string, example: string}[]} options Fields that may stay empty.
 * @property {(text: string, options: Record<string, string>, ask: import("./ask.js").Ask) =>
 *   Promise<{change: Partial<S>, notes?: string[]}>} read Gives the change to the state and the
 *   notes on how the text was read, or throws.
 */

const dialog = element("paste", HTMLDialogElement);
const textarea = element("paste-text", HTMLTextAreaElement);
const options = element("paste-options");
const fault = element("paste-error");

/**
 * What the dialog is for. `longText` stands in for the text area while that is empty.
 * @type {{session: import("./session.js").Session<any>, form: Form<any>, longText: string} | null}
 */
let use = null;

/**
 * Makes a screen take boards from its Paste button, from the clipboard, and as dropped files.
 * @template S
 * @param {import("./session.js").Session<S>} session
 * @param {Form<S>} form
 */
export function acceptBoards(session, form) {
  const isShown = () => !element(session.game).hidden;
  on(`${session.game}-paste`, "click", () => openDialog(session, form));
  document.addEventListener("paste", (event) => {
    const [text, { target }] = [event.clipboardData?.getData("text"), event];
    if (!text || !isShown() || dialog.open) return;
    const isNumberField = target instanceof HTMLInputElement && target.type === "number";
    if (isNumberField && /^\s*\d{1,4}\s*$/.test(text)) return;
    event.preventDefault();
    reset(session, form);
    load("The pasted text", async () => text);
  });
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || !isShown() || event.defaultPrevented) return;
    event.preventDefault();
    // Only options that are in sight apply.
    if (!dialog.open) reset(session, form);
    load(file.name, () => textOf(file));
  });
}

/**
 * Opens the dialog. It still holds any text for this form that was not loaded.
 * @template S
 * @param {import("./session.js").Session<S>} session
 * @param {Form<S>} form
 */
export function openDialog(session, form) {
  if (use?.form !== form) reset(session, form);
  fault.replaceChildren();
  dialog.showModal();
}

export function closeDialog() {
  dialog.close();
}

/**
 * @param {import("./session.js").Session<any>} session
 * @param {Form<any>} form
 */
function reset(session, form) {
  use = { session, form, longText: "" };
  element("paste-title").textContent = form.title;
  Object.assign(textarea, { value: "", placeholder: form.example, required: true });
  const fields = form.options.map(({ name, label, example }) => {
    const box = Object.assign(make("input"), { type: "text", name, placeholder: example });
    return Object.assign(make("label", label, box), { className: "field" });
  });
  options.replaceChildren(...fields);
}

/**
 * @param {string} source What to call the text if it is too long to show; empty if it is shown.
 * @param {() => Promise<string>} fetchText
 */
async function load(source, fetchText) {
  if (!use) return;
  const { session, form } = use;
  const filled = [...options.querySelectorAll("input")].filter((box) => box.value);
  const given = Object.fromEntries(filled.map((box) => [box.name, box.value]));
  let [text, notes] = ["", /** @type {string[]} */ ([])];
  fault.replaceChildren();
  try {
    await session.act("Reading…", async (ask) => {
      text = await fetchText();
      checkLength(text.length);
      const reading = await form.read(text, given, ask);
      notes = reading.notes ?? [];
      return reading.change;
    });
    use = null;
    dialog.close();
    if (notes.length) notify(notes.map((note) => sentence(wordNote(note, form))).join(" "));
  } catch (error) {
    if (!(error instanceof Error) || isOvertaken(error)) return;
    if (source) hold(source, text);
    showFault(error, form);
  }
}

/**
 * Makes `text` what Load takes next.
 * @param {string} source
 * @param {string} text
 */
function hold(source, text) {
  if (!use) return;
  const isLong = text.length >= LONGEST_SHOWN;
  use.longText = isLong ? text : "";
  Object.assign(textarea, {
    value: isLong ? "" : text,
    placeholder: isLong ? `${source} is too long to show.\nLoad reads it again.` : use.form.example,
    required: !isLong,
  });
}

/**
 * @param {Error} error
 * @param {Form<any>} form
 */
function showFault(error, form) {
  const { cure, excerpt } = error instanceof Refusal ? error : {};
  fault.replaceChildren(sentence(error.message + (cure ? wordCure(cure, form) : "")));
  if (excerpt?.some(Boolean)) {
    const [before, wrong, after] = excerpt;
    fault.append(make("pre", before, make("mark", wrong || " "), after));
  }
  if (!dialog.open) dialog.showModal();
  [...options.querySelectorAll("input")].find((box) => box.name === cure?.option)?.focus();
}

/** @param {number} length */
function checkLength(length) {
  if (length > LARGEST_TEXT) throw new Error("the page takes up to 8 MB; the command takes more");
}

/**
 * A file's text. Windows often saves UTF-16, which shows in a byte-order mark or in zero bytes.
 * @param {File} file
 */
async function textOf(file) {
  checkLength(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isLittle = bytes[0] === 0xff || bytes[1] === 0;
  const isBig = bytes[0] === 0xfe || bytes[0] === 0;
  return new TextDecoder(isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8").decode(bytes);
}

document.addEventListener("dragover", (event) => event.preventDefault());
on("paste", "cancel", () => use?.session.cancel());
on("paste-close", "click", () => {
  use?.session.cancel();
  dialog.close();
});
on("paste-file", "click", async () => {
  const file = await chooseFile("");
  await load(file.name, () => textOf(file));
});
element("paste-form").addEventListener("submit", (event) => {
  event.preventDefault();
  load("", async () => textarea.value || (use?.longText ?? ""));
});
