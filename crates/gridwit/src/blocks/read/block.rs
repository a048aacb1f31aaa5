//! Rows on lines of their own, gathered until their board ends.

use super::row::{Row, Style, too_large};
use super::squares::is_written_empty;
use super::word::{has_word, is_small_letter};
use crate::ReadError;
use crate::blocks::Board;

/// Beside a board's rows, there may be a size line and a spreadsheet's empty rows.
const MOST_ROWS: usize = 2 * Board::MAX_SIDE;

#[derive(Debug, Default)]
pub(super) struct Block {
    rows: Vec<Row>,
    /// How many rows had a blank line after them.
    gaps: usize,
    fault: Option<ReadError>,
}

/// What a finished block turned out to be.
pub(super) enum Finished {
    Nothing,
    Title(usize),
    Board(usize, Result<Vec<Row>, ReadError>),
}

impl Block {
    pub(super) fn push(&mut self, row: Row) {
        match self.rows.len() {
            MOST_ROWS if row.is_void() => {}
            MOST_ROWS => self.fail(too_large(&self.rows[Board::MAX_SIDE].whole)),
            _ => self.rows.push(row),
        }
    }

    pub(super) fn fail(&mut self, error: ReadError) {
        self.fault.get_or_insert(error);
    }

    /// Notes a blank line, and says whether it ends the block. Some pastes have one after each row.
    pub(super) fn is_ended_by_blank(&mut self) -> bool {
        self.gaps += 1;
        self.gaps != self.rows.len() || is_word(&self.rows[0])
    }

    /// Whether `row` stands for a blank line: it is only separators, and empty cells are not
    /// written that way here.
    pub(super) fn takes_for_blank(&self, row: &Row) -> bool {
        let shows_empty = |row: &Row| {
            row.style == Style::Run || row.cells.iter().any(|cell| is_written_empty(cell.text()))
        };
        row.is_void() && self.rows.iter().any(shows_empty)
    }

    /// Whether `row` cannot belong with the rows so far, because one of the two is a title. A
    /// word such as `Klotski` is also a row of pieces, so its width and its small letters decide.
    pub(super) fn is_ended_by(&self, row: &Row) -> bool {
        let is_title_beside = |title: &Row, other: &Row| {
            let is_capitalised = title.whole.text().starts_with(char::is_uppercase);
            is_word(title)
                && title.cells.len() != other.cells.len()
                && (is_capitalised || !other.whole.text().contains(is_small_letter))
        };
        match &self.rows[..] {
            [] => false,
            [only] if is_title_beside(only, row) => true,
            [.., last] => is_title_beside(row, last),
        }
    }

    /// Empties the block. `before_board` says that a board on one line follows at once.
    pub(super) fn finish(&mut self, before_board: bool) -> Finished {
        let Self { mut rows, fault, .. } = std::mem::take(self);
        let first = rows.iter().find(|row| !row.is_void());
        if let Some(error) = fault {
            let line = first.map_or(error.line(), |row| row.whole.line.min(error.line()));
            return Finished::Board(line, Err(error));
        }
        let Some(first) = first else { return Finished::Nothing };
        let (line, is_alone) =
            (first.whole.line, rows.iter().filter(|row| !row.is_void()).count() == 1);
        if is_alone && (is_word(first) || before_board && size_in(first).is_some()) {
            return Finished::Title(line);
        }
        let sized = drop_size_line(&mut rows);
        Finished::Board(line, sized.map(|()| rows))
    }
}

fn is_word(row: &Row) -> bool {
    let text = row.whole.text();
    row.style == Style::Run && has_word(text) && !text.trim_start_matches('#').contains(['.', '#'])
}

/// The rows and columns that `5 4`, `5x4` or a square's `6` gives.
fn size_in(row: &Row) -> Option<(usize, usize)> {
    let words =
        row.whole.text().split([' ', '\t', ',', ';', 'x', '×']).filter(|word| !word.is_empty());
    let sides: Option<Vec<usize>> = words.take(3).map(|word| word.parse().ok()).collect();
    let size = match sides?[..] {
        [side] => (side, side),
        [rows, columns] => (rows, columns),
        _ => return None,
    };
    [size.0, size.1].iter().all(|side| (1..=Board::MAX_SIDE).contains(side)).then_some(size)
}

/// A first line that could be a row, by its width and its style, is one.
fn drop_size_line(rows: &mut Vec<Row>) -> Result<(), ReadError> {
    let [first, second, _, ..] = &rows[..] else { return Ok(()) };
    let could_be_row = first.cells.len() == second.cells.len() && first.style == second.style;
    let Some((height, width)) = size_in(first).filter(|_| !could_be_row) else { return Ok(()) };
    let found = (rows.len() - 1, second.cells.len());
    if found != (height, width) && found != (width, height) {
        let message = format!(
            "if this is the board's size, it is wrong: {} rows of {} follow",
            found.0, found.1
        );
        return Err(first.whole.error(message));
    }
    rows.remove(0);
    Ok(())
}
