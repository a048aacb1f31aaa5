//! Splitting a solution where each row, or each fringe, was first in place.

use std::ops::Range;
use std::time::Duration;

use serde::ser::{SerializeStruct, Serializer};
use serde::{Deserialize, Serialize};

use crate::tiles::job::Outcome;
use crate::tiles::partial::{Method, Relabelled};
use crate::tiles::solve::Settings;
use crate::tiles::{Board, Error, Goal, Letters, Metric, Moves};
use crate::{Direction, Shape};

/// The most tiles that a goal with `*` cells may name, for its proof to have tables.
const MOST_TILES_PROVABLE: usize = 14;

/// How a [`Review`](super::Review) splits a solution. Phases begin at the edges farthest from the
/// blank's home.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Phasing {
    /// One row at a time, and the last two together.
    #[default]
    Rows,
    /// A row and a column at a time, down to the last 2x2.
    Fringes,
}

/// The moves that first put one more part of the board in place, with all parts before it.
#[derive(Clone, Debug)]
pub struct Phase {
    name: String,
    span: Range<usize>,
    is_finished: bool,
    best: Option<Moves>,
    lower_bound: u32,
    metric: Metric,
    letters: Letters,
}

impl Phase {
    /// The part of the board, in words for a person, such as `row 1`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its moves, counting from 0 in the solver's metric. It serialises as `start` and `end`.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Whether its part came to be in place before the moves ended.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The best way known to finish it from where it began, which may disturb the earlier parts for
    /// a while. `None` if it was not finished, and time ran out. It serialises as `moves`.
    pub fn best(&self) -> Option<&Moves> {
        self.best.as_ref()
    }

    /// A length that no way to finish it is shorter than.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// The length of the shortest way to finish it, if that is proven.
    pub fn shortest(&self) -> Option<u32> {
        self.upper_bound().filter(|&most| most == self.lower_bound)
    }

    fn upper_bound(&self) -> Option<u32> {
        self.best().map(|moves| moves.length(self.metric))
    }
}

impl Serialize for Phase {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let length = self.span.len() as u32;
        let excess = self.shortest().filter(|_| self.is_finished).map(|least| length - least);
        let mut record = serializer.serialize_struct("Phase", 10)?;
        record.serialize_field("name", &self.name)?;
        record.serialize_field("start", &self.span.start)?;
        record.serialize_field("end", &self.span.end)?;
        record.serialize_field("finished", &self.is_finished)?;
        record.serialize_field("length", &length)?;
        record.serialize_field("shortest", &self.shortest())?;
        record.serialize_field("excess", &excess)?;
        record.serialize_field("lower_bound", &self.lower_bound)?;
        record.serialize_field("upper_bound", &self.upper_bound())?;
        record.serialize_field("moves", &self.best().map(|moves| moves.spell(self.letters)))?;
        record.end()
    }
}

/// The cells that one phase adds.
struct Part {
    name: String,
    cells: Vec<usize>,
}

impl Phasing {
    /// The phases of `pushes`, which are legal moves from `start`, a solvable board.
    pub(super) fn split(
        self,
        settings: &Settings,
        start: &Board,
        pushes: &[&[Direction]],
        limit: Option<Duration>,
    ) -> Result<Vec<Phase>, Error> {
        let (shape, budget) = (start.shape(), settings.untimed_budget());
        let budget = limit.map_or(budget, |limit| budget.within(limit));
        let goal = settings.goal.cells(shape)?;
        let home = goal.iter().position(|&tile| tile == Some(0)).unwrap_or(goal.len() - 1);
        let mut parts = self.parts(shape, home);
        parts.retain(|part| part.cells.iter().any(|&cell| goal[cell].is_some()));

        let (mut board, mut wanted) = (start.clone(), vec![None; goal.len()]);
        let (mut phases, mut named) = (Vec::<Phase>::new(), Vec::new());
        for (Part { name, cells }, left) in parts.iter().zip((1..=parts.len() as u32).rev()) {
            cells.iter().for_each(|&cell| wanted[cell] = goal[cell]);
            named.extend(cells.iter().filter(|&&cell| goal[cell].is_some()));
            let (before, first) = (board.clone(), phases.last().map_or(0, |last| last.span.end));
            let taken = play_until_met(&mut board, &wanted, &pushes[first..]);
            let span = first..taken.map_or(pushes.len(), |taken| first + taken);
            let mut known = Outcome {
                path: taken.map(|_| pushes[span.clone()].concat()),
                lower_bound: u32::from(taken != Some(0)),
                ..Outcome::default()
            };
            if budget.check().is_ok() {
                let time = budget.remaining().map(|time| time / left);
                improve(settings, &before, &wanted, &named, &mut known, time)?;
            }
            phases.push(Phase {
                name: name.clone(),
                span,
                is_finished: taken.is_some(),
                best: known.path.map(Moves::from_path),
                lower_bound: known.lower_bound,
                metric: settings.metric,
                letters: settings.letters,
            });
            if taken.is_none() {
                break;
            }
        }
        Ok(phases)
    }

