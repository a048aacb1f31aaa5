//! A checked position of a sliding puzzle.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::{Cell, Direction, Shape};

/// A position of a sliding puzzle: tiles numbered from 1, and one blank, written 0. Tiles may
/// also [look alike](Self::with_repeats).
///
/// It prints as `4 1 2/5 0 3` and serialises as `rows`, `columns` and `tiles`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    tiles: Vec<u32>,
    blank: usize,
    /// Whether each number below the count of cells stands once.
    ordinary: bool,
}

/// Why numbers do not make a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is longer than [`Board::MAX_SIDE`].
    #[error("a {0} board is over the limit of 256x256")]
    TooLarge(Shape),
    /// Too many or too few numbers for the shape.
    #[error("a {shape} board has {} cells, not {found}", shape.cells())]
    #[non_exhaustive]
    CellCount {
        /// The shape asked for.
        shape: Shape,
        /// How many numbers there were.
        found: usize,
    },
    /// A number stands in two cells.
    #[error("{tile} appears twice and {missing} is missing")]
    #[non_exhaustive]
    Repeated {
        /// The repeated number.
        tile: u32,
        /// Its second cell.
        cell: Cell,
        /// The lowest number that stands nowhere.
        missing: u32,
    },
    /// A number is too high for the shape.
    #[error("{tile} is too high for a {shape} board, and {missing} is missing")]
    #[non_exhaustive]
    TooHigh {
        /// The number.
        tile: u32,
        /// Its cell.
        cell: Cell,
        /// The board's shape.
        shape: Shape,
        /// The lowest number that stands nowhere.
        missing: u32,
    },
    /// Where tiles may repeat, nothing is the blank.
    #[error("there is no blank")]
    NoBlank,
    /// Where tiles may repeat, the blank does too.
    #[error("there is a second blank")]
    #[non_exhaustive]
    SecondBlank {
        /// Its cell.
        cell: Cell,
    },
}

impl Board {
    /// The most rows, and the most columns, that a board may have.
    pub const MAX_SIDE: usize = 256;

    /// The board with `tiles` in row order: each number below the count of cells, once.
    ///
    /// ```
    /// use gridwit::{Shape, tiles::Board};
    ///
    /// let board = Board::new(Shape::new(2, 3)?, [4, 1, 2, 5, 0, 3])?;
    /// assert_eq!(board.to_string(), "4 1 2/5 0 3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(shape: Shape, tiles: impl Into<Vec<u32>>) -> Result<Self, BoardError> {
        let tiles = tiles.into();
        Self::check_count(shape, tiles.len())?;
        check_numbering(shape, &tiles)?;
        Ok(Self::from_checked(shape, tiles))
    }

    /// The board with `tiles` in row order: one 0, and any other numbers, which may repeat. Tiles
    /// with one number look alike. Such a board needs a goal made by
    /// [`Goal::from_cells`](super::Goal::from_cells).
    ///
    /// ```
    /// use gridwit::{Shape, tiles::Board};
    ///
    /// let board = Board::with_repeats(Shape::new(2, 3)?, [1, 1, 1, 2, 2, 0])?;
    /// assert_eq!(board.to_string(), "1 1 1/2 2 0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_repeats(shape: Shape, tiles: impl Into<Vec<u32>>) -> Result<Self, BoardError> {
        let tiles = tiles.into();
        Self::check_count(shape, tiles.len())?;
        let blank = only_blank(shape, &tiles, &0)?.ok_or(BoardError::NoBlank)?;
        let ordinary = check_numbering(shape, &tiles).is_ok();
        Ok(Self { shape, tiles, blank, ordinary })
    }

    /// Refuses a shape that no board may have, or that has not `found` cells.
    pub(super) fn check_count(shape: Shape, found: usize) -> Result<(), BoardError> {
        Self::check_size(shape)?;
        if found == shape.cells() { Ok(()) } else { Err(BoardError::CellCount { shape, found }) }
    }

    /// Whether [`new`](Self::new) would accept these tiles.
    pub(crate) fn is_ordinary(&self) -> bool {
        self.ordinary
    }

    /// Fails as [`new`](Self::new) would on these tiles.
    pub(crate) fn check_ordinary(&self) -> Result<(), BoardError> {
        if self.ordinary { Ok(()) } else { check_numbering(self.shape, &self.tiles) }
    }

    /// Refuses a shape that no board may have.
    pub(crate) fn check_size(shape: Shape) -> Result<(), BoardError> {
        let fits = shape.rows().max(shape.columns()) <= Self::MAX_SIDE;
        if fits { Ok(()) } else { Err(BoardError::TooLarge(shape)) }
    }

    /// A board from tiles that [`new`](Self::new) is known to accept.
    pub(crate) fn from_checked(shape: Shape, tiles: Vec<u32>) -> Self {
        let blank = tiles.iter().take_while(|&&tile| tile != 0).count();
        debug_assert!(tiles.len() == shape.cells() && blank < tiles.len());
        Self { shape, tiles, blank, ordinary: true }
    }

    /// The same tiles, taken from each of `cells` in turn. Those must be every cell, once.
    pub(crate) fn rearranged(&self, cells: impl Iterator<Item = usize>) -> Self {
        let tiles = cells.map(|cell| self.tiles[cell]).collect();
        Self { ordinary: self.ordinary, ..Self::from_checked(self.shape, tiles) }
    }

    /// The board's rows and columns.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tiles in row order, with 0 for the blank.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The blank's cell.
    pub fn blank(&self) -> Cell {
        self.shape.cell_at(self.blank)
    }

    /// The blank's place in [`tiles`](Self::tiles).
    pub(crate) fn blank_index(&self) -> usize {
        self.blank
    }

    /// Moves the blank one cell and returns the tile that slid, or `None` at the edge.
    pub fn move_blank(&mut self, direction: Direction) -> Option<u32> {
        let next = self.shape.step(self.blank, direction)?;
        let tile = self.tiles[next];
        self.tiles.swap(self.blank, next);
        self.blank = next;
        Some(tile)
    }

    /// Moves the blank along `path`, which is legal.
    pub(crate) fn walk(&mut self, path: &[Direction]) {
        path.iter().for_each(|&step| _ = self.move_blank(step));
    }
}

