//! An alternating tree: Edmonds' blossom algorithm ("Paths, trees, and flowers", 1965),
//! with Gabow's labels in place of contraction ("An efficient implementation of Edmonds' algorithm
//! for maximum matching on graphs", 1976) and union-find for the blossoms' bases.
//!
//! A search grows one alternating tree, breadth first. If it meets an unpaired vertex, the
//! augmenting path is flipped and the tree is forgotten. If it gets stuck, as a Hungarian tree, no
//! later path can use it, so its labels stay.
//!
//! A pair joins a tree as one `Odd` and one `Even` vertex. The two are never in different
//! blossoms, so they share two anchors and two links. That keeps a grid's cell to seven bytes, or
//! three in a bipartite grid, which needs no anchors:
//!
//! ```text
//!                    anchor                          link
//!   Even vertex      towards its blossom's base      from the bridge's near end to its far end
//!   its partner      the bridge's near end           to its parent in the tree
//! ```
//!
//! The *bridge* is the edge that closed the blossom which made the partner even too. Until there
//! is one, the partner's anchor is free, and a forest keeps the tree's root there.

use super::{Adjacency, Blossoms, DirectedEdge, Label, SCANS_A_ROUND, Vertex};
use crate::runtime::{Budget, Stopped};

/// How growing a tree ended.
#[derive(PartialEq, Eq)]
pub(super) enum Growth {
    Augmented,
    Stuck,
    Unfinished,
}

impl<G: Adjacency> Blossoms<G> {
    /// Grows a tree to its end, or until it has used up `scans`. Keeps it if it is stuck.
    pub(super) fn search(
        &mut self,
        root: Vertex,
        scans: &mut usize,
        budget: Budget<'_>,
        on_blossom: &mut impl FnMut(&Self, DirectedEdge<G>),
    ) -> Result<Growth, Stopped> {
        self.start_tree(root);
        let growth = loop {
            let mut round = SCANS_A_ROUND.min(*scans);
            *scans -= round;
            let growth = self.grow(&mut round, on_blossom);
            *scans += round;
            if growth != Growth::Unfinished || *scans == 0 {
                break growth;
            }
            budget.check()?;
        };
        if growth == Growth::Stuck {
            self.stuck += 1;
            self.relabel_tree(Label::Spare, Label::Barrier);
        } else {
            self.relabel_tree(Label::Unreached, Label::Unreached);
        }
        Ok(growth)
    }

    pub(super) fn start_tree(&mut self, root: Vertex) {
        self.queue.clear();
        self.tree.clear();
        self.reach_even(root);
        self.tree.push(root);
    }

    pub(super) fn reach_even(&mut self, vertex: Vertex) {
        self.labels[vertex as usize] = Label::Even;
        if let Some(anchor) = self.anchors.get_mut(vertex as usize) {
            *anchor = vertex;
        }
        self.queue.push_back(vertex);
    }

    pub(super) fn longest_list(order: usize) -> usize {
        order / 32 + 1
    }

    /// Scans even vertices, and counts them off `scans`.
    pub(super) fn grow(
        &mut self,
        scans: &mut usize,
        on_blossom: &mut impl FnMut(&Self, DirectedEdge<G>),
    ) -> Growth {
        while *scans > 0 {
            *scans -= 1;
            let Some(vertex) = self.queue.pop_front() else { return Growth::Stuck };
            if let Some(edge) = self.scan::<false>(vertex, on_blossom) {
                let (other, back) = self.reverse(edge);
                self.partners[other as usize] = back;
                self.unpaired -= 2;
                self.flip_path(edge, |_| {});
                return Growth::Augmented;
            }
        }
        Growth::Unfinished
    }

