//! Tables of boards in, and JSON or CSV out.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::harness::{Run, gridwit};

fn solve(flags: &str, table: impl AsRef<[u8]>) -> Run {
    gridwit(["tiles", "solve"].into_iter().chain(flags.split_whitespace())).stdin(table).run()
}

/// Each record's `fields`, which are `null` where it lacks them.
fn picked(run: &Run, fields: &[&str]) -> Value {
    let pick = |record: &Value| fields.iter().map(|&name| record[name].clone()).collect::<Value>();
    run.records().iter().map(pick).collect()
}

#[test]
fn every_way_to_save_a_table_gives_the_same_records() {
    let expected = json!([[7, {"id": "a"}], [9, {"id": "b"}]]);
    for table in [
        "id,board\na,103725846\nb,152740863\n",
        "\u{feff}sep=;\r\nid;Board;\r\na;1 0 3/7 2 5/8 4 6;\r\n;;\r\nb;1,5,2,7,4,0,8,6,3;\r\n",
        "Export of 2024-05-01,\r,\rboard,id\r103725846,a\r152740863,b",
        "id\ttiles\na\t[1, 0, 3, 7, 2, 5, 8, 4, 6]\n# hard\nb\t[[1,5,2],[7,4,0],[8,6,3]]\n",
        "id   board\n a   103725846  \n b \t \"1 5 2/7 4 0/8 6 3\"\n",
        "\"id\", \"board\"\n\"a\", \"1,0,3\n7,2,5\n8,4,6\"\n\n\"b\", \"152740863\"\n",
        "id,0,1,2,3,4,5,6,7,8\na,1,,3,7,2,5,8,4,6\nb,1,5,2,7,4,0,8,6,3\n",
        "top,middle,bottom,id\n1 0 3,7 2 5,8 4 6,a\n1 5 2,7 4 0,8 6 3,b\n",
        "{\"id\":\"a\",\"board\":\"1 0 3\\n7 2 5\\n8 4 6\"}\n{\"board\":152740863,\"id\":\"b\"}",
        "[{\"id\":\"a\",\"board\":\"103725846\"},{\"id\":\"b\",\"board\":\"152740863\"}]",
        "[\n {\n  \"id\": \"a\",\n  \"tiles\": [1,0,3,\n 7,2,5,8,4,6]\n },\n \
         {\"id\": \"b\", \"tiles\": \"152740863\"}\n]\n",
    ] {
        let wide: Vec<u8> = table.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [table.as_bytes(), &wide] {
            let run = solve("--json", bytes).expect_status(0);
            assert_eq!(picked(&run, &["length", "extra"]), expected, "{table:?}");
        }
    }
}

#[test]
fn columns_go_by_name_or_position_and_a_header_is_told_from_a_record() {
    for (flags, table, expected) in [
        ("--column state", "n,State\n1,103725846\n", json!([[7, {"n": "1"}]])),
        ("--column 2", "n,state\n1,103725846\n", json!([[7, {"n": "1"}]])),
        ("--column 2", "a,103725846\n", json!([[7, {"1": "a"}]])),
        ("--column 1", "103725846,no\n152740863,9\n", json!([[7, {"2": "no"}], [9, {"2": "9"}]])),
        (
            "--column 2-",
            "The set\n1 1 2 0 3\n2 1 0 3 7 2 5 8 4 6\n",
            json!([[1, {"1": "1"}], [7, {"1": "2"}]]),
        ),
        ("--column 1-4", "Report,,,,\n0.0,１,2,3,n\n1,2,0,3,5\n", json!([[1, {"n": "5"}]])),
        ("--column 1-5", "id,a,b,c,d\n4,1,2,0,3\n", json!([[1, {"id": "4"}]])),
        ("--header", ",0,1,2,3\n0,1,2,0,3\n", json!([[1, {"1": "0"}]])),
        ("--header", "0,1,2\n1,0,3\n7,2,5\n8,4,6\n", json!([[7, null]])),
        ("", "x,board,x\n1,1203,2\n", json!([[1, {"x": "1", "x_3": "2"}]])),
        ("", "width,height,board\n3,2,4 1 2 5 0 3\n", json!([[5, null]])),
        ("", "{\"width\": 3, \"board\": [4,1,2,5,0,3]}", json!([[5, null]])),
        ("", "{\"size\": \"2x3\", \"board\": \"412503\"}", json!([[5, {"size": "2x3"}]])),
    ] {
        let run = solve(&format!("--json {flags}"), table).expect_status(0);
        assert_eq!(picked(&run, &["length", "extra"]), expected, "{table:?}");
    }
    let run = solve("--column start", "id,state\n1,1203\n2,1203\n");
    assert_eq!(run.stderr.matches("there is no column `start`, only `id`, `state`").count(), 1);
    solve("--column 0", "").expect_error(2, "count from 1");
    solve("", "id,board\n").expect_error(2, "no records");
}

