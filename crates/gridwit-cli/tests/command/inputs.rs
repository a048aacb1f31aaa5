//! Files in the forms that people use, each with its right result: see `tests/inputs/expected.tsv`.

use std::path::Path;

use serde_json::Value;

use crate::harness::{gridwit, shell};

#[test]
fn every_sample_gives_its_result_or_names_its_flag() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut wrong = Vec::new();
    for row in table.lines().skip(1) {
        let [_, arguments, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let run = shell(&format!("gridwit {arguments} --json")).in_folder(&folder).run();
        let result =
            |record: &Value| record.get("winning").unwrap_or(&record["length"]).to_string();
        let results = run.records().iter().map(result).collect::<Vec<_>>().join(" ");
        let is_right = match expected.strip_prefix("names ") {
            Some(name) => run.stderr.contains(name),
            None => run.status == Some(0) && results == expected,
        };
        wrong.extend((!is_right).then(|| format!("{row}\n{run:#?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn what_is_likely_meant_otherwise_names_the_way_to_it() {
    for (board, status, words) in [
        ("1 2 3/4 0 5/# 6 7", 0, "--blank '#'"),
        ("1 2 3/4 0 5/# 6 7", 0, "`gridwit blocks`"),
        ("2 4 0/1 5 6/7 8 9", 2, "--goal '1 2 0/4 5 6/7 8 9'"),
        ("ABBC/ABBC/DEEF/DGHF/I..J", 2, "`gridwit blocks`"),
        ("ABBC\nABBC\nDEEF\nDGHF\nI..J", 2, "`gridwit blocks`"),
        ("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", 2, "`gridwit blocks`"),
        ("1223/1223/4556/4786/9..0", 2, "`gridwit blocks`"),
        ("name,state,cost\nfirst,\"[1,0,3,7,2,5,8,4,6]\",7", 2, "--column state"),
        ("103725846 7\n152740863 9", 2, "--column 1"),
        ("16 4 1 2 3 8 5 10 7 12 6 9 11 0 13 14 15", 2, "--column 2-17"),
        ("1,0,3,7,2,5,8,4,6,7,easy", 2, "--column 1-9"),
    ] {
        gridwit(["tiles", "solve", board]).run().expect_error(status, words);
    }
    let by_home = ["tiles", "solve", "2 4 0/1 5 6/7 8 9", "--goal", "1 2 0/4 5 6/7 8 9", "--json"];
    assert!(gridwit(by_home).run().record()["solvable"].is_boolean());
}

#[test]
fn an_arrow_between_moves_is_no_move() {
    let check = ["tiles", "check", "1 2 3/0 5 6/4 7 8", "--letters", "blank", "--json", "--moves"];
    let run = gridwit(check).arg("Down → Right").run().expect_status(1);
    assert_eq!(run.records()[0]["length"], 2);
    assert_eq!(gridwit(check).arg("Down → Right → Right").run().record()["solves"], true);
}

#[test]
fn our_own_answer_is_read_as_moves() {
    for flags in ["", "--steps --tile-numbers", "--metric multi"] {
        let solve = format!("gridwit tiles solve 412/503 {flags}");
        let check = shell(&format!("{solve} | gridwit tiles check 412/503 --moves-file - --json"));
        assert_eq!(check.run().record()["length"], 5, "{flags}");
    }
}

fn png(width: u32, height: u32, colour: png::ColorType, pixels: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(colour);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    file
}

#[test]
fn dark_pixels_are_walls() {
    let solve = |input: &[u8]| gridwit(["stones", "solve", "--cells"]).stdin(input).run();
    let expected = solve(b"..#\n#..").answer();
    let (white, navy, yellow, clear) = ([255; 4], [0, 0, 128, 255], [255, 255, 0, 255], [0; 4]);
    for picture in [
        png(3, 2, png::ColorType::Grayscale, &[255, 128, 127, 0, 200, 255]),
        png(3, 2, png::ColorType::Rgba, &[white, clear, navy, navy, yellow, clear].concat()),
        b"P1\r\n# a maze\r\n3 2\r\n001\r\n100\r\n".into(),
        b"P4 3 2\n\x20\x80".into(),
        b"P2 3 2 15 15 9 0 3 15 15\n".into(),
    ] {
        assert_eq!(solve(&picture).answer(), expected);
    }
    let whole = png(3, 2, png::ColorType::Grayscale, &[0; 6]);
    solve(&whole[..45]).expect_error(2, "this picture cannot be read");
    solve(b"P1 3 2 0 0 1").expect_error(2, "this picture cannot be read");
    solve(b"P4 100000 100000\n").expect_error(2, "over the limit of 2^26");
}

#[test]
fn a_header_over_a_stone_grid_is_named_or_left_out() {
    let solve = |text: &str| gridwit(["stones", "solve", "--free", "0", "--json"]).stdin(text);
    solve("0,1,2\n0,0,1\n").run().expect_error(0, "--header");
    assert_eq!(solve("0,1,2\r\n0,0,1\r\n").arg("--header").run().record()["rows"], 1);
    solve(",0,1\n0,0,1\n1,0,0\n").arg("--header").run().expect_error(2, "may be an index");
}
