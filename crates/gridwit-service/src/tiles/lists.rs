//! The operations that answer with a list of records.

use std::ops::ControlFlow;

use gridwit::ReadError;
use gridwit::tiles::{self, Solver};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::grade::{Attempt, Grade};
use super::instances::{Instance, Reading};
use super::options::Options;
use super::records::listed;
use super::series::Series;
use crate::dataset::{Columns, Record};
use crate::error::{Error, Kind};
use crate::operation::Reply;
use crate::request::Request;
use crate::service::Service;

/// The most bytes of records that a restricted service holds for one list.
const LARGEST_LIST: usize = 64 << 20;

/// Records, held as JSON.
#[derive(Serialize)]
struct List {
    records: Vec<Box<RawValue>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(skip)]
    room: usize,
}

impl List {
    fn new(service: &Service) -> Self {
        let room = if service.is_restricted() { LARGEST_LIST } else { usize::MAX };
        Self { records: Vec::new(), notes: Vec::new(), room }
    }

    fn push(&mut self, record: impl Serialize) -> Result<(), Error> {
        let record = to_raw_value(&record).map_err(|error| Error::new(Kind::Internal, error))?;
        self.room = self.room.checked_sub(record.get().len()).ok_or_else(|| {
            Error::new(Kind::Memory, format!("the list is over {} MiB", LARGEST_LIST >> 20))
        })?;
        self.records.push(record);
        Ok(())
    }
}

/// Breaks once `outcome` is an error.
fn go_on(outcome: &Result<(), Error>) -> ControlFlow<()> {
    if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

pub(super) fn scrambles(service: &Service, request: &Request) -> Reply {
    let options = Options::from_request(service, request)?;
    let (series, mut list) = (Series::from_request(request)?, List::new(service));
    for scramble in series.draw(&options.solver(service), options.shape()?)? {
        list.push(series.record(&options, &scramble?))?;
    }
    service.json(list)
}

pub(super) fn census_list(service: &Service, request: &Request) -> Reply {
    let options = Options::from_request(service, request)?;
    let (mut list, mut outcome) = (List::new(service), Ok(()));
    options.solver(service).each_board(options.shape()?, |board, distance| {
        outcome = list.push(listed(&options, board, distance));
        go_on(&outcome)
    })?;
    outcome.and_then(|()| service.json(list))
}

pub(super) fn grade(service: &Service, request: &Request) -> Reply {
    let options = Options::from_request(service, request)?;
    let field = request.required("attempts")?;
    let lines = |objects: &[Value]| objects.iter().map(|it| format!("{it}\n")).collect::<String>();
    let objects = field.array().map(lines);
    let table = objects.as_ref().map(String::as_bytes).or(field.text());
    let table = table.ok_or_else(|| Error::bad_value("attempts", "expected text or an array"))?;

    let work = |solver: &Solver, reading| match reading {
        Reading::Instance(instance) => {
            let grade = instance.with_goal(solver, |solver| grade_one(solver, &options, &instance));
            Ok((instance.line, instance.record, grade))
        }
        Reading::Fault { line, error, record } => Ok((line, record, Err(error.into()))),
        Reading::Note(note) => Err(note.to_string()),
    };
    let (mut list, mut outcome) = (List::new(service), Ok(()));
    let readings = options.read(table, &Columns::from_request(request)?)?;
    options.solver(service).batch(readings, work, |worked| {
        match worked {
            Ok((line, record, Ok(grade))) => outcome = list.push(placed(grade, line, &record)),
            Ok((line, record, Err(error))) => {
                let error = serde_json::json!({"error": error.to_string()});
                outcome = list.push(placed(error, line, &record));
            }
            Err(note) => list.notes.push(note),
        }
        go_on(&outcome)
    });
    if service.control.is_cancelled() {
        return Err(tiles::Error::Stopped.into());
    }
    outcome.and_then(|()| service.json(list))
}

fn grade_one(solver: &Solver, options: &Options, instance: &Instance) -> Result<Grade, Error> {
    let attempt = Attempt::of_record(instance, options.letters).ok_or_else(|| {
        let error = ReadError::at_line(instance.line, "there are no moves: name their column");
        error.with_cure(gridwit::Cure::new("moves_column"))
    })?;
    Grade::new(solver, options, instance, attempt, false)
}

/// `fields`, their line, and the other columns of the input's record.
fn placed(fields: impl Serialize, line: usize, record: &Option<Record>) -> impl Serialize {
    #[derive(Serialize)]
    struct Placed<F, E> {
        #[serde(flatten)]
        fields: F,
        line: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        extra: Option<E>,
    }
    Placed { fields, line, extra: record.as_ref().and_then(Record::extra) }
}
