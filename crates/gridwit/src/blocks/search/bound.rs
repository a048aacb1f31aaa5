//! A consistent heuristic: the moves that the named pieces would need, each alone on the board.

use super::encoding::{Encoding, Kind};
use crate::Direction;
use crate::blocks::Metric;
use crate::blocks::board::Anchor;
use crate::blocks::puzzle::Puzzle;

pub(super) struct Bound<'a> {
    /// Each named piece, and its moves from each anchor.
    pieces: Vec<(&'a Kind, Vec<u16>)>,
}

impl<'a> Bound<'a> {
    pub(super) fn new(puzzle: &Puzzle, encoding: &'a Encoding) -> Self {
        let named =
            |kind: &'a Kind| Some((kind, lone_moves(puzzle, kind.pieces.first()?, kind.target?)));
        Self { pieces: encoding.kinds.iter().filter_map(named).collect() }
    }

    /// A number of moves that no solution from `key` is shorter than.
    pub(super) fn of(&self, key: &[u64]) -> u32 {
        let each = self.pieces.iter().flat_map(|(kind, moves)| {
            kind.anchors(key).map(|anchor| u32::from(moves[usize::from(anchor)]))
        });
        each.sum()
    }
}

fn lone_moves(puzzle: &Puzzle, &piece: &usize, target: Anchor) -> Vec<u16> {
    let mut moves = puzzle.lone_distances(piece, target);
    match puzzle.metric {
        Metric::Step => {}
        Metric::Path => moves.iter_mut().for_each(|steps| *steps = (*steps).min(1)),
        Metric::Slide => {
            moves.fill(u16::MAX);
            moves[usize::from(target)] = 0;
            let (mut queue, mut next) = (vec![target], 0);
            while let Some(&from) = queue.get(next) {
                next += 1;
                for way in Direction::ALL {
                    let step = |&at: &Anchor| puzzle.lone_step(piece, at, way);
                    for to in std::iter::successors(step(&from), step) {
                        if moves[usize::from(to)] == u16::MAX {
                            moves[usize::from(to)] = moves[usize::from(from)] + 1;
                            queue.push(to);
                        }
                    }
                }
            }
        }
    }
    moves
}
