//! `gridwit blocks draw`

use clap::Args;
use gridwit::blocks::Moves;
use gridwit_service::Format;

use super::boards::BoardArgs;
use super::report;
use crate::frame::{Console, Failure, Outcome};
use crate::moves::MovesArgs;
use crate::picture::OutputArg;

#[derive(Args)]
#[command(after_help = "Examples:
  gridwit blocks draw BAAC/BAAC/DEEF/DGHF/I..J --output board.svg
  gridwit blocks draw BAAC/BAAC/DEEF/DGHF/I..J --solve --output solution.gif
  gridwit blocks draw AA.B/...B/..../.... --moves 'B+2 A+2' --output steps.png")]
#[command(mut_arg("moves", |flag| flag.help("Draw these moves: A:DDL, A+2 or `A down 2, left`")))]
pub(crate) struct Draw {
    #[command(flatten)]
    boards: BoardArgs,
    #[command(flatten)]
    output: OutputArg,
    /// Draw the solution: animated in a .gif, or board by board in an .svg or .png
    #[arg(long, conflicts_with = "solution")]
    solve: bool,
    /// With --solve, go on until the answer is proven shortest, on numbered tiles too
    #[arg(long, requires = "solve")]
    optimal: bool,
    #[command(flatten)]
    moves: MovesArgs,
}

impl Draw {
    pub(super) fn run(self, console: &Console) -> Outcome {
        let format = self.output.format(&[Format::Svg, Format::Png, Format::Gif])?;
        let mut boards = self.boards.prepare(console, self.optimal)?;
        let (source, instance) = boards.single()?;
        for input in [&source].into_iter().chain(&self.moves.source()) {
            input.protect_from(&self.output.path)?;
        }
        let (board, options) = (&instance.board, &boards.options);
        let draw =
            |moves: Option<&Moves>| self.output.write(options.picture(board, moves, format)?);
        if self.moves.is_given() {
            let given = self.moves.read(console, &source)?;
            let moves = Moves::parse(&given.text, board);
            return draw(Some(&moves.map_err(|error| Failure::unreadable(given.name, error))?));
        }
        if !self.solve {
            if format == Format::Gif {
                console.note("this GIF is still; add --solve to animate the solution");
            }
            return draw(None);
        }
        let answer = boards.solver().solve(board)?;
        let drawn = match answer.moves() {
            None => Err(Failure::failed("there is no solution to draw")),
            Some(_) if self.optimal && !answer.is_optimal() => {
                Err(Failure::failed("no answer was proven shortest, so none was drawn"))
            }
            moves => draw(moves),
        };
        report::answer(&mut console.out(), &answer, options, false)?;
        drawn
    }
}
