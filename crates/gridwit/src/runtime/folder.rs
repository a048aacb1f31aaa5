//! The folder of tables, which other processes share and other people's files may be in.
//!
//! A table is `NAME.gridwit-table`. It is written as `NAME.TIME-PID.gridwit-partial` and renamed
//! when whole. The builder makes and locks that partial file before it starts, so a locked one
//! means "wait, this table is coming" and an unlocked one was left by a process that died.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::budget::{Budget, Stopped};
use super::file_error::{FileError, failed};
use super::pages::Backing;

const TABLE: &str = ".gridwit-table";
const PARTIAL: &str = ".gridwit-partial";

#[derive(Debug)]
pub(crate) struct Folder(pub(crate) PathBuf);

impl Folder {
    /// Where the table of this name is kept.
    pub(crate) fn path_of(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}{TABLE}"))
    }

    /// The size of a table's file, if it has one.
    pub(crate) fn size_of(&self, name: &str) -> Option<u64> {
        fs::metadata(self.path_of(name)).ok().filter(fs::Metadata::is_file).map(|file| file.len())
    }

    /// The names of the files that are named as tables are, in order.
    pub(crate) fn names(&self) -> Result<Vec<String>, FileError> {
        self.stems(TABLE)
    }

    pub(crate) fn open(&self, name: &str) -> Result<OpenFile, FileError> {
        let path = self.path_of(name);
        let file = File::open(&path).map_err(failed("read", &path))?;
        let bytes = file.metadata().map_err(failed("read", &path))?.len();
        Ok(OpenFile { file, path, bytes })
    }

    /// Removes a table, which another process may have removed already.
    pub(crate) fn remove(&self, name: &str) -> Result<(), FileError> {
        match fs::remove_file(self.path_of(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            result => result.map_err(failed("remove", &self.path_of(name))),
        }
    }

    /// Each partial file's path and its table's name; those of one table come oldest first.
    fn partials(&self) -> Vec<(PathBuf, String)> {
        let parse = |stem: &String| {
            let (name, stamp) = stem.split_once('.')?;
            let (time, process) = stamp.split_once('-')?;
            (time.parse::<u128>().is_ok() && process.parse::<u32>().is_ok())
                .then(|| (self.0.join(format!("{stem}{PARTIAL}")), name.to_owned()))
        };
        self.stems(PARTIAL).unwrap_or_default().iter().filter_map(parse).collect()
    }

    /// Removes the partial files of builds that died.
    pub(crate) fn sweep(&self) {
        for (path, _) in self.partials() {
            if File::open(&path).is_ok_and(|file| file.try_lock_shared().is_ok()) {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Announces a build of the table `name`, making the folder if it is missing.
    pub(crate) fn claim(&self, name: &str) -> Result<Claim<'_>, FileError> {
        fs::create_dir_all(&self.0).map_err(failed("make the folder", &self.0))?;
        self.sweep();
        loop {
            let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
            let path = self.0.join(format!("{name}.{time}-{}{PARTIAL}", std::process::id()));
            let file = match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                file => file.map_err(failed("write in", &self.0))?,
            };
            let claim = Claim { folder: self, name: name.to_owned(), path, file };
            // Another process's sweep may come between making the file and locking it. Where the
            // file system has no locks, each process simply builds for itself.
            if !matches!(claim.file.try_lock(), Err(TryLockError::WouldBlock))
                && claim.path.exists()
            {
                return Ok(claim);
            }
        }
    }

    /// The names, less `suffix`, of the plain files that end with it, in order.
    fn stems(&self, suffix: &str) -> Result<Vec<String>, FileError> {
        let entries = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(failed("read the folder", &self.0))?,
        };
        let stem = |entry: fs::DirEntry| {
            let stem = entry.file_name().to_str()?.strip_suffix(suffix)?.to_owned();
            entry.path().is_file().then_some(stem)
        };
        let mut stems: Vec<_> = entries.flatten().filter_map(stem).collect();
        stems.sort();
        Ok(stems)
    }
}

/// A table's file, open for reading.
pub(crate) struct OpenFile {
    file: File,
    path: PathBuf,
    /// Its size when it was opened.
    pub(crate) bytes: u64,
}

impl OpenFile {
    /// Fills `buffer` from `offset`.
    pub(crate) fn read(&mut self, offset: u64, buffer: &mut [u8]) -> Result<(), FileError> {
        let found = self.file.seek(SeekFrom::Start(offset));
        found.and_then(|_| self.file.read_exact(buffer)).map_err(failed("read", &self.path))
    }

    /// Its first `bytes` in place, where a mapping can be had and guarded.
    pub(crate) fn map(&self, bytes: u64) -> Option<Box<dyn Backing>> {
        #[cfg(unix)]
        return super::mapping::Mapping::new(&self.file, bytes).map(|map| Box::new(map) as _);
        #[cfg(not(unix))]
        return None.filter(|_| bytes > 0);
    }
}

/// A locked partial file, which becomes a table or is removed.
pub(crate) struct Claim<'a> {
    folder: &'a Folder,
    name: String,
    path: PathBuf,
    file: File,
}

impl Claim<'_> {
    /// Waits while an earlier build of the same table goes on elsewhere, for at most `patience`,
    /// since that process may be suspended.
    pub(crate) fn wait_for_rivals(
        &self,
        patience: Duration,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let wait = budget.within(patience);
        for (path, name) in self.folder.partials() {
            if name == self.name
                && path < self.path
                && let Ok(rival) = File::open(path)
            {
                let is_busy = || matches!(rival.try_lock_shared(), Err(TryLockError::WouldBlock));
                _ = wait.wait_until(|| !is_busy());
            }
        }
        budget.check()
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.file.write_all(bytes).map_err(failed("write", &self.folder.path_of(&self.name)))
    }

    /// Gives the file its table's name.
    pub(crate) fn publish(self) -> Result<(), FileError> {
        let target = self.folder.path_of(&self.name);
        fs::rename(&self.path, &target).map_err(failed("write", &target))
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
