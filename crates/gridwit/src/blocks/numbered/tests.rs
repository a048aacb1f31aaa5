//! Each method against breadth-first search of all arrangements, and on floors too large for that.

use std::collections::HashMap;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::anytime::Search;
use super::beam::Beam;
use super::floor::{BLANK, Floor, Hop, blanks, is_astray};
use super::homeward::Homeward;
use super::patterns::Patterns;
use super::proof::Proof;
use super::solvability::{Obstacle, obstacle};
use super::space::Space;
use super::stages::Stages;
use super::{construct, windows};
use crate::blocks::job::Job;
use crate::blocks::{Limit, Metric};
use crate::rank::permutation::advance;
use crate::runtime::Budget;
use crate::{Control, Shape};

const METRICS: [Metric; 3] = [Metric::Step, Metric::Slide, Metric::Path];

fn job(control: &Control, threads: usize) -> Job<'_> {
    Job { budget: Budget::new(control, threads), memory: 1 << 30, tables: None }
}

/// The largest floor among the cells that are `open`, by row and column.
fn floor(rows: usize, columns: usize, mut open: impl FnMut(usize, usize) -> bool) -> Floor {
    let open = (0..rows * columns).map(|at| at == 0 || open(at / columns, at % columns)).collect();
    let floors = Floor::split(Shape::new(rows, columns).unwrap(), open);
    floors.into_iter().max_by_key(Floor::len).unwrap()
}

fn drawn(text: &str) -> Floor {
    let rows = Vec::from_iter(text.split('/').map(str::as_bytes));
    let open = rows.concat().iter().map(|&square| square == b'.').collect();
    Floor::split(Shape::new(rows.len(), rows[0].len()).unwrap(), open).remove(0)
}

/// Every floor of so many `cells`, in one of its rotations and reflections.
fn polyominoes(cells: usize) -> Vec<Floor> {
    let mut shapes = vec![vec![(0_i32, 0_i32)]];
    for _ in 1..cells {
        let mut grown = Vec::new();
        for shape in &shapes {
            let around =
                shape.iter().flat_map(|&(y, x)| [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]);
            for cell in around.filter(|cell| !shape.contains(cell)) {
                let image = |symmetry: i32| {
                    let turn = |&(y, x): &(i32, i32)| {
                        let (y, x) = if symmetry & 4 == 0 { (y, x) } else { (x, y) };
                        (y * (1 - (symmetry & 2)), x * (1 - 2 * (symmetry & 1)))
                    };
                    let mut image = Vec::from_iter(shape.iter().chain([&cell]).map(turn));
                    image.sort_unstable();
                    let (top, left) = (image[0].0, image.iter().map(|it| it.1).min().unwrap());
                    Vec::from_iter(image.into_iter().map(|(y, x)| (y - top, x - left)))
                };
                grown.extend((0..8).map(image).min());
            }
        }
        grown.sort_unstable();
        grown.dedup();
        shapes = grown;
    }
    let laid = |shape: Vec<(i32, i32)>| {
        let open = (0..cells * cells)
            .map(|at| shape.contains(&((at / cells) as i32, (at % cells) as i32)));
        Floor::split(Shape::new(cells, cells).unwrap(), open.collect()).remove(0)
    };
    shapes.into_iter().map(laid).collect()
}

/// All tiles at home, with so many `blanks` on random cells.
fn goal(floor: &Floor, blanks: usize, random: &mut ChaCha8Rng) -> Vec<u16> {
    let mut tiles = Vec::from_iter(0..floor.len() as u16);
    let mut cells = Vec::from_iter(0..floor.len());
    cells.shuffle(random);
    cells[..blanks].iter().for_each(|&cell| tiles[cell] = BLANK);
    tiles
}

/// Where one move can take the tile on `from`.
fn destinations(floor: &Floor, tiles: &[u16], from: usize, metric: Metric) -> Vec<usize> {
    let is_blank = |&cell: &usize| tiles[cell] == BLANK;
    match metric {
        Metric::Step => floor.neighbours(from).filter(is_blank).collect(),
        Metric::Slide => {
            let ray = |way| floor.ray(from, way).take_while(is_blank);
            crate::Direction::ALL.into_iter().flat_map(ray).collect()
        }
        Metric::Path => {
            let distances = floor.distances(from, |cell| is_blank(&cell));
            (0..tiles.len()).filter(|&to| to != from && distances[to] != u16::MAX).collect()
        }
    }
}

