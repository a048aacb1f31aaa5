//! The searches against the plain one. In tests a layer is split in parts, old layers are dropped
//! and a search counts as large at a few dozen positions, so small boards take every path.

use std::time::Duration;

use super::{Scope, Space};
use crate::blocks::job::Job;
use crate::blocks::puzzle::{Puzzle, Terms};
use crate::blocks::{Answer, Board, Goal, Limit, Metric, Rules, Square, plain};
use crate::dice::Dice;
use crate::runtime::Budget;
use crate::{Control, Direction, Shape};

/// The plain search gives up on a board that takes more bytes: some 2,000 positions.
const PLAIN_MEMORY: u64 = 1 << 20;

fn job(control: &Control, threads: usize, memory: u64) -> Job<'_> {
    Job { budget: Budget::new(control, threads), memory, tables: None }
}

/// A board of `shape` whose rectangle of `inner` cells has random walls, gates and pieces. If it is
/// `mirrored`, so are its walls and pieces.
fn random_board(dice: &mut Dice, shape: Shape, inner: [usize; 2], mirrored: bool) -> Board {
    const FORMS: [&[[usize; 2]]; 12] = [
        &[[0, 0]],
        &[[0, 0]],
        &[[0, 0]],
        &[[0, 0], [0, 1]],
        &[[0, 0], [0, 1]],
        &[[0, 0], [1, 0]],
        &[[0, 0], [1, 0]],
        &[[0, 0], [0, 1], [0, 2]],
        &[[0, 0], [0, 1], [1, 0], [1, 1]],
        &[[0, 1], [1, 0], [1, 1]],
        &[[0, 0], [0, 2]],
        &[[0, 1], [1, 0]],
    ];
    let [rows, columns] = inner;
    let top = dice.below(shape.rows() - rows + 1);
    let left = dice.below(shape.columns() - columns + 1);
    let at = |row: usize, column: usize| (top + row) * shape.columns() + left + column;
    let names = Vec::from_iter((1..=rows * columns).map(|number| number.to_string()));
    let (mut squares, mut names) = (vec![Square::Wall; shape.cells()], names.iter());
    (0..rows * columns)
        .for_each(|cell| squares[at(cell / columns, cell % columns)] = Square::Empty);
    let (mut empty, fewest) = (rows * columns, 1 + dice.below(4));
    for tries in 0..4 * rows * columns {
        let (row, column, kind) = (dice.below(rows), dice.below(columns), dice.below(40));
        let form = FORMS[if kind < 2 { 0 } else { dice.below(FORMS.len()) }];
        if form.iter().any(|cell| row + cell[0] >= rows || column + cell[1] >= columns) {
            continue;
        }
        let placed = |flip: bool| {
            let across = |own| if flip { columns - 1 - own } else { own };
            let mut cells =
                Vec::from_iter(form.iter().map(|cell| at(row + cell[0], across(column + cell[1]))));
            cells.sort_unstable();
            cells
        };
        let mut pieces = vec![placed(false), placed(mirrored)];
        pieces.dedup();
        let cells = pieces.concat();
        let is_free =
            |(place, cell)| squares[cell] == Square::Empty && !cells[..place].contains(&cell);
        if cells.iter().copied().enumerate().all(is_free) && empty >= fewest + cells.len() {
            empty -= cells.len();
            for cells in pieces {
                let square = match kind {
                    0 if tries > 0 => Square::Wall,
                    1 if tries > 0 => Square::Gate,
                    _ => Square::Piece(names.next().unwrap()),
                };
                cells.into_iter().for_each(|cell| squares[cell] = square);
            }
        }
    }
    Board::from_squares(shape, &squares).unwrap()
}

