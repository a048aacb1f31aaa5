//! Gathering rows into grids, with the titles and size lines that come before them.

use std::io::BufRead;

use super::alphabet::{ASK_FOR_FREE, RowCells, free_digit};
use super::doubts::{self, Spacing};
use super::header::{Header, is_comment};
use super::parser::{Break, GridParser};
use super::rows::{Rows, counted};
use super::segments::{LONGEST_LINE, Segment};
use crate::stones::plane::Plane;
use crate::{Cell, ReadError};

const NO_GRID: &str = "there is no grid here";

/// A grid of any [`Alphabet`](super::Alphabet).
#[derive(Debug)]
pub(in crate::stones) struct MarkedGrid {
    pub(in crate::stones) set: Plane,
    pub(in crate::stones) mark: Option<Cell>,
}

impl<R: BufRead> GridParser<R> {
    /// The next grid, and the line on which it began.
    pub(in crate::stones) fn next(&mut self) -> Option<(usize, Result<MarkedGrid, ReadError>)> {
        if self.given_up {
            return self.last_fault.take().map(|fault| (fault.line(), Err(fault)));
        }
        self.began_at = None;
        let grid = self.read().transpose()?;
        self.begun += 1;
        match &grid {
            Err(fault) if fault.is_over_limit() => self.given_up = true,
            Err(fault) => {
                self.last_fault = self.skip_rest(fault.cure() == Some(&free_digit())).err();
                self.given_up = self.last_fault.is_some();
            }
            Ok(_) => {}
        }
        let fault_line = grid.as_ref().err().map(ReadError::line);
        Some((self.began_at.or(fault_line).unwrap_or(1), grid))
    }

    fn read(&mut self) -> Result<Option<MarkedGrid>, ReadError> {
        let above = self.last_break.take();
        let header = self.read_header()?;
        if self.began_at.is_some() {
            return self.read_rows(&header, above).map(Some);
        }
        match self.promised.take() {
            Some((count, line)) if count != self.begun => {
                let message = format!(
                    "this line promises {}, but the input has {}",
                    counted(count, "grid"),
                    self.begun
                );
                Err(ReadError::at_line(line, message))
            }
            _ if self.begun == 0 => Err(self.error_ahead(NO_GRID)),
            _ => Ok(None),
        }
    }

    /// Reads the rows under `header`, which comes after the break `above` if there is one.
    fn read_rows(
        &mut self,
        header: &Header,
        above: Option<Break>,
    ) -> Result<MarkedGrid, ReadError> {
        let alphabet = if header.is_map { self.alphabet.for_map() } else { self.alphabet.clone() };
        let (mut rows, mut row) = (Rows::new(header.size), RowCells::default());
        let mut spacing = Spacing::default();
        let ending = loop {
            let full = rows.is_full();
            let (span, unfinished) = match self.segments.peek(&alphabet)? {
                Segment::Text { span, unfinished } => (span, unfinished),
                Segment::Blank if header.size.is_some() && !full => {
                    self.segments.advance();
                    continue;
                }
                ending => break ending,
            };
            let text = self.text(span.clone());
            let is_words = alphabet.is_words(text);
            if is_words && is_comment(text) {
                self.segments.advance();
                continue;
            }
            let begins_next = (full || (rows.count() > 0 && !alphabet.has_digits()))
                && self.size_line(span.clone()).is_some();
            if begins_next || (full && is_words) {
                break Segment::Close;
            }
            self.segments.advance();
            let line = self.segments.line();
            if self.begun == 0 && rows.count() == 0 && header.size.is_none() {
                self.doubts.extend(doubts::row_as_header(line, span.clone()));
            }
            if alphabet.asks_for_free() {
                spacing.meet(line, span.clone());
            }
            let read = alphabet.read(line, span.clone(), &mut row, rows.mark.is_some());
            let added = read
                .and_then(|()| if unfinished { Ok(()) } else { rows.add(&mut row, line, span) });
            added.map_err(|error| spacing.explain(error))?;
        };
        let mark = rows.mark;
        let set = self.check_rows(rows, header)?;
        self.doubts.extend(spacing.doubt());
        if header.size.is_none() {
            self.note_breaks(above, set.shape().columns(), &ending);
        }
        if let (Some(name), None) = (alphabet.mark_name(), mark) {
            let place = self.last_break.map_or(String::new(), |Break { line, .. }| {
                format!(" above line {line}, which is blank and so ends the grid")
            });
            let message = format!("there is no {name}{place}");
            return Err(ReadError::at_line(self.began_at.unwrap_or(1), message));
        }
        Ok(MarkedGrid { set, mark })
    }

