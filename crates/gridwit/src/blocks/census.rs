//! How many positions a board can reach, and how far they are from the goal.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::puzzle::Puzzle;
use super::search::{Scope, Space, Survey};
use super::solve::Settings;
use super::{Error, Metric};

/// The positions that a board can reach, from [`Solver::census`](super::Solver::census). Pieces of
/// one shape that the goal does not name are not told apart; mirror images are.
///
/// It serialises as the record that `gridwit blocks census --json` prints.
#[derive(Clone, Debug)]
pub struct Census {
    puzzle: Puzzle,
    total: u64,
    counts: Vec<u64>,
}

impl Census {
    pub(super) fn new(settings: &Settings, puzzle: Puzzle) -> Result<Self, Error> {
        let (space, scope) = (Space::new(&puzzle), Scope { listed: &|_| false, most: u64::MAX });
        let lacked_memory =
            |survey: &Result<_, _>| matches!(survey, Err(Error::OutOfMemory { .. }));
        let (survey, _) = settings.in_turn(|job, _| space.survey(job, &scope), lacked_memory);
        let Survey { total, counts, .. } = survey?;
        Ok(Self { puzzle, total, counts })
    }

    /// What the distances count.
    pub fn metric(&self) -> Metric {
        self.puzzle.metric
    }

    /// The number of positions that can be reached, with the board's own.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The number of them at each distance from the goal, from 0; none if the board is unsolvable.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Census", Puzzle::FIELDS + 2)?;
        self.puzzle.serialize_fields(&mut record)?;
        record.serialize_field("total", &self.total)?;
        record.serialize_field("counts", &self.counts)?;
        record.end()
    }
}
