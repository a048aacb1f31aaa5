//! The positions at one distance, in parts by their hash. Equal keys fall in the same part of
//! every layer, so layers are compared part by part, within the cache.

use super::encoding::Key;
use super::ledger::{Ledger, List};
use super::mover::Tag;
use super::set::{Set, hash};
use crate::blocks::Limit;
use crate::blocks::job::Job;

/// The part of `key` among `2^bits`.
#[inline(always)]
pub(super) fn part_of<const N: usize>(key: &Key<N>, bits: u32) -> usize {
    (hash(key) >> 32 >> (32 - bits)) as usize
}

pub(super) struct Layer<'a, const N: usize> {
    /// A power of two of them.
    parts: Vec<List<'a, Key<N>>>,
    len: usize,
    /// Only a layer in one part has any.
    tags: Option<List<'a, Tag>>,
}

impl<'a, const N: usize> Layer<'a, N> {
    /// There must be a power of two of `parts`, each with its own keys and none twice.
    pub(super) fn new(parts: Vec<List<'a, Key<N>>>) -> Self {
        Self { len: parts.iter().map(|part| part.len()).sum(), parts, tags: None }
    }

    pub(super) fn of(ledger: &'a Ledger, keys: &[Key<N>]) -> Result<Self, Limit> {
        let mut part = List::new(ledger);
        part.extend(keys.iter().copied())?;
        Ok(Self::new(vec![part]))
    }

    /// The same layer, which is in one part, with a tag for each key.
    pub(super) fn with_tags(self, tags: List<'a, Tag>) -> Self {
        Self { tags: Some(tags), ..self }
    }

    /// The keys' tags, which are needed only once.
    pub(super) fn take_tags(&mut self) -> Option<List<'a, Tag>> {
        self.tags.take()
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> u64 {
        self.len as u64 * size_of::<Key<N>>() as u64
    }

    pub(super) fn bits(&self) -> u32 {
        self.parts.len().ilog2()
    }

    pub(super) fn parts(&self) -> &[List<'a, Key<N>>] {
        &self.parts
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &Key<N>> {
        self.parts.iter().flat_map(|part| part.iter())
    }

    pub(super) fn contains(&self, key: &Key<N>) -> bool {
        let part = &self.parts[part_of(key, self.bits())];
        part.iter().fold(false, |is_found, own| is_found | (own == key))
    }

    /// Puts the keys in `2^bits` parts. After a failure the layer has lost keys.
    pub(super) fn regroup(&mut self, bits: u32) -> Result<(), Limit> {
        if bits == self.bits() {
            return Ok(());
        }
        self.tags = None;
        let ledger = self.parts[0].ledger();
        let mut parts = Vec::from_iter((0..1 << bits).map(|_| List::new(ledger)));
        let mut counts = vec![0; parts.len()];
        self.keys().for_each(|key| counts[part_of(key, bits)] += 1);
        for old in std::mem::replace(&mut self.parts, vec![List::new(ledger)]) {
            for key in old.iter() {
                let part = part_of(key, bits);
                if parts[part].is_empty() {
                    parts[part].reserve_exact(counts[part])?;
                }
                parts[part].push(*key)?;
            }
        }
        self.parts = parts;
        Ok(())
    }

    /// The least key that both layers have.
    pub(super) fn least_common(&self, other: &Self, job: &Job) -> Result<Option<Key<N>>, Limit> {
        let (few, many) = if self.bits() <= other.bits() { (self, other) } else { (other, self) };
        let shares = many.parts.chunks(many.parts.len() / few.parts.len());
        let found = job.budget.map(few.parts.iter().zip(shares), |(own, others)| {
            job.check()?;
            let mut set = Set::new(own.ledger());
            set.reset(own.len())?;
            set.add(own)?;
            Ok(others.iter().flat_map(|part| part.iter()).filter(|key| set.contains(key)).min())
        })?;
        Ok(found.into_iter().flatten().min().copied())
    }
}
