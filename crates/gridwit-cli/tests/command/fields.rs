//! Compares the fields of every kind of JSON record, and of every request, with `api/json.txt`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::grading::PROBLEM;
use crate::harness::gridwit;
use crate::server::Server;

const COMMANDS: &[&str] = &[
    "tiles solve 412/503 --tile-numbers --steps",
    "tiles solve 123/540",
    "tiles solve 412/503 --all",
    "tiles solve bad.txt bad.txt",
    "tiles solve table.csv",
    "tiles hint 412/503",
    "tiles check 412/503 --moves RDLLU --optimal",
    "tiles check 412/503 --moves U",
    "tiles check 412/503 --moves RDLLU",
    "tiles check attempts.csv",
    "tiles check 123/456/708 --judge poj1077 --moves l",
    "tiles review 412/503 --moves LRRDLLU",
    "tiles solve problem.pddl --plan",
    "tiles census --size 2x2 --list",
    "tiles scramble --size 2x2 --distance 3",
    "tiles census --size 2x2",
    "tiles read grey.pgm --size 2x2",
    "blocks solve AA.B/...B/.... AABB/.... --steps",
    "blocks solve A./.. --goal ../.A",
    "blocks hint AA.B/...B/....",
    "blocks check AA. --moves A+1 --optimal",
    "blocks check AA. --moves A+2",
    "blocks check AA./B.B,? --column 1 --moves-column 2 --game rush-hour",
    "blocks census AA.",
    "blocks scramble AA. --distance 1",
    "stones solve ... --cells --start 1,2 --certificate proof",
    "stones check ... --certificate proof",
    "stones check ..# --certificate proof",
    "stones review .... --moves 1,2;1,3",
    "duel solve XO.OXO",
    "duel review XO.OXO --moves 1,2",
    "tables build 3x4 --metric multi --memory 1MB",
    "tables list",
    "tables verify",
    "tables clear",
];

/// Adds a line for each field within `value`: its path and its type.
fn describe(path: String, value: &Value, lines: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(fields) => {
            return fields
                .iter()
                .for_each(|(name, v)| describe(format!("{path}.{name}"), v, lines));
        }
        Value::Array(items) => {
            return items.iter().for_each(|item| describe(format!("{path}[]"), item, lines));
        }
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    lines.insert(format!("{path}: {kind}\n"));
}

