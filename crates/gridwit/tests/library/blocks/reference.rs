//! Published lengths and counts.

use std::ops::ControlFlow;

use gridwit::blocks::{Board, Solver};

/// Calls `check` with a solver for each row of a reference file that `is_wanted`, and its board and
/// its numbers. There must be `count` of them.
fn each_row(
    name: &str,
    count: usize,
    is_wanted: fn(&str) -> bool,
    check: fn(&Solver, &Board, &[i64]) -> bool,
) {
    let folder =
        std::env::var("GRIDWIT_REFERENCE_DATA").expect("GRIDWIT_REFERENCE_DATA is not set");
    let text = std::fs::read_to_string(format!("{folder}/blocks/{name}.tsv")).unwrap();
    let rows = text.lines().skip(1).map(|line| Vec::from_iter(line.split('\t')));
    let rows = Vec::from_iter(rows.filter(|row| is_wanted(row[0])));
    assert_eq!(rows.len(), count);
    let work = |solver: &Solver, row: Vec<&str>| {
        let solver = solver.clone().goal(row[2].parse().unwrap());
        let solver = solver.rules(serde_json::from_value(row[3].into()).unwrap());
        let solver = solver.metric(serde_json::from_value(row[4].into()).unwrap());
        let numbers = Vec::from_iter(row[5..].iter().map(|number| number.parse().unwrap()));
        assert!(check(&solver, &row[1].parse().unwrap(), &numbers), "{name}: {row:?}");
    };
    Solver::new().batch(rows, work, ControlFlow::Continue);
}

fn has_length(solver: &Solver, board: &Board, numbers: &[i64]) -> bool {
    let answer = solver.solve(board).unwrap();
    answer.limit().is_none() && answer.length().map_or(-1, i64::from) == numbers[0]
}

#[test]
#[ignore = "needs GRIDWIT_REFERENCE_DATA"]
fn reference_lengths() {
    each_row("klotski", 304, |_| true, has_length);
    each_row("rush_hour_cards", 40, |_| true, has_length);
    each_row("classics", 47, |_| true, has_length);
    each_row("hard", 4, |name| name.starts_with("Layton"), has_length);
}

#[test]
#[ignore = "needs GRIDWIT_REFERENCE_DATA"]
fn reference_rush_hour_lengths_and_positions() {
    each_row(
        "rush_hour",
        9034,
        |_| true,
        |solver, board, numbers| {
            has_length(solver, board, numbers)
                && solver.census(board).unwrap().total() as i64 == numbers[1]
        },
    );
}
