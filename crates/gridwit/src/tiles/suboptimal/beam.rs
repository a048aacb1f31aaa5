//! Beam search: breadth first, but keeping only the best-scored positions of each layer.

use crate::Direction;
use crate::simd::prefetch_whole;
use crate::tiles::Metric;

/// The positions that a beam explores, and their scores.
pub(super) trait Scorer {
    type Node: Clone;

    /// The ways that the blank may go: a bit for each [`Direction`].
    fn exits(&self, node: &Self::Node) -> u8;

    /// Adds to `evaluations` what each of the `steps` would lead to, without making them.
    fn peek(&self, nodes: &[Self::Node], steps: &[Step], evaluations: &mut Vec<Evaluation>);

    /// Moves the blank.
    fn slide(&self, node: &mut Self::Node, direction: Direction);

    /// Follows one or more slides, before the next `peek`, with what `peek` carried for the last.
    #[inline(always)]
    fn settle(&self, _node: &mut Self::Node, _carry: i32) {}

    /// Overwrites `node`, reusing any memory that it owns.
    #[inline(always)]
    fn copy(node: &mut Self::Node, source: &Self::Node) {
        node.clone_from(source);
    }
}

/// The most steps that a [`Scorer`] is asked to judge at once.
pub(super) const BATCH: usize = 64;

/// A step of the blank in one of a few nodes.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) node: u8,
    pub(super) direction: Direction,
}

/// What a [`Scorer`] makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Evaluation {
    /// Lower is better.
    pub(super) score: i32,
    /// Any part of the score that would be costly to work out again after the slide.
    pub(super) carry: i32,
    /// Positions with one hash count as one.
    pub(super) hash: u64,
    pub(super) solved: bool,
}

/// How a position follows from one in the layer before.
///
/// ```text
///  31                      8 7         2 1       0
/// | index of the parent     | steps     | direction |
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BeamLink(u32);

impl BeamLink {
    const MOST_STEPS: usize = 63;

    fn new(parent: usize, steps: usize, direction: Direction) -> Self {
        Self((parent << 8 | steps << 2) as u32 | direction as u32)
    }

    fn parent(self) -> usize {
        self.0 as usize >> 8
    }

    fn steps(self) -> usize {
        self.0 as usize >> 2 & Self::MOST_STEPS
    }

    fn direction(self) -> Direction {
        Direction::ALL[self.0 as usize & 3]
    }
}

/// A position that asks for a place in the next layer.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) score: i32,
    link: BeamLink,
    carry: i32,
    hash: [u32; 2],
}

impl Candidate {
    /// Orders candidates by score, with no ties.
    fn rank(self) -> i64 {
        i64::from(self.score) << 32 | i64::from(self.link.0)
    }
}

/// What came of one more layer.
pub(super) enum Deepened {
    /// The search can go on.
    Open,
    /// This candidate is solved.
    Solved(Candidate),
    /// No position is left, or the caller asked to stop.
    Ended,
}

/// A search in progress. Its memory is reused from one search to the next.
pub(super) struct Beam<G: Scorer> {
    width: usize,
    metric: Metric,
    /// The last layer, perhaps followed by stale nodes.
    nodes: Vec<G::Node>,
    spare: Vec<G::Node>,
    /// The next layer, in the order of the parents: memory is then read from end to end.
    candidates: Vec<Candidate>,
    /// The links of every layer, from the root's to the last.
    history: Vec<Vec<BeamLink>>,
    /// Parts of the hashes of recent positions. A newer one takes an older one's slot.
    seen: Vec<u32>,
    ranks: Vec<i64>,
    evaluations: Vec<Evaluation>,
    /// Copies of nodes in which the blank goes on, to push several tiles.
    runners: Vec<G::Node>,
    expanded: u64,
}

impl<G: Scorer> Beam<G> {
    /// Nodes expanded together.
    const GROUP: usize = BATCH / 4;
    /// Nodes expanded between two calls of `stop`, in a wide layer.
    const POLL: usize = 1024;
    /// A wide layer is far larger than the cache, so nodes are fetched this far ahead.
    const AHEAD: usize = 16;
    /// Layers without a better score after which a search counts as stuck.
    const PATIENCE: usize = 40;
    /// Layers between two prunings of the history.
    const PRUNE: usize = 16;
    /// The cut-off of a large layer is estimated from about this many candidates.
    const SAMPLE: usize = 512;

    /// A beam of about `width` positions a layer, which must be below 2^23.
    pub(super) fn new(width: usize, metric: Metric) -> Self {
        Self {
            width,
            metric,
            nodes: Vec::new(),
            spare: Vec::new(),
            candidates: Vec::new(),
            history: Vec::new(),
            seen: vec![0; (width * 4).next_power_of_two().max(256)],
            ranks: Vec::new(),
            evaluations: Vec::new(),
            runners: Vec::new(),
            expanded: 0,
        }
    }

