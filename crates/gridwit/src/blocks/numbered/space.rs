//! The moves of a metric on a floor, and how many a lone tile needs.

use super::floor::{BLANK, Floor, Hop};
use crate::blocks::Metric;
use crate::grid::Direction;

pub(super) struct Space<'a> {
    pub(super) floor: &'a Floor,
    /// With one blank all metrics agree, and this is `Step`.
    pub(super) metric: Metric,
    pub(super) blanks: usize,
    /// For each two cells, the steps between them, and the moves of a lone tile.
    distances: Vec<[u16; 2]>,
}

/// A legal move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Move {
    pub(super) hop: Hop,
    /// Bit `cell % 64` for each cell on its way. Moves that share no bit can be made in either
    /// order. With one blank none can, and all bits are set.
    pub(super) swept: u64,
}

fn bit(cell: usize) -> u64 {
    1 << (cell % 64)
}

impl<'a> Space<'a> {
    pub(super) fn new(floor: &'a Floor, metric: Metric, blanks: usize) -> Self {
        let metric = if blanks > 1 { metric } else { Metric::Step };
        let mut distances = Vec::with_capacity(floor.len() * floor.len());
        // A move passes over empty cells alone, so it has at most a step for each blank.
        for home in 0..floor.len() {
            let steps = floor.distances(home, |_| true);
            let moves = match metric {
                Metric::Step => steps.clone(),
                Metric::Slide => slides(floor, home, blanks),
                Metric::Path => steps.iter().map(|steps| steps.div_ceil(blanks as u16)).collect(),
            };
            distances.extend(steps.into_iter().zip(moves).map(<[u16; 2]>::from));
        }
        Self { floor, metric, blanks, distances }
    }

    /// The steps from `cell` to the home of `tile`.
    #[inline]
    pub(super) fn steps(&self, tile: u16, cell: u16) -> u32 {
        self.distances[usize::from(tile) * self.floor.len() + usize::from(cell)][0].into()
    }

    /// The fewest moves that take `tile` home from `cell`, whatever is in the way.
    #[inline]
    pub(super) fn distance(&self, tile: u16, cell: u16) -> u32 {
        self.distances[usize::from(tile) * self.floor.len() + usize::from(cell)][1].into()
    }

    /// The sum of [`Self::distance`] over all tiles. It is 0 just at the goal.
    pub(super) fn total_distance(&self, tiles: &[u16]) -> u32 {
        placed(tiles).map(|(tile, cell)| self.distance(tile, cell)).sum()
    }

    /// The lengths of all solutions differ by multiples of this. A step changes the colour of one
    /// tile's cell on a chessboard.
    pub(super) fn stride(&self) -> u32 {
        if self.metric == Metric::Step { 2 } else { 1 }
    }

    /// Calls `visit` with each move from `tiles`, but not those that one move could replace
    /// together with the `last`. At the start, `last` is [`first_hop`].
    #[inline(always)]
    pub(super) fn each_move(&self, tiles: &[u16], last: Hop, mut visit: impl FnMut(Move)) {
        if self.blanks > 1 {
            return self.each_move_of_many(tiles, last, &mut visit);
        }
        for from in self.floor.neighbours(last.from.into()) {
            if from != usize::from(last.to) {
                visit(Move { hop: Hop { from: from as u16, to: last.from }, swept: u64::MAX });
            }
        }
    }

    fn each_move_of_many(&self, tiles: &[u16], last: Hop, visit: &mut impl FnMut(Move)) {
        let floor = self.floor;
        let is_blank = |&cell: &usize| tiles[cell] == BLANK;
        match self.metric {
            Metric::Step => {
                for to in (0..tiles.len()).filter(is_blank) {
                    for from in floor.neighbours(to).filter(|from| !is_blank(from)) {
                        let hop = Hop::new(from, to);
                        if hop != last.reversed() {
                            visit(Move { hop, swept: bit(from) | bit(to) });
                        }
                    }
                }
            }
            Metric::Slide => {
                let row = |cell: u16| floor.shape().split(floor.place(cell.into())).0;
                let was_vertical = row(last.from) != row(last.to);
                for (_, from) in placed(tiles) {
                    for way in Direction::ALL {
                        if from == last.to && way.is_vertical() == was_vertical {
                            continue;
                        }
                        let mut swept = bit(from.into());
                        for to in floor.ray(from.into(), way).take_while(is_blank) {
                            swept |= bit(to);
                            visit(Move { hop: Hop { from, to: to as u16 }, swept });
                        }
                    }
                }
            }
            Metric::Path => {
                let (mut seen_by, mut reached) = (vec![BLANK; tiles.len()], Vec::new());
                for (_, from) in placed(tiles).filter(|&(_, from)| from != last.to) {
                    reached.clear();
                    reached.push((usize::from(from), bit(from.into())));
                    let mut next = 0;
                    while let Some(&(at, swept)) = reached.get(next) {
                        next += 1;
                        for to in floor.neighbours(at).filter(is_blank) {
                            if std::mem::replace(&mut seen_by[to], from) != from {
                                let swept = swept | bit(to);
                                reached.push((to, swept));
                                visit(Move { hop: Hop { from, to: to as u16 }, swept });
                            }
                        }
                    }
                }
            }
        }
    }

    /// The moves that `steps` make.
    pub(super) fn group(&self, steps: Vec<Hop>) -> Vec<Hop> {
        if self.metric == Metric::Step {
            return steps;
        }
        let way = |step: &Hop| self.floor.direction(*step);
        let joins =
            |a: &Hop, b: &Hop| a.to == b.from && (self.metric == Metric::Path || way(a) == way(b));
        let whole = |steps: &[Hop]| Hop { from: steps[0].from, to: steps[steps.len() - 1].to };
        steps.chunk_by(joins).map(whole).filter(|hop| hop.from != hop.to).collect()
    }
}

/// Each tile with its cell.
pub(super) fn placed(tiles: &[u16]) -> impl Iterator<Item = (u16, u16)> + '_ {
    tiles.iter().copied().zip(0..).filter(|&(tile, _)| tile != BLANK)
}

/// What stands for the last move at the start: it rules out nothing, and leaves a blank behind.
pub(super) fn first_hop(tiles: &[u16]) -> Hop {
    let blank = tiles.iter().position(|&tile| tile == BLANK).unwrap_or(0);
    Hop::new(blank, blank)
}

/// The straight moves of up to `reach` steps from `home` to each cell.
fn slides(floor: &Floor, home: usize, reach: usize) -> Vec<u16> {
    let mut moves = vec![u16::MAX; floor.len()];
    moves[home] = 0;
    let (mut queue, mut next) = (vec![home], 0);
    while let Some(&from) = queue.get(next) {
        next += 1;
        for way in Direction::ALL {
            for to in floor.ray(from, way).take(reach) {
                if moves[to] <= moves[from] {
                    break;
                }
                if moves[to] == u16::MAX {
                    moves[to] = moves[from] + 1;
                    queue.push(to);
                }
            }
        }
    }
    moves
}
