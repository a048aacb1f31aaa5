//! Flags that several `blocks` subcommands take.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridwit::blocks::{Board, Game, Goal, Metric, Reader, Rules};
use gridwit_service::Service;
use gridwit_service::blocks::Options;

use crate::frame::{Console, Failure, Source, Threads, parse_duration, parse_memory};

const GAMES: [(&str, Game); 2] = [("klotski", Game::Klotski), ("rush-hour", Game::RushHour)];
const RULES: [(&str, Rules); 2] = [("free", Rules::Free), ("axis", Rules::Axis)];
const METRICS: [(&str, Metric); 3] =
    [("step", Metric::Step), ("slide", Metric::Slide), ("path", Metric::Path)];

fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    let named =
        |name: String| choices.iter().find(|choice| choice.0 == name).unwrap_or(&choices[0]).1;
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).map(named)
}

/// Where pieces must end, how they slide, and how moves are counted.
#[derive(Args)]
pub(super) struct PuzzleArgs {
    /// Where pieces must end: a board or its file, in which . is anything, or last for numbered
    /// tiles [default: that of Klotski or Rush Hour, if the board is one]
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true)]
    goal: Option<OsString>,
    /// Sets the goal, the rules and the metric
    #[arg(long, value_parser = one_of(&GAMES))]
    game: Option<Game>,
    /// With axis, a piece slides only along its length [default: the game's, or free]
    #[arg(long, value_parser = one_of(&RULES))]
    rules: Option<Rules>,
    /// A move is one cell, any distance in a line, or any route of one piece [default: the game's,
    /// step for numbered tiles, or path]
    #[arg(long, value_parser = one_of(&METRICS))]
    metric: Option<Metric>,
}

impl PuzzleArgs {
    pub(super) fn read(&self, console: &Console) -> Result<Options, Failure> {
        let Self { game, rules, metric, .. } = *self;
        Ok(Options { goal: self.goal(console)?, game, rules, metric, ..Options::default() })
    }

    fn goal(&self, console: &Console) -> Result<Option<Goal>, Failure> {
        let Some(goal) = &self.goal else { return Ok(None) };
        if goal == "last" {
            return Ok(Some(Goal::Last));
        }
        let source = Source::resolve(goal, "./ before the file's name", is_board)?;
        let goal = Reader::new().read_goal(source.goal_text(source.open(console)?)?);
        goal.map(Some)
            .map_err(|error| Failure::unreadable(format_args!("--goal {}", source.name()), error))
    }
}

/// Whether an argument was meant as a board. Most names of files also read as a row of pieces, but
/// have small letters where most boards have none.
pub(super) fn is_board(text: &str) -> bool {
    let has_small_letters = text.contains(|c: char| c.is_lowercase() && !"ox".contains(c));
    let has_rows = || text.parse::<Board>().is_ok_and(|board| board.shape().rows() > 1);
    // No name ends in a dot or has two together, but for `.` and `..`.
    let is_row = |part: &str| {
        part.contains(char::is_alphanumeric) && (part.ends_with('.') || part.contains(".."))
    };
    match Path::new(text).exists() {
        true => !has_small_letters && has_rows(),
        false => !has_small_letters || has_rows() || text.split('/').any(is_row),
    }
}

/// What a search may spend.
#[derive(Args, Clone, Copy)]
pub(super) struct SearchArgs {
    /// For each board, such as 200ms, 5s or 2m
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    pub(super) time_limit: Option<Duration>,
    /// The most memory for searching, such as 500MB or 4.5GB [default: 8GB]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

impl SearchArgs {
    /// The service that shows its progress and stops at Ctrl-C.
    pub(super) fn service(self, console: &Console) -> Service {
        self.threads.watched(console).memory(self.memory)
    }
}
