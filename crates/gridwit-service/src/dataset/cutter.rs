//! Making the lines of a table into records, as they arrive.

use std::collections::VecDeque;
use std::io::BufRead;

use gridwit::{Cure, Entry, Lines, ReadError};

use super::columns::Columns;
use super::delimited::{Splitter, Table, is_comment};
use super::dialect::{Delimited, Dialect, Head, stated_delimiter};
use super::json::{BETWEEN, Objects};
use super::record::{Fields, Record};

/// The most bytes in a record.
pub(super) const LARGEST_RECORD: usize = 4 << 20;
/// How many records are cut ahead of the caller.
const STRIDE: usize = 256;

/// One thing that an input held.
#[derive(Debug)]
pub enum Item<T> {
    /// A record of a table.
    Record(Record),
    /// What the game's reader found, or a note or a fault that belongs to no record.
    Entry(Entry<T>),
}

/// What comes after the lines that were taken.
pub(super) enum Next {
    Lines,
    End,
    /// This text, then the remaining lines, are for the game's reader.
    Free(String),
}

pub(super) struct Cutter<T> {
    columns: Columns,
    form: Option<Form>,
    pub(super) ready: VecDeque<Item<T>>,
    records: usize,
    /// The first lines of free text, until a board or a fault has come of them.
    head: Option<String>,
}

enum Form {
    Delimited(Box<Splitter>, Table),
    /// With a line that is no object, and its number, until the next shows whether it stands alone.
    Json(Objects, Option<(usize, String)>),
}

impl<T> Cutter<T> {
    pub(super) fn new(columns: &Columns) -> Self {
        Self {
            columns: columns.clone(),
            form: None,
            ready: VecDeque::new(),
            records: 0,
            head: None,
        }
    }

    /// Takes some more of `lines`. It waits for input only if none has arrived.
    pub(super) fn advance<R: BufRead>(
        &mut self,
        lines: &mut Lines<R>,
        is_board: &dyn Fn(&str) -> bool,
    ) -> Result<Next, ReadError> {
        if self.form.is_none() { self.begin(lines, is_board) } else { self.feed(lines) }
    }

    /// Finds the input's dialect, and takes the lines above its first record.
    fn begin<R: BufRead>(
        &mut self,
        lines: &mut Lines<R>,
        is_board: &dyn Fn(&str) -> bool,
    ) -> Result<Next, ReadError> {
        let mut seen = 0;
        let (dialect, text) = loop {
            lines.read_more()?;
            let (unread, ended) = lines.unread();
            let news = &unread[std::mem::replace(&mut seen, unread.len())..];
            let is_whole = ended || unread.len() > LARGEST_RECORD || news.contains(&0);
            if !is_whole && !news.contains(&b'\n') && !news.contains(&b'\r') {
                continue;
            }
            let text = String::from_utf8_lossy(unread).replace("\r\n", "\n").replace('\r', "\n");
            if let Some(dialect) = Head::new(&text, is_whole, &self.columns, is_board).dialect() {
                break (dialect, text);
            }
        };
        match dialect {
            Dialect::Free { header } => {
                while lines.count() < header.unwrap_or(0) && lines.next_verbatim()?.is_some() {}
                self.head = Some(text);
                return Ok(Next::Free(String::new()));
            }
            Dialect::Json => self.form = Some(Form::Json(Objects::new(&self.columns), None)),
            Dialect::Delimited(delimited) => self.begin_table(lines, delimited)?,
        }
        Ok(Next::Lines)
    }

    /// After a first `entry` of free text that is a fault, names the column that holds boards.
    pub(super) fn advise(&mut self, entry: &Entry<T>, is_board: &dyn Fn(&str) -> bool) {
        /// Cutting text into fields can take thirty times its bytes.
        const LONGEST_ADVISED: usize = 256 << 10;
        let head =
            self.head.take_if(|_| matches!(entry, Entry::Board { .. } | Entry::Fault { .. }));
        if let (Some(head), Entry::Fault { line, error }) = (head, entry)
            && head.len() <= LONGEST_ADVISED
            && error.cure().is_none_or(|cure| cure.option() != "column")
            && let Some(spec) = Head::new(&head, true, &self.columns, is_board).likely_column()
        {
            let doubt =
                ReadError::at_line(*line, "if this is a table, say where to find the board");
            let doubt = doubt.with_cure(Cure::new("column").example(spec));
            self.ready.push_back(Item::Entry(Entry::Doubt(doubt)));
        }
    }

