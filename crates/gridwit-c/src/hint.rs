//! The direct call's input and output: arrays to a puzzle, and a route to its first slide.

use gridwit::Shape;
use gridwit::tiles::{Board, Goal};
use gridwit_service::Error;

use crate::boundary::input_error;
use crate::routes::Route;

/// In a goal, a cell that may hold any tile.
pub const GRIDWIT_ANY_TILE: u32 = 0xFFFF_FFFF;

/// The size of [`Hint`] in the first release that had it, and so the least that a caller has.
pub(crate) const FIRST_SIZE: usize = 24;

/// The next slide from a board. Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Hint {
    /// 1 if the board can reach the goal. Otherwise every field is 0.
    solvable: u32,
    /// The length of the best solution known, which starts with this slide. At the goal it is 0, as
    /// are the fields below.
    length: u32,
    /// No solution is shorter. If it equals `length`, the slide is proven best.
    lower_bound: u32,
    /// The tile to slide into the blank.
    tile: u32,
    /// That tile's index in `tiles`, from 0.
    index: u32,
    /// The way that the tile slides: 'U', 'D', 'L' or 'R'.
    direction: u32,
}

impl From<Route> for Hint {
    fn from(Route { mut board, path, lower_bound, .. }: Route) -> Self {
        let solved = Self { solvable: 1, ..Self::default() };
        let Some(&first) = path.first() else { return solved };
        let tile = board.move_blank(first);
        let index = board.shape().index_of(board.blank());
        let (tile, index) = tile.zip(index).expect("a route has been replayed");
        let direction = first.opposite().letter().into();
        Self {
            length: path.len() as u32,
            lower_bound,
            tile,
            index: index as u32,
            direction,
            ..solved
        }
    }
}

/// Refuses a size that no board has, before any array is read.
pub(crate) fn shape(rows: u32, columns: u32) -> Result<Shape, Error> {
    let (sides, most) = ([rows as usize, columns as usize], Board::MAX_SIDE);
    if sides.iter().any(|side| !(1..=most).contains(side)) {
        let cause = format!("rows and columns must be from 1 to {most}, not {rows} and {columns}");
        return Err(input_error(cause));
    }
    Ok(Shape::new(sides[0], sides[1])?)
}

pub(crate) fn puzzle(
    shape: Shape,
    tiles: &[u32],
    goal: Option<&[u32]>,
) -> Result<(Board, Goal), Error> {
    let cell = |&tile: &u32| (tile != GRIDWIT_ANY_TILE).then_some(tile);
    let goal = goal.map(|goal| Goal::from_cells(shape, Vec::from_iter(goal.iter().map(cell))));
    let goal = goal.transpose().map_err(|error| input_error(format!("goal: {error}")))?;
    let goal = goal.unwrap_or_default();
    let board = match goal.is_ordinary() {
        true => Board::new(shape, tiles),
        false => Board::with_repeats(shape, tiles),
    };
    Ok((board.map_err(|error| input_error(format!("tiles: {error}")))?, goal))
}
