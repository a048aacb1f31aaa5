//! Lists in brackets, as JSON, Python, NumPy and C write them, on any number of lines.

use super::row::{self, Row, Rows, Style};
use super::word::{Word, is_cell};
use crate::ReadError;

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
/// A list of boards, a board, a row, and a call such as `array(...)` around a board.
const DEEPEST: usize = 4;
/// Far more than one board has. The boards of a longer list are given as they close.
const MOST_ITEMS: usize = 1 << 16;

#[derive(Debug)]
enum Item {
    Leaf(Word),
    /// Its opening bracket, and its items.
    List(Word, Vec<Item>),
}

/// The lists that have been opened and not closed.
#[derive(Debug, Default)]
pub(super) struct Lists {
    open: Vec<(Word, Vec<Item>)>,
    items: usize,
    /// The outermost list has given boards already.
    has_given: bool,
}

impl Lists {
    /// The outermost bracket that is still open.
    pub(super) fn opening(&self) -> Option<&Word> {
        self.open.first().map(|(bracket, _)| bracket)
    }

    /// Reads on in `line`, and gives what the lists that close there hold. After an error, the
    /// place of the list's end is unknown.
    pub(super) fn scan(&mut self, line: &Word) -> Result<Vec<Result<Rows, ReadError>>, ReadError> {
        let (mut rest, mut found) = (line.text(), Vec::new());
        loop {
            rest = rest.trim_start_matches([' ', '\t', ',']);
            let Some(first) = rest.chars().next() else { return Ok(found) };
            let mut length = first.len_utf8();
            let here = line.part(&rest[..length]);
            if OPENERS.contains(&first) {
                if self.open.len() == DEEPEST {
                    return Err(here.error("brackets are nested too deeply for boards"));
                }
                self.open.push((here, Vec::new()));
            } else if self.open.is_empty() {
                // Code goes on after a list, as with `, dtype=int)` or `;`.
                return Ok(found);
            } else if CLOSERS.contains(&first) {
                if let Some((bracket, items)) = self.open.pop() {
                    self.add(Item::List(bracket, items), &mut found, &here)?;
                }
            } else if matches!(first, '"' | '\'') {
                length += rest[1..]
                    .find(first)
                    .ok_or_else(|| here.error("this quote is never closed"))?
                    + 1;
                self.add(Item::Leaf(line.part(&rest[..length]).bare()), &mut found, &here)?;
            } else {
                let ends =
                    |c: char| " \t,".contains(c) || OPENERS.contains(&c) || CLOSERS.contains(&c);
                length = rest.find(ends).unwrap_or(rest.len());
                self.add(Item::Leaf(line.part(&rest[..length])), &mut found, &here)?;
            }
            rest = &rest[length..];
        }
    }

    fn add(
        &mut self,
        item: Item,
        found: &mut Vec<Result<Rows, ReadError>>,
        place: &Word,
    ) -> Result<(), ReadError> {
        self.items += 1;
        match &mut self.open[..] {
            _ if self.items > MOST_ITEMS => {
                return Err(place.error("this list is too long for a board"));
            }
            [(_, items)] if items.is_empty() && is_whole_board(&item) => {
                (self.items, self.has_given) = (0, true);
                interpret(&item, found);
            }
            [.., (_, items)] => items.push(item),
            [] => {
                let is_spent =
                    self.has_given && matches!(&item, Item::List(_, items) if items.is_empty());
                (self.items, self.has_given) = (0, false);
                if !is_spent {
                    interpret(&item, found);
                }
            }
        }
        Ok(())
    }
}

/// Whether `item` is a board, and cannot be a row of one.
fn is_whole_board(item: &Item) -> bool {
    let is_row = |leaf: &Word| leaf.text().contains('.') && !is_cell(leaf.text());
    match item {
        Item::Leaf(word) => matches!(row::scan(word), Ok(Rows::Whole(_))),
        Item::List(_, items) => {
            matches!(items.first(), Some(Item::List(..)))
                || leaves(items).any(is_row) && !leaves(items).any(|leaf| is_cell(leaf.text()))
        }
    }
}

fn interpret(item: &Item, found: &mut Vec<Result<Rows, ReadError>>) {
    let (bracket, items) = match item {
        Item::Leaf(word) => return found.push(row::scan(word)),
        Item::List(bracket, items) => (bracket, items),
    };
    // `["123", "45."]` is two rows.
    let is_run = |leaf: &Word| leaf.is_quoted() && leaf.text().len() > 2;
    let holds_cells = |item: &Item| match item {
        Item::List(_, items) => leaves(items).any(|leaf| is_cell(leaf.text())),
        Item::Leaf(_) => false,
    };
    if items.is_empty() {
        found.push(Err(bracket.error("this list is empty")));
    } else if items.iter().any(holds_cells) {
        found.push(items.iter().map(row_of).collect::<Result<_, _>>().map(Rows::Whole));
    } else if leaves(items).count() < items.len() || items.iter().any(is_whole_board) {
        items.iter().for_each(|item| interpret(item, found));
    } else if leaves(items).all(|leaf| is_cell(leaf.text())) && !leaves(items).all(is_run) {
        found.push(row_of(item).map(Rows::One));
    } else {
        found.push(items.iter().map(row_of).collect::<Result<_, _>>().map(Rows::Whole));
    }
}

fn leaves(items: &[Item]) -> impl Iterator<Item = &Word> {
    items.iter().filter_map(|item| if let Item::Leaf(word) = item { Some(word) } else { None })
}

fn row_of(item: &Item) -> Result<Row, ReadError> {
    let cell = |item: &Item| match item {
        Item::Leaf(word) => Ok(word.clone()),
        Item::List(bracket, _) => Err(bracket.error("a list stands where a cell should")),
    };
    match item {
        Item::Leaf(word) => row::cells(word),
        Item::List(bracket, items) => {
            let cells = items.iter().map(cell).collect::<Result<_, _>>()?;
            Ok(Row { whole: bracket.clone(), cells, style: Style::Spaced })
        }
    }
}
