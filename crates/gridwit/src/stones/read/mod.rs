//! Reading grids as people and programs write them.
//!
//! `segments` cuts lines into what may be rows, `alphabet` reads one row, `header` reads what comes
//! before a grid, and `grids` gathers rows into grids. The duel reads its boards with the same parser.

mod alphabet;
mod doubts;
mod grids;
mod header;
mod parser;
mod rows;
mod segments;

use std::io::BufRead;
use std::str::FromStr;

pub(super) use alphabet::Alphabet;
use grids::MarkedGrid;
pub(super) use parser::GridParser;

use super::Grid;
use crate::{Cell, Entry, ReadError};

/// Reads grids in any of the forms that people write them.
///
/// A grid is rows of `.` and `#`, on lines or split by `/`, with or without a line `ROWS COLUMNS`
/// before it. For one grid with no options, `text.parse::<Grid>()` does the same.
///
/// ```
/// use gridwit::{Entry, stones::Reader};
///
/// let mut entries = Reader::new().free("0").read("2 3\n010\n000\n".as_bytes());
/// assert_eq!(entries.next(), Some(Entry::Board { line: 1, board: ".#./...".parse()? }));
/// # Ok::<(), gridwit::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    free: Option<String>,
}

impl Reader {
    /// A reader that takes `.` for a free cell, and `#`, `x` or `X` for a wall.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes these characters for free cells, and all others for walls.
    #[must_use]
    pub fn free(self, characters: &str) -> Self {
        Self { free: Some(characters.to_owned()) }
    }

    /// Reads any number of grids, from UTF-8 or UTF-16 text. A bad one does not stop the rest.
    pub fn read<R: BufRead>(&self, input: R) -> impl Iterator<Item = Entry<Grid>> + use<R> {
        entries(GridParser::new(input, self.alphabet()), |grid| Grid { free: grid.set.into() })
    }

    /// Reads grids that each hold `mark` once: a free cell with the first stone on it.
    ///
    /// ```
    /// use gridwit::{Cell, Entry, stones::Reader};
    ///
    /// let entries = Reader::new().read_with_start("#./.K".as_bytes(), 'K');
    /// let (_, (grid, start)) = Entry::single(entries, drop)?;
    /// assert_eq!((grid, start), ("#./..".parse()?, Cell::new(2, 2)));
    /// # Ok::<(), gridwit::ReadError>(())
    /// ```
    pub fn read_with_start<R: BufRead>(
        &self,
        input: R,
        mark: char,
    ) -> impl Iterator<Item = Entry<(Grid, Cell)>> + use<R> {
        let mut alphabet = self.alphabet();
        alphabet.choose_mark(mark);
        entries(GridParser::new(input, alphabet), |MarkedGrid { mut set, mark }| {
            let start = mark.expect("an alphabet with a mark requires it");
            set.insert(start.row() - 1, start.column() - 1);
            (Grid { free: set.into() }, start)
        })
    }

    fn alphabet(&self) -> Alphabet {
        let mut alphabet = Alphabet::stones();
        if let Some(free) = &self.free {
            alphabet.choose_set(free);
        }
        alphabet
    }
}

fn entries<T>(
    mut parser: GridParser<impl BufRead>,
    board: fn(MarkedGrid) -> T,
) -> impl Iterator<Item = Entry<T>> {
    let next = move || {
        let (line, grid) = parser.next()?;
        let doubts = std::mem::take(&mut parser.doubts).into_iter().map(Entry::Doubt);
        Some(doubts.chain(Entry::with_notes(parser.take_notes(), line, grid.map(board))))
    };
    std::iter::from_fn(next).flatten()
}

/// Reads text that holds one grid, in any form that [`Reader`] takes.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Entry::single(Reader::new().read(text.as_bytes()), drop).map(|(_, grid)| grid)
    }
}
