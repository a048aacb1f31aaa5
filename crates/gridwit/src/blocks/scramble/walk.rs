//! Levels from a board that can reach too many positions to list: random walks from a point on its
//! solution, each kept if it is proven to end no farther from the distance wanted.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::drawn::{Drawn, Miss, aim};
use crate::blocks::puzzle::Puzzle;
use crate::blocks::routes::Routes;
use crate::blocks::search::Space;
use crate::blocks::solve::Settings;
use crate::blocks::{Board, Error};
use crate::dice::Dice;

/// A walk has so many moves more than the distance still to be gained.
const STRIDE: u32 = 8;
/// After so many walks, any distance in the range will do.
const TRIES: u32 = 32;
/// No distance is aimed at that is more than this beyond the greatest known.
const REACH: u32 = 20;

pub(super) struct Walk {
    puzzle: Puzzle,
    /// A position at each proven distance, from 0.
    starts: Vec<Board>,
}

impl Walk {
    pub(super) fn new(settings: &Settings, puzzle: Puzzle) -> Result<Self, Error> {
        // Which of the shortest solutions is found depends on the threads.
        let answer = Settings { threads: 1, ..settings.clone() }.solve(puzzle.clone())?;
        let mut starts = answer.boards();
        starts.reverse();
        starts.truncate(if answer.is_optimal() { usize::MAX } else { 1 });
        match answer.is_solvable() {
            Some(true) => Ok(Self { puzzle, starts }),
            Some(false) => Err(Error::NoLevels),
            None => Err(Error::Stopped),
        }
    }

    pub(super) fn draw(
        &self,
        settings: &Settings,
        distances: &RangeInclusive<u32>,
        dice: &mut Dice,
        is_fit: impl Fn(&Board) -> bool,
    ) -> Result<Drawn, Error> {
        let (job, mut farthest) = (settings.job(), self.starts.len() as u32 - 1);
        let wanted = aim(distances, farthest + REACH, dice);
        let mut distance = wanted.min(farthest);
        let mut board = self.starts[distance as usize].clone();
        for tries in 1.. {
            if job.check().is_err() {
                break;
            }
            let left = job.budget.remaining().unwrap_or(Duration::MAX);
            let moves = 1 + dice.below((wanted.abs_diff(distance).min(REACH) + STRIDE) as usize);
            let walked = (0..moves).fold(board.clone(), |board, _| self.random_move(board, dice));
            let puzzle = self.puzzle.starting_at(Space::new(&self.puzzle).in_order(&walked));
            let answer = settings.within(left).solve(puzzle.clone())?;
            let Some(length) = answer.length().filter(|_| answer.is_optimal()) else { continue };
            farthest = farthest.max(length);
            let will_do = length == wanted || (tries > TRIES && distances.contains(&length));
            if will_do && is_fit(&puzzle.board) {
                return Ok(Ok(puzzle));
            } else if wanted.abs_diff(length) <= wanted.abs_diff(distance) {
                (board, distance) = (walked, length);
            }
        }
        Ok(Err(Miss { farthest, is_proven: false }))
    }

    fn random_move(&self, board: Board, dice: &mut Dice) -> Board {
        let mut moves = Vec::new();
        for piece in 0..board.anchors().len() {
            let routes = Routes::of(&self.puzzle, &board, piece, self.puzzle.metric);
            moves.extend(routes.ends().map(|end| (piece, end)));
        }
        if moves.is_empty() {
            return board;
        }
        let (piece, end) = moves[dice.below(moves.len())];
        board.with_piece_at(piece, end)
    }
}
