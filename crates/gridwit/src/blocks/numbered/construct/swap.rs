//! Swaps two tiles of one class and leaves all else as it was. It needs two blanks.
//!
//! One tile makes its way to the other, pushing tiles aside or trading places with them. The pair
//! goes to a junction and swaps, and then all that came before is played backwards. This is the
//! `swap` of Luna and Bekris's Push and Swap (2011).
//!
//! ```text
//!   b a .   ->   b . a   ->   . . a   ->   a . .   ->   a b .
//!   # . #        # . #        # b #        # b #        # . #
//! ```

use super::super::slider::Slider;
use super::failure::{Failure, check};
use crate::blocks::job::Job;

/// Two tiles side by side. The first leads.
type Pair = [u16; 2];

/// The cells of a swap: a junction with a tile, a neighbour with another, and two empty neighbours.
struct Site {
    junction: usize,
    beside: usize,
    empty: [usize; 2],
}

impl Site {
    fn swap(&self, slider: &mut Slider) {
        let &Self { junction, beside, empty: [a, b] } = self;
        for (from, to) in [(junction, a), (beside, junction), (junction, b)] {
            slider.step(from, to);
        }
        for (from, to) in [(a, junction), (junction, beside), (b, junction)] {
            slider.step(from, to);
        }
    }
}

pub(super) fn swap(slider: &mut Slider, tile: u16, other: u16, job: &Job) -> Result<(), Failure> {
    check(slider, job)?;
    let start = slider.mark();
    approach(slider, tile, other).ok_or(Failure::Stuck)?;
    let site = find_site(slider, [tile, other]).ok_or(Failure::Stuck)?;
    let end = slider.mark();
    site.swap(slider);
    slider.play_backwards(start, end);
    Ok(())
}

/// Brings `tile` next to `other`. Each round leaves fewer tiles between them, or fewer cells.
fn approach(slider: &mut Slider, tile: u16, other: u16) -> Option<()> {
    // A route from `other` to `tile`.
    let route = |slider: &mut Slider| {
        let (from, to) = (slider.cell_of(other), slider.cell_of(tile));
        slider.router.route([from], |_| true, |cell| cell == to)
    };
    let tiles_on =
        |slider: &Slider, way: &[usize]| way.iter().filter(|&&cell| !slider.is_blank(cell)).count();
    let mut way = route(slider)?;
    while let [_, .., next, at] = way[..] {
        if slider.is_blank(next)
            || slider.vacate([next], |cell| !way.contains(&cell), |_| true).is_some()
        {
            slider.step(at, next);
            way.pop();
            continue;
        }
        let (before, start) = (tiles_on(slider, &way), slider.mark());
        let site = find_site(slider, [tile, slider.tiles[next]])?;
        let end = slider.mark();
        site.swap(slider);
        // Staying at the junction saves a trip for each tile of a long corridor.
        let shortcut = route(slider)?;
        if tiles_on(slider, &shortcut) < before {
            way = shortcut;
        } else {
            slider.play_backwards(start, end);
            way.pop();
        }
    }
    Some(())
}

/// Takes a `pair` to where it can swap: down one corridor, after at most two steps to get off a
/// junction or to free a blank. Near sites are tried first.
fn find_site(slider: &mut Slider, pair: Pair) -> Option<Site> {
    let ranges = [0, 2, 8, 32, usize::MAX];
    let mut plans = ranges.into_iter().flat_map(|range| (0..=2).map(move |steps| (steps, range)));
    plans.find_map(|(steps, range)| site_after(slider, pair, steps, range))
}

/// A site after so many `steps` any way, and then a corridor of no more than `range` cells.
fn site_after(slider: &mut Slider, [a, b]: Pair, steps: usize, range: usize) -> Option<Site> {
    let floor = slider.floor;
    [[a, b], [b, a]].into_iter().find_map(|pair| {
        if steps == 0 && range == 0 {
            return site_here(slider, pair);
        }
        let [front, back] = pair.map(|tile| slider.cell_of(tile));
        floor.neighbours(front).filter(|&next| next != back).find_map(|next| {
            slider.attempt(|slider| {
                if steps > 0 {
                    advance(slider, pair, next)?;
                    return site_after(slider, pair, steps - 1, range);
                }
                let corridor = floor.corridor(front, next, |_| true);
                let (&end, way) = corridor.split_last()?;
                if !floor.is_junction(end) || corridor.len() > range {
                    return None;
                }
                way.iter().try_for_each(|&cell| advance(slider, pair, cell))?;
                enter(slider, pair, end)
            })
        })
    })
}

/// The site with the pair's leader on the `junction` ahead. No blank can cross the junction once
/// the leader is on it, so they are placed first.
fn enter(slider: &mut Slider, pair: Pair, junction: usize) -> Option<Site> {
    let around = slider.floor.neighbours(junction);
    around.clone().find_map(|first| {
        slider.attempt(|slider| {
            empty(slider, pair, [junction, first].into_iter().chain(around.clone()), 3);
            advance(slider, pair, junction)?;
            site_here(slider, pair)
        })
    })
}

/// The site where the pair is, if its leader is on a junction that can be cleared.
fn site_here(slider: &mut Slider, pair: Pair) -> Option<Site> {
    let (floor, [junction, beside]) = (slider.floor, pair.map(|tile| slider.cell_of(tile)));
    if !floor.is_junction(junction) {
        return None;
    }
    slider.attempt(|slider| {
        let empty = empty(slider, pair, floor.neighbours(junction), 2).try_into().ok()?;
        Some(Site { junction, beside, empty })
    })
}

/// Empties up to `most` of `cells`, the earliest that can be, without moving the pair.
fn empty(
    slider: &mut Slider,
    pair: Pair,
    cells: impl Iterator<Item = usize>,
    most: usize,
) -> Vec<usize> {
    let held = pair.map(|tile| slider.cell_of(tile));
    let mut emptied = Vec::new();
    for cell in cells.filter(|cell| !held.contains(cell)) {
        if emptied.len() < most && !emptied.contains(&cell) {
            let is_spare = |blank| !emptied.contains(&blank);
            let done = slider.vacate([cell], |other| !held.contains(&other), is_spare);
            emptied.extend(done);
        }
    }
    emptied
}

/// Moves the pair's leader to `next`, and the other tile after it.
fn advance(slider: &mut Slider, pair: Pair, next: usize) -> Option<()> {
    let [front, back] = pair.map(|tile| slider.cell_of(tile));
    slider.vacate([next], |cell| cell != front && cell != back, |_| true)?;
    slider.step(front, next);
    slider.step(back, front);
    Some(())
}