/// A goal for some or all pieces of `board`: where a random walk leaves them, or where it would if
/// the other pieces were not there. Or the board is the goal, and the walk gives the start.
fn random_puzzle(dice: &mut Dice, board: &Board) -> Option<Puzzle> {
    let pieces = board.anchors().len();
    let first = dice.below(pieces.max(1));
    let count = [1, 1, 1, 2, 3, pieces][dice.below(6)];
    let is_named = |piece: usize| (piece + pieces - first) % pieces < count;
    let only_named = |board: &Board| {
        let shown = |cell| match board.owner(cell) {
            Some(piece) if !is_named(piece) => Square::Empty,
            _ => board.square_at(cell),
        };
        Board::from_squares(board.shape(), &Vec::from_iter((0..board.shape().cells()).map(shown)))
            .unwrap()
    };
    let rules = [Rules::Free, Rules::Free, Rules::Axis][dice.below(3)];
    let metric = [Metric::Step, Metric::Slide, Metric::Path][dice.below(3)];
    let puzzle = |board: &Board, goal: &Board| {
        let goal = Some(Goal::Drawn(only_named(goal)));
        Puzzle::new(board, &Terms { goal, rules: Some(rules), metric: Some(metric), game: None })
            .ok()
    };
    let way = dice.below(3);
    let mut walk = |board: &Board| {
        let (rules, mut board) = (puzzle(board, board)?, board.clone());
        for _ in 0..600 {
            let piece = dice.below(board.anchors().len()) as u16;
            rules.step(&mut board, (piece, Direction::ALL[dice.below(4)]));
        }
        Some(board)
    };
    match way {
        0 => puzzle(board, &walk(&only_named(board))?),
        1 => puzzle(board, &walk(board)?),
        _ => puzzle(&walk(board)?, board),
    }
}

/// Puzzles that the plain search can decide, with the length of their shortest solutions.
fn puzzles(seed: u64, count: u64) -> impl Iterator<Item = (Puzzle, Option<u32>)> {
    let all = (0..).filter_map(move |number| {
        let dice = &mut Dice::new(seed, number);
        let inner = [[3, 3], [3, 4], [4, 4], [2, 6], [5, 4], [5, 1], [1, 6], [5, 5]][dice.below(8)];
        // The frame's width decides between the widths of bitboards, and none.
        let frame = [0, 0, 0, 2, 7, 16, 26][dice.below(7)];
        let shape = Shape::new(inner[0] + frame.min(2), inner[1] + frame).unwrap();
        let mirrored = dice.below(2) == 0;
        let board = random_board(dice, shape, inner, mirrored);
        let puzzle = random_puzzle(dice, &board)?;
        let outcome = plain::solve(&puzzle, &job(&Control::new(), 1, PLAIN_MEMORY));
        let length = outcome.steps.is_some().then_some(outcome.lower_bound);
        outcome.limit.is_none().then_some((puzzle, length))
    });
    all.take(count as usize)
}

/// The same puzzle for each way of making moves that can take it.
fn spaces(puzzle: &Puzzle) -> Vec<Space<'_>> {
    let cellwise = |encoding| Space { puzzle, encoding, window: None };
    let encodings =
        [Some(super::Encoding::of_pieces(puzzle)), super::Encoding::with_filler(puzzle)];
    encodings.into_iter().flatten().map(cellwise).chain([Space::new(puzzle)]).collect()
}

/// Checks that an answer replays and says nothing false, and returns it.
fn truthful(puzzle: &Puzzle, length: Option<u32>, outcome: super::Outcome) -> Answer {
    let answer = Answer::new(puzzle.clone(), outcome, Duration::ZERO)
        .unwrap_or_else(|_| panic!("{puzzle:?}"));
    assert!(
        answer.is_solvable().is_none_or(|is_solvable| is_solvable == length.is_some()),
        "{answer:?}"
    );
    assert!(length.is_none() || answer.lower_bound() <= length, "{answer:?} is {length:?}");
    answer
}

#[test]
fn lengths_are_those_of_the_plain_search() {
    let (control, mut unsolvable, mut long) = (Control::new(), 0, 0);
    for (number, (puzzle, length)) in puzzles(1, 2000).enumerate() {
        for space in spaces(&puzzle) {
            let threads = if number % 16 == 0 { 3 } else { 1 };
            let answer = truthful(&puzzle, length, space.solve(&job(&control, threads, 1 << 30)));
            assert_eq!((answer.length(), answer.limit()), (length, None), "{puzzle:?}");
        }
        unsolvable += usize::from(length.is_none());
        long += usize::from(length > Some(9));
    }
    assert!(unsolvable > 50 && long > 25, "{unsolvable} unsolvable, {long} long");
}

