//! What the caller says of a table's columns.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::request::Request;

/// Where each record's board, goal and moves are. By default the input's header tells.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    /// Where the board is.
    pub board: Option<Spec>,
    /// Where the record's own goal is.
    pub goal: Option<Spec>,
    /// Where the record's own moves are.
    pub moves: Option<Spec>,
    /// The first line holds names, even if they are numbers.
    pub header: bool,
    /// Boards come as start, goal, start, goal. It is for the game to pair them.
    pub pairs: bool,
}

impl Columns {
    /// The fields that [`from_request`](Self::from_request) reads.
    pub const FIELDS: &str = "column goal_column moves_column header pairs";

    /// Reads the request's fields of these names.
    pub fn from_request(request: &Request) -> Result<Self, Error> {
        Ok(Self {
            board: request.parse("column")?,
            goal: request.parse("goal_column")?,
            moves: request.parse("moves_column")?,
            header: request.flag("header")?,
            pairs: request.flag("pairs")?,
        })
    }

    /// The columns that are given. With any, the input must be a table.
    pub(super) fn specs(&self) -> impl Iterator<Item = &Spec> {
        [&self.board, &self.goal, &self.moves].into_iter().flatten()
    }
}

/// Some columns of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spec {
    /// A header's name or a JSON key.
    Name(String),
    /// The first position, from 1, and the last. Without a last, they run to the record's end.
    Positions(usize, Option<usize>),
}

/// Reads `board`, `2`, `2-17` or `2-`.
impl FromStr for Spec {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let position = |text: &str| {
            let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| text.parse().unwrap_or(usize::MAX))
        };
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (position(first), position(last)) {
            _ if text.is_empty() => Err("write a name, a position, or a range such as 2-17"),
            (Some(0), Some(_)) => Err("positions count from 1"),
            (Some(first), Some(last)) if last < first => Err("write the lower position first"),
            (Some(first), Some(last)) => Ok(Self::Positions(first, Some(last))),
            (Some(first @ 1..), None) if last.is_empty() => Ok(Self::Positions(first, None)),
            _ => Ok(Self::Name(text.into())),
        }
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Name(ref name) => write!(f, "`{name}`"),
            Self::Positions(first, None) => write!(f, "{first}-"),
            Self::Positions(first, Some(last)) if first == last => write!(f, "{first}"),
            Self::Positions(first, Some(last)) => write!(f, "{first}-{last}"),
        }
    }
}
