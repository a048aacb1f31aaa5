//! The sliding puzzles of an input, each with what came with it.

use std::io::BufRead;

use gridwit::tiles::{Board, Goal, Letters, Moves, Solver};
use gridwit::{Entry, ReadError};

use super::fields::FieldReader;
use super::options::Options;
use crate::dataset::{self, Columns};
use crate::error::Error;

/// A board to answer.
pub type Instance = dataset::Instance<Board, Goal>;
/// One thing that an input held.
pub type Reading = dataset::Reading<Board, Goal>;

impl Instance {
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
        let mut fields = FieldReader::new(self, reader);
        Ok(dataset::readings(items, columns.pairs, Goal::Board, move |record, note| {
            fields.read(record, note)
        }))
    }
}
