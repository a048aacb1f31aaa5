//! Levels at a proven distance from the goal.

use std::str::FromStr;

use gridwit::Cure;
use gridwit::blocks::{Answer, Board, Scrambles};
use serde::Serialize;

use super::options::Options;
use crate::error::Error;
use crate::request::{Field, Request, missing};
use crate::seed::random_seed;
use crate::service::Service;

/// The fewest and the most moves of a level's shortest solution.
#[derive(Clone, Copy, Debug)]
pub struct Distance(u32, u32);

/// Reads `20` or `5..30`, which includes both ends.
impl FromStr for Distance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        match (least.trim().parse(), most.trim().parse()) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self(least, most)),
            (Ok(_), Ok(_)) => Err("write the lower distance first"),
            _ => Err("write a number of moves, or a range such as 5..30"),
        }
    }
}

/// What decides a series of levels, beside their board or game.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    distance: Distance,
    seed: u64,
}

impl Series {
    /// Without a `seed`, one is drawn from the system.
    pub fn new(distance: Distance, seed: Option<u64>) -> Self {
        Self { distance, seed: seed.unwrap_or_else(random_seed) }
    }

    /// Reads the request's `seed`, and its `distance`: `20`, `"5..30"` or `[5, 30]`.
    pub fn from_request(request: &Request) -> Result<Self, Error> {
        let distance = match request.field("distance").and_then(Field::array) {
            Some([least, most]) => {
                let range = format!("{least}..{most}").parse();
                range.map_err(|error| Error::bad_value("distance", error))?
            }
            _ => request.parse("distance")?.ok_or_else(|| missing("distance"))?,
        };
        Ok(Self::new(distance, request.get("seed")?))
    }

    /// The seed that was given or drawn.
    pub fn seed(self) -> u64 {
        self.seed
    }

    /// Levels from the pieces of `board` or, without one, of the game in `options`.
    pub fn levels(
        self,
        service: &Service,
        options: &Options,
        board: Option<&Board>,
    ) -> Result<Scrambles, Error> {
        let (solver, Distance(least, most)) = (options.solver(service), self.distance);
        Ok(match (board, options.game) {
            (Some(board), _) => solver.scrambles(board, least..=most, self.seed)?,
            (None, Some(game)) => solver.levels(game, least..=most, self.seed)?,
            (None, None) => {
                let cure = Cure::new("game").example("klotski").example("rush-hour");
                return Err(Error::input("levels need a board or a game").with_cure(cure));
            }
        })
    }

    /// The record of `blocks/scramble`: the level's answer, and the seed.
    pub fn record(self, level: &Answer) -> impl Serialize {
        #[derive(Serialize)]
        struct Record<'a> {
            #[serde(flatten)]
            level: &'a Answer,
            seed: u64,
        }
        Record { level, seed: self.seed }
    }
}
