//! What a person is told about a board of blocks.

use std::io::{self, Write};

use gridwit::blocks::{Answer, Board, Game, Limit, Metric, Move, Rules, Square};
use gridwit::{Cell, Direction};
use gridwit_service::blocks::{Options, after};

/// Says what the cell after a piece's name is.
pub(super) const LEGEND: &str = "each piece's top left cell is (row,column)";

pub(super) fn board(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let width = board.pieces().map(|name| name.chars().count()).max().unwrap_or(1);
    let edge = "─".repeat(board.shape().columns() * (width + 1) + 1);
    writeln!(out, "┌{edge}┐")?;
    for row in 1..=board.shape().rows() {
        write!(out, "│")?;
        for column in 1..=board.shape().columns() {
            let text = match board.square(Cell::new(row, column)) {
                Some(Square::Piece(name)) => name,
                Some(Square::Wall) => "#",
                Some(Square::Gate) => "-",
                _ => "·",
            };
            write!(out, " {text:>width$}")?;
        }
        writeln!(out, " │")?;
    }
    writeln!(out, "└{edge}┘")
}

/// Says which `game` a board was taken for, unless `options` asked for it.
pub(super) fn recognised(
    out: &mut impl Write,
    game: Option<Game>,
    options: &Options,
) -> io::Result<()> {
    match game.filter(|_| options.game.is_none() && options.goal.is_none()) {
        Some(game) => writeln!(out, "Taken for {game}, as no goal was given."),
        None => Ok(()),
    }
}

/// The board, its goal and its rules.
pub(super) fn puzzle(out: &mut impl Write, answer: &Answer, options: &Options) -> io::Result<()> {
    board(out, answer.board())?;
    recognised(out, answer.game(), options)?;
    writeln!(out, "Goal: {}", answer.goal())?;
    let ways = if answer.rules() == Rules::Axis { "along their length" } else { "any way" };
    let unit = match answer.metric() {
        Metric::Step => "one cell",
        Metric::Slide => "any distance in a line",
        _ => "any route of one piece",
    };
    writeln!(out, "Pieces slide {ways}, and a move is {unit}.")
}

/// How long the solution is, or why there is none.
pub(super) fn verdict(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    if let Some(why) = answer.unsolvable() {
        return writeln!(out, "Unsolvable: {why}.");
    }
    let cause = match answer.limit() {
        Some(Limit::Memory) => "memory ran out",
        Some(Limit::Cancelled) => "the search was interrupted",
        _ => "time ran out",
    };
    let least = answer.lower_bound().unwrap_or(0);
    match answer.length() {
        Some(0) => writeln!(out, "Already solved: 0 moves, proven shortest."),
        Some(length) if answer.is_optimal() => {
            writeln!(out, "Solved in {}, proven shortest.", count(length))
        }
        Some(length) => writeln!(
            out,
            "Solved in {}, not proven shortest: {cause}, and the shortest has at least {least}.",
            count(length)
        ),
        None => writeln!(
            out,
            "Undecided: {cause}. A solution, if there is one, has at least {}.",
            count(least)
        ),
    }
}

/// The board, then its solution or why it has none. With `steps`, the board follows each move.
pub(super) fn answer(
    out: &mut impl Write,
    answer: &Answer,
    options: &Options,
    steps: bool,
) -> io::Result<()> {
    puzzle(out, answer, options)?;
    verdict(out, answer)?;
    let moves = answer.moves().map_or(&[][..], |moves| moves.as_slice());
    if !moves.is_empty() {
        writeln!(out, "Moves, in which {LEGEND}:")?;
    }
    let (width, mut reached) = (moves.len().to_string().len(), answer.board().clone());
    for (number, one) in (1..).zip(moves) {
        writeln!(out, "{number:>width$}. {}", spell(one, &reached))?;
        reached = after(&reached, one).unwrap_or(reached);
        if steps {
            board(out, &reached)?;
        }
    }
    Ok(())
}

/// `1 move` or `5 moves`.
pub(super) fn count(length: u32) -> String {
    format!("{length} move{}", if length == 1 { "" } else { "s" })
}

/// `A (1,2) down 2, left`. The pieces of a real puzzle bear no letters, so the cell finds them.
pub(super) fn spell(one: &Move, board: &Board) -> String {
    let columns = board.shape().columns();
    let mut cells =
        (0..board.shape().cells()).map(|at| Cell::new(at / columns + 1, at % columns + 1));
    let cell = cells.find(|&cell| board.square(cell) == Some(Square::Piece(one.piece())));
    let leg = |steps: &[Direction]| {
        let way = ["up", "down", "left", "right"][steps[0] as usize];
        if steps.len() == 1 { way.into() } else { format!("{way} {}", steps.len()) }
    };
    let legs = Vec::from_iter(one.steps().chunk_by(PartialEq::eq).map(leg));
    let place = cell.map(|cell| format!(" ({cell})")).unwrap_or_default();
    format!("{}{place} {}", one.piece(), legs.join(", "))
}
