// Options and results have the names of the command's flags and of its `--json` fields.

// Engines

export const tiles: Tiles;
export const blocks: Blocks;
export const stones: Stones;
export const duel: Duel;
export const tables: Tables;

/** An engine with a worker of its own. The games that the package exports share one other. */
export function createEngine(options?: EngineOptions): Engine;

export interface EngineOptions {
  /** The most bytes of memory, 256 million by default. */
  memory?: number;
  /** Where tables are kept: a folder in Node, a database in a browser, or `false` for nowhere. */
  storage?: boolean | string;
}

/** It runs one call at a time, in the order that they were made. */
export interface Engine {
  tiles: Tiles;
  blocks: Blocks;
  stones: Stones;
  duel: Duel;
  tables: Tables;
  /** Any operation by the name of its route, such as `tiles/solve`. */
  call(operation: string, request?: CallOptions & Record<string, unknown>): Promise<unknown>;
  /** Ends every call and frees all memory. A later call starts afresh. */
  close(): void;
}

export interface CallOptions {
  /** Stops the work. A search then gives its best answer; other work fails as `stopped`. */
  signal?: AbortSignal;
  /** Called about 20 times a second during long work. */
  onProgress?: (progress: Progress) => void;
  /** The engine's most bytes of memory for this call. A change restarts the engine. */
  memory?: number;
}

/** A field is null until there is something to say. */
export interface Progress {
  seconds: number;
  best: number | null;
  lower_bound: number | null;
  nodes: number | null;
  /** Work of a known size, such as building a table. */
  task: { name: string; done: number; total: number } | null;
  /** Something that changes no answer, such as a damaged table. */
  note: string | null;
}

/** `load` means that one of the package's own files could not be had. */
export type ErrorKind = "input" | "stopped" | "memory" | "storage" | "load" | "internal";

export class GridwitError extends Error {
  private constructor();
  kind: ErrorKind;
  /** The argument or option that is at fault. */
  field?: string;
  /** The place in that field's text, from 1. */
  line?: number;
  column?: number;
  /** The text before the fault, the fault, and the text after it. */
  excerpt?: [string, string, string];
  /** The option that may mend the fault. */
  cure?: { option: string; examples: string[] };
  /** The message without its cure. */
  cause?: string;
}

// What the games share

/** Text, or a file in any common encoding. Node's Buffer is a file too. */
export type Source = string | Blob | ArrayBuffer;
/** A row and a column, from 1. */
export type Cell = [row: number, column: number];
/** Such as `"4x4"` or `[4, 4]`. */
export type Size = string | readonly [rows: number, columns: number];
/** Such as `20`, `"5..30"` or `[5, 30]`. */
export type Distance = number | string | readonly [least: number, most: number];
export type Cells = string | readonly (readonly number[])[];

export interface SearchOptions extends CallOptions {
  /** Go on until the answer is proven shortest. */
  optimal?: boolean;
  /** In seconds. */
  time_limit?: number;
}

/** Where a board began in its text, and what a person should know of how it was read. */
export interface Found {
  line: number;
  notes?: string[];
}

export interface Shape {
  rows: number;
  columns: number;
}

export interface Records<T> {
  records: T[];
  notes?: string[];
}

export interface Picture extends Found {
  format: "svg" | "png" | "gif";
  /** The text of an SVG, or else Base64. */
  picture: string;
}

// Tiles

type Tile = number | string | null;
/** Rows, or flat. In a goal, `"*"` is any tile. */
export type TileBoard = Source | ArrayLike<Tile> | readonly ArrayLike<Tile>[];
/** Letters, or the numbers of the tiles slid. */
export type TileMoves = string | ArrayLike<string | number>;
export type TileMetric = "single" | "multi";
export type Letters = "tile" | "blank";

export interface TileRules extends SearchOptions {
  metric?: TileMetric;
  /** Whose direction a move's letter names. */
  letters?: Letters;
}

export interface TileOptions extends TileRules {
  /** `"last"`, the default, `"first"`, `"snail"` or a board. */
  goal?: TileBoard;
  size?: Size;
  /** The word that stands for the blank. */
  blank?: string | number;
}

export interface SolveOptions extends TileOptions {
  tile_numbers?: boolean;
  steps?: boolean;
}

export interface ScrambleOptions extends Omit<TileOptions, "size"> {
  distance?: number;
  seed?: number;
  unsolvable?: boolean;
}

