//! How to make one iteration: forward, backward, or from both sides.
//!
//! A board and its inverse have the same distance, but trees that may differ a hundredfold. Bounds
//! that are already refuted have small trees in about the same proportion, so the strategist
//! *samples* those again in each way, for a small share of what the coming iteration will cost.
//!
//! A two-sided iteration uses the bound of BAE* (Sadhukhan 2013; Alcázar, Riddle and Barley 2020),
//! depth first. Let b = 2g + h(to the target) - h(back to the origin). It never falls along a path,
//! and on a solution of length C the two directions' values sum to 2C. So where a solution first
//! passes a threshold T going one way, it has one of the top two values up to 2C - T - 2 going the
//! other. One side stores those nodes in a Bloom filter; the other searches on beyond T only from
//! nodes that the filter may contain. A false positive costs one small subtree, and nothing else.

use super::bloom::BloomFilter;
use super::engine::{Engine, Heuristic, Meeting, Path, Problem};
use crate::runtime::{Pages, Stopped};
use crate::tiles::moves::reversed;

/// About how much larger each iteration is than the one before.
const GROWTH: f64 = 8.0;
/// An iteration smaller than this does not repay setting up the other direction.
const NODES_WORTH_SAMPLES: u64 = 2000;
/// Samples take at most this share of the coming iteration, or the smaller share once they have
/// so many nodes that more would tell little.
const SAMPLED_SHARES: [f64; 2] = [0.08, 0.01];
const AMPLE_SAMPLE: f64 = 2e6;
/// An iteration opens with a probe of half the nodes of the one before it, up to this many.
const AMPLE_PROBE: u64 = if cfg!(test) { 10_000 } else { 25_000_000 };
/// A large one goes on to probe from each end, with this fraction of those nodes.
const ITERATION_PER_LATER_PROBE: u64 = 16;
/// A smaller iteration seldom gains by being two-sided: on Korf and Felner's boards, those of a few
/// hundred million nodes lost. Unit tests cannot wait for one so large.
const NODES_WORTH_TWO_SIDES: f64 = if cfg!(test) { 1e4 } else { 2e9 };
/// A two-sided node costs as much as this many others,
const TWO_SIDED_COST: f64 = if cfg!(test) { 0.3 } else { 2.1 };
/// and two-sided iterations grow by about this.
const TWO_SIDED_GROWTH: f64 = 7.0;
/// Raising the threshold by 2 moves about this factor of nodes from one side to the other.
const GROWTH_BY_THRESHOLD: f64 = 3.0;
/// The bits for each node that is expected to be stored: at least, and at most. There may be twice
/// as many nodes.
const FILTER_BITS: [f64; 2] = [8.0, 20.0];

/// What running one engine's iteration gave: a solution if there is one, and the nodes expanded.
pub(super) type Ran = Result<(Option<Path>, u64), Stopped>;

/// The driver, as the strategist uses it. `last` is the nodes of the iteration before.
pub(super) trait Runner {
    /// Tries for a solution of `bound` moves in about so many `nodes`.
    fn probe(&self, engine: &dyn Engine, bound: u32, last: u64, nodes: u64) -> Ran;

    /// Searches the whole tree to `bound`.
    fn exhaust(&self, engine: &dyn Engine, bound: u32, last: u64) -> Ran;
}

/// The sizes of the two sides' trees at one bound.
#[derive(Clone, Copy)]
struct Sample {
    bound: u32,
    nodes: [f64; 2],
}

impl Sample {
    fn scaled(self, bound: u32, growth: f64) -> [f64; 2] {
        self.nodes.map(|nodes| nodes.max(1.0) * growth.powi((bound - self.bound) as i32 / 2))
    }
}

/// A two-sided iteration's settings. The sample's sides are the storing one and the probing one.
#[derive(Clone, Copy)]
struct TwoSided {
    /// Whether the probing side runs from the goal.
    is_backward: bool,
    /// The threshold less the bound.
    lean: i32,
    sample: Sample,
}

