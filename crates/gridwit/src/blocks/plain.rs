//! Breadth-first search over whole boards, as plain as it can be: the slow twin of the searches.

use std::collections::HashMap;

use super::board::Anchor;
use super::job::{Job, Outcome};
use super::moves::Step;
use super::puzzle::Puzzle;
use super::{Board, Limit, Metric, Unsolvable};
use crate::Direction;

/// A position, the one before it, and the move between them.
struct Node {
    board: Board,
    depth: u32,
    parent: usize,
    steps: Vec<Step>,
}

/// The same for boards that differ only by an exchange of like pieces that the goal does not name.
fn key(puzzle: &Puzzle, board: &Board) -> Vec<(usize, Anchor)> {
    let forms = board.forms();
    let kind = |piece: usize| {
        let is_like = |&other: &usize| {
            forms[other] == forms[piece] && puzzle.targets[other] == puzzle.targets[piece]
        };
        (0..piece).find(is_like).unwrap_or(piece)
    };
    let mut key =
        Vec::from_iter((0..forms.len()).map(|piece| (kind(piece), board.anchors()[piece])));
    key.sort_unstable();
    key
}

/// Each single move of `piece` on `board`, by the fewest steps, with the board after it.
pub(super) fn moves_of(
    puzzle: &Puzzle,
    board: &Board,
    piece: usize,
) -> Vec<(Vec<Direction>, Board)> {
    let (mut found, mut next) = (vec![(Vec::new(), board.clone())], 0);
    while let Some((route, from)) = found.get(next).cloned() {
        next += 1;
        for way in Direction::ALL {
            let goes_on = match puzzle.metric {
                Metric::Step => route.is_empty(),
                Metric::Slide => route.iter().all(|&earlier| earlier == way),
                Metric::Path => true,
            };
            let mut to = from.clone();
            if goes_on
                && puzzle.step(&mut to, (piece as u16, way))
                && found.iter().all(|(_, old)| old.anchors()[piece] != to.anchors()[piece])
            {
                found.push(([&route[..], &[way]].concat(), to));
            }
        }
    }
    found.split_off(1)
}

/// Adds to `nodes` all that can be reached from them, until one `is_end`.
fn spread(
    puzzle: &Puzzle,
    job: &Job,
    nodes: &mut Vec<Node>,
    is_end: impl Fn(&Board) -> bool,
) -> Result<Option<usize>, (Limit, u32)> {
    let mut seen: HashMap<_, _> = nodes.iter().map(|node| (key(puzzle, &node.board), ())).collect();
    let node_bytes = 256 + 2 * puzzle.board.shape().cells() + 18 * puzzle.targets.len();
    let mut parent = 0;
    while let Some(node) = nodes.get(parent) {
        let (from, depth) = (node.board.clone(), node.depth);
        if is_end(&from) {
            return Ok(Some(parent));
        }
        job.check().map_err(|limit| (limit, depth))?;
        if nodes.len() as u64 * node_bytes as u64 > job.memory {
            return Err((Limit::Memory, depth));
        }
        for piece in 0..puzzle.targets.len() {
            for (route, board) in moves_of(puzzle, &from, piece) {
                if seen.insert(key(puzzle, &board), ()).is_none() {
                    let steps = route.into_iter().map(|way| (piece as u16, way)).collect();
                    nodes.push(Node { board, depth: depth + 1, parent, steps });
                }
            }
        }
        parent += 1;
    }
    Ok(None)
}

fn root(board: Board) -> Node {
    Node { board, depth: 0, parent: 0, steps: Vec::new() }
}

pub(super) fn solve(puzzle: &Puzzle, job: &Job) -> Outcome {
    let mut nodes = vec![root(puzzle.board.clone())];
    let outcome = match spread(puzzle, job, &mut nodes, |board| puzzle.is_met_by(board.anchors())) {
        Ok(Some(end)) => {
            let back = std::iter::successors(Some(end), |&at| (at > 0).then(|| nodes[at].parent));
            let way = Vec::from_iter(back).into_iter().rev();
            let steps = Some(way.flat_map(|at| nodes[at].steps.clone()).collect());
            Outcome { steps, lower_bound: nodes[end].depth, ..Outcome::default() }
        }
        Ok(None) => Outcome::unsolvable(Unsolvable::Exhausted),
        Err((limit, lower_bound)) => {
            Outcome { limit: Some(limit), lower_bound, ..Outcome::default() }
        }
    };
    Outcome { nodes: nodes.len() as u64, ..outcome }
}

/// The number of positions that can be reached, and of those at each distance from the goal.
pub(super) fn census(puzzle: &Puzzle, job: &Job) -> Option<(u64, Vec<u64>)> {
    let mut nodes = vec![root(puzzle.board.clone())];
    spread(puzzle, job, &mut nodes, |_| false).ok()?;
    let total = nodes.len() as u64;
    let boards = nodes.into_iter().map(|node| node.board);
    let mut nodes = boards.filter(|board| puzzle.is_met_by(board.anchors())).map(root).collect();
    spread(puzzle, job, &mut nodes, |_| false).ok()?;
    let layers = nodes.chunk_by(|first, second| first.depth == second.depth);
    Some((total, layers.map(|layer| layer.len() as u64).collect()))
}
