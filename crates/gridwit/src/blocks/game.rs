//! The games that set a goal, rules and a metric by their name.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::board::{Anchor, Form};
use super::{Board, Metric, Rules};

/// A well-known game, which sets the goal, the rules and the metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Game {
    /// Free pieces, in the path metric: the one 2x2 piece goes to the middle of the bottom edge.
    Klotski,
    /// Pieces bound to their axis, in the slide metric: `A` goes to the right edge.
    RushHour,
}

impl Game {
    /// The game that `board` is taken for when no goal is given. Five rows of four with one 2x2
    /// piece are Klotski, and straight cars with a level `A` are Rush Hour.
    pub(super) fn recognise(board: &Board) -> Option<Self> {
        let is_car = |form: &Form| form.offsets.len() > 1 && is_straight(form);
        let shape = (board.shape().rows(), board.shape().columns());
        if shape == (5, 4) && Self::Klotski.target(board).is_ok() {
            Some(Self::Klotski)
        } else if board.forms().iter().all(is_car) && Self::RushHour.target(board).is_ok() {
            Some(Self::RushHour)
        } else {
            None
        }
    }

    pub(super) fn rules(self) -> Rules {
        match self {
            Self::Klotski => Rules::Free,
            Self::RushHour => Rules::Axis,
        }
    }

    pub(super) fn metric(self) -> Metric {
        match self {
            Self::Klotski => Metric::Path,
            Self::RushHour => Metric::Slide,
        }
    }

    /// The piece that must be placed and its place, or what the board lacks.
    pub(super) fn target(self, board: &Board) -> Result<(usize, Anchor), &'static str> {
        let (rows, columns) = (board.shape().rows(), board.shape().columns());
        match self {
            Self::Klotski => {
                let is_square = |&piece: &usize| {
                    let form = &board.forms()[piece];
                    (form.rows, form.columns, form.offsets.len()) == (2, 2, 4)
                };
                match Vec::from_iter((0..board.forms().len()).filter(is_square))[..] {
                    [_] if columns % 2 == 1 => Err("an even number of columns"),
                    [piece] => Ok((piece, ((rows - 2) * columns + columns / 2 - 1) as Anchor)),
                    _ => Err("exactly one 2x2 piece"),
                }
            }
            Self::RushHour => {
                let is_level = |&piece: &usize| {
                    board.forms()[piece].rows == 1 && board.forms()[piece].columns > 1
                };
                let piece = board.find("A").filter(is_level).ok_or("a level car named A")?;
                let row = board.shape().split(board.anchors()[piece].into()).0;
                Ok((piece, ((row + 1) * columns - board.forms()[piece].columns) as Anchor))
            }
        }
    }
}

/// Whether a piece is one unbroken row or column.
fn is_straight(form: &Form) -> bool {
    form.rows.min(form.columns) == 1 && form.offsets.len() == form.rows * form.columns
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Klotski => "Klotski",
            Self::RushHour => "Rush Hour",
        })
    }
}
