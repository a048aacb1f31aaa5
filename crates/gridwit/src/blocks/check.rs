//! Replaying someone's moves: are they legal, do they solve the board, are they shortest.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::puzzle::Puzzle;
use super::solve::Settings;
use super::{Answer, Board, Error, Game, Goal, Metric, Moves, Rules};

/// What [`Solver::check`](super::Solver::check) found out about a sequence of moves.
///
/// It serialises as the record that `gridwit blocks check --json` prints.
#[derive(Clone, Debug)]
pub struct Check {
    puzzle: Puzzle,
    length: u32,
    illegal_move: Option<usize>,
    reached: Board,
    solves: bool,
    best: Option<Answer>,
}

impl Check {
    pub(super) fn new(settings: &Settings, puzzle: Puzzle, moves: &Moves) -> Result<Self, Error> {
        let (mut reached, mut illegal_move) = (puzzle.board.clone(), None);
        for (one, number) in moves.as_slice().iter().zip(1..) {
            let unknown = || Error::MovePiece { number, piece: one.piece().into() };
            let piece = reached.find(one.piece()).ok_or_else(unknown)? as u16;
            if illegal_move.is_none() {
                let mut after = reached.clone();
                if one.steps().iter().all(|&way| puzzle.step(&mut after, (piece, way))) {
                    reached = after;
                } else {
                    illegal_move = Some(number);
                }
            }
        }
        let solves = illegal_move.is_none() && puzzle.is_met_by(reached.anchors());
        let best =
            (solves && settings.optimal).then(|| settings.solve(puzzle.clone())).transpose()?;
        let length = moves.length(puzzle.metric);
        if best.as_ref().is_some_and(|best| best.lower_bound().is_none_or(|bound| bound > length)) {
            return Err(Error::FailedReplay);
        }
        Ok(Self { puzzle, length, illegal_move, reached, solves, best })
    }

    /// Where the pieces were to go. A game's goal is drawn out.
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

    /// What [`length`](Self::length) counts.
    pub fn metric(&self) -> Metric {
        self.puzzle.metric
    }

    /// The number of moves, however their steps were grouped.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// The first of the moves, as they were given and from 1, that cannot be made.
    pub fn illegal_move(&self) -> Option<usize> {
        self.illegal_move
    }

    /// The board after the moves, or just before the illegal one.
    pub fn reached(&self) -> &Board {
        &self.reached
    }

    /// Whether all moves are legal and end at the goal.
    pub fn solves(&self) -> bool {
        self.solves
    }

    /// The solver's own answer, if the moves solve the board and it was asked for a proof.
    pub fn best(&self) -> Option<&Answer> {
        self.best.as_ref()
    }

    /// The length of a shortest solution, if that was asked for and proven.
    pub fn shortest(&self) -> Option<u32> {
        let best = self.best.as_ref()?;
        best.lower_bound().filter(|&bound| best.is_optimal() || bound == self.length)
    }

    /// How many moves longer than a shortest solution these are, if that is proven.
    pub fn excess(&self) -> Option<u32> {
        self.shortest().map(|shortest| self.length - shortest)
    }

    /// Whether the moves are a shortest solution; `None` if that was not asked, or is undecided.
    pub fn is_optimal(&self) -> Option<bool> {
        let beaten = self.best().and_then(Answer::length).is_some_and(|best| best < self.length);
        if beaten || !self.solves { Some(false) } else { self.excess().map(|excess| excess == 0) }
    }
}

impl Serialize for Check {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Check", Puzzle::FIELDS + 8)?;
        self.puzzle.serialize_fields(&mut record)?;
        record.serialize_field("solves", &self.solves)?;
        record.serialize_field("length", &self.length)?;
        record.serialize_field("illegal_move", &self.illegal_move)?;
        record.serialize_field("reached", &self.reached)?;
        record.serialize_field("optimal", &self.is_optimal())?;
        record.serialize_field("shortest", &self.shortest())?;
        record.serialize_field("excess", &self.excess())?;
        record.serialize_field("lower_bound", &self.best().and_then(Answer::lower_bound))?;
        record.end()
    }
}
