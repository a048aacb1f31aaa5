//! A network as the [`Scorer`] of a beam search, which updates the estimate slide by slide.

use super::layout::{MAX_SIDE, SMALL_SIDE, UNITS};
use super::square::Square;
use super::tuples::{self, BLANK, Heading, Twins, WALL};
use super::{Network, Partners, Placement, hidden};
use crate::Direction;
use crate::tiles::suboptimal::beam::{BATCH, Evaluation, Scorer, Step};

/// Most boards are small, and their positions take half the memory.
pub(crate) type SmallScorer<'a> = NetworkScorer<'a, SMALL_SIDE, { area(SMALL_SIDE) }>;
pub(crate) type LargeScorer<'a> = NetworkScorer<'a, MAX_SIDE, { area(MAX_SIDE) }>;

/// The length of a position's two planes of headings. Neighbouring rows and planes share walls:
///
/// ```text
/// # # #
/// # c c     by cell
/// # c c
/// # # #
/// # h h     by home
/// # h h
/// # # # #
/// ```
pub(super) const fn area(side: usize) -> usize {
    (2 * side + 3) * (side + 1) + 1
}

/// A board, with the parts of its score that a slide changes only a little.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct NetworkState<const SIDE: usize, const AREA: usize> {
    /// The tiles' inputs to the hidden layer.
    sums: hidden::Vector,
    hash: u64,
    /// The score, less the hidden layer's part and the tuples that hold the blank.
    steady: i32,
    blank: u8,
    /// The tiles of the rows and then of the columns, filled up with blanks.
    lines: [[[u8; SIDE]; SIDE]; 2],
    planes: [Heading; AREA],
}

/// Where a cell is.
#[derive(Clone, Copy, Default)]
struct CellGeometry {
    /// Its row and its column.
    lines: [u8; 2],
    /// The ways that the blank may go from it.
    exits: u8,
    /// Its index in the planes.
    spot: u16,
}

/// How the cells round a slide lie in the planes, and what they count for in a tuple's index.
#[derive(Clone, Copy)]
struct Bearing {
    /// One step of the blank among the cells, and in the planes.
    next_cell: isize,
    ahead: isize,
    /// One step across its way, to the right or down.
    aside: usize,
    /// The factor of the first of two cells that lie side by side.
    first: u64,
    /// The factors of two such pairs, one behind the other.
    rear: u64,
    front: u64,
}

/// A network for one shape of board, with positions that have room for a side of `SIDE`.
pub(crate) struct NetworkScorer<'a, const SIDE: usize, const AREA: usize> {
    network: &'a Network,
    cells: [CellGeometry; 256],
    bearings: [Bearing; 4],
    /// For each place in a line, which places come before it.
    earlier: [[bool; SIDE]; SIDE],
}

impl<'a, const SIDE: usize, const AREA: usize> NetworkScorer<'a, SIDE, AREA> {
    const STRIDE: usize = SIDE + 1;
    /// From a cell in the first plane to the same in the second.
    const HOMES: usize = Self::STRIDE * Self::STRIDE;

    pub(crate) fn new(network: &'a Network, rows: usize, columns: usize) -> Self {
        let side = network.layout.side;
        let mut cells = [CellGeometry::default(); 256];
        for (row, column) in (0..rows * columns).map(|cell| (cell / columns, cell % columns)) {
            let open = [row > 0, row + 1 < rows, column > 0, column + 1 < columns];
            cells[row * side + column] = CellGeometry {
                lines: [row as u8, column as u8],
                exits: (0..4).map(|direction| u8::from(open[direction]) << direction).sum(),
                spot: ((row + 1) * Self::STRIDE + column + 1) as u16,
            };
        }
        let bearings = std::array::from_fn(|direction| {
            let (axis, is_onward) = (direction / 2, direction % 2 == 1);
            let sign = if is_onward { 1 } else { -1 };
            let (steps, factors) = ([Self::STRIDE, 1], [Twins::ROW, Twins::COLUMN]);
            let (rear, front) = if is_onward { (factors[axis], 1) } else { (1, factors[axis]) };
            Bearing {
                next_cell: sign * [side, 1][axis] as isize,
                ahead: sign * steps[axis] as isize,
                aside: steps[1 - axis],
                first: factors[1 - axis],
                rear,
                front,
            }
        });
        let earlier = std::array::from_fn(|place| std::array::from_fn(|other| other < place));
        Self { network, cells, bearings, earlier }
    }

