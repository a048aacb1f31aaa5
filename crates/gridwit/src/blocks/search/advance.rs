//! From two layers of a breadth-first search to the next.
//!
//! Every move can be undone, so a child that is not new is in one of the last two layers (Korf's
//! frontier search). A small layer's children are sifted as they come. A large one's are first
//! dealt into bins by their hash, and each bin is then sifted against its own part of the layers
//! (hash-based delayed duplicate detection, Korf 2004, but in memory). So memory is read and
//! written in order, and threads share nothing. When the bins are full before the layer is done,
//! it takes several rounds.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::encoding::{Key, Pattern};
use super::layer::{Layer, part_of};
use super::ledger::{Ledger, List, PageCharge};
use super::mover::{Mover, Tag};
use super::set::Set;
use crate::blocks::Limit;
use crate::blocks::job::Job;
use crate::runtime::{Pages, lock};

/// The bytes of one part of a layer. A set of three such parts about fills the second-level cache.
const PART_BYTES: usize = if cfg!(test) { 256 } else { 32 << 10 };
/// Dealing into more bins than `2^MOST_BITS` is slower than sifting in larger sets.
const MOST_BITS: u32 = 11;
/// A thread takes the parents of about so many children at a time.
const CHUNK: usize = if cfg!(test) { 64 } else { 1 << 14 };

/// What all the searches for one puzzle share.
#[derive(Clone, Copy)]
pub(super) struct Means<'a, const N: usize> {
    pub(super) mover: &'a dyn Mover<N>,
    pub(super) ledger: &'a Ledger,
    pub(super) job: &'a Job<'a>,
}

/// What is wanted of the next layer.
#[derive(Clone, Copy, Default)]
pub(super) struct Wishes<'a, const N: usize> {
    /// The first child that matches is given in place of the layer.
    pub(super) goal: Option<Pattern<N>>,
    /// Children that fail this test are left out. They must fail it in later layers too.
    pub(super) keep: Option<&'a (dyn Fn(&Key<N>) -> bool + Sync)>,
}

pub(super) enum Advanced<'a, const N: usize> {
    Layer(Layer<'a, N>),
    Goal(Key<N>),
}

/// The room in which layers are made. It is kept from one to the next.
pub(super) struct Workshop<'a, const N: usize> {
    means: Means<'a, N>,
    set: Set<'a, N>,
    new: List<'a, Key<N>>,
    bins: Vec<Mutex<Bins<'a, N>>>,
    /// The children of each position in the last layer.
    branching: f64,
    /// The positions whose children have been made.
    pub(super) expanded: u64,
}

/// One thread's children, by their part.
struct Bins<'a, const N: usize> {
    pages: Pages,
    _charge: PageCharge<'a>,
    /// The keys that each bin holds, and may hold.
    counts: Vec<usize>,
    size: usize,
    /// Children whose bin was full.
    spilled: List<'a, Key<N>>,
}

impl<'a, const N: usize> Bins<'a, N> {
    fn new(ledger: &'a Ledger, bytes: u64) -> Result<Self, Limit> {
        let _charge = ledger.charge_pages(Pages::footprint(bytes))?;
        let pages = Pages::zeroed(bytes).map_err(|_| Limit::Memory)?;
        Ok(Self { pages, _charge, counts: Vec::new(), size: 0, spilled: List::new(ledger) })
    }

    /// Divides the room between `parts` empty bins.
    fn divide(&mut self, parts: usize) -> Result<(), Limit> {
        let most = self.pages.len() / size_of::<Key<N>>() / parts;
        // With an odd size, the bins' ends fall in different sets of the cache.
        self.size = most.checked_sub(1).ok_or(Limit::Memory)? | 1;
        self.counts = vec![0; parts];
        self.spilled.clear();
        Ok(())
    }

    fn deal(&mut self, keys: &[Key<N>]) -> Result<(), Limit> {
        let room = bytemuck::cast_slice_mut::<_, u64>(&mut self.pages).as_chunks_mut::<N>().0;
        let (counts, size) = (&mut self.counts[..], self.size);
        let bits = counts.len().ilog2();
        for key in keys {
            let part = part_of(key, bits);
            if counts[part] < size {
                room[part * size + counts[part]] = *key;
                counts[part] += 1;
            } else {
                self.spilled.push(*key)?;
            }
        }
        Ok(())
    }

    fn bin(&self, part: usize) -> &[Key<N>] {
        let room = bytemuck::cast_slice::<_, u64>(&self.pages).as_chunks::<N>().0;
        &room[part * self.size..][..self.counts[part]]
    }

    /// Empties the bins, and deals again what was spilled. Says whether there was any.
    fn begin_round(&mut self) -> Result<bool, Limit> {
        self.counts.fill(0);
        let empty = List::new(self.spilled.ledger());
        let spilled = std::mem::replace(&mut self.spilled, empty);
        self.deal(&spilled).map(|()| !spilled.is_empty())
    }
}

