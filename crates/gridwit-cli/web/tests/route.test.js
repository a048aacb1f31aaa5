// Routes and bounds that are carried to another position, against breadth-first search.

import assert from "node:assert/strict";
import { test } from "node:test";

import { opposite } from "../page/shared/cells.js";
import { bestFrom, placeOn, reduce } from "../page/shared/route.js";
import { isSolved, reverse, slide, splitMoves } from "../page/tiles/puzzle.js";

const GOAL = { rows: 2, columns: 3, tiles: [1, 2, 3, 4, 5, 0], goal_tiles: [1, 2, 3, 4, 5, 0] };

/** A shortest solution of every solvable board, by its tiles. */
function solveAll(pushes) {
  const found = new Map([[`${GOAL.tiles}`, { puzzle: GOAL, steps: "" }]]);
  for (const { puzzle, steps } of found.values()) {
    for (const push of pushes) {
      const next = slide(puzzle, push);
      if (!next || found.has(`${next.tiles}`)) continue;
      found.set(`${next.tiles}`, { puzzle: next, steps: reverse(push) + steps });
    }
  }
  return found;
}

for (const [name, pushes] of [
  ["single", ["U", "D", "L", "R"]],
  ["multi", ["U", "D", "L", "R", "LL", "RR"]],
]) {
  test(`a carried route solves, and its bound holds, in the ${name} metric`, () => {
    const metric = { inverse: opposite, split: (path) => splitMoves(path, name) };
    const solutions = solveAll(pushes);
    assert.equal(solutions.size, 360);
    let seed = 1;
    const roll = (sides) => (seed = (seed * 48271) % 2147483647) % sides;
    for (const { puzzle: start } of solutions.values()) {
      const routes = [];
      for (let path = ""; path.length < 12;) {
        const [here, puzzle] = [reduce(path, metric), slide(start, path)];
        const { steps } = solutions.get(`${puzzle.tiles}`);
        const distance = metric.split(steps).length;
        if (!routes.length || roll(4) === 0)
          routes.push({ from: here, steps, lowerBound: distance });

        const best = bestFrom(routes, here, metric);
        assert.ok(isSolved(slide(puzzle, best.steps)));
        assert.ok(best.lowerBound <= distance && distance <= best.moves.length);
        const place = placeOn(routes[0], here, metric);
        if (place) assert.equal(place.moves.length - place.played, distance);

        const letter = "UDLR"[roll(4)];
        if (slide(puzzle, letter)) path += letter;
      }
    }
  });
}
