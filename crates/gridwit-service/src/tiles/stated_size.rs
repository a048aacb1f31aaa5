//! The shape that a record's other fields give its board.

use gridwit::{Cure, ReadError, Shape};

use crate::dataset::{Part, Record};

/// The shape that `record` states for `board`, which must agree with a size that is `given`.
///
/// A `width` or a `size` may be of something else, such as a picture. One that the board cannot have
/// is added to `doubts` and not used.
pub(super) fn of(
    record: &Record,
    board: &Part,
    given: Option<Shape>,
    doubts: &mut Vec<ReadError>,
) -> Result<Option<Shape>, ReadError> {
    let Some(((rows, columns), place)) = sides(record, board) else { return Ok(None) };
    // An empty cell for the blank is not counted.
    let fits = |area: usize| matches!(area.checked_sub(cells(board)), Some(0 | 1));
    if !place.name().eq_ignore_ascii_case("rows") && !rows.checked_mul(columns).is_some_and(fits) {
        doubts.push(place.error("this is not the board's size, and is not used"));
        return Ok(None);
    }
    let shape = Shape::new(rows, columns).map_err(|error| place.error(error.to_string()))?;
    match given {
        Some(size) if size != shape => Err(place
            .error(format!("this board is {shape}, not {size}: change the size"))
            .with_cure(Cure::new("size"))),
        _ => Ok(Some(shape)),
    }
}

/// The rows and the columns, and a field that gives them.
fn sides<'a>(record: &'a Record, board: &Part) -> Option<((usize, usize), Part<'a>)> {
    let number = |text: &str| text.trim().trim_end_matches(".0").parse::<usize>().ok();
    let across = |side| cells(board).checked_div(side).filter(|other| other * side == cells(board));
    match record.sides().map(|side| side.and_then(|side| Some((number(side.text())?, side)))) {
        [Some((rows, place)), Some((columns, _))] => Some(((rows, columns), place)),
        [Some((rows, place)), None] => Some(((rows, across(rows)?), place)),
        [None, Some((columns, place))] => Some(((across(columns)?, columns), place)),
        [None, None] => {
            let is_size =
                |name: &str| ["size", "shape"].iter().any(|it| name.eq_ignore_ascii_case(it));
            let (_, place) = record.others().find(|(name, _)| is_size(name))?;
            let text = place.text().trim_matches(['[', ']', '(', ')', ' ']);
            let (rows, columns) = text.split_once(['x', 'X', '×', ','])?;
            Some(((number(rows)?, number(columns)?), place))
        }
    }
}

/// How many cells `board` seems to have: its words, or their characters where digits run together.
fn cells(board: &Part) -> usize {
    let is_gap = |c: char| c.is_whitespace() || ",;/|[]()\"'-".contains(c);
    let words = board.text().split(is_gap).filter(|word| !word.is_empty());
    let is_run = words.clone().all(|word| word.len() > 1) && words.clone().count() <= 4;
    if is_run { words.map(str::len).sum() } else { words.count() }
}
