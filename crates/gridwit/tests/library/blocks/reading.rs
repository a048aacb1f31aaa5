//! Boards, goals and moves as people write them.

use std::io::BufReader;

use gridwit::blocks::{Board, Goal, Moves, Reader, Square};
use gridwit::{Entry, ReadError};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const KLOTSKI: &str = "BAAC/BAAC/DEEF/DGHF/I..J";
const JAM: &str = "BBB.../..D.../AAD.../..#.../....../......";

/// Each entry as a line of text.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let show = |entry| match entry {
        Entry::Board { line, board } => format!("{line}: {board}"),
        Entry::Goal { board, .. } => format!("goal {board}"),
        Entry::Fault { error, .. } => error.to_string(),
        Entry::Note(note) => note,
        other => panic!("{other:?}"),
    };
    Reader::new().read(text.as_ref()).map(show).collect()
}

#[track_caller]
fn assert_reads_as(expected: &str, forms: &[&str]) {
    for form in forms {
        let board = form.parse::<Board>().map(|board| board.to_string());
        assert_eq!(board.as_deref(), Ok(expected), "{form:?}");
    }
}

#[track_caller]
fn assert_fault(error: ReadError, place: (usize, usize), words: &str) {
    assert!(error.message().contains(words), "{error}");
    assert_eq!((error.line(), error.column()), place, "{error}");
}

#[test]
fn letter_grids_are_read_in_every_form() {
    assert_reads_as(
        "AAB/C.B/#.-",
        &[
            "AAB/C.B/#.-/",
            "AAB / C.B / #.-",
            "\"AAB/C.B/#.-\",,",
            "AAB\nC.B\n#.-",
            "\u{feff}  AAB \r\n  C.B\r\n  #.-\r\n\r\n",
            "AAB\n\nC.B\n\n#.-\n",
            "AAB C.B #.-",
            "AAB|C.B|#.-",
            "A A B;C . B;# . -",
            "A A B\nC . B\n# . -",
            "A A B/C _ B/# · -",
            "ＡＡＢ／Ｃ．Ｂ／＃．－",
            "A,A,B\nC,,B\n#,,-",
            "A\tA\tB\nC\t\tB\n#\t\t-",
            "sep=;\n;;;;\n;\"A\";A;B;\n;C;.;B;\n;#;.;-;\n;;;;",
            "AAB,,\nC.B,,\n#.-,,\n,,",
            "[\"AAB\", \"C.B\", \"#.-\"]",
            "board = [\n  'AAB',  // top\n  'C.B',\n  '#.-',\n];",
            "[[\"A\",\"A\",\"B\"],[\"C\",null,\"B\"],[\"#\",\".\",\"-\"]]",
            "array([['A', 'A', 'B'],\n ['C', '.', 'B'],\n ['#', '.', '-']], dtype='<U1')",
            "[['A' 'A' 'B']\n ['C' '.' 'B']\n ['#' '.' '-']]",
            "[A, A, B]\n[C, ., B]\n[#, ., -]",
            "{{'A','A','B'},{'C','.','B'},{'#','.','-'}}",
            "┌───────┐\n│ A A B │\n│ C · B │\n│ # · - │\n└───────┘",
            "+---+\n|AAB|\n|C.B|\n|#.-|\n+---+",
            "| A | A | B |\n|---|---|---|\n| C |   | B |\n| # |   | - |",
            "```text\nAAB\nC.B\n#.-\n```",
            "3 3\nAAB\nC.B\n#.-",
            "3x3\nA A B\nC . B\n# . -",
            "Klotski\nAAB\nC.B\n#.-",
            "横刀立马\n\nAAB\nC.B\n#.-",
            "Rush Hour\n# my own level\nAAB  # top row\nC.B\n#.-",
            "LEVEL 1\nStart:\nAAB\nC.B\n#.-",
            "Level 1: AAB/C.B/#.-",
        ],
    );
    assert_reads_as("aab/Ac.", &["aab\nAc.", "aab/Ac."]);
    assert_reads_as("曹曹兵/曹曹.", &["曹曹兵\n曹曹."]);
    assert_reads_as("AB/--/..", &["AB\n--\n.."]);
    assert_reads_as("END/AB.", &["END\nAB."]);
    assert_reads_as("110/2..", &["110/2.."]);
}

#[test]
fn numbered_tiles_have_zero_for_each_blank() {
    assert_reads_as(
        "1 12 0/# 0 3",
        &[
            "1 12 0/# 0 3",
            " 1 12  0\n #  0  3",
            "01,12,00\n#,00,03",
            "[[1, 12, 0], [\"#\", 0, 3]]",
            "2 3\n1 12 .\n# . 3",
        ],
    );
    assert_reads_as(
        "4 1 0/2 0 3",
        &["410/203", "41./2.3", "['410', '203']", "[[4. 1. 0.]\n [2. 0. 3.]]"],
    );
    assert_reads_as("2 4/1 0/3 0", &["2 4\n1 0\n3 0"]);
    assert_reads_as("112/..2", &["[[1,1,2],[0,0,2]]"]);
}

