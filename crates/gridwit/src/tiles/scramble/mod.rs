//! Random solvable boards: drawn evenly, or at an exact distance from the goal.
//!
//! What a seed gives is part of the public interface, and a test pins it. Changing the climb's
//! constants, or the order of the boards in a [`Layer`], would change it.

mod climb;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fmt;
use std::time::Duration;

use self::climb::Climb;
use super::partial::Relabelled;
use super::puzzle::Puzzle;
use super::small::{BreadthFirst, Layer};
use super::solve::Settings;
use super::{Board, Error, Metric};
use crate::Direction::{Down, Left, Right, Up};
use crate::Shape;
use crate::dice::Dice;

/// How long the search for one board at a distance may take, unless the solver has a time limit.
const PATIENCE: Duration = Duration::from_secs(30);

/// The greatest distance from a goal with the blank in a corner, in single and in multi moves, for
/// the shapes beyond our census that others have searched completely. The figures are from
/// lightln2/SlidingTilesSolver. They serve only to refuse early.
const RADII: [([usize; 2], [u32; 2]); 4] =
    [([2, 7], [108, 52]), ([3, 5], [84, 44]), ([4, 4], [80, 43]), ([2, 8], [140, 57])];

/// An endless series of random solvable boards, from [`Solver::scrambles`](super::Solver::scrambles).
pub struct Scrambles {
    settings: Settings,
    /// One board that meets the goal.
    solved: Board,
    sampler: Sampler,
    seed: u64,
    drawn: u64,
}

enum Sampler {
    /// Any solvable board.
    Shuffle,
    /// One of these, on a line.
    List(Vec<Board>),
    /// One of all boards at the distance.
    Layer(Layer),
    /// A board at this distance, found by search.
    Climb(u32),
}

impl Scrambles {
    pub(super) fn new(
        settings: &Settings,
        shape: Shape,
        distance: Option<u32>,
        seed: u64,
    ) -> Result<Scrambles, Error> {
        let solved = fill(shape, &settings.goal.cells(shape)?)?;
        let sampler = match distance {
            _ if shape.is_line() => Sampler::List(Self::along_line(settings, &solved, distance)?),
            None => Sampler::Shuffle,
            Some(distance)
                if shape.cells() <= BreadthFirst::MOST_CELLS && settings.goal.is_ordinary() =>
            {
                Sampler::Layer(Self::layer(settings, &solved, distance)?)
            }
            Some(distance) => match Self::radius_bound(settings, &solved) {
                Some(most) if distance > most => {
                    return Err(Error::NoSuchDistance { shape, distance, most });
                }
                _ => Sampler::Climb(distance),
            },
        };
        Ok(Scrambles { settings: settings.clone(), solved, sampler, seed, drawn: 0 })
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

    fn layer(settings: &Settings, solved: &Board, distance: u32) -> Result<Layer, Error> {
        let (shape, memory) = (solved.shape(), settings.tables.store.memory_limit());
        let mut search = BreadthFirst::new(shape, solved.blank_index(), settings.metric, memory)?;
        let task = format!("listing {shape} boards");
        let most = search.reach(distance, &task, &settings.job().budget)?.len() as u32 - 1;
        if most < distance {
            return Err(Error::NoSuchDistance { shape, distance, most });
        }
        Ok(search.into_layer())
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
fn fill(shape: Shape, goal: &[Option<u32>]) -> Result<Board, Error> {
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

impl Scrambles {
    fn draw(&self, mut dice: Dice) -> Result<Board, Error> {
        let (settings, solved) = (&self.settings, &self.solved);
        if settings.control.is_cancelled() {
            return Err(Error::Stopped);
        }
        let mut puzzle = Puzzle::solved(solved.shape(), solved.blank_index());
        match &self.sampler {
            Sampler::List(boards) => Ok(boards[dice.below(boards.len())].clone()),
            Sampler::Layer(layer) => {
                Ok(layer.get(dice.below(layer.count() as usize) as u64).laid_out(solved))
            }
            Sampler::Shuffle => loop {
                dice.shuffle(&mut puzzle.homes);
                let board = puzzle.laid_out(solved);
                puzzle.blank = board.blank_index();
                let meets_another_way = || -> Result<bool, Error> {
                    Ok(Relabelled::new(&board, &settings.goal.cells(board.shape())?).is_solvable())
                };
                if puzzle.is_solvable() || (!settings.goal.is_ordinary() && meets_another_way()?) {
                    return Ok(board);
                }
            },
            Sampler::Climb(distance) => {
                let mut job = settings.job();
                job.budget = job.budget.within(settings.time_limit.unwrap_or(PATIENCE));
                Climb { settings, job, solved, dice }.run(puzzle, *distance)
            }
        }
    }
}

impl Iterator for Scrambles {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.drawn += 1;
        Some(self.draw(Dice::new(self.seed, self.drawn - 1)))
    }
}

impl fmt::Debug for Scrambles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Scrambles");
        fields.field("seed", &self.seed).field("drawn", &self.drawn).finish_non_exhaustive()
    }
}
