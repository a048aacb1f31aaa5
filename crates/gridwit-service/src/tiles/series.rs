//! Series of scrambles, and their records.

use gridwit::Shape;
use gridwit::tiles::{Board, Goal, Metric, Solver};
use serde::Serialize;

use super::options::Options;
use crate::distance::Distance;
use crate::error::Error;
use crate::request::Request;
use crate::seed::random_seed;

/// What decides a series of scrambles, beside their size, goal and metric.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    /// Without one, every board is equally likely.
    pub distance: Option<Distance>,
    /// The number of boards at each distance.
    pub count: usize,
    /// No board repeats.
    pub unique: bool,
    /// No board can reach the goal.
    pub unsolvable: bool,
    /// The number that decides the boards.
    pub seed: u64,
}

/// One board of a series.
pub struct Scramble {
    /// The board.
    pub board: Board,
    /// Its distance, if one was asked for.
    pub distance: Option<u32>,
}

impl Series {
    /// Reads the request's fields of these names.
    pub fn from_request(request: &Request) -> Result<Self, Error> {
        Ok(Self {
            distance: Distance::from_request(request)?,
            count: request.get("count")?.unwrap_or(1),
            unique: request.flag("unique")?,
            unsolvable: request.flag("unsolvable")?,
            seed: request.get("seed")?.unwrap_or_else(random_seed),
        })
    }

    /// The number of boards, unless they are unique and run out.
    pub fn total(&self) -> usize {
        match self.distance {
            Some(Distance::Between(first, last)) => {
                self.count.saturating_mul(((last - first) as usize).saturating_add(1))
            }
            _ => self.count,
        }
    }

    /// The boards of this `shape`.
    pub fn draw(
        &self,
        solver: &Solver,
        shape: Shape,
    ) -> Result<impl Iterator<Item = Result<Scramble, Error>> + use<>, Error> {
        let boards = match (self.distance, self.unsolvable) {
            (Some(_), true) => return Err(Error::input("an unsolvable board has no distance")),
            (None, true) => solver.unsolvable_scrambles(shape, self.seed),
            (None, _) => solver.scrambles(shape, None, self.seed),
            (Some(Distance::Exactly(at)), _) => solver.scrambles(shape, Some(at), self.seed),
            (Some(Distance::Between(first, last)), _) => {
                solver.scrambles_by_distance(shape, first..=last, self.count, self.seed)
            }
        };
        let mut boards = if self.unique { boards?.unique() } else { boards? };
        let next = move || {
            let board = boards.next()?.map_err(Error::from);
            Some(board.map(|board| Scramble { board, distance: boards.distance() }))
        };
        Ok(std::iter::from_fn(next).take(self.total()))
    }

    /// The record of `tiles/scramble`.
    pub fn record<'a>(&self, options: &'a Options, it: &'a Scramble) -> impl Serialize + use<'a> {
        #[derive(Serialize)]
        struct Record<'a> {
            #[serde(flatten)]
            board: &'a Board,
            goal: &'a Goal,
            metric: Metric,
            distance: Option<u32>,
            seed: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            solvable: Option<bool>,
        }
        let (goal, metric, solvable) =
            (&options.goal, options.metric, self.unsolvable.then_some(false));
        Record { board: &it.board, goal, metric, distance: it.distance, seed: self.seed, solvable }
    }
}
