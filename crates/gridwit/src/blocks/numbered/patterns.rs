//! Additive pattern databases (Korf and Felner 2002), made for one floor and metric.
//!
//! The tiles are split into groups of neighbours. A group's table has the fewest moves of its own
//! tiles that take them home when the other tiles move for free. With one blank the table knows
//! where that is, which matters much where a tile can plug a corridor. An entry holds only the
//! *excess* over the tiles' own distances, so no tables at all is a bound too.

use super::floor::{Floor, Hop, homes};
use super::space::{Space, first_hop, placed};
use crate::blocks::job::Job;
use crate::blocks::{Limit, Metric};
use crate::grid::Direction;
use crate::runtime::{Pages, memory};

/// The build keeps sets of cells in a word, and a group's cells in a byte each.
const MOST_CELLS: usize = 64;
const MOST_TILES: usize = 8;

/// The greatest excess that is stored. It is even, to keep the parity of steps.
const MOST_EXCESS: u32 = 254;

/// A build spends as long on one placement of a group as IDA* does to weigh this many moves.
const PLACEMENT_EFFORT: u64 = 16;

/// What a build takes.
pub(super) struct Cost {
    /// The moves that IDA* weighs on one thread in as much time.
    pub(super) effort: u64,
    pub(super) bytes: u64,
}

pub(super) struct Patterns {
    /// For each tile, its group and what a cell more adds to the index.
    terms: Vec<(u32, u32)>,
    /// At the index plus the blank's cell, one more than the excess; 0 if it cannot be reached.
    tables: Vec<Pages>,
    /// 1 if the blank's cell counts, or else 0.
    blank_weight: u32,
    /// The most tiles in a group; 0 if there are no tables.
    pub(super) size: usize,
    pub(super) bytes: u64,
}

/// Where one group's tiles are, and what its table says of that.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    index: u32,
    pub(super) excess: u32,
}

impl Patterns {
    /// No tables: every excess is 0.
    pub(super) fn none(floor: &Floor) -> Self {
        let terms = vec![(0, 0); floor.len()];
        Self { terms, tables: Vec::new(), blank_weight: 0, size: 0, bytes: 0 }
    }

    /// What tables for groups of `size` take to build, or `None` if there can be no such tables.
    pub(super) fn cost(space: &Space, size: usize, threads: usize) -> Option<Cost> {
        let (cells, tiles) = (space.floor.len(), space.floor.len() - space.blanks);
        if cells > MOST_CELLS || size > MOST_TILES.min(tiles) {
            return None;
        }
        let table = Pages::footprint(table_len(space, size)?);
        let placements: u64 = (cells - size + 1..=cells).map(|left| left as u64).product();
        // Two layers hold fewer states than there are placements.
        let layers = placements * size_of::<State>() as u64;
        let (whole, rest) = (tiles / size, Pages::footprint(table_len(space, tiles % size)?));
        Some(Cost {
            effort: whole.div_ceil(threads) as u64 * placements * PLACEMENT_EFFORT,
            bytes: whole as u64 * table + rest + whole.min(threads) as u64 * layers,
        })
    }

    /// Builds the tables, one to a thread, for the groups of `size` among `tiles`.
    pub(super) fn new(space: &Space, tiles: &[u16], size: usize, job: &Job) -> Result<Self, Limit> {
        let groups = partition(space, tiles, size);
        let mut terms = vec![(0, 0); tiles.len()];
        for (number, group) in (0..).zip(&groups) {
            for (&tile, stride) in group.iter().zip(strides(space)) {
                terms[usize::from(tile)] = (number, stride as u32);
            }
        }
        let blank = homes(tiles).iter().position(|&is_home| !is_home).unwrap_or(0);
        let tables =
            job.budget.map(&groups, |group| Builder::new(space, group)?.run(blank, job))?;
        let bytes = tables.iter().map(|table| Pages::footprint(table.len() as u64)).sum();
        Ok(Self { terms, tables, blank_weight: (space.blanks == 1).into(), size, bytes })
    }

    /// A lower bound on the moves that take `tiles` home.
    pub(super) fn estimate(&self, space: &Space, tiles: &[u16]) -> u32 {
        let excess = self.entries(tiles).into_iter().map(|entry| entry.excess);
        space.total_distance(tiles) + excess.sum::<u32>()
    }

