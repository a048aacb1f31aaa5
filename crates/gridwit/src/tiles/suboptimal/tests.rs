use rand::Rng;

use super::beam::Beam;
use super::network::{Network, SmallScorer};
use super::remainder::Remainder;
use super::{MEMORY, Plan, attempt, finish, first, sweep};
use crate::runtime::{Budget, Stopped};
use crate::simd::Width;
use crate::tiles::puzzle::Puzzle;
use crate::tiles::testing::{METRICS, distances, random_solvable, rng, shape, shuffled};
use crate::tiles::{Goal, Metric};
use crate::{Control, Direction};

/// A shuffled board for the usual goal.
fn ordinary(rows: usize, columns: usize, seed: u64) -> Puzzle {
    let goal = Goal::Last.board(shape(rows, columns)).unwrap();
    Puzzle::new(&random_solvable(&goal, &mut rng(seed)), &goal)
}

/// A shuffled board for a shuffled goal, so that the blank's home is anywhere.
pub(super) fn arbitrary(rows: usize, columns: usize, seed: u64) -> Puzzle {
    let mut rng = rng(seed);
    let goal = shuffled(&Goal::Last.board(shape(rows, columns)).unwrap(), &mut rng);
    Puzzle::new(&random_solvable(&goal, &mut rng), &goal)
}

#[track_caller]
fn assert_solves(puzzle: &Puzzle, path: &[Direction]) {
    assert!(puzzle.is_solved_by(path), "{puzzle:?}");
    assert!(path.windows(2).all(|pair| pair[1] != pair[0].opposite()), "{puzzle:?}");
}

/// The checked length that `plan` gives.
fn length(puzzle: &Puzzle, plan: &Plan, metric: Metric) -> u32 {
    let path = attempt(puzzle, plan, metric, &Budget::new(&Control::new(), 1), &mut 0).unwrap();
    assert_solves(puzzle, &path);
    metric.length(&path)
}

/// The first plan with at least this effort.
fn plan(puzzle: &Puzzle, metric: Metric, effort: u64) -> Plan {
    Plan::series(puzzle.shape, metric).into_iter().find(|plan| plan.effort >= effort).unwrap()
}

#[test]
fn the_first_answer_solves_every_small_board() {
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (2, 4)] {
        let goal = Goal::Snail.board(shape(rows, columns)).unwrap();
        for (board, distance) in distances(&goal, Metric::Single) {
            let puzzle = Puzzle::new(&board, &goal);
            let path = first(&puzzle, Metric::Single);
            assert_solves(&puzzle, &path);
            assert!(rows * columns > 4 || path.len() == distance as usize);
        }
    }
}

#[test]
fn the_first_answer_solves_any_shape_and_goal() {
    let mut rng = rng(1);
    let sides = std::iter::repeat_with(|| (rng.random_range(2..12), rng.random_range(2..12)));
    let shapes = sides.take(2000).chain([(2, 256), (256, 2), (3, 256), (40, 41)]);
    for (seed, (rows, columns)) in shapes.enumerate() {
        let puzzle = arbitrary(rows, columns, seed as u64);
        assert_solves(&puzzle, &first(&puzzle, METRICS[seed % 2]));
    }
}

#[test]
fn attempts_solve_any_shape_and_goal() {
    let mut rng = rng(2);
    let sides = std::iter::repeat_with(|| (rng.random_range(2..13), rng.random_range(2..13)));
    let shapes = sides.take(40).chain([(2, 256), (256, 2), (3, 40), (16, 5), (33, 34)]);
    for (seed, (rows, columns)) in shapes.enumerate() {
        let (puzzle, metric) = (arbitrary(rows, columns, seed as u64), METRICS[seed % 2]);
        for (effort, backward) in [(0, seed % 4 < 2), (100_000, seed % 4 >= 2)] {
            length(&puzzle, &Plan { backward, ..plan(&puzzle, metric, effort) }, metric);
        }
    }
}

#[test]
fn attempts_recover_from_beams_that_get_stuck() {
    for (seed, side) in (0..8).zip([9, 12, 14, 7].repeat(2)) {
        let (puzzle, metric) = (arbitrary(side, side + 1, seed), METRICS[seed as usize / 4]);
        let narrow = Plan {
            peel_width: Some(2),
            large_width: Some(1),
            finish_width: 1,
            ..plan(&puzzle, metric, 0)
        };
        length(&puzzle, &narrow, metric);
    }
}

#[test]
fn a_solved_board_takes_no_moves() {
    for (rows, columns) in [(2, 2), (5, 5), (3, 9), (12, 12)] {
        let goal = Goal::Snail.board(shape(rows, columns)).unwrap();
        let puzzle = Puzzle::new(&goal, &goal);
        assert_eq!(first(&puzzle, Metric::Single), []);
        assert_eq!(length(&puzzle, &plan(&puzzle, Metric::Single, 100_000), Metric::Single), 0);
    }
}

