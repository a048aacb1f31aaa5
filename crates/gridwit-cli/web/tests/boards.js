// Boards that take some work.

/** Shortest in 57 moves, which takes long enough to earn some tables. */
export const FIFTEEN = "8 11 2 13/7 10 3 9/5 14 6 0/12 1 15 4";
/** Every tile is as far from home as can be, which no search proves in a minute. */
export const HARD = Array.from({ length: 25 }, (_, cell) => (25 - cell) % 25).join(" ");
export const SEVEN =
  "18 17 12 10 13 27 36/6 19 4 44 43 41 48/31 32 22 8 7 33 29/24 5 46 45 1 34 26/15 30 28 35 16 20 2/39 40 38 37 0 42 3/21 23 11 25 14 47 9";

export const linkTo = (board) => `#tiles?board=${board.replaceAll(" ", "+")}`;
