//! From a series of keys to the steps of the pieces as they are named on the board.

use super::encoding::{Encoding, Key};
use super::mover::Mover;
use crate::blocks::board::Anchor;
use crate::blocks::moves::Step;
use crate::blocks::puzzle::Puzzle;
use crate::blocks::routes::Routes;
use crate::blocks::{Board, Metric};

/// The steps that lead from the puzzle's board through `keys`, each one move of `metric` from the
/// last. They end early at a key that is not.
pub(super) fn along<const N: usize>(
    puzzle: &Puzzle,
    metric: Metric,
    encoding: &Encoding,
    mover: &dyn Mover<N>,
    keys: &[Key<N>],
) -> Vec<Step> {
    let (mut board, mut steps) = (puzzle.board.clone(), Vec::new());
    let mut is_mirrored = false;
    for key in keys.iter().skip(1) {
        let found = [is_mirrored, !is_mirrored].into_iter().find_map(|mirrored| {
            let key = if mirrored { mover.image(key)? } else { *key };
            let (piece, to) = difference(encoding, &board, &encoding.anchors(&key))?;

            Some((mirrored, piece, Routes::of(puzzle, &board, piece, metric).to(to)?))
        });
        let Some((mirrored, piece, route)) = found else { break };
        is_mirrored = mirrored;
        for way in route {
            steps.push((piece as u16, way));
            puzzle.step(&mut board, (piece as u16, way));
        }
    }
    steps
}

/// The one piece of `board` that must move, and where to, for like pieces to stand on `anchors`.
fn difference(encoding: &Encoding, board: &Board, anchors: &[Anchor]) -> Option<(usize, Anchor)> {
    let mut found = None;
    for pieces in encoding.kinds.iter().map(|kind| &kind.pieces).chain([&encoding.filler]) {
        // A kind's pieces stand on ascending `anchors`.
        let place = |at: Anchor| pieces.binary_search_by_key(&at, |&piece| anchors[piece]);
        for &piece in pieces.iter().filter(|&&piece| place(board.anchors()[piece]).is_err()) {
            let first = board.forms()[piece].offsets[0];
            let is_held = |at: Anchor| {
                let owner = board.owner(usize::from(at + first));
                owner.is_some_and(|own| {
                    board.anchors()[own] == at && pieces.binary_search(&own).is_ok()
                })
            };
            let to = pieces.iter().map(|&like| anchors[like]).find(|&at| !is_held(at))?;
            if found.replace((piece, to)).is_some() {
                return None;
            }
        }
    }
    found
}
