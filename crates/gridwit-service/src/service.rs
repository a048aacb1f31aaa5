//! What operations may spend: threads, memory, tables and time.

use std::io::{self, Write};
use std::time::Duration;

use gridwit::tiles::{Solver, Tables};
use gridwit::{Control, blocks};
use serde::Serialize;

use crate::error::{Error, Kind};
use crate::request::Request;

/// The most bytes in a restricted service's record.
const LARGEST_RECORD: usize = 256 << 20;
/// The most solutions or vertices that a restricted service holds for one request.
pub(crate) const LONGEST_LIST: usize = 1_000_000;

/// The most bytes for one search of blocks in a restricted service, which runs several at once.
const LARGEST_SEARCH: u64 = 1_000_000_000;

/// The resources that operations use. Clones are cheap, and share their tables.
#[derive(Clone, Default)]
pub struct Service {
    pub(crate) threads: usize,
    pub(crate) control: Control,
    memory: Option<u64>,
    /// `None` stands for the default store, which is not opened until it is needed.
    tables: Option<Tables>,
    /// The longest time limit that a request may ask for, if the service is restricted.
    longest: Option<Duration>,
}

impl Service {
    /// A service that uses every core and the default tables.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of threads; 0 is every core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets the most bytes that tables, or a search of blocks, may take; `None` is the default.
    #[must_use]
    pub fn memory(self, memory: Option<u64>) -> Self {
        Self { memory, ..self }
    }

    /// Sets where tables are kept.
    #[must_use]
    pub fn tables(self, tables: Tables) -> Self {
        Self { tables: Some(tables), ..self }
    }

    /// Sets the handle that watches and cancels the work.
    #[must_use]
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Makes the service fit for clients that do not own the machine. They cannot manage tables,
    /// choose threads or memory, ask for more than `longest`, or get a record of unbounded size.
    /// It is for the front to cancel work that outlasts `longest`.
    #[must_use]
    pub fn restricted(self, longest: Duration) -> Self {
        Self { longest: Some(longest), ..self }
    }

    /// This service with the `threads` and `memory` that `request` asks for.
    pub fn for_request(&self, request: &Request) -> Result<Self, Error> {
        let threads = request.get("threads")?.unwrap_or(self.threads);
        Ok(self.clone().threads(threads).memory(request.get("memory")?.or(self.memory)))
    }

    pub(crate) fn is_restricted(&self) -> bool {
        self.longest.is_some()
    }

    pub(crate) fn store(&self) -> Tables {
        self.memory.into_iter().fold(self.tables.clone().unwrap_or_default(), Tables::memory)
    }

    pub(crate) fn tile_solver(&self) -> Solver {
        Solver::new().tables(self.store()).threads(self.threads).control(self.control.clone())
    }

    pub(crate) fn block_solver(&self) -> blocks::Solver {
        let solver = blocks::Solver::new().threads(self.threads).control(self.control.clone());
        let solver = self.tables.clone().into_iter().fold(solver, blocks::Solver::tables);
        let memory = self.memory.or(self.is_restricted().then_some(LARGEST_SEARCH));
        memory.into_iter().fold(solver, blocks::Solver::memory)
    }

    /// Checks the number of seconds that a request gives as its `time_limit`.
    pub(crate) fn time_limit(&self, seconds: f64) -> Result<Duration, Error> {
        let limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let range = match self.longest {
            Some(longest) if limit > longest => format!("from 0 to {} seconds", longest.as_secs()),
            None if seconds < 0.0 => "0 seconds or more".into(),
            _ => return Ok(limit),
        };
        Err(Error::input(format!("time_limit must be {range}")).in_field("time_limit"))
    }

    /// `record` as one line of JSON.
    pub(crate) fn json(&self, record: impl Serialize) -> Result<String, Error> {
        let most = if self.is_restricted() { LARGEST_RECORD } else { usize::MAX };
        let mut buffer = BoundedBuffer { bytes: Vec::with_capacity(512), most };
        serde_json::to_writer(&mut buffer, &record).map_err(|error| {
            Error::new(if error.is_io() { Kind::Memory } else { Kind::Internal }, error)
        })?;
        String::from_utf8(buffer.bytes).map_err(|error| Error::new(Kind::Internal, error))
    }
}

/// Memory that refuses a write beyond `most` bytes, or beyond what the system grants.
struct BoundedBuffer {
    bytes: Vec<u8>,
    most: usize,
}

impl Write for BoundedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() > self.most - self.bytes.len()
            || self.bytes.try_reserve(bytes.len()).is_err()
        {
            let held = self.bytes.len() / 1_000_000;
            return Err(io::Error::other(format!("the record is too large: over {held} MB")));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
