//! Tiles being slid about a floor, with the record of their steps.

use super::floor::{BLANK, Floor, Hop, Router, homes};

pub(super) struct Slider<'a> {
    pub(super) floor: &'a Floor,
    pub(super) router: Router<'a>,
    /// What each cell holds.
    pub(super) tiles: Vec<u16>,
    /// Where each tile is.
    cells: Vec<usize>,
    /// Whether each cell is a tile's home. Blanks end on the others.
    pub(super) is_home: Vec<bool>,
    pub(super) steps: Vec<Hop>,
    /// A step that undoes the one before cancels it, unless that is among the first so many.
    pinned: usize,
}

impl<'a> Slider<'a> {
    pub(super) fn new(floor: &'a Floor, tiles: &[u16]) -> Self {
        let mut cells = vec![0; tiles.len()];
        for (cell, &tile) in tiles.iter().enumerate().filter(|&(_, &tile)| tile != BLANK) {
            cells[usize::from(tile)] = cell;
        }
        let (router, is_home) = (Router::new(floor), homes(tiles));
        Self { floor, router, tiles: tiles.to_vec(), cells, is_home, steps: Vec::new(), pinned: 0 }
    }

    pub(super) fn cell_of(&self, tile: u16) -> usize {
        self.cells[usize::from(tile)]
    }

    pub(super) fn is_blank(&self, cell: usize) -> bool {
        self.tiles[cell] == BLANK
    }

    /// Treats the blank on `cell` as a tile whose `home` is one of the cells where blanks end. The
    /// steps of such a *phantom* are not recorded.
    pub(super) fn make_phantom(&mut self, cell: usize, home: u16) {
        self.tiles[cell] = home;
        self.cells[usize::from(home)] = cell;
    }

    /// Makes blanks of all phantoms again.
    pub(super) fn drop_phantoms(&mut self) {
        for tile in &mut self.tiles {
            if *tile != BLANK && !self.is_home[usize::from(*tile)] {
                *tile = BLANK;
            }
        }
    }

    /// Slides whatever is on `from` to its empty neighbour `to`.
    #[inline]
    pub(super) fn step(&mut self, from: usize, to: usize) {
        debug_assert!(self.is_blank(to));
        let step = Hop::new(from, to);
        if self.shift(step).is_some_and(|tile| self.is_home[tile]) {
            if self.steps.len() > self.pinned && self.steps.last() == Some(&step.reversed()) {
                self.steps.pop();
            } else {
                self.steps.push(step);
            }
        }
    }

    fn shift(&mut self, step: Hop) -> Option<usize> {
        step.apply(&mut self.tiles);
        let tile = self.tiles[usize::from(step.to)];
        (tile != BLANK).then(|| {
            self.cells[usize::from(tile)] = step.to.into();
            tile.into()
        })
    }

    /// Takes the blank on the first cell of `route` to the last.
    pub(super) fn walk(&mut self, route: &[usize]) {
        route.windows(2).for_each(|pair| self.step(pair[1], pair[0]));
    }

    /// Takes the blank on the last cell of `route` to the first, which undoes [`Self::walk`].
    pub(super) fn walk_back(&mut self, route: &[usize]) {
        route.windows(2).rev().for_each(|pair| self.step(pair[0], pair[1]));
    }

    /// Empties the one of `cells` that is nearest a blank that `is_spare`, and returns it. Only
    /// tiles `inside` move, and the blanks on the way are left where they are.
    pub(super) fn vacate(
        &mut self,
        cells: impl IntoIterator<Item = usize>,
        inside: impl Fn(usize) -> bool,
        is_spare: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let is_end = |cell: usize| self.tiles[cell] == BLANK && is_spare(cell);
        let route = self.router.route(cells, inside, is_end)?;
        let mut start = 0;
        for end in 1..route.len() {
            if self.is_blank(route[end]) {
                self.walk_back(&route[start..=end]);
                start = end;
            }
        }
        Some(route[0])
    }

    /// Takes the blanks to the cells where they must end, whatever that does to the tiles.
    pub(super) fn gather(&mut self) {
        let is_home = self.is_home.clone();
        for cell in 0..is_home.len() {
            if !is_home[cell] && !self.is_blank(cell) {
                self.vacate([cell], |_| true, |other| is_home[other]);
            }
        }
    }

    /// The number of steps so far, which stay as they are from now on.
    pub(super) fn mark(&mut self) -> usize {
        self.pinned = self.steps.len();
        self.pinned
    }

    /// Does `attempt`, and takes it back if it fails.
    pub(super) fn attempt<T>(&mut self, attempt: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mark = self.mark();
        let result = attempt(self);
        if result.is_none() {
            for step in self.steps.split_off(mark).into_iter().rev() {
                self.shift(step.reversed());
            }
            self.pinned = mark;
        }
        result
    }

    /// Plays the steps between two marks backwards, with whatever tiles are there now.
    pub(super) fn play_backwards(&mut self, start: usize, end: usize) {
        for index in (start..end).rev() {
            let (from, to) = self.steps[index].cells();
            self.step(to, from);
        }
    }

    /// The steps, without those that the next one undoes.
    pub(super) fn finish(self) -> Vec<Hop> {
        let (mut steps, mut kept) = (self.steps, 0);
        for index in 0..steps.len() {
            if kept > 0 && steps[kept - 1] == steps[index].reversed() {
                kept -= 1;
            } else {
                steps[kept] = steps[index];
                kept += 1;
            }
        }
        steps.truncate(kept);
        steps
    }
}