pub(super) struct Strategist<'a, P> {
    heuristic: &'a dyn Heuristic<P>,
    problem: &'a P,
    forward: &'a dyn Engine,
    /// `None` until it is first wanted.
    backward: Option<Option<Box<dyn Engine + 'a>>>,
    /// Forward and backward.
    one_sided: Sample,
    two_sided: Option<TwoSided>,
    /// The bytes that a filter may take.
    memory: u64,
}

impl<'a, P: Problem> Strategist<'a, P> {
    /// With `may_turn` false, every iteration is forward.
    pub(super) fn new(
        heuristic: &'a dyn Heuristic<P>,
        problem: &'a P,
        forward: &'a dyn Engine,
        may_turn: bool,
        memory: u64,
    ) -> Self {
        let one_sided = Sample { bound: forward.estimate().saturating_sub(2), nodes: [0.0; 2] };
        let backward = (!may_turn).then_some(None);
        Self { heuristic, problem, forward, backward, one_sided, two_sided: None, memory }
    }

    /// Whether the samples so far favour searching from the goal.
    pub(super) fn prefers_backward(&self) -> bool {
        self.one_sided.nodes[1] < self.one_sided.nodes[0]
    }

    /// Tries for a solution of `bound` moves at a fraction of the iteration's cost. The iteration
    /// before took `last` nodes; those that this returns leave out the samples.
    pub(super) fn probe(&mut self, runner: &dyn Runner, bound: u32, last: u64) -> Ran {
        if last >= NODES_WORTH_SAMPLES {
            self.sample_directions(runner, bound)?;
        }
        let (is_backward, later) = (self.prefers_backward(), last / ITERATION_PER_LATER_PROBE);
        let may_turn = self.backward.as_ref().is_some_and(Option::is_some);
        let probes = [
            Some((is_backward, (last / 2).min(AMPLE_PROBE))),
            (may_turn && later > AMPLE_PROBE / 4).then_some((!is_backward, later)),
            (later > AMPLE_PROBE).then_some((is_backward, later)),
        ];
        let mut probed = 0;
        for (is_backward, nodes) in probes.into_iter().flatten() {
            let (found, nodes) = runner.probe(self.engine(is_backward), bound, last, nodes)?;
            probed += nodes;
            if let Some(path) = found {
                return Ok((Some(oriented(path, is_backward)), probed));
            }
        }
        Ok((None, probed))
    }

    /// Searches all the way to `bound`, which has been probed, and below which there is no solution.
    pub(super) fn exhaust(&mut self, runner: &dyn Runner, bound: u32, last: u64) -> Ran {
        if let Some(ran) = self.meet_if_cheaper(runner, bound)? {
            return Ok(ran);
        }
        let is_backward = self.prefers_backward();
        let (found, nodes) = runner.exhaust(self.engine(is_backward), bound, last)?;
        Ok((found.map(|path| oriented(path, is_backward)), nodes))
    }

    fn engine(&self, is_backward: bool) -> &dyn Engine {
        let backward = self.backward.as_ref().and_then(Option::as_deref);
        backward.filter(|_| is_backward).unwrap_or(self.forward)
    }

    /// The nodes that a one-sided iteration to `bound` is expected to take.
    fn expected(&self, bound: u32) -> f64 {
        let [forward, backward] = self.one_sided.scaled(bound, GROWTH);
        forward.min(backward)
    }

    fn sample_directions(&mut self, runner: &dyn Runner, bound: u32) -> Result<(), Stopped> {
        if self
            .backward
            .get_or_insert_with(|| self.heuristic.inverse_engine(self.problem))
            .is_none()
        {
            return Ok(());
        }
        loop {
            let (next, expected) = (self.one_sided.bound + 2, self.expected(bound));
            let ample = AMPLE_SAMPLE + expected * SAMPLED_SHARES[1];
            let cost: f64 = self.one_sided.nodes.iter().sum::<f64>() * GROWTH;
            let is_blind = self.one_sided.nodes.iter().sum::<f64>() < 100.0;
            if next >= bound || (!is_blind && cost > ample.min(expected * SAMPLED_SHARES[0])) {
                return Ok(());
            }
            let mut nodes = self.one_sided.nodes;
            for (nodes, is_backward) in nodes.iter_mut().zip([false, true]) {
                let engine = self.engine(is_backward);
                if next >= engine.estimate() {
                    *nodes = runner.exhaust(engine, next, *nodes as u64)?.1 as f64;
                }
            }
            self.one_sided = Sample { bound: next, nodes };
        }
    }

