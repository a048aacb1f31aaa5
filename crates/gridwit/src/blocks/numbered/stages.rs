//! Beam search by stages, for floors too large for one beam: a few tiles go home at a time, in the
//! order in which the constructed solution is done with them, while the rest drift homewards. A
//! stage that its beam cannot finish is constructed.

use super::beam::{Beam, Guide, Run, Value, zobrist};
use super::construct;
use super::floor::{BLANK, Hop, is_astray};
use super::space::{Space, first_hop, placed};

/// The fewest tiles in a stage, and in the last one.
const FEWEST: usize = 2;
const FEWEST_IN_LAST: usize = 8;

/// The cost in a score of each step from home of a tile that is due, and of any other; and of each
/// step that the blank must make to fetch a tile.
const DUE_COST: u32 = 96;
const OTHER_COST: u32 = 16;
const TRIP_COST: u32 = 40;

/// The most tiles of a stage whose cells a beam follows.
const MOST_FOLLOWED: usize = 8;

/// The tiles that go home in each stage.
pub(super) struct Stages(Vec<Vec<u16>>);

impl Stages {
    /// The stages for `tiles`, which these `steps` solve.
    pub(super) fn new(tiles: &[u16], steps: &[Hop]) -> Self {
        let mut arrivals = vec![0; tiles.len()];
        (1..).zip(steps).for_each(|(time, step)| arrivals[usize::from(step.to)] = time);
        let arrival = |tile: &u16| arrivals[usize::from(*tile)];
        let mut order = Vec::from_iter(placed(tiles).map(|(tile, _)| tile));
        order.sort_by_key(arrival);
        let (mut stages, mut left) = (Vec::<Vec<u16>>::new(), order.len());
        // The tiles of an ear arrive one after another, and none can stay before all are there.
        for ear in order.chunk_by(|a, b| arrival(b) <= arrival(a) + 1_usize) {
            match stages.last_mut() {
                Some(stage) if stage.len() < FEWEST || left < FEWEST_IN_LAST => stage.extend(ear),
                _ => stages.push(ear.to_vec()),
            }
            left -= ear.len();
        }
        Self(stages)
    }

    /// A solution, unless the job ends. Once the beam's allowance is spent, the rest is constructed.
    /// Each `variant` has other weights.
    pub(super) fn run(&self, beam: &Beam, tiles: &[u16], variant: usize) -> Run {
        let (mut tiles, mut all) = (tiles.to_vec(), Run::default());
        let mut is_due = vec![false; tiles.len()];
        let due_cost = DUE_COST + 8 * (variant as u32 % 16);
        for stage in &self.0 {
            stage.iter().for_each(|&tile| is_due[usize::from(tile)] = true);
            let followed = &stage[..stage.len().min(MOST_FOLLOWED)];
            let guide = Stage { space: beam.space, is_due: &is_due, followed, due_cost };
            // A tile takes some five moves a step, and more around walls.
            let (_, value) = guide.start(&tiles);
            let depth = 10 * value.estimate + 2 * value.detour / TRIP_COST + 60;
            let allowance = beam.allowance.saturating_sub(all.work);
            let mut run = Beam { allowance, ..*beam }.run(&guide, &tiles, depth);
            let is_spent = run.work >= allowance;
            if run.path.is_none() && beam.job.check().is_ok() {
                is_due.iter_mut().for_each(|is_due| *is_due |= is_spent);
                run.path = constructed(beam, &tiles, &is_due, &mut run.work);
            }
            let is_lost = run.path.is_none();
            run.path.iter().flatten().for_each(|hop| hop.apply(&mut tiles));
            all.append(run);
            if is_lost || beam.job.check().is_err() {
                return Run { path: None, ..all };
            }
        }
        all
    }
}

/// A solution that starts with the `first` moves from `tiles`, and goes on by stages.
pub(super) fn finish(beam: &Beam, tiles: &[u16], first: Vec<Hop>, variant: usize) -> Run {
    let mut tiles = tiles.to_vec();
    first.iter().for_each(|hop| hop.apply(&mut tiles));
    let Ok(steps) = construct::solve(beam.space.floor, &tiles, &beam.job) else {
        return Run::default();
    };
    let run = Stages::new(&tiles, &steps).run(beam, &tiles, variant);
    let rest = [Some(beam.space.group(steps)), run.path].into_iter().flatten().min_by_key(Vec::len);
    Run { path: rest.map(|rest| [first, rest].concat()), ..run }
}

