//! Sliding blocks: Klotski, Rush Hour, and numbered tiles with walls or several blanks.
//!
//! ```
//! use gridwit::blocks::{Game, Solver};
//!
//! let answer = Solver::new().solve(&"BAAC/BAAC/DEEF/DGHF/I..J".parse()?)?;
//! assert_eq!(answer.game(), Some(Game::Klotski));
//! assert_eq!(answer.length(), Some(81));
//! assert!(answer.is_optimal());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod board;
mod census;
mod check;
mod error;
mod game;
mod goal;
mod hint;
mod job;
mod moves;
mod numbered;
#[cfg(test)]
mod plain;
mod puzzle;
mod read;
mod routes;
mod scramble;
mod search;
mod solve;
mod solver;
mod unsolvable;

pub use answer::Answer;
pub use board::{Board, BoardError, Square};
pub use census::Census;
pub use check::Check;
pub use error::Error;
pub use game::Game;
pub use goal::Goal;
pub use hint::{Hint, Hints};
pub use job::Limit;
pub use moves::{Metric, Move, Moves, Rules};
pub use read::Reader;
pub use scramble::Scrambles;
pub use solver::Solver;
pub use unsolvable::Unsolvable;
