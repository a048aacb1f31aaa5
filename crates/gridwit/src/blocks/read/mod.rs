//! Reading boards, goals and moves as people write them.
//!
//! 1. `fragment` says what each line brings, with `row` for plain text and `list` for brackets.
//! 2. `block` gathers rows that stand on lines of their own, and tells them from titles.
//! 3. `squares` gives each cell its meaning.
//! 4. `entries` joins a board to the goal that is labelled after or before it.

mod block;
mod entries;
mod fragment;
mod list;
mod moves;
mod row;
mod squares;
mod word;

use std::io::BufRead;
use std::str::FromStr;

use entries::Entries;
use squares::Role;

use super::{Board, Goal};
use crate::text::Lines;
use crate::{Entry, ReadError};

/// Reads boards and goals in any of the forms that people write them.
///
/// For one board, `text.parse::<Board>()` does the same.
///
/// ```
/// use gridwit::{Entry, blocks::Reader};
///
/// let text = "A . .\nA B .\nGoal: ..A/..A\n";
/// let mut entries = Reader::new().read(text.as_bytes());
/// assert_eq!(entries.next(), Some(Entry::Goal { line: 3, board: "..A/..A".parse()? }));
/// assert_eq!(entries.next(), Some(Entry::Board { line: 1, board: "A../AB.".parse()? }));
/// # Ok::<(), gridwit::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reader {}

impl Reader {
    /// A reader of every form.
    pub fn new() -> Self {
        Self::default()
    }

    /// The entries of `input`, as they arrive. A board is given once the next has begun, since its
    /// goal may follow, or when a read fails with [`TimedOut`](std::io::ErrorKind::TimedOut).
    pub fn read<R: BufRead>(&self, input: R) -> impl Iterator<Item = Entry<Board>> + use<R> {
        Entries::new(input, Role::Board)
    }

    /// Reads `last`, or one board in which `.` or `*` is anything.
    pub fn read_goal(&self, text: impl AsRef<[u8]>) -> Result<Goal, ReadError> {
        let text = text.as_ref();
        let mut lines = Lines::new(text, text.len().saturating_mul(2));
        let is_last = lines.next_line()?.is_some_and(|line| line.text.trim() == "last");
        if is_last && lines.next_line()?.is_none_or(|line| line.text.trim().is_empty()) {
            return Ok(Goal::Last);
        }
        let (_, board) = Entry::single(Entries::new(text, Role::Goal), drop)?;
        Ok(Goal::Drawn(board))
    }
}

/// Reads one board, as a [`Reader`] does.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Entry::single(Reader::new().read(text.as_bytes()), drop).map(|(_, board)| board)
    }
}

/// Reads a goal, as [`Reader::read_goal`] does.
impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().read_goal(text)
    }
}
