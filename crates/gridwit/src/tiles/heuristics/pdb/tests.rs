use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::databases::PatternDatabases;
use super::levels::PdbLevel;
use super::partitions;
use crate::runtime::{Budget, Pages, WorkQueue};
use crate::simd::Width;
use crate::store::{Store, Table, TableSpec};
use crate::tiles::ida::{
    self, BloomFilter, Constraints, Engine, Heuristic, Level, Meeting, Path, UpgradePolicy,
};
use crate::tiles::job::{Job, Outcome};
use crate::tiles::moves::reversed;
use crate::tiles::puzzle::Puzzle;
use crate::tiles::testing::{
    distances, distances_within, random_solvable, random_walk, rng, shape,
};
use crate::tiles::{Board, Goal, Metric, optimal};
use crate::{Control, Shape};

/// The goal in row order with the blank in `home`.
fn goal(shape: Shape, home: usize) -> Board {
    let mut tiles: Vec<u32> = (1..shape.cells() as u32).collect();
    tiles.insert(home, 0);
    Board::from_checked(shape, tiles)
}

fn databases(level: &PdbLevel, store: &Store) -> PatternDatabases {
    let control = Control::new();
    let get = |spec: Box<dyn TableSpec>| store.get(&*spec, &Budget::new(&control, 2)).unwrap();
    level.databases(&Vec::from_iter(level.specs().into_iter().map(get)))
}

fn heuristic(level: &PdbLevel, store: &Store) -> Arc<dyn Heuristic<Puzzle>> {
    Arc::new(databases(level, store))
}

/// The kernel for every kind of vector that this processor has.
fn every_kernel(level: &PdbLevel, store: &Store) -> Vec<PatternDatabases> {
    let kinds = Width::available().into_iter();
    kinds.map(|width| PatternDatabases { width, ..databases(level, store) }).collect()
}

/// A small table that serves every home of the blank.
fn any_home_level(side: usize) -> PdbLevel {
    let drawing = if side == 3 { "0aa aab bbb" } else { "0abb aabb ccdd ccdd" };
    PdbLevel::new(shape(side, side), 0, partitions::any_home(shape(side, side), drawing).remove(0))
}

/// A board some moves from a goal that has the blank anywhere.
fn walked(side: usize, steps: usize, rng: &mut ChaCha8Rng) -> Puzzle {
    let goal = goal(shape(side, side), rng.random_range(0..side * side));
    Puzzle::new(&random_walk(&goal, steps + rng.random_range(0..2), rng), &goal)
}

/// Plain iterative deepening: a shortest solution's length, and the nodes expanded.
fn solve(heuristic: &dyn Heuristic<Puzzle>, puzzle: &Puzzle) -> (u32, u64) {
    let (engine, mut nodes) = (heuristic.engine(puzzle), 0);
    let mut count_nodes = |more| {
        nodes += more;
        Ok(())
    };
    let mut bounds = (engine.estimate()..200).step_by(2);
    let path = bounds
        .find_map(|bound| engine.explore(&[], bound, &mut count_nodes, None).unwrap())
        .unwrap();
    assert!(puzzle.is_solved_by(&path));
    (path.len() as u32, nodes)
}

/// Every `step`th board in a fixed order, with its distance.
fn sample(distances: HashMap<Board, u32>, count: usize) -> Vec<(Board, u32)> {
    let mut all: Vec<_> = distances.into_iter().collect();
    all.sort_by(|a, b| a.0.tiles().cmp(b.0.tiles()));
    let step = all.len().div_ceil(count);
    all.into_iter().step_by(step).collect()
}

#[test]
fn every_level_and_kernel_agrees_with_breadth_first_search() {
    let whole = [(2, 4, 0), (2, 4, 1), (3, 3, 0), (3, 3, 1), (3, 3, 4)];
    let near = [(3, 4, 5), (2, 6, 2), (3, 5, 2), (4, 4, 1), (4, 4, 5), (3, 6, 0), (4, 5, 0)];
    for (rows, columns, home) in whole.into_iter().chain(near) {
        let goal = goal(shape(rows, columns), home);
        let boards = match rows * columns {
            ..10 => sample(distances(&goal, Metric::Single), 300),
            _ => sample(distances_within([goal.clone()], Metric::Single, 13), 100),
        };
        let tables = Store::new(None);
        let levels = PdbLevel::by_strength(goal.shape(), home);
        assert!(!levels.is_empty());
        for level in levels.iter().filter(|level| level.partition.build_time().as_millis() < 400) {
            for heuristic in every_kernel(level, &tables) {
                for (board, distance) in &boards {
                    assert_eq!(
                        solve(&heuristic, &Puzzle::new(board, &goal)).0,
                        *distance,
                        "{board}"
                    );
                }
            }
        }
    }
}

