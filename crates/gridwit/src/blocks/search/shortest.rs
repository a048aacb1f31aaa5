//! A shortest solution, by breadth-first search.
//!
//! It starts from the board alone. Once the positions that meet the goal are fewer than its last
//! layer, a second search starts from those, and whichever has the smaller layer goes on.
//!
//! A search that grows large is interrupted for a short best-first search. Its solution is the
//! answer if time or memory runs out, and meanwhile prunes the positions that cannot beat it
//! (breadth-first heuristic search, Zhou and Hansen 2004).

use std::time::Duration;

use super::advance::{Means, Wishes, Workshop};
use super::bound::Bound;
use super::encoding::{Encoding, Key};
use super::layer::Layer;
use super::ledger::List;
use super::sweep::Sweep;
use super::{best_first, goals, steps};
use crate::Progress;
use crate::blocks::job::Outcome;
use crate::blocks::puzzle::Puzzle;
use crate::blocks::{Limit, Unsolvable};
use crate::runtime::Instant;

/// The words of children after which a search counts as large: about a second.
const LARGE: f64 = if cfg!(test) { 2e3 } else { 1e8 };
/// Under a time limit it counts as large sooner: after so many words for each second.
const LARGE_A_SECOND: f64 = 5e6;
/// The layer at which goals are first listed, if pieces can be packed round the named ones.
const FIRST_LISTING: usize = if cfg!(test) { 16 } else { 1 << 12 };

pub(super) fn solve<const N: usize>(
    puzzle: &Puzzle,
    encoding: &Encoding,
    means: Means<N>,
) -> Outcome {
    let start = means.mover.canonical(encoding.key(puzzle.board.anchors()));
    if encoding.goal().matches(&start) {
        return Outcome { steps: Some(Vec::new()), ..Outcome::default() };
    }
    let outcome = Outcome { lower_bound: 1, ..Outcome::default() };
    let mut search = Search { puzzle, encoding, means, began: Instant::now(), start, outcome };
    let mut workshop = Workshop::new(means);
    search.outcome.limit = search.run(&mut workshop).err();
    search.outcome.nodes += workshop.expanded;
    if search.outcome.limit.is_some() {
        let bound = Bound::new(puzzle, encoding).of(&start);
        search.outcome.lower_bound = search.outcome.lower_bound.max(bound);
    }
    search.outcome
}

struct Search<'a, const N: usize> {
    puzzle: &'a Puzzle,
    encoding: &'a Encoding,
    means: Means<'a, N>,
    began: Instant,
    start: Key<N>,
    outcome: Outcome,
}

