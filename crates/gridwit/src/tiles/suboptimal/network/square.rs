//! A board as a network sees it, and the features that it has.

use super::layout::{MAX_SIDE, WeightLayout};
use super::tuples::{self, BLANK, Heading, WALL};

/// A board in the top left of a network's square. The other cells hold their own tiles.
#[derive(Clone)]
pub(crate) struct Square {
    pub(super) layout: WeightLayout,
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// Each tile's home, in row order. The blank is the number of cells.
    pub(super) tiles: Vec<u8>,
}

/// Headings by row and column, both from 1, with walls all round.
pub(super) type Plane = [[Heading; MAX_SIDE + 2]; MAX_SIDE + 2];

impl Square {
    /// A board with a tile at home in every cell, and as yet no blank.
    pub(super) fn full(layout: WeightLayout, rows: usize, columns: usize) -> Self {
        Self { layout, rows, columns, tiles: (0..layout.cells() as u8).collect() }
    }

    #[inline(always)]
    pub(super) fn blank(&self) -> usize {
        self.tiles.iter().take_while(|&&tile| usize::from(tile) != self.layout.cells()).count()
    }

    /// Each tile with its cell, over the whole square.
    #[inline(always)]
    pub(super) fn placed(&self) -> impl Iterator<Item = (usize, usize)> {
        let placed = self.tiles.iter().map(|&tile| usize::from(tile)).zip(0..);
        placed.filter(|&(tile, _)| tile != self.layout.cells())
    }

    /// The tile at a `place` along a `line`: a row, or the side plus a column.
    #[inline(always)]
    pub(super) fn in_line(&self, line: usize, place: usize) -> Option<usize> {
        let side = self.layout.side;
        let (row, column) = if line < side { (line, place) } else { (place, line - side) };
        (row < self.rows && column < self.columns)
            .then(|| usize::from(self.tiles[row * side + column]))
            .filter(|&tile| tile != self.layout.cells())
    }

    /// Calls `visit` with the index of the weight of each two tiles that share a line.
    #[cfg(any(test, feature = "fit"))]
    #[inline(always)]
    pub(super) fn for_each_pair(&self, mut visit: impl FnMut(usize)) {
        let layout = self.layout;
        for line in 0..2 * layout.side {
            let (mut members, mut count) = ([layout.member(0, 0); MAX_SIDE], 0);
            for tile in (0..layout.side).filter_map(|place| self.in_line(line, place)) {
                members[count] = layout.member(line, tile);
                for &earlier in &members[..count] {
                    visit(layout.pair(line, earlier, members[count]));
                }
                count += 1;
            }
        }
    }

    /// The tiles' headings by their cells, and their reversed headings by their homes.
    #[inline(always)]
    pub(super) fn planes(&self) -> [Plane; 2] {
        let side = self.layout.side;
        let mut empty = [[WALL; MAX_SIDE + 2]; MAX_SIDE + 2];
        empty[1..=self.rows].iter_mut().for_each(|row| row[1..=self.columns].fill(BLANK));
        let [mut by_cell, mut by_home] = [empty; 2];
        for row in 0..self.rows {
            for column in 0..self.columns {
                let Some(tile) = self.in_line(row, column) else { continue };
                let (home_row, home_column) = (tile / side, tile % side);
                let down = home_row as isize - row as isize;
                let heading = tuples::heading(down, home_column as isize - column as isize);
                by_cell[row + 1][column + 1] = heading;
                by_home[home_row + 1][home_column + 1] = tuples::reversed(heading);
            }
        }
        [by_cell, by_home]
    }

    /// Calls `visit` with each 2x2 tuple of the `planes` that is not all wall.
    #[inline(always)]
    pub(super) fn for_each_tuple(&self, planes: &[Plane; 2], mut visit: impl FnMut([Heading; 4])) {
        for plane in planes {
            for row in 0..=self.rows {
                let (upper, lower) = (&plane[row], &plane[row + 1]);
                for left in 0..=self.columns {
                    visit([upper[left], upper[left + 1], lower[left], lower[left + 1]]);
                }
            }
        }
    }
}
