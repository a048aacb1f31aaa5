use gridwit::stones::{Grid, Reader};
use gridwit::{Cell, Cure, Entry};

use super::{random_grid, rng};

/// Each entry as its line, then its rows or its error.
fn read(text: impl AsRef<[u8]>, free: Option<&str>) -> Vec<(usize, String)> {
    let show = |entry: Entry<Grid>| match entry {
        Entry::Board { line, board } => Some((line, board.to_string().replace('\n', "/"))),
        Entry::Fault { line, error } => Some((line, error.to_string())),
        _ => None,
    };
    reader(free).read(text.as_ref()).filter_map(show).collect()
}

fn notes(text: &str, free: Option<&str>) -> Vec<String> {
    let note = |entry| if let Entry::Note(note) = entry { Some(note) } else { None };
    reader(free).read(text.as_bytes()).filter_map(note).collect()
}

fn reader(free: Option<&str>) -> Reader {
    free.into_iter().fold(Reader::new(), Reader::free)
}

#[track_caller]
fn read_one(text: impl AsRef<[u8]>, free: Option<&str>) -> String {
    let [(_, shown)] = read(text, free).try_into().unwrap();
    shown
}

#[test]
fn every_form_gives_the_same_grid() {
    for text in [
        "..#\n#..\n",
        "2 3\n..#\n#..",
        "2x3\r\n..#\r\n#..\r\n\x1a",
        "\u{feff}\n\n 2  3 \n\n  ..#  \n\n  #..\n\n",
        "1\n2 3\n..#\n#..\n",
        "..#/#..",
        "```text\n..#\n#..\n```",
        "2 3/..#/#../",
        ". . # / # . .",
        "..x\rX..\r",
        ".\t.\t#\n#\t.\t.",
        "2,3,\n.,.,#\n#,.,.\n,,\n",
        "\".\";\".\";\"#\"\n\"#\";\".\";\".\"",
        "．．＃\n＃．．",
        "My first maze, 1/2\n\n# drawn by hand\n..#\n// second row\n#..",
        "[\"..#\", \"#..\"]",
        "[\n  '..#',\n  '#..'\n]",
        "grid = [['.', '.', '#'], ['#', '.', '.']]",
        "['.', '.', '#']\n['#', '.', '.']",
        "type octile\nheight 2\nwidth 3\nmap\nGS@\nT..\n",
    ] {
        assert_eq!(read_one(text, None), "..#/#..", "{text:?}");
    }
    let utf16: Vec<_> =
        "\u{feff}2 3\r\n..#\r\n#..".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_one(utf16, None), "..#/#..");
}

#[test]
fn free_names_the_free_cells() {
    for (text, free) in [
        ("001\n100", "0"),
        ("```\n001\n100\n```", "0"),
        ("2 3\n1 1 0\n0 1 1", "1"),
        ("[[0,0,1],[1,0,0]]", "0"),
        ("array([[0 0\n 1]\n [1 0 0]])", "0"),
        ("[\n [\n 0,\n 0,\n 1\n ],\n [\n 1,\n 0,\n 0\n ]\n]", "0"),
        ("S +\n| E", " SE"),
        ("##./.##", "#"),
        ("□□■/■□□", "□"),
    ] {
        assert_eq!(read_one(text, Some(free)), "..#/#..", "{text:?}");
    }
    assert_eq!(read_one("1 1\n0 1\n10", Some("1")), "../#./.#");
}

#[test]
fn a_grid_of_bits_asks_for_free() {
    for text in [
        "010\n000",
        "0 1\n1 1",
        "1 1\n0 1",
        "2 2\n01\n11",
        "111\n101",
        "10\n11",
        "1",
        "[[0,1]]",
        "1010/0000",
    ] {
        let error = text.parse::<Grid>().unwrap_err();
        assert_eq!(
            error.cure(),
            Some(&Cure::new("free").example(0).example(1)),
            "{text:?}: {error}"
        );
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, message) in [
        ("", "line 1, column 1: there is no grid here"),
        ("..\n.o", "line 2, column 2: `o` is not a cell"),
        (".o.\n...", "line 1, column 2: `o` is not a cell"),
        ("...\nabc\n...", "line 2, column 1: `a` is not a cell"),
        ("...\n..", "line 2, column 1: this row has 2 cells, but the first has 3"),
        ("../.", "line 1, column 4: this row has 1 cell, but the first has 2"),
        ("3 2\n..\n..", "line 1, column 1: the size line says 3 rows, but the grid has 2"),
        ("1 2\n..\n..", "line 3, column 1: line 1 says 1 row, but here is another"),
        ("3 2\n...\n...", "line 2, column 1: line 1 says 2 columns, but this row has 3; a size is"),
        ("..# ...", "line 1, column 5: some cells of this row run together"),
        ("roughly,.,#,.\n.,.,.,.", "line 1, column 1: `r` is not a cell"),
        (".,,#", "line 1, column 4: the cell before this one is empty"),
        ("20000 20000\n.", "line 1, column 1: a grid may have at most 2^28"),
        ("1110111011101110\n0000000000000000", "line 1, column 1: a grid of 0 and 1 does not show"),
        ("99999999999999999999999 2", "line 1, column 1: a grid may have at most 2^28"),
        ("[[[.]]]", "line 1, column 3: lists may nest only two deep"),
        ("[[.]", "line 1, column 1: a [ is never closed"),
        ("type octile\nheight 2\nmap\n..", "line 3, column 1: a map needs"),
    ] {
        let found = read_one(text, None);
        assert!(found.starts_with(message), "{text:?}: {found}");
    }
}

