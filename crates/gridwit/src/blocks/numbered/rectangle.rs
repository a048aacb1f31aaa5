//! Hands a plain rectangle with one blank to [`tiles`], which is much stronger there.

use super::floor::{BLANK, Hop, blanks, homes};
use super::part::Part;
use crate::blocks::Limit;
use crate::blocks::job::{Job, Outcome};
use crate::{Shape, tiles};

/// What `tiles` finds, if the solvable `part` is such a rectangle and `tiles` takes it.
pub(super) fn solve(part: &Part, job: &Job, optimal: bool) -> Option<Outcome> {
    let shape = shape_of(part).filter(|_| blanks(&part.tiles) == 1)?;
    let end = homes(&part.tiles).iter().position(|&is_home| !is_home)? as u16;
    // Tiles are numbered from 1 in the order of their homes.
    let number = |home: u16| match home {
        _ if home == BLANK || home == end => 0,
        _ => u32::from(home) + u32::from(home < end),
    };
    let board = tiles::Board::new(shape, Vec::from_iter(part.tiles.iter().map(|&it| number(it))));
    let goal = tiles::Board::new(shape, Vec::from_iter((0..shape.cells() as u16).map(number)));
    let (board, goal) = (board.ok()?, goal.ok()?);
    let mut solver = tiles::Solver::new()
        .goal(tiles::Goal::Board(goal))
        .optimal(optimal)
        .threads(job.budget.threads)
        .control(job.budget.control.clone())
        .tables(job.tables.cloned().unwrap_or_default().memory(job.memory));
    if let Some(time) = job.budget.remaining() {
        solver = solver.time_limit(time);
    }
    let answer = solver.solve(&board).ok()?;
    let (mut blank, mut hops) = (board.blank_index(), Vec::new());
    for way in answer.moves()?.directions(tiles::Letters::Blank) {
        let from = shape.step(blank, way)?;
        hops.push(Hop::new(from, std::mem::replace(&mut blank, from)));
    }
    Some(Outcome {
        steps: Some(part.steps(&hops).collect()),
        lower_bound: answer.lower_bound()?,
        unsolvable: None,
        limit: Some(job.check().err().unwrap_or(Limit::Time)),
        nodes: answer.nodes(),
    })
}

/// The rectangle that the part's floor fills, if it does.
fn shape_of(Part { floor, .. }: &Part) -> Option<Shape> {
    let at = |cell| floor.shape().split(floor.place(cell));
    let ((top, left), (bottom, right)) = (at(0), at(floor.len() - 1));
    let shape = Shape::new(bottom - top + 1, right.checked_sub(left)? + 1).ok()?;
    let is_inside = |cell| (left..=right).contains(&at(cell).1);
    (shape.cells() == floor.len() && (0..floor.len()).all(is_inside)).then_some(shape)
}
