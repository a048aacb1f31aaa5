//! Levels from a list of all the positions that a board can reach.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::drawn::{Drawn, Miss};
use crate::blocks::puzzle::Puzzle;
use crate::blocks::search::Survey;
use crate::blocks::{Board, Error};
use crate::dice::Dice;

pub(super) struct Listed {
    puzzle: Puzzle,
    survey: Survey,
    /// Each distance that has positions left.
    urns: Vec<Urn>,
}

/// The numbers of the positions at one distance, drawn by a Fisher-Yates shuffle that stores only
/// its swaps.
struct Urn {
    distance: usize,
    left: usize,
    swapped: HashMap<usize, usize>,
}

impl Listed {
    pub(super) fn new(
        puzzle: Puzzle,
        survey: Survey,
        distances: &RangeInclusive<u32>,
    ) -> Result<Self, Error> {
        let counts = survey.counts.iter().enumerate();
        let wanted = counts.filter(|&(distance, _)| distances.contains(&(distance as u32)));
        let urn =
            |(distance, &count)| Urn { distance, left: count as usize, swapped: HashMap::new() };
        let urns = wanted.map(urn).collect();
        if survey.counts.is_empty() {
            Err(Error::NoLevels)
        } else {
            Ok(Self { puzzle, survey, urns })
        }
    }

    pub(super) fn draw(&mut self, dice: &mut Dice, is_fit: impl Fn(&Board) -> bool) -> Drawn {
        while !self.urns.is_empty() {
            let place = dice.below(self.urns.len());
            let urn = &mut self.urns[place];
            let drawn = dice.below(urn.left);
            urn.left -= 1;
            let last = urn.swapped.get(&urn.left).copied().unwrap_or(urn.left);
            let number = urn.swapped.insert(drawn, last).unwrap_or(drawn);
            let board = self.puzzle.board.with_anchors(self.survey.anchors(urn.distance, number));
            if urn.left == 0 {
                self.urns.remove(place);
            }
            if is_fit(&board) {
                return Ok(self.puzzle.starting_at(board));
            }
        }
        Err(Miss { farthest: self.survey.counts.len() as u32 - 1, is_proven: true })
    }
}
