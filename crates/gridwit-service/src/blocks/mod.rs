//! Sliding blocks.

mod instances;
mod levels;
mod operations;
mod options;

pub use instances::{Instance, Reading};
pub use levels::{Distance, Series};
pub(crate) use operations::OPERATIONS;
pub use options::Options;
