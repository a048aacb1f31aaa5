//! The choice of method for one board, and the replay of what it finds. No method calls back here.
//!
//! | board | method |
//! |---|---|
//! | one row or column | the blank walks home |
//! | up to 10 cells | [`small`] |
//! | quick to prove, with no time limit | [`optimal`] |
//! | any other | [`anytime`], which shares the time between good answers and the proof |
//! | a goal with `*` or look-alike tiles | [`partial`](super::partial) |

use std::sync::Arc;
use std::time::Duration;

use super::answer::Verdict;
use super::ida::Problem;
use super::job::{Job, Outcome};
use super::partial::{Method, Relabelled};
use super::puzzle::Puzzle;
use super::{
    Answer, Board, Error, Goal, Letters, Metric, Moves, Tables, Unsolvable, anytime, optimal,
    small, suboptimal,
};
use crate::runtime::batch::Scheduler;
use crate::runtime::{Budget, Instant, thread_count};
use crate::{Control, Direction, Shape};

/// How long a board that is not proven by default is worked on, unless the caller says otherwise.
pub(super) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

/// A solver's options.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub(super) goal: Goal,
    pub(super) metric: Metric,
    pub(super) letters: Letters,
    pub(super) optimal: bool,
    pub(super) time_limit: Option<Duration>,
    /// As requested: 0 is every core.
    pub(super) threads: usize,
    pub(super) control: Control,
    pub(super) tables: Tables,
    /// The other boards under way, when this solver works for a batch.
    pub(super) batch: Option<Arc<Scheduler>>,
}

impl Settings {
    pub(super) fn solve(&self, board: &Board) -> Result<Answer, Error> {
        self.goal.check_fit(board)?;
        if !self.goal.is_ordinary() {
            return self.solve_partial(board);
        }
        let puzzle = Puzzle::towards(board, &self.goal)?;
        if !puzzle.is_solvable() {
            return Ok(self.unsolvable(board, Unsolvable::explain(board, &puzzle)));
        }
        suboptimal::check_room(&puzzle)?;
        self.conclude(board, || self.search(&puzzle), |path| puzzle.is_solved_by(path))
    }

    /// [`solve`](Self::solve) for a goal that is not ordinary, and that the board fits.
    fn solve_partial(&self, board: &Board) -> Result<Answer, Error> {
        let puzzle = Relabelled::new(board, &self.goal.cells(board.shape())?);
        let Some(completion) = puzzle.first_way() else {
            return Ok(self.unsolvable(board, Unsolvable::without_swap(board)));
        };
        let method = puzzle.method();
        if matches!(method, Method::Unprovable) && self.limit_for(board.shape()).is_none() {
            return Err(Error::TooLargeToProve);
        }
        suboptimal::check_room(&completion)?;
        let search = || match &method {
            Method::Line => self.search(&completion),
            Method::Only(only) => self.search(only),
            _ => self.search_partial(&puzzle, &method, &completion),
        };
        self.conclude(board, search, |path| puzzle.is_solved_by(path))
    }

    /// Tries to prove a shortest solution by `method`. Failing that, solves the `completion`.
    fn search_partial(&self, puzzle: &Relabelled, method: &Method, completion: &Puzzle) -> Outcome {
        let (start, limit) = (Instant::now(), self.limit_for(completion.shape));
        let mut job = self.job();
        job.budget = limit.map_or(job.budget, |limit| job.budget.within(limit / 4 * 3));
        let mut outcome = method.prove(puzzle, &job);
        if outcome.path.is_none() {
            let left = limit.unwrap_or_default().saturating_sub(start.elapsed());
            let completed = Self { optimal: false, ..self.within(left) }.search(completion);
            outcome.path = completed.path;
            outcome.lower_bound = outcome.lower_bound.max(puzzle.lower_bound(self.metric));
            outcome.nodes += completed.nodes;
            outcome.table_time += completed.table_time;
        }
        // The way to a completion may meet the goal before its end.
        let cut = |path: Vec<_>| Some(path[..puzzle.steps_to_goal(&path)?].to_vec());
        Outcome { path: outcome.path.and_then(cut), ..outcome }
    }