#[test]
fn a_beam_that_holds_every_position_finds_shortest_solutions() {
    let goal = Goal::Last.board(shape(2, 3)).unwrap();
    for metric in METRICS {
        let plan = Plan { finish_width: 400, ..plan(&Puzzle::new(&goal, &goal), metric, 0) };
        for (board, distance) in distances(&goal, metric) {
            assert_eq!(length(&Puzzle::new(&board, &goal), &plan, metric), distance, "{board}");
        }
    }
}

#[test]
fn vector_instructions_change_no_answer() {
    let mut board = Remainder::new(&ordinary(6, 6, 5));
    board.face(|board| board.home(board.blank()));
    let network = Network::built_in(6, Metric::Single);
    let scorer = SmallScorer::new(network, 6, 6);
    let root = scorer.position(&network.square(&board));
    // Wide enough that the cut-off is sampled and the history pruned.
    let mut beam = Beam::new(700, Metric::Single);
    let portable = beam.solve(&scorer, root, &|| false).unwrap();
    for width in Width::available() {
        let path = width.vectorise(
            #[inline(always)]
            || beam.solve(&scorer, root, &|| false),
        );
        assert_eq!(path.as_ref(), Some(&portable), "{width:?}");
    }
    board.walk(&portable);
    assert_eq!(board.distance(), 0);
}

#[test]
fn a_beam_that_gets_stuck_keeps_its_gains() {
    let mut stuck = 0;
    for seed in 0..6 {
        let mut board = Remainder::new(&ordinary(12, 12, seed));
        let before = board.distance();
        finish::run(&mut board, 2, Metric::Single, &Budget::new(&Control::new(), 1), &mut 0)
            .unwrap();
        stuck += usize::from((1..before / 2).contains(&board.distance()));
    }
    assert!(stuck > 0);
}

#[test]
fn sweeps_bring_tiles_home_at_under_two_moves_a_step() {
    let mut board = Remainder::new(&ordinary(40, 40, 6));
    let before = board.distance();
    sweep::run(&mut board, 16, 0.25, Metric::Single, &Budget::new(&Control::new(), 1)).unwrap();
    let after = board.distance();
    assert!(after < before / 10, "{after} of {before}");
    assert!((board.into_path().len() as i32) < 2 * (before - after));
}

#[test]
fn narrow_boards_take_under_three_moves_a_step() {
    for (seed, (rows, columns)) in (0..).zip([(2, 100), (100, 2), (3, 60), (256, 2)].repeat(4)) {
        let puzzle = ordinary(rows, columns, seed);
        let moves = length(&puzzle, &plan(&puzzle, Metric::Single, 0), Metric::Single);
        assert!(f64::from(moves) < 2.8 * f64::from(Remainder::new(&puzzle).distance()), "{seed}");
    }
}

/// Attempts are repeatable, so these totals are a signature: a refactor keeps them, and a change
/// to a search or a network states the new ones.
#[test]
fn lengths_are_as_recorded() {
    let total = |side, metric| {
        let puzzles = (0..3).map(|seed| ordinary(side, side, seed));
        puzzles.map(|puzzle| length(&puzzle, &plan(&puzzle, metric, 300_000), metric)).sum::<u32>()
    };
    let sides = [5, 6, 7, 10, 20];
    let totals = METRICS.map(|metric| sides.map(|side| total(side, metric)));
    assert_eq!(totals, [[304, 555, 925, 2879, 29880], [164, 271, 402, 1231, 11163]]);
}

#[test]
fn a_cancelled_attempt_stops() {
    let control = Control::new();
    control.cancel();
    for side in [5, 10, 40] {
        let puzzle = ordinary(side, side, 7);
        let plan = *Plan::series(puzzle.shape, Metric::Single).last().unwrap();
        let found = attempt(&puzzle, &plan, Metric::Single, &Budget::new(&control, 1), &mut 0);
        assert_eq!(found, Err(Stopped));
    }
}

#[test]
fn every_shape_has_a_growing_series_that_fits_in_memory() {
    let sides = [2, 3, 5, 7, 8, 20, 33, 100, 256];
    for (rows, columns) in sides.into_iter().flat_map(|rows| sides.map(|columns| (rows, columns))) {
        for metric in METRICS {
            let plans = Plan::series(shape(rows, columns), metric);
            assert!(plans.len() >= 10 && plans.is_sorted_by_key(|plan| plan.effort));
            assert!(plans.iter().all(|plan| plan.bytes <= MEMORY));
        }
    }
}
