//! The part of a board where pieces can come: it leaves out a frame of walls.

use std::ops::Range;

use super::encoding::Encoding;
use crate::Shape;
use crate::grid::Symmetry;

/// The least rectangle of a board outside which no piece can come.
#[derive(Clone, Copy)]
pub(super) struct Window {
    board: Shape,
    shape: Shape,
    /// The board's cell that is its first.
    corner: usize,
}

impl Window {
    pub(super) fn new(encoding: &Encoding, board: Shape) -> Self {
        let (mut top, mut left, mut bottom, mut right) = (usize::MAX, usize::MAX, 0, 0);
        for kind in &encoding.kinds {
            for (row, column) in kind.domain.iter().map(|&anchor| board.split(anchor.into())) {
                (top, bottom) = (top.min(row), bottom.max(row + kind.form.rows));
                (left, right) = (left.min(column), right.max(column + kind.form.columns));
            }
        }
        match Shape::new(bottom.saturating_sub(top), right.saturating_sub(left)) {
            Ok(shape) => Self { board, shape, corner: top * board.columns() + left },
            Err(_) => Self { board, shape: board, corner: 0 },
        }
    }

    pub(super) fn board(self) -> Shape {
        self.board
    }

    /// The board's cells from the window's first to its last, in row order.
    pub(super) fn span(self) -> Range<usize> {
        self.corner..self.outer(self.shape.cells() - 1) + 1
    }

    /// The window's symmetries that are their own inverses, but for the identity.
    pub(super) fn involutions(self) -> impl Iterator<Item = Symmetry> {
        let shape = self.shape;
        Symmetry::all().skip(1).filter(move |symmetry| {
            // A flip across a single row or column moves nothing.
            let image = |cell| symmetry.cell(shape, cell);
            symmetry.shape(shape) == shape
                && image(image(0)) == 0
                && (0..shape.cells()).any(|cell| image(cell) != cell)
        })
    }

    /// Where `symmetry` takes a `cell` of the board that lies in the window.
    pub(super) fn turn(self, symmetry: Symmetry, cell: usize) -> usize {
        let (row, column) = self.board.split(cell - self.corner);
        self.outer(symmetry.cell(self.shape, row * self.shape.columns() + column))
    }

    fn outer(self, cell: usize) -> usize {
        let (row, column) = self.shape.split(cell);
        self.corner + row * self.board.columns() + column
    }
}
