//! A fitted estimate of the moves left on a board of up to 12x12, cheap to update after a slide.
//!
//! A tile is named after its home cell. The estimate is the sum of
//! - a weight for each tile in its cell, which learns the Manhattan distance;
//! - a weight for each two tiles that share a row or a column, which learns linear conflicts;
//! - a weight for each of the 2x2 [`tuples`];
//! - one [`hidden`] layer. Each tile in its cell adds a vector, and so does the blank. The sums are
//!   clipped to 0..1, squared, and weighed by a vector that depends on the blank's cell.
//!
//! All of it is in integers and is updated slide by slide, as in the efficiently updatable networks
//! of chess and shogi engines. The estimate is a score, never a bound. `fit` makes the weights.

mod files;
#[cfg(feature = "fit")]
pub(crate) mod fit;
mod hidden;
mod layout;
mod scorer;
mod square;
#[cfg(test)]
mod tests;
mod tuples;

pub(super) use self::layout::{MAX_SIDE, SMALL_SIDE};
pub(super) use self::scorer::{LargeScorer, SmallScorer};

use self::layout::{UNITS, WeightLayout};
use self::square::Square;
use self::tuples::{Heading, TupleTable};
use super::beam::split_mix_64;
use super::remainder::{Remainder, Spot};

/// A number for each hidden unit.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Units(hidden::Vector);

/// What a tile in a cell adds to a position besides its inputs.
#[derive(Clone, Copy)]
struct Placement {
    /// A board's hash is the exclusive or of its tiles' keys. A tile at home has key 0.
    key: u64,
    weight: i32,
    heading: Heading,
}

/// What depends on the blank's cell.
struct BlankWeights {
    inputs: Units,
    outputs: Units,
    weight: i32,
}

/// A tile's pair weights in one line: by the other tile, and by whether that comes first.
type Partners = [[i16; 2]; 256];

/// The weights, arranged for search.
pub(super) struct Network {
    layout: WeightLayout,
    /// Both by tile and cell.
    inputs: Vec<Units>,
    places: Vec<Placement>,
    blanks: Vec<BlankWeights>,
    /// [`Partners`] by line and tile, which overlap where no tile has the number. The blank, and the
    /// tile itself, weigh nothing as partners.
    partners: Vec<[i16; 2]>,
    tuples: TupleTable,
}

impl Network {
    /// The network with these `weights`, laid out as `layout` says.
    fn new(layout: WeightLayout, weights: &[i16]) -> Self {
        assert_eq!(weights.len(), layout.len());
        let (side, cells) = (layout.side, layout.cells());
        let run = |start: usize| Units(weights[start..].as_chunks().0[0]);
        let placed = || (0..cells * cells).map(|index| (index / cells, index % cells));
        let inputs = placed().map(|(tile, cell)| {
            let runs = layout.inputs(tile, cell).map(|start| run(start).0);
            Units(runs.fold([0; UNITS], |sums, run| hidden::added(&sums, &run)))
        });
        let places = placed().map(|(tile, cell)| {
            let weight = weights[layout.place(tile, cell)].into();
            let key = if tile == cell { 0 } else { split_mix_64((tile * cells + cell) as u64) };
            let down = (tile / side) as isize - (cell / side) as isize;
            let right = (tile % side) as isize - (cell % side) as isize;
            Placement { key, weight, heading: tuples::heading(down, right) }
        });
        let blanks = (0..cells).map(|cell| BlankWeights {
            inputs: run(layout.blank_input(cell)),
            outputs: run(layout.output(cell)),
            weight: weights[layout.place(cells, cell)].into(),
        });
        Self {
            layout,
            inputs: inputs.collect(),
            places: places.collect(),
            blanks: blanks.collect(),
            partners: arrange_partners(layout, weights),
            tuples: TupleTable::new(layout, weights),
        }
    }

    /// Whether this is for a [`SmallScorer`], and not a [`LargeScorer`].
    pub(super) fn is_small(&self) -> bool {
        self.layout.is_small()
    }

    /// `board`, which must fit, as this network sees it.
    pub(super) fn square(&self, board: &Remainder) -> Square {
        let cell = |spot: Spot| spot.row as usize * self.layout.side + spot.column as usize;
        let mut square = Square::full(self.layout, board.rows() as usize, board.columns() as usize);
        for spot in board.spots() {
            square.tiles[cell(spot)] = cell(board.home(spot)) as u8;
        }
        square.tiles[cell(board.blank())] = self.layout.cells() as u8;
        square
    }

    #[inline(always)]
    fn partners(&self, line: usize, tile: usize) -> &Partners {
        let cells = self.layout.cells();
        &self.partners[(line * cells + tile) * (cells + 1)..].as_chunks().0[0]
    }
}

fn arrange_partners(layout: WeightLayout, weights: &[i16]) -> Vec<[i16; 2]> {
    let cells = layout.cells();
    let mut partners = vec![[0; 2]; 2 * layout.side * cells * (cells + 1) + 256];
    let mut runs = partners.chunks_mut(cells + 1);
    for line in 0..2 * layout.side {
        let members: Vec<_> = (0..cells).map(|tile| layout.member(line, tile)).collect();
        for ((tile, &own), run) in members.iter().enumerate().zip(&mut runs) {
            for (entry, &other) in run.iter_mut().zip(&members) {
                *entry = [
                    weights[layout.pair(line, own, other)],
                    weights[layout.pair(line, other, own)],
                ];
            }
            run[tile] = [0; 2];
        }
    }
    partners
}
