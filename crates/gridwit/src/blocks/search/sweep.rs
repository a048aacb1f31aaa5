//! Breadth-first search from some positions, a layer at a time, and the way back to them.
//!
//! No position records its parent: that is whichever of its children is in the layer before. A
//! large search keeps only every so many of its old layers, and bridges each gap with a small
//! search of its own (divide-and-conquer solution recovery, Zhou and Hansen 2004).

use super::advance::{Advanced, Means, Wishes, Workshop};
use super::encoding::Key;
use super::layer::Layer;
use crate::blocks::Limit;

/// Old layers are all kept until they take so many bytes.
const ROOMY: u64 = if cfg!(test) { 1 << 11 } else { 64 << 20 };
/// Gaps as wide as this cost nearly nothing to bridge. Only a lack of memory makes wider ones.
const EASY_GAP: usize = 4;

pub(super) struct Sweep<'a, const N: usize> {
    means: Means<'a, N>,
    /// Some of the layers before those two, with their depths, in order.
    old: Vec<(usize, Layer<'a, N>)>,
    /// The depths of the old layers are its multiples. With 0, none is kept.
    gap: usize,
    old_bytes: u64,
    before: Layer<'a, N>,
    last: Layer<'a, N>,
    depth: usize,
}

impl<'a, const N: usize> Sweep<'a, N> {
    pub(super) fn new(means: Means<'a, N>, first: Layer<'a, N>) -> Result<Self, Limit> {
        let before = Layer::of(means.ledger, &[])?;
        Ok(Self { means, old: Vec::new(), gap: 1, old_bytes: 0, before, last: first, depth: 0 })
    }

    /// The same sweep, which keeps no old layer and so cannot [trace](Self::trace).
    pub(super) fn forgetful(self) -> Self {
        Self { gap: 0, ..self }
    }

    pub(super) fn last(&self) -> &Layer<'a, N> {
        &self.last
    }

    /// The distance of the last layer from the first.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// Adds a layer, which is empty if all have been seen. Or gives a goal that it would have had.
    pub(super) fn advance(
        &mut self,
        workshop: &mut Workshop<'a, N>,
        wishes: Wishes<N>,
    ) -> Result<Option<Key<N>>, Limit> {
        let next = workshop.forecast(self.before.len(), self.last.len()).max(self.last.len());
        self.thin_out((next as u64).saturating_mul(size_of::<Key<N>>() as u64), workshop);
        let next = match workshop.advance(&mut self.before, &mut self.last, wishes)? {
            Advanced::Goal(key) => return Ok(Some(key)),
            Advanced::Layer(next) => next,
        };
        let oldest = std::mem::replace(&mut self.before, std::mem::replace(&mut self.last, next));
        if self.gap > 0 && self.depth > 0 && (self.depth - 1).is_multiple_of(self.gap) {
            self.old_bytes += oldest.bytes();
            self.old.push((self.depth - 1, oldest));
        }
        self.depth += 1;
        Ok(None)
    }

    /// Widens the gaps while old layers take room that a next one of so many `bytes` needs more.
    fn thin_out(&mut self, bytes: u64, workshop: &Workshop<N>) {
        let ledger = self.means.ledger;
        while self.old.len() > 1 && self.old_bytes > ROOMY.min(ledger.limit() / 8) {
            let is_tight = ledger.free() + workshop.bin_bytes() < bytes.saturating_mul(4);
            if self.gap >= EASY_GAP && !is_tight && self.old_bytes < ledger.limit() / 4 {
                break;
            }
            self.gap *= 2;
            self.old.retain(|(depth, _)| depth.is_multiple_of(self.gap));
            self.old_bytes = self.old.iter().map(|(_, layer)| layer.bytes()).sum();
        }
    }

    /// A shortest way from `key` to the first layer, with both ends. `key` is at `depth`, which may
    /// be one more than the last layer's.
    pub(super) fn trace(
        self,
        workshop: &mut Workshop<'a, N>,
        key: Key<N>,
        mut depth: usize,
    ) -> Result<Vec<Key<N>>, Limit> {
        let Self { means, old: mut layers, before, last, depth: deepest, .. } = self;
        layers.extend(deepest.checked_sub(1).map(|depth| (depth, before)));
        layers.push((deepest, last));
        layers.retain(|layer| layer.0 < depth);
        let mut way = vec![key];
        while let Some((own, layer)) = layers.pop() {
            let from = way[way.len() - 1];
            if own + 1 == depth {
                way.extend(parent_in(means, &layer, from)?);
            } else {
                let mut bridge = Self::new(means, Layer::of(means.ledger, &[from])?)?;
                for _ in own..depth {
                    bridge.advance(workshop, Wishes::default())?;
                }
                // With none, the way is broken, and fails its replay.
                let Some(end) = bridge.last.least_common(&layer, means.job)? else { break };
                drop(layer);
                way.extend(bridge.trace(workshop, end, depth - own)?.into_iter().rev().skip(1));
            }
            depth = own;
        }
        Ok(way)
    }
}

/// A position of `layer` that is one move from `key`.
fn parent_in<const N: usize>(
    means: Means<N>,
    layer: &Layer<N>,
    key: Key<N>,
) -> Result<Option<Key<N>>, Limit> {
    let mut parent = None;
    means.mover.expand(&[key], &[], &mut |children, _| {
        parent = parent.or_else(|| children.iter().copied().find(|child| layer.contains(child)));
        Ok(())
    })?;
    Ok(parent)
}
