//! What every method is given for one board, and what it gives back.

use serde::Serialize;

use super::Unsolvable;
use super::moves::Step;
use crate::runtime::Budget;
use crate::tiles::Tables;

/// What ended a search before it had a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    Time,
    /// The memory ran out.
    Memory,
    /// The call was cancelled.
    Cancelled,
}

/// The means for the search of one board.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    /// It has the caller's time limit, if there is one.
    pub(super) budget: Budget<'a>,
    /// The bytes that the search may take.
    pub(super) memory: u64,
    /// For the boards that go to `tiles`. `None` stands for the default store.
    pub(super) tables: Option<&'a Tables>,
}

impl Job<'_> {
    /// Fails once the work must stop.
    pub(super) fn check(&self) -> Result<(), Limit> {
        let why =
            || if self.budget.control.is_cancelled() { Limit::Cancelled } else { Limit::Time };
        self.budget.check().map_err(|_| why())
    }
}

/// What a method has found out about a puzzle.
#[derive(Clone, Debug, Default)]
pub(super) struct Outcome {
    /// The best solution found.
    pub(super) steps: Option<Vec<Step>>,
    /// No solution is shorter than this.
    pub(super) lower_bound: u32,
    /// Why there is no solution, if that is proven.
    pub(super) unsolvable: Option<Unsolvable>,
    /// What ended the search, if it did not end by itself.
    pub(super) limit: Option<Limit>,
    /// Positions expanded.
    pub(super) nodes: u64,
}

impl Outcome {
    pub(super) fn unsolvable(why: Unsolvable) -> Self {
        Self { unsolvable: Some(why), ..Self::default() }
    }
}
