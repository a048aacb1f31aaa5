//! From a board to its connected floors, and from their moves and obstacles back to its pieces.

use super::floor::{BLANK, Floor, Hop, Router, is_astray};
use super::solvability::{self, Obstacle};
use crate::blocks::Unsolvable;
use crate::blocks::board::Ground;
use crate::blocks::moves::Step;
use crate::blocks::puzzle::Puzzle;

/// One connected floor of a board, with its tiles.
pub(super) struct Part {
    pub(super) floor: Floor,
    pub(super) tiles: Vec<u16>,
    /// The board's number for the tile that has each home.
    pieces: Vec<u16>,
}

impl Part {
    /// The floors whose tiles are not all at home, if all can get there.
    pub(super) fn all(puzzle: &Puzzle) -> Result<Vec<Self>, Unsolvable> {
        let board = &puzzle.board;
        let open = board.ground().iter().map(|&ground| ground != Ground::Wall).collect();
        let floors = Floor::split(board.shape(), open).into_iter();
        let mut parts =
            floors.map(|floor| Self::new(puzzle, floor)).collect::<Result<Vec<_>, _>>()?;
        parts.retain(|part| (0..part.tiles.len()).any(|cell| is_astray(&part.tiles, cell)));
        parts.iter().find_map(|part| part.obstacle(puzzle)).map_or(Ok(parts), Err)
    }

    fn new(puzzle: &Puzzle, floor: Floor) -> Result<Self, Unsolvable> {
        let (mut tiles, mut pieces) = (vec![BLANK; floor.len()], vec![0; floor.len()]);
        for (cell, tile) in tiles.iter_mut().enumerate() {
            if let Some(piece) = puzzle.board.owner(floor.place(cell)) {
                let home = puzzle.targets[piece].and_then(|place| floor.cell_at(place.into()));
                let no_route = || Unsolvable::NoRoute { piece: puzzle.board.name(piece).into() };
                let home = home.ok_or_else(no_route)?;
                (*tile, pieces[home]) = (home as u16, piece as u16);
            }
        }
        Ok(Self { floor, tiles, pieces })
    }

    fn obstacle(&self, puzzle: &Puzzle) -> Option<Unsolvable> {
        let name = |tile: u16| puzzle.board.name(self.pieces[usize::from(tile)].into()).to_owned();
        Some(match solvability::obstacle(&self.floor, &self.tiles)? {
            Obstacle::Blocked(tile) => Unsolvable::Blocked { piece: name(tile) },
            Obstacle::RingOrder(tile) => Unsolvable::RingOrder { piece: name(tile) },
            Obstacle::Parity(tiles) => Unsolvable::Parity { swap: tiles.map(name) },
        })
    }

    /// The board's steps for `hops`, each by a shortest way over empty cells.
    pub(super) fn steps<'a>(&'a self, hops: &'a [Hop]) -> impl Iterator<Item = Step> + 'a {
        let (floor, mut tiles, mut router) =
            (&self.floor, self.tiles.clone(), Router::new(&self.floor));
        hops.iter().flat_map(move |&hop| {
            let (from, to) = hop.cells();
            let piece = self.pieces[usize::from(tiles[from])];
            let direct = floor.direction(hop);
            let route = match direct {
                Some(_) => None,
                None => router.route([from], |cell| tiles[cell] == BLANK, |cell| cell == to),
            };
            hop.apply(&mut tiles);
            let route = route.unwrap_or_default();
            let ways = (1..route.len()).map(move |end| Hop::new(route[end - 1], route[end]));
            let ways = direct.into_iter().chain(ways.filter_map(|step| floor.direction(step)));
            ways.map(move |way| (piece, way))
        })
    }
}
