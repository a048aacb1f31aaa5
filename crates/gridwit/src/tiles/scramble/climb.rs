//! Reaching an exact distance on boards too many to list.
//!
//! The climb walks away from the goal at random, measures where it is, and walks on. Where that
//! gets no farther, it prefers walks that carry tiles away from their homes. Every choice rests on
//! the dice and on true distances alone, so tables and threads cannot change the result.

use std::time::Duration;

use crate::Direction;
use crate::dice::Dice;
use crate::tiles::job::{Job, Outcome};
use crate::tiles::puzzle::Puzzle;
use crate::tiles::solve::Settings;
use crate::tiles::{Board, Error, Metric, optimal};

/// After this many walks that got no farther, the climb gives up.
const MOST_SETBACKS: usize = 3000;
/// The most moves between two measurements.
const LONGEST_WALK: usize = 4096;
/// A walk is at most this many pairs of moves longer than the way still to go.
const WIDEST_DETOUR: usize = 16;
/// The best of at most this many walks is measured.
const MOST_CONTENDERS: usize = 256;
/// How many times a move may be drawn again because it brings tiles nearer home.
const STRONGEST_PULL: usize = 6;
/// On larger boards only distances close to the spread can be proven in time.
const MOST_CELLS_TO_ROAM: usize = 16;
/// The most steps spent on spreading tiles, and the most taken back at a dead end.
const MOST_SPREADING_STEPS: usize = 1 << 20;
const LONGEST_RETREAT: usize = 16;

/// A position, and the sum of its tiles' distances from their homes.
#[derive(Clone)]
struct Roaming {
    puzzle: Puzzle,
    spread: usize,
}

impl Roaming {
    /// The legal moves, each a direction of the blank and a number of tiles.
    fn moves(&self, metric: Metric) -> Vec<(Direction, usize)> {
        let shape = self.puzzle.shape;
        let (row, column) = shape.split(self.puzzle.blank);
        let room = [row, shape.rows() - 1 - row, column, shape.columns() - 1 - column];
        let pushes = |(direction, room): (Direction, usize)| {
            (1..=room.min(metric.longest_push(shape))).map(move |tiles| (direction, tiles))
        };
        Direction::ALL.into_iter().zip(room).flat_map(pushes).collect()
    }

    /// Whether the blank can step that way, and so takes a tile farther from its home.
    fn is_outward(&self, direction: Direction) -> bool {
        let Puzzle { shape, homes, blank } = &self.puzzle;
        shape.step(*blank, direction).is_some_and(|tile| {
            let home = homes[tile].into();
            shape.steps_between(*blank, home) > shape.steps_between(tile, home)
        })
    }

    fn push(&mut self, (direction, tiles): (Direction, usize)) {
        for _ in 0..tiles {
            let to = self.puzzle.blank;
            self.puzzle.step(direction);
            let Puzzle { shape, homes, blank: from } = &self.puzzle;
            self.spread += shape.steps_between(to, homes[to].into());
            self.spread -= shape.steps_between(*from, homes[to].into());
        }
    }
}

/// The search for one board.
pub(super) struct Climb<'a> {
    pub(super) settings: &'a Settings,
    pub(super) job: Job<'a>,
    pub(super) solved: &'a Board,
    pub(super) dice: Dice,
}

