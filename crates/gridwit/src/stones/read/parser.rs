//! The state of reading grids, and the looks ahead that headers and rows share.

use std::io::BufRead;
use std::ops::Range;

use super::Alphabet;
use super::segments::{Segment, Segments};
use crate::ReadError;

/// A blank line that ended a grid with no size line. It may have been meant as mere spacing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Break {
    pub(super) line: usize,
    /// The width of the grid above it.
    pub(super) columns: usize,
}

/// Reads one grid after another. It looks one line ahead.
#[derive(Debug)]
pub(in crate::stones) struct GridParser<R> {
    pub(super) alphabet: Alphabet,
    pub(super) segments: Segments<R>,
    pub(super) notes: Vec<String>,
    pub(super) doubts: Vec<ReadError>,
    /// How many grids have been begun, and the line on which the latest was.
    pub(super) begun: usize,
    pub(super) began_at: Option<usize>,
    /// How many grids the input's first line promises, and that line.
    pub(super) promised: Option<(usize, usize)>,
    /// Where the previous grid ended, if only a blank line showed that.
    pub(super) last_break: Option<Break>,
    pub(super) noted_a_break: bool,
    /// The input passed a limit, and may have no end to skip to, so no more of it is read.
    pub(super) given_up: bool,
    /// The limit that was passed while skipping a bad grid, until it has been reported.
    pub(super) last_fault: Option<ReadError>,
}

impl<R: BufRead> GridParser<R> {
    pub(in crate::stones) fn new(input: R, alphabet: Alphabet) -> Self {
        Self {
            alphabet,
            segments: Segments::new(input),
            notes: Vec::new(),
            doubts: Vec::new(),
            begun: 0,
            began_at: None,
            promised: None,
            last_break: None,
            noted_a_break: false,
            given_up: false,
            last_fault: None,
        }
    }

    pub(in crate::stones) fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Takes the next line that is not blank if it holds just `N` numbers.
    pub(in crate::stones) fn take_numbers<const N: usize>(
        &mut self,
    ) -> Result<Option<[usize; N]>, ReadError> {
        let span = self.next_text()?;
        let numbers = span.and_then(|span| self.numbers(span)?.try_into().ok());
        Ok(numbers.inspect(|_| self.segments.advance()))
    }

    /// A fault in the segment that comes next.
    pub(in crate::stones) fn error_ahead(&mut self, message: impl Into<String>) -> ReadError {
        match self.segments.peek(&self.alphabet) {
            Ok(Segment::Text { span, .. }) => self.segments.line().error(span, message),
            Ok(_) => ReadError::at_line(self.segments.line().number, message),
            Err(error) => error,
        }
    }

    /// Goes on to the next segment of text, without taking it.
    pub(super) fn next_text(&mut self) -> Result<Option<Range<usize>>, ReadError> {
        loop {
            match self.segments.peek(&self.alphabet)? {
                Segment::Text { span, .. } => return Ok(Some(span)),
                Segment::End => return Ok(None),
                Segment::Blank | Segment::Close => self.segments.advance(),
            }
        }
    }

    pub(super) fn text(&self, span: Range<usize>) -> &str {
        &self.segments.line().text[span]
    }

    /// The one or two numbers that are all that `span` holds.
    pub(super) fn numbers(&self, span: Range<usize>) -> Option<Vec<usize>> {
        let text = self.text(span);
        let is_gap =
            |character: char| character.is_whitespace() || ",;\"'()xX×".contains(character);
        if !text.trim_start_matches([' ', '\t', '"', '\'', '(']).starts_with(char::is_numeric) {
            return None;
        }
        let number = |word: &str| {
            word.bytes()
                .all(|byte| byte.is_ascii_digit())
                .then(|| word.parse().unwrap_or(usize::MAX))
        };
        let words = text.split(is_gap).filter(|word| !word.is_empty());
        words.take(3).map(number).collect::<Option<Vec<_>>>().filter(|numbers| numbers.len() <= 2)
    }

    /// Like `numbers`, but not for what is likelier a row of digits.
    pub(super) fn size_line(&self, span: Range<usize>) -> Option<Vec<usize>> {
        let numbers = self.numbers(span.clone())?;
        let is_cell = |c: char| !c.is_ascii_digit() || c <= '1' || self.alphabet.names(c);
        let text = self.text(span);
        let reads_as_row = text.chars().all(is_cell)
            && (numbers.len() == 1 || text.matches(char::is_numeric).count() == 2)
            && !text.contains(['x', 'X', '×']);
        (!(self.alphabet.has_digits() && reads_as_row)).then_some(numbers)
    }
}
