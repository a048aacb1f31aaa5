//! A review of someone's moves: the distance after each, those that lost ground, and their phases.

mod phases;
#[cfg(test)]
mod tests;
mod trail;

use std::ops::RangeInclusive;

use serde::ser::{Serialize, SerializeStruct, Serializer};

pub use self::phases::{Phase, Phasing};
use self::trail::{Bounds, Trail};
use super::solve::Settings;
use super::{Board, Check, Error, Letters, Moves};
use crate::Direction;
use crate::runtime::Instant;
use crate::runtime::memory::has_room_for;

/// About the most that a review holds for each slide: its bounds, and a loss for every other one.
const BYTES_PER_SLIDE: u64 = 160;

/// What [`Solver::review`](super::Solver::review) found out about a sequence of moves. It covers
/// those before an illegal one.
///
/// It serialises as the record that `gridwit tiles review --json` prints.
#[derive(Clone, Debug)]
pub struct Review {
    check: Check,
    letters: Letters,
    /// The legal moves, and their number.
    played: (Moves, u32),
    /// Empty if the board is unsolvable.
    bounds: Vec<Bounds>,
    losses: Vec<Loss>,
    phases: Vec<Phase>,
}

impl Review {
    /// Whether the moves are legal, solve the board and are shortest.
    pub fn check(&self) -> &Check {
        &self.check
    }

    /// What the distance from the goal can be before each move, and after the last: one number,
    /// where it is proven. There are none if the board is unsolvable.
    pub fn distances(&self) -> impl ExactSizeIterator<Item = RangeInclusive<u32>> + '_ {
        self.bounds.iter().map(|bounds| bounds.least..=bounds.most)
    }

    /// The moves that are proven to have brought the goal no nearer.
    pub fn losses(&self) -> &[Loss] {
        &self.losses
    }

    /// The phases that were finished, and then the first that was not.
    pub fn phases(&self) -> &[Phase] {
        &self.phases
    }

    /// Whether every distance is proven, and the shortest way to finish each phase. If not, more
    /// moves than the [`losses`](Self::losses) may have lost ground.
    pub fn is_proven(&self) -> bool {
        self.bounds.iter().all(Bounds::is_exact)
            && self.phases.iter().all(|phase| phase.shortest().is_some())
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Record<'a> {
            #[serde(flatten)]
            check: &'a Check,
            moves: String,
            solvable: bool,
            proven: bool,
            distances: Vec<Option<u32>>,
            lower_bounds: Vec<Option<u32>>,
            upper_bounds: Vec<Option<u32>>,
            losses: &'a [Loss],
            phases: &'a [Phase],
        }
        let each = |value: fn(&Bounds) -> Option<u32>| {
            (0..=self.played.1 as usize).map(|at| self.bounds.get(at).and_then(value)).collect()
        };
        let record = Record {
            check: &self.check,
            moves: self.played.0.spell(self.letters),
            solvable: !self.bounds.is_empty(),
            proven: self.is_proven(),
            distances: each(|bounds| bounds.is_exact().then_some(bounds.most)),
            lower_bounds: each(|bounds| Some(bounds.least)),
            upper_bounds: each(|bounds| Some(bounds.most)),
            losses: &self.losses,
            phases: &self.phases,
        };
        record.serialize(serializer)
    }
}

/// A move after which the goal was no nearer.
#[derive(Clone, Debug)]
pub struct Loss {
    number: usize,
    /// Each move with the tile that is pushed.
    played: (Moves, u32),
    better: Option<(Moves, u32)>,
    cost: u32,
    letters: Letters,
}

impl Loss {
    /// Which move it was, counting from 1 in the solver's metric. It serialises as `move`.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The move that was made.
    pub fn played(&self) -> &Moves {
        &self.played.0
    }

    /// The tile that it pushed: of those that slid, the farthest from the blank.
    pub fn tile(&self) -> u32 {
        self.played.1
    }

    /// A move that ends nearer the goal, or `None` if the board was solved already.
    pub fn better(&self) -> Option<&Moves> {
        self.better.as_ref().map(|(moves, _)| moves)
    }

    /// The tile that the better move pushes.
    pub fn better_tile(&self) -> Option<u32> {
        self.better.as_ref().map(|&(_, tile)| tile)
    }

    /// The moves that it added to the solution: 1 if the distance stayed, and 2 if it grew.
    pub fn cost(&self) -> u32 {
        self.cost
    }
}

impl Serialize for Loss {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Loss", 6)?;
        record.serialize_field("move", &self.number)?;
        record.serialize_field("played", &self.played().spell(self.letters))?;
        record.serialize_field("tile", &self.tile())?;
        record.serialize_field("better", &self.better().map(|moves| moves.spell(self.letters)))?;
        record.serialize_field("better_tile", &self.better_tile())?;
        record.serialize_field("cost", &self.cost)?;
        record.end()
    }
}

impl Review {
    pub(super) fn new(
        settings: &Settings,
        board: &Board,
        moves: &Moves,
        phasing: Phasing,
    ) -> Result<Self, Error> {
        let (start, limit) = (Instant::now(), settings.limit_for(board.shape()));
        let mut check = Check::replay(settings, board, moves)?;
        let legal = check.illegal_move().map_or(moves.path().len(), |number| number - 1);
        let path = &moves.path()[..legal];
        let needed = path.len() as u64 * BYTES_PER_SLIDE;
        if !has_room_for(needed) {
            return Err(Error::OutOfMemory { needed });
        }
        let pushes: Vec<_> = settings.metric.split(path).collect();
        let (mut bounds, mut phases) = (Vec::new(), Vec::new());
        if settings.is_solvable(board)? {
            // Phases go first: most are quick to prove, and distances can use any time left.
            phases = phasing.split(settings, board, &pushes, limit.map(|limit| limit / 2))?;
            let left = limit.map(|limit| limit.saturating_sub(start.elapsed()));
            bounds = Trail::measure(settings, [board, check.reached()], &pushes, left)?;
            let (first, last) = (bounds[0], bounds[pushes.len()]);
            check.bounds = Some((first.least, Some(first.most)));
            check.remaining = last.is_exact().then_some(last.most);
        }
        let losses = losses(board, &pushes, &bounds, settings.letters);
        let played = (Moves::from_path(path.to_vec()), pushes.len() as u32);
        Ok(Self { check, letters: settings.letters, played, bounds, losses, phases })
    }
}

fn losses(
    start: &Board,
    pushes: &[&[Direction]],
    bounds: &[Bounds],
    letters: Letters,
) -> Vec<Loss> {
    let (mut board, mut losses) = (start.clone(), Vec::new());
    for ((push, pair), number) in pushes.iter().zip(bounds.windows(2)).zip(1..) {
        let (before, after) = (pair[0], pair[1]);
        if after.least >= before.most {
            let described = |path: Vec<Direction>| {
                let step = |cell, &direction| board.shape().step(cell, direction);
                let end = path.iter().try_fold(board.blank_index(), step);
                (Moves::from_path(path), board.tiles()[end.expect("the move is legal")])
            };
            losses.push(Loss {
                number,
                played: described(push.to_vec()),
                better: before.onward.map(|(way, tiles)| described(vec![way; tiles.into()])),
                cost: after.least + 1 - before.most,
                letters,
            });
        }
        board.walk(push);
    }
    losses
}