    /// Makes a two-sided iteration, if that is expected to cost less and there is memory for it.
    fn meet_if_cheaper(
        &mut self,
        runner: &dyn Runner,
        bound: u32,
    ) -> Result<Option<(Option<Path>, u64)>, Stopped> {
        let (expected, is_backward) = (self.expected(bound), self.prefers_backward());
        if self.one_sided.nodes == [0.0; 2] || expected < NODES_WORTH_TWO_SIDES {
            return Ok(None);
        }
        if self.two_sided.is_none_or(|known| known.sample.bound < self.one_sided.bound) {
            // Each side has about a third of the nodes of the cheaper direction.
            let nodes = [self.expected(self.one_sided.bound) / 3.0; 2];
            let guess =
                TwoSided { is_backward, lean: 0, sample: Sample { nodes, ..self.one_sided } };
            let lean = self.two_sided.filter(|known| known.is_backward == is_backward);
            self.meet(runner, TwoSided { lean: lean.map_or(0, |known| known.lean), ..guess })?;
        }
        let Some(known) = self.two_sided else { return Ok(None) };
        let [stored, probed] = known.sample.scaled(bound, TWO_SIDED_GROWTH);
        let leaning = |steps: i32| {
            let shift = GROWTH_BY_THRESHOLD.powi(steps);
            let sample = Sample { bound, nodes: [stored / shift, probed * shift] };
            TwoSided { lean: known.lean + 2 * steps, sample, ..known }
        };
        let fits =
            |plan: &TwoSided| plan.sample.nodes[0] * FILTER_BITS[0] <= self.memory as f64 * 8.0;
        let cost = |plan: &TwoSided| plan.sample.nodes.iter().sum::<f64>() * TWO_SIDED_COST;
        let best = (-1..=2).map(leaning).filter(fits).min_by(|a, b| cost(a).total_cmp(&cost(b)));
        best.filter(|plan| cost(plan) < expected).map_or(Ok(None), |plan| self.meet(runner, plan))
    }

    /// Makes the two-sided iteration whose sizes `plan` foresees, and keeps the true ones. `None`
    /// if the heuristic has no such search, or the filter's memory is refused.
    fn meet(
        &mut self,
        runner: &dyn Runner,
        plan: TwoSided,
    ) -> Result<Option<(Option<Path>, u64)>, Stopped> {
        let TwoSided { is_backward, lean, sample: Sample { bound, nodes } } = plan;
        let bytes = ((nodes[0] * FILTER_BITS[1] / 8.0) as u64).min(self.memory).max(8);
        let Ok(mut pages) = Pages::zeroed(bytes) else { return Ok(None) };
        let (filter, threshold) = (BloomFilter::new(&mut pages), bound.saturating_add_signed(lean));
        let meeting = Meeting { bound, threshold, is_backward, filter };
        let Some([storing, probing]) = self.heuristic.two_sided(self.problem, meeting) else {
            return Ok(None);
        };
        let (found, stored) = runner.exhaust(&*storing, bound, (nodes[0] / GROWTH) as u64)?;
        if let Some(path) = found {
            return Ok(Some((Some(oriented(path, !is_backward)), stored)));
        }
        let (found, probed) = runner.exhaust(&*probing, bound, (nodes[1] / GROWTH) as u64)?;
        let sample = Sample { bound, nodes: [stored as f64, probed as f64] };
        self.two_sided = Some(TwoSided { sample, ..plan });
        Ok(Some((found.map(|path| oriented(path, is_backward)), stored + probed)))
    }
}

/// `path` as the blank's steps from the start, if it was found from the goal.
fn oriented(path: Path, is_backward: bool) -> Path {
    if is_backward { reversed(&path) } else { path }
}
