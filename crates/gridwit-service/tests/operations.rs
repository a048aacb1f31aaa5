//! The operations as a JSON front calls them. The command's tests compare them with its own records.

use std::time::Duration;

use gridwit::tiles::Tables;
use gridwit_service::{Request, Service, call, operations};
use serde_json::{Value, json};

fn service() -> Service {
    Service::new().threads(1).tables(Tables::in_memory())
}

/// The record, or the error as a record.
fn ask_of(service: &Service, operation: &str, request: Value) -> Value {
    let request = Request::from_json(request.to_string().as_bytes()).unwrap();
    match call(service, operation, &request) {
        Ok(record) => serde_json::from_str(&record).unwrap(),
        Err(error) => json!(error),
    }
}

fn ask(operation: &str, request: Value) -> Value {
    ask_of(&service(), operation, request)
}

#[track_caller]
fn refused(operation: &str, request: Value, words: &str) -> Value {
    let error = ask(operation, request);
    assert!(error["error"].as_str().is_some_and(|text| text.contains(words)), "{error}");
    assert_eq!(error["kind"], "input");
    error
}

#[test]
fn a_board_may_be_an_array() {
    for request in [
        json!({"board": [[4, 1, 2], [5, 0, 3]]}),
        json!({"board": [["4", "1", "2"], [5, null, 3]], "goal": [[1, 2, 3], [4, 5, 0]]}),
        json!({"board": ["4 1 2", "5 0 3"], "goal": null}),
        json!({"board": [4, 1, 2, 5, 0, 3], "size": [2, 3]}),
        json!({"board": [4, 1, 2, 5, 9, 3], "size": "2x3", "blank": 9}),
    ] {
        assert_eq!(ask("tiles/solve", request.clone())["moves"], "RDLLU", "{request}");
    }
    // Each row would be a whole board in text.
    let twins = json!({"board": [[1, 2, 3, 0], [1, 2, 3, 0]]});
    assert_eq!(refused("tiles/read", twins, "")["field"], "board");
    let check = |moves| ask("tiles/check", json!({"board": "412/503", "moves": moves}));
    assert_eq!(check(json!([5, 4, 1, 2, 3])), check(json!("RDLLU")));
    assert_eq!(check(json!(["R", "D", "L", "L", "U"]))["solves"], true);
}

#[test]
fn a_grid_may_be_an_array() {
    for mut request in [
        json!({"grid": ["#.#", "..."]}),
        json!({"grid": [["#", ".", "#"], [".", ".", "."]]}),
        json!({"grid": [[false, true, false], [true, true, true]]}),
        json!({"grid": [[1, 0, 1], [0, 0, 0]], "free": 0}),
        json!({"grid": [[7, 1, 0], [1, 1, 1.0]], "free": "1"}),
    ] {
        request["map"] = true.into();
        assert_eq!(ask("stones/solve", request.clone())["map"], json!(["#W#", "W.W"]), "{request}");
    }
    refused("stones/solve", json!({"grid": [[true], [true, true]]}), "row 2 is not an array of 1");
    refused("stones/solve", json!({"grid": [[true, 1]]}), "row 1 mixes");
    refused("stones/solve", json!({"grid": []}), "no grid");
    let duel = json!({"board": [["X", "O", ".", "O", "X", "O"]], "moves": "1,4"});
    assert_eq!(ask("duel/solve", duel)["winner"], "O");
}

