//! Levels at a proven distance from the goal. A distance is drawn evenly from the range, and then
//! a position at that distance. A search that is slow to get there settles for another in the range.
//!
//! What a seed gives is part of the public interface, and a test pins it.

mod drawn;
mod listed;
mod traffic;
mod walk;

use std::collections::HashSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use self::drawn::Miss;
use self::listed::Listed;
use self::walk::Walk;
use super::board::Ground;
use super::puzzle::{Puzzle, Terms};
use super::search::{Scope, Space};
use super::solve::Settings;
use super::{Answer, Board, Error, Game, Square};
use crate::dice::Dice;

/// How long the search for one level may take, unless the solver has a time limit.
const PATIENCE: Duration = Duration::from_secs(30);
/// A board that can reach more positions than this has its levels found by search.
const MOST_LISTED: u64 = 1 << 22;
/// The pieces of Klotski, as they stand in the Red Donkey.
const KLOTSKI: [[&str; 4]; 5] = [
    ["B", "A", "A", "C"],
    ["B", "A", "A", "C"],
    ["D", "E", "E", "F"],
    ["D", "G", "H", "F"],
    ["I", "", "", "J"],
];

/// A series of different levels, each with its proven answer, from
/// [`Solver::scrambles`](super::Solver::scrambles). It ends after its first error.
pub struct Scrambles {
    settings: Settings,
    /// `None` after an error.
    source: Option<Source>,
    distance: RangeInclusive<u32>,
    seed: u64,
    given: HashSet<Board>,
}

enum Source {
    Listed(Box<Listed>),
    Walk(Box<Walk>),
    Traffic,
}

impl Scrambles {
    pub(super) fn of_board(
        settings: &Settings,
        puzzle: Puzzle,
        distance: RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Self, Error> {
        let mut levels = Self::new(settings, distance.clone(), seed)?;
        let scope = Scope { listed: &|at| distance.contains(&at), most: MOST_LISTED };
        levels.source = Some(match Space::new(&puzzle).survey(&settings.job(), &scope) {
            Ok(survey) => Source::Listed(Box::new(Listed::new(puzzle, survey, &distance)?)),
            Err(Error::OutOfMemory { .. }) => {
                Source::Walk(Box::new(Walk::new(&levels.settings, puzzle)?))
            }
            Err(error) => return Err(error),
        });
        Ok(levels)
    }

    pub(super) fn of_game(
        settings: &Settings,
        game: Game,
        distance: RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Self, Error> {
        let terms = Terms { game: Some(game), metric: settings.terms.metric, ..Terms::default() };
        let settings = Settings { terms, ..settings.clone() };
        match game {
            Game::Klotski => {
                let square = |name: &'static str| {
                    if name.is_empty() { Square::Empty } else { Square::Piece(name) }
                };
                let board = Board::from_rows(KLOTSKI.map(|row| row.map(square)))?;
                Self::of_board(&settings, settings.puzzle(&board)?, distance, seed)
            }
            Game::RushHour => {
                Ok(Self { source: Some(Source::Traffic), ..Self::new(&settings, distance, seed)? })
            }
        }
    }

    fn new(settings: &Settings, distance: RangeInclusive<u32>, seed: u64) -> Result<Self, Error> {
        if distance.is_empty() {
            return Err(Error::EmptyRange);
        }
        let settings = settings.within(settings.time_limit.unwrap_or(PATIENCE));
        Ok(Self { settings, source: None, distance, seed, given: HashSet::new() })
    }

    fn draw(&self, source: &mut Source) -> Result<Answer, Error> {
        let found = self.given.len() as u64;
        let is_fit = |board: &Board| {
            let is_on_gate =
                |(cell, &ground)| ground == Ground::Gate && board.owner(cell).is_some();
            !board.ground().iter().enumerate().any(is_on_gate) && !self.given.contains(board)
        };
        let (settings, dice) = (&self.settings, &mut Dice::new(self.seed, found));
        let drawn = match source {
            Source::Listed(listed) => listed.draw(dice, is_fit),
            Source::Walk(walk) => walk.draw(settings, &self.distance, dice, is_fit)?,
            Source::Traffic => traffic::draw(settings, &self.distance, dice, is_fit)?,
        };
        if settings.control.is_cancelled() {
            return Err(Error::Stopped);
        }
        let puzzle = drawn.map_err(|Miss { farthest, is_proven }| Error::DistanceNotReached {
            found,
            farthest,
            is_proven,
        })?;
        let answer = settings.solve(puzzle)?;
        match answer.length().filter(|_| answer.is_optimal()) {
            Some(length) if self.distance.contains(&length) => Ok(answer),
            None if answer.limit().is_some() => Err(Error::Stopped),
            _ => Err(Error::FailedReplay),
        }
    }
}

impl Iterator for Scrambles {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut source = self.source.take()?;
        Some(self.draw(&mut source).inspect(|answer| {
            self.given.insert(answer.board().clone());
            self.source = Some(source);
        }))
    }
}

impl fmt::Debug for Scrambles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Scrambles");
        fields.field("seed", &self.seed).field("given", &self.given.len()).finish_non_exhaustive()
    }
}