/// The distance of every arrangement that can reach `goal`.
fn distances(floor: &Floor, goal: &[u16], metric: Metric) -> HashMap<Vec<u16>, u32> {
    let (mut found, mut layer) = (HashMap::from([(goal.to_vec(), 0)]), vec![goal.to_vec()]);
    while !layer.is_empty() {
        for tiles in std::mem::take(&mut layer) {
            let depth = found[&tiles] + 1;
            for from in (0..tiles.len()).filter(|&cell| tiles[cell] != BLANK) {
                for to in destinations(floor, &tiles, from, metric) {
                    let mut after = tiles.clone();
                    after.swap(from, to);
                    found.entry(after).or_insert_with_key(|after| {
                        layer.push(after.clone());
                        depth
                    });
                }
            }
        }
    }
    found
}

fn assert_solves(floor: &Floor, tiles: &[u16], hops: &[Hop], metric: Metric) {
    let mut tiles = tiles.to_vec();
    for hop in hops {
        let (from, to) = hop.cells();
        assert!(tiles[from] != BLANK && destinations(floor, &tiles, from, metric).contains(&to));
        hop.apply(&mut tiles);
    }
    assert!(!(0..tiles.len()).any(|cell| is_astray(&tiles, cell)));
}

fn constructed(floor: &Floor, tiles: &[u16]) -> Vec<Hop> {
    let steps = construct::solve(floor, tiles, &job(&Control::new(), 1));
    let steps = steps.unwrap_or_else(|why| panic!("{why:?} on {tiles:?}"));
    assert_solves(floor, tiles, &steps, Metric::Step);
    steps
}

/// Checks the verdict on every arrangement with the blanks at home, and on some with them away.
fn check_solvability(floor: &Floor, blanks: usize, random: &mut ChaCha8Rng) {
    let goal = goal(floor, blanks, random);
    let reachable = distances(floor, &goal, Metric::Step);
    let homes =
        Vec::from_iter((0..goal.len() as u8).filter(|&cell| goal[usize::from(cell)] != BLANK));
    let (mut order, mut has_more) = (homes.clone(), true);
    while has_more {
        let mut tiles = goal.clone();
        homes.iter().zip(&order).for_each(|(&cell, &tile)| tiles[usize::from(cell)] = tile.into());
        let mut shuffled = tiles.clone();
        shuffled.shuffle(random);
        for tiles in [Some(tiles), random.random_ratio(1, 8).then_some(shuffled)].iter().flatten() {
            let verdict = obstacle(floor, tiles);
            assert_eq!(verdict.is_none(), reachable.contains_key(tiles), "{tiles:?}: {verdict:?}");
            if verdict.is_none() && random.random_ratio(20, 20.max(reachable.len() as u32 / 8)) {
                constructed(floor, tiles);
            }
        }
        has_more = advance(&mut order);
    }
}

fn check_every_floor(cells: usize, count: usize) {
    let (floors, mut random) = (polyominoes(cells), ChaCha8Rng::seed_from_u64(cells as u64));
    assert_eq!(floors.len(), count);
    for floor in &floors {
        (0..cells).for_each(|blanks| check_solvability(floor, blanks, &mut random));
    }
}

#[test]
fn solvability_is_right_on_every_floor_of_up_to_six_cells() {
    (1..).zip([1, 1, 2, 5, 12, 35]).for_each(|(cells, count)| check_every_floor(cells, count));
}

#[test]
#[ignore = "takes a minute"]
fn solvability_is_right_on_every_floor_of_seven_and_eight_cells() {
    check_every_floor(7, 108);
    check_every_floor(8, 369);
}

#[test]
fn solvability_is_right_on_rings_and_between_junctions() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (text, blanks) in [
        (".../.#./...", 2..6),
        ("..../.#.#/...#", 4..6),
        ("..#/.../#..", 1..4),
        (".#./.../.#.", 2..6),
        (".##./..../.##.", 3..6),
        ("..#./..../###.", 3..6),
    ] {
        blanks.for_each(|blanks| check_solvability(&drawn(text), blanks, &mut random));
    }
}

