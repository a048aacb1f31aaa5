//! Problems and plans in the `n-puzzle` domain of the 2008 International Planning Competition.

mod facts;
mod layout;
mod syntax;
#[cfg(test)]
mod tests;

use std::io::BufRead;

use self::facts::{Facts, Mention, Objects};
use self::syntax::{Expression, Text};
use super::{Board, Goal, Moves};
use crate::{Direction, ReadError, Shape};

/// A sliding puzzle as a planner is given it: `(at TILE POSITION)`, `(empty POSITION)` and
/// `(neighbor POSITION POSITION)`, with the action `(move TILE FROM TO)`.
///
/// The grid comes from the neighbour facts. Tiles are numbered from 1 in the order of their names.
///
/// ```
/// use gridwit::tiles::{PddlProblem, Solver};
///
/// let text = "(define (problem tiny) (:domain n-puzzle)
///   (:init (empty a) (at t1 b) (neighbor a b) (neighbor b a))
///   (:goal (at t1 a)))";
/// let problem = PddlProblem::read(text.as_bytes())?;
/// let answer = Solver::new().goal(problem.goal().clone()).solve(problem.board())?;
/// assert_eq!(problem.plan(answer.moves().unwrap()), "(move t1 b a)\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PddlProblem {
    board: Board,
    goal: Goal,
    /// Numbered by cell.
    positions: Objects,
    /// Numbered one less than on the board.
    tiles: Objects,
}

/// A planner's plan, from [`PddlProblem::read_plan`].
#[derive(Clone, Debug)]
pub struct PddlPlan {
    moves: Moves,
    illegal: Option<ReadError>,
}

impl PddlPlan {
    /// Its actions, up to an illegal one.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The first action whose precondition does not hold, and why. With one, the plan is invalid.
    pub fn illegal_action(&self) -> Option<&ReadError> {
        self.illegal.as_ref()
    }
}

impl PddlProblem {
    /// Reads a problem file. A domain beside it in the text is skipped.
    pub fn read(input: impl BufRead) -> Result<Self, ReadError> {
        let (text, forms) = Text::read(input)?;
        let [start, end] = Facts::read(&text, &forms)?;
        let (shape, positions) = grid(&text, &start)?;
        let tiles = Objects::sorted(start.placements.iter().filter_map(|(tile, _)| tile.as_ref()));

        let cells = placed(&text, &start, &positions, &tiles)?;
        if let Some(cell) = cells.iter().position(Option::is_none) {
            let message = format!("{} holds no tile, and is not empty", positions.names[cell]);
            return Err(text.error(&start.place, message));
        }
        let board = Board::new(shape, Vec::from_iter(cells.into_iter().flatten()))
            .map_err(|error| text.error(&start.place, format!("this is no board: {error}")))?;

        let mut cells = placed(&text, &end, &positions, &tiles)?;
        if !cells.contains(&Some(0)) && cells.iter().filter(|cell| cell.is_none()).count() == 1 {
            cells.iter_mut().for_each(|cell| *cell = cell.or(Some(0)));
        }
        let is_same = |goal: &Goal| goal.cells(shape).is_ok_and(|named| named == cells);
        let goal = match Goal::STANDARD.into_iter().find(is_same) {
            Some(goal) => goal,
            None => Goal::from_cells(shape, cells)
                .map_err(|error| text.error(&end.place, error.to_string()))?,
        };
        Ok(Self { board, goal, positions, tiles })
    }

    /// The initial state.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal. Where it leaves tiles out, it is partial.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// `moves` from the initial state as a plan, an action a line. It ends at an illegal move.
    pub fn plan(&self, moves: &Moves) -> String {
        let (mut board, names) = (self.board.clone(), &self.positions.names);
        let action = |&step: &Direction| {
            let to = &names[board.blank_index()];
            let tile = &self.tiles.names[board.move_blank(step)? as usize - 1];
            Some(format!("(move {tile} {} {to})\n", names[board.blank_index()]))
        };
        moves.path().iter().map_while(action).collect()
    }

