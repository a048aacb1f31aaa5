//! Why a table's file or its folder could not be used.

use std::io;
use std::path::{Path, PathBuf};

/// A folder or a file could not be read or written.
#[derive(Debug)]
pub(crate) struct FileError {
    /// What was tried, such as "write".
    pub(crate) action: &'static str,
    pub(crate) path: PathBuf,
    pub(crate) cause: io::Error,
}

/// For `map_err`: the failure of `action` on `path`.
pub(super) fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> FileError {
    move |cause| FileError { action, path: path.to_owned(), cause }
}