#[test]
fn the_swap_that_is_named_mends_the_parity() {
    let (floor, mut random) = (drawn("..../.#../...."), ChaCha8Rng::seed_from_u64(2));
    let mut odd = 0;
    for _ in 0..100 {
        let mut tiles = goal(&floor, 1, &mut random);
        tiles.shuffle(&mut random);
        if let Some(Obstacle::Parity(pair)) = obstacle(&floor, &tiles) {
            let [a, b] = pair.map(|tile| tiles.iter().position(|&it| it == tile).unwrap());
            tiles.swap(a, b);
            odd += 1;
        }
        constructed(&floor, &tiles);
    }
    assert!((30..70).contains(&odd));
}

/// A random walk from a goal, and then such random swaps as are said to keep it solvable.
fn scrambled(floor: &Floor, blanks: usize, random: &mut ChaCha8Rng) -> Vec<u16> {
    let mut tiles = goal(floor, blanks, random);
    let mut empty = Vec::from_iter((0..tiles.len()).filter(|&cell| tiles[cell] == BLANK));
    for _ in 0..20 * tiles.len() {
        let blank = &mut empty[random.random_range(0..blanks)];
        let from = *Vec::from_iter(floor.neighbours(*blank)).choose(random).unwrap();
        if tiles[from] != BLANK {
            tiles.swap(from, std::mem::replace(blank, from));
        }
    }
    assert_eq!(obstacle(floor, &tiles), None, "{tiles:?}");
    for _ in 0..tiles.len().min(60) {
        let mut swapped = tiles.clone();
        for _ in 0..random.random_range(1..=2) {
            swapped.swap(random.random_range(0..tiles.len()), random.random_range(0..tiles.len()));
        }
        if obstacle(floor, &swapped).is_none() {
            tiles = swapped;
        }
    }
    tiles
}

#[test]
fn what_is_called_solvable_is_solved_on_random_floors() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for round in 0..400 {
        let (side, density) = (3 + round % 6, random.random_range(0.6..0.9));
        let floor = floor(side, side, |_, _| random.random_bool(density));
        if floor.len() > 1 {
            let most = if round % 5 == 0 { floor.len() } else { floor.len().min(6) };
            let blanks = random.random_range(1..most);
            constructed(&floor, &scrambled(&floor, blanks, &mut random));
        }
    }
}

#[test]
fn large_and_narrow_floors_are_solved() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let rim = |y, x| y % 11 == 0 || x % 11 == 0;
    for (floor, blanks) in [
        (floor(32, 32, |y, x| (7 * y + 3 * x) % 11 != 5), 1),
        (floor(12, 12, rim), 5),
        (floor(12, 12, |y, x| rim(y, x) || (y, x) == (1, 1)), 1),
        (floor(12, 12, |y, x| rim(y, x) || y == 5), 1),
        (floor(12, 12, |y, x| rim(y, x) || (y, x) == (1, 5)), 2),
        (floor(15, 15, |y, x| y == 7 || x % 2 == 0), 9),
    ] {
        constructed(&floor, &scrambled(&floor, blanks, &mut random));
    }
}

#[test]
fn a_huge_solution_yields_to_cancellation_and_memory() {
    let floor = floor(32, 32, |y, x| y % 31 == 0 || x % 31 == 0 || (y, x) == (1, 5));
    let mut tiles = Vec::from_iter(2..floor.len() as u16);
    tiles.shuffle(&mut ChaCha8Rng::seed_from_u64(5));
    tiles.extend([BLANK; 2]);
    let control = Control::new();
    let stopped = |job| construct::solve(&floor, &tiles, &job).map(|steps| steps.len());
    let cramped = Job { memory: 1 << 20, ..job(&control, 1) };
    assert_eq!(stopped(cramped), Err(construct::Failure::Stopped(Limit::Memory)));
    control.cancel();
    assert_eq!(stopped(job(&control, 1)), Err(construct::Failure::Stopped(Limit::Cancelled)));
}

/// Small floors with a goal, in each metric, and the distance of each arrangement in order.
fn each_small_puzzle(mut check: impl FnMut(&Space, &[(Vec<u16>, u32)])) {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    for (text, blanks) in [
        ("..#/.../#..", 1),
        ("..../...#", 1),
        ("..#/.../#..", 2),
        ("..../.#.#/...#", 5),
        ("..../...#", 3),
        (".#./.../.#.", 4),
    ] {
        let floor = drawn(text);
        let goal = goal(&floor, blanks, &mut random);
        for metric in METRICS {
            let mut all = Vec::from_iter(distances(&floor, &goal, metric));
            all.sort_unstable();
            check(&Space::new(&floor, metric, blanks), &all);
        }
    }
}

