//! Finding the moves in what a program or a person wrote around them.
//!
//! Comments, fences and labels are left out. Where one label says that the moves follow, as
//! gridwit's own `Moves:` does, all else is a report on them and is left out too.

use std::ops::Range;

use super::super::labels;
use super::words::{DIRECTION_WORDS, starts_with_direction};
use crate::ReadError;
use crate::text::{Line, Lines};

/// A label with one of these says that the moves follow.
const MOVES_WORDS: [&str; 11] = [
    "moves",
    "solution",
    "path",
    "answer",
    "plan",
    "actions",
    "steps",
    "route",
    "directions",
    "sequence",
    "output",
];
/// A label with one of these, and a number, heads one move of a list.
const ITEM_WORDS: [&str; 4] = ["move", "step", "row", "phase"];
const LONGEST_LABEL: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Bare,
    /// The label announces the moves, and some follow it on its line.
    Moves,
    /// Nothing follows the label, or it is such as `Step 2:`.
    Heading,
    /// The label heads one number, such as a cost or a time.
    Figure,
    /// The same, where that number may be a tile: `Moves: 5`.
    MovesFigure,
    Other,
}

/// Gives `visit` each part of `text` that should hold only moves.
pub(super) fn for_each(
    text: &str,
    mut visit: impl FnMut(Line, Range<usize>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let (mut announced, mut others) = (None, 0);
    if text.contains([':', '=', '：', '＝']) {
        for_each_line(text, |line, kind, span| {
            others +=
                usize::from(!matches!(kind, Kind::Figure | Kind::MovesFigure) && !span.is_empty());
            match (kind, &announced) {
                (Kind::Moves, None) => announced = Some((line.number, line.text[span].to_owned())),
                (Kind::Moves, Some((first, moves))) if *moves != line.text[span.clone()] => {
                    let message = format!("line {first} has given other moves already: keep one");
                    return Err(line.error(span, message));
                }
                _ => {}
            }
            Ok(())
        })?;
    }
    let (announced, mut is_within) = (announced.map(|(line, _)| line), false);
    for_each_line(text, |line, kind, span| {
        is_within = match announced {
            None => kind != Kind::Figure && (kind != Kind::MovesFigure || others == 0),
            Some(first) if first == line.number => true,
            Some(_) => is_within && kind == Kind::Bare && !is_prose(&line.text[span.clone()]),
        };
        if is_within { visit(line, span) } else { Ok(()) }
    })
}

/// Gives `visit` each line, with the span that is left without its label and its comment.
fn for_each_line(
    text: &str,
    mut visit: impl FnMut(Line, Kind, Range<usize>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut lines = Lines::new(text.as_bytes(), usize::MAX);
    while let Some(line) = lines.next_line()? {
        let text = without_comment(line.text).trim_end();
        let (kind, start) = label(text).unwrap_or((Kind::Bare, 0));
        visit(line, kind, text.len() - text[start..].trim_start().len()..text.len())?;
    }
    Ok(())
}

fn without_comment(line: &str) -> &str {
    let is_fence = |fence| line.trim_start().starts_with(fence) && line.matches(fence).count() == 1;
    if is_fence("```") || is_fence("~~~") {
        return "";
    }
    let line = line.split('#').next().unwrap_or(line);
    match line.split_once("//") {
        // In `RD//LU` the slashes only part the moves.
        Some((before, after)) if !before.ends_with(|c| c != ' ') || !is_letters(after) => before,
        _ => line,
    }
}

/// The kind of label with which `text` begins, and its length.
fn label(text: &str) -> Option<(Kind, usize)> {
    let end = text.bytes().take(LONGEST_LABEL).position(|byte| matches!(byte, b':' | b'='))?;
    let (label, value) = (&text[..end], &text[end + 1..]);
    let words = labels::words(label);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&&**word));
    // What may be moves, even mistyped ones, is never dropped as a label.
    let is_capitals = !label.contains(|c: char| c.is_alphabetic() && !c.is_ascii_uppercase());
    if value.starts_with('>')
        || has(&DIRECTION_WORDS)
        || words.iter().all(|word| is_letters(word))
        || label.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2 && is_letters(word))
        || (is_capitals && !has(&MOVES_WORDS) && !has(&ITEM_WORDS))
    {
        return None;
    }
    let value = value.trim_matches(|c: char| c.is_whitespace() || "*_`".contains(c));
    let is_item = has(&ITEM_WORDS) && label.contains(|c: char| c.is_ascii_digit());
    let figure = value.trim_end_matches(|c: char| c.is_ascii_lowercase() && !"udlr".contains(c));
    let is_figure =
        figure.trim().parse::<f64>().is_ok() && figure.starts_with(|c: char| c.is_ascii_digit());
    let first = value.trim_start_matches(|c: char| !c.is_alphanumeric() && c.is_ascii());
    let has_moves = starts_with_direction(first) || !first.starts_with(char::is_alphabetic);
    let kind = match has(&MOVES_WORDS) {
        _ if value.is_empty() || is_item => Kind::Heading,
        true if is_figure => Kind::MovesFigure,
        false if is_figure => Kind::Figure,
        true if has_moves && !is_prose(value) => Kind::Moves,
        _ => Kind::Other,
    };
    Some((kind, end + 1))
}

fn is_letters(text: &str) -> bool {
    text.bytes().all(|byte| b"udlrUDLR/0123456789".contains(&byte))
}

/// Whether `text` is a sentence. A mistyped move or two is not.
fn is_prose(text: &str) -> bool {
    let is_word = |word: &&str| {
        word.len() >= 3
            && word.contains(char::is_lowercase)
            && !starts_with_direction(word)
            && !MOVES_WORDS.contains(word)
    };
    text.split(|c: char| !c.is_alphabetic()).filter(is_word).nth(1).is_some()
}
