//! A fitted estimate of the moves left on a small square board, cheap to update after a slide.
//!
//! A tile is named after its home cell. The estimate is the sum of
//! - a weight for each tile in its cell, which learns the Manhattan distance;
//! - a weight for each two tiles that share a row or a column, which learns linear conflicts;
//! - one hidden layer. Each tile in its cell adds a vector, and so does the blank. The sums are
//!   clipped to 0..1, squared, and weighed by a vector that depends on the blank's cell.
//!
//! All of it is in integers and is updated slide by slide, as in the efficiently updatable networks
//! of chess and shogi engines. The estimate is a score, never a bound. `fit` makes the weights.

use super::beam::{Evaluation, Scorer, split_mix_64};
use super::hidden;
use super::layout::{MAX_SIDE, UNITS, WeightLayout};
use crate::Direction;

/// A number for each hidden unit.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Units([i16; UNITS]);

/// What a tile in a cell adds to a position besides its inputs.
#[derive(Clone, Copy, Default)]
struct Placement {
    /// A board's hash is the exclusive or of its tiles' keys. A tile at home has key 0.
    key: u64,
    weight: i32,
}

/// A tile's pair weights in one line, by the other tile, plus [`BEFORE`] if that comes first.
type Partners = [i16; 128];
const BEFORE: u64 = 64;
/// A 1 in each byte of a line.
const BYTES: u64 = u64::MAX / 255;

/// A table whose length is a power of two, so that a mask takes the place of a bounds check.
struct Masked<T, const N: usize>(Box<[T; N]>);

impl<T: Copy, const N: usize> Masked<T, N> {
    fn new(entries: impl IntoIterator<Item = T>, filler: T) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.resize(N, filler);
        Self(entries.try_into().unwrap_or_else(|_| unreachable!("the length was just set")))
    }

    #[inline(always)]
    fn get(&self, index: usize) -> &T {
        &self.0[index % N]
    }
}

/// The weights, arranged for search.
pub(super) struct Network {
    layout: WeightLayout,
    /// By tile and cell.
    inputs: Masked<Units, 4096>,
    places: Masked<Placement, 4096>,
    /// By the blank's cell.
    outputs: Masked<Units, 64>,
    /// By line and tile. The blank, and the tile itself, weigh nothing as partners.
    partners: Masked<Partners, 1024>,
}

impl Network {
    /// The network with these `weights`, laid out as `layout` says.
    pub(super) fn new(layout: WeightLayout, weights: &[i16]) -> Self {
        assert_eq!(weights.len(), layout.len());
        let cells = layout.cells();
        let units = |start, end| weights[start..end].as_chunks().0.iter().copied().map(Units);
        let places = (0..(cells + 1) * cells).map(|index| {
            let (tile, cell) = (index / cells, index % cells);
            let key = if tile == cell || tile == cells { 0 } else { split_mix_64(index as u64) };
            Placement { key, weight: weights[layout.place(tile, cell)].into() }
        });
        let partners = (0..2 * layout.side * cells).map(|index| {
            let (line, tile) = (index / cells, index % cells);
            let mut partners = [0; 128];
            for other in (0..cells).filter(|&other| other != tile) {
                partners[other] = weights[layout.pair(line, tile, other)];
                partners[other + BEFORE as usize] = weights[layout.pair(line, other, tile)];
            }
            partners
        });
        Self {
            layout,
            inputs: Masked::new(units(0, layout.output(0)), Units([0; UNITS])),
            places: Masked::new(places, Placement::default()),
            outputs: Masked::new(units(layout.output(0), layout.place(0, 0)), Units([0; UNITS])),
            partners: Masked::new(partners, [0; 128]),
        }
    }

    pub(super) fn layout(&self) -> WeightLayout {
        self.layout
    }

    /// The position with `tiles` in row order. The blank is written as the number of cells.
    #[inline(always)]
    pub(super) fn position(&self, tiles: &[u8]) -> NetworkState {
        let (side, cells) = (self.layout.side, self.layout.cells());
        let lines = [cells as u64 * BYTES; 2 * MAX_SIDE];
        let mut position = NetworkState { sums: [0; UNITS], lines, hash: 0, direct: 0, blank: 0 };
        for (row, tiles) in tiles.chunks(side).enumerate() {
            for (column, tile) in tiles.iter().map(|&tile| usize::from(tile)).enumerate() {
                let cell = row * side + column;
                if tile == cells {
                    position.blank = cell as u8;
                    continue;
                }
                let inputs = &self.inputs.get(tile * cells + cell).0;
                for (sum, &input) in position.sums.iter_mut().zip(inputs) {
                    *sum = sum.wrapping_add(input);
                }
                let place = self.places.get(tile * cells + cell);
                position.direct += place.weight;
                position.hash ^= place.key;
                // Each line holds only earlier tiles so far, so every pair counts once.
                for (line, along) in [(row, column), (side + column, row)] {
                    position.direct +=
                        self.pairs(line, tile, position.lines[line] + BEFORE * BYTES);
                    position.lines[line] ^= ((tile ^ cells) as u64) << (8 * along);
                }
            }
        }
        position
    }

    /// The weights of `tile` with the `members` of a line, the earlier marked with [`BEFORE`].
    #[inline(always)]
    fn pairs(&self, line: usize, tile: usize, members: u64) -> i32 {
        let partners = self.partners.get(line * self.layout.cells() + tile);
        let weight = |place| i32::from(partners[(members >> (8 * place)) as usize % 128]);
        (0..MAX_SIDE).map(weight).sum()
    }

