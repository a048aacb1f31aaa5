//! How pieces may move, sequences of moves, and how they are counted.

use std::fmt;
use std::sync::Arc;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::Board;
use super::board::Form;
use crate::Direction;

/// Which ways a piece may slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rules {
    /// Any way.
    Free,
    /// Only along its length. A piece that is as tall as it is wide slides any way.
    Axis,
}

impl Rules {
    pub(super) fn allows(self, form: &Form, way: Direction) -> bool {
        self == Self::Free
            || form.rows == form.columns
            || way.is_vertical() == (form.rows > form.columns)
    }
}

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Metric {
    /// A piece slides one cell.
    Step,
    /// A piece slides any distance in a line.
    Slide,
    /// A piece takes any route.
    Path,
}

/// A piece, by its number on the board, slides one cell.
pub(super) type Step = (u16, Direction);

impl Metric {
    /// Whether two steps in a row belong to one move.
    fn joins<P: PartialEq>(self, first: &(P, Direction), second: &(P, Direction)) -> bool {
        match self {
            Self::Step => false,
            Self::Slide => first == second,
            Self::Path => first.0 == second.0,
        }
    }

    /// The number of moves that `steps` make.
    pub(super) fn length<P: PartialEq>(self, steps: &[(P, Direction)]) -> u32 {
        steps.chunk_by(|first, second| self.joins(first, second)).count() as u32
    }
}

/// One piece and the way that it slides.
///
/// It prints as `A:DDL`, and serialises as `{"piece": "A", "steps": "DDL"}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    // Both are shared, since a solution on a narrow floor may have tens of millions of moves.
    piece: Arc<str>,
    steps: Arc<[Direction]>,
}

impl Move {
    /// The piece of this name slides one cell for each of `steps`.
    pub fn new(piece: impl Into<String>, steps: impl IntoIterator<Item = Direction>) -> Self {
        Self { piece: piece.into().into(), steps: steps.into_iter().collect() }
    }

    /// The piece's name.
    pub fn piece(&self) -> &str {
        &self.piece
    }

    /// The way that it slides, cell by cell.
    pub fn steps(&self) -> &[Direction] {
        &self.steps
    }

    pub(super) fn letters(&self) -> String {
        self.steps.iter().map(|step| step.letter()).collect()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.piece, self.letters())
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Move", 2)?;
        record.serialize_field("piece", self.piece())?;
        record.serialize_field("steps", &self.letters())?;
        record.end()
    }
}

/// A sequence of moves. It prints with spaces between them, and serialises as a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Moves(Vec<Move>);

impl Moves {
    /// These moves, in order.
    pub fn new(moves: impl IntoIterator<Item = Move>) -> Self {
        Self(moves.into_iter().collect())
    }

    /// The moves as they were given. In an answer, each is one move of its metric.
    pub fn as_slice(&self) -> &[Move] {
        &self.0
    }

    /// The number of moves in `metric`, however the steps were grouped.
    pub fn length(&self, metric: Metric) -> u32 {
        let steps = self.0.iter().flat_map(|one| one.steps.iter().map(|&way| (one.piece(), way)));
        metric.length(&Vec::from_iter(steps))
    }

    /// `steps` on `board`, grouped into the moves of `metric`.
    pub(super) fn from_steps(board: &Board, steps: &[Step], metric: Metric) -> Self {
        let names = Vec::from_iter(board.pieces().map(Arc::<str>::from));
        let single = Direction::ALL.map(|way| Arc::<[Direction]>::from([way]));
        let named = |steps: &[Step]| Move {
            piece: names[usize::from(steps[0].0)].clone(),
            steps: match steps {
                &[(_, way)] => Arc::clone(&single[way as usize]),
                _ => steps.iter().map(|&(_, way)| way).collect(),
            },
        };
        Self::new(steps.chunk_by(|first, second| metric.joins(first, second)).map(named))
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, one) in self.0.iter().enumerate() {
            write!(f, "{}{one}", if place == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}