#[test]
fn a_batch_goes_on_after_a_bad_grid() {
    let entries = read("./#\n.?/..\n#.\n\n2 1\n.\n?\n1 1\n#\n1 2\n..\n", None);
    let seen: Vec<_> =
        entries.iter().map(|(line, text)| (*line, text.split(':').next().unwrap())).collect();
    let expected = [
        (1, "./#"),
        (2, "line 2, column 2"),
        (3, "#."),
        (5, "line 7, column 1"),
        (8, "#"),
        (10, ".."),
    ];
    assert_eq!(seen, expected);
    let short = read("2\n1 1\n.\n", None);
    assert_eq!(short[1].1, "line 1, column 1: this line promises 2 grids, but the input has 1");
}

#[test]
fn endless_brackets_end_the_input_but_a_forgotten_one_does_not() {
    for text in ["[[[.]]]\n\n..", "[[.,\n[.]]\n.."] {
        assert_eq!(read(text, None).last().unwrap(), &(3, "..".into()), "{text:?}");
    }
    let entries = read("[\n".repeat(1000), None);
    assert!(entries.len() <= 3 && entries.last().unwrap().1.ends_with("reading stops here"));
}

#[test]
fn what_may_be_a_misreading_is_noted() {
    let doubtful = notes("2 2\n1 2\n2 1", Some("2"));
    assert_eq!(doubtful, ["the first line was read as a row; if it is a size, write 2x2"]);
    assert_eq!(notes("Maze one\n..", None), ["line 1 was skipped as a title"]);
    assert_eq!(notes(".#", Some("0")), ["no cell is free: the grid holds none of `0`"]);
}

#[test]
fn a_blank_line_that_may_split_one_grid_is_named() {
    let note = "line 3 is blank, so a new grid begins below it; \
                to keep rows together across blank lines, put a line `ROWS COLUMNS` first";
    assert_eq!(notes("..\n..\n\n\n.#\n\n#.", None), [note]);
    assert_eq!(read_one("4 2\n..\n..\n\n\n.#\n\n#.", None), "../../.#/#.");
    // None of these could be one grid.
    for text in ["..\n\n...", "../..\n\n..", "1 2\n..\n\n..", "..\n\n1 2\n..", "..\n\n?\n\n.."] {
        assert_eq!(notes(text, None).concat(), "", "{text:?}");
    }
    let cut_off = Reader::new().read_with_start(&b"..\n\n.K"[..], 'K');
    assert_eq!(
        Entry::single(cut_off, drop).unwrap_err().message(),
        "there is no first stone (K) above line 2, which is blank and so ends the grid"
    );
}

#[test]
fn a_start_mark_is_a_free_cell() {
    let entries = Reader::new().read_with_start(&b"#.\n.K"[..], 'K');
    assert_eq!(Entry::single(entries, drop), Ok((1, ("#./..".parse().unwrap(), Cell::new(2, 2)))));
}

#[test]
fn printed_grids_read_back() {
    let rng = &mut rng(40);
    for _ in 0..300 {
        let grid = random_grid(rng, 25);
        let (text, shape) = (grid.to_string(), grid.shape());
        let sized = format!("{} {}\n{text}", shape.rows(), shape.columns());
        for form in [
            text.replace('\n', "/"),
            text.replace('.', ". ").replace('#', "x,"),
            sized,
            text.clone(),
        ] {
            assert_eq!(form.parse::<Grid>().as_ref(), Ok(&grid), "{form}");
        }
        let bits = text.replace('.', "0").replace('#', "1");
        assert_eq!(read_one(bits, Some("0")), text.replace('\n', "/"));
    }
}

#[test]
fn faults_on_one_line_each_have_their_own_column() {
    let grid = "[[\".\",\"é\"]] ";
    let columns: Vec<_> = Reader::new()
        .read(grid.repeat(50).as_bytes())
        .map(|entry| Entry::single([entry], drop).unwrap_err().column())
        .collect();
    let expected: Vec<_> = (0..50).map(|nth| 8 + nth * grid.chars().count()).collect();
    assert_eq!(columns, expected);
}

#[test]
fn spaces_that_may_be_cells_ask_for_free() {
    let cure = |text: &str| {
        Reader::new().read(text.as_bytes()).find_map(|entry| match entry {
            Entry::Doubt(error) | Entry::Fault { error, .. } => error.cure().cloned(),
            _ => None,
        })
    };
    for text in ["##  \n ## \n  ##", "#####\n#   #\n#####", "####\n# ##"] {
        assert_eq!(cure(text), Some(Cure::new("free").example(" ")), "{text:?}");
    }
    assert_eq!(cure(" .#\n.# "), Some(Cure::new("free").example(". ")));
    for text in ["##\n##", "# # #\n# . #", "  .#\n  ##", "['##', '##']"] {
        assert_eq!(cure(text), None, "{text:?}");
    }
}

#[test]
fn whole_numbers_may_be_written_as_floats() {
    for text in ["[[0. 0. 1.]\n [1. 0. 0.]]", "0.0,0.0,1.0\n1.0,0.0,0.0", "0.00e+00 0 1E+00\n1 0 0"]
    {
        assert_eq!(read_one(text, Some("0")), "..#/#..", "{text:?}");
    }
    assert!(read_one("0.5 0.0", Some("0")).contains("run together"));
}
