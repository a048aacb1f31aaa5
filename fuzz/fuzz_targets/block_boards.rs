//! The readers of blocks: any bytes give boards, a goal and moves, or errors that can be shown.

#![no_main]

use gridwit::Entry;
use gridwit::blocks::{Moves, Reader};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &[u8]| {
    for entry in Reader::new().read(text) {
        if let Entry::Fault { error, .. } = entry {
            gridwit_fuzz::check(&error);
        }
    }
    if let Err(error) = Reader::new().read_goal(text) {
        gridwit_fuzz::check(&error);
    }
    let board = "A A 1/D . 12/D . é".parse().unwrap();
    match Moves::parse(&String::from_utf8_lossy(text), &board) {
        Ok(moves) => assert_eq!(Moves::parse(&moves.to_string(), &board), Ok(moves)),
        Err(error) => gridwit_fuzz::check(&error),
    }
});
