//! Maximum matching in any graph. [`Blossoms::maximise`] takes these steps:
//!
//! 1. Pair greedily.
//! 2. Sweep the unpaired vertices, and grow a [`tree`] from each. This ends the work on most graphs,
//!    since odd cycles let any two unpaired vertices reach each other.
//! 3. With few odd cycles the paths are long, and the sweep gives up. Then [`push_relabel`] matches
//!    the part of the graph that is bipartite.
//! 4. A [`forest`] finds the remaining paths.
//!
//! When every unpaired vertex has a stuck tree, the even vertices are the spare ones.

mod forest;
mod push_relabel;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::VecDeque;

use self::tree::Growth;
use super::adjacency::{Adjacency, Vertex};
use super::progress::checkpoint;
use crate::runtime::memory::{self, OutOfMemory};
use crate::runtime::{Budget, Stopped};
use crate::simd::prefetch;
use crate::stones::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Label {
    /// Not in the graph: a wall, or a cell that holds a stone.
    Absent,
    Unreached,
    Odd,
    Even,
    /// Was `Odd`, and is now even as part of a blossom.
    Absorbed,
    /// An `Even` base, marked while two paths climb to find where they meet.
    Climbed,
    /// Even in a stuck tree.
    Spare,
    /// Odd in a stuck tree.
    Barrier,
    /// One of the two colours of `push_relabel`.
    Dark,
    Light,
}

impl Label {
    fn is_even(self) -> bool {
        matches!(self, Self::Even | Self::Absorbed)
    }

    /// Whether the vertex joined its tree as the odd one of its pair.
    fn was_odd(self) -> bool {
        matches!(self, Self::Odd | Self::Absorbed)
    }
}

/// An edge, from a vertex along a link.
type DirectedEdge<G> = (Vertex, <G as Adjacency>::Link);

/// Tells the watcher how far a matching has come, and fails if the work must stop.
type Report<'a, G> = &'a dyn Fn(&Blossoms<G>) -> Result<(), Stopped>;

/// How many vertices are scanned between two looks at the budget.
const SCANS_A_ROUND: usize = 1 << 16;
/// How far ahead in a list of vertices their surroundings are fetched.
const AHEAD: usize = 8;

/// A matching of some of a graph's vertices, with the labels of its searches.
#[derive(Clone)]
pub(in crate::stones) struct Blossoms<G: Adjacency> {
    graph: G,
    partners: Vec<G::Link>,
    labels: Vec<Label>,
    anchors: Vec<Vertex>,
    links: Vec<G::Link>,
    /// The number of vertices that are present and have no partner.
    unpaired: usize,
    /// How many of them are the roots of stuck trees.
    stuck: usize,
    /// Even vertices still to be scanned.
    queue: VecDeque<Vertex>,
    /// The tree's vertices, until there are so many that a sweep of all labels is as quick.
    tree: Vec<Vertex>,
    /// The bases on the way up from each end of a bridge.
    climbs: [Vec<Vertex>; 2],
}

impl<G: Adjacency> Blossoms<G> {
    /// The bytes of a matching of `graph`, but for the lists of a search.
    pub(super) fn memory_needed(graph: &G) -> u64 {
        let anchor = if graph.is_known_bipartite() { 0 } else { size_of::<Vertex>() };
        graph.order() as u64 * (2 * size_of::<G::Link>() + size_of::<Label>() + anchor) as u64
    }

    /// A matching in which no vertex is present yet.
    pub(in crate::stones) fn new(graph: G) -> Result<Self, OutOfMemory> {
        let (order, needed) = (graph.order(), Self::memory_needed(&graph));
        if !memory::has_room_for(needed) {
            return Err(OutOfMemory { needed });
        }
        let mut tree = Vec::new();
        memory::reserve(&mut tree, Self::longest_list(order) + 1)?;
        Ok(Self {
            partners: memory::filled(G::NO_LINK, order)?,
            labels: memory::filled(Label::Absent, order)?,
            anchors: memory::zeroed(if graph.is_known_bipartite() { 0 } else { order })?,
            links: memory::zeroed(order)?,
            graph,
            unpaired: 0,
            stuck: 0,
            queue: VecDeque::new(),
            tree,
            climbs: [Vec::new(), Vec::new()],
        })
    }

    pub(in crate::stones) fn graph(&self) -> &G {
        &self.graph
    }

    pub(in crate::stones) fn contains(&self, vertex: Vertex) -> bool {
        self.label(vertex) != Label::Absent
    }