    /// The score of a position, from its parts.
    #[inline(always)]
    fn score(&self, sums: &[i16; UNITS], direct: i32, blank: usize) -> i32 {
        let index = self.layout.cells().pow(2) + blank;
        let (inputs, outputs) = (&self.inputs.get(index).0, &self.outputs.get(blank).0);
        direct + self.places.get(index).weight + (hidden::output(sums, inputs, outputs) >> 14)
    }
}

/// A board, with the parts of its score that a slide changes only a little.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct NetworkState {
    /// The tiles' inputs to the hidden layer.
    sums: [i16; UNITS],
    /// The rows and then the columns, a byte a tile from the lowest, filled up with blanks.
    lines: [u64; 2 * MAX_SIDE],
    hash: u64,
    /// The weights of the tiles' places and pairs.
    direct: i32,
    blank: u8,
}

/// The geometry of one slide: the tile leaves a line for the next, and moves along a third.
#[derive(Clone, Copy, Default)]
struct SlideGeometry {
    /// The cell that the tile leaves and the blank enters.
    from: u8,
    left: u8,
    joined: u8,
    /// The tile's place in both of those lines, in bits.
    shift: u8,
    along: u8,
    /// The lower of the two places in that line, in bits.
    along_shift: u8,
    /// [`BEFORE`] in each byte below `shift`.
    earlier: u64,
}

/// A network as the scorer for a board that fills the top left of its square. The other cells
/// hold their own tiles, and the blank never enters them.
pub(super) struct Fitted<'a> {
    network: &'a Network,
    /// Both by the blank's cell.
    exits: [u8; 64],
    slides: [[SlideGeometry; 4]; 64],
}

impl<'a> Fitted<'a> {
    pub(super) fn new(network: &'a Network, rows: usize, columns: usize) -> Self {
        let side = network.layout.side;
        let mut scorer =
            Self { network, exits: [0; 64], slides: [[SlideGeometry::default(); 4]; 64] };
        for (row, column) in (0..rows * columns).map(|cell| (cell / columns, cell % columns)) {
            let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            let neighbours = [(up, column), (row + 1, column), (row, left), (row, column + 1)];
            for (direction, (next_row, next_column)) in neighbours.into_iter().enumerate() {
                if next_row >= rows || next_column >= columns {
                    continue;
                }
                let (left, joined, place, along, lower) = if next_row == row {
                    (side + next_column, side + column, row, row, column.min(next_column))
                } else {
                    (next_row, row, column, side + column, row.min(next_row))
                };
                scorer.exits[row * side + column] |= 1 << direction;
                scorer.slides[row * side + column][direction] = SlideGeometry {
                    from: (next_row * side + next_column) as u8,
                    left: left as u8,
                    joined: joined as u8,
                    shift: 8 * place as u8,
                    along: along as u8,
                    along_shift: 8 * lower as u8,
                    earlier: (BEFORE * BYTES) & ((1 << (8 * place)) - 1),
                };
            }
        }
        scorer
    }

    /// What a step of the blank does to a position.
    #[inline(always)]
    fn change(&self, node: &NetworkState, direction: Direction) -> Change {
        let network = self.network;
        let slide = self.slides[usize::from(node.blank) % 64][direction as usize];
        let (left, joined) = (usize::from(slide.left), usize::from(slide.joined));
        let tile = usize::from((node.lines[left] >> slide.shift) as u8);
        let old = tile * network.layout.cells() + usize::from(slide.from);
        let new = tile * network.layout.cells() + usize::from(node.blank);

        let (lost, won) = (&network.inputs.get(old).0, &network.inputs.get(new).0);
        let sums = hidden::exchanged(&node.sums, lost, won);
        let (lost, won) = (network.places.get(old), network.places.get(new));
        let direct = node.direct - lost.weight + won.weight
            - network.pairs(left, tile, node.lines[left] | slide.earlier)
            + network.pairs(joined, tile, node.lines[joined] | slide.earlier);
        Change { slide, tile, sums, hash: node.hash ^ lost.key ^ won.key, direct }
    }
}

/// A slide, its tile, and the parts of the position after it.
struct Change {
    slide: SlideGeometry,
    tile: usize,
    sums: [i16; UNITS],
    hash: u64,
    direct: i32,
}

impl Scorer for Fitted<'_> {
    type Node = NetworkState;

    #[inline(always)]
    fn exits(&self, node: &NetworkState) -> u8 {
        self.exits[usize::from(node.blank) % 64]
    }

    #[inline(always)]
    fn peek(&self, node: &NetworkState, direction: Direction) -> Evaluation {
        let Change { slide, sums, hash, direct, .. } = self.change(node, direction);
        let score = self.network.score(&sums, direct, usize::from(slide.from));
        Evaluation { score, hash, solved: hash == 0 }
    }

    #[inline(always)]
    fn slide(&self, node: &mut NetworkState, direction: Direction) {
        let Change { slide, tile, sums, hash, direct } = self.change(node, direction);
        (node.sums, node.hash, node.direct, node.blank) = (sums, hash, direct, slide.from);
        // This turns the tile's byte into the blank's, and back.
        let swap = (tile ^ self.network.layout.cells()) as u64;
        node.lines[usize::from(slide.left)] ^= swap << slide.shift;
        node.lines[usize::from(slide.joined)] ^= swap << slide.shift;
        node.lines[usize::from(slide.along)] ^= (swap * 0x101) << slide.along_shift;
    }
}
