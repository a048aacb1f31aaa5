//! Why a board cannot reach its goal.

/// Why a board cannot reach its goal. It prints as a phrase for a person.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolvable {
    /// A piece could not get to its place even if it were alone on the board.
    #[error("piece {piece} could not get to its place even if it were alone on the board")]
    #[non_exhaustive]
    NoRoute {
        /// The piece's name.
        piece: String,
    },
    /// A numbered tile cannot get past the others: the passages are too narrow for so few blanks.
    #[error(
        "tile {piece} cannot get past the other tiles to its place: \
         there are too few empty cells for tiles to pass each other on the way"
    )]
    #[non_exhaustive]
    Blocked {
        /// The tile's name.
        piece: String,
    },
    /// Numbered tiles on a loop of cells can only go round it, and are in the wrong order.
    #[error(
        "tile {piece} is on a loop whose tiles can only go round, \
         and their order round it is not the goal's"
    )]
    #[non_exhaustive]
    RingOrder {
        /// The name of a tile on the loop.
        piece: String,
    },
    /// With one blank, the numbered tiles of some part of the floor are an odd permutation.
    #[error(
        "the tiles in the part of the floor that holds {} and {} are an odd number of swaps from \
         the goal, which one empty cell cannot mend; exchanging those two would make it even",
        swap[0], swap[1]
    )]
    #[non_exhaustive]
    Parity {
        /// Two tiles whose exchange would put that part right. Other parts may be wrong too.
        swap: [String; 2],
    },
    /// A complete search found no way.
    #[error("no position that can be reached meets the goal")]
    Exhausted,
}
