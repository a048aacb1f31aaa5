//! The system as JavaScript provides it, in the WebAssembly that `scripts/build-web` compiles with
//! `--cfg gridwit_hosted`. The other side is `crates/gridwit-wasm/package/host.js`.

pub(super) mod clock;
pub(super) mod folder;

/// The bytes to which the module's memory may grow.
pub(super) fn memory_limit() -> u64 {
    imports::memory_limit() as u64
}

/// A file that other builds have compiled in. If the host cannot get it, the host ends the call.
pub(crate) fn asset(name: &str, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the host reads the name, and writes no more than `length` bytes.
    unsafe { imports::asset(name.as_ptr(), name.len(), bytes.as_mut_ptr(), length) };
    bytes
}

mod imports {
    #[link(wasm_import_module = "system")]
    unsafe extern "C" {
        pub(super) safe fn memory_limit() -> f64;
        pub(super) fn asset(name: *const u8, name_length: usize, bytes: *mut u8, length: usize);
    }
}
