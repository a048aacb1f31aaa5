//! `gridwit blocks hint`

use std::io::{self, Write};

use clap::Args;
use gridwit::blocks::{Hints, Solver};
use gridwit_service::blocks::{Instance, Options};
use gridwit_service::dataset::CsvColumns;

use super::boards::{BOARD_COLUMNS, BoardArgs};
use super::report;
use super::solve::falls_short;
use crate::frame::{Console, DatasetArgs, Outcome, Status};

#[derive(Args)]
#[command(after_help = "\
The time limit is for a board and all its moves. A range shows a distance that is not proven.

Examples:
  gridwit blocks hint BAAC/BAAC/DEEF/DGHF/I..J
  gridwit blocks hint board.txt --goal goal.txt --time-limit 5s --json")]
pub(crate) struct Hint {
    #[command(flatten)]
    boards: BoardArgs,
    /// Go on until every distance is proven, on numbered tiles too
    #[arg(long)]
    optimal: bool,
    /// Print one JSON object a board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dataset: DatasetArgs,
}

impl Hint {
    pub(super) fn run(self, console: &Console) -> Outcome {
        let boards = self.boards.prepare(console, self.optimal)?.with_dataset(&self.dataset);
        let answer = &["solvable", "length", "optimal", "lower_bound", "hints"];
        let printer =
            self.dataset.printer(console, self.json, CsvColumns { board: BOARD_COLUMNS, answer });
        let hint = |solver: &Solver, instance: &Instance| Ok(solver.hint(&instance.board)?);
        boards.answer_each(printer, hint, |printer, origin, hints| {
            let is_unproven = hints.hints().iter().any(|hint| hint.lower_bound() < hint.distance());
            if falls_short(hints.answer(), self.optimal) || (self.optimal && is_unproven) {
                console.set_status(Status::Failed);
            }
            printer.answer(origin, &hints, |out| print(out, &hints, &boards.options))
        })
    }
}

fn print(out: &mut impl Write, hints: &Hints, options: &Options) -> io::Result<()> {
    let answer = hints.answer();
    report::puzzle(out, answer, options)?;
    let Some((least, most)) = answer.lower_bound().zip(answer.length()) else {
        return report::verdict(out, answer);
    };
    match answer.is_optimal() {
        true => writeln!(out, "The goal is {} away, proven.", report::count(most))?,
        false => writeln!(out, "The goal is {least} to {} away, not proven.", report::count(most))?,
    }
    let moves = Vec::from_iter(
        hints.hints().iter().map(|hint| report::spell(hint.action(), answer.board())),
    );
    let width = moves.iter().map(|one| one.chars().count()).max().unwrap_or(0);
    writeln!(out, "{:width$}  Distance after it", "Move")?;
    for (hint, one) in hints.hints().iter().zip(moves) {
        let Some((least, after)) = hint.lower_bound().zip(hint.distance()) else { continue };
        write!(out, "{one:width$}  ")?;
        match hint.is_optimal() {
            true if after < most && answer.is_optimal() => writeln!(out, "{after}, best")?,
            true => writeln!(out, "{after}")?,
            false => writeln!(out, "{least} to {after}, not proven")?,
        }
    }
    writeln!(out, "In a move, {}.", report::LEGEND)
}
