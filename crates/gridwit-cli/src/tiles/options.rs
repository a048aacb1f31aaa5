//! Flags that several `tiles` subcommands take.

use std::ffi::OsString;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridwit::Shape;
use gridwit::tiles::{Goal, Metric, Reader, Solver};
use gridwit_service::tiles::Options;

use crate::frame::{Console, Failure, Source, Threads, parse_memory};

/// The shape, the goal and the metric, for a subcommand that reads no board.
#[derive(Args)]
pub(super) struct ShapeArgs {
    /// The boards' rows and columns [default: those of --goal, if it is a board]
    #[arg(long, value_name = "RxC")]
    size: Option<Shape>,
    #[command(flatten)]
    goal: GoalArg,
    #[command(flatten)]
    metric: MetricArg,
}

impl ShapeArgs {
    pub(super) fn read(&self, console: &Console) -> Result<Options, Failure> {
        let options = Options { size: self.size, metric: self.metric.metric, ..Options::default() };
        self.goal.add_to(options, console)
    }
}

#[derive(Args)]
pub(super) struct GoalArg {
    /// Where tiles belong: last (1 2 3/4 5 0), first (0 1 2/3 4 5), snail, or a board or its file,
    /// in which * is any tile
    #[arg(long, value_name = "GOAL", default_value = "last", allow_hyphen_values = true)]
    goal: OsString,
}

impl GoalArg {
    /// `options` with this goal, which is read as they say.
    pub(super) fn add_to(&self, options: Options, console: &Console) -> Result<Options, Failure> {
        Ok(Options { goal: self.read(console, &options.reader()?)?, ..options })
    }

    fn read(&self, console: &Console, reader: &Reader) -> Result<Goal, Failure> {
        let named =
            self.goal.to_str().filter(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic()));
        if let Some(goal) = named.and_then(|name| name.parse().ok()) {
            return Ok(goal);
        }
        let is_goal = |text: &str| reader.read_goal(text).is_ok();
        let source = Source::resolve(&self.goal, "./ before the file's name", is_goal)?;
        let input = source.open(console).map_err(|failure| match named {
            Some(name) => {
                Failure::usage(format!("--goal {name} is neither last, first, snail nor a file"))
            }
            None => failure,
        })?;
        let goal = reader.read_goal(source.goal_text(input)?);
        goal.map_err(|error| Failure::unreadable(format_args!("--goal {}", source.name()), error))
    }
}

#[derive(Args, Clone, Copy)]
pub(super) struct MetricArg {
    /// multi counts a push of several tiles in line as one move
    #[arg(long, default_value = "single")]
    #[arg(value_parser = PossibleValuesParser::new(["single", "multi"]).map(metric_named))]
    pub(super) metric: Metric,
}

fn metric_named(name: String) -> Metric {
    if name == "multi" { Metric::Multi } else { Metric::Single }
}

/// What a search may spend.
#[derive(Args, Clone, Copy)]
pub(super) struct SearchArgs {
    /// The most memory for tables, such as 500MB or 4.5GB
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

impl SearchArgs {
    /// The solver of `options`, which shows its progress and stops at Ctrl-C.
    pub(super) fn solver(self, options: &Options, console: &Console) -> Solver {
        options.solver(&self.threads.watched(console).memory(self.memory))
    }
}
