//! Solving the top row one tile at a time, with no search and no way to fail.
//!
//! The blank walks up to a tile and then circles it, so that the tile advances at three moves a
//! step along a diagonal and five along a line. Wherever two routes are equally long, it takes
//! the one that does the other tiles more good.

use super::remainder::{Remainder, Spot};
use super::row_end::{self, RowEnd};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::tiles::Metric;

/// The eight cells around a tile, clockwise, each with the step to the next.
///
/// ```text
/// 7 0 1
/// 6 . 2
/// 5 4 3
/// ```
const RING: [(Spot, Direction); 8] = [
    (Spot::new(-1, 0), Right),
    (Spot::new(-1, 1), Down),
    (Spot::new(0, 1), Down),
    (Spot::new(1, 1), Left),
    (Spot::new(1, 0), Left),
    (Spot::new(1, -1), Up),
    (Spot::new(0, -1), Up),
    (Spot::new(-1, -1), Right),
];

/// The place in [`RING`] of the cell that lies in each direction from the tile.
const SIDES: [usize; 4] = [0, 4, 6, 2];

/// A tile more steps than this from its target is outside the row's end and clear of a held tile.
const NEAR: i32 = 6;

/// Solves the top row of a board of three rows or more.
pub(super) fn solve_top_row(board: &mut Remainder, metric: Metric) {
    place(board, 0, board.columns(), metric);
}

/// Solves the top row's cells from `start` up to `end`, given that those before are solved.
///
/// There must be three rows or more. The row's last two cells can only be solved together, so
/// neither `start` nor `end` may fall between them.
pub(super) fn place(board: &mut Remainder, start: i16, end: i16, metric: Metric) {
    Porter { board, metric, solved: start, held: None, near: NEAR }.solve_up_to(end);
}

/// Solves a 2x2 board, whose positions lie on one cycle of twelve, by the shorter way round.
pub(super) fn finish_square(board: &mut Remainder) {
    board.face(Remainder::blank);
    for [a, b] in [[Right, Down], [Down, Right]] {
        let half_way = [a, b, a.opposite(), b.opposite(), a, b];
        for direction in half_way {
            if board.distance() > 0 {
                board.step(direction);
            }
        }
        if board.distance() > 0 {
            board.walk_back(&half_way);
        }
    }
}

/// Moves tiles about without disturbing the solved part of the top row.
struct Porter<'a> {
    board: &'a mut Remainder,
    metric: Metric,
    /// How many cells of the top row are solved.
    solved: i16,
    /// One more cell that must not be disturbed.
    held: Option<Spot>,
    /// Within so many steps of its target, a tile is not hauled.
    near: i32,
}

/// A way for the blank to go round a tile.
#[derive(Clone, Copy)]
struct Detour {
    from: usize,
    steps: usize,
    clockwise: bool,
}

impl Detour {
    /// Each step, with the cell that it reaches as seen from the tile.
    fn steps(self) -> impl Iterator<Item = (Direction, Spot)> {
        (0..self.steps).map(move |step| {
            if self.clockwise {
                (RING[(self.from + step) % 8].1, RING[(self.from + step + 1) % 8].0)
            } else {
                let (reached, back) = RING[(self.from + 7 - step) % 8];
                (back.opposite(), reached)
            }
        })
    }
}

