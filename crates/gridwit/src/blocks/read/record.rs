//! What a text says of one puzzle.

use crate::blocks::{Board, Goal};

/// A board, and its goal if one follows it under a label such as `Goal:`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) board: Board,
    pub(super) goal: Option<Goal>,
}

impl Record {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal that the text gives it.
    pub fn goal(&self) -> Option<&Goal> {
        self.goal.as_ref()
    }
}
