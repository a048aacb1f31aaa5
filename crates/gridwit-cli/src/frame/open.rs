//! Opening and reading a [`Source`].

use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, IsTerminal, Read};
use std::path::PathBuf;

use gridwit::{Control, Entry};
use gridwit_service::Error;

use super::failure::flag;
use super::source::Kind;
use super::{Console, Failure, Reader, Single, Source, stream};

/// No goal takes this many bytes, in any encoding.
const LARGEST_GOAL: u64 = 16 << 20;

impl Source {
    /// Tells a person how this input was read.
    pub(crate) fn note(&self, console: &Console, note: &str) {
        console.note(format_args!("{}: {note}", self.name()));
    }

    /// The same for a note that may have a cure, which is then given as a flag.
    pub(crate) fn doubt(&self, console: &Console, doubt: impl Into<Error>) {
        self.note(console, &doubt.into().message(flag));
    }

    /// The one board that `read` finds in this input.
    pub(crate) fn read_single<T, E: Iterator<Item = Entry<T>>>(
        self,
        console: &Console,
        read: impl FnOnce(Reader) -> E,
    ) -> Result<Single<T>, Failure> {
        let entries = read(self.open(console)?).map(|entry| match entry {
            Entry::Doubt(doubt) => Entry::Note(Error::from(doubt).message(flag)),
            entry => entry,
        });
        let found = Entry::single(entries, |note| self.note(console, &note));
        let (line, board) = found.map_err(|error| self.fault(error))?;
        Ok(Single { source: self, line, board })
    }

    /// All of `input`, which was opened from this source and holds a goal.
    pub(crate) fn goal_text(&self, input: Reader) -> Result<Vec<u8>, Failure> {
        let (name, mut text) = (self.name(), Vec::new());
        match input.take(LARGEST_GOAL).read_to_end(&mut text) {
            Ok(length) if (length as u64) < LARGEST_GOAL => Ok(text),
            Ok(_) => Err(Failure::usage(format!("{name} is too large for a goal"))),
            Err(error) => Err(Failure::usage(format!("cannot read {name}: {error}"))),
        }
    }

    pub(crate) fn open(&self, console: &Console) -> Result<Reader, Failure> {
        let control = console.control();
        let opened = match &self.kind {
            Kind::Inline(text) => Ok(stream::stored(Cursor::new(text.clone()), control)),
            Kind::File(path) => open_file(path.clone(), control),
            Kind::Standard => {
                if io::stdin().is_terminal() {
                    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    console.note(format!("type or paste a board, then press {end}"));
                }
                console.standard_input()
            }
        };
        opened.map_err(|error| match error.kind() {
            _ if control.is_cancelled() => Failure::failed("interrupted"),
            ErrorKind::NotFound => Failure::usage(format!("{}: no such file", self.name())),
            ErrorKind::IsADirectory => Failure::usage(format!(
                "cannot read {}: it is a directory, not a file",
                self.name()
            )),
            _ => Failure::usage(format!("cannot read {}: {error}", self.name())),
        })
    }
}

fn open_file(path: PathBuf, control: &Control) -> io::Result<Reader> {
    match fs::metadata(&path) {
        Ok(found) if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => stream::live(move || File::open(&path), control),
        _ => Ok(stream::stored(File::open(path)?, control)),
    }
}
