//! The sliding puzzles of an input, each with what came with it.

use std::io::BufRead;

use gridwit::tiles::{Board, Goal, Letters, Moves, PddlProblem, Solver};
use gridwit::{Entry, Lines, ReadError};

use super::fields::FieldReader;
use super::options::Options;
use super::plain;
use crate::dataset::{self, Columns};
use crate::error::Error;
use crate::operation::Found;
use crate::request::{Field, Request};

/// A board to answer.
pub type Instance = dataset::Instance<Board, Goal>;
/// One thing that an input held.
pub type Reading = dataset::Reading<Board, Goal>;

impl Instance {
    pub(super) fn of_problem(problem: PddlProblem) -> Self {
        let (board, goal) = (problem.board().clone(), Some(problem.goal().clone()));
        Self { goal, problem: Some(Box::new(problem)), ..Self::new(1, board) }
    }

    /// Runs `work` with `solver`, set to this board's own goal if it has one.
    pub fn with_goal<T>(&self, solver: &Solver, work: impl FnOnce(&Solver) -> T) -> T {
        match &self.goal {
            Some(goal) => work(&solver.clone().goal(goal.clone())),
            None => work(solver),
        }
    }

    /// Its own moves, if its record has any. A fault has its place in the input.
    pub fn moves(&self, letters: Letters) -> Option<Result<Moves, ReadError>> {
        let part = self.moves_text()?;
        Some(Moves::parse(part.text(), &self.board, letters).map_err(|error| part.locate(error)))
    }
}

impl Options {
    /// Reads the request's `board`. The options come back with its own goal, if its text has one.
    /// `tell` words each note as the front's users should hear it.
    pub fn puzzle(
        self,
        request: &Request,
        tell: fn(&Error) -> String,
    ) -> Result<(Found<Board>, Self), Error> {
        let field = request.required("board")?;
        let Some(text) = field.text() else {
            let found = match field {
                Field::Board(board) => Found::given(board.clone()),
                _ => {
                    self.read_field("board", field, |reader, text| Found::among(reader.read(text)))?
                }
            };
            return Ok((found, self));
        };
        let plain = str::from_utf8(text).ok().filter(|_| self.blank.is_none());
        if let Some(board) =
            plain.and_then(|text| plain::board(text, self.size.or(self.goal.shape())))
        {
            return Ok((Found::given(board), self));
        }
        let mut notes = Vec::new();
        let found =
            Reading::single(self.read(text, &Columns::default())?, |note| notes.push(tell(&note)));
        let Instance { line, board, goal, .. } =
            found.map_err(|error| Error::from(error).in_field("board"))?;
        Ok((Found { board, notes, line }, Self { goal: goal.unwrap_or(self.goal), ..self }))
    }

    /// Reads the boards of `input`, a table or any other text, in constant memory, or else its
    /// PDDL problem. The iterator's `size_hint` promises what can be had without waiting for input.
    pub fn read<R: BufRead>(
        &self,
        mut input: R,
        columns: &Columns,
    ) -> Result<impl Iterator<Item = Reading> + use<R>, Error> {
        let reader = self.reader()?;
        let (judge, free) = (reader.clone(), reader.clone());
        let is_board = move |text: &str| Entry::single(judge.read(text.as_bytes()), drop).is_ok();
        let mut fields = FieldReader::new(self, reader);
        let (mut problem, mut others) = (None, None);
        if input.fill_buf().is_ok_and(begins_as_pddl) {
            problem = Some(match PddlProblem::read(input) {
                Ok(problem) => Reading::Instance(Instance::of_problem(problem)),
                Err(error) => Reading::Fault { line: 1, error, record: None },
            });
        } else {
            let items = dataset::read(input, columns, is_board, move |rest| free.read(rest));
            others =
                Some(dataset::readings(items, columns.pairs, Goal::Board, move |record, note| {
                    fields.read(record, note)
                }));
        }
        Ok(problem.into_iter().chain(others.into_iter().flatten()))
    }
}

/// Whether the first word of `head`, after any comments, is `(define`.
fn begins_as_pddl(head: &[u8]) -> bool {
    let (mut lines, mut start) = (Lines::new(head, usize::MAX), String::new());
    while start.len() < "(define".len()
        && let Ok(Some(line)) = lines.next_verbatim()
    {
        let code = line.chars().take_while(|&c| c != ';');
        start.extend(code.filter(|c| !c.is_whitespace()).take("(define".len()));
    }
    start.to_ascii_lowercase().starts_with("(define")
}
