//! Tests of the public API: one module a topic.

#![allow(clippy::disallowed_methods, reason = "tests have a system")]

mod blocks;
mod read_tiles;
mod shortest;
mod stones;
mod stored;
