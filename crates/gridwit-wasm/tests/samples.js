// Calls of every operation: its name, the fields that go by position, and the options.

import { readFileSync } from "node:fs";

const inputs = new URL("../../gridwit-cli/tests/inputs/", import.meta.url);
const problem = readFileSync(new URL("pddl.pddl", inputs), "utf8");
const [board, unsolvable, grid] = ["4 1 2/5 0 3", "2 1/3 0", "#.#/.../#.#"];
const [cars, duel] = ["..B./AAB./..../....", "XO./OXO"];
const table = "id,board\na,412/503\nb,11/23\nc,21/30";

/** A PPM of four cells, each a wash of colour but for the blank. */
function picture(tiles) {
  const pixels = Array.from({ length: 80 * 80 }, (_, at) => {
    const [x, y] = [at % 80, Math.floor(at / 80)];
    const tile = tiles[2 * Math.floor(y / 40) + Math.floor(x / 40)];
    const [u, v] = [(x % 40) + ((tile - 1) % 2) * 40, (y % 40) + (tile > 2) * 40];
    return tile ? [3 * u, 3 * v, (u * v) % 200] : [0, 0, 0];
  });
  return Buffer.concat([Buffer.from("P6 80 80 255\n"), Buffer.from(pixels.flat())]);
}

export const PICTURES = { mixed: picture([1, 2, 0, 3]), finished: picture([1, 2, 3, 0]) };
const asUrl = (file) => `data:image/x-portable-pixmap;base64,${file.toString("base64")}`;

export const SAMPLES = [
  ["tiles/solve", { board }, { tile_numbers: true, steps: true, letters: "blank" }],
  ["tiles/solve", { board: unsolvable }],
  ["tiles/solve", { board: [8, 6, 7, 2, 5, 4, 3, 0, 1] }, { metric: "multi", size: [3, 3] }],
  ["tiles/solve", { board: "867/254/301" }, { goal: "1 * */* * */* * *" }],
  ["tiles/all", { board: "867/254/301" }, { max_solutions: 2 }],
  ["tiles/hint", { board }],
  ["tiles/hint", { board: unsolvable }],
  ["tiles/check", { board, moves: "RDLLU" }, { optimal: true }],
  ["tiles/check", { board, moves: "UU" }],
  ["tiles/review", { board, moves: "LRRDLLU" }, { phases: "fringes" }],
  ["tiles/review", { board: unsolvable, moves: "R" }],
  ["tiles/read", { board }, { goal: "first" }],
  ["tiles/draw", { board }, { moves: "RD", format: "gif" }],
  [
    "tiles/read_picture",
    { picture: asUrl(PICTURES.mixed), size: "2x2" },
    { finished: asUrl(PICTURES.finished) },
  ],
  ["tiles/solve_many", { boards: table }],
  ["tiles/solve_many", { boards: [board, [1, 2, 0, 3]] }],
  ["tiles/hint_many", { boards: table }, { column: "board" }],
  ["tiles/read_many", { boards: table }],
  [
    "tiles/grade",
    {
      attempts: [
        { board, moves: "RDLLU" },
        { board, moves: "?" },
      ],
    },
  ],
  ["tiles/plan", { problem }],
  ["tiles/check_plan", { problem, plan: "(move t5 c2_1 c2_2)" }],
  ["tiles/scramble", { size: "3x3" }, { distance: 20, seed: 7 }],
  ["tiles/scramble", { size: [9, 9] }, { unsolvable: true, seed: 2 ** 53 - 1 }],
  ["tiles/scrambles", { size: "3x3" }, { distance: [3, 5], count: 2, unique: true, seed: 7 }],
  ["tiles/census", { size: "3x3" }, { metric: "multi" }],
  ["tiles/census_list", { size: "2x2" }],
  ["blocks/solve", { board: "BAAC/BAAC/DEEF/DGHF/I..J" }],
  ["blocks/solve", { board: ["AA#.", "...."] }, { goal: "..../..AA", steps: true }],
  ["blocks/solve", { board: "A#." }, { goal: "..A" }],
  ["blocks/solve", { board: "3 1 2/0 # 4/7 6 5" }, { goal: "last" }],
  ["blocks/hint", { board: cars }, { moves: [{ piece: "B", steps: "D" }] }],
  ["blocks/check", { board: cars, moves: "B:DD A:RR" }, { optimal: true }],
  ["blocks/check", { board: cars, moves: "A:R" }],
  ["blocks/read", { board: cars }],
  ["blocks/read", { board: "A./.B" }],
  ["blocks/draw", { board: cars }],
  ["blocks/census", { board: cars }],
  ["blocks/scramble", {}, { game: "rush-hour", distance: 6, seed: 3 }],
  ["stones/solve", { grid }, { cells: true, map: true, certificate: true, start: [1, 2] }],
  ["stones/solve", { grid: [[true, true, true]] }, { neighbours: 8, first_step: "placer" }],
  ["stones/check", { grid, certificate: "forged" }],
  ["stones/play", { grid }],
  ["stones/play", { grid }, { moves: [[1, 2]] }],
  ["stones/review", { grid, moves: "2,2 1,2" }],
  ["stones/draw", { grid }, { format: "png" }],
  [
    "stones/solve_graph",
    {
      vertices: 3,
      edges: [
        [0, 1],
        [1, 2],
      ],
    },
  ],
  ["duel/solve", { board: duel }, { to_move: "X" }],
  ["duel/review", { board: duel }, { moves: "1,2" }],
  ["duel/read", { board: duel }],
];

/** The game and the function that stand for an operation. */
export const namesOf = (operation) =>
  operation.replace(/_(.)/g, (_, letter) => letter.toUpperCase()).split("/");

export function callSample(games, [operation, positions, options = {}]) {
  const [game, method] = namesOf(operation);
  return games[game][method](...Object.values(positions), options);
}
