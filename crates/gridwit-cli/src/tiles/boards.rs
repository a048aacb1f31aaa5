//! Reading the boards of a `tiles` subcommand, and answering them side by side.

use std::path::Path;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridwit::tiles::{Letters, Reader, Solver};
use gridwit::{Cure, Entry, Shape};
use gridwit_service::dataset::Columns;
use gridwit_service::tiles::{Instance, Options, Reading};

use super::options::{GoalArg, MetricArg};
use crate::frame::{
    Batch, Console, DatasetArgs, Failure, Inputs, Origin, Outcome, Printer, Source,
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
        printer: Printer,
        work: impl Fn(&Solver, &Instance) -> Result<T, Failure> + Sync,
        print: impl FnMut(&mut Printer, Origin, T) -> Outcome + Send,
    ) -> Outcome {
        let read = |input| self.options.read(input, &self.columns);
        let work = |solver: &Solver, instance: &Instance| {
            instance.with_goal(solver, |solver| work(solver, instance))
        };
        Batch { console, solver, printer, work, print }.answer(
            self.inputs,
            |text| self.is_board(text),
            read,
        )
    }

    /// The board of a subcommand that takes just one. Its own goal becomes that of the options.
    pub(super) fn single(&mut self, console: &Console) -> Result<(Source, Instance), Failure> {
        let source = self.source()?;
        let readings = self.options.read(source.open(console)?, &self.columns)?;
        let found = Reading::single(readings, |note| source.doubt(console, note));
        let instance = found.map_err(|error| source.fault(error))?;
        self.options.goal = instance.goal.clone().unwrap_or(self.options.goal.clone());
        Ok((source, instance))
    }

    /// The input of a subcommand that takes just one.
    pub(super) fn source(&self) -> Result<Source, Failure> {
        self.inputs.single(|text| self.is_board(text))
    }

    fn is_board(&self, text: &str) -> bool {
        let fault = self.reader.read(text.as_bytes()).find_map(|entry| match entry {
            Entry::Fault { error, .. } => Some(error),
            _ => None,
        });
        // A board of another game looks like a file's name, and should hear which game that is.
        let is_of_another_game = |cure: &Cure| cure.option() == "game" && !Path::new(text).exists();
        fault.is_none_or(|error| error.cure().is_some_and(is_of_another_game))
    }
}
