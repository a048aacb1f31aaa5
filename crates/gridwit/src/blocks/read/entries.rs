//! Lines in, entries out: where each board begins and ends, and which goal is whose.

use std::collections::VecDeque;
use std::io::BufRead;

use super::block::{Block, Finished};
use super::fragment::{Fragment, Scanner};
use super::row::{Row, Style};
use super::squares::{self, Role};
use super::word::Word;
use crate::blocks::{Board, Goal};
use crate::text::Lines;
use crate::{Entry, ReadError};

const LONGEST_LINE: usize = 4 << 20;

pub(super) struct Entries<R> {
    /// `None` once the input has ended.
    lines: Option<Lines<R>>,
    role: Role,
    scanner: Scanner,
    block: Block,
    goal_label: Option<Word>,
    /// The latest board and its line, while a goal may yet follow.
    held: Option<(usize, Result<Board, ReadError>)>,
    /// The goal of that board or, if there is none yet, of the next.
    goal: Option<(Word, Result<Goal, ReadError>)>,
    ready: VecDeque<Entry<Board>>,
    has_given: bool,
}

impl<R: BufRead> Entries<R> {
    pub(super) fn new(input: R, role: Role) -> Self {
        Self {
            lines: Some(Lines::new(input, LONGEST_LINE)),
            role,
            scanner: Scanner::default(),
            block: Block::default(),
            goal_label: None,
            held: None,
            goal: None,
            ready: VecDeque::new(),
            has_given: false,
        }
    }

    /// Takes in one line, pause or chunk of input. Returns whether there may be more.
    fn advance(&mut self) -> Result<bool, ReadError> {
        let Some(lines) = &mut self.lines else { return Ok(false) };
        if !lines.is_ready() {
            if !lines.read_more()? && self.goal_label.is_none() {
                self.release();
            }
            return Ok(true);
        }
        let Some(line) = lines.next_line()? else {
            return self.scanner.finish().map_or(Ok(false), Err);
        };
        for fragment in self.scanner.scan(&Word::of(line))? {
            self.accept(fragment);
        }
        Ok(true)
    }

    fn accept(&mut self, fragment: Fragment) {
        match fragment {
            Fragment::Row(row) if !self.block.takes_for_blank(&row) => {
                if self.block.is_ended_by(&row) {
                    self.end_block(false);
                }
                self.block.push(row);
            }
            Fragment::Blank | Fragment::Row(_) => {
                if self.block.is_ended_by_blank() {
                    self.end_block(false);
                }
            }
            Fragment::BadRow(error) => self.block.fail(error),
            Fragment::Title(line) => {
                self.end_block(false);
                self.skip(line);
            }
            Fragment::GoalLabel(label) => {
                self.end_block(false);
                self.goal_label = Some(label).filter(|_| self.role == Role::Board);
            }
            Fragment::Last => self.add_goal(Ok(Goal::Last)),
            Fragment::Board(rows) => {
                self.end_block(true);
                let line = rows.as_ref().map_or_else(ReadError::line, |rows| rows[0].whole.line);
                self.add(line, rows, Vec::new());
            }
        }
    }

    fn end_block(&mut self, before_board: bool) {
        match self.block.finish(before_board) {
            Finished::Nothing => {}
            Finished::Title(line) => self.skip(line),
            Finished::Board(line, rows) => {
                let is_flat = matches!(rows.as_deref(), Ok([row]) if row.style == Style::Spaced);
                let note =
                    || format!("line {line} was read as a board of one row; `/` splits rows");
                self.add(line, rows, Vec::from_iter(is_flat.then(note)));
            }
        }
    }

    fn skip(&mut self, line: usize) {
        self.ready.push_back(Entry::Note(format!("line {line} was skipped as a title")));
    }

    fn add(&mut self, line: usize, rows: Result<Vec<Row>, ReadError>, mut notes: Vec<String>) {
        let role = if self.goal_label.is_some() { Role::Goal } else { self.role };
        let board = rows.and_then(|rows| squares::board(rows, role, &mut notes));
        if self.goal_label.is_none() {
            self.release();
        }
        self.ready.extend(notes.into_iter().map(Entry::Note));
        match self.goal_label {
            Some(_) => self.add_goal(board.map(Goal::Drawn)),
            None => self.held = Some((line, board)),
        }
    }

    fn add_goal(&mut self, goal: Result<Goal, ReadError>) {
        let Some(label) = self.goal_label.take() else { return };
        if self.goal.is_some() {
            self.release();
            self.refuse_lone_goal();
        }
        self.goal = Some((label, goal));
        self.release();
    }

    /// Gives the board that is held, after its goal if it has one.
    fn release(&mut self) {
        let Some((line, mut board)) = self.held.take() else { return };
        if let (Some((label, goal)), Ok(start)) = (self.goal.take(), &board) {
            match goal.and_then(|goal| drawn(goal, start, &label)) {
                Ok(board) => self.ready.push_back(Entry::Goal { line: label.line, board }),
                Err(error) => board = Err(error),
            }
        }
        self.has_given = true;
        self.ready.extend(Entry::with_notes(Vec::new(), line, board));
    }

    fn refuse_lone_goal(&mut self) {
        if let Some((label, goal)) = self.goal.take() {
            let error = goal.err().unwrap_or_else(|| label.error("this goal has no board"));
            self.has_given = true;
            self.ready.push_back(Entry::Fault { line: label.line, error });
        }
    }

    /// Ends the input, perhaps with a `fault` that spoils the board under way.
    fn finish(&mut self, fault: Option<ReadError>) {
        self.lines = None;
        fault.into_iter().for_each(|error| self.block.fail(error));
        self.end_block(false);
        if let Some(label) = &self.goal_label {
            self.add_goal(Err(label.error("no goal follows this label")));
        }
        self.release();
        self.refuse_lone_goal();
        if !self.has_given {
            let error = ReadError::at_line(1, "there is no board here");
            self.ready.push_back(Entry::Fault { line: 1, error });
        }
    }
}

impl<R: BufRead> Iterator for Entries<R> {
    type Item = Entry<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && self.lines.is_some() {
            match self.advance() {
                Ok(true) => {}
                ending => self.finish(ending.err()),
            }
        }
        self.ready.pop_front()
    }
}

/// The board that `goal` shows for `start`.
fn drawn(goal: Goal, start: &Board, label: &Word) -> Result<Board, ReadError> {
    let Goal::Drawn(board) = goal else {
        let targets = goal.targets(start).map_err(|error| label.error(error.to_string()))?;
        return Ok(start.with_anchors(targets.into_iter().flatten().collect()));
    };
    Ok(board)
}
