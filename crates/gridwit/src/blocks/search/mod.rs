//! Searches over the positions of any pieces.
//!
//! | module | its job |
//! |---|---|
//! | [`encoding`], [`window`], [`mirror`] | a position as a key |
//! | [`bitboards`], [`cellwise`] | the keys one move from a key |
//! | [`ledger`], [`set`], [`layer`] | keeping keys |
//! | [`advance`], [`sweep`] | breadth-first search |
//! | [`shortest`], with [`goals`], [`bound`] and [`steps`] | a shortest solution |
//! | [`best_first`], with [`shorten`] | some solution |
//! | [`survey`] | every position |

mod advance;
mod best_first;
mod bitboards;
mod bound;
mod cellwise;
mod encoding;
mod goals;
mod layer;
mod ledger;
mod mirror;
mod mover;
mod set;
mod shorten;
mod shortest;
mod steps;
mod survey;
mod sweep;
#[cfg(test)]
mod tests;
mod window;

use self::advance::Means;
use self::bitboards::{Bitboard, Bitboards};
use self::cellwise::Cellwise;
use self::encoding::{Encoding, Kind};
use self::ledger::Ledger;
use self::mirror::Mirror;
pub(super) use self::survey::{Scope, Survey};
use self::window::Window;
use super::job::{Job, Outcome};
use super::puzzle::Puzzle;
use super::{Board, Error};

/// The words for 1,024 fields of ten bits.
const LONGEST_KEY: usize = 176;

/// A puzzle, made ready for search.
pub(super) struct Space<'a> {
    puzzle: &'a Puzzle,
    encoding: Encoding,
    /// The part of the board that bitboards hold, if they can.
    window: Option<Window>,
}

/// Work that needs the length of a key as a constant.
trait Task {
    type Output;
    /// Whether one key may stand for two mirror images.
    const USES_MIRROR: bool;

    fn run<const N: usize>(self, space: &Space, means: Means<N>) -> Self::Output;
}

impl<'a> Space<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let encoding = Encoding::of_pieces(puzzle);
        let window = Window::new(&encoding, puzzle.board.shape());
        let fits = window.span().len() <= bitboards::MOST_BITS && encoding.words <= 2;
        if fits && encoding.kinds.iter().all(Kind::is_in_one_word) {
            Self { puzzle, encoding, window: Some(window) }
        } else {
            Self {
                puzzle,
                encoding: Encoding::with_filler(puzzle).unwrap_or(encoding),
                window: None,
            }
        }
    }

    /// Finds a shortest solution, or that there is none, or else a bound and perhaps a solution.
    pub(super) fn solve(&self, job: &Job) -> Outcome {
        struct Solve;
        impl Task for Solve {
            type Output = Outcome;
            const USES_MIRROR: bool = true;

            fn run<const N: usize>(self, space: &Space, means: Means<N>) -> Outcome {
                shortest::solve(space.puzzle, &space.encoding, means)
            }
        }
        self.run(job, Solve)
    }

    /// Looks for any solution, until the job's means or a fixed effort are spent.
    pub(super) fn solve_somehow(&self, job: &Job) -> Outcome {
        struct Somehow;
        impl Task for Somehow {
            type Output = Outcome;
            const USES_MIRROR: bool = false;

            fn run<const N: usize>(self, space: &Space, means: Means<N>) -> Outcome {
                let (puzzle, encoding) = (space.puzzle, &space.encoding);
                best_first::solve::<N>(
                    puzzle,
                    encoding,
                    means.ledger,
                    means.job,
                    best_first::THOROUGH,
                )
            }
        }
        self.run(job, Somehow)
    }

    /// Counts the positions that the board can reach, and lists those that `scope` asks for.
    pub(super) fn survey(&self, job: &Job, scope: &Scope) -> Result<Survey, Error> {
        struct Count<'a>(&'a Scope<'a>);
        impl Task for Count<'_> {
            type Output = Result<Survey, Error>;
            const USES_MIRROR: bool = false;

            fn run<const N: usize>(self, space: &Space, means: Means<N>) -> Self::Output {
                survey::survey(space.puzzle, &space.encoding, means, self.0)
            }
        }
        self.run(job, Count(scope))
    }

    /// The same position as `board`, with like pieces standing in the order of their names.
    pub(super) fn in_order(&self, board: &Board) -> Board {
        board
            .with_anchors(self.encoding.anchors(&self.encoding.key::<LONGEST_KEY>(board.anchors())))
    }

    fn run<T: Task>(&self, job: &Job, task: T) -> T::Output {
        match (self.window.map(|window| (window, window.span().len())), self.encoding.words) {
            (Some((window, ..=32)), 1) => self.run_on_bitboards::<T, u32, 1>(window, job, task),
            (Some((window, ..=64)), 1) => self.run_on_bitboards::<T, u64, 1>(window, job, task),
            (Some((window, ..=64)), _) => self.run_on_bitboards::<T, u64, 2>(window, job, task),
            (Some((window, _)), _) => self.run_on_bitboards::<T, u128, 2>(window, job, task),
            (None, 1) => self.run_cellwise::<T, 1>(job, task),
            (None, 2) => self.run_cellwise::<T, 2>(job, task),
            (None, 3..=4) => self.run_cellwise::<T, 4>(job, task),
            (None, 5..=24) => self.run_cellwise::<T, 24>(job, task),
            (None, _) => self.run_cellwise::<T, LONGEST_KEY>(job, task),
        }
    }

    fn run_on_bitboards<T: Task, B: Bitboard, const N: usize>(
        &self,
        window: Window,
        job: &Job,
        task: T,
    ) -> T::Output {
        let mirror = T::USES_MIRROR.then(|| Mirror::find(&self.encoding, window)).flatten();
        let mover = Bitboards::<B>::new(&self.encoding, window, self.puzzle.metric, mirror);
        task.run::<N>(self, Means { mover: &mover, ledger: &Ledger::new(job.memory), job })
    }

    fn run_cellwise<T: Task, const N: usize>(&self, job: &Job, task: T) -> T::Output {
        let mover = Cellwise::new(&self.encoding, self.puzzle, self.puzzle.metric);
        task.run::<N>(self, Means { mover: &mover, ledger: &Ledger::new(job.memory), job })
    }
}
