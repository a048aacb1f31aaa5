//! The options of sliding blocks, and the solver and the pictures that they make.

use std::time::Duration;

use gridwit::blocks::{self, Board, Check, Game, Goal, Metric, Moves, Reader, Rules, Solver};
use serde_json::Value;

use crate::error::Error;
use crate::pictures::{Format, Picture};
use crate::request::{Field, Request};
use crate::service::Service;

/// The fields that [`Options::from_request`] reads.
pub(super) const FIELDS: &str = "goal game rules metric optimal time_limit";

/// How boards are solved. What is not set comes from the game or from the board.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Where pieces must end.
    pub goal: Option<Goal>,
    /// The game, which gives the goal, rules and metric that are not set.
    pub game: Option<Game>,
    /// Which ways pieces slide.
    pub rules: Option<Rules>,
    /// What counts as one move.
    pub metric: Option<Metric>,
    /// Whether a proof is required.
    pub optimal: bool,
    /// For each board.
    pub time_limit: Option<Duration>,
}

impl Options {
    /// Reads the request's fields of these names.
    pub fn from_request(service: &Service, request: &Request) -> Result<Self, Error> {
        let time_limit = request.get("time_limit")?.map(|seconds| service.time_limit(seconds));
        let goal = |field| read_field("goal", field, |text| Ok(Reader::new().read_goal(text)?));
        Ok(Self {
            goal: request.field("goal").map(goal).transpose()?,
            game: request.get("game")?,
            rules: request.get("rules")?,
            metric: request.get("metric")?,
            optimal: request.flag("optimal")?,
            time_limit: time_limit.transpose()?,
        })
    }

    /// The solver, on the threads and memory of `service`.
    pub fn solver(&self, service: &Service) -> Solver {
        let solver = self.with_terms(service.block_solver()).optimal(self.optimal);
        self.time_limit.into_iter().fold(solver, Solver::time_limit)
    }

    /// `solver` with the goal, game, rules and metric that are set here.
    pub fn with_terms(&self, solver: Solver) -> Solver {
        let solver = self.goal.clone().into_iter().fold(solver, Solver::goal);
        let solver = self.game.into_iter().fold(solver, Solver::game);
        let solver = self.rules.into_iter().fold(solver, Solver::rules);
        self.metric.into_iter().fold(solver, Solver::metric)
    }

    /// The goal, game, rules and metric that hold for `board`, as a check of no moves.
    pub fn terms(&self, board: &Board) -> Result<Check, blocks::Error> {
        self.with_terms(Solver::new()).check(board, &Moves::default())
    }

    /// The same, or `None` if the board has no goal.
    pub(super) fn known_terms(&self, board: &Board) -> Result<Option<Check>, Error> {
        match self.terms(board) {
            Err(blocks::Error::GoalNeeded) => Ok(None),
            terms => Ok(Some(terms?)),
        }
    }

    /// `board` after `moves`, all of which must be legal.
    pub(super) fn after(&self, board: &Board, moves: &Moves) -> Result<Board, Error> {
        let check = self.with_terms(Solver::new()).check(board, moves)?;
        let Some(number) = check.illegal_move() else { return Ok(check.reached().clone()) };
        let illegal = &moves.as_slice()[number - 1];
        Err(Error::input(format!("move {number}, {illegal}, is illegal")).in_field("moves"))
    }

    /// A picture of `board`, or of `moves` played on it. A board alone needs no goal.
    pub fn picture<'a>(
        &self,
        board: &'a Board,
        moves: Option<&'a Moves>,
        format: Format,
    ) -> Result<Picture<'a>, Error> {
        moves.map(|moves| self.after(board, moves)).transpose()?;
        Picture::of_blocks(board, self.known_terms(board)?.as_ref().map(Check::goal), moves, format)
    }
}

/// An array is written out as text, so that the library's reader is the only judge of it.
pub(super) fn read_field<T>(
    name: &'static str,
    field: &Field,
    read: impl FnOnce(&[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    let found = match (field.text(), field) {
        (Some(text), _) => read(text),
        (_, Field::Json(array @ Value::Array(_))) => {
            read(array.to_string().as_bytes()).map_err(Error::without_place)
        }
        _ => Err(Error::bad_value(name, "expected text or an array")),
    };
    found.map_err(|error| error.in_field(name))
}
