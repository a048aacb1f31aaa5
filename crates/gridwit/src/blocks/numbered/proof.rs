//! The iterations of IDA*: which bound to try next, and what the last one will cost.

use super::floor::Hop;
use super::ida::{Finding, Iteration};
use super::patterns::Patterns;
use super::space::Space;
use crate::blocks::job::Job;

/// Less work than this says little of how the tree grows.
const TELLING_WORK: f64 = 200.0;

/// Where the tree grows slowly, bounds are skipped, so that an iteration costs about this many
/// times the one before.
const STEP_UP: f64 = 6.0;

pub(super) struct Proof {
    pub(super) lower_bound: u32,
    /// Positions expanded.
    pub(super) nodes: u64,
    /// Whether an iteration did not fit in memory, which ends the proof.
    pub(super) is_too_large: bool,
    under_way: Option<Iteration>,
    /// The last bound that was refuted, and the moves weighed for that.
    last: (u32, f64),
    /// Whether that was with the present tables.
    is_last_comparable: bool,
    /// The factor by which the work grows with each move more.
    growth: f64,
    /// How far the bound rose last time.
    rise: u32,
}

impl Proof {
    pub(super) fn new(lower_bound: u32) -> Self {
        Self {
            lower_bound,
            nodes: 0,
            is_too_large: false,
            under_way: None,
            last: (lower_bound, 1.0),
            is_last_comparable: false,
            growth: 2.0,
            rise: 0,
        }
    }

    /// Starts the present iteration again, for better tables that give this `estimate`.
    pub(super) fn change_tables(&mut self, estimate: u32) {
        self.lower_bound = self.lower_bound.max(estimate);
        self.last = (self.last.0.max(estimate), (self.last.1 / 4.0).max(1.0));
        (self.under_way, self.is_last_comparable) = (None, false);
    }

    /// A guess at the moves to weigh in refuting `bound`.
    pub(super) fn forecast(&self, bound: u32) -> f64 {
        self.last.1 * self.growth.powf(f64::from(bound) - f64::from(self.last.0))
    }

    /// Weighs about `allowance` moves to raise the lower bound to the length of `best`, or to find
    /// a shorter solution to put there. Returns the moves weighed.
    pub(super) fn advance(
        &mut self,
        (space, patterns, tiles): (&Space, &Patterns, &[u16]),
        best: &mut Vec<Hop>,
        allowance: u64,
        job: &Job,
    ) -> u64 {
        let (stride, mut spent) = (space.stride(), 0);
        while self.lower_bound < best.len() as u32 && spent < allowance && !self.is_too_large {
            let highest = best.len() as u32 - stride;
            let mut iteration = match self.under_way.take() {
                Some(iteration) if iteration.bound <= highest => iteration,
                _ => Iteration::new(space, patterns, tiles, self.next_bound(highest, stride)),
            };
            let (work, nodes) = (iteration.work, iteration.nodes);
            let finding = iteration.run((space, patterns, tiles), allowance - spent, job);
            spent += iteration.work - work + 1;
            self.nodes += iteration.nodes - nodes;
            match finding {
                Finding::Solution(path) => *best = path,
                Finding::Refuted => self.refute(&iteration, stride),
                Finding::TooLarge => self.is_too_large = true,
                Finding::Paused => {
                    self.under_way = Some(iteration);
                    break;
                }
            }
            if job.check().is_err() {
                break;
            }
        }
        spent
    }

    fn next_bound(&self, highest: u32, stride: u32) -> u32 {
        let bounds = self.lower_bound..=highest.min(self.last.0 + 2 * self.rise);
        let is_cheap = |&bound: &u32| self.forecast(bound) <= STEP_UP * self.last.1;
        bounds.step_by(stride as usize).take_while(is_cheap).last().unwrap_or(self.lower_bound)
    }

    fn refute(&mut self, iteration: &Iteration, stride: u32) {
        let (bound, work) = (iteration.bound, iteration.work.max(1) as f64);
        self.rise = bound.saturating_sub(self.last.0).max(stride);
        if self.is_last_comparable && self.last.1 >= TELLING_WORK {
            self.growth = (work / self.last.1).max(1.0).powf(1.0 / f64::from(self.rise));
        }
        (self.last, self.is_last_comparable) = ((bound, work), true);
        self.lower_bound = bound + stride;
    }
}
