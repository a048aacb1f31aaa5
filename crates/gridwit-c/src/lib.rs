//! gridwit as a C library: every function that it exports. cbindgen copies their comments into
//! `include/gridwit.h`, so those are written for C.

// The rules for pointers are the same for all, and stand at the top of the header.
#![allow(clippy::missing_safety_doc)]

#[cfg(panic = "abort")]
compile_error!("the C library turns a panic into a status, which needs panic = \"unwind\"");

mod boundary;
mod hint;
mod routes;
mod solver;

use std::ffi::c_char;
use std::time::Duration;

use gridwit::Control;
use gridwit_service::Request;

use boundary::{Status, input_error, null_error, respond};
use hint::Hint;
use solver::Solver;

/// Stops the calls that are given it.
pub struct ControlHandle(Control);

/// The library's version, such as "0.1.0". Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn gridwit_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Makes a solver, and sets `*solver` to it, or to NULL on failure.
///
/// `options` is NULL, or a JSON object with any of `threads`, `memory`, `folder` and `in_memory`.
/// Unless `error` is NULL, `*error` is set to the error's record, or to NULL on success.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwit_solver_new(
    options: *const c_char,
    solver: *mut *mut Solver,
    error: *mut *mut c_char,
) -> Status {
    // SAFETY: each pointer is null or valid.
    unsafe {
        respond(error, || {
            if solver.is_null() {
                return Err(null_error("solver"));
            }
            solver.write(std::ptr::null_mut());
            let options = if options.is_null() { c"{}".as_ptr() } else { options };
            let made = Solver::new(boundary::text("options", options)?)?;
            solver.write(Box::into_raw(Box::new(made)));
            Ok(None)
        })
    }
}

/// Frees a solver and the memory of its tables. Their files stay. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwit_solver_free(solver: *mut Solver) {
    // SAFETY: it is null or came from `gridwit_solver_new`, and no call is using it.
    unsafe { boundary::free(solver) }
}

/// Answers `request`, a JSON object, by an `operation` such as "tiles/solve".
///
/// `control` may be NULL. Unless `reply` is NULL, `*reply` is set to one line of JSON: the answer
/// on success, and otherwise the error's record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwit_call(
    solver: *const Solver,
    operation: *const c_char,
    request: *const c_char,
    control: *const ControlHandle,
    reply: *mut *mut c_char,
) -> Status {
    // SAFETY: each pointer is null or valid.
    unsafe {
        respond(reply, || {
            let solver = solver.as_ref().ok_or_else(|| null_error("solver"))?;
            let operation = boundary::text("operation", operation)?;
            let request = Request::from_json(boundary::text("request", request)?.as_bytes())?;
            let service = solver.service(control_of(control.as_ref()));
            gridwit_service::call(&service, operation, &request).map(Some)
        })
    }
}

/// Finds the next slide of a sliding puzzle. Hints that are followed always reach the goal.
///
/// `tiles` has `rows * columns` numbers in row order, with 0 for the blank. So has `goal`, or it is
/// NULL for the tiles in order and then the blank. The search ends after `milliseconds`, or sooner
/// with a proof; it always completes a first solution. `control` may be NULL.
///
/// `hint_size` is `sizeof *hint`. On failure `*hint` is left as it was. Unless `error` is NULL,
/// `*error` is set to the error's record, or to NULL on success.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwit_tiles_hint(
    solver: *const Solver,
    rows: u32,
    columns: u32,
    tiles: *const u32,
    goal: *const u32,
    milliseconds: u32,
    control: *const ControlHandle,
    hint: *mut Hint,
    hint_size: u32,
    error: *mut *mut c_char,
) -> Status {
    // SAFETY: each pointer is null or valid, the arrays for as many cells as the shape has, and
    // `hint` for `hint_size` bytes.
    unsafe {
        respond(error, || {
            let solver = solver.as_ref().ok_or_else(|| null_error("solver"))?;
            if hint.is_null() {
                return Err(null_error("hint"));
            }
            if (hint_size as usize) < hint::FIRST_SIZE {
                let cause = format!("hint_size is {hint_size}, but must be sizeof(gridwit_hint)");
                return Err(input_error(cause));
            }
            let shape = hint::shape(rows, columns)?;
            let tiles = boundary::array(tiles, shape.cells()).ok_or_else(|| null_error("tiles"))?;
            let (board, goal) = hint::puzzle(shape, tiles, boundary::array(goal, shape.cells()))?;
            let limit = Duration::from_millis(milliseconds.into());
            let found = solver.hint(&board, goal, limit, control_of(control.as_ref()))?;
            boundary::write_sized(&found, hint, hint_size as usize);
            Ok(None)
        })
    }
}

/// Makes a control that has not been cancelled.
#[unsafe(no_mangle)]
pub extern "C" fn gridwit_control_new() -> *mut ControlHandle {
    Box::into_raw(Box::new(ControlHandle(Control::new())))
}

/// Stops every call that is given `control`, whether under way or yet to start, and does not wait.
/// A stopped search gives its best answer. There is no way back. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwit_control_cancel(control: *const ControlHandle) {
    // SAFETY: it is null or valid.
    if let Some(control) = unsafe { control.as_ref() } {
        control.0.cancel();
    }
}

/// Frees a control. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwit_control_free(control: *mut ControlHandle) {
    // SAFETY: it is null or came from `gridwit_control_new`, and no call is using it.
    unsafe { boundary::free(control) }
}

/// Frees a `reply` or an `error`. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwit_string_free(string: *mut c_char) {
    // SAFETY: it is null or came from `respond`.
    unsafe { boundary::free_text(string) }
}

fn control_of(handle: Option<&ControlHandle>) -> Control {
    handle.map_or_else(Control::new, |handle| handle.0.clone())
}
