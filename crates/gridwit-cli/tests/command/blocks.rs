//! `gridwit blocks`, from end to end.

use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};

use crate::harness::{Call, gridwit, reference, shell};
use crate::server::Server;

const JAM: &str = "AA.B/...B/..../....";
/// A board and a goal that no search proves while a test runs.
pub const HARD: &str = "AABBCCDD/EEFFGGHH/IIJJKKLL/MMNNOO../........ \
                        --goal OONNMMLL/KKJJIIHH/GGFFEEDD/CCBBAA../........";

fn blocks(arguments: &str) -> Call {
    gridwit(["blocks"].into_iter().chain(arguments.split(' ')))
}

fn column(records: &[Value], field: &str) -> Value {
    records.iter().map(|record| record[field].clone()).collect()
}

#[test]
fn a_game_is_recognised_and_any_other_board_is_asked_for_its_goal() {
    let jam = "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo";
    let record = blocks("solve --json").stdin(format!("51 {jam} 4780\n")).run().record();
    assert_eq!((&record["game"], &record["length"]), (&json!("rush-hour"), &json!(51)));
    assert!(blocks("solve").arg(JAM).run().answer().contains("Taken for Rush Hour"));
    assert!(!blocks("solve --game rush-hour").arg(JAM).run().answer().contains("Taken for"));
    blocks("solve A../B..").run().expect_error(2, "with --goal");
    blocks("solve A../B.. --game klotski").run().expect_error(2, "one 2x2 piece");
    blocks("solve A../B.. --goal ..A").run().expect_error(2, "the goal is 1x3");
}

#[test]
fn a_printed_answer_passes_its_own_check() {
    for puzzle in ["aAA/b.c/d.. --goal .../.../AA.", "'4 1 2/0 # 3/6 0 5' --goal last", JAM] {
        for form in ["", "--metric step", "--steps", "--json | cut -d[ -f2 | cut -d] -f1"] {
            let metric = form.strip_prefix("--metric").map_or("", |_| form);
            let script = format!(
                "gridwit blocks solve {puzzle} {form} | \
                 gridwit blocks check {puzzle} {metric} --moves-file - --optimal"
            );
            assert!(shell(&script).run().answer().ends_with("proven shortest.\n"), "{script}");
        }
    }
}

#[test]
fn a_printed_answer_reads_back_as_its_puzzle() {
    let printed = blocks("solve A../B#. --goal .../..A").run().answer();
    assert!(printed.ends_with("1. A (1,1) right 2, down\n"), "{printed}");
    assert_eq!(blocks("solve").stdin(&printed).run().answer(), printed);
}

#[test]
fn an_argument_is_a_board_or_a_file_as_it_looks() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["level1.txt", "jam", "JAM"] {
        fs::write(folder.path().join(name), JAM).unwrap();
        assert_eq!(blocks("solve --json").arg(name).in_folder(&folder).run().record()["length"], 2);
    }
    blocks("solve level2.txt").run().expect_error(2, "no such file");
    for ragged in ["AA./B.", "aab/c."] {
        blocks("solve").arg(ragged).run().expect_error(2, "row 2 has 2 cells");
    }
}

#[test]
fn a_bad_board_is_reported_in_its_place_and_the_rest_go_on() {
    let run = blocks("solve --json").stdin(format!("{JAM}\nAA?/...\nAABB/....\n")).run();
    let records = run.expect_error(2, "line 2, column 3").records();
    assert_eq!(column(&records, "solvable"), json!([true, null, false]));
    assert_eq!(column(&records, "line"), json!([1, 2, 3]));
}

#[test]
fn a_table_brings_goals_rules_and_metrics() {
    let table = "name\tboard\tgoal\trules\tmetric\n\
                 one\tAA./...\t.../.AA\tfree\tpath\n\
                 two\tAA./...\t.../.AA\tfree\tstep\n\
                 three\tAA./...\t.../.AA\taxis\tstep\n";
    let lengths = |flags: &str| column(&blocks(flags).stdin(table).run().records(), "length");
    assert_eq!(lengths("solve --json"), json!([1, 2, null]));
    assert_eq!(
        lengths("solve --json --column 2 --goal-column goal --rules free"),
        json!([1, 2, 2])
    );
    assert_eq!(lengths("solve --json --goal .AA/..."), json!([1, 1, 1]));
    assert_eq!(blocks("solve --json").stdin(table).run().records()[1]["extra"]["name"], "two");
    let bad = blocks("solve").stdin(table.replace("axis", "axes")).run();
    bad.expect_error(2, "line 4, column 23: rules");
    let pairs = blocks("solve --json --pairs").stdin("A./..\n../.A\nA./..\nA./..\n").run();
    assert_eq!(column(&pairs.records(), "length"), json!([1, 0]));
}

