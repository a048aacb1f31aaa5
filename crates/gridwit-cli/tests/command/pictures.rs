//! `tiles draw` and `stones draw`: the files are decoded again and looked at.

use std::fs;
use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::harness::{Run, gridwit};

const PAPER: [u8; 3] = [0xfb, 0xf8, 0xf1];
const INK: [u8; 3] = [0x23, 0x2d, 0x3b];
const GREEN: [u8; 3] = [0x6f, 0xcf, 0xb4];

#[derive(PartialEq)]
struct Image {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Image {
    fn from_png(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut buffer).unwrap().width as usize;
        Self { width, pixels: buffer.as_chunks().0.to_vec() }
    }

    fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }
}

/// Runs the command with `--output name` in an empty folder, and gives the file if there is one.
fn attempt(arguments: &[&str], input: &str, name: &str) -> (Run, Option<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    let run = gridwit(arguments).arg("--output").arg(name).in_folder(&folder).stdin(input).run();
    let file = fs::read(folder.path().join(name)).ok();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), usize::from(file.is_some()));
    (run, file)
}

fn draw(arguments: &[&str], input: &str, name: &str) -> Vec<u8> {
    let (run, file) = attempt(arguments, input, name);
    run.expect_status(0);
    file.unwrap()
}

fn numbers(svg: Vec<u8>) -> String {
    let svg = String::from_utf8(svg).unwrap();
    let texts = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
    texts.map(|(_, number)| number).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_svg_holds_each_tile() {
    assert_eq!(numbers(draw(&["tiles", "draw"], "4 1 2/5 0 3", "board.SVG")), "4 1 2 5 3");
}

#[test]
fn a_sheet_holds_each_board_and_its_number() {
    let sheet = |metric| {
        numbers(draw(&["tiles", "draw", "--solve", "--metric", metric], "1 2 3/0 4 5", "a.svg"))
    };
    assert_eq!(sheet("single"), "1 2 3 4 5 0 1 2 3 4 5 1 1 2 3 4 5 2");
    assert_eq!(sheet("multi"), "1 2 3 4 5 0 1 2 3 4 5 1");
}

#[test]
fn a_png_tints_the_tiles_that_are_in_place() {
    let image = Image::from_png(&draw(&["tiles", "draw"], "1 2/0 3", "board.png"));
    let corner = |row: usize, column: usize| image.at(24 + 80 * column, 20 + 80 * row);
    assert_eq!(
        [corner(0, 0), corner(0, 1), corner(1, 0), corner(1, 1)],
        [GREEN, GREEN, INK, PAPER]
    );
}

/// The whole screen after each frame of a GIF.
fn screens(film: &[u8]) -> Vec<Image> {
    let mut decoder = gif::DecodeOptions::new().read_info(film).unwrap();
    let palette = decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec();
    let width = usize::from(decoder.width());
    let (mut pixels, mut screens) =
        (vec![[0; 3]; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &colour) in frame.buffer.iter().enumerate() {
            pixels[(top + at / across) * width + left + at % across] = palette[usize::from(colour)];
        }
        screens.push(Image { width, pixels: pixels.clone() });
    }
    screens
}

#[test]
fn a_gif_runs_from_the_board_to_the_goal() {
    let screens = screens(&draw(&["tiles", "draw", "--solve"], "4 1 2/5 0 3", "film.gif"));
    let still = |board| Image::from_png(&draw(&["tiles", "draw"], board, "still.png"));
    assert_eq!(screens.len(), 1 + 5 * 4);
    assert!(screens[0] == still("4 1 2/5 0 3") && screens[5 * 4] == still("1 2 3/4 5 0"));
}

#[test]
fn a_gif_of_blocks_repaints_what_lies_in_the_crook_of_a_piece() {
    let drawn = |more: &[&str], board, name| {
        draw(&[&["blocks", "draw", "--goal", "AA../A.../...."], more].concat(), board, name)
    };
    let screens = screens(&drawn(&["--moves", "A:L"], ".AA-/.ABB/#.BB", "film.gif"));
    let still = |board| Image::from_png(&drawn(&[], board, "still.png"));
    assert_eq!(screens.len(), 1 + 4);
    assert!(screens[0] == still(".AA-/.ABB/#.BB") && screens[4] == still("AA.-/A.BB/#.BB"));
}

#[test]
fn the_longest_numbers_fit_their_tiles() {
    let board = "4000000000 0";
    let image =
        Image::from_png(&draw(&["tiles", "draw", "--size=1x2", "--goal=* 0/"], board, "a.png"));
    assert!((0..image.pixels.len() / image.width).all(|y| image.at(120, y) == INK));
}

#[test]
fn nothing_is_written_without_a_picture() {
    let refused = |arguments: &[&str], input, name, status, words| {
        let (run, file) = attempt(arguments, input, name);
        assert!(file.is_none());
        run.expect_error(status, words)
    };
    refused(&["tiles", "draw"], "1 2/3 0", "a.jpg", 2, "must end in .svg or .png or .gif");
    refused(&["stones", "draw"], "..", "a.gif", 2, "must end in .svg or .png");
    refused(&["tiles", "draw"], "1 2/2 0", "a.png", 2, "2 appears twice");
    refused(&["tiles", "draw"], "1 2/3 0", "missing/a.png", 2, "cannot write missing/a.png");
    let run = refused(&["tiles", "draw", "--solve"], "2 1/3 0", "a.gif", 1, "no solution to draw");
    assert!(run.stdout.contains("Swapping tiles 1 and 2"));

    let large = gridwit(["tiles", "scramble", "--size=40x40", "--seed=1"]).run().answer();
    let solve = ["tiles", "draw", "--solve", "--time-limit=1ms"];
    refused(&solve, &large, "a.png", 2, "too many for one picture");
    refused(&solve, &large, "a.gif", 2, "at most 50000");
}

#[test]
fn winning_cells_have_a_dot_as_well_as_a_colour() {
    let image = Image::from_png(&draw(&["stones", "draw"], "#.#/.../#.#", "cross.png"));
    let cell =
        |row: usize, column: usize| [8, 25].map(|at| image.at(48 * column + at, 48 * row + at));
    assert_eq!([cell(0, 0), cell(0, 1), cell(1, 1)], [[INK, INK], [GREEN, INK], [PAPER, PAPER]]);
}

#[test]
fn a_large_grid_takes_a_pixel_a_cell() {
    // Each row is a lane of three cells, whose ends win, again and again.
    let rows = ["...#".repeat(250) + "#\n", "#".repeat(1001) + "\n"].concat().repeat(300);
    let png = draw(&["stones", "draw"], &rows, "map.png");
    let image = Image::from_png(&png);
    assert_eq!((image.width, image.pixels.len()), (1001, 1001 * 600));
    assert_eq!([996, 997, 998, 999].map(|x| image.at(x, 598)), [GREEN, PAPER, GREEN, INK]);
    assert_eq!(image.pixels.iter().filter(|&&pixel| pixel == GREEN).count(), 2 * 250 * 300);

    let svg = String::from_utf8(draw(&["stones", "draw"], &rows, "map.svg")).unwrap();
    assert!(svg.contains(&BASE64_STANDARD.encode(png)));
}

/// Lanes of three cells, whose ends win, with a wall after each.
const LANE: [[u8; 3]; 4] = [GREEN, PAPER, GREEN, INK];

#[test]
fn a_grid_too_long_for_libpng_wraps() {
    const GREY: [u8; 3] = [0xc9, 0xc6, 0xbd];
    let cells = "...#".repeat(250_001);
    let wide = Image::from_png(&draw(&["stones", "draw"], &cells, "wide.png"));
    let mut expected = LANE.repeat(250_000);
    expected.resize(2_000_000, GREY);
    expected.extend(LANE);
    expected.resize(3_000_000, GREY);
    assert!(wide == Image { width: 1_000_000, pixels: expected });

    let column: String = cells.chars().flat_map(|cell| [cell, '\n']).collect();
    let tall = Image::from_png(&draw(&["stones", "draw"], &column, "tall.png"));
    let turned = (0..3_000_000).map(|at| wide.at(at / 3, at % 3)).collect();
    assert!(tall == Image { width: 3, pixels: turned });
}

#[test]
fn a_long_image_tag_is_followed_by_room_for_libxml2_to_drop_it() {
    // Walls by a hash of the cell's place, which no PNG compresses.
    let cell = |at: u32| {
        if crc32fast::hash(&at.pow(2).to_le_bytes()).is_multiple_of(3) { '#' } else { '.' }
    };
    let row = |row: u32| (0..1000).map(|column| cell((row * 1009 + column) % 65_521)).collect();
    let rows: Vec<String> = (0..300).map(row).collect();
    let svg = String::from_utf8(draw(&["stones", "draw"], &rows.join("\n"), "a.svg")).unwrap();
    assert!(svg.ends_with(&format!("\"/>\n{}\n</svg>\n", " ".repeat(4096))));
}

#[test]
fn a_large_svg_is_panels_that_libxml2_takes() {
    let rows = ["...#".repeat(525) + "\n", "#".repeat(2100) + "\n", "#".repeat(2100) + "\n"];
    let svg = draw(&["stones", "draw"], &rows.concat().repeat(700), "map.svg");
    let mut pixels = vec![[0; 3]; 2100 * 2100];
    for image in String::from_utf8(svg).unwrap().split("<image").skip(1) {
        let value = |start| image.split_once(start).unwrap().1.split('"').next().unwrap();
        let [left, top] = [" x=\"", " y=\""].map(|name| value(name).parse::<usize>().unwrap());
        let panel = Image::from_png(&BASE64_STANDARD.decode(value("base64,")).unwrap());
        // At two bits a pixel, even noise then stays far below the 10 MB of one attribute.
        assert!(panel.width <= 2049 && panel.pixels.len() / panel.width <= 2049);
        for (y, row) in (top..).zip(panel.pixels.chunks(panel.width)) {
            pixels[y * 2100 + left..][..row.len()].copy_from_slice(row);
        }
    }
    assert!(pixels == [LANE.repeat(525), vec![INK; 2 * 2100]].concat().repeat(700));
}

#[test]
fn a_sheet_of_blocks_names_each_piece_and_the_next_move() {
    let sheet = draw(&["blocks", "draw", "--moves", "b+1 A+2"], "AA.b/...b/....", "a.svg");
    assert_eq!(numbers(sheet), "A b 0  b D A b 1  A RR A b 2");
    let (run, file) = attempt(&["blocks", "draw", "--moves", "A+2"], "AA.b/...b/....", "a.svg");
    run.expect_error(2, "move 1, A:RR, is illegal");
    assert!(file.is_none());
}