    /// The same settings with this time limit.
    pub(super) fn within(&self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self.clone() }
    }

    fn unsolvable(&self, board: &Board, why: Unsolvable) -> Answer {
        self.answer(board, Verdict::Unsolvable(why), 0, Duration::ZERO)
    }

    /// Times the `search` of a solvable board, and gives its path only if that `solves` the board.
    pub(super) fn conclude(
        &self,
        board: &Board,
        search: impl FnOnce() -> Outcome,
        solves: impl FnOnce(&[Direction]) -> bool,
    ) -> Result<Answer, Error> {
        // A large board uses every thread well, so a batch's large boards go one at a time.
        let large = !self.proves_by_default(board.shape());
        let _turn = self.batch.as_ref().filter(|_| large).map(|batch| batch.take_turn());
        let start = Instant::now();
        let outcome = search();
        let search_time = start.elapsed().saturating_sub(outcome.table_time);
        let path = outcome.path.filter(|path| solves(path));
        let moves = Moves::from_path(path.ok_or(Error::FailedReplay)?);
        if moves.length(self.metric) < outcome.lower_bound {
            return Err(Error::FailedReplay);
        }
        let verdict = Verdict::Solved { moves, lower_bound: outcome.lower_bound };
        Ok(self.answer(board, verdict, outcome.nodes, search_time))
    }

    fn answer(&self, board: &Board, verdict: Verdict, nodes: u64, search_time: Duration) -> Answer {
        let (goal, metric, letters) = (self.goal.clone(), self.metric, self.letters);
        Answer { board: board.clone(), goal, metric, letters, verdict, nodes, search_time }
    }

    /// Picks the method for a solvable puzzle. The outcome always has a path.
    fn search(&self, puzzle: &Puzzle) -> Outcome {
        if puzzle.shape.is_line() {
            return Outcome::proven(walk_home(puzzle), self.metric);
        }
        if small::covers(puzzle.shape)
            && let Some(path) = small::solve(puzzle, self.metric, &self.tables.store)
        {
            return Outcome::proven(path, self.metric);
        }
        let quick_to_prove = self.proves_by_default(puzzle.shape);
        let mut job = self.job();
        let mut outcome = Outcome::default();
        if quick_to_prove && self.time_limit.is_none() {
            optimal::search(puzzle, &job, &mut outcome);
            if outcome.path.is_some() {
                return outcome;
            }
        } else if !self.optimal && self.time_limit.is_none() {
            job.budget = job.budget.within(DEFAULT_TIME_LIMIT);
        }
        anytime::solve(puzzle, &job, quick_to_prove || self.optimal, &mut outcome);
        outcome
    }

    pub(super) fn untimed_budget(&self) -> Budget<'_> {
        Budget::new(&self.control, thread_count(self.threads))
    }

    /// The means for one board, with the time limit running from now.
    pub(super) fn job(&self) -> Job<'_> {
        let budget = self.untimed_budget();
        Job {
            metric: self.metric,
            store: &self.tables.store,
            budget: self.time_limit.map_or(budget, |limit| budget.within(limit)),
            effort: None,
            boards_under_way: self.batch.as_ref().map(|batch| batch.boards_under_way()),
            interlude: None,
        }
    }

    /// The time for a board of this shape: the caller's limit, or the default where that applies.
    pub(super) fn limit_for(&self, shape: Shape) -> Option<Duration> {
        let unlimited = self.optimal || self.proves_by_default(shape);
        self.time_limit.or((!unlimited).then_some(DEFAULT_TIME_LIMIT))
    }

    /// Whether every board of this shape is quick enough to prove unasked.
    pub(super) fn proves_by_default(&self, shape: Shape) -> bool {
        shape.is_line()
            || match self.metric {
                Metric::Single => shape.cells() <= 16,
                Metric::Multi => shape.cells() <= 12 || (shape.rows(), shape.columns()) == (4, 4),
            }
    }
}

/// On a single row or column the only solution is for the blank to walk home.
fn walk_home(puzzle: &Puzzle) -> Vec<Direction> {
    let forward = if puzzle.shape.rows() == 1 { Direction::Right } else { Direction::Down };
    let home = puzzle.blank_home();
    let direction = if home > puzzle.blank { forward } else { forward.opposite() };
    vec![direction; home.abs_diff(puzzle.blank)]
}
