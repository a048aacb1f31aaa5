//! A stretch of a line that remembers its place, and what it looks like.

use std::ops::Range;
use std::sync::Arc;

use crate::ReadError;
use crate::blocks::Board;
use crate::text::Line;

/// How many characters lie between two of a long line's milestones.
const STRIDE: usize = 1024;

#[derive(Debug)]
struct Whole {
    text: String,
    /// The byte at each further `STRIDE` characters, so that no fault counts the whole line.
    milestones: Vec<usize>,
}

/// Part of a line. It outlives the line's buffer, so that a fault can be shown later.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub(super) line: usize,
    whole: Arc<Whole>,
    span: Range<usize>,
}

impl Word {
    pub(super) fn of(line: Line) -> Self {
        let milestones = line.text.char_indices().step_by(STRIDE).skip(1).map(|(at, _)| at);
        let whole = Arc::new(Whole { text: line.text.into(), milestones: milestones.collect() });
        Self { line: line.number, whole, span: 0..line.text.len() }
    }

    pub(super) fn text(&self) -> &str {
        &self.whole.text[self.span.clone()]
    }

    pub(super) fn error(&self, message: impl Into<String>) -> ReadError {
        let Whole { text, milestones } = &*self.whole;
        let passed = milestones.partition_point(|&at| at <= self.span.start);
        let counted = (milestones[..passed].last().copied().unwrap_or(0), passed * STRIDE);
        Line { number: self.line, text, counted }.error(self.span.clone(), message)
    }

    /// The word for `part`, which must be a slice of this one's text.
    pub(super) fn part(&self, part: &str) -> Self {
        let start = part.as_ptr().addr() - self.whole.text.as_ptr().addr();
        Self { line: self.line, whole: self.whole.clone(), span: start..start + part.len() }
    }

    /// Without the spaces and quotes around it.
    pub(super) fn bare(&self) -> Self {
        self.part(self.text().trim_matches([' ', '"', '\'', '`']))
    }

    pub(super) fn is_quoted(&self) -> bool {
        self.whole.text[..self.span.start].ends_with(['"', '\''])
    }

    pub(super) fn characters(&self) -> impl Iterator<Item = Self> {
        self.text().split_inclusive(|_| true).map(|character| self.part(character))
    }
}

/// The digits of a number that a tile could have, from `7`, `07` or NumPy's `7.` and `7.0`.
pub(super) fn tile_number(text: &str) -> Option<&str> {
    let digits = text.strip_suffix(".0").or(text.strip_suffix('.')).unwrap_or(text);
    let is_small = digits.parse::<usize>().is_ok_and(|number| number <= Board::MAX_SIDE.pow(2));
    let is_number = is_small && digits.len() <= 4 && !digits.starts_with('+');
    is_number.then(|| &digits[digits.bytes().position(|d| d != b'0').unwrap_or(digits.len() - 1)..])
}

/// Whether `text`, between separators, is one cell.
pub(super) fn is_cell(text: &str) -> bool {
    text.chars().nth(1).is_none() || tile_number(text).is_some() || is_nothing(text)
}

/// Whether `text` is what a program or a spreadsheet writes where there is nothing.
pub(super) fn is_nothing(text: &str) -> bool {
    matches!(text, "" | "null" | "None" | "__")
}

/// Whether `character` is a letter but no capital. Titles have such letters, and few boards do.
pub(super) fn is_small_letter(character: char) -> bool {
    character.is_alphabetic() && !character.is_uppercase() && !matches!(character, 'o' | 'x')
}

/// Whether `text` holds a word of some language, to judge by its letters.
pub(super) fn has_word(text: &str) -> bool {
    text.split(|character: char| !character.is_alphabetic()).any(|word| {
        let mut small = word.chars().filter(|&letter| is_small_letter(letter));
        small.next().is_some_and(|first| small.any(|other| other != first))
    })
}
