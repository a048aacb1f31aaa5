//! Breadth-first search over bitsets: how many boards lie at each distance from the goal.
//!
//! A set of boards is one bitset of [ranks](super::order) for each cell of the blank. A sideways
//! move is then an OR of two bitsets, and any other stays within a column, so threads take columns.

use super::order::Shift;
use crate::grid::Symmetry;
use crate::rank::permutation::factorial;
use crate::runtime::memory::has_room_for;
use crate::runtime::{Budget, Stopped};
use crate::tiles::error::CENSUS_BITS_A_BOARD;
use crate::tiles::{Error, Metric};
use crate::{Direction, Progress, Shape};

/// Boards by column and row of the blank.
type Set = Vec<Vec<CellLayer>>;

/// The boards at one distance that have the blank in one cell.
struct CellLayer {
    bits: Vec<u64>,
    count: u64,
}

/// What every column's work reads.
struct Expansion<'a> {
    shape: Shape,
    metric: Metric,
    shifts: &'a [[Shift; 2]],
    frontier: &'a Set,
}

/// A breadth-first search from the goal, one distance at a time.
pub(crate) struct BreadthFirst {
    /// The shape as the caller has it, and how the search turns it.
    given: (Shape, Symmetry),
    shape: Shape,
    home: usize,
    metric: Metric,
    shifts: Vec<[Shift; 2]>,
    frontier: Set,
    next: Set,
    seen: Set,
    counts: Vec<u64>,
}

impl BreadthFirst {
    /// The most cells that a search takes on.
    pub(crate) const MOST_CELLS: usize = 12;

    /// The search at distance 0, on a shape that is not a line, if it fits in `memory` bytes.
    pub(crate) fn new(
        shape: Shape,
        blank_home: usize,
        metric: Metric,
        memory: u64,
    ) -> Result<Self, Error> {
        let needed = factorial(shape.cells()) as u64 / 2 * CENSUS_BITS_A_BOARD / 8;
        if needed > memory || !has_room_for(needed) {
            return Err(Error::OutOfMemory { needed });
        }
        let given = (shape, Symmetry::canonical(shape, blank_home));
        let (shape, home) = (given.1.shape(shape), given.1.cell(shape, blank_home));
        let words = factorial(shape.cells() - 1).div_ceil(64) + 1;
        let [mut frontier, next, mut seen] = std::array::from_fn(|_| -> Set {
            let column =
                |_| (0..shape.rows()).map(|_| CellLayer { bits: vec![0; words], count: 0 });
            (0..shape.columns()).map(column).map(Iterator::collect).collect()
        });
        let (row, column) = shape.split(home);
        for layer in [&mut frontier[column][row], &mut seen[column][row]] {
            (layer.bits[0], layer.count) = (1, 1);
        }
        let shifts = Shift::all(shape);
        Ok(Self { given, shape, home, metric, shifts, frontier, next, seen, counts: vec![1] })
    }

    /// Goes on to `distance`, or to the greatest there is, and returns the number of boards at each
    /// distance up to there. Progress is reported as the task `name`.
    pub(crate) fn reach(
        &mut self,
        distance: u32,
        name: &str,
        budget: &Budget,
    ) -> Result<&[u64], Stopped> {
        let total = factorial(self.shape.cells()) as u64 / 2;
        let report =
            |done| budget.control.report(|| Progress::Task { name: name.into(), done, total });
        let mut going = Ok(true);
        while going == Ok(true) && self.counts.len() <= distance as usize {
            report(self.counts.iter().sum());
            going = self.advance(budget);
        }
        report(total);
        going.map(|_| &self.counts[..])
    }

    /// Moves the frontier one further, unless nothing lies there.
    fn advance(&mut self, budget: &Budget) -> Result<bool, Stopped> {
        let Self { shape, metric, .. } = *self;
        let expansion = Expansion { shape, metric, shifts: &self.shifts, frontier: &self.frontier };
        let columns = self.next.iter_mut().zip(&mut self.seen).enumerate();
        budget
            .map(columns, |(column, (next, seen))| expansion.advance(column, next, seen, budget))?;
        let count = self.next.iter().flatten().map(|layer| layer.count).sum();
        if count > 0 {
            self.counts.push(count);
            std::mem::swap(&mut self.frontier, &mut self.next);
        }
        Ok(count > 0)
    }

    /// The shape as the caller has it, the caller's cell for each of the search's, and the blank's
    /// home among the search's.
    pub(super) fn orientation(&self) -> (Shape, Vec<u16>, usize) {
        let (given, symmetry) = self.given;
        let mut source = vec![0; given.cells()];
        (0..given.cells()).for_each(|cell| source[symmetry.cell(given, cell)] = cell as u16);
        (given, source, self.home)
    }

    /// The ranks of the boards at the distance reached that have the blank in this cell.
    pub(super) fn ranks(&self, blank: usize) -> &[u64] {
        let (row, column) = self.shape.split(blank);
        &self.frontier[column][row].bits
    }
}

impl Expansion<'_> {
    /// Finds the boards at the next distance that have the blank in `column`.
    fn advance(
        &self,
        column: usize,
        next: &mut [CellLayer],
        seen: &mut [CellLayer],
        budget: &Budget,
    ) -> Result<(), Stopped> {
        for layer in next.iter_mut().filter(|layer| layer.count > 0) {
            layer.bits.fill(0);
        }
        let rows = self.shape.rows();
        let downs = (1..rows).map(|to| (to - 1, to, Direction::Down));
        let ups = (1..rows).rev().map(|from| (from, from - 1, Direction::Up));
        let mut touched = vec![false; rows];
        for (from, to, direction) in downs.chain(ups) {
            budget.check()?;
            let shift = &self.shifts[from.min(to) * self.shape.columns() + column];
            let (shift, start) = (&shift[direction as usize], &self.frontier[column][from]);
            let [passing, arrived] = next.get_disjoint_mut([from, to]).expect("two rows");
            if self.metric == Metric::Multi && touched[from] {
                // A push goes on through the boards that it has just found.
                let found = passing.bits.iter().zip(&seen[from].bits).map(|(new, old)| new & !old);
                let words = found.zip(&start.bits).map(|(found, start)| found | start);
                shift.apply_to_set(words, &mut arrived.bits);
                touched[to] = true;
            } else if start.count > 0 {
                shift.apply_to_set(start.bits.iter().copied(), &mut arrived.bits);
                touched[to] = true;
            }
        }
        for (row, (next, seen)) in next.iter_mut().zip(seen).enumerate() {
            for beside in self.beside(row, column) {
                next.bits.iter_mut().zip(&beside.bits).for_each(|(word, other)| *word |= other);
                touched[row] = true;
            }
            next.count = if touched[row] { keep_new(&mut next.bits, &mut seen.bits) } else { 0 };
        }
        Ok(())
    }

    /// The frontier's boards from which one sideways move brings the blank to this cell.
    fn beside(&self, row: usize, column: usize) -> impl Iterator<Item = &CellLayer> {
        let reach = 1..=self.metric.longest_push(self.shape);
        (0..self.shape.columns())
            .filter(move |other| reach.contains(&other.abs_diff(column)))
            .map(move |other| &self.frontier[other][row])
            .filter(|layer| layer.count > 0)
    }
}

/// Takes what was `seen` out of `found`, marks the rest as seen, and counts it.
fn keep_new(found: &mut [u64], seen: &mut [u64]) -> u64 {
    let keep = |(found, seen): (&mut u64, &mut u64)| {
        *found &= !*seen;
        *seen |= *found;
        u64::from(found.count_ones())
    };
    found.iter_mut().zip(seen).map(keep).sum()
}