    /// The neighbours of `vertex` that are present.
    pub(in crate::stones) fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        (0..self.graph.degree(vertex))
            .map(move |nth| self.graph.follow(vertex, self.graph.link(vertex, nth)))
            .filter(|&other| self.contains(other))
    }

    pub(super) fn partner_link(&self, vertex: Vertex) -> Option<G::Link> {
        Some(self.partners[vertex as usize]).filter(|&link| link != G::NO_LINK)
    }

    pub(in crate::stones) fn partner(&self, vertex: Vertex) -> Option<Vertex> {
        self.partner_link(vertex).map(|link| self.graph.follow(vertex, link))
    }

    /// After [`maximise`](Self::maximise), whether some maximum matching leaves `vertex` out.
    pub(in crate::stones) fn is_spare(&self, vertex: Vertex) -> bool {
        self.label(vertex) == Label::Spare
    }

    /// Makes an absent vertex present, without a partner.
    pub(in crate::stones) fn add(&mut self, vertex: Vertex) {
        self.labels[vertex as usize] = Label::Unreached;
        self.unpaired += 1;
    }

    /// Makes a present vertex absent, and returns the partner that it leaves unpaired.
    pub(in crate::stones) fn remove(&mut self, vertex: Vertex) -> Option<Vertex> {
        self.labels[vertex as usize] = Label::Absent;
        let partner = self.partner(vertex);
        match partner {
            Some(partner) => {
                self.partners[vertex as usize] = G::NO_LINK;
                self.partners[partner as usize] = G::NO_LINK;
                self.unpaired += 1;
            }
            None => self.unpaired -= 1,
        }
        partner
    }

    /// Pairs the ends of an edge, both of which are unpaired.
    pub(super) fn pair(&mut self, vertex: Vertex, link: G::Link) {
        let (other, back) = self.reverse((vertex, link));
        self.partners[vertex as usize] = link;
        self.partners[other as usize] = back;
        self.unpaired -= 2;
    }

    /// Pairs the unpaired `root` if that can be done without unpairing anything else.
    pub(in crate::stones) fn augment(&mut self, root: Vertex) -> bool {
        if self.unpaired < 2 {
            return false;
        }
        self.start_tree(root);
        let growth = self.grow(&mut { usize::MAX }, &mut |_, _| {});
        self.relabel_tree(Label::Unreached, Label::Unreached);
        growth == Growth::Augmented
    }

    /// Makes the matching maximum and finds the spare vertices. No search may follow it.
    pub(in crate::stones) fn maximise(&mut self, budget: Budget<'_>) -> Result<(), Error> {
        self.pair_greedily();
        let total = self.unpaired;
        let report = |this: &Self| {
            checkpoint(budget, this.labels.len(), total + this.stuck - this.unpaired, total)
        };
        if !self.sweep(budget, &report)? {
            self.push_relabel(budget, &report)?;
            self.grow_forest(&report)?;
        }
        Ok(report(self)?)
    }

    /// For a maximum matching, passes `found` each blossom, inner ones first, as the edges that
    /// lead once round it from one inner blossom or vertex to the next. No search may follow it.
    pub(in crate::stones) fn for_each_blossom(
        &mut self,
        budget: Budget<'_>,
        mut found: impl FnMut(&[DirectedEdge<G>]),
    ) -> Result<(), Stopped> {
        let mut cycle = Vec::new();
        for root in 0..self.graph.order() as Vertex {
            if self.is_root(root) {
                self.search(root, &mut { usize::MAX }, budget, &mut |this, bridge| {
                    this.trace_cycle(bridge, &mut cycle);
                    found(&cycle);
                })?;
            }
        }
        budget.check()
    }

    fn label(&self, vertex: Vertex) -> Label {
        self.labels[vertex as usize]
    }

    fn is_root(&self, vertex: Vertex) -> bool {
        self.partner_link(vertex).is_none() && self.label(vertex) == Label::Unreached
    }

    fn reverse(&self, (from, link): DirectedEdge<G>) -> DirectedEdge<G> {
        (self.graph.follow(from, link), self.graph.back(from, link))
    }

    /// Starts to bring the neighbours of `vertex` into the cache. On a grid its first two links lead
    /// to the lines before and after its own.
    #[inline(always)]
    fn prefetch_around(&self, vertex: Vertex) {
        for nth in 0..self.graph.degree(vertex).min(2) {
            let other = self.graph.follow(vertex, self.graph.link(vertex, nth)) as usize;
            prefetch(self.labels.as_ptr().wrapping_add(other));
            prefetch(self.partners.as_ptr().wrapping_add(other));
            prefetch(self.anchors.as_ptr().wrapping_add(other));
        }
    }

    fn pair_greedily(&mut self) {
        for vertex in 0..self.graph.order() as Vertex {
            if self.is_root(vertex) {
                let link = (0..self.graph.degree(vertex))
                    .map(|nth| self.graph.link(vertex, nth))
                    .find(|&link| self.is_root(self.graph.follow(vertex, link)));
                if let Some(link) = link {
                    self.pair(vertex, link);
                }
            }
        }
    }

    /// Searches from each unpaired vertex in turn. Returns false if that takes too many scans.
    fn sweep(&mut self, budget: Budget<'_>, report: Report<'_, G>) -> Result<bool, Stopped> {
        /// The scans that each vertex passed pays for. Easy grids need about one.
        const SCANS_A_VERTEX: usize = 2;
        /// The share of the vertices that pay in advance.
        const ADVANCE: usize = 32;
        // The later steps need anchors. A grid without them is narrow, which keeps its paths few.
        let mut scans = match self.anchors.len() {
            0 => usize::MAX,
            order => SCANS_A_VERTEX * order / ADVANCE,
        };
        for root in 0..self.graph.order() as Vertex {
            if (root as usize).is_multiple_of(SCANS_A_ROUND) && self.unpaired > self.stuck {
                report(self)?;
            }
            scans = scans.saturating_add(SCANS_A_VERTEX);
            if self.is_root(root)
                && self.search(root, &mut scans, budget, &mut |_, _| {})? == Growth::Unfinished
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
