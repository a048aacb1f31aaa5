//! A fault in text, with its place.

use std::fmt;
use std::ops::Range;

use super::Cure;
use crate::runtime::memory::OutOfMemory;

/// How many bytes of the offending line are kept on each side of the place, and of the place itself.
const CONTEXT: usize = 100;

/// One line, without its ending, and with every character [folded](super::fold()).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) text: &'a str,
    /// The bytes and the characters of a prefix of `text`. Columns are counted from its end, so that
    /// many faults on one line do not each count the whole of it.
    pub(crate) counted: (usize, usize),
}

impl<'a> Line<'a> {
    pub(crate) fn new(number: usize, text: &'a str) -> Self {
        Self { number, text, counted: (0, 0) }
    }

    /// A fault in the bytes `span` of this line.
    pub(crate) fn error(&self, span: Range<usize>, message: impl Into<String>) -> ReadError {
        ReadError::new(self, span, message)
    }
}

/// Why text could not be read, and where.
///
/// ```
/// let error = "2,x".parse::<gridwit::Cell>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (1, 3));
/// assert_eq!(&error.excerpt()[error.span()], "x");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    message: String,
    line: usize,
    column: usize,
    excerpt: String,
    span: Range<usize>,
    cure: Option<Cure>,
    kind: FaultKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FaultKind {
    Malformed,
    OverLimit,
    OutOfMemory,
}

impl ReadError {
    /// A fault in the bytes `span` of `line`. The span is clamped to the text and widened to whole
    /// characters.
    #[cold]
    fn new(line: &Line, span: Range<usize>, message: impl Into<String>) -> Self {
        let text = line.text;
        let floor = |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let ceil = |at: usize| (at..=text.len()).find(|&at| text.is_char_boundary(at));
        let start = floor(span.start).unwrap_or(0);
        let end = ceil(span.end.clamp(start, start + CONTEXT)).unwrap_or(text.len());
        let from = floor(start.saturating_sub(CONTEXT)).unwrap_or(0);
        let to = ceil(end + CONTEXT).unwrap_or(text.len());
        let before = if from > 0 { "... " } else { "" };
        let after = if to < text.len() { " ..." } else { "" };
        let (bytes, characters) = if line.counted.0 <= start { line.counted } else { (0, 0) };
        Self(Box::new(Fault {
            message: message.into(),
            line: line.number,
            column: characters + text[bytes..start].chars().count() + 1,
            excerpt: format!("{before}{}{after}", &text[from..to]),
            span: before.len() + start - from..before.len() + end - from,
            cure: None,
            kind: FaultKind::Malformed,
        }))
    }

    /// A fault with no text to show, such as an input that ends too early.
    #[cold]
    #[doc(hidden)]
    pub fn at_line(line: usize, message: impl Into<String>) -> Self {
        Line::new(line.max(1), "").error(0..0, message)
    }

    /// The same fault, whose message ends by asking for what `cure` sets.
    #[doc(hidden)]
    pub fn with_cure(mut self, cure: Cure) -> Self {
        self.0.cure = Some(cure);
        self
    }

    /// The same fault in the bytes `span` of `text`, which is line `line` but for its first
    /// `indent` characters.
    #[doc(hidden)]
    pub fn moved(self, line: usize, indent: usize, text: &str, span: Range<usize>) -> Self {
        let Fault { message, cure, kind, .. } = *self.0;
        let moved = Line { number: line, text, counted: (0, indent) }.error(span, message);
        Self(Box::new(Fault { cure, kind, ..*moved.0 }))
    }

    /// Another fault at the same place.
    pub(crate) fn reworded(mut self, message: impl Into<String>) -> Self {
        (self.0.message, self.0.cure) = (message.into(), None);
        self
    }

    /// The same fault, as that of input which passed a limit and so may have no end to skip to.
    pub(crate) fn over_limit(mut self) -> Self {
        self.0.kind = FaultKind::OverLimit;
        self
    }

    pub(crate) fn is_over_limit(&self) -> bool {
        self.0.kind == FaultKind::OverLimit
    }

    /// The system refused the memory to hold what `line` brings.
    #[cold]
    pub(crate) fn out_of_memory(line: usize, OutOfMemory { needed }: OutOfMemory) -> Self {
        let megabytes = needed.div_ceil(1_000_000);
        let mut error =
            Self::at_line(line, format!("too little memory: {megabytes} MB are needed"));
        error.0.kind = FaultKind::OutOfMemory;
        error
    }

    /// Whether the text may be sound, and only the memory to hold it was lacking.
    pub fn is_out_of_memory(&self) -> bool {
        self.0.kind == FaultKind::OutOfMemory
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The reader's option that the message asks for, if it asks for one.
    pub fn cure(&self) -> Option<&Cure> {
        self.0.cure.as_ref()
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column of the fault, in characters from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The offending line, cut down to the fault's surroundings if it is long. It may be empty.
    pub fn excerpt(&self) -> &str {
        &self.0.excerpt
    }

    /// The bytes of [`excerpt`](Self::excerpt) that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line(), self.column(), self.message())
    }
}

impl std::error::Error for ReadError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let text = format!("{}?{}", "é".repeat(5000), "é".repeat(5000));
        let error = Line::new(3, &text).error(10_000..10_001, "bad");
        assert_eq!(error.to_string(), "line 3, column 5001: bad");
        assert_eq!(&error.excerpt()[error.span()], "?");
        assert!(error.excerpt().len() < 4 * CONTEXT);
    }

    #[test]
    fn any_span_becomes_whole_characters_of_the_excerpt() {
        for start in 0..9 {
            for end in 0..9 {
                let error = Line::new(1, "a│é").error(start..end, "bad");
                assert!(error.excerpt().get(error.span()).is_some(), "{start}..{end}");
            }
        }
    }
}
