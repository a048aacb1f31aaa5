//! `gridwit blocks census`

use std::io::{self, Write};

use clap::Args;
use gridwit::blocks::{self, Solver};
use gridwit_service::blocks::Instance;
use gridwit_service::dataset::CsvColumns;
use indicatif::HumanCount;

use super::boards::{BOARD_COLUMNS, BoardArgs};
use super::report;
use crate::frame::{Console, DatasetArgs, Outcome};
use crate::histogram;

#[derive(Args)]
#[command(after_help = "\
Pieces of one shape that the goal does not name are not told apart.

Examples:
  gridwit blocks census BAAC/BAAC/DEEF/DGHF/I..J
  gridwit blocks census rush.txt --csv")]
pub(crate) struct Census {
    #[command(flatten)]
    boards: BoardArgs,
    /// Print one JSON object a board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dataset: DatasetArgs,
}

impl Census {
    pub(super) fn run(self, console: &Console) -> Outcome {
        let boards = self.boards.prepare(console, false)?.with_dataset(&self.dataset);
        let columns = CsvColumns { board: BOARD_COLUMNS, answer: &["total", "counts"] };
        let printer = self.dataset.printer(console, self.json, columns);
        let count = |solver: &Solver, instance: &Instance| {
            let terms = solver.check(&instance.board, &Default::default())?;
            Ok((solver.census(&instance.board)?, terms))
        };
        boards.answer_each(printer, count, |printer, origin, (census, terms)| {
            printer.answer(origin, &census, |out| {
                report::recognised(out, terms.game(), &boards.options)?;
                print(out, &census)
            })
        })
    }
}

fn print(out: &mut impl Write, census: &blocks::Census) -> io::Result<()> {
    let total = HumanCount(census.total());
    let Some(farthest) = census.counts().len().checked_sub(1) else {
        return writeln!(out, "Positions that can be reached: {total}. None meets the goal.");
    };
    histogram::print(out, "Positions", census.counts())?;
    writeln!(
        out,
        "Positions that can be reached: {total}. Farthest: {}.",
        report::count(farthest as u32)
    )
}
