//! The boards of one input, as a stream.

use std::collections::VecDeque;
use std::io::BufRead;

use super::doubts;
use super::fragment::{BoardDraft, Fragment};
use super::grouping::{Found, Grouper};
use super::labels::Pairing;
use super::lookahead::NeedsInput;
use super::numbering::{Numbering, ShapedRows, check_words};
use super::options::ReadOptions;
use super::passage::quoted;
use super::rectangle;
use super::scan::Scanner;
use super::size::LINE_LIMIT;
use crate::text::{Lines, second_board};
use crate::tiles::{Board, Goal};
use crate::{Entry, ReadError};

/// How many lines are scanned, and how many boards are checked, ahead of the caller.
const STRIDE: usize = 256;
/// Skipped lines are noted one by one up to this many.
const MOST_SKIPS_NOTED: usize = 5;
/// Each fault costs time in proportion to its line, so their number on one line is limited.
const MOST_FAULTS_ON_A_LINE: usize = 100;

/// The iterator that [`Reader::read`](super::Reader::read) returns.
#[derive(Debug)]
pub(super) struct Entries<R> {
    options: ReadOptions,
    lines: Lines<R>,
    scanner: Scanner,
    grouper: Grouper,
    ready: VecDeque<Entry<Board>>,
    pairing: Pairing,
    /// The writer has paused, and nothing has come since.
    is_paused: bool,
    /// How many boards and faults there have been, and how many of them were boards.
    seen: (usize, usize),
    /// The doubt about the first board. It is one only if another board follows.
    header_doubt: Option<ReadError>,
    column_doubted: bool,
    numberings_noted: Vec<Numbering>,
    other_goal_noted: bool,
    skips: usize,
    /// The line of the last fault, and how many it has had.
    faults: (usize, usize),
}

impl<R: BufRead> Entries<R> {
    pub(super) fn new(options: ReadOptions, input: R, grouper: Grouper) -> Self {
        Self {
            options,
            lines: Lines::new(input, LINE_LIMIT),
            scanner: Scanner::default(),
            grouper,
            ready: VecDeque::new(),
            pairing: Pairing::default(),
            is_paused: false,
            seen: (0, 0),
            header_doubt: None,
            column_doubted: false,
            numberings_noted: vec![Numbering::Plain],
            other_goal_noted: false,
            skips: 0,
            faults: (0, 0),
        }
    }

    /// The input as one goal, in which tiles may repeat or be `*`.
    pub(super) fn goal(mut self) -> Result<Goal, ReadError> {
        let mut goal = None;
        loop {
            match self.grouper.next(&self.options) {
                Err(NeedsInput) => self.feed(),
                Ok(Found::Draft(draft)) if goal.is_some() => return Err(second_board(draft.line)),
                Ok(Found::Draft(mut draft)) => {
                    check_words(&draft.rows, true)?;
                    let shape = rectangle::settle(&mut draft, &self.options)?;
                    goal = Some(ShapedRows { rows: &draft.rows, shape }.goal()?);
                }
                Ok(Found::Fault(_, error)) => return Err(error),
                Ok(Found::Skipped(_) | Found::Label(_) | Found::Nothing) => {}
                Ok(Found::End) => {
                    return goal.ok_or_else(|| ReadError::at_line(1, "there is no goal"));
                }
            }
        }
    }

    /// Scans the lines that have arrived; if there are none, waits for more input or for a pause.
    fn feed(&mut self) {
        if !self.lines.is_ready() {
            let read = self.lines.read_more();
            self.is_paused = read == Ok(false);
            match read {
                Ok(false) if self.lines.is_drained() && !self.scanner.is_in_list() => {
                    self.grouper.meet_pause(&self.options);
                }
                Ok(_) => {}
                Err(error) => self.grouper.lookahead.push(Fragment::fault(error)),
            }
        }
        let (lookahead, mut fragments) = (&mut self.grouper.lookahead, Vec::new());
        for _ in 0..STRIDE {
            if lookahead.ended || !self.lines.is_ready() {
                break;
            }
            match self.lines.next_line() {
                Ok(Some(line)) => {
                    if self.scanner.read(line, &self.options, &mut fragments) {
                        lookahead.gap_at_end = true;
                        lookahead.blank_line_at_end |= line.text.trim().is_empty();
                    }
                    lookahead.ended = self.scanner.has_given_up();
                }
                Ok(None) => {
                    self.scanner.finish(&mut fragments);
                    lookahead.ended = true;
                }
                Err(error) => fragments.push(Fragment::fault(error)),
            }
            fragments.drain(..).for_each(|fragment| lookahead.push(fragment));
        }
    }

