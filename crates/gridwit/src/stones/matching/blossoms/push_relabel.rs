//! Push-relabel on the bipartite part of a graph, with global relabelling and double pushes. It
//! finds many long augmenting paths for each pass over the graph, where a tree finds one.
//!
//! The unpaired vertices of one colour are the *goals*, and those of the other push. A vertex of
//! the goals' colour has for its anchor at most its distance from a goal, in pairs. Every other
//! vertex is [`FAR`], so a push need not look at labels.

use super::{AHEAD, Adjacency, Blossoms, Label, Report, SCANS_A_ROUND, Vertex};
use crate::runtime::{Budget, memory};
use crate::stones::Error;

/// The distance of a vertex that takes no part, or can reach no goal.
const FAR: u32 = u32::MAX;
/// That of a vertex which the relabelling has not reached yet.
const UNSEEN: u32 = FAR - 1;

fn opposite(colour: Label) -> Label {
    if colour == Label::Dark { Label::Light } else { Label::Dark }
}

impl<G: Adjacency> Blossoms<G> {
    /// Enlarges the matching. If the graph is bipartite, it is then maximum.
    pub(super) fn push_relabel(
        &mut self,
        budget: Budget<'_>,
        report: Report<'_, G>,
    ) -> Result<(), Error> {
        self.colour(budget)?;
        let [dark, light] = self.unpaired_by_colour()?;
        // The fewer push, since a vertex that stays unpaired wanders until a relabelling drops it.
        let (mut active, mut goals, colour) = match dark.len() <= light.len() {
            true => (dark, light, Label::Dark),
            false => (light, dark, Label::Light),
        };
        for (distance, &label) in self.anchors.iter_mut().zip(&self.labels) {
            *distance = if label == opposite(colour) { 0 } else { FAR };
        }
        while !active.is_empty() {
            report(self)?;
            goals.retain(|&goal| self.partner_link(goal).is_none());
            let visits = self.relabel_from(&goals, colour, budget)?;
            // The nearest active vertex is sure to gain a pair, so every phase makes progress.
            let (mut pushes, before) = (0, self.unpaired);
            while !active.is_empty() && (pushes < visits || self.unpaired == before) {
                budget.check()?;
                pushes += active.len();
                self.push_each(&mut active);
            }
        }
        for label in &mut self.labels {
            *label =
                if matches!(label, Label::Dark | Label::Light) { Label::Unreached } else { *label };
        }
        Ok(())
    }

    /// Colours the unreached vertices, breadth first. One that has a neighbour of its own colour
    /// gets the anchor [`FAR`] and colours no others, so an odd cycle spoils only its surroundings.
    fn colour(&mut self, budget: Budget<'_>) -> Result<(), Error> {
        self.queue.clear();
        let mut scans = 0_usize;
        for first in 0..self.graph.order() as Vertex {
            if self.label(first) != Label::Unreached {
                continue;
            }
            let beside_dark = self.neighbours(first).any(|other| self.label(other) == Label::Dark);
            self.labels[first as usize] = if beside_dark { Label::Light } else { Label::Dark };
            self.queue.push_back(first);
            while let Some(vertex) = self.queue.pop_front() {
                scans += 1;
                if scans.is_multiple_of(SCANS_A_ROUND) {
                    budget.check()?;
                }
                let own = self.label(vertex);
                let clashes = self.neighbours(vertex).any(|other| self.label(other) == own);
                self.anchors[vertex as usize] = if clashes { FAR } else { 0 };
                for nth in 0..if clashes { 0 } else { self.graph.degree(vertex) } {
                    let other = self.graph.follow(vertex, self.graph.link(vertex, nth));
                    if self.label(other) == Label::Unreached {
                        self.labels[other as usize] = opposite(own);
                        self.queue.push_back(other);
                    }
                }
            }
        }
        Ok(())
    }