#[test]
fn every_kernel_expands_the_same_nodes_and_finds_the_same_solution() {
    let (goal, store) = (Goal::First.board(shape(4, 4)).unwrap(), Store::new(None));
    let kernels = every_kernel(&PdbLevel::by_strength(goal.shape(), 0)[0], &store);
    let mut rng = rng(5);
    for _ in 0..3 {
        let puzzle = Puzzle::new(&random_walk(&goal, 70, &mut rng), &goal);
        let run = |databases: &PatternDatabases| {
            let (length, mut nodes) = solve(databases, &puzzle);
            let (engine, count) = (databases.engine(&puzzle), &mut |more| {
                nodes += more;
                Ok(())
            });
            let probed = engine.probe(&[&Vec::new()], length, 50_000, count);
            (engine.explore(&[], length, count, None), probed, nodes)
        };
        let expected = run(&kernels[0]);
        kernels[1..].iter().for_each(|kernel| assert_eq!(run(kernel), expected));
    }
}

#[test]
fn a_wide_enough_probe_finds_a_shortest_solution_and_none_shorter() {
    let (goal, tables) = (Goal::First.board(shape(3, 4)).unwrap(), Store::new(None));
    let heuristic = heuristic(&PdbLevel::by_strength(goal.shape(), 0)[0], &tables);
    let mut rng = rng(6);
    for _ in 0..30 {
        let puzzle = Puzzle::new(&random_solvable(&goal, &mut rng), &goal);
        let (length, engine) = (solve(&*heuristic, &puzzle).0, heuristic.engine(&puzzle));
        let probe =
            |bound| engine.probe(&[&Vec::new()], bound, 10_000_000, &mut |_| Ok(())).unwrap();
        assert!(
            probe(length)
                .is_some_and(|path| path.len() == length as usize && puzzle.is_solved_by(&path))
        );
        assert!(length == engine.estimate() || probe(length - 2).is_none());
    }
}

#[test]
fn every_shape_of_up_to_25_cells_has_tables_for_every_home() {
    for (rows, columns) in (2..=5).flat_map(|rows| (rows..=25 / rows).map(move |c| (rows, c))) {
        for home in (0..rows * columns).filter(|_| rows * columns > 10) {
            assert!(
                !PdbLevel::by_strength(shape(rows, columns), home).is_empty(),
                "{rows}x{columns}"
            );
        }
    }
}

#[test]
fn handing_work_back_loses_no_node_and_repeats_none() {
    let (goal, tables) = (Goal::First.board(shape(4, 4)).unwrap(), Store::new(None));
    let heuristic = heuristic(&PdbLevel::by_strength(goal.shape(), 0)[0], &tables);
    let mut rng = rng(7);
    for _ in 0..3 {
        let puzzle = Puzzle::new(&random_solvable(&goal, &mut rng), &goal);
        let (length, engine) = (solve(&*heuristic, &puzzle).0, heuristic.engine(&puzzle));
        let nodes = std::cell::Cell::new(0);
        let mut count_nodes = |more| {
            nodes.update(|nodes| nodes + more);
            Ok(())
        };
        assert_eq!(engine.explore(&[], length - 2, &mut count_nodes, None), Ok(None));
        let alone = nodes.take();
        let mut share = |bound| {
            let (queue, mut subtrees) = (WorkQueue::new([Vec::new()]).with_an_idle_thread(), 0);
            let found = queue.work(|at, handoff| {
                subtrees += 1;
                engine
                    .explore(&at, bound, &mut count_nodes, Some(handoff))
                    .unwrap()
                    .map_or(Ok(()), Err)
            });
            (found.err(), subtrees)
        };
        let (found, subtrees) = share(length - 2);
        assert_eq!((found, nodes.take()), (None, alone));
        assert!(subtrees > 1);
        let path = share(length).0.unwrap();
        assert!(path.len() == length as usize && puzzle.is_solved_by(&path));
    }
}

/// Searches every subtree of `engine` that lies `depth` moves down.
fn exhaust(engine: &dyn Engine, bound: u32, depth: u32) -> Option<Path> {
    let mut prefixes = vec![Path::new()];
    for _ in 0..depth.min(bound.saturating_sub(1)) {
        prefixes = prefixes.iter().flat_map(|prefix| engine.branches(prefix, bound)).collect();
    }
    prefixes.iter().find_map(|at| engine.explore(at, bound, &mut |_| Ok(()), None).unwrap())
}