#[test]
fn an_error_has_a_kind_a_place_and_a_cure() {
    let cause = "line 1, column 1: a list of 6 cells is not square: give its shape";
    assert_eq!(
        ask("tiles/solve", json!({"board": "4 1 2 5 0 3"})),
        json!({"error": format!(r#"{cause}, such as "size": "2x3""#), "kind": "input",
            "field": "board", "line": 1, "column": 1, "excerpt": ["", "4 1 2 5 0 3", ""],
            "cause": cause, "cure": {"option": "size", "examples": ["2x3"]}})
    );
    assert_eq!(
        ask("tiles/solve", json!({"board": [[1, 2], [2, 0]]})),
        json!({"error": "2 appears twice and 3 is missing", "kind": "input", "field": "board"})
    );
    let option = |operation, request| refused(operation, request, "")["cure"]["option"].clone();
    assert_eq!(option("stones/solve", json!({"grid": [[0, 1]]})), "free");
    assert_eq!(option("tiles/census", json!({})), "size");
    assert_eq!(option("duel/review", json!({"board": "1 2\nO.\n0\n", "moves": []})), "moves");
    let short_of_memory = ask("tiles/census", json!({"size": "3x4", "memory": 1000}));
    assert_eq!(short_of_memory["kind"], "memory");
    refused("tiles/mend", json!({}), "no operation `tiles/mend`");
}

#[test]
fn no_value_of_any_field_panics_or_is_told_a_flag() {
    let values = json!([
        true,
        -1,
        0,
        1,
        1.5,
        1e300,
        u64::MAX,
        "",
        "é",
        "1 2 3 4 5 0",
        "010",
        {},
        [],
        [[]],
        [0, 0],
        [1, 2, 3],
        [[0, 0]],
        [[u64::MAX, 1]],
        [[null]],
        [[[1]]],
        ["?", 1]
    ]);
    let good = json!({"board": "12/03", "grid": "...", "size": "2x2", "vertices": 2, "edges": []});
    let service = service();
    for operation in operations(&service) {
        let unknown = refused(operation, json!({"?": 1}), "unknown field `?`");
        let (_, fields) = unknown["error"].as_str().unwrap().split_once(" takes ").unwrap();
        let fields = || fields.split(", ");
        let mut request: Value = fields().map(|name| (name, good[name].clone())).collect();
        if operation.starts_with("duel/") {
            request["board"] = "XO.".into();
        }
        for name in fields() {
            for value in values.as_array().unwrap() {
                let mut request = request.clone();
                request[name] = value.clone();
                let reply = ask_of(&service, operation, request.clone());
                let is_sound = reply["kind"] != "internal" && !reply.to_string().contains("--");
                assert!(is_sound, "{operation} {request}: {reply}");
            }
        }
    }
}

#[test]
fn a_restricted_service_keeps_its_resources_to_itself() {
    let restricted = service().restricted(Duration::from_secs(9));
    let error = |operation, request| ask_of(&restricted, operation, request)["error"].to_string();
    assert!(error("tables/clear", json!({})).contains("no operation"));
    assert!(error("tiles/census", json!({"threads": 9})).contains("unknown field `threads`"));
    assert!(error("tiles/census", json!({"time_limit": 10})).contains("from 0 to 9 seconds"));
    assert!(error("stones/solve_graph", json!({"vertices": 1 << 27})).contains("at most 1000000"));
    assert_eq!(ask("tables/clear", json!({})), json!({"tables": []}));
    assert_eq!(ask("tiles/census", json!({"size": "2x2", "time_limit": 1e300}))["total"], 12);
}

#[test]
fn a_certificate_is_written_and_checked() {
    let solved = ask("stones/solve", json!({"grid": ".../...", "certificate": true}));
    let check =
        |grid| ask("stones/check", json!({"grid": grid, "certificate": solved["certificate"]}));
    assert_eq!([&check(".../...")["valid"], &check(".../..#")["valid"]], [true, false]);
}

#[test]
fn a_graph_is_solved() {
    let path = ask("stones/solve_graph", json!({"vertices": 3, "edges": [[0, 1], [1, 2]]}));
    assert_eq!((&path["winning"], &path["vertices"]), (&json!(2), &json!([0, 2])));
}

#[test]
fn a_picture_is_text() {
    let picture = |operation, request| ask(operation, request)["picture"].to_string();
    let sheet = picture("tiles/draw", json!({"board": "12/03", "moves": "L"}));
    assert_eq!(sheet.matches("</text>").count(), 2 * (3 + 1));
    // Each format's first bytes, in Base64.
    assert!(
        picture("tiles/draw", json!({"board": "12/03", "format": "gif"})).starts_with("\"R0lGOD")
    );
    assert!(
        picture("stones/draw", json!({"grid": "...", "format": "png"})).starts_with("\"iVBORw")
    );
    refused("tiles/draw", json!({"board": "12/03", "moves": "LL"}), "slide 2 has no tile");
    refused("stones/draw", json!({"grid": "...", "format": "gif"}), "`svg` or `png`");
}

#[test]
fn blocks_are_read_with_their_game_or_without_a_goal() {
    let jam = ask("blocks/read", json!({"board": ["AA.B", "#..B"]}));
    assert_eq!((&jam["game"], &jam["rules"]), (&json!("rush-hour"), &json!("axis")));
    assert_eq!(jam["cells"], json!([["A", "A", ".", "B"], ["#", ".", ".", "B"]]));
    assert_eq!(jam["goal_cells"], json!([[".", ".", "A", "A"], [".", ".", ".", "."]]));
    let tiles = ask("blocks/read", json!({"board": "0 2/# 1", "goal": "last"}));
    assert_eq!(tiles["goal_cells"], json!([["1", "2"], [".", "."]]));
    assert_eq!(ask("blocks/read", json!({"board": "A./..\nGoal: ../.A"}))["goal"], "../.A");
    assert_eq!(ask("blocks/read", json!({"board": "A./.."}))["goal"], Value::Null);
    let error = refused("blocks/solve", json!({"board": "A./.."}), "give its goal");
    assert_eq!(error["cure"]["option"], "goal");
    assert_eq!(refused("blocks/solve", json!({"board": "A./.?"}), "no cell")["column"], 5);
}

#[test]
fn a_level_of_blocks_is_solved_and_checked() {
    let level = ask("blocks/scramble", json!({"board": "AA.B/...B/..../....", "distance": [2, 3]}));
    assert_eq!(level["length"], 2);
    let check = json!({"board": level["board"], "moves": level["moves"], "optimal": true});
    assert_eq!(ask("blocks/check", check)["optimal"], true);
    let record = json!({"board": level.to_string(), "moves": [level["moves"][0]]});
    assert_eq!(ask("blocks/hint", record)["hints"][0]["distance"], 0);
    refused("blocks/draw", json!({"board": "AA.", "moves": "A+2"}), "move 1, A:RR, is illegal");
    refused("blocks/scramble", json!({"distance": 3}), "a board or a game");
}

#[test]
fn moves_before_a_search_keep_the_gate_under_a_piece() {
    // B can let A by only if it may cross the cell where A stands.
    let length = |board, moves| {
        let request = json!({"board": board, "goal": "A../...", "moves": moves, "metric": "step"});
        ask("blocks/solve", request)["length"].clone()
    };
    assert_eq!(length("B-A/#.#", "A:L"), Value::Null);
    assert_eq!(length("BA./#.#", ""), 5);
}

#[test]
fn lists_hold_a_record_for_each_board() {
    let attempts = json!([
        {"id": 7, "board": [[1, 2], [0, 3]], "moves": ["left"]},
        {"board": "1 1/2 0", "moves": "L"},
        {"board": "1 2/0 3", "moves": "sideways"},
    ]);
    let grades = &ask("tiles/grade", json!({"attempts": attempts}))["records"];
    assert_eq!((&grades[0]["optimal"], &grades[0]["extra"]["id"]), (&json!(true), &json!(7)));
    assert!(grades[1]["error"].as_str().unwrap().contains("appears twice"));
    assert_eq!((&grades[2]["solves"], &grades[2]["remaining"]), (&json!(false), &json!(1)));

    let distances = |operation, request| -> Value {
        let list = ask(operation, request);
        list["records"].as_array().unwrap().iter().map(|it| it["distance"].clone()).collect()
    };
    let series = json!({"size": "2x2", "distance": "5..6", "count": 3, "unique": true});
    assert_eq!(distances("tiles/scrambles", series), json!([5, 5, 6]));
    assert_eq!(distances("tiles/census_list", json!({"size": "1x3"})), json!([0, 1, 2]));
    let endless = ask("tiles/scrambles", json!({"size": "30x30", "count": u64::MAX}));
    assert_eq!(endless["kind"], "memory");
    refused("tiles/scramble", json!({"size": "2x2", "distance": "1..2"}), "tiles/scrambles");
    refused(
        "tiles/scramble",
        json!({"size": "2x2", "distance": 1, "unsolvable": true}),
        "no distance",
    );
}
