//! Proving a board's distance when bounds on it are known, such as its neighbour's.
//!
//! IDA* then starts at the lower bound and stops below the known solution. In single moves that
//! leaves one iteration, or none.

use std::time::Duration;

use super::job::Outcome;
use super::partial::Relabelled;
use super::puzzle::Puzzle;
use super::solve::Settings;
use super::{Answer, Board, Error, Metric, optimal, small};
use crate::Direction;

impl Outcome {
    /// What `answer` says, or `None` if its board is unsolvable.
    pub(super) fn of(answer: &Answer) -> Option<Self> {
        let path = Some(answer.moves()?.path().to_vec());
        Some(Self { path, lower_bound: answer.lower_bound()?, ..Self::default() })
    }

    /// Takes in an `answer` for the same board, which is solvable.
    pub(super) fn learn(&mut self, answer: &Answer) -> Result<(), Error> {
        self.nodes += answer.nodes();
        self.merge(Self::of(answer).ok_or(Error::FailedReplay)?, answer.metric())
    }

    /// Keeps the better of each bound of the same board.
    pub(super) fn merge(&mut self, other: Self, metric: Metric) -> Result<(), Error> {
        self.lower_bound = self.lower_bound.max(other.lower_bound);
        if other.length(metric).unwrap_or(u32::MAX) < self.length(metric).unwrap_or(u32::MAX) {
            self.path = other.path;
        }
        self.check(metric)
    }

    /// Refuses bounds that contradict each other.
    fn check(&self, metric: Metric) -> Result<(), Error> {
        match self.length(metric) {
            Some(most) if most < self.lower_bound => Err(Error::FailedReplay),
            _ => Ok(()),
        }
    }

    /// What this says of the board one move on, which the blank reaches by `push`.
    pub(super) fn after(&self, push: &[Direction]) -> Self {
        let path = self.path.as_deref().map(|path| {
            let shared = push.iter().zip(path).take_while(|(ours, theirs)| ours == theirs).count();
            let back = push[shared..].iter().map(|step| step.opposite());
            back.chain(path[shared..].iter().copied()).collect()
        });
        Self { path, lower_bound: self.lower_bound.saturating_sub(1), ..Self::default() }
    }
}

impl Settings {
    /// Brings the bounds that are `known` of a solvable board together, until `limit` if there is
    /// one. It looks for no solution but a shortest.
    pub(super) fn prove(
        &self,
        board: &Board,
        known: &mut Outcome,
        limit: Option<Duration>,
    ) -> Result<(), Error> {
        let is_proven = known.is_proven(self.metric);
        if let Some(puzzle) = self.searchable(board)? {
            if !is_proven {
                let mut job = self.job();
                job.budget = limit.map_or(job.budget, |limit| job.budget.within(limit));
                optimal::search(&puzzle, &job, known);
            }
            if known.path.as_ref().is_some_and(|path| !puzzle.is_solved_by(path)) {
                return Err(Error::FailedReplay);
            }
        } else if !is_proven {
            known.learn(&self.solve_within(board, limit)?)?;
        }
        known.check(self.metric)
    }

    /// [`solve`](Self::solve), with `limit` for the time limit if there is one.
    pub(super) fn solve_within(
        &self,
        board: &Board,
        limit: Option<Duration>,
    ) -> Result<Answer, Error> {
        limit.map_or_else(|| self.solve(board), |limit| self.within(limit).solve(board))
    }

    /// The heuristic's value for a solvable board.
    pub(super) fn estimate(&self, board: &Board) -> Result<u32, Error> {
        let Some(puzzle) = self.searchable(board)? else {
            let goal = self.goal.cells(board.shape())?;
            return Ok(Relabelled::new(board, &goal).lower_bound(self.metric));
        };
        let mut outcome = Outcome::default();
        optimal::search_below(&puzzle, &self.job(), 0, &mut outcome);
        Ok(outcome.lower_bound)
    }

    /// Whether `board`, which fits the goal, can reach it.
    pub(super) fn is_solvable(&self, board: &Board) -> Result<bool, Error> {
        Ok(match self.goal.is_ordinary() {
            true => Puzzle::towards(board, &self.goal)?.is_solvable(),
            false => Relabelled::new(board, &self.goal.cells(board.shape())?).is_solvable(),
        })
    }

    /// The board's puzzle, if [`optimal`] is the method for it.
    fn searchable(&self, board: &Board) -> Result<Option<Puzzle>, Error> {
        let shape = board.shape();
        let is_searched = self.goal.is_ordinary() && !shape.is_line() && !small::covers(shape);
        is_searched.then(|| Puzzle::towards(board, &self.goal)).transpose()
    }
}
