//! Numbered tiles with walls or several blanks.

use std::time::Duration;

use gridwit::blocks::{Answer, Goal, Limit, Metric, Solver, Unsolvable};
use gridwit::{Control, Progress};

fn solver() -> Solver {
    Solver::new().goal(Goal::Last).threads(2)
}

fn solve(solver: Solver, board: &str) -> Answer {
    solver.solve(&board.parse().unwrap()).unwrap()
}

fn reason(board: &str) -> Unsolvable {
    let answer = solve(solver(), board);
    assert_eq!(answer.nodes(), 0);
    answer.unsolvable().unwrap().clone()
}

/// A square floor with scattered walls and two blanks, whose tiles stand in reverse order.
fn reversed(side: usize) -> String {
    let is_wall = |at: usize| at / side % 4 == 2 && at % side % 3 == 1 && at % side < side - 1;
    let mut tiles = (1..(0..side * side).filter(|&at| !is_wall(at)).count() - 1).rev();
    let mut square =
        |at| if is_wall(at) { "#".into() } else { tiles.next().unwrap_or(0).to_string() };
    let squares = Vec::from_iter((0..side * side).map(&mut square));
    Vec::from_iter(squares.chunks(side).map(|row| row.join(" "))).join("/")
}

#[test]
fn each_obstacle_is_named_without_search() {
    assert!(matches!(reason("2 0 # 1 0"), Unsolvable::NoRoute { piece, .. } if piece == "1"));
    assert!(matches!(reason("2 1 0 0"), Unsolvable::Blocked { piece, .. } if piece == "1"));
    assert!(matches!(reason("2 1/3 #"), Unsolvable::Blocked { .. }));
    assert!(matches!(reason("2 1 3/4 # 5/6 0 0"), Unsolvable::RingOrder { .. }));
    let odd = reason("2 1 3/4 5 6/# 7 0");
    assert!(matches!(&odd, Unsolvable::Parity { swap, .. } if swap == &["1", "2"]));
    assert!(odd.to_string().contains("1 and 2"));
}

#[test]
fn a_second_blank_mends_parity() {
    assert!(solve(solver(), "2 1 3/4 5 6/# 0 0").is_optimal());
}

#[test]
fn each_metric_has_its_own_length() {
    let length = |metric| {
        let answer = solve(solver().metric(metric), "0 0 0/# # 0/# # 1");
        assert!(answer.is_optimal());
        answer.length().unwrap()
    };
    assert_eq!([Metric::Step, Metric::Slide, Metric::Path].map(length), [4, 2, 1]);
}

#[test]
fn separate_floors_add_up() {
    let goal = "1 2 # 4 5/3 0 # 0 0".parse().unwrap();
    let answer = solve(solver().goal(goal), "0 1 # 5 4/3 2 # 0 0");
    assert_eq!((answer.length(), answer.is_optimal()), (Some(2 + 4), true));
}

#[test]
fn a_rectangle_inside_walls_is_solved_as_tiles_does() {
    let answer = solve(solver(), "# # # #/# 8 6 7/# 2 5 4/# 3 0 1");
    assert_eq!((answer.length(), answer.is_optimal()), (Some(31), true));
    let goal = "1 0 2/3 4 5".parse().unwrap();
    assert_eq!(solve(solver().goal(goal), "3 1 2/4 5 0").length(), Some(4));
}

#[test]
fn no_time_or_memory_still_gives_a_solution_and_a_bound() {
    let answer = solve(solver().time_limit(Duration::ZERO).memory(1), &reversed(32));
    assert!(answer.length() > answer.lower_bound() && answer.lower_bound() > Some(20_000));
    assert_eq!(answer.limit(), Some(Limit::Time));
}

#[test]
fn a_cancelled_search_keeps_its_best() {
    let control = Control::new();
    let handle = control.clone();
    let control = control.on_progress(move |progress| {
        if matches!(progress, Progress::Search { nodes: 20_000.., .. }) {
            handle.cancel();
        }
    });
    let answer = solve(solver().optimal(true).control(control), &reversed(6));
    assert!(answer.length() > answer.lower_bound());
    assert_eq!(answer.limit(), Some(Limit::Cancelled));
}
