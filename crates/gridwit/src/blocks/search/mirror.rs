//! A symmetry of the board, its pieces and its goal, which halves the positions: one stands for
//! its mirror image too.
//!
//! Each piece has a weight that its image has negated, and the one of the two positions whose
//! weights sum to more than 0 is kept. Large pieces weigh most and move least, so the children of a
//! kept position nearly always are kept as they are.

use super::encoding::{Encoding, Key, Kind};
use super::window::Window;
use crate::Shape;
use crate::blocks::board::{Anchor, Form};

/// The most pieces of a kind. Their fields share a word.
const MOST_ALIKE: usize = 64;

pub(super) struct Mirror {
    images: Vec<Image>,
}

/// What the symmetry makes of one kind.
struct Image {
    kind: usize,
    /// By a field's value: the value in the image.
    values: Vec<u64>,
    /// By a field's value: the piece's weight.
    weights: Vec<i32>,
}

impl Mirror {
    /// A symmetry that is its own inverse and takes the puzzle to itself, if there is one. The
    /// puzzle must be fit for [`Bitboards`](super::bitboards::Bitboards).
    pub(super) fn find(encoding: &Encoding, window: Window) -> Option<Self> {
        let mut mirrors = window.involutions().filter_map(|symmetry| {
            let turn = |cell| window.turn(symmetry, cell);
            let image = |kind| Image::new(encoding, kind, window.board(), &turn);
            encoding.kinds.iter().map(image).collect::<Option<Vec<_>>>()
        });
        let mut images = mirrors.next()?;

        let size = |kind: usize| encoding.kinds[kind].form.offsets.len();
        let mut pairs = Vec::from_iter((0..images.len()).filter(|&kind| kind <= images[kind].kind));
        pairs.sort_by_key(|&kind| std::cmp::Reverse(size(kind)));
        for (rank, kind) in pairs.into_iter().enumerate() {
            let (other, shift) = (images[kind].kind, 15_usize.saturating_sub(3 * rank));
            for kind in [Some(kind), (other != kind).then_some(other)].into_iter().flatten() {
                images[kind].weights.iter_mut().for_each(|weight| *weight <<= shift);
            }
        }
        Some(Self { images })
    }

    /// The weight of a piece of `kind` whose field has this `value`.
    pub(super) fn weight(&self, kind: usize, value: u64) -> i32 {
        self.images[kind].weights[value as usize]
    }

    pub(super) fn image<const N: usize>(&self, encoding: &Encoding, key: &Key<N>) -> Key<N> {
        let (mut result, mut sorted) = ([0; N], [0_u8; MOST_ALIKE]);
        for (kind, image) in encoding.kinds.iter().zip(&self.images) {
            for (mut place, value) in kind.values(key).enumerate() {
                let value = image.values[value as usize] as u8;
                while place > 0 && sorted[place - 1] > value {
                    sorted[place] = sorted[place - 1];
                    place -= 1;
                }
                sorted[place] = value;
            }
            for (&(word, shift), &value) in encoding.kinds[image.kind].fields.iter().zip(&sorted) {
                result[word] |= u64::from(value) << shift;
            }
        }
        result
    }

    /// The one of `key` and its image that is kept, given the sum of its weights.
    pub(super) fn kept<const N: usize>(
        &self,
        encoding: &Encoding,
        key: Key<N>,
        sum: i32,
    ) -> Key<N> {
        match sum {
            1.. => key,
            0 => key.min(self.image(encoding, &key)),
            _ => self.image(encoding, &key),
        }
    }

    pub(super) fn sum(&self, encoding: &Encoding, key: &[u64]) -> i32 {
        let kinds = encoding.kinds.iter().zip(&self.images);
        kinds.flat_map(|(kind, image)| kind.values(key).map(|at| image.weights[at as usize])).sum()
    }
}

impl Image {
    /// The image of `kind` when cells go where `turn` says, if the puzzle has such a kind.
    fn new(
        encoding: &Encoding,
        kind: &Kind,
        shape: Shape,
        turn: &impl Fn(usize) -> usize,
    ) -> Option<Self> {
        let turned = |anchor: Anchor| {
            let mut cells = Vec::from_iter(kind.form.cells(anchor).map(turn));
            cells.sort_unstable();
            Form::of(shape, &cells)
        };
        // A target outside the domain may lie outside the window too.
        let target = match kind.target {
            Some(target) => Some(kind.domain.contains(&target).then(|| turned(target).1)?),
            None => None,
        };
        let (form, first) = turned(kind.domain[0]);
        let is_image = |other: &Kind| {
            (other.target, other.pieces.len(), other.domain.len())
                == (target, kind.pieces.len(), kind.domain.len())
                && other.form == form
                && other.domain.contains(&first)
        };
        let number = encoding.kinds.iter().position(is_image)?;
        let (other, len) = (&encoding.kinds[number], 1 << kind.width);
        let mut image = Self { kind: number, values: vec![0; len], weights: vec![0; len] };
        for &anchor in &kind.domain {
            let (at, value) = (turned(anchor).1, kind.value_of(anchor) as usize);
            image.values[value] = other.domain.contains(&at).then(|| other.value_of(at))?;
            image.weights[value] =
                kind.form.cells(anchor).map(|cell| cell as i32 - turn(cell) as i32).sum();
        }
        Some(image)
    }
}
