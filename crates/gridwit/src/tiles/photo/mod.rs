//! Reading a board from a photograph or a screenshot of a picture puzzle.
//!
//! `raster` undoes the perspective, and `seams` moves the corners until the grid lies on the tiles'
//! edges. Then `matching` finds each tile in the finished picture or, if there is none, `jigsaw`
//! proposes one.

mod homography;
mod jigsaw;
mod matching;
mod model;
mod placement;
mod raster;
mod seams;

use std::fmt;

use self::homography::{Quad, is_clockwise};
use self::placement::Placement;
use self::raster::Pixels;
use super::puzzle::Puzzle;
use super::{Board, Goal};
use crate::{Cell, Shape};

/// The most rows, and the most columns. `jigsaw` keeps a set of cells in 128 bits.
const LONGEST_SIDE: usize = 10;
/// The fewest pixels along a cell's side.
const SMALLEST_CELL: f32 = 4.0;

/// A photograph or a screenshot of a board, or of the picture that its tiles should make.
///
/// ```
/// use gridwit::{Shape, tiles::Photo};
///
/// // Four plain tiles, each 8 pixels wide. The black one is the blank.
/// let draw = |colours: [[u8; 3]; 4]| -> Vec<u8> {
///     (0..256).flat_map(|pixel| colours[pixel / 128 * 2 + pixel % 16 / 8]).collect()
/// };
/// let (red, green, blue, black) = ([200, 0, 0], [0, 200, 0], [0, 0, 200], [0; 3]);
/// let (now, finished) = (draw([red, green, black, blue]), draw([red, green, blue, black]));
/// let finished = Photo::new(16, 16, &finished)?;
/// let reading = Photo::new(16, 16, &now)?.read(Shape::new(2, 2)?, Some(&finished))?;
/// assert_eq!(reading.board().to_string(), "1 2/0 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Photo<'a> {
    pixels: Pixels<'a>,
    corners: Quad,
}

/// Why a [`Photo`] cannot be made or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PhotoError {
    /// There are no pixels, or not three bytes for each.
    #[error("a picture needs at least one pixel, and three bytes for each")]
    Pixels,
    /// A corner is outside the picture by more than a tenth of its side, or is not a number.
    #[error("a corner lies outside the picture, which has {width} by {height} pixels")]
    #[non_exhaustive]
    CornerOutside {
        /// The picture's width.
        width: usize,
        /// The picture's height.
        height: usize,
    },
    /// The corners do not go clockwise round a convex shape.
    #[error("the corners must go round the board: top left, top right, bottom right, bottom left")]
    CornerOrder,
    /// A side has fewer than 2 cells, or more than 10.
    #[error("a board in a picture must have 2 to {LONGEST_SIDE} rows and columns, not {0}")]
    Size(Shape),
    /// In one of the pictures, a cell is less than 4 pixels wide or high.
    #[error("a picture is too small for a {0} board: a tile needs {SMALLEST_CELL} pixels a side")]
    TooSmall(Shape),
}

/// The board that a [`Photo`] most likely shows.
#[derive(Clone, Debug, PartialEq)]
pub struct PhotoReading {
    board: Board,
    goal: Goal,
    is_solvable: bool,
    doubtful: Vec<Cell>,
    swap: [Cell; 2],
    corners: [[f64; 2]; 4],
}

impl<'a> Photo<'a> {
    /// The picture whose pixels are `rgb`: red, green and blue for each, in rows from the top. The
    /// board fills it, unless [`corners`](Self::corners) says otherwise.
    pub fn new(width: usize, height: usize, rgb: &'a [u8]) -> Result<Self, PhotoError> {
        let bytes = width.checked_mul(height).and_then(|pixels| pixels.checked_mul(3));
        if rgb.is_empty() || bytes != Some(rgb.len()) {
            return Err(PhotoError::Pixels);
        }
        let (right, bottom) = (width as f32, height as f32);
        let corners = [[0.0, 0.0], [right, 0.0], [right, bottom], [0.0, bottom]];
        Ok(Self { pixels: Pixels { width, height, rgb }, corners })
    }

