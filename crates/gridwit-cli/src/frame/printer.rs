//! The answers of a batch, one after another: as text, as JSON or as CSV.

use std::io::{self, IsTerminal, Write};

use gridwit_service::dataset::{CsvColumns, Record, Sheet};
use serde::Serialize;

use super::console::{ErrorFields, Placed};
use super::output::Writer;
use super::{Console, Failure, Outcome, Source, printable};

/// How many of a record's other columns head its answer in text.
const MOST_SHOWN: usize = 4;

/// Where a board came from.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub(crate) source: &'a Source,
    /// The line where it began.
    pub(crate) line: usize,
    /// The record that held it, if it came from a table.
    pub(crate) record: Option<&'a Record>,
}

pub(crate) struct Printer<'a> {
    console: &'a Console,
    form: Form,
}

enum Form {
    Text { is_first: bool },
    Json,
    Csv { sheet: Box<Sheet>, to_terminal: bool },
}

impl<'a> Printer<'a> {
    pub(crate) fn new(console: &'a Console, json: bool) -> Self {
        Self { console, form: if json { Form::Json } else { Form::Text { is_first: true } } }
    }

    pub(super) fn csv(console: &'a Console, columns: CsvColumns) -> Self {
        let (sheet, to_terminal) = (Box::new(Sheet::new(columns)), io::stdout().is_terminal());
        Self { console, form: Form::Csv { sheet, to_terminal } }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.form, Form::Text { .. })
    }

    /// Prints a board's answer: its `fields`, or for a person what `text` writes.
    pub(crate) fn answer(
        &mut self,
        origin: Origin,
        fields: &impl Serialize,
        text: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) -> Outcome {
        if !self.is_text() {
            return self.record(origin, fields);
        }
        self.begin_text(origin)?;
        Ok(text(&mut self.console.out())?)
    }

    /// Parts an answer in text from the one before, and heads it with its record's other columns.
    pub(crate) fn begin_text(&mut self, origin: Origin) -> Outcome {
        let Form::Text { is_first } = &mut self.form else { return Ok(()) };
        if !std::mem::take(is_first) {
            writeln!(self.console.out())?;
        }
        let others = origin.record.into_iter().flat_map(Record::others).take(MOST_SHOWN);
        let others: Vec<_> =
            others.map(|(name, part)| format!("{name:.30}: {:.30}", part.text())).collect();
        if !others.is_empty() {
            writeln!(self.console.out(), "# {}", printable(others.join(", ")))?;
        }
        Ok(())
    }

    /// Reports that a board has no answer, and lets the batch go on. In JSON and CSV, a record with
    /// `error` takes the answer's place.
    pub(crate) fn reject(&mut self, origin: Origin, failure: impl Into<Failure>) -> Outcome {
        let failure = failure.into();
        let fields = ErrorFields { error: failure.message() };
        self.console.reject(origin.source, origin.line, failure, false)?;
        match self.form {
            Form::Json => self.console.json(&placed(origin, &fields)),
            _ => self.record(origin, &fields),
        }
    }

    fn record(&mut self, origin: Origin, fields: &impl Serialize) -> Outcome {
        let Origin { source, line, record } = origin;
        match &mut self.form {
            Form::Text { .. } => Ok(()),
            Form::Json if record.is_none() => self.console.record(source, line, fields),
            Form::Json => self.console.json(&placed(origin, fields)),
            Form::Csv { sheet, to_terminal } => {
                let (fields, mut rows) = (Placed { fields, line, file: None }, Vec::new());
                let was_whole = sheet.left_out().is_none();
                sheet.write(&mut rows, record, &fields)?;
                if let Some(name) = sheet.left_out().filter(|_| was_whole) {
                    let lack = format!("line {line}: the CSV has no column `{name}`");
                    let note = lack + ", as the first record had none; --json keeps every column";
                    source.note(self.console, &note);
                }
                Ok(write_rows(self.console, &rows, *to_terminal)?)
            }
        }
    }
}

/// A failure to write is kept by the console, which reports it at the end.
impl Drop for Printer<'_> {
    fn drop(&mut self) {
        if let Form::Csv { sheet, to_terminal } = &mut self.form {
            let mut rows = Vec::new();
            let _ = sheet.finish(&mut rows).and(write_rows(self.console, &rows, *to_terminal));
        }
    }
}

/// The `--json` record: `fields`, their place, and the other columns of the input's record.
fn placed<'a>(origin: Origin<'a>, fields: &'a impl Serialize) -> impl Serialize {
    #[derive(Serialize)]
    struct WithExtra<P, E> {
        #[serde(flatten)]
        placed: P,
        #[serde(skip_serializing_if = "Option::is_none")]
        extra: Option<E>,
    }
    let placed = Placed { fields, line: origin.line, file: origin.source.file_among_several() };
    WithExtra { placed, extra: origin.record.and_then(Record::extra) }
}

/// CSV has no escapes, so only a terminal is spared the control characters in it.
fn write_rows(console: &Console, rows: &[u8], to_terminal: bool) -> io::Result<()> {
    let out = &mut console.out();
    if !to_terminal {
        return out.write_all(rows);
    }
    String::from_utf8_lossy(rows).lines().try_for_each(|row| writeln!(out, "{}", printable(row)))
}
