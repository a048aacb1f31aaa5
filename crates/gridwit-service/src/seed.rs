//! A seed for those who give none.

use std::hash::{BuildHasher, RandomState};

/// 53 bits from the system, which a reader of JSON keeps exactly even if its numbers are
/// floating-point. WebAssembly has no such source, so a front there must pass a seed.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> (u64::BITS - f64::MANTISSA_DIGITS)
}
