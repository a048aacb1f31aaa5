//! Replaying someone's moves: are they legal, do they solve the board, are they shortest.

use std::time::Duration;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::job::Outcome;
use super::solve::{DEFAULT_TIME_LIMIT, Settings};
use super::{Answer, Board, Error, Goal, Letters, Metric, Moves};

/// How long grading tries for the distances of a large board, when no proof was asked for.
const GLANCE: Duration = Duration::from_millis(100);

/// What [`Solver::check`](super::Solver::check) found out about a sequence of moves.
///
/// It serialises as the record that `gridwit tiles check --json` prints.
#[derive(Clone, Debug)]
pub struct Check {
    board: Board,
    goal: Goal,
    metric: Metric,
    letters: Letters,
    length: u32,
    illegal_move: Option<usize>,
    reached: Board,
    solves: bool,
    best: Option<Answer>,
    /// The least that the board's distance can be, and the length of the best solution known.
    pub(super) bounds: Option<(u32, Option<u32>)>,
    pub(super) remaining: Option<u32>,
}

impl Check {
    /// The number of moves, in the solver's metric.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// The first slide that has no tile to move, counting single slides from 1.
    pub fn illegal_move(&self) -> Option<usize> {
        self.illegal_move
    }

    /// The board after the moves, or just before the illegal one.
    pub fn reached(&self) -> &Board {
        &self.reached
    }

    /// Whether all moves are legal and end at the goal.
    pub fn solves(&self) -> bool {
        self.solves
    }

    /// The solver's own answer, if the moves solve the board and it was asked for a proof.
    pub fn best(&self) -> Option<&Answer> {
        self.best.as_ref()
    }

    /// The length of a shortest solution, if that was looked for and proven.
    pub fn shortest(&self) -> Option<u32> {
        let (least, most) = self.bounds?;
        (most == Some(least) || (self.solves && self.length == least)).then_some(least)
    }

    /// A length that no solution is shorter than, if the board is solvable and one was looked for.
    pub fn lower_bound(&self) -> Option<u32> {
        self.bounds.map(|(least, _)| least)
    }

    /// How many moves longer than a shortest solution these are, if they solve the board and that
    /// is proven.
    pub fn excess(&self) -> Option<u32> {
        self.shortest().filter(|_| self.solves).map(|shortest| self.length - shortest)
    }

    /// The distance of the board that was [`reached`](Self::reached), if that is proven: 0 at the
    /// goal, and elsewhere what [`Solver::grade`](super::Solver::grade) found.
    pub fn remaining(&self) -> Option<u32> {
        self.remaining
    }

    /// Whether the moves are a shortest solution; `None` if that was not asked, or time ran out.
    pub fn is_optimal(&self) -> Option<bool> {
        let beaten = self.bounds.and_then(|(_, most)| most).is_some_and(|most| most < self.length);
        if beaten || !self.solves { Some(false) } else { self.excess().map(|excess| excess == 0) }
    }
}

impl Serialize for Check {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Check", 15)?;
        record.serialize_field("rows", &self.board.shape().rows())?;
        record.serialize_field("columns", &self.board.shape().columns())?;
        record.serialize_field("tiles", self.board.tiles())?;
        record.serialize_field("solves", &self.solves)?;
        record.serialize_field("length", &self.length)?;
        record.serialize_field("illegal_move", &self.illegal_move)?;
        record.serialize_field("reached", self.reached.tiles())?;
        record.serialize_field("optimal", &self.is_optimal())?;
        record.serialize_field("shortest", &self.shortest())?;
        record.serialize_field("excess", &self.excess())?;
        record.serialize_field("lower_bound", &self.lower_bound())?;
        record.serialize_field("remaining", &self.remaining)?;
        record.serialize_field("letters", &self.letters)?;
        record.serialize_field("metric", &self.metric)?;
        record.serialize_field("goal", &self.goal)?;
        record.end()
    }
}

impl Check {
    pub(super) fn new(settings: &Settings, board: &Board, moves: &Moves) -> Result<Check, Error> {
        let mut check = Self::replay(settings, board, moves)?;
        if check.solves && settings.optimal {
            let best = settings.solve(board)?;
            let least = best.lower_bound().filter(|&least| least <= check.length);
            check.bounds = Some((least.ok_or(Error::FailedReplay)?, best.length()));
            check.best = Some(best);
        }
        Ok(check)
    }

    pub(super) fn graded(settings: &Settings, board: &Board, moves: &Moves) -> Result<Self, Error> {
        let mut check = Self::new(settings, board, moves)?;
        if check.bounds.is_some() || !settings.is_solvable(board)? {
            return Ok(check);
        }
        let unasked = if settings.optimal { DEFAULT_TIME_LIMIT } else { GLANCE };
        let is_large = !settings.proves_by_default(board.shape());
        let limit = settings.time_limit.or(is_large.then_some(unasked));
        let has_moved = check.remaining.is_none() && check.reached != *board;
        let measure = |board: &Board, mut known: Outcome| {
            let share = limit.map(|limit| limit / (1 + u32::from(has_moved)));
            settings.prove(board, &mut known, share).map(|()| known)
        };
        let metric = settings.metric;
        let proven = |known: &Outcome| known.is_proven(metric).then_some(known.lower_bound);
        let mut known = Outcome::default();
        if check.solves {
            known.path = Some(moves.path().to_vec());
        } else if has_moved {
            check.remaining = proven(&measure(&check.reached, Outcome::default())?);
        }
        let known = measure(board, known)?;
        if check.reached == *board {
            check.remaining = check.remaining.or(proven(&known));
        }
        check.bounds = Some((known.lower_bound, known.length(metric)));
        Ok(check)
    }

    /// What is known without a search.
    pub(super) fn replay(settings: &Settings, board: &Board, moves: &Moves) -> Result<Self, Error> {
        settings.goal.check_fit(board)?;
        let mut reached = board.clone();
        let illegal = moves.path().iter().position(|&step| reached.move_blank(step).is_none());
        let is_met = settings.goal.is_met_by(&reached)?;
        Ok(Check {
            board: board.clone(),
            goal: settings.goal.clone(),
            metric: settings.metric,
            letters: settings.letters,
            length: moves.length(settings.metric),
            illegal_move: illegal.map(|at| at + 1),
            reached,
            solves: illegal.is_none() && is_met,
            best: None,
            bounds: None,
            remaining: is_met.then_some(0),
        })
    }
}
