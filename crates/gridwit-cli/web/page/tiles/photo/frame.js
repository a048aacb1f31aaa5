// A picture under a grid, whose four corners the user drags onto the board.

import { arrowOf } from "../../shared/cells.js";
import { element } from "../../shared/dom.js";
import { followDrag, setVariables } from "../../shared/surface.js";
import { isClockwise, perspective } from "./pixels.js";

/** @typedef {import("./pixels.js").Corners} Corners */

/** @type {Record<string, number[]>} */
const WAYS = { L: [-1, 0], R: [1, 0], U: [0, -1], D: [0, 1] };
/** The part of the picture that an arrow key moves a corner, and with Shift. */
const [STEP, LEAP] = [0.005, 0.05];

export class Frame {
  #root = element("photo-frame");
  #handles = [...this.#root.querySelectorAll("button")];
  /** @type {Corners} */
  #corners = [];
  #size = { rows: 0, columns: 0 };

  /** @param {(corners: Corners) => void} onMove */
  constructor(onMove) {
    this.#handles.forEach((handle, corner) => {
      handle.addEventListener("pointerdown", (press) => {
        const { width, height } = this.#root.getBoundingClientRect();
        const moved = (/** @type {PointerEvent} */ { clientX, clientY }) =>
          this.#moved(corner, [
            (clientX - press.clientX) / width,
            (clientY - press.clientY) / height,
          ]);
        followDrag(
          press,
          (event) => this.#draw(moved(event)),
          (isReleased, _, event) => (isReleased ? onMove(moved(event)) : this.#draw(this.#corners)),
        );
      });
      handle.addEventListener("keydown", (event) => {
        const way = WAYS[arrowOf(event) ?? ""];
        if (!way) return;
        event.preventDefault();
        const shift = way.map((sign) => sign * (event.shiftKey ? LEAP : STEP));
        onMove(this.#moved(corner, shift));
      });
    });
  }

  /**
   * @param {import("./pixels.js").Shot | null} shot
   * @param {import("../../shared/cells.js").Size} size
   */
  show(shot, size) {
    this.#root.hidden = !shot;
    if (!shot) return;
    const { image, corners } = shot;
    if (!image.isConnected) this.#root.querySelector("img")?.replaceWith(image);
    setVariables(this.#root, { ratio: image.naturalWidth / image.naturalHeight });
    [this.#corners, this.#size] = [corners, size];
    this.#draw(corners);
  }

  /**
   * @param {number} corner
   * @param {number[]} shift
   */
  #moved(corner, shift) {
    const place = this.#corners[corner].map((at, axis) =>
      Math.max(0, Math.min(1, at + shift[axis])),
    );
    return this.#corners.with(corner, place);
  }

  /** @param {Corners} corners */
  #draw(corners) {
    corners.forEach(([x, y], corner) => setVariables(this.#handles[corner], { x, y }));
    const [{ rows, columns }, map] = [this.#size, perspective(corners)];
    const parts = (/** @type {number} */ cells) =>
      Array.from({ length: cells - 1 }, (_, line) => (line + 1) / cells);
    const seams = [
      ...parts(columns).map((u) => `M${map(u, 0)}L${map(u, 1)}`),
      ...parts(rows).map((v) => `M${map(0, v)}L${map(1, v)}`),
    ];
    const lines = `M${corners.join("L")}Z${isClockwise(corners) ? seams.join("") : ""}`;
    for (const path of this.#root.querySelectorAll("path")) path.setAttribute("d", lines);
  }
}