    fn accept(&mut self, found: Found) {
        match found {
            Found::Draft(mut draft) => {
                let is_first = self.seen.0 == 0;
                let header_doubt =
                    is_first.then(|| doubts::row_as_header(&draft.rows[0])).flatten();
                self.note_doubts(draft.rows[draft.rows.len() - 1].place.line());
                match self.check(&mut draft) {
                    Ok(board) => {
                        self.grouper.learn(&draft);
                        self.header_doubt = header_doubt.filter(|_| draft.flat);
                        self.seen = (self.seen.0 + 1, self.seen.1 + 1);
                        self.pairing.add(draft.line, Ok(board), &mut self.ready);
                    }
                    Err(error) => {
                        header_doubt.into_iter().for_each(|doubt| self.note(Entry::Doubt(doubt)));
                        self.reject(draft.line, error);
                    }
                }
            }
            Found::Fault(line, error) => {
                self.note_doubts(error.line());
                self.reject(line, error);
            }
            Found::Label(role) => {
                self.header_doubt = None;
                self.pairing.meet_label(role);
            }
            Found::Skipped(note) => {
                self.skips += 1;
                if self.skips <= MOST_SKIPS_NOTED {
                    let last = if self.skips == MOST_SKIPS_NOTED {
                        "; later ones are not noted"
                    } else {
                        ""
                    };
                    self.note(Entry::Note(note + last));
                }
            }
            Found::Nothing | Found::End => {}
        }
    }

    fn note(&mut self, note: Entry<Board>) {
        self.pairing.add_note(note, &mut self.ready);
    }

    /// Gives the doubts about the lines up to this one.
    fn note_doubts(&mut self, line: usize) {
        for doubt in self.header_doubt.take().into_iter().chain(self.scanner.take_doubts(line)) {
            self.note(Entry::Doubt(doubt));
        }
    }

    fn check(&mut self, draft: &mut BoardDraft) -> Result<Board, ReadError> {
        check_words(&draft.rows, false)?;
        let shape = rectangle::settle(draft, &self.options)?;
        let (board, numbering) = ShapedRows { rows: &draft.rows, shape }.board(&self.options)?;
        if !self.numberings_noted.contains(&numbering) {
            self.numberings_noted.push(numbering);
            let note = numbering.note().map(|note| format!("line {}: {note}", draft.line));
            note.into_iter().for_each(|note| self.note(Entry::Note(note)));
        }
        if !self.column_doubted
            && self.options.expected().is_none()
            && let Some(doubt) = doubts::column_as_list(draft, shape)
        {
            self.column_doubted = true;
            self.note(Entry::Doubt(doubt));
        }
        self.note_other_goal(draft);
        Ok(board)
    }

    fn note_other_goal(&mut self, draft: &BoardDraft) {
        let Some((field, used)) = draft.goal.as_ref().zip(self.options.goal_name.as_ref()) else {
            return;
        };
        let named = field.text().trim().trim_matches(['"', '\'']);
        if named != used && !std::mem::replace(&mut self.other_goal_noted, true) {
            self.note(Entry::Note(format!(
                "line {}: this record's goal, {}, is not the one in use; records do not set it",
                draft.line,
                quoted(named)
            )));
        }
    }

    fn reject(&mut self, line: usize, mut error: ReadError) {
        let has_letters = self.seen.1 == 0
            && self.grouper.has_letter_rows
            && !error.excerpt().contains(|c: char| c.is_ascii_digit());
        if has_letters || doubts::is_letter_grid(error.excerpt()) {
            error = doubts::as_letter_grid(error);
        }
        self.seen.0 += 1;
        self.faults = (line, if self.faults.0 == line { self.faults.1 + 1 } else { 1 });
        if self.faults.1 > MOST_FAULTS_ON_A_LINE {
            error = ReadError::at_line(line, "this line has too many faults; reading stops here");
            self.grouper.give_up();
        }
        self.pairing.add(line, Err(error), &mut self.ready);
    }
}

impl<R: BufRead> Iterator for Entries<R> {
    type Item = Entry<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty() {
            while self.ready.len() < STRIDE {
                match self.grouper.next(&self.options) {
                    Ok(Found::End) => {
                        self.header_doubt = None;
                        self.note_doubts(usize::MAX);
                        self.pairing.finish(&mut self.ready);
                        break;
                    }
                    Ok(found) => self.accept(found),
                    Err(NeedsInput) => {
                        let has_more = !self.lines.is_drained();
                        if !self.pairing.is_waiting(has_more, self.is_paused) {
                            self.pairing.release(&mut self.ready);
                        }
                        if !self.ready.is_empty() {
                            break;
                        }
                        self.feed();
                    }
                }
            }
        }
        self.ready.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ready.len(), None)
    }
}
