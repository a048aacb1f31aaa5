//! How a part of the finished picture looks as a tile in the photo.
//!
//! The two differ in exposure and colour, in shading across each, and by what is left of the errors
//! in their corners. All three are fitted at once to the tiles matched so far, by Gauss-Newton
//! steps as in Lucas and Kanade (1981).

use std::array::from_fn;

use super::homography::Point;
use super::raster::{Colour, Raster, SIDE, minus};

/// The parameters, in order: a quadratic tone curve for each channel, the shading, the shifts along
/// x and along y, and the tiles' scale.
const SHADING: usize = 9;
const SHIFT_X: usize = SHADING + 6;
const SHIFT_Y: usize = SHIFT_X + 7;
const SCALE: usize = SHIFT_Y + 7;
const PARAMETERS: usize = SCALE + 1;

/// How strongly each parameter is drawn to 0, beside tiles whose weighted errors are about 1 each.
const RIDGE: f64 = 10.0;

pub(super) struct Model<'a> {
    finished: &'a Raster,
    parameters: [f32; PARAMETERS],
}

/// A tile of the photo that is taken to show `home`.
pub(super) struct Match<'a> {
    pub(super) cell: usize,
    pub(super) home: usize,
    pub(super) colours: &'a [Colour],
    pub(super) weight: f32,
}

impl<'a> Model<'a> {
    /// The model that only multiplies each channel by its `gain`.
    pub(super) fn new(finished: &'a Raster, gain: Colour) -> Self {
        let mut parameters = [0.0; PARAMETERS];
        (0..3).for_each(|channel| parameters[3 * channel + 1] = gain[channel] - 1.0);
        Self { finished, parameters }
    }

    /// The colours at `offsets` in `cell`, if its tile shows `home` moved by `nudge`.
    pub(super) fn predict(
        &self,
        cell: usize,
        home: usize,
        offsets: &[Point],
        nudge: Point,
    ) -> impl Iterator<Item = Colour> {
        let [x, y] = self.centre(cell, home);
        let centre = [x + nudge[0], y + nudge[1]];
        let places = [cell, home].map(|cell| self.centred(cell));
        offsets.iter().map(move |&offset| {
            let colour = self.finished.at(self.source(centre, offset));
            self.lit(colour, &self.shading_terms(places, offset))
        })
    }

