//! Suboptimal search: good solutions, quickly, for boards of any size.
//!
//! An [`attempt`] takes a board through as many of these steps as its size calls for:
//!
//! 1. [`sweep`] and [`wander`] bring all tiles near their homes, at under two moves a step;
//! 2. [`peel`] solves outer rows and columns, until what is left is 12x12 or less;
//! 3. [`finish`] solves that by a [`beam`] search, guided by a fitted [`network`].
//!
//! If that beam gets stuck, or the attempt is too brief for one, steps 2 and 3 go on down to 7x7.
//! [`rows`] needs no search and cannot fail. It gives the [`first`] answer, and solves whatever the
//! beams leave.
//!
//! Every step works on a [`Remainder`], the unsolved rectangle, which is turned so that the step
//! needs only one orientation. The test `lengths_are_as_recorded` is the signature of all of this: a
//! refactor keeps its totals, and a change to a search or a network states the new ones.

mod beam;
mod finish;
mod network;
mod peel;
mod plan;
mod remainder;
mod row_end;
mod rows;
mod sweep;
#[cfg(test)]
mod tests;
mod wander;
mod window;

#[cfg(feature = "fit")]
pub use network::fit::fit_weights;
pub(super) use plan::{MEMORY, Plan};

use self::network::{MAX_SIDE, SMALL_SIDE};
use self::peel::Peeler;
use self::remainder::Remainder;
use super::moves::reversed;
use super::puzzle::Puzzle;
use super::{Error, Metric};
use crate::Direction;
use crate::grid::Symmetry;
use crate::runtime::memory::has_room_for;
use crate::runtime::{Budget, Stopped};

/// Fails if the [`first`] answer, which cannot be given up, may not fit in memory.
pub(super) fn check_room(puzzle: &Puzzle) -> Result<(), Error> {
    /// Up to this size an answer takes under a megabyte.
    const SMALL_CELLS: usize = 1024;
    if puzzle.shape.cells() <= SMALL_CELLS {
        return Ok(());
    }
    // A tile's step home takes up to five moves, of a byte each, in a buffer that doubles.
    let needed = 10 * Remainder::new(puzzle).distance() as u64;
    if has_room_for(needed) { Ok(()) } else { Err(Error::OutOfMemory { needed }) }
}

/// Some solution of a solvable puzzle of at least 2x2, in time proportional to its length.
pub(super) fn first(puzzle: &Puzzle, metric: Metric) -> Vec<Direction> {
    row_by_row(Remainder::new(puzzle), metric)
}

/// The solution that `plan` gives for a solvable puzzle of at least 2x2, on one thread. It is the
/// same every time. Counts the positions expanded in `nodes`.
pub(super) fn attempt(
    puzzle: &Puzzle,
    plan: &Plan,
    metric: Metric,
    budget: &Budget,
    nodes: &mut u64,
) -> Result<Vec<Direction>, Stopped> {
    let mut board =
        if plan.backward { Remainder::new(&puzzle.inverse()) } else { Remainder::new(puzzle) };
    if plan.transposed {
        board.turn(Symmetry::TRANSPOSE);
    }
    // A step is worth going on with while it shortens the tiles' way faster than the next would.
    let (wander_yield, sweep_yield) = match (metric, plan.peel_width) {
        (Metric::Single, Some(_)) => (0.55, 0.4),
        (Metric::Single, None) => (0.55, 0.25),
        (Metric::Multi, Some(_)) => (1.2, 0.8),
        (Metric::Multi, None) => (1.2, 0.5),
    };
    if plan.shuttles {
        sweep::shuttle(&mut board, sweep_yield, metric, budget)?;
    }
    if let Some(width) = plan.wander_width {
        wander::run(&mut board, width, wander_yield, metric, budget, nodes)?;
    }
    if let Some(band) = plan.band {
        sweep::run(&mut board, band, sweep_yield, metric, budget)?;
    }
    if let Some(width) = plan.large_width {
        shrink(&mut board, MAX_SIDE, plan.peel_width, metric, budget, nodes)?;
        finish::run(&mut board, width, metric, budget, nodes)?;
    }
    shrink(&mut board, SMALL_SIDE, plan.peel_width, metric, budget, nodes)?;
    finish::run(&mut board, plan.finish_width, metric, budget, nodes)?;
    let path = row_by_row(board, metric);
    Ok(if plan.backward { reversed(&path) } else { path })
}

/// Solves outer lines, by a beam if there is a `width`, until no side is longer than `side`.
fn shrink(
    board: &mut Remainder,
    side: usize,
    width: Option<usize>,
    metric: Metric,
    budget: &Budget,
    nodes: &mut u64,
) -> Result<(), Stopped> {
    if board.distance() == 0 {
        return Ok(());
    }
    let mut peeler = width.map(|width| Peeler::new(width, metric));
    while board.rows().max(board.columns()) as usize > side {
        budget.check()?;
        board.face_next_line();
        match &mut peeler {
            Some(peeler) => peeler.solve_top_row(board, budget)?,
            None => rows::solve_top_row(board, metric),
        }
        board.drop_top_row();
    }
    *nodes += peeler.map_or(0, |peeler| peeler.expanded());
    Ok(())
}

fn row_by_row(mut board: Remainder, metric: Metric) -> Vec<Direction> {
    while board.rows().max(board.columns()) > 2 {
        board.face_next_line();
        rows::solve_top_row(&mut board, metric);
        board.drop_top_row();
    }
    rows::finish_square(&mut board);
    board.into_path()
}
