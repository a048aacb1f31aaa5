//! One board being played, which yields a lesson at every turn.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::super::layout::{SMALL_SIDE, WeightLayout};
use super::super::square::Square;
use super::model::MOVE;
use crate::Direction;
use crate::tiles::Metric;
use crate::tiles::suboptimal::beam::{Beam, Deepened, Scorer};

/// Each lesson's estimate is drawn this far towards the plain distance. Without that, boards on
/// which a rollout is stuck would raise all estimates without end.
const SHRINK: f32 = 0.02;

pub(super) struct Rollout {
    pub(super) board: Square,
    blank: usize,
    /// Moves left before the board is given up, so that stuck boards do not crowd out the rest.
    patience: Option<f32>,
}

impl Rollout {
    /// A scrambled board: near its goal at a `ripeness` of 0, and at any distance from 1 on.
    pub(super) fn new(layout: WeightLayout, ripeness: f32, rng: &mut ChaCha8Rng) -> Self {
        let (rows, columns) = shape(layout, rng);
        // Most goals have the blank in a corner. Any other is turned into the top left quarter.
        let mut coordinate = |length: usize| rng.random_range(0..length.div_ceil(2));
        let anywhere = coordinate(rows) * layout.side + coordinate(columns);
        let blank = if rng.random_ratio(1, 8) { anywhere } else { 0 };
        let mut board = Square::full(layout, rows, columns);
        board.tiles[blank] = layout.cells() as u8;
        let mut rollout = Self { board, blank, patience: None };
        let is_shuffled =
            ripeness >= 1.0 && rng.random_ratio(1, if layout.is_small() { 2 } else { 4 });
        if is_shuffled {
            rollout.shuffle(rng);
        }
        let doublings = if layout.is_small() || is_shuffled { 7.0 } else { 9.0 };
        let longest = 1 << rng.random_range(0..=(doublings * ripeness.min(1.0)) as u32);
        for _ in 0..rng.random_range(1..=longest) {
            // Many directions from each random number; a step off the edge is skipped.
            let bits: u64 = rng.random();
            (0..32)
                .for_each(|step| rollout.step(Direction::ALL[(bits >> (2 * step)) as usize & 3]));
        }
        rollout
    }

    /// Shuffles the tiles by an even number of swaps, which keeps the board solvable.
    fn shuffle(&mut self, rng: &mut ChaCha8Rng) {
        let Square { layout, rows, columns, ref mut tiles } = self.board;
        let cells = (0..rows * columns).map(|at| at / columns * layout.side + at % columns);
        let cells: Vec<_> = cells.filter(|&cell| cell != self.blank).collect();
        let mut odd = false;
        for last in 1..cells.len() {
            let other = rng.random_range(0..=last);
            tiles.swap(cells[last], cells[other]);
            odd ^= other != last;
        }
        if odd {
            tiles.swap(cells[0], cells[1]);
        }
    }

    /// The mirror image in the diagonal, which is just as far from its goal.
    pub(super) fn transposed(&self) -> Square {
        let Square { layout, rows, columns, ref tiles } = self.board;
        let (side, cells) = (layout.side as u8, layout.cells() as u8);
        let mirror = |cell| if cell == cells { cell } else { cell % side * side + cell / side };
        let tiles = (0..cells).map(|cell| mirror(tiles[usize::from(mirror(cell))])).collect();
        Square { layout, rows: columns, columns: rows, tiles }
    }

    pub(super) fn is_done(&self) -> bool {
        self.patience.is_some_and(|moves| moves <= 0.0)
    }

    /// Deepens a `beam` that starts at this board to `depth`, returns the moves that the board seems to
    /// need, and plays on.
    #[inline(always)]
    pub(super) fn look_ahead<G: Scorer>(
        &mut self,
        beam: &mut Beam<G>,
        scorer: &G,
        metric: Metric,
        depth: usize,
        rng: &mut ChaCha8Rng,
    ) -> f32 {
        let plain = if metric == Metric::Multi { 0.5 } else { 1.0 };
        let before = self.distance();
        let patience = self.patience.replace(0.0).unwrap_or(plain * 1.8 * before + 20.0);
        if before == 0.0 {
            return 0.0;
        }
        // The mean over the deeper layers is steadier than the last layer alone.
        let (mut total, mut layers, mut estimate) = (0.0, 0.0, 0.0);
        for moves in 1..=depth {
            if !matches!(beam.deepen(scorer, &|| false), Deepened::Open) {
                return moves as f32;
            }
            if 2 * moves > depth {
                let best = beam.best().map_or(0, |candidate| candidate.score);
                estimate = (best as f32 / MOVE).max(1.0);
                total += moves as f32 + estimate;
                layers += 1.0;
            }
        }
        // Any of the beam's positions, not the best: those are what a search has to judge.
        if let Some(&candidate) = beam.candidates().choose(rng) {
            beam.path_to(candidate).into_iter().for_each(|direction| self.step(direction));
        }
        self.patience = Some(patience - depth as f32);
        total / layers - SHRINK * (estimate - plain * self.distance())
    }

    /// The Manhattan distance.
    fn distance(&self) -> f32 {
        let side = self.board.layout.side as u8;
        let steps = self.board.placed().map(|(tile, cell)| {
            let (tile, cell) = (tile as u8, cell as u8);
            u32::from((cell / side).abs_diff(tile / side) + (cell % side).abs_diff(tile % side))
        });
        steps.sum::<u32>() as f32
    }

    fn step(&mut self, direction: Direction) {
        let (side, blank) = (self.board.layout.side, self.blank);
        let (row, column) = (blank / side, blank % side);
        let open =
            [row > 0, row + 1 < self.board.rows, column > 0, column + 1 < self.board.columns];
        let next = [blank.wrapping_sub(side), blank + side, blank.wrapping_sub(1), blank + 1];
        self.blank = if open[direction as usize] { next[direction as usize] } else { blank };
        self.board.tiles.swap(blank, self.blank);
    }
}

/// The rows and columns of one of the boards that a network is for. Most are square.
fn shape(layout: WeightLayout, rng: &mut ChaCha8Rng) -> (usize, usize) {
    let side = layout.side;
    if layout.is_small() {
        (side, if rng.random_ratio(1, 12) { rng.random_range(3..side) } else { side })
    } else {
        let rows = rng.random_range(SMALL_SIDE + 1..=side);
        (rows, if rng.random_ratio(1, 4) { rng.random_range(5..rows) } else { rows })
    }
}
