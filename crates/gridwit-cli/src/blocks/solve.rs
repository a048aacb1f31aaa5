//! `gridwit blocks solve`

use clap::Args;
use gridwit::blocks::{Answer, Solver};
use gridwit_service::blocks::{Instance, with_steps};
use gridwit_service::dataset::CsvColumns;

use super::boards::{BOARD_COLUMNS, BoardArgs};
use super::report;
use crate::frame::{Console, DatasetArgs, Outcome, Status};

#[derive(Args)]
#[command(after_help = "\
With no goal, five rows of four with one 2x2 piece are Klotski, and straight cars with a level A are
Rush Hour. The exit status is 1 if a limit leaves a board undecided or, with --optimal, unproven.

Examples:
  gridwit blocks solve BAAC/BAAC/DEEF/DGHF/I..J
  gridwit blocks solve rush.txt --json
  gridwit blocks solve AABB/AACD/..CD/EFFH/EGGI --goal ..AA/..AA/..../..../....
  gridwit blocks solve '4 1 2/0 # 3/6 0 5' --goal last
  gridwit blocks solve levels.tsv --column board --goal-column goal --csv")]
pub(crate) struct Solve {
    #[command(flatten)]
    boards: BoardArgs,
    /// Go on until the answer is proven shortest, on numbered tiles too
    #[arg(long)]
    optimal: bool,
    /// Also show the board after each move
    #[arg(long)]
    steps: bool,
    /// Print one JSON object a board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dataset: DatasetArgs,
}

impl Solve {
    pub(super) fn run(self, console: &Console) -> Outcome {
        let boards = self.boards.prepare(console, self.optimal)?.with_dataset(&self.dataset);
        let mut answer = vec!["solvable", "length", "optimal", "lower_bound", "moves"];
        answer.extend(self.steps.then_some("steps"));
        let columns = CsvColumns { board: BOARD_COLUMNS, answer: &answer };
        let printer = self.dataset.printer(console, self.json, columns);
        let solve = |solver: &Solver, instance: &Instance| Ok(solver.solve(&instance.board)?);
        boards.answer_each(printer, solve, |printer, origin, answer| {
            if falls_short(&answer, self.optimal) {
                console.set_status(Status::Failed);
            }
            printer.answer(origin, &with_steps(&answer, self.steps), |out| {
                report::answer(out, &answer, &boards.options, self.steps)
            })
        })
    }
}

/// Whether a limit came before any answer, or before the proof that `optimal` requires.
pub(super) fn falls_short(answer: &Answer, optimal: bool) -> bool {
    answer.limit().is_some() && (optimal || answer.moves().is_none())
}
