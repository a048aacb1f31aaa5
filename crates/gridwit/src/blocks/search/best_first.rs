//! Some solution, for when a shortest one is out of reach: best-first search by single steps.
//!
//! No estimate of the distance is to be trusted in these puzzles, where the way often leads away
//! from the goal. So positions are queued by their estimate, and turns go alternately to the best
//! queue and to the one that has had the fewest (type-based exploration, Xie and others 2014).

use std::collections::BTreeSet;

use super::cellwise::Cellwise;
use super::encoding::{Encoding, Key, Kind};
use super::ledger::{Ledger, List};
use super::mover::Mover;
use super::set::Set;
use super::{shorten, steps};
use crate::Direction;
use crate::blocks::board::{Anchor, Ground};
use crate::blocks::job::{Job, Outcome};
use crate::blocks::puzzle::Puzzle;
use crate::blocks::{Limit, Metric, Unsolvable};

/// Efforts, in positions made: a few hundredths of a second, and some tens of seconds.
pub(super) const BRIEF: u64 = if cfg!(test) { 100 } else { 50_000 };
pub(super) const THOROUGH: u64 = 20_000_000;
/// Marks the end of a queue.
const NONE: u32 = u32::MAX;

/// Looks for a solution until it has made `effort` positions, or the means run out.
pub(super) fn solve<const N: usize>(
    puzzle: &Puzzle,
    encoding: &Encoding,
    ledger: &Ledger,
    job: &Job,
    effort: u64,
) -> Outcome {
    let (mover, mut nodes) = (Cellwise::new(encoding, puzzle, Metric::Step), 0);
    let outcome = match find_way::<N>(puzzle, encoding, &mover, ledger, job, effort, &mut nodes) {
        Ok(Some(way)) => {
            let steps = steps::along(puzzle, Metric::Step, encoding, &mover, &way);
            Outcome { steps: Some(shorten::shorten(puzzle, steps, job)), ..Outcome::default() }
        }
        Ok(None) => Outcome::unsolvable(Unsolvable::Exhausted),
        Err(_) => Outcome::default(),
    };
    Outcome { nodes, ..outcome }
}

/// The positions with one estimate that wait their turn, as a list linked through [`Link::next`].
#[derive(Clone, Copy)]
struct Queue {
    first: u32,
    last: u32,
    turns: u64,
}

#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    next: u32,
}

/// The keys from the board to a goal, or `None` if there is no way.
fn find_way<const N: usize>(
    puzzle: &Puzzle,
    encoding: &Encoding,
    mover: &Cellwise,
    ledger: &Ledger,
    job: &Job,
    effort: u64,
    nodes: &mut u64,
) -> Result<Option<Vec<Key<N>>>, Limit> {
    let (goal, mut estimate) = (encoding.goal::<N>(), Estimate::new(puzzle, encoding, job)?);
    let (mut seen, mut keys, mut links) = (Set::new(ledger), List::new(ledger), List::new(ledger));
    let mut queues = List::<Queue>::new(ledger);
    // The queues that are not empty, by their estimate and by their turns.
    let (mut best, mut waiting) = (BTreeSet::new(), BTreeSet::new());
    seen.sift(&[encoding.key(puzzle.board.anchors())], &mut keys)?;
    let mut parent = NONE;
    loop {
        for child in links.len()..keys.len() {
            links.push(Link { parent, next: NONE })?;
            if goal.matches(&keys[child]) {
                let parent = |&at: &u32| Some(links[at as usize].parent).filter(|&at| at != NONE);
                let back = std::iter::successors(Some(child as u32), parent);
                let mut way = Vec::from_iter(back.map(|at| keys[at as usize]));
                way.reverse();
                return Ok(Some(way));
            }
            if child.is_multiple_of(64) {
                job.check()?;
            }
            let value = estimate.of(&keys[child]);
            while queues.len() <= value {
                queues.push(Queue { first: NONE, last: NONE, turns: 0 })?;
            }
            let queue = &mut queues[value];
            if queue.first == NONE {
                queue.first = child as u32;
                best.insert(value);
                waiting.insert((queue.turns, value));
            } else {
                links[queue.last as usize].next = child as u32;
            }
            queue.last = child as u32;
        }
        let next = if nodes.is_multiple_of(2) {
            best.first()
        } else {
            waiting.first().map(|turn| &turn.1)
        };
        let Some(&value) = next else { return Ok(None) };
        if keys.len() as u64 > effort {
            return Err(Limit::Time);
        }
        let queue = &mut queues[value];
        (parent, queue.first) = (queue.first, links[queue.first as usize].next);
        waiting.remove(&(queue.turns, value));
        queue.turns += 1;
        if queue.first == NONE {
            best.remove(&value);
        } else {
            waiting.insert((queue.turns, value));
        }
        *nodes += 1;
        mover.expand(&[keys[parent as usize]], &[], &mut |children, _| {
            seen.sift(children, &mut keys)
        })?;
    }
}

