//! The part of a board that is still to be solved, and the moves that have led to it.

use std::ops::{Add, Sub};

use crate::Direction;
use crate::grid::Symmetry;
use crate::tiles::puzzle::Puzzle;

/// A cell counted from 0, or the step from one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(4))]
pub(super) struct Spot {
    pub(super) row: i16,
    pub(super) column: i16,
}

impl Spot {
    pub(super) const fn new(row: i16, column: i16) -> Self {
        Self { row, column }
    }

    /// Every cell of a rectangle, in row order.
    pub(super) fn all(rows: i16, columns: i16) -> impl Iterator<Item = Self> {
        (0..rows).flat_map(move |row| (0..columns).map(move |column| Self::new(row, column)))
    }

    /// One step in `direction`.
    pub(super) const fn unit(direction: Direction) -> Self {
        const UNITS: [Spot; 4] =
            [Spot::new(-1, 0), Spot::new(1, 0), Spot::new(0, -1), Spot::new(0, 1)];
        UNITS[direction as usize]
    }

    /// Both coordinates in one number, for hashing.
    pub(super) fn bits(self) -> u32 {
        u32::from(self.row as u16) | u32::from(self.column as u16) << 16
    }

    pub(super) fn next(self, direction: Direction) -> Self {
        self + Self::unit(direction)
    }

    pub(super) fn steps_to(self, other: Self) -> i32 {
        i32::from((self.row - other.row).abs() + (self.column - other.column).abs())
    }

    /// How far `other` lies ahead in `direction`; negative if it lies behind.
    pub(super) fn ahead(self, other: Self, direction: Direction) -> i16 {
        let (gap, unit) = (other - self, Self::unit(direction));
        gap.row * unit.row + gap.column * unit.column
    }
}

impl Add for Spot {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.row + other.row, self.column + other.column)
    }
}

impl Sub for Spot {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.row - other.row, self.column - other.column)
    }
}

/// A rectangle of unsolved cells. It can be turned at will, so that every method need work in
/// one orientation only; moves are recorded as they look on the original board.
#[derive(Clone, Debug)]
pub(super) struct Remainder {
    rows: i16,
    columns: i16,
    /// For each cell in row order, the home of what stands in it, the blank included.
    homes: Vec<Spot>,
    blank: Spot,
    /// What each direction here is on the original board.
    view: [Direction; 4],
    path: Vec<Direction>,
}

