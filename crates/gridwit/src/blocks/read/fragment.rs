//! What one line brings: rows, a label, a title, or nothing.

use super::list::{Lists, OPENERS};
use super::row::{self, Row, Rows};
use super::word::{Word, has_word};
use crate::ReadError;

/// A short label that holds one of these words is a goal's.
const GOAL_WORDS: [&str; 4] = ["goal", "target", "final", "end"];

#[derive(Debug)]
pub(super) enum Fragment {
    Blank,
    /// Words that are no board, and their line.
    Title(usize),
    /// What follows is the goal of the board before.
    GoalLabel(Word),
    /// The goal `last`, after its label.
    Last,
    Row(Row),
    /// A row that cannot be read, among others that perhaps can.
    BadRow(ReadError),
    Board(Result<Vec<Row>, ReadError>),
}

#[derive(Debug, Default)]
pub(super) struct Scanner {
    lists: Lists,
}

impl Scanner {
    /// The fragments of `line`. Nothing after an error can be read.
    pub(super) fn scan(&mut self, line: &Word) -> Result<Vec<Fragment>, ReadError> {
        let word = line.part(without_comment(line.text()));
        let text = word.text().trim_matches(' ');
        if self.lists.opening().is_some() {
            return self.list(&word);
        }
        if text.starts_with("```") || line.text().trim_matches(' ').is_empty() {
            return Ok(vec![Fragment::Blank]);
        }
        if text.is_empty() || text.starts_with("sep=") || is_border(text) {
            return Ok(Vec::new());
        }
        let Some((label, rest)) = split_label(&word) else { return self.content(&word) };
        let is_goal = names_goal(label.text());
        let mut found = Vec::from_iter(is_goal.then_some(Fragment::GoalLabel(label)));
        let is_board = |rows: &[Row]| rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
        match rest.bare().text() {
            "last" if is_goal => found.push(Fragment::Last),
            "" if is_goal => {}
            text if is_goal || list_in(text).is_some() => found.extend(self.content(&rest)?),
            text => found.push(match row::scan(&rest) {
                Ok(Rows::Whole(rows))
                    if is_board(&rows) || text.contains('.') && !has_word(text) =>
                {
                    Fragment::Board(Ok(rows))
                }
                _ => Fragment::Title(line.line),
            }),
        }
        Ok(found)
    }

    /// What is wrong with the input's ending here.
    pub(super) fn finish(&self) -> Option<ReadError> {
        self.lists.opening().map(|bracket| bracket.error("this bracket is never closed"))
    }

    fn content(&mut self, word: &Word) -> Result<Vec<Fragment>, ReadError> {
        if let Some(list) = list_in(word.text()) {
            return self.list(&word.part(list));
        }
        Ok(vec![fragment(row::scan(word), word)])
    }

    fn list(&mut self, word: &Word) -> Result<Vec<Fragment>, ReadError> {
        let fragment = |rows| match rows {
            Ok(Rows::One(row)) => Fragment::Row(row),
            Ok(Rows::Whole(rows)) => Fragment::Board(Ok(rows)),
            Ok(Rows::Neither) => Fragment::Board(Err(word.error("this list holds no board"))),
            Ok(Rows::Spoilt(error)) | Err(error) => Fragment::Board(Err(error)),
        };
        Ok(self.lists.scan(word)?.into_iter().map(fragment).collect())
    }
}

fn fragment(rows: Result<Rows, ReadError>, word: &Word) -> Fragment {
    let text = word.text();
    let has_capital_word = || {
        text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3) && !text.contains('.')
    };
    let is_comment = text.starts_with('#') && text.contains(' ') && has_word(text);
    // `END` is a row of three pieces.
    let is_goal_label = has_word(text) && names_goal(text) && !text.contains(['/', '.']);
    match rows {
        _ if is_goal_label => Fragment::GoalLabel(word.bare()),
        Ok(Rows::One(row)) => Fragment::Row(row),
        _ if is_comment => Fragment::Title(word.line),
        Ok(Rows::Whole(rows)) => Fragment::Board(Ok(rows)),
        Ok(Rows::Spoilt(error)) => Fragment::BadRow(error),
        Ok(Rows::Neither) if has_word(text) || has_capital_word() => Fragment::Title(word.line),
        Ok(Rows::Neither) => Fragment::BadRow(word.bare().error(
            "this is no row: put spaces between all its cells or none, and write an empty one as `.`",
        )),
        Err(error) => Fragment::Board(Err(error)),
    }
}

/// A comment begins with `//`, or after other text with `#` and a word: `#` alone is a wall.
fn without_comment(text: &str) -> &str {
    let after_space = |at: usize| text[..at].ends_with([' ', '\t']);
    let slashes = text.match_indices("//").map(|(at, _)| at).find(|&at| at == 0 || after_space(at));
    let text = &text[..slashes.unwrap_or(text.len())];
    match text.rsplit_once(" #") {
        Some((before, after)) if has_word(after) && !after.contains(['/', '\t', '.']) => before,
        _ => text,
    }
}

/// Whether `text` is a line of a drawing's frame, or a Markdown table's rule. `----` is gates.
fn is_border(text: &str) -> bool {
    let is_stroke = |c: char| "-+=|: ".contains(c) || ('─'..='╿').contains(&c);
    let is_telling =
        text.contains(['+', '=', '─', '━', '═']) || text.contains('|') && text.contains("--");
    is_telling && text.chars().all(is_stroke)
}

/// The words before `:` or `=`, and the rest.
fn split_label(word: &Word) -> Option<(Word, Word)> {
    let (label, rest) = word.text().split_once([':', '='])?;
    // A typing slip in a row is no label.
    let is_name = has_word(label) || rest.is_empty() || rest.starts_with(' ');
    let is_label = is_name && label.contains(char::is_alphabetic) && list_in(label).is_none();
    is_label.then(|| (word.part(label).bare(), word.part(rest)))
}

fn names_goal(label: &str) -> bool {
    let mut words = label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.clone().count() <= 3
        && words.any(|word| GOAL_WORDS.iter().any(|goal| word.eq_ignore_ascii_case(goal)))
}

/// The list with which `text` begins, perhaps within NumPy's `array(`.
fn list_in(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let inside = ["array(", "np.array("].iter().find_map(|call| text.strip_prefix(call));
    let list = inside.unwrap_or(text);
    // `(from a book)` is a title.
    let is_aside = list.starts_with('(') && has_word(list) && !list.contains(['"', '\'', ',']);
    (list.starts_with(OPENERS) && !is_aside).then_some(list)
}
