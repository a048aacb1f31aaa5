//! `gridwit tiles solve --all`

use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};

use clap::Args;
use gridwit::tiles::{Board, Error, Moves, Solver};
use gridwit_service::tiles::{Instance, Options};

use super::boards::Boards;
use super::report;
use crate::frame::{Console, Failure, Outcome, Printer, Status, parse_count};

#[derive(Args, Clone, Copy)]
pub(super) struct AllArgs {
    /// List every shortest solution, in alphabetical order
    #[arg(long, conflicts_with_all = ["judge", "tile_numbers", "steps"])]
    pub(super) all: bool,
    /// With --all, list only the first N
    #[arg(long, value_name = "N", requires = "all", value_parser = parse_count)]
    max_solutions: Option<usize>,
}

impl AllArgs {
    /// Prints a record with the solutions of each board.
    pub(super) fn record_each(
        self,
        console: &Console,
        boards: &Boards,
        solver: &Solver,
        printer: Printer,
    ) -> Outcome {
        let most = self.max_solutions;
        let list = |solver: &Solver, instance: &Instance| Ok(solver.all(&instance.board, most)?);
        boards.answer_each(console, solver, printer, list, |printer, origin, all| {
            if !all.is_complete() && Some(all.solutions().len()) != most {
                console.set_status(Status::Failed);
            }
            printer.answer(origin, &all, |_| Ok(()))
        })
    }

    /// Prints the solutions of each board as they are found, so one board at a time.
    pub(super) fn print_each(
        self,
        console: &Console,
        boards: &Boards,
        solver: &Solver,
        printer: Printer,
    ) -> Outcome {
        let keep = |_: &Solver, instance: &Instance| Ok(instance.clone());
        boards.answer_each(console, solver, printer, keep, |printer, origin, instance| {
            printer.begin_text(origin)?;
            let goal = instance.goal.unwrap_or(boards.options.goal.clone());
            let solver = solver.clone().goal(goal.clone());
            self.print(
                console,
                &solver,
                &instance.board,
                &Options { goal, ..boards.options.clone() },
            )
        })
    }

    fn print(
        self,
        console: &Console,
        solver: &Solver,
        board: &Board,
        options: &Options,
    ) -> Outcome {
        let Options { ref goal, metric, letters, .. } = *options;
        let print = |moves: &Moves, is_first| {
            let out = &mut console.out();
            if is_first {
                report::board(out, board)?;
                report::goal(out, goal)?;
                let length = report::count(moves.length(metric), metric);
                writeln!(out, "Solved in {length}, proven shortest.")?;
                report::legend(out, letters)?;
            }
            writeln!(out, "{}", report::spell(moves, metric, letters))
        };
        let (mut listed, mut more, mut printed) = (0, false, Ok(()));
        let ending = solver.each_shortest(board, |moves| {
            more = self.max_solutions == Some(listed);
            if more || moves.length(metric) == 0 {
                return Break(());
            }
            printed = print(moves, listed == 0);
            listed += 1;
            if printed.is_ok() { Continue(()) } else { Break(()) }
        });
        printed?;
        let solutions = format!("{listed} shortest solution{}", if listed == 1 { "" } else { "s" });
        match ending {
            Ok(answer) if listed == 0 => Ok(report::answer(&mut console.out(), &answer)?),
            Ok(_) if more => Ok(writeln!(console.out(), "{solutions} listed; there are more.")?),
            Ok(_) => Ok(writeln!(console.out(), "{solutions} in all.")?),
            Err(Error::Stopped) if listed > 0 => {
                Err(Failure::failed(format!("stopped after {solutions}; there may be more")))
            }
            Err(error) => Err(error.into()),
        }
    }
}