    /// Each group's entry for `tiles`.
    pub(super) fn entries(&self, tiles: &[u16]) -> Vec<Entry> {
        let mut indices = vec![0; self.tables.len().max(1)];
        for (tile, cell) in placed(tiles) {
            let (group, stride) = self.terms[usize::from(tile)];
            indices[group as usize] += stride * u32::from(cell);
        }
        let blank = first_hop(tiles).from;
        indices.iter().enumerate().map(|(group, &index)| self.entry(group, index, blank)).collect()
    }

    /// The group of `tile`, and its entry after that tile's `hop`. No other entry changes.
    #[inline(always)]
    pub(super) fn after(&self, entries: &[Entry], tile: u16, hop: Hop) -> (usize, Entry) {
        let (group, stride) = self.terms[usize::from(tile)];
        let group = group as usize;
        let index =
            entries[group].index - stride * u32::from(hop.from) + stride * u32::from(hop.to);
        (group, self.entry(group, index, hop.from))
    }

    #[inline(always)]
    fn entry(&self, group: usize, index: u32, blank: u16) -> Entry {
        let at = (index + self.blank_weight * u32::from(blank)) as usize;
        let stored = self.tables.get(group).map_or(0, |table| table[at]);
        Entry { index, excess: stored.saturating_sub(1).into() }
    }
}

/// What a cell more adds to the index, for each tile of a group in turn.
fn strides(space: &Space) -> impl Iterator<Item = u64> + use<> {
    let cells = space.floor.len() as u64;
    let first = if space.blanks == 1 { cells } else { 1 };
    std::iter::successors(Some(first), move |stride| stride.checked_mul(cells))
}

/// The entries for a group of `size`, if an index fits 31 bits.
fn table_len(space: &Space, size: usize) -> Option<u64> {
    strides(space).nth(size).filter(|&len| len < 1 << 31)
}

/// Groups of tiles whose homes are close, beginning farthest from where the blanks end.
fn partition(space: &Space, tiles: &[u16], size: usize) -> Vec<Vec<u16>> {
    let mut left = Vec::from_iter(placed(tiles).map(|(tile, _)| tile));
    left.sort_unstable();
    let ends = Vec::from_iter((0..tiles.len() as u16).filter(|cell| !left.contains(cell)));
    let apart = |tile, others: &[u16]| others.iter().map(|&it| space.steps(tile, it)).sum::<u32>();
    left.sort_by_key(|&tile| std::cmp::Reverse(apart(tile, &ends)));
    let mut groups: Vec<Vec<u16>> = Vec::new();
    while !left.is_empty() {
        let mut group = Vec::new();
        while let Some(next) = (0..left.len()).min_by_key(|&index| apart(left[index], &group))
            && group.len() < size
        {
            group.push(left.remove(next));
        }
        groups.push(group);
    }
    groups
}

/// A group's cells, a byte each, and the cells that a blank can reach for free.
#[derive(Clone, Copy)]
struct State {
    cells: [u8; MOST_TILES],
    free: u64,
}

/// Breadth-first search from a group's homes.
struct Builder<'a> {
    space: &'a Space<'a>,
    group: &'a [u16],
    strides: Vec<usize>,
    /// Each cell's neighbours.
    around: [u64; MOST_CELLS],
    table: Pages,
}

impl<'a> Builder<'a> {
    fn new(space: &'a Space<'a>, group: &'a [u16]) -> Result<Self, Limit> {
        let mut around = [0; MOST_CELLS];
        for (cell, set) in around.iter_mut().enumerate().take(space.floor.len()) {
            *set = space.floor.neighbours(cell).map(|other| 1 << other).sum();
        }
        let len = table_len(space, group.len()).ok_or(Limit::Memory)?;
        let table = Pages::zeroed(len).map_err(|_| Limit::Memory)?;
        let strides = strides(space).take(group.len()).map(|stride| stride as usize).collect();
        Ok(Self { space, group, strides, around, table })
    }

