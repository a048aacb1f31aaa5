//! The tables' files as the host keeps them: in a folder under Node, and in a browser's storage.
//! The types are those of `runtime/folder.rs`, but no build waits for another's.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::runtime::budget::{Budget, Stopped};
use crate::runtime::file_error::{FileError, failed};
use crate::runtime::pages::Backing;

// Each call but `reply` gives the length of a text that `reply` then copies: the result, or, if
// the length is complemented, why there is none.
#[link(wasm_import_module = "folder")]
unsafe extern "C" {
    fn names() -> isize;
    fn size(name: *const u8, name_length: usize) -> isize;
    fn remove(name: *const u8, name_length: usize) -> isize;
    fn read(name: *const u8, name_length: usize, offset: f64, to: *mut u8, length: usize) -> isize;
    /// Begins the one file that is being written.
    fn create(name: *const u8, name_length: usize) -> isize;
    fn append(bytes: *const u8, length: usize) -> isize;
    fn publish() -> isize;
    fn abandon() -> isize;
    fn reply(to: *mut u8, length: usize);
}

fn outcome(length: isize) -> io::Result<String> {
    let mut text = vec![0; length.max(!length).unsigned_abs()];
    // SAFETY: the host writes no more than `text` holds.
    unsafe { reply(text.as_mut_ptr(), text.len()) };
    let text = String::from_utf8_lossy(&text).into_owned();
    if length < 0 { Err(io::Error::other(text)) } else { Ok(text) }
}

/// Its path serves only in messages and listings.
#[derive(Debug)]
pub(crate) struct Folder(pub(crate) PathBuf);

impl Folder {
    pub(crate) fn path_of(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}.gridwit-table"))
    }

    pub(crate) fn size_of(&self, name: &str) -> Option<u64> {
        self.open(name).ok().map(|file| file.bytes)
    }

    pub(crate) fn names(&self) -> Result<Vec<String>, FileError> {
        // SAFETY: it takes no pointer.
        let lines = outcome(unsafe { names() }).map_err(failed("read the folder", &self.0))?;
        Ok(lines.lines().map(str::to_owned).collect())
    }

    pub(crate) fn open(&self, name: &str) -> Result<OpenFile, FileError> {
        // SAFETY: the host only reads the name.
        let digits = outcome(unsafe { size(name.as_ptr(), name.len()) });
        let bytes = digits.and_then(|digits| digits.parse().map_err(io::Error::other));
        let path = self.path_of(name);
        let bytes = bytes.map_err(failed("read", &path))?;
        Ok(OpenFile { name: name.to_owned(), path, bytes })
    }

    pub(crate) fn remove(&self, name: &str) -> Result<(), FileError> {
        // SAFETY: the host only reads the name.
        let removed = outcome(unsafe { remove(name.as_ptr(), name.len()) });
        removed.map(drop).map_err(failed("remove", &self.path_of(name)))
    }

    /// Only a native process can tell a dead build's file from a live one, by its lock.
    pub(crate) fn sweep(&self) {}

    pub(crate) fn claim(&self, name: &str) -> Result<Claim<'_>, FileError> {
        // SAFETY: the host only reads the name.
        let created = outcome(unsafe { create(name.as_ptr(), name.len()) });
        created.map_err(failed("write in", &self.0))?;
        Ok(Claim { folder: self, name: name.to_owned() })
    }
}

pub(crate) struct OpenFile {
    name: String,
    path: PathBuf,
    pub(crate) bytes: u64,
}

impl OpenFile {
    pub(crate) fn read(&mut self, offset: u64, buffer: &mut [u8]) -> Result<(), FileError> {
        let (name, to, length) = (&self.name, buffer.as_mut_ptr(), buffer.len());
        // SAFETY: the host reads the name, and writes no more than `buffer` holds.
        let status = unsafe { read(name.as_ptr(), name.len(), offset as f64, to, length) };
        outcome(status).map(drop).map_err(failed("read", &self.path))
    }

    /// WebAssembly has no mappings.
    pub(crate) fn map(&self, _: u64) -> Option<Box<dyn Backing>> {
        None
    }
}

/// The file that is being written, which becomes a table or is removed.
pub(crate) struct Claim<'a> {
    folder: &'a Folder,
    name: String,
}

impl Claim<'_> {
    pub(crate) fn wait_for_rivals(&self, _: Duration, budget: &Budget) -> Result<(), Stopped> {
        budget.check()
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        // SAFETY: the host only reads the bytes.
        self.written(unsafe { append(bytes.as_ptr(), bytes.len()) })
    }

    pub(crate) fn publish(self) -> Result<(), FileError> {
        // SAFETY: it takes no pointer.
        self.written(unsafe { publish() })
    }

    fn written(&self, status: isize) -> Result<(), FileError> {
        outcome(status).map(drop).map_err(failed("write", &self.folder.path_of(&self.name)))
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        // SAFETY: it takes no pointer.
        unsafe { abandon() };
    }
}
