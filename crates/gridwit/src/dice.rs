//! Random choices that a seed fixes on every platform and in every version.

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Draws from ChaCha8's raw output, which is specified. The sampling in `rand` may change.
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    /// The dice for the board with this `number`. They do not depend on the boards before it.
    pub(crate) fn new(seed: u64, number: u64) -> Self {
        Self::of_series(seed, 0, number)
    }

    /// The same in one of many `series` of a seed, which do not depend on each other.
    pub(crate) fn of_series(seed: u64, series: u64, number: u64) -> Self {
        let mut key = [0; 32];
        key[8..16].copy_from_slice(&series.to_le_bytes());
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(number);
        Self(generator)
    }

    /// One of the `count` numbers from 0, each equally likely.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        let count = count as u64;
        let fair = u64::MAX - u64::MAX % count;
        loop {
            let draw = self.0.next_u64();
            if draw < fair {
                return (draw % count) as usize;
            }
        }
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
