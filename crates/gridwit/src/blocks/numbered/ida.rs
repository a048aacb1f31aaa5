//! One iteration of IDA* (Korf 1985): a depth-first search of all that may end within a bound.
//!
//! It can be paused and resumed. A thread that runs out of work is handed the shallowest untried
//! move of another.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::floor::Hop;
use super::patterns::{Entry, Patterns};
use super::space::{Move, Space, first_hop};
use crate::blocks::job::Job;
use crate::runtime::{WorkQueue, lock};

/// The moves that are weighed between two looks at the clock.
const POLL: u64 = 4096;

pub(super) enum Finding {
    /// A solution within the bound, though perhaps not the shortest.
    Solution(Vec<Hop>),
    /// There is none within the bound.
    Refuted,
    /// There is more to search.
    Paused,
    /// The untried moves do not fit in memory.
    TooLarge,
}

pub(super) struct Iteration {
    pub(super) bound: u32,
    /// Moves weighed so far.
    pub(super) work: u64,
    /// Positions expanded so far.
    pub(super) nodes: u64,
    unfinished: Vec<Walker>,
}

impl Iteration {
    /// The search from `tiles`. It must always be run with these `patterns`.
    pub(super) fn new(space: &Space, patterns: &Patterns, tiles: &[u16], bound: u32) -> Self {
        let unfinished = vec![Walker::new(space, patterns, tiles, Vec::new())];
        Self { bound, work: 0, nodes: 0, unfinished }
    }

    /// Searches on until it has weighed about `allowance` more moves, or the job ends.
    pub(super) fn run(
        &mut self,
        (space, patterns, tiles): (&Space, &Patterns, &[u16]),
        allowance: u64,
        job: &Job,
    ) -> Finding {
        let queue = WorkQueue::new(std::mem::take(&mut self.unfinished));
        let (work, nodes, is_over) = (AtomicU64::new(0), AtomicU64::new(0), AtomicBool::new(false));
        let unfinished = Mutex::new(Vec::new());
        let endings = job.budget.on_each_thread(|_| {
            let ending = queue.work(|mut walker, handoff| {
                while !is_over.load(Relaxed) {
                    let (is_done, weighed, expanded) = walker.walk(space, patterns, self.bound);
                    nodes.fetch_add(expanded, Relaxed);
                    if work.fetch_add(weighed, Relaxed) > allowance || job.check().is_err() {
                        is_over.store(true, Relaxed);
                    }
                    if walker.estimate == 0 {
                        let moves = walker.moves(walker.path.len());
                        return Err(Finding::Solution(moves.map(|made| made.hop).collect()));
                    } else if is_done {
                        return Ok(());
                    } else if walker.bytes() * job.budget.threads as u64 > job.memory {
                        return Err(Finding::TooLarge);
                    } else if handoff.is_wanted() && !walker.untried.is_empty() {
                        let given = walker.untried.remove(0);
                        let prefix = walker.moves(given.depth as usize).chain([given.made]);
                        handoff.give([Walker::new(space, patterns, tiles, prefix.collect())]);
                    }
                }
                lock(&unfinished).push(walker);
                Ok(())
            });
            is_over.store(true, Relaxed);
            ending
        });
        self.work += work.into_inner();
        self.nodes += nodes.into_inner();
        self.unfinished = std::mem::take(&mut lock(&unfinished));
        let otherwise = if self.unfinished.is_empty() { Finding::Refuted } else { Finding::Paused };
        endings.into_iter().find_map(Result::err).unwrap_or(otherwise)
    }
}

/// The search of all that follows a prefix. Its position has yet to be expanded.
struct Walker {
    prefix: Vec<Move>,
    tiles: Vec<u16>,
    entries: Vec<Entry>,
    /// The lower bound on the moves left.
    estimate: u32,
    last: Move,
    /// The moves made since the prefix, each with the entry that it replaced.
    path: Vec<Branch>,
    untried: Vec<Branch>,
}

/// A move that stays within the bound.
#[derive(Clone, Copy)]
struct Branch {
    made: Move,
    /// The moves before it, since the prefix.
    depth: u32,
    /// The lower bound after it.
    estimate: u32,
    group: u32,
    entry: Entry,
}

impl Walker {
    fn new(space: &Space, patterns: &Patterns, tiles: &[u16], prefix: Vec<Move>) -> Self {
        let mut tiles = tiles.to_vec();
        prefix.iter().for_each(|made| made.hop.apply(&mut tiles));
        let start = Move { hop: first_hop(&tiles), swept: u64::MAX };
        Self {
            entries: patterns.entries(&tiles),
            estimate: patterns.estimate(space, &tiles),
            last: prefix.last().copied().unwrap_or(start),
            prefix,
            tiles,
            path: Vec::new(),
            untried: Vec::new(),
        }
    }

    /// The prefix, and the first `depth` moves after it.
    fn moves(&self, depth: usize) -> impl Iterator<Item = Move> + '_ {
        self.prefix.iter().copied().chain(self.path[..depth].iter().map(|branch| branch.made))
    }

    fn bytes(&self) -> u64 {
        (self.untried.capacity() * size_of::<Branch>()) as u64
    }

    /// Searches up to the goal, the end or the next poll. Returns whether it was the end, the moves
    /// weighed, and the positions expanded.
    fn walk(&mut self, space: &Space, patterns: &Patterns, bound: u32) -> (bool, u64, u64) {
        let (tiles, entries) = (&mut self.tiles[..], &mut self.entries[..]);
        let (path, untried) = (&mut self.path, &mut self.untried);
        let (mut last, mut estimate) = (self.last, self.estimate);
        let bound = bound - self.prefix.len() as u32;
        let (mut work, mut nodes) = (0, 0);
        while estimate > 0 && work < POLL {
            nodes += 1;
            let depth = path.len() as u32;
            space.each_move(tiles, last.hop, |made| {
                work += 1;
                // Of two orders of the same moves, only one is searched.
                if made.swept & last.swept == 0 && made.hop.from < last.hop.from {
                    return;
                }
                let (hop, tile) = (made.hop, tiles[usize::from(made.hop.from)]);
                let (group, entry) = patterns.after(entries, tile, hop);
                let estimate = estimate + space.distance(tile, hop.to) + entry.excess
                    - space.distance(tile, hop.from)
                    - entries[group].excess;
                if depth + estimate < bound {
                    untried.push(Branch { made, depth, estimate, group: group as u32, entry });
                }
            });
            let Some(mut branch) = untried.pop() else { return (true, work, nodes) };
            while let Some(undone) = path.pop_if(|made| made.depth >= branch.depth) {
                undone.made.hop.apply(tiles);
                entries[undone.group as usize] = undone.entry;
            }
            branch.made.hop.apply(tiles);
            std::mem::swap(&mut entries[branch.group as usize], &mut branch.entry);
            (last, estimate) = (branch.made, branch.estimate);
            path.push(branch);
        }
        (self.last, self.estimate) = (last, estimate);
        (false, work, nodes)
    }
}