#[test]
fn the_fields_are_as_released() {
    let (folder, mut lines) = (tempfile::tempdir().unwrap(), BTreeSet::new());
    std::fs::write(folder.path().join("bad.txt"), "1 1/2 0").unwrap();
    std::fs::write(folder.path().join("attempts.csv"), "board,moves\n12/03,?").unwrap();
    std::fs::write(folder.path().join("problem.pddl"), PROBLEM).unwrap();
    std::fs::write(folder.path().join("table.csv"), "id,board\na,12/03").unwrap();
    std::fs::write(folder.path().join("grey.pgm"), format!("P5 8 8 255\n{:64}", "")).unwrap();
    for command in COMMANDS {
        let words: Vec<_> = command.split(' ').collect();
        let call = gridwit(&words).arg("--json").in_folder(&folder).env("GRIDWIT_CACHE", "tables");
        let records = call.run().records();
        assert!(!records.is_empty(), "{command}");
        records.iter().for_each(|record| describe(words[..2].join(" ") + " ", record, &mut lines));
    }

    let server = Server::start();
    let puzzle = json!({"board": "Title\n4 1 2\n5 0 3", "goal": "last", "size": "2x3", "blank": "0",
        "metric": "single", "letters": "tile", "optimal": true, "time_limit": 9});
    let table = json!({"boards": "id,b,g,m\na,12/03,last,L\nb,?", "column": "b", "goal_column": "g",
        "moves_column": "m", "header": true, "pairs": false});
    let blocks = json!({"board": "AA..", "goal": "..AA", "game": "rush-hour", "rules": "axis",
        "metric": "step", "optimal": true, "time_limit": 9, "moves": "A+1"});
    let duel = json!({"board": "XO.OXO", "to_move": "O", "moves": [[1, 2]]});
    for (path, question) in [
        ("tiles/solve", &puzzle),
        ("tiles/hint", &puzzle),
        ("tiles/read", &puzzle),
        ("tiles/read_picture", &crate::photos::request()),
        (
            "tiles/solve",
            &json!({"board": [[1, 2], [0, 3]], "goal": [1, 2, 3, 0], "size": [2, 2],
            "tile_numbers": true, "steps": true}),
        ),
        ("tiles/solve_many", &table),
        ("tiles/hint_many", &table),
        ("tiles/read_many", &table),
        ("stones/solve", &json!({"grid": "a\n.", "header": true})),
        ("tiles/all", &json!({"board": "12/03", "max_solutions": 1})),
        ("tiles/check", &json!({"board": "12/03", "moves": "L", "optimal": true})),
        ("tiles/review", &json!({"board": "12/03", "moves": "DUL", "phases": "rows"})),
        ("tiles/grade", &json!({"attempts": [{"board": "12/03", "moves": "L"}]})),
        ("tiles/grade", &json!({"attempts": "12/03,L", "column": 1, "moves_column": 2})),
        ("tiles/plan", &json!({"problem": PROBLEM})),
        ("tiles/check_plan", &json!({"problem": PROBLEM, "plan": "(move t1 b a)"})),
        (
            "tiles/scrambles",
            &json!({"size": "2x2", "distance": "1..2", "count": 2, "unique": true}),
        ),
        ("tiles/scramble", &json!({"size": "2x2", "unsolvable": true})),
        ("tiles/census_list", &json!({"size": "2x2"})),
        ("tiles/draw", &json!({"board": "12/03", "moves": "L", "format": "gif"})),
        ("tiles/census", &json!({"size": "2x2"})),
        ("stones/solve", &json!({"grid": [[true]], "start": [1, 1], "certificate": true})),
        ("stones/check", &json!({"grid": ".", "certificate": ""})),
        ("stones/review", &json!({"grid": "....", "moves": [[1, 2], [1, 3]]})),
        ("stones/draw", &json!({"grid": ".", "format": "png"})),
        ("stones/solve_graph", &json!({"vertices": 3, "edges": [[0, 1]]})),
        ("duel/review", &duel),
        (
            "tiles/scramble",
            &json!({"size": "2x2", "goal": "last", "metric": "single",
            "distance": 3, "seed": 1, "time_limit": 9}),
        ),
        (
            "stones/solve",
            &json!({"grid": "...", "free": ".", "neighbours": 4,
            "first_step": "opponent", "cells": true, "map": true}),
        ),
        (
            "stones/play",
            &json!({"grid": "...", "free": ".", "neighbours": 4,
            "first_step": "opponent", "moves": [[1, 2]]}),
        ),
        ("blocks/read", &json!({"board": ["AA."]})),
        ("blocks/read", &json!({"board": "A."})),
        ("blocks/solve", &blocks),
        ("blocks/solve", &json!({"board": "AA.", "steps": true})),
        ("blocks/hint", &blocks),
        ("blocks/check", &blocks),
        ("blocks/census", &json!({"board": "AA."})),
        ("blocks/draw", &json!({"board": "AA.", "moves": ["A+1"], "format": "gif"})),
        ("blocks/scramble", &json!({"board": "AA.", "distance": [0, 1], "seed": 1})),
        ("duel/solve", &duel),
        ("duel/read", &duel),
        ("jobs/0/stop", &json!({})),
    ] {
        describe(format!("/api/{path} takes "), question, &mut lines);
        let answer = server.post(path, question.clone()).answer();
        describe(format!("/api/{path} gives "), &answer, &mut lines);
    }
    describe("/api/jobs gives ".into(), &server.get("/api/jobs").answer(), &mut lines);
    let refusal = server.post("tiles/solve", json!({"board": "4 1 2 5 0 3"})).line();
    describe("/api refusal ".into(), &refusal, &mut lines);
    expect_test::expect_file!["../../../../api/json.txt"].assert_eq(&String::from_iter(lines));
}
