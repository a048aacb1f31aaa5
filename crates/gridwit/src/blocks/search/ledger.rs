//! Keeping a search within its memory: every large allocation is charged before it is made.

use std::ops::{Deref, DerefMut};
use std::sync::Mutex;

use crate::blocks::Limit;
use crate::runtime::lock;
use crate::runtime::memory::Reservation;

/// The process's share is reserved in steps of this many bytes, and the first step is free.
const STEP: u64 = 4 << 20;

/// The bytes that one search has taken, and may take.
pub(super) struct Ledger {
    limit: u64,
    accounts: Mutex<Accounts>,
}

#[derive(Default)]
struct Accounts {
    heap: u64,
    /// [`Pages`](crate::runtime::Pages) make their own reservations.
    pages: u64,
    reservations: Vec<Reservation>,
}

impl Ledger {
    /// A ledger for `memory` bytes, of which an eighth is left for the allocator's own waste.
    pub(super) fn new(memory: u64) -> Self {
        Self { limit: memory - memory / 8, accounts: Mutex::default() }
    }

    pub(super) fn limit(&self) -> u64 {
        self.limit
    }

    pub(super) fn free(&self) -> u64 {
        let accounts = lock(&self.accounts);
        self.limit - accounts.heap - accounts.pages
    }

    fn charge_heap(&self, bytes: u64) -> Result<(), Limit> {
        let mut accounts = lock(&self.accounts);
        if bytes > self.limit - accounts.heap - accounts.pages {
            return Err(Limit::Memory);
        }
        while (accounts.reservations.len() as u64 + 1) * STEP < accounts.heap + bytes {
            accounts.reservations.push(Reservation::new(STEP).map_err(|_| Limit::Memory)?);
        }
        accounts.heap += bytes;
        Ok(())
    }

    fn refund_heap(&self, bytes: u64) {
        let mut accounts = lock(&self.accounts);
        accounts.heap -= bytes;
        let needed = (accounts.heap / STEP + 1) as usize;
        accounts.reservations.truncate(needed);
    }

    /// Charges `bytes` of pages, until the result is dropped.
    pub(super) fn charge_pages(&self, bytes: u64) -> Result<PageCharge<'_>, Limit> {
        let mut accounts = lock(&self.accounts);
        if bytes > self.limit - accounts.heap - accounts.pages {
            return Err(Limit::Memory);
        }
        accounts.pages += bytes;
        Ok(PageCharge { ledger: self, bytes })
    }
}

pub(super) struct PageCharge<'a> {
    ledger: &'a Ledger,
    bytes: u64,
}

impl Drop for PageCharge<'_> {
    fn drop(&mut self) {
        lock(&self.ledger.accounts).pages -= self.bytes;
    }
}

/// A vector whose room is charged to a [`Ledger`].
pub(super) struct List<'a, T> {
    ledger: &'a Ledger,
    items: Vec<T>,
    /// The items that have been charged for.
    room: usize,
}

impl<'a, T: Copy> List<'a, T> {
    pub(super) fn new(ledger: &'a Ledger) -> Self {
        Self { ledger, items: Vec::new(), room: 0 }
    }

    pub(super) fn ledger(&self) -> &'a Ledger {
        self.ledger
    }

    /// Makes room for exactly `more` items, unless it has that.
    pub(super) fn reserve_exact(&mut self, more: usize) -> Result<(), Limit> {
        let room = self.items.len() + more;
        if room > self.room {
            self.ledger.charge_heap((room - self.room) as u64 * size_of::<T>() as u64)?;
            self.room = room;
        }
        self.items.try_reserve_exact(more).map_err(|_| Limit::Memory)
    }

    /// Makes room for `more` items. It grows by half at least, so that many calls cost little.
    #[inline]
    fn reserve(&mut self, more: usize) -> Result<(), Limit> {
        let is_full = self.items.len() + more > self.room.min(self.items.capacity());
        if is_full { self.reserve_exact(more.max(self.items.len() / 2).max(4)) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn push(&mut self, item: T) -> Result<(), Limit> {
        self.reserve(1).map(|()| self.items.push(item))
    }

    #[inline]
    pub(super) fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<(), Limit> {
        self.reserve(items.len()).map(|()| self.items.extend(items))
    }

    /// Makes it `len` copies of `item`.
    pub(super) fn refill(&mut self, len: usize, item: T) -> Result<(), Limit> {
        self.items.clear();
        self.reserve_exact(len).map(|()| self.items.resize(len, item))
    }

    pub(super) fn clear(&mut self) {
        self.items.clear();
    }

    pub(super) fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.items.retain(keep);
    }

    /// The items, no longer charged.
    pub(super) fn into_vec(mut self) -> Vec<T> {
        std::mem::take(&mut self.items)
    }
}

impl<T> Drop for List<'_, T> {
    fn drop(&mut self) {
        if self.room > 0 {
            self.ledger.refund_heap(self.room as u64 * size_of::<T>() as u64);
        }
    }
}

impl<T> Deref for List<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for List<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
