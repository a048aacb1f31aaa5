//! Making lines into [fragments](Fragment).

use super::doubts;
use super::fragment::{BoardDraft, Fragment};
use super::labels::Role;
use super::lists::Lists;
use super::options::ReadOptions;
use super::passage::{Passage, TextPlace};
use super::row::split_rows;
use super::size::game_id;
use super::{prose, respell};
use crate::ReadError;
use crate::text::Line;

/// Reads lines one by one, remembering only the brackets that they leave open.
#[derive(Debug, Default)]
pub(super) struct Scanner {
    lists: Lists,
    /// The doubts about the first comment that could be a row, until they are taken.
    comment_doubts: Vec<ReadError>,
    has_doubted: bool,
}

impl Scanner {
    /// Adds the fragments that `line` completes. Returns whether the line was a gap: blank, or a rule.
    pub(super) fn read(
        &mut self,
        line: Line,
        options: &ReadOptions,
        fragments: &mut Vec<Fragment>,
    ) -> bool {
        let blank = options.blank_word();
        let is_plain = |byte: u8| matches!(byte, b'0'..=b'9' | b' ' | b',' | b'/' | b'\t');
        if !self.lists.is_open() && line.text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            let place = TextPlace::whole(Passage::new(line.number, line.text.to_owned()));
            return read_cells(&place, blank).map(|fragment| fragments.push(fragment)).is_none();
        }
        let unwrapped = respell::without_wrapping(line.text).filter(|_| !self.lists.is_open());
        let line = Line { text: unwrapped.as_deref().unwrap_or(line.text), ..line };
        if let Some(role) = Role::of_line(line.text).filter(|_| !self.lists.is_open()) {
            fragments.push(Fragment::Label(role));
            return false;
        }
        // In JSON a `#` within a string is no comment.
        let is_json = line.text.contains("\":");
        let text = if is_json { line.text } else { prose::without_comment(line.text, blank) };
        let is_comment = text.len() < line.text.len() && text.trim().is_empty();
        if !self.has_doubted
            && let Some(doubts) = doubts::comment_as_row(line, text.len())
        {
            (self.comment_doubts, self.has_doubted) = (doubts.into(), true);
        }
        let text = prose::boxes_as_bars(text)
            .filter(|_| !self.lists.is_open())
            .unwrap_or_else(|| with_plain_strokes(text, blank));
        if self.lists.is_broken_off_by(&text) {
            fragments.extend(self.lists.abandon());
        }
        let mut place = TextPlace::whole(Passage::new(line.number, text));
        if self.lists.is_open() {
            self.lists.read(&place, options, fragments);
            return false;
        }
        if prose::is_decoration(place.text()) {
            return true;
        }
        let (label, cells) = place.text().split_at(prose::label_length(place.text(), blank));
        fragments.extend(Role::of_prefix(label).map(Fragment::Label));
        let start = label.len();
        if let Some(cells) = respell::as_numbers(cells).filter(|_| blank != Some("-")) {
            place = TextPlace::whole(Passage::new(line.number, format!("{label}{cells}")));
        }
        place.span.start = start;
        if let Some((sides, length)) = game_id(place.text()) {
            let cells = place.at(place.span.start + length..place.span.end);
            let size = place.at(place.span.start..cells.span.start - 1);
            fragments.push(match read_cells(&cells, blank) {
                Some(fragment) => fragment.complete(Some((sides, size))),
                None => Fragment::Text(place),
            });
        } else if prose::is_text(place.text(), blank) {
            fragments.push(Fragment::Text(place));
        } else if place.text().contains(prose::BRACKETS) {
            self.lists.read(&place, options, fragments);
        } else {
            return read_cells(&place, blank).map(|fragment| fragments.push(fragment)).is_none()
                && !is_comment;
        }
        false
    }

    /// The doubts about the lines up to this one.
    pub(super) fn take_doubts(&mut self, line: usize) -> Vec<ReadError> {
        let is_due = self.comment_doubts.first().is_some_and(|doubt| doubt.line() <= line);
        if is_due { std::mem::take(&mut self.comment_doubts) } else { Vec::new() }
    }

    pub(super) fn is_in_list(&self) -> bool {
        self.lists.is_open()
    }

    /// Whether the lines to come are the rest of something that was refused.
    pub(super) fn has_given_up(&self) -> bool {
        self.lists.is_over_limit()
    }

    /// Adds the fault of a list that the input's end leaves open.
    pub(super) fn finish(&mut self, fragments: &mut Vec<Fragment>) {
        fragments.extend(self.lists.abandon());
    }
}

/// What text without brackets holds, if anything.
fn read_cells(place: &TextPlace, blank: Option<&str>) -> Option<Fragment> {
    Some(match split_rows(place, blank) {
        Ok(rows) if rows.is_empty() => return None,
        // `1 0 2/` is how a board of one row is told from a flat list.
        Ok(rows) if place.text().trim_end().ends_with('/') => {
            Fragment::Whole(BoardDraft::of_rows(rows))
        }
        Ok(rows) => Fragment::of_rows(rows),
        Err(error) => Fragment::fault(error),
    })
}

/// `text` with the upright strokes of a drawing as `|`, and its dot as `.`.
fn with_plain_strokes(text: &str, blank: Option<&str>) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let plain = |character| match character {
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => '|',
        '·' if blank != Some("·") => '.',
        other => other,
    };
    text.chars().map(plain).collect()
}