impl<'a, const N: usize> Workshop<'a, N> {
    pub(super) fn new(means: Means<'a, N>) -> Self {
        let (set, new) = (Set::new(means.ledger), List::new(means.ledger));
        Self { means, set, new, bins: Vec::new(), branching: 1.0, expanded: 0 }
    }

    /// About how many children a layer of `len` positions has.
    pub(super) fn children_of(&self, len: usize) -> f64 {
        len as f64 * self.branching
    }

    /// About how many positions follow layers of `before` and `last`.
    pub(super) fn forecast(&self, before: usize, last: usize) -> usize {
        let growth = last as f64 / before.max(1) as f64;
        (last as f64 * growth.min(self.branching)) as usize
    }

    /// The bytes that the bins hold on to.
    pub(super) fn bin_bytes(&self) -> u64 {
        self.bins.iter().map(|bins| lock(bins).pages.len() as u64).sum()
    }

    /// Gives back the room of the bins.
    pub(super) fn tidy(&mut self) {
        self.bins.clear();
    }

    /// The layer after `before` and `last`. After a failure those two may have lost keys.
    pub(super) fn advance(
        &mut self,
        before: &mut Layer<'a, N>,
        last: &mut Layer<'a, N>,
        wishes: Wishes<N>,
    ) -> Result<Advanced<'a, N>, Limit> {
        self.means.job.check()?;
        let next = self.forecast(before.len(), last.len());
        let parts = next.max(last.len()).saturating_mul(size_of::<Key<N>>()) / PART_BYTES;
        let bits = match parts.checked_ilog2().unwrap_or(0).min(MOST_BITS) {
            // Regrouping is not worth a small change.
            bits if bits.abs_diff(last.bits()) < 2 && bits != MOST_BITS => last.bits(),
            bits => bits,
        };
        before.regroup(bits)?;
        last.regroup(bits)?;
        if bits == 0 {
            let tags = last.take_tags();
            self.at_once(
                &before.parts()[0],
                &last.parts()[0],
                tags.as_deref().unwrap_or(&[]),
                next,
                wishes,
            )
        } else {
            self.provide_bins(last, next)?;
            self.in_rounds(before, last, wishes)
        }
    }

    fn at_once(
        &mut self,
        before: &[Key<N>],
        last: &[Key<N>],
        tags: &[Tag],
        next: usize,
        wishes: Wishes<N>,
    ) -> Result<Advanced<'a, N>, Limit> {
        self.set.reset(before.len() + last.len() + next)?;
        self.set.add(before)?;
        self.set.add(last)?;
        self.new.clear();
        let (set, new) = (&mut self.set, &mut self.new);
        self.expanded += last.len() as u64;
        let mut new_tags = List::new(self.means.ledger);
        new_tags.reserve_exact(next.min(PART_BYTES) * 2)?;
        let sift = |keys: &[Key<N>], tags: &[Tag]| set.sift_tagged(keys, tags, new, &mut new_tags);
        let (goal, children) = expand(self.means, last, tags, wishes, sift)?;
        if let Some(key) = goal {
            return Ok(Advanced::Goal(key));
        }
        self.branching = children as f64 / last.len().max(1) as f64;
        wishes.keep.into_iter().for_each(|keep| new.retain(keep));
        let layer = Layer::of(self.means.ledger, new)?;
        Ok(Advanced::Layer(if new_tags.len() == new.len() {
            layer.with_tags(new_tags)
        } else {
            layer
        }))
    }

    /// Sees to bins for the children of `last`, which leave room for `next` new positions.
    fn provide_bins(&mut self, last: &Layer<N>, next: usize) -> Result<(), Limit> {
        let (ledger, key, parts) =
            (self.means.ledger, size_of::<Key<N>>() as u64, last.parts().len());
        let threads = self.means.job.budget.threads.min(parts / 2) as u64;
        // Each round puts three layers in sets again, which is little beside eight of children.
        let children = (self.children_of(last.len()) * 1.1).min(8.0 * last.len().max(next) as f64);
        let wanted = (children as u64 + 64 * parts as u64 * threads).saturating_mul(key);
        let (held, room) = (self.bin_bytes(), ledger.free() + self.bin_bytes());
        let most = (room.saturating_sub((next as u64).saturating_mul(key)) / 4 * 3).max(room / 8);
        if held < wanted.min(most / 2) || held > most || self.bins.len() as u64 != threads {
            self.bins.clear();
            let mut bytes = (wanted + wanted / 2).min(most) / threads;
            while Pages::footprint(bytes) > most / threads && bytes > 0 {
                bytes = bytes / 8 * 7;
            }
            for _ in 0..threads {
                self.bins.push(Mutex::new(Bins::new(ledger, bytes / key * key)?));
            }
        }
        self.bins.iter().try_for_each(|bins| lock(bins).divide(parts))
    }

    fn in_rounds(
        &mut self,
        before: &Layer<'a, N>,
        last: &Layer<'a, N>,
        wishes: Wishes<N>,
    ) -> Result<Advanced<'a, N>, Limit> {
        let (means, bins) = (self.means, &self.bins);
        let budget = means.job.budget.with_threads(bins.len());
        let size = (CHUNK as f64 / self.branching.max(1.0)) as usize;
        let chunks = Vec::from_iter(last.parts().iter().flat_map(|part| part.chunks(size.max(1))));
        let (taken, is_over) = (AtomicUsize::new(0), AtomicBool::new(false));
        let new = Vec::from_iter(last.parts().iter().map(|_| Mutex::new(List::new(means.ledger))));
        let mut children = 0;
        loop {
            let dealt = budget.on_each_thread(|thread| {
                let (mut bins, mut tally) = (lock(&bins[thread]), (None, 0, 0));
                while bins.spilled.is_empty() && !is_over.load(Relaxed) {
                    let Some(chunk) = chunks.get(taken.fetch_add(1, Relaxed)) else { break };
                    let result = expand(means, chunk, &[], wishes, |keys, _| bins.deal(keys));
                    if !matches!(result, Ok((None, _))) {
                        is_over.store(true, Relaxed);
                    }
                    let (goal, count) = result?;
                    tally = (goal, tally.1 + count, tally.2 + chunk.len() as u64);
                }
                Ok(tally)
            });
            self.expanded += dealt.iter().flatten().map(|tally| tally.2).sum::<u64>();
            if let Some(key) = dealt.iter().flatten().find_map(|tally| tally.0) {
                return Ok(Advanced::Goal(key));
            }
            children +=
                dealt.into_iter().map(|tally| Ok(tally?.1)).sum::<Result<usize, Limit>>()?;

            let mut guards = Vec::from_iter(bins.iter().map(lock));
            let (all, part) =
                (Vec::from_iter(guards.iter().map(|bins| &**bins)), AtomicUsize::new(0));
            let sifted = budget.on_each_thread(|_| {
                let mut room = (Set::new(means.ledger), List::new(means.ledger));
                let mut parts = std::iter::repeat_with(|| part.fetch_add(1, Relaxed));
                parts.by_ref().take_while(|&part| part < new.len()).try_for_each(|part| {
                    means.job.check()?;
                    let old = [&*before.parts()[part], &last.parts()[part]];
                    let bins = all.iter().map(|bins| bins.bin(part));
                    sift_part(old, bins, &mut lock(&new[part]), wishes, &mut room)
                })
            });
            sifted.into_iter().collect::<Result<(), Limit>>()?;
            let mut goes_on = taken.load(Relaxed) < chunks.len();
            for bins in &mut guards {
                goes_on |= bins.begin_round()?;
            }
            if !goes_on {
                break;
            }
        }
        self.branching = children as f64 / last.len().max(1) as f64;
        let parts =
            new.iter().map(|part| std::mem::replace(&mut *lock(part), List::new(means.ledger)));
        Ok(Advanced::Layer(Layer::new(parts.collect())))
    }
}

