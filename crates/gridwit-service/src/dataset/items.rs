//! An input as a stream of records, or of what the game's own reader finds in it.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read, Repeat, Take};

use gridwit::{Entry, Lines, ReadError};

use super::columns::Columns;
use super::cutter::{Cutter, Item, LARGEST_RECORD, Next};
use super::delimited::is_comment;
use super::dialect::stated_delimiter;

/// The part of an input that is no table, as UTF-8. Its lines keep their numbers.
pub type Rest<R> = BufReader<Chain<Chain<Take<Repeat>, Cursor<String>>, Lines<R>>>;

/// Reads `input` in constant memory. `is_board` says whether some text is a board of the game at
/// hand, and `free` reads an input that is no table.
///
/// A read that times out is retried. The iterator's `size_hint` promises the items that can be had
/// without waiting for input.
pub fn read<R, T, E, B, F>(
    input: R,
    columns: &Columns,
    is_board: B,
    free: F,
) -> impl Iterator<Item = Item<T>> + use<R, T, E, B, F>
where
    R: BufRead,
    E: Iterator<Item = Entry<T>>,
    B: Fn(&str) -> bool,
    F: FnOnce(Rest<R>) -> E,
{
    let source = Some((Lines::new(input, LARGEST_RECORD).eager(), free));
    let cutter = Cutter::new(columns);
    Items { source, is_board, cutter, entries: None }
}

/// `input` without its first line, for a game whose one board is the whole table.
pub(crate) fn without_header<R: BufRead>(input: R) -> Result<Rest<R>, ReadError> {
    let mut lines = Lines::new(input, LARGEST_RECORD);
    while let Some(line) = lines.next_verbatim()? {
        if is_comment(line) && !line.starts_with('#') {
            continue;
        } else if line.starts_with([',', ';', '\t']) && line.contains(char::is_alphanumeric) {
            let message =
                "the first column has no name, and may be an index: save the table without it";
            return Err(ReadError::at_line(lines.count(), message));
        } else if line.contains(char::is_alphanumeric) && stated_delimiter(line).is_none() {
            break;
        } else if line.contains(['.', '#']) {
            return Err(ReadError::at_line(lines.count(), "this is no header: it has no names"));
        }
    }
    Ok(rest(String::new(), lines))
}

/// The last lines that were taken, which are `text`, and then those that were not.
fn rest<R: BufRead>(text: String, lines: Lines<R>) -> Rest<R> {
    let above = lines.count() - text.matches('\n').count();
    BufReader::new(io::repeat(b'\n').take(above as u64).chain(Cursor::new(text)).chain(lines))
}

struct Items<R, T, E, B, F> {
    /// `None` once the input has ended, or has gone to the game's reader.
    source: Option<(Lines<R>, F)>,
    is_board: B,
    cutter: Cutter<T>,
    entries: Option<E>,
}

impl<R, T, E, B, F> Iterator for Items<R, T, E, B, F>
where
    R: BufRead,
    E: Iterator<Item = Entry<T>>,
    B: Fn(&str) -> bool,
    F: FnOnce(Rest<R>) -> E,
{
    type Item = Item<T>;

    fn next(&mut self) -> Option<Item<T>> {
        while self.cutter.ready.is_empty() {
            let Some((lines, _)) = &mut self.source else {
                let entry = self.entries.as_mut()?.next()?;
                self.cutter.advise(&entry, &self.is_board);
                return Some(Item::Entry(entry));
            };
            match self.cutter.advance(lines, &self.is_board) {
                Ok(Next::Lines) => {}
                Ok(Next::End) => self.source = None,
                Ok(Next::Free(text)) => {
                    let (lines, free) = self.source.take()?;
                    self.entries = Some(free(rest(text, lines)));
                }
                Err(error) => {
                    self.source = None;
                    self.cutter
                        .ready
                        .push_back(Item::Entry(Entry::Fault { line: error.line(), error }));
                }
            }
        }
        self.cutter.ready.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let entries = self.entries.as_ref().map_or(0, |entries| entries.size_hint().0);
        (self.cutter.ready.len() + entries, None)
    }
}
