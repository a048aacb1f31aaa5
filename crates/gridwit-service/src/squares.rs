//! Boards and goals of blocks, cell by cell in row order.

use gridwit::blocks::{Board, Goal, Square};
use gridwit::{Cell, Shape};

pub(crate) fn cells(shape: Shape) -> impl Iterator<Item = Cell> {
    (1..=shape.rows())
        .flat_map(move |row| (1..=shape.columns()).map(move |column| Cell::new(row, column)))
}

pub(crate) fn squares(board: &Board) -> impl Iterator<Item = Square<'_>> {
    cells(board.shape()).filter_map(|cell| board.square(cell))
}

/// The piece that `goal` puts on each cell of `board`, if any.
pub(crate) fn targets<'a>(board: &'a Board, goal: &'a Goal) -> Vec<Option<&'a str>> {
    let mut in_order = board.pieces();
    match goal {
        Goal::Drawn(drawn) => squares(drawn).map(piece).collect(),
        _ => squares(board)
            .map(|square| (square != Square::Wall).then(|| in_order.next())?)
            .collect(),
    }
}

pub(crate) fn piece(square: Square<'_>) -> Option<&str> {
    if let Square::Piece(name) = square { Some(name) } else { None }
}