/// The moves of a constructed solution, up to where the tiles that are due are all at home.
fn constructed(beam: &Beam, tiles: &[u16], is_due: &[bool], work: &mut u64) -> Option<Vec<Hop>> {
    let mut steps = construct::solve(beam.space.floor, tiles, &beam.job).ok()?;
    *work += 2 * steps.len() as u64;
    let mut tiles = tiles.to_vec();
    let is_late = |tiles: &[u16], cell| is_astray(tiles, cell) && is_due[usize::from(tiles[cell])];
    let mut late = (0..tiles.len()).filter(|&cell| is_late(&tiles, cell)).count();
    let last = steps.iter().position(|step| {
        late -= usize::from(is_late(&tiles, step.from.into()));
        step.apply(&mut tiles);
        late += usize::from(is_late(&tiles, step.to.into()));
        late == 0
    });
    steps.truncate(last? + 1);
    Some(beam.space.group(steps))
}

/// The guide of one stage. Its notes are the cells of the tiles that are `followed`.
struct Stage<'a> {
    space: &'a Space<'a>,
    /// The tiles of this stage and those before.
    is_due: &'a [bool],
    followed: &'a [u16],
    due_cost: u32,
}

impl Stage<'_> {
    /// What `tile` on `cell` adds to a score, and to the estimate.
    #[inline(always)]
    fn cost(&self, tile: u16, cell: u16) -> (u32, u32) {
        let steps = self.space.steps(tile, cell);
        if self.is_due[usize::from(tile)] {
            (self.due_cost * steps, self.space.distance(tile, cell))
        } else {
            (OTHER_COST * steps + steps * steps.min(32) / 2, 0)
        }
    }

    /// The cost of the blank's trips without a tile, if it fetches the followed tiles in turn.
    #[inline(always)]
    fn detour(&self, mut blank: u16, cells: impl Iterator<Item = u16>) -> u32 {
        let astray = cells.zip(self.followed).filter(|&(cell, &home)| cell != home);
        let trip = |(cell, &home)| self.space.steps(cell, std::mem::replace(&mut blank, home));
        TRIP_COST * astray.map(trip).sum::<u32>()
    }
}

impl Guide for Stage<'_> {
    type Note = u16;

    const MERGES: bool = true;

    fn start(&self, tiles: &[u16]) -> (Vec<u16>, Value) {
        let cell = |home: &u16| tiles.iter().position(|tile| tile == home).unwrap_or(0) as u16;
        let cells = Vec::from_iter(self.followed.iter().map(cell));
        let detour = self.detour(first_hop(tiles).from, cells.iter().copied());
        let costs = placed(tiles).map(|(tile, cell)| self.cost(tile, cell));
        let (score, estimate) = costs.fold((0, 0), |sum, cost| (sum.0 + cost.0, sum.1 + cost.1));
        (cells, Value { score, detour, estimate })
    }

    #[inline(always)]
    fn after(&self, value: Value, cells: &[u16], tile: u16, hop: Hop) -> Value {
        let (old, new) = (self.cost(tile, hop.from), self.cost(tile, hop.to));
        let cells = cells.iter().map(|&cell| if cell == hop.from { hop.to } else { cell });
        Value {
            score: value.score + new.0 - old.0,
            detour: self.detour(hop.from, cells),
            estimate: value.estimate + new.1 - old.1,
        }
    }

    #[inline(always)]
    fn update(&self, cells: &mut [u16], _: u16, hop: Hop) {
        cells.iter_mut().filter(|cell| **cell == hop.from).for_each(|cell| *cell = hop.to);
    }

    /// Positions that differ only in tiles that are not due count as one. Their variety would
    /// crowd out those that must get worse before they get better.
    #[inline(always)]
    fn rehash(&self, tile: u16, hop: Hop, last: Hop) -> u64 {
        let bits = if self.is_due[usize::from(tile)] { u64::MAX } else { 0 };
        let blank = zobrist(BLANK, last.from) ^ zobrist(BLANK, hop.from);
        (zobrist(tile, hop.from) ^ zobrist(tile, hop.to)) & bits ^ blank
    }
}
