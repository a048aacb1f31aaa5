//! Labels that tell a start from its goal, and the pairing of the two.

use crate::tiles::Board;
use crate::{Entry, ReadError};

const GOAL_WORDS: [&str; 8] =
    ["goal", "target", "final", "end", "desired", "目标", "目标状态", "目標"];
const START_WORDS: [&str; 7] =
    ["start", "starting", "initial", "init", "begin", "初始", "初始状态"];
/// What a line of its own may hold beside one of those, and still be a label.
const PLAIN_WORDS: [&str; 12] = [
    "the",
    "is",
    "state",
    "board",
    "position",
    "configuration",
    "config",
    "puzzle",
    "matrix",
    "grid",
    "layout",
    "node",
];

/// What a label says of the board after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    Goal,
}

impl Role {
    /// The role in a label before a board on its line, such as `int[][] goalState =`.
    pub(super) fn of_prefix(label: &str) -> Option<Self> {
        let words = words(label);
        // `Row 2:` and `Goal row 2:` go on with a board.
        let is_name = label.contains('=') || words.len() <= 3;
        Self::among(&words).filter(|_| is_name && !words.iter().any(|word| word == "row"))
    }

    /// The role in a line that is only a label, such as `Goal state:`.
    pub(super) fn of_line(line: &str) -> Option<Self> {
        const LONGEST: usize = 60;
        let words = if line.len() <= LONGEST { words(line) } else { Vec::new() };
        let is_known = |word: &String| {
            [&GOAL_WORDS[..], &START_WORDS, &PLAIN_WORDS].iter().any(|list| list.contains(&&**word))
        };
        let digits = line.bytes().filter(u8::is_ascii_digit).count();
        let is_bare = digits <= 3 && !line.contains(['[', '{']) && words.iter().all(is_known);
        Self::among(&words).filter(|_| is_bare)
    }

    fn among(words: &[String]) -> Option<Self> {
        let has = |list: &[&str]| words.iter().any(|word| list.contains(&&**word));
        match (has(&START_WORDS), has(&GOAL_WORDS)) {
            (true, false) => Some(Self::Start),
            (false, true) => Some(Self::Goal),
            _ => None,
        }
    }
}

/// The words of `text` in lower case, those of `camelCase` apart.
pub(super) fn words(text: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for character in text.chars() {
        if character.is_alphabetic() {
            if !last.is_alphabetic() || (last.is_lowercase() && character.is_uppercase()) {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(character.to_lowercase()));
        }
        last = character;
    }
    words
}

/// Puts each labelled goal before the boards that it is for.
///
/// Goals either lead, and then hold for every board up to the next goal, or follow one board each.
/// The latest board is therefore held back for as long as that keeps nobody waiting.
#[derive(Debug, Default)]
pub(super) struct Pairing {
    /// The label of the board to come.
    label: Option<Role>,
    /// The latest board or fault, and the notes since.
    held: Vec<Entry<Board>>,
    /// A goal is likely to follow what is held.
    expects_goal: bool,
    leading: Option<(usize, Board)>,
    starts: usize,
    /// How many goals have followed their boards.
    followers: usize,
}

impl Pairing {
    pub(super) fn meet_label(&mut self, role: Role) {
        self.label = Some(role);
    }

    /// Whether what is held should wait for more input. `has_more` says that some has arrived.
    pub(super) fn is_waiting(&self, has_more: bool, is_paused: bool) -> bool {
        let may_follow = self.starts == 1 && self.leading.is_none() && has_more;
        let is_coming = self.label == Some(Role::Goal) && self.leading.is_none();
        is_coming || (!is_paused && (self.expects_goal || may_follow))
    }

    pub(super) fn release(&mut self, ready: &mut impl Extend<Entry<Board>>) {
        ready.extend(self.held.drain(..));
    }

    pub(super) fn add_note(&mut self, note: Entry<Board>, ready: &mut impl Extend<Entry<Board>>) {
        if self.label != Some(Role::Goal) && !self.expects_goal {
            self.release(ready);
        }
        if self.held.is_empty() { ready.extend([note]) } else { self.held.push(note) }
    }

    /// Takes the board or the fault that began on `line`.
    pub(super) fn add(
        &mut self,
        line: usize,
        board: Result<Board, ReadError>,
        ready: &mut impl Extend<Entry<Board>>,
    ) {
        let label = self.label.take();
        let is_leading = self.starts == 0 || self.leading.is_some();
        match (label, board) {
            (Some(Role::Goal), Ok(goal)) if is_leading => self.leading = Some((line, goal)),
            (Some(Role::Goal), goal) if !is_leading => self.follow(line, goal, ready),
            (_, board) => {
                self.release(ready);
                self.starts += usize::from(label != Some(Role::Goal));
                self.expects_goal =
                    self.leading.is_none() && (label == Some(Role::Start) || self.followers > 0);
                if let (Some((line, goal)), Ok(_)) = (&self.leading, &board) {
                    ready.extend(
                        (self.starts == 1).then(|| taken_as_goal(*line, "the boards after it")),
                    );
                    self.held.push(Entry::Goal { line: *line, board: goal.clone() });
                }
                self.held.extend(Entry::with_notes(Vec::new(), line, board));
            }
        }
    }

    fn follow(
        &mut self,
        line: usize,
        goal: Result<Board, ReadError>,
        ready: &mut impl Extend<Entry<Board>>,
    ) {
        match (self.held.first_mut(), goal) {
            (Some(&mut Entry::Board { line: start, .. }), Ok(board)) => {
                let whose = format!("the board on line {start}");
                ready.extend((self.followers == 0).then(|| taken_as_goal(line, &whose)));
                ready.extend([Entry::Goal { line, board }]);
            }
            (Some(start @ &mut Entry::Board { line, .. }), Err(error)) => {
                *start = Entry::Fault { line, error };
            }
            (Some(_), _) => {}
            (None, _) => {
                let message =
                    "no board waits for this goal: label its board `start`, or put it first";
                ready.extend([Entry::Fault { line, error: ReadError::at_line(line, message) }]);
            }
        }
        (self.followers, self.expects_goal) = (self.followers + 1, false);
        self.release(ready);
    }

    /// Ends the input. A goal with no board beside it is the board that was meant.
    pub(super) fn finish(&mut self, ready: &mut impl Extend<Entry<Board>>) {
        self.release(ready);
        let lone = self.leading.take().filter(|_| self.starts == 0);
        ready.extend(lone.map(|(line, board)| Entry::Board { line, board }));
    }
}

fn taken_as_goal(line: usize, whose: &str) -> Entry<Board> {
    Entry::Note(format!("line {line} is taken as the goal of {whose}"))
}
