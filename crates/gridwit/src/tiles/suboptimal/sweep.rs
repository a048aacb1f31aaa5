//! Bringing every tile of a large board near its home before any is placed.
//!
//! Carrying one tile costs about four moves a step. But on a shuffled board half of the tiles in
//! the blank's way want the very slide that it would give them. So the blank crosses the board to
//! and fro, band by band, each time along the route that does the most good:
//!
//! ```text
//! . . . > > v . . .
//! > v . ^ . > > v .      Such a route never meets itself, so each slide's gain stands alone
//! . > > ^ . . . > >      and the best route follows column by column.
//! ```

use std::ops::Range;

use super::remainder::{Remainder, Spot};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::grid::Symmetry;
use crate::runtime::{Budget, Stopped};
use crate::tiles::Metric;

/// Sweeping ends once this many rounds have failed since the last that was kept.
const MOST_FAILURES: u32 = 4;

/// Sweeps along rows and along columns in turn, for as long as that pays.
///
/// One crossing chooses among `band` rows, and takes time in proportion. A round is kept if on
/// average each move shortens the tiles' way home by more than `least_yield`.
pub(super) fn run(
    board: &mut Remainder,
    band: i16,
    least_yield: f32,
    metric: Metric,
    budget: &Budget,
) -> Result<(), Stopped> {
    let mut router = Router::default();
    let (mut distance, mut failures) = (board.distance(), 0);
    // What a move gained in the last round along each axis is its price in the next. A round at
    // too low a price wastes moves, so it is no failure while the price is still climbing.
    let mut prices = [0; 2];
    while failures < MOST_FAILURES {
        board.turn(Symmetry::TRANSPOSE);
        board.face(Remainder::blank);
        prices.reverse();
        router.charge(prices[0], metric);
        let (route, gain) = router.round(board, band, budget)?;
        let (length, left) = (metric.length(&route), board.distance());
        let old_price = std::mem::replace(&mut prices[0], gain.max(0) / i64::from(length));
        if (distance - left) as f32 > least_yield * length as f32 {
            (distance, failures) = (left, 0);
        } else {
            board.walk_back(&route);
            failures += u32::from(prices[0] <= old_price + old_price / 16);
        }
    }
    Ok(())
}

/// Goes to and fro along a narrow board, for as long as each move shortens the tiles' way home by
/// about `least_yield`.
///
/// Far more tiles must pass the middle than the ends. So a move costs what recent ones gained, and
/// the blank turns back where going on would not pay for that.
pub(super) fn shuttle(
    board: &mut Remainder,
    least_yield: f32,
    metric: Metric,
    budget: &Budget,
) -> Result<(), Stopped> {
    /// Crossings that are tried after the last that paid.
    const PATIENCE: u32 = 200;
    if board.rows() > board.columns() {
        board.turn(Symmetry::TRANSPOSE);
    }
    // Tiles take a few crossings to form streams, so go on a little and then return to the best.
    let slack = 4.0 * f32::from(board.columns());
    let (mut route, mut kept, mut profit, mut record, mut idle) = (Vec::new(), 0, 0.0, 0.0, 0);
    let (mut router, mut price, mut heading) = (Router::default(), 0, Right);
    let mut distance = board.distance();
    while profit > record - slack && idle < PATIENCE {
        budget.check()?;
        let start = route.len();
        router.charge(price, metric);
        router.plan(board, 0..board.rows(), heading, End::Best, &mut route);
        let (gain, length) = (walk(board, &route[start..]), metric.length(&route[start..]));
        price = (3 * price + gain / i64::from(length.max(1))) / 4;
        let before = std::mem::replace(&mut distance, board.distance());
        profit += (before - distance) as f32 - least_yield * length as f32;
        (heading, idle) = (heading.opposite(), idle + 1);
        if profit > record {
            (record, kept, idle) = (profit, route.len(), 0);
        }
    }
    board.walk_back(&route[kept..]);
    Ok(())
}

/// Walks `route`, and returns its gain.
fn walk(board: &mut Remainder, route: &[Direction]) -> i64 {
    let mut total = 0;
    for &direction in route {
        total += gain(board, board.blank().next(direction), direction);
        board.step(direction);
    }
    total
}

