//! Proposes the finished picture from the tiles alone, as a jigsaw of square pieces.
//!
//! Two edges fit if the step in colour between them is like the steps just inside each, and a fit is
//! judged against each edge's second best (Gallagher 2012, "Jigsaw puzzles with pieces of unknown
//! orientation"). Rims hide a strip of the picture, so each step is measured against the local
//! contrast, and no one place along an edge can cost much. A beam search then fills the cells in
//! row order.

use std::array::from_fn;

use super::placement::{Placement, cheapest, is_corner, tile_pairs};
use super::raster::{Colour, Raster, lattice, minus, moments, power};
use super::seams::View;
use crate::Shape;

/// The samples along an edge.
const SAMPLES: usize = 24;
/// How much of a cell's side lies between its rim and the edge that is compared.
const CLEARANCE: f32 = 0.05;
/// How much further in an edge's slope is measured.
const DEPTH: f32 = 0.08;
/// The squared step in colour that even a plain picture has between tiles.
const NOISE: f32 = 10.0;
/// What a step in brightness counts for, beside one in hue. Shading changes only the first.
const BRIGHTNESS: f32 = 0.3;
/// How much of the slope inside an edge is expected to go on beyond it.
const MOMENTUM: f32 = 0.8;
/// The cost of an edge beside the blank, and of the blank in each kind of cell.
const OPEN_EDGE: f32 = -0.2;
const OTHER_CORNER: f32 = 0.6;
const ELSEWHERE: f32 = 2.0;
/// The beam's width times the square of the number of cells.
const EFFORT: usize = 4_000_000;
/// A tile is doubtful unless its edges beat their rivals by this much in all.
const CONFIDENCE: f32 = 1.0;

/// For the axes x and y: what it costs for one tile to have another next along it.
type Fits = [Vec<Vec<f32>>; 2];

/// One sample of an edge.
struct Spot {
    colour: Colour,
    /// The colour that is expected across the seam.
    beyond: Colour,
    /// The squared error that is expected in that.
    spread: f32,
}

pub(super) fn place(view: &View, is_solvable: impl Fn(&[usize], usize) -> bool) -> Placement {
    let (raster, shape) = (&view.raster, view.raster.shape);
    let (cells, reach) = (shape.cells(), 0.5 - view.rim - CLEARANCE);
    let (smooth, offsets) = (raster.blurred(), lattice(12, reach - CLEARANCE));
    let tiles: Vec<_> = (0..cells).map(|cell| smooth.patch(cell, &offsets)).collect();
    let blank = cheapest(0..cells, |cell| blank_cost(&tiles, cell));
    let fits = [0, 1].map(|axis| fits(raster, axis, reach, blank));

    let homes_of = |order: &Vec<u8>| {
        let mut homes = vec![0; cells];
        order.iter().enumerate().for_each(|(home, &cell)| homes[usize::from(cell)] = home);
        homes
    };
    let orders = beam_search(shape, &fits, blank);
    let solvable = orders.iter().map(homes_of).find(|homes| is_solvable(homes, blank));
    let homes = solvable.unwrap_or_else(|| homes_of(&orders[0]));

    let support = |cell: usize| -> f32 {
        let beside =
            (0..cells).filter(|&other| shape.steps_between(homes[cell], homes[other]) == 1);
        let fit = |other: usize| {
            let axis = usize::from(homes[cell].abs_diff(homes[other]) > 1);
            if homes[cell] < homes[other] {
                fits[axis][cell][other]
            } else {
                fits[axis][other][cell]
            }
        };
        -beside.map(fit).sum::<f32>()
    };
    let doubtful = (0..cells).filter(|&cell| cell != blank && support(cell) < CONFIDENCE).collect();
    let swap = cheapest(tile_pairs(cells, blank), |[a, b]| {
        tiles[a].iter().zip(&tiles[b]).map(|(&a, &b)| power(minus(a, b))).sum()
    });
    Placement { homes, blank, doubtful, swap }
}

/// A blank is plain, and of a colour that the other tiles have little of.
fn blank_cost(tiles: &[Vec<Colour>], cell: usize) -> f32 {
    let (colour, variance) = moments(tiles[cell].iter().copied());
    let others = tiles.iter().enumerate().filter(|&(other, _)| other != cell);
    let mut distances: Vec<f32> =
        others.flat_map(|(_, tile)| tile).map(|&other| power(minus(other, colour))).collect();
    let (_, near, _) = distances.select_nth_unstable_by(tiles[cell].len() / 4, f32::total_cmp);
    1.5 * (variance + 3.0 * NOISE).ln() - (*near + NOISE).ln()
}

