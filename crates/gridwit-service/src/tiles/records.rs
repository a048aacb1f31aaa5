//! The records that hold more than one of the library's results.

use gridwit::Direction;
use gridwit::tiles::{Answer, Board, Goal, Letters, Metric, Moves, PddlProblem, Solver};
use serde::{Serialize, Serializer};

use super::options::Options;
use crate::error::Error;

/// What the record of an answer holds beside its own fields.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// The moves as the numbers of the tiles to slide.
    pub tile_numbers: bool,
    /// The tiles after each move.
    pub steps: bool,
}

impl Extras {
    /// The record of `tiles/solve`.
    pub fn record(self, answer: &Answer) -> impl Serialize {
        #[derive(Serialize)]
        struct Record<'a> {
            #[serde(flatten)]
            answer: &'a Answer,
            #[serde(skip_serializing_if = "Option::is_none")]
            tile_numbers: Option<Vec<u32>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            steps: Option<Steps<'a>>,
        }
        let moves_if = |wanted| answer.moves().filter(|_| wanted);
        let slid = |moves: &Moves| moves.tiles_slid(answer.board()).collect();
        let tile_numbers = moves_if(self.tile_numbers).map(slid);
        Record { answer, tile_numbers, steps: moves_if(self.steps).map(|_| Steps(answer)) }
    }
}

/// The tiles after each move, made as they are written: together they can be very large.
struct Steps<'a>(&'a Answer);

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(steps(self.0).map(|(_, board)| board.tiles().to_vec()))
    }
}

/// Each move of the answer's metric, and the board after it.
pub fn steps(answer: &Answer) -> impl Iterator<Item = (Moves, Board)> {
    let mut board = answer.board().clone();
    let pushes = answer.metric() == Metric::Multi;
    let path = answer.moves().into_iter().flat_map(|moves| moves.directions(Letters::Blank));
    let mut path = path.peekable();
    std::iter::from_fn(move || {
        let first = path.next()?;
        let more = std::iter::from_fn(|| path.next_if(|&next| pushes && next == first));
        let step: Vec<Direction> = std::iter::once(first).chain(more).collect();
        for &direction in &step {
            board.move_blank(direction);
        }
        Some((Moves::new(step, Letters::Blank), board.clone()))
    })
}

/// The record of one board in a census's list.
pub fn listed<'a>(options: &'a Options, board: &'a Board, distance: u32) -> impl Serialize {
    #[derive(Serialize)]
    struct Record<'a> {
        #[serde(flatten)]
        board: &'a Board,
        goal: &'a Goal,
        metric: Metric,
        distance: u32,
    }
    Record { board, goal: &options.goal, metric: options.metric, distance }
}

/// The answer to a PDDL problem. It serialises as the record of `tiles/plan`.
#[derive(Debug, Serialize)]
pub struct Planned {
    /// The answer for its board and goal.
    #[serde(flatten)]
    pub answer: Answer,
    /// The solution, if there is one, as an action a line.
    pub plan: Option<String>,
}

impl Planned {
    /// Solves `problem`, whatever the goal of `solver`.
    pub fn new(solver: &Solver, problem: &PddlProblem) -> Result<Self, Error> {
        let answer = solver.clone().goal(problem.goal().clone()).solve(problem.board())?;
        Ok(Self { plan: answer.moves().map(|moves| problem.plan(moves)), answer })
    }
}
