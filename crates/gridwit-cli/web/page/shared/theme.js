// Light and dark: the system's choice, until the user makes another.

import { on } from "./dom.js";
import { orNull } from "./storage.js";

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export function startTheme() {
  root.dataset.theme = orNull(() => localStorage.getItem("theme")) ?? "";
  on("theme", "click", () => {
    const system = prefersDark.matches ? "dark" : "light";
    const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    const theme = next === system ? "" : next;
    root.dataset.theme = theme;
    orNull(() => localStorage.setItem("theme", theme));
  });
}

/** @param {() => void} action */
export function onThemeChange(action) {
  prefersDark.addEventListener("change", action);
  new MutationObserver(action).observe(root, { attributeFilter: ["data-theme"] });
}

/**
 * The present red, green and blue of one of theme.css's colours.
 * @param {string} name
 */
export function themeColour(name) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.cssText = `color: var(--${name}); forced-color-adjust: none`;
  const channels = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [];
  probe.remove();
  return channels.slice(0, 3).map(Number);
}
