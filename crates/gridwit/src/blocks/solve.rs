//! The choice of method for one board. No method calls back here.

use std::sync::Arc;
use std::time::Duration;

use super::job::{Job, Outcome};
use super::puzzle::{Puzzle, Terms};
use super::search::Space;
use super::{Answer, Board, Error, Limit, Unsolvable, numbered};
use crate::Control;
use crate::runtime::batch::Scheduler;
use crate::runtime::memory::usable_memory;
use crate::runtime::{Budget, Instant, thread_count};
use crate::tiles::Tables;

/// The bytes that a search may take, unless the caller says otherwise.
const DEFAULT_MEMORY: u64 = 8_000_000_000;

/// In a batch, searches that need no more bytes than this run side by side.
const SMALL_MEMORY: u64 = 4 << 20;

/// A solver's options.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub(super) terms: Terms,
    pub(super) optimal: bool,
    pub(super) time_limit: Option<Duration>,
    /// As requested: 0 is every core.
    pub(super) threads: usize,
    pub(super) memory: Option<u64>,
    pub(super) tables: Option<Tables>,
    pub(super) control: Control,
    /// The other boards under way, when this solver works for a batch.
    pub(super) batch: Option<Arc<Scheduler>>,
}

impl Settings {
    pub(super) fn puzzle(&self, board: &Board) -> Result<Puzzle, Error> {
        Puzzle::new(board, &self.terms)
    }

    pub(super) fn solve(&self, puzzle: Puzzle) -> Result<Answer, Error> {
        let (outcome, time) = self.search(&puzzle);
        Answer::new(puzzle, outcome, time)
    }

    fn search(&self, puzzle: &Puzzle) -> (Outcome, Duration) {
        if numbered::covers(puzzle) {
            let breadth_first = |job: &Job| {
                let outcome = Space::new(puzzle).solve(job);
                // A solution without its proof is no match for the method's own.
                Outcome { steps: outcome.steps.filter(|_| outcome.limit.is_none()), ..outcome }
            };
            // It plans for all the threads and memory, so a batch's boards go one at a time.
            let _turn = self.batch.as_ref().map(|batch| batch.take_turn());
            let start = Instant::now();
            let outcome = numbered::solve(puzzle, &self.job(), self.optimal, breadth_first);
            return (outcome, start.elapsed());
        }
        if let Some(piece) = cut_off(puzzle) {
            let piece = puzzle.board.name(piece).into();
            return (Outcome::unsolvable(Unsolvable::NoRoute { piece }), Duration::ZERO);
        }
        let lacked_memory = |outcome: &Outcome| outcome.limit == Some(Limit::Memory);
        let search = |job: &Job, is_final: bool| {
            let space = Space::new(puzzle);
            let outcome = space.solve(job);
            if !is_final || !lacked_memory(&outcome) || outcome.steps.is_some() {
                return outcome;
            }
            let Outcome { steps, unsolvable, nodes, .. } = space.solve_somehow(job);
            Outcome { steps, unsolvable, nodes: outcome.nodes + nodes, ..outcome }
        };
        self.in_turn(search, lacked_memory)
    }

    /// Does and times `work`. In a batch it is first tried on one thread and in little memory,
    /// beside other boards. If it `lacked_memory` there, it waits its turn for all the means, and
    /// is told that this try is final.
    pub(super) fn in_turn<T>(
        &self,
        work: impl Fn(&Job, bool) -> T,
        lacked_memory: impl Fn(&T) -> bool,
    ) -> (T, Duration) {
        let (start, job) = (Instant::now(), self.job());
        let Some(batch) = self.batch.as_ref().filter(|_| job.budget.threads > 1) else {
            return (work(&job, true), start.elapsed());
        };
        let threads = job.budget.threads as u64;
        let small = SMALL_MEMORY.min(job.memory / 8 / threads);
        let result = work(&Job { budget: job.budget.with_threads(1), memory: small, ..job }, false);
        let spent = start.elapsed();
        if !lacked_memory(&result) {
            return (result, spent);
        }
        let _turn = batch.take_turn();
        let (start, mut budget) = (Instant::now(), self.untimed_budget());
        if let Some(limit) = self.time_limit {
            budget = budget.within(limit.saturating_sub(spent));
        }
        let result = work(&Job { budget, memory: job.memory - small * (threads - 1), ..job }, true);
        (result, spent + start.elapsed())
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
            tables: self.tables.as_ref(),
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
