//! All the positions that a board can reach, by their distance from the goal: one sweep from the
//! board finds those that meet the goal, and a second starts from them.

use super::advance::{Means, Wishes, Workshop};
use super::encoding::{Encoding, Key};
use super::layer::Layer;
use super::ledger::List;
use super::sweep::Sweep;
use crate::Progress;
use crate::blocks::board::Anchor;
use crate::blocks::puzzle::Puzzle;
use crate::blocks::{Error, Limit};

/// The positions that a board can reach.
pub(in crate::blocks) struct Survey {
    pub(in crate::blocks) total: u64,
    /// How many are at each distance from the goal.
    pub(in crate::blocks) counts: Vec<u64>,
    /// The keys at each distance that was asked for, and none at the others.
    keys: Vec<Vec<u64>>,
    /// The words in each of those keys.
    words: usize,
    encoding: Encoding,
}

/// What a survey is for.
pub(in crate::blocks) struct Scope<'a> {
    /// The distances whose positions are listed.
    pub(in crate::blocks) listed: &'a dyn Fn(u32) -> bool,
    /// The survey fails, as if for lack of memory, if there are more positions.
    pub(in crate::blocks) most: u64,
}

impl Survey {
    /// Where each piece stands in the position with this `number` among the listed ones at
    /// `distance`. Their order is the same on every run.
    pub(in crate::blocks) fn anchors(&self, distance: usize, number: usize) -> Vec<Anchor> {
        self.encoding.anchors(&self.keys[distance][number * self.words..][..self.words])
    }
}

pub(super) fn survey<const N: usize>(
    puzzle: &Puzzle,
    encoding: &Encoding,
    means: Means<N>,
    scope: &Scope,
) -> Result<Survey, Error> {
    let mut survey = Survey {
        total: 0,
        counts: Vec::new(),
        keys: Vec::new(),
        words: N,
        encoding: encoding.clone(),
    };
    match fill(&mut survey, encoding.key(puzzle.board.anchors()), encoding, means, scope) {
        Ok(()) => Ok(survey),
        Err(Limit::Memory) => Err(Error::OutOfMemory { positions: survey.total }),
        Err(_) => Err(Error::Stopped),
    }
}

fn fill<const N: usize>(
    survey: &mut Survey,
    start: Key<N>,
    encoding: &Encoding,
    means: Means<N>,
    scope: &Scope,
) -> Result<(), Limit> {
    let (goal, mut goals) = (encoding.goal::<N>(), List::new(means.ledger));
    let mut workshop = Workshop::new(means);
    let mut sweep = Sweep::new(means, Layer::of(means.ledger, &[start])?)?.forgetful();
    while sweep.last().len() > 0 {
        survey.total += sweep.last().len() as u64;
        if survey.total > scope.most {
            return Err(Limit::Memory);
        }
        sweep.last().keys().filter(|key| goal.matches(key)).try_for_each(|&key| goals.push(key))?;
        sweep.advance(&mut workshop, Wishes::default())?;
    }

    let (mut listed, mut done) = (Vec::new(), 0);
    sweep = Sweep::new(means, Layer::new(vec![goals]))?.forgetful();
    while sweep.last().len() > 0 {
        let (layer, mut keys) = (sweep.last(), List::new(means.ledger));
        survey.counts.push(layer.len() as u64);
        if (scope.listed)(sweep.depth() as u32) {
            keys.reserve_exact(layer.len())?;
            layer.keys().try_for_each(|&key| keys.push(key))?;
            keys.sort_unstable();
        }
        listed.push(keys);
        done += layer.len() as u64;
        if survey.total > 1 << 20 {
            let (name, total) = ("measuring distances".into(), survey.total);
            means.job.budget.control.report(|| Progress::Task { name, done, total });
        }
        sweep.advance(&mut workshop, Wishes::default())?;
    }
    survey.keys = listed.into_iter().map(|keys| keys.into_vec().into_flattened()).collect();
    Ok(())
}
