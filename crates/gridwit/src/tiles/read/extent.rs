//! How many rows make one board, where nothing marks its end.
//!
//! The tiles tell: a board's own rows bring new numbers, and the next board's rows repeat them.

use super::lookahead::{Lookahead, NeedsInput};
use super::row::Row;
use super::size::{MOST_CELLS, Sides, side, sides};
use super::tile_set::TileSet;
use super::token::Token;
use crate::tiles::Board;

/// What is known of a board before its rows are read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Expectations {
    /// The size that the caller or a size line gave.
    pub(super) expected: Option<Sides>,
    /// The input has been found to hold one board a line.
    pub(super) one_a_line: bool,
    /// Tiles may repeat, so they tell nothing.
    pub(super) repeats: bool,
}

/// The rows that were found to belong together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) rows: usize,
    pub(super) width: usize,
    /// They make a board, with every tile.
    pub(super) complete: bool,
    /// Each row is one number, not run-together digits.
    pub(super) column: bool,
}

impl Extent {
    pub(super) fn of(rows: usize, width: usize, complete: bool) -> Self {
        Self { rows, width, complete, column: false }
    }

    /// Whether the rows could be a board of these sides, written either way.
    pub(super) fn fits(self, [rows, columns]: Sides) -> bool {
        [self.rows, self.width] == [rows, columns]
            || (self.rows == 1 && Some(self.width) == rows.checked_mul(columns))
            || (self.column && Some(self.rows) == rows.checked_mul(columns))
    }
}

/// The sizes that `row` would state if it were a size line: `4`, `3 4` or `3x4`.
pub(super) fn as_size(row: &Row) -> Option<Sides> {
    if row.word.is_none() && row.width() > 3 || row.is_framed() {
        return None;
    }
    let word = |index: usize| side(&row.place.passage.text[row.slots[index].span()]);
    match (row.word, row.width()) {
        (Some(_), _) => {
            side(row.place.text()).map(|side| [side, side]).or_else(|| sides(row.place.text()))
        }
        (None, 2) => Some([word(0)?, word(1)?]),
        (None, _) => sides(row.place.text()),
    }
}

/// Whether `row` could be the first of a board of these sides.
pub(super) fn can_begin(row: &Row, [rows, columns]: Sides) -> bool {
    let is_width = |width| width == columns || Some(width) == rows.checked_mul(columns);
    is_width(row.width()) || (columns == 1 && row.word.is_some())
}

/// Finds the board whose first row is `first`, at `start` of the lookahead.
pub(super) fn find(
    lookahead: &Lookahead,
    start: usize,
    first: &Row,
    known: Expectations,
) -> Result<Extent, NeedsInput> {
    if let Some(column) = find_column(lookahead, start, known)? {
        return Ok(column);
    }
    let mut board = GrowingBoard::new(first, known);
    board.grow(lookahead, start)?;
    // A board with a row missing must not take one from the board after the gap.
    if let Some(rows) = board.first_gap
        && (!board.is_complete() || (rows > 1 && board.gaps == 1))
        && let Some(next) = lookahead.row(start + rows)?
    {
        let mut after = GrowingBoard::new(next, known);
        after.grow(lookahead, start + rows)?;
        if after.is_complete() && (!board.is_complete() || rows + after.rows > board.rows) {
            return Ok(Extent::of(rows, first.width(), false));
        }
    }
    Ok(Extent::of(board.rows, board.width, board.is_complete()))
}

/// A board of one column, if one is there. Its numbers would otherwise be read as size lines or as
/// run-together digits.
fn find_column(
    lookahead: &Lookahead,
    start: usize,
    known: Expectations,
) -> Result<Option<Extent>, NeedsInput> {
    let (mut tiles, mut rows) = (TileSet::default(), 0);
    let is_stated = matches!(known.expected, Some([_, 1]));
    let is_done = |tiles: &TileSet, rows| match known.expected {
        Some([expected, 1]) => rows == expected,
        _ => rows > 1 && tiles.is_complete(),
    };
    while rows <= Board::MAX_SIDE && !(is_stated && is_done(&tiles, rows)) {
        let is_list = known.expected.is_some_and(|[r, c]| r.checked_mul(c) == Some(rows));
        if is_done(&tiles, rows) && (is_list || lookahead.has_gap_before(start + rows)) {
            break;
        }
        let Some(word) = lookahead.row(start + rows)?.and_then(|row| row.word) else { break };
        let is_low = match word.token {
            Token::Number(number) => number as usize <= Board::MAX_SIDE,
            other => other != Token::Unknown,
        };
        if !is_low || (!is_stated && tiles.fresh_among(&[word]) == 0) {
            break;
        }
        tiles.add([&word]);
        rows += 1;
    }
    let complete = known.repeats || tiles.is_complete();
    Ok(is_done(&tiles, rows).then_some(Extent { rows, width: 1, complete, column: true }))
}

/// A board that takes rows for as long as they seem to be its own.
struct GrowingBoard<'a> {
    first: &'a Row,
    known: Expectations,
    tiles: TileSet,
    rows: usize,
    width: usize,
    cells: usize,
    /// How many rows came before the first gap within the board.
    first_gap: Option<usize>,
    gaps: usize,
}

impl<'a> GrowingBoard<'a> {
    fn new(first: &'a Row, known: Expectations) -> Self {
        let (tiles, width) = (TileSet::of(&first.slots), first.width());
        Self { first, known, tiles, rows: 1, width, cells: width, first_gap: None, gaps: 0 }
    }

