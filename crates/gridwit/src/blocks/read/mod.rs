//! Text to boards and goals.

use std::str::FromStr;

use super::{Board, Goal, Square};
use crate::ReadError;

impl FromStr for Board {
    type Err = ReadError;

    /// Reads rows split by `/` or line ends: characters, or words split by spaces.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let rows = text.split(['/', '\n']).map(str::trim).filter(|row| !row.is_empty());
        let is_spaced = rows.clone().any(|row| row.contains(char::is_whitespace));
        let square = |word| match word {
            "." => Square::Empty,
            "0" if is_spaced => Square::Empty,
            "#" => Square::Wall,
            "-" => Square::Gate,
            name => Square::Piece(name),
        };
        let rows = rows.map(|row| match is_spaced {
            true => Vec::from_iter(row.split_whitespace().map(square)),
            false => row.split_inclusive(|_| true).map(square).collect(),
        });
        Self::from_rows(rows).map_err(|error| ReadError::at_line(1, error.to_string()))
    }
}

impl FromStr for Goal {
    type Err = ReadError;

    /// Reads `last`, or a board.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        if text.trim() == "last" { Ok(Self::Last) } else { text.parse().map(Self::Drawn) }
    }
}
