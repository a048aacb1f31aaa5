//! The guide of a beam that takes all tiles home.

use super::beam::{Guide, Value};
use super::floor::Hop;
use super::patterns::{Entry, Patterns};
use super::space::{Space, placed};
use crate::blocks::Metric;

/// A tile `d` steps from home costs `16 d + curve d²`, and each move of the tables' excess costs
/// `excess`. The curve sends far tiles home first, while there is still disorder to take them through.
pub(super) struct Homeward<'a> {
    space: &'a Space<'a>,
    patterns: &'a Patterns,
    curve: u32,
    excess: u32,
}

impl<'a> Homeward<'a> {
    /// Each `variant` has other weights, and so goes another way. The first is best on average.
    pub(super) fn new(space: &'a Space<'a>, patterns: &'a Patterns, variant: usize) -> Self {
        let (curve, excess) = [(2, 16), (5, 28), (2, 10), (1, 20)][variant % 4];
        let more = variant as u32 / 4;
        Self { space, patterns, curve: curve + more % 8, excess: excess + more % 61 }
    }

    /// What `tile` on `cell` adds to a score.
    #[inline(always)]
    fn cost(&self, tile: u16, cell: u16) -> u32 {
        let steps = self.space.steps(tile, cell);
        let bend = self.curve * steps * steps.min(64);
        match self.space.metric {
            Metric::Step => 16 * steps + bend,
            // Moves are what counts, and steps tell apart the many positions that tie.
            _ => 16 * self.space.distance(tile, cell) + 8 * steps + bend / 2,
        }
    }
}

impl Guide for Homeward<'_> {
    type Note = Entry;

    fn start(&self, tiles: &[u16]) -> (Vec<Entry>, Value) {
        let entries = self.patterns.entries(tiles);
        let excess = entries.iter().map(|entry| entry.excess).sum::<u32>();
        let costs = placed(tiles).map(|(tile, cell)| self.cost(tile, cell)).sum::<u32>();
        let estimate = self.space.total_distance(tiles) + excess;
        (entries, Value { score: costs + self.excess * excess, detour: 0, estimate })
    }

    #[inline(always)]
    fn after(&self, value: Value, entries: &[Entry], tile: u16, hop: Hop) -> Value {
        let (group, entry) = self.patterns.after(entries, tile, hop);
        let (old, new) = (entries[group].excess, entry.excess);
        let score = |cell, excess| self.cost(tile, cell) + self.excess * excess;
        let estimate = |cell, excess| self.space.distance(tile, cell) + excess;
        Value {
            score: value.score + score(hop.to, new) - score(hop.from, old),
            detour: 0,
            estimate: value.estimate + estimate(hop.to, new) - estimate(hop.from, old),
        }
    }

    #[inline(always)]
    fn update(&self, entries: &mut [Entry], tile: u16, hop: Hop) {
        let (group, entry) = self.patterns.after(entries, tile, hop);
        entries[group] = entry;
    }
}
