//! Many boards of blocks in one call. A puzzle is a line of JSON with a board and all that decides
//! its distance, so that Python can send it to a worker, or digest it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridwit::blocks::{Board, Solver};
use gridwit_service::blocks::{Options, Reading, Series};
use gridwit_service::dataset::Columns;
use gridwit_service::{Error, Service};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::batch::{UNPROVEN, UNSOLVABLE, collect};
use crate::convert::{bad_input, json, raise};
use crate::request::{PyOptions, request, settings};
use crate::watch::{self, Watcher};

/// A cluster's file of distances holds a digest of these lines, so their form may not change.
fn puzzle(board: &Board, options: &Options) -> PyResult<String> {
    let terms = options.terms(board).map_err(raise)?;
    let (board, goal) = (json(board)?, json(terms.goal())?);
    let (rules, metric) = (json(&terms.rules())?, json(&terms.metric())?);
    Ok(format!(r#"{{"board":{board},"goal":{goal},"rules":{rules},"metric":{metric}}}"#))
}

/// The puzzle of a request's `board` and options.
#[pyfunction]
pub(crate) fn block_puzzle(fields: &Bound<PyDict>, watcher: Watcher) -> PyResult<String> {
    let request = request(fields)?;
    let options = Options::from_request(&Service::new(), &request).map_err(raise)?;
    let (found, options) = options.puzzle(&request).map_err(raise)?;
    watch::notes(watcher, &found.notes)?;
    puzzle(&found.board, &options)
}

/// The puzzle of each board in `text`.
#[pyfunction]
pub(crate) fn read_block_puzzles(
    text: &[u8],
    options: PyOptions,
    watcher: Watcher,
) -> PyResult<Vec<String>> {
    let (py, (service, request)) = (watcher.py(), settings(options)?);
    let options = Options::from_request(&service, &request).map_err(raise)?;
    let mut puzzles = Vec::new();
    for reading in options.read(text, &Columns::default()) {
        py.check_signals()?;
        match reading {
            Reading::Instance(instance) => {
                let placed = |error: PyErr| {
                    bad_input(format!("line {}: {}", instance.line, error.value(py)))
                };
                puzzles.push(puzzle(&instance.board, &options.of(&instance)).map_err(placed)?);
            }
            Reading::Fault { error, .. } => return Err(raise(error)),
            Reading::Note(note) => watch::notes(watcher, &[note.to_string()])?,
        }
    }
    Ok(puzzles)
}

/// The distances of `puzzles`, as [`distances`](crate::batch::distances) gives those of tiles.
#[pyfunction]
pub(crate) fn block_distances(
    puzzles: Vec<String>,
    patience: Option<f64>,
    limits: PyOptions,
    watcher: Watcher,
) -> PyResult<Vec<u8>> {
    let (service, request) = settings(limits)?;
    let limits = Options::from_request(&service, &request).map_err(raise)?;
    let distance = |solver: &Solver, puzzle: &String| -> Result<i32, Error> {
        let instance = Reading::single(limits.read(puzzle.as_bytes(), &Columns::default()), drop)?;
        let answer = limits.of(&instance).with_terms(solver.clone()).solve(&instance.board)?;
        Ok(match answer.length() {
            Some(length) if answer.is_optimal() => length as i32,
            _ if answer.unsolvable().is_some() => UNSOLVABLE,
            _ => UNPROVEN,
        })
    };
    collect(patience, watcher, |control, is_wanted, emit| {
        let measure = |solver: &Solver, (index, puzzle)| {
            is_wanted(index).then(|| distance(solver, puzzle).map(i32::to_ne_bytes))
        };
        limits.solver(&service).control(control).batch(puzzles.iter().enumerate(), measure, emit);
    })
}

/// The records of the first `count` levels that a request for `blocks/scramble` decides.
#[pyfunction]
pub(crate) fn block_levels(
    fields: &Bound<PyDict>,
    count: usize,
    watcher: Watcher,
) -> PyResult<Vec<String>> {
    let (request, done) = (request(fields)?, AtomicUsize::new(0));
    let work = |control| {
        let service = Service::new().for_request(&request).map_err(raise)?.control(control);
        let (series, levels) = Series::of_request(&service, &request).map_err(raise)?;
        let levels = levels.take(count).inspect(|_| _ = done.fetch_add(1, Relaxed));
        levels.map(|level| json(&series.record(&level.map_err(raise)?))).collect()
    };
    watch::run_counted(watcher, || Some(done.load(Relaxed)), work)
}
