//! The public solver: its options, and the way in to every operation.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use super::solve::Settings;
use super::{
    Answer, Board, Census, Check, Error, Finding, Goal, Hints, Letters, Metric, Moves, Phasing,
    Review, Scrambles, Solutions, Split, Subtree, TableError, TableFault, TableInfo, Tables, all,
    census,
};
use crate::runtime::batch;
use crate::{Control, Shape};

/// Solves sliding puzzles. It is cheap to clone, and may be shared between threads.
///
/// Boards of up to 16 cells (in the multi metric, up to 12 cells and 4x4) are proven shortest.
/// Others get the best answer found in 5 seconds, sooner once it is proven.
///
/// ```
/// use gridwit::Shape;
/// use gridwit::tiles::{Board, Solver};
///
/// let board = Board::new(Shape::new(2, 3)?, [4, 1, 2, 5, 0, 3])?;
/// let answer = Solver::new().solve(&board)?;
/// assert_eq!(answer.length(), Some(5));
/// assert!(answer.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(super) settings: Settings,
}

impl Solver {
    /// A solver for the goal `last` in single moves, on every core, with the default [`Tables`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets where the tiles belong.
    #[must_use]
    pub fn goal(self, goal: Goal) -> Self {
        Self { settings: Settings { goal, ..self.settings } }
    }

