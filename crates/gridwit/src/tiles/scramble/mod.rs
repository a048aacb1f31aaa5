//! Random boards: drawn evenly, or at an exact distance from the goal.
//!
//! What a seed gives is part of the public interface, and a test pins it. Changing the climb's
//! constants, or the order of the boards in a [`Layer`](super::small::Layer), would change it.

mod climb;
mod sampler;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use self::sampler::{Sampler, fill};
use super::solve::Settings;
use super::{Board, Error};
use crate::dice::Dice;
use crate::{Progress, Shape};

/// Where the number of boards is not known, they are taken to have run out after this many repeats
/// in a row, and as many more for each board found.
const MOST_REPEATS: [u64; 2] = [1000, 50];

/// A series of random boards, from [`Solver::scrambles`](super::Solver::scrambles) and its kin.
pub struct Scrambles {
    settings: Settings,
    /// One board that meets the goal.
    solved: Board,
    sampler: Sampler,
    seed: u64,
    distance: Option<u32>,
    /// In a series by distance, the last distance and the boards wanted at each.
    range: Option<(u32, usize)>,
    /// The boards drawn and given at this distance.
    drawn: u64,
    given: usize,
    /// The fingerprints of those given, if none may repeat.
    seen: Option<HashSet<[u64; 2]>>,
    has_ended: bool,
}

impl Scrambles {
    pub(super) fn new(
        settings: &Settings,
        shape: Shape,
        distance: Option<u32>,
        seed: u64,
    ) -> Result<Self, Error> {
        let series =
            Self::with(settings, shape, seed, |solved| Sampler::new(settings, solved, distance))?;
        Ok(Self { distance, ..series })
    }

    pub(super) fn unsolvable(settings: &Settings, shape: Shape, seed: u64) -> Result<Self, Error> {
        Self::with(settings, shape, seed, |solved| Sampler::unsolvable(settings, solved))
    }

    pub(super) fn by_distance(
        settings: &Settings,
        shape: Shape,
        distances: RangeInclusive<u32>,
        count: usize,
        seed: u64,
    ) -> Result<Self, Error> {
        let (first, last) = distances.into_inner();
        if first < last {
            // A distance that no board has is refused before any board is given.
            Self::new(settings, shape, Some(last), seed)?;
        }
        let series = Self::new(settings, shape, Some(first.min(last)), seed)?;
        Ok(Self { range: Some((last, count)), has_ended: first > last || count == 0, ..series })
    }

    fn with(
        settings: &Settings,
        shape: Shape,
        seed: u64,
        sampler: impl FnOnce(&Board) -> Result<Sampler, Error>,
    ) -> Result<Self, Error> {
        let solved = fill(shape, &settings.goal.cells(shape)?)?;
        Ok(Self {
            settings: settings.clone(),
            sampler: sampler(&solved)?,
            solved,
            seed,
            distance: None,
            range: None,
            drawn: 0,
            given: 0,
            seen: None,
            has_ended: false,
        })
    }

    /// The same series without repeats. Where the boards run out it goes on to the next distance,
    /// or ends, and says so in a [`Progress::Note`].
    #[must_use]
    pub fn unique(self) -> Self {
        Self { seen: Some(self.seen.unwrap_or_default()), ..self }
    }

    /// The distance of the board that was given last, if the series is of boards at a distance.
    pub fn distance(&self) -> Option<u32> {
        self.distance
    }

    fn next_board(&mut self) -> Result<Option<Board>, Error> {
        while !self.has_ended {
            if self.range.is_none_or(|(_, count)| self.given < count)
                && let Some(board) = self.draw()?
            {
                self.given += 1;
                return Ok(Some(board));
            }
            self.has_ended = true;
            if let Some((distance, (last, _))) = self.distance.zip(self.range)
                && distance < last
            {
                self.sampler.move_to(&self.settings, &self.solved, distance + 1)?;
                self.seen.iter_mut().for_each(HashSet::clear);
                (self.distance, self.drawn, self.given) = (Some(distance + 1), 0, 0);
                self.has_ended = false;
            }
        }
        Ok(None)
    }

    /// A board at the present distance, unless they have run out.
    fn draw(&mut self) -> Result<Option<Board>, Error> {
        let series = self.range.and(self.distance).map_or(0, |distance| u64::from(distance) + 1);
        let mut draw = || {
            self.drawn += 1;
            let dice = Dice::of_series(self.seed, series, self.drawn - 1);
            self.sampler.draw(&self.settings, &self.solved, dice)
        };
        let Some(seen) = &mut self.seen else { return draw().map(Some) };
        let (shape, found) = (self.solved.shape(), seen.len() as u64);
        let (tries, verdict) = match self.sampler.population(&self.settings, shape) {
            Some(all) => (if found < all { u64::MAX } else { 0 }, "there are no more"),
            None => (MOST_REPEATS[0] + MOST_REPEATS[1] * found, "no more were found"),
        };
        let needed = 2 * found * size_of::<[u64; 2]>() as u64;
        seen.try_reserve(1).map_err(|_| Error::OutOfMemory { needed })?;
        for _ in 0..tries {
            let board = draw()?;
            if seen.insert(fingerprint(&board)) {
                return Ok(Some(board));
            }
        }
        let place = self.distance.map_or(String::new(), |at| format!(" at distance {at}"));
        let boards = if found == 1 { "board" } else { "boards" };
        let note = || format!("only {found} different {shape} {boards}{place}: {verdict}");
        self.settings.control.report(|| Progress::Note(note()));
        Ok(None)
    }
}

/// 128 bits stand for a board: too many for two boards to share by chance.
fn fingerprint(board: &Board) -> [u64; 2] {
    let mut hasher = DefaultHasher::new();
    board.tiles().hash(&mut hasher);
    [0, 1].map(|half| {
        hasher.write_u8(half);
        hasher.finish()
    })
}

impl Iterator for Scrambles {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_board().transpose()
    }
}

impl fmt::Debug for Scrambles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Scrambles");
        fields.field("seed", &self.seed).field("drawn", &self.drawn).finish_non_exhaustive()
    }
}
