// The page's address, which always leads back to the position: `#game?field=value&...`.
//
// This is version 1, which docs/web.md describes. A later release may add fields, but never gives
// one another meaning.

/** Marks the entries of the browser's history that the page wrote itself. */
const OWN = "gridwit";

/** The address as it was last read or written. */
let known = "";

export function readLink() {
  known = location.hash;
  const [game, ...query] = location.hash.slice(1).split("?");
  return { game, fields: new URLSearchParams(query.join("?")), isOwn: history.state === OWN };
}

/**
 * Empty fields are left out.
 * @param {string} game
 * @param {Record<string, string>} fields
 */
export function spellLink(game, fields) {
  const given = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  const query = given.toString().replaceAll("%2F", "/").replaceAll("%2C", ",");
  // Chat programs take a final full stop or star for punctuation.
  return `#${game}?${query.replace(/[.*]$/, (last) => (last === "." ? "%2E" : "%2A"))}`;
}

/** @param {string} link */
export function writeLink(link) {
  // Otherwise the user has just gone elsewhere, and writing would undo that.
  if (location.hash !== known) return;
  history.replaceState(OWN, "", link);
  known = location.hash;
}

/**
 * The value of a link's field that is one of a few; by default the first.
 * @param {URLSearchParams} fields
 * @param {string} name
 * @param {string[]} choices
 */
export function readChoice(fields, name, choices) {
  const value = fields.get(name) ?? choices[0];
  if (!choices.includes(value)) throw new Error(`${name} must be ${choices.join(" or ")}`);
  return value;
}

/**
 * A choice as a link's field: empty for the default.
 * @param {string} value
 * @param {string[]} choices
 */
export function spellChoice(value, choices) {
  return value === choices[0] ? "" : value;
}

/**
 * @param {URLSearchParams} fields
 * @returns {import("./cells.js").Pair[]}
 */
export function readMoves(fields) {
  return (fields.get("moves")?.match(/\S+/g) ?? []).map((move) => {
    const [, row, column] = /^(\d{1,9}),(\d{1,9})$/.exec(move) ?? [];
    if (!row) throw new Error("a move must be ROW,COLUMN");
    return [Number(row), Number(column)];
  });
}
