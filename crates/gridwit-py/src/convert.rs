//! Small values and errors, between the library's types and Python's.

use std::fmt::Display;

use gridwit::{Cell, Shape};
use gridwit_service::{Error, Kind};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;

/// Rows and columns, or a cell's row and column.
pub(crate) type Pair = (usize, usize);

pub(crate) fn bad_input(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// An error or a note, with its cure as an argument.
pub(crate) fn tell(error: &Error) -> String {
    error.message(|option, value| match value {
        Some("blocks") if option == "game" => "`gridwit.blocks`".into(),
        Some(number) if number.parse::<u64>().is_ok() => format!("{option}={number}"),
        Some(text) => format!("{option}={text:?}"),
        None => format!("the argument `{option}`"),
    })
}

/// The exception for an error of the service or the library.
pub(crate) fn raise(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = tell(&error);
    match error.kind() {
        Kind::Input => PyValueError::new_err(message),
        Kind::Stopped => PyTimeoutError::new_err(message),
        Kind::Memory => PyMemoryError::new_err(message),
        Kind::Storage => PyOSError::new_err(message),
        Kind::Internal => PyRuntimeError::new_err(message),
    }
}

pub(crate) fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

pub(crate) fn shape((rows, columns): Pair) -> PyResult<Shape> {
    Shape::new(rows, columns).map_err(bad_input)
}

pub(crate) fn sides(shape: Shape) -> Pair {
    (shape.rows(), shape.columns())
}

pub(crate) fn cell((row, column): Pair) -> Cell {
    Cell::new(row, column)
}

pub(crate) fn pair(cell: Cell) -> Pair {
    (cell.row(), cell.column())
}

pub(crate) fn pairs(cells: impl IntoIterator<Item = Cell>) -> Vec<Pair> {
    cells.into_iter().map(pair).collect()
}

#[pyfunction]
pub(crate) fn read_size(text: &str) -> PyResult<Pair> {
    text.parse().map(sides).map_err(bad_input)
}
