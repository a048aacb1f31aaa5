//! `gridwit tiles hint`

use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use gridwit::tiles::{Hints, Solver};
use gridwit_service::dataset::CsvColumns;
use gridwit_service::tiles::Instance;

use super::boards::{BOARD_COLUMNS, BoardArgs};
use super::options::SearchArgs;
use super::report;
use crate::frame::{Console, DatasetArgs, Outcome, Status, parse_duration};

#[derive(Args)]
#[command(after_help = "\
Distances on boards of up to 16 cells are proven. On larger ones, a range shows what is not.

Examples:
  gridwit tiles hint '4 1 2/5 0 3'
  gridwit tiles hint board.txt --metric multi --time-limit 200ms --json")]
pub(crate) struct Hint {
    #[command(flatten)]
    boards: BoardArgs,
    /// Go on until every distance is proven
    #[arg(long)]
    optimal: bool,
    /// For each board and all its moves, such as 200ms, 5s or 2m
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Print one JSON object a board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    dataset: DatasetArgs,
}

impl Hint {
    pub(super) fn run(self, console: &Console) -> Outcome {
        let boards = self.boards.prepare(console, self.optimal, self.time_limit)?;
        let boards = boards.with_dataset(&self.dataset);
        let solver = self.search.solver(&boards.options, console);
        let answer = &["solvable", "length", "optimal", "lower_bound", "hints"];
        let columns = CsvColumns { board: BOARD_COLUMNS, answer };
        let printer = self.dataset.printer(console, self.json, columns);
        let hint = |solver: &Solver, instance: &Instance| Ok(solver.hint(&instance.board)?);
        boards.answer_each(console, &solver, printer, hint, |printer, origin, hints| {
            if self.optimal && hints.hints().iter().any(|hint| hint.lower_bound() < hint.distance())
            {
                console.set_status(Status::Failed);
            }
            printer.answer(origin, &hints, |out| print(out, &hints))
        })
    }
}

fn print(out: &mut impl Write, hints: &Hints) -> io::Result<()> {
    let answer = hints.answer();
    let Some((least, most)) = answer.lower_bound().zip(answer.length()) else {
        return report::answer(out, answer);
    };
    report::board(out, answer.board())?;
    report::goal(out, answer.goal())?;
    let length = report::count(most, answer.metric());
    match answer.is_optimal() {
        true => writeln!(out, "The goal is {length} away, proven.")?,
        false => writeln!(out, "The goal is {least} to {length} away, not proven.")?,
    }
    writeln!(out, "Move  Tile  Distance after it")?;
    for hint in hints.hints() {
        let Some((least, after)) = hint.lower_bound().zip(hint.distance()) else { continue };
        let letters = hint.moves().spell_with_counts(answer.letters());
        write!(out, "{letters:<4} {:>5}  ", hint.tile())?;
        match hint.is_optimal() {
            true if after < most && answer.is_optimal() => writeln!(out, "{after}, best")?,
            true => writeln!(out, "{after}")?,
            false => writeln!(out, "{least} to {after}, not proven")?,
        }
    }
    report::legend(out, answer.letters())
}
