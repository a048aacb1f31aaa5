//! What comes before a grid's rows: titles, a count of grids, a size line or a map's header.

use std::io::BufRead;
use std::ops::Range;

use super::alphabet::{ASK_FOR_FREE, free_digit, shape_fault};
use super::parser::GridParser;
use crate::{ReadError, Shape};

/// Skipped titles are noted while a grid has fewer notes than this.
const MOST_TITLES_NOTED: usize = 3;

/// What the lines before a grid say of it.
#[derive(Default)]
pub(super) struct Header {
    /// The shape, and the line that gives it.
    pub(super) size: Option<(Shape, usize)>,
    pub(super) is_map: bool,
    /// The numbers of a first line that is taken for a row of digits.
    pub(super) doubtful: Option<Vec<usize>>,
}

impl<R: BufRead> GridParser<R> {
    /// Reads up to a grid's first row.
    pub(super) fn read_header(&mut self) -> Result<Header, ReadError> {
        let mut header = Header::default();
        // A lone number is a square's side, or, before a size line, the number of grids.
        let mut lone = None;
        while let Some(span) = self.next_text()? {
            let line = self.segments.line().number;
            let text = self.text(span.clone()).trim();
            if text.starts_with("type ") && text.ends_with("octile") {
                self.began_at.get_or_insert(line);
                return self.read_map_header();
            }
            if self.alphabet.is_words(text) {
                if !is_comment(text) && self.notes.len() < MOST_TITLES_NOTED {
                    self.notes.push(format!("line {line} was skipped as a title"));
                }
                self.segments.advance();
                continue;
            }
            self.began_at.get_or_insert(line);
            match self.size_line(span.clone()).as_deref() {
                Some(&[side]) if lone.is_none() && header.size.is_none() => {
                    lone = Some((side, line, self.shape(side, side, span)));
                }
                Some(&[rows, columns]) if header.size.is_none() => {
                    if self.begun == 0 {
                        self.promised = lone.take().map(|(count, line, _)| (count, line));
                    }
                    self.began_at = Some(line);
                    let shape = self.shape(rows, columns, span);
                    self.segments.advance();
                    header.size = Some((shape?, line));
                    continue;
                }
                _ => {
                    header.doubtful = self.numbers(span).filter(|_| header.size.is_none());
                    break;
                }
            }
            self.segments.advance();
        }
        if let Some((_, line, square)) = lone {
            if header.size.is_some() {
                return Err(ReadError::at_line(line, "only the first line may count the grids"));
            }
            header.size = Some((square?, line));
        }
        Ok(header)
    }

    /// Reads the four lines that begin a Moving AI map.
    fn read_map_header(&mut self) -> Result<Header, ReadError> {
        let (mut height, mut width) = (None, None);
        loop {
            self.segments.advance();
            let span = self.next_text()?.unwrap_or_default();
            let words: Vec<_> = self.text(span.clone()).split_whitespace().take(3).collect();
            match (&words[..], height, width) {
                (["height", number], None, _) if number.parse::<usize>().is_ok() => {
                    height = number.parse().ok();
                }
                (["width", number], _, None) if number.parse::<usize>().is_ok() => {
                    width = number.parse().ok();
                }
                (["map"], Some(height), Some(width)) => {
                    let size = (self.shape(height, width, span)?, self.began_at.unwrap_or(1));
                    self.segments.advance();
                    return Ok(Header { size: Some(size), is_map: true, doubtful: None });
                }
                _ => return Err(self.error_ahead("a map needs `height N`, `width N`, then `map`")),
            }
        }
    }

    fn shape(&self, rows: usize, columns: usize, span: Range<usize>) -> Result<Shape, ReadError> {
        Shape::new(rows, columns).map_err(|error| {
            let text = self.text(span.clone());
            let is_bits = text.chars().all(|c| c == '0' || c == '1' || self.alphabet.is_gap(c));
            let may_be_row = is_bits && (rows.min(columns) == 0 || rows == columns);
            if !(may_be_row && self.alphabet.asks_for_free()) {
                return shape_fault(self.segments.line(), span, error);
            }
            // A long row of bits reads as a huge number, which nobody meant as a size.
            let message = match rows.min(columns) {
                0 => format!("{error}; {ASK_FOR_FREE}"),
                _ => ASK_FOR_FREE.to_owned(),
            };
            self.segments.line().error(span, message).with_cure(free_digit())
        })
    }
}

/// Whether a line of words is a comment, which may stand among rows, rather than a title.
pub(super) fn is_comment(words: &str) -> bool {
    words.trim_start().starts_with(['#', '/'])
}
