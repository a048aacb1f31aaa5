//! The ways to draw one random board.

use std::collections::HashSet;
use std::time::Duration;

use super::climb::Climb;
use crate::Direction::{Down, Left, Right, Up};
use crate::Shape;
use crate::dice::Dice;
use crate::tiles::puzzle::Puzzle;
use crate::tiles::small::{BreadthFirst, Layer};
use crate::tiles::solve::Settings;
use crate::tiles::{Board, Error, Metric};

/// If any shuffles are unsolvable, about half are. So this many solvable ones show that none is.
const SHUFFLES_TO_TRY: u64 = 128;

/// How long the search for one board at a distance may take, unless the solver has a time limit.
const PATIENCE: Duration = Duration::from_secs(30);

/// The greatest distance from a goal with the blank in a corner, in single and in multi moves, for
/// the shapes beyond our census that others have searched completely. The figures are from
/// lightln2/SlidingTilesSolver. They serve only to refuse early.
const RADII: [([usize; 2], [u32; 2]); 4] =
    [([2, 7], [108, 52]), ([3, 5], [84, 44]), ([4, 4], [80, 43]), ([2, 8], [140, 57])];

pub(super) enum Sampler {
    /// Any solvable board, or any unsolvable one.
    Shuffle { solvable: bool },
    /// One of these, on a line.
    List(Vec<Board>),
    /// One of all boards at the distance.
    Layer(Box<Layer>),
    /// A board at this distance, found by search.
    Climb(u32),
}

impl Sampler {
    /// For solvable boards, at `distance` if there is one. `solved` meets the goal.
    pub(super) fn new(
        settings: &Settings,
        solved: &Board,
        distance: Option<u32>,
    ) -> Result<Self, Error> {
        let shape = solved.shape();
        match distance {
            _ if shape.is_line() => Ok(Self::List(Self::along_line(settings, solved, distance)?)),
            None => Ok(Self::Shuffle { solvable: true }),
            Some(distance)
                if shape.cells() <= BreadthFirst::MOST_CELLS && settings.goal.is_ordinary() =>
            {
                let memory = settings.tables.store.memory_limit();
                let search =
                    BreadthFirst::new(shape, solved.blank_index(), settings.metric, memory)?;
                let mut sampler = Self::Layer(Box::new(Layer::new(search)));
                sampler.move_to(settings, solved, distance)?;
                Ok(sampler)
            }
            Some(distance) => match Self::radius_bound(settings, solved) {
                Some(most) if distance > most => {
                    Err(Error::NoSuchDistance { shape, distance, most })
                }
                _ => Ok(Self::Climb(distance)),
            },
        }
    }

    pub(super) fn unsolvable(settings: &Settings, solved: &Board) -> Result<Self, Error> {
        let mut puzzle = Puzzle::solved(solved.shape(), solved.blank_index());
        for number in 0..SHUFFLES_TO_TRY {
            if !shuffle(settings, solved, &mut puzzle, &mut Dice::new(0, number))?.1 {
                return Ok(Self::Shuffle { solvable: false });
            }
        }
        Err(Error::AlwaysSolvable(solved.shape()))
    }

    /// Goes on to a greater `distance`.
    pub(super) fn move_to(
        &mut self,
        settings: &Settings,
        solved: &Board,
        distance: u32,
    ) -> Result<(), Error> {
        let Self::Layer(layer) = self else {
            return Self::new(settings, solved, Some(distance)).map(|sampler| *self = sampler);
        };
        match layer.reach(distance, &settings.job().budget)? {
            most if most < distance => {
                Err(Error::NoSuchDistance { shape: solved.shape(), distance, most })
            }
            _ => Ok(()),
        }
    }

    /// The number of boards that can be drawn, if it is known.
    pub(super) fn population(&self, settings: &Settings, shape: Shape) -> Option<u64> {
        match self {
            Self::List(boards) => Some(boards.len() as u64),
            Self::Layer(layer) => Some(layer.count()),
            Self::Shuffle { .. } if settings.goal.is_ordinary() && !shape.is_line() => {
                (3..=shape.cells() as u64).try_fold(1, u64::checked_mul)
            }
            Self::Shuffle { .. } | Self::Climb(_) => None,
        }
    }

