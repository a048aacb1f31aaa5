//! The exact input and output of online judges and courses.

use std::io::{self, Write};

use clap::ValueEnum;
use gridwit::Shape;
use gridwit::tiles::{Answer, Board, Letters, Moves};
use gridwit_service::tiles::steps;

use crate::frame::{Console, Failure, Outcome};

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Judge {
    /// LeetCode 773: the number of moves, or -1
    Leetcode,
    /// Princeton's 8puzzle assignment: the number of moves and each board
    Princeton,
    /// UVa 10181: a count and that many 4x4 boards; the blank's moves
    Uva10181,
    /// POJ 1077: a 3x3 board; the blank's moves in lower case
    Poj1077,
    /// Aizu ALDS1_13_B and C: the number of moves
    Aoj,
}

/// What a judge that accepts any solution asks of its line of output.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// The letters of the blank's moves.
    pub(super) alphabet: &'static str,
    /// The line for an unsolvable board.
    pub(super) unsolvable: &'static str,
    pub(super) most_moves: Option<u32>,
}

const UVA: Rules =
    Rules { alphabet: "UDLR", unsolvable: "This puzzle is not solvable.", most_moves: Some(50) };
const POJ: Rules = Rules { alphabet: "udlr", unsolvable: "unsolvable", most_moves: None };

impl Judge {
    pub(super) fn rules(self) -> Option<Rules> {
        match self {
            Self::Uva10181 => Some(UVA),
            Self::Poj1077 => Some(POJ),
            Self::Leetcode | Self::Princeton | Self::Aoj => None,
        }
    }

    /// The size of the boards in this judge's own problem, if it has just one.
    pub(super) fn usual_size(self) -> Option<Shape> {
        if let Self::Leetcode = self { Shape::new(2, 3).ok() } else { self.size() }
    }

    /// Writes `board` as this judge gives it to a contestant.
    pub(super) fn pose(self, out: &mut impl Write, board: &Board) -> io::Result<()> {
        let rows = |between: &str| -> Vec<String> {
            let row = |row: &[u32]| Vec::from_iter(row.iter().map(u32::to_string)).join(between);
            board.tiles().chunks(board.shape().columns()).map(row).collect()
        };
        match self {
            Self::Leetcode => writeln!(out, "[[{}]]", rows(",").join("],[")),
            Self::Princeton => princeton_board(out, board),
            Self::Uva10181 => writeln!(out, "{}", rows(" ").join("\n")),
            Self::Poj1077 => writeln!(out, "{}", rows(" ").join(" ").replace('0', "x")),
            Self::Aoj => writeln!(out, "{}\n", rows(" ").join("\n")),
        }
    }

    /// The size of this judge's boards, where its format depends on that.
    pub(super) fn size(self) -> Option<Shape> {
        match self {
            Self::Uva10181 => Shape::new(4, 4).ok(),
            Self::Poj1077 => Shape::new(3, 3).ok(),
            Self::Leetcode | Self::Princeton | Self::Aoj => None,
        }
    }

    /// A judge's answer passes for the minimum, so one that is not proven is not printed.
    pub(super) fn print(self, console: &Console, answer: &Answer) -> Outcome {
        if let Some((most, least)) =
            answer.length().zip(answer.lower_bound()).filter(|_| !answer.is_optimal())
        {
            return Err(Failure::failed(format!(
                "stopped before the proof: the shortest solution has from {least} to {most} moves"
            )));
        }
        let out = &mut console.out();
        let letters = |moves: &Moves| moves.spell(Letters::Blank);
        Ok(match (self, answer.moves()) {
            (Self::Leetcode | Self::Aoj, Some(moves)) => {
                writeln!(out, "{}", moves.length(answer.metric()))
            }
            (Self::Leetcode | Self::Aoj, None) => writeln!(out, "-1"),
            (Self::Princeton, Some(moves)) => princeton(out, answer, moves),
            (Self::Princeton, None) => writeln!(out, "No solution possible"),
            (Self::Uva10181, Some(moves)) => writeln!(out, "{}", letters(moves)),
            (Self::Uva10181, None) => writeln!(out, "{}", UVA.unsolvable),
            (Self::Poj1077, Some(moves)) => writeln!(out, "{}", letters(moves).to_lowercase()),
            (Self::Poj1077, None) => writeln!(out, "{}", POJ.unsolvable),
        }?)
    }
}

fn princeton(out: &mut impl Write, answer: &Answer, moves: &Moves) -> io::Result<()> {
    writeln!(out, "Minimum number of moves = {}", moves.length(answer.metric()))?;
    princeton_board(out, answer.board())?;
    steps(answer).try_for_each(|(_, board)| princeton_board(out, &board))
}

fn princeton_board(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let (rows, columns) = (board.shape().rows(), board.shape().columns());
    if rows == columns { writeln!(out, "{rows}") } else { writeln!(out, "{rows} {columns}") }?;
    for row in board.tiles().chunks(columns) {
        let cells: Vec<_> = row.iter().map(|tile| format!("{tile:2}")).collect();
        writeln!(out, "{}", cells.join(" "))?;
    }
    writeln!(out)
}
