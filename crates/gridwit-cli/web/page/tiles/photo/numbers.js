// A field over each cell of the user's picture, for tiles that have numbers.

import { arrowOf, step, toPair } from "../../shared/cells.js";
import { element, input, make, on } from "../../shared/dom.js";
import { setVariables } from "../../shared/surface.js";
import { faultyCells, tapNumber } from "./state.js";

/** @typedef {import("./state.js").Numbers} Numbers */
/** @typedef {import("../../shared/cells.js").Size} Size */

export class NumbersView {
  #root = element("photo-numbers");
  /** @type {HTMLInputElement[]} */
  #fields = [];
  /** @type {Numbers | null} */
  #numbers = null;
  #onChange;

  /** @param {(numbers: Numbers) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    on("photo-entry", "change", () => this.#setKeyboard());
  }

  /**
   * @param {Numbers | null} numbers
   * @param {Size} size
   */
  show(numbers, size) {
    this.#numbers = numbers;
    this.#root.hidden = !numbers;
    if (!numbers) return;
    const { sheet, entries } = numbers;
    if (!sheet.isConnected) {
      this.#fields = entries.map((_, cell) => this.#makeField(size, cell));
      this.#root.replaceChildren(sheet, ...this.#fields);
      setVariables(this.#root, size);
      this.#setKeyboard();
    }
    const faulty = faultyCells(entries);
    this.#fields.forEach((field, cell) => {
      if (field.value.trim() !== entries[cell]) field.value = entries[cell];
      field.ariaInvalid = String(faulty.includes(cell));
    });
  }

  /** While cells are tapped, a phone's keyboard would cover them. */
  #setKeyboard() {
    const mode = input("photo-tap").checked ? "none" : "numeric";
    for (const field of this.#fields) field.inputMode = mode;
  }

  /**
   * @param {Size} size
   * @param {number} cell
   */
  #makeField(size, cell) {
    const [row, column] = toPair(size, cell);
    const field = Object.assign(make("input"), { ariaLabel: `Row ${row}, column ${column}` });
    Object.assign(field, { maxLength: 2, autocomplete: "off", placeholder: " " });
    const change = (/** @type {(entries: string[]) => string[]} */ edit) =>
      this.#numbers && this.#onChange({ ...this.#numbers, entries: edit(this.#numbers.entries) });
    field.addEventListener("input", () => change((all) => all.with(cell, field.value.trim())));
    field.addEventListener("click", () => {
      if (input("photo-tap").checked) change((all) => tapNumber(all, cell));
      else field.select();
    });
    field.addEventListener("keydown", (event) => {
      const letter = arrowOf(event);
      if (!letter && event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      const next = this.#fields[letter ? (step(size, cell, letter, 1) ?? cell) : cell + 1] ?? field;
      next.focus();
      next.select();
    });
    return field;
  }
}
