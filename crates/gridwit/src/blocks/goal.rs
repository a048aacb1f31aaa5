//! Where pieces must end.

use std::fmt;

use serde::{Serialize, Serializer};

use super::board::{Anchor, Ground};
use super::{Board, Error, Game, Square};

/// Where pieces must end. It prints and serialises as `last`, or as a board does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// For pieces of one cell: in [order](Board::pieces), row by row, with the empty cells last.
    Last,
    /// Each piece of this board stands where it shows. Its other cells may hold anything, and it
    /// need not repeat the walls and gates.
    Drawn(Board),
}

impl Goal {
    /// The goal of `game` on `board`.
    pub(super) fn of_game(game: Game, board: &Board) -> Result<Self, Error> {
        let (piece, anchor) =
            game.target(board).map_err(|lack| Error::NotThatGame { game, lack })?;
        let shown = |&ground| if ground == Ground::Wall { Square::Wall } else { Square::Empty };
        let mut squares: Vec<_> = board.ground().iter().map(shown).collect();
        for cell in board.forms()[piece].cells(anchor) {
            squares[cell] = Square::Piece(board.name(piece));
        }
        Ok(Self::Drawn(Board::from_squares(board.shape(), &squares)?))
    }

    /// Where each piece of `board` must stand, if anywhere.
    pub(super) fn targets(&self, board: &Board) -> Result<Vec<Option<Anchor>>, Error> {
        match self {
            Self::Last => in_order(board),
            Self::Drawn(drawn) => as_drawn(board, drawn),
        }
    }
}

fn in_order(board: &Board) -> Result<Vec<Option<Anchor>>, Error> {
    if let Some(piece) = board.forms().iter().position(|form| form.offsets.len() > 1) {
        return Err(Error::NotTiles { piece: board.name(piece).into() });
    }
    let open = (0..).zip(board.ground()).filter(|&(_, &ground)| ground != Ground::Wall);
    Ok(open.map(|(cell, _)| Some(cell)).take(board.anchors().len()).collect())
}

fn as_drawn(board: &Board, drawn: &Board) -> Result<Vec<Option<Anchor>>, Error> {
    let shape = board.shape();
    if drawn.shape() != shape {
        return Err(Error::GoalShape { board: shape, goal: drawn.shape() });
    }
    for (index, (&own, &shown)) in board.ground().iter().zip(drawn.ground()).enumerate() {
        let cell = shape.cell_at(index);
        if shown != Ground::Floor && shown != own {
            return Err(Error::GoalGround { cell });
        }
        if let Some(piece) = drawn.owner(index).filter(|_| own == Ground::Wall) {
            return Err(Error::GoalOnWall { piece: drawn.name(piece).into(), cell });
        }
    }
    let mut targets = vec![None; board.anchors().len()];
    for ((name, form), &anchor) in drawn.pieces().zip(drawn.forms()).zip(drawn.anchors()) {
        let piece = board.find(name).ok_or_else(|| Error::GoalPiece { piece: name.into() })?;
        if board.forms()[piece] != *form {
            return Err(Error::GoalPieceShape { piece: name.into() });
        }
        targets[piece] = Some(anchor);
    }
    if drawn.anchors().is_empty() { Err(Error::GoalEmpty) } else { Ok(targets) }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => f.write_str("last"),
            Self::Drawn(board) => board.write(f, "."),
        }
    }
}

impl Serialize for Goal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
