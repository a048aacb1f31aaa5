//! Answering the boards of every input side by side, and printing the answers in order.

use std::ops::ControlFlow;

use gridwit::{blocks, tiles};
use gridwit_service::Error;
use gridwit_service::dataset::{Instance, Reading, Record};

use super::{Console, Failure, Inputs, Origin, Outcome, Printer, Reader, Source, report_pauses};

/// A game's solver, which shares its threads among the boards of a batch.
pub(crate) trait BatchSolver {
    fn batch<I: Iterator + Send, R: Send>(
        &self,
        items: I,
        work: impl Fn(&Self, I::Item) -> R + Sync,
        emit: impl FnMut(R) -> ControlFlow<()> + Send,
    );
}

macro_rules! batch_solvers {
    ($($solver:ty),*) => {$(
        impl BatchSolver for $solver {
            fn batch<I: Iterator + Send, R: Send>(
                &self,
                items: I,
                work: impl Fn(&Self, I::Item) -> R + Sync,
                emit: impl FnMut(R) -> ControlFlow<()> + Send,
            ) {
                Self::batch(self, items, work, emit)
            }
        }
    )*};
}
batch_solvers!(blocks::Solver, tiles::Solver);

/// `work` to do on each board, on all of `solver`'s threads, and how to `print` its result. A board
/// that fails is reported through `printer`, and the rest go on.
pub(crate) struct Batch<'a, S, W, P> {
    pub(crate) console: &'a Console,
    pub(crate) solver: &'a S,
    pub(crate) printer: Printer<'a>,
    pub(crate) work: W,
    pub(crate) print: P,
}

/// A [`Reading`] once its board has been worked on.
enum Worked<T> {
    Board(usize, Option<Record>, Result<T, Failure>),
    Note(Error),
}

impl<S: BatchSolver, W, P> Batch<'_, S, W, P> {
    /// Answers what `read` finds in each of `inputs`.
    pub(crate) fn answer<B, G, T: Send, I>(
        self,
        inputs: &Inputs,
        is_board: impl Fn(&str) -> bool,
        read: impl Fn(Reader) -> Result<I, Error>,
    ) -> Outcome
    where
        I: Iterator<Item = Reading<B, G>> + Send,
        W: Fn(&S, &Instance<B, G>) -> Result<T, Failure> + Sync,
        P: FnMut(&mut Printer, Origin, T) -> Outcome + Send,
    {
        let Self { console, solver, mut printer, work, mut print } = self;
        let answer_input = |source: &Source, input| {
            let work = |solver: &S, reading| match reading {
                Reading::Instance(instance) => {
                    let result = work(solver, &instance);
                    Worked::Board(instance.line, instance.record, result)
                }
                Reading::Fault { line, error, record } => {
                    Worked::Board(line, record, Err(source.fault(error)))
                }
                Reading::Note(note) => Worked::Note(note),
            };
            let mut outcome = Ok(());
            let readings = read(report_pauses(input))?;
            solver.batch(console.until_stopped(readings), work, |reply| {
                match reply {
                    Worked::Board(line, record, result) => {
                        let origin = Origin { source, line, record: record.as_ref() };
                        let printed = result.and_then(|answer| print(&mut printer, origin, answer));
                        outcome = printed.or_else(|failure| printer.reject(origin, failure));
                    }
                    Worked::Note(note) => source.doubt(console, note),
                }
                if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            outcome
        };
        inputs.for_each(console, is_board, answer_input)?;
        match console.control().is_cancelled() {
            true => Err(Failure::failed("interrupted")),
            false => Ok(()),
        }
    }
}
