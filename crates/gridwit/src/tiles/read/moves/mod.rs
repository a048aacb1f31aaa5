//! Reading moves: letters with or without counts, words, arrows, or the numbers of the tiles slid.
//!
//! `parts` finds the text that holds them, and `words` cuts it up.

mod parts;
mod words;

use std::ops::Range;

use words::{ArrowUse, Word, Words};

use crate::runtime::memory;
use crate::text::Line;
use crate::tiles::{Board, Letters, Metric, Moves};
use crate::{Direction, ReadError};

/// Counts can ask for any number of moves; this is a few times what the largest board needs.
const MOST_MOVES: usize = 1 << 28;

impl Moves {
    /// Reads moves that start from `board`.
    ///
    /// Directions may be letters in either case, each perhaps with a count (`R2U2LD`), words (`up,
    /// left`) or arrows; `letters` says whose they are, and they are not checked against the board.
    /// Numbers name the tiles to slide; a tile further along the blank's row or column pushes those
    /// between.
    ///
    /// Labels, comments, Markdown and a list's numbers are passed over, as is an arrow that stands
    /// between each pair of moves. A length before the moves must be right.
    ///
    /// ```
    /// use gridwit::tiles::{Letters, Moves};
    ///
    /// let board = "4 1 2/5 0 3".parse()?;
    /// for text in ["RDL2U", "right down left left up", "[5, 4, 1, 2, 3]"] {
    ///     assert_eq!(Moves::parse(text, &board, Letters::Tile)?.spell(Letters::Tile), "RDLLU");
    /// }
    /// # Ok::<(), gridwit::ReadError>(())
    /// ```
    pub fn parse(text: &str, board: &Board, letters: Letters) -> Result<Self, ReadError> {
        let (mut arrows, mut words) = (ArrowUse::default(), Words::new(false));
        if !text.is_ascii() {
            parts::for_each(text, |line, span| {
                words.read(line, span, |word, span| {
                    arrows.meet(word, line, span);
                    Ok(())
                })
            })?;
        }
        let arrows_move = !arrows.are_separators()?;
        let (path, mut words) = (Vec::new(), Words::new(arrows_move));
        let mut reader =
            MoveReader { start: board, letters, path, slides: None, first: None, length: None };
        parts::for_each(text, |line, span| {
            words.read(line, span, |word, span| match word {
                Word::Arrow(..) if !arrows_move => Ok(()),
                word => reader.read(word, line, span),
            })
        })?;
        reader.finish()
    }
}

struct MoveReader<'a> {
    start: &'a Board,
    letters: Letters,
    /// The blank's steps.
    path: Vec<Direction>,
    /// The board so far, if the moves are tile numbers.
    slides: Option<Board>,
    /// A number that came first, and its place, until the next word shows if it is a tile or a length.
    first: Option<(Option<u32>, ReadError)>,
    /// The number of moves that the text states, and what is wrong if there are not so many.
    length: Option<(Option<u32>, ReadError)>,
}

impl MoveReader<'_> {
    fn read(&mut self, word: Word, line: Line, span: Range<usize>) -> Result<(), ReadError> {
        memory::reserve(&mut self.path, 2 * Board::MAX_SIDE)
            .map_err(|lack| ReadError::out_of_memory(line.number, lack))?;
        let fault = |message: &str| line.error(span.clone(), message);
        match word {
            Word::Named(direction, count) | Word::Arrow(direction, count) => {
                if let Some((length, _)) = self.first.take() {
                    let message = "a direction cannot follow a number other than the length";
                    self.length = Some((length, fault(message)));
                }
                self.step(direction, count).map_err(|message| fault(&message))
            }
            Word::Number(number) if self.path.is_empty() && self.first.is_none() => {
                self.first = Some((number, fault("")));
                Ok(())
            }
            Word::Number(tile) => {
                self.slide_first()?;
                self.slide(tile).map_err(|message| fault(&message))
            }
            Word::Length(length) => {
                self.length = Some((length, fault("this is not the number of moves")));
                Ok(())
            }
        }
    }

    fn finish(mut self) -> Result<Moves, ReadError> {
        // A lone 0 is the length of no moves.
        self.first.take_if(|(number, _)| *number == Some(0));
        self.slide_first()?;
        let moves = Moves::from_path(self.path);
        let lengths = || [Metric::Single, Metric::Multi].map(|metric| Some(moves.length(metric)));
        match self.length {
            Some((length, error)) if !lengths().contains(&length) => {
                let message =
                    format!("{}, which is {}", error.message(), moves.length(Metric::Single));
                Err(error.reworded(message))
            }
            _ => Ok(moves),
        }
    }

    fn slide_first(&mut self) -> Result<(), ReadError> {
        let Some((tile, place)) = self.first.take() else { return Ok(()) };
        self.slide(tile).map_err(|message| place.reworded(message))
    }

    fn step(&mut self, direction: Direction, count: Option<u32>) -> Result<(), String> {
        if self.slides.is_some() {
            return Err(
                "a direction cannot follow tile numbers; a count goes after its letter".into()
            );
        }
        let count =
            count.map(|count| count as usize).filter(|count| (1..Board::MAX_SIDE).contains(count));
        self.push(self.letters.convert(direction), count.ok_or("a count must be from 1 to 255")?)
    }

    fn slide(&mut self, tile: Option<u32>) -> Result<(), String> {
        if self.slides.is_none() && !self.path.is_empty() {
            return Err("a tile's number cannot follow directions; write a count as R2".into());
        }
        let board = self.slides.get_or_insert_with(|| self.start.clone());
        let tile = tile.filter(|&tile| tile > 0).ok_or("there is no such tile")?;
        let mut ways = ways_to(board, tile);
        // Of tiles that look alike, one beside the blank is meant rather than one further off.
        ways.sort_by_key(|&(_, steps)| steps);
        let (direction, steps) = match ways[..] {
            [] if !board.tiles().contains(&tile) => return Err(format!("there is no tile {tile}")),
            [] => {
                let number = self.path.len() + 1;
                return Err(format!(
                    "tile {tile} cannot slide at move {number}: it is not in line with the blank"
                ));
            }
            [first, second, ..] if first.1 == second.1 => {
                return Err(format!(
                    "more than one tile {tile} can slide here; write directions instead"
                ));
            }
            [way, ..] => way,
        };
        for _ in 0..steps {
            board.move_blank(direction);
        }
        self.push(direction, steps)
    }

    fn push(&mut self, direction: Direction, count: usize) -> Result<(), String> {
        if self.path.len() + count > MOST_MOVES {
            return Err(format!("there are more moves than the limit of {MOST_MOVES}"));
        }
        self.path.extend(std::iter::repeat_n(direction, count));
        Ok(())
    }
}

/// Each straight walk of the blank that ends by sliding `tile`: its direction and its length.
fn ways_to(board: &Board, tile: u32) -> Vec<(Direction, usize)> {
    let within = |reach: usize| -> Vec<_> {
        let walk = |direction| {
            let step = |&cell: &usize| board.shape().step(cell, direction);
            let cells = std::iter::successors(step(&board.blank_index()), step);
            let found = cells.take(reach).position(|cell| board.tiles()[cell] == tile);
            found.map(|index| (direction, index + 1))
        };
        Direction::ALL.into_iter().filter_map(walk).collect()
    };
    // Looking beside the blank first keeps a long solution of a large board quick to read.
    Some(within(1)).filter(|ways| !ways.is_empty()).unwrap_or_else(|| within(Board::MAX_SIDE))
}