/// Refuses tiles unless each number below their count stands once.
fn check_numbering(shape: Shape, tiles: &[u32]) -> Result<(), BoardError> {
    // As many tiles as bits can only set them all by being different. This spares an allocation.
    let bit = |&tile: &u32| 1_u64.checked_shl(tile).unwrap_or(0);
    if tiles.iter().map(bit).fold(0, |set, bit| set | bit).trailing_ones() as usize == tiles.len() {
        return Ok(());
    }
    let mut seen = vec![false; tiles.len()];
    let mut first_fault = None;
    for (index, &tile) in tiles.iter().enumerate() {
        match seen.get_mut(tile as usize) {
            Some(seen @ false) => *seen = true,
            _ => first_fault = first_fault.or(Some(index)),
        }
    }
    let Some(index) = first_fault else { return Ok(()) };
    let (tile, cell) = (tiles[index], shape.cell_at(index));
    let missing = seen.iter().take_while(|&&seen| seen).count() as u32;
    Err(if (tile as usize) < tiles.len() {
        BoardError::Repeated { tile, cell, missing }
    } else {
        BoardError::TooHigh { tile, cell, shape, missing }
    })
}

/// The place of `blank` among `cells`, if it is there. It may not be there twice.
pub(super) fn only_blank<T: PartialEq>(
    shape: Shape,
    cells: &[T],
    blank: &T,
) -> Result<Option<usize>, BoardError> {
    let mut blanks = (0..cells.len()).filter(|&index| cells[index] == *blank);
    match (blanks.next(), blanks.next()) {
        (first, None) => Ok(first),
        (_, Some(second)) => Err(BoardError::SecondBlank { cell: shape.cell_at(second) }),
    }
}

/// Writes `cells` on one line, as in `4 1 2/5 0 3`.
pub(super) fn write_rows(
    f: &mut fmt::Formatter<'_>,
    shape: Shape,
    cells: impl Iterator<Item = impl fmt::Display> + Clone,
) -> fmt::Result {
    // In a short column, `12` alone would read as a row of two tiles. A game ID states its shape.
    let longest = || cells.clone().map(|cell| cell.to_string().len()).max();
    if shape.columns() == 1 && longest() > Some((shape.rows() - 1).to_string().len()) {
        let labels: Vec<_> = cells.map(|cell| cell.to_string()).collect();
        return write!(f, "1x{}:{}", shape.rows(), labels.join(","));
    }
    for (index, cell) in cells.enumerate() {
        let gap = match shape.split(index) {
            (0, 0) => "",
            (_, 0) => "/",
            _ => " ",
        };
        write!(f, "{gap}{cell}")?;
    }
    // Without a slash, a single row would read as a flat list.
    f.write_str(if shape.rows() == 1 { "/" } else { "" })
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.shape, self.tiles.iter())
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Board", 3)?;
        record.serialize_field("rows", &self.shape.rows())?;
        record.serialize_field("columns", &self.shape.columns())?;
        record.serialize_field("tiles", &self.tiles)?;
        record.end()
    }
}