/** CSV or the like, or an array of boards or of objects. */
export type Table = Source | Uint8Array | readonly (TileBoard | object)[];

export interface TableOptions extends TileOptions {
  column?: string | number;
  goal_column?: string | number;
  moves_column?: string | number;
  header?: boolean;
  pairs?: boolean;
}

/** The record of one board of many, with its other columns. */
export type Row<T> = (T | { error: string }) & { line: number; extra?: Record<string, unknown> };

export interface Position extends Shape {
  /** Flat, with 0 for the blank. */
  tiles: number[];
  goal: string;
}

export interface TileSearch extends Position {
  optimal: boolean;
  letters: Letters;
  metric: TileMetric;
  nodes: number;
  seconds: number;
}

export interface Solved extends TileSearch {
  solvable: true;
  length: number;
  lower_bound: number;
  moves: string;
  tile_numbers?: number[];
  steps?: number[][];
}

export interface Unsolvable extends TileSearch {
  solvable: false;
  length: null;
  lower_bound: null;
  moves: null;
  reason: string;
  reachable_goals: string[];
  /** Two tiles whose exchange makes it solvable. */
  swap: [number, number] | null;
}

export type TileAnswer = Solved | Unsolvable;

export interface Hint {
  /** The distance after the move, if it is known. */
  distance: number | null;
  optimal: boolean;
  lower_bound: number | null;
}

export type TileHints = TileAnswer & {
  /** Every legal move, the best first. */
  hints: (Hint & { move: string; tile: number; cell: Cell })[];
};

export interface Check {
  solves: boolean;
  length: number;
  illegal_move: number | null;
  optimal: boolean | null;
  shortest: number | null;
  excess: number | null;
  lower_bound: number | null;
}

export interface TileCheck extends Position, Check {
  reached: number[];
  remaining: number | null;
  letters: Letters;
  metric: TileMetric;
}

export interface TileGrade extends TileCheck {
  unreadable: string | null;
  solves_with_other_letters: boolean;
}

export interface TileReview extends TileCheck, Found {
  moves: string;
  solvable: boolean;
  proven: boolean;
  /** Before each move, and after the last. */
  distances: (number | null)[];
  lower_bounds: (number | null)[];
  upper_bounds: (number | null)[];
  losses: Loss[];
  phases: Phase[];
}

export interface Loss {
  move: number;
  played: string;
  tile: number;
  better: string | null;
  better_tile: number | null;
  cost: number;
}

export interface Phase {
  name: string;
  start: number;
  end: number;
  finished: boolean;
  length: number;
  shortest: number | null;
  excess: number | null;
  lower_bound: number;
  upper_bound: number | null;
  moves: string | null;
}

export interface Scramble extends Position {
  metric: TileMetric;
  distance: number | null;
  seed: number;
  solvable?: false;
}

export interface TileCensus extends Shape {
  metric: TileMetric;
  goal: string;
  /** The boards at each distance. */
  counts: number[];
  total: number;
  mean: number;
}

export interface TileReading extends Position {
  /** Null is any tile. */
  goal_tiles: (number | null)[];
}

/** A file, or a `data:` URL. */
export type Photo = Source | Uint8Array;

export interface PhotoOptions extends CallOptions {
  finished?: Photo;
  /** Four of `[x, y]` in pixels, clockwise from the top left. */
  corners?: Cells;
  finished_corners?: Cells;
}

export interface PhotoReading extends TileReading {
  solvable: boolean;
  doubtful: Cell[];
  likeliest_swap: [Cell, Cell];
  corners: [x: number, y: number][];
}

