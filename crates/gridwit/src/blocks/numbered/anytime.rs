//! Narrows the gap between a solution and a lower bound on one floor, in rounds of growing effort.
//!
//! Each round may build larger tables, runs a beam search on each thread, and goes on with the
//! proof, which gets most of the effort once it seems within reach. Until a beam reaches the goal,
//! beams also go by stages, and shorten windows of the best solution.
//!
//! The unit of effort is what IDA* spends to weigh a move. The clock only sizes the rounds before a
//! deadline, so without one a single thread always gives the same answer.

use std::time::Duration;

use super::beam::{Beam, Run};
use super::floor::Hop;
use super::homeward::Homeward;
use super::patterns::Patterns;
use super::proof::Proof;
use super::space::{Space, placed};
use super::stages::{self, Stages};
use super::windows;
use crate::blocks::Limit;
use crate::blocks::job::Job;
use crate::runtime::Instant;

/// The effort of the first round on each thread, and the factor from one round to the next.
const FIRST_EFFORT: u64 = 8000;
const GROWTH: u64 = 3;

/// Less effort than this is spent sooner than threads start.
const WORTH_THREADS: u64 = 100_000;

/// The effort for a beam to weigh a move, on its way to the goal or to the end of a stage.
const BEAM_EFFORT: u64 = 3;
const STAGE_EFFORT: u64 = 4;

/// On a larger floor one beam seldom reaches the goal.
const BEAM_CELLS: usize = 50;

/// A wider beam gains next to nothing.
const WIDEST: u64 = 1 << 20;

/// A search may take this many bytes whatever the limit.
const LEAST_MEMORY: u64 = 1 << 18;

/// The search of one floor.
pub(super) struct Search<'a> {
    space: Space<'a>,
    tiles: &'a [u16],
    patterns: Patterns,
    /// Groups of this size or more did not fit in memory.
    too_large: usize,
    /// The shortest solution so far.
    pub(super) best: Vec<Hop>,
    proof: Proof,
    /// The positions that beams have expanded.
    beam_nodes: u64,
    /// The effort of the next round on each thread.
    effort: u64,
    /// The effort that one thread has spent, and the time that it took.
    spent: (u64, Duration),
    /// The steps of the constructed solution.
    constructed: u64,
    stages: Stages,
    /// The width of the last beams that went by stages.
    last_staged_width: u64,
    /// Whether a beam has ever reached the goal.
    has_beam_won: bool,
    /// The effort of a beam for each unit of its width.
    effort_per_width: u64,
    /// The width of the last beam with these tables.
    last_width: u64,
}

impl<'a> Search<'a> {
    /// A search that starts from the `steps` of some solution.
    pub(super) fn new(space: Space<'a>, tiles: &'a [u16], steps: Vec<Hop>) -> Self {
        let distance = space.total_distance(tiles);
        Self {
            tiles,
            patterns: Patterns::none(space.floor),
            too_large: usize::MAX,
            constructed: steps.len() as u64,
            stages: Stages::new(tiles, &steps),
            last_staged_width: 0,
            best: space.group(steps),
            proof: Proof::new(distance),
            beam_nodes: 0,
            effort: FIRST_EFFORT,
            spent: (0, Duration::ZERO),
            has_beam_won: false,
            effort_per_width: (4 * BEAM_EFFORT * u64::from(distance) * space.blanks as u64).max(1),
            last_width: 0,
            space,
        }
    }

    pub(super) fn length(&self) -> u32 {
        self.best.len() as u32
    }

    pub(super) fn lower_bound(&self) -> u32 {
        self.proof.lower_bound
    }

    pub(super) fn is_proven(&self) -> bool {
        self.length() == self.lower_bound()
    }

    /// The positions expanded.
    pub(super) fn nodes(&self) -> u64 {
        self.beam_nodes + self.proof.nodes
    }

    /// The bytes that it keeps between rounds.
    pub(super) fn bytes(&self) -> u64 {
        self.patterns.bytes
    }

