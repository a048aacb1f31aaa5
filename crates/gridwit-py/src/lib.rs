//! `gridwit._native`, the module under the Python package. `_native.pyi` lists what it offers.
//!
//! `request::call` gives the record of any of the service's operations. The rest is for what JSON
//! would make slow: arrays of boards, masks of grids, and an analysis or a game that Python holds.
//! The package turns Python's many kinds of input into text, bytes and lists before it calls here.

mod batch;
mod blocks;
mod convert;
mod request;
mod split;
mod stones;
mod tiles;
mod watch;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: gridwit_cli::Allocator = gridwit_cli::Allocator;

/// Runs the `gridwit` command and returns its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| gridwit_cli::run(arguments));
    // Rust flushes at the end of its own `main`, which never runs here.
    let _ = std::io::stdout().flush();
    status
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::batch::{check_boards, distances, optimal_moves};
    #[pymodule_export]
    use super::blocks::{block_distances, block_levels, block_puzzle, read_block_puzzles};
    #[pymodule_export]
    use super::convert::read_size;
    #[pymodule_export]
    use super::request::call;
    #[pymodule_export]
    use super::run_command;
    #[pymodule_export]
    use super::split::{Split, search_subtree};
    #[pymodule_export]
    use super::stones::{Analysis, Game, read_cells, read_grid, solve_graph};
    #[pymodule_export]
    use super::tiles::{
        board_drawing, board_text, census_list, read_board, read_boards, read_goal, scrambles,
        table_folder,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const UNSOLVABLE: i32 = super::batch::UNSOLVABLE;
    #[pymodule_export]
    const UNPROVEN: i32 = super::batch::UNPROVEN;
}
