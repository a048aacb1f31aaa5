//! `gridwit tiles solve`

use std::time::Duration;

use clap::Args;
use gridwit::tiles::Solver;
use gridwit_service::dataset::CsvColumns;
use gridwit_service::tiles::{Extras, Instance};

use super::all::AllArgs;
use super::boards::{BOARD_COLUMNS, BoardArgs};
use super::judge::Judge;
use super::options::SearchArgs;
use super::{plan, report};
use crate::frame::{Console, DatasetArgs, Outcome, Status, parse_duration};

#[derive(Args)]
#[command(after_help = "\
Boards of up to 16 cells are proven shortest; with --metric multi, up to 12 cells and the 4x4. Others
get the best answer found in 5 seconds, unless --optimal or --time-limit says otherwise.

Examples:
  gridwit tiles solve '4 1 2/5 0 3'
  gridwit tiles solve 724506831 --goal first --letters blank --steps
  gridwit tiles solve boards.txt --json --time-limit 200ms
  gridwit tiles solve korf100.txt --column 2-17 --goal first --csv
  gridwit tiles solve '8 6 7/2 5 4/3 0 1' --all --max-solutions 5
  gridwit tiles solve problem.pddl --plan
  gridwit tiles solve --judge leetcode '[[4,1,2],[5,0,3]]'")]
pub(crate) struct Solve {
    #[command(flatten)]
    boards: BoardArgs,
    /// Go on until the answer is proven shortest
    #[arg(long)]
    optimal: bool,
    /// For each board, such as 200ms, 5s or 2m; gives the best answer found by then
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    all: AllArgs,
    /// Also give the moves as the numbers of the tiles to slide
    #[arg(long)]
    tile_numbers: bool,
    /// Also show the board after each move
    #[arg(long)]
    steps: bool,
    /// Read and write that judge's exact format
    #[arg(long, conflicts_with_all = ["metric", "letters", "tile_numbers", "steps", "json", "csv"])]
    judge: Option<Judge>,
    /// For a PDDL problem, print a plan
    #[arg(long, conflicts_with_all = ["all", "judge", "tile_numbers", "steps", "csv"])]
    plan: bool,
    /// Print one JSON object a board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    dataset: DatasetArgs,
}

impl Solve {
    pub(super) fn run(mut self, console: &Console) -> Outcome {
        self.boards.size = self.boards.size.or(self.judge.and_then(Judge::size));
        let optimal = self.optimal || self.judge.is_some();
        let boards = self.boards.prepare(console, optimal, self.time_limit)?;
        let boards = boards.with_dataset(&self.dataset);
        let solver = self.search.solver(&boards.options, console);
        let columns = CsvColumns { board: BOARD_COLUMNS, answer: &self.csv_columns() };
        let printer = self.dataset.printer(console, self.json, columns);
        if self.plan {
            return plan::print_each(console, &boards, &solver, printer);
        }
        if self.all.all {
            return match printer.is_text() {
                true => self.all.print_each(console, &boards, &solver, printer),
                false => self.all.record_each(console, &boards, &solver, printer),
            };
        }
        let solve = |solver: &Solver, instance: &Instance| Ok(solver.solve(&instance.board)?);
        let extras = Extras { tile_numbers: self.tile_numbers, steps: self.steps };
        boards.answer_each(console, &solver, printer, solve, |printer, origin, answer| {
            if let Some(judge) = self.judge {
                return judge.print(console, &answer);
            }
            if self.optimal && answer.is_solvable() && !answer.is_optimal() {
                console.set_status(Status::Failed);
            }
            printer.answer(origin, &extras.record(&answer), |out| {
                report::answer(out, &answer)?;
                if self.tile_numbers {
                    report::tile_numbers(out, &answer)?;
                }
                if self.steps {
                    report::each_step(out, &answer)?;
                }
                Ok(())
            })
        })
    }

    fn csv_columns(&self) -> Vec<&'static str> {
        let mut columns = vec!["solvable", "length", "optimal", "lower_bound", "moves"];
        columns.extend(self.tile_numbers.then_some("tile_numbers"));
        columns.extend(self.steps.then_some("steps"));
        columns.extend(self.all.all.then_some(["solutions", "complete"]).into_iter().flatten());
        columns
    }
}
