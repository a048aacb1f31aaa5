//! Recognising a rectangular grid in a graph.
//!
//! In a grid, a vertex's distances from the two ends of the first row give its row and column.

use std::collections::VecDeque;

use crate::{Direction, Shape};

/// The grid's shape and each vertex's cell, or else a vertex that does not fit. The lowest corner
/// is the top left, and the first row leaves it by its lowest neighbour.
///
/// `neighbours` is symmetric, and each list is sorted and not empty.
pub(super) fn lay_out(neighbours: &[Vec<usize>]) -> Result<(Shape, Vec<usize>), usize> {
    let vertices = 0..neighbours.len();
    let degree = |vertex: &usize| neighbours[*vertex].len();
    let origin = vertices.clone().min_by_key(degree).ok_or(0_usize)?;
    let from_origin = distances(neighbours, origin)?;
    let from_second = distances(neighbours, neighbours[origin][0])?;
    let corners = vertices.clone().filter(|vertex| degree(vertex) == degree(&origin));
    let onward = corners.filter(|&corner| from_second[corner] < from_origin[corner]);
    let end = onward.min_by_key(|&corner| from_origin[corner]).ok_or(origin)?;
    let (from_end, columns) = (distances(neighbours, end)?, from_origin[end] + 1);
    let shape = Shape::new(neighbours.len().div_ceil(columns), columns).map_err(|_| end)?;

    let (mut cells, mut is_taken) = (Vec::new(), vec![false; shape.cells()]);
    for vertex in vertices.clone() {
        let column = (from_origin[vertex] + columns - 1 - from_end[vertex]) / 2;
        let cell = (from_origin[vertex] - column) * columns + column;
        match is_taken.get_mut(cell) {
            Some(is_taken @ false) => *is_taken = true,
            _ => return Err(vertex),
        }
        cells.push(cell);
    }
    let fits = |vertex: &usize| {
        let sides = Direction::ALL.into_iter().filter_map(|way| shape.step(cells[*vertex], way));
        let is_beside = |&other: &usize| shape.steps_between(cells[*vertex], cells[other]) == 1;
        sides.count() == degree(vertex) && neighbours[*vertex].iter().all(is_beside)
    };
    vertices.into_iter().find(|vertex| !fits(vertex)).map_or(Ok(()), Err)?;
    Ok((shape, cells))
}

/// Each vertex's distance from `source`, or else one that cannot be reached.
fn distances(neighbours: &[Vec<usize>], source: usize) -> Result<Vec<usize>, usize> {
    let (mut found, mut queue) = (vec![None; neighbours.len()], VecDeque::from([(source, 0)]));
    while let Some((vertex, distance)) = queue.pop_front() {
        if found[vertex].is_none() {
            found[vertex] = Some(distance);
            queue.extend(neighbours[vertex].iter().map(|&next| (next, distance + 1)));
        }
    }
    found.into_iter().enumerate().map(|(vertex, distance)| distance.ok_or(vertex)).collect()
}
