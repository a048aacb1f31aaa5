// A chart of the distance from the goal, move by move. A click on it chooses a move.

export class Chart {
  #root;
  #plot;
  #moves = 0;

  /**
   * @param {HTMLElement} root
   * @param {(played: number) => void} choose
   */
  constructor(root, choose) {
    this.#root = root;
    this.#plot = /** @type {SVGSVGElement} */ (root.querySelector("svg"));
    this.#plot.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      choose(Math.round(Math.max(0, Math.min(1, (clientX - left) / width)) * this.#moves));
    });
  }

  /**
   * @param {number[]} least The lower bound before each move, and after the last.
   * @param {number[]} most
   * @param {number[]} lost The moves to mark, counting from 1.
   */
  show(least, most, lost) {
    this.#moves = most.length - 1;
    const top = most.reduce((highest, distance) => Math.max(highest, distance), 1);
    const [lower, upper] = [least, most].map((distances) =>
      distances.map((distance, played) => `${played} ${top - distance}`),
    );
    this.#plot.setAttribute("viewBox", `0 0 ${this.#moves} ${top}`);
    this.#draw("band", `M${upper.join("L")}L${lower.toReversed().join("L")}z`);
    this.#draw("distance", `M${upper.join("L")}`);
    this.#draw("lost", lost.map((move) => `M${upper[move - 1]}L${upper[move]}`).join(""));
    const labels = [top, 0, `move ${this.#moves}`];
    this.#root
      .querySelectorAll("span")
      .forEach((label, at) => (label.textContent = `${labels[at]}`));
  }

  /** @param {number | null} played The move at which the board stands, if any. */
  point(played) {
    this.#draw("now", played === null ? "" : `M${played} 0V${this.#plot.viewBox.baseVal.height}`);
  }

  /**
   * @param {string} part
   * @param {string} path
   */
  #draw(part, path) {
    this.#plot.querySelector(`.${part}`)?.setAttribute("d", path);
  }
}
