//! Reading tile boards, goals and moves.

mod batches;
mod doubts;
mod faults;
mod forms;
mod goals;
mod moves;
mod pauses;
mod round_trips;

use std::io::BufReader;

use gridwit::Entry;
use gridwit::tiles::Reader;

const SMALL: &str = "4 1 2/5 0 3";
const EIGHT: &str = "7 2 4/5 0 6/8 3 1";
const SOLVED: &str = "1 2 3/4 5 6/7 8 0";

/// Each board as `line: board`, and each fault as `line! row:column message`.
fn outline(reader: &Reader, text: &str) -> Vec<String> {
    let entries: Vec<_> = reader.read(text.as_bytes()).collect();
    let trickled: Vec<_> = reader.read(BufReader::with_capacity(1, text.as_bytes())).collect();
    assert_eq!(entries, trickled, "{text:?} depends on how it arrives");
    let describe = |entry| match entry {
        Entry::Board { line, board } => Some(format!("{line}: {board}")),
        Entry::Fault { line, error } => {
            Some(format!("{line}! {}:{} {}", error.line(), error.column(), error.message()))
        }
        _ => None,
    };
    entries.into_iter().filter_map(describe).collect()
}

/// Checks that each text's outline has lines that start as expected, and reports all that do not.
#[track_caller]
fn check<'a>(reader: &Reader, cases: impl IntoIterator<Item = (&'a str, &'a [&'a str])>) {
    let mut wrong = String::new();
    for (text, expected) in cases {
        let found = outline(reader, text);
        let agrees = |(found, expected): (&String, &&str)| match expected.contains('!') {
            true => found.starts_with(expected),
            false => found == expected,
        };
        if found.len() != expected.len() || !found.iter().zip(expected).all(agrees) {
            wrong += &format!("{text:?}\n  gave {found:?}\n  not  {expected:?}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[track_caller]
fn check_all_are(expected: &str, texts: &[&str]) {
    let is_wrong =
        |found: &Vec<String>| found.len() != 1 || !found[0].ends_with(&format!(": {expected}"));
    let wrong: Vec<_> = (texts.iter().map(|text| (text, outline(&Reader::new(), text))))
        .filter(|(_, found)| is_wrong(found))
        .map(|(text, found)| format!("{text:?} gave {found:?}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn notes(text: &str) -> Vec<String> {
    let note = |entry| if let Entry::Note(note) = entry { Some(note) } else { None };
    Reader::new().read(text.as_bytes()).filter_map(note).collect()
}
