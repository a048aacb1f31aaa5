//! Fresh layouts of Rush Hour, by hill climbing. A layout is kept as a solved position, so that it
//! is always solvable. One vehicle after another is replaced, and the change stays unless the
//! hardest position that the layout can reach has become easier.

use std::ops::RangeInclusive;

use super::drawn::{Drawn, Miss, aim};
use crate::blocks::board::Form;
use crate::blocks::search::{Scope, Space};
use crate::blocks::solve::Settings;
use crate::blocks::{Board, Error, Metric, Square};
use crate::dice::Dice;

const SIDE: usize = 6;
const EXIT_ROW: usize = 2;
/// The box holds so many cars, with the red one, and trucks.
const CARS: usize = 12;
const TRUCKS: usize = 4;
const NAMES: [&str; CARS + TRUCKS] =
    ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P"];
/// No layout without walls takes more slides (Fogleman's complete search).
const HARDEST: u32 = 51;
/// Levels get slow to find beyond this distance, so only a range that lies beyond it gets them.
const HARD: u32 = 35;
/// A layout that can reach more positions takes too long to measure.
const MOST_POSITIONS: u64 = 2000;
/// After so many changes a climb settles for the distance that it has, if that is in the range.
const TRIES: u32 = 600;
/// A climb starts again after so many changes without a gain.
const STALE: u32 = 1500;

/// A vehicle's cells, a bit for each in row order.
type Vehicle = u64;

pub(super) fn draw(
    settings: &Settings,
    distances: &RangeInclusive<u32>,
    dice: &mut Dice,
    is_fit: impl Fn(&Board) -> bool,
) -> Result<Drawn, Error> {
    if *distances.start() > HARDEST && settings.terms.metric != Some(Metric::Step) {
        return Ok(Err(Miss { farthest: HARDEST, is_proven: true }));
    }
    let (mut job, mut wanted, mut tries) = (settings.job(), aim(distances, HARD, dice), 0);
    job.budget = job.budget.with_threads(1);

    let (mut layout, mut hardest, mut stale, mut farthest) = (Vec::new(), 0, STALE, 0);
    while job.check().is_ok() {
        if stale == STALE {
            (layout, hardest, stale) = (vec![0b11 << (EXIT_ROW * SIDE + SIDE - 2)], 0, 0);
            (1..CARS).for_each(|_| add_vehicle(&mut layout, dice));
        }
        (stale, tries) = (stale + 1, tries + 1);
        if tries > TRIES && distances.contains(&hardest) {
            wanted = wanted.min(hardest);
        }
        let mut changed = layout.clone();
        for _ in 0..dice.below(3).min(changed.len() - 1) {
            changed.swap_remove(1 + dice.below(changed.len() - 1));
        }
        (0..=dice.below(2)).for_each(|_| add_vehicle(&mut changed, dice));

        let puzzle = settings.puzzle(&board_of(changed)?)?;
        let scope = Scope { listed: &|at| at == 0 || at == wanted, most: MOST_POSITIONS };
        let survey = match Space::new(&puzzle).survey(&job, &scope) {
            Ok(survey) => survey,
            Err(Error::OutOfMemory { positions }) if positions > MOST_POSITIONS => continue,
            Err(Error::Stopped) => break,
            Err(error) => return Err(error),
        };
        let mut any_at = |distance: usize| {
            let number = dice.below(survey.counts[distance] as usize);
            vehicles_of(&puzzle.board.with_anchors(survey.anchors(distance, number)))
        };
        let own = survey.counts.len() as u32 - 1;
        farthest = farthest.max(own);
        if own >= wanted {
            let level = board_of(any_at(wanted as usize))?;
            if is_fit(&level) {
                return Ok(Ok(settings.puzzle(&level)?));
            }
        }
        if own >= hardest {
            (layout, stale) = (any_at(0), if own > hardest { 0 } else { stale });
            hardest = own;
        }
    }
    Ok(Err(Miss { farthest, is_proven: false }))
}

/// Adds a random vehicle from the box, if one fits.
fn add_vehicle(layout: &mut Vec<Vehicle>, dice: &mut Dice) {
    let taken = layout.iter().fold(0, |taken, vehicle| taken | vehicle);
    let mut choices = Vec::new();
    for (length, most, weight) in [(2, CARS, 2), (3, TRUCKS, 1)] {
        let in_use =
            layout.iter().filter(|vehicle| vehicle.count_ones() as usize == length).count();
        for (lane, start) in
            (0..SIDE).flat_map(|lane| (0..=SIDE - length).map(move |at| (lane, at)))
        {
            let cells = |cell: &dyn Fn(usize) -> usize| {
                (start..start + length).map(|at| 1 << cell(at)).sum()
            };
            let level = (lane != EXIT_ROW).then(|| cells(&|at| lane * SIDE + at));
            let both = level.into_iter().chain([cells(&|at| at * SIDE + lane)]);
            let fitting = both.filter(|vehicle: &Vehicle| in_use < most && vehicle & taken == 0);
            choices.extend(fitting.flat_map(|vehicle| std::iter::repeat_n(vehicle, weight)));
        }
    }
    if !choices.is_empty() {
        layout.push(choices[dice.below(choices.len())]);
    }
}

/// The first vehicle is `A`, and the others are named in reading order.
fn board_of(mut layout: Vec<Vehicle>) -> Result<Board, Error> {
    layout[1..].sort_unstable_by_key(|vehicle| vehicle.trailing_zeros());
    let square = |cell: usize| {
        let owner = layout.iter().position(|vehicle| vehicle >> cell & 1 == 1);
        owner.map_or(Square::Empty, |owner| Square::Piece(NAMES[owner]))
    };
    Ok(Board::from_rows((0..SIDE).map(|row| (row * SIDE..(row + 1) * SIDE).map(square)))?)
}

fn vehicles_of(board: &Board) -> Vec<Vehicle> {
    let cells =
        |(form, &anchor): (&Form, _)| form.cells(anchor).map(|cell| 1 << cell).sum::<Vehicle>();
    board.forms().iter().zip(board.anchors()).map(cells).collect()
}
