//! From the words in a board's cells to its tiles, whichever way the blank was written.

use super::doubts;
use super::options::ReadOptions;
use super::passage::{TextPlace, quoted};
use super::row::Row;
use super::token::{Slot, Token};
use crate::tiles::{Board, BoardError, Goal};
use crate::{Cure, ReadError, Shape};

/// How the numbers in the text differ from the board's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numbering {
    /// Tiles count from 1, and the blank is 0 or a mark.
    Plain,
    /// Tiles count from 0, so each is one higher on the board.
    FromZero,
    /// This number, the highest, is the blank.
    Highest(u32),
}

impl Numbering {
    /// What a person should be told, since the answer will not use their numbers.
    pub(super) fn note(self) -> Option<String> {
        match self {
            Self::Plain => None,
            Self::FromZero => Some("tiles count from 0 here; the answer counts them from 1".into()),
            Self::Highest(blank) => Some(format!(
                "there is no 0, so the highest number, {blank}, is taken as the blank"
            )),
        }
    }

    fn tile(self, token: Token) -> u32 {
        match (self, token) {
            (Self::Highest(blank), Token::Number(number)) if number == blank => 0,
            (Self::FromZero, Token::Number(number)) => number.saturating_add(1),
            (_, Token::Number(number)) => number,
            _ => 0,
        }
    }

    /// What the text calls `tile`.
    fn name(self, tile: u32) -> String {
        match (self, tile) {
            (Self::Highest(blank), 0) => blank.to_string(),
            (_, 0) => "the blank".into(),
            (Self::FromZero, _) => (tile - 1).to_string(),
            _ => tile.to_string(),
        }
    }
}

/// The cells of a board whose shape is settled.
pub(super) struct ShapedRows<'a> {
    pub(super) rows: &'a [Row],
    pub(super) shape: Shape,
}

/// Refuses the first word that is neither a tile nor the blank, nor a `*` where `any` allows it.
pub(super) fn check_words(rows: &[Row], any: bool) -> Result<(), ReadError> {
    let is_bad = |slot: &&Slot| slot.token == Token::Unknown || (slot.token == Token::Any && !any);
    let found =
        rows.iter().find_map(|row| Some(row.place.at(row.slots.iter().find(is_bad)?.span())));
    let Some(place) = found else { return Ok(()) };
    let word = quoted(place.text());
    Err(if place.text().bytes().all(|byte| byte.is_ascii_digit()) {
        place.error(format!("{word} is too high for a tile"))
    } else if place.text().contains(|c: char| c.is_ascii_digit()) {
        place.error(format!("{word} is not a tile's number"))
    } else {
        let message = format!("{word} is not a tile; if it is the blank, say so");
        place.error(message).with_cure(Cure::new("blank"))
    })
}

