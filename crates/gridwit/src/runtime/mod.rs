//! All that the library knows of the system: clocks, threads, memory, mappings and files.
//! `clippy.toml` forbids them everywhere else.
//!
//! Where there is no operating system, as on `wasm32-unknown-unknown`, work runs on the calling
//! thread, tables live on the heap, and the clock is the host's `performance.now()`. The npm
//! package's build has `host` instead, which adds stored tables and a limit on memory.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

pub(crate) mod batch;
mod budget;
mod file_error;
#[cfg(not(gridwit_hosted))]
mod folder;
#[cfg(gridwit_hosted)]
mod host;
mod limits;
#[cfg(unix)]
mod mapping;
pub(crate) mod memory;
mod pages;
mod queue;
mod threads;

pub(crate) use budget::{Budget, Stopped};
pub(crate) use file_error::FileError;
pub(crate) use folder::{Claim, Folder, OpenFile};
#[cfg(gridwit_hosted)]
use host::folder;
#[cfg(gridwit_hosted)]
pub(crate) use host::{asset, clock::Instant};
pub(crate) use pages::{Backing, Pages};
pub(crate) use queue::{Handoff, WorkQueue};
pub(crate) use threads::{lock, thread_count};
#[cfg(not(gridwit_hosted))]
pub(crate) use web_time::Instant;

/// The value of an environment variable, unless it is unset or empty.
pub(crate) fn variable(name: &str) -> Option<std::ffi::OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

/// Where this user's programs keep what they can make again.
pub(crate) fn cache_folder() -> Option<std::path::PathBuf> {
    dirs::cache_dir()
}