impl Climb<'_> {
    /// A board at exactly `wanted` moves from the goal, starting from `home`.
    pub(super) fn run(mut self, home: Puzzle, wanted: u32) -> Result<Board, Error> {
        let (mut at, mut distance) = (Roaming { puzzle: home, spread: 0 }, 0);
        let is_plain = self.settings.metric == Metric::Single && self.settings.goal.is_ordinary();
        if is_plain && at.puzzle.homes.len() > MOST_CELLS_TO_ROAM {
            self.spread_out(&mut at, wanted as usize);
            distance = at.spread as u32;
        }
        let mut setbacks = 0;
        while distance != wanted {
            let gave_up = Error::DistanceNotReached { distance: wanted, farthest: distance };
            if setbacks > MOST_SETBACKS {
                return Err(gave_up);
            }
            let next = match distance < wanted {
                true => self.venture(&at, (wanted - distance) as usize, setbacks),
                false => self.any_neighbour(&at),
            };
            let reached = self.measure(&next)?.ok_or(gave_up)?;
            let better = if distance < wanted { reached >= distance } else { reached < distance };
            setbacks += usize::from(distance < wanted && reached <= distance);
            if better {
                (at, distance) = (next, reached);
            }
        }
        Ok(at.puzzle.laid_out(self.solved))
    }

    /// Walks from the goal by slides that each take a tile farther from home, for up to `length`.
    /// The way back is then as long as the spread, which no way is shorter than: a proof for free.
    fn spread_out(&mut self, at: &mut Roaming, length: usize) {
        let mut path: Vec<Direction> = Vec::new();
        for _ in 0..MOST_SPREADING_STEPS {
            if path.len() == length {
                break;
            }
            let mut directions = Direction::ALL;
            self.dice.shuffle(&mut directions);
            if let Some(direction) = directions.into_iter().find(|&way| at.is_outward(way)) {
                at.push((direction, 1));
                path.push(direction);
            } else {
                let kept = path.len().saturating_sub(1 + self.dice.below(LONGEST_RETREAT));
                path.drain(kept..).rev().for_each(|step| at.push((step.opposite(), 1)));
            }
        }
    }

    /// The true distance, or `None` if time ran out.
    fn measure(&self, position: &Roaming) -> Result<Option<u32>, Error> {
        let (settings, puzzle) = (self.settings, &position.puzzle);
        let distance = if settings.goal.is_ordinary() {
            // Straight to the proof: `solve` would spend time on an answer to fall back on.
            let mut outcome = Outcome::default();
            optimal::search(puzzle, &self.job, &mut outcome);
            if outcome.path.as_ref().is_some_and(|path| !puzzle.is_solved_by(path)) {
                return Err(Error::FailedReplay);
            }
            outcome.length(settings.metric)
        } else {
            let settings = settings.within(self.job.budget.remaining().unwrap_or(Duration::MAX));
            let answer = settings.solve(&puzzle.laid_out(self.solved))?;
            answer.length().filter(|_| answer.is_optimal())
        };
        if settings.control.is_cancelled() {
            return Err(Error::Stopped);
        }
        Ok(distance.filter(|_| self.job.budget.check().is_ok()))
    }

    fn any_neighbour(&mut self, from: &Roaming) -> Roaming {
        let (mut next, moves) = (from.clone(), from.moves(self.settings.metric));
        next.push(moves[self.dice.below(moves.len())]);
        next
    }

    /// A position that may be `missing` moves farther than `from`: with each setback, the best of
    /// more and longer walks.
    fn venture(&mut self, from: &Roaming, missing: usize, setbacks: usize) -> Roaming {
        let detour = 2 * self.dice.below(setbacks.min(WIDEST_DETOUR) + 1);
        let length = missing.min(LONGEST_WALK) + detour;
        // Walks that stay near the start have the most spread, so not every contest is large.
        let contenders = 1 + self.dice.below((setbacks * setbacks).min(MOST_CONTENDERS) + 1);
        let walks = (0..contenders).map(|_| self.walk(from, length, setbacks.min(STRONGEST_PULL)));
        walks.max_by_key(|end| end.spread).expect("there is a contender")
    }

    /// The end of a walk of `length` moves, none of which undoes or extends the one before.
    fn walk(&mut self, from: &Roaming, length: usize, pull: usize) -> Roaming {
        let (mut at, mut last) = (from.clone(), None::<Direction>);
        for _ in 0..length {
            let mut moves = at.moves(self.settings.metric);
            moves.retain(|&(direction, _)| {
                last != Some(direction.opposite())
                    && (self.settings.metric == Metric::Single || last != Some(direction))
            });
            for redraws in (0..=pull).rev() {
                let ((direction, tiles), before) = (moves[self.dice.below(moves.len())], at.spread);
                at.push((direction, tiles));
                if at.spread > before || redraws == 0 {
                    last = Some(direction);
                    break;
                }
                at.push((direction.opposite(), tiles));
            }
        }
        at
    }
}
