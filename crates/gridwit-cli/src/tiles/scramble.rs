//! `gridwit tiles scramble`

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use clap::Args;
use gridwit_service::random_seed;
use gridwit_service::tiles::{self, Distance, Options, Series};

use super::judge::Judge;
use super::options::{SearchArgs, ShapeArgs};
use crate::frame::{Console, Failure, Outcome, parse_duration};

#[derive(Args)]
#[command(after_help = "\
Without --distance, every solvable board is equally likely. A seed gives the same boards everywhere.
With one seed, --distance N gives related boards for different N; those of a range are independent.

Examples:
  gridwit tiles scramble --size 4x4 --count 10 --seed 7
  gridwit tiles scramble --size 3x3 --distance 31
  gridwit tiles scramble --size 4x4 --distance 1..30 --count 100 --unique --json
  gridwit tiles scramble --judge uva10181 --distance 20..45
  gridwit tiles scramble --size 4x4 --count 100 | gridwit tiles solve --json")]
pub(crate) struct Scramble {
    #[command(flatten)]
    shape: ShapeArgs,
    /// The exact length of each board's shortest solution, proven; or each in a range such as 1..20
    #[arg(long, value_name = "N")]
    distance: Option<Distance>,
    /// How many boards to print, one a line; for a range, at each distance
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Repeat no board, and give fewer if they run out
    #[arg(long)]
    unique: bool,
    /// Give boards that cannot reach the goal
    #[arg(long, conflicts_with = "distance")]
    unsolvable: bool,
    /// Print the boards as that judge's input
    #[arg(long, conflicts_with = "json")]
    judge: Option<Judge>,
    /// The number that decides the boards [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// When to give up on a board at --distance [default: 30s]
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Print one JSON object a board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

impl Scramble {
    pub(super) fn run(self, console: &Console) -> Outcome {
        let options = Options { time_limit: self.time_limit, ..self.shape.read(console)? };
        let Self { distance, count, unique, unsolvable, .. } = self;
        let seed = self.seed.unwrap_or_else(random_seed);
        let series = Series { distance, count, unique, unsolvable, seed };
        let usual = self.judge.and_then(Judge::usual_size);
        let shape = options.shape().or_else(|error| usual.ok_or(error))?;
        if let Some(size) = self.judge.and_then(Judge::size).filter(|&size| size != shape) {
            return Err(Failure::usage(format!("this judge's boards are {size}, not {shape}")));
        }
        let scrambles = series.draw(&self.search.solver(&options, console), shape)?;
        let print = |scramble: tiles::Scramble| match self.judge {
            Some(judge) => Ok(judge.pose(&mut console.out(), &scramble.board)?),
            None if self.json => console.json(&series.record(&options, &scramble)),
            None => Ok(writeln!(console.out(), "{}", scramble.board)?),
        };
        if let Some(Judge::Uva10181) = self.judge {
            // Its input begins with the number of boards, and unique ones may run out.
            let all: Vec<_> = scrambles.collect::<Result<_, _>>()?;
            writeln!(console.out(), "{}", all.len())?;
            all.into_iter().try_for_each(print)?;
        } else {
            scrambles.into_iter().try_for_each(|scramble| print(scramble?))?;
        }
        if self.seed.is_none() && io::stderr().is_terminal() {
            console.note(format_args!("--seed {seed} gives the same again"));
        }
        Ok(())
    }
}