#[test]
fn titles_and_labels_that_name_a_board_are_no_headers() {
    for text in [
        "Board\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n",
        "Board,,\n1,2,3\n4,0,5\n",
        "The first board\n1 2 3\n4 0 5\n",
        "Board, easy\n1,2,3\n4,0,5\n",
        "Puzzle, board\n1,2\n0,3\n",
        "{\"board\": [1,2,0,3], \"Tiles\": 3, \"width\": 64, \"height\": 64}",
        "board = [[1,2,3],[4,0,5]]\n",
        "{'board': [[1,2,3],[4,None,5]]}\n",
        "{\"board\": [[1,2,3],[4,None,5]],}\n",
    ] {
        assert_eq!(solve("--json", text).record()["length"], 1, "{text:?}");
    }
    let mixed = solve("--json", "{\"board\":\"1203\"}\r\n1 2 3\r\n4 0 5\r\n{\"board\":\"1230\"}");
    assert_eq!(picked(&mixed, &["length", "line"]), json!([[1, 1], [1, 2], [0, 4]]));
}

#[test]
fn each_record_may_have_its_own_goal() {
    let table =
        "board,goal\n412503,4 1 2/5 3 0\n1023,first\n1203,\n112220,1 1 2/2 0 2\n1203,1 2/3 *\n";
    let run = solve("--json --goal-column goal", table).expect_status(0);
    let expected =
        json!([[1, "4 1 2/5 3 0"], [1, "first"], [1, "last"], [1, "1 1 2/2 0 2"], [1, "1 2/3 *"]]);
    assert_eq!(picked(&run, &["length", "goal"]), expected);
    let unused = solve("", "board,goal\n1203,1230\n1023,first\n1023,0123\n").expect_status(0);
    assert_eq!(unused.stderr.matches("--goal-column goal").count(), 1);
    assert!(unused.stderr.contains("line 3"));
    assert!(solve("--all --goal-column goal", table).answer().contains("Goal: first"));
    let odd = solve("--pairs --json", "12/03\n02/13\n12/33\n12/30\n12/03\n").expect_status(2);
    assert_eq!(picked(&odd, &["length", "line"]), json!([[1, 1], [null, 3], [null, 5]]));
}

#[test]
fn a_bad_record_keeps_its_place_and_its_columns() {
    let run =
        solve("--json", "id,board\n1,\"1,2/3,3\"\n2,1,2,3,0\n3\n4,1203\n5,\"12\n").expect_status(2);
    let starts = [
        "line 2, column 10: 3 appears",
        "line 3, column 5: this record has 5 fields",
        "line 4, column 1: this record has no board",
        "",
        "line 6, column 3: this quote",
    ];
    assert_eq!(run.records().len(), starts.len());
    for ((record, start), id) in run.records().iter().zip(starts).zip(1..) {
        assert!(record["error"].as_str().unwrap_or("").starts_with(start), "{record}");
        assert_eq!(record["extra"]["id"], id.to_string());
    }
    let lines = "{\"board\":[1,2,\noops\n{\"n\":1,\"board\":[1,2,2,0]}\noops\n{\"n\":2,\"board\":\"1203\"}\n";
    for flags in ["--json", "--json --column board"] {
        let run = solve(flags, lines).expect_error(2, "line 3, column 21: 2 appears twice");
        let expected =
            json!([[1, null, null], [3, null, {"n": 1}], [4, null, null], [5, 1, {"n": 2}]]);
        assert_eq!(picked(&run, &["line", "length", "extra"]), expected);
    }
    assert!(solve("--csv", lines).stdout.starts_with("n,board,solvable,"));
}

