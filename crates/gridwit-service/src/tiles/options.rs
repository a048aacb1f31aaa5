//! The options of sliding puzzles, and the reader and the solver that they make.

use std::time::Duration;

use gridwit::tiles::{Goal, Letters, Metric, Reader, Solver};
use gridwit::{Cure, Shape};
use serde_json::Value;

use crate::error::Error;
use crate::request::{Field, Request};
use crate::service::Service;

/// The fields that [`Options::from_request`] reads.
pub(crate) const FIELDS: &str = "goal size blank metric letters optimal time_limit";

/// How boards are read and solved.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The shape of every board.
    pub size: Option<Shape>,
    /// The word that stands for the blank.
    pub blank: Option<String>,
    /// Where the tiles belong.
    pub goal: Goal,
    /// What counts as one move.
    pub metric: Metric,
    /// Whose direction moves name.
    pub letters: Letters,
    /// Whether to go on until the answer is proven shortest.
    pub optimal: bool,
    /// For each board.
    pub time_limit: Option<Duration>,
}

impl Options {
    /// Reads the request's fields of these names.
    pub fn from_request(service: &Service, request: &Request) -> Result<Self, Error> {
        let time_limit = request.get("time_limit")?.map(|seconds| service.time_limit(seconds));
        let mut options = Self {
            size: request.shape("size")?,
            blank: request.parse("blank")?,
            goal: Goal::default(),
            metric: request.get("metric")?.unwrap_or_default(),
            letters: request.get("letters")?.unwrap_or_default(),
            optimal: request.flag("optimal")?,
            time_limit: time_limit.transpose()?,
        };
        if let Some(goal) = request.field("goal") {
            let read = |reader: Reader, text: &[u8]| Ok(reader.read_goal(text)?);
            options.goal = options.read_field("goal", goal, read)?;
        }
        Ok(options)
    }

    /// The reader of boards, and of a goal while the default one is set. It refuses a size that no
    /// board has, so that a batch need not refuse it for each.
    pub fn reader(&self) -> Result<Reader, Error> {
        let reader = Reader::new().for_goal(&self.goal).blank(self.blank.as_deref().unwrap_or(""));
        let Some(size) = self.size else { return Ok(reader) };
        Goal::Last.board(size)?;
        Ok(reader.size(size))
    }

    /// The solver, on the threads and tables of `service`.
    pub fn solver(&self, service: &Service) -> Solver {
        let solver = service.tile_solver().goal(self.goal.clone()).optimal(self.optimal);
        let solver = solver.metric(self.metric).letters(self.letters);
        self.time_limit.into_iter().fold(solver, Solver::time_limit)
    }

    /// The size, or else the goal's, for an operation that is given no board.
    pub fn shape(&self) -> Result<Shape, Error> {
        let cure = || Cure::new("size").example("3x3");
        let needed = || Error::input("a size is needed").with_cure(cure());
        self.size.or(self.goal.shape()).ok_or_else(needed)
    }

    /// An array is written out as text, so that the library's reader is the only judge of a board.
    pub(super) fn read_field<T>(
        &self,
        name: &'static str,
        field: &Field,
        read: impl FnOnce(Reader, &[u8]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let reader = self.reader()?;
        let found = match (field.text(), field) {
            (Some(text), _) => read(reader, text),
            (_, Field::Json(array @ Value::Array(rows))) => {
                // Without its shape, rows that are each a whole board would be read as several.
                let columns = rows.first().and_then(Value::as_array).map_or(0, Vec::len);
                let shape = self.size.or(Shape::new(rows.len(), columns).ok());
                let reader = shape.into_iter().fold(reader, Reader::size);
                read(reader, array.to_string().as_bytes()).map_err(Error::without_place)
            }
            _ => Err(Error::bad_value(name, "expected text or an array")),
        };
        found.map_err(|error| error.in_field(name))
    }
}