    /// The position of a board of this scorer's shape.
    #[inline(always)]
    pub(crate) fn position(&self, square: &Square) -> NetworkState<SIDE, AREA> {
        let network = self.network;
        let (side, cells) = (network.layout.side, network.layout.cells());
        let mut node = NetworkState {
            sums: [0; UNITS],
            hash: 0,
            steady: 0,
            blank: square.blank() as u8,
            lines: [[[cells as u8; SIDE]; SIDE]; 2],
            planes: [WALL; AREA],
        };
        for (tile, cell) in square.placed() {
            node.sums = hidden::added(&node.sums, &network.inputs[tile * cells + cell].0);
            node.steady += network.places[tile * cells + cell].weight;
            node.hash ^= network.places[tile * cells + cell].key;
        }
        for (axis, lines) in node.lines.iter_mut().enumerate() {
            for (index, members) in lines[..side].iter_mut().enumerate() {
                let line = axis * side + index;
                for place in 0..side {
                    let Some(tile) = square.in_line(line, place) else { continue };
                    // The line holds only earlier tiles so far, so every pair counts once.
                    node.steady +=
                        weigh(network.partners(line, tile), members, &self.earlier[place]);
                    members[place] = tile as u8;
                }
            }
        }
        let planes = square.planes();
        for (plane, start) in planes.iter().zip([0, Self::HOMES]) {
            for (row, headings) in plane[..=side].iter().enumerate() {
                node.planes[start + row * Self::STRIDE..][..=side]
                    .copy_from_slice(&headings[..=side]);
            }
        }
        square.for_each_tuple(&planes, |tuple| node.steady += network.tuples.weight(tuple));
        let spot = self.cells[usize::from(node.blank)].spot;
        node.steady -=
            network.tuples.sum(Twins::around(Self::patch(&node.planes, spot.into()), BLANK));
        node
    }

    /// The 3x3 headings round a `spot` of the planes.
    #[inline(always)]
    fn patch(planes: &[Heading; AREA], spot: usize) -> [[Heading; 3]; 3] {
        let part = &planes[spot - Self::STRIDE - 1..][..2 * Self::STRIDE + 3];
        let row = |start: usize| [part[start], part[start + 1], part[start + 2]];
        [row(0), row(Self::STRIDE), row(2 * Self::STRIDE)]
    }

    /// Which tile a step of the blank moves.
    #[inline(always)]
    fn slide_of(&self, node: &NetworkState<SIDE, AREA>, direction: Direction) -> Slide {
        let bearing = &self.bearings[direction as usize];
        let (to, from) = (node.blank, node.blank.wrapping_add(bearing.next_cell as u8));
        let [row, column] = self.cells[usize::from(from)].lines.map(usize::from);
        let tile = node.lines[0][row][column];
        let first = u16::from(tile) * self.network.layout.cells() as u16;
        let placements = [first + u16::from(from), first + u16::from(to)];
        let mut slide = Slide { tile, from, to, placements, headings: [WALL; 2] };
        let [lost, won] = self.placements(&slide);
        slide.headings = [lost.heading, won.heading];
        slide
    }

    #[inline(always)]
    fn placements(&self, slide: &Slide) -> [&Placement; 2] {
        let ([old, new], places) = (slide.placements, &self.network.places);
        [&places[usize::from(old)], &places[usize::from(new)]]
    }

