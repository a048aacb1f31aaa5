// Turning pointers and the wheel into taps, strokes of the brush, pans and zooms.

/** @typedef {import("./camera.js").Point} Point */

/** How far a pointer may stray, in pixels, and still tap. */
const SLACK = 5;
const FINGER_SLACK = 12;

/**
 * One pointer taps or drags. It brushes as it drags if `canBrush`, and otherwise pans, as do two
 * fingers, the other buttons, and dragging with Shift. A finger brushes only if it sets out
 * sideways on a grid that is all in sight; any other way, it scrolls the page or the grid.
 * @param {HTMLElement} surface
 * @param {object} actions
 * @param {(at: Point) => void} actions.tap
 * @param {() => boolean} actions.canBrush
 * @param {(from: Point, to: Point, isFirst: boolean) => void} actions.brush
 * @param {(right: number, down: number) => void} actions.pan
 * @param {(factor: number, fixed: Point) => void} actions.zoom
 * @param {() => boolean} actions.isZoomed
 * @param {() => boolean} actions.wantsWheel Whether the wheel zooms, or scrolls the page.
 */
export function watchGestures(surface, actions) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {"tap" | "brush" | "pan"} */
  let gesture = "tap";
  /** @type {(event: MouseEvent) => Point} */
  const place = ({ offsetX, offsetY }) => [offsetX, offsetY];
  /** @type {(a: Point, b: Point) => number} */
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
    gesture = pointers.size > 1 || event.button !== 0 || event.shiftKey ? "pan" : "tap";
  });

  surface.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), place(event)];
    const [isFirst, isFinger] = [gesture === "tap", event.pointerType === "touch"];
    if (!from || (isFirst && distance(from, to) < (isFinger ? FINGER_SLACK : SLACK))) return;
    if (isFirst) {
      const isSideways = Math.abs(to[0] - from[0]) > 2 * Math.abs(to[1] - from[1]);
      const isScroll = isFinger && (actions.isZoomed() || !isSideways);
      gesture = actions.canBrush() && !isScroll ? "brush" : "pan";
    }
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((point) => point !== to);
    if (gesture === "brush") return actions.brush(from, to, isFirst);
    actions.pan((to[0] - from[0]) / pointers.size, (to[1] - from[1]) / pointers.size);
    if (other) {
      const factor = (distance(to, other) + 1) / (distance(from, other) + 1);
      actions.zoom(factor, [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
    }
  });

  surface.addEventListener("pointerup", (event) => {
    const at = pointers.get(event.pointerId);
    pointers.delete(event.pointerId);
    if (at && gesture === "tap") actions.tap(at);
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  surface.addEventListener("contextmenu", (event) => event.preventDefault());

  const onWheel = (/** @type {WheelEvent} */ event) => {
    // A pinch on a touchpad comes as the wheel with Ctrl.
    if (!event.ctrlKey && !actions.wantsWheel()) return;
    event.preventDefault();
    actions.zoom(Math.exp(Math.max(-0.3, Math.min(0.3, -event.deltaY / 100))), place(event));
  };
  surface.addEventListener("wheel", onWheel, { passive: false });
}
