//! The sizes and scales of a network's weights, and their order in its file.
//!
//! A file under `weights/` is nothing but the list, as little-endian `i16`. It is compiled into
//! the library, so it always matches this layout.

use super::tuples::{HEADINGS, Heading, SIGNS};

/// The longest side of a small network, in which each tile has weights of its own for each cell
/// and each partner. In a larger one they would take megabytes, so similar tiles share them.
pub(crate) const SMALL_SIDE: usize = 7;
/// The longest side that a network may have.
pub(crate) const MAX_SIDE: usize = 12;
/// Units in the hidden layer.
pub(super) const UNITS: usize = 64;
/// The sum of inputs at which a unit saturates. In other weights and in scores, a move is 256.
pub(super) const FULL: i16 = 2048;
/// The values of [`WeightLayout::pair_kind`].
const PAIR_KINDS: usize = 7 * 7 * 5;

/// Where each kind of weight lies in a flat list of them, which is also the stored form.
#[derive(Clone, Copy)]
pub(super) struct WeightLayout {
    pub(super) side: usize,
}

impl WeightLayout {
    pub(super) const fn cells(self) -> usize {
        self.side * self.side
    }

    pub(super) const fn is_small(self) -> bool {
        self.side <= SMALL_SIDE
    }

    /// The first of the [`UNITS`] inputs of the blank in `cell`.
    pub(super) const fn blank_input(self, cell: usize) -> usize {
        cell * UNITS
    }

    /// The first of each run of [`UNITS`] inputs that `tile` adds in `cell`. A large network has a
    /// run for the two's rows, and one for their columns.
    #[inline(always)]
    pub(super) fn inputs(self, tile: usize, cell: usize) -> impl Iterator<Item = usize> {
        let (side, cells) = (self.side, self.cells());
        let runs = if self.is_small() {
            [Some(tile * cells + cell), None]
        } else {
            let (rows, columns) =
                (tile / side * side + cell / side, tile % side * side + cell % side);
            [Some(rows), Some(cells + columns)]
        };
        runs.into_iter().flatten().map(move |run| self.blank_input(cells + run))
    }

    /// The first of the units' [`UNITS`] weights when the blank is in `cell`.
    pub(super) const fn output(self, cell: usize) -> usize {
        let runs = if self.is_small() { self.cells() } else { 2 };
        ((1 + runs) * self.cells() + cell) * UNITS
    }

    /// The weight of `tile` in `cell`. The blank is tile `cells`.
    pub(super) const fn place(self, tile: usize, cell: usize) -> usize {
        self.output(self.cells()) + tile * self.cells() + cell
    }

    /// The weight of a 2x2 tuple by the signs of its headings.
    #[inline(always)]
    pub(super) fn signs(self, signs: [Heading; 4]) -> usize {
        let index = signs.into_iter().fold(0, |index, sign| index * SIGNS + usize::from(sign));
        self.place(self.cells() + 1, 0) + index
    }

    /// The weight of the three headings of a tuple that are left without its corner `omitted`.
    #[inline(always)]
    pub(super) fn triple(self, omitted: usize, headings: [Heading; 3]) -> usize {
        let index =
            headings.into_iter().fold(omitted, |index, it| index * HEADINGS + usize::from(it));
        self.signs([0; 4]) + SIGNS.pow(4) + index
    }

    /// The weights of a tuple's four triples.
    #[cfg(any(test, feature = "fit"))]
    #[inline(always)]
    pub(super) fn triples(self, [a, b, c, d]: [Heading; 4]) -> [usize; 4] {
        [
            self.triple(0, [b, c, d]),
            self.triple(1, [a, c, d]),
            self.triple(2, [a, b, d]),
            self.triple(3, [a, b, c]),
        ]
    }

    /// The weight of tile `first` anywhere before tile `second` in a line: a row, or `side` plus
    /// a column.
    #[inline(always)]
    pub(super) fn pair(self, line: usize, first: Member, second: Member) -> usize {
        let index = if self.is_small() {
            (line * self.cells() + first.tile) * self.cells() + second.tile
        } else {
            Self::pair_kind(first, second)
        };
        self.triple(4, [0; 3]) + index
    }

    /// How far each of two tiles' homes is off their line, and how the homes lie along it.
    #[inline(always)]
    pub(super) fn pair_kind(first: Member, second: Member) -> usize {
        let apart = (first.along - second.along).clamp(-2, 2) + 2;
        (first.off * 7 + second.off) * 5 + apart as usize
    }

    #[inline(always)]
    pub(super) fn member(self, line: usize, tile: usize) -> Member {
        let (row, column) = ((tile / self.side) as isize, (tile % self.side) as isize);
        let (across, along) = if line < self.side { (row, column) } else { (column, row) };
        let off = (across - (line % self.side) as isize).clamp(-3, 3) + 3;
        Member { tile, off: off as usize, along }
    }

    /// The number of weights.
    pub(super) fn len(self) -> usize {
        let pairs = if self.is_small() { 2 * self.side * self.cells().pow(2) } else { PAIR_KINDS };
        self.triple(4, [0; 3]) + pairs
    }
}

/// A tile in a line, and where its home lies from there.
#[derive(Clone, Copy)]
pub(super) struct Member {
    tile: usize,
    /// Across the line, from 0 for three or more before it to 6 for three or more after.
    off: usize,
    along: isize,
}
