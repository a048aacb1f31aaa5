//! A command's way to the outside: answers, notes, errors, progress and the exit status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, Once};

use gridwit::Control;
use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::{CompactFormatter, Formatter};

use super::output::{Output, Writer};
use super::printable::PrintableJson;
use super::progress::Meter;
use super::{Failure, Outcome, Reader, Source, Status, diagnostic, interrupt, stream};

/// Everything that a command prints goes through here. It may be shared between threads.
pub(crate) struct Console {
    output: Arc<Output>,
    meter: Arc<Meter>,
    control: Control,
    interrupt: Once,
    status: AtomicU8,
}

/// One line of `--json`: the answer's own fields, then where the board began.
#[derive(Serialize)]
pub(super) struct Placed<'a, T> {
    #[serde(flatten)]
    pub(super) fields: &'a T,
    pub(super) line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) file: Option<&'a str>,
}

#[derive(Serialize)]
pub(super) struct ErrorFields {
    pub(super) error: String,
}

impl Console {
    pub(crate) fn new() -> Self {
        let meter = Arc::new(Meter::new());
        let watcher = Arc::clone(&meter);
        let control = Control::new().on_progress(move |progress| watcher.show(progress));
        Self {
            output: Output::new(control.clone()),
            meter,
            control,
            interrupt: Once::new(),
            status: AtomicU8::new(Status::Answered as u8),
        }
    }

    /// The control for long calls: it shows their progress, and from now on a signal cancels it.
    /// A loop over boards should end once it is cancelled.
    pub(crate) fn control(&self) -> &Control {
        self.interrupt.call_once(|| {
            let meter = Arc::clone(&self.meter);
            interrupt::cancel_on_signal(self.control.clone(), move || meter.clear());
        });
        &self.control
    }

    /// The entries of an input, up to a cancellation. What a reader gives after one is the remains
    /// of a read that was broken off, such as the top of a board.
    pub(crate) fn until_stopped<I: Iterator>(&self, entries: I) -> impl Iterator<Item = I::Item> {
        UntilStopped(entries, self.control())
    }

    /// Standard input, which a signal can break away from.
    pub(crate) fn standard_input(&self) -> io::Result<Reader> {
        match Path::new("/dev/stdin").is_file() {
            true => Ok(stream::stored(io::stdin(), self.control())),
            false => stream::live(|| Ok(io::stdin()), self.control()),
        }
    }

    /// Standard output, for one answer: `writeln!(console.out(), ...)?`. It is a lock, so drop it
    /// before printing in any other way.
    pub(crate) fn out(&self) -> Writer<'_> {
        self.meter.clear();
        self.output.writer()
    }

    /// Prints `value` as one line of JSON.
    pub(crate) fn json(&self, value: &impl Serialize) -> Outcome {
        self.json_with(PrintableJson, value)
    }

    fn json_with(&self, formatter: impl Formatter, value: &impl Serialize) -> Outcome {
        let mut out = self.out();
        let mut serializer = Serializer::with_formatter(&mut out, formatter);
        value.serialize(&mut serializer).map_err(io::Error::from)?;
        Ok(out.write_all(b"\n")?)
    }

    /// Prints the `--json` line of the board that began on `line` of `source`.
    pub(crate) fn record(&self, source: &Source, line: usize, fields: &impl Serialize) -> Outcome {
        match source.file_among_several() {
            // An answer holds none of the user's text, so a batch is spared the search for controls.
            None => self.json_with(CompactFormatter, &Placed { fields, line, file: None }),
            file => self.json(&Placed { fields, line, file }),
        }
    }

    /// Reports that the board which began on `line` of `source` has no answer, and lets the batch
    /// go on. With `json`, a record takes the answer's place.
    pub(crate) fn reject(
        &self,
        source: &Source,
        line: usize,
        failure: impl Into<Failure>,
        json: bool,
    ) -> Outcome {
        let failure = failure.into();
        if matches!(failure, Failure::Output(_)) {
            return Err(failure);
        }
        // Lost output cancels the work, and so may be why this board failed.
        self.output.finish()?;
        self.show(&failure, Some((source.name(), line)));
        if json {
            let fields = &ErrorFields { error: failure.message() };
            self.json(&Placed { fields, line, file: source.file_among_several() })?;
        }
        Ok(())
    }

    /// Reports a failure that belongs to no board, such as a missing file, without stopping.
    pub(crate) fn report(&self, failure: &Failure) {
        self.show(failure, None);
    }

    /// Tells a person something on standard error.
    pub(crate) fn note(&self, message: impl Display) {
        self.output.flush_if_free();
        self.meter.above(|| diagnostic::note(&message.to_string()));
    }

    /// Raises the exit status to at least `status`, printing nothing.
    pub(crate) fn set_status(&self, status: Status) {
        self.status.fetch_max(status as u8, Ordering::Relaxed);
    }

    /// Reports how the command ended, and returns the exit status.
    pub(crate) fn finish(self, outcome: Outcome) -> u8 {
        self.meter.clear();
        let seems_answered = outcome.is_ok() && self.status.load(Ordering::Relaxed) == 0;
        let outcome = match outcome {
            Err(Failure::Output(_)) => outcome,
            _ if interrupt::was_read_broken_off() => Err(Failure::failed("interrupted")),
            _ if interrupt::was_signalled() && seems_answered => {
                Err(Failure::failed("interrupted"))
            }
            _ => outcome,
        };
        // Lost output comes first: it cancels the work, and so may be why that failed.
        match self.output.finish().map_err(Failure::Output).and(outcome) {
            Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {}
            Err(failure) => self.report(&failure),
            Ok(()) => {}
        }
        self.status.into_inner()
    }

    fn show(&self, failure: &Failure, board: Option<(&str, usize)>) {
        self.set_status(failure.status());
        // Earlier answers go first, for those who read both streams as one.
        self.output.flush_if_free();
        self.meter.above(|| diagnostic::error(failure, board));
    }
}

/// Like `take_while`, but it keeps the size hint by which a batch takes many boards at a time.
struct UntilStopped<'a, I>(I, &'a Control);

impl<I: Iterator> Iterator for UntilStopped<'_, I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next().filter(|_| !self.1.is_cancelled())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}