    /// Sets the outer corners of the tiles, clockwise from the board's top left. Each is `[x, y]`,
    /// in pixels from the picture's top left, and may be off by a tenth of a tile.
    pub fn corners(self, corners: [[f64; 2]; 4]) -> Result<Self, PhotoError> {
        let Pixels { width, height, .. } = self.pixels;
        let is_near = |at: f64, side: usize| (-0.1..=1.1).contains(&(at / side as f64));
        if !corners.iter().all(|&[x, y]| is_near(x, width) && is_near(y, height)) {
            return Err(PhotoError::CornerOutside { width, height });
        }
        let corners = corners.map(|corner| corner.map(|at| at as f32));
        if is_clockwise(&corners) {
            Ok(Self { corners, ..self })
        } else {
            Err(PhotoError::CornerOrder)
        }
    }

    /// Numbers the tiles by their places in the `finished` picture, which may show the blank or
    /// hide it under a last tile. Without one, it proposes the picture in which edges continue best;
    /// that is often wrong, and is for a person to check.
    pub fn read(&self, shape: Shape, finished: Option<&Photo>) -> Result<PhotoReading, PhotoError> {
        if ![shape.rows(), shape.columns()].iter().all(|side| (2..=LONGEST_SIDE).contains(side)) {
            return Err(PhotoError::Size(shape));
        }
        if !finished.into_iter().chain([self]).all(|photo| photo.resolves(shape)) {
            return Err(PhotoError::TooSmall(shape));
        }
        let view = seams::view(self.pixels, self.corners, shape);
        let is_solvable = |homes: &[usize], blank: usize| {
            let (board, solved) = boards(shape, homes, blank);
            Puzzle::new(&board, &solved).is_solvable()
        };
        let Placement { homes, blank, doubtful, swap } = match finished {
            Some(finished) => {
                let finished = seams::view(finished.pixels, finished.corners, shape);
                matching::place(&view, &finished, is_solvable)
            }
            None => jigsaw::place(&view, is_solvable),
        };
        let (board, solved) = boards(shape, &homes, blank);
        let goal = match homes[blank] {
            0 => Goal::First,
            home if home == shape.cells() - 1 => Goal::Last,
            _ => Goal::Board(solved),
        };
        Ok(PhotoReading {
            board,
            goal,
            is_solvable: is_solvable(&homes, blank),
            doubtful: doubtful.into_iter().map(|cell| shape.cell_at(cell)).collect(),
            swap: swap.map(|cell| shape.cell_at(cell)),
            corners: view.corners.map(|corner| corner.map(f64::from)),
        })
    }

    fn resolves(&self, shape: Shape) -> bool {
        (0..4).all(|side| {
            let ([x0, y0], [x1, y1]) = (self.corners[side], self.corners[(side + 1) % 4]);
            let cells = [shape.columns(), shape.rows()][side % 2];
            (x1 - x0).hypot(y1 - y0) >= SMALLEST_CELL * cells as f32
        })
    }
}

impl fmt::Debug for Photo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Photo")
            .field("width", &self.pixels.width)
            .field("height", &self.pixels.height)
            .field("corners", &self.corners)
            .finish_non_exhaustive()
    }
}

/// The board and the solved board, whose tiles count up in row order past the blank.
fn boards(shape: Shape, homes: &[usize], blank: usize) -> (Board, Board) {
    let hole = homes[blank];
    let tile = |home: usize| if home == hole { 0 } else { home as u32 + u32::from(home < hole) };
    (
        Board::from_checked(shape, homes.iter().map(|&home| tile(home)).collect()),
        Board::from_checked(shape, (0..shape.cells()).map(tile).collect()),
    )
}

impl PhotoReading {
    /// The board. Its tiles are numbered in the finished picture's row order.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The finished picture as a goal: [`Goal::Last`], unless the blank belongs elsewhere.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// Whether the board can reach the goal. Where look-alike tiles leave a choice, it can.
    pub fn is_solvable(&self) -> bool {
        self.is_solvable
    }

    /// The cells whose tiles may belong elsewhere, in row order.
    pub fn doubtful(&self) -> &[Cell] {
        &self.doubtful
    }

    /// The cells of the two tiles that are most easily taken for each other. If the board is
    /// unsolvable, swapping them is the likeliest cure.
    pub fn likeliest_swap(&self) -> [Cell; 2] {
        self.swap
    }

    /// The photo's [corners](Photo::corners), moved to fit the seams between its tiles.
    pub fn corners(&self) -> [[f64; 2]; 4] {
        self.corners
    }
}
