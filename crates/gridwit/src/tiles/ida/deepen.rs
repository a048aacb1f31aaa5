//! Iterative deepening: one iteration for each bound, on as many threads as it is worth.
//!
//! Nothing read from a table is believed until the search ends and the table is still intact. A
//! stored table can also be wrong under a valid checksum, so a search that goes as no true table
//! would let it has its tables audited, and starts again if they fail.

use std::mem::take;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::engine::{CountNodes, Engine, Path, Problem};
use super::strategy::{Ran, Runner, Strategist};
use super::subtrees;
use super::upgrade::{LoadedLevel, UpgradePolicy};
use crate::runtime::{Budget, Instant, Stopped, WorkQueue, lock};
use crate::tiles::Metric;
use crate::tiles::job::{Job, Outcome};
use crate::{Direction, Progress};

/// An iteration is spread over threads once the one before it took this many nodes.
const NODES_WORTH_THREADS: u64 = 20_000;
/// Subtrees differ wildly in size, so each thread needs many for all to finish together.
const SUBTREES_PER_THREAD: usize = 512;
/// A smaller subtree costs more to set up than to search.
const NODES_PER_SUBTREE: u64 = 2000;
/// A probe of more nodes would take too much memory, so the tree is shared among several.
const NODES_PER_PROBE: u64 = if cfg!(test) { 5000 } else { 25_000_000 };
/// Nodes between two looks at the clock.
const NODES_PER_CHECK: u64 = 1024;
/// Looks at the clock between two at the tables' files.
const CHECKS_PER_INSPECTION: u64 = 256;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// Stored tables are audited once one search has cost this many times their build.
const BUILDS_PER_AUDIT: u32 = 8;
/// No board that has tables is this many single moves, or multi moves, a cell from its goal.
const ABSURD_MOVES_PER_CELL: [usize; 2] = [20, 5];

/// What is known of a problem that is one subtree of a larger search.
#[derive(Default)]
pub(crate) struct Constraints {
    /// First steps that lead back out of the subtree. Solutions that begin so may be missed.
    pub(crate) barred: Vec<Direction>,
    /// The nodes that the larger search's last iteration took here.
    pub(crate) last_iteration: u64,
}

/// Raises `outcome`'s lower bound until it meets `limit` or the outcome's solution, or the job must
/// stop, or there is a shortest solution to return. `policy` looks the problem's up in the store.
pub(crate) fn search<P: Problem>(
    problem: &P,
    policy: impl Fn() -> Arc<UpgradePolicy<P>>,
    constraints: &Constraints,
    job: &Job,
    limit: u32,
    outcome: &mut Outcome,
) -> Option<Path> {
    let spent = &Spent::new(outcome.nodes);
    let mut held = policy();
    loop {
        let start = Instant::now();
        let level = &*held.upgrade(job.store, &job.budget);
        outcome.table_time += start.elapsed();
        let (engine, proven) = (&*level.heuristic.engine(problem), outcome.lower_bound);
        let audit_at = Deepening::audit_at(level, spent).into();
        let deepening =
            Deepening { problem, engine, policy: &held, level, job, constraints, spent, audit_at };
        let result = deepening.run(outcome, limit);
        outcome.nodes = spent.nodes.load(Relaxed);
        if !level.is_intact() {
            outcome.lower_bound = proven;
            job.store.unload_changed(&job.budget);
            held = policy();
        } else if let Ok(found) = result {
            return found;
        }
        spent.check(job).ok()?;
    }
}

/// What a search has spent, on all its levels.
struct Spent {
    start: Instant,
    /// The present iteration's bound, and the length of the best solution known.
    standing: Mutex<(u32, Option<u32>)>,
    nodes: AtomicU64,
    /// Nominal nanoseconds.
    effort: AtomicU64,
    /// Report intervals that had passed at the last report.
    reported: AtomicU64,
}

impl Spent {
    fn new(nodes: u64) -> Self {
        let (standing, effort, reported) = Default::default();
        Self { start: Instant::now(), standing, nodes: nodes.into(), effort, reported }
    }

    /// Fails once the job must stop.
    fn check(&self, job: &Job) -> Result<(), Stopped> {
        let spent = Duration::from_nanos(self.effort.load(Relaxed));
        if job.effort.is_some_and(|most| spent >= most) { Err(Stopped) } else { job.budget.check() }
    }

    fn report(&self, job: &Job) {
        let elapsed = self.start.elapsed();
        let intervals = (elapsed.as_millis() / REPORT_INTERVAL.as_millis()) as u64;
        if self.reported.fetch_max(intervals, Relaxed) < intervals {
            let ((lower_bound, best), nodes) = (*lock(&self.standing), self.nodes.load(Relaxed));
            job.budget.control.report(|| Progress::Search { lower_bound, best, nodes, elapsed });
        }
    }
}