impl Remainder {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let spot = |cell| {
            let (row, column) = puzzle.shape.split(cell);
            Spot::new(row as i16, column as i16)
        };
        Self {
            rows: puzzle.shape.rows() as i16,
            columns: puzzle.shape.columns() as i16,
            homes: puzzle.homes.iter().map(|&home| spot(usize::from(home))).collect(),
            blank: spot(puzzle.blank),
            view: Direction::ALL,
            path: Vec::new(),
        }
    }

    pub(super) fn rows(&self) -> i16 {
        self.rows
    }

    pub(super) fn columns(&self) -> i16 {
        self.columns
    }

    pub(super) fn blank(&self) -> Spot {
        self.blank
    }

    pub(super) fn contains(&self, spot: Spot) -> bool {
        (0..self.rows).contains(&spot.row) && (0..self.columns).contains(&spot.column)
    }

    /// The home of what stands at `spot`.
    pub(super) fn home(&self, spot: Spot) -> Spot {
        self.homes[self.index(spot)]
    }

    /// Where the tile that belongs at `home` stands.
    pub(super) fn find(&self, home: Spot) -> Spot {
        /// Runs of this many cells are ruled out without a branch, and so by vector instructions.
        const RUN: usize = 64;
        let lacks = |run: &&[Spot; RUN]| {
            !run.iter().fold(false, |has, it| has | (it.bits() == home.bits()))
        };
        let start = RUN * self.homes.as_chunks().0.iter().take_while(lacks).count();
        let index = start + self.homes[start..].iter().take_while(|&&other| other != home).count();
        let columns = self.columns as usize;
        Spot::new((index / columns) as i16, (index % columns) as i16)
    }

    /// Every cell, in row order.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        Spot::all(self.rows, self.columns)
    }

    /// The sum of the tiles' distances from home.
    pub(super) fn distance(&self) -> i32 {
        let mut steps = 0;
        for (row, homes) in self.homes.chunks(self.columns as usize).enumerate() {
            for (column, &home) in homes.iter().enumerate() {
                steps += Spot::new(row as i16, column as i16).steps_to(home);
            }
        }
        steps - self.blank.steps_to(self.home(self.blank))
    }

    /// The blank's steps so far, on the original board. None undoes the one before.
    pub(super) fn into_path(self) -> Vec<Direction> {
        self.path
    }

    /// Moves the blank, which must stay inside.
    pub(super) fn step(&mut self, direction: Direction) {
        let next = self.blank.next(direction);
        debug_assert!(self.contains(next));
        let (from, to) = (self.index(self.blank), self.index(next));
        self.homes.swap(from, to);
        self.blank = next;
        let seen = self.view[direction as usize];
        if self.path.last() == Some(&seen.opposite()) {
            self.path.pop();
        } else {
            self.path.push(seen);
        }
    }

    pub(super) fn walk(&mut self, path: &[Direction]) {
        path.iter().for_each(|&direction| self.step(direction));
    }

    /// The same, faster, for a short `path` in which no step undoes the one before.
    #[inline(always)]
    pub(super) fn walk_on<const N: usize>(&mut self, path: [Direction; N]) {
        if self.path.last() == Some(&self.view[path[0] as usize].opposite()) {
            return self.walk(&path);
        }
        let mut from = self.index(self.blank);
        let blank = self.homes[from];
        for direction in path {
            self.blank = self.blank.next(direction);
            let to = self.index(self.blank);
            (self.homes[from], from) = (self.homes[to], to);
        }
        self.homes[from] = blank;
        self.path.extend(path.map(|direction| self.view[direction as usize]));
    }

    /// Takes back the steps of `path`, which must be the last made.
    pub(super) fn walk_back(&mut self, path: &[Direction]) {
        path.iter().rev().for_each(|direction| self.step(direction.opposite()));
    }

    /// Turns so that the line best solved next is the top row, and the blank is in the left half:
    /// it is a shortest side, and of the two the farther from the blank's home.
    pub(super) fn face_next_line(&mut self) {
        if self.columns > self.rows {
            self.turn(Symmetry::TRANSPOSE);
        }
        if 2 * self.home(self.blank).row < self.rows - 1 {
            self.turn(Symmetry::FLIP_ROWS);
        }
        if 2 * self.blank.column > self.columns - 1 {
            self.turn(Symmetry::FLIP_COLUMNS);
        }
    }

    /// Turns so that the cell that `corner` picks lies in the top left quarter.
    pub(super) fn face(&mut self, corner: impl Fn(&Self) -> Spot) {
        if 2 * corner(self).row > self.rows - 1 {
            self.turn(Symmetry::FLIP_ROWS);
        }
        if 2 * corner(self).column > self.columns - 1 {
            self.turn(Symmetry::FLIP_COLUMNS);
        }
    }

    /// Leaves out the top row, which must be solved.
    pub(super) fn drop_top_row(&mut self) {
        self.homes.drain(..self.columns as usize);
        self.rows -= 1;
        self.homes.iter_mut().for_each(|home| home.row -= 1);
        self.blank.row -= 1;
    }

    /// Lays the rectangle down as `symmetry` says. Inlined, so that its choices are made once.
    #[inline(always)]
    pub(super) fn turn(&mut self, symmetry: Symmetry) {
        let last = [self.rows - 1, self.columns - 1];
        let image = |spot: Spot| {
            let [row, column] = symmetry.place(last, [spot.row, spot.column]);
            Spot::new(row, column)
        };
        let (old, columns) = (self.homes.clone(), self.columns as usize);
        let corners = [Spot::default(), Spot::new(last[0], last[1])].map(image);
        self.rows = (corners[0].row - corners[1].row).abs() + 1;
        self.columns = (corners[0].column - corners[1].column).abs() + 1;
        for (row, homes) in (0..).zip(old.chunks(columns)) {
            for (column, &home) in (0..).zip(homes) {
                let index = self.index(image(Spot::new(row, column)));
                self.homes[index] = image(home);
            }
        }
        self.blank = image(self.blank);
        self.view = Direction::ALL.map(|way| self.view[symmetry.restore(way) as usize]);
    }

    fn index(&self, spot: Spot) -> usize {
        spot.row as usize * self.columns as usize + spot.column as usize
    }
}
