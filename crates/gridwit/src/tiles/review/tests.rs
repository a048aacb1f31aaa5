use std::time::Duration;

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::tiles::testing::{METRICS, arrangements, distances_within, random_walk, rng, shape};
use crate::tiles::{Goal, Metric, Solver, Tables};

fn solver(goal: &Goal, metric: Metric) -> Solver {
    Solver::new().tables(Tables::in_memory()).threads(1).goal(goal.clone()).metric(metric)
}

/// Some random legal slides from `board`, and then a shortest solution.
fn detour(solver: &Solver, board: &Board, slides: usize, rng: &mut ChaCha8Rng) -> Moves {
    let (mut board, mut path) = (board.clone(), Vec::new());
    while path.len() < slides {
        let step = *Direction::ALL.choose(rng).unwrap();
        path.extend(board.move_blank(step).map(|_| step));
    }
    path.extend(solver.solve(&board).unwrap().moves().unwrap().path());
    Moves::from_path(path)
}

fn positions(board: &Board, moves: &Moves, metric: Metric) -> Vec<Board> {
    let mut boards = vec![board.clone()];
    for push in metric.split(moves.path()) {
        let mut next = boards.last().unwrap().clone();
        next.walk(push);
        boards.push(next);
    }
    boards
}

#[test]
fn distances_and_losses_are_those_of_solving_each_position() {
    let cases = [
        ("1 2 3/4 5 0", "last"),
        ("0 1 2 3/4 5 6 7/8 9 10 11", "first"),
        ("1 2 3/4 5 6/7 8 0", "1 2 3/4 * */* * *"),
        ("1 1 2/2 3 0", "1 1 2/2 3 0"),
        ("1 2 3 0/", "last"),
    ];
    let rng = &mut rng(1);
    for ((solved, goal), metric) in cases.into_iter().flat_map(|case| METRICS.map(|m| (case, m))) {
        let goal: Goal = goal.parse().unwrap();
        let solved = goal
            .shape()
            .and_then(|shape| goal.board(shape).ok())
            .unwrap_or_else(|| solved.parse().unwrap());
        let solver = solver(&goal, metric);
        let distance = |board: &Board| solver.solve(board).unwrap().length().unwrap();
        for _ in 0..4 {
            let board = random_walk(&solved, 14, rng);
            let moves = detour(&solver, &board, 12, rng);
            let review = solver.review(&board, &moves, Phasing::Rows).unwrap();
            let boards = positions(&board, &moves, metric);
            let expected: Vec<_> = boards.iter().map(distance).collect();
            assert!(review.is_proven());
            assert!(review.distances().eq(expected.iter().map(|&d| d..=d)), "{board}");

            let lost = (1..expected.len()).filter(|&at| expected[at] >= expected[at - 1]);
            assert!(review.losses().iter().map(Loss::number).eq(lost));
            let cost: u32 = review.losses().iter().map(Loss::cost).sum();
            assert_eq!(Some(cost), review.check().excess());
            for loss in review.losses() {
                let before = &boards[loss.number() - 1];
                let Some(better) = loss.better() else {
                    assert_eq!(distance(before), 0);
                    continue;
                };
                let after = &positions(before, better, metric)[1..];
                assert_eq!(after.len(), 1);
                assert_eq!(distance(&after[0]) + 1, distance(before));
                assert_eq!(better.tiles_slid(before).last(), loss.better_tile());
            }
        }
    }
}

#[test]
fn phases_end_where_first_finished_and_match_breadth_first_search() {
    let (solved, rng) = (Goal::Last.board(shape(3, 2)).unwrap(), &mut rng(2));
    let mut top_row = arrangements(&solved);
    top_row.retain(|board| board.tiles()[..2] == [1, 2]);
    for metric in METRICS {
        let solver = solver(&Goal::Last, metric);
        let tables = [top_row.clone(), vec![solved.clone()]]
            .map(|goals| distances_within(goals, metric, u32::MAX));
        for _ in 0..20 {
            let board = random_walk(&solved, 30, rng);
            let moves = detour(&solver, &board, 15, rng);
            let boards = positions(&board, &moves, metric);
            let review = solver.review(&board, &moves, Phasing::Rows).unwrap();
            assert_eq!(review.phases().len(), 2);
            let mut start = 0;
            for (phase, table) in review.phases().iter().zip(&tables) {
                let end = (start..).find(|&at| table[&boards[at]] == 0).unwrap();
                assert_eq!(phase.span(), start..end);
                assert_eq!(phase.shortest(), Some(table[&boards[start]]));
                let way = positions(&boards[start], phase.best().unwrap(), metric);
                assert_eq!(table[way.last().unwrap()], 0);
                start = end;
            }
        }
    }
}

