//! The stone game.

mod arrays;
mod operations;
mod options;
mod read;
mod records;

pub(crate) use arrays::read_characters;
pub(crate) use operations::OPERATIONS;
pub use options::Options;
pub use records::{Checked, Solved};
