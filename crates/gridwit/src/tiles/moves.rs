//! Sequences of moves, how they are counted, and how they are spelled.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::{Direction, Shape};

/// Is shown the blank's steps in one solution after another, until it breaks.
pub(crate) type Visitor<'a> = dyn FnMut(&[Direction]) -> ControlFlow<()> + 'a;

/// The blank's steps that undo `path`.
pub(crate) fn reversed(path: &[Direction]) -> Vec<Direction> {
    path.iter().rev().map(|step| step.opposite()).collect()
}

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Metric {
    /// Each tile that slides is a move.
    #[default]
    Single,
    /// A push of several tiles in line is one move.
    Multi,
}

impl Metric {
    /// The length of the blank's `path` in this metric.
    pub(crate) fn length(self, path: &[Direction]) -> u32 {
        match self {
            Self::Single => path.len() as u32,
            Self::Multi => {
                let turns = path.windows(2).filter(|pair| pair[0] != pair[1]).count();
                (turns + usize::from(!path.is_empty())) as u32
            }
        }
    }

    /// Each move of the blank's `path`.
    pub(crate) fn split(self, path: &[Direction]) -> impl Iterator<Item = &[Direction]> {
        path.chunk_by(move |step, next| self == Self::Multi && step == next)
    }

    /// The most tiles that one move slides on a board of this shape.
    pub(crate) fn longest_push(self, shape: Shape) -> usize {
        match self {
            Self::Single => 1,
            Self::Multi => shape.rows().max(shape.columns()) - 1,
        }
    }
}

/// Whose direction `U`, `D`, `L` and `R` name. The two are opposites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Letters {
    /// The tile's, as speedsolvers write.
    #[default]
    Tile,
    /// The blank's, as courses and judges write.
    Blank,
}

impl Letters {
    /// Turns the blank's direction into the one that these letters name, and back.
    pub(crate) fn convert(self, direction: Direction) -> Direction {
        match self {
            Self::Tile => direction.opposite(),
            Self::Blank => direction,
        }
    }
}

/// A sequence of slides, one tile at a time.
///
/// ```
/// use gridwit::Direction::{Down, Right};
/// use gridwit::tiles::{Letters, Metric, Moves};
///
/// let moves = Moves::new([Right, Right, Down], Letters::Blank);
/// assert_eq!(moves.spell(Letters::Tile), "LLU");
/// assert_eq!((moves.length(Metric::Single), moves.length(Metric::Multi)), (3, 2));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves {
    /// The blank's steps.
    path: Vec<Direction>,
}

impl Moves {
    /// The moves in which the tile, or the blank, goes in these directions.
    pub fn new(directions: impl IntoIterator<Item = Direction>, letters: Letters) -> Self {
        Self { path: directions.into_iter().map(|step| letters.convert(step)).collect() }
    }

    /// The moves in which the blank walks `path`.
    pub(crate) fn from_path(path: Vec<Direction>) -> Self {
        Self { path }
    }

    /// The blank's steps.
    pub(crate) fn path(&self) -> &[Direction] {
        &self.path
    }

    /// The number of moves in `metric`.
    pub fn length(&self, metric: Metric) -> u32 {
        metric.length(&self.path)
    }

    /// The direction of the tile, or of the blank, in each slide.
    pub fn directions(&self, letters: Letters) -> impl ExactSizeIterator<Item = Direction> + '_ {
        self.path.iter().map(move |&step| letters.convert(step))
    }

    /// One letter for each tile moved.
    pub fn spell(&self, letters: Letters) -> String {
        self.directions(letters).map(Direction::letter).collect()
    }
}
