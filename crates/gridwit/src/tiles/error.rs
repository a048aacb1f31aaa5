//! Why a question about tiles has no answer.

use super::BoardError;
use crate::Shape;

/// Why a question about tiles has no answer. An unsolvable board is not an error: it is an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no such board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The board and its goal differ in shape.
    #[error("the board is {board} but the goal is {goal}")]
    #[non_exhaustive]
    GoalShape {
        /// The board's shape.
        board: Shape,
        /// The goal's shape.
        goal: Shape,
    },
    /// The goal asks for a tile more often than the board has it.
    #[error("the goal has {goal} of tile {tile} but the board has {board}")]
    #[non_exhaustive]
    GoalTiles {
        /// The tile's number.
        tile: u32,
        /// How many the board has.
        board: usize,
        /// How many the goal asks for.
        goal: usize,
    },
    /// The call works only with an [ordinary](super::Goal::is_ordinary) goal.
    #[error("this works only for a goal that has each tile once, and no `*`")]
    GoalNotOrdinary,
    /// A proof was asked for with a `*` or look-alike goal on a board too large for one.
    #[error(
        "this goal leaves too much open to prove an answer shortest: with many `*` or look-alike \
         tiles, the limit is 32 cells and 15 kinds of tile"
    )]
    TooLargeToProve,
    /// A census of this shape would take too much memory.
    #[error("a census is limited to 12 cells: {}", census_needs(*.0))]
    CensusTooLarge(Shape),
    /// The work does not fit in the memory allowed.
    #[error("too little memory: {} MB are needed", needed.div_ceil(1_000_000))]
    #[non_exhaustive]
    OutOfMemory {
        /// Bytes needed.
        needed: u64,
    },
    /// No board lies at the distance asked for.
    #[error("no {shape} board is {distance} moves from the goal: none is farther than {most}")]
    #[non_exhaustive]
    NoSuchDistance {
        /// The boards' shape.
        shape: Shape,
        /// The distance asked for.
        distance: u32,
        /// A distance that no board exceeds.
        most: u32,
    },
    /// The search for a board at the distance asked for gave up. There may be none.
    #[error(
        "found no board that is proven to be {distance} moves from the goal; the farthest was \
         {farthest}"
    )]
    #[non_exhaustive]
    DistanceNotReached {
        /// The distance asked for.
        distance: u32,
        /// The greatest distance proven on the way.
        farthest: u32,
    },
    /// The call was cancelled, or its time ran out, before it had anything to give.
    #[error("stopped before there was a proven answer")]
    Stopped,
    /// A solution failed its replay, so it was withheld. This is a fault in gridwit or its tables.
    #[error("a solution failed its replay and was withheld; verifying the tables may say why")]
    FailedReplay,
    /// Unsolvable boards were asked for, and the goal has none.
    #[error("every {0} board can reach this goal")]
    AlwaysSolvable(Shape),
}

impl From<crate::runtime::Stopped> for Error {
    fn from(_: crate::runtime::Stopped) -> Self {
        Self::Stopped
    }
}

/// A census keeps three sets of boards as bits, of which half stand for unsolvable boards.
pub(super) const CENSUS_BITS_A_BOARD: u64 = 6;

/// What a census of `shape` would take, as a phrase.
fn census_needs(shape: Shape) -> String {
    const UNITS: [(f64, &str); 4] = [(9.0, "GB"), (12.0, "TB"), (15.0, "PB"), (18.0, "EB")];
    // As powers of ten, since the counts outgrow every type of number.
    let boards: f64 = (3..=shape.cells()).map(|factor| (factor as f64).log10()).sum();
    let bytes = boards + (CENSUS_BITS_A_BOARD as f64 / 8.0).log10();
    let scientific = |power: f64| format!("{:.1}e{}", 10_f64.powf(power.fract()), power.trunc());
    let memory = match UNITS.iter().find(|(power, _)| bytes < power + 3.0) {
        Some((power, unit)) => format!("{:.1} {unit}", 10_f64.powf(bytes - power)),
        None => format!("{} bytes", scientific(bytes)),
    };
    format!(
        "{shape} has {} solvable boards, which would need {memory} of memory",
        scientific(boards)
    )
}
