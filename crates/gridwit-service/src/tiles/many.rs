//! The operations that answer each board of a table, or of any text that holds many.

use gridwit::tiles::{self, Board, Goal, Solver};
use gridwit::{Cure, ReadError};
use serde::Serialize;
use serde_json::Value;

use super::grade::{Attempt, Grade};
use super::instances::{Instance, Reading};
use super::lists::{List, go_on};
use super::options::Options;
use super::records::Extras;
use crate::dataset::{Columns, Record};
use crate::error::Error;
use crate::operation::Reply;
use crate::request::Request;
use crate::service::Service;

pub(super) fn read(service: &Service, request: &Request) -> Reply {
    #[derive(Serialize)]
    struct Fields<'a> {
        #[serde(flatten)]
        board: &'a Board,
        goal: &'a Goal,
        #[serde(skip_serializing_if = "Option::is_none")]
        moves: Option<String>,
    }
    each(service, request, "boards", |_, options, instance| {
        let (board, goal) = (&instance.board, instance.goal.as_ref().unwrap_or(&options.goal));
        goal.is_met_by(board)?;
        let moves = instance.moves_text().map(|part| part.text().to_owned());
        service.json(placed(Fields { board, goal, moves }, instance.line, &instance.record))
    })
}

pub(super) fn solve(service: &Service, request: &Request) -> Reply {
    let extras =
        Extras { tile_numbers: request.flag("tile_numbers")?, steps: request.flag("steps")? };
    each(service, request, "boards", |solver, _, instance| {
        service.json(placed(
            extras.record(&solver.solve(&instance.board)?),
            instance.line,
            &instance.record,
        ))
    })
}

pub(super) fn hint(service: &Service, request: &Request) -> Reply {
    each(service, request, "boards", |solver, _, instance| {
        service.json(placed(solver.hint(&instance.board)?, instance.line, &instance.record))
    })
}

pub(super) fn grade(service: &Service, request: &Request) -> Reply {
    each(service, request, "attempts", |solver, options, instance| {
        let attempt = Attempt::of_record(instance, options.letters).ok_or_else(|| {
            let error = ReadError::at_line(instance.line, "there are no moves: name their column");
            error.with_cure(Cure::new("moves_column"))
        })?;
        let grade = Grade::new(solver, options, instance, attempt, false)?;
        service.json(placed(grade, instance.line, &instance.record))
    })
}

/// Lists the record that `work` makes of each board in the field `name`, which is text or an array.
/// A board that fails has a record with `error`.
fn each(
    service: &Service,
    request: &Request,
    name: &'static str,
    work: impl Fn(&Solver, &Options, &Instance) -> Reply + Sync,
) -> Reply {
    let options = Options::from_request(service, request)?;
    let field = request.required(name)?;
    let lines = |items: &[Value]| items.iter().map(|it| format!("{it}\n")).collect::<String>();
    let items = field.array().map(lines);
    let table = items.as_ref().map(String::as_bytes).or(field.text());
    let table = table.ok_or_else(|| Error::bad_value(name, "expected text or an array"))?;

    let failed = |error: Error, line, record: &Option<Record>| {
        service.json(placed(serde_json::json!({"error": error.to_string()}), line, record))
    };
    let work = |solver: &Solver, reading| match reading {
        Reading::Instance(instance) => Ok(instance
            .with_goal(solver, |solver| work(solver, &options, &instance))
            .or_else(|error| failed(error, instance.line, &instance.record))),
        Reading::Fault { line, error, record } => Ok(failed(error.into(), line, &record)),
        Reading::Note(note) => Err(note.to_string()),
    };
    let (mut list, mut outcome) = (List::new(service), Ok(()));
    let readings = options.read(table, &Columns::from_request(request)?)?;
    options.solver(service).batch(readings, work, |worked| {
        match worked {
            Ok(record) => outcome = record.and_then(|record| list.push_json(record)),
            Err(note) => list.notes.push(note),
        }
        go_on(&outcome)
    });
    if service.control.is_cancelled() {
        return Err(tiles::Error::Stopped.into());
    }
    outcome.and_then(|()| service.json(list))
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
