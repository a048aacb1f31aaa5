//! What every operation shares: its row in a table, and the record of one board.

use gridwit::Entry;
use serde::Serialize;

use crate::error::Error;
use crate::request::Request;
use crate::service::Service;

/// One line of JSON, or why there is none.
pub(crate) type Reply = Result<String, Error>;

pub(crate) struct Operation {
    pub(crate) name: &'static str,
    /// The fields that a request may have, in groups split by spaces.
    fields: &'static [&'static str],
    answer: fn(&Service, &Request) -> Reply,
}

impl Operation {
    pub(crate) const fn new(
        name: &'static str,
        fields: &'static [&'static str],
        answer: fn(&Service, &Request) -> Reply,
    ) -> Self {
        Self { name, fields, answer }
    }

    pub(crate) fn call(&self, service: &Service, request: &Request) -> Reply {
        let resources = if service.is_restricted() { "" } else { "threads memory" };
        let known =
            || self.fields.iter().chain([&resources]).flat_map(|group| group.split_whitespace());
        if let Some(name) = request.names().find(|&name| known().all(|known| known != name)) {
            let known = known().collect::<Vec<_>>().join(", ");
            return Err(Error::input(format!(
                "unknown field `{name}`; {} takes {known}",
                self.name
            )));
        }
        (self.answer)(&service.for_request(request)?, request)
    }
}

/// The one board in a field of a request.
pub struct Found<T> {
    /// The board.
    pub board: T,
    /// What a person should know of how it was read.
    pub notes: Vec<String>,
    pub(crate) line: usize,
}

impl<T> Found<T> {
    /// A board that needed no reading.
    pub(crate) fn given(board: T) -> Self {
        Self { board, notes: Vec::new(), line: 1 }
    }

    pub(crate) fn among(entries: impl Iterator<Item = Entry<T>>) -> Result<Self, Error> {
        let mut notes = Vec::new();
        let entries = entries.map(|entry| match entry {
            Entry::Doubt(doubt) => Entry::Note(Error::from(doubt).to_string()),
            entry => entry,
        });
        let (line, board) = Entry::single(entries, |note| notes.push(note))?;
        Ok(Self { board, notes, line })
    }

    /// The command's record: `fields`, then `line`. It also holds the notes, which the command
    /// prints beside it.
    pub(crate) fn record(&self, service: &Service, fields: impl Serialize) -> Reply {
        #[derive(Serialize)]
        struct Record<'a, F> {
            #[serde(flatten)]
            fields: F,
            line: usize,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            notes: &'a [String],
        }
        service.json(Record { fields, line: self.line, notes: &self.notes })
    }
}