    fn grow(&mut self, lookahead: &'a Lookahead, start: usize) -> Result<(), NeedsInput> {
        // One row past the limit is enough to refuse the board.
        while self.rows <= Board::MAX_SIDE && self.cells <= MOST_CELLS {
            let index = start + self.rows;
            let after_gap = lookahead.has_gap_before(index);
            if after_gap && self.ends_at_gap() {
                break;
            }
            let Some(next) = lookahead.row(index)? else { break };
            if !self.takes(next, || lookahead.row(index + 1))? {
                break;
            }
            self.first_gap = self.first_gap.or(after_gap.then_some(self.rows));
            self.gaps += usize::from(after_gap);
            let has_empty_cell = self.differs_by_empty_cell(next);
            self.tiles.add(&next.slots);
            if has_empty_cell && !self.tiles.has_blank() {
                self.tiles.add_empty();
            }
            self.rows += 1;
            self.cells += next.width();
            self.width = self.width.max(next.width());
        }
        Ok(())
    }

    fn has_size(&self, sides: Option<Sides>) -> bool {
        sides.is_some_and(|sides| Extent::of(self.rows, self.width, true).fits(sides))
    }

    fn is_complete(&self) -> bool {
        let is_expected = self.has_size(self.known.expected);
        let has_shape =
            self.rows > 1 || is_expected || self.first.looks_flat() || self.first.is_framed();
        if self.known.repeats { is_expected } else { has_shape && self.tiles.is_complete() }
    }

    /// Whether a gap here ends the board, rather than being a blank line or a rule between its rows.
    fn ends_at_gap(&self) -> bool {
        let is_short = self.known.expected.is_some_and(|[rows, _]| self.rows < rows);
        // Two rows `1 2 3` and `4 5 6` are a board whose blank is 6, but far more often the top of a 3x3.
        let is_sure = self.tiles.has_blank() || self.rows >= self.width;
        self.rows > 1 && self.gaps == 0 && !is_short && is_sure && self.is_complete()
    }

    /// Whether `next` is this board's. A mistyped row should be, so that it makes one error.
    fn takes(
        &self,
        next: &Row,
        after_next: impl Fn() -> Result<Option<&'a Row>, NeedsInput>,
    ) -> Result<bool, NeedsInput> {
        let Expectations { expected, repeats, .. } = self.known;
        if repeats {
            let is_flat =
                self.rows == 1 && expected.is_some_and(|[_, width]| self.width > width + 1);
            return Ok(!is_flat && expected.is_none_or(|[rows, _]| self.rows < rows));
        }
        let same_width = next.width() == self.width;
        let is_owed = expected.is_some_and(|[rows, width]| self.rows < rows && self.width == width);
        let fresh = self.tiles.fresh_among(&next.slots);
        if (same_width && is_owed) || (fresh == next.width() && self.differs_by_empty_cell(next)) {
            return Ok(true);
        }
        // If the first row holds words, all tiles are new to it, so new tiles prove nothing.
        let is_apart =
            fresh < self.width || self.first.slots.iter().any(|slot| slot.token == Token::Unknown);
        let is_flat = next.is_flat_board() && (!same_width || (self.width > 4 && is_apart));
        if is_flat || self.is_followed_by_size(next, &after_next)? {
            return Ok(false);
        }
        if same_width {
            return Ok(self.takes_equal_row(fresh));
        }
        let is_whole = self.is_complete() && self.tiles.has_blank();
        // A flat 2x2 board could still be the first row of a ragged board four cells wide.
        let stands_alone = self.rows == 1 && (self.width > 4 || next.width().abs_diff(4) > 1);
        if 2 * fresh < next.width() || (is_whole && stands_alone) {
            return Ok(false);
        }
        // After a whole board, two rows of another width begin a new one, but one is a ragged row.
        Ok(!(is_whole && after_next()?.is_some_and(|row| row.width() == next.width())))
    }

    /// Whether a row of the board's own width, with `fresh` tiles that are new to it, is its own.
    fn takes_equal_row(&self, fresh: usize) -> bool {
        let complete = self.is_complete();
        if complete && self.has_size(self.known.expected) {
            return 2 * fresh > self.width;
        }
        let lacks_blank = !self.tiles.has_blank();
        let is_unfinished = complete && lacks_blank && (2..self.width).contains(&self.rows);
        let cannot_stand_alone =
            self.rows == 1 && lacks_blank && self.first.edges == [0, 0] && self.width <= 3;
        2 * fresh >= self.width || (is_unfinished && fresh > 0) || cannot_stand_alone
    }

    /// Whether `next` and the rows so far would be equally wide with an empty cell at an edge.
    fn differs_by_empty_cell(&self, next: &Row) -> bool {
        let is_one_short =
            next.width() + 1 == self.width || (self.rows == 1 && self.width + 1 == next.width());
        is_one_short && next.edges != self.first.edges && !self.tiles.has_blank()
    }

    /// Whether `next` is the size line of another board.
    fn is_followed_by_size(
        &self,
        next: &Row,
        after_next: impl Fn() -> Result<Option<&'a Row>, NeedsInput>,
    ) -> Result<bool, NeedsInput> {
        let same_width = next.width() == self.width;
        let is_faulty = !same_width && self.rows >= self.width && self.tiles.has_blank();
        let may_end = self.is_complete() || is_faulty;
        let Some(sides) = as_size(next).filter(|_| may_end) else { return Ok(false) };
        let begins =
            |row: &Row| can_begin(row, sides) && !(same_width && row.width() == self.width);
        Ok(after_next()?.is_some_and(begins))
    }
}
