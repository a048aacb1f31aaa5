//! One record of a table, and the parts of it that a game reads.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use gridwit::{Cure, ReadError};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::layout::{Layout, Selection, find};

/// The text of a record, cut into fields.
#[derive(Clone, Debug, Default)]
pub(super) struct Fields {
    /// Where the record begins: its line, and the characters of that line before it.
    pub(super) line: usize,
    pub(super) indent: usize,
    /// The record as it was written, with LF between its lines.
    pub(super) source: String,
    /// Every field's value, one after another.
    pub(super) values: String,
    pub(super) spans: Vec<FieldSpan>,
}

#[derive(Clone, Debug)]
pub(super) struct FieldSpan {
    pub(super) source: Range<usize>,
    pub(super) value: Range<usize>,
    /// The value is JSON other than a string.
    pub(super) is_json: bool,
}

impl Fields {
    /// The value at `index`. A record that ends early has empty fields from there on.
    pub(super) fn value(&self, index: usize) -> &str {
        self.spans.get(index).map_or("", |span| &self.values[span.value.clone()])
    }

    pub(super) fn to_names(&self) -> Vec<String> {
        (0..self.spans.len()).map(|index| self.value(index).trim().to_owned()).collect()
    }

    /// `error`, placed at the bytes `span` of the source.
    pub(super) fn place(&self, error: ReadError, span: Range<usize>) -> ReadError {
        let (before, after) = self.source.as_bytes().split_at(span.start.min(self.source.len()));
        let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let end = before.len() + after.iter().take_while(|&&byte| byte != b'\n').count();
        let line = self.line + before.iter().filter(|&&byte| byte == b'\n').count();
        let indent = if start == 0 { self.indent } else { 0 };
        error.moved(line, indent, &self.source[start..end], span.start - start..span.end - start)
    }

    pub(super) fn place_whole(&self, error: ReadError) -> ReadError {
        self.place(error, 0..self.source.len())
    }
}

/// A row of a table, or a JSON object.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) fields: Fields,
    /// `None` for text among JSON objects that is not one. All of it is then the board.
    pub(super) layout: Option<Arc<Layout>>,
    /// Why the fields cannot be trusted.
    pub(super) fault: Option<ReadError>,
}

impl Record {
    /// The line where it began, from 1.
    pub fn line(&self) -> usize {
        self.fields.line
    }

    /// The board's text. It is an error if the record is broken, or lacks any column asked for.
    pub fn board(&self) -> Result<Part<'_>, ReadError> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let Some(layout) = &self.layout else {
            return Ok(Part {
                record: self,
                indices: &[],
                text: self.fields.source.as_str().into(),
            });
        };
        if let Some(fault) = layout.fault() {
            return Err(self.fields.place_whole(fault.clone()));
        }
        let part = self.part(layout.board.as_deref().unwrap_or_default(), "_");
        match part.is_empty() {
            true => Err(part.error("this record has no board")),
            false => Ok(part),
        }
    }

    /// The text of the record's own goal, if a column is given for it and is not empty here.
    pub fn goal(&self) -> Option<Part<'_>> {
        self.chosen(&self.layout.as_ref()?.goal, "_").filter(|part| !part.is_empty())
    }

    /// The text of the record's own moves, if a column is given for them. It may be empty.
    pub fn moves(&self) -> Option<Part<'_>> {
        self.chosen(&self.layout.as_ref()?.moves, "")
    }

    /// The field called `name`, if the record has it and it is of no other use.
    pub fn named(&self, name: &str) -> Option<Part<'_>> {
        let index = find(&self.layout.as_ref()?.names, name)?;
        self.others().find(|(_, part)| part.indices == [index]).map(|(_, part)| part)
    }

    /// The board's rows and columns, as far as fields such as `height` and `width` give them.
    pub fn sides(&self) -> [Option<Part<'_>>; 2] {
        let Some(layout) = &self.layout else { return [None, None] };
        layout
            .sides
            .each_ref()
            .map(|side| Some(self.part(side.as_slice(), "")).filter(|part| !part.is_empty()))
    }

    /// Each field that is neither board, size, goal nor moves, with its name.
    pub fn others(&self) -> impl Iterator<Item = (&str, Part<'_>)> {
        self.layout.iter().flat_map(move |layout| {
            let named = |index| self.part(std::slice::from_ref(index), "");
            layout.others.iter().map(move |index| (layout.keys[*index].as_str(), named(index)))
        })
    }

    /// The [other fields](Self::others) as a JSON object, if there are any. Values from JSON keep
    /// their types and digits, and all others are strings.
    pub fn extra(&self) -> Option<impl Serialize + '_> {
        let layout = self.layout.as_deref().filter(|layout| !layout.others.is_empty())?;
        Some(Extra(&self.fields, layout))
    }

    fn chosen<'a>(&'a self, selection: &'a Option<Selection>, empty: &str) -> Option<Part<'a>> {
        Some(self.part(selection.as_ref()?.as_ref().ok()?, empty))
    }

    /// The fields at `indices` as one text. Among several, `empty` stands for one that is empty.
    fn part<'a>(&'a self, indices: &'a [usize], empty: &str) -> Part<'a> {
        if let &[index] = indices {
            return Part { record: self, indices, text: self.cell(index).into() };
        }
        let cells = indices.iter().map(|&index| self.cell(index).trim());
        let are_rows = !empty.is_empty() && cells.clone().all(|cell| cell.contains([' ', ',']));
        let mut text = String::with_capacity(self.fields.values.len() + 2 * indices.len());
        for cell in cells {
            text.push_str(if cell.is_empty() { empty } else { cell });
            text.push(if are_rows { '/' } else { ' ' });
        }
        text.pop();
        Part { record: self, indices, text: text.into() }
    }

    /// The value at `index`, with JSON's `null` as nothing.
    pub(super) fn cell(&self, index: usize) -> &str {
        match self.fields.value(index) {
            "null" if self.fields.spans[index].is_json => "",
            value => value,
        }
    }
}

