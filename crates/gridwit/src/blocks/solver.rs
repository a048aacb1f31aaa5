//! The public solver: its options, and the way in to every operation.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use super::solve::Settings;
use super::{
    Answer, Board, Census, Check, Error, Game, Goal, Hints, Metric, Moves, Rules, Scrambles,
};
use crate::Control;
use crate::runtime::batch;
use crate::tiles::Tables;

/// Solves puzzles of sliding blocks. It is cheap to clone, and may be shared between threads.
///
/// A [`goal`](Self::goal), [`rules`](Self::rules) or [`metric`](Self::metric) that is set holds.
/// The rest come from the [`game`](Self::game). With neither game nor goal, five rows of four with
/// one 2x2 piece are Klotski, and straight cars with a level `A` are Rush Hour. Otherwise the rules
/// are free, and the metric is path, or step for numbered tiles.
///
/// ```
/// use gridwit::blocks::{Metric, Solver};
///
/// let solver = Solver::new().goal("..A/..A".parse()?).metric(Metric::Step);
/// let answer = solver.solve(&"A../A..".parse()?)?;
/// assert_eq!(answer.moves().unwrap().to_string(), "A:R A:R");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    settings: Settings,
}

impl Solver {
    /// A solver that uses every core, and has no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets where pieces must end.
    #[must_use]
    pub fn goal(mut self, goal: Goal) -> Self {
        self.settings.terms.goal = Some(goal);
        self
    }

    /// Sets which ways pieces may slide.
    #[must_use]
    pub fn rules(mut self, rules: Rules) -> Self {
        self.settings.terms.rules = Some(rules);
        self
    }

    /// Sets what counts as one move.
    #[must_use]
    pub fn metric(mut self, metric: Metric) -> Self {
        self.settings.terms.metric = Some(metric);
        self
    }

    /// Sets the game, which gives the goal, rules and metric that are not set themselves.
    #[must_use]
    pub fn game(mut self, game: Game) -> Self {
        self.settings.terms.game = Some(game);
        self
    }

    /// Sets whether to go on until the answer is proven shortest even on numbered tiles, and
    /// whether [`check`](Self::check) looks for a shorter solution. Limits still end a search.
    #[must_use]
    pub fn optimal(mut self, optimal: bool) -> Self {
        self.settings.optimal = optimal;
        self
    }

    /// Sets the time for each board, after which the answer has a bound and the best found.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.settings.time_limit = Some(limit);
        self
    }

    /// Sets the number of threads; 0, the default, is every core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads;
        self
    }

    /// Sets the bytes that one call may take, by default 8 GB. It never takes more than three
    /// quarters of what the system allows the process.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.settings.memory = Some(bytes);
        self
    }

    /// Sets where tables are kept for numbered tiles on a plain rectangle with one blank. Their
    /// limit is this solver's [`memory`](Self::memory).
    #[must_use]
    pub fn tables(mut self, tables: Tables) -> Self {
        self.settings.tables = Some(tables);
        self
    }

    /// Sets the handle that watches and cancels the work. A cancelled search gives what it has.
    #[must_use]
    pub fn control(mut self, control: Control) -> Self {
        self.settings.control = control;
        self
    }

    /// Finds a shortest solution of `board`, or that it has none.
    pub fn solve(&self, board: &Board) -> Result<Answer, Error> {
        self.settings.solve(self.settings.puzzle(board)?)
    }

    /// Runs `work` on each item, on all of this solver's threads, and hands the results to `emit`
    /// in the items' order, as [`tiles::Solver::batch`](crate::tiles::Solver::batch) does. Small
    /// searches run side by side; large ones take turns, each with all the threads.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use gridwit::blocks::{Board, Solver};
    ///
    /// let boards: [Board; 2] = ["AA.B/...B/..../....".parse()?, "AABB/....".parse()?];
    /// let mut lengths = Vec::new();
    /// Solver::new().batch(&boards, Solver::solve, |answer| {
    ///     lengths.push(answer.map(|answer| answer.length()));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(lengths, [Ok(Some(2)), Ok(None)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn batch<I, R>(
        &self,
        items: I,
        work: impl Fn(&Solver, I::Item) -> R + Sync,
        emit: impl FnMut(R) -> ControlFlow<()> + Send,
    ) where
        I: IntoIterator<IntoIter: Send>,
        R: Send,
    {
        let solver = |scheduler, control| Self {
            settings: Settings { batch: Some(scheduler), control, ..self.settings.clone() },
        };
        batch::run(items.into_iter(), &self.settings.untimed_budget(), solver, work, emit);
    }

    /// Lists each legal move from `board` with the distance after it. The time limit is for all.
    pub fn hint(&self, board: &Board) -> Result<Hints, Error> {
        Hints::new(&self.settings, self.settings.puzzle(board)?)
    }

    /// Replays `moves` on `board`. If they solve it and this solver is set to
    /// [`optimal`](Self::optimal), it also finds out how far from shortest they are.
    pub fn check(&self, board: &Board, moves: &Moves) -> Result<Check, Error> {
        Check::new(&self.settings, self.settings.puzzle(board)?, moves)
    }

    /// Counts the positions that `board` can reach, by their distance from the goal.
    ///
    /// ```
    /// let census = gridwit::blocks::Solver::new().census(&"AA...".parse()?)?;
    /// assert_eq!((census.total(), census.counts()), (4, &[1, 3][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn census(&self, board: &Board) -> Result<Census, Error> {
        Census::new(&self.settings, self.settings.puzzle(board)?)
    }

    /// Random levels that `board` can reach, all different, whose shortest solutions are proven to
    /// have a length in `distance`. No piece of a level stands on a gate.
    ///
    /// Where the positions are too many to list, each level is found by a search that gives up at
    /// the time limit, by default 30 seconds. A `seed` gives the same levels on every platform,
    /// whatever the threads.
    pub fn scrambles(
        &self,
        board: &Board,
        distance: RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Scrambles, Error> {
        Scrambles::of_board(&self.settings, self.settings.puzzle(board)?, distance, seed)
    }

    /// Like [`scrambles`](Self::scrambles), for the usual board and pieces of `game`, with its goal
    /// and rules. Each level of Rush Hour is a fresh layout of up to 12 cars and 4 trucks on 6x6.
    pub fn levels(
        &self,
        game: Game,
        distance: RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Scrambles, Error> {
        Scrambles::of_game(&self.settings, game, distance, seed)
    }
}