    /// Follows the edges of an even vertex, until one completes an augmenting path: it leads to an
    /// unpaired vertex or, in a `FOREST`, to an even vertex of another tree.
    #[inline(always)]
    pub(super) fn scan<const FOREST: bool>(
        &mut self,
        vertex: Vertex,
        on_blossom: &mut impl FnMut(&Self, DirectedEdge<G>),
    ) -> Option<DirectedEdge<G>> {
        let mut base = if self.anchors.is_empty() { vertex } else { self.base(vertex) };
        let root = if FOREST { self.root(base) } else { 0 };
        for nth in 0..self.graph.degree(vertex) {
            let edge = (vertex, self.graph.link(vertex, nth));
            let (other, back) = self.reverse(edge);
            match self.label(other) {
                Label::Unreached => {
                    let Some(partner) = self.partner(other) else { return Some(edge) };
                    self.labels[other as usize] = Label::Odd;
                    self.links[other as usize] = back;
                    self.reach_even(partner);
                    if FOREST {
                        self.anchors[other as usize] = root;
                    } else if self.tree.len() < Self::longest_list(self.labels.len()) {
                        self.tree.extend([other, partner]);
                    }
                }
                Label::Even | Label::Absorbed => {
                    let other_base = self.base(other);
                    if other_base != base {
                        if FOREST && self.root(other_base) != root {
                            return Some(edge);
                        }
                        base = self.climb([base, other_base]);
                        on_blossom(self, edge);
                        self.contract(edge, base);
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// In a forest, the root of the tree that holds an outermost blossom's base.
    fn root(&self, base: Vertex) -> Vertex {
        self.partner(base).map_or(base, |odd| self.anchors[odd as usize])
    }

    /// The base of the outermost blossom that holds an even vertex.
    pub(super) fn base(&mut self, vertex: Vertex) -> Vertex {
        let mut vertex = match self.label(vertex) {
            Label::Absorbed => self.graph.follow(vertex, self.partners[vertex as usize]),
            _ => vertex,
        };
        loop {
            let next = self.anchors[vertex as usize];
            let further = self.anchors[next as usize];
            if further == next {
                return next;
            }
            self.anchors[vertex as usize] = further;
            vertex = further;
        }
    }

    /// Climbs from two bases in turn, and returns the first that both reach. `climbs` is left
    /// holding the bases below it.
    fn climb(&mut self, bases: [Vertex; 2]) -> Vertex {
        self.climbs.iter_mut().for_each(Vec::clear);
        let mut heads = bases.map(Some);
        let mut side = 0;
        let meeting = loop {
            if let Some(base) = heads[side] {
                if self.label(base) == Label::Climbed {
                    break base;
                }
                self.labels[base as usize] = Label::Climbed;
                self.climbs[side].push(base);
                let parent = |odd: Vertex| self.graph.follow(odd, self.links[odd as usize]);
                heads[side] = self.partner(base).map(parent).map(|parent| self.base(parent));
            }
            side ^= 1;
        };
        for &base in self.climbs.iter().flatten() {
            self.labels[base as usize] = Label::Even;
        }
        let overshot = &mut self.climbs[side ^ 1];
        while overshot.pop().is_some_and(|base| base != meeting) {}
        meeting
    }

    /// Merges everything in `climbs` into the blossom of `base`.
    fn contract(&mut self, bridge: DirectedEdge<G>, base: Vertex) {
        for (climb, (near, link)) in self.climbs.iter().zip([bridge, self.reverse(bridge)]) {
            for &even in climb {
                let odd = self.graph.follow(even, self.partners[even as usize]);
                self.anchors[even as usize] = base;
                self.anchors[odd as usize] = near;
                self.links[even as usize] = link;
                self.labels[odd as usize] = Label::Absorbed;
                self.queue.push_back(odd);
            }
        }
    }

    /// The edges down one of the `climbs`, over the bridge, and up the other.
    pub(super) fn trace_cycle(&self, bridge: DirectedEdge<G>, cycle: &mut Vec<DirectedEdge<G>>) {
        let upwards = |&even: &Vertex| {
            let link = self.partners[even as usize];
            let odd = self.graph.follow(even, link);
            [(even, link), (odd, self.links[odd as usize])]
        };
        cycle.clear();
        cycle.extend(self.climbs[0].iter().flat_map(upwards).rev().map(|edge| self.reverse(edge)));
        cycle.push(bridge);
        cycle.extend(self.climbs[1].iter().flat_map(upwards));
    }

    /// Pairs an even vertex along `edge`, and flips the alternating path from it to the root. Passes
    /// `visit` each vertex of the path, perhaps twice.
    pub(super) fn flip_path(&mut self, edge: DirectedEdge<G>, mut visit: impl FnMut(Vertex)) {
        let mut pending = vec![edge];
        while let Some((vertex, link)) = pending.pop() {
            let old = self.partner(vertex);
            self.partners[vertex as usize] = link;
            visit(vertex);
            // The path ends at the root, or where it meets a part that is flipped already.
            let Some(old) = old.filter(|&old| self.partner(old) == Some(vertex)) else { continue };
            if self.label(vertex) == Label::Even {
                let to_parent = self.links[old as usize];
                self.partners[old as usize] = to_parent;
                visit(old);
                pending.push(self.reverse((old, to_parent)));
            } else {
                let bridge = (self.anchors[vertex as usize], self.links[old as usize]);
                pending.extend([self.reverse(bridge), bridge]);
            }
        }
    }

    /// Gives the tree's even and odd vertices these labels.
    pub(super) fn relabel_tree(&mut self, even: Label, odd: Label) {
        if self.tree.len() >= Self::longest_list(self.labels.len()) {
            return self.relabel_all(even, odd);
        }
        for &vertex in &self.tree {
            relabel(&mut self.labels[vertex as usize], even, odd);
        }
    }

    /// The same for every tree.
    pub(super) fn relabel_all(&mut self, even: Label, odd: Label) {
        self.labels.iter_mut().for_each(|label| relabel(label, even, odd));
    }
}

fn relabel(label: &mut Label, even: Label, odd: Label) {
    *label = match *label {
        Label::Even | Label::Absorbed => even,
        Label::Odd => odd,
        other => other,
    };
}
