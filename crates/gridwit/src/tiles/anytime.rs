//! Anytime search: the best answer that the time allows.
//!
//! A first answer comes row by row. Then rounds of ever wider [`suboptimal`] attempts, one a thread,
//! alternate with spells of the [`optimal`] search wherever a proof looks within reach. Once wider
//! attempts no longer pay, the proof takes over. That is early on boards of up to 25 cells, and when
//! a proof is asked for. Attempts then go on between its iterations, at a small share of their cost:
//! one that finds a shortest solution spares the last iteration, which is by far the longest.

#[cfg(test)]
mod tests;

use std::sync::Mutex;
use std::time::Duration;

use super::job::{Job, Outcome};
use super::puzzle::Puzzle;
use super::suboptimal::{self, Plan};
use super::{Metric, heuristics, optimal};
use crate::Progress;
use crate::runtime::Instant;
use crate::runtime::lock;
use crate::runtime::memory::Reservation;

/// The greatest effort of the first round, a few milliseconds, and of the second, a blink.
const ROUNDS: [u64; 2] = [25_000, 3_000_000];
/// The only round's, where a proof is wanted and there are tables: it may be over within a blink.
const ROUND_BEFORE_TABLES: u64 = 200_000;
/// During a proof, an attempt is made once the nodes so far are this many times its effort: up to a
/// blink's, and beyond.
const NODES_PER_EFFORT: [u64; 2] = [4, 16];
/// Near the goal, and on boards of up to 25 cells, a proof is worth more than effort past this.
const AMPLE_EFFORT: u64 = 16_000_000;
/// A proof looks within reach if the bound in slides is no higher than this,
const NEAR_GOAL: u32 = 60;
/// or if the bound is no farther than this from the answer.
const NEAR_BOUND: u32 = 20;
/// The longest spell of proof before each round. The iteration that it ends in is lost.
const SPELLS: [Duration; 3] =
    [Duration::from_millis(20), Duration::from_millis(50), Duration::from_millis(500)];
/// IDA* gets this long even where a proof looks far: the heuristic is sometimes exact.
const SHORTEST_SPELL: Duration = Duration::from_millis(1);
/// Above this bound it gets no time until the attempts are over.
const HIGHEST_BOUND_TRIED: u32 = 2_000;
/// Time kept back for each move, to replay the answer.
const REPLAY: Duration = Duration::from_nanos(6);

/// Improves `outcome` for a solvable puzzle of at least 2x2 until it is proven or the job must
/// stop. With `wants_proof`, the proof matters more than the length reached on the way.
pub(super) fn solve(puzzle: &Puzzle, job: &Job, wants_proof: bool, outcome: &mut Outcome) {
    let start = Instant::now();
    let path = suboptimal::first(puzzle, job.metric);
    let mut job = *job;
    if let Some(left) = job.budget.remaining() {
        job.budget = job.budget.within(left.saturating_sub(REPLAY * path.len() as u32));
    }
    outcome.path = Some(path);
    outcome.lower_bound = outcome.lower_bound.max(heuristics::lower_bound(puzzle, job.metric));
    // A bound in pushes says little about how far the board is from its goal.
    let near_goal = heuristics::lower_bound(puzzle, Metric::Single) <= NEAR_GOAL;
    let search = Anytime { puzzle, job, start, near_goal };
    search.report(outcome);

    let efforts: &[u64] = match (wants_proof, puzzle.shape.cells() <= 25) {
        (true, true) => &[ROUND_BEFORE_TABLES],
        (true, false) => &ROUNDS,
        (false, has_tables) if has_tables || near_goal => &[ROUNDS[0], ROUNDS[1], AMPLE_EFFORT],
        (false, _) => &[ROUNDS[0], ROUNDS[1], u64::MAX],
    };
    let last_effort = efforts[efforts.len() - 1];
    let plans = Plan::series(puzzle.shape, job.metric);
    let mut done = 0;
    for (spell, &effort) in SPELLS.into_iter().zip(efforts) {
        search.try_proof(spell, outcome);
        // Waiting for a round's last attempt idles threads, so a board that has no hope of a
        // proof goes through all its attempts at once.
        let effort = if outcome.lower_bound > HIGHEST_BOUND_TRIED { last_effort } else { effort };
        // However large the board, it gets some attempt before a proof takes over.
        let end = plans.partition_point(|plan| plan.effort <= effort).max(done).max(2);
        search.attempt(&plans[done..end], outcome);
        done = end;
    }
    let left = Mutex::new(&plans[done..]);
    let interlude = |outcome: &mut Outcome| {
        let mut left = lock(&left);
        let [small, large] = NODES_PER_EFFORT.map(|ratio| outcome.nodes / ratio);
        let due = left.partition_point(|plan| plan.effort <= small.min(ROUNDS[1]).max(large));
        search.attempt(&left[..due], outcome);
        *left = &left[due..];
    };
    if search.is_open(outcome) {
        optimal::search(puzzle, &Job { interlude: Some(&interlude), ..job }, outcome);
    }
}

