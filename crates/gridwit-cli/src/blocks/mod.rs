//! `gridwit blocks`: a file for each subcommand.

mod boards;
mod census;
mod check;
mod draw;
mod hint;
mod options;
mod report;
mod scramble;
mod solve;

use clap::Subcommand;

use crate::frame::{Console, Outcome};

#[derive(Subcommand)]
#[command(after_help = "\
A board is rows of characters: . is empty, # a wall, and - a gate that only pieces named in the goal
may enter. All cells with one letter or digit are one piece. Rows of numbers split by spaces are
numbered tiles, with 0 for each blank.

Examples:
  gridwit blocks solve BAAC/BAAC/DEEF/DGHF/I..J
  gridwit blocks solve GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo
  gridwit blocks solve '4 1 2/0 # 3/6 0 5' --goal last")]
pub(crate) enum Command {
    /// Find the shortest solution of each board, or say why it has none
    Solve(solve::Solve),
    /// Replay moves: do they solve the board, and are they shortest
    Check(check::Check),
    /// List each legal move, and the distance after it
    Hint(hint::Hint),
    /// Make levels at a proven distance from the goal
    Scramble(scramble::Scramble),
    /// Count the positions that a board can reach, by their distance from the goal
    Census(census::Census),
    /// Draw a board or its solution as an SVG, a PNG or an animated GIF
    Draw(draw::Draw),
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> Outcome {
        match self {
            Self::Solve(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Hint(command) => command.run(console),
            Self::Scramble(command) => command.run(console),
            Self::Census(command) => command.run(console),
            Self::Draw(command) => command.run(console),
        }
    }
}
