//! The network in floating point, and its gradient descent.

use std::collections::HashMap;

use rand_chacha::ChaCha8Rng;

use super::super::layout::{FULL, UNITS, WeightLayout};
use super::super::square::Square;
use super::super::tuples::{self, HEADINGS};
use super::sharing::{likenesses, own_paces};
use crate::tiles::Metric;

/// One move, in a stored weight and in a score.
pub(super) const MOVE: f32 = 256.0;

/// Sums are kept in this many lanes, so that they round alike with any vector instructions.
const LANES: usize = 16;

/// A run of `len` weights, and the run of parts that is added to it.
struct SharedPart {
    weight: usize,
    part: usize,
    len: usize,
}

impl SharedPart {
    /// Adds a run of this length, which is nearly always 1, from one list to another.
    #[inline(always)]
    fn add(&self, sums: &mut [f32], at: usize, terms: &[f32], from: usize) {
        match self.len {
            1 => sums[at] += terms[from],
            len => add(&mut sums[at..][..len], &terms[from..]),
        }
    }
}

pub(super) struct Model {
    layout: WeightLayout,
    weights: Vec<f32>,
    /// The weights' own parts, and then the shared parts.
    parts: Vec<f32>,
    shares: Vec<SharedPart>,
    /// For each part: the batch's gradient, Adam's two running means, and its pace of learning.
    gradients: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    paces: Vec<f32>,
    /// The last board's runs of inputs, and its weights that add to the estimate directly.
    inputs: Vec<u32>,
    terms: Vec<u32>,
}

impl Model {
    pub(super) fn new(layout: WeightLayout, metric: Metric, rng: &mut ChaCha8Rng) -> Self {
        let mut parts = vec![0.0; layout.len()];
        let mut paces = own_paces(layout);
        let mut shares = Vec::new();
        let mut known = HashMap::new();
        for (weight, len, likeness) in likenesses(layout) {
            let part = *known.entry(likeness).or_insert_with(|| {
                for unit in 0..len {
                    let (value, pace) = likeness.start(layout.side, metric, unit, rng);
                    parts.push(value);
                    paces.push(pace);
                }
                parts.len() - len
            });
            shares.push(SharedPart { weight, part, len });
        }
        let zeros = vec![0.0; parts.len()];
        let mut model = Self {
            layout,
            weights: vec![0.0; layout.len()],
            parts,
            shares,
            gradients: zeros.clone(),
            means: zeros.clone(),
            squares: zeros,
            paces,
            inputs: Vec::new(),
            terms: Vec::new(),
        };
        model.update(0.0);
        model
    }

    /// The weights as the library stores them.
    #[inline(always)]
    pub(super) fn rounded(&self) -> Vec<i16> {
        let mut rounded = vec![0; self.weights.len()];
        for (index, (rounded, weight)) in rounded.iter_mut().zip(&self.weights).enumerate() {
            let scale = if index < self.layout.output(0) { f32::from(FULL) } else { MOVE };
            *rounded = (weight * scale).round_ties_even() as i16;
        }
        rounded
    }

    /// Adds to the batch the lesson that `board` needs `target` moves. Returns the error.
    #[inline(always)]
    pub(super) fn learn(&mut self, board: &Square, target: f32) -> f32 {
        let (layout, blank) = (self.layout, board.blank());
        self.list_features(board);
        let (mut sums, mut lanes) = ([0.0; UNITS], [0.0; LANES]);
        for &input in &self.inputs {
            add(&mut sums, &self.weights[input as usize..][..UNITS]);
        }
        for terms in self.terms.chunks(LANES) {
            for (lane, &term) in lanes.iter_mut().zip(terms) {
                *lane += self.weights[term as usize];
            }
        }
        let outputs = &self.weights[layout.output(blank)..][..UNITS];
        let (mut squares, mut slopes) = ([0.0; UNITS], [0.0; UNITS]);
        for unit in 0..UNITS {
            let level = sums[unit].clamp(0.0, 1.0);
            squares[unit] = level * level;
            slopes[unit] = if level < 1.0 { 2.0 * level * outputs[unit] } else { 0.0 };
        }
        for first in (0..UNITS).step_by(LANES) {
            for lane in 0..LANES {
                lanes[lane] += squares[first + lane] * outputs[first + lane];
            }
        }
        let error = lanes.iter().sum::<f32>() - target;

        for unit in 0..UNITS {
            squares[unit] *= error;
            // A unit that is far beyond its clipping learns nothing, so it is pulled back.
            slopes[unit] = slopes[unit] * error + 0.5 * (sums[unit] - sums[unit].clamp(-1.0, 1.0));
        }
        add(&mut self.gradients[layout.output(blank)..][..UNITS], &squares);
        for &input in &self.inputs {
            add(&mut self.gradients[input as usize..][..UNITS], &slopes);
        }
        for &term in &self.terms {
            self.gradients[term as usize] += error;
        }
        error
    }

    /// Fills `inputs` and `terms`.
    #[inline(always)]
    fn list_features(&mut self, board: &Square) {
        let (layout, blank) = (self.layout, board.blank());
        let (inputs, terms) = (&mut self.inputs, &mut self.terms);
        inputs.clear();
        terms.clear();
        inputs.push(layout.blank_input(blank) as u32);
        terms.push(layout.place(layout.cells(), blank) as u32);
        for (tile, cell) in board.placed() {
            layout.inputs(tile, cell).for_each(|input| inputs.push(input as u32));
            terms.push(layout.place(tile, cell) as u32);
        }
        board.for_each_pair(|pair| terms.push(pair as u32));
        let signs: [_; HEADINGS] = std::array::from_fn(|heading| tuples::sign(heading as u8));
        board.for_each_tuple(&board.planes(), |tuple| {
            terms.push(layout.signs(tuple.map(|heading| signs[usize::from(heading)])) as u32);
            terms.extend(layout.triples(tuple).map(|triple| triple as u32));
        });
    }

    /// Ends a batch with one step of Adam (Kingma and Ba 2015).
    #[inline(always)]
    pub(super) fn update(&mut self, rate: f32) {
        let own = self.weights.len();
        let (gradients, shared) = self.gradients.split_at_mut(own);
        for share in &self.shares {
            share.add(shared, share.part - own, gradients, share.weight);
        }
        let len = self.parts.len();
        let (gradients, paces) = (&mut self.gradients[..len], &self.paces[..len]);
        let (means, squares) = (&mut self.means[..len], &mut self.squares[..len]);
        for (index, part) in self.parts.iter_mut().enumerate() {
            // The small constant keeps the means of idle weights from becoming denormal, and slow.
            let gradient = std::mem::take(&mut gradients[index]) + 1e-9;
            means[index] += 0.1 * (gradient - means[index]);
            squares[index] += 0.01 * (gradient * gradient - squares[index]);
            *part -= rate * paces[index] * means[index] / (squares[index].sqrt() + 1e-2);
        }
        // Inputs that no lesson supports fade away.
        let keep = 1.0 - 0.1 * rate;
        self.parts[..self.layout.output(0)].iter_mut().for_each(|part| *part *= keep);
        self.weights.copy_from_slice(&self.parts[..own]);
        for share in &self.shares {
            share.add(&mut self.weights, share.weight, &self.parts, share.part);
        }
    }
}

#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