    /// Reads a plan for this problem: actions in brackets, perhaps each with a time before it and
    /// a duration after it, as in `0: (move t1 b a) [1]`.
    pub fn read_plan(&self, input: impl BufRead) -> Result<PddlPlan, ReadError> {
        let (text, forms) = Text::read(input)?;
        let is_timing = |word: &str| word.chars().all(|c| c.is_ascii_digit() || ".:[]".contains(c));
        let (mut board, mut path, mut illegal) = (self.board.clone(), Vec::new(), None);
        for form in forms.iter().filter(|form| !text.word(form).is_some_and(is_timing)) {
            let [tile, from, to] = self.action(&text, form)?;
            let (shape, names) = (board.shape(), &self.positions.names);
            let step = Direction::ALL.into_iter().find(|&way| shape.step(to, way) == Some(from));
            let why = match step {
                _ if illegal.is_some() => continue,
                _ if board.tiles()[from] as usize != tile + 1 => {
                    format!("{} is not at {}", self.tiles.names[tile], names[from])
                }
                _ if board.blank_index() != to => format!("{} is not empty", names[to]),
                None => format!("{} is no neighbour of {}", names[from], names[to]),
                Some(step) => {
                    board.move_blank(step);
                    path.push(step);
                    continue;
                }
            };
            let message = format!("action {} is illegal: {why}", path.len() + 1);
            illegal = Some(text.error(&form.place, message));
        }
        Ok(PddlPlan { moves: Moves::from_path(path), illegal })
    }

    /// The numbers of an action's tile and two positions.
    fn action(&self, text: &Text, form: &Expression) -> Result<[usize; 3], ReadError> {
        let Some((_, [tile, from, to])) = text.form(form).filter(|(name, _)| name == "move") else {
            return Err(text.error(&form.place, "expected an action: (move TILE FROM TO)"));
        };
        let number = |objects: &Objects, kind: &str, word: &Expression| {
            let mention = Mention { name: text.name(word)?, place: word.place.clone() };
            number_of(text, objects, kind, &mention)
        };
        let position = |word| number(&self.positions, "position", word);
        Ok([number(&self.tiles, "tile", tile)?, position(from)?, position(to)?])
    }
}

fn number_of(text: &Text, objects: &Objects, kind: &str, it: &Mention) -> Result<usize, ReadError> {
    let unknown = || text.error(&it.place, format!("there is no {kind} {} on the grid", it.name));
    objects.number(&it.name).ok_or_else(unknown)
}

/// The grid that the neighbour facts make, and its positions in row order.
fn grid(text: &Text, facts: &Facts) -> Result<(Shape, Objects), ReadError> {
    if facts.neighbours.is_empty() {
        return Err(text.error(&facts.place, "there are no neighbor facts to make a grid of"));
    }
    let mentions = || facts.neighbours.iter().flatten();
    let vertices = Objects::sorted(mentions());
    let edge = |pair: &[Mention; 2]| {
        pair.each_ref().map(|end| vertices.number(&end.name).expect("it was mentioned"))
    };
    let mut neighbours = vec![Vec::new(); vertices.names.len()];
    facts.neighbours.iter().map(edge).for_each(|[from, to]| neighbours[from].push(to));
    for list in &mut neighbours {
        list.sort_unstable();
        list.dedup();
    }
    for pair @ [first, second] in &facts.neighbours {
        let [from, to] = edge(pair);
        if neighbours[to].binary_search(&from).is_err() {
            let back = format!("(neighbor {} {})", second.name, first.name);
            return Err(text.error(&first.place, format!("this goes one way: {back} is missing")));
        }
    }
    let (shape, cells) = layout::lay_out(&neighbours).map_err(|vertex| {
        let name = &vertices.names[vertex];
        let place = mentions().find(|it| it.name == *name).map_or(&facts.place, |it| &it.place);
        text.error(place, format!("the neighbor facts make no rectangular grid: see {name}"))
    })?;
    let mut names = vec![String::new(); cells.len()];
    vertices.names.into_iter().zip(cells).for_each(|(name, cell)| names[cell] = name);
    Ok((shape, Objects::new(names)))
}

/// What `facts` put in each cell.
fn placed(
    text: &Text,
    facts: &Facts,
    positions: &Objects,
    tiles: &Objects,
) -> Result<Vec<Option<u32>>, ReadError> {
    let mut cells = vec![None; positions.names.len()];
    let mut cell_of = vec![None; tiles.names.len() + 1];
    for (tile, position) in &facts.placements {
        let cell = number_of(text, positions, "position", position)?;
        let number = tile.as_ref().map(|tile| number_of(text, tiles, "tile", tile)).transpose()?;
        let number = number.map_or(0, |number| number + 1);
        if *cells[cell].get_or_insert(number as u32) != number as u32 {
            let message = format!("another fact says what is at {}", position.name);
            return Err(text.error(&position.place, message));
        }
        let first = *cell_of[number].get_or_insert(cell);
        if first != cell {
            let what = tile.as_ref().map_or("the one blank", |tile| &tile.name);
            let message = format!("{what} is at {} already", positions.names[first]);
            return Err(text.error(&position.place, message));
        }
    }
    Ok(cells)
}
