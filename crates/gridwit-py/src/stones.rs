//! The stone game. A mask is a byte for each cell in row order.

use gridwit::stones::{self, Graph, Solver};
use gridwit::{Cell, Entry};
use gridwit_service::{Format, Picture};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::convert::{Pair, cell, json, pair, pairs, raise, sides, tell};
use crate::request::{GridRecord, PyOptions, settings};
use crate::watch::{self, Watcher};

fn solver(rules: PyOptions) -> PyResult<Solver> {
    let (service, request) = settings(rules)?;
    Ok(gridwit_service::stones::Options::from_request(&request).map_err(raise)?.solver(&service))
}

fn mask<'py>(py: Python<'py>, flags: impl FnOnce() -> Vec<bool> + Send) -> Bound<'py, PyBytes> {
    PyBytes::new(py, bytemuck::cast_slice(&py.detach(flags)))
}

#[pyfunction]
pub(crate) fn read_grid<'py>(
    text: &[u8],
    free: Option<String>,
    header: bool,
    watcher: Watcher<'_, 'py>,
) -> PyResult<(Pair, Bound<'py, PyBytes>)> {
    let options = gridwit_service::stones::Options { free, header, ..Default::default() };
    let mut notes = Vec::new();
    let found = watcher.py().detach(|| {
        let entries = options.read(text).map(|entry| match entry {
            Entry::Doubt(doubt) => Entry::Note(tell(&doubt.into())),
            entry => entry,
        });
        Entry::single(entries, |note| notes.push(note))
    });
    let (_, grid) = found.map_err(raise)?;
    watch::notes(watcher, &notes)?;
    Ok((sides(grid.shape()), mask(watcher.py(), || grid.free_mask())))
}

#[pyfunction]
pub(crate) fn read_cells(text: &str) -> PyResult<Vec<Pair>> {
    Cell::parse_list(text).map(pairs).map_err(raise)
}

/// The winning vertices, and each vertex's partner.
#[pyfunction]
pub(crate) fn solve_graph(
    vertices: usize,
    edges: Vec<Pair>,
    rules: PyOptions,
    watcher: Watcher,
) -> PyResult<(Vec<usize>, Vec<Option<usize>>)> {
    let solver = solver(rules)?;
    watch::run(watcher, |control| {
        let graph = Graph::new(vertices, edges).map_err(raise)?;
        let analysis = solver.control(control).solve_graph(&graph).map_err(raise)?;
        Ok((analysis.vertices().collect(), (0..vertices).map(|v| analysis.partner(v)).collect()))
    })
}

#[pyclass(frozen, module = "gridwit._native")]
pub(crate) struct Analysis(stones::Analysis);

#[pymethods]
impl Analysis {
    #[new]
    fn new(grid: GridRecord, rules: PyOptions, watcher: Watcher) -> PyResult<Self> {
        let solver = solver(rules)?;
        watch::run(watcher, |control| {
            solver.control(control).solve(&grid.checked()?).map(Self).map_err(raise)
        })
    }

    fn record(&self) -> PyResult<String> {
        json(&self.0)
    }

    fn winning_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        mask(py, || self.0.winning_mask())
    }

    fn partner(&self, of: Pair) -> Option<Pair> {
        self.0.partner(cell(of)).map(pair)
    }

    fn verdict(&self, py: Python<'_>, start: Pair) -> PyResult<String> {
        json(&py.detach(|| self.0.verdict(cell(start))).map_err(raise)?)
    }

    fn certificate(&self, watcher: Watcher) -> PyResult<Vec<u8>> {
        watch::run(watcher, |control| {
            let mut text = Vec::new();
            self.0.write_certificate(&mut text, &control).map_err(raise)?;
            Ok(text)
        })
    }

    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| Picture::of_analysis(&self.0, Format::Svg)?.to_text()).map_err(raise)
    }
}

#[pyclass(module = "gridwit._native")]
pub(crate) struct Game(stones::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, analysis: &Analysis) -> PyResult<Self> {
        py.detach(|| stones::Game::try_new(&analysis.0)).map(Self).map_err(raise)
    }

    fn moves(&self) -> Vec<Pair> {
        pairs(self.0.moves().iter().copied())
    }

    fn to_move(&self) -> String {
        self.0.to_move().to_string()
    }

    fn winner(&self) -> String {
        self.0.winner().to_string()
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn legal_moves(&self) -> Vec<Pair> {
        pairs(self.0.legal_moves())
    }

    fn winning_moves(&mut self, py: Python<'_>) -> Vec<Pair> {
        pairs(py.detach(|| self.0.winning_moves()))
    }

    fn best_move(&self) -> Option<Pair> {
        self.0.best_move().map(pair)
    }

    fn play(&mut self, py: Python<'_>, at: Pair) -> PyResult<()> {
        py.detach(|| self.0.play(cell(at))).map_err(raise)
    }

    fn undo(&mut self, py: Python<'_>) -> Option<Pair> {
        py.detach(|| self.0.undo()).map(pair)
    }
}