    /// The table, where a `blank` ends on that cell.
    fn run(mut self, blank: usize, job: &Job) -> Result<Pages, Limit> {
        let mut cells = [0; MOST_TILES];
        cells.iter_mut().zip(self.group).for_each(|(cell, &home)| *cell = home as u8);
        let (index, taken, _) = self.describe(&cells);
        let mut layer = vec![State { cells, free: self.record(index, taken, blank, 0) }];
        let (mut next, mut depth) = (Vec::new(), 0);
        while !layer.is_empty() {
            depth += 1;
            for states in layer.chunks(1024) {
                job.check()?;
                let most = states.len() * self.group.len() * self.space.floor.len();
                memory::reserve(&mut next, most).map_err(|_| Limit::Memory)?;
                states.iter().for_each(|state| self.expand(state, depth, &mut next));
            }
            std::mem::swap(&mut layer, &mut next);
            next.clear();
        }
        Ok(self.table)
    }

    /// The index of the group on `cells`, the set of those, and the sum of the tiles' distances.
    #[inline(always)]
    fn describe(&self, cells: &[u8]) -> (usize, u64, u32) {
        let (mut index, mut taken, mut distance) = (0, 0, 0);
        for ((&cell, &tile), stride) in cells.iter().zip(self.group).zip(&self.strides) {
            index += stride * usize::from(cell);
            taken |= 1 << cell;
            distance += self.space.distance(tile, cell.into());
        }
        (index, taken, distance)
    }

    /// Records each new state that is one move from `state`, at `depth`, and adds it to `next`.
    #[inline(always)]
    fn expand(&mut self, state: &State, depth: u32, next: &mut Vec<State>) {
        let (index, taken, distance) = self.describe(&state.cells);
        for (slot, &tile) in self.group.iter().enumerate() {
            let (from, stride) = (usize::from(state.cells[slot]), self.strides[slot]);
            let blank = if self.space.blanks == 1 { from } else { 0 };
            for to in members(self.destinations(from, state.free)) {
                let index = index - stride * from + stride * to;
                if self.table[index + blank] == 0 {
                    let distance = distance + self.space.distance(tile, to as u16)
                        - self.space.distance(tile, from as u16);
                    let taken = taken ^ (1 << from) ^ (1 << to);
                    let mut cells = state.cells;
                    cells[slot] = to as u8;
                    let free = self.record(index, taken, from, depth - distance);
                    next.push(State { cells, free });
                }
            }
        }
    }

    /// Where one move can take a tile from `from` over the `free` cells.
    #[inline(always)]
    fn destinations(&self, from: usize, free: u64) -> u64 {
        let Space { floor, metric, blanks, .. } = *self.space;
        let first = self.around[from] & free;
        match metric {
            Metric::Step => first,
            Metric::Slide => {
                let ray = |way| floor.ray(from, way).take(blanks).map(|cell| 1 << cell);
                let open = |way| ray(way).take_while(|bit| free & bit != 0).sum::<u64>();
                Direction::ALL.into_iter().map(open).sum()
            }
            Metric::Path => {
                let (mut reached, mut edge) = (first, first);
                for _ in 1..blanks {
                    edge = members(edge).fold(0, |set, at| set | self.around[at]) & free & !reached;
                    reached |= edge;
                }
                reached
            }
        }
    }

    /// Stores `excess` for the group on the cells `taken` with a blank on `blank`, and wherever
    /// that can go for free. Returns those cells. Several blanks are taken to be everywhere.
    #[inline(always)]
    fn record(&mut self, index: usize, taken: u64, blank: usize, excess: u32) -> u64 {
        let stored = excess.min(MOST_EXCESS) as u8 + 1;
        if self.space.blanks > 1 {
            self.table[index] = stored;
            return !taken;
        }
        let row = &mut self.table[index..index + self.space.floor.len()];
        let (mut seen, mut waiting) = (taken | 1 << blank, 1_u64 << blank);
        while waiting != 0 {
            let cell = waiting.trailing_zeros() as usize;
            row[cell] = stored;
            let new = self.around[cell] & !seen;
            seen |= new;
            waiting = (waiting & (waiting - 1)) | new;
        }
        seen & !taken
    }
}

/// The cells in a set.
#[inline(always)]
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}
