//! Answers as CSV: the input's columns, then the answer's.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;

use super::json::Members;
use super::layout::Layout;
use super::record::Record;

/// Broken records wait for the header in up to this number.
const MOST_WAITING: usize = 1000;
/// Goes before the name of an answer's column that the input has too.
const OWN_PREFIX: &str = "gridwit_";

/// The fields of a JSON record that become columns. `error` is added after them.
#[derive(Clone, Copy, Debug)]
pub struct CsvColumns<'a> {
    /// Those that show the board, for an input that has no columns of its own.
    pub board: &'a [&'static str],
    /// Those of the answer.
    pub answer: &'a [&'static str],
}

/// Writes rows under one header, which the first record decides.
#[derive(Debug)]
pub struct Sheet {
    board: Vec<&'static str>,
    answer: Vec<&'static str>,
    /// The keys of the input's columns, once the header is written.
    keys: Option<Vec<String>>,
    /// The latest layout, and which of its fields stands under each key.
    places: Option<(Arc<Layout>, Vec<Option<usize>>)>,
    /// The answers, as JSON, of records that were too broken to show the input's columns.
    waiting: Vec<Vec<u8>>,
    left_out: Option<String>,
    writer: csv::WriterBuilder,
}

impl Sheet {
    /// A sheet with nothing written yet.
    pub fn new(columns: CsvColumns) -> Self {
        let answer = columns.answer.iter().copied().chain(["error"]).collect();
        let mut writer = csv::WriterBuilder::new();
        writer.flexible(true).buffer_capacity(256);
        let (board, waiting) = (columns.board.to_vec(), Vec::new());
        Self { board, answer, keys: None, places: None, waiting, left_out: None, writer }
    }

    /// Writes the row of `answer`, which serialises as a JSON object, and of its `record`.
    pub fn write(
        &mut self,
        out: &mut impl Write,
        record: Option<&Record>,
        answer: &impl Serialize,
    ) -> io::Result<()> {
        let json = serde_json::to_vec(answer)?;
        if self.keys.is_none() {
            let is_broken =
                |record: &Record| record.layout.is_none() && json.starts_with(b"{\"error\"");
            if record.is_some_and(is_broken) && self.waiting.len() < MOST_WAITING {
                self.waiting.push(json);
                return Ok(());
            }
            self.write_header(out, record.and_then(|record| record.layout.as_deref()))?;
        }
        self.write_row(out, record, &json)
    }

    /// Writes the rows that still wait for a header.
    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        if self.waiting.is_empty() { Ok(()) } else { self.write_header(out, None) }
    }

    /// The name of a column that a record had and the header lacks, if there was one.
    pub fn left_out(&self) -> Option<&str> {
        self.left_out.as_deref()
    }

    fn write_header(&mut self, out: &mut impl Write, layout: Option<&Layout>) -> io::Result<()> {
        let keys = layout.map_or(Vec::new(), |layout| layout.keys.clone());
        if keys.is_empty() {
            self.answer.splice(..0, ["line"].into_iter().chain(self.board.drain(..)));
        }
        let own = self.answer.iter().map(|&name| {
            let mut name = name.to_owned();
            while keys.iter().any(|key| key.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, OWN_PREFIX);
            }
            name
        });
        self.write_cells(out, keys.iter().cloned().chain(own).map(Cow::Owned))?;
        self.keys = Some(keys);
        std::mem::take(&mut self.waiting)
            .iter()
            .try_for_each(|json| self.write_row(out, None, json))
    }

    fn write_row(
        &mut self,
        out: &mut impl Write,
        record: Option<&Record>,
        json: &[u8],
    ) -> io::Result<()> {
        let layout = record.and_then(|record| record.layout.as_ref());
        layout.into_iter().for_each(|layout| self.find_places(layout));
        let places = self.places.as_ref().filter(|_| layout.is_some());
        let input = (0..self.keys.as_ref().map_or(0, Vec::len)).map(|column| {
            let found = record.zip(places.and_then(|(_, places)| places[column]));
            found.map_or("", |(record, index)| record.cell(index)).into()
        });
        let members: Members = serde_json::from_slice(json)?;
        self.write_cells(out, input.chain(self.answer.iter().map(|name| members.cell(name))))
    }

    fn find_places(&mut self, layout: &Arc<Layout>) {
        if self.places.as_ref().is_some_and(|(known, _)| Arc::ptr_eq(known, layout)) {
            return;
        }
        let mut indices: HashMap<_, _> = layout.keys.iter().zip(0..).collect();
        let places = self.keys.iter().flatten().map(|key| indices.remove(key)).collect();
        let unplaced = indices.into_values().min().map(|index: usize| layout.keys[index].clone());
        self.left_out = self.left_out.take().or(unplaced);
        self.places = Some((Arc::clone(layout), places));
    }

    fn write_cells<'a>(
        &self,
        out: &mut impl Write,
        cells: impl Iterator<Item = Cow<'a, str>>,
    ) -> io::Result<()> {
        let mut row = self.writer.from_writer(Vec::with_capacity(256));
        for cell in cells {
            row.write_field(as_text(&cell).as_bytes())?;
        }
        row.write_record(None::<&[u8]>)?;
        out.write_all(&row.into_inner().map_err(|error| error.into_error())?)
    }
}

/// `cell` with an apostrophe before it if a spreadsheet would run it as a formula.
fn as_text(cell: &str) -> Cow<'_, str> {
    let starts = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let is_formula = cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(starts);
    let is_number = || cell.trim_matches(' ').parse().is_ok_and(f64::is_finite);
    if is_formula && !is_number() { format!("'{cell}").into() } else { cell.into() }
}