struct Anytime<'a> {
    puzzle: &'a Puzzle,
    job: Job<'a>,
    start: Instant,
    near_goal: bool,
}

/// What the threads of one round share.
struct Round<'a> {
    waiting: &'a [Plan],
    free_bytes: u64,
    outcome: &'a mut Outcome,
}

impl Anytime<'_> {
    /// Whether there is anything left to do, and time to do it.
    fn is_open(&self, outcome: &Outcome) -> bool {
        !outcome.is_proven(self.job.metric) && self.job.budget.check().is_ok()
    }

    /// Gives the proof a spell of at most `longest`, and at most a tenth of the time left.
    fn try_proof(&self, longest: Duration, outcome: &mut Outcome) {
        let bound = outcome.lower_bound;
        if bound > HIGHEST_BOUND_TRIED || !self.is_open(outcome) {
            return;
        }
        let gap = outcome.length(self.job.metric).map_or(u32::MAX, |length| length - bound);
        let spell = if self.near_goal || gap <= NEAR_BOUND { longest } else { SHORTEST_SPELL };
        // Without a time limit no clock has a say, so that one thread repeats exactly.
        let job = match self.job.budget.remaining() {
            Some(left) => Job { budget: self.job.budget.within(spell.min(left / 10)), ..self.job },
            None => Job { effort: Some(spell), ..self.job },
        };
        optimal::search(self.puzzle, &job, outcome);
    }

    /// Makes the attempts in order, as many at once as threads and memory allow.
    fn attempt(&self, plans: &[Plan], outcome: &mut Outcome) {
        if plans.is_empty() || !self.is_open(outcome) {
            return;
        }
        let budget = self.job.fair_budget().with_threads(plans.len());
        let round = Mutex::new(Round { waiting: plans, free_bytes: suboptimal::MEMORY, outcome });
        budget.on_each_thread(|_| {
            while let Some((plan, _memory)) = self.take(&round) {
                let (metric, mut nodes) = (self.job.metric, 0);
                let found = suboptimal::attempt(self.puzzle, &plan, metric, &budget, &mut nodes);
                let round = &mut *lock(&round);
                round.free_bytes += plan.bytes;
                round.outcome.nodes += nodes;
                if let Ok(path) = found
                    && round.outcome.length(metric).is_none_or(|best| metric.length(&path) < best)
                {
                    round.outcome.path = Some(path);
                }
                self.report(round.outcome);
            }
        });
    }

    /// The next attempt, if its memory is free. If not, the thread that frees it will take it.
    fn take(&self, round: &Mutex<Round>) -> Option<(Plan, Reservation)> {
        let mut round = lock(round);
        let (&plan, rest) = round.waiting.split_first().filter(|_| self.is_open(round.outcome))?;
        let memory = Reservation::for_heap(plan.bytes).ok()?;
        round.free_bytes = round.free_bytes.checked_sub(plan.bytes)?;
        round.waiting = rest;
        Some((plan, memory))
    }

    fn report(&self, outcome: &Outcome) {
        self.job.budget.control.report(|| Progress::Search {
            lower_bound: outcome.lower_bound,
            best: outcome.length(self.job.metric),
            nodes: outcome.nodes,
            elapsed: self.start.elapsed(),
        });
    }
}