/// Gives the children of `parents` to `take` until one meets the goal. Returns that one, and how
/// many there were.
fn expand<const N: usize>(
    means: Means<N>,
    parents: &[Key<N>],
    tags: &[Tag],
    wishes: Wishes<N>,
    mut take: impl FnMut(&[Key<N>], &[Tag]) -> Result<(), Limit>,
) -> Result<(Option<Key<N>>, usize), Limit> {
    let (mut found, mut count, mut unchecked) = (None, 0, CHUNK / 2);
    let ending = means.mover.expand(parents, tags, &mut |children, tags| {
        (count, unchecked) = (count + children.len(), unchecked + children.len() * N);
        if unchecked >= CHUNK {
            unchecked = 0;
            means.job.check()?;
        }
        if let Some(goal) = wishes.goal
            && children.iter().fold(false, |any, key| any | goal.matches(key))
        {
            found = children.iter().copied().find(|key| goal.matches(key));
            // Any failure ends the mover's work, and this one goes no further.
            return Err(Limit::Cancelled);
        }
        take(children, tags)
    });
    if found.is_some() { Ok((found, count)) } else { ending.map(|()| (None, count)) }
}

/// Adds to `new` the keys in `bins` that are neither there nor in the `old` layers' parts.
fn sift_part<'k, const N: usize>(
    old: [&[Key<N>]; 2],
    bins: impl Iterator<Item = &'k [Key<N>]> + Clone,
    new: &mut List<Key<N>>,
    wishes: Wishes<N>,
    (set, found): &mut (Set<N>, List<Key<N>>),
) -> Result<(), Limit> {
    let children: usize = bins.clone().map(<[_]>::len).sum();
    if children == 0 {
        return Ok(());
    }
    set.reset(old[0].len() + old[1].len() + new.len() + old[1].len().min(children))?;
    [old[0], old[1], new].into_iter().try_for_each(|keys| set.add(keys))?;
    found.clear();
    bins.into_iter().try_for_each(|keys| set.sift(keys, found))?;
    wishes.keep.into_iter().for_each(|keep| found.retain(keep));
    new.reserve_exact(found.len())?;
    new.extend(found.iter().copied())
}
