//! `gridwit tiles check`

use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use gridwit::tiles::{Board, Goal, Letters, Moves, Solver};
use gridwit_service::dataset::CsvColumns;
use gridwit_service::tiles::{Attempt, Grade, Instance, Options};

use super::boards::{BOARD_COLUMNS, BoardArgs, Boards};
use super::contest::Contest;
use super::judge::Judge;
use super::options::SearchArgs;
use super::report;
use super::verdict::verdict;
use crate::frame::{
    Console, DatasetArgs, Failure, Origin, Outcome, Printer, Status, parse_duration, printable,
};
use crate::moves::{self, MovesArgs};

const COLUMNS: &[&str] = &[
    "solves",
    "length",
    "optimal",
    "shortest",
    "excess",
    "remaining",
    "illegal_move",
    "unreadable",
    "solves_with_other_letters",
];

#[derive(Args)]
#[command(after_help = "\
Without --moves or --moves-file, INPUT is a table of boards and attempts, and each is graded.
The exit status is 0 if all moves solve their boards and, with --optimal, are proven shortest; else 1.

Examples:
  gridwit tiles check '4 1 2/5 0 3' --moves RDLLU --optimal
  gridwit tiles check '4 1 2/5 0 3' --moves '5 4 1 2 3'
  gridwit tiles check board.txt --moves-file answer.txt --letters blank
  gridwit tiles check attempts.csv --moves-column answer --csv
  gridwit tiles check problem.pddl --moves-file sas_plan
  gridwit tiles check input.txt --judge uva10181 --moves-file output.txt")]
pub(crate) struct Check {
    #[command(flatten)]
    boards: BoardArgs,
    #[command(flatten)]
    moves: MovesArgs,
    /// Also say how far from shortest the moves are, and fail those that are longer
    #[arg(long)]
    optimal: bool,
    /// For each board's proofs, such as 200ms, 5s or 2m
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// The moves are a contestant's output for this judge: uva10181 or poj1077
    #[arg(long, requires = "solution", conflicts_with_all = ["metric", "letters"])]
    judge: Option<Judge>,
    /// Print one JSON object a board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    dataset: DatasetArgs,
}

impl Check {
    pub(super) fn run(mut self, console: &Console) -> Outcome {
        self.moves.check_apart_from(&self.dataset)?;
        self.boards.size = self.boards.size.or(self.judge.and_then(Judge::size));
        let boards = self.boards.prepare(console, self.optimal, self.time_limit)?;
        let boards = boards.with_dataset(&self.dataset);
        let verdicts = self.judge.iter().flat_map(|_| ["accepted", "reason"]);
        let answer = &verdicts.chain(COLUMNS.iter().copied()).collect::<Vec<_>>();
        let columns = CsvColumns { board: BOARD_COLUMNS, answer };
        let printer = self.dataset.printer(console, self.json, columns);
        match self.judge {
            Some(judge) => {
                let solver = self.search.solver(&boards.options, console);
                let contest = Contest::new(judge, || self.moves.read(console, &boards.source()?))?;
                contest.judge(console, boards, &solver, printer)
            }
            None if self.moves.is_given() => self.check_one(console, boards, printer),
            None => self.grade_each(console, &boards, printer),
        }
    }

    fn check_one(&self, console: &Console, mut boards: Boards, mut printer: Printer) -> Outcome {
        let (source, instance) = &boards.single(console)?;
        let given = self.moves.read(console, source)?;
        let origin = Origin { source, line: instance.line, record: instance.record.as_ref() };
        let options = &boards.options;
        let attempt = match Attempt::read(&given.text, instance, options.letters).readable() {
            Ok(attempt) => attempt,
            Err(error) => return printer.reject(origin, Failure::unreadable(given.name, error)),
        };
        let solver = self.search.solver(options, console);
        let grade = match Grade::new(&solver, options, instance, attempt, true) {
            Ok(grade) => grade,
            Err(error) => return printer.reject(origin, error),
        };
        self.mark(console, &grade);
        printer.answer(origin, &grade, |out| print(out, &grade, options, true))?;
        if !grade.solves() && grade.attempt.fault.is_none() && instance.problem.is_none() {
            suggest_flags(console, solver, &instance.board, &grade, options.letters);
        }
        Ok(())
    }

