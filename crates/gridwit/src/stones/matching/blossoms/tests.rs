//! Each later step against one tree at a time, which the library's tests check against minimax.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Adjacency, Blossoms, Vertex};
use crate::runtime::Budget;
use crate::stones::matching::Lattice;
use crate::stones::{Graph, Neighbours};
use crate::{Control, Shape};

fn vertices<G: Adjacency>(matching: &Blossoms<G>) -> impl Iterator<Item = Vertex> {
    (0..matching.graph.order() as Vertex).filter(|&vertex| matching.contains(vertex))
}

/// The number of unpaired vertices and the spare ones, after a check that the pairs are a matching.
#[track_caller]
fn outcome<G: Adjacency>(matching: &Blossoms<G>) -> (usize, Vec<Vertex>) {
    let mut unpaired = 0;
    for vertex in vertices(matching) {
        match matching.partner(vertex) {
            Some(partner) => {
                assert_eq!(matching.partner(partner), Some(vertex));
                assert!(matching.neighbours(vertex).any(|other| other == partner));
            }
            None => unpaired += 1,
        }
    }
    assert_eq!(matching.unpaired, unpaired);
    (unpaired, vertices(matching).filter(|&vertex| matching.is_spare(vertex)).collect())
}

#[track_caller]
fn assert_steps_agree<G: Adjacency + Clone>(empty: &Blossoms<G>, is_bipartite: bool) {
    let control = Control::new();
    let budget = Budget::new(&control, 1);
    let mut plain = empty.clone();
    plain.for_each_blossom(budget, |_| {}).unwrap();
    let expected = outcome(&plain);

    for (greedy, pushed) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut matching = empty.clone();
        if greedy {
            matching.pair_greedily();
        }
        if pushed {
            matching.push_relabel(budget, &|_| Ok(())).unwrap();
            assert!(!is_bipartite || outcome(&matching).0 == expected.0);
        }
        matching.grow_forest(&|_| Ok(())).unwrap();
        assert_eq!(outcome(&matching), expected, "greedy: {greedy}, pushed: {pushed}");
    }
    let mut whole = empty.clone();
    whole.maximise(budget).unwrap();
    assert_eq!(outcome(&whole), expected);
}

#[test]
fn every_step_agrees_on_random_graphs() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for round in 0..3000 {
        let (order, is_bipartite) = (2 * rng.random_range(1..50), round % 3 == 0);
        let edges = Vec::from_iter((0..rng.random_range(0..2 * order)).map(|_| {
            let (a, b) = (rng.random_range(0..order), rng.random_range(0..order));
            if is_bipartite { (a & !1, b | 1) } else { (a, b) }
        }));
        let graph = Graph::new(order, edges).unwrap();
        let mut matching = Blossoms::new(&graph).unwrap();
        (0..order as Vertex).for_each(|vertex| matching.add(vertex));
        assert_steps_agree(&matching, is_bipartite);
    }
}

#[test]
fn every_step_agrees_on_grids_with_few_odd_cycles() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    // With every such wall in place, these are a square lattice and a honeycomb.
    for (neighbours, period) in [(Neighbours::Eight, 2), (Neighbours::Six, 3)] {
        for gaps in [0, 1, 5, 30].repeat(25) {
            let (rows, columns) = (rng.random_range(2..50), rng.random_range(2..50));
            let lattice = Lattice::new(Shape::new(rows, columns).unwrap(), neighbours);
            let mut matching = Blossoms::new(lattice.clone()).unwrap();
            for (row, column) in (0..rows * columns).map(|cell| (cell / columns, cell % columns)) {
                let is_wall = row % period == column % period && !rng.random_ratio(gaps, 100);
                if !is_wall && !rng.random_ratio(3, 100) {
                    matching.add(lattice.vertex_at(row, column));
                }
            }
            assert_steps_agree(&matching, gaps == 0);
        }
    }
}
