//! The boards of an input, each with the goal, the moves and the other columns that came with it.
//! `B` is the game's board, and `G` its goal.

use std::collections::VecDeque;

use gridwit::tiles::PddlProblem;
use gridwit::{Entry, ReadError};

use super::cutter::Item;
use super::record::{Part, Record};
use crate::error::Error;

/// A board to answer.
#[derive(Clone, Debug)]
pub struct Instance<B, G> {
    /// The line where it began, from 1.
    pub line: usize,
    /// The board.
    pub board: B,
    /// Its own goal, which takes the place of the options'.
    pub goal: Option<G>,
    /// The record that held it, if it came from a table.
    pub record: Option<Record>,
    /// The PDDL problem that stated it, if one did.
    pub problem: Option<Box<PddlProblem>>,
}

impl<B, G> Instance<B, G> {
    /// A board that came with nothing else.
    pub(crate) fn new(line: usize, board: B) -> Self {
        Self { line, board, goal: None, record: None, problem: None }
    }

    /// The text of its own moves: the column given for them, or else the one called `moves`.
    pub fn moves_text(&self) -> Option<Part<'_>> {
        self.record.as_ref().and_then(|record| record.moves().or_else(|| record.named("moves")))
    }
}

/// One thing that an input held, in the input's order.
#[derive(Clone, Debug)]
pub enum Reading<B, G> {
    /// A board.
    Instance(Instance<B, G>),
    /// Something in a board's place that could not be read. Reading goes on after it.
    Fault {
        /// The line where it began, from 1.
        line: usize,
        /// What is wrong, and exactly where.
        error: ReadError,
        /// The record that held it, if it came from a table.
        record: Option<Record>,
    },
    /// What a person should know of how the input was read. It may have a cure, as an error does.
    Note(Error),
}

impl<B, G> Reading<B, G> {
    /// The one board of an input, with `note` called for each note. A second board is an error.
    pub fn single(
        readings: impl Iterator<Item = Self>,
        mut note: impl FnMut(Error),
    ) -> Result<Instance<B, G>, ReadError> {
        let entries = readings.filter_map(|reading| match reading {
            Self::Instance(board) => Some(Entry::Board { line: board.line, board }),
            Self::Fault { line, error, .. } => Some(Entry::Fault { line, error }),
            Self::Note(text) => {
                note(text);
                None
            }
        });
        Entry::single(entries, drop).map(|(_, instance)| instance)
    }
}

/// Joins each board among `items` to its goal. `fields` reads a record's board and its own goal,
/// and is given a function for notes. With `pairs`, every second board is a goal.
pub(crate) fn readings<I, F, B, G>(
    items: I,
    pairs: bool,
    as_goal: fn(B) -> G,
    fields: F,
) -> impl Iterator<Item = Reading<B, G>>
where
    I: Iterator<Item = Item<B>>,
    F: FnMut(&Record, &mut dyn FnMut(Error)) -> Result<(B, Option<G>), ReadError>,
{
    Readings {
        items,
        fields,
        as_goal,
        ready: VecDeque::new(),
        pairs,
        start: None,
        labelled_goal: None,
    }
}

struct Readings<I, F, B, G> {
    items: I,
    fields: F,
    as_goal: fn(B) -> G,
    ready: VecDeque<Reading<B, G>>,
    pairs: bool,
    /// The first of a pair.
    start: Option<Reading<B, G>>,
    /// The goal that the text gives for the next board.
    labelled_goal: Option<G>,
}

impl<I, F, B, G> Iterator for Readings<I, F, B, G>
where
    I: Iterator<Item = Item<B>>,
    F: FnMut(&Record, &mut dyn FnMut(Error)) -> Result<(B, Option<G>), ReadError>,
{
    type Item = Reading<B, G>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let Some(item) = self.items.next() else { return self.start.take().map(unpaired) };
            self.accept(item);
            // An item need not give a reading, so only readings that are made can be promised.
            for _ in 0..self.items.size_hint().0 {
                self.items.next().into_iter().for_each(|item| self.accept(item));
            }
        }
        self.ready.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ready.len(), None)
    }
}

impl<I, F, B, G> Readings<I, F, B, G>
where
    F: FnMut(&Record, &mut dyn FnMut(Error)) -> Result<(B, Option<G>), ReadError>,
{
    fn accept(&mut self, item: Item<B>) {
        let reading = match item {
            Item::Record(record) => {
                let (line, mut note) =
                    (record.line(), |note| self.ready.push_back(Reading::Note(note)));
                match (self.fields)(&record, &mut note) {
                    Ok((board, goal)) => Reading::Instance(Instance {
                        goal,
                        record: Some(record),
                        ..Instance::new(line, board)
                    }),
                    Err(error) => Reading::Fault { line, error, record: Some(record) },
                }
            }
            Item::Entry(Entry::Board { line, board }) => {
                let goal = self.labelled_goal.take();
                Reading::Instance(Instance { goal, ..Instance::new(line, board) })
            }
            Item::Entry(Entry::Fault { line, error }) => {
                Reading::Fault { line, error, record: None }
            }
            Item::Entry(Entry::Goal { board, .. }) => {
                self.labelled_goal = Some((self.as_goal)(board));
                return;
            }
            Item::Entry(Entry::Note(note)) => {
                return self.ready.push_back(Reading::Note(Error::input(note)));
            }
            Item::Entry(Entry::Doubt(doubt)) => {
                return self.ready.push_back(Reading::Note(doubt.into()));
            }
            Item::Entry(_) => return,
        };
        let has_goal = matches!(reading, Reading::Instance(Instance { goal: Some(_), .. }));
        match self.start.take() {
            Some(start) => self.ready.push_back(paired(start, reading, self.as_goal)),
            None if self.pairs && !has_goal => self.start = Some(reading),
            None => self.ready.push_back(reading),
        }
    }
}

fn paired<B, G>(start: Reading<B, G>, goal: Reading<B, G>, as_goal: fn(B) -> G) -> Reading<B, G> {
    match (start, goal) {
        (Reading::Instance(start), Reading::Instance(goal)) => {
            Reading::Instance(Instance { goal: Some(as_goal(goal.board)), ..start })
        }
        (Reading::Instance(Instance { line, record, .. }), Reading::Fault { error, .. }) => {
            Reading::Fault { line, error, record }
        }
        (fault, _) => fault,
    }
}

fn unpaired<B, G>(start: Reading<B, G>) -> Reading<B, G> {
    let Reading::Instance(Instance { line, record, .. }) = start else { return start };
    let error = ReadError::at_line(line, "boards come in pairs, but no goal follows this one");
    Reading::Fault { line, error, record }
}