export interface Tiles {
  /** A shortest solution, the best one found, or why there is none. */
  solve(board: TileBoard, options?: SolveOptions): Promise<TileAnswer & Found>;
  /** Every shortest solution. */
  all(
    board: TileBoard,
    options?: TileOptions & { max_solutions?: number },
  ): Promise<TileAnswer & Found & { solutions: string[]; complete: boolean }>;
  hint(board: TileBoard, options?: TileOptions): Promise<TileHints & Found>;
  check(board: TileBoard, moves: TileMoves, options?: TileOptions): Promise<TileGrade & Found>;
  /** Where a solution lost ground. */
  review(
    board: TileBoard,
    moves: TileMoves,
    options?: TileOptions & { phases?: "rows" | "fringes" },
  ): Promise<TileReview>;
  read(board: TileBoard, options?: TileOptions): Promise<TileReading & Found>;
  draw(
    board: TileBoard,
    options?: TileOptions & { moves?: TileMoves; format?: Picture["format"] },
  ): Promise<Picture>;
  /** The board in a photograph or a screenshot. */
  readPicture(picture: Photo, size: Size, options?: PhotoOptions): Promise<PhotoReading>;
  solveMany(
    boards: Table,
    options?: TableOptions & SolveOptions,
  ): Promise<Records<Row<TileAnswer>>>;
  hintMany(boards: Table, options?: TableOptions): Promise<Records<Row<TileHints>>>;
  readMany(
    boards: Table,
    options?: TableOptions,
  ): Promise<Records<Row<Position & { moves?: string }>>>;
  /** Checks a table of boards and their moves. */
  grade(attempts: Table, options?: TableOptions): Promise<Records<Row<TileGrade>>>;
  /** Solves a PDDL problem. */
  plan(problem: Source, options?: TileRules): Promise<TileAnswer & { plan: string | null }>;
  checkPlan(problem: Source, plan: Source, options?: TileRules): Promise<TileGrade>;
  /** A random board, at a proven `distance` if one is given. */
  scramble(size: Size, options?: ScrambleOptions): Promise<Scramble>;
  scrambles(
    size: Size,
    options?: Omit<ScrambleOptions, "distance"> & {
      distance?: Distance;
      count?: number;
      unique?: boolean;
    },
  ): Promise<Records<Scramble>>;
  census(size: Size, options?: Omit<TileOptions, "size">): Promise<TileCensus>;
  /** Every board, with its distance. */
  censusList(
    size: Size,
    options?: Omit<TileOptions, "size">,
  ): Promise<Records<Position & { metric: TileMetric; distance: number }>>;
}

// Blocks

/** Rows of text, or rows of characters or numbers. */
export type BlockBoard = Source | readonly (string | ArrayLike<string | number>)[];
export type BlockMoves = string | readonly (string | BlockMove)[];
export type BlockGame = "klotski" | "rush-hour";
export type BlockRules = "free" | "axis";
export type BlockMetric = "step" | "slide" | "path";

export interface BlockOptions extends SearchOptions {
  goal?: BlockBoard;
  game?: BlockGame;
  rules?: BlockRules;
  metric?: BlockMetric;
}

export interface PlayOptions extends BlockOptions {
  /** The moves played so far. */
  moves?: BlockMoves;
}

export interface BlockMove {
  piece: string;
  /** A letter for each cell that it slides. */
  steps: string;
}

export interface BlockPuzzle extends Shape {
  board: string;
  goal: string;
  game: BlockGame | null;
  rules: BlockRules;
  metric: BlockMetric;
}

export interface BlockAnswer extends BlockPuzzle {
  /** Null if it is undecided. */
  solvable: boolean | null;
  length: number | null;
  optimal: boolean;
  lower_bound: number | null;
  moves: BlockMove[] | null;
  reason: string | null;
  stopped: "time" | "memory" | "cancelled" | null;
  nodes: number;
  seconds: number;
}

export interface BlockReading extends Shape, Found {
  board: string;
  goal: string | null;
  game: BlockGame | null;
  rules: BlockRules | null;
  metric: BlockMetric | null;
  cells: string[][];
  goal_cells: string[][] | null;
}

export interface Blocks {
  solve(
    board: BlockBoard,
    options?: PlayOptions & { steps?: boolean },
  ): Promise<BlockAnswer & Found & { steps?: string[] }>;
  hint(
    board: BlockBoard,
    options?: PlayOptions,
  ): Promise<BlockAnswer & Found & { hints: (Hint & BlockMove)[] }>;
  check(
    board: BlockBoard,
    moves: BlockMoves,
    options?: BlockOptions,
  ): Promise<BlockPuzzle & Check & Found & { reached: string }>;
  read(board: BlockBoard, options?: BlockOptions): Promise<BlockReading>;
  draw(board: BlockBoard, options?: PlayOptions & { format?: Picture["format"] }): Promise<Picture>;
  /** The positions that can be reached, by their distance to the goal. */
  census(
    board: BlockBoard,
    options?: BlockOptions,
  ): Promise<BlockPuzzle & Found & { total: number; counts: number[] }>;
  /** A level at a proven distance, of a `game` or with the pieces of a `board`. */
  scramble(
    options: BlockOptions & { distance: Distance; board?: BlockBoard; seed?: number },
  ): Promise<BlockAnswer & { seed: number }>;
}

