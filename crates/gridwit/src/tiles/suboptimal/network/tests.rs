use rand::Rng;
use rand::seq::IndexedRandom;

use super::layout::{FULL, MAX_SIDE, UNITS, WeightLayout};
use super::scorer::NetworkScorer;
use super::square::Square;
use super::{LargeScorer, Network, SmallScorer, tuples};
use crate::Direction;
use crate::tiles::suboptimal::beam::{Scorer, Step};
use crate::tiles::suboptimal::remainder::Remainder;
use crate::tiles::suboptimal::tests::arbitrary;
use crate::tiles::testing::{METRICS, rng};

/// The score of a board, summed weight by weight from the stored list.
fn plain_score(weights: &[i16], board: &Square) -> i32 {
    let (layout, blank) = (board.layout, board.blank());
    let weight = |index: usize| i32::from(weights[index]);
    let mut score = weight(layout.place(layout.cells(), blank));
    score += board.placed().map(|(tile, cell)| weight(layout.place(tile, cell))).sum::<i32>();
    board.for_each_pair(|pair| score += weight(pair));
    board.for_each_tuple(&board.planes(), |tuple| {
        score += weight(layout.signs(tuple.map(tuples::sign)));
        score += layout.triples(tuple).map(weight).iter().sum::<i32>();
    });
    let hidden = (0..UNITS).map(|unit| {
        let runs = board.placed().flat_map(|(tile, cell)| layout.inputs(tile, cell));
        let sum: i32 = runs.chain([layout.blank_input(blank)]).map(|run| weight(run + unit)).sum();
        (sum.clamp(0, i32::from(FULL) - 1).pow(2) >> 8) * weight(layout.output(blank) + unit)
    });
    score + (hidden.sum::<i32>() >> 14)
}

fn assert_follows_a_walk<const SIDE: usize, const AREA: usize>(
    scorer: &NetworkScorer<SIDE, AREA>,
    network: &Network,
    weights: &[i16],
    mut board: Remainder,
) {
    let mut rng = rng(3);
    let mut node = scorer.position(&network.square(&board));
    for _ in 0..200 {
        let open = |direction: &Direction| board.contains(board.blank().next(*direction));
        let exits: Vec<_> = Direction::ALL.into_iter().filter(open).collect();
        assert_eq!(scorer.exits(&node), exits.iter().map(|&exit| 1 << exit as u8).sum::<u8>());
        let direction = *exits.choose(&mut rng).unwrap();
        let (nodes, mut found) = ([node, scorer.position(&network.square(&board))], Vec::new());
        scorer.peek(&nodes, &[0, 1].map(|node| Step { node, direction }), &mut found);
        board.step(direction);
        assert_eq!(found[0], found[1]);
        assert_eq!(found[0].score, plain_score(weights, &network.square(&board)));
        assert_eq!(found[0].solved, board.distance() == 0);
        scorer.slide(&mut node, direction);
        scorer.settle(&mut node, found[0].carry);
    }
}

#[test]
fn a_score_updated_slide_by_slide_equals_the_sum_of_its_weights() {
    let mut rng = rng(4);
    for (side, rows, columns) in
        [(5, 2, 2), (5, 5, 5), (6, 6, 2), (7, 7, 7), (7, 3, 7), (12, 12, 12), (12, 8, 11)]
    {
        let layout = WeightLayout { side };
        let weights: Vec<_> = (0..layout.len()).map(|_| rng.random_range(-100..=100)).collect();
        let network = Network::new(layout, &weights);
        let board = Remainder::new(&arbitrary(rows, columns, 4));
        if network.is_small() {
            assert_follows_a_walk(
                &SmallScorer::new(&network, rows, columns),
                &network,
                &weights,
                board,
            );
        } else {
            assert_follows_a_walk(
                &LargeScorer::new(&network, rows, columns),
                &network,
                &weights,
                board,
            );
        }
    }
}

#[test]
fn every_side_has_a_network_in_each_metric() {
    for (side, metric) in (2..=MAX_SIDE).flat_map(|side| METRICS.map(|metric| (side, metric))) {
        let own = Network::built_in(side, metric).layout.side;
        assert_eq!(own, if side > 7 { MAX_SIDE } else { side.max(5) });
    }
}
