//! A board as seen from straight above. Places on it are in cells from its top left corner.

use std::array::from_fn;

use super::homography::{self, Point, Quad};
use crate::Shape;

/// Red, green and blue, from 0 to 255.
pub(super) type Colour = [f32; 3];

/// The samples along a cell's side.
pub(super) const SIDE: usize = 32;
/// The samples beyond each of the board's edges.
const MARGIN: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Pixels<'a> {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) rgb: &'a [u8],
}

pub(super) struct Raster {
    pub(super) shape: Shape,
    width: usize,
    height: usize,
    samples: Vec<Colour>,
}

impl Raster {
    /// Each sample is the mean of the pixels that it covers, or of 16 of them.
    pub(super) fn new(pixels: Pixels, corners: Quad, shape: Shape) -> Self {
        let [across, down] = [shape.columns(), shape.rows()].map(|cells| (cells * SIDE) as f32);
        let (width, height) = (across as usize + 2 * MARGIN, down as usize + 2 * MARGIN);
        let diagonal = (corners[2][0] - corners[0][0]).hypot(corners[2][1] - corners[0][1]);
        let taps = ((diagonal / across.hypot(down)).ceil() as usize).clamp(2, 4);
        let map = homography::onto(corners);
        let sample = |index: usize| {
            mean((0..taps * taps).map(|tap| {
                let place = |at: usize, tap: usize| {
                    at as f32 - MARGIN as f32 + (tap as f32 + 0.5) / taps as f32
                };
                let u = place(index % width, tap % taps) / across;
                let [x, y] = map([u, place(index / width, tap / taps) / down]);
                let x = (x as usize).min(pixels.width - 1);
                let first = 3 * ((y as usize).min(pixels.height - 1) * pixels.width + x);
                from_fn(|channel| f32::from(pixels.rgb[first + channel]))
            }))
        };
        Self { shape, width, height, samples: (0..width * height).map(sample).collect() }
    }

    /// The raster under a box filter of 3 by 3 samples.
    pub(super) fn blurred(&self) -> Self {
        let near = |at: usize, step: usize, length: usize| (at + step).clamp(1, length) - 1;
        let sample = |index: usize| {
            let (y, x) = (index / self.width, index % self.width);
            mean((0..9).map(|tap| {
                let row = near(y, tap / 3, self.height);
                self.samples[row * self.width + near(x, tap % 3, self.width)]
            }))
        };
        Self { samples: (0..self.samples.len()).map(sample).collect(), ..*self }
    }

    /// The colour at a place, by bilinear interpolation.
    pub(super) fn at(&self, [x, y]: Point) -> Colour {
        let split = |at: f32, length: usize| {
            let at = (at * SIDE as f32 + MARGIN as f32 - 0.5).clamp(0.0, length as f32 - 1.001);
            (at as usize, at - at as usize as f32)
        };
        let ((column, right), (row, down)) = (split(x, self.width), split(y, self.height));
        let mix = |a: Colour, b: Colour, part: f32| from_fn(|i| a[i] + (b[i] - a[i]) * part);
        let along = |first: usize| mix(self.samples[first], self.samples[first + 1], right);
        let first = row * self.width + column;
        mix(along(first), along(first + self.width), down)
    }

    /// The place that is `offset` from the centre of `cell`.
    pub(super) fn place(&self, cell: usize, offset: Point) -> Point {
        let (row, column) = self.shape.split(cell);
        [column as f32 + 0.5 + offset[0], row as f32 + 0.5 + offset[1]]
    }

    /// The colours of `cell` at these offsets from its centre.
    pub(super) fn patch(&self, cell: usize, offsets: &[Point]) -> Vec<Colour> {
        offsets.iter().map(|&offset| self.at(self.place(cell, offset))).collect()
    }
}

/// The offsets of a square lattice, in row order, that goes `reach` each way from a cell's centre.
pub(super) fn lattice(side: usize, reach: f32) -> Vec<Point> {
    let spread = |at: usize| reach * (2.0 * at as f32 / (side - 1) as f32 - 1.0);
    (0..side * side).map(|index| [spread(index % side), spread(index / side)]).collect()
}

pub(super) fn mean(colours: impl Iterator<Item = Colour>) -> Colour {
    let add =
        |(sum, count): (Colour, f32), next: Colour| (from_fn(|i| sum[i] + next[i]), count + 1.0);
    let (sum, count) = colours.fold(([0.0; 3], 0.0), add);
    sum.map(|sum| sum / count)
}

pub(super) fn minus(a: Colour, b: Colour) -> Colour {
    from_fn(|i| a[i] - b[i])
}

/// The mean of the channels' squares.
pub(super) fn power([red, green, blue]: Colour) -> f32 {
    (red * red + green * green + blue * blue) / 3.0
}

/// The mean of `colours`, and their variance about it.
pub(super) fn moments(colours: impl Iterator<Item = Colour>) -> (Colour, f32) {
    let (mut squares, mut count) = (0.0, 0.0);
    let mean =
        mean(colours.inspect(|&colour| (squares, count) = (squares + power(colour), count + 1.0)));
    (mean, (squares / count - power(mean)).max(0.0))
}
