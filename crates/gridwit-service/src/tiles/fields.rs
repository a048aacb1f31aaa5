//! Reading the board and the goal in the fields of a record.

use gridwit::tiles::{Board, Goal, Reader};
use gridwit::{Cure, Entry, ReadError, Shape};

use super::options::Options;
use super::{plain, stated_size};
use crate::dataset::{Part, Record};
use crate::error::Error;

/// How many different notes are given on the records of one input.
const MOST_NOTES: usize = 8;

pub(super) struct FieldReader {
    options: Options,
    reader: Reader,
    /// The notes so far, without their places. Each is given once.
    noted: Vec<String>,
    /// The latest goal, with the text and the size that gave it: most tables repeat a few.
    last_goal: Option<(String, Option<Shape>, Goal)>,
}

impl FieldReader {
    pub(super) fn new(options: &Options, reader: Reader) -> Self {
        Self { options: options.clone(), reader, noted: Vec::new(), last_goal: None }
    }

    /// The record's board, and its own goal if it has one.
    pub(super) fn read(
        &mut self,
        record: &Record,
        mut note: impl FnMut(Error),
    ) -> Result<(Board, Option<Goal>), ReadError> {
        let part = record.board()?;
        let mut doubts = Vec::new();
        let size = stated_size::of(record, &part, self.options.size, &mut doubts)?;
        let read = |reader: &Reader, doubts: &mut _| read_board(reader, size, &part, doubts);
        let plain = self.plain(&part, size.or(self.options.size).or(self.options.goal.shape()));
        let board = plain.map_or_else(|| read(&self.reader, &mut doubts), Ok);
        let (board, goal) = match record.goal() {
            None => (board?, None),
            Some(goal) => match board {
                Ok(board) => {
                    let goal = self.goal(&goal, Some(board.shape()))?;
                    (board, Some(goal))
                }
                // The goal may give a flat list its shape, or let its tiles repeat.
                Err(error) => {
                    let goal = self.goal(&goal, size).map_err(|_| error)?;
                    (read(&self.reader.clone().for_goal(&goal), &mut doubts)?, Some(goal))
                }
            },
        };
        if goal.is_none() {
            doubts.extend(self.unused_goal(record, &board));
        }
        for doubt in doubts {
            if self.noted.len() < MOST_NOTES && !self.noted.iter().any(|old| old == doubt.message())
            {
                self.noted.push(doubt.message().to_owned());
                note(doubt.into());
            }
        }
        Ok((board, goal))
    }

    fn plain(&self, part: &Part, expected: Option<Shape>) -> Option<Board> {
        self.options.blank.is_none().then(|| plain::board(part.text().trim(), expected))?
    }

    fn goal(&mut self, part: &Part, size: Option<Shape>) -> Result<Goal, ReadError> {
        if let Some(board) = self.plain(part, size.or(self.options.size)) {
            return Ok(Goal::Board(board));
        }
        if let Some((text, known_size, goal)) = &self.last_goal
            && (text.as_str(), *known_size) == (part.text(), size)
        {
            return Ok(goal.clone());
        }
        let reader = Reader::new().blank(self.options.blank.as_deref().unwrap_or(""));
        let reader = size.or(self.options.size).into_iter().fold(reader, Reader::size);
        let goal = reader.read_goal(part.text()).map_err(|error| part.locate(error))?;
        self.last_goal = Some((part.text().to_owned(), size, goal.clone()));
        Ok(goal)
    }

    /// A doubt about a field that holds a goal other than the one in use.
    fn unused_goal(&mut self, record: &Record, board: &Board) -> Option<ReadError> {
        const MESSAGE: &str =
            "this record's goal is not the one in use; to use it, name its column";
        let is_goal = |(name, _): &(&str, Part)| {
            name.split(['_', '-', ' ']).any(|word| {
                let starts = |stem: &&str| {
                    word.get(..stem.len()).is_some_and(|s| s.eq_ignore_ascii_case(stem))
                };
                ["goal", "target", "final", "solved"].iter().any(starts) || word == "end"
            })
        };
        if self.noted.iter().any(|note| note == MESSAGE) {
            return None;
        }
        record.others().filter(is_goal).find_map(|(name, part)| {
            let shape = board.shape();
            let goal = (part.text().len() > 3).then(|| self.goal(&part, Some(shape)).ok())??;
            let differs =
                goal != self.options.goal && goal.cells(shape) != self.options.goal.cells(shape);
            differs.then(|| part.error(MESSAGE).with_cure(Cure::new("goal_column").example(name)))
        })
    }
}

/// The one board in `part`. What a person should know of it is added to `doubts`.
fn read_board(
    reader: &Reader,
    size: Option<Shape>,
    part: &Part,
    doubts: &mut Vec<ReadError>,
) -> Result<Board, ReadError> {
    let sized = size.map(|size| reader.clone().size(size));
    let entries = sized.as_ref().unwrap_or(reader).read(part.text().as_bytes());
    let entries = entries.filter_map(|entry| {
        doubts.push(match entry {
            Entry::Doubt(doubt) => part.locate(doubt),
            // A note's line is one of the field's, and would mislead.
            Entry::Note(note) => part.error(
                note.split_once(": ")
                    .filter(|(line, _)| line.len() < 10)
                    .map_or(&*note, |(_, note)| note),
            ),
            entry => return Some(entry),
        });
        None
    });
    Entry::single(entries, drop).map(|(_, board)| board).map_err(|error| {
        doubts.clear();
        part.locate(error)
    })
}