#[test]
fn phases_begin_far_from_the_blank() {
    let names = |goal: Goal, (rows, columns), phasing| {
        let board = goal.board(shape(rows, columns)).unwrap();
        let review = solver(&goal, Metric::Single).review(&board, &Moves::default(), phasing);
        review.unwrap().phases().iter().map(Phase::name).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(names(Goal::Last, (4, 4), Phasing::Rows), "row 1; row 2; rows 3 and 4");
    assert_eq!(names(Goal::First, (3, 3), Phasing::Rows), "row 3; rows 1 and 2");
    assert_eq!(
        names(Goal::Last, (3, 4), Phasing::Fringes),
        "row 1 and column 1; column 2; the last 2x2"
    );
    assert_eq!(names(Goal::Last, (1, 5), Phasing::Fringes), "the whole board");
}

#[test]
fn a_phase_with_too_many_tiles_for_tables_is_still_proven() {
    let board = "1 2 3 4 5/6 7 8 9 10/11 12 13 19 14/16 17 18 24 15/21 22 23 0 20".parse().unwrap();
    let moves = Moves::parse("LRDDLUU", &board, Letters::Tile).unwrap();
    let solver = solver(&Goal::Last, Metric::Single).optimal(true);
    let review = solver.review(&board, &moves, Phasing::Rows).unwrap();
    let phase = &review.phases()[2];
    assert_eq!((phase.span(), phase.lower_bound(), phase.shortest()), (0..6, 4, Some(4)));
}

#[test]
fn a_review_ends_before_an_illegal_move_and_names_the_open_phase() {
    let board = "4 1 3/7 2 6/0 5 8".parse().unwrap();
    let moves = Moves::parse("DDDL", &board, Letters::Tile).unwrap();
    let review = solver(&Goal::Last, Metric::Single).review(&board, &moves, Phasing::Rows).unwrap();
    assert!(review.distances().eq([6..=6, 5..=5, 4..=4]));
    assert_eq!((review.check().illegal_move(), review.check().remaining()), (Some(3), Some(4)));
    let [phase] = review.phases() else { panic!("{:?}", review.phases()) };
    assert_eq!((phase.is_finished(), phase.span(), phase.shortest()), (false, 0..2, Some(4)));
}

#[test]
fn an_unsolvable_board_has_no_distances() {
    let board = "2 1/3 0".parse().unwrap();
    let moves = Moves::parse("R", &board, Letters::Tile).unwrap();
    let review = solver(&Goal::Last, Metric::Single).review(&board, &moves, Phasing::Rows).unwrap();
    let record = serde_json::to_value(review).unwrap();
    assert_eq!(record["distances"], serde_json::json!([null, null]));
    assert_eq!(record["solvable"], false);
}

#[test]
fn without_time_the_bounds_still_hold() {
    let (solved, rng) = (Goal::Last.board(shape(3, 4)).unwrap(), &mut rng(3));
    for metric in METRICS {
        let solver = solver(&Goal::Last, metric);
        let board = random_walk(&solved, 24, rng);
        let moves = detour(&solver, &board, 20, rng);
        let exact = solver.review(&board, &moves, Phasing::Fringes).unwrap();
        let solver = solver.time_limit(Duration::ZERO);
        let rough = solver.review(&board, &moves, Phasing::Fringes).unwrap();
        assert!(!rough.is_proven());
        for (rough, exact) in rough.distances().zip(exact.distances()) {
            assert!(rough.contains(exact.start()), "{rough:?} {exact:?}");
        }
        for (rough, exact) in rough.phases().iter().zip(exact.phases()) {
            let range = rough.lower_bound()..=rough.best().unwrap().length(metric);
            assert!(range.contains(&exact.shortest().unwrap()));
        }
        let is_loss = |loss: &Loss| exact.losses().iter().any(|it| it.number() == loss.number());
        assert!(rough.losses().iter().all(is_loss));
    }
}

#[test]
fn grading_finds_the_distances_of_both_ends() {
    let (solved, rng) = (Goal::Last.board(shape(3, 4)).unwrap(), &mut rng(4));
    for metric in METRICS {
        let solver = solver(&Goal::Last, metric);
        let board = random_walk(&solved, 16, rng);
        let whole = detour(&solver, &board, 8, rng);
        for slides in [0, 1, 7, whole.path().len()] {
            let moves = Moves::from_path(whole.path()[..slides].to_vec());
            let check = solver.grade(&board, &moves).unwrap();
            assert_eq!(check.shortest(), solver.solve(&board).unwrap().length());
            assert_eq!(check.remaining(), solver.solve(check.reached()).unwrap().length());
            assert_eq!(check.excess().is_some(), check.solves());
        }
    }
}
