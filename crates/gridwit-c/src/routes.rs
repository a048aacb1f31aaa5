//! The best solutions of the boards that were last given hints.
//!
//! Two short searches from neighbouring boards may each begin by sliding to the other. A hint is
//! therefore taken from the shorter of the new solution and what is left of the last, so the length
//! falls with every hint that is followed. A proven route needs no search at all.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use gridwit::Direction;
use gridwit::tiles::{Board, Error, Goal, Letters, Moves, Solver};

/// How many games one solver can lead at once.
const MOST_ROUTES: usize = 16;

#[derive(Clone)]
pub(crate) struct Route {
    pub(crate) board: Board,
    goal: Goal,
    /// The blank's steps.
    pub(crate) path: Vec<Direction>,
    pub(crate) lower_bound: u32,
}

/// The latest is first.
#[derive(Default)]
pub(crate) struct Routes(Mutex<VecDeque<Route>>);

impl Routes {
    /// The best route known once `solver`, which is set to `goal`, has had its turn. `None` if the
    /// board is unsolvable.
    pub(crate) fn best(
        &self,
        board: &Board,
        goal: &Goal,
        solver: &Solver,
    ) -> Result<Option<Route>, Error> {
        let known = self.recall(board, goal);
        let route = match known {
            Some(known) if known.path.len() == known.lower_bound as usize => known,
            _ => {
                let answer = solver.solve(board)?;
                let Some((moves, lower_bound)) = answer.moves().zip(answer.lower_bound()) else {
                    return Ok(None);
                };
                let path = moves.directions(Letters::Blank).collect();
                let found = Route { board: board.clone(), goal: goal.clone(), path, lower_bound };
                known.into_iter().fold(found, Route::merge)
            }
        };
        if !solver.check(board, &Moves::new(route.path.iter().copied(), Letters::Blank))?.solves() {
            return Err(Error::FailedReplay);
        }
        self.keep(route.clone());
        Ok(Some(route))
    }

    fn recall(&self, board: &Board, goal: &Goal) -> Option<Route> {
        self.lock().iter().filter_map(|route| route.moved_to(board, goal)).reduce(Route::merge)
    }

    /// It takes the place of the route that it came from, so that one game cannot oust the others.
    fn keep(&self, route: Route) {
        let mut routes = self.lock();
        let is_source = |old: &Route| old.moved_to(&route.board, &route.goal).is_some();
        if let Some(source) = routes.iter().position(is_source) {
            routes.remove(source);
        }
        routes.push_front(route);
        routes.truncate(MOST_ROUTES);
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Route>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Route {
    /// The same route from `board`, if that is at most one slide from this one's.
    fn moved_to(&self, board: &Board, goal: &Goal) -> Option<Self> {
        if self.goal != *goal {
            return None;
        }
        if self.board == *board {
            return Some(self.clone());
        }
        let step = Direction::ALL.into_iter().find(|&step| {
            let mut next = self.board.clone();
            next.move_blank(step);
            next == *board
        })?;
        let path = match self.path.strip_prefix(&[step]) {
            Some(rest) => rest.to_vec(),
            None => [&[step.opposite()], &self.path[..]].concat(),
        };
        let lower_bound = self.lower_bound.saturating_sub(1);
        Some(Self { board: board.clone(), goal: goal.clone(), path, lower_bound })
    }

    /// The better of two routes from one board. On a tie it is `other`, so that a hint holds still.
    fn merge(self, other: Self) -> Self {
        let lower_bound = self.lower_bound.max(other.lower_bound);
        Self { lower_bound, ..if self.path.len() < other.path.len() { self } else { other } }
    }
}

#[cfg(test)]
mod tests {
    use gridwit::Shape;
    use gridwit::tiles::Tables;

    use super::*;

    #[test]
    fn routes_match_fresh_searches_along_any_walk() {
        let shape = Shape::new(2, 3).unwrap();
        let partial = Goal::from_cells(shape, [Some(1), Some(2), None, None, None, None]).unwrap();
        let (routes, tables) = (Routes::default(), Tables::in_memory());
        let mut board = Board::new(shape, [4, 1, 2, 5, 0, 3]).unwrap();
        for turn in 0..200_usize {
            for goal in [&Goal::Last, &Goal::First, &partial] {
                let solver = Solver::new().threads(1).tables(tables.clone()).goal(goal.clone());
                let route = routes.best(&board, goal, &solver).unwrap();
                let length = solver.solve(&board).unwrap().length();
                let bounds = route.map(|route| (route.lower_bound, route.path.len() as u32));
                assert_eq!(bounds, length.zip(length), "{board} to {goal}");
            }
            board.move_blank(Direction::ALL[turn * turn * turn % 101 % 4]);
        }
        assert!(routes.lock().len() <= 3);
    }
}
