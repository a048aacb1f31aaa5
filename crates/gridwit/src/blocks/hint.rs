//! Each legal move from a board, and the distance after it.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::puzzle::Puzzle;
use super::routes::Routes;
use super::solve::Settings;
use super::{Answer, Board, Error, Move};
use crate::runtime::Instant;

/// The legal moves from a board, from [`Solver::hint`](super::Solver::hint).
///
/// It serialises as the record that `gridwit blocks hint --json` prints: the board's [`Answer`],
/// and `hints`.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Hints {
    #[serde(flatten)]
    answer: Answer,
    hints: Vec<Hint>,
}

impl Hints {
    pub(super) fn new(settings: &Settings, puzzle: Puzzle) -> Result<Self, Error> {
        let (start, limit) = (Instant::now(), settings.time_limit);
        let first = limit.map_or_else(|| settings.clone(), |limit| settings.within(limit / 2));
        let mut answer = first.solve(puzzle.clone())?;
        let inferred = |(action, board)| (Hint::infer(action, &board, &answer), board);
        let mut hints: Vec<_> = Routes::all(&puzzle).into_iter().map(inferred).collect();

        // Where the board itself is out of reach, so are its neighbours.
        let is_open = |hint: &Hint| answer.is_optimal() && !hint.is_optimal();
        let open = Vec::from_iter(hints.iter_mut().filter(|(hint, _)| is_open(hint)));
        for (to_come, (hint, board)) in (1..=open.len() as u32).rev().zip(open) {
            let left = limit.map(|limit| limit.saturating_sub(start.elapsed()));
            if left.is_some_and(|left| left.is_zero()) || settings.control.is_cancelled() {
                break;
            }
            let share =
                left.map_or_else(|| settings.clone(), |left| settings.within(left / to_come));
            let after = share.solve(puzzle.starting_at(board.clone()))?;
            hint.lower_bound = hint.lower_bound.max(after.lower_bound());
            hint.distance = hint.distance.into_iter().chain(after.length()).min();
            answer.nodes += after.nodes;
            answer.search_time += after.search_time;
        }
        hints.sort_by_key(|(hint, _)| hint.distance);
        Ok(Self { answer, hints: hints.into_iter().map(|(hint, _)| hint).collect() })
    }

    /// The answer for the board itself.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Each legal move, the best first; equals in the order of their pieces.
    pub fn hints(&self) -> &[Hint] {
        &self.hints
    }
}

/// One legal move, and how far the goal is after it.
#[derive(Clone, Debug)]
pub struct Hint {
    action: Move,
    distance: Option<u32>,
    lower_bound: Option<u32>,
}

impl Hint {
    /// What the board's own `answer` says of the move that leads to `after`. Any move can be undone.
    fn infer(action: Move, after: &Board, answer: &Answer) -> Self {
        let leads_there = |first: &Move| {
            let mut steps = first.steps().iter();
            let end =
                steps.try_fold(answer.board().clone(), |at, &way| at.after(first.piece(), way));
            end.as_ref() == Some(after)
        };
        let is_first =
            answer.moves().and_then(|moves| moves.as_slice().first()).is_some_and(leads_there);
        let distance = answer.length().map(|length| if is_first { length - 1 } else { length + 1 });
        Self {
            action,
            distance,
            lower_bound: answer.lower_bound().map(|bound| bound.saturating_sub(1)),
        }
    }

    /// The move. It serialises as `piece` and `steps`.
    pub fn action(&self) -> &Move {
        &self.action
    }

    /// The length of the best solution known after the move, if one is known.
    pub fn distance(&self) -> Option<u32> {
        self.distance
    }

    /// A length that no solution after the move is shorter than, unless the board is unsolvable.
    pub fn lower_bound(&self) -> Option<u32> {
        self.lower_bound
    }

    /// Whether the distance is proven.
    pub fn is_optimal(&self) -> bool {
        self.distance.is_some() && self.distance == self.lower_bound
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Hint", 5)?;
        record.serialize_field("piece", self.action.piece())?;
        record.serialize_field("steps", &self.action.letters())?;
        record.serialize_field("distance", &self.distance)?;
        record.serialize_field("optimal", &self.is_optimal())?;
        record.serialize_field("lower_bound", &self.lower_bound)?;
        record.end()
    }
}
