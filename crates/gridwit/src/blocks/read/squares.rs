//! Rows of words as a board: what each cell means, and what a person should be told of that.

use super::row::{Row, Style, too_large};
use super::word::{Word, is_nothing, is_small_letter, tile_number};
use crate::blocks::{Board, BoardError, Square};
use crate::{Direction, ReadError};

const LEGEND: &str =
    "write a piece as a letter or digit, an empty cell as `.`, a wall as `#` and a gate as `-`";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Board,
    Goal,
}

/// Whether `text` is a mark for an empty cell, rather than the lack of one.
pub(super) fn is_written_empty(text: &str) -> bool {
    matches!(text, "." | "_" | "·" | "0")
}

/// The characters that name a piece on one board and mean something else on another.
#[derive(Clone, Copy)]
struct Alphabet {
    /// `o` is empty and `x` is a wall.
    is_foglemans: bool,
    zero_is_empty: bool,
    role: Role,
}

impl Alphabet {
    fn of(rows: &[Row], role: Role) -> Self {
        let cells = || rows.iter().flat_map(|row| &row.cells).map(Word::text);
        let has_dot = cells().any(|cell| matches!(cell, "." | "_" | "·"));
        let has_only_o = !has_dot
            && cells().filter(|&cell| cell == "o").count() > 1
            && !cells().any(|cell| cell.contains(is_small_letter) || cell == "0");
        let is_foglemans = rows[0].style == Style::Fogleman || has_only_o;
        Self { is_foglemans, zero_is_empty: !has_dot || rows[0].style == Style::Spaced, role }
    }

    fn square(self, cell: &Word) -> Result<Square<'_>, ReadError> {
        Ok(match tile_number(cell.text()).unwrap_or(cell.text()) {
            "." | "_" | "·" => Square::Empty,
            "*" if self.role == Role::Goal => Square::Empty,
            "0" if self.zero_is_empty => Square::Empty,
            "o" if self.is_foglemans => Square::Empty,
            "x" if self.is_foglemans => Square::Wall,
            "#" => Square::Wall,
            "-" => Square::Gate,
            text if is_nothing(text) => Square::Empty,
            name if name.chars().all(char::is_alphanumeric) => Square::Piece(name),
            _ => return Err(cell.error(format!("this is no cell: {LEGEND}"))),
        })
    }
}

/// The board that `rows` show. There is at least one row.
pub(super) fn board(
    mut rows: Vec<Row>,
    role: Role,
    notes: &mut Vec<String>,
) -> Result<Board, ReadError> {
    drop_padding(&mut rows);
    let alphabet = Alphabet::of(&rows, role);
    let squares =
        rows.iter().map(|row| row.cells.iter().map(|cell| alphabet.square(cell)).collect());
    let squares: Vec<Vec<_>> = squares.collect::<Result<_, _>>()?;
    let board = Board::from_rows(squares).map_err(|error| placed(&error, &rows))?;
    let columns = board.shape().columns();
    let word_at = |cell: usize| &rows[cell / columns].cells[cell % columns];
    let line = rows[0].whole.line;
    let mut note = |text: &str| notes.push(format!("line {line}: {text}"));

    if let Some((cell, name)) = stray_part(&board) {
        let is_number = |name: &str| tile_number(name).is_some();
        if rows[0].style == Style::Spaced && board.pieces().all(is_number) {
            return Err(word_at(cell).error(format!("tile {name} appears twice")));
        } else if role == Role::Board {
            note(&format!("piece {name} has parts that do not touch, and they slide as one"));
        }
    }
    let cells =
        || (0..board.shape().cells()).map(|cell| (word_at(cell).text(), board.square_at(cell)));
    if alphabet.is_foglemans && rows[0].style != Style::Fogleman {
        note("`o` was read as an empty cell, and any `x` as a wall");
    }
    if let Some(cell) = cells().position(|(text, _)| text.is_empty()) {
        if cells().any(|(text, _)| is_written_empty(text)) {
            return Err(
                word_at(cell).error("this cell is missing: the other empty ones have a mark")
            );
        }
        note(&format!(
            "fields with nothing in them were read as empty cells of a {} board",
            board.shape()
        ));
    }
    if role == Role::Board {
        if board.pieces().filter(|name| name.contains(char::is_lowercase)).eq(["x"]) {
            note("`x` was read as a piece; a wall is `#`, and an empty cell `.`");
        }
        if !cells().any(|(_, square)| matches!(square, Square::Empty | Square::Gate)) {
            note(
                "no cell is empty, so nothing can move; an empty cell is `.`, or `0` among numbers",
            );
        }
    }
    Ok(board)
}

