//! Sizes as the input writes them, and the limits on them.

use super::passage::TextPlace;
use crate::tiles::Board;
use crate::{ReadError, Shape};

/// The most bytes in a line, or in one list that runs over several. The largest board needs 0.5 MB.
pub(super) const LINE_LIMIT: usize = 4 << 20;
pub(super) const MOST_CELLS: usize = Board::MAX_SIDE * Board::MAX_SIDE;
pub(super) const TOO_LARGE: &str = "this board is over the limit of 256x256";

/// Rows and columns as the input states them, not yet checked against any limit.
pub(super) type Sides = [usize; 2];

/// The two numbers of `3x4`.
pub(super) fn sides(word: &str) -> Option<[usize; 2]> {
    let (first, second) = word.split_once(['x', 'X', '×'])?;
    Some([side(first.trim())?, side(second.trim())?])
}

/// A word of digits as a size or a count. It is capped far above every limit, but low enough that
/// no sum with it overflows.
pub(super) fn side(word: &str) -> Option<usize> {
    const CAP: usize = 1 << 30;
    let is_number = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(CAP).min(CAP))
}

/// The side of a square of `cells`, if there is one.
pub(super) fn square_side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells)
}

/// The shape with these sides, if a board may have it.
pub(super) fn checked([rows, columns]: Sides, place: &TextPlace) -> Result<Shape, ReadError> {
    match Shape::new(rows, columns) {
        Ok(shape) if Board::check_size(shape).is_ok() => Ok(shape),
        Err(empty) if rows == 0 || columns == 0 => Err(place.error(empty.to_string())),
        _ => Err(place.error(TOO_LARGE)),
    }
}

/// The rows, the columns and the length of the `4x3:` that Simon Tatham's puzzles put before a
/// board. They write the width first.
pub(super) fn game_id(text: &str) -> Option<(Sides, usize)> {
    let (size, _) = text.split_once(':')?;
    let [columns, rows] = sides(size.trim_start_matches([' ', '\t', '"', '\'']))?;
    Some(([rows, columns], size.len() + 1))
}
