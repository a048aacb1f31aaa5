//! Text that could be misread: goals beside boards, comments, columns and headers.

use std::io::BufReader;

use gridwit::Entry;
use gridwit::tiles::{Board, Reader};

use super::{EIGHT, SMALL, check_all_are};

/// Each board, goal and fault, and each cure that a doubt or a fault offers.
fn story(input: impl std::io::BufRead) -> String {
    let tell = |entry: Entry<Board>| match entry {
        Entry::Board { board, .. } => Some(board.to_string()),
        Entry::Goal { board, .. } => Some(format!("to {board}")),
        Entry::Doubt(error) | Entry::Fault { error, .. } => Some(match error.cure() {
            Some(cure) => format!("{}={}?", cure.option(), cure.examples().concat()),
            None => "fault".into(),
        }),
        _ => None,
    };
    Reader::new().read(input).filter_map(tell).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn check_stories(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(story(text.as_bytes()), *expected, "{text:?}");
        assert_eq!(story(BufReader::with_capacity(1, text.as_bytes())), *expected, "{text:?}");
    }
}

#[test]
fn a_labelled_goal_comes_before_its_boards() {
    let pair = "to 1 2/0 3, 1 2/3 0";
    check_stories(&[
        ("start = [1,2,3,0]\ngoal = [1,2,0,3]", pair),
        ("goal = [1,2,0,3]\nstart = [1,2,3,0]", pair),
        ("Initial state:\n1 2\n3 0\n\n**Goal State:**\n1 2\n0 3", pair),
        ("1 2\n3 0\nTarget\n1 2\n0 3", pair),
        ("# start\n12/30\n# goal\n12/03", pair),
        ("int[][] init = {{1,2},{3,0}};\nint[][] goalState = new int[][]{{1,2},{0,3}};", pair),
        ("Goal: 12/03\n12/30\n10/32", "to 1 2/0 3, 1 2/3 0, to 1 2/0 3, 1 0/3 2"),
        (
            "Start: 12/30\nGoal: 12/03\n10/32\nGoal: 01/32",
            "to 1 2/0 3, 1 2/3 0, to 0 1/3 2, 1 0/3 2",
        ),
        ("Start: 12/30\nGoal: 1 2/2 0", "fault"),
        ("goal = [1,2,0,3]", "1 2/0 3"),
        ("1 2\n3 0\nGoal: last (the tiles in order, then the blank)\n1 2\n0 3", "1 2/3 0, 1 2/0 3"),
        ("Goal:", "fault"),
    ]);
    assert_eq!(story("[[1,2],[3,0]]\ngoal: [[1,2],[0,3]]\n".as_bytes()), pair);
    assert!("start = [1,2,3,0]\ngoal = [1,2,0,3]".parse::<Board>().is_err());
}

#[test]
fn a_doubt_names_the_option_for_the_other_reading() {
    check_stories(&[
        ("1 2 3/4 0 5/# 6 7", "blank=#?, game=blocks?, 1 2 3/4 0 5"),
        ("123\n456\n#78", "1 2 3/4 5 0, blank=#?, game=blocks?"),
        ("# 3 by 2\n1 2 3/4 0 5 # easy\n#####", "1 2 3/4 0 5"),
        ("1\n0\n2\n3", "size=2x2?, 1/0/2/3"),
        ("4 1\n1\n0\n2\n3", "1/0/2/3"),
        ("2\n1\n0\n2\n3\n2\n3\n1\n2\n0", "1 0/2 3, 3 1/2 0"),
        ("2 3\n4\n1\n2\n5\n0\n3", SMALL),
        ("0,1,2,3\n1,2,3,0", "0 1/2 3, header=?, 1 2/3 0"),
        ("0,1,2,3", "0 1/2 3"),
        ("0,1,2\n3,4,5", "0 1 2/3 4 5"),
        ("2 4 0/1 5 6/7 8 9", "goal=1 2 0/4 5 6/7 8 9?"),
        ("4 1 3/0 2 6/7 5 0", "game=blocks?"),
        ("AABB/CC..", "game=blocks?"),
        ("..A...\n..A...\nBBA...", "game=blocks?"),
        ("hello", "fault"),
        ("puzzle3x3", "fault"),
        ("PUZZLE\n1 2/2 0", "fault"),
        ("3 7 2 4 5 0 6 8 3 1", "column=2-10?"),
    ]);
}

#[test]
fn other_spellings_are_read() {
    check_all_are(
        SMALL,
        &[
            "4-1-2/5-0-3",
            "4-1-2\n5-x-3",
            "{'width': 3, 'height': 2, 'tiles': [4,1,2,5,0,3]}",
            "{'width': 300, 'height': 200, 'tiles': [[4,1,2],[5,0,3]]}",
            "var a = new int[,] { {4,1,2}, {5,0,3} };",
            "https://example.org/fifteen.html#3x2:4,1,2,5,0,3",
            "1. `4 1 2/5 0 3`",
            "**Board:** 4 1 2/5 0 3",
        ],
    );
    check_all_are(EIGHT, &["7-2-4-5-0-6-8-3-1", "724-506-831", "Scramble: 7-2-4-5-0-6-8-3-1"]);
    check_all_are(
        "1 7 2 4/5 6 3 8/0 9 10 11/13 14 15 12",
        &["1724563809ABDEFC", "0x1724563809abdefc", "1724/5638/_9AB/DEFC"],
    );
}
