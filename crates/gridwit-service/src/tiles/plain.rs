//! The fast path for a board in a field: the forms that programs write, without the cost of
//! starting the library's reader, which is several times that of solving a 3x3 board.

use gridwit::Shape;
use gridwit::tiles::Board;

/// The board that the library's reader would find in `text`, if that is `103725846`, `1 2/3 0`,
/// `[1, 2, 3, 0]` or `[[1, 2], [3, 0]]` and has the `expected` shape. `None` says nothing of it.
pub(super) fn board(text: &str, expected: Option<Shape>) -> Option<Board> {
    let within = |opening, closing| text.strip_prefix(opening)?.strip_suffix(closing);
    let (mut rest, row_gaps): (_, &[&[u8]]) = match (within("[[", "]]"), within("[", "]")) {
        (Some(rows), _) => (rows.as_bytes(), &[b"],[", b"], ["]),
        (_, Some(cells)) => (cells.as_bytes(), &[]),
        _ => (text.as_bytes(), &[b"/"]),
    };
    let is_run = text.len() == 9 && text.bytes().all(|byte| byte.is_ascii_digit());
    let (mut tiles, mut cell_gap) = (Vec::with_capacity(16), None);
    let (mut rows, mut width) = (1, 0);
    loop {
        let digits =
            rest.iter().take(if is_run { 1 } else { 5 }).take_while(|b| b.is_ascii_digit());
        let (number, after) = rest.split_at(Some(digits.count()).filter(|&length| length > 0)?);
        tiles.push(number.iter().fold(0, |value, digit| value * 10 + u32::from(digit - b'0')));
        let gap;
        (gap, rest) = after.split_at(after.iter().take_while(|b| !b.is_ascii_digit()).count());
        if after.is_empty() || row_gaps.contains(&gap) {
            width = if rows == 1 { tiles.len() } else { width };
            if tiles.len() != rows * width {
                return None;
            } else if after.is_empty() {
                break;
            }
            rows += 1;
        } else if !is_run
            && (!matches!(gap, b" " | b"," | b", ") || *cell_gap.get_or_insert(gap) != gap)
        {
            return None;
        }
    }
    let shape = match (rows, expected) {
        _ if tiles.len() < 4 || width < 2 || (rows == 1 && text.starts_with("[[")) => return None,
        (1, Some(shape)) => shape,
        (1, None) => Shape::new(width.isqrt(), width.isqrt()).ok()?,
        _ => Shape::new(rows, width).ok().filter(|&shape| expected.is_none_or(|it| it == shape))?,
    };
    Board::new(shape, tiles).ok()
}

#[cfg(test)]
mod tests {
    use gridwit::Entry;
    use gridwit::tiles::{Reader, Solver};

    use super::*;

    fn forms(board: &Board) -> [String; 6] {
        let rows: Vec<_> = board.tiles().chunks(board.shape().columns()).collect();
        let (nested, flat) = (format!("{rows:?}"), format!("{:?}", board.tiles()));
        let bare = flat.replace(['[', ']', ','], "");
        [board.to_string(), nested.replace(' ', ""), nested, flat, bare.replace(' ', ""), bare]
    }

    #[test]
    fn whatever_it_reads_the_library_reads_alike() {
        let mut taken = 0;
        for (rows, columns) in [(1, 4), (4, 1), (2, 2), (2, 3), (3, 3), (2, 8), (4, 4)] {
            let shape = Shape::new(rows, columns).unwrap();
            let start = Solver::new().scrambles(shape, None, 1).unwrap().next().unwrap().unwrap();
            for form in forms(&start) {
                let slips = ["", "0", " ", ",", "/", "]", "[", "x"].into_iter().flat_map(|slip| {
                    let form = &form;
                    (0..form.len())
                        .map(move |at| format!("{}{slip}{}", &form[..at], &form[at + 1..]))
                });
                for (text, expected) in slips.flat_map(|it| [(it.clone(), None), (it, Some(shape))])
                {
                    let Some(fast) = board(&text, expected) else { continue };
                    let reader = expected.into_iter().fold(Reader::new(), Reader::size);
                    let entries: Vec<_> = reader.read(text.as_bytes()).collect();
                    assert_eq!(entries, [Entry::Board { line: 1, board: fast }], "{text}");
                    taken += 1;
                }
            }
        }
        assert!(taken > 500, "{taken}");
    }
}
