//! What crosses between C and Rust: statuses, strings, arrays and structs, and never a panic.

use std::any::Any;
use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use gridwit_service::{Error, Kind};

/// How a call went. Later releases may add errors.
pub type Status = i32;

/// There is an answer. That a board has no solution is an answer too.
pub const GRIDWIT_OK: Status = 0;
/// An argument or the request is at fault.
pub const GRIDWIT_ERROR_INPUT: Status = 1;
/// The work was cancelled, or reached a limit, before there was an answer.
pub const GRIDWIT_ERROR_STOPPED: Status = 2;
/// There is too little memory.
pub const GRIDWIT_ERROR_MEMORY: Status = 3;
/// The folder of tables cannot be read or written.
pub const GRIDWIT_ERROR_STORAGE: Status = 4;
/// gridwit is at fault.
pub const GRIDWIT_ERROR_INTERNAL: Status = 5;

/// A string for C is preceded by its allocation's size, so that the caller may write in it, as
/// `strtok` and parsers that work in place do.
const PREFIX: usize = size_of::<usize>();

pub(crate) fn input_error(cause: impl Display) -> Error {
    Error::new(Kind::Input, cause)
}

pub(crate) fn null_error(argument: &str) -> Error {
    input_error(format!("`{argument}` is a null pointer"))
}

/// Does `work`, and sets `*record` to its record, its error's, or null if it has neither.
///
/// # Safety
///
/// `record` is null or writable.
pub(crate) unsafe fn respond(
    record: *mut *mut c_char,
    work: impl FnOnce() -> Result<Option<String>, Error>,
) -> Status {
    // The locks that calls share are taken even when poisoned, and guard only whole values.
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(fault(&*panic)));
    let (status, text) = match outcome {
        Ok(text) => (GRIDWIT_OK, text),
        Err(error) => (status_of(error.kind()), serde_json::to_string(&error).ok()),
    };
    if !record.is_null() {
        // SAFETY: the caller's promise.
        unsafe { record.write(text.map_or(ptr::null_mut(), give_text)) };
    }
    status
}

fn fault(panic: &(dyn Any + Send)) -> Error {
    let message = panic.downcast_ref::<String>().map(String::as_str);
    let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
    Error::new(Kind::Internal, format!("gridwit has a fault: {message}"))
}

fn status_of(kind: Kind) -> Status {
    match kind {
        Kind::Input => GRIDWIT_ERROR_INPUT,
        Kind::Stopped => GRIDWIT_ERROR_STOPPED,
        Kind::Memory => GRIDWIT_ERROR_MEMORY,
        Kind::Storage => GRIDWIT_ERROR_STORAGE,
        Kind::Internal => GRIDWIT_ERROR_INTERNAL,
    }
}

/// `json` as a string for C. JSON holds no zero byte.
fn give_text(json: String) -> *mut c_char {
    let mut bytes = json.into_bytes();
    let size = PREFIX + bytes.len() + 1;
    bytes.reserve_exact(PREFIX + 1);
    bytes.splice(..0, size.to_ne_bytes());
    bytes.push(0);
    Box::into_raw(bytes.into_boxed_slice()).cast::<c_char>().wrapping_add(PREFIX)
}

/// # Safety
///
/// `text` is null, or came from [`respond`] and is not used again.
pub(crate) unsafe fn free_text(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: `give_text` made it, from a boxed slice that starts with its own size.
        unsafe {
            let start = text.sub(PREFIX).cast::<u8>();
            let size = start.cast::<usize>().read_unaligned();
            drop(Box::from_raw(ptr::slice_from_raw_parts_mut(start, size)));
        }
    }
}

/// # Safety
///
/// `handle` is null, or came from [`Box::into_raw`] and is not used again.
pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: the caller's promise.
        let handle = unsafe { Box::from_raw(handle) };
        let _ = catch_unwind(AssertUnwindSafe(|| drop(handle)));
    }
}

/// # Safety
///
/// `string` is null, or ends in a zero byte and lasts for `'a`.
pub(crate) unsafe fn text<'a>(argument: &str, string: *const c_char) -> Result<&'a str, Error> {
    if string.is_null() {
        return Err(null_error(argument));
    }
    // SAFETY: the caller's promise.
    let text = unsafe { CStr::from_ptr(string) }.to_str();
    text.map_err(|error| input_error(format!("`{argument}` is not UTF-8: {error}")))
}

/// # Safety
///
/// `start` is null, or has `length` numbers that last for `'a`.
pub(crate) unsafe fn array<'a>(start: *const u32, length: usize) -> Option<&'a [u32]> {
    // SAFETY: the caller's promise.
    (!start.is_null()).then(|| unsafe { std::slice::from_raw_parts(start, length) })
}

/// Writes a struct that grows with releases. An older caller gets the fields that it knows, and a
/// newer one gets zeros in those that this release lacks.
///
/// # Safety
///
/// `size` bytes are writable at `place`.
pub(crate) unsafe fn write_sized<T: Copy>(value: &T, place: *mut T, size: usize) {
    let place = place.cast::<u8>();
    // SAFETY: the caller's promise, and no more is read than `value` has.
    unsafe {
        place.write_bytes(0, size);
        place.copy_from_nonoverlapping(ptr::from_ref(value).cast(), size.min(size_of::<T>()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_record() {
        let panics: [fn() -> _; 2] = [|| panic!("no 7"), || panic!("no {}", "7".to_owned())];
        for work in panics {
            let mut record = ptr::null_mut();
            // SAFETY: `record` is writable, and is then a string from `respond`.
            unsafe {
                assert_eq!(respond(&raw mut record, work), GRIDWIT_ERROR_INTERNAL);
                let expected = r#"{"error":"gridwit has a fault: no 7","kind":"internal"}"#;
                assert_eq!(text("record", record).unwrap(), expected);
                free_text(record);
            }
        }
    }
}
