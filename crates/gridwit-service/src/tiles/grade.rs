//! An attempt at a board, and its grade, which one that cannot be read has too.

use gridwit::ReadError;
use gridwit::tiles::{Board, Check, Goal, Letters, Metric, Moves, PddlPlan, Solver};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::instances::Instance;
use super::options::Options;
use crate::error::Error;

/// Why an attempt goes no further than its moves.
#[derive(Clone, Debug)]
pub enum Fault {
    /// Its text is no sequence of moves, so it has none.
    Unreadable(ReadError),
    /// The next action of a PDDL plan is illegal.
    Illegal(ReadError),
}

impl Fault {
    /// The place and the cause.
    pub fn error(&self) -> &ReadError {
        let (Self::Unreadable(error) | Self::Illegal(error)) = self;
        error
    }
}

/// Someone's moves for a board.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// Those before the fault, if there is one.
    pub moves: Moves,
    /// The moves that the text means under the other letters, if they differ.
    pub reread: Option<Moves>,
    /// What ends it early.
    pub fault: Option<Fault>,
}

impl Attempt {
    /// Reads `text` as moves or, for a PDDL problem, as a plan if it is one.
    pub fn read(text: &str, instance: &Instance, letters: Letters) -> Self {
        let is_plan = || text.contains('(') || text.trim_start().starts_with(';');
        match instance.problem.as_ref().filter(|_| is_plan()) {
            Some(problem) => Self::of_plan(problem.read_plan(text.as_bytes())),
            None => Self::of_moves(text, &instance.board, letters),
        }
    }

    /// The attempt in an instance's own record, if that has one.
    pub fn of_record(instance: &Instance, letters: Letters) -> Option<Self> {
        let part = instance.moves_text()?;
        let attempt = Self::of_moves(part.text(), &instance.board, letters);
        let fault =
            attempt.fault.map(|fault| Fault::Unreadable(part.locate(fault.error().clone())));
        Some(Self { fault, ..attempt })
    }

    pub(super) fn of_moves(text: &str, board: &Board, letters: Letters) -> Self {
        let other = if letters == Letters::Blank { Letters::Tile } else { Letters::Blank };
        match Moves::parse(text, board, letters) {
            Ok(moves) => {
                let reread = Moves::parse(text, board, other).ok().filter(|other| *other != moves);
                Self { moves, reread, fault: None }
            }
            Err(error) => Self::unreadable(error),
        }
    }

    pub(super) fn of_plan(plan: Result<PddlPlan, ReadError>) -> Self {
        plan.map_or_else(Self::unreadable, |plan| {
            let fault = plan.illegal_action().cloned().map(Fault::Illegal);
            Self { moves: plan.moves().clone(), reread: None, fault }
        })
    }

    /// The attempt of no moves that stands for text which could not be read.
    pub fn unreadable(error: ReadError) -> Self {
        Self { moves: Moves::default(), reread: None, fault: Some(Fault::Unreadable(error)) }
    }

    /// The same attempt, unless it could not be read.
    pub fn readable(self) -> Result<Self, ReadError> {
        match self.fault {
            Some(Fault::Unreadable(error)) => Err(error),
            _ => Ok(self),
        }
    }
}

/// How an attempt fared. It serialises as the record of `tiles check`.
#[derive(Clone, Debug)]
pub struct Grade {
    /// What was graded.
    pub attempt: Attempt,
    /// What became of its moves.
    pub check: Check,
    /// Whether it failed, and would solve the board under the other letters.
    pub solves_with_other_letters: bool,
    board: Board,
    goal: Goal,
    metric: Metric,
    letters: Letters,
}

impl Grade {
    /// Grades an attempt at `instance`, with a `solver` for its goal. Among a table's attempts every
    /// one is compared with the shortest solution; alone, one that solves is only on request.
    pub fn new(
        solver: &Solver,
        options: &Options,
        instance: &Instance,
        attempt: Attempt,
        is_alone: bool,
    ) -> Result<Self, Error> {
        let Instance { board, goal, .. } = instance;
        let replayed = is_alone.then(|| solver.check(board, &attempt.moves)).transpose()?;
        let check = match replayed.filter(|check| check.solves() && attempt.fault.is_none()) {
            Some(check) => check,
            None => solver.grade(board, &attempt.moves)?,
        };
        let solves_with_other_letters = match attempt.reread.as_ref().filter(|_| !check.solves()) {
            Some(moves) => solver.clone().optimal(false).check(board, moves)?.solves(),
            None => false,
        };
        let (board, goal) = (board.clone(), goal.as_ref().unwrap_or(&options.goal).clone());
        let Options { metric, letters, .. } = *options;
        Ok(Self { attempt, check, solves_with_other_letters, board, goal, metric, letters })
    }

    /// Whether the whole attempt is legal and ends at the goal.
    pub fn solves(&self) -> bool {
        self.attempt.fault.is_none() && self.check.solves()
    }

    /// Whether it is a shortest solution, if that is known.
    pub fn is_optimal(&self) -> Option<bool> {
        if self.solves() { self.check.is_optimal() } else { Some(false) }
    }
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (check, Attempt { moves, fault, .. }) = (&self.check, &self.attempt);
        let (illegal_move, unreadable) = match fault {
            None => (check.illegal_move(), None),
            Some(Fault::Illegal(_)) => (Some(moves.length(Metric::Single) as usize + 1), None),
            Some(Fault::Unreadable(error)) => (None, Some(error.to_string())),
        };
        let mut record = serializer.serialize_struct("Grade", 17)?;
        record.serialize_field("rows", &self.board.shape().rows())?;
        record.serialize_field("columns", &self.board.shape().columns())?;
        record.serialize_field("tiles", self.board.tiles())?;
        record.serialize_field("solves", &self.solves())?;
        record.serialize_field("length", &check.length())?;
        record.serialize_field("illegal_move", &illegal_move)?;
        record.serialize_field("reached", check.reached().tiles())?;
        record.serialize_field("optimal", &self.is_optimal())?;
        record.serialize_field("shortest", &check.shortest())?;
        record.serialize_field("excess", &check.excess().filter(|_| self.solves()))?;
        record.serialize_field("lower_bound", &check.lower_bound())?;
        record.serialize_field("remaining", &check.remaining())?;
        record.serialize_field("unreadable", &unreadable)?;
        record.serialize_field("solves_with_other_letters", &self.solves_with_other_letters)?;
        record.serialize_field("letters", &self.letters)?;
        record.serialize_field("metric", &self.metric)?;
        record.serialize_field("goal", &self.goal)?;
        record.end()
    }
}
