//! What every method is given for one board, and what it gives back.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::Metric;
use crate::Direction;
use crate::runtime::Budget;
use crate::store::Store;

/// The means for the search of one board.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) metric: Metric,
    pub(crate) store: &'a Store,
    pub(crate) budget: Budget<'a>,
    /// Ends the search once its nodes have nominally taken this long. Unlike a deadline, it falls
    /// on the same node in every run.
    pub(crate) effort: Option<Duration>,
    /// In a batch, the number of boards that share the budget's threads.
    pub(crate) boards_under_way: Option<&'a AtomicUsize>,
    /// Has a turn to find a shorter solution before each exhaustive iteration of a proof.
    pub(crate) interlude: Option<&'a (dyn Fn(&mut Outcome) + Sync)>,
}

impl<'a> Job<'a> {
    /// The budget with this board's present share of the threads.
    pub(crate) fn fair_budget(&self) -> Budget<'a> {
        let boards = self.boards_under_way.map_or(1, |count| count.load(Ordering::Relaxed));
        self.budget.with_threads(self.budget.threads / boards.max(1))
    }
}

/// What is known about a solvable puzzle. Searches take one and improve it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    /// The blank's steps in the best solution so far.
    pub(crate) path: Option<Vec<Direction>>,
    /// No solution is shorter than this.
    pub(crate) lower_bound: u32,
    /// Positions expanded.
    pub(crate) nodes: u64,
    /// Time spent building and loading tables.
    pub(crate) table_time: Duration,
    /// Whether the last search found its way from the goal to be the cheaper.
    pub(crate) prefers_backward: bool,
}

impl Outcome {
    /// The outcome for a `path` that is known to be shortest.
    pub(crate) fn proven(path: Vec<Direction>, metric: Metric) -> Self {
        Self { lower_bound: metric.length(&path), path: Some(path), ..Self::default() }
    }

    /// The length of the best solution so far.
    pub(crate) fn length(&self, metric: Metric) -> Option<u32> {
        self.path.as_deref().map(|path| metric.length(path))
    }

    pub(crate) fn is_proven(&self, metric: Metric) -> bool {
        self.length(metric).is_some_and(|length| length <= self.lower_bound)
    }
}