impl ShapedRows<'_> {
    pub(super) fn board(&self, options: &ReadOptions) -> Result<(Board, Numbering), ReadError> {
        let numbering = self.numbering(options.repeats);
        if let Some(blank) = options.blank_word()
            && !self.tokens().any(|token| token == Token::NamedBlank)
        {
            let message = format!("{} is not on this board: name another blank", quoted(blank));
            return Err(self.rows[0].place.error(message).with_cure(Cure::new("blank")));
        }
        let mut tiles = Vec::with_capacity(self.shape.cells());
        for row in self.rows {
            tiles.extend(row.slots.iter().map(|slot| numbering.tile(slot.token)));
        }
        let board = match options.repeats {
            true => Board::with_repeats(self.shape, tiles),
            false => Board::new(self.shape, tiles),
        };
        let board =
            board.map_err(|error| self.advise(self.explain(error, numbering), numbering))?;
        Ok((board, numbering))
    }

    /// Adds to `error` the goal or the game for which these cells would be right, if there is one.
    fn advise(&self, error: ReadError, numbering: Numbering) -> ReadError {
        /// A longer goal would drown the message.
        const MOST_SPELLED: usize = 100;
        let mut tiles: Vec<u32> = self.tokens().map(|token| numbering.tile(token)).collect();
        tiles.sort_unstable();
        let (cells, blanks) = (tiles.len(), tiles.partition_point(|&tile| tile == 0));
        let are_distinct = tiles[blanks..].windows(2).all(|pair| pair[0] < pair[1]);
        let highest = tiles[cells - 1] as usize;
        let add = |advice| error.clone().reworded(format!("{}; {advice}", error.message()));
        if blanks > 1 && (!are_distinct || highest == cells - blanks) {
            return add("for several blanks, use a solver of sliding blocks")
                .with_cure(doubts::blocks());
        }
        let at_home = |cell| Some(if tiles.binary_search(&cell).is_ok() { cell } else { 0 });
        let is_by_home = (numbering, blanks, highest) == (Numbering::Plain, 1, cells);
        let homes = (1..=cells as u32).map(at_home).collect::<Vec<_>>();
        match Goal::from_cells(self.shape, homes) {
            Ok(goal) if is_by_home && are_distinct && cells <= MOST_SPELLED => {
                add("if each tile has the number of its home cell, give that goal")
                    .with_cure(Cure::new("goal").example(goal))
            }
            _ => error,
        }
    }

    pub(super) fn goal(&self) -> Result<Goal, ReadError> {
        let numbering = self.numbering(true);
        let cell = |token| (token != Token::Any).then(|| numbering.tile(token));
        Goal::from_cells(self.shape, self.tokens().map(cell).collect::<Vec<_>>())
            .map_err(|error| self.explain(error, numbering))
    }

    fn tokens(&self) -> impl Iterator<Item = Token> + '_ {
        self.rows.iter().flat_map(|row| &row.slots).map(|slot| slot.token)
    }

    fn numbering(&self, repeats: bool) -> Numbering {
        let highest = self.shape.cells() as u32;
        let (mut zero, mut named, mut other, mut tops) = (false, false, false, 0);
        self.tokens().for_each(|token| {
            zero |= token == Token::Number(0);
            named |= token == Token::NamedBlank;
            other |= matches!(token, Token::Blank | Token::Any);
            tops += usize::from(token == Token::Number(highest));
        });
        match (zero, named) {
            (true, true) => Numbering::FromZero,
            (false, false) if !other && tops > 0 && (tops == 1 || !repeats) => {
                Numbering::Highest(highest)
            }
            _ => Numbering::Plain,
        }
    }

    /// Points at the cell that `error` is about, and speaks in the text's own numbers.
    fn explain(&self, error: BoardError, numbering: Numbering) -> ReadError {
        let name = |tile| numbering.name(tile);
        let (cell, message) = match error {
            BoardError::Repeated { tile, cell, missing } => {
                let count = self.tokens().filter(|&token| numbering.tile(token) == tile).count();
                let times = if count == 2 { "twice".into() } else { format!("{count} times") };
                (
                    Some(cell),
                    format!("{} appears {times} and {} is missing", name(tile), name(missing)),
                )
            }
            BoardError::TooHigh { tile, cell, shape, missing } => {
                let (tile, missing) = (name(tile), name(missing));
                (
                    Some(cell),
                    format!("{tile} is too high for a {shape} board, and {missing} is missing"),
                )
            }
            BoardError::SecondBlank { cell } => (Some(cell), error.to_string()),
            _ => (None, error.to_string()),
        };
        let place = cell.and_then(|cell| self.place_of(self.shape.index_of(cell)?));
        place.as_ref().unwrap_or(&self.rows[0].place).error(message)
    }

    fn place_of(&self, index: usize) -> Option<TextPlace> {
        let mut cells =
            self.rows.iter().flat_map(|row| row.slots.iter().map(move |slot| (row, slot)));
        cells.nth(index).map(|(row, slot)| row.place.at(slot.span()))
    }
}
