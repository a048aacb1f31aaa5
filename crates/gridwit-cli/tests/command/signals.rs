//! Ctrl-C and its like: best answers so far, whole records, and status 1.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use crate::harness::{Run, gridwit, shell};

/// A 5x5 board that takes hours to prove without tables.
const HARD: &str = "0 24 23 22 21/20 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 2 1\n";
/// Longer than two signals may lie apart and still count as one.
const A_WHILE: Duration = Duration::from_millis(500);

fn send(child: &Child, signal: &str) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Writes `text`, leaves the input open, and waits for one line of output.
fn converse(child: &mut Child, text: &str) -> String {
    child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    let mut line = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line
}

/// What the process does, with its input open to the end.
fn finish(mut child: Child) -> Run {
    let _input = child.stdin.take();
    Run::wait_for(child)
}

#[test]
fn a_board_under_way_is_answered_while_input_is_open() {
    for signal in ["INT", "TERM", "HUP"] {
        let solve = "tiles solve --json --optimal --memory 0 --threads 2";
        let mut child = gridwit(solve.split(' ')).spawn();
        converse(&mut child, &format!("12/30\n{HARD}"));
        sleep(A_WHILE);
        send(&child, signal);
        let [record] = finish(child).expect_status(1).records().try_into().unwrap();
        assert_eq!((&record["optimal"], record["moves"].is_string()), (&false.into(), true));
    }
}

#[test]
fn a_wait_for_input_ends_and_half_a_board_is_not_answered() {
    for (command, text) in [
        ("tiles solve --json", "12/30\n1 2 3\n4 5 0\n"),
        ("stones solve --json", "../..\n...\n"),
        ("duel solve --json", "X.O\n\nXO.\n"),
        ("stones play .", ""),
    ] {
        let mut child = gridwit(command.split(' ')).spawn();
        converse(&mut child, text);
        send(&child, "INT");
        let run = finish(child).expect_status(1);
        assert!(!run.stdout.contains('{') && run.stderr == "error: interrupted\n", "{run:?}");
    }
}

#[test]
fn a_wait_for_a_named_pipe_ends() {
    let folder = tempfile::tempdir().unwrap();
    let script = "mkfifo pipe; exec gridwit tiles solve --json 12/30 pipe";
    let mut child = shell(script).in_folder(&folder).spawn();
    converse(&mut child, "");
    send(&child, "TERM");
    finish(child).expect_status(1);
}

/// A process whose one record is far longer than a pipe holds, and has been read up to its `{`.
fn blocked_in_a_record() -> Child {
    let mut child = gridwit(["stones", "solve", "--json", "--cells"]).spawn();
    let grid = format!("{}\n", ".".repeat(301)).repeat(301) + "\n";
    child.stdin.as_mut().unwrap().write_all(grid.as_bytes()).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

#[test]
fn a_slow_reader_gets_whole_records() {
    let child = blocked_in_a_record();
    send(&child, "INT");
    sleep(A_WHILE);
    let rest = finish(child).expect_status(1).stdout;
    let record: serde_json::Value = serde_json::from_str(&format!("{{{rest}")).unwrap();
    assert_eq!(record["cells"].as_array().unwrap().len(), 45_301);
}

#[test]
fn a_second_signal_ends_the_process_at_once() {
    let mut child = blocked_in_a_record();
    while child.try_wait().unwrap().is_none() {
        send(&child, "TERM");
        sleep(A_WHILE);
    }
    finish(child).expect_status(143);
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let mut child = shell("trap '' INT HUP; exec gridwit tiles solve --judge aoj").spawn();
    assert_eq!(converse(&mut child, "12/30\n"), "0\n");
    send(&child, "INT");
    send(&child, "HUP");
    sleep(A_WHILE);
    assert_eq!(converse(&mut child, "12/03\n"), "1\n");
    Run::wait_for(child).expect_status(0);
}

#[test]
fn a_search_of_blocks_gives_its_bound() {
    let solve = format!("blocks solve --json --optimal --memory 2GB {}", crate::blocks::HARD);
    let child = gridwit(solve.split(' ')).spawn();
    sleep(A_WHILE);
    send(&child, "INT");
    let [record] = finish(child).expect_status(1).records().try_into().unwrap();
    assert_eq!((&record["stopped"], record["lower_bound"].is_u64()), (&"cancelled".into(), true));
}
