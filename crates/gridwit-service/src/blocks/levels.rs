//! Levels at a proven distance from the goal.

use gridwit::Cure;
use gridwit::blocks::{Answer, Board, Scrambles};
use serde::Serialize;

use super::options::Options;
use crate::distance::Distance;
use crate::error::Error;
use crate::request::{Request, missing};
use crate::seed::random_seed;
use crate::service::Service;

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

    /// The series and the levels that `request` asks for.
    pub fn of_request(service: &Service, request: &Request) -> Result<(Self, Scrambles), Error> {
        let distance = Distance::from_request(request)?.ok_or_else(|| missing("distance"))?;
        let series = Self::new(distance, request.get("seed")?);
        let options = Options::from_request(service, request)?;
        let levels = match request.field("board").map(|_| options.puzzle(request)).transpose()? {
            Some((found, options)) => series.levels(service, &options, Some(&found.board)),
            None => series.levels(service, &options, None),
        };
        Ok((series, levels?))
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
        let (solver, distances) = (options.solver(service), self.distance.range());
        Ok(match (board, options.game) {
            (Some(board), _) => solver.scrambles(board, distances, self.seed)?,
            (None, Some(game)) => solver.levels(game, distances, self.seed)?,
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
