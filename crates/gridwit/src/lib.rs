//! Exact answers for games on a grid.
//!
//! - [`tiles`]: sliding puzzles of any shape. The shortest solution, or why there is none.
//! - [`blocks`]: sliding puzzles with walls, several empty cells or larger pieces.
//! - [`stones`]: two players in turn place a stone next to the last one. Which first cells win.
//!
//! ```
//! use gridwit::{stones, tiles};
//!
//! let answer = tiles::Solver::new().solve(&"4 1 2/5 0 3".parse()?)?;
//! assert_eq!(answer.length(), Some(5));
//!
//! let analysis = stones::Solver::new().solve(&"#.#/.../#.#".parse()?)?;
//! assert_eq!(analysis.winning(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library prints nothing. Give a solver a [`Control`] to watch or cancel a long call.
//!
//! Each game has a `Reader`, which turns text into a series of [`Entry`], and a `Solver`, which
//! holds the options. Answers serialise with serde as the records of the command's `--json`.

#![cfg_attr(test, allow(clippy::disallowed_methods, reason = "tests have a system"))]

#[cfg(target_endian = "big")]
compile_error!("gridwit needs a little-endian target: its tables are read in place");

pub mod blocks;
mod control;
mod dice;
mod grid;
mod rank;
mod runtime;
mod simd;
pub mod stones;
mod store;
mod text;
pub mod tiles;

pub use control::{Control, Progress};
pub use grid::{Cell, Direction, Shape, ShapeError};
#[doc(hidden)]
pub use text::Lines;
pub use text::{Cure, Entry, ReadError};
