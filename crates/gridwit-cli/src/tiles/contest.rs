//! Checking a contestant's output for a judge that accepts any solution.

use std::io::Write;

use gridwit::ReadError;
use gridwit::tiles::{Letters, Solver};
use gridwit_service::tiles::{Attempt, Grade, Instance, Options};
use serde::Serialize;

use super::boards::Boards;
use super::judge::{Judge, Rules};
use super::verdict::verdict;
use crate::frame::{Console, Failure, Outcome, Printer, Status};
use crate::moves::MovesText;

/// A judge's rules, and an output with a line for each board.
pub(super) struct Contest {
    rules: Rules,
    output: MovesText,
}

#[derive(Serialize)]
struct Ruling {
    accepted: bool,
    reason: Option<String>,
    #[serde(flatten)]
    grade: Grade,
}

impl Contest {
    pub(super) fn new(
        judge: Judge,
        output: impl FnOnce() -> Result<MovesText, Failure>,
    ) -> Result<Self, Failure> {
        let advice = "compare the output with that of `gridwit tiles solve --judge`";
        let rules = judge.rules().ok_or_else(|| {
            Failure::usage(format!("this judge asks for a shortest solution's length: {advice}"))
        })?;
        Ok(Self { rules, output: output()? })
    }

    pub(super) fn judge(
        &self,
        console: &Console,
        mut boards: Boards,
        solver: &Solver,
        printer: Printer,
    ) -> Outcome {
        boards.options.letters = Letters::Blank;
        let text = self.output.text.replace("\r\n", "\n");
        let mut lines = text.split_terminator(['\n', '\r']).map(str::trim).zip(1..);
        let (is_text, mut cases) = (printer.is_text(), 0);
        let keep = |_: &Solver, instance: &Instance| Ok(instance.clone());
        boards.answer_each(console, solver, printer, keep, |printer, origin, instance| {
            cases += 1;
            let line = lines.next().map(|(line, _)| line);
            let rule = |solver: &Solver| self.rule(solver, &boards.options, &instance, line, cases);
            let ruling = instance.with_goal(solver, rule)?;
            if !ruling.accepted {
                console.set_status(Status::Failed);
            }
            match &ruling.reason {
                _ if !is_text => printer.answer(origin, &ruling, |_| Ok(())),
                Some(why) => Ok(writeln!(console.out(), "Case {cases}: wrong answer. {why}")?),
                None => Ok(writeln!(console.out(), "Case {cases}: accepted.")?),
            }
        })?;
        match lines.find(|(line, _)| !line.is_empty()) {
            Some((_, number)) => Err(Failure::failed(format!(
                "wrong answer: line {number} of {} follows the last case",
                self.output.name
            ))),
            None => Ok(()),
        }
    }

    /// Rules on `line`, which is the output's line `number` if that has so many.
    fn rule(
        &self,
        solver: &Solver,
        options: &Options,
        instance: &Instance,
        line: Option<&str>,
        number: usize,
    ) -> Result<Ruling, Failure> {
        let Rules { alphabet, unsolvable, most_moves } = self.rules;
        let is_claim = line == Some(unsolvable);
        let unreadable = |cause: String| Attempt::unreadable(ReadError::at_line(number, cause));
        let attempt = match line {
            None => unreadable("The output ends before this case".into()),
            Some(_) if is_claim => Attempt::read("", instance, Letters::Blank),
            Some(line) if line.chars().all(|letter| alphabet.contains(letter)) => {
                Attempt::read(line, instance, Letters::Blank)
            }
            Some(_) => {
                unreadable(format!("Expected only the letters {alphabet}, or `{unsolvable}`"))
            }
        };
        let grade = Grade::new(solver, options, instance, attempt, true)?;
        let Grade { check, attempt, .. } = &grade;
        let is_solvable = check.solves() || check.lower_bound().is_some();
        let reason = match &attempt.fault {
            Some(fault) => Some(format!("{}.", fault.error().message())),
            None if is_claim => is_solvable.then(|| "The board is solvable.".into()),
            None if !is_solvable => Some("The board is unsolvable.".into()),
            None if !grade.solves() || (options.optimal && grade.is_optimal() != Some(true)) => {
                let advice = " The letters must name the way that the blank moves.";
                let advice = if grade.solves_with_other_letters { advice } else { "" };
                Some(verdict(check, &attempt.moves, options) + advice)
            }
            None => most_moves.filter(|&most| check.length() > most).map(|most| {
                format!("It has {} moves, and at most {most} are allowed.", check.length())
            }),
        };
        Ok(Ruling { accepted: reason.is_none(), reason, grade })
    }
}
