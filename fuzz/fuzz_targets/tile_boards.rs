//! The reader of tile boards: what it reads does not depend on how the bytes arrive, and reads back.

#![no_main]

use std::io::BufReader;

use gridwit::tiles::Reader;
use gridwit::{Entry, Shape};
use libfuzzer_sys::fuzz_target;

// The first byte chooses the options.
fuzz_target!(|input: &[u8]| {
    let Some((options, text)) = input.split_first() else { return };
    let reader = match options % 8 {
        0 => Reader::new().size(Shape::new(2, 3).unwrap()),
        1 => Reader::new().size(Shape::new(3, 1).unwrap()),
        2 => Reader::new().blank("#"),
        3 => Reader::new().for_goal(&"1 1/* 0".parse().unwrap()),
        _ => Reader::new(),
    };
    let entries: Vec<_> = reader.read(text).collect();
    assert!(entries.iter().any(|entry| matches!(entry, Entry::Board { .. } | Entry::Fault { .. })));
    let trickled: Vec<_> = reader.read(BufReader::with_capacity(3, text)).collect();
    // Only a goal may come too late.
    let is_late = |entry: &_| matches!(entry, Entry::Fault { error, .. } if error.message().contains("waits for this goal"));
    assert!(entries == trickled || trickled.iter().any(is_late));
    for entry in entries {
        match entry {
            Entry::Board { board, .. } if options % 8 != 3 => {
                assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
                assert_eq!(board.drawing().to_string().parse().as_ref(), Ok(&board));
            }
            Entry::Fault { error, .. } => gridwit_fuzz::check(&error),
            _ => {}
        }
    }
});
