//! What the solver says about one board.

use std::time::Duration;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::job::Outcome;
use super::puzzle::Puzzle;
use super::{Board, Error, Game, Goal, Limit, Metric, Moves, Rules, Unsolvable};

/// What the solver found out about a board. It is [proven shortest](Self::is_optimal), or
/// [proven unsolvable](Self::unsolvable), or names the [`limit`](Self::limit) that came first and
/// has a true bound and the best solution found, if any. Every solution has been replayed.
///
/// It serialises as the record that `gridwit blocks solve --json` prints.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(super) puzzle: Puzzle,
    moves: Option<Moves>,
    lower_bound: u32,
    unsolvable: Option<Unsolvable>,
    limit: Option<Limit>,
    pub(super) nodes: u64,
    pub(super) search_time: Duration,
}

impl Answer {
    /// The answer that `outcome` gives, if its solution replays and agrees with its bound.
    pub(super) fn new(puzzle: Puzzle, outcome: Outcome, time: Duration) -> Result<Self, Error> {
        let Outcome { steps, lower_bound, unsolvable, limit, nodes } = outcome;
        let length = steps.as_deref().map(|steps| puzzle.metric.length(steps));
        let is_wrong = |steps| !puzzle.is_solved_by(steps) || length < Some(lower_bound);
        if steps.as_deref().is_some_and(|steps| is_wrong(steps) || unsolvable.is_some()) {
            return Err(Error::FailedReplay);
        }
        let is_proven = unsolvable.is_some() || length == Some(lower_bound);
        let limit = (!is_proven).then(|| limit.unwrap_or(Limit::Time));
        let moves = steps.map(|steps| Moves::from_steps(&puzzle.board, &steps, puzzle.metric));
        Ok(Self { puzzle, moves, lower_bound, unsolvable, limit, nodes, search_time: time })
    }

    /// The boards along the solution, from the start to the goal.
    pub(super) fn boards(&self) -> Vec<Board> {
        let mut boards = vec![self.board().clone()];
        for one in self.moves().map_or(&[][..], Moves::as_slice) {
            let from = boards[boards.len() - 1].clone();
            boards.extend(one.steps().iter().try_fold(from, |at, &way| at.after(one.piece(), way)));
        }
        boards
    }

    /// The board that was asked about.
    pub fn board(&self) -> &Board {
        &self.puzzle.board
    }

    /// Where its pieces were to go. A game's goal is drawn out.
    pub fn goal(&self) -> &Goal {
        &self.puzzle.goal
    }

    /// The game that was asked for, or that the board was taken for.
    pub fn game(&self) -> Option<Game> {
        self.puzzle.game
    }

    /// Which ways the pieces slide.
    pub fn rules(&self) -> Rules {
        self.puzzle.rules
    }

    /// What [`length`](Self::length) and [`lower_bound`](Self::lower_bound) count.
    pub fn metric(&self) -> Metric {
        self.puzzle.metric
    }

    /// Whether the board can reach the goal, or `None` if that is undecided.
    pub fn is_solvable(&self) -> Option<bool> {
        (self.moves.is_some() || self.unsolvable.is_some()).then_some(self.moves.is_some())
    }

    /// The best solution found.
    pub fn moves(&self) -> Option<&Moves> {
        self.moves.as_ref()
    }

    /// The length of that solution.
    pub fn length(&self) -> Option<u32> {
        self.moves().map(|moves| moves.as_slice().len() as u32)
    }

    /// A length that no solution is shorter than, or `None` if the board is unsolvable.
    pub fn lower_bound(&self) -> Option<u32> {
        self.unsolvable.is_none().then_some(self.lower_bound)
    }

    /// Whether there is a solution and it is proven shortest.
    pub fn is_optimal(&self) -> bool {
        self.length() == Some(self.lower_bound)
    }

    /// Why the board cannot reach the goal, if that is proven.
    pub fn unsolvable(&self) -> Option<&Unsolvable> {
        self.unsolvable.as_ref()
    }

    /// What ended the search, if the answer is not proven. It serialises as `stopped`.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// The positions that the search expanded.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time spent searching. It serialises as `seconds`.
    pub fn search_time(&self) -> Duration {
        self.search_time
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Answer", Puzzle::FIELDS + 9)?;
        self.puzzle.serialize_fields(&mut record)?;
        record.serialize_field("solvable", &self.is_solvable())?;
        record.serialize_field("length", &self.length())?;
        record.serialize_field("optimal", &self.is_optimal())?;
        record.serialize_field("lower_bound", &self.lower_bound())?;
        record.serialize_field("moves", &self.moves)?;
        record.serialize_field("reason", &self.unsolvable().map(Unsolvable::to_string))?;
        record.serialize_field("stopped", &self.limit)?;
        record.serialize_field("nodes", &self.nodes)?;
        record.serialize_field("seconds", &self.search_time.as_secs_f64())?;
        record.end()
    }
}
