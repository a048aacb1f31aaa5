//! What `package/host.js` does for one call.

mod imports {
    #[link(wasm_import_module = "call")]
    unsafe extern "C" {
        pub(super) safe fn next_length() -> usize;
        pub(super) fn take_next(to: *mut u8, length: usize);
        pub(super) fn answer(text: *const u8, length: usize);
        pub(super) fn refuse(text: *const u8, length: usize);
        pub(super) fn progress(text: *const u8, length: usize);
        pub(super) fn panicked(text: *const u8, length: usize);
        pub(super) safe fn is_pulse_due() -> bool;
        pub(super) safe fn is_stopped() -> bool;
    }
}

/// The call's next argument.
pub(crate) fn next_bytes() -> Vec<u8> {
    let mut bytes = vec![0; imports::next_length()];
    // SAFETY: the host writes no more than `bytes` holds.
    unsafe { imports::take_next(bytes.as_mut_ptr(), bytes.len()) };
    bytes
}

pub(crate) fn next_text() -> String {
    String::from_utf8_lossy(&next_bytes()).into_owned()
}

pub(crate) fn answer(record: &str) {
    send(imports::answer, record);
}

pub(crate) fn refuse(record: &str) {
    send(imports::refuse, record);
}

pub(crate) fn progress(record: &str) {
    send(imports::progress, record);
}

pub(crate) fn panicked(message: &str) {
    send(imports::panicked, message);
}

/// Whether it is time to report progress and to ask [`is_stopped`], which may be slow.
pub(crate) fn is_pulse_due() -> bool {
    imports::is_pulse_due()
}

pub(crate) fn is_stopped() -> bool {
    imports::is_stopped()
}

fn send(import: unsafe extern "C" fn(*const u8, usize), text: &str) {
    // SAFETY: each of these imports only reads the text, before it returns.
    unsafe { import(text.as_ptr(), text.len()) }
}
