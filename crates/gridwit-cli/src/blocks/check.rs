//! `gridwit blocks check`

use std::io::{self, Write};

use clap::Args;
use gridwit::ReadError;
use gridwit::blocks::{self, Moves, Rules, Solver};
use gridwit_service::blocks::{Instance, after};
use gridwit_service::dataset::CsvColumns;
use serde::Serialize;

use super::boards::{BOARD_COLUMNS, BoardArgs, Boards};
use super::report;
use crate::frame::{Console, DatasetArgs, Failure, Origin, Outcome, Printer, Status, printable};
use crate::moves::{self, MovesArgs};

#[derive(Args)]
#[command(after_help = "\
Without --moves or --moves-file, INPUT is a table of boards and attempts, and each is checked.
The exit status is 0 if all moves solve their boards and, with --optimal, are proven shortest; else 1.

Examples:
  gridwit blocks check AA.B/...B/..../.... --moves 'B+2 A+2' --optimal
  gridwit blocks check board.txt --moves-file answer.txt
  gridwit blocks check attempts.csv --moves-column answer --csv")]
#[command(mut_arg("moves", |flag| flag.help("Pieces and their ways: A:DDL, A+2 or `A down 2, left`")))]
pub(crate) struct Check {
    #[command(flatten)]
    boards: BoardArgs,
    #[command(flatten)]
    moves: MovesArgs,
    /// Also say how far from shortest the moves are, and fail those that are longer
    #[arg(long)]
    optimal: bool,
    /// Print one JSON object a board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dataset: DatasetArgs,
}

/// What a record says of moves that cannot be read. They are a failed attempt, not bad input.
#[derive(Serialize)]
struct Unreadable {
    solves: bool,
    unreadable: String,
}

impl Check {
    pub(super) fn run(self, console: &Console) -> Outcome {
        self.moves.check_apart_from(&self.dataset)?;
        let boards = self.boards.prepare(console, self.optimal)?.with_dataset(&self.dataset);
        let answer =
            &["solves", "length", "optimal", "shortest", "excess", "illegal_move", "unreadable"];
        let printer =
            self.dataset.printer(console, self.json, CsvColumns { board: BOARD_COLUMNS, answer });
        if self.moves.is_given() {
            return self.check_one(console, boards, printer);
        }
        let check = |solver: &Solver, instance: &Instance| {
            Ok(match instance.moves().ok_or_else(moves::missing)? {
                Ok(moves) => Ok((solver.check(&instance.board, &moves)?, moves)),
                Err(error) => Err::<_, ReadError>(error),
            })
        };
        boards.answer_each(printer, check, |printer, origin, attempt| match attempt {
            Ok((check, moves)) => self.answer(console, &boards, printer, origin, &check, &moves),
            Err(error) => {
                console.set_status(Status::Failed);
                let record = Unreadable { solves: false, unreadable: error.to_string() };
                printer.answer(origin, &record, |out| {
                    writeln!(out, "Not solved: {}.", printable(&record.unreadable))
                })
            }
        })
    }

    fn check_one(&self, console: &Console, mut boards: Boards, mut printer: Printer) -> Outcome {
        let (source, instance) = &boards.single()?;
        let given = self.moves.read(console, source)?;
        let origin = Origin { source, line: instance.line, record: instance.record.as_ref() };
        let moves = match Moves::parse(&given.text, &instance.board) {
            Ok(moves) => moves,
            Err(error) => return printer.reject(origin, Failure::unreadable(given.name, error)),
        };
        match boards.solver().check(&instance.board, &moves) {
            Ok(check) => self.answer(console, &boards, &mut printer, origin, &check, &moves),
            Err(error) => printer.reject(origin, error),
        }
    }

    fn answer(
        &self,
        console: &Console,
        boards: &Boards,
        printer: &mut Printer,
        origin: Origin,
        check: &blocks::Check,
        moves: &Moves,
    ) -> Outcome {
        if !check.solves() || (self.optimal && check.is_optimal() != Some(true)) {
            console.set_status(Status::Failed);
        }
        printer.answer(origin, check, |out| {
            report::recognised(out, check.game(), &boards.options)?;
            print(out, check, moves)
        })
    }
}

fn print(out: &mut impl Write, check: &blocks::Check, moves: &Moves) -> io::Result<()> {
    let (length, reached) = (report::count(check.length()), check.reached());
    if let Some(number) = check.illegal_move() {
        let one = &moves.as_slice()[number - 1];
        let freely = Solver::new().goal(check.goal().clone()).rules(Rules::Free);
        let why = match freely.check(reached, &Moves::new([one.clone()])) {
            Ok(free) if free.illegal_move().is_none() => "the piece slides only along its length",
            _ if after(reached, one).is_some() => "only pieces named in the goal may enter a gate",
            _ => "an edge, a wall or another piece is in the way",
        };
        writeln!(
            out,
            "Move {number}, {}, is illegal: {why}. Before it the board is:",
            report::spell(one, reached)
        )?;
        return report::board(out, reached);
    }
    if !check.solves() {
        writeln!(out, "Not solved. After {length} the board is:")?;
        return report::board(out, reached);
    }
    write!(out, "Solved in {length}")?;
    let best = check.best().and_then(|best| Some((best.lower_bound()?, best.length())));
    match (check.shortest().zip(check.excess()), best) {
        (Some((_, 0)), _) => writeln!(out, ", proven shortest."),
        (Some((shortest, excess)), _) => {
            writeln!(out, ", {excess} more than the shortest solution, which has {shortest}.")
        }
        (None, Some((least, Some(most)))) if most < check.length() => {
            writeln!(out, ", not shortest: the shortest has {least} to {most}.")
        }
        (None, Some((least, _))) => {
            writeln!(out, ", not proven shortest: the shortest has at least {least}.")
        }
        (None, None) => writeln!(out, "."),
    }
}
