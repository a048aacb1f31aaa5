//! Boards, goals, rules and metrics, on cases that can be seen at a glance.

use gridwit::Direction::{Down, Left, Right};
use gridwit::blocks::{
    Answer, Board, BoardError, Error, Game, Goal, Metric, Move, Moves, Rules, Solver, Square,
    Unsolvable,
};
use serde_json::json;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn towards(goal: &str) -> Solver {
    Solver::new().goal(goal.parse().unwrap())
}

fn solved(solver: Solver, text: &str) -> Answer {
    solver.solve(&board(text)).unwrap()
}

#[test]
fn a_board_prints_as_it_was_typed() {
    for text in ["AA./#B-", "a.a/AbA", "1 2 #/10 0 0", "曹曹/.兵"] {
        assert_eq!(board(text).to_string(), text);
    }
    assert_eq!(format!("{:#}", board("1 2 #/10 0 0")), " 1  2  #\n10  0  0");
    assert_eq!(Vec::from_iter(board("10 2 #/1 0 0").pieces()), ["1", "2", "10"]);
}

#[test]
fn rows_that_make_no_board_are_refused() {
    let of = |rows: &[&[Square]]| Board::from_rows(rows.iter().map(|row| row.iter().copied()));
    let empty = Square::Empty;
    assert_eq!(of(&[]), Err(BoardError::Empty));
    assert_eq!(of(&[&[]]), Err(BoardError::Empty));
    assert_eq!(of(&[&[empty; 33]]), Err(BoardError::TooLarge));
    assert_eq!(Board::from_rows(std::iter::repeat([empty])), Err(BoardError::TooLarge));
    assert!(of(&[&[empty; 32][..]; 32]).is_ok());
    assert!(matches!(of(&[&[empty; 2], &[empty]]), Err(BoardError::Ragged { row: 2, .. })));
    for name in ["", "<", "A B", "\u{1b}", "123456789", "0"] {
        let refusal = of(&[&[Square::Piece("10"), Square::Piece(name)]]);
        assert!(matches!(refusal, Err(BoardError::Name { .. })), "{name:?}");
    }
}

#[test]
fn each_metric_counts_its_own_moves() {
    for (metric, length) in [(Metric::Step, 3), (Metric::Slide, 2), (Metric::Path, 1)] {
        let answer = solved(towards(".../..A").metric(metric), "A../##.");
        assert_eq!(answer.length(), Some(length));
        let moves = Moves::new([Move::new("A", [Right]), Move::new("A", [Right, Down])]);
        assert_eq!(moves.length(metric), length);
    }
}

#[test]
fn only_named_pieces_pass_a_gate() {
    assert_eq!(solved(towards("..A"), "A-.").length(), Some(1));
    assert_eq!(solved(towards(".A.."), "AB-.").unsolvable(), Some(&Unsolvable::Exhausted));
    assert_eq!(solved(towards(".A.B"), "AB-.").length(), Some(2));
    let astray = board("AB-.").after("B", Right).unwrap();
    assert!(matches!(towards(".A..").solve(&astray), Err(Error::OnGate { .. })));
}

#[test]
fn the_axis_rule_binds_long_pieces_only() {
    let axis = |goal| towards(goal).rules(Rules::Axis);
    let answer = solved(axis("../AA"), "AA/..");
    assert!(matches!(answer.unsolvable(), Some(Unsolvable::NoRoute { .. })));
    assert_eq!(solved(axis("../.A"), "A./..").length(), Some(1));
}

#[test]
fn the_parts_of_a_piece_move_together() {
    let answer = solved(towards(".../A.A"), "A.A/.#.");
    assert_eq!(answer.moves().unwrap().to_string(), "A:D");
}

#[test]
fn a_goal_must_fit_its_board() {
    let fault = |goal| towards(goal).solve(&board("AA./B.#")).unwrap_err().to_string();
    assert_eq!(fault("AA."), "the board is 2x3 but the goal is 1x3");
    assert_eq!(fault("C../..."), "the goal shows piece C, which is not on the board");
    assert_eq!(fault("A../A.."), "piece A has one shape on the board and another in the goal");
    assert_eq!(fault(".../..B"), "the goal puts piece B on the wall at 2,3");
    assert!(fault("#.B/...").contains("a wall or a gate at 1,1"));
    assert!(fault(".../...").contains("shows no piece"));
    assert!(fault("last").contains("piece A has more"));
}

#[test]
fn what_is_not_set_follows_from_the_board() {
    let terms = |answer: Answer| (answer.game(), answer.rules(), answer.metric());
    let klotski = solved(Solver::new(), "AA../AA../..../..../....");
    assert_eq!(klotski.goal().to_string(), "..../..../..../.AA./.AA.");
    assert_eq!(terms(klotski), (Some(Game::Klotski), Rules::Free, Metric::Path));
    let cars = solved(Solver::new().metric(Metric::Step), "AA.B/...B/..../....");
    assert_eq!(terms(cars), (Some(Game::RushHour), Rules::Axis, Metric::Step));
    let tiles = solved(Solver::new().goal(Goal::Last), "0 1/# 2");
    assert_eq!(tiles.length(), Some(2));
    assert_eq!(terms(tiles), (None, Rules::Free, Metric::Step));
    assert_eq!(Solver::new().solve(&board("AB/..")).unwrap_err(), Error::GoalNeeded);
    let wrong = Solver::new().game(Game::Klotski).solve(&board("AB/..")).unwrap_err();
    assert_eq!(wrong.to_string(), "a board of Klotski needs exactly one 2x2 piece");
}

#[test]
fn an_answer_serialises_as_its_record() {
    let mut record = serde_json::to_value(solved(Solver::new(), "AA..")).unwrap();
    for varying in ["seconds", "nodes"] {
        assert!(record.as_object_mut().unwrap().remove(varying).unwrap().is_number());
    }
    let expected = json!({
        "rows": 1, "columns": 4, "board": "AA..", "goal": "..AA", "game": "rush-hour",
        "rules": "axis", "metric": "slide", "solvable": true, "length": 1, "optimal": true,
        "lower_bound": 1, "moves": [{"piece": "A", "steps": "RR"}], "reason": null, "stopped": null,
    });
    assert_eq!(record, expected);
}

#[test]
fn a_check_finds_the_first_illegal_move_or_the_excess() {
    let (solver, start) = (towards("..A/...").metric(Metric::Step).optimal(true), board("A../B.."));
    let check = |moves: Vec<Move>| solver.check(&start, &Moves::new(moves));
    let blocked = check(vec![Move::new("A", [Right]), Move::new("A", [Down, Left])]).unwrap();
    assert_eq!((blocked.illegal_move(), blocked.reached()), (Some(2), &board(".A./B..")));
    let long = check(vec![Move::new("B", [Right]), Move::new("A", [Right, Right])]).unwrap();
    assert_eq!((long.solves(), long.excess(), long.is_optimal()), (true, Some(1), Some(false)));
    assert!(matches!(check(vec![Move::new("C", [])]), Err(Error::MovePiece { number: 1, .. })));
}
