//! One breadth-first layer: the boards at one distance from the goal,
//! numbered so that one can be drawn evenly.

use super::breadth_first::BreadthFirst;
use crate::Shape;
use crate::rank::permutation::unrank;
use crate::runtime::{Budget, Stopped};
use crate::tiles::puzzle::Puzzle;

/// The words of a bitset between two running counts.
const BLOCK: usize = 32;

/// All boards at one distance, in order of the blank's cell and then of rank, as the search turns
/// them. Seeded scrambles depend on that order.
pub(crate) struct Layer {
    search: BreadthFirst,
    shape: Shape,
    /// The caller's cell for each of the search's.
    source: Vec<u16>,
    /// The blank's home among the search's cells.
    home: usize,
    /// The boards up to the end of each block, through all cells of the blank.
    ends: Vec<u64>,
}

impl Layer {
    /// The goal's own layer, in a `search` that has just begun.
    pub(crate) fn new(search: BreadthFirst) -> Self {
        let (shape, source, home) = search.orientation();
        let mut layer = Self { search, shape, source, home, ends: Vec::new() };
        layer.number();
        layer
    }

    /// Moves on to `distance`, or to the greatest there is, and says which that is.
    pub(crate) fn reach(&mut self, distance: u32, budget: &Budget) -> Result<u32, Stopped> {
        let task = format!("listing {} boards", self.shape);
        let reached = self.search.reach(distance, &task, budget)?.len() as u32 - 1;
        self.number();
        Ok(reached)
    }

    fn number(&mut self) {
        let mut total = 0;
        let count_on = |block: &[u64]| {
            total += block.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            total
        };
        let blocks = (0..self.shape.cells()).flat_map(|cell| self.search.ranks(cell).chunks(BLOCK));
        self.ends = blocks.map(count_on).collect();
    }

    pub(crate) fn count(&self) -> u64 {
        self.ends[self.ends.len() - 1]
    }

    /// The board with this `number`, which is below [`count`](Self::count).
    pub(crate) fn get(&self, number: u64) -> Puzzle {
        let block = self.ends.partition_point(|&end| end <= number);
        let before = block.checked_sub(1).map_or(0, |block| self.ends[block]);
        let blocks_a_cell = self.ends.len() / self.shape.cells();
        let (blank, first) = (block / blocks_a_cell, block % blocks_a_cell * BLOCK);
        let rank = self.ranks(blank, first).nth((number - before) as usize);
        self.puzzle(blank, rank.expect("it was counted"))
    }

    /// Every board, in order.
    pub(crate) fn puzzles(&self) -> impl Iterator<Item = Puzzle> {
        (0..self.shape.cells())
            .flat_map(move |blank| self.ranks(blank, 0).map(move |rank| self.puzzle(blank, rank)))
    }

    /// The ranks of the boards with the blank in this cell, from the word `first` of their bitset.
    fn ranks(&self, blank: usize, first: usize) -> impl Iterator<Item = usize> {
        self.search.ranks(blank)[first..].iter().zip(first..).flat_map(|(&word, place)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            let rests = rests.take_while(|&rest| rest != 0);
            rests.map(move |rest| place * 64 + rest.trailing_zeros() as usize)
        })
    }

    fn puzzle(&self, blank: usize, rank: usize) -> Puzzle {
        let mut turned = unrank(rank, self.source.len() - 1);
        turned.iter_mut().for_each(|tile| *tile += usize::from(*tile >= self.home));
        turned.insert(blank, self.home);
        let mut homes = vec![0; turned.len()];
        for (&cell, home) in self.source.iter().zip(turned) {
            homes[usize::from(cell)] = self.source[home];
        }
        Puzzle { shape: self.shape, homes, blank: self.source[blank].into() }
    }
}