// Stones and the duel

/** Rows of text, or rows of characters, of numbers, or of booleans with `true` for free. */
export type Grid = Source | readonly (string | ArrayLike<string | number | boolean>)[];
export type Player = "first" | "second";
export type Neighbours = 4 | 6 | 8;
export type FirstStep = "opponent" | "placer";
export type Side = "O" | "X";

export interface StoneOptions extends CallOptions {
  /** The characters of free cells. */
  free?: string | number;
  header?: boolean;
  neighbours?: Neighbours;
  first_step?: FirstStep;
}

export interface AnalysisOptions extends StoneOptions {
  cells?: boolean;
  start?: string | readonly number[];
  map?: boolean;
  certificate?: boolean;
}

export interface Verdict<P> {
  to_move: P;
  winner: P;
  winning_moves: Cell[];
}

/** It has a verdict if a `start` was given. */
export interface Analysis extends Shape, Found, Partial<Verdict<Player>> {
  neighbours: Neighbours;
  first_step: FirstStep;
  free: number;
  movable: number;
  /** The number of cells on which the first stone wins. */
  winning: number;
  seconds: number;
  cells?: Cell[];
  start?: Cell;
  map?: string[];
  partners?: string[];
  certificate?: string;
}

export type CertificateCheck = Found &
  (
    | { valid: true; neighbours: Neighbours; first_step: FirstStep; winning: number }
    | { valid: false; reason: string }
  );

export interface Play extends Found {
  to_move: Player;
  winner: Player;
  /** Both lists are null before the first stone. */
  winning_moves: Cell[] | null;
  legal_moves: Cell[] | null;
  best_move: Cell | null;
}

export interface GameReview<P> extends Found {
  winner_at_start: P;
  moves: {
    number: number;
    player: P;
    cell: Cell;
    winner: P;
    blunder: boolean;
    better: Cell | null;
  }[];
  winner: P;
  over: boolean;
}

export interface Stones {
  solve(grid: Grid, options?: AnalysisOptions): Promise<Analysis>;
  check(grid: Grid, certificate: Source, options?: StoneOptions): Promise<CertificateCheck>;
  /** The game after `moves`, and the best reply. */
  play(grid: Grid, options?: StoneOptions & { moves?: Cells }): Promise<Play>;
  review(grid: Grid, moves: Cells, options?: StoneOptions): Promise<GameReview<Player>>;
  draw(grid: Grid, options?: StoneOptions & { format?: "svg" | "png" }): Promise<Picture>;
  /** The same game on any graph, whose vertices count from 0. */
  solveGraph(
    vertices: number,
    edges: readonly ArrayLike<number>[],
    options?: CallOptions & { first_step?: FirstStep },
  ): Promise<{ winning: number; vertices: number[]; partners: (number | null)[] }>;
}

export type DuelBoard = Source | readonly (string | readonly string[])[];

export interface DuelOptions extends CallOptions {
  to_move?: Side;
  moves?: Cells;
}

export interface Duel {
  solve(board: DuelBoard, options?: DuelOptions): Promise<Verdict<Side> & Found>;
  review(board: DuelBoard, options?: DuelOptions): Promise<GameReview<Side>>;
  read(board: DuelBoard, options?: DuelOptions): Promise<Found & { map: string[]; moves: Cell[] }>;
}

// The tables that speed up searches of tiles

export interface StoredTable {
  name: string;
  description: string;
  bytes: number;
  file: string | null;
}

export interface Tables {
  list(options?: CallOptions): Promise<{ tables: StoredTable[] }>;
  /** Builds the strongest tables for which there is memory, ahead of need. */
  build(size: Size, options?: Omit<TileOptions, "size">): Promise<{ tables: StoredTable[] }>;
  /** Compares each with a fresh build, and discards faulty ones. */
  verify(
    options?: CallOptions,
  ): Promise<{ tables: (StoredTable & { valid: boolean; fault: string | null })[] }>;
  clear(options?: CallOptions): Promise<{ tables: StoredTable[] }>;
}

export {};
