//! `gridwit blocks scramble`

use std::io::{self, IsTerminal, Write};

use clap::Args;
use gridwit_service::blocks::{Distance, Series};

use super::boards::BoardArgs;
use crate::frame::{Console, Outcome};

#[derive(Args)]
#[command(after_help = "\
Levels are positions that INPUT can reach. With --game and no INPUT, they are Klotski's or fresh Rush
Hour layouts. They all differ, and a seed gives the same ones everywhere.

Examples:
  gridwit blocks scramble --game rush-hour --distance 5..30 --count 50 --seed 7
  gridwit blocks scramble BAAC/BAAC/DEEF/DGHF/I..J --distance 40
  gridwit blocks scramble --game klotski --distance 20 --json | gridwit blocks solve")]
pub(crate) struct Scramble {
    #[command(flatten)]
    boards: BoardArgs,
    /// The length of each level's shortest solution, proven: N, or any from A to B
    #[arg(long, value_name = "N|A..B")]
    distance: Distance,
    /// How many levels to print, one a line
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The number that decides the levels [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object a level, with its goal and its solution
    #[arg(long)]
    json: bool,
}

impl Scramble {
    pub(super) fn run(self, console: &Console) -> Outcome {
        let mut boards = self.boards.prepare(console, false)?;
        // At a terminal, a forgotten --game should not wait for a board.
        let reads_board = !self.boards.inputs.is_empty()
            || (boards.options.game.is_none() && !io::stdin().is_terminal());
        let board =
            reads_board.then(|| boards.single()).transpose()?.map(|(_, instance)| instance.board);
        let series = Series::new(self.distance, self.seed);
        for level in
            series.levels(&boards.service, &boards.options, board.as_ref())?.take(self.count)
        {
            let level = level?;
            match self.json {
                true => console.json(&series.record(&level))?,
                false => writeln!(console.out(), "{}", level.board())?,
            }
        }
        if self.seed.is_none() && io::stderr().is_terminal() {
            console.note(format_args!("--seed {} gives the same again", series.seed()));
        }
        Ok(())
    }
}