impl Porter<'_> {
    fn solve_up_to(mut self, end: i16) {
        let last = self.board.columns() - 1;
        for column in self.solved..end.min(last - 1) {
            let home = Spot::new(0, column);
            self.carry(home, home, |_, _| false);
            self.solved += 1;
        }
        if end > last {
            self.finish_row();
        }
    }

    /// Brings the row's last two tiles near their homes, where a small search finishes the job.
    fn finish_row(&mut self) {
        let end = RowEnd::of(self.board);
        let [first, second] = end.homes();
        if self.board.home(first) == first && self.board.home(second) == second {
            return;
        }
        let gathered = |board: &Remainder, tile| end.contains(tile) && end.contains(board.blank());
        self.carry(first, second, |board, tile| {
            gathered(board, tile) && end.contains(board.find(second))
        });
        self.held = Some(second);
        self.carry(second, second.next(Down), gathered);
        // Both tiles may have been in the window all along, and the blank not.
        while !end.contains(self.board.blank()) {
            self.approach(second);
        }
        row_end::finish(self.board, end);
    }

    /// Takes the tile that belongs at `home` to `target`, or until `enough` accepts its cell.
    fn carry(&mut self, home: Spot, target: Spot, enough: impl Fn(&Remainder, Spot) -> bool) {
        let mut tile = self.board.find(home);
        while tile != target && !enough(self.board, tile) {
            let offset = self.board.blank() - tile;
            match RING.iter().position(|&(cell, _)| cell == offset) {
                Some(place) => {
                    tile = self.advance(tile, target, place);
                    tile = self.haul(tile, target);
                }
                None => self.approach(tile),
            }
        }
    }

    /// Goes on as [`advance`](Self::advance) would, while `tile` is far from `target` and from all
    /// that is in the way. The blank must be just behind it. Most of a large board's moves are these.
    fn haul(&mut self, mut tile: Spot, target: Spot) -> Spot {
        let behind = self.board.blank() - tile;
        let found = Direction::ALL.into_iter().find(|&way| Spot::unit(way.opposite()) == behind);
        let mut heading = found.expect("the blank has just left the tile's cell");
        let (rows, columns) = (2..self.board.rows() - 1, 1..self.board.columns() - 1);
        while rows.contains(&tile.row)
            && columns.contains(&tile.column)
            && tile.steps_to(target) > self.near
        {
            let clockwise = [Right, Left, Up, Down][heading as usize];
            let (back, aside) = (heading.opposite(), tile.ahead(target, clockwise));
            if aside != 0 {
                let side = if aside > 0 { clockwise } else { clockwise.opposite() };
                self.board.walk_on([side, heading, side.opposite()]);
                heading = side;
            } else {
                let blank = self.board.blank();
                let gain = |side: Direction| {
                    let beside = tile.next(side);
                    self.gain(blank.next(side), side)
                        + self.gain(beside, heading)
                        + self.gain(beside.next(heading), heading)
                        + self.gain(tile.next(heading), side.opposite())
                };
                let other = clockwise.opposite();
                let side = if gain(clockwise) > gain(other) { clockwise } else { other };
                self.board.walk_on([side, heading, heading, side.opposite(), back]);
            }
            tile = tile.next(heading);
        }
        tile
    }

    /// Takes the blank one step nearer to `tile`.
    fn approach(&mut self, tile: Spot) {
        let blank = self.board.blank();
        let gap = tile - blank;
        let merit = |&direction: &Direction| match self.metric {
            Metric::Single => self.gain(blank.next(direction), direction),
            // Turning costs a push, so go by one axis and then the other.
            Metric::Multi => i32::from(direction.is_vertical()),
        };
        let open = towards(gap).filter(|&direction| self.is_free(blank.next(direction)));
        let direction = open.max_by_key(merit).expect("solved cells never block both ways");
        self.board.step(direction);
    }

    /// Moves `tile` one step nearer to `target`, from the blank's `place` in the ring around it.
    fn advance(&mut self, tile: Spot, target: Spot, place: usize) -> Spot {
        let mut best = None;
        for direction in towards(target - tile) {
            let ahead = (SIDES[direction as usize] + 8 - place) % 8;
            for (steps, clockwise) in [(ahead, true), (8 - ahead, false)] {
                let detour = Detour { from: place, steps, clockwise };
                // Among equals, shorten the longer leg: that leaves the most diagonal steps.
                let rank = (-(steps as i16), tile.ahead(target, direction));
                if best.is_some_and(|((other, _), _, _)| other > rank) {
                    continue;
                }
                let gain = detour.steps().try_fold(0, |sum, (step, cell)| {
                    self.is_free(tile + cell).then(|| sum + self.gain(tile + cell, step))
                });
                let Some(gain) = gain else { continue };
                if best.is_none_or(|(other, _, _)| other < (rank, gain)) {
                    best = Some(((rank, gain), detour, direction));
                }
            }
        }
        let (_, detour, direction) = best.expect("solved cells cut the ring in one place at most");
        detour.steps().for_each(|(step, _)| self.board.step(step));
        self.board.step(direction.opposite());
        tile.next(direction)
    }

    /// How much the tile at `spot` wants the slide that it gets when the blank enters by `step`.
    fn gain(&self, spot: Spot, step: Direction) -> i32 {
        i32::from(spot.ahead(self.board.home(spot), step.opposite()))
    }

    fn is_free(&self, spot: Spot) -> bool {
        let solved = spot.row == 0 && spot.column < self.solved;
        self.board.contains(spot) && !solved && self.held != Some(spot)
    }
}

/// The one or two directions that shorten `gap`.
fn towards(gap: Spot) -> impl Iterator<Item = Direction> {
    let vertical = (gap.row != 0).then_some(if gap.row < 0 { Up } else { Down });
    let horizontal = (gap.column != 0).then_some(if gap.column < 0 { Left } else { Right });
    vertical.into_iter().chain(horizontal)
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::{Metric, NEAR, Porter, Remainder};
    use crate::tiles::Goal;
    use crate::tiles::puzzle::Puzzle;
    use crate::tiles::testing::{random_solvable, rng, shape};

    #[test]
    fn hauling_makes_the_moves_of_single_steps() {
        let rng = &mut rng(1);
        for _ in 0..200 {
            let size = shape(rng.random_range(3..30), rng.random_range(2..30));
            let goal = Goal::Last.board(size).unwrap();
            let puzzle = Puzzle::new(&random_solvable(&goal, rng), &goal);
            let [hauled, plain] = [NEAR, i32::MAX].map(|near| {
                let mut board = Remainder::new(&puzzle);
                let (metric, end) = (Metric::Single, board.columns());
                Porter { board: &mut board, metric, solved: 0, held: None, near }.solve_up_to(end);
                board.into_path()
            });
            assert_eq!(hauled, plain, "{puzzle:?}");
        }
    }
}
