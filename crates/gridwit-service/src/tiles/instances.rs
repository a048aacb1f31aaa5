//! The boards of an input, each with the goal, the moves and the other columns that came with it.

use std::collections::VecDeque;
use std::io::BufRead;

use gridwit::tiles::{Board, Goal, Letters, Moves, Solver};
use gridwit::{Entry, ReadError};

use super::fields::FieldReader;
use super::options::Options;
use crate::dataset::{self, Columns, Item, Part, Record};
use crate::error::Error;

/// A board to answer.
#[derive(Clone, Debug)]
pub struct Instance {
    /// The line where it began, from 1.
    pub line: usize,
    /// The board.
    pub board: Board,
    /// Its own goal, which takes the place of the options'.
    pub goal: Option<Goal>,
    /// The record that held it, if it came from a table.
    pub record: Option<Record>,
}

impl Instance {
    /// Runs `work` with `solver`, set to this board's own goal if it has one.
    pub fn with_goal<T>(&self, solver: &Solver, work: impl FnOnce(&Solver) -> T) -> T {
        match &self.goal {
            Some(goal) => work(&solver.clone().goal(goal.clone())),
            None => work(solver),
        }
    }

    /// The text of its own moves: the column given for them, or else the one called `moves`.
    pub fn moves_text(&self) -> Option<Part<'_>> {
        self.record.as_ref().and_then(|record| record.moves().or_else(|| record.named("moves")))
    }

    /// Its own moves, if its record has any. A fault has its place in the input.
    pub fn moves(&self, letters: Letters) -> Option<Result<Moves, ReadError>> {
        let part = self.moves_text()?;
        Some(Moves::parse(part.text(), &self.board, letters).map_err(|error| part.locate(error)))
    }
}

/// One thing that an input held, in the input's order.
#[derive(Clone, Debug)]
pub enum Reading {
    /// A board.
    Instance(Instance),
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

impl Reading {
    /// The one board of an input, with `note` called for each note. A second board is an error.
    pub fn single(
        readings: impl Iterator<Item = Self>,
        mut note: impl FnMut(Error),
    ) -> Result<Instance, ReadError> {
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

impl Options {
    /// Reads the boards of `input`, a table or any other text, in constant memory. The iterator's
    /// `size_hint` promises what can be had without waiting for input.
    pub fn read<R: BufRead>(
        &self,
        input: R,
        columns: &Columns,
    ) -> Result<impl Iterator<Item = Reading> + use<R>, Error> {
        let reader = self.reader()?;
        let (judge, free) = (reader.clone(), reader.clone());
        let is_board = move |text: &str| Entry::single(judge.read(text.as_bytes()), drop).is_ok();
        let items = dataset::read(input, columns, is_board, move |rest| free.read(rest));
        let records = FieldReader::new(self, reader);
        let (ready, pairs) = (VecDeque::new(), columns.pairs);
        Ok(Readings { items, records, ready, pairs, start: None, labelled_goal: None })
    }
}

struct Readings<I> {
    items: I,
    records: FieldReader,
    ready: VecDeque<Reading>,
    pairs: bool,
    /// The first of a pair.
    start: Option<Reading>,
    /// The goal that the text gives for the next board.
    labelled_goal: Option<Goal>,
}

impl<I: Iterator<Item = Item<Board>>> Iterator for Readings<I> {
    type Item = Reading;

    fn next(&mut self) -> Option<Reading> {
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

impl<I> Readings<I> {
    fn accept(&mut self, item: Item<Board>) {
        let reading = match item {
            Item::Record(record) => {
                let (line, note) =
                    (record.line(), |note| self.ready.push_back(Reading::Note(note)));
                match self.records.read(&record, note) {
                    Ok((board, goal)) => {
                        Reading::Instance(Instance { line, board, goal, record: Some(record) })
                    }
                    Err(error) => Reading::Fault { line, error, record: Some(record) },
                }
            }
            Item::Entry(Entry::Board { line, board }) => {
                let goal = self.labelled_goal.take();
                Reading::Instance(Instance { line, board, goal, record: None })
            }
            Item::Entry(Entry::Fault { line, error }) => {
                Reading::Fault { line, error, record: None }
            }
            Item::Entry(Entry::Goal { board, .. }) => {
                self.labelled_goal = Some(Goal::Board(board));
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
            Some(start) => self.ready.push_back(paired(start, reading)),
            None if self.pairs && !has_goal => self.start = Some(reading),
            None => self.ready.push_back(reading),
        }
    }
}

fn paired(start: Reading, goal: Reading) -> Reading {
    match (start, goal) {
        (Reading::Instance(start), Reading::Instance(goal)) => {
            Reading::Instance(Instance { goal: Some(Goal::Board(goal.board)), ..start })
        }
        (Reading::Instance(Instance { line, record, .. }), Reading::Fault { error, .. }) => {
            Reading::Fault { line, error, record }
        }
        (fault, _) => fault,
    }
}

fn unpaired(start: Reading) -> Reading {
    let Reading::Instance(Instance { line, record, .. }) = start else { return start };
    let error = ReadError::at_line(line, "boards come in pairs, but no goal follows this one");
    Reading::Fault { line, error, record }
}
