//! The options of the stone game, and the reader and the solver that they make.

use gridwit::stones::{FirstStep, Grid, Neighbours, Reader, Solver};

use super::arrays::{numeric_grid, read_characters};
use crate::error::Error;
use crate::operation::Found;
use crate::request::{Field, Request};
use crate::service::Service;

/// The fields that [`Options::from_request`] and [`Options::grid`] read.
pub(super) const FIELDS: &str = "grid free header neighbours first_step";

/// How grids are read, and the rules. A rule that is `None` is the default, or a certificate's own.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The characters of free cells.
    pub free: Option<String>,
    /// The first line names the columns, even if in numbers.
    pub header: bool,
    /// Which cells lie beside a cell.
    pub neighbours: Option<Neighbours>,
    /// Who moves after the first stone is placed.
    pub first_step: Option<FirstStep>,
}

impl Options {
    /// Reads the request's fields of these names.
    pub fn from_request(request: &Request) -> Result<Self, Error> {
        Ok(Self {
            free: request.parse("free")?.filter(|free: &String| !free.is_empty()),
            header: request.flag("header")?,
            neighbours: request.parse("neighbours")?,
            first_step: request.parse("first_step")?,
        })
    }

    pub(super) fn reader(&self) -> Reader {
        self.free.as_deref().into_iter().fold(Reader::new(), Reader::free)
    }

    /// The solver, on the threads of `service`.
    pub fn solver(&self, service: &Service) -> Solver {
        Solver::new()
            .neighbours(self.neighbours.unwrap_or_default())
            .first_step(self.first_step.unwrap_or_default())
            .threads(service.threads)
            .control(service.control.clone())
    }

    /// Reads the request's `grid`.
    pub(super) fn grid(&self, request: &Request) -> Result<Found<Grid>, Error> {
        let given = match request.required("grid")? {
            Field::Grid(grid) => Some(grid.clone()),
            field => numeric_grid(field.array().unwrap_or_default(), self.free.as_deref())?,
        };
        match given {
            Some(grid) => Ok(Found::given(grid)),
            None => read_characters(request, "grid", |text| Found::among(self.read(text))),
        }
    }
}
