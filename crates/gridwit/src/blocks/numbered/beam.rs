//! Beam search: breadth first, keeping only the most promising positions of each depth.

use super::floor::Hop;
use super::space::{Space, first_hop};
use crate::blocks::job::Job;
use crate::runtime::memory::Reservation;

/// The moves that are weighed between two looks at the clock.
const POLL: u64 = 8192;

/// A search has stalled after this many depths with no better score, and more on a large floor.
const PATIENCE: usize = 40;

/// What a beam aims at, and how it ranks positions on the way.
pub(super) trait Guide {
    /// Each position has the same number of these, at least one.
    type Note: Copy;

    /// Whether positions that differ are given one hash on purpose.
    const MERGES: bool = false;

    fn start(&self, tiles: &[u16]) -> (Vec<Self::Note>, Value);

    /// The value after `tile` makes `hop` from a position with this `value` and these `notes`.
    fn after(&self, value: Value, notes: &[Self::Note], tile: u16, hop: Hop) -> Value;

    fn update(&self, notes: &mut [Self::Note], tile: u16, hop: Hop);

    /// What a move changes in a position's hash, when it follows `last`. Of positions with one hash
    /// only the best is kept.
    #[inline(always)]
    fn rehash(&self, tile: u16, hop: Hop, _last: Hop) -> u64 {
        zobrist(tile, hop.from) ^ zobrist(tile, hop.to)
    }
}

/// What a guide says of a position. Those with the lowest `score + detour` are kept.
#[derive(Clone, Copy)]
pub(super) struct Value {
    /// The part that follows from the position before.
    pub(super) score: u32,
    /// The part that is worked out afresh.
    pub(super) detour: u32,
    /// A lower bound on the moves left. It is 0 just at the aim.
    pub(super) estimate: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Beam<'a> {
    pub(super) space: &'a Space<'a>,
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
    /// If the search stalled, the way to the best position that it saw.
    pub(super) closest: Option<Vec<Hop>>,
    /// Moves weighed.
    pub(super) work: u64,
    /// Positions expanded.
    pub(super) nodes: u64,
}

impl Run {
    /// Adds the work of `next`, and its moves if it has any.
    pub(super) fn append(&mut self, next: Self) {
        self.path.get_or_insert_default().extend(next.path.into_iter().flatten());
        self.work += next.work;
        self.nodes += next.nodes;
    }
}

#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    value: Value,
    link: Link,
}

/// The last move, and the place in the layer before of the position that it was made from.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    hop: Hop,
}

/// The positions of one depth. Each has a row of `tiles` and a row of `notes`.
struct Layer<N> {
    nodes: Vec<Node>,
    tiles: Vec<u16>,
    notes: Vec<N>,
}

/// Slots for each position of a layer in the table of those that were seen.
const SEEN_SLOTS: usize = 16;

/// What the notes of a position take, at most.
const NOTE_BYTES: usize = 256;