#[test]
fn foglemans_lines_are_read_with_or_without_their_columns() {
    let line = "BBBoooooDoooAADoooooxooooooooooooooo";
    let (dotted, listed) = (line.replace('o', "."), format!("[\"{line}\"]"));
    assert_reads_as(
        JAM,
        &[line, &dotted, &listed, &format!("03 {line} 17"), &format!("3,{line},17")],
    );
    assert_reads_as(JAM, &["BBBooo\nooDooo\nAADooo\nooxooo\noooooo\noooooo"]);
    assert_eq!(read(format!("03 {line} 17\n{line}\n")), [format!("1: {JAM}"), format!("2: {JAM}")]);
}

#[test]
fn many_boards_keep_their_lines_and_their_goals() {
    assert_eq!(
        read("A./..\nA?/..\nFirst one\nB.\n..\n\n.C\n..\nGoal:\n..\nC.\n[[\"D.\"], [\"E.\"]]"),
        [
            "1: A./..",
            "line 3 was skipped as a title",
            "line 2, column 2: this is no cell: write a piece as a letter or digit, an empty cell \
             as `.`, a wall as `#` and a gate as `-`",
            "4: B./..",
            "goal ../C.",
            "7: .C/..",
            "12: D.",
            "12: E.",
        ]
    );
    assert_eq!(read("goal = ['.A']\nstart = ['A.']"), ["goal .A", "2: A."]);
    assert_eq!(read("0 2/# 1\nGoal: last"), ["goal 1 2/# 0", "1: 0 2/# 1"]);
    assert_eq!(read("Goal: .A/.."), ["line 1, column 1: this goal has no board"]);
    assert_eq!(read("A./..\nGoal:"), ["line 2, column 1: no goal follows this label"]);
}

#[test]
fn a_list_of_boards_may_be_longer_than_any_board() {
    let boards = read(format!("[\n{}]", "[[1, 0], [0, 2]],\n".repeat(10_000)));
    assert_eq!((boards.len(), &*boards[9_999]), (10_000, "10001: 1 0/0 2"));
}

#[test]
fn a_doubtful_reading_has_a_note() {
    for (text, words) in [
        ("A.A/B..", "piece A has parts that do not touch"),
        ("AAx/...", "`x` was read as a piece"),
        ("AAo/ooo", "`o` was read as an empty cell"),
        ("AB/CD", "no cell is empty"),
        ("1 2 3 4 0 0", "a board of one row"),
        ("A,A,\nB,,", "empty cells of a 2x3 board"),
    ] {
        assert!(read(text)[0].contains(words), "{:?}", read(text));
    }
    assert_eq!(read(KLOTSKI).len(), 1);
}

#[test]
fn a_bad_board_has_its_place_and_cause() {
    let long = format!("[{}'é?', '..']", " ".repeat(3000));
    let (wide, tall) = (format!("{}/", ".".repeat(33)), ".A\n".repeat(33));
    for (text, place, words) in [
        ("", (1, 1), "no board"),
        ("Just a title", (1, 1), "no board"),
        ("AAB\nC.\n...", (2, 1), "row 2 has 2 cells but the first has 3"),
        ("AA/C.B/...", (1, 1), "row 1 has 2 cells but the others have 3"),
        ("BAAC\nI  J", (2, 1), "not as a space"),
        ("BAAC\nDE F\nI..J", (2, 1), "write an empty one as `.`"),
        ("inf,1,3\n0,2,6", (1, 1), "no cell"),
        ("1,,3\n0,2,6", (1, 3), "this cell is missing"),
        (&long, (1, 3004), "no cell"),
        ("AAB/C*.", (1, 6), "this is no cell"),
        ("1 2 3/0 0 1", (1, 11), "tile 1 appears twice"),
        ("[[1, 2], [-1, 0]]", (1, 11), "this is no cell"),
        ("[\"AA\",\n \"..\"", (1, 1), "never closed"),
        ("[[1, [2]], [0, 0]]", (1, 6), "a list stands where a cell should"),
        ("4 4\nAAB\nC.B", (1, 1), "2 rows of 3 follow"),
        ("BBBoooooDoooAADoooooxoooooooooooooo", (1, 1), "35 characters"),
        ("first\tAA./B../...", (1, 7), "say which is the board"),
        ("A./..\n.A/..", (2, 1), "a second board"),
        (&wide, (1, 1), "33 characters"),
        (&tall, (33, 1), "at most 32 rows"),
    ] {
        assert_fault(text.parse::<Board>().unwrap_err(), place, words);
    }
}

