//! The choice of method for one board. No method calls back here.

use std::sync::Arc;
use std::time::Duration;

use super::job::{Job, Outcome};
use super::puzzle::{Puzzle, Terms};
use super::{Answer, Board, Error, Unsolvable, numbered, plain};
use crate::Control;
use crate::runtime::batch::Scheduler;
use crate::runtime::memory::usable_memory;
use crate::runtime::{Budget, Instant, thread_count};

/// The bytes that a search may take, unless the caller says otherwise.
const DEFAULT_MEMORY: u64 = 8_000_000_000;

/// A solver's options.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub(super) terms: Terms,
    pub(super) optimal: bool,
    pub(super) time_limit: Option<Duration>,
    /// As requested: 0 is every core.
    pub(super) threads: usize,
    pub(super) memory: Option<u64>,
    pub(super) control: Control,
    /// The other boards under way, when this solver works for a batch.
    pub(super) batch: Option<Arc<Scheduler>>,
}

impl Settings {
    pub(super) fn puzzle(&self, board: &Board) -> Result<Puzzle, Error> {
        Puzzle::new(board, &self.terms)
    }

    pub(super) fn solve(&self, puzzle: Puzzle) -> Result<Answer, Error> {
        let start = Instant::now();
        let outcome = self.search(&puzzle);
        Answer::new(puzzle, outcome, start.elapsed())
    }

    fn search(&self, puzzle: &Puzzle) -> Outcome {
        if numbered::covers(puzzle) {
            let breadth_first = |job: &Job| plain::solve(puzzle, job);
            return numbered::solve(puzzle, &self.job(), self.optimal, breadth_first);
        }
        if let Some(piece) = cut_off(puzzle) {
            let piece = puzzle.board.name(piece).into();
            return Outcome::unsolvable(Unsolvable::NoRoute { piece });
        }
        plain::solve(puzzle, &self.job())
    }

    /// The same settings with this time limit.
    pub(super) fn within(&self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self.clone() }
    }

    pub(super) fn untimed_budget(&self) -> Budget<'_> {
        Budget::new(&self.control, thread_count(self.threads))
    }

    /// The means for one board, with the time limit running from now.
    pub(super) fn job(&self) -> Job<'_> {
        let budget = self.untimed_budget();
        Job {
            budget: self.time_limit.map_or(budget, |limit| budget.within(limit)),
            memory: self.memory.unwrap_or(DEFAULT_MEMORY).min(usable_memory()),
        }
    }
}

/// A piece that could not get to its target even if it were alone.
fn cut_off(puzzle: &Puzzle) -> Option<usize> {
    puzzle.targets.iter().zip(puzzle.board.anchors()).enumerate().position(
        |(piece, (to, &from))| {
            to.is_some_and(|to| puzzle.lone_distances(piece, to)[usize::from(from)] == u16::MAX)
        },
    )
}
