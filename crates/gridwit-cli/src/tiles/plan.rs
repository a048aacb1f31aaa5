//! `gridwit tiles solve --plan`

use std::io::Write;

use gridwit::tiles::Solver;
use gridwit_service::tiles::{Instance, Planned};

use super::boards::Boards;
use crate::frame::{Console, Failure, Outcome, Printer, Status};

/// All that is no action is a comment, so that the output is a plan's file.
pub(super) fn print_each(
    console: &Console,
    boards: &Boards,
    solver: &Solver,
    printer: Printer,
) -> Outcome {
    let plan = |solver: &Solver, instance: &Instance| match &instance.problem {
        Some(problem) => Ok(Planned::new(solver, problem)?),
        None => Err(Failure::usage("--plan needs a PDDL problem, whose names it uses")),
    };
    boards.answer_each(console, solver, printer, plan, |printer, origin, planned| {
        let Planned { answer, plan } = &planned;
        if boards.options.optimal && answer.is_solvable() && !answer.is_optimal() {
            console.set_status(Status::Failed);
        }
        printer.answer(origin, &planned, |out| {
            let (Some(plan), Some(least)) = (plan, answer.lower_bound()) else {
                let why = answer.unsolvable().map_or("", |why| why.reason());
                return writeln!(out, "; unsolvable: {why}");
            };
            writeln!(out, "{plan}; cost = {} (unit cost)", plan.lines().count())?;
            match answer.is_optimal() {
                true => Ok(()),
                false => writeln!(out, "; not proven shortest: the shortest has at least {least}"),
            }
        })
    })
}
