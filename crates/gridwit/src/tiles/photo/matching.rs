//! Finds each tile of a photo in the finished picture, as an assignment problem.
//!
//! A match costs the logarithm of its squared error, so that one spoilt tile cannot outweigh the
//! others. Assigning and fitting the [`Model`] take turns. One cell is left out as the blank, and
//! one part of the picture as its home.

use pathfinding::prelude::{Matrix, kuhn_munkres_min};

use super::homography::Point;
use super::model::{Match, Model};
use super::placement::{Placement, cheapest, is_corner, tile_pairs};
use super::raster::{Colour, Raster, lattice, mean, minus, moments, power};
use super::seams::View;
use crate::Shape;

/// The samples along a side of the part of a tile that is compared.
const SAMPLES: usize = 12;
/// How much of a cell's side is left out beside each rim.
const CLEARANCE: f32 = 0.09;
/// The squared error that even a true match has.
const NOISE: f32 = 4.0;
/// How far the first round looks for each match, in cells.
const NUDGE: f32 = 0.08;
/// In each round, what an error in a tile's mean colour counts for, beside one in its pattern.
const TRUST_IN_COLOUR: [f32; 5] = [0.1, 0.15, 0.3, 0.5, 0.5];
/// Two tiles are doubtful if swapping them costs less than this. Solvability then decides.
const DOUBT: f32 = 0.5;

/// What it costs to put the blank in each cell, its home in each cell, and each tile in each home.
struct Costs {
    blanks: Vec<f32>,
    holes: Vec<f32>,
    tiles: Vec<Vec<f32>>,
}

pub(super) fn place(
    photo: &View,
    finished: &View,
    is_solvable: impl Fn(&[usize], usize) -> bool,
) -> Placement {
    let offsets = lattice(SAMPLES, 0.5 - photo.rim.max(finished.rim) - CLEARANCE);
    let (photo, finished) = (photo.raster.blurred(), finished.raster.blurred());
    let costs = Costs::fitted(&photo, &finished, &offsets);
    let (mut homes, blank) = costs.assign();

    let cells = homes.len();
    let cost = |cell: usize, other: usize| match cell == blank {
        true => costs.holes[homes[other]],
        false => costs.tiles[cell][homes[other]],
    };
    let regret = |[a, b]: [usize; 2]| cost(a, b) + cost(b, a) - cost(a, a) - cost(b, b);
    let swap = cheapest(tile_pairs(cells, blank), regret);
    // A tile may also belong where the blank's home was put.
    let with_blank = (0..cells).filter(|&cell| cell != blank).map(|cell| [cell, blank]);
    let pairs = tile_pairs(cells, blank).chain(with_blank);
    let mut close_calls: Vec<_> = pairs.filter(|&pair| regret(pair) < DOUBT).collect();
    close_calls.sort_by(|&a, &b| regret(a).total_cmp(&regret(b)));
    let mut doubtful = close_calls.concat();
    // A tile that its home explains no better than a plain colour does may not be in the picture.
    let is_unexplained = |cell: usize| {
        let cost = costs.tiles[cell][homes[cell]];
        cost > costs.blanks[cell] && cost > (25.0 * NOISE).ln()
    };
    doubtful.extend((0..cells).filter(|&cell| cell != blank && is_unexplained(cell)));
    if !is_solvable(&homes, blank) {
        let mut others = close_calls.iter().map(|&[a, b]| {
            let mut other = homes.clone();
            other.swap(a, b);
            other
        });
        match others.find(|other| is_solvable(other, blank)) {
            Some(other) => homes = other,
            None => doubtful.extend(swap),
        }
    }
    doubtful.sort_unstable();
    doubtful.dedup();
    Placement { homes, blank, doubtful, swap }
}

