//! PDDL's s-expressions, each with its place in the text.

use std::io::BufRead;
use std::ops::Range;

use crate::ReadError;
use crate::text::{Line, Lines};

/// A 256x256 problem takes about 12 MB.
const LARGEST_TEXT: usize = 64 << 20;
/// No problem or plan nests nearly this deep.
const DEEPEST: usize = 32;

/// Bytes of one line, which counts from 1.
#[derive(Clone, Debug)]
pub(super) struct Place {
    line: usize,
    span: Range<usize>,
}

/// A word, or a list in brackets. A list's place is that of its opening bracket.
pub(super) struct Expression {
    pub(super) place: Place,
    pub(super) items: Option<Vec<Expression>>,
}

/// The lines that expressions point into.
pub(super) struct Text(Vec<String>);

impl Text {
    /// Reads to the end. Comments begin with `;`.
    pub(super) fn read(input: impl BufRead) -> Result<(Self, Vec<Expression>), ReadError> {
        let (mut lines, mut text) = (Lines::new(input, LARGEST_TEXT), Self(Vec::new()));
        let (mut open, mut items) = (Vec::<(Place, Vec<Expression>)>::new(), Vec::new());
        let mut size = 0;
        loop {
            // A read that times out is only a pause.
            while !lines.is_ready() {
                lines.read_more()?;
            }
            let Some(line) = lines.next_line()? else { break };
            size += line.text.len() + size_of::<String>();
            let code = line.text.split(';').next().unwrap_or_default();
            for span in tokens(code) {
                let place = Place { line: line.number, span: span.clone() };
                match &code[span.clone()] {
                    "(" if open.len() == DEEPEST => {
                        return Err(line.error(span, "brackets are nested too deeply"));
                    }
                    "(" => open.push((place, std::mem::take(&mut items))),
                    ")" => {
                        let unopened = || line.error(span, "this bracket closes nothing");
                        let (place, outer) = open.pop().ok_or_else(unopened)?;
                        let inner = std::mem::replace(&mut items, outer);
                        items.push(Expression { place, items: Some(inner) });
                    }
                    _ => items.push(Expression { place, items: None }),
                }
                size += 1;
            }
            if size > LARGEST_TEXT {
                let message = format!("the text is over the limit of {} MiB", LARGEST_TEXT >> 20);
                return Err(ReadError::at_line(line.number, message));
            }
            text.0.push(line.text.to_owned());
        }
        match open.pop() {
            Some((place, _)) => Err(text.error(&place, "this bracket is never closed")),
            None => Ok((text, items)),
        }
    }

    pub(super) fn error(&self, place: &Place, message: impl Into<String>) -> ReadError {
        Line::new(place.line, &self.0[place.line - 1]).error(place.span.clone(), message)
    }

    /// The word as it was written, unless it is a list.
    pub(super) fn word(&self, Expression { place, items }: &Expression) -> Option<&str> {
        items.is_none().then(|| &self.0[place.line - 1][place.span.clone()])
    }

    /// A list's first word, in lower case since PDDL ignores case, and the items after it.
    pub(super) fn form<'a>(&self, list: &'a Expression) -> Option<(String, &'a [Expression])> {
        let (head, rest) = list.items.as_ref()?.split_first()?;
        Some((self.word(head)?.to_ascii_lowercase(), rest))
    }

    /// The name of an object, in lower case.
    pub(super) fn name(&self, word: &Expression) -> Result<String, ReadError> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        let name = self.word(word).filter(|name| name.bytes().all(is_plain));
        let fault = || self.error(&word.place, "expected a name of letters, digits, - and _");
        name.map(str::to_ascii_lowercase).ok_or_else(fault)
    }
}

/// The brackets and the words of a line.
fn tokens(code: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + code[end..].find(|c: char| !c.is_whitespace())?;
        let length = code[start..].find(|c: char| c.is_whitespace() || c == '(' || c == ')');
        end = length.map_or(code.len(), |length| start + length.max(1));
        Some(start..end)
    })
}
