//! The open cells of a board as a graph, and tiles on it.

use crate::grid::{Direction, Shape};

/// What an empty cell holds. A tile is known by its *home*, the cell where it must end.
pub(super) const BLANK: u16 = u16::MAX;

/// One tile goes from a cell to an empty one: a single step, or a whole move of a metric.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Hop {
    pub(super) from: u16,
    pub(super) to: u16,
}

impl Hop {
    pub(super) fn new(from: usize, to: usize) -> Self {
        Self { from: from as u16, to: to as u16 }
    }

    pub(super) fn cells(self) -> (usize, usize) {
        (self.from.into(), self.to.into())
    }

    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    pub(super) fn apply(self, tiles: &mut [u16]) {
        tiles.swap(self.from.into(), self.to.into());
    }
}

/// A connected set of open cells, numbered from 0 in row order.
pub(super) struct Floor {
    shape: Shape,
    /// Each cell's place in the shape's row order.
    places: Vec<usize>,
    /// Each cell's neighbour in each direction.
    sides: Vec<[Option<u16>; 4]>,
    /// The same neighbours without gaps, and their number.
    neighbours: Vec<([u16; 4], u8)>,
}

impl Floor {
    /// The connected parts of the places that are `open`.
    pub(super) fn split(shape: Shape, mut open: Vec<bool>) -> Vec<Self> {
        let mut floors = Vec::new();
        while let Some(first) = open.iter().position(|&is_open| is_open) {
            open[first] = false;
            let (mut places, mut next) = (vec![first], 0);
            while let Some(&place) = places.get(next) {
                next += 1;
                let around = Direction::ALL.into_iter().filter_map(|way| shape.step(place, way));
                places.extend(around.filter(|&other| std::mem::take(&mut open[other])));
            }
            places.sort_unstable();
            floors.push(Self::new(shape, places));
        }
        floors
    }

    fn new(shape: Shape, places: Vec<usize>) -> Self {
        let side = |place, way| Some(places.binary_search(&shape.step(place, way)?).ok()? as u16);
        let sides: Vec<_> =
            places.iter().map(|&place| Direction::ALL.map(|way| side(place, way))).collect();
        let packed = |sides: &[Option<u16>; 4]| {
            let (mut list, mut count) = ([0; 4], 0);
            for &cell in sides.iter().flatten() {
                list[usize::from(count)] = cell;
                count += 1;
            }
            (list, count)
        };
        Self { shape, neighbours: sides.iter().map(packed).collect(), places, sides }
    }

    /// The number of cells.
    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    /// Where `cell` is in the shape's row order.
    pub(super) fn place(&self, cell: usize) -> usize {
        self.places[cell]
    }

    /// The cell at a `place` in the shape's row order, if it is on this floor.
    pub(super) fn cell_at(&self, place: usize) -> Option<usize> {
        self.places.binary_search(&place).ok()
    }

    #[inline]
    pub(super) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        let (list, count) = &self.neighbours[cell];
        list[..usize::from(*count)].iter().map(|&other| other.into())
    }

    /// The cells in a straight line from `cell`, up to a wall or the edge.
    pub(super) fn ray(&self, cell: usize, way: Direction) -> impl Iterator<Item = usize> + '_ {
        let next = move |&cell: &usize| self.sides[cell][way as usize].map(usize::from);
        std::iter::successors(next(&cell), next)
    }

    /// The direction of a step between neighbours.
    pub(super) fn direction(&self, step: Hop) -> Option<Direction> {
        let sides = &self.sides[usize::from(step.from)];
        Direction::ALL.into_iter().find(|&way| sides[way as usize] == Some(step.to))
    }

    /// Whether `cell` has three or four neighbours.
    pub(super) fn is_junction(&self, cell: usize) -> bool {
        self.neighbours[cell].1 > 2
    }

    /// Whether the whole floor is one loop.
    pub(super) fn is_ring(&self) -> bool {
        self.neighbours.iter().all(|&(_, count)| count == 2)
    }

    /// The cells from `first` on, away from its neighbour `from`, for as long as there is just one
    /// way among the cells that are `inside`. It ends at a dead end, at a fork, or back at `from`.
    pub(super) fn corridor(
        &self,
        from: usize,
        first: usize,
        inside: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let (mut cells, mut before, mut at) = (vec![first], from, first);
        while at != from {
            let mut onward = self.neighbours(at).filter(|&next| next != before && inside(next));
            let (Some(next), None) = (onward.next(), onward.next()) else { break };
            (before, at) = (at, next);
            cells.push(next);
        }
        cells
    }

    /// The steps from `from` to each cell by way of those that are `inside`; `u16::MAX` is never.
    pub(super) fn distances(&self, from: usize, inside: impl Fn(usize) -> bool) -> Vec<u16> {
        let mut distances = vec![u16::MAX; self.len()];
        distances[from] = 0;
        let (mut queue, mut next) = (Vec::with_capacity(self.len()), 0);
        queue.push(from);
        while let Some(&cell) = queue.get(next) {
            next += 1;
            for other in self.neighbours(cell) {
                if distances[other] == u16::MAX && inside(other) {
                    distances[other] = distances[cell] + 1;
                    queue.push(other);
                }
            }
        }
        distances
    }
}

/// Breadth-first search for routes. It costs only as much as it visits.
pub(super) struct Router<'a> {
    floor: &'a Floor,
    /// For each cell, the search that last saw it and the cell that it came from.
    seen: Vec<(u64, usize)>,
    search: u64,
    queue: Vec<usize>,
}

impl<'a> Router<'a> {
    pub(super) fn new(floor: &'a Floor) -> Self {
        Self { floor, seen: vec![(0, 0); floor.len()], search: 0, queue: Vec::new() }
    }

    /// A shortest route from one of `sources` to a cell that `is_end`, with both ends. After the
    /// source it has only cells that are `inside`.
    pub(super) fn route(
        &mut self,
        sources: impl IntoIterator<Item = usize>,
        inside: impl Fn(usize) -> bool,
        is_end: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        self.search += 1;
        self.queue.clear();
        self.queue.extend(sources);
        for &source in &self.queue {
            self.seen[source] = (self.search, source);
        }
        let mut next = 0;
        while let Some(&cell) = self.queue.get(next) {
            next += 1;
            if is_end(cell) {
                let back = |&at: &usize| Some(self.seen[at].1).filter(|&before| before != at);
                let mut route: Vec<_> = std::iter::successors(Some(cell), back).collect();
                route.reverse();
                return Some(route);
            }
            for other in self.floor.neighbours(cell) {
                if self.seen[other].0 != self.search && inside(other) {
                    self.seen[other] = (self.search, cell);
                    self.queue.push(other);
                }
            }
        }
        None
    }
}

/// For each cell, whether it is the home of one of `tiles`.
pub(super) fn homes(tiles: &[u16]) -> Vec<bool> {
    let mut is_home = vec![false; tiles.len()];
    for &tile in tiles.iter().filter(|&&tile| tile != BLANK) {
        is_home[usize::from(tile)] = true;
    }
    is_home
}

/// The number of empty cells among `tiles`.
pub(super) fn blanks(tiles: &[u16]) -> usize {
    tiles.iter().filter(|&&tile| tile == BLANK).count()
}

/// Whether `cell` holds a tile that is not at home.
pub(super) fn is_astray(tiles: &[u16], cell: usize) -> bool {
    tiles[cell] != BLANK && usize::from(tiles[cell]) != cell
}
