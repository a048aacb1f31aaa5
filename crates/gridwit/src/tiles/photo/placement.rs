//! What matching and the jigsaw both give, and the choices that they share.

use crate::Shape;

/// Where the tile in each cell of a photo belongs. Cells are indices in row order.
pub(super) struct Placement {
    pub(super) homes: Vec<usize>,
    pub(super) blank: usize,
    pub(super) doubtful: Vec<usize>,
    /// The two tiles that are most easily taken for each other.
    pub(super) swap: [usize; 2],
}

pub(super) fn is_corner(shape: Shape, cell: usize) -> bool {
    let (row, column) = shape.split(cell);
    [0, shape.rows() - 1].contains(&row) && [0, shape.columns() - 1].contains(&column)
}

/// Every two of so many cells, but for the `blank`.
pub(super) fn tile_pairs(cells: usize, blank: usize) -> impl Iterator<Item = [usize; 2]> {
    let pairs = (0..cells).flat_map(move |a| (a + 1..cells).map(move |b| [a, b]));
    pairs.filter(move |pair| !pair.contains(&blank))
}

/// The first of the `items` with the least `cost`. There must be one.
pub(super) fn cheapest<T: Copy>(items: impl Iterator<Item = T>, cost: impl Fn(T) -> f32) -> T {
    let priced = items.map(|item| (item, cost(item)));
    priced.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a board has at least three tiles").0
}
