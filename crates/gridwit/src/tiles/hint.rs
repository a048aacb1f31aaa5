//! Each legal move from a board, and the distance after it.

use std::time::Duration;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::job::Outcome;
use super::solve::Settings;
use super::{Answer, Board, Error, Letters, Metric, Moves};
use crate::Direction::{Down, Left, Right, Up};
use crate::runtime::Instant;
use crate::{Cell, Direction};

/// The legal moves from a board, from [`Solver::hint`](super::Solver::hint).
///
/// It serialises as the record that `gridwit tiles hint --json` prints: the board's [`Answer`],
/// and `hints`.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Hints {
    #[serde(flatten)]
    answer: Answer,
    hints: Vec<Hint>,
}

impl Hints {
    /// The answer for the board itself.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Each legal move, the best first; equals in alphabetical order.
    pub fn hints(&self) -> &[Hint] {
        &self.hints
    }
}

/// One legal move, and how far the goal is after it.
#[derive(Clone, Debug)]
pub struct Hint {
    moves: Moves,
    letters: Letters,
    tile: u32,
    cell: Cell,
    /// The least and the most that the distance can be, if the board is solvable.
    bounds: Option<(u32, u32)>,
}

impl Hint {
    /// The move: one slide, or in the multi metric several in one direction.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The tile that the player pushes: of those that slide, the farthest from the blank.
    pub fn tile(&self) -> u32 {
        self.tile
    }

    /// That tile's cell before the move.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The length of the best solution known after the move, or `None` if the board is unsolvable.
    pub fn distance(&self) -> Option<u32> {
        self.bounds.map(|(_, most)| most)
    }

    /// A length that no solution after the move is shorter than.
    pub fn lower_bound(&self) -> Option<u32> {
        self.bounds.map(|(least, _)| least)
    }

    /// Whether the distance is proven.
    pub fn is_optimal(&self) -> bool {
        self.bounds.is_some_and(|(least, most)| least == most)
    }

    fn is_open(&self) -> bool {
        self.bounds.is_some() && !self.is_optimal()
    }

    fn narrow(&mut self, least: u32, most: u32) {
        self.bounds =
            Some(self.bounds.map_or((least, most), |old| (old.0.max(least), old.1.min(most))));
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Hint", 6)?;
        record.serialize_field("move", &self.moves.spell(self.letters))?;
        record.serialize_field("tile", &self.tile)?;
        record.serialize_field("cell", &self.cell)?;
        record.serialize_field("distance", &self.distance())?;
        record.serialize_field("optimal", &self.is_optimal())?;
        record.serialize_field("lower_bound", &self.lower_bound())?;
        record.end()
    }
}

impl Hints {
    pub(super) fn new(settings: &Settings, board: &Board) -> Result<Hints, Error> {
        let (start, limit) = (Instant::now(), settings.limit_for(board.shape()));
        let mut answer = settings.solve_within(board, limit.map(|limit| limit / 2))?;
        let proof = answer.is_optimal().then(|| Outcome::of(&answer)).flatten();
        let first_took = start.elapsed();
        let mut hints = Self::legal_moves(settings, board);
        Self::infer(settings, &mut hints, &answer);

        let mut open = hints.iter().filter(|hint| hint.is_open()).count() as u32;
        // A first answer is completed whatever the limit, so none is begun that would overrun it.
        let mut overrun =
            limit.map_or(Duration::ZERO, |limit| first_took.saturating_sub(limit / 2));
        for hint in hints.iter_mut().filter(|hint| hint.is_open()) {
            let left = limit.map(|limit| limit.saturating_sub(start.elapsed()));
            if left.is_some_and(|left| left <= overrun) || settings.control.is_cancelled() {
                break;
            }
            let mut next = board.clone();
            next.walk(hint.moves.path());
            let (began, share) = (Instant::now(), left.map(|left| left / open));
            let mut known = proof
                .as_ref()
                .map_or_else(Outcome::default, |proof| proof.after(hint.moves.path()));
            if proof.is_some() {
                settings.prove(&next, &mut known, share)?;
                answer.search_time += began.elapsed().saturating_sub(known.table_time);
            } else {
                let after = settings.solve_within(&next, share)?;
                known.learn(&after)?;
                answer.search_time += after.search_time;
            }
            overrun = share.map_or(overrun, |share| began.elapsed().saturating_sub(share));
            open -= 1;
            hint.narrow(known.lower_bound, known.length(settings.metric).unwrap_or(u32::MAX));
            answer.nodes += known.nodes;
        }
        hints.sort_by_key(Hint::distance);
        Ok(Hints { answer, hints })
    }

    /// The legal moves in alphabetical order, with nothing yet known of them.
    fn legal_moves(settings: &Settings, board: &Board) -> Vec<Hint> {
        let (shape, letters) = (board.shape(), settings.letters);
        let pushes = |direction: Direction| {
            let step = move |&cell: &usize| shape.step(cell, direction);
            let cells = std::iter::successors(step(&board.blank_index()), step);
            cells.zip(1..=settings.metric.longest_push(shape)).map(move |(cell, tiles)| Hint {
                moves: Moves::from_path(vec![direction; tiles]),
                letters,
                tile: board.tiles()[cell],
                cell: shape.cell_at(cell),
                bounds: None,
            })
        };
        [Down, Left, Right, Up]
            .into_iter()
            .map(|named| letters.convert(named))
            .flat_map(pushes)
            .collect()
    }

    /// Bounds each move's distance by what the board's own `answer` says, without search.
    fn infer(settings: &Settings, hints: &mut [Hint], answer: &Answer) {
        let (Some(solution), Some(least)) = (answer.moves(), answer.lower_bound()) else { return };
        // Counted once: a large board has hundreds of pushes, and a solution of millions of slides.
        let (solution, length) = (solution.path(), solution.length(settings.metric));
        let is_multi = settings.metric == Metric::Multi;
        for hint in hints {
            let path = hint.moves.path();
            let is_in_line = |first: &Direction| first.is_vertical() == path[0].is_vertical();
            let most = match solution.strip_prefix(path) {
                Some(rest) if !is_multi || rest.first() != path.first() => length - 1,
                // Two pushes along one line make one.
                _ if is_multi && solution.first().is_some_and(is_in_line) => length,
                _ => length + 1,
            };
            hint.narrow(least.saturating_sub(1), most);
        }
    }
}
