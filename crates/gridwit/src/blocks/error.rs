//! Why a question about blocks has no answer.

use super::{BoardError, Game};
use crate::runtime::Stopped;
use crate::{Cell, Shape};

/// Why a question about blocks has no answer. An unsolvable board is not an error: it is an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no such board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// There is no goal, and the board is of no known [`Game`].
    #[error("this board is neither Klotski nor Rush Hour: give its goal")]
    GoalNeeded,
    /// The board does not have what the game's goal needs.
    #[error("a board of {game} needs {lack}")]
    #[non_exhaustive]
    NotThatGame {
        /// The game asked for.
        game: Game,
        /// What the board lacks, as a phrase for a person.
        lack: &'static str,
    },
    /// The goal is [`Last`](super::Goal::Last), but a piece has several cells.
    #[error("the goal `last` is for tiles of one cell, but piece {piece} has more")]
    #[non_exhaustive]
    NotTiles {
        /// The piece's name.
        piece: String,
    },
    /// The board and its goal differ in shape.
    #[error("the board is {board} but the goal is {goal}")]
    #[non_exhaustive]
    GoalShape {
        /// The board's shape.
        board: Shape,
        /// The goal's shape.
        goal: Shape,
    },
    /// The goal shows no piece.
    #[error("the goal shows no piece: draw those that must be placed")]
    GoalEmpty,
    /// The goal shows a piece that the board does not have.
    #[error("the goal shows piece {piece}, which is not on the board")]
    #[non_exhaustive]
    GoalPiece {
        /// The piece's name.
        piece: String,
    },
    /// A piece has one shape on the board and another in the goal.
    #[error("piece {piece} has one shape on the board and another in the goal")]
    #[non_exhaustive]
    GoalPieceShape {
        /// The piece's name.
        piece: String,
    },
    /// The goal puts a piece on a wall.
    #[error("the goal puts piece {piece} on the wall at {cell}")]
    #[non_exhaustive]
    GoalOnWall {
        /// The piece's name.
        piece: String,
        /// The wall.
        cell: Cell,
    },
    /// The goal shows a wall or a gate that the board does not have.
    #[error("the goal has a wall or a gate at {cell} that the board does not have")]
    #[non_exhaustive]
    GoalGround {
        /// Where.
        cell: Cell,
    },
    /// A piece that the goal does not name stands on a gate.
    #[error("piece {piece} stands on a gate, which only pieces named in the goal may enter")]
    #[non_exhaustive]
    OnGate {
        /// The piece's name.
        piece: String,
    },
    /// A move names a piece that the board does not have.
    #[error("move {number} is of piece {piece:?}, which is not on the board")]
    #[non_exhaustive]
    MovePiece {
        /// The move, from 1.
        number: usize,
        /// The name that it gives.
        piece: String,
    },
    /// The positions that can be reached do not fit in the memory allowed.
    #[error("too little memory: more than {positions} positions can be reached")]
    #[non_exhaustive]
    OutOfMemory {
        /// How many had been found.
        positions: u64,
    },
    /// Levels were asked for from a board that cannot reach its goal.
    #[error("the board cannot reach its goal, so it gives no levels")]
    NoLevels,
    /// The range of distances has none.
    #[error("the range of distances is empty: put the lesser first")]
    EmptyRange,
    /// No level, or no further one, was found in the range of distances.
    #[error("{}", no_level(*.found, *.farthest, *.is_proven))]
    #[non_exhaustive]
    DistanceNotReached {
        /// The levels given before.
        found: u64,
        /// The greatest distance seen.
        farthest: u32,
        /// Whether every position was seen, so that there is no other.
        is_proven: bool,
    },
    /// The call was cancelled, or its time ran out, before it had anything to give.
    #[error("stopped before there was a proven answer")]
    Stopped,
    /// A solution failed its replay, so it was withheld. This is a fault in gridwit.
    #[error("a solution failed its replay and was withheld")]
    FailedReplay,
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

fn no_level(found: u64, farthest: u32, is_proven: bool) -> String {
    match (found, is_proven) {
        (0, true) => format!("no position is at that distance: the farthest is at {farthest}"),
        (0, false) => format!("found no level at that distance: the farthest was at {farthest}"),
        (_, true) => format!("there are no more levels at that distance than these {found}"),
        (_, false) => format!("found no more levels at that distance than these {found}"),
    }
}
