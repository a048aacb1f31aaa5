//! Sorts the last ring of a room with a 3-cycle, as in Wilson's proof (1974).
//!
//! A theta graph is three paths between two forks. The longest is the *ear*, which is sorted
//! already, and the others make the ring. A 3-cycle of one ring cell and two ear cells sorts the
//! ring, with the two ear cells as a buffer and the ring turning past.

use std::collections::HashSet;

use super::super::floor::BLANK;
use super::super::slider::Slider;
use super::failure::{Failure, check};
use crate::blocks::job::Job;

/// The blank leaves the first fork by one path, and returns by another.
type Lap = (usize, usize);

/// The commutator of two laps. It swaps two tiles at each fork, and where the forks are
/// neighbours the swaps overlap in a 3-cycle.
const COMMUTATOR: [Lap; 3] = [(0, 1), (2, 0), (1, 2)];

pub(super) struct Theta {
    /// From fork to fork, shortest first.
    paths: [Vec<usize>; 3],
}

impl Theta {
    /// The theta graph of a `ring` and an `ear` whose ends are on it.
    pub(super) fn new(mut ring: Vec<usize>, ear: Vec<usize>) -> Option<Self> {
        let start = ring.iter().position(|cell| Some(cell) == ear.first())?;
        ring.rotate_left(start);
        let end = ring.iter().position(|cell| Some(cell) == ear.last())?;
        let other_way = ring[..1].iter().chain(ring[end..].iter().rev()).copied().collect();
        let mut paths = [ring[..=end].to_vec(), other_way, ear];
        paths.sort_by_key(Vec::len);
        Some(Self { paths })
    }

    pub(super) fn fork(&self) -> usize {
        self.paths[0][0]
    }

    pub(super) fn ear(&self) -> &[usize] {
        &self.paths[2]
    }

    /// Puts `wanted[cell]` on each cell of the ring but the fork, which is empty before and after.
    /// If that is an odd permutation, two cells of the ear end swapped.
    pub(super) fn sort_ring(
        &self,
        slider: &mut Slider,
        wanted: &[u16],
        job: &Job,
    ) -> Result<(), Failure> {
        let lap = self.route(&[(0, 1)]);
        let ring = &lap[1..lap.len() - 1];
        for &cell in ring.iter().chain(&self.ear()[1..]) {
            let tile = wanted[cell];
            if !slider.is_home[usize::from(tile)] && !slider.tiles.contains(&tile) {
                let mut near = [&cell].into_iter().chain(ring);
                let spare = near.find(|&&at| slider.is_blank(at)).ok_or(Failure::Stuck)?;
                slider.make_phantom(*spare, tile);
            }
        }
        turn(slider, &lap, wanted);
        if ring.iter().all(|&cell| slider.tiles[cell] == wanted[cell]) {
            return Ok(());
        }
        let (cycle, [site, first, second]) = self.sorting_cycle(ring).ok_or(Failure::Stuck)?;
        let site = ring.iter().position(|&cell| cell == site).ok_or(Failure::Stuck)?;
        let cycle = self.route(&cycle);
        loop {
            check(slider, job)?;
            let home = |cell: usize| ring.iter().position(|&at| wanted[at] == slider.tiles[cell]);
            let wrong = || ring.iter().position(|&cell| slider.tiles[cell] != wanted[cell]);
            let (place, is_forwards) = match (home(second), home(first)) {
                (Some(place), _) => (place, true),
                (_, Some(place)) => (place, false),
                _ => match wrong() {
                    Some(place) => (place, true),
                    None => return Ok(()),
                },
            };
            let laps = (place + ring.len() - site) % ring.len();
            run_laps(slider, &lap, laps, true);
            if is_forwards {
                slider.walk(&cycle)
            } else {
                slider.walk_back(&cycle)
            }
            run_laps(slider, &lap, laps, false);
        }
    }