/// The edge of `cell` that is `reach` from its centre along `axis`; a negative one is before it.
fn edge(raster: &Raster, cell: usize, axis: usize, reach: f32) -> Vec<Spot> {
    let at = |across: f32, index: usize| -> Colour {
        let along = reach.abs() * (2.0 * index as f32 / (SAMPLES - 1) as f32 - 1.0);
        let offset = if axis == 0 { [across, along] } else { [along, across] };
        let colour = raster.at(raster.place(cell, offset));
        let grey = colour.iter().sum::<f32>() / 3.0;
        colour.map(|channel| channel - grey * (1.0 - BRIGHTNESS))
    };
    let spot = |index: usize| {
        let colour = at(reach, index);
        let slope = minus(colour, at(reach - DEPTH.copysign(reach), index));
        let [before, after] = [index.saturating_sub(2), (index + 2).min(SAMPLES - 1)];
        let spread =
            NOISE + 1.2 * power(slope) + 0.25 * power(minus(at(reach, before), at(reach, after)));
        Spot { colour, beyond: from_fn(|i| colour[i] + MOMENTUM * slope[i]), spread }
    };
    (0..SAMPLES).map(spot).collect()
}

fn fits(raster: &Raster, axis: usize, reach: f32, blank: usize) -> Vec<Vec<f32>> {
    let cells = raster.shape.cells();
    let [ends, starts] = [reach, -reach]
        .map(|reach| Vec::from_iter((0..cells).map(|cell| edge(raster, cell, axis, reach))));
    let surprise =
        |from: &Spot, to: &Spot| (power(minus(from.beyond, to.colour)) / from.spread).ln_1p();
    let misfit = |a: usize, b: usize| {
        if a == b || a == blank || b == blank {
            return f32::INFINITY;
        }
        let spots = ends[a].iter().zip(&starts[b]);
        spots.map(|(a, b)| surprise(a, b) + surprise(b, a)).sum::<f32>() / (2 * SAMPLES) as f32
    };
    let table = |cost: &dyn Fn(usize, usize) -> f32| -> Vec<Vec<f32>> {
        (0..cells).map(|a| (0..cells).map(|b| cost(a, b)).collect()).collect()
    };
    let misfits = table(&misfit);
    let second_best = |mut costs: Vec<f32>| *costs.select_nth_unstable_by(1, f32::total_cmp).1;
    let after: Vec<_> = misfits.iter().map(|row| second_best(row.clone())).collect();
    let before: Vec<_> =
        (0..cells).map(|b| second_best(misfits.iter().map(|row| row[b]).collect())).collect();
    table(&|a, b| match misfits[a][b] {
        f32::INFINITY => OPEN_EDGE,
        misfit => ((misfit + 0.1) / ((after[a] + before[b]) / 2.0 + 0.1)).ln(),
    })
}

/// The best ways found to fill the cells with the photo's tiles, the very best first.
fn beam_search(shape: Shape, fits: &Fits, blank: usize) -> Vec<Vec<u8>> {
    let (cells, columns) = (shape.cells(), shape.columns());
    let width = (EFFORT / (cells * cells)).min(8000);
    // Each holds its cost, the set of tiles used, and those tiles in order.
    let mut beam = vec![(0.0, 0_u128, Vec::<u8>::new())];
    for home in 0..cells {
        let (row, column) = shape.split(home);
        let rarity = match is_corner(shape, home) {
            true if home == cells - 1 => 0.0,
            true => OTHER_CORNER,
            false => ELSEWHERE,
        };
        let mut candidates = Vec::new();
        for (parent, (cost, used, order)) in beam.iter().enumerate() {
            for tile in (0..cells).filter(|tile| used >> tile & 1 == 0) {
                let fit =
                    |axis: usize, back: usize| fits[axis][usize::from(order[home - back])][tile];
                let left = if column > 0 { fit(0, 1) } else { 0.0 };
                let above = if row > 0 { fit(1, columns) } else { 0.0 };
                let own = if tile == blank { rarity } else { 0.0 };
                candidates.push((cost + left + above + own, parent, tile));
            }
        }
        if candidates.len() > width {
            candidates.select_nth_unstable_by(width, |a, b| a.0.total_cmp(&b.0));
            candidates.truncate(width);
        }
        let grow = |(cost, parent, tile): (f32, usize, usize)| {
            let (_, used, order) = &beam[parent];
            (cost, used | 1 << tile, [order.as_slice(), &[tile as u8]].concat())
        };
        beam = candidates.into_iter().map(grow).collect();
    }
    beam.sort_by(|a, b| a.0.total_cmp(&b.0));
    beam.into_iter().map(|(_, _, order)| order).collect()
}
