//! Making a solution shorter, by merging two moves of a piece, or leaving one out, wherever the
//! rest still replays.

use crate::Direction;
use crate::blocks::Board;
use crate::blocks::board::Anchor;
use crate::blocks::job::Job;
use crate::blocks::moves::Step;
use crate::blocks::puzzle::Puzzle;
use crate::blocks::routes::Routes;

/// A piece's next move is looked for among so many.
const HORIZON: usize = 64;

/// One move: the piece, where it ends, and its steps.
#[derive(Clone)]
struct Leg {
    piece: usize,
    end: Anchor,
    route: Vec<Direction>,
}

/// A solution that is no longer than `steps`.
pub(super) fn shorten(puzzle: &Puzzle, steps: Vec<Step>, job: &Job) -> Vec<Step> {
    let mut board = puzzle.board.clone();
    let mut legs = Vec::from_iter(steps.into_iter().map(|(piece, way)| {
        puzzle.step(&mut board, (piece, way));
        Leg { piece: piece.into(), end: board.anchors()[usize::from(piece)], route: vec![way] }
    }));
    let mut before = usize::MAX;
    while legs.len() < before {
        before = legs.len();
        improve(puzzle, &mut legs, job);
    }
    legs.iter().flat_map(|leg| leg.route.iter().map(|&way| (leg.piece as u16, way))).collect()
}

/// Goes through `legs` once.
fn improve(puzzle: &Puzzle, legs: &mut Vec<Leg>, job: &Job) {
    let (mut board, mut first) = (puzzle.board.clone(), 0);
    while first < legs.len() && job.check().is_ok() {
        let piece = legs[first].piece;
        let next = legs[first + 1..].iter().take(HORIZON).position(|leg| leg.piece == piece);
        let better = match next.map(|gap| first + 1 + gap) {
            Some(second) => {
                let (between, last) = (&legs[first + 1..second], &legs[second..=second]);
                let merged = [[last, between], [between, last]].into_iter();
                let mut merged = merged.filter_map(|parts| replay(puzzle, &board, &parts.concat()));
                merged.next().map(|new| (second + 1, new))
            }
            None if puzzle.targets[piece].is_none() && legs.len() - first <= HORIZON => {
                replay(puzzle, &board, &legs[first + 1..]).map(|new| (legs.len(), new))
            }
            None => None,
        };
        match better {
            Some((end, new)) => drop(legs.splice(first..end, new)),
            None => {
                make(puzzle, &mut board, &legs[first]);
                first += 1;
            }
        }
    }
}

fn make(puzzle: &Puzzle, board: &mut Board, leg: &Leg) {
    leg.route.iter().for_each(|&way| _ = puzzle.step(board, (leg.piece as u16, way)));
}

/// The moves that take each piece of `legs` in turn to its end, if each is one move or none.
fn replay(puzzle: &Puzzle, board: &Board, legs: &[Leg]) -> Option<Vec<Leg>> {
    let (mut board, mut made) = (board.clone(), Vec::new());
    for leg in legs {
        let route = Routes::of(puzzle, &board, leg.piece, puzzle.metric).to(leg.end)?;
        let leg = Leg { route, ..*leg };
        make(puzzle, &mut board, &leg);
        made.extend((!leg.route.is_empty()).then_some(leg));
    }
    Some(made)
}
