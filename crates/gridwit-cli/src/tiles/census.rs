//! `gridwit tiles census`

use std::io::{self, Write};
use std::ops::ControlFlow;

use clap::Args;
use gridwit::tiles::{self, Board, Solver};
use gridwit_service::tiles::{Options, listed};
use indicatif::HumanCount;

use super::options::{SearchArgs, ShapeArgs};
use super::report;
use crate::frame::{Console, Outcome};
use crate::histogram;

#[derive(Args)]
#[command(after_help = "\
Every solvable board is visited, so the size is limited to 12 cells.

Examples:
  gridwit tiles census --size 3x3
  gridwit tiles census --size 3x4 --metric multi --json
  gridwit tiles census --size 3x3 --list > boards.tsv")]
pub(crate) struct Census {
    #[command(flatten)]
    shape: ShapeArgs,
    /// Print every board with its distance, the nearest first, in columns split by a tab
    #[arg(long)]
    list: bool,
    /// Print a JSON object; with --list, one a board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

impl Census {
    pub(super) fn run(self, console: &Console) -> Outcome {
        let options = self.shape.read(console)?;
        let solver = self.search.solver(&options, console);
        if self.list {
            return self.list(console, &solver, &options);
        }
        let census = solver.census(options.shape()?)?;
        if self.json { console.json(&census) } else { Ok(print(&mut console.out(), &census)?) }
    }

    fn list(&self, console: &Console, solver: &Solver, options: &Options) -> Outcome {
        let print = |board: &Board, distance| {
            if self.json {
                return console.json(&listed(options, board, distance));
            }
            let header = if distance == 0 { "board\tdistance\n" } else { "" };
            Ok(writeln!(console.out(), "{header}{board}\t{distance}")?)
        };
        let mut outcome = Ok(());
        solver.each_board(options.shape()?, |board, distance| {
            outcome = print(board, distance);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        outcome
    }
}

fn print(out: &mut impl Write, census: &tiles::Census) -> io::Result<()> {
    let counts = census.counts();
    histogram::print(out, "Boards", counts)?;
    let farthest = report::count(counts.len() as u32 - 1, census.metric());
    let (total, mean) = (HumanCount(census.total()), census.mean());
    writeln!(out, "Solvable boards: {total}. Mean distance: {mean:.2}. Farthest: {farthest}.")
}
