//! Moves a board's corners until its grid lies on the seams between the tiles.
//!
//! A seam is a straight line across which colour changes: one edge where tiles touch, or two where
//! they have rims. A Hough transform scores every line near each seam. The four corners' shifts
//! along one axis fix all the seams across that axis, so every choice of them can be tried.

use super::homography::{self, Quad, is_clockwise};
use super::raster::{Pixels, Raster, SIDE, minus, power};
use crate::Shape;

/// The most samples that a corner moves in each pass. The later passes mend the perspective.
const REACHES: [usize; 3] = [8, 3, 2];
/// The most samples from a seam's middle to the edge of a rim.
const WIDEST_RIM: usize = 4;
/// How far seams must stand out from the lines beside them. A picture without tiles has less.
const LEAST_CONTRAST: f32 = 0.7;
/// What a seam with one edge counts for, beside one with two.
const LONE_EDGE: f32 = 1.3;
/// What a third edge counts for, where two wide rims meet. Without it, one rim passes for both.
const GAP: f32 = 0.8;
/// The contrast that a corner must gain for the square of each sample that it moves.
const INERTIA: f32 = 0.001;

/// A board with its grid in place.
pub(super) struct View {
    pub(super) raster: Raster,
    pub(super) corners: Quad,
    /// How much of a cell's side each of its rims takes.
    pub(super) rim: f32,
}

/// The seams across one axis, in samples.
#[derive(Clone, Copy, Default)]
struct Fit {
    contrast: f32,
    rim: usize,
    /// The shifts of the first and last grid lines: at their starts, then at their ends.
    shifts: [[f32; 2]; 2],
}

/// The board at about these `corners`. If it shows no seams, they stay as they are.
pub(super) fn view(pixels: Pixels, corners: Quad, shape: Shape) -> View {
    let mut view = View { raster: Raster::new(pixels, corners, shape), corners, rim: 0.0 };
    for reach in REACHES {
        let [x, y] = [0, 1].map(|axis| fit(&view.raster, axis, reach));
        let map = homography::onto(view.corners);
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(u, v): (usize, usize)| {
            map([
                u as f32 + x.shifts[v][u] / (shape.columns() * SIDE) as f32,
                v as f32 + y.shifts[u][v] / (shape.rows() * SIDE) as f32,
            ])
        });
        if x.contrast.min(y.contrast) < LEAST_CONTRAST || !is_clockwise(&corners) {
            break;
        }
        let rim = x.rim.max(y.rim) as f32 / SIDE as f32;
        view = View { raster: Raster::new(pixels, corners, shape), corners, rim };
    }
    view
}

/// The best seams across `axis` for which no corner moves more than `reach`.
fn fit(raster: &Raster, axis: usize, reach: usize) -> Fit {
    let cells = [raster.shape.columns(), raster.shape.rows()][axis];
    let span = 2 * (reach + WIDEST_RIM) + 1;
    let votes: Vec<_> = (1..cells).map(|seam| hough(raster, axis, seam, span)).collect();
    let usual = votes.iter().flatten().sum::<f32>() / (votes.len() * span * span) as f32;

    // Each way to shift one side's two corners, with where each seam then meets that side.
    let shifts = || (0..=2 * reach).map(|shift| shift as f32 - reach as f32);
    let sides: Vec<([f32; 2], Vec<usize>)> = shifts()
        .flat_map(|first| shifts().map(move |last| [first, last]))
        .map(|[first, last]| {
            let shift = |seam: usize| first + (last - first) * seam as f32 / cells as f32;
            let meets = (1..cells).map(|seam| (shift(seam) + (span / 2) as f32).round() as usize);
            ([first, last], meets.collect())
        })
        .collect();

    let mut best = Fit::default();
    for rim in 0..=WIDEST_RIM {
        let weight = if rim == 0 { LONE_EDGE / 2.0 } else { 1.0 };
        let gap = if rim > 1 { GAP } else { 0.0 };
        let to_edge = rim * (span + 1);
        for (start, starts) in &sides {
            for (end, ends) in &sides {
                let seams = votes.iter().zip(starts.iter().zip(ends));
                let edges = seams.map(|(votes, (start, end))| {
                    let line = start * span + end;
                    votes[line - to_edge]
                        + votes[line + to_edge]
                        + gap * (votes[line] - usual).max(0.0)
                });
                let moved: f32 = start.iter().chain(end).map(|shift| shift * shift).sum();
                let strength = edges.sum::<f32>() / (votes.len() as f32 * usual);
                let contrast = weight * (strength - 2.0) - INERTIA * moved;
                if contrast > best.contrast {
                    best = Fit { contrast, rim, shifts: [*start, *end] };
                }
            }
        }
    }
    best
}

/// How much colour changes across each line near a seam, by where it starts and where it ends.
fn hough(raster: &Raster, axis: usize, seam: usize, span: usize) -> Vec<f32> {
    let steps = [raster.shape.rows(), raster.shape.columns()][axis] * SIDE / 2;
    let mut votes = vec![0.0; span * span];
    for step in 0..steps {
        let along = (2 * step + 1) as f32 / SIDE as f32;
        let colour = |shift: f32| {
            let across = seam as f32 + (shift - (span / 2) as f32) / SIDE as f32;
            raster.at(if axis == 0 { [across, along] } else { [along, across] })
        };
        // The fourth root favours a faint edge that goes all the way over a short, strong one.
        let change =
            |at: f32| (1.0 + power(minus(colour(at + 0.5), colour(at - 0.5)))).sqrt().sqrt();
        let changes: Vec<f32> = (0..=span).map(|at| change(at as f32)).collect();
        let part = (step as f32 + 0.5) / steps as f32;
        for (start, votes) in votes.chunks_mut(span).enumerate() {
            for (end, vote) in votes.iter_mut().enumerate() {
                let at = start as f32 + (end as f32 - start as f32) * part;
                let (before, beyond) = (at as usize, at - at as usize as f32);
                *vote += changes[before] + (changes[before + 1] - changes[before]) * beyond;
            }
        }
    }
    votes
}
