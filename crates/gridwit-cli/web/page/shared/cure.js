// The engine ends some messages by asking for an option. These put that in the page's terms.

/** @typedef {{options: {name: string, label: string}[]}} Form A paste dialog's fields. */

/**
 * The end of a message that asks for an option.
 * @param {import("./refusal.js").Cure} cure
 * @param {Form} form
 */
export function wordCure({ option, examples }, form) {
  if (option === "game" && examples.includes("blocks")) return ": the Blocks screen";
  const field = form.options.find(({ name }) => name === option);
  if (!field) return "; only the command can be told that";
  const values = examples.map((example) => (example === " " ? "a space" : example)).join(" or ");
  return `${values && `, such as ${values},`} in the field “${field.label.split(",")[0]}”`;
}

/**
 * A note, whose option is spelled as JSON: `such as "size": "3x3"`, or ``with `size` ``.
 * @param {string} note
 * @param {Form} form
 */
export function wordNote(note, form) {
  return note
    .replace(/ with `(\w+)`$/, (_, option) => wordCure({ option, examples: [] }, form))
    .replace(/, such as "(\w+)": ".*"$/, (ending, option) => {
      const examples = [...ending.matchAll(/"\w+": "(.*?)"(?= or |$)/g)].map(([, value]) => value);
      return wordCure({ option, examples }, form);
    });
}