impl<'a, const N: usize> Search<'a, N> {
    /// Improves the outcome until it is proven.
    fn run(&mut self, workshop: &mut Workshop<'a, N>) -> Result<(), Limit> {
        let (means, goal) = (self.means, self.encoding.goal());
        let mut forward = Sweep::new(means, Layer::of(means.ledger, &[self.start])?)?;
        let mut backward: Option<Sweep<N>> = None;
        let is_full = self.puzzle.targets.iter().all(Option::is_some);
        let mut next_listing = if is_full { 1 } else { FIRST_LISTING };
        let limit = means.job.budget.remaining();
        let mut until_large =
            limit.map_or(LARGE, |limit| LARGE.min(limit.as_secs_f64() * LARGE_A_SECOND));
        let mut bound = None;
        loop {
            if backward.is_none() && forward.last().len() >= next_listing {
                next_listing = forward.last().len().saturating_mul(4);
                backward = self.sweep_from_goals(forward.last().len())?;
            }
            let depth = forward.depth();
            let sweep = match &mut backward {
                Some(backward) if backward.last().len() < forward.last().len() => backward,
                _ => &mut forward,
            };
            if sweep.last().len() == 0 {
                self.conclude();
                return Ok(());
            }
            until_large -= workshop.children_of(sweep.last().len()) * N as f64;
            if until_large < 0.0 && bound.is_none() {
                let own = bound.insert(Bound::new(self.puzzle, self.encoding)).of(&self.start);
                self.outcome.lower_bound = self.outcome.lower_bound.max(own);
                self.glance(limit);
            }
            let best = self.best();
            if self.outcome.unsolvable.is_some() || best == Some(self.outcome.lower_bound) {
                return Ok(());
            }

            let may_beat = |key: &Key<N>| {
                bound
                    .as_ref()
                    .zip(best)
                    .is_none_or(|(bound, best)| depth as u32 + 1 + bound.of(key) < best)
            };
            let found = match &mut backward {
                Some(backward) if backward.last().len() < forward.last().len() => {
                    backward.advance(workshop, Wishes::default())?
                }
                _ => {
                    let keep = best.is_some().then_some(&may_beat as _);
                    forward.advance(workshop, Wishes { goal: Some(goal), keep })?
                }
            };
            let meeting = match (found, &backward) {
                (None, Some(backward)) => {
                    forward.last().least_common(backward.last(), means.job)?
                }
                _ => found,
            };
            let depths = [
                forward.depth() + usize::from(found.is_some()),
                backward.as_ref().map_or(0, Sweep::depth),
            ];
            if let Some(key) = meeting {
                let backward = backward.filter(|_| found.is_none());
                let length = depths[0] + backward.as_ref().map_or(0, Sweep::depth);
                self.outcome.lower_bound = length as u32;
                workshop.tidy();
                let mut way = forward.trace(workshop, key, depths[0])?;
                way.reverse();
                if let Some(backward) = backward {
                    way.extend(&backward.trace(workshop, key, depths[1])?[1..]);
                }
                let (puzzle, encoding) = (self.puzzle, self.encoding);
                self.outcome.steps =
                    Some(steps::along(puzzle, puzzle.metric, encoding, means.mover, &way));
                return Ok(());
            }
            let refuted = (depths[0] + depths[1]) as u32;
            self.outcome.lower_bound = self.outcome.lower_bound.max(refuted + 1);
            if bound.is_some() {
                self.report(workshop);
            }
        }
    }

    fn best(&self) -> Option<u32> {
        self.outcome.steps.as_deref().map(|steps| self.puzzle.metric.length(steps))
    }

    /// Records that no solution, or none better than the best, exists.
    fn conclude(&mut self) {
        match self.best() {
            Some(best) => self.outcome.lower_bound = best,
            None => self.outcome.unsolvable = Some(Unsolvable::Exhausted),
        }
    }

    /// A search from all positions that meet the goal, unless they are more than `most`.
    fn sweep_from_goals(&self, most: usize) -> Result<Option<Sweep<'a, N>>, Limit> {
        let mut keys = List::new(self.means.ledger);
        let listed = goals::list(self.puzzle, self.encoding, self.means, most, &mut keys);
        listed.map(|()| Sweep::new(self.means, Layer::new(vec![keys]))).transpose()
    }

    /// A best-first search for a small share of the time `limit`.
    fn glance(&mut self, limit: Option<Duration>) {
        let (mut job, mut effort) = (*self.means.job, best_first::BRIEF);
        if let Some(limit) = limit {
            job.budget = job.budget.within(limit / 8);
            effort *= 1 + limit.as_secs().min(600) / 2;
        }
        let found =
            best_first::solve::<N>(self.puzzle, self.encoding, self.means.ledger, &job, effort);
        self.outcome.nodes += found.nodes;
        (self.outcome.steps, self.outcome.unsolvable) = (found.steps, found.unsolvable);
    }

    fn report(&self, workshop: &Workshop<N>) {
        self.means.job.budget.control.report(|| Progress::Search {
            lower_bound: self.outcome.lower_bound,
            best: self.best(),
            nodes: self.outcome.nodes + workshop.expanded,
            elapsed: self.began.elapsed(),
        });
    }
}
