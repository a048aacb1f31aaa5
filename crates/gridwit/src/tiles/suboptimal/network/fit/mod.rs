//! Fits a network for the beam search by value iteration, from nothing but the rules and a seed.
//!
//! Many boards are played side by side. From each, a short beam search looks some moves ahead;
//! those moves plus the best estimate that it finds there are what the board's own estimate should
//! have been. The weights are nudged that way, and the board moves on along the search.

mod model;
mod rollout;
mod sharing;

use std::collections::{HashMap, VecDeque};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::model::Model;
use self::rollout::Rollout;
use super::Network;
use super::layout::{MAX_SIDE, SMALL_SIDE, WeightLayout};
use super::scorer::{NetworkScorer, area};
use crate::simd::Width;
use crate::tiles::Metric;
use crate::tiles::suboptimal::beam::Beam;

/// Boards played side by side: enough that one batch has little in common with the last.
const ROLLOUTS: usize = 4096;
/// A batch draws this many lessons from the latest [`MEMORY`].
const BATCH: usize = 640;
const MEMORY: usize = 16384;
/// Batches between two updates of the network that searches.
const REFRESH: usize = 32;
/// Batches until boards come from any distance.
const RIPE: f32 = 300.0;
/// Adam's step at the start. It falls steadily to nothing.
const RATE: f32 = 0.0025;

/// The file of weights for boards with this `side`, from 4 to 12, after so many `batches`. `report`
/// is told the batch and the typical error in moves, every thousand batches.
pub fn fit_weights(
    side: usize,
    metric: Metric,
    batches: usize,
    report: &dyn Fn(usize, f64),
) -> Option<Vec<u8>> {
    let layout = (4..=MAX_SIDE).contains(&side).then_some(WeightLayout { side })?;
    let mut weights = Width::best().vectorise(
        #[inline(always)]
        || match layout.is_small() {
            true => fit::<SMALL_SIDE, { area(SMALL_SIDE) }>(layout, metric, batches, report),
            false => fit::<MAX_SIDE, { area(MAX_SIDE) }>(layout, metric, batches, report),
        },
    );
    if layout.is_small() && metric == Metric::Single {
        hurry_far_tiles(layout, &mut weights);
    }
    Some(weights.into_iter().flat_map(i16::to_le_bytes).collect())
}

/// Adds a 32nd of a move for each tile's squared distance from home. A wide beam then leaves fewer
/// stragglers, which measured about 0.2% shorter on 7x7.
fn hurry_far_tiles(layout: WeightLayout, weights: &mut [i16]) {
    let (side, cells) = (layout.side, layout.cells());
    for (tile, cell) in (0..cells * cells).map(|index| (index / cells, index % cells)) {
        let legs = [(tile / side).abs_diff(cell / side), (tile % side).abs_diff(cell % side)];
        weights[layout.place(tile, cell)] += 8 * (legs[0].pow(2) + legs[1].pow(2)) as i16;
    }
}

#[inline(always)]
fn fit<const SIDE: usize, const AREA: usize>(
    layout: WeightLayout,
    metric: Metric,
    batches: usize,
    report: &dyn Fn(usize, f64),
) -> Vec<i16> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut model = Model::new(layout, metric, &mut rng);
    let mut rollouts: Vec<_> = (0..ROLLOUTS).map(|_| Rollout::new(layout, 0.0, &mut rng)).collect();
    let mut lessons = VecDeque::new();
    let mut turns = (0..ROLLOUTS).cycle();
    let mut squared_error = 0.0;
    // New lessons for each batch, and the size of the search for each. Larger searches give better
    // lessons but fewer, and the long games of a large board need many.
    let (fresh, width, depth) = match metric {
        Metric::Multi => (384, 6, 8),
        _ if layout.is_small() => (160, 20, 14),
        _ => (384, 8, 12),
    };
    for first in (0..batches).step_by(REFRESH) {
        let network = Network::new(layout, &model.rounded());
        let mut scorers = HashMap::new();
        let mut beam = Beam::new(width, metric);
        for batch in first..batches.min(first + REFRESH) {
            for turn in turns.by_ref().take(fresh) {
                let rollout = &mut rollouts[turn];
                let boards = [rollout.board.clone(), rollout.transposed()];
                let (rows, columns) = (rollout.board.rows, rollout.board.columns);
                let new_scorer = || NetworkScorer::<SIDE, AREA>::new(&network, rows, columns);
                let scorer = scorers.entry((rows, columns)).or_insert_with(new_scorer);
                beam.start(scorer.position(&rollout.board));
                lessons.push_back((
                    boards,
                    rollout.look_ahead(&mut beam, scorer, metric, depth, &mut rng),
                ));
                if rollout.is_done() {
                    // Estimates spread outwards from the goal, so the first boards lie near it.
                    *rollout = Rollout::new(layout, batch as f32 / RIPE, &mut rng);
                }
            }
            lessons.drain(..lessons.len().saturating_sub(MEMORY));
            for draw in 0..BATCH {
                let (boards, target) = &lessons[rng.random_range(0..lessons.len())];
                squared_error += f64::from(model.learn(&boards[draw % 2], *target).powi(2));
            }
            model.update(RATE * (1.0 - batch as f32 / batches as f32).min(batch as f32 / 50.0));
            if (batch + 1).is_multiple_of(1000) {
                let error = (std::mem::take(&mut squared_error) / (1000 * BATCH) as f64).sqrt();
                report(batch + 1, error);
            }
        }
    }
    model.rounded()
}
