//! `gridwit tiles draw`

use std::time::Duration;

use clap::Args;
use gridwit::tiles::Moves;
use gridwit_service::{Format, Picture};

use super::boards::BoardArgs;
use super::options::SearchArgs;
use super::report;
use crate::frame::{Console, Failure, Outcome, parse_duration};
use crate::moves::MovesArgs;
use crate::picture::OutputArg;

#[derive(Args)]
#[command(after_help = "Examples:
  gridwit tiles draw '4 1 2/5 0 3' --output board.svg
  gridwit tiles draw 724506831 --goal first --solve --output steps.png
  gridwit tiles draw 724506831 --goal first --solve --output solution.gif
  gridwit tiles draw '4 1 2/5 0 3' --moves LRRDLLU --output mine.gif")]
pub(crate) struct Draw {
    #[command(flatten)]
    boards: BoardArgs,
    #[command(flatten)]
    output: OutputArg,
    /// Draw the solution: animated in a .gif, or board by board in an .svg or .png
    #[arg(long, conflicts_with = "solution")]
    solve: bool,
    #[command(flatten)]
    moves: MovesArgs,
    /// With --solve, go on until the answer is proven shortest
    #[arg(long, requires = "solve")]
    optimal: bool,
    /// With --solve, draw the best answer found in this time, such as 200ms or 5s
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, requires = "solve")]
    time_limit: Option<Duration>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Draw {
    pub(super) fn run(self, console: &Console) -> Outcome {
        let format = self.output.format(&[Format::Svg, Format::Png, Format::Gif])?;
        let mut boards = self.boards.prepare(console, self.optimal, self.time_limit)?;
        let (source, instance) = &boards.single(console)?;
        for input in self.moves.source().iter().chain([source]) {
            input.protect_from(&self.output.path)?;
        }
        let (board, options) = (&instance.board, &boards.options);
        let animate = |moves: &Moves| {
            self.output.write(Picture::of_moves(
                board,
                &options.goal,
                moves,
                options.metric,
                format,
            )?)
        };
        if self.moves.is_given() {
            return animate(&self.moves.read(console, source)?.whole(instance, options.letters)?);
        }
        if !self.solve {
            let picture = Picture::of_board(board, &options.goal, format)?;
            if format == Format::Gif {
                console.note("this GIF is still; add --solve or --moves to animate it");
            }
            return self.output.write(picture);
        }
        let answer = self.search.solver(options, console).solve(board)?;
        let draw = || match answer.moves() {
            None => Err(Failure::failed("there is no solution to draw")),
            Some(_) if self.optimal && !answer.is_optimal() => {
                Err(Failure::failed("no answer was proven shortest, so none was drawn"))
            }
            Some(moves) => animate(moves),
        };
        let drawn = draw();
        report::answer(&mut console.out(), &answer)?;
        drawn
    }
}
