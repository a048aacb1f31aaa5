//! The words in which moves are written, and whether the arrows among them are moves.

use std::ops::Range;

use super::super::passage::quoted;
use super::super::token::digits;
use crate::text::Line;
use crate::{Direction, ReadError};

/// In the order of [`Direction::ALL`], as are the arrows.
pub(super) const DIRECTION_WORDS: [&str; 4] = ["up", "down", "left", "right"];
const ARROWS: [[char; 2]; 4] = [['↑', '⬆'], ['↓', '⬇'], ['←', '⬅'], ['→', '➡']];

/// Numbers are `None` where they are too high for anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    /// A letter or a word, and its count.
    Named(Direction, Option<u32>),
    Arrow(Direction, Option<u32>),
    Number(Option<u32>),
    /// As in `5 moves`.
    Length(Option<u32>),
}

#[derive(Debug, Default)]
pub(super) struct Words {
    /// Digits after an arrow are its count, and not a tile.
    arrows_count: bool,
    /// The items of a numbered list so far.
    items: u32,
}

impl Words {
    pub(super) fn new(arrows_count: bool) -> Self {
        Self { arrows_count, items: 0 }
    }

    /// Gives `visit` each word in the bytes `span` of `line`.
    pub(super) fn read(
        &mut self,
        line: Line,
        span: Range<usize>,
        mut visit: impl FnMut(Word, Range<usize>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let text = &line.text[..span.end];
        let (mut at, mut is_quoted) = (span.start, false);
        while let Some(gap) = text[at..].find(|c| !is_gap(c)) {
            is_quoted ^= text[at..at + gap].matches('\'').count() % 2 == 1;
            let is_first = at == span.start && !text[at..at + gap].contains(['[', '(']);
            at += gap;
            let (word, length) = match direction(&text[at..]) {
                Some((direction, length, is_arrow)) => {
                    let rest =
                        if is_arrow && !self.arrows_count { "" } else { &text[at + length..] };
                    let number = leading_digits(rest);
                    let count = if number.is_empty() { Some(1) } else { digits(number) };
                    let word = if is_arrow { Word::Arrow } else { Word::Named };
                    (Some(word(direction, count)), length + number.len())
                }
                None => self
                    .number(&text[at..], is_first)
                    .map_err(|(length, message)| line.error(at..at + length, message))?,
            };
            word.map_or(Ok(()), |word| visit(word, at..at + length))?;
            at += length;
            if !is_quoted && text[at..].starts_with('\'') {
                let advice = "a prime is not read as the way back: write the opposite letter";
                return Err(line.error(at..at + 1, advice));
            }
        }
        Ok(())
    }

    /// The word and the length of the number with which `text` begins. A list's number is no word.
    fn number(
        &mut self,
        text: &str,
        is_first: bool,
    ) -> Result<(Option<Word>, usize), (usize, String)> {
        let written = leading_digits(text);
        let (number, rest) = (digits(written), &text[written.len()..]);
        if written.is_empty() {
            let word = text.split(is_gap).next().unwrap_or(text);
            let forms = "write U, D, L and R, their words, or the tiles' numbers";
            return Err((word.len(), format!("{} is not a move: {forms}", quoted(word))));
        }
        if let Some(item) = rest.strip_prefix(['.', ')', ':']) {
            let start = item.trim_start_matches([' ', '\t', '*', '_', '`']);
            let tile = leading_digits(start);
            // NumPy prints tiles as `1. 5.`, and a list of one is `1. 5`.
            let heads_tile = is_first
                && item.starts_with([' ', '\t'])
                && number == Some(self.items + 1)
                && !tile.is_empty()
                && start[tile.len()..].chars().all(|c| is_gap(c) && c != '.');
            let is_listed = number == Some(self.items + 1) || self.items > 0;
            if heads_tile || (is_listed && starts_with_direction(start)) {
                self.items += 1;
                return Ok((None, written.len() + 1));
            } else if rest.starts_with(':') && starts_with_direction(start) {
                return Ok((Some(Word::Length(number)), written.len() + 1));
            }
        }
        let after = rest.trim_start();
        let is_unit = |unit: &&str| {
            after.get(..unit.len()).is_some_and(|start| start.eq_ignore_ascii_case(unit))
        };
        if let Some(unit) = ["moves", "steps", "move", "step"].into_iter().find(is_unit) {
            return Ok((Some(Word::Length(number)), text.len() - after.len() + unit.len()));
        }
        let is_arrow = direction(rest).is_some_and(|(.., is_arrow)| is_arrow);
        match rest.starts_with(|c| !is_gap(c)) && (self.arrows_count || !is_arrow) {
            true => Err((written.len(), "a count goes after its letter, as in R2".into())),
            false => Ok((Some(Word::Number(number)), written.len())),
        }
    }
}

fn is_gap(character: char) -> bool {
    !character.is_ascii_alphanumeric()
        && (character.is_whitespace() || ",;.-[](){}\"'/|>=*_`•⇒⟶➔➜\u{fe0f}".contains(character))
}

fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

pub(super) fn starts_with_direction(text: &str) -> bool {
    direction(text).is_some()
}

/// The direction that `text` starts with, its length, and whether it is an arrow.
fn direction(text: &str) -> Option<(Direction, usize, bool)> {
    let first = text.chars().next()?;
    Direction::ALL.into_iter().find_map(|way| {
        if first.to_ascii_uppercase() != way.letter() {
            return ARROWS[way as usize].contains(&first).then(|| (way, first.len_utf8(), true));
        }
        let word = DIRECTION_WORDS[way as usize];
        let is_word = text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        Some((way, if is_word { word.len() } else { 1 }, false))
    })
}

/// Watches how arrows stand among the other words.
#[derive(Debug, Default)]
pub(super) struct ArrowUse {
    /// The last word, its line and its end.
    last: Option<(Word, usize, usize)>,
    /// The first arrow, and a fault that points at it.
    first: Option<(Direction, ReadError)>,
    differ: bool,
    /// Some pair of words lacks an arrow between them, or some arrow a word on each side.
    is_irregular: bool,
    named: usize,
    /// Arrows that repeat the word before them, as in `Up ↑`.
    echoes: usize,
}

impl ArrowUse {
    pub(super) fn meet(&mut self, word: Word, line: Line, span: Range<usize>) {
        match (self.last, word) {
            (_, Word::Length(_)) => return,
            (last, Word::Arrow(direction, _)) => {
                let message = "this arrow may be a move or only part two: \
                               write one between each pair of moves, or none";
                let first = self
                    .first
                    .get_or_insert_with(|| (direction, line.error(span.clone(), message)));
                self.differ |= first.0 != direction;
                self.is_irregular |= matches!(last, None | Some((Word::Arrow(..), ..)));
                self.echoes += usize::from(
                    matches!(last, Some((Word::Named(named, _), ..)) if named == direction),
                );
            }
            // The number is the length.
            (None | Some((Word::Arrow(..), ..)), _)
            | (Some((Word::Number(_), ..)), Word::Named(..)) => {}
            (Some((_, number, end)), _) => {
                self.is_irregular |= number == line.number && end < span.start;
            }
        }
        self.named += usize::from(matches!(word, Word::Named(..)));
        self.last = Some((word, line.number, span.end));
    }

    /// Whether the arrows are separators, and not moves.
    pub(super) fn are_separators(self) -> Result<bool, ReadError> {
        let Some((direction, doubt)) = self.first else { return Ok(false) };
        let ends_in_arrow = matches!(self.last, Some((Word::Arrow(..), ..)));
        if !self.differ && !self.is_irregular && !ends_in_arrow {
            return Ok(true);
        }
        let may_separate = !self.differ && direction == Direction::Right;
        match self.named > 0 && (may_separate || self.echoes == self.named) {
            true => Err(doubt),
            false => Ok(false),
        }
    }
}
