//! Input that pauses: only the cases that the manual lists may end a board.

use std::cell::Cell;
use std::io::{self, BufReader, ErrorKind, Read};

use gridwit::tiles::{Board, Reader};
use gridwit::{Entry, Shape};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::round_trips::{printings, random_board};

/// Times out once, between two parts of a text. `resumed` is set by the read after that.
struct Pausing<'a> {
    before: &'a [u8],
    after: &'a [u8],
    has_paused: bool,
    resumed: &'a Cell<bool>,
}

impl Read for Pausing<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.before.is_empty() {
            return self.before.read(buffer);
        }
        if !std::mem::replace(&mut self.has_paused, true) {
            return Err(ErrorKind::TimedOut.into());
        }
        self.resumed.set(true);
        self.after.read(buffer)
    }
}

/// The entries of `text` with a pause after `at` bytes, and how many came before it ended.
fn read_pausing(reader: &Reader, text: &[u8], at: usize) -> (Vec<Entry<Board>>, usize) {
    let ((before, after), resumed) = (text.split_at(at), &Cell::new(false));
    let input = BufReader::new(Pausing { before, after, has_paused: false, resumed });
    let mut early = 0;
    let entries = reader.read(input).filter(|entry| !matches!(entry, Entry::Note(_)));
    (entries.inspect(|_| early += usize::from(!resumed.get())).collect(), early)
}

/// Whether the manual lets a pause after `text` end the board, good or bad, with which it ends.
fn may_end(text: &str) -> bool {
    let (Some(last), Some(text)) =
        (Reader::new().read(text.as_bytes()).last(), text.strip_suffix('\n'))
    else {
        return false;
    };
    let (Entry::Board { line, .. } | Entry::Fault { line, .. }) = last else { return false };
    let is_rule = |row: &&str| row.contains("---") || row.contains('─');
    let rows = text.lines().skip(line - 1).filter(|row| !is_rule(row));
    let cells: Vec<Vec<_>> = rows
        .map(|row| match row.contains(['|', '│']) {
            true => row.split_whitespace().filter(|word| !"|│".contains(word)).collect(),
            false => row.split([' ', '\t', ',', ';']).collect(),
        })
        .collect();
    let has_blank = cells.iter().flatten().any(|cell| ["0", "x", "-1", "·", ""].contains(cell));
    let is_square = match &cells[..] {
        [flat] => [9, 16, 25].contains(&flat.len()),
        _ => cells.iter().all(|row| row.len() == cells.len()),
    };
    let is_flat_2x2 = cells.len() == 1 && cells[0].len() == 4;
    (is_square && has_blank) || (text.ends_with('\n') && !is_flat_2x2)
}

#[test]
fn a_pause_at_any_byte_changes_nothing_but_where_the_manual_says() {
    let (rng, reader) = (&mut ChaCha8Rng::seed_from_u64(2), Reader::new());
    let mut wrong = Vec::new();
    for round in 0..400 {
        let mut printing = |_| {
            let shape = Shape::new(rng.random_range(1..=4), rng.random_range(1..=4)).unwrap();
            let board = random_board(shape, rng);
            let bars = board.to_string().trim_end_matches('/').replace(' ', " | ");
            let table =
                format!("| {} |", bars.replacen('/', " |\n|---|\n| ", 1).replace('/', " |\n| "));
            let mut forms = printings(&board);
            // Pretty printing is long, and holds no case of its own.
            forms.retain(|form| form.len() < 150);
            forms.push(table);
            forms.swap_remove(rng.random_range(0..forms.len())) + ["\n", "\n\n"][round % 2]
        };
        let text: String = (0..1 + round % 3).map(&mut printing).collect();
        let (expected, _) = read_pausing(&reader, text.as_bytes(), 0);
        if expected.iter().any(|entry| matches!(entry, Entry::Fault { .. })) {
            continue;
        }
        for at in 1..=text.len() {
            if read_pausing(&reader, text.as_bytes(), at).0 != expected && !may_end(&text[..at]) {
                wrong.push(format!("{}<pause>{}", &text[..at], &text[at..]));
            }
        }
    }
    assert!(wrong.is_empty(), "{} wrong: {:#?}", wrong.len(), &wrong[..wrong.len().min(20)]);
}

