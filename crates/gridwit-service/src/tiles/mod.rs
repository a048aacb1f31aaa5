//! Sliding puzzles.

mod fields;
mod grade;
mod instances;
mod lists;
mod many;
mod operations;
mod options;
mod photos;
mod plain;
mod records;
mod series;
mod stated_size;

pub use crate::distance::Distance;
pub use grade::{Attempt, Fault, Grade};
pub use instances::{Instance, Reading};
pub(crate) use operations::OPERATIONS;
pub(crate) use options::FIELDS;
pub use options::Options;
pub use photos::{Corner, PhotoFile, PhotoRecord};
pub use records::{Extras, Planned, listed, steps};
pub use series::{Scramble, Series};
