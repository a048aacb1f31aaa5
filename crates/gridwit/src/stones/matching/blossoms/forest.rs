//! The trees of all unpaired vertices, grown side by side. Where two touch there is an augmenting
//! path. Only those two are then felled, and their neighbours grow into the clearing.

use super::{AHEAD, Adjacency, Blossoms, Label, Report, SCANS_A_ROUND, Vertex};
use crate::runtime::memory::{self, OutOfMemory};
use crate::stones::Error;

impl<G: Adjacency> Blossoms<G> {
    /// Makes the matching maximum, and leaves every tree stuck.
    pub(super) fn grow_forest(&mut self, report: Report<'_, G>) -> Result<(), Error> {
        self.queue.clear();
        for root in 0..self.graph.order() as Vertex {
            if self.is_root(root) {
                self.reach_even(root);
            }
        }
        let (mut path, mut cleared, mut scans) = (Vec::new(), Vec::new(), 0_usize);
        while let Some(vertex) = self.queue.pop_front() {
            // Its tree may have been felled while it waited.
            if !self.label(vertex).is_even() {
                continue;
            }
            scans = scans.wrapping_add(1);
            if scans.is_multiple_of(SCANS_A_ROUND) {
                report(self)?;
            }
            if let Some(&later) = self.queue.get(AHEAD) {
                self.prefetch_around(later);
            }
            if let Some(edge) = self.scan::<true>(vertex, &mut |_, _| {}) {
                self.unpaired -= 2;
                for half in [edge, self.reverse(edge)] {
                    self.flip_path(half, |vertex| path.push(vertex));
                }
                self.fell(&mut path, &mut cleared)?;
                self.wake_around(&cleared);
            }
        }
        self.stuck = self.unpaired;
        self.relabel_all(Label::Spare, Label::Barrier);
        Ok(())
    }

    /// Unlabels a flipped `path`, and all that hangs from it. Leaves `path` empty, and in `cleared`
    /// the vertices that had been odd.
    fn fell(
        &mut self,
        path: &mut Vec<Vertex>,
        cleared: &mut Vec<Vertex>,
    ) -> Result<(), OutOfMemory> {
        cleared.clear();
        memory::reserve(cleared, path.len())?;
        path.retain(|&vertex| {
            let label = std::mem::replace(&mut self.labels[vertex as usize], Label::Unreached);
            cleared.extend(label.was_odd().then_some(vertex));
            label.is_even()
        });
        // Off the path, partners and parents are as they were.
        let parents = path;
        while let Some(parent) = parents.pop() {
            let degree = self.graph.degree(parent);
            memory::reserve(cleared, degree)?;
            memory::reserve(parents, 2 * degree)?;
            for nth in 0..degree {
                let (child, back) = self.reverse((parent, self.graph.link(parent, nth)));
                let label = self.label(child);
                if label.was_odd() && self.links[child as usize] == back {
                    let partner = self.graph.follow(child, self.partners[child as usize]);
                    self.labels[child as usize] = Label::Unreached;
                    self.labels[partner as usize] = Label::Unreached;
                    cleared.push(child);
                    parents.push(partner);
                    parents.extend(label.is_even().then_some(child));
                }
            }
        }
        Ok(())
    }

    /// Queues the even vertices that may have passed over `cleared` while those were odd.
    fn wake_around(&mut self, cleared: &[Vertex]) {
        for &vertex in cleared {
            for nth in 0..self.graph.degree(vertex) {
                let other = self.graph.follow(vertex, self.graph.link(vertex, nth));
                if self.label(other).is_even() {
                    self.queue.push_back(other);
                }
            }
        }
    }
}
