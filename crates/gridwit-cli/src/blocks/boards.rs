//! Reading the boards of a `blocks` subcommand, and answering them side by side.

use clap::Args;
use gridwit::blocks::Solver;
use gridwit_service::Service;
use gridwit_service::blocks::{Instance, Options, Reading};
use gridwit_service::dataset::Columns;

use super::options::{PuzzleArgs, SearchArgs, is_board};
use crate::frame::{
    Batch, Console, DatasetArgs, Failure, Inputs, Origin, Outcome, Printer, Source,
};

/// The fields that show a board in CSV, where the input has no columns of its own.
pub(super) const BOARD_COLUMNS: &[&str] = &["board", "goal", "rules", "metric"];

#[derive(Args)]
pub(super) struct BoardArgs {
    #[command(flatten)]
    pub(super) inputs: Inputs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl BoardArgs {
    /// Reads the goal, and gets ready to read the boards.
    pub(super) fn prepare<'a>(
        &'a self,
        console: &'a Console,
        optimal: bool,
    ) -> Result<Boards<'a>, Failure> {
        let options =
            Options { optimal, time_limit: self.search.time_limit, ..self.puzzle.read(console)? };
        let service = self.search.service(console);
        Ok(Boards { console, inputs: &self.inputs, columns: Columns::default(), options, service })
    }
}

/// The boards of every input, yet to be read, and their options.
pub(super) struct Boards<'a> {
    console: &'a Console,
    inputs: &'a Inputs,
    columns: Columns,
    pub(super) options: Options,
    pub(super) service: Service,
}

impl Boards<'_> {
    /// Reads tables of boards as these flags say.
    pub(super) fn with_dataset(self, dataset: &DatasetArgs) -> Self {
        Self { columns: dataset.columns(), ..self }
    }

    pub(super) fn solver(&self) -> Solver {
        self.options.solver(&self.service)
    }

    /// Runs `work` on each board, with a solver for the board's own goal, rules and metric, and
    /// gives the results to `print` in order.
    pub(super) fn answer_each<T: Send>(
        &self,
        printer: Printer,
        work: impl Fn(&Solver, &Instance) -> Result<T, Failure> + Sync,
        print: impl FnMut(&mut Printer, Origin, T) -> Outcome + Send,
    ) -> Outcome {
        let work = |solver: &Solver, instance: &Instance| {
            work(&self.options.of(instance).with_terms(solver.clone()), instance)
        };
        let batch = Batch { console: self.console, solver: &self.solver(), printer, work, print };
        batch.answer(self.inputs, is_board, |input| Ok(self.options.read(input, &self.columns)))
    }

    /// The board of a subcommand that takes just one. What came with it joins the options.
    pub(super) fn single(&mut self) -> Result<(Source, Instance), Failure> {
        let source = self.inputs.single(is_board)?;
        let readings = self.options.read(source.open(self.console)?, &self.columns);
        let found = Reading::single(readings, |note| source.doubt(self.console, note));
        let instance = found.map_err(|error| source.fault(error))?;
        self.options = self.options.of(&instance);
        Ok((source, instance))
    }
}
