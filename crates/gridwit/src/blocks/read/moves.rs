//! Reading moves: each a piece's name, then the way that it slides.

use std::iter::repeat_n;

use super::word::Word;
use crate::blocks::{Board, Move, Moves};
use crate::text::{Line, fold};
use crate::{Direction, ReadError};

const FORM: &str = "write a move as A:DDL, A+2 or `A down 2, left`";
const LONGEST_TEXT: usize = 1 << 24;
/// Words that say nothing of a move, among them the keys of an answer's JSON.
const FILLERS: [&str; 6] = ["piece", "steps", "then", "and", "move", "->"];
const NAMES: [&str; 4] = ["up", "down", "left", "right"];
const ARROWS: [char; 4] = ['↑', '↓', '←', '→'];

impl Moves {
    /// Reads moves of the pieces of `board`: `A:DDL`, `AD2`, `A down 2, left`, an answer's JSON,
    /// or `A+2`, which is right or down along the piece's length. It does not replay them.
    ///
    /// ```
    /// use gridwit::blocks::{Board, Moves};
    ///
    /// let board: Board = "AA.B/...B/..../....".parse()?;
    /// assert_eq!(Moves::parse("B+2, A right 2", &board)?.to_string(), "B:DD A:RR");
    /// # Ok::<(), gridwit::ReadError>(())
    /// ```
    pub fn parse(text: &str, board: &Board) -> Result<Self, ReadError> {
        if text.len() > LONGEST_TEXT {
            return Err(ReadError::at_line(1, "moves may take at most 16 MiB"));
        }
        let text: String = text.chars().filter_map(fold).collect();
        let text = text.replace("\r\n", "\n");
        let lines = || (1..).zip(text.split(['\n', '\r']));
        // What comes before the label, as in the command's answer, is the board and its length.
        let labelled = lines().find_map(|(number, line)| Some((number, after_label(line)?)));
        let mut parser = Parser { board, moves: Vec::new(), named: None, told: None };
        for (number, line) in lines().skip(labelled.map_or(0, |(number, _)| number - 1)) {
            // A Markdown fence, or a board that is drawn between the moves.
            if line.starts_with("```") || line.starts_with(['┌', '│', '└']) {
                continue;
            }
            let start = labelled.filter(|label| label.0 == number).map_or(0, |label| label.1);
            let line = Word::of(Line::new(number, line));
            let content = line.text()[start..].split("//").next().unwrap_or_default();
            for clause in
                without_cells(without_number(content)).flat_map(|part| part.split([',', ';']))
            {
                let words = clause.split(|c: char| c.is_whitespace() || ":\"'`*[]{}()".contains(c));
                let words = words.map(|word| word.trim_end_matches('.')).filter(|word| {
                    !word.is_empty()
                        && !FILLERS.iter().any(|filler| word.eq_ignore_ascii_case(filler))
                });
                parser.clause(&Vec::from_iter(words.map(|word| line.part(word))))?;
            }
        }
        match parser.named {
            Some((_, name)) => Err(name.error(format!("this piece has no direction: {FORM}"))),
            None => Ok(Self::new(
                parser.moves.into_iter().map(|(piece, steps)| Move::new(board.name(piece), steps)),
            )),
        }
    }
}

/// Where the moves begin on a line that starts `Moves:` or `Solution:`.
fn after_label(line: &str) -> Option<usize> {
    let label = line.split_once(':')?.0;
    let first = label.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty())?;
    ["moves", "solution"]
        .iter()
        .any(|word| first.eq_ignore_ascii_case(word))
        .then_some(label.len() + 1)
}

/// Without the `12.`, `12)` or `-` of a list's item.
fn without_number(line: &str) -> &str {
    let line = line.trim_start();
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[_] = if rest.len() < line.len() { &[". ", ") "] } else { &["- "] };
    marks.iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(line)
}

/// The parts of `line` around each cell in brackets, such as `(5,1)`.
fn without_cells(line: &str) -> impl Iterator<Item = &str> {
    let is_cell = |text: &str| {
        let is_number = |text: &str| text.trim().parse::<u8>().is_ok() && !text.contains('+');
        text.split_once(',').is_some_and(|(row, column)| is_number(row) && is_number(column))
    };
    line.split('(').map(move |part| match part.split_once(')') {
        Some((inside, after)) if is_cell(inside) => after,
        _ => part,
    })
}

/// How a direction was written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Told {
    /// In letters or with a sign, which end a move: a further letter is the next piece.
    Briefly,
    InWords,
    InArrows,
}

struct Parser<'a> {
    board: &'a Board,
    moves: Vec<(usize, Vec<Direction>)>,
    /// A piece that has yet to be given a direction.
    named: Option<(usize, Word)>,
    /// How the last move's last direction was written.
    told: Option<Told>,
}

