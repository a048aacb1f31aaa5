//! Bringing every tile of a middling board near its home, by a beam search of the whole board.
//!
//! The score is mainly the sum of the squares of the tiles' distances along each axis. Far tiles
//! then go first and all arrive together, so the blank finds a useful slide at most steps.

use super::beam::{Beam, Deepened, Evaluation, Scorer, Step};
use super::remainder::{Remainder, Spot};
use super::window::{Slide, Subgrid, SubgridState};
use crate::Direction;
use crate::runtime::{Budget, Stopped};
use crate::tiles::Metric;

/// The most cells of a board to wander on: every position is a copy of them all.
pub(super) const MOST_CELLS: usize = 1024;

/// Wanders for as long as each move shortens the tiles' way home by about `least_yield`. Counts
/// the positions expanded in `nodes`.
pub(super) fn run(
    board: &mut Remainder,
    width: usize,
    least_yield: f32,
    metric: Metric,
    budget: &Budget,
    nodes: &mut u64,
) -> Result<(), Stopped> {
    let depth = if metric == Metric::Single { 160 } else { 48 };
    // A poor stretch may be followed by a good one, so go on a little and then return to the best.
    let slack = 3.0 * f32::from(board.rows().max(board.columns()));
    let mut beam = Beam::new(width, metric);
    let (mut route, mut kept, mut profit, mut record) = (Vec::new(), 0, 0.0, 0.0);
    while profit > record - slack {
        let field = Field::new(board);
        beam.start(field.window.scene(board, WanderCost { cost: 0, hash: 0 }));
        let stop = || budget.check().is_err();
        let open = (0..depth).all(|_| matches!(beam.deepen(&field, &stop), Deepened::Open));
        let Some(best) = beam.best().filter(|_| open) else { break };
        // The last moves were chosen without regard to what follows them.
        let path = beam.path_to(best);
        for leg in path[..path.len() * 7 / 8].chunks(16) {
            let before = board.distance();
            board.walk(leg);
            route.extend_from_slice(leg);
            profit += (before - board.distance()) as f32 - least_yield * metric.length(leg) as f32;
            if profit > record {
                (record, kept) = (profit, route.len());
            }
        }
    }
    board.walk_back(&route[kept..]);
    *nodes += beam.expanded();
    budget.check()
}

#[derive(Clone, Copy)]
struct WanderCost {
    /// The cost of every tile's distance from home, less what it was at the root.
    cost: i32,
    hash: u64,
}

impl WanderCost {
    /// The cost of a distance `d` along an axis is `d * d + d` times this.
    const SCALE: i32 = 16;

    #[inline(always)]
    fn after(self, slide: Slide) -> Self {
        let square = 2 * i32::from(slide.ahead) - 1;
        let cost = self.cost - Self::SCALE * (square + square.signum());
        Self { cost, hash: self.hash ^ slide.key() }
    }
}

struct Field {
    window: Subgrid,
    /// A cost for each cell of the blank.
    ///
    /// On a shuffled board the tiles near an edge mostly want to move inwards, so the blank gains
    /// by any step outwards, and would end up trapped in a corner. This cancels that slope.
    lift: Vec<i32>,
}

impl Field {
    fn new(board: &Remainder) -> Self {
        let centre = [board.rows() - 1, board.columns() - 1].map(|last| f32::from(last) / 2.0);
        let offset =
            |spot: Spot, axis: usize| f32::from([spot.row, spot.column][axis]) - centre[axis];
        // By least squares: how far inwards a tile's home lies, for each step from the centre.
        let slopes = [0, 1].map(|axis| {
            let (mut spread, mut inwards) = (0.0, 0.0);
            for spot in board.spots() {
                let (here, home) = (offset(spot, axis), offset(board.home(spot), axis));
                spread += here * here;
                inwards += here * (here - home);
            }
            inwards / spread
        });
        let lift = board.spots().map(|spot| {
            let along = |axis| slopes[axis] * offset(spot, axis) * offset(spot, axis);
            (WanderCost::SCALE as f32 * (along(0) + along(1))) as i32
        });
        let window = Subgrid::new(Spot::default(), board.rows(), board.columns(), 0);
        Self { window, lift: lift.collect() }
    }
}

impl Scorer for Field {
    type Node = SubgridState<WanderCost>;

    fn exits(&self, scene: &Self::Node) -> u8 {
        self.window.exits(scene)
    }

    #[inline(always)]
    fn peek(&self, nodes: &[Self::Node], steps: &[Step], evaluations: &mut Vec<Evaluation>) {
        evaluations.extend(steps.iter().map(|&Step { node, direction }| {
            let scene = &nodes[usize::from(node)];
            let slide = self.window.slide(scene, direction);
            let WanderCost { cost, hash } = scene.summary.after(slide);
            Evaluation {
                carry: 0,
                score: cost + self.lift[self.window.index(slide.from)],
                hash,
                solved: false,
            }
        }));
    }

    #[inline(always)]
    fn slide(&self, scene: &mut Self::Node, direction: Direction) {
        let slide = self.window.slide(scene, direction);
        self.window.apply(scene, slide, scene.summary.after(slide));
    }

    fn copy(scene: &mut Self::Node, source: &Self::Node) {
        scene.copy_from(source);
    }
}