impl Costs {
    fn fitted(photo: &Raster, finished: &Raster, offsets: &[Point]) -> Self {
        let cells = photo.shape.cells();
        let [tiles, parts] = [photo, finished]
            .map(|raster| Vec::from_iter((0..cells).map(|cell| raster.patch(cell, offsets))));
        let [seen, known] = [&tiles, &parts].map(|patches| mean(patches.iter().flatten().copied()));
        let mut model = Model::new(finished, [0, 1, 2].map(|i| (seen[i] + 1.0) / (known[i] + 1.0)));
        let mut costs = Self {
            blanks: tiles
                .iter()
                .map(|tile| (moments(tile.iter().copied()).1 + NOISE).ln())
                .collect(),
            holes: (0..cells).map(|home| hole_cost(finished.shape, &parts, home)).collect(),
            tiles: Vec::new(),
        };
        for (round, trust) in TRUST_IN_COLOUR.into_iter().enumerate() {
            if round > 0 {
                let matches = costs.matches(&tiles);
                (0..2).for_each(|_| model.improve(&matches, offsets));
            }
            let nudges = if round == 0 { lattice(3, NUDGE) } else { vec![[0.0; 2]] };
            let cost = |cell: usize, home: usize| {
                let errors = nudges.iter().map(|&nudge| {
                    let pairs = model.predict(cell, home, offsets, nudge).zip(&tiles[cell]);
                    let (bias, variance) = moments(pairs.map(|(known, &seen)| minus(seen, known)));
                    variance + trust * power(bias)
                });
                (errors.fold(f32::MAX, f32::min) + NOISE).ln()
            };
            let row = |cell| (0..cells).map(|home| cost(cell, home)).collect();
            costs.tiles = (0..cells).map(row).collect();
        }
        costs
    }

    /// The cheapest assignment's tiles, each weighted by the inverse of its squared error.
    fn matches<'a>(&self, tiles: &'a [Vec<Colour>]) -> Vec<Match<'a>> {
        let (homes, blank) = self.assign();
        let found = |(cell, home): (usize, usize)| {
            let error = self.tiles[cell][home].exp() + 5.0 * NOISE;
            Match { cell, home, colours: &tiles[cell], weight: 1.0 / error }
        };
        homes.into_iter().enumerate().filter(|&(cell, _)| cell != blank).map(found).collect()
    }

    /// Each cell's home, and the blank's cell. A last row takes the blank's home, and a last column
    /// its cell.
    fn assign(&self) -> (Vec<usize>, usize) {
        let cells = self.tiles.len();
        let weights = Matrix::from_fn(cells + 1, cells + 1, |(cell, home)| {
            let cost = match (cell < cells, home < cells) {
                (true, true) => self.tiles[cell][home],
                (true, false) => self.blanks[cell],
                (false, true) => self.holes[home],
                (false, false) => 1e3,
            };
            (cost * 1e5) as i64
        });
        let (_, mut homes) = kuhn_munkres_min(&weights);
        let blank = homes.iter().take_while(|&&home| home != cells).count();
        homes.swap_remove(blank);
        (homes, blank)
    }
}

/// What it costs to make `home` the blank's. That is usually the last cell or another corner, and a
/// picture that shows the blank has a plain cell there which continues none of its neighbours.
fn hole_cost(shape: Shape, parts: &[Vec<Colour>], home: usize) -> f32 {
    let (colour, variance) = moments(parts[home].iter().copied());
    let neighbours = (0..parts.len()).filter(|&other| shape.steps_between(home, other) == 1);
    let jumps = neighbours.map(|other| {
        let facing = |at: usize| match other {
            _ if other == home + 1 => at * SAMPLES,
            _ if other + 1 == home => at * SAMPLES + SAMPLES - 1,
            _ if other > home => at,
            _ => SAMPLES * (SAMPLES - 1) + at,
        };
        let edge = (0..SAMPLES).map(|at| power(minus(parts[other][facing(at)], colour)));
        edge.sum::<f32>() / SAMPLES as f32
    });
    let isolation = jumps.fold(f32::MAX, f32::min) / (variance + 10.0 * NOISE);
    let rarity = match is_corner(shape, home) {
        true if home == parts.len() - 1 => 0.0,
        true => 0.15,
        false => 0.25,
    };
    rarity - (isolation / 2.0).max(1.0).ln().min(3.0)
}
