//! IDA* over additive pattern databases (Korf and Felner 2002), for single moves on up to 25 cells.
//!
//! The heuristic is the sum of one entry for each pattern of a partition: see [`table`]. A *view* is
//! a way of laying the board on that table: as it is, or reflected where that keeps the blank's
//! home. Each view gives an admissible estimate, and a node is pruned as soon as any is too high.
//!
//! A read from memory costs more than all the arithmetic of a node. That is why larger patterns,
//! more views and a second partition were measured to gain nothing on the 5x5, and are not used.
//! Nor is a cache of recent lookups: it answers three in four, but those were the cheap ones.
//!
//! `node_count_signature` in the library's tests pins the nodes expanded on a seeded set. A refactor
//! keeps its figures; a change to the search states new ones.

mod beam;
mod databases;
mod engine;
mod index;
mod kernel;
mod levels;
mod lookup;
mod node;
mod partitions;
mod root;
mod scalar;
mod successors;
mod table;
#[cfg(test)]
mod tests;
mod two_sided;
mod vector;

pub(super) use levels::levels;
pub(super) use table::Partition;