    /// One more round, for a search that is not proven and has this much `time` left.
    pub(super) fn advance(&mut self, job: &Job, time: Option<Duration>) -> Result<(), Limit> {
        job.check()?;
        let start = Instant::now();
        let threads = if self.effort < WORTH_THREADS { 1 } else { job.budget.threads };
        let mut job = Job { budget: job.budget.with_threads(threads), ..*job };
        let affordable = match time {
            Some(time) if !self.spent.1.is_zero() => {
                (time.div_duration_f64(self.spent.1) * self.spent.0 as f64) as u64
            }
            _ => u64::MAX,
        };
        // When there is no time for a larger round after this one, this one takes it all.
        let is_last = affordable / (2 * GROWTH) < self.effort;
        let for_tables = if is_last { affordable / 2 } else { self.effort };
        let mut spent = self.upgrade_tables(for_tables, &job)?;
        job.memory = job.memory.saturating_sub(self.bytes()).max(LEAST_MEMORY);
        let effort = if is_last { affordable.saturating_sub(spent) / 4 * 3 } else { self.effort };
        let effort = effort.max(FIRST_EFFORT);

        let (threads, highest) =
            (threads as u64, self.length().saturating_sub(self.space.stride()));
        let reach = (20.0 * effort as f64).min(4.0 * affordable as f64) * threads as f64;
        // The forecast is rough, and better tables may yet come.
        let is_near = self.proof.forecast(highest) <= reach;
        let (for_beams, for_proof) =
            if is_near { (effort / 8, effort) } else { (effort, effort / 8) };
        let shortening = self.shorten(for_beams, &job);
        // With no room for a proof, nothing is left once the beams can grow no wider.
        if self.proof.is_too_large && shortening == 0 && self.effort > u64::from(u32::MAX) {
            return Err(Limit::Memory);
        }
        let for_proof = for_proof.max(effort.saturating_sub(shortening)).saturating_mul(threads);
        let problem = (&self.space, &self.patterns, self.tiles);
        spent +=
            shortening + self.proof.advance(problem, &mut self.best, for_proof, &job) / threads;

        self.spent = (self.spent.0 + spent, self.spent.1 + start.elapsed());
        self.effort = self.effort.saturating_mul(GROWTH);
        Ok(())
    }

    /// Moves to the largest tables that `effort` on each thread builds. Returns what it spent.
    fn upgrade_tables(&mut self, effort: u64, job: &Job) -> Result<u64, Limit> {
        let cost = |size| Some((size, Patterns::cost(&self.space, size, job.budget.threads)?));
        let sizes = ((self.patterns.size + 1).max(2)..self.too_large).map_while(cost);
        let room = job.memory.saturating_sub(self.bytes());
        let chosen =
            sizes.take_while(|(_, cost)| cost.effort <= effort && cost.bytes <= room).last();
        let Some((size, cost)) = chosen else { return Ok(0) };
        match Patterns::new(&self.space, self.tiles, size, job) {
            Ok(patterns) => {
                self.proof.change_tables(patterns.estimate(&self.space, self.tiles));
                (self.patterns, self.last_width) = (patterns, 0);
            }
            Err(Limit::Memory) => self.too_large = size,
            Err(limit) => return Err(limit),
        }
        Ok(cost.effort)
    }

    /// Looks for a shorter solution with about `effort` on each thread. Returns what one spent.
    fn shorten(&mut self, effort: u64, job: &Job) -> u64 {
        let threads = job.budget.threads as u64;
        let job = Job { memory: job.memory / threads, ..*job };
        if self.has_beam_won {
            return self.run_beams(effort, &job);
        }
        let share = if self.tiles.len() <= BEAM_CELLS { effort / 8 * 5 } else { effort / 4 };
        let mut spent = self.run_beams(share, &job);
        if !self.has_beam_won {
            spent += self.run_stages((effort - share) / 3 * 2, &job);
        }
        if !self.has_beam_won && !self.is_proven() {
            let left = effort.saturating_sub(spent).max(effort / 8);
            spent += self.run_windows(left.saturating_mul(threads), &job) / threads;
        }
        spent
    }

