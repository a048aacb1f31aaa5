//! Beam search: breadth first, keeping only the most promising positions of each depth.

use super::floor::Hop;
use super::patterns::{Entry, Patterns};
use super::space::{Space, first_hop, placed};
use crate::blocks::Metric;
use crate::blocks::job::Job;
use crate::runtime::memory::Reservation;

/// The moves that are weighed between two looks at the clock.
const POLL: u64 = 8192;

/// How positions are scored; lower is better. A tile `d` steps from home costs `16 d + curve d²`,
/// and each move of the tables' excess costs `excess`. The curve sends far tiles home first, while
/// there is still disorder to move them through.
#[derive(Clone, Copy)]
pub(super) struct Style {
    curve: u32,
    excess: u32,
}

impl Style {
    /// Beams that differ go different ways. The first is the best on average.
    pub(super) fn of_thread(thread: usize) -> Self {
        let (curve, excess) = [(2, 16), (5, 28), (2, 10), (1, 20)][thread % 4];
        Self { curve: curve + thread as u32 / 4 % 8, excess: excess + thread as u32 / 4 % 61 }
    }
}

pub(super) struct Beam<'a> {
    pub(super) space: &'a Space<'a>,
    pub(super) patterns: &'a Patterns,
    pub(super) style: Style,
    pub(super) width: usize,
    /// The most moves to weigh.
    pub(super) allowance: u64,
    /// Its memory is this beam's alone.
    pub(super) job: Job<'a>,
}

/// What a search has done.
#[derive(Default)]
pub(super) struct Run {
    pub(super) path: Option<Vec<Hop>>,
    /// Moves weighed.
    pub(super) work: u64,
    /// Positions expanded.
    pub(super) nodes: u64,
}

#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    score: u32,
    /// A lower bound on the moves left.
    estimate: u32,
    link: Link,
}

/// The last move, and the place in the layer before of the position that it was made from.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    hop: Hop,
}

/// The positions of one depth. Each has a row of `tiles` and a row of `entries`.
#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    tiles: Vec<u16>,
    entries: Vec<Entry>,
}

/// Slots for each position of a layer in the table of those that were seen.
const SEEN_SLOTS: usize = 16;

