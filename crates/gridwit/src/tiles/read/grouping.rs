//! Walking through the fragments of an input, and grouping them into drafts of boards.

use super::doubts;
use super::extent::{self, Expectations, Extent};
use super::fragment::{BoardDraft, Fragment};
use super::heading::{self, Heading};
use super::labels::Role;
use super::lookahead::{Lookahead, NeedsInput};
use super::options::ReadOptions;
use super::passage::{TextPlace, quoted};
use super::pause;
use super::row::{Row, words};
use super::size::{MOST_CELLS, Sides, TOO_LARGE, checked};
use crate::ReadError;
use crate::tiles::Board;

/// What the next fragments turned out to be.
pub(super) enum Found {
    Draft(BoardDraft),
    /// A bad board, and the line where it began.
    Fault(usize, ReadError),
    /// Text that is no board, and a note that says what it was taken for.
    Skipped(String),
    /// What the next board is.
    Label(Role),
    /// Fragments were used up, with nothing to show yet.
    Nothing,
    End,
}

/// Groups fragments, by what it has learned of how the input is laid out.
#[derive(Clone, Debug, Default)]
pub(super) struct Grouper {
    pub(super) lookahead: Lookahead,
    /// If the last good board took one line: its cells if it was a flat list, and otherwise 0.
    last_one_line: Option<usize>,
    /// A size line that waits for its board.
    stated: Option<(Sides, TextPlace)>,
    /// The number of boards that the first line promised.
    promised: Option<(usize, TextPlace)>,
    /// The first line of text, if it came before any board.
    title: Option<TextPlace>,
    /// Some text before any board was a row of Klotski or Rush Hour.
    pub(super) has_letter_rows: bool,
    /// Boards so far, good and bad.
    boards: usize,
    /// Every row belongs to one board.
    undivided: bool,
    has_label: bool,
    finished: bool,
}

impl Grouper {
    /// A grouper for text that is one board, however its tiles repeat.
    pub(super) fn undivided() -> Self {
        Self { undivided: true, ..Self::default() }
    }

    /// Takes the next board off the lookahead. If that needs more input, nothing has changed.
    pub(super) fn next(&mut self, options: &ReadOptions) -> Result<Found, NeedsInput> {
        let found = match self.lookahead.fragment(0)? {
            Some(Fragment::Row(_)) => self.next_from_rows(options)?,
            _ => match self.lookahead.pop() {
                Some(Fragment::Whole(draft)) => Found::Draft(draft),
                Some(Fragment::Text(place)) => self.meet_text(place),
                Some(Fragment::Label(role)) => {
                    self.has_label = true;
                    Found::Label(role)
                }
                Some(Fragment::Fault(line, error)) => Found::Fault(line, error),
                Some(Fragment::Row(_)) | None => self.finish(),
            },
        };
        if matches!(found, Found::Draft(_) | Found::Fault(..)) {
            self.boards += 1;
        }
        Ok(match (found, self.stated.take()) {
            (Found::Draft(draft), Some(stated)) => {
                Found::Draft(BoardDraft { line: stated.1.line(), stated: Some(stated), ..draft })
            }
            (found @ (Found::Nothing | Found::Skipped(_) | Found::Label(_)), stated) => {
                self.stated = stated;
                found
            }
            (found, _) => found,
        })
    }

    /// Remembers how a good board was written, so that later ones need less look-ahead.
    pub(super) fn learn(&mut self, draft: &BoardDraft) {
        let (first, last) = (&draft.rows[0], &draft.rows[draft.rows.len() - 1]);
        self.last_one_line = match (draft.flat, first.place.line() == last.place.line()) {
            (true, _) => Some(first.width()),
            // Its rows share a line, so their width says nothing of the next flat list.
            (false, true) if !first.is_framed() => Some(0),
            (false, _) => None,
        };
    }

    /// Learns that the writer has paused at the end of a line. If the fragments so far, read as a whole
    /// input, end in a board that a pause may end, then [`next`](Self::next) reads them so.
    pub(super) fn meet_pause(&mut self, options: &ReadOptions) {
        let (mut trial, mut last) = (self.clone(), Found::End);
        trial.lookahead.paused = true;
        while let Ok(found) = trial.next(options)
            && !matches!(found, Found::End)
        {
            last = found;
        }
        if let Found::Draft(draft) = last {
            let is_first = trial.boards == 1 && trial.promised.is_none();
            self.lookahead.paused =
                pause::ends(draft, options, is_first, self.lookahead.blank_line_at_end);
        }
    }

    /// Ends the input after a fault that the rest of it would only repeat.
    pub(super) fn give_up(&mut self) {
        self.lookahead.close();
        self.finished = true;
    }

    fn known(&self, options: &ReadOptions) -> Expectations {
        let expected = self.stated.as_ref().map(|&(sides, _)| sides).or(options.expected_sides());
        let one_a_line = self.last_one_line.is_some() && self.stated.is_none();
        Expectations { expected, one_a_line, repeats: options.repeats || self.undivided }
    }