    fn grade_each(&self, console: &Console, boards: &Boards, printer: Printer) -> Outcome {
        let (options, is_text) = (&boards.options, printer.is_text());
        let grade = |solver: &Solver, instance: &Instance| {
            let attempt =
                Attempt::of_record(instance, options.letters).ok_or_else(moves::missing)?;
            Ok(Grade::new(solver, options, instance, attempt, false)?)
        };
        let (solver, other) = (self.search.solver(options, console), other(options.letters));
        let (mut all, mut solved, mut shortest, mut reversed) = (0_u64, 0, 0, 0);
        boards.answer_each(console, &solver, printer, grade, |printer, origin, grade| {
            self.mark(console, &grade);
            all += 1;
            solved += u64::from(grade.solves());
            shortest += u64::from(grade.is_optimal() == Some(true));
            reversed += u64::from(grade.solves_with_other_letters);
            printer.answer(origin, &grade, |out| {
                write!(out, "Line {}: ", origin.line)?;
                print(out, &grade, options, false)?;
                match grade.solves_with_other_letters {
                    true => writeln!(out, "These moves solve the board with --letters {other}."),
                    false => Ok(()),
                }
            })
        })?;
        if is_text && all > 1 {
            let tally = format!("Attempts: {all}. Solved: {solved}. Proven shortest: {shortest}.");
            writeln!(console.out(), "\n{tally}")?;
        }
        if reversed > solved {
            console.note(format_args!("{reversed} of {all} attempts solve with --letters {other}"));
        }
        Ok(())
    }

    fn mark(&self, console: &Console, grade: &Grade) {
        if !grade.solves() || (self.optimal && grade.is_optimal() != Some(true)) {
            console.set_status(Status::Failed);
        }
    }
}

/// The name of the letters that are not `used`.
fn other(used: Letters) -> &'static str {
    if used == Letters::Blank { "tile" } else { "blank" }
}

/// With `shows_board`, a failed attempt is followed by the board that it reached.
fn print(
    out: &mut impl Write,
    grade: &Grade,
    options: &Options,
    shows_board: bool,
) -> io::Result<()> {
    let Grade { check, attempt, .. } = grade;
    let verdict = match &attempt.fault {
        Some(fault) => format!("Not solved: {}.", printable(fault.error().to_string())),
        None => verdict(check, &attempt.moves, options),
    };
    if grade.solves() {
        return writeln!(out, "{verdict}");
    }
    let length = report::count(check.length(), options.metric);
    match (shows_board, check.illegal_move().is_some() || attempt.fault.is_some()) {
        (true, true) => writeln!(out, "{verdict} Before it the board is:")?,
        (true, false) => writeln!(out, "{verdict} After {length} the board is:")?,
        (false, _) => writeln!(out, "{verdict}")?,
    }
    if shows_board {
        report::board(out, check.reached())?;
    }
    if check.lower_bound().is_none() {
        return writeln!(out, "The board cannot reach this goal.");
    }
    let distances = [("Remaining", check.remaining()), ("Shortest solution", check.shortest())];
    let sentences = distances.map(|(name, distance)| match distance {
        Some(distance) => format!("{name}: {}.", report::count(distance, options.metric)),
        None => format!("{name}: not proven."),
    });
    writeln!(out, "{}", sentences.join(" "))
}

/// Says which goal or letters would make failed moves solve the board, since courses differ in both.
fn suggest_flags(console: &Console, solver: Solver, board: &Board, grade: &Grade, used: Letters) {
    let (name, Attempt { moves, reread, .. }) = (other(used), &grade.attempt);
    let towards = |goal: Goal| {
        let solver = solver.clone().optimal(false).goal(goal.clone());
        let solves = |moves: &Moves| solver.check(board, moves).is_ok_and(|check| check.solves());
        let with_letters = || format!("--goal {goal} --letters {name}");
        (solves(moves).then(|| format!("--goal {goal}")))
            .or_else(|| reread.as_ref().is_some_and(solves).then(with_letters))
    };
    let flags = (grade.solves_with_other_letters.then(|| format!("--letters {name}")))
        .or_else(|| [Goal::Last, Goal::First, Goal::Snail].into_iter().find_map(towards));
    if let Some(flags) = flags {
        console.note(format_args!("these moves solve the board with {flags}"));
    }
}
