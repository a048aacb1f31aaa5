//! Lines of CSV, TSV or columns split by spaces, as records.
//!
//! The parser is the `csv` crate's core. Fed a line at a time, it tells where each field lies, which
//! a fault must point at, and never waits for more input than one record.

use std::sync::Arc;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use gridwit::ReadError;

use super::columns::{Columns, Spec};
use super::layout::{Layout, Naming};
use super::record::{FieldSpan, Fields, Record};

/// Cuts lines into fields. A space as the delimiter stands for any run of spaces and tabs.
#[derive(Debug)]
pub(super) struct Splitter {
    delimiter: u8,
    parser: csv_core::Reader,
    /// The record so far, while a quote is open.
    open: Fields,
    /// Where the field that is being read began: in the source, and in the values.
    field_start: (usize, usize),
    input: Vec<u8>,
    output: Vec<u8>,
}

impl Splitter {
    pub(super) fn new(delimiter: u8) -> Self {
        let parser =
            ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build();
        let (input, output) = (Vec::new(), Vec::new());
        Self { delimiter, parser, open: Fields::default(), field_start: (0, 0), input, output }
    }

    /// The bytes of the record that a quote keeps open.
    pub(super) fn held(&self) -> usize {
        self.open.source.len()
    }

    /// Takes one more line, and gives the record that it ends. Blank lines and comments give none.
    pub(super) fn push(&mut self, number: usize, line: &str) -> Option<Fields> {
        let (offset, is_spaced) = (self.held(), self.delimiter == b' ');
        if offset == 0 {
            let may_be_comment = is_spaced || !line.as_bytes().contains(&self.delimiter);
            if line.trim().is_empty() || (may_be_comment && is_comment(line)) {
                return None;
            }
            (self.open.line, self.field_start) = (number, (0, 0));
        }
        self.open.source.push_str(line);
        self.input.clear();
        let spaced = |byte| if is_spaced && byte == b'\t' { b' ' } else { byte };
        self.input.extend(line.bytes().map(spaced).chain([b'\n']));
        self.output.resize(self.input.len(), 0);
        let (mut read, mut written, base) = (0, 0, self.open.values.len());
        let is_whole = loop {
            if offset + read == self.field_start.0 {
                let padding = self.input[read..].iter().take_while(|&&byte| byte == b' ').count();
                if is_spaced || self.input[read + padding] == b'"' {
                    (read, self.field_start.0) = (read + padding, offset + read + padding);
                }
            }
            let (result, taken, given) =
                self.parser.read_field(&self.input[read..], &mut self.output[written..]);
            (read, written) = (read + taken, written + given);
            let ReadFieldResult::Field { record_end } = result else { break false };
            let (source, value) = self.field_start;
            let (source, value) = (source..offset + read - 1, value..base + written);
            if !(is_spaced && source.is_empty()) {
                self.open.spans.push(FieldSpan { source, value, is_json: false });
            }
            self.field_start = (offset + read, base + written);
            if record_end {
                break true;
            }
        };
        // The parser drops only ASCII, so this replaces nothing.
        self.open.values.push_str(&String::from_utf8_lossy(&self.output[..written]));
        if !is_whole {
            self.open.source.push('\n');
            return None;
        }
        let spans = Vec::with_capacity(self.open.spans.len());
        let fields = std::mem::replace(&mut self.open, Fields { spans, ..Fields::default() });
        Some(fields).filter(|fields| !fields.values.trim().is_empty())
    }

    /// Gives up the record that a quote keeps open, if there is one.
    pub(super) fn abandon(&mut self) -> Option<(Fields, ReadError)> {
        let fields = Some(std::mem::take(&mut self.open)).filter(|open| !open.source.is_empty())?;
        self.parser.reset();
        let error = ReadError::at_line(1, "this quote is never closed, so the rest is not read");
        let error = fields.place(error, self.field_start.0..self.field_start.0 + 1);
        Some((fields, error))
    }
}

/// Whether `line` is a remark or a Markdown fence. A `#` that starts an id or a wall is neither.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim();
    let is_remark = |rest: &str| rest.is_empty() || rest.starts_with([' ', '\t']);
    line.strip_prefix('#').is_some_and(is_remark)
        || line.starts_with("//")
        || line.starts_with("```")
}

/// Gives the fields of each record their layout.
#[derive(Debug)]
pub(super) struct Table {
    columns: Columns,
    header: Option<Vec<String>>,
    /// The layout of the latest record.
    layout: Option<Arc<Layout>>,
}

impl Table {
    pub(super) fn new(columns: &Columns, mut header: Option<Vec<String>>) -> Self {
        // A spreadsheet may end every line with a delimiter.
        while header.as_mut().and_then(|names| names.pop_if(|name| name.is_empty())).is_some() {}
        Self { columns: columns.clone(), header, layout: None }
    }

    pub(super) fn record(&mut self, fields: Fields) -> Record {
        let is_filled = |index: &usize| !fields.value(*index).trim().is_empty();
        let filled = (0..fields.spans.len()).rfind(is_filled).map_or(0, |index| index + 1);
        let named = self.header.as_ref().map(Vec::len);
        let reach = self.columns.specs().map(|spec| match *spec {
            Spec::Name(_) => 0,
            Spec::Positions(_, last) => last.unwrap_or(usize::MAX),
        });
        let reach = reach.max().unwrap_or(0);
        let width = match named {
            Some(named) if reach <= named => named,
            _ => filled.max(reach.min(fields.spans.len())).max(named.unwrap_or(0)),
        };
        let fault = (filled > width).then(|| {
            let message = format!(
                "this record has {filled} fields, but the header names {width}; \
                 put quotes around a field that holds the delimiter"
            );
            let span = fields.spans[width].source.start..fields.source.len();
            fields.place(ReadError::at_line(1, message), span)
        });
        Record { fields, layout: Some(self.layout(width)), fault }
    }

    /// The fault of a name that the caller gave and `header` lacks.
    pub(super) fn misnamed(&mut self, header: Fields) -> Option<ReadError> {
        let is_named = self.columns.specs().all(|spec| matches!(spec, Spec::Name(_)));
        let layout = self.layout(self.header.as_ref()?.len());
        layout.fault().filter(|_| is_named).map(|fault| header.place_whole(fault.clone()))
    }

    fn layout(&mut self, width: usize) -> Arc<Layout> {
        let known = self.layout.take().filter(|layout| layout.names.len() == width);
        let layout = known.unwrap_or_else(|| {
            let naming = if self.header.is_some() { Naming::Header } else { Naming::Positions };
            let mut names = self.header.clone().unwrap_or_default();
            names.resize(width, String::new());
            Arc::new(Layout::new(names, naming, &self.columns))
        });
        Arc::clone(self.layout.insert(layout))
    }
}