    /// Peels lines off the board, each from the side farther from the blank's `home`.
    fn parts(self, shape: Shape, home: usize) -> Vec<Part> {
        let peel = |lines: &mut Range<usize>, home: usize| match lines.len() {
            ..=2 => None,
            _ if home - lines.start >= lines.end - 1 - home => lines.next(),
            _ => lines.next_back(),
        };
        let cells = |rows: Range<usize>, columns: Range<usize>| {
            rows.flat_map(move |row| columns.clone().map(move |at| row * shape.columns() + at))
        };
        let (home_row, home_column) = shape.split(home);
        let (mut rows, mut columns, mut parts) = (0..shape.rows(), 0..shape.columns(), Vec::new());
        while !shape.is_line() {
            let (mut names, mut part) = (Vec::new(), Vec::new());
            if let Some(row) = peel(&mut rows, home_row) {
                names.push(format!("row {}", row + 1));
                part.extend(cells(row..row + 1, columns.clone()));
            }
            if self == Self::Fringes
                && let Some(column) = peel(&mut columns, home_column)
            {
                names.push(format!("column {}", column + 1));
                part.extend(cells(rows.clone(), column..column + 1));
            }
            if part.is_empty() {
                break;
            }
            parts.push(Part { name: names.join(" and "), cells: part });
        }
        let name = match self {
            _ if parts.is_empty() => "the whole board".into(),
            Self::Rows => format!("rows {} and {}", rows.start + 1, rows.end),
            Self::Fringes => "the last 2x2".into(),
        };
        parts.push(Part { name, cells: cells(rows, columns).collect() });
        parts
    }
}

/// Makes `pushes` on `board` until it holds what is `wanted`, and counts them if it comes to.
fn play_until_met(
    board: &mut Board,
    wanted: &[Option<u32>],
    pushes: &[&[Direction]],
) -> Option<usize> {
    let is_wrong = |board: &Board, cell: usize| {
        usize::from(wanted[cell].is_some_and(|tile| tile != board.tiles()[cell]))
    };
    let mut wrong: usize = (0..wanted.len()).map(|cell| is_wrong(board, cell)).sum();
    let mut taken = 0;
    while wrong > 0 {
        for &step in *pushes.get(taken)? {
            let cells = [board.blank_index(), board.shape().step(board.blank_index(), step)?];
            wrong -= is_wrong(board, cells[0]) + is_wrong(board, cells[1]);
            board.move_blank(step);
            wrong += is_wrong(board, cells[0]) + is_wrong(board, cells[1]);
        }
        taken += 1;
    }
    Some(taken)
}

/// Improves what is `known` of the way from `board` to what is `wanted`. `named` has the cells that
/// must hold a tile, the latest phase's last.
fn improve(
    settings: &Settings,
    board: &Board,
    wanted: &[Option<u32>],
    named: &[usize],
    known: &mut Outcome,
    mut time: Option<Duration>,
) -> Result<(), Error> {
    if known.is_proven(settings.metric) {
        return Ok(());
    }
    let towards = |cells: &[Option<u32>]| -> Result<Settings, Error> {
        Ok(Settings { goal: Goal::from_cells(board.shape(), cells)?, ..settings.clone() })
    };
    let is_provable =
        |cells: &[_]| !matches!(Relabelled::new(board, cells).method(), Method::Unprovable);
    let mut exact = towards(wanted)?;
    if !is_provable(wanted) {
        exact.optimal = false;
        // Without its earliest cells the goal may be provable. That gives a lower bound, and most
        // often a way that leaves those cells alone.
        let mut relaxed = wanted.to_vec();
        named.iter().rev().skip(MOST_TILES_PROVABLE).for_each(|&cell| relaxed[cell] = None);
        if is_provable(&relaxed) {
            let answer = towards(&relaxed)?.solve_within(board, time.map(|time| time / 4 * 3))?;
            let mut found = Outcome::of(&answer).ok_or(Error::FailedReplay)?;
            let whole = Relabelled::new(board, wanted);
            found.path.take_if(|path| whole.steps_to_goal(path) != Some(path.len()));
            known.merge(found, settings.metric)?;
            time = time.map(|time| time / 4);
        }
    }
    if known.is_proven(settings.metric) {
        return Ok(());
    }
    known.learn(&exact.solve_within(board, time)?)
}
