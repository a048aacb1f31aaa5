//! Text without brackets as a row of cells, or as the rows of a whole board.

use super::word::{Word, has_word, is_cell};
use crate::blocks::{Board, BoardError};
use crate::{Cure, ReadError};

/// What may stand between cells or rows, those that bind least first.
const SEPARATORS: [&[char]; 5] = [BARS, &[';'], &['\t'], &[','], &[' ']];
const BARS: &[char] = &['|', '│', '┃', '║'];
/// Far more than a row has, even with a spreadsheet's padding.
const MOST_FIELDS: usize = 1024;

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) whole: Word,
    pub(super) cells: Vec<Word>,
    pub(super) style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// A character a cell.
    Run,
    /// With separators between the cells.
    Spaced,
    /// Cut from one of Michael Fogleman's lines, in which `o` is empty and `x` a wall.
    Fogleman,
}

impl Row {
    /// Whether this is only separators, as a spreadsheet writes an empty row.
    pub(super) fn is_void(&self) -> bool {
        self.cells.iter().all(|cell| cell.text().is_empty())
    }
}

pub(super) enum Rows {
    /// A row that others may follow.
    One(Row),
    Whole(Vec<Row>),
    /// A row but for some words. It is no title, which would lose it.
    Spoilt(ReadError),
    /// Words that are neither.
    Neither,
}

pub(super) fn scan(word: &Word) -> Result<Rows, ReadError> {
    if word.text().contains('/') {
        return slashed(word).map(Rows::Whole);
    }
    let Some(fields) = fields(word)? else { return run(&word.bare()) };
    if fields.iter().all(|field| is_cell(field.text())) {
        return Ok(Rows::One(Row { whole: word.clone(), cells: fields, style: Style::Spaced }));
    }
    let filled = Vec::from_iter(fields.iter().filter(|field| !field.text().is_empty()));
    if let [only] = filled[..] {
        return scan(only);
    }
    if let Some(place) = fields.iter().position(|field| square_side(field.text()).is_some()) {
        // Fogleman's database has the length before the board, and the positions after it.
        let is_number = |field: &Word| field.text().parse::<u64>().is_ok();
        return match filled.iter().filter(|field| !is_number(field)).count() {
            1 => run(&fields[place]),
            _ => Err(among_columns(&fields[place], place)),
        };
    }
    let mut others = filled.iter().filter(|field| !is_cell(field.text()));
    if others.clone().count() * 2 < filled.len()
        && let Some(other) = others.next()
    {
        return Ok(Rows::Spoilt(
            other.error("this is no cell, though the rest of its line is a row"),
        ));
    }
    // `Rush Hour` is two words of one length, but has no empty cell.
    if !word.text().contains(['.', '0', '_']) {
        return Ok(Rows::Neither);
    }
    let rows = filled.into_iter().map(cells).collect::<Result<Vec<_>, _>>()?;
    let is_even = rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
    Ok(if is_even { Rows::Whole(rows) } else { Rows::Neither })
}

/// `word` as one row, whatever its cells look like.
pub(super) fn cells(word: &Word) -> Result<Row, ReadError> {
    let whole = word.bare();
    Ok(match fields(&whole)? {
        Some(cells) => Row { whole, cells, style: Style::Spaced },
        None => characters(whole),
    })
}

fn characters(whole: Word) -> Row {
    let cells = whole.characters().take(Board::MAX_SIDE + 1).collect();
    Row { whole, cells, style: Style::Run }
}

/// What stands between the separators of `word`, if it has any.
fn fields(word: &Word) -> Result<Option<Vec<Word>>, ReadError> {
    let text = word.text().trim_matches(' ');
    let Some(&separator) = SEPARATORS.iter().find(|&&separator| text.contains(separator)) else {
        return Ok(None);
    };
    let inside = text.strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS));
    let parts = inside.unwrap_or(text).split(separator);
    let parts = parts.filter(|part| !(part.is_empty() && separator == [' ']));
    let fields = Vec::from_iter(parts.take(MOST_FIELDS + 1).map(|part| word.part(part).bare()));
    match fields.len() > MOST_FIELDS {
        true if !has_word(text) => Err(too_large(word)),
        _ => Ok(Some(fields)),
    }
}

/// Characters with nothing between them: a row, or a square board that is too long for one.
fn run(word: &Word) -> Result<Rows, ReadError> {
    let Some(side) = square_side(word.text()) else {
        return Ok(Rows::One(characters(word.clone())));
    };
    let row = |start: usize| {
        let whole = word.part(&word.text()[start..start + side]);
        Row { style: Style::Fogleman, ..characters(whole) }
    };
    Ok(Rows::Whole((0..side * side).step_by(side).map(row).collect()))
}

fn square_side(text: &str) -> Option<usize> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".#".contains(&byte);
    let side = text.len().isqrt();
    let is_square = (6..=Board::MAX_SIDE).contains(&side) && side * side == text.len();
    (is_square && text.bytes().all(is_plain)).then_some(side)
}

fn slashed(word: &Word) -> Result<Vec<Row>, ReadError> {
    let fields = fields(word)?.unwrap_or_default();
    let filled = Vec::from_iter(fields.iter().filter(|field| !field.text().is_empty()));
    if let [only] = filled[..] {
        return slashed(only);
    }
    let is_board = |field: &Word| {
        let mut widths = field.text().split('/').map(|row| row.chars().count());
        let first = widths.next().unwrap_or(0);
        first > 1 && field.text().matches('/').count() > 1 && widths.all(|width| width == first)
    };
    if let Some(place) = fields.iter().position(is_board) {
        return Err(among_columns(&fields[place], place));
    }
    let bare = word.bare();
    let text = bare.text().strip_suffix('/').unwrap_or(bare.text());
    text.split('/').take(Board::MAX_SIDE + 1).map(|row| cells(&bare.part(row))).collect()
}

fn among_columns(board: &Word, place: usize) -> ReadError {
    let error = board.error("other columns stand beside this board: say which is the board");
    error.with_cure(Cure::new("column").example(place + 1))
}

pub(super) fn too_large(place: &Word) -> ReadError {
    place.error(BoardError::TooLarge.to_string())
}
