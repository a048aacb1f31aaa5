//! Solving the top row a few tiles at a time, each few by a beam search.
//!
//! The score counts every tile's distance, not only that of the few, so the search prefers routes
//! that bring the rest of the board nearer its goal on the way. Only a window around the few is
//! searched, which keeps a position small on a board of any size.

use super::beam::{Beam, Evaluation, Scorer, Step, split_mix_64};
use super::remainder::{Remainder, Spot};
use super::rows;
use super::window::{Slide, Subgrid, SubgridState};
use crate::Direction;
use crate::runtime::{Budget, Stopped};
use crate::tiles::{Board, Metric};

/// A narrower beam too often gets stuck.
pub(super) const LEAST_WIDTH: usize = 60;
/// Tiles so far away that their window would have more cells than this are carried instead.
pub(super) const MOST_CELLS: usize = 600;
/// The most tiles that one search puts home.
const MOST_TARGETS: usize = 4;
/// The cells between the window's edge and whatever must be in it.
const MARGIN: i16 = 3;

/// The cost of a distance `d` along an axis is `d^1.5` times this, for every tile.
const SCALE: i32 = 16;
/// On top of that: for each step between a target and its home,
const AWAY: i32 = 18;
/// for each step between the blank and a target that is not yet home, up to three times,
const REACH: i32 = 3;
/// and for two targets in the top row in the wrong order.
const CONFLICT: i32 = 200;

/// Solves top rows, with a beam of one width.
pub(super) struct Peeler {
    beam: Beam<Stage>,
    stage: Stage,
    metric: Metric,
    /// The targets of one search: a narrow beam copes with fewer.
    few: i16,
}

impl Peeler {
    pub(super) fn new(width: usize, metric: Metric) -> Self {
        let cost = |distance: i32| {
            (SCALE.pow(2) as u64 * u64::from(distance.unsigned_abs()).pow(3)).isqrt() as i32
        };
        let side = Board::MAX_SIDE as i32;
        let stage = Stage {
            window: Subgrid::new(Spot::default(), 0, 0, 0),
            first: 0,
            count: 0,
            gains: (-side..=side).map(|ahead| cost(ahead) - cost(ahead - 1)).collect(),
            variety: (width / 256).next_power_of_two() as u64 - 1,
        };
        let few = MOST_TARGETS as i16 - i16::from(width < 2 * LEAST_WIDTH);
        Self { beam: Beam::new(width, metric), stage, metric, few }
    }

    pub(super) fn expanded(&self) -> u64 {
        self.beam.expanded()
    }

    /// Solves the top row of a board of three rows or more.
    pub(super) fn solve_top_row(
        &mut self,
        board: &mut Remainder,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let mut start = 0;
        while start < board.columns() {
            let left = board.columns() - start;
            // The last two tiles must go together.
            let end = start + if left == self.few + 1 { left - 2 } else { left.min(self.few) };
            let solved = |column| board.home(Spot::new(0, column)) == Spot::new(0, column);
            if !(start..end).all(solved) {
                let stop = || budget.check().is_err();
                let root = self.stage.frame(board, start, end);
                let path = root.and_then(|root| self.beam.solve(&self.stage, root, &stop));
                budget.check()?;
                match path {
                    Some(path) => board.walk(&path),
                    None => rows::place(board, start, end, self.metric),
                }
            }
            start = end;
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct PeelCost {
    /// Where the tiles to be put home stand.
    targets: [Spot; MOST_TARGETS],
    /// The cost of every tile's distance from home, less what it was at the root.
    cost: i32,
    hash: u64,
}

/// One search's window and targets.
struct Stage {
    window: Subgrid,
    /// The targets' homes are `count` cells of the window's top row, from this column.
    first: i16,
    count: usize,
    /// The gain of a slide, by how far ahead the tile's home lies, plus [`Board::MAX_SIDE`].
    gains: Vec<i32>,
    /// Positions that differ only in other tiles than the targets count as one, or else they would
    /// fill the beam and trap it. A wide beam has room to tell them apart by these bits of a hash.
    variety: u64,
}

impl Stage {
    /// Aims at the cells from `start` up to `end`, and returns the root if its window is small.
    fn frame(&mut self, board: &Remainder, start: i16, end: i16) -> Option<SubgridState<PeelCost>> {
        let tiles: Vec<_> = (start..end).map(|column| board.find(Spot::new(0, column))).collect();
        let (mut left, mut right, mut bottom) = (start, end - 1, 0);
        for spot in tiles.iter().chain([&board.blank()]) {
            (left, right) = (left.min(spot.column), right.max(spot.column));
            bottom = bottom.max(spot.row);
        }
        let origin = Spot::new(0, (left - MARGIN).max(0));
        let rows = (bottom + MARGIN + 1).min(board.rows());
        let columns = (right + MARGIN + 1).min(board.columns()) - origin.column;
        if rows as usize * columns as usize > MOST_CELLS {
            return None;
        }
        (self.first, self.count) = (start - origin.column, tiles.len());
        self.window = Subgrid::new(origin, rows, columns, self.first);
        let mut targets = [Spot::default(); MOST_TARGETS];
        for (target, &tile) in targets.iter_mut().zip(&tiles) {
            *target = tile - origin;
        }
        Some(self.window.scene(board, PeelCost { targets, cost: 0, hash: 0 }))
    }

    #[inline(always)]
    fn after(&self, summary: PeelCost, slide: Slide) -> PeelCost {
        PeelCost {
            targets: summary
                .targets
                .map(|target| if target == slide.from { slide.to } else { target }),
            cost: summary.cost - self.gains[(slide.ahead + Board::MAX_SIDE as i16) as usize],
            hash: summary.hash ^ slide.key(),
        }
    }
}

impl Scorer for Stage {
    type Node = SubgridState<PeelCost>;

    #[inline(always)]
    fn exits(&self, scene: &Self::Node) -> u8 {
        self.window.exits(scene)
    }

    #[inline(always)]
    fn peek(&self, nodes: &[Self::Node], steps: &[Step], evaluations: &mut Vec<Evaluation>) {
        evaluations.extend(steps.iter().map(|&Step { node, direction }| {
            let scene = &nodes[usize::from(node)];
            let slide = self.window.slide(scene, direction);
            let PeelCost { targets, cost, hash } = self.after(scene.summary, slide);
            let (mut away, mut reach, mut conflicts) = (0, 0, 0);
            let mut outline =
                split_mix_64((hash & self.variety) << 32 | u64::from(slide.from.bits()));
            for (index, target) in targets[..self.count].iter().enumerate() {
                let steps = target.steps_to(Spot::new(0, self.first + index as i16));
                away += steps;
                reach += target.steps_to(slide.from) * steps.min(3);
                for earlier in &targets[..index] {
                    let on_top = earlier.row | target.row == 0;
                    conflicts += i32::from(on_top & (earlier.column > target.column));
                }
                outline = split_mix_64(outline ^ u64::from(target.bits()));
            }
            let score = cost + AWAY * away + REACH * reach + CONFLICT * conflicts;
            Evaluation { carry: 0, score, hash: outline, solved: away == 0 }
        }));
    }

    #[inline(always)]
    fn slide(&self, scene: &mut Self::Node, direction: Direction) {
        let slide = self.window.slide(scene, direction);
        self.window.apply(scene, slide, self.after(scene.summary, slide));
    }

    fn copy(scene: &mut Self::Node, source: &Self::Node) {
        scene.copy_from(source);
    }
}
