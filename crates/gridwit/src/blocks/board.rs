//! A board: its walls and gates, its pieces, and where those stand.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::{Cell, Direction, Shape};

/// The most characters in a piece's name.
const LONGEST_NAME: usize = 8;
/// Marks a cell that no piece covers.
const NOBODY: u16 = u16::MAX;

/// What is seen on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Square<'a> {
    /// Nothing; in a goal, anything.
    Empty,
    /// A wall.
    Wall,
    /// An empty cell that only pieces named in the goal may enter.
    Gate,
    /// A cell of the piece with this name.
    Piece(&'a str),
}

/// Why there is no such [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// No rows, or no columns.
    #[error("a board needs at least one row and one column")]
    Empty,
    /// More than [`Board::MAX_SIDE`] rows or columns.
    #[error("a board of blocks may have at most 32 rows and 32 columns")]
    TooLarge,
    /// A row differs in length from the first.
    #[error("row {row} has {found} cells but the first has {expected}")]
    #[non_exhaustive]
    Ragged {
        /// The row, from 1.
        row: usize,
        /// Its cells.
        found: usize,
        /// The first row's cells.
        expected: usize,
    },
    /// A piece's name is not one to eight letters or digits, or is `0` among longer names.
    #[error("{name:?} at {cell} cannot name a piece: use a letter, a digit or a number from 1")]
    #[non_exhaustive]
    Name {
        /// The name.
        name: String,
        /// Its first cell.
        cell: Cell,
    },
}

/// Walls, gates and pieces on a grid of up to 32x32.
///
/// It prints and serialises as rows split by `/`, and with `{:#}` prints a row on each line. That
/// text leaves out a gate on which a piece stands.
///
/// ```
/// use gridwit::Cell;
/// use gridwit::blocks::{Board, Square::*};
///
/// let board = Board::from_rows([[Piece("A"), Piece("A"), Empty], [Wall, Piece("B"), Gate]])?;
/// assert_eq!(board.to_string(), "AA./#B-");
/// assert_eq!(board.square(Cell::new(2, 2)), Some(Piece("B")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    fixed: Arc<Fixed>,
    anchors: Vec<Anchor>,
    /// The piece on each cell.
    owners: Vec<u16>,
}

/// Where a piece stands: the top left cell of the box around it, in row order.
pub(super) type Anchor = u16;

/// What no move changes.
#[derive(PartialEq, Eq, Hash)]
struct Fixed {
    shape: Shape,
    ground: Vec<Ground>,
    /// Shorter names first, so numbers are in order.
    names: Vec<String>,
    forms: Vec<Form>,
}

/// What lies under the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ground {
    Floor,
    Wall,
    Gate,
}

/// The shape of a piece on a board of a given width.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Form {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// How far each cell is from the anchor in row order, ascending.
    pub(super) offsets: Vec<u16>,
}

impl Form {
    /// The form and anchor of a piece on these `cells`, which ascend and are at least one.
    pub(super) fn of(shape: Shape, cells: &[usize]) -> (Self, Anchor) {
        let columns = cells.iter().map(|&cell| shape.split(cell).1);
        let (left, right) = (columns.clone().min().unwrap_or(0), columns.max().unwrap_or(0));
        let (top, bottom) = (shape.split(cells[0]).0, shape.split(cells[cells.len() - 1]).0);
        let anchor = top * shape.columns() + left;
        let offsets = cells.iter().map(|&cell| (cell - anchor) as u16).collect();
        (Self { rows: bottom - top + 1, columns: right - left + 1, offsets }, anchor as Anchor)
    }

    pub(super) fn cells(&self, anchor: Anchor) -> impl Iterator<Item = usize> + Clone + '_ {
        self.offsets.iter().map(move |offset| usize::from(anchor + offset))
    }

    /// Whether the piece lies within the board's edges.
    pub(super) fn is_inside(&self, shape: Shape, anchor: Anchor) -> bool {
        let (row, column) = shape.split(anchor.into());
        row + self.rows <= shape.rows() && column + self.columns <= shape.columns()
    }

    /// The anchor after one step, unless that takes the piece over an edge.
    pub(super) fn step(&self, shape: Shape, anchor: Anchor, way: Direction) -> Option<Anchor> {
        let next = shape.step(anchor.into(), way)? as Anchor;
        self.is_inside(shape, next).then_some(next)
    }
}

