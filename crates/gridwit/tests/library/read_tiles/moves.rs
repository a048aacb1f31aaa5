//! Moves.

use gridwit::tiles::{Letters, Moves};
use gridwit::{Direction, Shape};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{SMALL, round_trips::random_board};

#[test]
fn printed_moves_read_back() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for _ in 0..300 {
        let start =
            random_board(Shape::new(rng.random_range(1..6), rng.random_range(1..6)).unwrap(), rng);
        let mut board = start.clone();
        let steps = (0..30).map(|_| *Direction::ALL.choose(rng).unwrap());
        let moves =
            Moves::new(steps.filter(|&step| board.move_blank(step).is_some()), Letters::Blank);
        for letters in [Letters::Tile, Letters::Blank] {
            for text in [
                moves.spell(letters),
                moves.spell_with_counts(letters).to_lowercase(),
                format!("{:?}", moves.directions(letters).collect::<Vec<_>>()),
                format!("{:?}", moves.tiles_slid(&start).collect::<Vec<_>>()),
            ] {
                assert_eq!(Moves::parse(&text, &start, letters).as_ref(), Ok(&moves), "{text}");
            }
        }
    }
}

#[test]
fn bad_moves_are_pointed_at() {
    let board = SMALL.parse().unwrap();
    let parse = |text| Moves::parse(text, &board, Letters::Tile);
    assert_eq!(parse("5 4 2").unwrap().spell(Letters::Tile), "RDLL");
    assert_eq!(parse("→ ↓").unwrap().spell(Letters::Tile), "RD");
    for (text, column, cause) in [
        ("RDX", 3, "not a move"),
        ("R0", 1, "count"),
        ("R99999999999", 1, "count"),
        ("2R", 1, "after its letter"),
        ("R 2", 3, "cannot follow"),
        ("5 R", 3, "cannot follow"),
        ("5 9", 3, "no tile 9"),
        ("5 2", 3, "move 2"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.column() == column && error.message().contains(cause), "{text}: {error}");
    }
}

#[test]
fn moves_are_found_in_what_is_written_around_them() {
    let board = SMALL.parse().unwrap();
    for text in [
        "Right → Down → Left → Left → Up",
        "R→D→L→L→U",
        "RD → LL →\nU",
        "5 → 4 → 1 → 2 → 3",
        "5→4→1→2→3",
        "right -> down => left ⇒ left -> up",
        "→↓←2↑",
        "￫￬￩￩￪",
        "R ↓ ← ← U",
        "➡\u{fe0f}⬇\u{fe0f}⬅\u{fe0f}⬅\u{fe0f}⬆\u{fe0f}",
        "5\nRDLLU",
        "4 RDL2U",
        "5 →↓←←↑",
        "5 moves: RDLLU",
        "RDLLU (5 moves)",
        "Moves: RDLLU",
        "Moves: 5\nRDLLU\nTime: 0.2s",
        "path = ['Right', 'Down',\n  'Left', 'Left', 'Up']\ncost: 5",
        "Let me think about this.\n**Solution (5 moves):** `RDLLU`\nThat should do it.",
        "Here is my answer:\n```text\nR D L L U\n```",
        "```RDLLU```",
        "*R* _D_ **LLU**",
        "1. Right\n2. Down\n3) Left\n4. Left\n5. **Up**",
        "1. R 2. D 3. L 4. L 5. U",
        "1. 5\n2. 4\n3. 1\n4. 2\n5. 3",
        "Step 1: 5\nStep 2: 4\nStep 3: 1 2 3",
        "[5. 4. 1. 2. 3.]",
        "RD // top row\nLLU// 3 left",
        "RD//LLU",
    ] {
        let moves =
            Moves::parse(text, &board, Letters::Tile).map(|moves| moves.spell(Letters::Tile));
        assert_eq!(moves.as_deref(), Ok("RDLLU"), "{text:?}");
    }
}

#[test]
fn moves_that_may_be_meant_two_ways_are_refused() {
    let board = SMALL.parse().unwrap();
    for (text, cause) in [
        ("Right → Down Left", "may be a move"),
        ("R → D →", "may be a move"),
        ("Right →, Down ↓", "may be a move"),
        ("6\nRDLLU", "other than the length, which is 5"),
        ("RDLLU (6 moves)", "not the number of moves"),
        ("Moves: RD\nSolution: RDLLU", "line 1 has given other moves"),
        ("Moves: RD\nLLX", "`X` is not a move"),
        ("RDX: LLU", "is not a move"),
        ("Go up and then: RDLLU", "is not a move"),
    ] {
        let error = Moves::parse(text, &board, Letters::Tile).unwrap_err();
        assert!(error.message().contains(cause), "{text:?}: {error}");
    }
}
