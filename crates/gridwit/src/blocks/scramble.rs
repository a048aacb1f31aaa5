//! Levels at a proven distance from the goal.

use std::ops::RangeInclusive;

use super::board::Ground;
use super::puzzle::Puzzle;
use super::solve::Settings;
use super::{Answer, Board, Error, Limit, plain};
use crate::dice::Dice;

/// A series of different levels, each with its proven answer, from
/// [`Solver::scrambles`](super::Solver::scrambles). It ends after its first error.
#[derive(Debug)]
pub struct Scrambles {
    settings: Settings,
    puzzle: Puzzle,
    /// The levels to come, the next one last; `None` after an error.
    boards: Option<Vec<Board>>,
    found: u64,
    farthest: u32,
}

impl Scrambles {
    pub(super) fn new(
        settings: &Settings,
        puzzle: Puzzle,
        distance: RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Self, Error> {
        let (_, layers) =
            plain::by_distance(&puzzle, &settings.job()).map_err(|end| match end {
                (Limit::Memory, positions) => Error::OutOfMemory { positions },
                _ => Error::Stopped,
            })?;
        let farthest = layers.len().checked_sub(1).ok_or(Error::NoLevels)? as u32;
        let wanted = (0..).zip(layers).filter(|(at, _)| distance.contains(at));
        let mut boards: Vec<_> = wanted.flat_map(|(_, layer)| layer).collect();
        let gates = puzzle.board.ground().iter().enumerate().filter(|cell| *cell.1 == Ground::Gate);
        boards.retain(|board| gates.clone().all(|(cell, _)| board.owner(cell).is_none()));
        Dice::new(seed, 0).shuffle(&mut boards);
        Ok(Self { settings: settings.clone(), puzzle, boards: Some(boards), found: 0, farthest })
    }
}

impl Iterator for Scrambles {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(board) = self.boards.as_mut()?.pop() else {
            let (found, farthest) = (self.found, self.farthest);
            self.boards = None;
            return Some(Err(Error::DistanceNotReached { found, farthest, is_proven: true }));
        };
        self.found += 1;
        Some(self.settings.solve(self.puzzle.starting_at(board)))
    }
}