/// Where empty cells have a mark, the rows and columns of empty fields around them are padding.
fn drop_padding(rows: &mut Vec<Row>) {
    let is_marked = |row: &Row| row.cells.iter().any(|cell| is_written_empty(cell.text()));
    if !rows.iter().any(|row| is_marked(row) || row.style == Style::Run && !row.is_void()) {
        return;
    }
    let is_filled = |cell: &Word| !cell.text().is_empty();
    rows.drain(..rows.iter().take_while(|row| row.is_void()).count());
    let margin = rows.iter().filter_map(|row| row.cells.iter().position(is_filled)).min();
    let end = rows.iter().filter_map(|row| row.cells.iter().rposition(is_filled)).max();
    for row in rows {
        row.cells.truncate(end.map_or(0, |end| end + 1));
        row.cells.drain(..margin.unwrap_or(0).min(row.cells.len()));
    }
}

fn placed(error: &BoardError, rows: &[Row]) -> ReadError {
    match *error {
        BoardError::TooLarge => {
            match rows.iter().find(|row| row.cells.len() > Board::MAX_SIDE) {
                Some(row) if rows.len() == 1 && row.style == Style::Run => {
                    let length = row.whole.text().chars().count();
                    row.whole.error(format!("{length} characters are too many for a row, and a 6x6 board on one line has 36"))
                }
                Some(row) => too_large(&row.cells[Board::MAX_SIDE]),
                None => too_large(&rows[Board::MAX_SIDE].whole),
            }
        }
        BoardError::Ragged { row, found, expected } => {
            let widths = || rows.iter().map(|row| row.cells.len());
            if row == 2 && rows.len() > 2 && widths().skip(1).all(|width| width == found) {
                return rows[0]
                    .whole
                    .error(format!("row 1 has {expected} cells but the others have {found}"));
            }
            let has_spaces = rows[row - 1].style != rows[0].style;
            let advice =
                if has_spaces { "; write an empty cell as `.`, not as a space" } else { "" };
            rows[row - 1].whole.error(format!("{error}{advice}"))
        }
        BoardError::Name { cell, .. } => {
            rows[cell.row() - 1].cells[cell.column() - 1].error(error.to_string())
        }
        BoardError::Empty => rows[0].whole.error(error.to_string()),
    }
}

/// The first cell that is cut off from the earlier cells of its piece, and that piece's name.
fn stray_part(board: &Board) -> Option<(usize, &str)> {
    let shape = board.shape();
    let (mut is_reached, mut is_begun) =
        (vec![false; shape.cells()], vec![false; board.pieces().len()]);
    let mut stack = Vec::new();
    for first in 0..shape.cells() {
        let Some(piece) = board.owner(first).filter(|_| !is_reached[first]) else { continue };
        if std::mem::replace(&mut is_begun[piece], true) {
            return Some((first, board.name(piece)));
        }
        stack.push(first);
        while let Some(cell) = stack.pop() {
            if board.owner(cell) == Some(piece) && !std::mem::replace(&mut is_reached[cell], true) {
                stack.extend(Direction::ALL.into_iter().filter_map(|way| shape.step(cell, way)));
            }
        }
    }
    None
}
