//! `gridwit tiles check`

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args};
use gridwit::tiles::{self, Board, Goal, Letters, Metric, Moves, Solver};
use gridwit_service::tiles::Options;

use super::boards::BoardArgs;
use super::options::SearchArgs;
use super::report;
use crate::frame::{Console, Failure, Outcome, Source, Status, parse_duration};

/// Several times the letters that the largest board needs.
const LARGEST_FILE: u64 = 1 << 28;

#[derive(Args)]
#[command(group = ArgGroup::new("solution").required(true))]
#[command(after_help = "\
The exit status is 0 if the moves solve the board and, with --optimal, are proven shortest; else 1.

Examples:
  gridwit tiles check '4 1 2/5 0 3' --moves RDLLU --optimal
  gridwit tiles check '4 1 2/5 0 3' --moves '5 4 1 2 3'
  gridwit tiles check board.txt --moves-file answer.txt --letters blank")]
pub(crate) struct Check {
    #[command(flatten)]
    boards: BoardArgs,
    /// Letters (RDLLU or RDL2U), words, arrows, or the numbers of the tiles slid
    #[arg(long, group = "solution")]
    moves: Option<String>,
    /// A file that holds the moves, or - for standard input
    #[arg(long, value_name = "PATH", group = "solution")]
    moves_file: Option<PathBuf>,
    /// Also say how far from shortest the moves are
    #[arg(long)]
    optimal: bool,
    /// For the proof, such as 200ms, 5s or 2m
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, requires = "optimal")]
    time_limit: Option<Duration>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

impl Check {
    pub(super) fn run(self, console: &Console) -> Outcome {
        let mut boards = self.boards.prepare(console, self.optimal, self.time_limit)?;
        let input = boards.single(console)?;
        let (name, text) = self.read_moves(console, &input.source)?;
        let letters = boards.options.letters;
        let reject =
            |failure: Failure| console.reject(&input.source, input.line, failure, self.json);
        let moves = match Moves::parse(&text, &input.board, letters) {
            Ok(moves) => moves,
            Err(error) => return reject(Failure::unreadable(name, error)),
        };
        let solver = self.search.solver(&boards.options, console);
        let check = match solver.check(&input.board, &moves) {
            Ok(check) => check,
            Err(error) => return reject(error.into()),
        };
        if !check.solves() || (self.optimal && check.is_optimal() != Some(true)) {
            console.set_status(Status::Failed);
        }
        if self.json {
            console.record(&input.source, input.line, &check)?;
        } else {
            print(&mut console.out(), &check, &moves, &boards.options)?;
        }
        if !check.solves() {
            suggest_flags(console, solver, &input.board, &text, &moves, letters);
        }
        Ok(())
    }

    /// What to call the moves in a message, and their text.
    fn read_moves(&self, console: &Console, board: &Source) -> Result<(String, String), Failure> {
        let Some(path) = &self.moves_file else {
            return Ok(("--moves".into(), self.moves.clone().unwrap_or_default()));
        };
        let (source, mut text) = (Source::file(path), String::new());
        board.check_apart_from(&source)?;
        let unreadable = |cause| Failure::usage(format!("cannot read {}: {cause}", source.name()));
        match source.open(console)?.take(LARGEST_FILE).read_to_string(&mut text) {
            Ok(length) if length as u64 == LARGEST_FILE => {
                Err(unreadable("it is too large".into()))
            }
            Ok(_) => Ok((source.name().into(), text)),
            Err(error) => Err(unreadable(error.to_string())),
        }
    }
}

fn print(
    out: &mut impl Write,
    check: &tiles::Check,
    moves: &Moves,
    options: &Options,
) -> io::Result<()> {
    let Options { metric, letters, .. } = *options;
    let length = report::count(check.length(), metric);
    if let Some(number) = check.illegal_move() {
        let letter: String =
            moves.directions(letters).skip(number - 1).take(1).map(|way| way.letter()).collect();
        let why = match letters {
            Letters::Blank => "the blank would leave the board",
            _ => "no tile can slide that way",
        };
        let unit = if metric == Metric::Multi { "Slide" } else { "Move" };
        writeln!(out, "{unit} {number}, {letter}, is illegal: {why}. Before it the board is:")?;
        return report::board(out, check.reached());
    }
    if !check.solves() {
        writeln!(out, "Not solved. After {length} the board is:")?;
        return report::board(out, check.reached());
    }
    write!(out, "Solved in {length}")?;
    let bounds = check.best().and_then(|best| best.lower_bound().zip(best.length()));
    match (check.shortest().zip(check.excess()), bounds) {
        (Some((_, 0)), _) => writeln!(out, ", proven shortest."),
        (Some((shortest, excess)), _) => {
            writeln!(out, ", {excess} more than the shortest solution, which has {shortest}.")
        }
        (None, Some((least, most))) if most < check.length() => {
            writeln!(out, ", not shortest: the shortest has {least} to {most}.")
        }
        (None, Some((least, _))) => {
            writeln!(out, ", not proven shortest: the shortest has at least {least}.")
        }
        (None, None) => writeln!(out, "."),
    }
}

/// Says which goal or letters would make failed moves solve the board, since courses differ in both.
fn suggest_flags(
    console: &Console,
    solver: Solver,
    board: &Board,
    text: &str,
    moves: &Moves,
    used: Letters,
) {
    let (other, name) = match used {
        Letters::Blank => (Letters::Tile, "tile"),
        _ => (Letters::Blank, "blank"),
    };
    let (solver, reread) = (solver.optimal(false), Moves::parse(text, board, other));
    let solves = |solver: &Solver, moves: &Moves| {
        solver.check(board, moves).is_ok_and(|check| check.solves())
    };
    let solves_reread = |solver: &Solver| reread.as_ref().is_ok_and(|moves| solves(solver, moves));
    let towards = |goal: Goal| {
        let solver = solver.clone().goal(goal.clone());
        (solves(&solver, moves).then(|| format!("--goal {goal}")))
            .or_else(|| solves_reread(&solver).then(|| format!("--goal {goal} --letters {name}")))
    };
    let flags = (solves_reread(&solver).then(|| format!("--letters {name}")))
        .or_else(|| [Goal::Last, Goal::First, Goal::Snail].into_iter().find_map(towards));
    if let Some(flags) = flags {
        console.note(format_args!("these moves solve the board with {flags}"));
    }
}