    /// Laps that take the tile on a `ring` cell to an ear cell, that cell's tile to another ear
    /// cell, and that one's to the ring cell; with the three cells.
    fn sorting_cycle(&self, ring: &[usize]) -> Option<(Vec<Lap>, [usize; 3])> {
        let mut cycle = COMMUTATOR.to_vec();
        let moved = self.moved_by(&cycle);
        if moved.len() == 4 {
            // Two double swaps that share just one cell: their product, done twice, is a 3-cycle.
            let shares_one =
                |cells: &[usize]| cells.iter().filter(|c| moved.contains(c)).count() == 1;
            cycle = [self.conjugate(&cycle, shares_one)?, cycle].concat().repeat(2);
        }
        let on_ring = |cell: &&usize| ring.contains(cell);
        let cycle = self.conjugate(&cycle, |cells| cells.iter().filter(on_ring).count() == 1)?;
        let site = *self.moved_by(&cycle).iter().find(on_ring)?;
        let image = self.image(&cycle);
        Some((cycle, [site, image[site], image[image[site]]]))
    }

    /// The nearest conjugate of `laps` whose moved cells are `good`, by breadth-first search.
    fn conjugate(&self, laps: &[Lap], good: impl Fn(&[usize]) -> bool) -> Option<Vec<Lap>> {
        let all = [(0, 1), (1, 0), (0, 2), (2, 0), (1, 2), (2, 1)];
        let images = all.map(|lap| self.image(&[lap]));
        let (mut queue, mut next) = (vec![(self.moved_by(laps), laps.to_vec())], 0);
        let mut seen = HashSet::new();
        loop {
            let (cells, laps) = queue.get(next)?.clone();
            next += 1;
            if good(&cells) {
                return Some(laps);
            }
            for (&(out, back), image) in all.iter().zip(&images) {
                let mut cells = Vec::from_iter(cells.iter().map(|&cell| image[cell]));
                cells.sort_unstable();
                if seen.insert(cells.clone()) {
                    queue.push((cells, [&[(back, out)], &laps[..], &[(out, back)]].concat()));
                }
            }
        }
    }

    /// The cells that the blank visits on `laps`.
    fn route(&self, laps: &[Lap]) -> Vec<usize> {
        let mut route = vec![self.fork()];
        for &(out, back) in laps {
            route.extend(self.paths[out][1..].iter().chain(self.paths[back].iter().rev().skip(1)));
        }
        route
    }

    /// Where `laps` take the tile on each cell.
    fn image(&self, laps: &[Lap]) -> Vec<usize> {
        let last = self.paths.iter().flatten().max().map_or(0, |&cell| cell);
        let mut image = Vec::from_iter(0..=last);
        self.route(laps).windows(2).rev().for_each(|pair| image.swap(pair[0], pair[1]));
        image
    }

    fn moved_by(&self, laps: &[Lap]) -> Vec<usize> {
        let image = self.image(laps);
        (0..image.len()).filter(|&cell| image[cell] != cell).collect()
    }
}

/// Turns a ring until the most tiles are as `wanted`. A `lap` of it starts and ends on a blank.
pub(super) fn turn(slider: &mut Slider, lap: &[usize], wanted: &[u16]) {
    let ring = &lap[1..lap.len() - 1];
    let right_after = |laps: usize| {
        let turned = ring.iter().cycle().skip(laps).map(|&cell| slider.tiles[cell]);
        turned.zip(ring).filter(|&(tile, &cell)| tile != BLANK && tile == wanted[cell]).count()
    };
    let best = (0..ring.len()).rev().max_by_key(|&laps| right_after(laps));
    run_laps(slider, lap, best.unwrap_or(0), true);
}

/// Has the effect of so many laps, forwards or backwards, by the shorter way round.
fn run_laps(slider: &mut Slider, lap: &[usize], laps: usize, is_forwards: bool) {
    let other_way = lap.len() - 2 - laps;
    for _ in 0..laps.min(other_way) {
        if is_forwards == (laps <= other_way) { slider.walk(lap) } else { slider.walk_back(lap) }
    }
}
