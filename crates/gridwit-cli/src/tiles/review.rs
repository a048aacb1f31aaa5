//! `gridwit tiles review`

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridwit::tiles::{self, Board, Moves, Phasing, Solver};
use gridwit_service::dataset::CsvColumns;
use gridwit_service::tiles::{Instance, Options};

use super::boards::{BOARD_COLUMNS, BoardArgs};
use super::options::SearchArgs;
use super::report;
use super::verdict::verdict;
use crate::frame::{
    Console, DatasetArgs, Failure, Origin, Outcome, Printer, Status, parse_duration,
};
use crate::moves::{self, MovesArgs};

const COLUMNS: &[&str] = &[
    "solves",
    "length",
    "shortest",
    "excess",
    "remaining",
    "illegal_move",
    "proven",
    "distances",
    "losses",
    "phases",
];

#[derive(Args)]
#[command(after_help = "\
Without --moves or --moves-file, INPUT is a table of boards and their moves.
Distances on boards of up to 16 cells are proven. On larger ones, a range shows what is not.

Examples:
  gridwit tiles review '4 1 2/5 0 3' --moves LRRDLLU
  gridwit tiles review board.txt --moves-file solve.txt --metric multi --phases fringes
  gridwit tiles review solves.csv --moves-column solution --json")]
pub(crate) struct Review {
    #[command(flatten)]
    boards: BoardArgs,
    #[command(flatten)]
    moves: MovesArgs,
    /// What a phase puts in place; a fringe is a row and a column
    #[arg(long, default_value = "rows")]
    #[arg(value_parser = PossibleValuesParser::new(["rows", "fringes"]).map(phasing_named))]
    phases: Phasing,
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

fn phasing_named(name: String) -> Phasing {
    if name == "fringes" { Phasing::Fringes } else { Phasing::Rows }
}

/// A board, its moves, and their review.
type Reviewed = (Board, Moves, tiles::Review);

impl Review {
    pub(super) fn run(self, console: &Console) -> Outcome {
        self.moves.check_apart_from(&self.dataset)?;
        let boards = self.boards.prepare(console, self.optimal, self.time_limit)?;
        let mut boards = boards.with_dataset(&self.dataset);
        let single = self.moves.is_given().then(|| boards.single(console)).transpose()?;
        let (options, columns) =
            (&boards.options, CsvColumns { board: BOARD_COLUMNS, answer: COLUMNS });
        let solver = self.search.solver(options, console);
        let mut printer = self.dataset.printer(console, self.json, columns);
        let review = |solver: &Solver, board: &Board, moves: Moves| -> Result<Reviewed, Failure> {
            let review = solver.review(board, &moves, self.phases)?;
            Ok((board.clone(), moves, review))
        };
        let show = |printer: &mut Printer, origin: Origin, (board, moves, review): Reviewed| {
            if review.check().illegal_move().is_some() || (self.optimal && !review.is_proven()) {
                console.set_status(Status::Failed);
            }
            printer.answer(origin, &review, |out| print(out, &board, &moves, &review, options))
        };
        if let Some((source, instance)) = &single {
            let origin = Origin { source, line: instance.line, record: instance.record.as_ref() };
            let moves = self.moves.read(console, source)?.whole(instance, options.letters);
            return match moves.and_then(|moves| review(&solver, &instance.board, moves)) {
                Ok(reviewed) => show(&mut printer, origin, reviewed),
                Err(failure) => printer.reject(origin, failure),
            };
        }
        let work = |solver: &Solver, instance: &Instance| {
            let moves = instance.moves(options.letters).ok_or_else(moves::missing)?;
            review(solver, &instance.board, moves.map_err(gridwit_service::Error::from)?)
        };
        boards.answer_each(console, &solver, printer, work, show)
    }
}

fn print(
    out: &mut impl Write,
    board: &Board,
    moves: &Moves,
    review: &tiles::Review,
    options: &Options,
) -> io::Result<()> {
    report::board(out, board)?;
    writeln!(out, "{}", verdict(review.check(), moves, options))?;
    let distances: Vec<_> = review.distances().collect();
    let (Some(first), Some(last)) = (distances.first(), distances.last()) else {
        return writeln!(out, "The board cannot reach this goal.");
    };
    if !review.check().solves() {
        writeln!(out, "Distance at the start: {}. At the end: {}.", range(first), range(last))?;
    }
    print_losses(out, review, &distances, options)?;
    print_phases(out, review, options)?;
    let open = distances.iter().filter(|range| range.start() < range.end()).count();
    if open > 0 {
        let all = distances.len();
        writeln!(
            out,
            "{open} of {all} distances are not proven, so more moves may have lost ground."
        )?;
    }
    if !review.is_proven() {
        writeln!(out, "A range is not proven; a longer --time-limit may narrow it.")?;
    }
    report::legend(out, options.letters)
}

fn print_losses(
    out: &mut impl Write,
    review: &tiles::Review,
    distances: &[RangeInclusive<u32>],
    options: &Options,
) -> io::Result<()> {
    if review.losses().is_empty() {
        let proven = if review.is_proven() { "" } else { " is proven to have" };
        return writeln!(out, "\nNo move{proven} lost ground.\n");
    }
    let describe = |moves: &Moves, tile: u32| {
        format!("{} (tile {tile})", moves.spell_with_counts(options.letters))
    };
    writeln!(out, "\nMove  Lost ground   Better        Distance")?;
    for loss in review.losses() {
        let (number, played) = (loss.number(), describe(loss.played(), loss.tile()));
        let better = loss.better().zip(loss.better_tile());
        let better = better.map_or("to stop".into(), |(moves, tile)| describe(moves, tile));
        let [before, after] = [number - 1, number].map(|at| range(&distances[at]));
        writeln!(out, "{number:>4}  {played:<12}  {better:<12}  {before} → {after}")?;
    }
    writeln!(out)
}

fn print_phases(out: &mut impl Write, review: &tiles::Review, options: &Options) -> io::Result<()> {
    let width = review.phases().iter().map(|phase| phase.name().len()).max().unwrap_or(0);
    writeln!(out, "{:width$}  Done at  Moves  Shortest", "Phase")?;
    for phase in review.phases() {
        let (span, least) = (phase.span(), phase.lower_bound());
        let end = if phase.is_finished() { span.end.to_string() } else { "never".into() };
        let shortest = match phase.best() {
            Some(way) if phase.shortest().is_some_and(|length| length > 0) => {
                format!("{least}: {}", report::spell(way, options.metric, options.letters))
            }
            Some(way) => range(&(least..=way.length(options.metric))),
            None => format!("at least {least}"),
        };
        writeln!(out, "{:width$}  {end:>7}  {:>5}  {shortest}", phase.name(), span.len())?;
    }
    Ok(())
}

fn range(range: &RangeInclusive<u32>) -> String {
    match (range.start(), range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    }
}