/// The search of one problem on one level. It is also [`Stopped`] to change level.
struct Deepening<'a, P> {
    problem: &'a P,
    engine: &'a dyn Engine,
    policy: &'a UpgradePolicy<P>,
    level: &'a LoadedLevel<P>,
    job: &'a Job<'a>,
    constraints: &'a Constraints,
    spent: &'a Spent,
    /// The effort at which to audit the tables.
    audit_at: AtomicU64,
}

impl<P: Problem> Deepening<'_, P> {
    /// Iterates until there is a solution, or the lower bound reaches `limit` or the known one.
    fn run(&self, outcome: &mut Outcome, limit: u32) -> Result<Option<Path>, Stopped> {
        let held: u64 = self.level.tables.iter().map(|(_, table)| table.len() as u64).sum();
        let memory = self.job.store.memory_limit().saturating_sub(held);
        // Boards that are searched side by side share it, as they share the threads.
        let memory =
            memory * self.job.fair_budget().threads as u64 / self.job.budget.threads as u64;
        let (heuristic, may_turn) = (&*self.level.heuristic, self.constraints.barred.is_empty());
        let mut strategist =
            Strategist::new(heuristic, self.problem, self.engine, may_turn, memory);
        let (estimate, metric) = (self.engine.estimate(), self.job.metric);
        let stride = if metric == Metric::Single && self.problem.has_parity() { 2 } else { 1 };
        let absurd = (self.problem.cells() * ABSURD_MOVES_PER_CELL[metric as usize]) as u32;
        let proven = outcome.lower_bound;
        let mut bound = estimate + proven.saturating_sub(estimate).next_multiple_of(stride);
        // After a change of tables the iterations start high, and the first may be long.
        let guess = if bound > estimate + 4 { NODES_WORTH_THREADS } else { 0 };
        let mut last = guess.max(self.constraints.last_iteration);
        loop {
            outcome.lower_bound = bound;
            let best = outcome.length(metric);
            // A bound above the known solution's length is false too.
            if bound > best.unwrap_or(u32::MAX).min(absurd) && !self.audit() {
                break;
            } else if bound >= best.map_or(limit, |best| best.min(limit)) {
                return Ok(None);
            }
            self.job.budget.check()?;
            *lock(&self.spent.standing) = (bound, best);
            let (mut found, probed) = strategist.probe(self, bound, last)?;
            outcome.prefers_backward = strategist.prefers_backward();
            if found.is_none() {
                if self.take_interlude(outcome) {
                    continue;
                }
                (found, last) = strategist.exhaust(self, bound, last)?;
            }
            let is_true =
                |path: &Path| metric.length(path) == bound && self.problem.is_solved_by(path);
            match found {
                Some(path) if is_true(&path) || self.audit() => return Ok(Some(path)),
                Some(_) => break,
                None => (last, bound) = (probed + last, bound + stride),
            }
        }
        // The tables failed their audit, so nothing that they showed stands.
        outcome.lower_bound = proven;
        Ok(None)
    }

    /// Gives the job's interlude its turn, and says whether its solution has met the lower bound.
    fn take_interlude(&self, outcome: &mut Outcome) -> bool {
        let Some(interlude) = self.job.interlude else { return false };
        outcome.nodes = self.spent.nodes.load(Relaxed);
        interlude(outcome);
        self.spent.nodes.store(outcome.nodes, Relaxed);
        lock(&self.spent.standing).1 = outcome.length(self.job.metric);
        outcome.is_proven(self.job.metric)
    }

    /// The threads for an iteration after one of `last` nodes, and the subtrees for them to share,
    /// or for so many `probes` if those are more.
    fn share(
        &self,
        engine: &dyn Engine,
        bound: u32,
        last: u64,
        probes: usize,
    ) -> Result<(Budget<'_>, Vec<Path>), Stopped> {
        let most_threads = if last < NODES_WORTH_THREADS { 1 } else { usize::MAX };
        let budget = self.job.fair_budget().with_threads(most_threads);
        let mut prefixes = self.roots(bound);
        if budget.threads > 1 || probes > 1 {
            let most = budget.threads * SUBTREES_PER_THREAD;
            let wanted = (last / NODES_PER_SUBTREE).min(most as u64) as usize;
            prefixes = subtrees::split(engine, prefixes, bound, wanted, self.job)?;
        }
        Ok((budget, prefixes))
    }

    /// Has every thread `work` until it ends, finds a solution or is stopped.
    fn on_each_thread(
        &self,
        budget: &Budget,
        work: impl Fn(usize, &mut CountNodes, &Ending) -> Result<(), Option<Path>> + Sync,
    ) -> Ran {
        let (ending, before) = (&Ending::default(), self.spent.nodes.load(Relaxed));
        let results = budget.on_each_thread(|thread| {
            let mut counter = NodeCounter { deepening: self, ending, unreported: 0, checks: 0 };
            work(thread, &mut |nodes| counter.add(nodes), ending)
        });
        // A solution counts whatever became of the other threads; "none" only if all finished.
        let found = results.into_iter().find_map(|result| result.err().flatten());
        if found.is_none() && ending.has_come() {
            return Err(Stopped);
        }
        Ok((found, self.spent.nodes.load(Relaxed) - before))
    }

    /// The fewest prefixes whose subtrees make up the tree.
    fn roots(&self, bound: u32) -> Vec<Path> {
        // A prefix may not be a whole solution.
        if self.constraints.barred.is_empty() || bound < 2 {
            return vec![Path::new()];
        }
        let mut roots = self.engine.branches(&[], bound);
        roots.retain(|root| !self.constraints.barred.contains(&root[0]));
        roots
    }

    fn audit_at(level: &LoadedLevel<P>, spent: &Spent) -> u64 {
        let unverified = level.tables.iter().filter(|(_, table)| !table.is_verified());
        let cost: Duration = unverified.map(|(spec, _)| spec.build_time()).sum();
        spent.effort.load(Relaxed) + (cost * BUILDS_PER_AUDIT).as_nanos() as u64
    }

    /// Has each table that this process did not build compared with a fresh build, and says whether
    /// all are now known to be right.
    fn audit(&self) -> bool {
        self.level.tables.iter().all(|(spec, table)| {
            if !table.is_verified() && table.is_intact() {
                _ = self.job.store.audit(&**spec, table, &self.job.fair_budget());
            }
            table.is_verified() && table.is_intact()
        })
    }
}