    /// Takes the colour off the vertices that clash and their partners. Returns the dark and the
    /// light ones that are left and unpaired.
    fn unpaired_by_colour(&mut self) -> Result<[Vec<Vertex>; 2], Error> {
        let mut lists = [Vec::new(), Vec::new()];
        for vertex in 0..self.graph.order() as Vertex {
            let (label, partner) = (self.label(vertex), self.partner(vertex));
            if !matches!(label, Label::Dark | Label::Light) {
                continue;
            }
            if [vertex, partner.unwrap_or(vertex)].iter().any(|&v| self.anchors[v as usize] == FAR)
            {
                self.labels[vertex as usize] = Label::Unreached;
            } else if partner.is_none() {
                let list = &mut lists[usize::from(label == Label::Light)];
                memory::reserve(list, 1)?;
                list.push(vertex);
            }
        }
        Ok(lists)
    }

    /// Makes every distance exact, and returns how many vertices can reach a goal. Those that push
    /// have this `colour`.
    fn relabel_from(
        &mut self,
        goals: &[Vertex],
        colour: Label,
        budget: Budget<'_>,
    ) -> Result<usize, Error> {
        self.anchors.iter_mut().for_each(|distance| *distance = UNSEEN.max(*distance));
        goals.iter().for_each(|&goal| self.anchors[goal as usize] = 0);
        let (mut level, mut next) = (memory::collected(goals.iter().copied())?, Vec::new());
        let (mut distance, mut visits) = (0, 0);
        while !level.is_empty() {
            budget.check()?;
            (distance, visits) = (distance + 1, visits + level.len());
            for (place, &vertex) in level.iter().enumerate() {
                if let Some(&later) = level.get(place + AHEAD) {
                    self.prefetch_around(later);
                }
                memory::reserve(&mut next, self.graph.degree(vertex))?;
                for nth in 0..self.graph.degree(vertex) {
                    let other = self.graph.follow(vertex, self.graph.link(vertex, nth));
                    if self.label(other) == colour
                        && let Some(partner) = self.partner(other)
                        && self.anchors[partner as usize] == UNSEEN
                    {
                        self.anchors[partner as usize] = distance;
                        next.push(partner);
                    }
                }
            }
            level.clear();
            std::mem::swap(&mut level, &mut next);
        }
        self.anchors.iter_mut().for_each(|distance| *distance += u32::from(*distance == UNSEEN));
        Ok(visits)
    }

    /// Pairs each active vertex with its nearest neighbour, whose old partner takes its place in the
    /// list. It leaves the list if that neighbour was a goal, or if it has no path.
    fn push_each(&mut self, active: &mut Vec<Vertex>) {
        let mut kept = 0;
        for place in 0..active.len() {
            if let Some(&later) = active.get(place + AHEAD) {
                self.prefetch_around(later);
            }
            let vertex = active[place];
            // A distance in the high half, and in the low half the link that leads there.
            let (mut best, mut second) = (u64::MAX, u64::MAX);
            for nth in 0..self.graph.degree(vertex) {
                let other = self.graph.follow(vertex, self.graph.link(vertex, nth));
                let key = u64::from(self.anchors[other as usize]) << 32 | nth as u64;
                (best, second) = (best.min(key), second.min(best.max(key)));
            }
            if (best >> 32) as u32 == FAR {
                continue;
            }
            let link = self.graph.link(vertex, best as u32 as usize);
            let (taken, back) = self.reverse((vertex, link));
            let old = self.partner(taken);
            self.partners[vertex as usize] = link;
            self.partners[taken as usize] = back;
            self.anchors[taken as usize] = ((second >> 32) as u32).saturating_add(1);
            match old {
                Some(old) => {
                    self.partners[old as usize] = G::NO_LINK;
                    active[kept] = old;
                    kept += 1;
                }
                None => self.unpaired -= 2,
            }
        }
        active.truncate(kept);
    }
}
