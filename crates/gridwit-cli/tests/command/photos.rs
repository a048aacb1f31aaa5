//! `tiles read`, and its route.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, Rgb, RgbImage, imageops};
use serde_json::{Value, json};

use crate::harness::{Run, gridwit, reference, shell};
use crate::server::Server;

const SOLVED: [u8; 6] = [1, 2, 3, 4, 5, 0];
const MIXED: [u8; 6] = [4, 1, 2, 5, 0, 3];

/// A 2x3 board of 60 by 40 pixels. Each tile is a colour with a white bar, and the blank is black.
fn draw(tiles: [u8; 6]) -> RgbImage {
    let colours = [[0, 0, 0], [9, 1, 1], [1, 9, 1], [1, 1, 9], [9, 9, 1], [1, 9, 9]];
    RgbImage::from_fn(60, 40, |x, y| {
        let tile = usize::from(tiles[(y / 20 * 3 + x / 20) as usize]);
        let is_bar = tile > 0 && (5..15).contains(&(x % 20)) && (8..12).contains(&(y % 20));
        Rgb(if is_bar { [255; 3] } else { colours[tile].map(|level| 25 * level) })
    })
}

fn ppm(image: &RgbImage) -> Vec<u8> {
    [format!("P6 {} {} 255\n", image.width(), image.height()).as_bytes(), image.as_raw()].concat()
}

/// A request with every field, in which two tiles look alike.
pub fn request() -> Value {
    let url =
        |tiles| format!("data:image/x-ppm;base64,{}", BASE64_STANDARD.encode(ppm(&draw(tiles))));
    json!({"picture": url([4, 1, 1, 5, 0, 3]), "finished": url([1, 1, 3, 4, 5, 0]), "size": "2x3",
        "corners": [[0, 0], [60, 0], [60, 40], [0, 40]], "finished_corners": "0,0 60,0 60,40 0,40"})
}

/// Runs `tiles read` with `rest` after it, beside the files `now` and `done`.
fn read(now: &[u8], done: [u8; 6], rest: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("now"), now).unwrap();
    fs::write(folder.path().join("done"), ppm(&draw(done))).unwrap();
    shell(&format!("gridwit tiles read {rest}")).in_folder(&folder).run()
}

const BOTH: &str = "now --size 2x3 --finished done";

#[test]
fn the_board_goes_to_solve_with_its_goal() {
    assert_eq!(read(&ppm(&draw(MIXED)), SOLVED, BOTH).answer(), "4 1 2/5 0 3\n");
    let piped = format!("{BOTH} | gridwit tiles solve --json");
    for (now, done, moves) in [
        (MIXED, SOLVED, "RDLLU"),
        ([1, 0, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5], "R"),
        ([1, 2, 3, 4, 5, 0], [1, 2, 3, 4, 0, 5], "R"),
    ] {
        assert_eq!(read(&ppm(&draw(now)), done, &piped).record()["moves"], moves);
    }
}

#[test]
fn a_photograph_is_turned_as_its_camera_says() {
    let (mut file, sideways) = (Vec::new(), imageops::rotate270(&draw(MIXED)));
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 90);
    // One field: Orientation is 6, a quarter turn clockwise.
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.encode_image(&sideways).unwrap();
    assert_eq!(read(&file, SOLVED, BOTH).answer(), "4 1 2/5 0 3\n");
}

#[test]
fn corners_say_where_the_board_is() {
    let mut table = RgbImage::from_pixel(100, 80, Rgb([120; 3]));
    imageops::replace(&mut table, &imageops::rotate180(&draw(MIXED)), 30, 10);
    let rest = format!("--corners 92,51 29,50 31,8 90,10 {BOTH}");
    assert_eq!(read(&ppm(&table), SOLVED, &rest).answer(), "4 1 2/5 0 3\n");
}

#[test]
fn look_alike_tiles_are_doubtful_and_solvability_settles_them() {
    let record = Server::start().post("tiles/read_picture", request()).answer();
    assert_eq!((&record["tiles"], &record["solvable"]), (&json!(MIXED), &json!(true)));
    assert_eq!(record["doubtful"], json!([[1, 2], [1, 3]]));
    assert_eq!(record["likeliest_swap"], record["doubtful"]);
}

#[test]
fn a_board_that_is_plainly_unsolvable_is_read_as_it_is() {
    let run = read(&ppm(&draw([2, 1, 3, 4, 5, 0])), SOLVED, BOTH);
    assert_eq!(run.expect_error(0, "unsolvable; most likely").stdout, "2 1 3/4 5 0\n");
}

#[test]
fn a_guess_is_called_one() {
    read(&ppm(&draw(MIXED)), SOLVED, "now --size 2x3").expect_error(0, "this is a guess");
}

#[test]
fn bad_input_is_refused_by_its_cause() {
    let good = ppm(&draw(MIXED));
    for (file, rest, words) in [
        (&good[..], "now --size 1x3", "2 to 10 rows and columns, not 1x3"),
        (&good, "now --size 2x3 --corners 0,0 60,0 0,40 60,40", "now: the corners must go round"),
        (&good, "now --size 2x3 --corners 0,0 90,0 60,40 0,40", "has 60 by 40 pixels"),
        (&good, "now --size 2x3 --corners 0,0 nan,0 60,40 0,40", "not a corner"),
        (&good, "now --size 2x3 --corners 0,0 6,0 6,4 0,4", "too small"),
        (&good, "now --size 2x3 --finished gone", "gone: no such file"),
        (&good, "- --size 2x3 --finished -", "only one of the two"),
        (&good[..99], BOTH, "now: this picture cannot be read"),
        (b"", BOTH, "now: this picture cannot be read"),
        (b"P6 9000 9000 255\n", BOTH, "over the limit"),
    ] {
        read(file, SOLVED, rest).expect_error(2, words);
    }
}

#[test]
#[ignore = "needs GRIDWIT_REFERENCE_DATA"]
fn reference_screenshots_are_read_exactly() {
    let table = fs::read_to_string(reference("pictures/expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 2);
    for row in rows {
        let call = gridwit(["tiles", "read", "--size=5x5", "--json", row[0], "--finished", row[1]]);
        let record = call.in_folder(reference("pictures")).run().record();
        let tiles: Vec<u32> = row[2].split(' ').map(|tile| tile.parse().unwrap()).collect();
        assert_eq!((&record["tiles"], &record["goal"]), (&json!(tiles), &json!("last")));
    }
}
