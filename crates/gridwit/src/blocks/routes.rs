//! Where one piece can go in one move, and by which steps.

use super::board::Anchor;
use super::puzzle::Puzzle;
use super::{Board, Metric, Move};
use crate::Direction;

/// The places that a piece reaches in one move, nearest first.
pub(super) struct Routes {
    /// Each anchor, the place in this list of the one before, and the step from there. The piece's
    /// own comes first.
    places: Vec<(Anchor, usize, Option<Direction>)>,
}

impl Routes {
    pub(super) fn of(puzzle: &Puzzle, board: &Board, piece: usize, metric: Metric) -> Self {
        let (form, start) = (&board.forms()[piece], board.anchors()[piece]);
        let mut is_seen = [0_u32; Board::MAX_SIDE];
        let mut is_new = |anchor: Anchor| {
            let (word, bit) = (&mut is_seen[usize::from(anchor / 32)], 1 << (anchor % 32));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        is_new(start);
        let (mut places, mut next) = (vec![(start, 0, None)], 0);
        while let Some(&(from, _, last)) = places.get(next) {
            let may_follow = |&way: &Direction| match metric {
                Metric::Step => last.is_none(),
                Metric::Slide => last.is_none_or(|last| last == way),
                Metric::Path => true,
            };
            // Going straight on is tried first, so that a route has few turns.
            for way in last.into_iter().chain(Direction::ALL).filter(may_follow) {
                let is_open = |cell| board.owner(cell).is_none_or(|owner| owner == piece);
                let to =
                    puzzle.lone_step(piece, from, way).filter(|&to| form.cells(to).all(is_open));
                places.extend(to.filter(|&to| is_new(to)).map(|to| (to, next, Some(way))));
            }
            next += 1;
        }
        Self { places }
    }

    /// Each move from the puzzle's board, with the board after it.
    pub(super) fn all(puzzle: &Puzzle) -> Vec<(Move, Board)> {
        let mut moves = Vec::new();
        for (piece, name) in puzzle.board.pieces().enumerate() {
            let routes = Self::of(puzzle, &puzzle.board, piece, puzzle.metric);
            for end in routes.ends() {
                let steps = routes.to(end).unwrap_or_default();
                moves.push((Move::new(name, steps), puzzle.board.with_piece_at(piece, end)));
            }
        }
        moves
    }

    /// The anchors that the piece can move to.
    pub(super) fn ends(&self) -> impl Iterator<Item = Anchor> + '_ {
        self.places[1..].iter().map(|place| place.0)
    }

    /// The fewest steps to `anchor`.
    pub(super) fn to(&self, anchor: Anchor) -> Option<Vec<Direction>> {
        let end = self.places.iter().find(|place| place.0 == anchor)?;
        let back = std::iter::successors(Some(end), |place| Some(&self.places[place.1]));
        let mut route = Vec::from_iter(back.map_while(|place| place.2));
        route.reverse();
        Some(route)
    }
}
