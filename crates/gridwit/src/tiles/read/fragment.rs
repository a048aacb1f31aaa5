//! What lines are made into, before it is known where boards begin and end.

use super::labels::Role;
use super::passage::TextPlace;
use super::row::Row;
use super::size::Sides;
use crate::ReadError;

#[derive(Clone, Debug)]
pub(super) enum Fragment {
    /// A row of a board, a board written flat, or a size.
    Row(Row),
    /// A board whose ends are marked, by slashes or brackets.
    Whole(BoardDraft),
    /// Words, such as a title.
    Text(TextPlace),
    /// What the next board is.
    Label(Role),
    /// Something that cannot be read, and the line where it began.
    Fault(usize, ReadError),
}

/// The rows of one board, unchecked.
#[derive(Clone, Debug)]
pub(super) struct BoardDraft {
    pub(super) line: usize,
    /// At least one, each with at least one cell.
    pub(super) rows: Vec<Row>,
    /// The one row is a list of every cell, which says nothing of the shape.
    pub(super) flat: bool,
    /// The size that the input gives, and where.
    pub(super) stated: Option<(Sides, TextPlace)>,
    /// The goal that the board's record names.
    pub(super) goal: Option<TextPlace>,
}

impl BoardDraft {
    pub(super) fn of_rows(rows: Vec<Row>) -> Self {
        Self { line: rows[0].place.line(), rows, flat: false, stated: None, goal: None }
    }

    pub(super) fn flat(row: Row) -> Self {
        Self { flat: true, ..Self::of_rows(vec![row]) }
    }
}

impl Fragment {
    pub(super) fn fault(error: ReadError) -> Self {
        Self::Fault(error.line(), error)
    }

    /// What `rows`, all from one line or one list, amount to. There is at least one.
    pub(super) fn of_rows(rows: Vec<Row>) -> Self {
        match <[Row; 1]>::try_from(rows) {
            Ok([row]) => Self::Row(row),
            Err(rows) => Self::Whole(BoardDraft::of_rows(rows)),
        }
    }

    /// Makes this a whole board, of the size that the input states beside it, if it does.
    pub(super) fn complete(self, stated: Option<(Sides, TextPlace)>) -> Self {
        match self {
            Self::Row(row) => Self::Whole(BoardDraft { stated, ..BoardDraft::flat(row) }),
            Self::Whole(draft) => Self::Whole(BoardDraft { stated, ..draft }),
            other => other,
        }
    }
}
