//! The operations that answer with a list of records.

use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::options::Options;
use super::records::listed;
use super::series::Series;
use crate::error::{Error, Kind};
use crate::operation::Reply;
use crate::request::Request;
use crate::service::Service;

/// The most bytes of records in a list that is made up, and in any list of a restricted service.
const LARGEST_LIST: usize = 64 << 20;

/// Records, held as JSON.
#[derive(Serialize)]
pub(super) struct List {
    records: Vec<Box<RawValue>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) notes: Vec<String>,
    #[serde(skip)]
    room: usize,
}

impl List {
    /// A list with a record for each board of a request.
    pub(super) fn new(service: &Service) -> Self {
        let room = if service.is_restricted() { LARGEST_LIST } else { usize::MAX };
        Self { room, ..Self::bounded() }
    }

    /// A list that the shortest request could make larger than any memory.
    fn bounded() -> Self {
        Self { records: Vec::new(), notes: Vec::new(), room: LARGEST_LIST }
    }

    fn push(&mut self, record: impl Serialize) -> Result<(), Error> {
        self.add(to_raw_value(&record))
    }

    pub(super) fn push_json(&mut self, record: String) -> Result<(), Error> {
        self.add(RawValue::from_string(record))
    }

    fn add(&mut self, record: serde_json::Result<Box<RawValue>>) -> Result<(), Error> {
        let record = record.map_err(|error| Error::new(Kind::Internal, error))?;
        self.room = self.room.checked_sub(record.get().len()).ok_or_else(|| {
            Error::new(Kind::Memory, format!("the list is over {} MiB", LARGEST_LIST >> 20))
        })?;
        self.records.push(record);
        Ok(())
    }
}

/// Breaks once `outcome` is an error.
pub(super) fn go_on(outcome: &Result<(), Error>) -> ControlFlow<()> {
    if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

pub(super) fn scrambles(service: &Service, request: &Request) -> Reply {
    let options = Options::from_request(service, request)?;
    let (series, mut list) = (Series::from_request(request)?, List::bounded());
    for scramble in series.draw(&options.solver(service), options.shape()?)? {
        list.push(series.record(&options, &scramble?))?;
    }
    service.json(list)
}

pub(super) fn census_list(service: &Service, request: &Request) -> Reply {
    let options = Options::from_request(service, request)?;
    let (mut list, mut outcome) = (List::bounded(), Ok(()));
    options.solver(service).each_board(options.shape()?, |board, distance| {
        outcome = list.push(listed(&options, board, distance));
        go_on(&outcome)
    })?;
    outcome.and_then(|()| service.json(list))
}
