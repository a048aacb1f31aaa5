//! Reading boards, goals and moves as people write them.
//!
//! Text becomes a board in four steps, each of which keeps the places that a fault would point at:
//!
//! 1. `scan` cuts each line into fragments: rows of tokens, whole boards (marked by slashes or
//!    brackets), or text.
//! 2. `grouping` gathers fragments into drafts of boards. `extent` decides by the tiles themselves
//!    where a board ends, and `heading` whether a short line is a size, a count or a row.
//! 3. `rectangle` gives a draft its shape.
//! 4. `numbering` finds the blank and checks the tiles.
//!
//! `labels` then pairs boards with the goals that the text labels so, and `doubts` says where the
//! text may have been meant otherwise.
//!
//! Step 2 looks ahead by a few boards at most, and asks for more input rather than guess. So the
//! result does not depend on how the bytes arrive, and the iterator knows what it can give without
//! waiting. There are two deliberate exceptions: `pause`, and a goal that comes too late for a
//! board without a label, which is a fault.

mod doubts;
mod entries;
mod extent;
mod fragment;
mod grouping;
mod heading;
mod labels;
mod lists;
mod lookahead;
mod moves;
mod numbering;
mod object;
mod options;
mod passage;
mod pause;
mod prose;
mod rectangle;
mod respell;
mod row;
mod scan;
mod size;
mod tile_set;
mod token;

use std::io::BufRead;
use std::str::FromStr;

use entries::Entries;
use grouping::Grouper;
use options::ReadOptions;

use super::{Board, Goal};
use crate::text::fold;
use crate::{Entry, ReadError, Shape};

/// Reads boards and goals in any of the forms that people write them.
///
/// For one board with no options, `text.parse::<Board>()` does the same.
///
/// ```
/// use gridwit::{Entry, tiles::Reader};
///
/// let text = "4,1,2,5,?,3\n1,2,3,4,4,?\n";
/// let reader = Reader::new().size("2x3".parse()?).blank("?");
/// let mut entries = reader.read(text.as_bytes());
/// assert_eq!(entries.next(), Some(Entry::Board { line: 1, board: "412/503".parse()? }));
/// let Some(Entry::Fault { error, .. }) = entries.next() else { unreachable!() };
/// assert_eq!(error.to_string(), "line 2, column 9: 4 appears twice and 5 is missing");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    options: ReadOptions,
}

impl Reader {
    /// A reader that works out each board's shape and blank from its text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the shape of every board. A flat list that is not square needs it.
    #[must_use]
    pub fn size(mut self, size: Shape) -> Self {
        self.options.size = Some(size);
        self
    }

    /// Sets the word that stands for the blank. Beside it, tiles may count from 0.
    #[must_use]
    pub fn blank(mut self, word: &str) -> Self {
        let word: String = word.trim().chars().filter_map(fold).collect();
        self.options.blank = Some(word).filter(|word| !word.is_empty());
        self
    }

    /// Sets the goal that the boards are meant for. A flat list takes its shape, and tiles may
    /// repeat if the goal is partial or has tiles that do. A record that names another is noted.
    #[must_use]
    pub fn for_goal(mut self, goal: &Goal) -> Self {
        self.options.goal_name = Some(goal.to_string());
        self.options.goal_shape = goal.shape();
        self.options.repeats = !goal.is_ordinary();
        self
    }

    /// Reads any number of boards, in constant memory. A bad one does not stop the rest, and an
    /// input without any gives a fault. A board that is labelled as a goal comes as an
    /// [`Entry::Goal`], before each board that it is for.
    ///
    /// A line such as `1 0 2 3 4 5 6 7 8` may be a board or the first row of a larger one, so it
    /// waits for the next line. A read that fails with [`TimedOut`](std::io::ErrorKind::TimedOut)
    /// says that the writer has paused, and is retried. A pause ends a board that has the size
    /// given, has a blank line after it, or is square with its blank written out; a flat 2x2 board
    /// ends only by its size.
    ///
    /// The iterator's [`size_hint`](Iterator::size_hint) promises the entries that can be had
    /// without waiting for input.
    pub fn read<R: BufRead>(&self, input: R) -> impl Iterator<Item = Entry<Board>> + use<R> {
        Entries::new(self.options.clone(), input, Grouper::default())
    }

    /// Reads `last`, `first`, `snail`, or a board whose tiles may repeat or be `*`.
    pub fn read_goal(&self, text: impl AsRef<[u8]>) -> Result<Goal, ReadError> {
        let text = text.as_ref();
        let is_named =
            |goal: &Goal| text.trim_ascii().eq_ignore_ascii_case(goal.to_string().as_bytes());
        if let Some(goal) = Goal::STANDARD.into_iter().find(is_named) {
            return Ok(goal);
        }
        // Tiles that do not repeat tell a size line from a row, so that reading is tried first.
        match Entry::single(self.read(text), drop) {
            Ok((_, board)) => Ok(Goal::Board(board)),
            Err(_) => Entries::new(self.options.clone(), text, Grouper::undivided()).goal(),
        }
    }
}

/// Reads one board in any form.
///
/// ```
/// use gridwit::tiles::Board;
///
/// assert_eq!("[[4,1,2],[5,0,3]]".parse::<Board>()?, "4 1 2\n5 _ 3".parse()?);
/// # Ok::<(), gridwit::ReadError>(())
/// ```
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Entry::single(Reader::new().read(text.as_bytes()), drop).map(|(_, board)| board)
    }
}

/// Reads a goal as [`Reader::read_goal`] does.
impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().read_goal(text)
    }
}
