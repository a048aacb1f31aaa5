//! The distance of each position along a sequence of moves.
//!
//! Neighbours differ by at most one move, and a solution of one is nearly a solution of the next.
//! So a *sweep* carries a proof from position to position, and searches only where the moves leave
//! its solution. What a time limit leaves unproven is bounded by the heuristic, by good answers
//! at a few positions, and by the neighbours.

use std::time::Duration;

use crate::Direction;
use crate::runtime::Budget;
use crate::tiles::job::Outcome;
use crate::tiles::moves::reversed;
use crate::tiles::solve::Settings;
use crate::tiles::{Board, Error};

/// The unproven positions that get a search for a good answer.
const SAMPLES: usize = 8;

/// What is known of one position's distance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) least: u32,
    pub(super) most: u32,
    /// The blank's direction and steps in the first move of a solution of `most` moves.
    pub(super) onward: Option<(Direction, u8)>,
}

impl Bounds {
    const UNKNOWN: Self = Self { least: 0, most: u32::MAX, onward: None };

    pub(super) fn is_exact(&self) -> bool {
        self.least == self.most
    }

    /// Takes in the bounds of the neighbour that `steps` in `direction` lead to.
    fn learn_from(&mut self, neighbour: Self, direction: Direction, steps: usize) {
        self.least = self.least.max(neighbour.least.saturating_sub(1));
        if neighbour.most.saturating_add(1) < self.most {
            (self.most, self.onward) = (neighbour.most + 1, Some((direction, steps as u8)));
        }
    }
}

pub(super) struct Trail<'a> {
    settings: &'a Settings,
    start: &'a Board,
    pushes: &'a [&'a [Direction]],
    budget: Budget<'a>,
    /// Before each push, and after the last.
    bounds: Vec<Bounds>,
}

impl<'a> Trail<'a> {
    /// The bounds along `pushes`, which lead from `start`, a solvable board, to `end`.
    pub(super) fn measure(
        settings: &'a Settings,
        [start, end]: [&'a Board; 2],
        pushes: &'a [&'a [Direction]],
        limit: Option<Duration>,
    ) -> Result<Vec<Bounds>, Error> {
        let budget = settings.untimed_budget();
        let budget = limit.map_or(budget, |limit| budget.within(limit));
        let bounds = vec![Bounds::UNKNOWN; pushes.len() + 1];
        let mut trail = Self { settings, start, pushes, budget, bounds };

        let known = trail.solve(0, start, trail.share(4))?;
        if known.is_proven(settings.metric) {
            trail.sweep(start, known, (1..).zip(pushes.iter().map(|push| push.to_vec())))?;
        }
        if !trail.bounds.iter().all(Bounds::is_exact) {
            let known = trail.solve(pushes.len(), end, trail.share(4))?;
            trail.estimate_each()?;
            if known.is_proven(settings.metric) {
                trail.sweep(end, known, pushes.iter().copied().map(reversed).enumerate().rev())?;
            }
            trail.sample()?;
            trail.propagate();
        }
        match trail.bounds.iter().all(|bounds| bounds.least <= bounds.most) {
            true => Ok(trail.bounds),
            false => Err(Error::FailedReplay),
        }
    }

    /// The budget with one of so many `parts` of the time that is left.
    fn share(&self, parts: usize) -> Budget<'a> {
        self.budget.remaining().map_or(self.budget, |left| self.budget.within(left / parts as u32))
    }

    /// Solves `board`, which is the position `at`.
    fn solve(&mut self, at: usize, board: &Board, budget: Budget) -> Result<Outcome, Error> {
        let answer = self.settings.solve_within(board, budget.remaining())?;
        let known = Outcome::of(&answer).ok_or(Error::FailedReplay)?;
        self.record(at, &known);
        Ok(known)
    }

    fn record(&mut self, at: usize, known: &Outcome) {
        let (bounds, metric) = (&mut self.bounds[at], self.settings.metric);
        bounds.least = bounds.least.max(known.lower_bound);
        if let Some(path) = known.path.as_ref().filter(|path| metric.length(path) < bounds.most) {
            bounds.most = metric.length(path);
            bounds.onward = metric.split(path).next().map(|push| (push[0], push.len() as u8));
        }
    }

    /// Proves one position after another, from a `board` of which the distance is `known`, for up
    /// to half of the time. Each of `steps` is the next position, and the push that leads there.
    fn sweep(
        &mut self,
        board: &Board,
        mut known: Outcome,
        steps: impl Iterator<Item = (usize, Vec<Direction>)>,
    ) -> Result<(), Error> {
        let (mut board, budget) = (board.clone(), self.share(2));
        for (at, push) in steps.take_while(|_| budget.check().is_ok()) {
            board.walk(&push);
            known = known.after(&push);
            known.lower_bound = known.lower_bound.max(self.bounds[at].least);
            self.settings.prove(&board, &mut known, budget.remaining())?;
            self.record(at, &known);
        }
        Ok(())
    }

    fn estimate_each(&mut self) -> Result<(), Error> {
        let (mut board, budget) = (self.start.clone(), self.share(4));
        let steps = self.pushes.iter().zip(&mut self.bounds[1..]);
        for (push, bounds) in steps.take_while(|_| budget.check().is_ok()) {
            board.walk(push);
            bounds.least = bounds.least.max(self.settings.estimate(&board)?);
        }
        Ok(())
    }

    /// Spends the rest of the time on positions spread evenly over the unproven ones.
    fn sample(&mut self) -> Result<(), Error> {
        let mut open = Vec::from_iter(1..self.pushes.len());
        open.retain(|&at| !self.bounds[at].is_exact());
        let spacing = open.len().div_ceil(SAMPLES).max(1);
        let samples: Vec<_> = open.into_iter().skip(spacing / 2).step_by(spacing).collect();
        let (mut board, mut reached) = (self.start.clone(), 0);
        for (done, &at) in samples.iter().enumerate() {
            if self.budget.check().is_err() {
                break;
            }
            self.pushes[reached..at].iter().for_each(|push| board.walk(push));
            reached = at;
            self.solve(at, &board, self.share(samples.len() - done))?;
        }
        Ok(())
    }

    fn propagate(&mut self) {
        for (at, push) in self.pushes.iter().enumerate() {
            let before = self.bounds[at];
            self.bounds[at + 1].learn_from(before, push[0].opposite(), push.len());
        }
        for (at, push) in self.pushes.iter().enumerate().rev() {
            let after = self.bounds[at + 1];
            self.bounds[at].learn_from(after, push[0], push.len());
        }
    }
}
