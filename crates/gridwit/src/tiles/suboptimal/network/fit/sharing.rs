//! Which weights learn together.
//!
//! Each weight is the sum of a part of its own and of parts that it shares with similar weights,
//! such as those of all tiles equally far from home. The shared parts learn the broad picture
//! from few boards. Only the sums are stored.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::super::layout::{UNITS, WeightLayout};
use super::super::tuples::{self, HEADINGS, Heading};
use crate::tiles::Metric;

/// What weights have in common when they share a part.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Likeness {
    /// Inputs, by the row of the tile's home and of its cell.
    Rows(usize, usize),
    /// Inputs, by the column of the tile's home and of its cell.
    Columns(usize, usize),
    /// The blank's inputs: each unit's bias.
    BlankInput,
    /// The blank's places: the estimate's bias.
    BlankPlace,
    Output,
    /// Places, by the shorter and the longer leg of the tile's way home.
    Legs(usize, usize),
    /// Pairs, by [`WeightLayout::pair_kind`].
    Pair(usize),
    /// Tuples of signs, and triples, that are turned or mirrored images of each other.
    Signs([Heading; 4]),
    Triple([Heading; 4]),
}

impl Likeness {
    /// The first value of a shared part, and its pace of learning. The estimate then starts as
    /// roughly a multiple of the Manhattan distance.
    pub(super) fn start(
        self,
        side: usize,
        metric: Metric,
        unit: usize,
        rng: &mut ChaCha8Rng,
    ) -> (f32, f32) {
        // A longer line has more weights, which each take a smaller share.
        let share = 7.0 / side.max(7) as f32;
        let scale = if metric == Metric::Multi { 0.5 } else { 1.0 };
        match self {
            Self::Rows(..) | Self::Columns(..) => {
                (rng.random_range(-0.03..0.03) * share, 0.4 * share)
            }
            Self::BlankInput => (0.3, 1.0),
            Self::BlankPlace => (0.0, 30.0),
            Self::Output => (scale * if unit.is_multiple_of(2) { 4.0 } else { -4.0 }, 15.0),
            Self::Legs(short, long) => (scale * 1.2 * (short + long) as f32, 4.0),
            Self::Pair(_) => (0.0, 3.0 * share),
            Self::Signs(_) => (0.0, 1.5),
            Self::Triple(_) => (0.0, 1.0),
        }
    }
}

/// The pace at which each weight's own part learns.
pub(super) fn own_paces(layout: WeightLayout) -> Vec<f32> {
    let mut paces = vec![0.4; layout.len()];
    paces[layout.blank_input(layout.cells())..].fill(if layout.is_small() { 0.4 } else { 0.2 });
    paces[layout.output(0)..].fill(2.0);
    paces[layout.place(0, 0)..].fill(0.8);
    paces[layout.triple(0, [0; 3])..layout.triple(4, [0; 3])].fill(0.2);
    paces
}

/// Every run of weights that shares a part: its start, its length, and with which it shares.
pub(super) fn likenesses(layout: WeightLayout) -> Vec<(usize, usize, Likeness)> {
    let (side, cells) = (layout.side, layout.cells());
    let mut runs = Vec::new();
    for cell in 0..cells {
        let (row, column) = (cell / side, cell % side);
        runs.push((layout.output(cell), UNITS, Likeness::Output));
        runs.push((layout.blank_input(cell), UNITS, Likeness::BlankInput));
        runs.push((layout.place(cells, cell), 1, Likeness::BlankPlace));
        for tile in 0..cells {
            let axes = [Likeness::Rows(tile / side, row), Likeness::Columns(tile % side, column)];
            // A small network's one run takes both.
            let inputs: Vec<_> = layout.inputs(tile, cell).collect();
            runs.extend(inputs.iter().cycle().zip(axes).map(|(&input, axis)| (input, UNITS, axis)));
            let (down, across) = (row.abs_diff(tile / side), column.abs_diff(tile % side));
            let legs = Likeness::Legs(down.min(across), down.max(across));
            runs.push((layout.place(tile, cell), 1, legs));
        }
    }
    for line in 0..2 * side {
        for pair in 0..cells * cells {
            let [first, second] =
                [pair / cells, pair % cells].map(|tile| layout.member(line, tile));
            let kind = WeightLayout::pair_kind(first, second);
            runs.push((layout.pair(line, first, second), 1, Likeness::Pair(kind)));
        }
    }
    for index in 0..HEADINGS.pow(4) {
        let tuple = [3, 2, 1, 0].map(|digit| (index / HEADINGS.pow(digit) % HEADINGS) as Heading);
        let is_short =
            |heading| tuples::legs(heading).is_none_or(|(x, y)| x.abs().max(y.abs()) < 2);
        if tuple.into_iter().all(is_short) {
            runs.push((
                layout.signs(tuple.map(tuples::sign)),
                1,
                Likeness::Signs(least_image(tuple)),
            ));
        }
        for omitted in (0..4).filter(|&corner| tuple[corner] == 0) {
            let mut marked = tuple;
            marked[omitted] = Heading::MAX;
            runs.push((layout.triples(tuple)[omitted], 1, Likeness::Triple(least_image(marked))));
        }
    }
    let mut known = std::collections::HashSet::new();
    runs.retain(|&run| known.insert(run));
    runs.sort_by_key(|&(weight, ..)| weight);
    runs
}

/// The least of a tuple's eight images.
fn least_image(mut tuple: [Heading; 4]) -> [Heading; 4] {
    let mut least = tuple;
    // Mirroring in the diagonal and the upright by turns goes through them all.
    for is_diagonal in [true, false].repeat(4) {
        let [a, b, c, d] = tuple;
        tuple =
            if is_diagonal { [a, c, b, d] } else { [b, a, d, c] }.map(
                |heading| match tuples::legs(heading) {
                    Some((down, right)) if is_diagonal => tuples::heading(right, down),
                    Some((down, right)) => tuples::heading(down, -right),
                    None => heading,
                },
            );
        least = least.min(tuple);
    }
    least
}