impl Board {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 32;

    /// The board with these rows. All cells with one name are one piece, connected or not.
    pub fn from_rows<'a>(
        rows: impl IntoIterator<Item: IntoIterator<Item = Square<'a>>>,
    ) -> Result<Self, BoardError> {
        let (mut squares, mut height, mut expected) = (Vec::new(), 0, 0);
        for row in rows {
            squares.extend(row.into_iter().take(Self::MAX_SIDE + 1));
            let found = squares.len() - height * expected;
            height += 1;
            if found.max(height) > Self::MAX_SIDE {
                return Err(BoardError::TooLarge);
            } else if height == 1 {
                expected = found;
            } else if found != expected {
                return Err(BoardError::Ragged { row: height, found, expected });
            }
        }
        Self::from_squares(Shape::new(height, expected).map_err(|_| BoardError::Empty)?, &squares)
    }

    pub(super) fn from_squares(shape: Shape, squares: &[Square]) -> Result<Self, BoardError> {
        let mut pieces = BTreeMap::<_, Vec<usize>>::new();
        for (cell, square) in squares.iter().enumerate() {
            if let Square::Piece(name) = *square {
                pieces.entry((name.chars().count(), name)).or_default().push(cell);
            }
        }
        // Names that need spaces between them are written with `0` for an empty cell.
        let is_spaced = pieces.keys().any(|&(length, _)| length > 1);
        for (&(length, name), cells) in &pieces {
            let is_word = name.chars().all(char::is_alphanumeric);
            if !is_word || !(1..=LONGEST_NAME).contains(&length) || (is_spaced && name == "0") {
                return Err(BoardError::Name { name: name.into(), cell: shape.cell_at(cells[0]) });
            }
        }
        let ground = squares.iter().map(|square| match square {
            Square::Wall => Ground::Wall,
            Square::Gate => Ground::Gate,
            _ => Ground::Floor,
        });
        let names = pieces.keys().map(|&(_, name)| name.to_owned()).collect();
        let (forms, anchors) = pieces.values().map(|cells| Form::of(shape, cells)).unzip();
        Ok(Self::laid_out(
            Arc::new(Fixed { shape, ground: ground.collect(), names, forms }),
            anchors,
        ))
    }

    fn laid_out(fixed: Arc<Fixed>, anchors: Vec<Anchor>) -> Self {
        let mut owners = vec![NOBODY; fixed.shape.cells()];
        for (piece, (form, &anchor)) in fixed.forms.iter().zip(&anchors).enumerate() {
            form.cells(anchor).for_each(|cell| owners[cell] = piece as u16);
        }
        Self { fixed, anchors, owners }
    }

    /// The rows and columns.
    pub fn shape(&self) -> Shape {
        self.fixed.shape
    }

    /// What is seen on `cell`, or `None` if it lies outside.
    pub fn square(&self, cell: Cell) -> Option<Square<'_>> {
        self.shape().index_of(cell).map(|cell| self.square_at(cell))
    }

    /// Whether `cell` is a gate, with or without a piece on it.
    pub fn is_gate(&self, cell: Cell) -> bool {
        self.shape().index_of(cell).is_some_and(|cell| self.ground()[cell] == Ground::Gate)
    }

    /// The names of the pieces: shorter ones first, and then in the order of their characters.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = &str> {
        self.fixed.names.iter().map(String::as_str)
    }

    /// Whether there are pieces, and each is one cell and is named by a number from 1.
    pub fn is_numbered(&self) -> bool {
        let is_number =
            |name: &str| !name.starts_with('0') && name.bytes().all(|byte| byte.is_ascii_digit());
        !self.anchors.is_empty() && self.has_only_tiles() && self.pieces().all(is_number)
    }

    /// The board after `piece` has slid one cell, or `None` if there is no such piece or an edge, a
    /// wall or another piece is in its way. [`Solver::check`](super::Solver::check) also knows the
    /// rules, and who may enter a gate.
    pub fn after(&self, piece: &str, direction: Direction) -> Option<Self> {
        let mut board = self.clone();
        board.slide(self.find(piece)?, direction, true).then_some(board)
    }

    pub(super) fn square_at(&self, cell: usize) -> Square<'_> {
        match (self.owner(cell), self.ground()[cell]) {
            (Some(piece), _) => Square::Piece(self.name(piece)),
            (None, Ground::Floor) => Square::Empty,
            (None, Ground::Wall) => Square::Wall,
            (None, Ground::Gate) => Square::Gate,
        }
    }

    /// Whether every piece is one cell.
    pub(super) fn has_only_tiles(&self) -> bool {
        self.forms().iter().all(|form| form.offsets.len() == 1)
    }

    /// The number of the piece with this name: its place in [`pieces`](Self::pieces).
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let key = (name.chars().count(), name);
        self.fixed.names.binary_search_by(|own| (own.chars().count(), &**own).cmp(&key)).ok()
    }

    pub(super) fn name(&self, piece: usize) -> &str {
        &self.fixed.names[piece]
    }

    pub(super) fn forms(&self) -> &[Form] {
        &self.fixed.forms
    }

    pub(super) fn anchors(&self) -> &[Anchor] {
        &self.anchors
    }

    pub(super) fn ground(&self) -> &[Ground] {
        &self.fixed.ground
    }

    pub(super) fn owner(&self, cell: usize) -> Option<usize> {
        Some(self.owners[cell]).filter(|&owner| owner != NOBODY).map(usize::from)
    }

    /// The same pieces at other `anchors`, where they must fit.
    pub(super) fn with_anchors(&self, anchors: Vec<Anchor>) -> Self {
        Self::laid_out(self.fixed.clone(), anchors)
    }

    /// The same board with `piece` at `anchor`, where it must fit.
    pub(super) fn with_piece_at(&self, piece: usize, anchor: Anchor) -> Self {
        let mut anchors = self.anchors.clone();
        anchors[piece] = anchor;
        self.with_anchors(anchors)
    }

    /// Slides `piece` one cell, if there is room.
    pub(super) fn slide(&mut self, piece: usize, way: Direction, passes_gates: bool) -> bool {
        let (form, from) = (&self.fixed.forms[piece], self.anchors[piece]);
        let is_open = |cell: usize| {
            let ground = self.fixed.ground[cell];
            [NOBODY, piece as u16].contains(&self.owners[cell])
                && (ground == Ground::Floor || (passes_gates && ground == Ground::Gate))
        };
        let to = form.step(self.fixed.shape, from, way);
        let Some(to) = to.filter(|&to| form.cells(to).all(is_open)) else { return false };
        form.cells(from).for_each(|cell| self.owners[cell] = NOBODY);
        form.cells(to).for_each(|cell| self.owners[cell] = piece as u16);
        self.anchors[piece] = to;
        true
    }

    /// Writes the rows. Numbered tiles get `blank` for an empty cell.
    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, blank: &str) -> fmt::Result {
        let widest = self.pieces().map(|name| name.chars().count()).max().unwrap_or(1);
        let is_numbered = self.is_numbered() && self.shape().columns() > 1;
        let gap = if is_numbered || widest > 1 { " " } else { "" };
        let (between_rows, width) = if f.alternate() { ("\n", widest) } else { ("/", 0) };
        for cell in 0..self.shape().cells() {
            let before = match self.shape().split(cell) {
                (0, 0) => "",
                (_, 0) => between_rows,
                _ => gap,
            };
            let text = match self.square_at(cell) {
                Square::Empty if is_numbered => blank,
                Square::Empty => ".",
                Square::Wall => "#",
                Square::Gate => "-",
                Square::Piece(name) => name,
            };
            write!(f, "{before}{text:>width$}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, "0")
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.to_string()).finish()
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
