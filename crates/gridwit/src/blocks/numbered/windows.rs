//! Shortens a long solution a window at a time: a beam search looks for a shorter way between the
//! positions at the window's ends. It gains on floors where no beam reaches the goal.

use std::convert::Infallible;

use super::beam::{Beam, Run};
use super::floor::{BLANK, Hop};
use super::homeward::Homeward;
use super::patterns::Patterns;

/// One pass over `path`, which starts from `tiles`, with windows of `length` moves. If the job
/// ends, the rest stays as it was.
pub(super) fn shorten(beam: &Beam, tiles: &[u16], path: &[Hop], length: usize) -> Run {
    // Tables know just one goal.
    let patterns = Patterns::none(beam.space.floor);
    let guide = Homeward::new(beam.space, &patterns, 0);
    let share = path.len().div_ceil(8 * beam.job.budget.threads).next_multiple_of(length);
    let mut tiles = tiles.to_vec();
    let stretches = path.chunks(share.max(1)).map(|stretch| {
        let start = tiles.clone();
        stretch.iter().for_each(|hop| hop.apply(&mut tiles));
        (start, stretch)
    });
    let Ok(runs) = beam.job.budget.map(stretches, |(mut tiles, stretch)| {
        let shorter = |window| shorten_window(beam, &guide, &mut tiles, window);
        Ok::<_, Infallible>(joined(stretch.chunks(length).map(shorter)))
    });
    joined(runs.into_iter())
}

/// The better of `window` and what the beam finds. It moves `tiles` on to the window's end.
fn shorten_window(beam: &Beam, guide: &Homeward, tiles: &mut [u16], window: &[Hop]) -> Run {
    let mut run = Run::default();
    if beam.job.check().is_ok() {
        // Tiles are named afresh, by where the window leaves them.
        window.iter().for_each(|hop| hop.apply(tiles));
        let name = |(cell, &tile)| if tile == BLANK { BLANK } else { cell };
        let mut renamed = Vec::from_iter((0..).zip(&*tiles).map(name));
        window.iter().rev().for_each(|hop| hop.apply(&mut renamed));
        run = beam.run(guide, &renamed, window.len() as u32);
    }
    run.path.get_or_insert_with(|| window.to_vec());
    run
}

fn joined(runs: impl Iterator<Item = Run>) -> Run {
    let mut all = Run::default();
    runs.for_each(|run| all.append(run));
    all
}
