//! The networks that come with the library.
//!
//! Each metric has one for 5x5, 6x6, 7x7 and 12x12. A board uses the smallest that holds it. The
//! weights are compiled in, so they need no table cache.

use std::sync::OnceLock;

use super::Network;
use super::layout::{MAX_SIDE, WeightLayout};
use crate::tiles::Metric;

const SIDES: [usize; 4] = [5, 6, 7, MAX_SIDE];

impl Network {
    /// The network for boards with this longer side, which is at most [`MAX_SIDE`].
    pub(crate) fn built_in(side: usize, metric: Metric) -> &'static Self {
        static NETWORKS: [[OnceLock<Network>; 4]; 2] =
            [const { [const { OnceLock::new() }; 4] }; 2];
        let size = SIDES.partition_point(|&own| own < side);
        NETWORKS[metric as usize][size].get_or_init(|| {
            let file = weights_file(size, metric);
            let weights =
                Vec::from_iter(file.as_chunks().0.iter().copied().map(i16::from_le_bytes));
            Self::new(WeightLayout { side: SIDES[size] }, &weights)
        })
    }
}

#[cfg(not(gridwit_hosted))]
fn weights_file(size: usize, metric: Metric) -> &'static [u8] {
    static FILES: [[&[u8]; 4]; 2] = [
        [
            include_bytes!("weights/5x5.bin"),
            include_bytes!("weights/6x6.bin"),
            include_bytes!("weights/7x7.bin"),
            include_bytes!("weights/12x12.bin"),
        ],
        [
            include_bytes!("weights/5x5-multi.bin"),
            include_bytes!("weights/6x6-multi.bin"),
            include_bytes!("weights/7x7-multi.bin"),
            include_bytes!("weights/12x12-multi.bin"),
        ],
    ];
    FILES[metric as usize][size]
}

/// The weights are several times the first download, so each file waits until a board needs it.
#[cfg(gridwit_hosted)]
fn weights_file(size: usize, metric: Metric) -> Vec<u8> {
    let (side, suffix) = (SIDES[size], if metric == Metric::Multi { "-multi" } else { "" });
    let bytes = WeightLayout { side }.len() * size_of::<i16>();
    crate::runtime::asset(&format!("{side}x{side}{suffix}.bin"), bytes)
}