#[test]
fn each_attempt_of_a_table_is_checked() {
    let attempts = ["B+2 A+2", "A+1 B+2 A+1", "A+2", "what?"];
    let table = attempts.map(|moves| format!("{JAM},{moves}\n")).concat();
    let call = blocks("check --json --optimal --column 1 --moves-column 2").stdin(table);
    let records = call.run().expect_status(1).records();
    assert_eq!(column(&records, "solves"), json!([true, true, false, false]));
    assert_eq!(column(&records, "excess"), json!([0, 1, null, null]));
    assert_eq!(records[2]["illegal_move"], 1);
    assert!(records[3]["unreadable"].as_str().unwrap().starts_with("line 4, column 21"));
}

#[test]
fn an_illegal_move_is_told_why() {
    for (moves, why) in [("A:R", "in the way"), ("A:D", "along its length"), ("B:R", "a gate")] {
        let run = blocks("check AAB-/.... --goal ..AA/.... --rules axis --moves").arg(moves).run();
        assert!(run.expect_status(1).stdout.contains(why), "{moves}");
    }
    blocks("check AA. --moves Z:R").run().expect_error(2, "names no piece");
}

#[test]
fn a_limit_is_named_and_leaves_a_true_bound() {
    for (limit, name) in
        [("--time-limit 50ms", "time"), ("--memory 1MB --time-limit 20s", "memory")]
    {
        let run = blocks(&format!("solve {HARD} --optimal --json {limit}")).run();
        let [record] = run.expect_status(1).records().try_into().unwrap();
        assert_eq!((&record["stopped"], &record["optimal"]), (&json!(name), &json!(false)));
        assert!(record["lower_bound"].is_u64());
    }
    let run = blocks(&format!("solve {HARD} --optimal --time-limit 50ms")).run();
    assert!(run.expect_status(1).stdout.contains("time ran out"));
    blocks(&format!("census {HARD} --memory 1MB")).run().expect_error(1, "too little memory");
}

#[test]
fn levels_differ_and_are_at_their_distance() {
    let scramble = || blocks("scramble --game rush-hour --distance 3..6 --count 5 --seed 1");
    let levels = scramble().run().answer();
    assert_eq!(levels, scramble().arg("--threads=1").run().answer());
    assert_eq!(levels.lines().collect::<HashSet<_>>().len(), 5);
    for record in blocks("solve --json").stdin(levels).run().expect_status(0).records() {
        assert!((3..=6).contains(&record["length"].as_u64().unwrap()), "{record}");
    }
    let own = blocks("scramble A../... --goal A../... --metric step --distance 3 --json").run();
    assert_eq!(blocks("solve --json").stdin(own.answer()).run().record()["board"], ".../..A");
    blocks("scramble AA.. --distance 2").run().expect_error(2, "the farthest is at 1");
    blocks("scramble AA.. --distance 2..1").run().expect_status(2);
}

#[test]
fn the_server_gives_the_commands_records() {
    let server = Server::start();
    for (operation, flags) in
        [("solve", ""), ("hint", ""), ("census", ""), ("check", " --moves B+1")]
    {
        let mut expected =
            blocks(&format!("{operation} {JAM} --json{flags}")).run().records().remove(0);
        let question = match flags {
            "" => json!({"board": JAM}),
            _ => json!({"board": JAM, "moves": "B+1"}),
        };
        let mut found = server.post(&format!("blocks/{operation}"), question).answer();
        for record in [&mut expected, &mut found] {
            record.as_object_mut().unwrap().remove("seconds");
        }
        assert_eq!(found, expected);
    }
}

#[test]
#[ignore = "needs GRIDWIT_REFERENCE_DATA"]
fn reference_tables_of_blocks_need_no_flags() {
    for name in ["rush_hour_cards", "klotski"] {
        let run = blocks("solve --json").arg(reference(&format!("blocks/{name}.tsv"))).run();
        let records = run.expect_status(0).records();
        assert!(records.len() >= 40);
        for record in records {
            assert_eq!(
                record["length"].as_i64().unwrap_or(-1).to_string(),
                record["extra"]["length"]
            );
        }
    }
}
