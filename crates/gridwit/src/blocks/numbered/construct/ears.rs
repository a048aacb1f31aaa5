//! Sorts a biconnected room ear by ear, as Surynek's BIBOX (2009) does.
//!
//! An *ear* is a path whose two ends touch different cells of the rest. The room is built from a
//! theta graph by adding ears, and sorted by taking them off again. The rest stays biconnected, so
//! any tile can go anywhere in it, and an ear is filled like a queue: a tile waits at its mouth, and
//! a blank comes through from the other end.

use super::super::floor::{BLANK, Floor, Router};
use super::super::slider::Slider;
use super::failure::{Failure, check};
use super::theta::Theta;
use crate::blocks::job::Job;

/// Puts `wanted[cell]` on each cell `inside` but the `entry`, which is empty before and after. If
/// that is an odd permutation, two cells end swapped.
pub(super) fn sort(
    slider: &mut Slider,
    inside: &[bool],
    entry: usize,
    mut wanted: Vec<u16>,
    job: &Job,
) -> Result<(), Failure> {
    let (theta, ears) = decompose(slider.floor, inside, entry).ok_or(Failure::Stuck)?;
    // The sort ends with the blank on the theta's fork, so it aims at the goal with the blank there.
    let way = slider.router.route([entry], |cell| inside[cell], |cell| cell == theta.fork());
    let way = way.ok_or(Failure::Stuck)?;
    way.windows(2).for_each(|pair| wanted.swap(pair[0], pair[1]));
    let mut rest = inside.to_vec();
    for ear in ears.iter().rev().map(Vec::as_slice).chain([theta.ear()]) {
        ear[1..ear.len() - 1].iter().for_each(|&cell| rest[cell] = false);
        fill(slider, ear, &rest, &wanted, job)?;
    }
    slider.vacate([theta.fork()], |cell| rest[cell], |_| true);
    theta.sort_ring(slider, &wanted, job)?;
    slider.drop_phantoms();
    slider.walk_back(&way);
    Ok(())
}

/// A small theta graph around `entry`, and the ears to add to it in turn, each with both the cells
/// that it touches. Near cells come first, so the rest is compact at every stage.
fn decompose(floor: &Floor, inside: &[bool], entry: usize) -> Option<(Theta, Vec<Vec<usize>>)> {
    let mut router = Router::new(floor);
    let mut built = vec![false; floor.len()];
    let loop_from = |first| {
        let is_end = |cell| cell != first && floor.neighbours(entry).any(|other| other == cell);
        router.route([first], |cell| inside[cell] && cell != entry, is_end)
    };
    let loops = floor.neighbours(entry).filter(|&cell| inside[cell]).filter_map(loop_from);
    let mut ring = loops.min_by_key(Vec::len)?;
    ring.push(entry);
    ring.iter().for_each(|&cell| built[cell] = true);

    let distances = floor.distances(entry, |cell| inside[cell]);
    let mut cells = Vec::from_iter((0..floor.len()).filter(|&cell| inside[cell]));
    cells.sort_by_key(|&cell| distances[cell]);
    let mut ears = Vec::new();
    for cell in cells {
        if !built[cell] {
            let mouth = floor.neighbours(cell).find(|&other| built[other])?;
            let path = router.route([cell], |at| inside[at] && at != mouth, |at| built[at])?;
            path.iter().for_each(|&cell| built[cell] = true);
            ears.push([&[mouth], &path[..]].concat());
        }
    }
    let mut ears = ears.into_iter();
    Some((Theta::new(ring, ears.next()?)?, ears.collect()))
}

/// Fills the inner cells of `ear` from its first cell, with the tiles of the `rest`.
fn fill(
    slider: &mut Slider,
    ear: &[usize],
    rest: &[bool],
    wanted: &[u16],
    job: &Job,
) -> Result<(), Failure> {
    let (mouth, inner, exit) = (ear[0], &ear[1..ear.len() - 1], ear[ear.len() - 1]);
    // Blanks in the ear are its cargo like any tile, and one blank must be left to work with.
    if !(0..rest.len()).any(|cell| rest[cell] && slider.is_blank(cell)) {
        let inside = |cell| inner.contains(&cell);
        slider.vacate([mouth, exit], inside, |_| true).ok_or(Failure::Stuck)?;
    }
    let is_right = |&cell: &usize| {
        slider.tiles[cell] == wanted[cell]
            || (slider.is_blank(cell) && !slider.is_home[usize::from(wanted[cell])])
    };
    if inner.iter().all(is_right) {
        return Ok(());
    }
    for (done, &home) in inner.iter().rev().enumerate() {
        check(slider, job)?;
        let tile = wanted[home];
        if !slider.is_home[usize::from(tile)] {
            let spare = spare_blank(slider, mouth, &inner[done..], rest).ok_or(Failure::Stuck)?;
            slider.make_phantom(spare, tile);
        }
        if let Some(depth) = inner.iter().position(|&cell| slider.tiles[cell] == tile) {
            // Push it out at the far end, set it aside, and pull the others back.
            for _ in depth..inner.len() {
                vacate_beside(slider, tile, exit, rest)?;
                slider.walk_back(ear);
            }
            let mut aside = slider.floor.neighbours(exit).filter(|&at| rest[at] && at != mouth);
            bring(slider, tile, aside.next().ok_or(Failure::Stuck)?, rest)?;
            for _ in (depth..inner.len()).filter(|_| done > 0) {
                vacate_beside(slider, tile, mouth, rest)?;
                slider.walk(ear);
            }
        }
        bring(slider, tile, mouth, rest)?;
        vacate_beside(slider, tile, exit, rest)?;
        slider.walk_back(ear);
    }
    Ok(())
}

/// A blank near `mouth` that the `rest` can do without, or else one of the `unsorted` cells.
fn spare_blank(slider: &Slider, mouth: usize, unsorted: &[usize], rest: &[bool]) -> Option<usize> {
    let distances = slider.floor.distances(mouth, |cell| rest[cell]);
    let blanks = (0..rest.len()).filter(|&cell| rest[cell] && slider.is_blank(cell));
    if blanks.clone().count() > 1 {
        return blanks.min_by_key(|&cell| distances[cell]);
    }
    unsorted.iter().copied().find(|&cell| slider.tiles[cell] == BLANK)
}

/// Empties `cell` by moving tiles of the `rest` other than `tile`.
fn vacate_beside(
    slider: &mut Slider,
    tile: u16,
    cell: usize,
    rest: &[bool],
) -> Result<(), Failure> {
    let held = slider.cell_of(tile);
    let emptied = slider.vacate([cell], |other| rest[other] && other != held, |_| true);
    emptied.map(drop).ok_or(Failure::Stuck)
}

/// Takes `tile` to `target` within the `rest`, by whichever shortest way a blank is nearest.
fn bring(slider: &mut Slider, tile: u16, target: usize, rest: &[bool]) -> Result<(), Failure> {
    let floor = slider.floor;
    let distances = floor.distances(target, |cell| rest[cell]);
    while slider.cell_of(tile) != target {
        let from = slider.cell_of(tile);
        let nearer = floor.neighbours(from).filter(|&cell| distances[cell] < distances[from]);
        let to = slider.vacate(nearer, |cell| rest[cell] && cell != from, |_| true);
        slider.step(from, to.ok_or(Failure::Stuck)?);
    }
    Ok(())
}