#[test]
fn a_pause_at_any_byte_does_not_split_these_boards() {
    for text in [
        "| 1 | 2 | 3 |\n|---|---|---|\n| 4 | 5 | 6 |\n| 7 | 0 | 8 |\n",
        "1 2 3/4 5 0\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n",
        "1 2 3\n4 5 0\n\n1 2 3\n4 5 0\n7 8 6\n",
        "1 0 2 3\n\n4 5 6 7\n",
        "2 1\n3 4\n5 0\n4x2\n2 6\n3 7\n5 1\n0 4\n",
        "3 2\n1 0\n2 3\n4 5\n",
        "3 3\n\n1 2 3\n\n4 5 0\n\n7 8 6\n",
        "2\n1 2 3\n4 5 6\n7 8 0\n1 2 3\n4 5 6\n7 0 8\n",
        "123456780\n1\n0\n2\n3\n",
        "[1,2,3,4,5,6,7,0]\n[8,9,10,11,\n12,13,14,15]\n",
    ] {
        let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows = text.replace('\n', "\r\n");
        for bytes in [text.into(), wide(text), wide(&format!("\u{feff}{windows}")), windows.into()]
        {
            let bytes: Vec<u8> = bytes;
            let (expected, _) = read_pausing(&Reader::new(), &bytes, 0);
            let is_sound = |entry: &_| matches!(entry, Entry::Board { .. } | Entry::Doubt(_));
            assert!(expected.iter().all(is_sound), "{text:?}");
            for at in 1..=bytes.len() {
                assert_eq!(
                    read_pausing(&Reader::new(), &bytes, at).0,
                    expected,
                    "{text:?} at {at}"
                );
            }
        }
    }
}

#[test]
fn a_writer_that_waits_gets_its_board_or_its_fault() {
    let (any, sized) = (Reader::new(), |size: &str| Reader::new().size(size.parse().unwrap()));
    for (reader, text, count) in [
        (&any, "1 2 3 4 5 6 7 0 8\n", 1),
        (&any, "1 2 3 4 5 6 7 7 0\n", 1),
        (&any, "1 2 3\n4 5 6\n7 0 8\n", 1),
        (&any, "1 2 3\n4 5\n7 0 8\n", 1),
        (&any, "1,2,3\n4,5,6\n7,8,\n", 1),
        (&any, "123 456 708\n", 1),
        (&any, "1 2\n3 0\n", 1),
        (&any, "3\n1 2 3\n4 5 6\n7 0 8\n", 1),
        (&any, "2 3\n1 2 3\n4 0 5\n", 1),
        (&any, "2x3\n1 2 3 4 0 5\n", 1),
        (&any, "1 2 3\n4 0 5\n\n", 1),
        (&any, "+-+-+-+\n|1|2|3|\n+-+-+-+\n|4|0|5|\n+-+-+-+\n\n", 1),
        (&any, "12/30\n1 2 3\n4 5 6\n7 0 8\n", 2),
        (&sized("2x2"), "1 2 0 3\n", 1),
        (&sized("3x1"), "1\n0\n2\n", 1),
        (&sized("2x3"), "1 2 3\n4 5 6\n7 0 8\n", 1),
        (&any, "1 2 0 3\n", 0),
        (&any, "1 2 3\n4 0 5\n", 0),
        (&any, "1 2 3\n4 5 6\n7 8 9\n", 0),
        (&sized("9x9"), "0 1 2 3 4 5 6 7 8\n", 0),
    ] {
        assert_eq!(read_pausing(reader, text.as_bytes(), text.len()).1, count, "{text:?}");
    }
}