    /// The tiles' inputs after a slide.
    #[inline(always)]
    fn sums(&self, node: &NetworkState<SIDE, AREA>, slide: &Slide) -> hidden::Vector {
        let ([old, new], inputs) = (slide.placements, &self.network.inputs);
        hidden::exchanged(&node.sums, &inputs[usize::from(old)].0, &inputs[usize::from(new)].0)
    }

    /// The hidden layer's part of the score after a slide, and the weight of the blank in its cell.
    #[inline(always)]
    fn output(&self, node: &NetworkState<SIDE, AREA>, slide: &Slide) -> i32 {
        let blank = &self.network.blanks[usize::from(slide.from)];
        blank.weight
            + (hidden::output(&self.sums(node, slide), &blank.inputs.0, &blank.outputs.0) >> 14)
    }

    /// What the tile's pairs gain as it leaves one line for the next.
    #[inline(always)]
    fn pairs_gain(&self, node: &NetworkState<SIDE, AREA>, axis: usize, slide: &Slide) -> i32 {
        let (from, to) = (&self.cells[usize::from(slide.from)], &self.cells[usize::from(slide.to)]);
        let (left, joined) = (usize::from(from.lines[axis]), usize::from(to.lines[axis]));
        let (tile, place) = (usize::from(slide.tile), usize::from(from.lines[1 - axis]));
        let first = axis * self.network.layout.side;
        let (lost, won) = (
            self.network.partners(first + left, tile),
            self.network.partners(first + joined, tile),
        );
        let (left, joined, earlier) =
            (&node.lines[axis][left], &node.lines[axis][joined], &self.earlier[place]);
        weigh(won, joined, earlier) - weigh(lost, left, earlier)
    }

    /// The tuples by cell that a slide changes: two that it wins, two that it loses, and the four that
    /// then hold the blank.
    ///
    /// ```text
    /// . . .     beyond
    /// . t .     the tile, and then the blank
    /// . _ .     the blank, and then the tile
    /// . . .     behind
    /// ```
    #[inline(always)]
    fn cell_tuples(
        &self,
        node: &NetworkState<SIDE, AREA>,
        direction: Direction,
        slide: &Slide,
    ) -> [Twins; 4] {
        let Bearing { ahead, aside, first, rear, front, .. } = self.bearings[direction as usize];
        let blank = usize::from(self.cells[usize::from(slide.to)].spot);
        let spot = |steps: isize| blank.wrapping_add_signed(steps * ahead);
        let at = |spot: usize| node.planes[spot];
        let row = |steps, middle| {
            Twins::of([at(spot(steps) - aside), middle, at(spot(steps) + aside)], first)
        };
        let [old, new] = slide.headings;
        let (behind, beyond) = (row(-1, at(spot(-1))), row(2, at(spot(2))));
        let (arrived, left, waiting) = (row(0, new), row(1, BLANK), row(1, old));
        let join = |one: Twins, other| one.join(rear, other, front);
        [join(behind, arrived), join(waiting, beyond), join(arrived, left), join(left, beyond)]
    }

    /// The four tuples by home that a slide wins, and the four that it loses.
    #[inline(always)]
    fn home_tuples(&self, node: &NetworkState<SIDE, AREA>, slide: &Slide) -> [[Twins; 2]; 2] {
        let home = Self::HOMES + usize::from(self.cells[usize::from(slide.tile)].spot);
        let (patch, [old, new]) = (Self::patch(&node.planes, home), slide.headings);
        [Twins::around(patch, tuples::reversed(new)), Twins::around(patch, tuples::reversed(old))]
    }
}

/// The weight of a tile's pairs with the `members` of a line, of which some are `earlier` than it.
#[inline(always)]
fn weigh<const SIDE: usize>(
    partners: &Partners,
    members: &[u8; SIDE],
    earlier: &[bool; SIDE],
) -> i32 {
    let mut total = 0;
    for place in 0..SIDE {
        total += i32::from(partners[usize::from(members[place])][usize::from(earlier[place])]);
    }
    total
}