/// For each named piece, its steps from its target and the pieces in its way there; and for the
/// first that is not home, how far an empty cell is from where it is blocked.
struct Estimate<'a> {
    puzzle: &'a Puzzle,
    encoding: &'a Encoding,
    /// Each named piece, its steps from each anchor, and the anchor after each on a shortest way.
    named: Vec<(&'a Kind, Vec<u16>, Vec<Anchor>)>,
    /// The cells that no piece covers unless a key says so.
    background: Vec<bool>,
    is_empty: Vec<bool>,
}

impl<'a> Estimate<'a> {
    /// What one step of a named piece is worth, and one cell in its way, in steps of an empty cell.
    const STEP: usize = 8;
    const BLOCKED: usize = 2;

    fn new(puzzle: &'a Puzzle, encoding: &'a Encoding, job: &Job) -> Result<Self, Limit> {
        let mut named = Vec::new();
        for (kind, target) in encoding.kinds.iter().filter_map(|kind| Some((kind, kind.target?))) {
            job.check()?;
            let steps = puzzle.lone_distances(kind.pieces[0], target);
            let onward = (0..steps.len() as Anchor).map(|from| {
                let ways = Direction::ALL.map(|way| puzzle.lone_step(kind.pieces[0], from, way));
                ways.into_iter().flatten().min_by_key(|&to| steps[usize::from(to)]).unwrap_or(from)
            });
            let onward = onward.collect();
            named.push((kind, steps, onward));
        }
        let is_open = |&ground| ground != Ground::Wall && encoding.filler.is_empty();
        let background = Vec::from_iter(puzzle.board.ground().iter().map(is_open));
        Ok(Self { puzzle, encoding, named, is_empty: background.clone(), background })
    }

    fn of(&mut self, key: &[u64]) -> usize {
        let (shape, is_empty) = (self.puzzle.board.shape(), &mut self.is_empty);
        is_empty.copy_from_slice(&self.background);
        for kind in &self.encoding.kinds {
            let cells = kind.anchors(key).flat_map(|anchor| kind.form.cells(anchor));
            cells.for_each(|cell| is_empty[cell] = kind.pieces.is_empty());
        }
        let (mut sum, mut first_blocked) = (0, None);
        for (kind, steps, onward) in &self.named {
            let mut at = kind.anchors(key).next().unwrap_or(0);
            let left = usize::from(steps[usize::from(at)]).min(shape.cells());
            sum += Self::STEP * left;
            for _ in 0..left {
                let (from, offsets) = (at, &kind.form.offsets);
                at = onward[usize::from(at)];
                let is_own = |cell: usize| {
                    (cell as u16).checked_sub(from).is_some_and(|offset| offsets.contains(&offset))
                };
                for cell in kind.form.cells(at).filter(|&cell| !is_empty[cell] && !is_own(cell)) {
                    sum += Self::BLOCKED;
                    first_blocked.get_or_insert(cell);
                }
            }
        }
        let nearest = |blocked| match self.encoding.split().1 {
            Some(empty) => {
                empty.anchors(key).map(|cell| shape.steps_between(cell.into(), blocked)).min()
            }
            None => (0..shape.cells())
                .filter(|&cell| is_empty[cell])
                .map(|cell| shape.steps_between(cell, blocked))
                .min(),
        };
        sum + first_blocked.and_then(nearest).unwrap_or(0)
    }
}
