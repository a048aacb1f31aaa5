//! Reading the boards of a `tiles` subcommand, and answering them side by side.

use std::ops::ControlFlow;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridwit::tiles::{Board, Letters, Reader, Solver};
use gridwit::{Entry, Shape};
use gridwit_service::Error;
use gridwit_service::dataset::{Columns, Record};
use gridwit_service::tiles::{Instance, Options, Reading};

use super::options::{GoalArg, MetricArg};
use crate::frame::{
    Console, DatasetArgs, Failure, Inputs, Origin, Outcome, Printer, Single, Source, report_pauses,
};

/// The fields that show a board in CSV, where the input has no columns of its own.
pub(super) const BOARD_COLUMNS: &[&str] = &["rows", "columns", "tiles"];

/// Where the boards are, how to read them, where their tiles belong, and how moves are told.
#[derive(Args)]
pub(super) struct BoardArgs {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    goal: GoalArg,
    /// The shape of a flat list that is not square
    #[arg(long, value_name = "RxC")]
    pub(super) size: Option<Shape>,
    /// The blank, where the board does not show it as 0, x, _, . or -1
    #[arg(long, value_name = "TOKEN", allow_hyphen_values = true)]
    blank: Option<String>,
    #[command(flatten)]
    metric: MetricArg,
    /// Whose direction U, D, L and R name
    #[arg(long, value_name = "WHOSE", default_value = "tile")]
    #[arg(value_parser = PossibleValuesParser::new(["tile", "blank"]).map(letters_named))]
    letters: Letters,
}

fn letters_named(name: String) -> Letters {
    if name == "blank" { Letters::Blank } else { Letters::Tile }
}

impl BoardArgs {
    /// Reads the goal, and gets ready to read the boards.
    pub(super) fn prepare(
        &self,
        console: &Console,
        optimal: bool,
        time_limit: Option<Duration>,
    ) -> Result<Boards<'_>, Failure> {
        let Self { size, letters, metric: MetricArg { metric }, .. } = *self;
        let (blank, goal) = (self.blank.clone(), Default::default());
        let options = Options { size, blank, goal, metric, letters, optimal, time_limit };
        let options = self.goal.add_to(options, console)?;
        let (reader, columns) = (options.reader()?, Columns::default());
        Ok(Boards { inputs: &self.inputs, reader, columns, options })
    }
}

/// The boards of every input, yet to be read, and their options.
pub(super) struct Boards<'a> {
    inputs: &'a Inputs,
    reader: Reader,
    columns: Columns,
    pub(super) options: Options,
}

/// A [`Reading`] once its board has been worked on.
enum Worked<T> {
    Board(usize, Option<Record>, Result<T, Failure>),
    Note(Error),
}

impl Boards<'_> {
    /// Reads tables of boards as these flags say.
    pub(super) fn with_dataset(self, dataset: &DatasetArgs) -> Self {
        Self { columns: dataset.columns(), ..self }
    }

    /// Runs `work` on each board, on all of `solver`'s threads and with a solver for the board's own
    /// goal, and gives the results to `print` in order. A board that fails is reported through
    /// `printer`, and the rest go on.
    pub(super) fn answer_each<T: Send>(
        &self,
        console: &Console,
        solver: &Solver,
        mut printer: Printer,
        work: impl Fn(&Solver, &Instance) -> Result<T, Failure> + Sync,
        mut print: impl FnMut(&mut Printer, Origin, T) -> Outcome + Send,
    ) -> Outcome {
        let answer_input = |source: &Source, input| {
            let work = |solver: &Solver, reading| match reading {
                Reading::Instance(instance) => {
                    let result = instance.with_goal(solver, |solver| work(solver, &instance));
                    Worked::Board(instance.line, instance.record, result)
                }
                Reading::Fault { line, error, record } => {
                    Worked::Board(line, record, Err(source.fault(error)))
                }
                Reading::Note(note) => Worked::Note(note),
            };
            let mut outcome = Ok(());
            let readings = self.options.read(report_pauses(input), &self.columns)?;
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
        self.inputs.for_each(console, |text| self.is_board(text), answer_input)?;
        match console.control().is_cancelled() {
            true => Err(Failure::failed("interrupted")),
            false => Ok(()),
        }
    }

    /// The board of a subcommand that takes just one. Its own goal becomes that of the options.
    pub(super) fn single(&mut self, console: &Console) -> Result<Single<Board>, Failure> {
        let source = self.inputs.single(|text| self.is_board(text))?;
        let readings = self.options.read(source.open(console)?, &self.columns)?;
        let found = Reading::single(readings, |note| source.doubt(console, note));
        let Instance { line, board, goal, .. } = found.map_err(|error| source.fault(error))?;
        self.options.goal = goal.unwrap_or(self.options.goal.clone());
        Ok(Single { source, line, board })
    }

    fn is_board(&self, text: &str) -> bool {
        !self.reader.read(text.as_bytes()).any(|entry| matches!(entry, Entry::Fault { .. }))
    }
}