#[test]
fn backward_and_two_sided_iterations_agree_with_forward_ones() {
    let (store, mut rng, mut met) = (Store::new(None), rng(8), 0);
    for (side, steps, count) in [(3, 8, 300), (3, 60, 1500), (4, 26, 1000), (4, 40, 200)] {
        let kernels = every_kernel(&any_home_level(side), &store);
        for databases in kernels.iter().cycle().take(count) {
            let puzzle = walked(side, steps, &mut rng);
            let mut plain = Outcome::default();
            let job = job(&store, 1);
            optimal::search(&puzzle, &job, &mut plain);
            let length = plain.length(Metric::Single).unwrap();
            let inverse = databases.inverse_engine(&puzzle).unwrap();
            let least = inverse.estimate().max(databases.engine(&puzzle).estimate());
            assert!(least <= length);
            for bound in [length, length.saturating_sub(2)].into_iter().filter(|&b| b >= least) {
                let verify = |found: Option<Path>| {
                    assert_eq!(found.is_some(), bound == length, "{puzzle:?}");
                    assert!(found.is_none_or(
                        |path| path.len() == length as usize && puzzle.is_solved_by(&path)
                    ));
                };
                verify(exhaust(&*inverse, bound, 0).map(|path| reversed(&path)));
                // One word soon has every bit set, and then every answer is a false positive.
                let mut pages = Pages::zeroed([8, 64, 1 << 16][rng.random_range(0..3)]).unwrap();
                let (filter, is_backward) = (BloomFilter::new(&mut pages), rng.random());
                let threshold = (bound + 2 * rng.random_range(0..7)).max(6) - 6;
                let threshold = threshold + (threshold + bound) % 2;
                let meeting = Meeting { bound, threshold, is_backward, filter };
                let [storing, probing] = databases.two_sided(&puzzle, meeting).unwrap();
                let depth = rng.random_range(0..6);
                let orient = |path: Path, backward| if backward { reversed(&path) } else { path };
                verify(
                    exhaust(&*storing, bound, depth)
                        .map(|path| orient(path, !is_backward))
                        .or_else(|| {
                            exhaust(&*probing, bound, depth)
                                .inspect(|_| met += 1)
                                .map(|path| orient(path, is_backward))
                        }),
                );
            }
        }
    }
    assert!(met > 1000, "{met}");
}

fn job(store: &Store, threads: usize) -> Job<'_> {
    static CONTROL: std::sync::LazyLock<Control> = std::sync::LazyLock::new(Control::new);
    let budget = Budget::new(&CONTROL, threads);
    Job {
        metric: Metric::Single,
        store,
        budget,
        effort: None,
        boards_under_way: None,
        interlude: None,
    }
}

/// A heuristic that counts its two-sided iterations.
#[derive(Clone)]
struct Watched(Arc<(PatternDatabases, AtomicUsize)>);

impl Level<Puzzle> for Watched {
    fn specs(&self) -> Vec<Box<dyn TableSpec>> {
        Vec::new()
    }

    fn heuristic(&self, _: Vec<Table>) -> Arc<dyn Heuristic<Puzzle>> {
        Arc::new(Watching(self.clone()))
    }
}

struct Watching(Watched);

impl Heuristic<Puzzle> for Watching {
    fn nanoseconds_per_node(&self) -> u64 {
        1
    }

    fn engine<'a>(&'a self, puzzle: &Puzzle) -> Box<dyn Engine + 'a> {
        self.0.0.0.engine(puzzle)
    }

    fn inverse_engine<'a>(&'a self, puzzle: &Puzzle) -> Option<Box<dyn Engine + 'a>> {
        self.0.0.0.inverse_engine(puzzle)
    }

    fn two_sided<'a>(
        &'a self,
        puzzle: &Puzzle,
        meeting: Meeting<'a>,
    ) -> Option<[Box<dyn Engine + 'a>; 2]> {
        self.0.0.1.fetch_add(1, Relaxed);
        self.0.0.0.two_sided(puzzle, meeting)
    }
}

#[test]
fn the_driver_proves_the_same_lengths_in_any_direction_on_any_threads_and_memory() {
    let (store, mut rng, mut backward) = (Store::new(None), rng(9), 0);
    let watched = Watched(Arc::new((databases(&any_home_level(4), &store), AtomicUsize::new(0))));
    for (threads, memory) in [(1, 1 << 30), (3, 1 << 30), (2, 3000), (1, 0)].repeat(8) {
        let puzzle = walked(4, 90, &mut rng);
        let (mut plain, mut outcome, mut limited) =
            (Outcome::default(), Outcome::default(), store.clone());
        optimal::search(&puzzle, &job(&store, 1), &mut plain);
        limited.memory = memory;
        let policy = || Arc::new(UpgradePolicy::new(vec![Box::new(watched.clone())]));
        let (job, constraints) = (job(&limited, threads), Constraints::default());
        let path = ida::search(&puzzle, policy, &constraints, &job, !0, &mut outcome).unwrap();
        assert!(puzzle.is_solved_by(&path));
        assert_eq!([path.len() as u32, outcome.lower_bound], [plain.lower_bound; 2], "{puzzle:?}");
        backward += usize::from(outcome.prefers_backward);
    }
    assert!(backward >= 5 && watched.0.1.load(Relaxed) >= 20, "{backward} {:?}", watched.0.1);
}