#[test]
fn counts_are_those_of_the_plain_search() {
    let (control, mut compared) = (Control::new(), 0);
    for (puzzle, _) in puzzles(2, 300) {
        let Some(expected) = plain::census(&puzzle, &job(&control, 1, PLAIN_MEMORY)) else {
            continue;
        };
        for space in spaces(&puzzle) {
            let scope = Scope { listed: &|_| false, most: u64::MAX };
            let survey = space.survey(&job(&control, 1 + compared % 2, 1 << 30), &scope).unwrap();
            assert_eq!((survey.total, survey.counts), expected, "{puzzle:?}");
        }
        compared += 1;
    }
    assert!(compared > 200);
}

#[test]
fn best_first_search_solves_what_can_be_solved() {
    for (puzzle, length) in puzzles(3, 300) {
        for space in spaces(&puzzle) {
            let outcome = space.solve_somehow(&job(&Control::new(), 1, 1 << 30));
            assert_eq!(truthful(&puzzle, length, outcome).is_solvable(), Some(length.is_some()));
        }
    }
}

#[test]
fn little_memory_gives_true_answers() {
    let (mut proven, mut stopped) = (0, 0);
    for (number, (puzzle, length)) in puzzles(4, 300).enumerate() {
        for memory in [0, 2_000, 12_000, 40_000] {
            let outcome = Space::new(&puzzle).solve(&job(&Control::new(), 1 + number % 2, memory));
            match truthful(&puzzle, length, outcome).limit() {
                None => proven += 1,
                Some(Limit::Memory) => stopped += 1,
                other => panic!("{other:?}"),
            }
        }
    }
    assert!(proven > 300 && stopped > 300, "{proven} proven, {stopped} stopped");
}

#[test]
fn a_search_that_is_stopped_gives_a_true_answer() {
    let mut stopped = 0;
    for (number, (puzzle, length)) in puzzles(5, 320).enumerate() {
        let handle = Control::new();
        let control = handle.clone().on_progress(move |_| handle.cancel());
        let mut job = job(&control, 1 + number % 2, 1 << 30);
        job.budget = job.budget.within(Duration::from_micros((number as u64 % 16).pow(3)));
        let answer = truthful(&puzzle, length, Space::new(&puzzle).solve(&job));
        assert_ne!(answer.limit(), Some(Limit::Memory));
        stopped += usize::from(answer.limit().is_some());
    }
    assert!(stopped > 5, "{stopped} stopped");
}

/// In little memory the layers take several rounds, and the gaps between old ones grow wide.
#[test]
fn klotski_is_proven_in_little_memory() {
    let board = "BAAC/BAAC/DEEF/DGHF/I..J".parse().unwrap();
    let puzzle = Puzzle::new(&board, &Terms::default()).unwrap();
    for threads in [1, 2] {
        let is_proven = |memory| {
            let outcome = Space::new(&puzzle).solve(&job(&Control::new(), threads, memory));
            truthful(&puzzle, Some(81), outcome).is_optimal()
        };
        assert!((4..20).map(|step| step * 20_000).any(is_proven));
    }
}

#[test]
fn long_keys_give_the_same_answer() {
    for (side, words) in [(4, 1..=1), (5, 2..=2), (6, 3..=4), (12, 5..=24), (32, 25..=176)] {
        let names = Vec::from_iter((1..side * side).map(|number| number.to_string()));
        let mut squares = Vec::from_iter(names.iter().map(|name| Square::Piece(name)));
        squares.push(Square::Empty);
        let solved = Board::from_squares(Shape::new(side, side).unwrap(), &squares).unwrap();
        let last = side * side - 1;
        for (blank, tile) in
            [(last, last - 1), (last - 1, last - 1 - side), (last - 1 - side, last - side)]
        {
            squares.swap(blank, tile);
        }
        let board = Board::from_squares(solved.shape(), &squares).unwrap();
        let terms = Terms { goal: Some(Goal::Drawn(solved)), ..Terms::default() };
        let puzzle = Puzzle::new(&board, &terms).unwrap();
        let space = Space::new(&puzzle);
        assert!(words.contains(&space.encoding.words), "{} words", space.encoding.words);
        assert!(
            truthful(&puzzle, Some(3), space.solve(&job(&Control::new(), 1, 1 << 30))).is_optimal()
        );
    }
}