    /// The widest beam of this `depth` that fits in the job's memory, and no wider than `wanted`.
    fn fitting_width(&self, wanted: u64, depth: u32, job: &Job) -> u64 {
        wanted.min(job.memory / 2 / Beam::bytes_per_width(&self.space, depth)).min(WIDEST)
    }

    fn run_beams(&mut self, effort: u64, job: &Job) -> u64 {
        let limit = self.length();
        let depth = limit.min(self.lower_bound().saturating_mul(8));
        let width = self.fitting_width(effort / self.effort_per_width, depth, job);
        if width <= self.last_width * 5 / 4 {
            return 0;
        }
        self.last_width = width;
        let can_construct = self.can_construct(effort);
        let Self { space, patterns, tiles, .. } = &*self;
        let runs = job.budget.on_each_thread(|thread| {
            let guide = Homeward::new(space, patterns, thread);
            let (width, allowance) = (width as usize, effort / BEAM_EFFORT * 2);
            let beam = Beam { space, width, allowance, job: *job };
            let mut run = beam.run(&guide, tiles, limit);
            let finisher = Beam { width: width.div_ceil(4), allowance: allowance / 8, ..beam };
            let closest = run.closest.take().filter(|_| can_construct);
            let finished = closest.map(|first| stages::finish(&finisher, tiles, first, thread));
            (run, finished.unwrap_or_default())
        });
        let (runs, finished): (Vec<_>, Vec<_>) = runs.into_iter().unzip();
        let finishing = finished.iter().map(|run| run.work * STAGE_EFFORT).max().unwrap_or(0);
        let spent = runs.iter().map(|run| run.work * BEAM_EFFORT).max().unwrap_or(0);
        self.has_beam_won |= runs.iter().any(|run| run.path.is_some());
        // A beam that is lost wanders for as long as it may, which says nothing of the depth needed.
        let most = if self.has_beam_won { u64::MAX } else { self.effort_per_width * 5 / 4 };
        self.effort_per_width = (spent / width).clamp(self.effort_per_width.div_ceil(2), most);
        runs.into_iter().chain(finished).for_each(|run| self.offer(run));
        spent + finishing
    }

    /// Whether `effort` covers several constructions, which no clock interrupts.
    fn can_construct(&self, effort: u64) -> bool {
        effort >= 32 * self.constructed
    }

    fn run_stages(&mut self, effort: u64, job: &Job) -> u64 {
        let Self { space, tiles, stages, .. } = &*self;
        let steps =
            placed(tiles).map(|(tile, cell)| u64::from(space.steps(tile, cell))).sum::<u64>();
        let branches = 2 * space.blanks.min(2 * (tiles.len() - space.blanks)) as u64;
        let width = self.fitting_width(effort / (3 * steps * branches * STAGE_EFFORT), 256, job);
        if width <= self.last_staged_width * 5 / 4 || !self.can_construct(effort) {
            return 0;
        }
        let allowance = effort / STAGE_EFFORT * 2;
        let beam = Beam { space, width: width as usize, allowance, job: *job };
        let runs = job.budget.on_each_thread(|thread| stages.run(&beam, tiles, thread));
        self.last_staged_width = width;
        let spent = runs.iter().map(|run| run.work * STAGE_EFFORT).max().unwrap_or(0);
        runs.into_iter().for_each(|run| self.offer(run));
        spent
    }

    fn run_windows(&mut self, effort: u64, job: &Job) -> u64 {
        let per_move = effort / BEAM_EFFORT / u64::from(self.length()) / self.space.blanks as u64;
        let length = 8 * (per_move as f64).cbrt() as u32;
        let width = self.fitting_width(per_move, length, job);
        if width < 2 {
            return 0;
        }
        let beam = Beam { space: &self.space, width: width as usize, allowance: effort, job: *job };
        let run = windows::shorten(&beam, self.tiles, &self.best, length as usize);
        let spent = run.work * BEAM_EFFORT;
        self.offer(run);
        spent
    }

    fn offer(&mut self, run: Run) {
        self.beam_nodes += run.nodes;
        if let Some(path) = run.path.filter(|path| path.len() < self.best.len()) {
            self.best = path;
        }
    }
}
