//! Text that reads as tiles, or fails to, and was likely meant as something else.

use super::fragment::BoardDraft;
use super::row::{Row, is_separator, words};
use super::size::square_side;
use super::token::Token;
use crate::text::Line;
use crate::{Cure, ReadError, Shape};

/// The cure of a message that ends in asking for the game of sliding blocks.
pub(super) fn blocks() -> Cure {
    Cure::new("game").example("blocks")
}

/// The two doubts about a comment, from byte `at` of `line`, that could be cells of a row.
pub(super) fn comment_as_row(line: Line, at: usize) -> Option<[ReadError; 2]> {
    let is_cell =
        |byte: u8| byte.is_ascii_digit() || is_separator(byte) || b"#._[]".contains(&byte);
    let is_row = line.text[at..].starts_with('#')
        && line.text.bytes().all(is_cell)
        && line.text.contains(|c: char| c.is_ascii_digit());
    let doubt = |message| line.error(at..line.text.len(), message);
    is_row.then(|| {
        [
            doubt("a comment starts here; if the # is the blank, say so")
                .with_cure(Cure::new("blank").example('#')),
            doubt("if the # is a wall, use a solver of sliding blocks").with_cure(blocks()),
        ]
    })
}

/// The doubt about a board of one column, on as many lines, whose cells could fill a rectangle.
pub(super) fn column_as_list(draft: &BoardDraft, shape: Shape) -> Option<ReadError> {
    let (cells, first) = (shape.cells(), &draft.rows[0].place);
    let is_bare = shape.columns() == 1
        && draft.stated.is_none()
        && draft.rows.last()?.place.line() > first.line()
        && first.passage.text.trim().trim_end_matches(',') == first.text();
    let rows = is_bare.then(|| (2..=cells.isqrt()).rfind(|&rows| cells.is_multiple_of(rows)))??;
    let message =
        format!("these lines are read as a {shape} board; if they are a list, give its shape");
    let size = format!("{rows}x{}", cells / rows);
    Some(first.error(message).with_cure(Cure::new("size").example(size)))
}

/// The doubt about an input's first `row`, if it counts up as the names of columns do.
pub(super) fn row_as_header(row: &Row) -> Option<ReadError> {
    let first = u32::from(row.slots[0].token != Token::Number(0));
    let counts_up = (first..).zip(&row.slots).all(|(next, slot)| slot.token == Token::Number(next));
    let is_bare =
        row.word.is_none() && !row.place.passage.text.contains(['[', '(', '{', '/', '|', ':']);
    // A board's first row counts up too, but is too short to be a whole board.
    let is_wide = row.width() > 4 && square_side(row.width()).is_some();
    let is_csv = first == 0 && row.width() > 2 && row.place.text().contains([',', ';', '\t']);
    let message = "this line is read as tiles; if it names the columns, say so";
    (counts_up && is_bare && (is_wide || is_csv))
        .then(|| row.place.error(message).with_cure(Cure::new("header")))
}

/// Whether `line` is a row, or all the rows, of Klotski or Rush Hour: letters, some of them twice.
pub(super) fn is_letter_grid(line: &str) -> bool {
    let cells: Vec<u8> = line.bytes().filter(|&byte| !is_separator(byte)).collect();
    let is_cell = |cell: &u8| cell.is_ascii_alphanumeric() || b".#-_".contains(cell);
    let is_piece = |cell: &u8| cell.is_ascii_alphabetic() && !b"xXo".contains(cell);
    let is_long = |pair: &[u8]| pair[0] == pair[1] && is_piece(&pair[0]);
    let mut lengths = words(line).map(str::len);
    let is_even = lengths.next().is_some_and(|first| lengths.all(|length| length == first));
    let count = |is_kind: &dyn Fn(&u8) -> bool| cells.iter().filter(|cell| is_kind(cell)).count();
    let gaps = count(&|&cell| cell == b'.');
    // A word such as `hello` has a double letter too.
    let has_lower_case = count(&|cell| is_piece(cell) && cell.is_ascii_lowercase()) > 0;
    let is_word = has_lower_case && gaps < 2 && !line.contains('/');
    let is_lettered = count(&is_piece) > count(&u8::is_ascii_digit);
    let has_pieces = cells.windows(2).any(is_long) || (gaps > 1 && cells.iter().any(is_piece));
    cells.len() >= 3
        && cells.iter().all(is_cell)
        && is_even
        && has_pieces
        && is_lettered
        && !is_word
}

/// `error`, as the fault of a grid of letters.
pub(super) fn as_letter_grid(error: ReadError) -> ReadError {
    let message =
        "these are not numbered tiles: for Klotski or Rush Hour, use a solver of sliding blocks";
    error.reworded(message).with_cure(blocks())
}
