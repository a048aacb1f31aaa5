//! What every reader gives.

use super::ReadError;

/// One thing that an input held. Every reader gives these, in the input's order, and gives at
/// least one board or fault. `T` is the board of the game at hand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry<T> {
    /// A board.
    Board {
        /// The line where it began, from 1.
        line: usize,
        /// The board.
        board: T,
    },
    /// Something in a board's place that could not be read. Reading goes on after it.
    Fault {
        /// The line where it began, from 1.
        line: usize,
        /// What is wrong, and exactly where.
        error: ReadError,
    },
    /// What a person should know of how the next board was read, or of text that was skipped.
    Note(String),
    /// Text that was read in one way, and may have been meant in another. Its
    /// [cure](ReadError::cure) names the option that gives the other reading.
    Doubt(ReadError),
    /// The goal of the next board: a board that the text labels so, as in `goal = [1, 2, 3, 0]`.
    Goal {
        /// The line where it began, from 1.
        line: usize,
        /// The board to reach.
        board: T,
    },
}

impl<T> Entry<T> {
    /// The one board of an input and the line where it began, with `note` called for each note and
    /// doubt. A second board is an error, and so is a goal.
    ///
    /// ```
    /// use gridwit::{Entry, stones::Reader};
    ///
    /// let mut notes = Vec::new();
    /// let entries = Reader::new().read("Maze one\n..#\n#..".as_bytes());
    /// let (line, grid) = Entry::single(entries, |note| notes.push(note))?;
    /// assert_eq!((line, grid.to_string()), (2, "..#\n#..".into()));
    /// assert_eq!(notes, ["line 1 was skipped as a title"]);
    /// # Ok::<(), gridwit::ReadError>(())
    /// ```
    pub fn single(
        entries: impl IntoIterator<Item = Self>,
        mut note: impl FnMut(String),
    ) -> Result<(usize, T), ReadError> {
        let mut found = None;
        for entry in entries {
            match entry {
                Self::Note(text) => note(text),
                Self::Doubt(doubt) => note(doubt.to_string()),
                Self::Fault { error, .. } => return Err(error),
                Self::Goal { line, .. } => return Err(second_board(line)),
                Self::Board { line, .. } if found.is_some() => return Err(second_board(line)),
                Self::Board { line, board } => found = Some((line, board)),
            }
        }
        found.ok_or_else(|| ReadError::at_line(1, "there is no board here"))
    }

    /// The `notes` on the board that began on `line`, and then that board or its fault.
    pub(crate) fn with_notes(
        notes: Vec<String>,
        line: usize,
        board: Result<T, ReadError>,
    ) -> impl Iterator<Item = Self> {
        let last = match board {
            Ok(board) => Self::Board { line, board },
            Err(error) => Self::Fault { line, error },
        };
        notes.into_iter().map(Self::Note).chain([last])
    }
}

pub(crate) fn second_board(line: usize) -> ReadError {
    ReadError::at_line(line, "a second board begins here, but only one is wanted")
}