#[test]
fn tables_never_overestimate_and_one_of_all_tiles_is_exact() {
    let control = Control::new();
    each_small_puzzle(|space, all| {
        let count = space.floor.len() - space.blanks;
        for size in [2, 3, count] {
            let patterns = Patterns::new(space, &all[0].0, size, &job(&control, 2)).unwrap();
            for (tiles, distance) in all {
                let estimate = patterns.estimate(space, tiles);
                assert!(
                    estimate <= *distance && (distance - estimate).is_multiple_of(space.stride())
                );
                assert!(size < count || estimate == *distance);
            }
        }
    });
}

#[test]
fn ida_alone_finds_and_proves_the_distance_however_it_is_paused() {
    let control = Control::new();
    each_small_puzzle(|space, all| {
        let patterns = Patterns::new(space, &all[0].0, 2, &job(&control, 1)).unwrap();
        for (index, (tiles, distance)) in all.iter().enumerate().step_by(all.len().div_ceil(12)) {
            let mut best = space.group(constructed(space.floor, tiles));
            let mut proof = Proof::new(space.total_distance(tiles));
            while proof.lower_bound < best.len() as u32 {
                let job = job(&control, 1 + index % 3);
                proof.advance((space, &patterns, tiles), &mut best, 5000, &job);
            }
            assert_eq!((proof.lower_bound, best.len() as u32), (*distance, *distance));
            assert_solves(space.floor, tiles, &best, space.metric);
        }
    });
}

#[test]
fn a_beam_that_drops_nothing_is_shortest() {
    let control = Control::new();
    each_small_puzzle(|space, all| {
        let patterns = Patterns::none(space.floor);
        let guide = Homeward::new(space, &patterns, 0);
        let (width, job) = (4 * all.len(), job(&control, 1));
        let beam = Beam { space, width, allowance: u64::MAX, job };
        for (tiles, distance) in all.iter().step_by(all.len().div_ceil(4)) {
            let path = beam.run(&guide, tiles, 1000).path.unwrap();
            assert_eq!(path.len() as u32, *distance);
            assert_solves(space.floor, tiles, &path, space.metric);
            assert_eq!(beam.run(&guide, tiles, *distance).path, None);
        }
    });
}

#[test]
fn stages_and_windows_shorten_a_constructed_solution() {
    let (control, mut random) = (Control::new(), ChaCha8Rng::seed_from_u64(7));
    let floor = floor(6, 6, |y, x| (y, x) != (2, 3));
    for (metric, count) in [(Metric::Step, 1), (Metric::Slide, 3), (Metric::Path, 3)] {
        let (space, tiles) =
            (&Space::new(&floor, metric, count), scrambled(&floor, count, &mut random));
        let steps = constructed(&floor, &tiles);
        let (stages, path) = (Stages::new(&tiles, &steps), space.group(steps));
        let beam = Beam { space, width: 50, allowance: u64::MAX, job: job(&control, 2) };
        let windowed = windows::shorten(&beam, &tiles, &path, 30);
        for run in [windowed, stages.run(&beam, &tiles, 0)] {
            let shorter = run.path.unwrap();
            assert!(shorter.len() < path.len());
            assert_solves(&floor, &tiles, &shorter, metric);
        }
        // So narrow a beam fails in many stages, which are then constructed.
        let narrow = stages.run(&Beam { width: 1, ..beam }, &tiles, 1);
        assert_solves(&floor, &tiles, &narrow.path.unwrap(), metric);
    }
}

#[test]
fn threads_and_tight_memory_prove_the_same_length() {
    let (control, mut random) = (Control::new(), ChaCha8Rng::seed_from_u64(8));
    let floor = drawn("#.../..../...#");
    let tiles = scrambled(&floor, 1, &mut random);
    let lengths = [(1, 1 << 30), (3, 1 << 30), (2, 100_000)].map(|(threads, memory)| {
        let space = Space::new(&floor, Metric::Step, blanks(&tiles));
        let mut search = Search::new(space, &tiles, constructed(&floor, &tiles));
        while !search.is_proven() {
            search.advance(&Job { memory, ..job(&control, threads) }, None).unwrap();
            assert!(search.bytes() <= memory);
        }
        assert_solves(&floor, &tiles, &search.best, Metric::Step);
        search.length()
    });
    assert_eq!(lengths, [lengths[0]; 3]);
}
