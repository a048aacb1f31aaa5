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
    /// A complete search found no way.
    #[error("no position that can be reached meets the goal")]
    Exhausted,
}