    /// Takes one step towards the parameters that best explain the `matches`.
    pub(super) fn improve(&mut self, matches: &[Match], offsets: &[Point]) {
        let mut equations = [[0.0; PARAMETERS + 1]; PARAMETERS];
        for found in matches {
            let weight = found.weight / offsets.len() as f32;
            let mut sums = [[0.0; PARAMETERS + 1]; PARAMETERS];
            for (&offset, &seen) in offsets.iter().zip(found.colours) {
                for terms in self.linearised(found, offset, seen) {
                    for (row, &factor) in sums.iter_mut().zip(&terms) {
                        row.iter_mut().zip(&terms).for_each(|(sum, term)| *sum += factor * term);
                    }
                }
            }
            for (total, sum) in equations.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                *total += f64::from(weight * sum);
            }
        }
        for (index, row) in equations.iter_mut().enumerate() {
            row[index] += RIDGE;
            row[PARAMETERS] -= RIDGE * f64::from(self.parameters[index]);
        }
        let steps = solve(equations);
        self.parameters.iter_mut().zip(steps).for_each(|(value, step)| *value += step as f32);
    }

    /// For each channel of one sample: the prediction's derivatives, then its error.
    fn linearised(&self, found: &Match, offset: Point, seen: Colour) -> [[f32; PARAMETERS + 1]; 3] {
        let places = [found.cell, found.home].map(|cell| self.centred(cell));
        let (shading, shifts) = (self.shading_terms(places, offset), shift_terms(places));
        let [x, y] = self.source(self.centre(found.cell, found.home), offset);
        let (colour, step) = (self.finished.at([x, y]), 1.0 / SIDE as f32);
        let lit = |place: Point| self.lit(self.finished.at(place), &shading);
        let slopes = [[step, 0.0], [0.0, step]].map(|[dx, dy]| {
            minus(lit([x + dx, y + dy]), lit([x - dx, y - dy])).map(|rise| rise / (2.0 * step))
        });
        let error = minus(seen, self.lit(colour, &shading));
        from_fn(|channel| {
            let (value, [along_x, along_y]) = (colour[channel], slopes.map(|slope| slope[channel]));
            let mut terms = [0.0; PARAMETERS + 1];
            terms[3 * channel..][..3].copy_from_slice(&tone_terms(value));
            terms[SHADING..SHIFT_X].copy_from_slice(&shading.map(|term| term * value));
            terms[SHIFT_X..SHIFT_Y].copy_from_slice(&shifts.map(|term| term * along_x));
            terms[SHIFT_Y..SCALE].copy_from_slice(&shifts.map(|term| term * along_y));
            terms[SCALE] = offset[0] * along_x + offset[1] * along_y;
            terms[PARAMETERS] = error[channel];
            terms
        })
    }

    /// The place in the finished picture that the centre of `cell` shows.
    fn centre(&self, cell: usize, home: usize) -> Point {
        let terms = shift_terms([cell, home].map(|cell| self.centred(cell)));
        self.finished.place(home, [SHIFT_X, SHIFT_Y].map(|first| self.weigh(first, &terms)))
    }

    fn source(&self, centre: Point, offset: Point) -> Point {
        from_fn(|axis| centre[axis] + offset[axis] * (1.0 + self.parameters[SCALE]))
    }

    fn lit(&self, colour: Colour, shading: &[f32; 6]) -> Colour {
        let gain = 1.0 + self.weigh(SHADING, shading);
        from_fn(|i| colour[i] * gain + self.weigh(3 * i, &tone_terms(colour[i])))
    }

    /// The centre of `cell` on a board that goes from -0.5 to 0.5.
    fn centred(&self, cell: usize) -> Point {
        let (place, sides) = (self.finished.place(cell, [0.0; 2]), self.sides());
        from_fn(|axis| place[axis] / sides[axis] - 0.5)
    }

    fn sides(&self) -> Point {
        [self.finished.shape.columns() as f32, self.finished.shape.rows() as f32]
    }

    /// A slope and a vignette in each of the two pictures.
    fn shading_terms(&self, places: [Point; 2], offset: Point) -> [f32; 6] {
        let sides = self.sides();
        let [[x, y], [u, v]]: [Point; 2] =
            places.map(|place| from_fn(|axis| place[axis] + offset[axis] / sides[axis]));
        [x, y, x * x + y * y, u, v, u * u + v * v]
    }

    fn weigh(&self, first: usize, terms: &[f32]) -> f32 {
        self.parameters[first..].iter().zip(terms).map(|(parameter, term)| parameter * term).sum()
    }
}

fn tone_terms(value: f32) -> [f32; 3] {
    [128.0, value, value * (1.0 - value / 255.0)]
}

/// A shift that is bilinear in each of the two pictures.
fn shift_terms([[x, y], [u, v]]: [Point; 2]) -> [f32; 7] {
    [1.0, x, y, x * y, u, v, u * v]
}

/// Gauss-Jordan elimination. The equations are positive definite, so it needs no pivoting.
fn solve(mut rows: [[f64; PARAMETERS + 1]; PARAMETERS]) -> [f64; PARAMETERS] {
    for index in 0..PARAMETERS {
        let pivot = rows[index].map(|value| value / rows[index][index]);
        for row in &mut rows {
            *row = from_fn(|column| row[column] - row[index] * pivot[column]);
        }
        rows[index] = pivot;
    }
    rows.map(|row| row[PARAMETERS])
}
