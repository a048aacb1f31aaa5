//! The boards of blocks in an input, each with the goal, rules and metric that came with it.

use std::io::BufRead;

use gridwit::blocks::{Board, Goal, Moves, Reader};
use gridwit::{Entry, ReadError};
use serde::de::DeserializeOwned;
use serde::de::value::{Error as ValueError, StrDeserializer};

use super::options::{Options, read_field};
use crate::dataset::{self, Columns, Part, Record};
use crate::error::Error;
use crate::operation::Found;
use crate::request::Request;

/// A board to answer.
pub type Instance = dataset::Instance<Board, Goal>;
/// One thing that an input held.
pub type Reading = dataset::Reading<Board, Goal>;

/// How many different notes are given on the records of one input.
const MOST_NOTES: usize = 8;

impl Instance {
    /// Its own moves, if its record has any. A fault has its place in the input.
    pub fn moves(&self) -> Option<Result<Moves, ReadError>> {
        let part = self.moves_text()?;
        Some(Moves::parse(part.text(), &self.board).map_err(|error| part.locate(error)))
    }
}

impl Options {
    /// Reads the boards of `input`, a table or any other text, in constant memory.
    pub fn read<R: BufRead>(
        &self,
        input: R,
        columns: &Columns,
    ) -> impl Iterator<Item = Reading> + use<R> {
        let items = dataset::read(input, columns, is_board, |rest| Reader::new().read(rest));
        let (options, mut noted) = (self.clone(), Vec::new());
        dataset::readings(items, columns.pairs, Goal::Drawn, move |record, note| {
            let part = record.board()?;
            let found = Entry::single(Reader::new().read(part.text().as_bytes()), |text| {
                // The note's line is one of the field's, and would mislead.
                let text = text.split_once(": ").map_or(&*text, |(_, text)| text).to_owned();
                if noted.len() < MOST_NOTES && !noted.contains(&text) {
                    note(Error::input(format!("line {}: {text}", record.line())));
                    noted.push(text);
                }
            });
            let (_, board) = found.map_err(|error| part.locate(error))?;
            options.with_record(record)?;
            let named = || filled(record, "goal").filter(|_| options.goal.is_none());
            let goal = record.goal().or_else(named);
            let read = |part: Part| part.text().parse().map_err(|error| part.locate(error));
            Ok((board, goal.map(read).transpose()?))
        })
    }

    /// Reads the request's `board`, and adds what its text says to these options.
    pub fn puzzle(&self, request: &Request) -> Result<(Found<Board>, Self), Error> {
        read_field("board", request.required("board")?, |text| {
            let mut notes = Vec::new();
            let readings = self.read(text, &Columns::default());
            let instance = Reading::single(readings, |note| notes.push(note.to_string()))?;
            let options = self.of(&instance);
            let board = Entry::Board { line: instance.line, board: instance.board };
            Ok((Found::among(notes.into_iter().map(Entry::Note).chain([board]))?, options))
        })
    }

    /// These options with what `instance` brought: its goal, and the game, rules and metric that
    /// are not set here.
    pub fn of(&self, instance: &Instance) -> Self {
        // `read` has refused any record whose fields are bad.
        let own = instance.record.as_ref().and_then(|record| self.with_record(record).ok());
        let own = own.unwrap_or_else(|| self.clone());
        Self { goal: instance.goal.clone().or(own.goal), ..own }
    }

    /// A game that is set here speaks for the rules and the metric too.
    fn with_record(&self, record: &Record) -> Result<Self, ReadError> {
        fn field<T: DeserializeOwned>(
            set: Option<T>,
            record: &Record,
            name: &str,
        ) -> Result<Option<T>, ReadError> {
            let Some(part) = filled(record, name).filter(|_| set.is_none()) else { return Ok(set) };
            let value = T::deserialize(StrDeserializer::<ValueError>::new(
                &part.text().trim().to_lowercase(),
            ));
            value.map(Some).map_err(|error| part.error(format!("{name}: {error}")))
        }
        if self.game.is_some() {
            return Ok(self.clone());
        }
        Ok(Self {
            // Tables also use `game` for a name or a number.
            game: field(None, record, "game").unwrap_or(None),
            rules: field(self.rules, record, "rules")?,
            metric: field(self.metric, record, "metric")?,
            ..self.clone()
        })
    }
}

fn filled<'a>(record: &'a Record, name: &str) -> Option<Part<'a>> {
    record.named(name).filter(|part| !part.text().trim().is_empty())
}

/// Whether a field of a table is a board. Any word is a row of pieces, so one row is not enough.
fn is_board(text: &str) -> bool {
    text.parse::<Board>().is_ok_and(|board| board.shape().rows() > 1 || text.contains('/'))
}