    /// Begins a search from `root`.
    pub(super) fn start(&mut self, root: G::Node) {
        match self.nodes.first_mut() {
            Some(first) => *first = root,
            None => self.nodes.push(root),
        }
        self.candidates.clear();
        self.candidates.push(Candidate {
            score: 0,
            link: BeamLink::new(0, 0, Direction::Up),
            carry: 0,
            hash: [0; 2],
        });
        self.history.clear();
        self.seen.fill(0);
    }

    /// The positions that the last [`deepen`](Self::deepen) chose.
    pub(super) fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The first of them by score.
    pub(super) fn best(&self) -> Option<Candidate> {
        self.candidates().iter().copied().min_by_key(|candidate| candidate.score)
    }

    /// Positions expanded by every search so far.
    pub(super) fn expanded(&self) -> u64 {
        self.expanded
    }

    /// The blank's steps from the root to a candidate of the last layer.
    pub(super) fn path_to(&self, candidate: Candidate) -> Vec<Direction> {
        let (mut path, mut link) = (Vec::new(), candidate.link);
        for layer in self.history.iter().rev() {
            path.extend(std::iter::repeat_n(link.direction(), link.steps()));
            link = layer[link.parent()];
        }
        path.reverse();
        path
    }

    /// Searches from `root` for a solved position. Gives up when `stop` says so, or once the best
    /// score has long stopped falling.
    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        scorer: &G,
        root: G::Node,
        stop: &dyn Fn() -> bool,
    ) -> Option<Vec<Direction>> {
        self.start(root);
        let (mut record, mut idle) = (i32::MAX, 0);
        while idle < Self::PATIENCE {
            match self.deepen(scorer, stop) {
                Deepened::Solved(candidate) => return Some(self.path_to(candidate)),
                Deepened::Ended => return None,
                Deepened::Open => {}
            }
            let best = self.best()?.score;
            (record, idle) = if best < record { (best, 0) } else { (record, idle + 1) };
        }
        None
    }

    /// Goes one move deeper. Inlined, so that it takes on the caller's vector instructions.
    #[inline(always)]
    pub(super) fn deepen(&mut self, scorer: &G, stop: &dyn Fn() -> bool) -> Deepened {
        let (links, carries): (Vec<_>, Vec<_>) =
            self.candidates.iter().map(|candidate| (candidate.link, candidate.carry)).unzip();
        self.candidates.clear();
        std::mem::swap(&mut self.nodes, &mut self.spare);
        // Reserving all at once spares copying, and untouched pages cost nothing.
        self.nodes.reserve((self.width + self.width / 4).saturating_sub(self.nodes.len()));
        let mut solved = None;
        for first in (0..links.len()).step_by(Self::GROUP) {
            if first.is_multiple_of(Self::POLL) && stop() {
                return Deepened::Ended;
            }
            let group = first..links.len().min(first + Self::GROUP);
            for index in group.clone() {
                self.make_node(scorer, &links, index, carries[index]);
            }
            self.expanded += group.len() as u64;
            self.expand(scorer, first, &links[group], &mut solved);
        }
        self.history.push(links);
        if let Some(candidate) = solved {
            return Deepened::Solved(candidate);
        }
        self.choose();
        if self.history.len().is_multiple_of(Self::PRUNE) && self.width > Self::SAMPLE {
            self.prune();
        }
        if self.candidates.is_empty() { Deepened::Ended } else { Deepened::Open }
    }

    /// Makes the position that a link of the new layer stands for.
    #[inline(always)]
    fn make_node(&mut self, scorer: &G, links: &[BeamLink], index: usize, carry: i32) {
        if let Some(later) = links.get(index + Self::AHEAD) {
            prefetch_whole(&self.spare[later.parent()]);
        }
        if let Some(later) = self.nodes.get(index + Self::AHEAD) {
            prefetch_whole(later);
        }
        let link = links[index];
        let node = put::<G>(&mut self.nodes, index, &self.spare[link.parent()]);
        if link.steps() > 0 {
            for _ in 0..link.steps() {
                scorer.slide(node, link.direction());
            }
            scorer.settle(node, carry);
        }
    }

    /// Adds the candidates that follow from the nodes from `first` on, which came by these `links`.
    #[inline(always)]
    fn expand(
        &mut self,
        scorer: &G,
        first: usize,
        links: &[BeamLink],
        solved: &mut Option<Candidate>,
    ) {
        let nodes = &self.nodes[first..][..links.len()];
        let (mut steps, mut count) = ([Step { node: 0, direction: Direction::Up }; BATCH], 0);
        for (node, (position, &link)) in (0..).zip(nodes.iter().zip(links)) {
            let exits = scorer.exits(position) & onward(link, self.metric);
            for direction in Direction::ALL {
                steps[count % BATCH] = Step { node, direction };
                count += usize::from(exits >> direction as u8 & 1);
            }
        }
        let mut parents = steps.map(|step| step.node);
        for length in 1..=BeamLink::MOST_STEPS {
            self.evaluations.clear();
            let sources = if length == 1 { nodes } else { &self.runners };
            scorer.peek(sources, &steps[..count], &mut self.evaluations);
            let judged = steps.iter().zip(parents).zip(&self.evaluations);
            self.candidates.extend(judged.map(|((step, parent), evaluation)| {
                let &Evaluation { score, carry, hash, solved: is_solved } = evaluation;
                let link = BeamLink::new(first + usize::from(parent), length, step.direction);
                let candidate =
                    Candidate { score, link, carry, hash: [(hash >> 32) as u32, hash as u32] };
                if is_solved && solved.is_none_or(|best| score < best.score) {
                    *solved = Some(candidate);
                }
                candidate
            }));
            if self.metric != Metric::Multi {
                break;
            }
            let mut kept = 0;
            for (index, evaluation) in self.evaluations.iter().enumerate() {
                let Step { node, direction } = steps[index];
                let slot = if length == 1 { kept } else { node.into() };
                let runner = match length {
                    1 => put::<G>(&mut self.runners, slot, &nodes[usize::from(node)]),
                    _ => &mut self.runners[slot],
                };
                scorer.slide(runner, direction);
                scorer.settle(runner, evaluation.carry);
                (steps[kept], parents[kept]) =
                    (Step { node: slot as u8, direction }, parents[index]);
                kept += usize::from(scorer.exits(runner) >> direction as u8 & 1);
            }
            count = kept;
            if count == 0 {
                break;
            }
        }
    }

    /// Keeps the best candidates, less those seen before.
    fn choose(&mut self) {
        let cutoff = self.cutoff();
        let mut kept = 0;
        // Whether a candidate stays is a coin toss, so neither loop branches on it.
        for index in 0..self.candidates.len() {
            let candidate = self.candidates[index];
            self.candidates[kept] = candidate;
            kept += usize::from(candidate.rank() <= cutoff);
        }
        let mut fresh = 0;
        let mask = self.seen.len() - 1;
        for index in 0..kept {
            let candidate = self.candidates[index];
            let slot = &mut self.seen[candidate.hash[0] as usize & mask];
            self.candidates[fresh] = candidate;
            fresh += usize::from(*slot != candidate.hash[1]);
            *slot = candidate.hash[1];
        }
        self.candidates.truncate(fresh.min(self.width + self.width / 4));
        if self.metric == Metric::Multi {
            // A group's pushes came in the order of their lengths.
            self.candidates.sort_unstable_by_key(|candidate| candidate.link);
        }
    }

    /// A rank that about `width` candidates reach.
    fn cutoff(&mut self) -> i64 {
        if self.candidates.len() <= self.width {
            return i64::MAX;
        }
        let stride = (self.candidates.len() / Self::SAMPLE) | 1;
        self.ranks.clear();
        self.ranks.extend(self.candidates.iter().step_by(stride).map(|candidate| candidate.rank()));
        *self.ranks.select_nth_unstable((self.width - 1) / stride).1
    }

    /// Forgets the links that lead to no node of the last layer. Lines of descent die out fast,
    /// so the history stays a small multiple of the width however deep the search goes.
    fn prune(&mut self) {
        for depth in (1..self.history.len()).rev() {
            let (earlier, later) = self.history.split_at_mut(depth);
            let parents = &mut earlier[depth - 1];
            let (mut kept, mut last) = (0, usize::MAX);
            for link in &mut later[0] {
                kept += usize::from(link.parent() != last);
                last = link.parent();
                parents[kept - 1] = parents[last];
                *link = BeamLink::new(kept - 1, link.steps(), link.direction());
            }
            parents.truncate(kept);
            parents.shrink_to_fit();
        }
    }
}

/// Copies `source` to `nodes[index]`, which may be just past the end.
#[inline(always)]
fn put<'a, G: Scorer>(
    nodes: &'a mut Vec<G::Node>,
    index: usize,
    source: &G::Node,
) -> &'a mut G::Node {
    match nodes.get_mut(index) {
        Some(node) => G::copy(node, source),
        None => nodes.push(source.clone()),
    }
    &mut nodes[index]
}

/// The directions worth taking after `link`: never back, and after a push, not on either.
#[inline(always)]
fn onward(link: BeamLink, metric: Metric) -> u8 {
    let back = 1 << link.direction().opposite() as u8;
    match metric {
        _ if link.steps() == 0 => 0b1111,
        Metric::Multi => !(back | 1 << link.direction() as u8),
        _ => !back,
    }
}

/// A number that looks random, for a scorer's hashes: one step of the SplitMix64 generator.
pub(super) fn split_mix_64(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
