//! Solving a board of up to 7x7 in one beam search, scored by a fitted network.
//!
//! There is one network each for 5x5, 6x6 and 7x7. Other shapes use the smallest that holds them,
//! and both metrics use the same. The weights are compiled in, so they need no table cache.

use std::sync::OnceLock;

use super::beam::Beam;
use super::layout::{MAX_SIDE, WeightLayout};
use super::network::{Fitted, Network, NetworkState};
use super::remainder::{Remainder, Spot};
use crate::runtime::{Budget, Stopped};
use crate::simd::Width;
use crate::tiles::Metric;

/// The most memory that a beam takes for each unit of its width: two layers, which may each be a
/// quarter over, and the candidates and history.
pub(super) const fn bytes_per_width(metric: Metric) -> usize {
    5 * size_of::<NetworkState>() / 2 + if matches!(metric, Metric::Single) { 350 } else { 500 }
}

/// Whether a network covers boards whose longer side is this.
pub(super) fn covers(longer_side: usize) -> bool {
    longer_side <= MAX_SIDE
}

/// The side of the smallest network.
const SMALLEST: usize = 5;

/// The smallest network that covers a board with this longer side.
pub(super) fn network(side: usize) -> &'static Network {
    static NETWORKS: [OnceLock<Network>; 3] = [const { OnceLock::new() }; 3];
    let layout = WeightLayout { side: side.max(SMALLEST) };
    NETWORKS[layout.side - SMALLEST].get_or_init(|| {
        let file = weights_file(layout);
        let pairs = file.as_chunks().0.iter();
        Network::new(layout, &Vec::from_iter(pairs.copied().map(i16::from_le_bytes)))
    })
}

#[cfg(not(gridwit_hosted))]
fn weights_file(layout: WeightLayout) -> &'static [u8] {
    const FILES: [&[u8]; 3] = [
        include_bytes!("weights/5x5.bin"),
        include_bytes!("weights/6x6.bin"),
        include_bytes!("weights/7x7.bin"),
    ];
    FILES[layout.side - SMALLEST]
}

/// The weights would more than double the download, so each file waits until a board needs it.
#[cfg(gridwit_hosted)]
fn weights_file(layout: WeightLayout) -> Vec<u8> {
    crate::runtime::asset(&format!("{0}x{0}.bin", layout.side), layout.len() * size_of::<i16>())
}

/// Solves `board`, or leaves it unsolved if the beam gets stuck. Counts the positions expanded in
/// `nodes`.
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
    let network = network(rows.max(columns));
    let scorer = Fitted::new(network, rows, columns);
    let root = network.position(&embed(board, network.layout()));
    let mut beam = Beam::new(width, metric);
    let path = Width::best().vectorise(
        #[inline(always)]
        || beam.solve(&scorer, root, &|| budget.check().is_err()),
    );
    *nodes += beam.expanded();
    let Some(path) = path else { return budget.check() };
    board.walk(&path);
    Ok(())
}

/// The tiles of the network's square, with `board` in its top left and the other tiles at home.
pub(super) fn embed(board: &Remainder, layout: WeightLayout) -> Vec<u8> {
    let cell = |spot: Spot| spot.row as usize * layout.side + spot.column as usize;
    let mut tiles: Vec<_> = (0..layout.cells() as u8).collect();
    for spot in board.spots() {
        tiles[cell(spot)] = cell(board.home(spot)) as u8;
    }
    tiles[cell(board.blank())] = layout.cells() as u8;
    tiles
}