struct Extra<'a>(&'a Fields, &'a Layout);

impl Serialize for Extra<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Value<'a> {
            Json(Box<RawValue>),
            Text(&'a str),
        }
        let Self(fields, layout) = self;
        serializer.collect_map(layout.others.iter().map(|&index| {
            let is_json = fields.spans.get(index).is_some_and(|span| span.is_json);
            let text = fields.value(index);
            let json = is_json.then(|| RawValue::from_string(compact(text)).ok()).flatten();
            (&layout.keys[index], json.map_or(Value::Text(text), Value::Json))
        }))
    }
}

/// `json` without the spacing between its tokens, and so on one line.
fn compact(json: &str) -> String {
    let mut strings = Strings::default();
    let is_kept = |&c: &char| strings.holds(c.try_into().unwrap_or(0)) || !c.is_ascii_whitespace();
    json.chars().filter(is_kept).collect()
}

/// Follows JSON byte by byte, to tell what lies within its strings.
#[derive(Debug, Default)]
pub(super) struct Strings {
    is_open: bool,
    is_escaped: bool,
}

impl Strings {
    pub(super) fn holds(&mut self, byte: u8) -> bool {
        self.is_open ^= byte == b'"' && !self.is_escaped;
        self.is_escaped = self.is_open && byte == b'\\' && !self.is_escaped;
        self.is_open
    }
}

/// Some fields of a record, as one text for a game's reader.
///
/// A JSON string is given without its quotes, and any other value as JSON. Several fields are
/// joined by spaces, or by `/` if each is a row; an empty one among a board's is `_`.
#[derive(Clone, Debug)]
pub struct Part<'a> {
    record: &'a Record,
    /// None stand for the whole record.
    indices: &'a [usize],
    text: Cow<'a, str>,
}

impl Part<'_> {
    /// The text to read.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The name of its first field, as the input wrote it.
    pub fn name(&self) -> &str {
        let first = self.record.layout.as_ref().zip(self.indices.first());
        first.map_or("", |(layout, &index)| &layout.names[index])
    }

    /// A fault of the part as a whole.
    pub fn error(&self, message: impl Into<String>) -> ReadError {
        let fields = &self.record.fields;
        let error = ReadError::at_line(fields.line, message);
        let mut spans = self.indices.iter().filter_map(|&index| fields.spans.get(index));
        match spans.next().map(|first| (first, spans.next_back().unwrap_or(first))) {
            Some((first, last)) => fields.place(error, first.source.start..last.source.end),
            None => fields.place_whole(error),
        }
    }

    /// Moves a fault that a reader found in [`text`](Self::text) to its place in the input.
    pub fn locate(&self, error: ReadError) -> ReadError {
        let (record, at) = (self.record, self.offset_of(&error));
        let is_guessed = record.layout.as_ref().is_some_and(|layout| {
            layout.board_is_rest && layout.board.as_deref().is_ok_and(|board| board == self.indices)
        });
        let error = match is_guessed && error.cure().is_some() {
            true => ReadError::at_line(1, "these columns are no board: say where to find it")
                .with_cure(Cure::new("column")),
            false => error,
        };
        let length = error.span().len();
        let span = match self.field_at(at) {
            _ if self.indices.is_empty() => at..at + length,
            Some((index, within)) => {
                let source = record.fields.spans[index].source.clone();
                // Escapes leave only the field as a whole to point at.
                match record.fields.source[source.clone()].find(record.cell(index).trim_start()) {
                    Some(start) => {
                        source.start + start + within..source.start + start + within + length
                    }
                    None => source,
                }
            }
            None => 0..record.fields.source.len(),
        };
        record.fields.place(error, span)
    }

    fn is_empty(&self) -> bool {
        self.indices.iter().all(|&index| self.record.cell(index).trim().is_empty())
    }

    /// The byte of the text at which `error` begins.
    fn offset_of(&self, error: &ReadError) -> usize {
        let mut lines = self.text.split_inclusive('\n');
        let above: usize = lines.by_ref().take(error.line() - 1).map(str::len).sum();
        let before = lines.next().unwrap_or("").chars().take(error.column() - 1);
        above + before.map(char::len_utf8).sum::<usize>()
    }

    /// The field that holds byte `at` of the text, and that byte's place after the field's padding.
    fn field_at(&self, at: usize) -> Option<(usize, usize)> {
        let (mut start, mut found) = (0, None);
        for &index in self.indices {
            let cell = self.record.cell(index).trim();
            start += self.text[start..].find(cell)?;
            if start > at && found.is_some() {
                break;
            }
            found = (!cell.is_empty()).then_some((index, at.saturating_sub(start))).or(found);
            start += cell.len();
        }
        found
    }
}
