// Starts the page, and shows the game that the address names.
//
// Each game's folder has a `state.js`, which says what its state is and how that is written, and a
// `screen.js`, which draws a state and turns controls into new ones. Games share only `shared/`,
// where `session.js` holds the state and `engine.js` alone talks to the engine. The page knows how
// pieces slide, but leaves all reading of text and all solving to the engine, so that it cannot
// disagree with the command.

import { BlocksScreen } from "./blocks/screen.js";
import { DuelScreen } from "./duel/screen.js";
import { guardAim } from "./shared/aim.js";
import { connection } from "./shared/ask.js";
import { copy, element, fillTemplates, on } from "./shared/dom.js";
import { readLink } from "./shared/link.js";
import { closeDialog } from "./shared/paste.js";
import { recall, remember, rememberSettings } from "./shared/storage.js";
import { startTheme } from "./shared/theme.js";
import { StonesScreen } from "./stones/screen.js";
import { TilesScreen } from "./tiles/screen.js";

startTheme();
fillTemplates();
rememberSettings();
guardAim();

const screens = [new TilesScreen(), new BlocksScreen(), new StonesScreen(), new DuelScreen()];
const sessions = screens.map(({ session }) => session);
let shown = sessions.find(({ game }) => game === recall("screen")) ?? sessions[0];

/** @param {boolean} isLoading Whether the page has just been loaded. */
function follow(isLoading) {
  const { game, fields, isOwn } = readLink();
  const named = sessions.find((session) => session.game === game);
  shown = named ?? shown;
  closeDialog();
  for (const session of sessions) {
    if (session !== shown) session.leave();
    element(session.game).hidden = session !== shown;
    const tab = document.querySelector(`nav a[href="#${session.game}"]`);
    if (tab) tab.ariaCurrent = session === shown ? "page" : null;
  }
  remember("screen", JSON.stringify(shown.game));
  shown.open(named ? fields : new URLSearchParams(), isLoading && isOwn);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  // Cmd+Y is the browser's own, and a dialog's text has its own history.
  if ((key === "y" && event.metaKey) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) shown.redo();
  else shown.undo();
}

on("copy-link", "click", () => {
  shown.save();
  return copy(location.href, "The link to this position is copied.");
});
// Going back from another game should find this one as it was left.
document.querySelector("nav")?.addEventListener("click", () => shown.save());
document.addEventListener("visibilitychange", () => shown.save());
addEventListener("pagehide", () => shown.save());
addEventListener("keydown", onKey);
addEventListener("hashchange", () => follow(false));
connection.addEventListener("change", () => shown.show());
follow(true);
