//! Sliding puzzles.

mod fields;
mod instances;
mod operations;
mod options;
mod records;

pub use instances::{Instance, Reading};
pub(crate) use operations::OPERATIONS;
pub(crate) use options::FIELDS;
pub use options::Options;
pub use records::{Extras, Series, steps};