    /// For a grid with no size line: notes the break `above` it if the rows on both sides could be
    /// one grid, and remembers whether its own `ending` is a break. The note waits for the second
    /// grid so that the first need not wait for more input.
    fn note_breaks(&mut self, above: Option<Break>, columns: usize, ending: &Segment) {
        if let Some(Break { line, .. }) = above.filter(|above| above.columns == columns)
            && !std::mem::replace(&mut self.noted_a_break, true)
        {
            self.notes.push(format!(
                "line {line} is blank, so a new grid begins below it; \
                 to keep rows together across blank lines, put a line `ROWS COLUMNS` first"
            ));
        }
        let line = self.segments.line().number;
        self.last_break = (*ending == Segment::Blank).then_some(Break { line, columns });
    }

    /// Checks a grid whose rows have ended, and notes what may be a misreading.
    fn check_rows(&mut self, rows: Rows, header: &Header) -> Result<Plane, ReadError> {
        let found = rows.count();
        if let Some((shape, line)) = header.size.filter(|(shape, _)| shape.rows() != found) {
            let stated = counted(shape.rows(), "row");
            let message = format!("the size line says {stated}, but the grid has {found}");
            let is_bits = found == 0 && shape.to_string().chars().all(|c| "01x".contains(c));
            return Err(match is_bits && self.alphabet.asks_for_free() {
                true => ReadError::at_line(line, format!("{message}; {ASK_FOR_FREE}"))
                    .with_cure(free_digit()),
                false => ReadError::at_line(line, message),
            });
        }
        let set = rows.set.ok_or_else(|| self.error_ahead(NO_GRID))?;
        if header.doubtful.as_deref() == Some(&[found - 1, set.shape().columns()]) {
            let size = format!("{}x{}", found - 1, set.shape().columns());
            self.notes
                .push(format!("the first line was read as a row; if it is a size, write {size}"));
        }
        if let Some(free) = self.alphabet.chosen().filter(|_| set.count() == 0) {
            self.notes.push(format!("no cell is free: the grid holds none of `{free}`"));
        }
        Ok(set)
    }

    /// After a fault, skips to where the next grid may begin. In a grid of bits that was refused,
    /// a row such as `0 1` is not a size line.
    fn skip_rest(&mut self, in_bits: bool) -> Result<(), ReadError> {
        let mut skipped = 0;
        while skipped <= LONGEST_LINE {
            let span = match self.segments.peek(&self.alphabet) {
                Ok(Segment::Text { span, .. }) => span,
                Err(fault) if fault.is_over_limit() || fault.is_out_of_memory() => {
                    return Err(fault);
                }
                _ => return Ok(()),
            };
            skipped += span.len() + 1;
            let is_size =
                |size: Vec<usize>| size.len() == 2 && !(in_bits && size[0].max(size[1]) <= 1);
            let is_new_line = self.began_at != Some(self.segments.line().number);
            if is_new_line && self.size_line(span).is_some_and(is_size) {
                return Ok(());
            }
            self.segments.advance();
        }
        Err(self
            .error_ahead("the bad grid runs on past the limit of 2^28 cells; reading stops here"))
    }
}
