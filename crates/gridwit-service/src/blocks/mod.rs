//! Sliding blocks.

mod instances;
mod levels;
mod operations;
mod options;
mod steps;

pub use crate::distance::Distance;
pub use instances::{Instance, Reading};
pub use levels::Series;
pub(crate) use operations::OPERATIONS;
pub use options::Options;
pub use steps::{after, with_steps};