    fn begin_table<R: BufRead>(
        &mut self,
        lines: &mut Lines<R>,
        Delimited { delimiter, start, has_header, may_be_header }: Delimited,
    ) -> Result<(), ReadError> {
        let mut splitter = Splitter::new(delimiter);
        for number in 1..start {
            let line = lines.next_verbatim()?.unwrap_or_default();
            if line.contains(char::is_alphanumeric)
                && !is_comment(line)
                && stated_delimiter(line).is_none()
            {
                let note = format!("line {number} is skipped as a title: `{:.40}`", line.trim());
                self.ready.push_back(Item::Entry(Entry::Note(note)));
            }
        }
        let mut header = None;
        while has_header && header.is_none() {
            let number = lines.count() + 1;
            let Some(line) = lines.next_verbatim()? else { break };
            header = splitter.push(number, line);
        }
        let mut table = Table::new(&self.columns, header.as_ref().map(Fields::to_names));
        // A name that the header lacks is one fault, and not one for each record.
        if let Some(fault) = header.and_then(|header| table.misnamed(header)) {
            return Err(fault);
        }
        if may_be_header {
            let doubt =
                ReadError::at_line(start, "this is read as a board; if it holds names, say so");
            self.ready.push_back(Item::Entry(Entry::Doubt(doubt.with_cure(Cure::new("header")))));
        }
        self.form = Some(Form::Delimited(Box::new(splitter), table));
        Ok(())
    }

    /// Cuts the lines that have arrived; if there are none, waits for more input or for a pause.
    fn feed<R: BufRead>(&mut self, lines: &mut Lines<R>) -> Result<Next, ReadError> {
        if !lines.is_ready() && !lines.read_more()? {
            self.release_stray();
        }
        while self.ready.len() < STRIDE && lines.is_ready() {
            let number = lines.count() + 1;
            let Some(line) = lines.next_verbatim()? else { return self.finish(number - 1) };
            if let Some(text) = self.push(number, line) {
                return Ok(Next::Free(text));
            }
            let held = match &self.form {
                Some(Form::Delimited(splitter, _)) => splitter.held(),
                Some(Form::Json(objects, _)) => objects.held(),
                None => 0,
            };
            if held > LARGEST_RECORD {
                self.finish(number)?;
                let message = format!("a record is over the limit of {LARGEST_RECORD} bytes");
                return Err(ReadError::at_line(number, message + "; reading stops here"));
            }
        }
        Ok(Next::Lines)
    }

    /// Takes a line. If the table turns out to have ended, returns the lines since its end.
    fn push(&mut self, number: usize, line: &str) -> Option<String> {
        match self.form.as_mut()? {
            Form::Delimited(splitter, table) => {
                let record = table.record(splitter.push(number, line)?);
                self.add(record);
            }
            Form::Json(objects, stray) => {
                let start = line.trim_start_matches(BETWEEN);
                let is_between = objects.held() == 0;
                if is_between && (start.is_empty() || start.starts_with('#') || is_comment(start)) {
                    return None;
                }
                if is_between && !start.starts_with('{') && self.columns.specs().next().is_none() {
                    let (first, text) = stray.replace((number, line.to_owned()))?;
                    let note = format!(
                        "from line {first} on this is no JSON, so only the boards are read"
                    );
                    self.ready.push_back(Item::Entry(Entry::Note(note)));
                    return Some(text + &"\n".repeat(number - first) + line + "\n");
                }
                self.release_stray();
                self.push_json(number, line);
            }
        }
        None
    }

    fn push_json(&mut self, number: usize, line: &str) {
        let Some(Form::Json(objects, _)) = &mut self.form else { return };
        objects.push(number, line, |record| {
            self.records += 1;
            self.ready.push_back(Item::Record(record));
        });
    }

    /// Takes a line among JSON objects, which is not one, for a record of its own.
    fn release_stray(&mut self) {
        if let Some(Form::Json(_, stray)) = &mut self.form
            && let Some((number, line)) = stray.take()
        {
            self.push_json(number, &line);
        }
    }

    fn add(&mut self, record: Record) {
        self.records += 1;
        self.ready.push_back(Item::Record(record));
    }

    fn finish(&mut self, line: usize) -> Result<Next, ReadError> {
        self.release_stray();
        let broken = match &mut self.form {
            Some(Form::Delimited(splitter, table)) => (splitter.abandon())
                .map(|(fields, fault)| Record { fault: Some(fault), ..table.record(fields) }),
            Some(Form::Json(objects, _)) => objects.abandon(),
            None => None,
        };
        broken.into_iter().for_each(|record| self.add(record));
        match self.records {
            0 => Err(ReadError::at_line(line, "there is no board: the table has no records")),
            _ => Ok(Next::End),
        }
    }
}
