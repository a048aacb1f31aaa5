//! The boards at each distance from the goal: how many, and which.

use std::ops::ControlFlow;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::small::{BreadthFirst, Layer};
use super::solve::Settings;
use super::{Board, Error, Goal, Metric};
use crate::{Direction, Shape};

/// The number of solvable boards at each distance from the goal, from [`Solver::census`](super::Solver::census).
///
/// It serialises as the record that `gridwit tiles census --json` prints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    shape: Shape,
    goal: Goal,
    metric: Metric,
    counts: Vec<u64>,
}

impl Census {
    /// The boards' shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What the distances count.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The number of boards at each distance, from 0 to the greatest.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The number of solvable boards.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The mean distance of a solvable board.
    pub fn mean(&self) -> f64 {
        let moves: u64 =
            self.counts.iter().zip(0..).map(|(count, distance)| count * distance).sum();
        moves as f64 / self.total() as f64
    }
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Census", 7)?;
        record.serialize_field("rows", &self.shape.rows())?;
        record.serialize_field("columns", &self.shape.columns())?;
        record.serialize_field("metric", &self.metric)?;
        record.serialize_field("goal", &self.goal)?;
        record.serialize_field("counts", &self.counts)?;
        record.serialize_field("total", &self.total())?;
        record.serialize_field("mean", &self.mean())?;
        record.end()
    }
}

impl Census {
    pub(super) fn new(settings: &Settings, shape: Shape) -> Result<Census, Error> {
        let mut counts = Vec::new();
        match Population::of(settings, shape)? {
            Population::Line(boards) => {
                let layers = boards.chunk_by(|a, b| a.1 == b.1);
                counts.extend(layers.map(|layer| layer.len() as u64));
            }
            Population::Search(mut search) => {
                let task = format!("counting {shape} boards");
                counts.extend(search.reach(u32::MAX, &task, &settings.job().budget)?);
            }
        }
        Ok(Census { shape, goal: settings.goal.clone(), metric: settings.metric, counts })
    }
}

/// Shows `visit` each solvable board and its distance, the nearest first, until it breaks.
pub(super) fn list(
    settings: &Settings,
    shape: Shape,
    visit: &mut dyn FnMut(&Board, u32) -> ControlFlow<()>,
) -> Result<(), Error> {
    let mut layer = match Population::of(settings, shape)? {
        Population::Line(boards) => {
            _ = boards.iter().try_for_each(|(board, distance)| visit(board, *distance));
            return Ok(());
        }
        Population::Search(search) => Layer::new(search),
    };
    let (solved, budget) = (settings.goal.board(shape)?, settings.job().budget);
    let mut distance = 0;
    while layer.reach(distance, &budget)? == distance {
        for puzzle in layer.puzzles() {
            budget.check()?;
            if visit(&puzzle.laid_out(&solved), distance).is_break() {
                return Ok(());
            }
        }
        distance += 1;
    }
    Ok(())
}

/// The solvable boards of a shape.
enum Population {
    /// One for each cell of the blank, with its distance, the nearest first.
    Line(Vec<(Board, u32)>),
    Search(BreadthFirst),
}

impl Population {
    fn of(settings: &Settings, shape: Shape) -> Result<Self, Error> {
        if !settings.goal.is_ordinary() {
            return Err(Error::GoalNotOrdinary);
        }
        let (solved, metric) = (settings.goal.board(shape)?, settings.metric);
        if shape.is_line() {
            let mut boards = vec![(solved.clone(), 0)];
            for direction in Direction::ALL {
                let (mut board, mut path) = (solved.clone(), Vec::new());
                while board.move_blank(direction).is_some() {
                    path.push(direction);
                    boards.push((board.clone(), metric.length(&path)));
                }
            }
            boards.sort_by_key(|&(_, distance)| distance);
            Ok(Self::Line(boards))
        } else if shape.cells() <= BreadthFirst::MOST_CELLS {
            let memory = settings.tables.store.memory_limit();
            BreadthFirst::new(shape, solved.blank_index(), metric, memory).map(Self::Search)
        } else {
            Err(Error::CensusTooLarge(shape))
        }
    }
}