    fn next_from_rows(&mut self, options: &ReadOptions) -> Result<Found, NeedsInput> {
        let (lookahead, known) = (&self.lookahead, self.known(options));
        let Some(first) = lookahead.row(0)? else { return Ok(Found::Nothing) };
        if first.width() >= 4 && self.last_one_line == Some(first.width()) {
            return Ok(self.take(1, false));
        }
        if let Some(rows) = first.words_as_rows(options.blank_word()) {
            let is_like = |next: &Row| {
                next.width() == first.width() && next.words_as_rows(options.blank_word()).is_none()
            };
            if known.one_a_line || !lookahead.row(1)?.is_some_and(is_like) {
                self.lookahead.pop();
                return Ok(Found::Draft(BoardDraft::of_rows(rows)));
            }
        }
        let is_first = self.boards == 0 && self.promised.is_none();
        if self.stated.is_none()
            && let Some(heading) = heading::read(lookahead, first, known, is_first)?
        {
            let place = first.place.clone();
            self.lookahead.pop();
            return Ok(self.meet_heading(heading, place));
        }
        let extent = extent::find(lookahead, 0, first, known)?;
        if known.one_a_line && !extent.complete {
            return Ok(self.take(1, false));
        }
        if extent.rows > Board::MAX_SIDE
            || (extent.rows > 1
                && (extent.width > Board::MAX_SIDE || extent.rows * extent.width > MOST_CELLS))
        {
            let error = first.place.error(TOO_LARGE);
            self.give_up();
            return Ok(Found::Fault(error.line(), error));
        }
        if let Some((fragments, error)) = self.find_words_for_row(first, extent)? {
            let line = first.place.line();
            self.lookahead.take_rows(fragments);
            return Ok(Found::Fault(line, error));
        }
        Ok(self.take(extent.rows, extent.column))
    }

    /// Words in the place of a row are a mistyped row, not the next board's title. Returns how many
    /// fragments the faulty board has, and its fault.
    fn find_words_for_row(
        &self,
        first: &Row,
        extent: Extent,
    ) -> Result<Option<(usize, ReadError)>, NeedsInput> {
        if extent.complete || self.undivided || extent.rows >= extent.width || first.looks_flat() {
            return Ok(None);
        }
        let text = match self.lookahead.fragment(extent.rows) {
            Ok(Some(Fragment::Text(text))) if words(text.text()).count() == extent.width => text,
            _ => return Ok(None),
        };
        let mut fragments = extent.rows + 1;
        while fragments < extent.width.min(Board::MAX_SIDE)
            && self.lookahead.row(fragments)?.is_some_and(|row| row.width() == extent.width)
        {
            fragments += 1;
        }
        Ok(Some((fragments, text.error("this is not a row of tiles"))))
    }

    fn take(&mut self, count: usize, column: bool) -> Found {
        let mut rows = self.lookahead.take_rows(count);
        if column {
            rows = rows.iter().filter_map(Row::unsplit).collect();
        }
        let flat = count == 1 && !rows[0].is_framed();
        Found::Draft(BoardDraft { flat, ..BoardDraft::of_rows(rows) })
    }

    fn meet_heading(&mut self, heading: Heading, place: TextPlace) -> Found {
        match heading {
            Heading::Count(count) => {
                let note = format!("line {} is taken as the number of boards", place.line());
                self.promised = Some((count, place));
                Found::Skipped(note)
            }
            Heading::Size(sides) => match checked(sides, &place) {
                Ok(_) => {
                    self.stated = Some((sides, place));
                    Found::Nothing
                }
                Err(error) => {
                    // The rows of a board that is refused cannot be told from those of the next.
                    if self.last_one_line.is_none() {
                        self.give_up();
                    }
                    Found::Fault(error.line(), error)
                }
            },
        }
    }

    /// Among boards of one line each, text is a bad board unless it is a title like the first.
    fn meet_text(&mut self, place: TextPlace) -> Found {
        fn opening(place: &TextPlace) -> Option<&str> {
            place.text().trim_start().split(|c: char| !c.is_alphabetic()).next()
        }
        let is_like_title =
            self.title.as_ref().is_some_and(|title| opening(title) == opening(&place));
        if self.last_one_line.is_some() && !is_like_title {
            let error = place.error(format!("{} is not a board", quoted(place.text())));
            return Found::Fault(place.line(), error);
        }
        let note = format!("line {} is skipped as a title: {}", place.line(), quoted(place.text()));
        if self.boards == 0 {
            self.has_letter_rows |= doubts::is_letter_grid(place.text());
            self.title.get_or_insert(place);
        }
        Found::Skipped(note)
    }

    /// What is wrong with the input as a whole, now that it has ended.
    fn finish(&mut self) -> Found {
        if std::mem::replace(&mut self.finished, true) {
            return Found::End;
        }
        let error = match (&self.stated, &self.promised, &self.title) {
            (Some((_, size)), ..) => size.error("no board follows this size"),
            (_, Some((count, place)), _) if *count != self.boards => place.error(format!(
                "this is neither the boards' size nor their number, which is {}",
                self.boards
            )),
            _ if self.boards > 0 => return Found::End,
            (.., Some(text)) => {
                text.error(format!("{} is not a board, and none follows", quoted(text.text())))
            }
            _ => ReadError::at_line(
                1,
                if self.has_label {
                    "there is no board, only a label"
                } else {
                    "there is no board: the input is empty"
                },
            ),
        };
        Found::Fault(error.line(), error)
    }
}
