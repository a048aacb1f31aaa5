//! An array of boards in, an array of proven distances or of optimal moves out.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use gridwit::tiles::{Answer, Board, Error, Goal, Letters, Solver};
use gridwit::{Control, Shape};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::convert::{Pair, bad_input, raise, shape};
use crate::request::{PyOptions, tile_solver};
use crate::watch::{self, Watcher};

/// In place of a distance: the board cannot reach the goal.
pub(crate) const UNSOLVABLE: i32 = -1;
/// In place of a distance: the time limit came before the proof.
pub(crate) const UNPROVEN: i32 = -2;

/// A `gridwit.tiles._batch.Packed`: boards of one size, one after another.
#[derive(FromPyObject)]
pub(crate) struct Packed {
    content: PyBackedBytes,
    size: Pair,
    /// The bytes of one tile, the least first.
    width: usize,
}

/// Makes boards for one goal from their bytes.
struct Unpacker {
    shape: Shape,
    width: usize,
    goal: Goal,
}

impl Unpacker {
    fn new(boards: &Packed, goal: Goal) -> PyResult<Self> {
        let shape = shape(boards.size)?;
        goal.cells(shape).map_err(raise)?;
        Ok(Self { shape, width: boards.width.clamp(1, size_of::<u32>()), goal })
    }

    fn each<'a>(&self, boards: &'a Packed) -> std::slice::Chunks<'a, u8> {
        boards.content.chunks(self.shape.cells() * self.width)
    }

    fn board(&self, bytes: &[u8]) -> Result<Board, Error> {
        let tile = |bytes: &[u8]| bytes.iter().rfold(0, |high, &low| high << 8 | u32::from(low));
        let tiles: Vec<_> = match self.width {
            1 => bytes.iter().copied().map(u32::from).collect(),
            _ => bytes.chunks(self.width).map(tile).collect(),
        };
        if self.goal.is_ordinary() {
            return Ok(Board::new(self.shape, tiles)?);
        }
        let board = Board::with_repeats(self.shape, tiles)?;
        self.goal.is_met_by(&board)?;
        Ok(board)
    }
}

/// Refuses the first board that is bad, so that it costs no search. It checks the options too.
#[pyfunction]
pub(crate) fn check_boards(boards: Packed, options: PyOptions, watcher: Watcher) -> PyResult<()> {
    let unpacker = Unpacker::new(&boards, tile_solver(options)?.1.goal)?;
    watch::run(watcher, |control| {
        let mut all = unpacker.each(&boards).enumerate().take_while(|_| !control.is_cancelled());
        all.try_for_each(|(index, bytes)| match unpacker.board(bytes) {
            Ok(_) => Ok(()),
            Err(error) => Err(bad_input(format!("boards[{index}]: {error}"))),
        })
    })
}

/// The boards' distances, four bytes each in this machine's order. With `patience`, only those of
/// the first boards: none but the very first is begun after that many seconds.
#[pyfunction]
pub(crate) fn distances(
    boards: Packed,
    patience: Option<f64>,
    options: PyOptions,
    watcher: Watcher,
) -> PyResult<Vec<u8>> {
    let measure =
        |solver: &Solver, board: &Board, _| Ok(distance(&solver.solve(board)?).to_ne_bytes());
    label(boards, patience, options, watcher, measure)
}

/// For each board, whether a shortest solution begins with `U`, `D`, `L` and `R`, a byte each.
#[pyfunction]
pub(crate) fn optimal_moves(
    boards: Packed,
    options: PyOptions,
    watcher: Watcher,
) -> PyResult<Vec<u8>> {
    label(boards, None, options, watcher, |solver, board, letters| {
        let (hints, mut mask) = (solver.hint(board)?, [0; 4]);
        let nearer = hints.answer().length().and_then(|length| length.checked_sub(1));
        for hint in
            hints.hints().iter().filter(|hint| nearer.is_some() && hint.distance() == nearer)
        {
            hint.moves().directions(letters).take(1).for_each(|way| mask[way as usize] = 1);
        }
        Ok(mask)
    })
}

/// The four bytes that `measure` gives for each board, with `patience` as in [`distances`].
fn label(
    boards: Packed,
    patience: Option<f64>,
    options: PyOptions,
    watcher: Watcher,
    measure: impl Fn(&Solver, &Board, Letters) -> Result<[u8; 4], Error> + Sync,
) -> PyResult<Vec<u8>> {
    let (solver, options) = tile_solver(options)?;
    let unpacker = Unpacker::new(&boards, options.goal)?;
    collect(patience, watcher, |control, is_wanted, emit| {
        let measure = |solver: &Solver, (index, bytes)| {
            let label = || measure(solver, &unpacker.board(bytes)?, options.letters);
            is_wanted(index).then(|| label().map_err(Into::into))
        };
        solver.control(control).batch(unpacker.each(&boards).enumerate(), measure, emit);
    })
}

/// A board's label, or `None` if it was not begun.
type Label = Option<Result<[u8; 4], gridwit_service::Error>>;

/// The labels that `batch` emits, up to the first board that it leaves out. It is told whether the
/// board at an index is still wanted: after `patience` seconds, only the very first is.
pub(crate) fn collect(
    patience: Option<f64>,
    watcher: Watcher,
    batch: impl FnOnce(
        Control,
        &(dyn Fn(usize) -> bool + Sync),
        &mut (dyn FnMut(Label) -> ControlFlow<()> + Send),
    ) + Send,
) -> PyResult<Vec<u8>> {
    let (began, done) = (Instant::now(), AtomicUsize::new(0));
    let is_wanted = |index| {
        index == 0 || patience.is_none_or(|seconds| began.elapsed().as_secs_f64() <= seconds)
    };
    let work = |control| {
        let (mut bytes, mut failure) = (Vec::new(), None);
        batch(control, &is_wanted, &mut |result| {
            match result {
                Some(Ok(label)) => bytes.extend(label),
                Some(Err(error)) => {
                    failure = Some(raise(error));
                    return Break(());
                }
                None => return Break(()),
            }
            done.store(bytes.len() / 4, Relaxed);
            Continue(())
        });
        failure.map_or(Ok(bytes), Err)
    };
    watch::run_counted(watcher, || Some(done.load(Relaxed)), work)
}

fn distance(answer: &Answer) -> i32 {
    match answer.length() {
        None => UNSOLVABLE,
        Some(length) if answer.is_optimal() => length as i32,
        Some(_) => UNPROVEN,
    }
}
