//! Tables of boards, labelled goals and pictures, as requests.

use gridwit_service::{Request, Service, call};
use serde_json::{Value, json};

fn ask(operation: &str, request: Value) -> Value {
    let request = Request::from_json(request.to_string().as_bytes()).unwrap();
    serde_json::from_str(&call(&Service::new(), operation, &request).unwrap()).unwrap()
}

#[test]
fn each_record_of_a_table_is_answered_in_its_place() {
    let boards = "id\tstart\tend\tmoves\na\t12/03\tlast\tL\nb\t12/33\t\t\nc\t10/23\tfirst\tR";
    let request = json!({"boards": boards, "column": "start", "goal_column": 3});
    for (operation, field, expected) in [
        ("tiles/solve_many", "length", json!([1, null, 1])),
        ("tiles/hint_many", "goal", json!(["last", null, "first"])),
        ("tiles/read_many", "moves", json!(["L", null, "R"])),
    ] {
        let records = ask(operation, request.clone())["records"].take();
        let found: Value = records.as_array().unwrap().iter().map(|it| it[field].clone()).collect();
        assert_eq!(found, expected, "{operation}");
        assert_eq!(records[1]["extra"]["id"], "b");
        assert!(records[1]["error"].as_str().unwrap().starts_with("line 3, column 7"));
    }
    let objects = ask("tiles/solve_many", json!({"boards": [{"n": [1], "board": [1, 2, 0, 3]}]}));
    assert_eq!(objects["records"][0]["extra"], json!({"n": [1]}));
}

#[test]
fn one_board_is_read_as_the_command_reads_it() {
    let pair = ask("tiles/solve", json!({"board": "start = [1,2,3,0]\ngoal = [0,1,3,2]"}));
    assert_eq!((&pair["length"], &pair["goal"]), (&json!(2), &json!("0 1/3 2")));
    let column = ask("tiles/read", json!({"board": "1\n0\n2\n3"}));
    assert!(column["notes"][0].as_str().unwrap().ends_with(r#""size": "2x2""#));
}

#[test]
fn a_grid_may_be_a_picture_or_have_a_header() {
    for request in [
        json!({"grid": "data:image/x-portable-bitmap;base64,UDQgMyAyCiCA"}),
        json!({"grid": "0,1,2\n0,0,1\n1,0,0", "free": "0", "header": true}),
    ] {
        let record = ask("stones/solve", request);
        assert_eq!([&record["rows"], &record["columns"], &record["free"]], [2, 3, 4]);
    }
}