#[test]
fn other_columns_come_back_unchanged() {
    let record = "{\"board\":\"1203\",\"n\":123456789012345678901234567890,\"a\":[1.0, {\"b\": \"\u{9b} \"}]}";
    let extra = r#""extra":{"n":123456789012345678901234567890,"a":[1.0,{"b":"\u009b "}]}}"#;
    assert!(solve("--json", record).answer().trim_end().ends_with(extra));
    let note = "“１”, \"é\"\n\u{1b}[2J ";
    let table = format!("id,board,note\n007,1203,\"{}\"\n", note.replace('"', "\"\""));
    assert_eq!(solve("--json", &table).record()["extra"], json!({"id": "007", "note": note}));
    assert!(solve("--csv", &table).answer().contains(table.split_once('\n').unwrap().1.trim_end()));
    assert!(!solve("", &table).answer().contains('\u{1b}'));
}

#[test]
fn csv_has_the_input_then_the_answer_and_no_formula() {
    let table = "=name,board,length\n=1+1,1203,-2\n@x,2103,+A1\n -1-1,12,-1e3\n";
    expect_test::expect![[r#"
        '=name,board,length,solvable,gridwit_length,optimal,lower_bound,moves,error
        '=1+1,1203,-2,true,1,true,1,L,
        '@x,2103,'+A1,false,,false,,,
        ' -1-1,12,-1e3,,,,,,"line 4, column 7: a list of 2 cells is not square: give its shape, such as --size 1x2"
    "#]]
    .assert_eq(&solve("--csv", table).expect_status(2).stdout);
    let bare = solve("--csv --tile-numbers", "412/503\n").answer();
    expect_test::expect![[r#"
        line,rows,columns,tiles,solvable,length,optimal,lower_bound,moves,tile_numbers,error
        1,2,3,"[4,1,2,5,0,3]",true,5,true,5,RDLLU,"[5,4,1,2,3]",
    "#]]
    .assert_eq(&bare);
    assert_eq!(solve("--json", bare).record()["length"], 5);
    let uneven = solve("--csv", "{\"a\":1,\"board\":1203}\n{\"board\":1230,\"a\":null,\"b\":2}\n");
    assert!(uneven.expect_error(0, "no column `b`").stdout.contains("\n,1230,true,0,"));
    let hints = gridwit(["tiles", "hint", "--csv"]).stdin("id,board\n1,1203\n").run().answer();
    assert!(
        hints.starts_with(
            "id,board,solvable,length,optimal,lower_bound,hints,error\n1,1203,true,1,"
        )
    );
}

#[test]
fn a_program_that_feeds_one_record_at_a_time_gets_each_answer() {
    for (header, record) in [
        ("id,board\n", "1,1203\n"),
        ("", "{\"board\": \"1203\"}\n"),
        ("", "start = [[1,2],[0,3]]\n"),
        ("", "start = [[1,2],[3,0]]\ngoal = [[1,2],[0,3]]\n"),
    ] {
        let mut child = gridwit(["tiles", "solve", "--json"]).spawn();
        let mut input = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        input.write_all(header.as_bytes()).unwrap();
        for _ in 0..3 {
            input.write_all(record.as_bytes()).unwrap();
            assert!(answers.next().unwrap().unwrap().contains(r#""length":1,"#), "{record}");
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}