/// The best way found to a cell: its profit times 256, plus the row of the band in which it
/// enters the cell's column. The better of two ways is then simply the greater.
type Way = i64;
const NO_WAY: Way = i64::MIN / 2;

/// Where a crossing ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Side,
    /// In the column with the most profit.
    Best,
}

#[derive(Default)]
struct Router {
    step_price: i64,
    turn_price: i64,
    /// For each column crossed and each row of the band, where the best way out there came in.
    entries: Vec<u8>,
}

impl Router {
    /// Sets the price of a move.
    fn charge(&mut self, price: i64, metric: Metric) {
        (self.step_price, self.turn_price) = match metric {
            Metric::Single => (price, 0),
            Metric::Multi => (0, price),
        };
    }

    /// Crosses every band once, from the top down. Returns the route taken and its gain.
    fn round(
        &mut self,
        board: &mut Remainder,
        band: i16,
        budget: &Budget,
    ) -> Result<(Vec<Direction>, i64), Stopped> {
        let (mut route, mut total) = (Vec::new(), 0);
        for first in (0..board.rows() - 1).step_by(band as usize) {
            budget.check()?;
            let row = board.blank().row;
            let rows = first.min(row)..(first + band).min(board.rows()).max(row + 1);
            let start = route.len();
            let farther = if 2 * board.blank().column < board.columns() { Right } else { Left };
            self.plan(board, rows, farther, End::Side, &mut route);
            total += walk(board, &route[start..]);
        }
        Ok((route, total))
    }

    /// Appends the best route within `rows` from the blank towards the side at `heading`.
    fn plan(
        &mut self,
        board: &Remainder,
        rows: Range<i16>,
        heading: Direction,
        end: End,
        route: &mut Vec<Direction>,
    ) {
        let (blank, height) = (board.blank(), rows.len());
        let crossed =
            if heading == Right { board.columns() - blank.column } else { blank.column + 1 };
        let mut best = (NO_WAY, 0, 0);
        let mut ways = vec![NO_WAY; height];
        let mut exits = ways.clone();
        exits[(blank.row - rows.start) as usize] = 0;
        let turns = (2 * self.turn_price) << 8;
        self.entries.clear();
        for count in 0..crossed {
            let column = blank.column + count * Spot::unit(heading).column;
            let profit = |row: usize, step| {
                let spot = Spot::new(rows.start + row as i16, column);
                (gain(board, spot, step) - self.step_price) << 8
            };
            for (row, (way, exit)) in ways.iter_mut().zip(&mut exits).enumerate() {
                // The blank stands in the first column already.
                let entering = if count == 0 { 0 } else { profit(row, heading) };
                *way = (*exit & !255) + entering + row as Way;
                *exit = *way;
            }
            let (mut sinking, mut rising) = (NO_WAY, NO_WAY);
            for (low, high) in (1..height).zip((0..height - 1).rev()) {
                sinking = sinking.max(ways[low - 1] - turns) + profit(low, Down);
                rising = rising.max(ways[high + 1] - turns) + profit(high, Up);
                exits[low] = exits[low].max(sinking);
                exits[high] = exits[high].max(rising);
            }
            self.entries.extend(exits.iter().map(|&way| way as u8));
            if end == End::Best || count + 1 == crossed {
                let row = (0..height).max_by_key(|&row| exits[row]).unwrap_or(0);
                best = best.max((exits[row] & !255, self.entries.len(), row));
            }
        }

        let start = route.len();
        let (_, entries, mut row) = best;
        for entries in self.entries[..entries].rchunks(height) {
            let entry = usize::from(entries[row]);
            let direction = if entry < row { Down } else { Up };
            route.extend(std::iter::repeat_n(direction, entry.abs_diff(row)));
            route.push(heading);
            row = entry;
        }
        route.pop();
        route[start..].reverse();
    }
}

/// The gain of the slide that the tile at `spot` gets when the blank enters by `step`: the fall in
/// the square of its distance, in sixteenths. With squares, far tiles go first and all arrive
/// together; a straggler would have to be carried.
#[inline(always)]
fn gain(board: &Remainder, spot: Spot, step: Direction) -> i64 {
    16 * (2 * i64::from(spot.ahead(board.home(spot), step.opposite())) - 1)
}
