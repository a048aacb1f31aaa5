//! An n-tuple network (Lucas 2008): a weight for every 2x2 block of tiles, by where they are heading.
//!
//! Neighbours that head the same way can follow the blank one after another, and others get in each
//! other's way. A board is as far from its goal as the goal is from it, so the same weights also
//! judge the goal's 2x2 blocks, by where their tiles are now.

use super::layout::WeightLayout;

/// The way from a cell to its tile's home, with the rows and the columns each cut off at two:
///
/// ```text
///  1  2  3  4  5
///  6  7  8  9 10
/// 11 12 13 14 15     13 is a tile at home.
/// 16 17 18 19 20
/// 21 22 23 24 25
/// ```
pub(super) type Heading = u8;
pub(super) const WALL: Heading = 0;
pub(super) const BLANK: Heading = 26;
pub(super) const HEADINGS: usize = 27;
/// The values of [`sign`].
pub(super) const SIGNS: usize = 11;

/// The heading that goes so many rows `down` and columns to the `right`.
#[inline(always)]
pub(super) fn heading(down: isize, right: isize) -> Heading {
    (13 + 5 * down.clamp(-2, 2) + right.clamp(-2, 2)) as Heading
}

/// The rows and columns of a tile's heading.
#[inline(always)]
pub(super) fn legs(heading: Heading) -> Option<(isize, isize)> {
    let index = isize::from(heading) - 1;
    (WALL + 1..BLANK).contains(&heading).then_some((index / 5 - 2, index % 5 - 2))
}

/// A tile's heading the other way: from its home to its cell.
#[inline(always)]
pub(super) fn reversed(heading: Heading) -> Heading {
    BLANK.wrapping_sub(heading)
}

/// A heading cut off at one row and column, counted from 1 to 9. A wall is 0, and the blank 10.
pub(super) fn sign(heading: Heading) -> u8 {
    match legs(heading) {
        Some((down, right)) => (5 + 3 * down.signum() + right.signum()) as u8,
        None => 10 * u8::from(heading == BLANK),
    }
}

/// The weight of every tuple. Its headings in row order are the digits of its index.
pub(super) struct TupleTable(Box<[i16; Self::LEN]>);

impl TupleTable {
    /// A power of two, so that a mask takes the place of a bounds check.
    const LEN: usize = HEADINGS.pow(4).next_power_of_two();

    /// Sums each tuple's weight from that of its signs and those of its four triples.
    pub(super) fn new(layout: WeightLayout, weights: &[i16]) -> Self {
        let mut table = vec![0; Self::LEN];
        let signs: [_; HEADINGS] = std::array::from_fn(|heading| sign(heading as Heading));
        let headings = || 0..HEADINGS as Heading;
        let mut rows = table.as_chunks_mut::<HEADINGS>().0.iter_mut();
        for (a, b) in headings().flat_map(|a| headings().map(move |b| (a, b))) {
            for (c, row) in headings().zip(&mut rows) {
                let run = |omitted, x, y| &weights[layout.triple(omitted, [x, y, 0])..][..HEADINGS];
                let [x, y, z] = [a, b, c].map(|heading| signs[usize::from(heading)]);
                let by_sign = &weights[layout.signs([x, y, z, 0])..][..SIGNS];
                *row = signs.map(|sign| by_sign[usize::from(sign)]);
                let (bcd, acd, abd) = (run(0, b, c), run(1, a, c), run(2, a, b));
                let abc = weights[layout.triple(3, [a, b, c])];
                for d in 0..HEADINGS {
                    row[d] =
                        [bcd[d], acd[d], abd[d], abc].into_iter().fold(row[d], i16::wrapping_add);
                }
            }
        }
        Self(table.try_into().unwrap_or_else(|_| unreachable!("the length was just set")))
    }

    #[inline(always)]
    fn at(&self, index: usize) -> i32 {
        self.0[index % Self::LEN].into()
    }

    #[inline(always)]
    pub(super) fn weight(&self, tuple: [Heading; 4]) -> i32 {
        self.at(tuple.into_iter().fold(0, |index, it| index * HEADINGS + usize::from(it)))
    }

    #[inline(always)]
    pub(super) fn sum<const N: usize>(&self, tuples: [Twins; N]) -> i32 {
        let mut total = 0;
        for Twins(both) in tuples {
            total += self.at(both as usize) + self.at((both >> 32) as usize);
        }
        total
    }
}

/// The indices of two tuples that lie side by side, or of a half of each. Each has half of the word,
/// so that one multiplication serves both.
#[derive(Clone, Copy, Default)]
pub(super) struct Twins(u64);

impl Twins {
    /// What a heading counts for in an index, against one a row below it or a column to its right.
    pub(super) const ROW: u64 = Self::COLUMN * Self::COLUMN;
    pub(super) const COLUMN: u64 = HEADINGS as u64;

    /// The halves in three headings side by side. The first of each two counts `factor` times.
    #[inline(always)]
    pub(super) fn of([a, b, c]: [Heading; 3], factor: u64) -> Self {
        Self(u64::from(a) * factor + u64::from(b) * (1 | factor << 32) + (u64::from(c) << 32))
    }

    /// Whole tuples from their halves, each with what it counts for.
    #[inline(always)]
    pub(super) fn join(self, factor: u64, other: Self, other_factor: u64) -> Self {
        Self(self.0 * factor + other.0 * other_factor)
    }

    /// The four tuples that meet in the middle of a 3x3 `patch`, with `middle` there.
    #[inline(always)]
    pub(super) fn around(patch: [[Heading; 3]; 3], middle: Heading) -> [Self; 2] {
        let [top, [left, _, right], bottom] = patch;
        let row = |headings| Self::of(headings, Self::COLUMN);
        let (top, centre, bottom) = (row(top), row([left, middle, right]), row(bottom));
        [top.join(Self::ROW, centre, 1), centre.join(Self::ROW, bottom, 1)]
    }
}
