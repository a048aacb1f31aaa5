// What keeps a click or a key from landing where the user did not aim it.

/**
 * A label and its field are one control.
 * @param {EventTarget | null} target
 */
function controlOf(target) {
  if (!(target instanceof Element)) return null;
  return target.closest("label") ?? target.closest("button, select, input, [data-at]");
}

export function guardAim() {
  // The first half of a double click may bring another control under the pointer.
  /** @type {Element | null} */
  let first = null;
  for (const type of /** @type {const} */ (["mousedown", "click"])) {
    const guard = (/** @type {MouseEvent} */ event) => {
      const control = controlOf(event.target);
      if (event.detail === 1) first = control;
      if (event.detail !== 2 || !control || control === first) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener(type, guard, { capture: true });
  }

  // After a choice with the pointer, the arrow keys are meant for the board, not the next choice.
  let isPointing = false;
  addEventListener("pointerdown", () => (isPointing = true), { capture: true });
  addEventListener("keydown", () => (isPointing = false), { capture: true });
  const focusBoard = (/** @type {EventTarget | null} */ target, /** @type {string} */ kinds) => {
    if (!isPointing || !(target instanceof Element) || !target.closest(kinds)) return;
    const board = target.closest(".screen")?.querySelector("[role=application]");
    if (board instanceof HTMLElement) board.focus({ preventScroll: true });
  };
  addEventListener("click", ({ target }) => focusBoard(target, ".choice"));
  addEventListener("change", ({ target }) => focusBoard(target, "select"));
}
