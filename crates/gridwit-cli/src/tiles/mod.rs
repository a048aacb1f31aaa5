//! `gridwit tiles`: a file for each subcommand.

mod all;
mod boards;
mod census;
mod check;
mod contest;
mod draw;
mod hint;
mod judge;
mod options;
mod plan;
mod read;
mod report;
mod review;
mod scramble;
mod solve;
pub(crate) mod tables;
mod verdict;

use clap::Subcommand;

use crate::frame::{Console, Outcome};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find the shortest solution of each board, or say why it has none
    Solve(solve::Solve),
    /// Replay moves: do they solve the board, and are they shortest
    Check(check::Check),
    /// Show where moves lost ground, and compare each phase with its shortest way
    Review(review::Review),
    /// List each legal move, and the distance after it
    Hint(hint::Hint),
    /// Make random boards: solvable, unsolvable, or at exact distances
    Scramble(scramble::Scramble),
    /// Count the boards at each distance from the goal
    Census(census::Census),
    /// Read a board from a photograph or a screenshot of a picture puzzle
    Read(read::Read),
    /// Draw a board or its solution as an SVG, a PNG or an animated GIF
    Draw(draw::Draw),
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> Outcome {
        match self {
            Self::Solve(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Review(command) => command.run(console),
            Self::Hint(command) => command.run(console),
            Self::Scramble(command) => command.run(console),
            Self::Census(command) => command.run(console),
            Self::Read(command) => command.run(console),
            Self::Draw(command) => command.run(console),
        }
    }
}
