//! What the characters of a row stand for.

use std::ops::Range;

use crate::runtime::memory;
use crate::text::{Line, fold};
use crate::{Cure, ReadError, Shape, ShapeError};

pub(super) const ASK_FOR_FREE: &str =
    "a grid of 0 and 1 does not show which cells are free: name their digit";

/// The cure of a message that ends in [`ASK_FOR_FREE`].
pub(super) fn free_digit() -> Cure {
    Cure::new("free").example(0).example(1)
}

/// The fault of a grid that no shape can hold.
pub(super) fn shape_fault(line: Line, span: Range<usize>, error: ShapeError) -> ReadError {
    let fault = line.error(span, error.to_string());
    if matches!(error, ShapeError::TooLarge) { fault.over_limit() } else { fault }
}

/// Sorts characters into three kinds of cell: set, clear, and the one marked cell.
#[derive(Clone, Debug)]
pub(in crate::stones) struct Alphabet {
    set: String,
    /// `None` stands for every other character.
    clear: Option<&'static str>,
    mark: String,
    /// What the mark is called.
    mark_name: String,
    /// What to say of a character of no kind.
    advice: &'static str,
}

/// The cells of one row so far.
#[derive(Debug, Default)]
pub(super) struct RowCells {
    pub(super) cells: Vec<bool>,
    /// The mark's place in `cells`.
    pub(super) mark: Option<usize>,
}

impl Alphabet {
    /// Free cells are set.
    pub(super) fn stones() -> Self {
        Self {
            set: ".".into(),
            clear: Some("#xX"),
            mark: String::new(),
            mark_name: String::new(),
            advice: "write . for a free cell and # for a wall, or name the free cells",
        }
    }

    /// The tiles of `O` are set, and the hole is marked.
    pub(in crate::stones) fn duel() -> Self {
        Self {
            set: "Oo".into(),
            clear: Some("Xx"),
            mark: "._".into(),
            mark_name: "hole (.)".into(),
            advice: "write O and X for the tiles and . for the hole",
        }
    }

    /// This alphabet for a Moving AI map, unless the free cells were chosen.
    pub(super) fn for_map(&self) -> Self {
        if !self.asks_for_free() {
            return self.clone();
        }
        let advice = "a map has . G and S for free cells and @ O T and W for walls";
        Self { set: ".GS".into(), clear: Some("@OTW"), advice, ..self.clone() }
    }

    pub(super) fn choose_set(&mut self, characters: &str) {
        self.set = characters.chars().filter_map(fold).collect();
        self.clear = None;
    }

    pub(super) fn choose_mark(&mut self, character: char) {
        self.mark = fold(character).into_iter().collect();
        self.mark_name = format!("first stone ({character})");
    }

    /// The characters chosen as free cells, if any were.
    pub(super) fn chosen(&self) -> Option<&str> {
        self.clear.is_none().then_some(&self.set)
    }

    /// Whether digits in a row call for [`ASK_FOR_FREE`].
    pub(super) fn asks_for_free(&self) -> bool {
        self.clear.is_some() && self.set == "."
    }

    /// Whether rows may look like numbers.
    pub(super) fn has_digits(&self) -> bool {
        self.set.bytes().any(|byte| byte.is_ascii_digit())
    }

    /// What the mark is called, if grids must have one.
    pub(super) fn mark_name(&self) -> Option<&str> {
        (!self.mark.is_empty()).then_some(&self.mark_name)
    }

    /// Whether `character` is listed as a cell.
    pub(super) fn names(&self, character: char) -> bool {
        [&self.set, self.clear.unwrap_or("#"), &self.mark]
            .iter()
            .any(|kind| kind.contains(character))
    }

    /// Whether `character` stands between cells and is not one.
    pub(super) fn is_gap(&self, character: char) -> bool {
        (character.is_whitespace() || ",;\"'()".contains(character)) && !self.names(character)
    }

    /// Whether `text` is a title or a comment. A mistyped row is neither.
    pub(super) fn is_words(&self, text: &str) -> bool {
        /// Only this many characters are looked at, however long the line.
        const SAMPLE: usize = 60;
        // Every letter has one of the top two bits set.
        if text.as_bytes()[..text.len().min(SAMPLE)].iter().fold(0, |all, byte| all | byte) < 0x40 {
            return false;
        }
        let (mut letters, cells): (Vec<_>, Vec<_>) = (text.chars().take(SAMPLE))
            .filter(|&character| character.is_alphabetic() || self.names(character))
            .partition(|&character| !self.names(character));
        let is_prose = letters.iter().any(|letter| !letter.is_uppercase()) || cells.is_empty();
        let mostly_letters = letters.len() > cells.len();
        letters.sort_unstable();
        letters.dedup();
        let is_cell = |word: &&str| {
            word.len() == 1 && word.starts_with(|c| self.names(c) || c == '0' || c == '1')
        };
        let lone_cells = text.split(|c| self.is_gap(c)).take(SAMPLE).filter(is_cell).count();
        is_prose && mostly_letters && letters.len() >= 3 && lone_cells < 3
    }