#[test]
fn a_goal_is_last_or_a_board() {
    assert_eq!(Reader::new().read_goal("\u{feff}last\r\n"), Ok(Goal::Last));
    for text in ["**A/*..", "Goal:\n..A\n...", "[[0, 0, \"A\"], [0, 0, 0]]"] {
        assert_eq!(text.parse::<Goal>().unwrap().to_string(), "..A/...");
    }
}

#[test]
fn moves_are_read_in_every_notation() {
    let board: Board = "AA.D/...D/U.../....".parse().unwrap();
    for text in [
        "D:DD A:RR U:DR",
        "D+2 A+2 U:dr",
        "D+2 → A+2 → U:DR",
        "DD2, AR2, UDR.",
        "D D2; A RR; U DR",
        "D down 2, A right 2, then U down, right",
        "D ↓↓ A →2 U ↓ →",
        "Solved in 3 moves.\r\nMoves (with each piece's cell):\r\n1. D (1,4) down 2\r\n2. A (1,1) right 2\r\n3. U (3,1) down, right",
        r#"[{"piece": "D", "steps": "DD"}, {"piece": "A", "steps": "RR"}, {"piece": "U", "steps": "DR"}]"#,
    ] {
        assert_eq!(Moves::parse(text, &board).unwrap().to_string(), "D:DD A:RR U:DR", "{text}");
    }
    assert_eq!(Moves::parse("D-1 A-2", &board).unwrap().to_string(), "D:U A:LL");
    assert_eq!(Moves::parse(" ", &board), Ok(Moves::default()));
    let tiles: Board = "1 2 12/0 0 0".parse().unwrap();
    for (text, moves) in
        [("12D 1D", "12:D 1:D"), ("1 down 2 left 2", "1:D 2:LL"), ("1 D2 12 L", "1:DD 12:L")]
    {
        assert_eq!(Moves::parse(text, &tiles).unwrap().to_string(), moves);
    }
    for (text, place, words) in [
        ("A+1\nZ+1", (2, 1), "names no piece"),
        ("A+1 U+1", (1, 6), "no length"),
        ("A:RX", (1, 3), "no direction"),
        ("A+1 D", (1, 5), "has no direction"),
        ("A+99999999999999999999", (1, 2), "from 1 to 31"),
    ] {
        assert_fault(Moves::parse(text, &board).unwrap_err(), place, words);
    }
}

#[test]
fn a_printed_board_reads_back() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let letters = ["A", "B", "C", "a", "b", "7"];
    for _ in 0..500 {
        let (rows, columns) = (random.random_range(2..8), random.random_range(2..8));
        let numbers = Vec::from_iter((1..=rows * columns).map(|number: usize| number.to_string()));
        let is_numbered = random.random();
        let square = |index: usize| match random.random_range(0..8) {
            _ if index == 0 => Square::Empty,
            0 => Square::Wall,
            1 => Square::Gate,
            _ if is_numbered => Square::Piece(&numbers[index]),
            other => Square::Piece(letters[other - 2]),
        };
        let squares = Vec::from_iter((0..rows * columns).map(square));
        let board = Board::from_rows(squares.chunks(columns).map(<[_]>::to_vec)).unwrap();
        for text in [format!("{board}"), format!("{board:#}")] {
            assert_eq!(text.parse().as_ref(), Ok(&board), "{text}");
        }
    }
}

#[test]
fn any_text_gives_boards_or_faults_however_it_arrives() {
    let words = [
        "AA.", "A", "B", ".", "#", "-", "/", "\n", "\n", "\n\n", " ", ",", "\t", "|", "│", "[",
        "]", "\"", "0", "12", "Goal:", "last", "Title", ":", "é", "//", "+2", "(", ")", "down",
        "→", "oooooo",
    ];
    let (mut random, board) = (ChaCha8Rng::seed_from_u64(2), "AA./B..".parse().unwrap());
    for _ in 0..5000 {
        let length = random.random_range(0..14);
        let text: String =
            (0..length).map(|_| words[random.random_range(0..words.len())]).collect();
        let entries = Vec::from_iter(Reader::new().read(text.as_bytes()));
        let last = entries.iter().rfind(|entry| !matches!(entry, Entry::Note(_)));
        assert!(matches!(last, Some(Entry::Board { .. } | Entry::Fault { .. })), "{text:?}");
        assert!(
            Reader::new().read(BufReader::with_capacity(1, text.as_bytes())).eq(entries),
            "{text:?}"
        );
        for error in
            [Moves::parse(&text, &board).err(), text.parse::<Goal>().err()].iter().flatten()
        {
            assert!(error.excerpt().get(error.span()).is_some(), "{text:?}");
        }
    }
}
