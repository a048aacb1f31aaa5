//! Telling from an input's first lines whether it is a table, and how that is written.
//!
//! The test of every reading is the game's own: whether it puts a board in the board's column.

use super::columns::{Columns, Spec};
use super::delimited::{Splitter, Table, is_comment};
use super::layout::{announces_table, find};
use super::record::{Fields, Record};

/// In the order in which they are tried.
const DELIMITERS: [u8; 4] = [b'\t', b',', b';', b' '];
/// How many lines are looked at.
const MOST_LINES: usize = 40;
/// How many records under a header are tried.
const MOST_TRIED: usize = 8;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Text for the game's own reader, but for the header on this line.
    Free {
        header: Option<usize>,
    },
    Json,
    Delimited(Delimited),
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Delimited {
    pub(super) delimiter: u8,
    /// The line of the header or, without one, of the first record. Titles come before it.
    pub(super) start: usize,
    pub(super) has_header: bool,
    /// The first record's board counts up, as a header of numbers does.
    pub(super) may_be_header: bool,
}

/// The lines that have arrived so far, each with its number.
pub(super) struct Head<'a> {
    lines: Vec<(usize, &'a str)>,
    /// No more lines will be looked at.
    is_whole: bool,
    /// What Excel's `sep=` line says.
    stated: Option<u8>,
    columns: &'a Columns,
    is_board: &'a dyn Fn(&str) -> bool,
}

impl<'a> Head<'a> {
    /// `text` has LF after each line. `is_whole` says that no more of it will be shown.
    pub(super) fn new(
        text: &'a str,
        is_whole: bool,
        columns: &'a Columns,
        is_board: &'a dyn Fn(&str) -> bool,
    ) -> Self {
        let lines = (1..).zip(text.split_inclusive('\n'));
        let lines = lines.filter(|(_, line)| is_whole || line.ends_with('\n'));
        let lines = lines.map(|(number, line)| (number, line.trim_end_matches('\n')));
        let lines = lines.skip_while(|(_, line)| line.trim().is_empty() || is_comment(line));
        let mut lines: Vec<_> = lines.take(MOST_LINES).collect();
        let is_whole = is_whole || lines.len() == MOST_LINES;
        let stated = lines.first().and_then(|(_, line)| stated_delimiter(line));
        lines.drain(..usize::from(stated.is_some()));
        Self { lines, is_whole, stated, columns, is_board }
    }

    /// `None` asks for more lines. That happens only before any line that could be answered.
    pub(super) fn dialect(&self) -> Option<Dialect> {
        let is_told = self.columns.specs().next().is_some();
        let free = Dialect::Free { header: None };
        let Some(&(first, _)) = self.lines.first() else { return self.is_whole.then_some(free) };
        let marks = self.lines.iter().flat_map(|(_, line)| line.chars());
        let opening: String = marks.filter(|c| !c.is_whitespace()).take(3).collect();
        match opening.strip_prefix('[').unwrap_or(&opening) {
            "" | "{" if !self.is_whole => return None,
            opening if opening.starts_with(if is_told { "{" } else { "{\"" }) => {
                return Some(Dialect::Json);
            }
            _ => {}
        }
        // Most inputs are bare boards, and need no parser.
        let has_names = |(_, line): &(usize, &str)| {
            let line = line.to_ascii_lowercase();
            ["board", "tiles", "id"].iter().any(|name| line.contains(name))
        };
        if !is_told && !self.columns.header && !self.lines.iter().any(has_names) {
            return Some(free);
        }
        let readings: Vec<_> = self.readings().collect();
        let headed = readings.iter().flat_map(|(delimiter, rows)| {
            let is_header = |&at: &usize| self.names_columns(*delimiter, &rows[at].to_names());
            let at = (0..rows.len().min(MOST_TRIED)).find(is_header)?;
            Some((*delimiter, &rows[at], &rows[at + 1..]))
        });
        for (delimiter, header, rows) in headed {
            let is_titled = || self.lines.iter().take_while(|(line, _)| *line < header.line);
            if !is_told && !is_titled().all(|(_, line)| self.is_title(line)) {
                continue;
            } else if rows.is_empty() && !self.is_whole {
                return None;
            } else if is_told || self.is_table(delimiter, header, rows) {
                return Some(delimited(delimiter, header.line, true));
            }
        }
        if !is_told && !self.columns.header {
            return Some(free);
        }
        if !is_told {
            let holds_boards = |(_, rows): &&(u8, Vec<Fields>)| {
                let is_wide = |header: &Fields| header.spans.len() > 4;
                let Some((header, rows)) = rows.split_first() else { return false };
                is_wide(header) && self.tried(Some(header), rows).any(|found| found)
            };
            return match readings.iter().find(holds_boards) {
                Some((delimiter, rows)) => Some(delimited(*delimiter, rows[0].line, true)),
                None if self.lines.len() == 1 && !self.is_whole => None,
                None => Some(Dialect::Free { header: Some(first) }),
            };
        }
        let has_board = |(_, rows): &&(u8, Vec<Fields>)| self.tried(None, rows).any(|found| found);
        match readings.iter().find(has_board).or(readings.first()) {
            Some((delimiter, rows)) if !rows.is_empty() => self.by_positions(*delimiter, rows),
            _ => self.is_whole.then(|| delimited(b',', first, false)),
        }
    }