#[derive(Clone, Copy, Default)]
struct Slide {
    tile: u8,
    /// The cell that the tile leaves, and the blank's.
    from: u8,
    to: u8,
    /// The tile's index in those two cells, and its heading from them.
    placements: [u16; 2],
    headings: [Heading; 2],
}

impl<const SIDE: usize, const AREA: usize> Scorer for NetworkScorer<'_, SIDE, AREA> {
    type Node = NetworkState<SIDE, AREA>;

    #[inline(always)]
    fn exits(&self, node: &Self::Node) -> u8 {
        self.cells[usize::from(node.blank)].exits
    }

    /// Each part of the score has a loop of its own. That is short enough for the processor to work on
    /// several steps at once, and so to wait for their weights together.
    #[inline(always)]
    fn peek(&self, nodes: &[Self::Node], steps: &[Step], evaluations: &mut Vec<Evaluation>) {
        let node = |step: &Step| &nodes[usize::from(step.node)];
        let (mut slides, first) = ([Slide::default(); BATCH], evaluations.len());
        evaluations.extend(steps.iter().zip(&mut slides).map(|(step, slide)| {
            *slide = self.slide_of(node(step), step.direction);
            let [lost, won] = self.placements(slide);
            let carry = node(step).steady - lost.weight + won.weight;
            let hash = node(step).hash ^ lost.key ^ won.key;
            Evaluation { score: 0, carry, hash, solved: hash == 0 }
        }));
        let (evaluations, slides) = (&mut evaluations[first..], || steps.iter().zip(&slides));

        let mut by_home = [[[Twins::default(); 2]; 2]; BATCH];
        for ((step, slide), tuples) in slides().zip(&mut by_home) {
            *tuples = self.home_tuples(node(step), slide);
        }
        let mut by_cell = [[Twins::default(); 4]; BATCH];
        for ((step, slide), tuples) in slides().zip(&mut by_cell) {
            *tuples = self.cell_tuples(node(step), step.direction, slide);
        }
        let table = &self.network.tuples;
        for ((&[won, lost], &[a, b, c, d]), evaluation) in
            by_home.iter().zip(&by_cell).zip(&mut *evaluations)
        {
            evaluation.carry += table.sum(won) - table.sum(lost) + table.sum([a]) - table.sum([b]);
            evaluation.score = table.sum([c, d]);
        }
        for ((step, slide), evaluation) in slides().zip(&mut *evaluations) {
            evaluation.carry += self.pairs_gain(node(step), step.direction as usize / 2, slide);
        }
        for ((step, slide), evaluation) in slides().zip(evaluations) {
            evaluation.score += evaluation.carry + self.output(node(step), slide);
        }
    }

    #[inline(always)]
    fn slide(&self, node: &mut Self::Node, direction: Direction) {
        let slide = self.slide_of(node, direction);
        let [lost, won] = self.placements(&slide);
        let blank = self.network.layout.cells() as u8;
        for (cell, tile, heading) in
            [(slide.to, slide.tile, won.heading), (slide.from, blank, BLANK)]
        {
            let CellGeometry { lines: [row, column], spot, .. } = self.cells[usize::from(cell)];
            node.lines[0][usize::from(row)][usize::from(column)] = tile;
            node.lines[1][usize::from(column)][usize::from(row)] = tile;
            node.planes[usize::from(spot)] = heading;
        }
        let home = Self::HOMES + usize::from(self.cells[usize::from(slide.tile)].spot);
        node.planes[home] = tuples::reversed(won.heading);
        node.sums = self.sums(node, &slide);
        node.hash ^= lost.key ^ won.key;
        node.blank = slide.from;
    }

    #[inline(always)]
    fn settle(&self, node: &mut Self::Node, carry: i32) {
        node.steady = carry;
    }
}