impl Beam<'_> {
    /// The bytes that each unit of width takes in a search of this `depth`, but for its children.
    pub(super) fn bytes_per_width(space: &Space, depth: u32) -> u64 {
        let row = size_of::<Node>() + space.floor.len() * (2 + size_of::<Entry>() / 2);
        (2 * row + 2 * SEEN_SLOTS * 4) as u64 + u64::from(depth) * size_of::<Link>() as u64
    }

    /// Looks for a solution of fewer than `limit` moves.
    pub(super) fn run(&self, tiles: &[u16], limit: u32) -> Run {
        let mut run = Run::default();
        run.path = self.search(tiles, limit, &mut run.work, &mut run.nodes);
        run
    }

    fn search(
        &self,
        tiles: &[u16],
        limit: u32,
        work: &mut u64,
        nodes: &mut u64,
    ) -> Option<Vec<Hop>> {
        let &Self { space, patterns, width, .. } = self;
        let entries = patterns.entries(tiles);
        let (cells, groups) = (tiles.len(), entries.len());
        let excess = entries.iter().map(|entry| entry.excess).sum::<u32>();
        let costs = placed(tiles).map(|(tile, cell)| self.cost(tile, cell)).sum::<u32>();
        let root = Node {
            hash: 0,
            score: costs + self.style.excess * excess,
            estimate: space.total_distance(tiles) + excess,
            link: Link { parent: 0, hop: first_hop(tiles) },
        };
        if root.estimate == 0 {
            return (limit > 0).then(Vec::new);
        }
        let mut bytes = width as u64 * Self::bytes_per_width(space, 0);
        let mut reserved = vec![Reservation::for_heap(bytes).ok()?];
        let mut layer = Layer { nodes: vec![root], tiles: tiles.to_vec(), entries };
        let (mut next, mut children, mut ranks) = (Layer::default(), Vec::new(), Vec::new());
        // Fingerprints of recent positions. A false match loses a position, which a beam may.
        let mut seen = vec![0_u32; (width * SEEN_SLOTS).max(1024).next_power_of_two()];
        let mut history: Vec<Vec<Link>> = Vec::new();
        let mut next_poll = POLL;
        for left in (1..limit).rev() {
            children.clear();
            let rows = layer.tiles.chunks_exact(cells).zip(layer.entries.chunks_exact(groups));
            for ((node, (tiles, entries)), parent) in layer.nodes.iter().zip(rows).zip(0..) {
                *nodes += 1;
                space.each_move(tiles, node.link.hop, |made| {
                    *work += 1;
                    let child = self.child(node, tiles, entries, Link { parent, hop: made.hop });
                    if child.estimate < left {
                        children.push(child);
                    }
                });
                if *work >= next_poll {
                    next_poll = *work + POLL;
                    let spare = children.capacity() * (size_of::<Node>() + 8);
                    if *work > self.allowance || bytes + spare as u64 > self.job.memory {
                        return None;
                    }
                    self.job.check().ok()?;
                }
            }
            if let Some(goal) = children.iter().find(|child| child.estimate == 0) {
                return Some(trace(&history, goal.link));
            }
            next.nodes.clear();
            select(&children, width, &mut seen, &mut ranks, &mut next.nodes);
            if next.nodes.is_empty() {
                break;
            }
            next.tiles.clear();
            next.entries.clear();
            for &Node { link: Link { parent, hop }, .. } in &next.nodes {
                let (tiles, entries) = (next.tiles.len(), next.entries.len());
                next.tiles.extend_from_slice(&layer.tiles[parent as usize * cells..][..cells]);
                next.entries
                    .extend_from_slice(&layer.entries[parent as usize * groups..][..groups]);
                let (tiles, entries) = (&mut next.tiles[tiles..], &mut next.entries[entries..]);
                let (group, entry) = patterns.after(entries, tiles[usize::from(hop.from)], hop);
                entries[group] = entry;
                hop.apply(tiles);
            }
            let links = (next.nodes.len() * size_of::<Link>() + size_of::<Vec<Link>>()) as u64;
            bytes += links;
            reserved.push(Reservation::for_heap(links).ok()?);
            history.push(next.nodes.iter().map(|node| node.link).collect());
            std::mem::swap(&mut layer, &mut next);
        }
        None
    }

    /// What `tile` on `cell` adds to a score.
    #[inline(always)]
    fn cost(&self, tile: u16, cell: u16) -> u32 {
        let steps = self.space.steps(tile, cell);
        let bend = self.style.curve * steps * steps.min(64);
        match self.space.metric {
            Metric::Step => 16 * steps + bend,
            // Moves are what counts, and steps tell apart the many positions that tie.
            _ => 16 * self.space.distance(tile, cell) + 8 * steps + bend / 2,
        }
    }

    #[inline(always)]
    fn child(&self, node: &Node, tiles: &[u16], entries: &[Entry], link: Link) -> Node {
        let Hop { from, to } = link.hop;
        let tile = tiles[usize::from(from)];
        let (group, entry) = self.patterns.after(entries, tile, link.hop);
        let (old, new) = (entries[group].excess, entry.excess);
        let score = |cell, excess| self.cost(tile, cell) + self.style.excess * excess;
        let estimate = |cell, excess| self.space.distance(tile, cell) + excess;
        Node {
            hash: node.hash ^ zobrist(tile, from) ^ zobrist(tile, to),
            score: node.score + score(to, new) - score(from, old),
            estimate: node.estimate + estimate(to, new) - estimate(from, old),
            link,
        }
    }
}

/// Puts in `kept` about `width` of the best `children` that have not been `seen`.
fn select(
    children: &[Node],
    width: usize,
    seen: &mut [u32],
    ranks: &mut Vec<u64>,
    kept: &mut Vec<Node>,
) {
    ranks.clear();
    ranks.extend(
        children.iter().zip(0..).map(|(child, index)| u64::from(child.score) << 32 | index),
    );
    let mut ranks = &mut ranks[..];
    while !ranks.is_empty() && kept.len() < width - width / 4 {
        let wanted = (width - kept.len()).min(ranks.len());
        if wanted < ranks.len() {
            ranks.select_nth_unstable(wanted);
        }
        let (best, rest) = ranks.split_at_mut(wanted);
        for &mut rank in best {
            let child = &children[rank as u32 as usize];
            let (slot, print) = (child.hash as usize & (seen.len() - 1), (child.hash >> 32) as u32);
            if std::mem::replace(&mut seen[slot], print) != print {
                kept.push(*child);
            }
        }
        ranks = rest;
    }
}

/// The moves that end with `last`.
fn trace(history: &[Vec<Link>], mut last: Link) -> Vec<Hop> {
    let mut path = vec![last.hop];
    for links in history.iter().rev() {
        last = links[last.parent as usize];
        path.push(last.hop);
    }
    path.reverse();
    path
}

/// What `tile` on `cell` adds to a position's hash.
#[inline(always)]
fn zobrist(tile: u16, cell: u16) -> u64 {
    let key = (u64::from(tile) << 16 | u64::from(cell)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let key = (key ^ key >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    key ^ key >> 29
}
