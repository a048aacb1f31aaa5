//! What every subcommand shares: inputs, output, errors, exit statuses, progress and Ctrl-C.
//!
//! A subcommand is a clap `Args` struct with `fn run(self, console: &Console) -> Outcome`. It
//! returns a [`Failure`] to stop, and tells the [`Console`] of faults that a batch outlives.
//! Everything is printed through the console, which keeps the exit status. Its control draws
//! progress on a terminal, and is cancelled by a signal or by a closed pipe.

mod arguments;
mod batch;
mod console;
mod dataset;
mod diagnostic;
mod failure;
mod file;
mod input;
mod interrupt;
mod limits;
mod open;
mod options;
mod output;
mod printable;
mod printer;
mod progress;
mod source;
mod stream;

pub(crate) use arguments::parse_arguments;
pub(crate) use batch::Batch;
pub(crate) use console::Console;
pub(crate) use dataset::DatasetArgs;
pub(crate) use failure::{Failure, Outcome, Status};
pub(crate) use file::write_file;
pub(crate) use input::Inputs;
pub use limits::Allocator;
pub(crate) use limits::LimitGuard;
pub(crate) use options::{Threads, parse_count, parse_duration, parse_memory};
pub(crate) use printable::printable;
pub(crate) use printer::{Origin, Printer};
pub(crate) use source::{Single, Source};
pub(crate) use stream::{Reader, report_pauses};
