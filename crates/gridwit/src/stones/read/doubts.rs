//! Rows that read as a grid, or fail to, and were likely meant otherwise.

use std::ops::Range;

use crate::text::Line;
use crate::{Cure, ReadError};

const ASK_FOR_SPACES: &str = "if spaces are free cells, say so";

/// The doubt about an input's first row, if it counts up as the names of columns do.
pub(super) fn row_as_header(line: Line, span: Range<usize>) -> Option<ReadError> {
    let text = Some(line.text.trim_start_matches([',', ';', '\t', '"']))
        .filter(|text| span.len() == line.text.len() && text.starts_with(['0', '1']))?;
    let names = text.split([',', ';', '\t', ' ', '"']).filter(|name| !name.is_empty());
    let first = usize::from(text.starts_with('1'));
    let counts_up = names.clone().zip(first..).all(|(name, next)| name.parse() == Ok(next));
    let message = "this line is read as a row; if it names the columns, say so";
    (counts_up && names.count() > 2)
        .then(|| line.error(span, message).with_cure(Cure::new("header")))
}

/// Watches for a maze whose free cells are spaces, which otherwise only part cells.
#[derive(Default)]
pub(super) struct Spacing {
    /// The first line that has a space.
    spaced: Option<usize>,
    has_dots: bool,
    /// The length and the indent of the first row.
    first: Option<(usize, usize)>,
    lengths_differ: bool,
    indents_differ: bool,
}

impl Spacing {
    /// Looks at the row in the bytes `span` of `line`.
    pub(super) fn meet(&mut self, line: Line, span: Range<usize>) {
        let row = &line.text[span];
        // Rows in a list or between slashes are spaced as their writer likes.
        let is_line = row.len() == line.text.len();
        let has_space = memchr::memchr(b' ', row.as_bytes()).is_some() && !row.contains([',', ';']);
        self.spaced = self.spaced.or(has_space.then_some(line.number));
        self.has_dots = self.has_dots || row.contains('.');
        let (length, indent) = (row.len(), row.len() - row.trim_start().len());
        let first = *self.first.get_or_insert((length, indent));
        self.lengths_differ |= first.0 != length || !is_line;
        self.indents_differ |= first.1 != indent;
    }

    fn suspect(&self) -> Option<usize> {
        self.spaced.filter(|_| !self.has_dots || (self.indents_differ && !self.lengths_differ))
    }

    /// `error` with the option that may mend it, if the spaces may be its cause.
    pub(super) fn explain(&self, error: ReadError) -> ReadError {
        if self.suspect().is_none() || error.cure().is_some() || error.is_over_limit() {
            return error;
        }
        let message = format!("{}; {ASK_FOR_SPACES}", error.message());
        error.reworded(message).with_cure(self.cure())
    }

    /// The doubt about a grid that was read.
    pub(super) fn doubt(&self) -> Option<ReadError> {
        let message = format!("spaces are not read as cells; {ASK_FOR_SPACES}");
        Some(ReadError::at_line(self.suspect()?, message).with_cure(self.cure()))
    }

    fn cure(&self) -> Cure {
        Cure::new("free").example(if self.has_dots { ". " } else { " " })
    }
}
