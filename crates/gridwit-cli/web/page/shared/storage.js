// What the browser remembers, as JSON. docs/web.md describes the format.
//
// Each value is written twice: for this tab, so that another tab cannot change what a reload
// finds, and for the next visit.

/** The format's version is in every key, so no release overwrites what it cannot read. */
const PREFIX = "gridwit.1.";

/**
 * @param {string} name
 * @returns {any} null if nothing is remembered.
 */
export function recall(name) {
  const read = (/** @type {Storage} */ storage) => JSON.parse(storage.getItem(PREFIX + name) ?? "");
  return orNull(() => read(sessionStorage)) ?? orNull(() => read(localStorage));
}

/**
 * @param {string} name
 * @param {string} json
 */
export function remember(name, json) {
  for (const kind of /** @type {const} */ (["sessionStorage", "localStorage"])) {
    orNull(() => {
      // If the new value does not fit, the old one must not stand in for it.
      window[kind].removeItem(PREFIX + name);
      window[kind].setItem(PREFIX + name, json);
    });
  }
}

/** Makes each checkbox and menu that has `data-remember` keep its value. */
export function rememberSettings() {
  for (const control of document.querySelectorAll("[data-remember]")) {
    const value = recall(control.id);
    if (control instanceof HTMLInputElement) {
      if (typeof value === "boolean") control.checked = value;
      control.addEventListener("change", () => remember(control.id, `${control.checked}`));
    } else if (control instanceof HTMLSelectElement) {
      if ([...control.options].some((option) => option.value === value)) control.value = value;
      control.addEventListener("change", () => remember(control.id, JSON.stringify(control.value)));
    }
  }
}

/**
 * Storage that is blocked, full or damaged merely forgets.
 * @template T
 * @param {() => T} use
 */
export function orNull(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