impl Parser<'_> {
    /// Reads the words between two commas.
    fn clause(&mut self, words: &[Word]) -> Result<(), ReadError> {
        let mut may_count = false;
        for (place, word) in words.iter().enumerate() {
            let text = word.text();
            let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
            // In `5 left 3 up`, 3 is a tile.
            let is_tile = is_number && {
                let leads =
                    |piece| words.get(place + 1).is_some_and(|next| self.way(piece, next).is_ok());
                self.board.find(text).is_some_and(leads)
            };
            if let Some((piece, _)) = self.named.take() {
                self.begin(piece, word)?;
                may_count = !text.contains(|c: char| c.is_ascii_digit());
            } else if std::mem::take(&mut may_count) && is_number && !is_tile {
                let more = count(text, word)? - 1;
                if let Some((_, steps)) = self.moves.last_mut() {
                    steps.extend(
                        steps.last().copied().into_iter().flat_map(|way| repeat_n(way, more)),
                    );
                }
            } else if let Some(piece) = self.board.find(text) {
                self.named = Some((piece, word.clone()));
            } else if self.goes_on(word) {
                may_count = true;
            } else if text != "→" {
                self.joined(word)?;
            }
        }
        Ok(())
    }

    fn begin(&mut self, piece: usize, way: &Word) -> Result<(), ReadError> {
        let (steps, told) = self.way(piece, way)?;
        self.moves.push((piece, steps));
        self.told = Some(told);
        Ok(())
    }

    /// Adds `word` to the last move, if it is a further direction of the same kind.
    fn goes_on(&mut self, word: &Word) -> bool {
        let Some(&(piece, _)) = self.moves.last() else { return false };
        match (self.way(piece, word), self.moves.last_mut()) {
            (Ok((more, told)), Some((_, steps)))
                if told != Told::Briefly && Some(told) == self.told =>
            {
                steps.extend(more);
                true
            }
            _ => false,
        }
    }

    /// Reads a name and a direction with nothing between them, such as `A+2` or `12L`.
    fn joined(&mut self, word: &Word) -> Result<(), ReadError> {
        let text = word.text();
        let ends = text.char_indices().map(|(at, _)| at).skip(1).take(8);
        // Tile 1 is not the start of 12.
        let ends = ends.filter(|&at| !text[at..].starts_with(|c: char| c.is_ascii_digit()));
        match ends.filter_map(|at| Some((self.board.find(&text[..at])?, at))).last() {
            Some((piece, at)) => self.begin(piece, &word.part(&text[at..])),
            None => Err(word.error(format!("this names no piece of the board: {FORM}"))),
        }
    }

    /// The steps that `word` gives `piece`.
    fn way(&self, piece: usize, word: &Word) -> Result<(Vec<Direction>, Told), ReadError> {
        let text = word.text();
        if let Some(way) = NAMES.iter().position(|name| text.eq_ignore_ascii_case(name)) {
            return Ok((vec![Direction::ALL[way]], Told::InWords));
        }
        if let Some(digits) = text.strip_prefix(['+', '-']) {
            let form = &self.board.forms()[piece];
            if form.rows == form.columns {
                let name = self.board.name(piece);
                return Err(word.error(format!(
                    "piece {name} has no length to slide along: give U, D, L or R"
                )));
            }
            let forward = if form.rows > form.columns { Direction::Down } else { Direction::Right };
            let way = if text.starts_with('+') { forward } else { forward.opposite() };
            return Ok((vec![way; count(digits, word)?], Told::Briefly));
        }
        let (mut steps, mut rest) = (Vec::new(), text);
        while let Some(first) = rest.chars().next() {
            let is_it = |way: &Direction| {
                way.letter() == first.to_ascii_uppercase() || ARROWS[*way as usize] == first
            };
            let way = Direction::ALL.into_iter().find(is_it);
            let way = way.ok_or_else(|| word.error(format!("this is no direction: {FORM}")))?;
            let after = &rest[first.len_utf8()..];
            rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
            steps.extend(repeat_n(way, count(&after[..after.len() - rest.len()], word)?));
        }
        Ok((steps, if text.starts_with(ARROWS) { Told::InArrows } else { Told::Briefly }))
    }
}

/// The cells that `digits` count; without any, one.
fn count(digits: &str, word: &Word) -> Result<usize, ReadError> {
    let count = if digits.is_empty() { Some(1) } else { digits.parse().ok() };
    let count = count.filter(|count| (1..Board::MAX_SIDE).contains(count));
    count.ok_or_else(|| word.error("a piece slides from 1 to 31 cells in a line"))
}
