//! Sliding puzzles as Python's own values, where JSON would cost too much for each board.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridwit::tiles::{Board, Tables};
use gridwit_service::dataset::Columns;
use gridwit_service::tiles::{Instance, Reading};
use gridwit_service::{Request, Service, tiles};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Pair, bad_input, raise, shape, tell};
use crate::request::{BoardRecord, PyOptions, request, tile_solver};
use crate::watch::{self, Watcher};

/// A board's rows, columns and tiles.
type Tiles = (usize, usize, Vec<u32>);

fn tiles_of(board: &Board) -> Tiles {
    (board.shape().rows(), board.shape().columns(), board.tiles().to_vec())
}

/// The options in `request`, with a `goal` that is as it prints and so needs no size or blank.
fn reading(request: &Request, goal: &str) -> PyResult<tiles::Options> {
    let options = tiles::Options::from_request(&Service::new(), request).map_err(raise)?;
    Ok(tiles::Options { goal: goal.parse().map_err(raise)?, ..options })
}

#[pyfunction]
pub(crate) fn read_goal(fields: &Bound<PyDict>) -> PyResult<String> {
    Ok(tiles::Options::from_request(&Service::new(), &request(fields)?)
        .map_err(raise)?
        .goal
        .to_string())
}

/// The board, and its goal: `goal`, unless the board's text has its own.
#[pyfunction]
pub(crate) fn read_board(
    fields: &Bound<PyDict>,
    goal: &str,
    watcher: Watcher,
) -> PyResult<(Tiles, String)> {
    let request = request(fields)?;
    let options = reading(&request, goal)?;
    let (found, options) = watcher.py().detach(|| options.puzzle(&request, tell)).map_err(raise)?;
    watch::notes(watcher, &found.notes)?;
    Ok((tiles_of(&found.board), options.goal.to_string()))
}

#[pyfunction]
pub(crate) fn read_boards(
    text: &[u8],
    fields: &Bound<PyDict>,
    goal: &str,
    watcher: Watcher,
) -> PyResult<Vec<Tiles>> {
    let request = request(fields)?;
    let (options, columns) =
        (reading(&request, goal)?, Columns::from_request(&request).map_err(raise)?);
    let (boards, notes) = watch::run(watcher, |control| {
        let (mut boards, mut notes) = (Vec::new(), Vec::new());
        let readings = options.read(text, &columns).map_err(raise)?;
        for reading in readings.take_while(|_| !control.is_cancelled()) {
            match reading {
                Reading::Instance(Instance { line, board, goal: Some(goal), .. })
                    if goal.cells(board.shape()) != options.goal.cells(board.shape()) =>
                {
                    let advice = "pass it as `goal`, or use `read_many` or `solve_many`";
                    return Err(bad_input(format!(
                        "line {line}: this board has its own goal: {advice}"
                    )));
                }
                Reading::Instance(instance) => boards.push(tiles_of(&instance.board)),
                Reading::Fault { error, .. } => return Err(raise(error)),
                Reading::Note(note) => notes.push(tell(&note)),
            }
        }
        Ok((boards, notes))
    })?;
    watch::notes(watcher, &notes)?;
    Ok(boards)
}

/// The tiles of the series that `fields` describe, four bytes each in this machine's order.
#[pyfunction]
pub(crate) fn scrambles(
    size: Pair,
    fields: &Bound<PyDict>,
    options: PyOptions,
    watcher: Watcher,
) -> PyResult<Vec<u8>> {
    let (shape, (solver, _)) = (shape(size)?, tile_solver(options)?);
    let series = tiles::Series::from_request(&request(fields)?).map_err(raise)?;
    let (mut bytes, width) = (Vec::new(), shape.cells() * size_of::<u32>());
    let no_room = |_| PyMemoryError::new_err("too many boards to hold");
    if !series.unique {
        bytes.try_reserve_exact(series.total().saturating_mul(width)).map_err(no_room)?;
    }
    let done = AtomicUsize::new(0);
    let work = |control| {
        for scramble in series.draw(&solver.control(control), shape).map_err(raise)? {
            bytes.try_reserve(width).map_err(no_room)?;
            bytes.extend_from_slice(bytemuck::cast_slice(scramble.map_err(raise)?.board.tiles()));
            done.fetch_add(1, Relaxed);
        }
        Ok(bytes)
    };
    watch::run_counted(watcher, || Some(done.load(Relaxed)), work)
}

/// The tiles of every solvable board, a byte each, and the number of boards at each distance.
#[pyfunction]
pub(crate) fn census_list(
    size: Pair,
    options: PyOptions,
    watcher: Watcher,
) -> PyResult<(Vec<u8>, Vec<u64>)> {
    let (shape, (solver, _)) = (shape(size)?, tile_solver(options)?);
    watch::run(watcher, |control| {
        let (solver, mut bytes) = (solver.control(control), Vec::new());
        let census = solver.census(shape).map_err(raise)?;
        let needed = (census.total() as usize).saturating_mul(shape.cells());
        let no_room = |_| PyMemoryError::new_err("too many boards to hold");
        bytes.try_reserve_exact(needed).map_err(no_room)?;
        let visit = |board: &Board, _| {
            bytes.extend(board.tiles().iter().map(|&tile| tile as u8));
            ControlFlow::Continue(())
        };
        solver.each_board(shape, visit).map_err(raise)?;
        Ok((bytes, census.counts().to_vec()))
    })
}

#[pyfunction]
pub(crate) fn board_text(board: BoardRecord) -> PyResult<String> {
    Ok(board.checked()?.to_string())
}

#[pyfunction]
pub(crate) fn board_drawing(board: BoardRecord) -> PyResult<String> {
    Ok(board.checked()?.drawing().to_string())
}

#[pyfunction]
pub(crate) fn table_folder() -> Option<PathBuf> {
    Tables::default().folder().map(Into::into)
}