    /// Adds the cells in the bytes `span` of `line` to `row`. `marked` says whether an earlier row
    /// held the mark.
    pub(super) fn read(
        &self,
        line: Line,
        span: Range<usize>,
        row: &mut RowCells,
        marked: bool,
    ) -> Result<(), ReadError> {
        let text = &line.text[span.clone()];
        let most = text.len().min(Shape::MAX_CELLS - row.cells.len());
        memory::reserve(&mut row.cells, most)
            .map_err(|lack| ReadError::out_of_memory(line.number, lack))?;
        if self.read_plain(text.as_bytes(), row) {
            return Ok(());
        }
        // Cells either all run together or all stand apart; a mix may be several rows in one.
        let (mut together, mut apart) = (false, false);
        let (mut cells, mut commas, mut after_gap) = (0, 0, false);
        let are_floats = self.has_digits() && !self.names('.') && self.are_floats(text);
        for (offset, character) in text.char_indices() {
            if are_floats && cells > 0 && !after_gap && !self.is_gap(character) {
                continue;
            }
            if self.is_gap(character) {
                commas += usize::from(matches!(character, ',' | ';'));
                after_gap = true;
                continue;
            }
            let at = span.start + offset;
            let error = |message: &str| Err(line.error(at..at + 1, message));
            let is_mark = self.mark.contains(character);
            if self.clear.is_some() && !self.names(character) {
                let fault = |message: &str| line.error(at..at + 1, message);
                let message =
                    format!("`{}` is not a cell: {}", character.escape_debug(), self.advice);
                return Err(match (character, self.asks_for_free()) {
                    ('0' | '1', true) => fault(ASK_FOR_FREE).with_cure(free_digit()),
                    (_, true) => fault(&message).with_cure(Cure::new("free")),
                    (_, false) => fault(&message),
                });
            }
            if commas > usize::from(cells > 0) {
                return error("the cell before this one is empty");
            }
            together |= cells > 0 && !after_gap;
            apart |= cells > 0 && after_gap;
            if together && apart {
                return error(
                    "some cells of this row run together and some stand apart; \
                     put each row on its own line, or / between rows",
                );
            }
            if is_mark && (row.mark.replace(row.cells.len()).is_some() || marked) {
                return error(&format!("this is a second {}", self.mark_name));
            }
            if row.cells.len() == Shape::MAX_CELLS {
                return Err(shape_fault(line, at..at + 1, ShapeError::TooLarge));
            }
            row.cells.push(!is_mark && self.set.contains(character));
            (cells, commas, after_gap) = (cells + 1, 0, false);
        }
        Ok(())
    }

    /// Whether `text` is several cells as NumPy writes them: `0.`, `1.0` or `1.0e+00`.
    fn are_floats(&self, text: &str) -> bool {
        let is_float = |word: &str| {
            let rest = word.strip_prefix(|c: char| c.is_ascii_digit()).unwrap_or("?");
            let rest = rest.strip_prefix('.').map_or(rest, |zeros| zeros.trim_start_matches('0'));
            matches!(rest, "" | "e+00" | "E+00")
        };
        let mut words = text.split(|c| self.is_gap(c)).filter(|word| !word.is_empty());
        // A lone `0.0` may be three cells.
        (words.clone().nth(1).is_some() || text.starts_with(' ')) && words.all(is_float)
    }

    /// The fast path: reads a row that holds only the usual two characters, in loops that the
    /// compiler vectorises. It returns false, having done nothing, for any other row.
    fn read_plain(&self, text: &[u8], row: &mut RowCells) -> bool {
        let set = self.set.bytes().next().unwrap_or_default();
        let clear = match (self.clear, set) {
            (Some(clear), _) => clear.as_bytes()[0],
            (None, b'0' | b'1') => set ^ 1,
            (None, _) => b'#',
        };
        let plain = set.is_ascii()
            && self.set.bytes().all(|byte| byte != clear)
            && !self.mark.contains([char::from(set), char::from(clear)])
            && row.cells.len() + text.len() <= Shape::MAX_CELLS
            && text.iter().fold(true, |plain, &byte| plain & ((byte == set) | (byte == clear)));
        if plain {
            row.cells.extend(text.iter().map(|&byte| byte == set));
        }
        plain
    }
}
