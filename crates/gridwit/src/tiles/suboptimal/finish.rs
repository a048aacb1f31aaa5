//! Solving a board of up to 12x12 in one beam search, scored by a fitted network.

use super::beam::{Beam, Scorer};
use super::network::{LargeScorer, Network, SMALL_SIDE, SmallScorer};
use super::remainder::Remainder;
use crate::Direction;
use crate::runtime::{Budget, Stopped};
use crate::simd::Width;
use crate::tiles::Metric;

/// The most memory that a beam takes for each unit of its width, on boards with this longer side:
/// two layers, which may each be a quarter over, and the candidates and history.
pub(super) const fn bytes_per_width(side: usize, metric: Metric) -> usize {
    let (node, candidates) = match side {
        ..=SMALL_SIDE => (size_of::<<SmallScorer as Scorer>::Node>(), 150),
        _ => (size_of::<<LargeScorer as Scorer>::Node>(), 350),
    };
    5 * node / 2 + 350 + if matches!(metric, Metric::Single) { 0 } else { candidates }
}

/// Solves `board`, or as much of it as the beam does before it gets stuck. Counts the positions
/// expanded in `nodes`.
pub(super) fn run(
    board: &mut Remainder,
    width: usize,
    metric: Metric,
    budget: &Budget,
    nodes: &mut u64,
) -> Result<(), Stopped> {
    if board.distance() == 0 {
        return Ok(());
    }
    board.face(|board| board.home(board.blank()));
    let (rows, columns) = (board.rows() as usize, board.columns() as usize);
    let network = Network::built_in(rows.max(columns), metric);
    let square = network.square(board);
    let path = if network.is_small() {
        let scorer = SmallScorer::new(network, rows, columns);
        search(&scorer, scorer.position(&square), Beam::new(width, metric), budget, nodes)
    } else {
        let scorer = LargeScorer::new(network, rows, columns);
        search(&scorer, scorer.position(&square), Beam::new(width, metric), budget, nodes)
    };
    board.walk(&path?);
    Ok(())
}

/// The way to the goal, or else to the best position at which the beam got stuck.
fn search<G: Scorer>(
    scorer: &G,
    root: G::Node,
    mut beam: Beam<G>,
    budget: &Budget,
    nodes: &mut u64,
) -> Result<Vec<Direction>, Stopped> {
    let path = Width::best().vectorise(
        #[inline(always)]
        || beam.solve(scorer, root, &|| budget.check().is_err()),
    );
    *nodes += beam.expanded();
    match path {
        Some(path) => Ok(path),
        None => budget.check().map(|()| beam.best().map_or(Vec::new(), |best| beam.path_to(best))),
    }
}
