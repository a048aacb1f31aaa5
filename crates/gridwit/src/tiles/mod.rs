//! Sliding puzzles: the shortest solution, or why there is none.

mod all;
mod answer;
mod anytime;
mod board;
mod census;
mod check;
mod distance;
mod error;
mod goal;
mod heuristics;
mod hint;
mod ida;
mod job;
mod moves;
mod notation;
mod optimal;
mod partial;
mod pddl;
mod photo;
mod puzzle;
mod read;
mod review;
mod scramble;
mod small;
mod solve;
mod solver;
mod split;
mod suboptimal;
mod tables;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tools_tests;
mod unsolvable;

pub use all::Solutions;
pub use answer::Answer;
pub use board::{Board, BoardError};
pub use census::Census;
pub use check::Check;
pub use error::Error;
pub use goal::{Goal, PartialGoal};
pub use hint::{Hint, Hints};
pub use moves::{Letters, Metric, Moves};
pub use pddl::{PddlPlan, PddlProblem};
pub use photo::{Photo, PhotoError, PhotoReading};
pub use read::Reader;
pub use review::{Loss, Phase, Phasing, Review};
pub use scramble::Scrambles;
pub use solver::Solver;
pub use split::{Finding, Split, Subtree};
#[cfg(feature = "fit")]
#[doc(hidden)]
pub use suboptimal::fit_weights;
pub use tables::{TableError, TableInfo, Tables};
pub use unsolvable::Unsolvable;

pub use crate::store::TableFault;
