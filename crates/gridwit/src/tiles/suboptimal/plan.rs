//! The series of attempts at a board, each with more effort than the last.
//!
//! The series depends on the shape and the metric alone. More time or more threads only get
//! further along it, so they never give a longer answer.

use super::network::{MAX_SIDE, SMALL_SIDE};
use super::{finish, peel, wander, window};
use crate::Shape;
use crate::tiles::Metric;

/// The memory that all attempts under way may take together, in bytes.
pub(crate) const MEMORY: u64 = 1_500_000_000;

/// The effort of the first attempt. Each next one is 8/5 as great: with two threads, the best
/// finished attempt has then had about half of one thread's time.
const FIRST_EFFORT: u64 = 2_000;
/// The effort of a position that a small network scores, and the large one.
const SMALL_COST: usize = 2;
const LARGE_COST: usize = 3;
/// A narrower beam mostly gets stuck.
const LEAST_WIDTH: usize = 8;
/// Boards too large for the early efforts to buy a beam get this many attempts without one.
const PLAIN_ATTEMPTS: usize = 2;
/// The bands of successive sweeps. Wider is slower and mostly better; variety helps too.
const BANDS: [i16; 8] = [6, 14, 16, 32, 24, 48, 20, 64];
/// On a shorter board, a beam does better than a sweep.
const LEAST_SWEPT_SIDE: usize = 16;
/// On a wider board, a shuttle is too slow for the first attempts.
const WIDEST_SHUTTLED: usize = 32;

/// The settings of one attempt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plan {
    /// Its cost, in positions of a beam without a network.
    pub(crate) effort: u64,
    /// The most memory that it takes.
    pub(crate) bytes: u64,
    /// Whether to work on the board's mirror image, on which every choice falls differently.
    pub(super) transposed: bool,
    /// Whether to go from the goal to the board. A network judges mirror images nearly alike, but errs
    /// in other places on this way.
    pub(super) backward: bool,
    pub(super) shuttles: bool,
    pub(super) wander_width: Option<usize>,
    pub(super) band: Option<i16>,
    pub(super) peel_width: Option<usize>,
    /// The beams of the large network, if that is used, and of a small one.
    pub(super) large_width: Option<usize>,
    pub(super) finish_width: usize,
}

impl Plan {
    /// Every attempt that fits in [`MEMORY`], in order.
    pub(crate) fn series(shape: Shape, metric: Metric) -> Vec<Self> {
        let efforts = std::iter::successors(Some(FIRST_EFFORT), |effort| Some(effort * 8 / 5));
        let side = shape.rows().max(shape.columns());
        let mut plans: Vec<Self> = Vec::new();
        for effort in efforts {
            let plan = Self::new(shape, metric, effort, plans.len());
            if plan.bytes > MEMORY {
                break;
            }
            let plain = side > SMALL_SIDE && plan.peel_width.or(plan.large_width).is_none();
            if !plain || plans.len() < PLAIN_ATTEMPTS {
                plans.push(plan);
            }
        }
        plans
    }

    fn new(shape: Shape, metric: Metric, effort: u64, index: usize) -> Self {
        let (cells, side) = (shape.cells(), shape.rows().max(shape.columns()));
        // A good solution of a shuffled board has about this many slides.
        let slides = cells * (shape.rows() + shape.columns()) / 2;
        let width = |layers: usize| (effort / layers as u64) as usize;
        let mut plan = Self {
            effort,
            bytes: 0,
            transposed: if side <= MAX_SIDE { index % 4 >= 2 } else { index % 2 == 1 },
            backward: side <= MAX_SIDE && index % 2 == 1,
            shuttles: false,
            wander_width: None,
            band: None,
            peel_width: None,
            large_width: None,
            finish_width: width(SMALL_COST * slides).max(LEAST_WIDTH),
        };
        if side > SMALL_SIDE {
            let across = cells / side;
            plan.peel_width = Some(width(15 * cells)).filter(|&width| width >= peel::LEAST_WIDTH);
            let large_width = match side {
                ..=MAX_SIDE => Some(width(LARGE_COST * slides)),
                _ => plan.peel_width.map(|_| width(LARGE_COST * 7 * cells)),
            };
            // The large network knows no board as narrow as two cells.
            plan.large_width = large_width.filter(|&width| width >= LEAST_WIDTH && across > 2);
            let is_steered = side <= MAX_SIDE && plan.large_width.is_some();
            let wanders = cells <= wander::MOST_CELLS && width(slides) >= side * side / 2;
            // On a short board wandering is as often worse as better, so try both.
            let wanders = wanders && !is_steered && (side > 9 || !plan.transposed);
            let is_narrow = side >= LEAST_SWEPT_SIDE.max(3 * across) && across <= WIDEST_SHUTTLED;
            // On a short board a shuttle is as often worse as better, so try both.
            plan.shuttles = is_narrow && (side >= 2 * LEAST_SWEPT_SIDE || !plan.transposed);
            plan.wander_width = wanders.then_some(width(slides));
            plan.band = (side >= LEAST_SWEPT_SIDE).then_some(BANDS[index % BANDS.len()]);
            plan.finish_width = width(SMALL_COST * 10 * cells).clamp(100, 400_000);
        }
        // Only one beam lives at a time. The path may be thrice a good one, in a doubled buffer.
        let scenes = |width: Option<usize>, cells| {
            width.unwrap_or(0) as u64 * window::bytes_per_width(cells) as u64
        };
        let beam = (plan.finish_width as u64 * finish::bytes_per_width(SMALL_SIDE, metric) as u64)
            .max(
                plan.large_width.unwrap_or(0) as u64
                    * finish::bytes_per_width(MAX_SIDE, metric) as u64,
            )
            .max(scenes(plan.wander_width, cells))
            .max(scenes(plan.peel_width, cells.min(peel::MOST_CELLS)));
        plan.bytes = beam + 6 * slides as u64;
        plan
    }
}
