//! A set of keys that is meant to stay in the cache: open addressing at a low load, where telling
//! a new key from an old one takes no branch.

use super::encoding::Key;
use super::ledger::{Ledger, List};
use super::mover::Tag;
use crate::blocks::Limit;

/// The first word of a slot without a key.
const VACANT: u64 = u64::MAX;
/// The keys that are inserted between two looks at the load.
const RUN: usize = 256;

/// The top bits choose a layer's part, and the low half a slot.
#[inline(always)]
pub(super) fn hash<const N: usize>(key: &Key<N>) -> u64 {
    key.iter().fold(0x243f_6a88_85a3_08d3, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}

pub(super) struct Set<'a, const N: usize> {
    slots: List<'a, Key<N>>,
    len: usize,
}

impl<'a, const N: usize> Set<'a, N> {
    /// Slots for each key that is expected; the set grows when it has only half as many. Long keys
    /// cost more in room than in probes.
    const SPREAD: usize = if N <= 2 { 6 } else { 3 };

    pub(super) fn new(ledger: &'a Ledger) -> Self {
        Self { slots: List::new(ledger), len: 0 }
    }

    /// Empties the set, and sizes it for `expected` keys.
    pub(super) fn reset(&mut self, expected: usize) -> Result<(), Limit> {
        self.len = 0;
        self.slots.refill((expected + 8) * Self::SPREAD, [VACANT; N])
    }

    /// The slot that holds `key`, or else the one where it belongs.
    #[inline(always)]
    fn find(slots: &[Key<N>], key: &Key<N>) -> usize {
        let mut slot = ((u64::from(hash(key) as u32) * slots.len() as u64) >> 32) as usize;
        loop {
            let held = &slots[slot];
            let difference =
                (0..N).fold(0, |difference, word| difference | (held[word] ^ key[word]));
            // Only a vacant slot has the top bit, which here clears the difference.
            if difference & !((held[0] as i64 >> 63) as u64) == 0 {
                return slot;
            }
            slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
        }
    }

    pub(super) fn contains(&self, key: &Key<N>) -> bool {
        self.slots[Self::find(&self.slots, key)][0] != VACANT
    }

    /// Adds `keys`, of which none is in the set or comes twice.
    pub(super) fn add(&mut self, keys: &[Key<N>]) -> Result<(), Limit> {
        self.make_room(keys.len())?;
        let slots = &mut *self.slots;
        keys.iter().for_each(|key| slots[Self::find(slots, key)] = *key);
        self.len += keys.len();
        Ok(())
    }

    /// Adds `keys`, and appends to `new` those that were not in the set.
    pub(super) fn sift(&mut self, keys: &[Key<N>], new: &mut List<Key<N>>) -> Result<(), Limit> {
        self.sift_tagged(keys, &[], new, &mut List::new(self.slots.ledger()))
    }

    /// [`sift`](Self::sift), which also hands on the `tags` of the new keys, if they have any.
    pub(super) fn sift_tagged(
        &mut self,
        keys: &[Key<N>],
        tags: &[Tag],
        new: &mut List<Key<N>>,
        new_tags: &mut List<Tag>,
    ) -> Result<(), Limit> {
        let (mut found, mut tags) = ([0_u8; RUN], tags.chunks(RUN));
        for keys in keys.chunks(RUN) {
            self.make_room(keys.len())?;
            let (slots, mut count) = (&mut *self.slots, 0);
            for (place, key) in keys.iter().enumerate() {
                let slot = &mut slots[Self::find(slots, key)];
                found[count % RUN] = place as u8;
                count += (slot[0] >> 63) as usize;
                *slot = *key;
            }
            self.len += count;
            new.extend(found[..count].iter().map(|&place| keys[usize::from(place)]))?;
            if let Some(tags) = tags.next() {
                new_tags.extend(found[..count].iter().map(|&place| tags[usize::from(place)]))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn make_room(&mut self, more: usize) -> Result<(), Limit> {
        if (self.len + more) * Self::SPREAD < self.slots.len() * 2 {
            Ok(())
        } else {
            self.grow(more)
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), Limit> {
        let mut old = std::mem::replace(self, Self::new(self.slots.ledger())).slots;
        old.retain(|key| key[0] != VACANT);
        self.reset(old.len() + more)?;
        self.add(&old)
    }
}
