//! What a search needs of the rules: the positions one move from some others.

use super::encoding::Key;
use crate::blocks::Limit;

/// A mover's note of the move that made a position. Positions have one each, or none has.
pub(super) type Tag = u8;

/// Is shown some children at a time, with their tags, and may end the work by failing.
pub(super) type Sink<'a, const N: usize> = dyn FnMut(&[Key<N>], &[Tag]) -> Result<(), Limit> + 'a;

pub(super) trait Mover<const N: usize>: Sync {
    /// Shows `sink` the position after each move from each of `parents`. If those are a whole
    /// layer with its `tags`, it may leave out children that are not new, or that another parent has.
    fn expand(&self, parents: &[Key<N>], tags: &[Tag], sink: &mut Sink<N>) -> Result<(), Limit>;

    /// The key that stands for `key` and its mirror image. Parents and children are such keys.
    fn canonical(&self, key: Key<N>) -> Key<N> {
        key
    }

    /// The other position that `key` stands for, if there is one.
    fn image(&self, _key: &Key<N>) -> Option<Key<N>> {
        None
    }
}
