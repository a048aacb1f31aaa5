use rand::seq::SliceRandom;

use super::*;
use crate::tiles::testing::{random_walk, rng, shape};
use crate::tiles::{Letters, Solver};

/// The problem of taking `board` to the goal `last`, whose positions have these names.
fn problem(board: &Board, names: &[String]) -> String {
    let at = |(&tile, name): (&u32, &String)| match tile {
        0 => format!("(empty {name})\n"),
        _ => format!("(at t{tile} {name})\n"),
    };
    let mut init: String = board.tiles().iter().zip(names).map(at).collect();
    for (cell, name) in names.iter().enumerate() {
        for next in Direction::ALL.into_iter().filter_map(|way| board.shape().step(cell, way)) {
            init += &format!("(neighbor {name} {})\n", names[next]);
        }
    }
    let goal: String = Vec::from_iter(1..names.len() as u32).iter().zip(names).map(at).collect();
    format!("(define (problem p) (:domain n-puzzle) ; (\n(:init\n{init})\n(:goal (and {goal})))")
}

fn names(shape: Shape) -> Vec<String> {
    let name = |(row, column)| format!("p_{}_{}", row + 1, column + 1);
    (0..shape.cells()).map(|cell| name(shape.split(cell))).collect()
}

fn small() -> String {
    problem(&"4 1 2/5 0 3".parse().unwrap(), &names(shape(2, 3)))
}

fn read(text: &str) -> Result<PddlProblem, ReadError> {
    PddlProblem::read(text.as_bytes())
}

#[test]
fn names_in_row_order_give_the_board_as_it_is_drawn() {
    for shape in [shape(2, 2), shape(2, 5), shape(5, 2), shape(1, 4), shape(3, 3), shape(11, 12)] {
        let board = random_walk(&Goal::Last.board(shape).unwrap(), 50, &mut rng(1));
        let text = problem(&board, &names(shape));
        for text in [text.to_uppercase(), text.replace('\n', " \r\n"), text] {
            let problem = read(&text).unwrap();
            assert_eq!((problem.board(), problem.goal()), (&board, &Goal::Last));
        }
    }
}

#[test]
fn any_names_give_a_shortest_plan_that_reads_back() {
    let rng = &mut rng(2);
    for shape in [shape(2, 2), shape(2, 3), shape(4, 2), shape(5, 1)].repeat(5) {
        let board = random_walk(&Goal::Last.board(shape).unwrap(), 21, rng);
        let mut names = names(shape);
        names.shuffle(rng);
        let problem = read(&problem(&board, &names)).unwrap();
        let answer = Solver::new().goal(problem.goal().clone()).solve(problem.board()).unwrap();
        assert_eq!(answer.length(), Solver::new().solve(&board).unwrap().length());
        let plan = problem.read_plan(problem.plan(answer.moves().unwrap()).as_bytes()).unwrap();
        assert_eq!((Some(plan.moves()), plan.illegal_action()), (answer.moves(), None));
    }
}

#[test]
fn a_goal_that_leaves_tiles_out_is_partial() {
    let text = small().replace("(at t4 p_2_1)\n(at t5 p_2_2)", "");
    assert_eq!(read(&text).unwrap().goal().to_string(), "1 2 3/* * *");
}

#[test]
fn a_fault_has_its_place_and_cause() {
    let rung = "(neighbor p_1_1 p_2_2) (neighbor p_2_2 p_1_1) (empty p_2_2)";
    for (old, new, line, cause) in [
        ("(neighbor p_1_2 p_1_1)", "", 10, "(neighbor p_1_2 p_1_1) is missing"),
        ("(empty p_2_2)", rung, 0, "no rectangular grid"),
        ("(empty p_2_2)", "", 2, "p_2_2 holds no tile"),
        ("(empty p_2_2)", "(at t6 p_2_2)", 2, "this is no board"),
        ("(at t5 p_2_1)", "(empty p_2_1)", 7, "the one blank is at p_2_1 already"),
        ("(at t5 p_2_1)", "(at t5 p_1_1)", 6, "another fact says what is at p_1_1"),
        ("(at t5 p_2_1)", "(at t5 x y)", 6, "not understood"),
        ("(at t5 p_2_1)", "(at t5 p_9_9)", 6, "no position p_9_9"),
        ("(at t5 p_2_2)", "(at t9 p_2_2)", 28, "no tile t9"),
        ("(at t5 p_2_2)", "(not (at t5 p_2_2))", 28, "not understood"),
        ("(:init", "((:init", 1, "never closed"),
        ("(:goal", "(:aim", 1, "has no :goal"),
        ("(problem p)", "(domain p)", 1, "this is a domain"),
        ("(:init", &"(".repeat(100_000), 2, "nested too deeply"),
    ] {
        let error = read(&small().replace(old, new)).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
        assert!(line == 0 || error.line() == line, "{error}");
    }
}

#[test]
fn a_plan_ends_at_an_action_whose_precondition_fails() {
    let problem = read(&small()).unwrap();
    let plan = |second: &str| {
        let text = format!("0.0: (MOVE T5 P_2_1 P_2_2) [1.0]\n{second}\n; cost = 2");
        problem.read_plan(text.as_bytes())
    };
    assert_eq!(plan("(move t4 p_1_1 p_2_1)").unwrap().moves().spell(Letters::Tile), "RD");
    for (action, why) in [
        ("(move t1 p_1_1 p_2_1)", "t1 is not at p_1_1"),
        ("(move t4 p_1_1 p_1_2)", "p_1_2 is not empty"),
        ("(move t1 p_1_2 p_2_1)", "p_1_2 is no neighbour of p_2_1"),
    ] {
        let plan = plan(action).unwrap();
        let fault = plan.illegal_action().unwrap().to_string();
        assert_eq!(fault, format!("line 2, column 1: action 2 is illegal: {why}"));
        assert_eq!(plan.moves().spell(Letters::Tile), "R");
    }
    for unreadable in ["(move t4 p_1_1)", "(jump t4 p_1_1 p_2_1)", "(move t4 p p_2_1)", "done"] {
        assert_eq!(plan(unreadable).unwrap_err().line(), 2);
    }
}
