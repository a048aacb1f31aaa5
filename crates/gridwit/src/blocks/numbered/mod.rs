//! Tiles of one cell, each with a home, on a floor with any walls and any number of blanks.
//!
//! Each connected floor is a puzzle of its own. [`solvability`] decides it, [`construct`] gives a
//! first solution, and [`anytime`] shortens that and proves it. A plain rectangle with one blank
//! goes to `tiles`, by way of [`rectangle`].

mod anytime;
mod beam;
mod components;
mod construct;
mod floor;
mod homeward;
mod ida;
mod part;
mod patterns;
mod proof;
mod rectangle;
mod slider;
mod solvability;
mod space;
mod stages;
#[cfg(test)]
mod tests;
mod windows;

use std::time::Duration;

use anytime::Search;
use construct::Failure;
use floor::blanks;
use part::Part;
use space::Space;

use super::Limit;
use super::board::Ground;
use super::job::{Job, Outcome};
use super::puzzle::Puzzle;
use crate::Progress;
use crate::runtime::Instant;

/// How long a board is worked on, unless the caller sets a limit or asks for a proof.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

/// A board with no more arrangements than this goes to breadth-first search if it is not proven
/// after so many rounds. IDA* is slow where many ways lead to one position, as in narrow places.
const FEW_ARRANGEMENTS: u64 = 500_000_000;
const ROUNDS_BEFORE_LISTING: usize = 6;

/// Whether every piece is a tile with a home. Gates are then like any other cell.
pub(super) fn covers(puzzle: &Puzzle) -> bool {
    puzzle.board.has_only_tiles() && puzzle.targets.iter().all(Option::is_some)
}

/// Solves a puzzle that this module [`covers`]. Unless it must be `optimal`, a job with no deadline
/// gets the default one. `breadth_first` is the general search of the same puzzle.
pub(super) fn solve(
    puzzle: &Puzzle,
    job: &Job,
    optimal: bool,
    breadth_first: impl Fn(&Job) -> Outcome,
) -> Outcome {
    let parts = match Part::all(puzzle) {
        Ok(parts) => parts,
        Err(why) => return Outcome::unsolvable(why),
    };
    if let [part] = &parts[..]
        && let Some(outcome) = rectangle::solve(part, job, optimal)
    {
        return outcome;
    }
    let mut job = *job;
    if !optimal && job.budget.deadline.is_none() {
        job.budget = job.budget.within(DEFAULT_TIME_LIMIT);
    }
    let start = Instant::now();
    let mut searches = Vec::new();
    for Part { floor, tiles, .. } in &parts {
        let space = Space::new(floor, puzzle.metric, blanks(tiles));
        match construct::solve(floor, tiles, &job) {
            Ok(steps) => searches.push(Search::new(space, tiles, steps)),
            Err(Failure::Stopped(limit)) => {
                let lower_bound = space.total_distance(tiles);
                return Outcome { lower_bound, limit: Some(limit), ..Outcome::default() };
            }
            // This cannot happen, and an empty solution fails its replay.
            Err(Failure::Stuck) => {
                return Outcome { steps: Some(Vec::new()), ..Outcome::default() };
            }
        }
    }
    let sum =
        |searches: &[Search], each: fn(&Search) -> u32| searches.iter().map(each).sum::<u32>();
    let nodes = |searches: &[Search]| searches.iter().map(Search::nodes).sum::<u64>();
    let (mut listed, mut limit) = (Outcome::default(), None);
    for round in 0.. {
        if limit.is_some() || searches.iter().all(Search::is_proven) {
            break;
        }
        job.budget.control.report(|| Progress::Search {
            lower_bound: sum(&searches, |it| it.lower_bound()).max(listed.lower_bound),
            best: Some(sum(&searches, |it| it.length())),
            nodes: nodes(&searches) + listed.nodes,
            elapsed: start.elapsed(),
        });
        if round == ROUNDS_BEFORE_LISTING && arrangements(puzzle) <= FEW_ARRANGEMENTS {
            listed = breadth_first(&left_by(&searches, &job));
            if listed.steps.is_some() {
                return Outcome { nodes: nodes(&searches) + listed.nodes, ..listed };
            }
        }
        limit = advance(&mut searches, &job).err();
    }
    let steps = parts.iter().zip(&searches).flat_map(|(part, search)| part.steps(&search.best));
    Outcome {
        steps: Some(steps.collect()),
        lower_bound: sum(&searches, |it| it.lower_bound()).max(listed.lower_bound),
        unsolvable: None,
        limit,
        nodes: nodes(&searches) + listed.nodes,
    }
}

/// A round of each search that is not proven, with equal shares of the time.
fn advance(searches: &mut [Search], job: &Job) -> Result<(), Limit> {
    for index in 0..searches.len() {
        if !searches[index].is_proven() {
            let open = searches.iter().filter(|search| !search.is_proven()).count();
            let time = job.budget.remaining().map(|time| time / open as u32);
            let mut job = left_by(searches, job);
            job.memory += searches[index].bytes();
            searches[index].advance(&job, time)?;
        }
    }
    Ok(())
}

/// The `job` without the memory that `searches` hold.
fn left_by<'a>(searches: &[Search], job: &Job<'a>) -> Job<'a> {
    Job { memory: job.memory.saturating_sub(searches.iter().map(Search::bytes).sum()), ..*job }
}

/// The ways to lay the puzzle's tiles on its open cells, or `u64::MAX` if it is at least that.
fn arrangements(puzzle: &Puzzle) -> u64 {
    let open = puzzle.board.ground().iter().filter(|&&ground| ground != Ground::Wall).count();
    (0..puzzle.targets.len()).fold(1, |ways, laid| ways.saturating_mul((open - laid) as u64))
}
