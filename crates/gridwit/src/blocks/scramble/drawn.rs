//! What each source of levels gives.

use std::ops::RangeInclusive;

use crate::blocks::puzzle::Puzzle;
use crate::dice::Dice;

/// A level, or that there was none.
pub(super) type Drawn = Result<Puzzle, Miss>;

pub(super) struct Miss {
    /// The greatest distance seen.
    pub(super) farthest: u32,
    /// Whether there is no level, rather than none found.
    pub(super) is_proven: bool,
}

/// One of `distances`, each equally likely, and none above `most` unless all are.
pub(super) fn aim(distances: &RangeInclusive<u32>, most: u32, dice: &mut Dice) -> u32 {
    let least = *distances.start();
    least + dice.below((most.clamp(least, *distances.end()) - least) as usize + 1) as u32
}