    /// Where some first record has a board, as a SPEC, for text that could not be read without one.
    pub(super) fn likely_column(&self) -> Option<String> {
        /// A wider line is no record with a few columns to spare.
        const WIDEST: usize = 64;
        let in_row = |above: Option<&Fields>, row: &Fields| {
            let width = Some(row.spans.len()).filter(|width| (2..=WIDEST).contains(width))?;
            let lengths = [1, 36, 25, 16, 9].into_iter().filter(|&length| length < width);
            let mut ranges =
                lengths.flat_map(|length| (0..=width - length).map(move |at| at..at + length));
            let range = ranges.find(|range| {
                let text =
                    range.clone().map(|index| row.value(index)).collect::<Vec<_>>().join(" ");
                text.len() > 4 && (self.is_board)(&text)
            })?;
            let name = above.filter(|above| range.len() == 1 && above.spans.len() == width);
            let name =
                name.map(|above| above.value(range.start).trim()).filter(|name| starts_word(name));
            Some(name.map_or(
                Spec::Positions(range.start + 1, Some(range.end)).to_string(),
                str::to_owned,
            ))
        };
        self.readings().find_map(|(_, rows)| {
            (0..rows.len().min(3))
                .find_map(|at| in_row(at.checked_sub(1).map(|at| &rows[at]), &rows[at]))
        })
    }

    /// The records of the lines, under each delimiter that they hold.
    fn readings(&self) -> impl Iterator<Item = (u8, Vec<Fields>)> {
        let is_held = |byte: &u8| self.lines.iter().any(|(_, line)| line.as_bytes().contains(byte));
        let (held, absent): (Vec<u8>, Vec<u8>) = DELIMITERS.into_iter().partition(is_held);
        // A delimiter that no line holds reads them as one column.
        let tried = held.into_iter().chain(absent.into_iter().take(1)).collect();
        let tried = self.stated.map_or(tried, |stated| vec![stated]);
        tried.into_iter().map(|delimiter| {
            let mut splitter = Splitter::new(delimiter);
            let rows = self.lines.iter().filter_map(|&(number, line)| splitter.push(number, line));
            (delimiter, rows.collect())
        })
    }

    /// Whether `names` has a name that the caller gave or, without any, one that tables have.
    fn names_columns(&self, delimiter: u8, names: &[String]) -> bool {
        let is_found =
            |spec: &Spec| matches!(spec, Spec::Name(name) if find(names, name).is_some());
        // `board = [1, 2, 3, 0]` is a board with a label.
        let is_label =
            delimiter == b' ' && names.iter().any(|name| name.starts_with(['=', ':', '[']));
        self.columns.specs().any(is_found) || (announces_table(names) && !is_label)
    }

    fn is_title(&self, line: &str) -> bool {
        let line = line.trim_start_matches([' ', '\t', ',', ';', '"']);
        line.is_empty() || is_comment(line) || (starts_word(line) && !(self.is_board)(line))
    }

    /// Whether a line that could be a header is one, and not a title such as `The first board`.
    fn is_table(&self, delimiter: u8, header: &Fields, rows: &[Fields]) -> bool {
        let names = header.to_names().iter().filter(|name| !name.is_empty()).count();
        let is_as_wide = |row: &Fields| {
            // A row of tiles under a title is as wide too, but has only short fields.
            row.spans.len() == header.spans.len()
                && row.spans.iter().any(|span| span.value.len() > 2)
        };
        match (names, delimiter) {
            (1, _) => !rows.is_empty() && self.tried(Some(header), rows).all(|found| found),
            (_, b' ') => self.tried(Some(header), rows).any(|found| found),
            _ => rows.first().is_none_or(is_as_wide) || self.tried(Some(header), rows).any(|x| x),
        }
    }