impl Beam<'_> {
    /// The bytes that each unit of width takes in a search of this `depth`, but for its children.
    pub(super) fn bytes_per_width(space: &Space, depth: u32) -> u64 {
        let row = size_of::<Node>() + 2 * space.floor.len() + NOTE_BYTES;
        (2 * row + 2 * SEEN_SLOTS * 4) as u64 + u64::from(depth) * size_of::<Link>() as u64
    }

    /// Looks for a way to the guide's aim in fewer than `limit` moves.
    pub(super) fn run(&self, guide: &impl Guide, tiles: &[u16], limit: u32) -> Run {
        let mut run = Run::default();
        run.path = self.search(guide, tiles, limit, &mut run);
        run
    }

    fn search<G: Guide>(
        &self,
        guide: &G,
        tiles: &[u16],
        limit: u32,
        run: &mut Run,
    ) -> Option<Vec<Hop>> {
        let Run { work, nodes, closest, .. } = run;
        let &Self { space, width, .. } = self;
        let (notes, value) = guide.start(tiles);
        let (cells, groups) = (tiles.len(), notes.len());
        let root = Node { hash: 0, value, link: Link { parent: 0, hop: first_hop(tiles) } };
        if value.estimate == 0 {
            return (limit > 0).then(Vec::new);
        }
        let mut bytes = width as u64 * Self::bytes_per_width(space, 0);
        let mut reserved = vec![Reservation::for_heap(bytes).ok()?];
        let mut layer = Layer { nodes: vec![root], tiles: tiles.to_vec(), notes };
        let mut next = Layer { nodes: Vec::new(), tiles: Vec::new(), notes: Vec::new() };
        let (mut children, mut ranks) = (Vec::new(), Vec::new());
        // Fingerprints of recent positions. A false match loses a position, which a beam may.
        let mut seen = vec![0_u32; (width * SEEN_SLOTS).max(1024).next_power_of_two()];
        let mut history: Vec<Vec<Link>> = Vec::new();
        let mut next_poll = POLL;
        // The best score so far, with the depth before it and its last move.
        let mut best = (u32::MAX, 0, root.link);
        for left in (1..limit).rev() {
            children.clear();
            let rows = layer.tiles.chunks_exact(cells).zip(layer.notes.chunks_exact(groups));
            for ((node, (tiles, notes)), parent) in layer.nodes.iter().zip(rows).zip(0..) {
                *nodes += 1;
                space.each_move(tiles, node.link.hop, |made| {
                    *work += 1;
                    let (hop, tile) = (made.hop, tiles[usize::from(made.hop.from)]);
                    let value = guide.after(node.value, notes, tile, hop);
                    if value.estimate < left {
                        let hash = node.hash ^ guide.rehash(tile, hop, node.link.hop);
                        children.push(Node { hash, value, link: Link { parent, hop } });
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
            if let Some(goal) = children.iter().find(|child| child.value.estimate == 0) {
                return Some(trace(&history, goal.link));
            }
            next.nodes.clear();
            select(&children, width, &mut seen, &mut ranks, &mut next.nodes, G::MERGES);
            if next.nodes.is_empty() {
                break;
            }
            let rank = |node: &Node| node.value.score + node.value.detour;
            let leader = next.nodes.iter().min_by_key(|node| rank(node))?;
            if rank(leader) < best.0 {
                best = (rank(leader), history.len(), leader.link);
            } else if history.len() > best.1 + PATIENCE + cells / 2 {
                *closest = Some(trace(&history[..best.1], best.2));
                break;
            }
            next.tiles.clear();
            next.notes.clear();
            for &Node { link: Link { parent, hop }, .. } in &next.nodes {
                let (tiles, notes) = (next.tiles.len(), next.notes.len());
                next.tiles.extend_from_slice(&layer.tiles[parent as usize * cells..][..cells]);
                next.notes.extend_from_slice(&layer.notes[parent as usize * groups..][..groups]);
                let (tiles, notes) = (&mut next.tiles[tiles..], &mut next.notes[notes..]);
                guide.update(notes, tiles[usize::from(hop.from)], hop);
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
}

/// Puts in `kept` about `width` of the best `children` that have not been `seen`.
fn select(
    children: &[Node],
    width: usize,
    seen: &mut [u32],
    ranks: &mut Vec<u64>,
    kept: &mut Vec<Node>,
    merges: bool,
) {
    ranks.clear();
    ranks.extend(
        children
            .iter()
            .zip(0..)
            .map(|(child, index)| u64::from(child.value.score + child.value.detour) << 32 | index),
    );
    let mut ranks = &mut ranks[..];
    while !ranks.is_empty() && kept.len() < width - width / 4 {
        let wanted = (width - kept.len()).min(ranks.len());
        if wanted < ranks.len() {
            ranks.select_nth_unstable(wanted);
        }
        let (best, rest) = ranks.split_at_mut(wanted);
        if merges {
            best.sort_unstable();
        }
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
pub(super) fn zobrist(tile: u16, cell: u16) -> u64 {
    let key = (u64::from(tile) << 16 | u64::from(cell)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let key = (key ^ key >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    key ^ key >> 29
}