    pub(super) fn draw(
        &self,
        settings: &Settings,
        solved: &Board,
        mut dice: Dice,
    ) -> Result<Board, Error> {
        if settings.control.is_cancelled() {
            return Err(Error::Stopped);
        }
        let mut puzzle = Puzzle::solved(solved.shape(), solved.blank_index());
        match self {
            Self::List(boards) => Ok(boards[dice.below(boards.len())].clone()),
            Self::Layer(layer) => {
                Ok(layer.get(dice.below(layer.count() as usize) as u64).laid_out(solved))
            }
            Self::Shuffle { solvable } => loop {
                let (board, is_solvable) = shuffle(settings, solved, &mut puzzle, &mut dice)?;
                if is_solvable == *solvable {
                    return Ok(board);
                }
            },
            Self::Climb(distance) => {
                let mut job = settings.job();
                job.budget = job.budget.within(settings.time_limit.unwrap_or(PATIENCE));
                Climb { settings, job, solved, dice }.run(puzzle, *distance)
            }
        }
    }

    /// The boards that sliding a solved line gives, or those of them at `distance`: of the first
    /// order of tiles that has any.
    fn along_line(
        settings: &Settings,
        solved: &Board,
        distance: Option<u32>,
    ) -> Result<Vec<Board>, Error> {
        let (shape, mut most) = (solved.shape(), 0);
        let (back, on) = if shape.rows() == 1 { (Left, Right) } else { (Up, Down) };
        for mut board in with_blank_in_each_gap(solved, &settings.goal.cells(shape)?) {
            let mut boards = Vec::new();
            while board.move_blank(back).is_some() {}
            for _ in solved.tiles() {
                let length = settings.solve(&board)?.length();
                most = most.max(length.unwrap_or(0));
                boards.extend((distance.is_none() || length == distance).then(|| board.clone()));
                board.move_blank(on);
            }
            if !boards.is_empty() {
                return Ok(boards);
            }
        }
        let distance = distance.unwrap_or(0);
        Err(match settings.goal.is_ordinary() {
            true => Error::NoSuchDistance { shape, distance, most },
            false => Error::DistanceNotReached { distance, farthest: most },
        })
    }

    /// A distance that no board exceeds: the way to a corner's goal, and from there to this one.
    fn radius_bound(settings: &Settings, solved: &Board) -> Option<u32> {
        let (rows, columns) = (solved.shape().rows(), solved.shape().columns());
        let (_, radii) =
            RADII.iter().find(|(sides, _)| [[rows, columns], [columns, rows]].contains(sides))?;
        let (row, column) = solved.shape().split(solved.blank_index());
        let offsets = [row.min(rows - 1 - row) as u32, column.min(columns - 1 - column) as u32];
        Some(match settings.metric {
            Metric::Single => radii[0] + offsets[0] + offsets[1],
            Metric::Multi => radii[1] + offsets[0].min(1) + offsets[1].min(1),
        })
    }
}

/// A board that meets `goal`. Its `*` cells get the lowest numbers that the goal does not name,
/// and then the blank if the goal does not place it.
pub(super) fn fill(shape: Shape, goal: &[Option<u32>]) -> Result<Board, Error> {
    let named: HashSet<u32> = goal.iter().flatten().copied().collect();
    let open = goal.iter().filter(|cell| cell.is_none()).count();
    let unused = (1..).filter(|tile| !named.contains(tile));
    let mut spare = unused.take(open - usize::from(!named.contains(&0)));
    let tiles: Vec<_> =
        goal.iter().map(|cell| cell.or_else(|| spare.next()).unwrap_or(0)).collect();
    Ok(Board::with_repeats(shape, tiles)?)
}

/// A `solved` line, and then the same with the blank in each run of `*` cells, if the goal leaves
/// it free. Tiles cannot pass each other, so no moves lead from one of these to another.
fn with_blank_in_each_gap(solved: &Board, goal: &[Option<u32>]) -> Vec<Board> {
    let (blank, mut boards) = (solved.blank_index(), vec![solved.clone()]);
    let ends_run = |&cell: &usize| goal[cell].is_none() && goal.get(cell + 1) != Some(&None);
    for cell in (0..goal.len()).filter(ends_run).filter(|_| goal[blank].is_none()) {
        let mut sources = Vec::from_iter(0..goal.len());
        sources.swap(cell, blank);
        boards.push(solved.rearranged(sources.into_iter()));
    }
    boards
}

/// Shuffles `puzzle` again. Gives its board, and whether that is solvable.
fn shuffle(
    settings: &Settings,
    solved: &Board,
    puzzle: &mut Puzzle,
    dice: &mut Dice,
) -> Result<(Board, bool), Error> {
    dice.shuffle(&mut puzzle.homes);
    let board = puzzle.laid_out(solved);
    puzzle.blank = board.blank_index();
    let is_solvable =
        puzzle.is_solvable() || (!settings.goal.is_ordinary() && settings.is_solvable(&board)?);
    Ok((board, is_solvable))
}