    /// For each of the first `rows`, whether it has a board where `header` and the caller put it.
    fn tried(&self, header: Option<&Fields>, rows: &[Fields]) -> impl Iterator<Item = bool> {
        let mut table = Table::new(self.columns, header.map(Fields::to_names));
        let records = rows.iter().take(MOST_TRIED).map(move |row| table.record(row.clone()));
        records.map(|record| self.has_board(&record))
    }

    fn has_board(&self, record: &Record) -> bool {
        // One digit is a board of one cell, and also any cell of a larger one.
        record.board().is_ok_and(|part| part.text().len() > 2 && (self.is_board)(part.text()))
    }

    /// Finds the header, if there is one, of a table whose columns no line names.
    fn by_positions(&self, delimiter: u8, rows: &[Fields]) -> Option<Dialect> {
        let is_named = self.columns.specs().any(|spec| matches!(spec, Spec::Name(_)));
        if self.columns.header || is_named {
            return Some(delimited(delimiter, rows[0].line, true));
        }
        let mut table = Table::new(self.columns, None);
        let records: Vec<_> = rows.iter().map(|row| table.record(row.clone())).collect();
        let is_words = |record: &&Record| {
            starts_word(&record.fields.values)
                && record.board().ok().is_none_or(|part| starts_word(part.text()))
                && !self.has_board(record)
        };
        let at = records.iter().take_while(is_words).count();
        let Some(first) = records.get(at) else {
            return self.is_whole.then(|| delimited(delimiter, rows[0].line, false));
        };
        // A spreadsheet pads a title to the table's width.
        let names = |row: &Fields| row.to_names().iter().filter(|name| !name.is_empty()).count();
        let is_header = |row: &Fields| {
            row.spans.len() == rows[at].spans.len() && 2 * names(row) >= row.spans.len()
        };
        if at > 0 && is_header(&rows[at - 1]) {
            return Some(delimited(delimiter, rows[at - 1].line, true));
        }
        // `0,1,2,3,length` is a header, if a number stands under its word.
        let counts_up = first.board().is_ok_and(|part| counts_up(part.text()));
        let is_word = |&index: &usize| starts_word(rows[at].value(index));
        let mut words = (0..rows[at].spans.len()).filter(is_word).peekable();
        if counts_up && words.peek().is_some() && at + 1 == rows.len() && !self.is_whole {
            return None;
        }
        let is_number = |row: &Fields, index| number(row.value(index)).is_some();
        let below = rows.get(at + 1).filter(|_| counts_up);
        let has_header = below.is_some_and(|below| words.any(|index| is_number(below, index)));
        let (start, may_be_header) = (first.line(), counts_up && !has_header);
        Some(Dialect::Delimited(Delimited { delimiter, start, has_header, may_be_header }))
    }
}

fn delimited(delimiter: u8, start: usize, has_header: bool) -> Dialect {
    Dialect::Delimited(Delimited { delimiter, start, has_header, may_be_header: false })
}

pub(super) fn stated_delimiter(line: &str) -> Option<u8> {
    match line.trim_matches('"').strip_prefix("sep=")?.as_bytes() {
        &[delimiter] if delimiter != b'"' => Some(delimiter),
        _ => None,
    }
}

fn starts_word(text: &str) -> bool {
    text.trim_start().starts_with(char::is_alphabetic)
}

/// The value of `word`, whose digits may be full-width.
fn number(word: &str) -> Option<f64> {
    let narrow = |c| {
        if ('０'..='９').contains(&c) {
            (c as u32 - '０' as u32) as u8 + b'0'
        } else {
            u8::try_from(c).unwrap_or(0)
        }
    };
    word.trim().chars().map(|c| char::from(narrow(c))).collect::<String>().parse().ok()
}

/// Whether `text` is several numbers, each one more than the last.
fn counts_up(text: &str) -> bool {
    let numbers: Option<Vec<f64>> = text.split(' ').map(number).collect();
    let is_next = |pair: &[f64]| pair[1] - pair[0] == 1.0;
    numbers.is_some_and(|numbers| numbers.len() > 1 && numbers.windows(2).all(is_next))
}
