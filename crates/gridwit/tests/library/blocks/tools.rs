//! Hints, censuses, levels, and what a search gives when it cannot finish.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use gridwit::Control;
use gridwit::blocks::{Answer, Board, Error, Game, Limit, Metric, Solver};

const DONKEY: &str = "BAAC/BAAC/DEEF/DGHF/I..J";
const JAM: &str = "CC...H/B..D.H/BAAD.H/B..D../F...GG/F.EEE.";

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn towards(goal: &str) -> Solver {
    Solver::new().goal(goal.parse().unwrap())
}

#[test]
fn each_hint_has_the_distance_of_the_board_after_it() {
    for metric in [Metric::Step, Metric::Slide] {
        let solver = Solver::new().metric(metric);
        let hints = solver.hint(&board(JAM)).unwrap();
        assert_eq!(hints.hints().len(), if metric == Metric::Step { 7 } else { 11 });
        assert!(hints.hints().is_sorted_by_key(|hint| hint.distance()));
        for hint in hints.hints() {
            let (piece, mut steps) = (hint.action().piece(), hint.action().steps().iter());
            let after = steps.try_fold(board(JAM), |at, &way| at.after(piece, way)).unwrap();
            assert!(hint.is_optimal());
            assert_eq!(hint.distance(), solver.solve(&after).unwrap().length());
        }
    }
}

#[test]
fn klotski_has_its_known_positions() {
    let census = Solver::new().census(&board(DONKEY)).unwrap();
    assert_eq!((census.total(), census.counts().iter().sum()), (25_955, 25_955));
    assert_eq!(census.counts()[0], 964);
    let short = Solver::new().memory(1000).census(&board(DONKEY));
    assert!(matches!(short, Err(Error::OutOfMemory { .. })));
    let stuck = Solver::new().census(&board("AA.BB")).unwrap();
    assert_eq!((stuck.total(), stuck.counts()), (3, &[][..]));
}

fn texts(levels: impl Iterator<Item = Result<Answer, Error>>) -> Vec<String> {
    let text = |level: Answer| format!("{} {}", level.board(), level.length().unwrap());
    levels.map(|level| text(level.unwrap())).collect()
}

#[test]
fn a_board_gives_each_level_once_and_then_says_so() {
    let solver = Solver::new();
    let counts = solver.census(&board(JAM)).unwrap().counts().to_vec();
    let mut levels = solver.scrambles(&board(JAM), 9..=99, 1).unwrap();
    let count = counts[9..].iter().sum::<u64>() as usize;
    assert_eq!(HashSet::<_>::from_iter(texts(levels.by_ref().take(count))).len(), count);
    assert!(matches!(levels.next(), Some(Err(Error::DistanceNotReached { is_proven: true, .. }))));
    assert!(levels.next().is_none());
    assert_eq!(solver.scrambles(&board("AA.BB"), 1..=2, 1).unwrap_err(), Error::NoLevels);
    let (most, least) = (2, 1);
    assert_eq!(solver.levels(Game::RushHour, most..=least, 1).unwrap_err(), Error::EmptyRange);
}

#[test]
fn a_seed_fixes_the_levels() {
    for threads in [1, 3] {
        let solver = Solver::new().threads(threads);
        let klotski = texts(solver.levels(Game::Klotski, 40..=60, 7).unwrap().take(2));
        let cars = texts(solver.levels(Game::RushHour, 5..=12, 7).unwrap().take(2));
        assert_eq!(klotski, ["AA.G/AAB./CDBH/CDFI/EEFJ 52", "AABG/AABH/IC.D/FCJD/FEE. 52"]);
        assert_eq!(
            cars,
            [
                ".BCDDD/EBCFFG/EHCAAG/EHIJJ./K.ILMM/KNNL.. 8",
                "..B.CD/EFB.CD/EFGAAH/I.GJ.H/IKGJLL/IKMMNN 11"
            ]
        );
    }
}

#[test]
fn levels_are_found_where_the_positions_cannot_be_listed() {
    let solver = towards("..../..../..../...A").memory(200_000);
    let levels = texts(solver.scrambles(&board("ABCD/EFFG/HIJG/.K.."), 4..=4, 1).unwrap().take(3));
    assert!(levels.iter().all(|level| level.ends_with(" 4")));
    assert_eq!(HashSet::<_>::from_iter(levels).len(), 3);
}

#[test]
fn a_stopped_search_names_its_limit() {
    let cancelled = Control::new();
    cancelled.cancel();
    for (solver, limit) in [
        (Solver::new().time_limit(Duration::ZERO), Limit::Time),
        (Solver::new().memory(100), Limit::Memory),
        (Solver::new().control(cancelled), Limit::Cancelled),
    ] {
        let answer = solver.solve(&board(DONKEY)).unwrap();
        assert_eq!((answer.is_solvable(), answer.limit()), (None, Some(limit)));
        assert!((1..=81).contains(&answer.lower_bound().unwrap()));
    }
}

#[test]
fn a_board_too_open_to_search_still_gets_a_solution() {
    let open =
        "AA.B..C.D./AA.B..C.D./EE..F..GG./..H.F.I.../J.H...I.KK/J..LL.M.../.N....M.OO/.N.PP..Q..";
    let goal = format!("{}........AA/........AA", "........../".repeat(6));
    let answer = towards(&goal).metric(Metric::Step).memory(3_000_000).solve(&board(open)).unwrap();
    assert_eq!(answer.limit(), Some(Limit::Memory));
    assert!(answer.lower_bound() >= Some(14) && answer.length().is_some(), "{answer:?}");
}

#[test]
fn one_tile_crosses_a_large_full_board() {
    let names = Vec::from_iter((1..144).map(|number| number.to_string()).chain([".".into()]));
    let text =
        |cells: &[String]| Vec::from_iter(cells.chunks(12).map(|row| row.join(" "))).join("/");
    let mut goal = vec![".".to_owned(); 144];
    goal[143] = "1".into();
    // The blank comes in 21 steps. The tile's first step takes 1, and each of its 21 others 3.
    assert_eq!(towards(&text(&goal)).solve(&board(&text(&names))).unwrap().length(), Some(85));
}

#[test]
fn a_batch_gives_a_board_that_outgrows_its_share_all_the_memory() {
    let (boards, mut lengths) = ([DONKEY, JAM, DONKEY, DONKEY].map(board), Vec::new());
    Solver::new().threads(3).memory(400_000).batch(&boards, Solver::solve, |answer| {
        lengths.push(answer.ok().filter(Answer::is_optimal).and_then(|answer| answer.length()));
        ControlFlow::Continue(())
    });
    assert_eq!(lengths, [81, 8, 81, 81].map(Some));
}