    /// Sets what counts as one move.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { settings: Settings { metric, ..self.settings } }
    }

    /// Sets whose direction moves name, where they are serialised or put in alphabetical order.
    #[must_use]
    pub fn letters(self, letters: Letters) -> Self {
        Self { settings: Settings { letters, ..self.settings } }
    }

    /// Sets whether to go on, on a board of any size, until the answer is proven shortest. A time
    /// limit or a cancellation still ends the search: see [`Answer::is_optimal`].
    #[must_use]
    pub fn optimal(self, optimal: bool) -> Self {
        Self { settings: Settings { optimal, ..self.settings } }
    }

    /// Sets the time for each board, after which the best answer so far is given. A first answer
    /// is always completed.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { settings: Settings { time_limit: Some(limit), ..self.settings } }
    }

    /// Sets the number of threads; 0, the default, is every core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { settings: Settings { threads, ..self.settings } }
    }

    /// Sets where tables are kept, and how much memory they may take.
    #[must_use]
    pub fn tables(self, tables: Tables) -> Self {
        Self { settings: Settings { tables, ..self.settings } }
    }

    /// Sets the handle that watches and cancels the work. A cancelled search gives the best answer
    /// that it has.
    #[must_use]
    pub fn control(self, control: Control) -> Self {
        Self { settings: Settings { control, ..self.settings } }
    }

    /// Finds a solution of `board`, or the reason that it has none.
    pub fn solve(&self, board: &Board) -> Result<Answer, Error> {
        self.settings.solve(board)
    }

    /// Runs `work` on each item, on all of this solver's threads, and hands the results to `emit`
    /// in the items' order, each as soon as those before it are done. Memory stays bounded however
    /// many items there are.
    ///
    /// `work` gets a solver that shares the threads fairly: small boards run side by side, and a
    /// large or a last one has them all. The batch ends early when `emit` breaks or the solver's
    /// [`Control`] is cancelled; every item already taken is still emitted unless
    /// `emit` broke. Items are taken several at a time only as far as the iterator's
    /// [`size_hint`](Iterator::size_hint) promises them, so one that waits for input holds no
    /// result back.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use gridwit::Shape;
    /// use gridwit::tiles::{Board, Solver};
    ///
    /// let shape = Shape::new(2, 3)?;
    /// let boards = [Board::new(shape, [1, 2, 3, 4, 0, 5])?, Board::new(shape, [1, 2, 3, 5, 4, 0])?];
    /// let mut lengths = Vec::new();
    /// Solver::new().batch(&boards, Solver::solve, |answer| {
    ///     lengths.push(answer.map(|answer| answer.length()));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(lengths, [Ok(Some(1)), Ok(None)]);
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

    /// Lists the shortest solutions of `board`, or the first `most` of them, in alphabetical order
    /// of this solver's [`letters`](Self::letters).
    ///
    /// It works until the length is proven, whatever the board's size. If the time limit or a
    /// cancellation comes first it fails with [`Error::Stopped`]; later, they cut the list short.
    ///
    /// ```
    /// use gridwit::Shape;
    /// use gridwit::tiles::{Board, Letters, Solver};
    ///
    /// let board = Board::new(Shape::new(2, 2)?, [0, 3, 2, 1])?;
    /// let all = Solver::new().all(&board, None)?;
    /// let spelled: Vec<_> = all.solutions().iter().map(|moves| moves.spell(Letters::Tile)).collect();
    /// assert_eq!(spelled, ["LURDLU", "ULDRUL"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all(&self, board: &Board, most: Option<usize>) -> Result<Solutions, Error> {
        Solutions::new(&self.settings, board, most)
    }

    /// Like [`all`](Self::all), but shows each solution to `visit` as it is found, until that
    /// breaks. It fails with [`Error::Stopped`] whenever time or a cancellation ends it early.
    pub fn each_shortest(
        &self,
        board: &Board,
        mut visit: impl FnMut(&Moves) -> ControlFlow<()>,
    ) -> Result<Answer, Error> {
        let (answer, ending) = all::enumerate(&self.settings, board, &mut visit)?;
        Ok(ending.map(|()| answer)?)
    }

    /// Lists each legal move from `board` with the distance after it. The time that
    /// [`solve`](Self::solve) would have for the board is shared between all its moves.
    ///
    /// ```
    /// use gridwit::Shape;
    /// use gridwit::tiles::{Board, Solver};
    ///
    /// let board = Board::new(Shape::new(2, 3)?, [4, 1, 2, 5, 0, 3])?;
    /// let hints = Solver::new().hint(&board)?;
    /// let best = &hints.hints()[0];
    /// assert_eq!((best.tile(), best.distance()), (5, Some(4)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, board: &Board) -> Result<Hints, Error> {
        Hints::new(&self.settings, board)
    }

    /// Replays `moves` on `board`. If they solve it and this solver is set to
    /// [`optimal`](Self::optimal), it also finds out how far from shortest they are.
    ///
    /// ```
    /// use gridwit::Direction::{Left, Right};
    /// use gridwit::Shape;
    /// use gridwit::tiles::{Board, Letters, Moves, Solver};
    ///
    /// let board = Board::new(Shape::new(2, 3)?, [1, 2, 3, 4, 0, 5])?;
    /// let moves = Moves::new([Right, Left, Left], Letters::Tile);
    /// let check = Solver::new().optimal(true).check(&board, &moves)?;
    /// assert!(check.solves());
    /// assert_eq!(check.excess(), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, board: &Board, moves: &Moves) -> Result<Check, Error> {
        Check::new(&self.settings, board, moves)
    }

    /// Like [`check`](Self::check), but also looks for the board's distance and for the distance
    /// that remains, whether or not the moves solve it.
    ///
    /// They are proven wherever [`solve`](Self::solve) proves unasked. On a larger board the two
    /// share the time limit: by default 0.1 seconds, or 5 if this solver is set to
    /// [`optimal`](Self::optimal). Moves that solve it are then compared as `check` does.
    ///
    /// ```
    /// use gridwit::tiles::{Letters, Moves, Solver};
    ///
    /// let board = "4 1 2/5 0 3".parse()?;
    /// let check = Solver::new().grade(&board, &Moves::parse("RDL", &board, Letters::Tile)?)?;
    /// assert_eq!((check.solves(), check.shortest(), check.remaining()), (false, Some(5), Some(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(&self, board: &Board, moves: &Moves) -> Result<Check, Error> {
        Check::graded(&self.settings, board, moves)
    }

    /// Finds the distance before and after each of `moves`, those that lost ground, and how each
    /// phase compares with the shortest way to finish it. The time that [`solve`](Self::solve)
    /// would have for the board is shared between all these; what it leaves unproven has bounds.
    ///
    /// ```
    /// use gridwit::tiles::{Letters, Moves, Phasing, Solver};
    ///
    /// let board = "4 1 2/5 0 3".parse()?;
    /// let moves = Moves::parse("LRRDLLU", &board, Letters::Tile)?;
    /// let review = Solver::new().review(&board, &moves, Phasing::Rows)?;
    /// let [loss] = review.losses() else { panic!("only one move was wrong") };
    /// assert_eq!((loss.number(), loss.tile(), loss.better_tile()), (1, 3, Some(5)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&self, board: &Board, moves: &Moves, phasing: Phasing) -> Result<Review, Error> {
        Review::new(&self.settings, board, moves, phasing)
    }

    /// Counts the boards at each distance from the goal, by a complete breadth-first search. The
    /// shape may have up to 12 cells or be one row or column, and the goal must be ordinary.
    ///
    /// ```
    /// use gridwit::{Shape, tiles::Solver};
    ///
    /// let census = Solver::new().census(Shape::new(2, 2)?)?;
    /// assert_eq!(census.counts(), [1, 2, 2, 2, 2, 2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn census(&self, shape: Shape) -> Result<Census, Error> {
        Census::new(&self.settings, shape)
    }

    /// Shows `visit` each board that a [`census`](Self::census) counts, with its distance, the
    /// nearest first, until that breaks.
    pub fn each_board(
        &self,
        shape: Shape,
        mut visit: impl FnMut(&Board, u32) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        census::list(&self.settings, shape, &mut visit)
    }

    /// Endless random boards of `shape` that can reach the goal: any such board with equal chance, or with
    /// `distance`, one whose shortest solution is proven to have exactly that length.
    ///
    /// A `seed` gives the same boards on every platform, whatever the tables and threads. Up to 12
    /// cells, with an ordinary goal, every board at the distance is equally likely. Beyond, each is
    /// found by a search that gives up at the time limit, by default 30 seconds.
    ///
    /// ```
    /// use gridwit::{Shape, tiles::Solver};
    ///
    /// let solver = Solver::new();
    /// for board in solver.scrambles(Shape::new(3, 3)?, Some(20), 7)?.take(3) {
    ///     assert_eq!(solver.solve(&board?)?.length(), Some(20));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scrambles(
        &self,
        shape: Shape,
        distance: Option<u32>,
        seed: u64,
    ) -> Result<Scrambles, Error> {
        Scrambles::new(&self.settings, shape, distance, seed)
    }

    /// `count` random boards at each of `distances`, the nearest first, found as by
    /// [`scrambles`](Self::scrambles). There, one seed gives related boards at different distances.
    /// Here they are independent, and those at one distance do not depend on the range.
    ///
    /// ```
    /// use gridwit::{Shape, tiles::Solver};
    ///
    /// let boards = Solver::new().scrambles_by_distance(Shape::new(3, 3)?, 1..=3, 5, 7)?;
    /// assert_eq!(boards.unique().count(), 2 + 4 + 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scrambles_by_distance(
        &self,
        shape: Shape,
        distances: RangeInclusive<u32>,
        count: usize,
        seed: u64,
    ) -> Result<Scrambles, Error> {
        Scrambles::by_distance(&self.settings, shape, distances, count, seed)
    }

    /// Endless random boards of `shape` that cannot reach the goal, each with equal chance.
    pub fn unsolvable_scrambles(&self, shape: Shape, seed: u64) -> Result<Scrambles, Error> {
        Scrambles::unsolvable(&self.settings, shape, seed)
    }

    /// Sets out to prove a shortest solution of `board` in passes of at least `parts` work items,
    /// or fewer while the passes are short. Some 16 parts for each thread keep all busy. The goal
    /// must be [ordinary](super::Goal::is_ordinary).
    pub fn split(&self, board: &Board, parts: usize) -> Result<Split, Error> {
        Split::new(&self.settings, board, parts)
    }

    /// Searches one work item of a [`Split`], for the item's own goal and metric. If the time limit
    /// or a cancellation comes first it fails with [`Error::Stopped`].
    pub fn search_subtree(&self, subtree: &Subtree) -> Result<Finding, Error> {
        Finding::new(&self.settings, subtree)
    }

    /// Builds and saves the strongest tables for boards of `shape`, with this solver's goal and
    /// metric, that fit the [memory](super::Tables::memory) of its store. It lists them; none, if
    /// the shape uses none. Tables that are there already are kept.
    ///
    /// ```
    /// use gridwit::tiles::{Metric, Solver, Tables};
    ///
    /// let tables = Tables::in_memory().memory(10_000_000);
    /// let solver = Solver::new().metric(Metric::Multi).tables(tables.clone());
    /// let built = solver.build_tables("3x4".parse()?)?;
    /// assert_eq!(solver.verify_table(&built[0])?, None);
    /// assert_eq!(tables.clear()?, built);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn build_tables(&self, shape: Shape) -> Result<Vec<TableInfo>, TableError> {
        self.settings.tables.build(
            shape,
            &self.settings.goal,
            self.settings.metric,
            &self.settings.untimed_budget(),
        )
    }

    /// Proves a table of this solver's [store](super::Tables::list) by building it afresh and
    /// comparing every byte, and returns its fault, if it has one. A faulty table is dropped from
    /// the store, so that the next use rebuilds it; one of an unknown kind is left, since another
    /// version may use it.
    pub fn verify_table(&self, table: &TableInfo) -> Result<Option<TableFault>, TableError> {
        self.settings.tables.verify(table, &self.settings.untimed_budget())
    }
}