impl<P: Problem> Runner for Deepening<'_, P> {
    fn probe(&self, engine: &dyn Engine, bound: u32, last: u64, nodes: u64) -> Ran {
        if !engine.has_probe(bound, nodes) {
            return Ok((None, 0));
        }
        let probes = nodes.div_ceil(NODES_PER_PROBE) as usize;
        let (budget, prefixes) = self.share(engine, bound, last, probes)?;
        let probes = probes.next_multiple_of(budget.threads);
        self.on_each_thread(&budget, |thread, count, ending| {
            (thread..probes).step_by(budget.threads).try_for_each(|probe| {
                let own: Vec<_> = prefixes.iter().skip(probe).step_by(probes).collect();
                ending.after(engine.probe(&own, bound, nodes / probes as u64, count))
            })
        })
    }

    fn exhaust(&self, engine: &dyn Engine, bound: u32, last: u64) -> Ran {
        let (budget, prefixes) = self.share(engine, bound, last, 0)?;
        let queue = (budget.threads > 1).then(|| WorkQueue::new(prefixes.iter().cloned()));
        self.on_each_thread(&budget, |_, count, ending| match &queue {
            None => prefixes
                .iter()
                .try_for_each(|at| ending.after(engine.explore(at, bound, count, None))),
            Some(queue) => queue
                .work(|at, handoff| ending.after(engine.explore(&at, bound, count, Some(handoff)))),
        })
    }
}

/// Set once any thread has a reason to end an iteration.
#[derive(Default)]
struct Ending(AtomicBool);

impl Ending {
    fn has_come(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Fails with the solution in `result`, or with none if that was stopped.
    fn after(&self, result: Result<Option<Path>, Stopped>) -> Result<(), Option<Path>> {
        let Some(end) = result.transpose() else { return Ok(()) };
        self.0.store(true, Relaxed);
        Err(end.ok())
    }
}

/// One thread's count of nodes in one iteration.
struct NodeCounter<'a, P: Problem> {
    deepening: &'a Deepening<'a, P>,
    ending: &'a Ending,
    unreported: u64,
    checks: u64,
}

impl<P: Problem> NodeCounter<'_, P> {
    fn add(&mut self, nodes: u64) -> Result<(), Stopped> {
        self.unreported += nodes;
        if self.unreported < NODES_PER_CHECK {
            return Ok(());
        }
        let Deepening { level, job, spent, audit_at, .. } = self.deepening;
        // With a deadline the search ends anyway.
        if job.budget.deadline.is_none()
            && spent.effort.load(Relaxed) >= audit_at.load(Relaxed)
            && audit_at.swap(u64::MAX, Relaxed) != u64::MAX
        {
            self.deepening.audit();
        }
        self.checks += 1;
        let is_faulty = self.checks.is_multiple_of(CHECKS_PER_INSPECTION) && !level.is_intact();
        let must_end = self.hand_in() || is_faulty || spent.check(job).is_err();
        if must_end || self.ending.has_come() { Err(Stopped) } else { Ok(()) }
    }

    /// Adds this thread's nodes to the totals, and says whether they earned stronger tables.
    fn hand_in(&mut self) -> bool {
        let Deepening { policy, level, job, spent, .. } = self.deepening;
        let nodes = take(&mut self.unreported);
        let effort = nodes * level.heuristic.nanoseconds_per_node();
        spent.nodes.fetch_add(nodes, Relaxed);
        spent.effort.fetch_add(effort, Relaxed);
        spent.report(job);
        policy.spend(level, effort, job.store, &job.budget)
    }
}

impl<P: Problem> Drop for NodeCounter<'_, P> {
    fn drop(&mut self) {
        self.hand_in();
    }
}
