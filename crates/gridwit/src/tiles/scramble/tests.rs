use std::collections::HashMap;
use std::time::Duration;

use super::*;
use crate::tiles::Metric;
use crate::tiles::Solver;
use crate::tiles::testing::{
    METRICS, arrangements, distances, distances_within, neighbours, shape,
};
use crate::tiles::{Goal, Tables};

fn draw(solver: &Solver, shape: Shape, distance: Option<u32>, count: usize) -> Vec<Board> {
    solver.scrambles(shape, distance, 1).unwrap().take(count).map(Result::unwrap).collect()
}

/// Checks that `boards` are exactly the `expected` ones, each about equally often.
fn assert_even<'a>(boards: &[Board], expected: impl Iterator<Item = &'a Board>) {
    let mut counts: HashMap<_, _> = expected.map(|board| (board, 0.0)).collect();
    boards.iter().for_each(|board| *counts.get_mut(board).expect("an expected board") += 1.0);
    let (mean, freedom) = (boards.len() as f64 / counts.len() as f64, counts.len() as f64 - 1.0);
    let chi_square: f64 = counts.values().map(|count: &f64| (count - mean).powi(2) / mean).sum();
    assert!((chi_square - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{chi_square}, {freedom}");
}

#[test]
fn every_solvable_board_is_equally_likely() {
    let colours = Goal::Board(Board::with_repeats(shape(2, 3), [1, 1, 2, 2, 3, 0]).unwrap());
    let cases = [
        (Goal::Last, shape(2, 3)),
        (Goal::Snail, shape(3, 2)),
        (Goal::First, shape(1, 9)),
        (colours, shape(2, 3)),
    ];
    for (goal, shape) in cases {
        let expected = distances(&goal.board(shape).unwrap(), Metric::Single);
        assert_even(&draw(&Solver::new().goal(goal), shape, None, 36_000), expected.keys());
    }
}

#[test]
fn every_board_at_a_distance_is_equally_likely() {
    for (goal, shape, metric) in
        [(Goal::Last, shape(2, 4), Metric::Single), (Goal::Snail, shape(4, 2), Metric::Multi)]
    {
        let mut expected = distances(&goal.board(shape).unwrap(), metric);
        expected.retain(|_, distance| *distance == 14);
        let solver = Solver::new().goal(goal).metric(metric);
        assert_even(&draw(&solver, shape, Some(14), 30_000), expected.keys());
    }
}

#[test]
fn every_3x3_distance_can_be_had_and_no_other() {
    for (metric, most) in METRICS.into_iter().zip([31, 24]) {
        let solver = Solver::new().metric(metric);
        for distance in 0..=most {
            for board in draw(&solver, shape(3, 3), Some(distance), 3) {
                assert_eq!(solver.solve(&board).unwrap().length(), Some(distance));
            }
        }
        let error = solver.scrambles(shape(3, 3), Some(most + 1), 1).unwrap_err();
        assert_eq!(error, Error::NoSuchDistance { shape: shape(3, 3), distance: most + 1, most });
    }
}

#[test]
fn distances_beyond_the_known_greatest_are_refused_at_once() {
    for (shape, distance, most) in
        [(shape(4, 4), 81, 80), (shape(5, 3), u32::MAX, 84), (shape(1, 4), 4, 3)]
    {
        let error = Solver::new().scrambles(shape, Some(distance), 1).unwrap_err();
        assert_eq!(error, Error::NoSuchDistance { shape, distance, most });
    }
}

#[test]
fn a_search_for_an_impossible_distance_gives_up() {
    let corner = Goal::from_cells(shape(2, 2), [Some(1), None, None, None]).unwrap();
    let mut boards = Solver::new().goal(corner).scrambles(shape(2, 2), Some(9), 1).unwrap();
    let error = boards.next().unwrap().unwrap_err();
    assert_eq!(error, Error::DistanceNotReached { distance: 9, farthest: 5 });
    let hurried = Solver::new().time_limit(Duration::from_millis(30));
    let error = hurried.scrambles(shape(6, 6), Some(1_000_000), 1).unwrap().next().unwrap();
    assert!(matches!(error, Err(Error::DistanceNotReached { .. })));
}

#[test]
fn larger_boards_lie_at_their_distance_whatever_the_tables_and_threads() {
    let cases = [
        (shape(4, 4), Metric::Single, 34),
        (shape(4, 4), Metric::Multi, 11),
        (shape(7, 2), Metric::Single, 25),
        (shape(9, 9), Metric::Single, 60),
    ];
    for (shape, metric, distance) in cases {
        let solver = Solver::new().metric(metric).optimal(true);
        let boards =
            draw(&solver.clone().tables(Tables::in_memory()).threads(2), shape, Some(distance), 3);
        let bare = solver.tables(Tables::in_memory().memory(0)).threads(1);
        assert_eq!(boards, draw(&bare, shape, Some(distance), 3));
        assert_ne!(boards[0], boards[1]);
        for board in boards {
            assert_eq!(bare.solve(&board).unwrap().length(), Some(distance));
        }
    }
}

/// People share seeds, so what one gives may never change.
#[test]
fn a_seed_keeps_its_boards() {
    let solver = Solver::new().tables(Tables::in_memory());
    let second = |shape, distance| draw(&solver, shape, distance, 2)[1].to_string();
    let boards =
        [second(shape(4, 4), None), second(shape(3, 3), Some(20)), second(shape(4, 4), Some(36))];
    assert_eq!(
        boards,
        [
            "5 2 12 14/11 3 13 9/10 4 0 6/15 8 1 7",
            "2 1 3/6 0 5/8 4 7",
            "2 3 8 12/7 0 4 1/10 6 9 15/5 13 11 14"
        ]
    );
}

#[test]
fn a_line_whose_goal_leaves_the_blank_free_reaches_its_greatest_distance() {
    for goal in ["* 2 * 3 1/", "1 * 2 3 * 4 */", "*/1/2/*", "* * 1 2 * 3/"] {
        let goal: Goal = goal.parse().unwrap();
        let (shape, solver) = (goal.shape().unwrap(), Solver::new().goal(goal.clone()));
        let any = fill(shape, &goal.cells(shape).unwrap()).unwrap();
        let length = |board: &Board| solver.solve(board).unwrap().length();
        let most =
            crate::tiles::testing::arrangements(&any).iter().filter_map(length).max().unwrap();
        let scramble = |distance| solver.scrambles(shape, Some(distance), 1)?.next().unwrap();
        assert_eq!(length(&scramble(most).unwrap()), Some(most), "{goal}");
        let beyond = Error::DistanceNotReached { distance: most + 1, farthest: most };
        assert_eq!(scramble(most + 1), Err(beyond), "{goal}");
    }
}

#[test]
fn a_range_gives_each_distance_from_dice_of_its_own() {
    let solver = Solver::new();
    let mut series = solver.scrambles_by_distance(shape(3, 3), 20..=21, 300, 1).unwrap();
    let mut boards = Vec::new();
    while let Some(board) = series.next() {
        let board = board.unwrap();
        assert_eq!(solver.solve(&board).unwrap().length(), series.distance());
        assert_eq!(series.distance(), Some(20 + boards.len() as u32 / 300));
        boards.push(board);
    }
    assert_eq!(boards.len(), 600);
    let alone = solver.scrambles_by_distance(shape(3, 3), 21..=21, 300, 1).unwrap();
    assert!(alone.map(Result::unwrap).eq(boards[300..].iter().cloned()));
    let error = solver.scrambles_by_distance(shape(2, 2), 1..=7, 1, 1).unwrap_err();
    assert_eq!(error, Error::NoSuchDistance { shape: shape(2, 2), distance: 7, most: 6 });
}

#[test]
fn neighbouring_distances_of_a_range_are_not_neighbouring_boards() {
    let series = Solver::new().scrambles_by_distance(shape(5, 5), 14..=15, 100, 7).unwrap();
    let boards: Vec<_> = series.map(Result::unwrap).collect();
    let is_beside = |(near, far): &(&Board, &Board)| neighbours(near, Metric::Single).contains(far);
    assert_eq!(boards.iter().zip(&boards[100..]).filter(is_beside).count(), 0);
}

#[test]
fn a_unique_series_gives_each_board_once_and_ends() {
    let solver = Solver::new().tables(Tables::in_memory());
    for shape in [shape(2, 3), shape(4, 4), shape(1, 5)] {
        let expected = distances_within([Goal::Last.board(shape).unwrap()], Metric::Single, 4);
        let series = solver.scrambles_by_distance(shape, 0..=4, 1000, 1).unwrap().unique();
        let boards: Vec<_> = series.map(Result::unwrap).collect();
        assert_eq!(boards.len(), expected.len());
        assert_eq!(HashSet::<&Board>::from_iter(&boards), expected.keys().collect());
    }
    assert_eq!(solver.scrambles(shape(2, 3), None, 1).unwrap().unique().count(), 360);
}

#[test]
fn every_unsolvable_board_is_equally_likely() {
    for shape in [shape(2, 2), shape(1, 4)] {
        let solved = Goal::Last.board(shape).unwrap();
        let (all, solvable) = (arrangements(&solved), distances(&solved, Metric::Single));
        let series = Solver::new().unsolvable_scrambles(shape, 1).unwrap();
        let boards: Vec<_> = series.take(3000).map(Result::unwrap).collect();
        assert_even(&boards, all.iter().filter(|board| !solvable.contains_key(board)));
    }
    let solver = Solver::new().goal("1 2 3/* * *".parse().unwrap());
    let error = solver.unsolvable_scrambles(shape(2, 3), 1).unwrap_err();
    assert_eq!(error, Error::AlwaysSolvable(shape(2, 3)));
}

#[test]
fn a_census_lists_each_board_at_its_distance() {
    for (goal, shape) in [(Goal::Snail, shape(3, 2)), (Goal::Last, shape(4, 1))] {
        for metric in METRICS {
            let mut expected = distances(&goal.board(shape).unwrap(), metric);
            let visit = |board: &Board, distance| {
                assert_eq!(expected.remove(board), Some(distance));
                std::ops::ControlFlow::Continue(())
            };
            Solver::new().goal(goal.clone()).metric(metric).each_board(shape, visit).unwrap();
            assert!(expected.is_empty());
        }
    }
}
