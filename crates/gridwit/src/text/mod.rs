//! Turning bytes into lines of text, however they were saved, and pointing at a place in them.
//!
//! Every reader stands on [`Lines`], and gives a series of [`Entry`]: boards, faults and notes. A
//! [`ReadError`] carries an excerpt of its line, so that it can be shown once the input has gone.

mod cells;
mod cure;
mod decode;
mod entry;
mod error;
mod fold;
mod lines;

pub use cure::Cure;
pub(crate) use decode::Decoder;
pub use entry::Entry;
pub(crate) use entry::second_board;
pub(crate) use error::Line;
pub use error::ReadError;
pub(crate) use fold::fold;
pub use lines::Lines;
pub(crate) use lines::ROOM_KEPT;
