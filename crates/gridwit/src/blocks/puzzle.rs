//! A board with its goal, rules and metric: all that a method needs to know.

use serde::ser::SerializeStruct;

use super::board::{Anchor, Ground};
use super::moves::Step;
use super::{Board, Error, Game, Goal, Metric, Rules};
use crate::Direction;

/// A board, and a goal that fits it.
#[derive(Clone, Debug)]
pub(super) struct Puzzle {
    pub(super) board: Board,
    pub(super) goal: Goal,
    /// Where each piece must stand, if anywhere.
    pub(super) targets: Vec<Option<Anchor>>,
    pub(super) rules: Rules,
    pub(super) metric: Metric,
    /// The game that was asked for or recognised.
    pub(super) game: Option<Game>,
}

/// What the caller has said of the puzzle. The rest follows from the game or the board.
#[derive(Clone, Debug, Default)]
pub(super) struct Terms {
    pub(super) goal: Option<Goal>,
    pub(super) rules: Option<Rules>,
    pub(super) metric: Option<Metric>,
    pub(super) game: Option<Game>,
}

impl Puzzle {
    pub(super) fn new(board: &Board, terms: &Terms) -> Result<Self, Error> {
        let game = terms.game.or_else(|| terms.goal.is_none().then(|| Game::recognise(board))?);
        let goal = match &terms.goal {
            Some(goal) => goal.clone(),
            None => Goal::of_game(game.ok_or(Error::GoalNeeded)?, board)?,
        };
        let is_tiles = goal == Goal::Last || board.is_numbered();
        let metric = if is_tiles { Metric::Step } else { Metric::Path };
        let puzzle = Self {
            board: board.clone(),
            targets: goal.targets(board)?,
            goal,
            rules: terms.rules.or(game.map(Game::rules)).unwrap_or(Rules::Free),
            metric: terms.metric.or(game.map(Game::metric)).unwrap_or(metric),
            game,
        };
        // Searches rely on every move having a way back.
        match board.anchors().iter().enumerate().find(|&(piece, &at)| !puzzle.admits(piece, at)) {
            Some((piece, _)) => Err(Error::OnGate { piece: board.name(piece).into() }),
            None => Ok(puzzle),
        }
    }

    /// The same puzzle from another position of its pieces.
    pub(super) fn starting_at(&self, board: Board) -> Self {
        Self { board, ..self.clone() }
    }

    pub(super) fn is_met_by(&self, anchors: &[Anchor]) -> bool {
        self.targets
            .iter()
            .zip(anchors)
            .all(|(target, anchor)| target.is_none_or(|at| at == *anchor))
    }

    /// Makes `step` on `board`, if it is legal.
    pub(super) fn step(&self, board: &mut Board, (piece, way): Step) -> bool {
        let piece = usize::from(piece);
        self.rules.allows(&board.forms()[piece], way)
            && board.slide(piece, way, self.targets[piece].is_some())
    }

    /// Whether all `steps` are legal and end at the goal.
    pub(super) fn is_solved_by(&self, steps: &[Step]) -> bool {
        let mut board = self.board.clone();
        steps.iter().all(|&step| self.step(&mut board, step)) && self.is_met_by(board.anchors())
    }

    /// Whether `piece` may stand at `anchor` when it is alone on the board.
    pub(super) fn admits(&self, piece: usize, anchor: Anchor) -> bool {
        let form = &self.board.forms()[piece];
        form.is_inside(self.board.shape(), anchor)
            && form.cells(anchor).all(|cell| match self.board.ground()[cell] {
                Ground::Floor => true,
                Ground::Gate => self.targets[piece].is_some(),
                Ground::Wall => false,
            })
    }

    /// Where one step takes `piece` from `anchor` when it is alone on the board.
    pub(super) fn lone_step(&self, piece: usize, anchor: Anchor, way: Direction) -> Option<Anchor> {
        let form = &self.board.forms()[piece];
        let to =
            self.rules.allows(form, way).then(|| form.step(self.board.shape(), anchor, way))?;
        to.filter(|&to| self.admits(piece, to))
    }

    /// The steps from `from` to each anchor for `piece` alone on the board; `u16::MAX` is never.
    pub(super) fn lone_distances(&self, piece: usize, from: Anchor) -> Vec<u16> {
        let mut distances = vec![u16::MAX; self.board.shape().cells()];
        distances[usize::from(from)] = 0;
        let (mut queue, mut next) = (vec![from], 0);
        while let Some(&at) = queue.get(next) {
            next += 1;
            for to in Direction::ALL.into_iter().filter_map(|way| self.lone_step(piece, at, way)) {
                if distances[usize::from(to)] == u16::MAX {
                    distances[usize::from(to)] = distances[usize::from(at)] + 1;
                    queue.push(to);
                }
            }
        }
        distances
    }

    /// The number of fields that [`serialize_fields`](Self::serialize_fields) writes.
    pub(super) const FIELDS: usize = 7;

    /// Writes what every record about a board begins with.
    pub(super) fn serialize_fields<S: SerializeStruct>(
        &self,
        record: &mut S,
    ) -> Result<(), S::Error> {
        record.serialize_field("rows", &self.board.shape().rows())?;
        record.serialize_field("columns", &self.board.shape().columns())?;
        record.serialize_field("board", &self.board)?;
        record.serialize_field("goal", &self.goal)?;
        record.serialize_field("game", &self.game)?;
        record.serialize_field("rules", &self.rules)?;
        record.serialize_field("metric", &self.metric)
    }
}
