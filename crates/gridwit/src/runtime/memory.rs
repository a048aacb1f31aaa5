//! How much memory this process may give to large jobs, and how much of it they have taken.
//!
//! A container does not refuse memory: it kills the process that touches too much. So large jobs
//! [reserve](Reservation) their share in advance. Under `ulimit` the system does refuse, so their
//! allocations are [fallible](filled) as well. Sizes are 64-bit on every target.

use std::sync::{Mutex, OnceLock};

use bytemuck::Zeroable;

use super::{limits, lock};

/// A smaller job is done sooner than the limits are read.
const TRIFLE: u64 = 1 << 20;

/// The bytes of all reservations in this process.
static RESERVED: Mutex<u64> = Mutex::new(0);

/// This many bytes could not be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfMemory {
    pub(crate) needed: u64,
}

/// The bytes that tables and large jobs may take: three quarters of the tightest limit.
pub(crate) fn usable_memory() -> u64 {
    static USABLE: OnceLock<u64> = OnceLock::new();
    let limit = || limits::tightest_limit().unwrap_or(u64::MAX).min(isize::MAX as u64);
    *USABLE.get_or_init(|| limit() / 4 * 3)
}

/// What reservations have left of [`usable_memory`].
pub(crate) fn free_memory() -> u64 {
    usable_memory().saturating_sub(*lock(&RESERVED))
}

/// Whether a job that takes `bytes` may start. The system is asked too, since the program around
/// the library may have taken more since the limits were read.
pub(crate) fn has_room_for(bytes: u64) -> bool {
    bytes <= TRIFLE || (bytes <= free_memory() && limits::would_grant(bytes))
}

/// A share of [`usable_memory`], given back when dropped.
pub(crate) struct Reservation(u64);

impl Reservation {
    pub(crate) fn new(bytes: u64) -> Result<Self, OutOfMemory> {
        let mut reserved = lock(&RESERVED);
        let sum = reserved.checked_add(bytes).filter(|&sum| sum <= usable_memory());
        *reserved = sum.ok_or(OutOfMemory { needed: bytes })?;
        Ok(Self(bytes))
    }

    /// For memory that will be allocated bit by bit and cannot fail: the system is asked first.
    pub(crate) fn for_heap(bytes: u64) -> Result<Self, OutOfMemory> {
        match bytes {
            ..=TRIFLE => Ok(Self(0)),
            _ if has_room_for(bytes) => Self::new(bytes),
            _ => Err(OutOfMemory { needed: bytes }),
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        *lock(&RESERVED) -= self.0;
    }
}

/// `vec![0; len]`, but an error if the system refuses. Its pages cost nothing until they are used.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>, OutOfMemory> {
    bytemuck::try_zeroed_vec(len).map_err(|()| OutOfMemory::of::<T>(len))
}

/// `vec![value; len]`, but an error if the system refuses.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut list = Vec::new();
    reserve(&mut list, len)?;
    list.resize(len, value);
    Ok(list)
}

/// `items.collect()`, but an error if the system refuses room for the most that there may be.
pub(crate) fn collected<T>(items: impl Iterator<Item = T>) -> Result<Vec<T>, OutOfMemory> {
    let (mut list, (fewest, most)) = (Vec::new(), items.size_hint());
    reserve(&mut list, most.unwrap_or(fewest))?;
    list.extend(items);
    Ok(list)
}

/// `list.reserve(more)`, but an error if the system refuses.
#[inline]
pub(crate) fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    list.try_reserve(more).map_err(|_| OutOfMemory::of::<T>(list.len().saturating_add(more)))
}

impl OutOfMemory {
    #[cold]
    fn of<T>(len: usize) -> Self {
        Self { needed: (len as u64).saturating_mul(size_of::<T>() as u64) }
    }
}
