//! Pictures of sliding blocks: one board, a sheet of a solution's boards, or an animation.

use std::collections::BTreeMap;
use std::io::{self, Write};

use gridwit::Direction;
use gridwit::blocks::{Board, Goal, Move, Moves, Square};

use super::animation::{Animation, REST, frames};
use super::raster::glyph_width;
use super::scene::{AMBER, Area, Colour, Mark, Scene};
use crate::squares::{cells, piece, squares, targets};

/// A cell's column and row, from 0.
type Place = [usize; 2];

#[derive(Clone)]
struct Piece {
    /// The top left of the box around it, and that box's size.
    at: Place,
    size: [usize; 2],
    /// Its cells from there, in row order.
    cells: Vec<Place>,
    /// Where `at` must end.
    home: Option<Place>,
}

impl Piece {
    fn of(cells: &[Place]) -> Self {
        let along = |axis: usize| cells.iter().map(move |cell| cell[axis]);
        let at = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        let size = [0, 1].map(|axis| along(axis).max().unwrap_or(0) + 1 - at[axis]);
        Self {
            at,
            size,
            cells: cells.iter().map(|[x, y]| [x - at[0], y - at[1]]).collect(),
            home: None,
        }
    }

    fn slide(&mut self, way: Direction) {
        match way {
            Direction::Up => self.at[1] -= 1,
            Direction::Down => self.at[1] += 1,
            Direction::Left => self.at[0] -= 1,
            Direction::Right => self.at[0] += 1,
        }
    }

    /// Rectangles of cells that overlap to cover it: each a top left and a size.
    fn parts(&self) -> Vec<(Place, [usize; 2])> {
        if self.cells.len() == self.size[0] * self.size[1] {
            return vec![([0, 0], self.size)];
        }
        let has =
            |[x, y]: Place| self.cells.binary_search_by_key(&[y, x], |&[x, y]| [y, x]).is_ok();
        let fits = |&([x, y], [width, height]): &(Place, [usize; 2])| {
            [[x + width - 1, y], [x, y + height - 1], [x + width - 1, y + height - 1]]
                .into_iter()
                .all(has)
        };
        let sizes = [[1, 1], [2, 1], [1, 2], [2, 2]];
        self.cells.iter().flat_map(|&cell| sizes.map(|size| (cell, size))).filter(fits).collect()
    }
}

/// A board, and where its parts go in pixels.
#[derive(Clone)]
pub(super) struct Layout<'a> {
    board: &'a Board,
    pieces: BTreeMap<&'a str, Piece>,
    /// The walls, the gates and the goal's cells.
    shades: Vec<(Place, Colour)>,
    /// Some pieces may end anywhere, so the others are picked out.
    is_partial: bool,
    /// The side of a cell.
    cell: usize,
    longest_name: usize,
}

impl<'a> Layout<'a> {
    pub(super) fn new(board: &'a Board, goal: Option<&Goal>) -> Self {
        let columns = board.shape().columns();
        let place = |index: usize| [index % columns, index / columns];
        let targets = goal.map(|goal| targets(board, goal)).unwrap_or_default();
        let mut pieces = gather(squares(board).map(piece), place);
        let homes = gather(targets.iter().copied(), place);
        for (name, piece) in &mut pieces {
            piece.home = homes.get(name).map(|home| home.at);
        }
        let is_partial = homes.len() < pieces.len();
        let shade = |(index, cell)| {
            let colour = match board.square(cell) {
                Some(Square::Wall) => Colour::Paper,
                _ if is_partial && targets.get(index).is_some_and(Option::is_some) => Colour::Good,
                _ if board.is_gate(cell) => Colour::Accent,
                _ => return None,
            };
            Some((place(index), colour))
        };
        let shades = cells(board.shape()).enumerate().filter_map(shade).collect();
        let longest_name = board.pieces().map(|name| name.chars().count()).max().unwrap_or(1);
        Self { board, pieces, shades, is_partial, cell: 0, longest_name }.with_side(360)
    }

    /// The board's longer side becomes about `side`, unless its names need more to be legible.
    fn with_side(self, side: usize) -> Self {
        let cells = self.board.shape().rows().max(self.board.shape().columns()).max(5);
        Self { cell: (side / cells).max(18 + 4 * self.longest_name), ..self }
    }

    pub(super) fn still(&self) -> Scene {
        let mut scene = self.scene(self.size(), Colour::Ink);
        self.add_board(&mut scene, [0, 0], None);
        scene
    }

    /// The board and the board after each move, numbered. Each shows the move that comes next.
    pub(super) fn sheet(self, moves: &Moves) -> Scene {
        const GAP: usize = 16;
        const CAPTION: usize = 24;
        const LETTERS: usize = 11;
        let mut layout = self.with_side(150);
        let ([width, height], count) = (layout.size(), moves.as_slice().len() + 1);
        let pitch = [width + GAP, height + CAPTION + GAP];
        let across = (1280 / pitch[0]).clamp(1, count);
        let size = [GAP + across * pitch[0], GAP + count.div_ceil(across) * pitch[1]];
        let mut scene = layout.scene(size, Colour::Paper);
        scene.title += ", move by move";
        for (number, next) in moves.as_slice().iter().map(Some).chain([None]).enumerate() {
            let (x, y) = (GAP + number % across * pitch[0], GAP + number / across * pitch[1]);
            let tray = Area { x, y, width, height };
            scene.marks.push(Mark::Block { area: tray, radius: layout.rim(), colour: Colour::Ink });
            layout.add_board(&mut scene, [x, y], next.map(Move::piece));
            let fits = |text: &String| text.chars().count() * glyph_width(LETTERS) <= pitch[0];
            let text = next.map(|next| format!("{number}  {}", next.to_string().replace(':', " ")));
            let text = text.filter(fits).unwrap_or_else(|| number.to_string());
            let area = Area { x: x - GAP / 2, y: y + height, width: pitch[0], height: CAPTION };
            scene.marks.push(Mark::Label { area, height: LETTERS, text, colour: Colour::Ink });
            if let Some((next, piece)) =
                next.and_then(|next| Some((next, layout.pieces.get_mut(next.piece())?)))
            {
                next.steps().iter().for_each(|&way| piece.slide(way));
            }
        }
        scene
    }

    /// Writes a GIF in which `moves` are played.
    pub(super) fn animate(&self, out: impl Write, moves: &Moves) -> io::Result<()> {
        let mut animation = Animation::open(out, &self.still(), REST)?;
        let mut layout = self.clone();
        let slides = moves
            .as_slice()
            .iter()
            .flat_map(|one| one.steps().iter().map(|&way| (one.piece(), way)));
        let count = slides.clone().count();
        for (number, (name, way)) in (1..).zip(slides) {
            let Some((name, before)) = layout.pieces.remove_entry(name) else { break };
            let mut after = before.clone();
            after.slide(way);
            // Only the cells around the piece are painted again.
            let [start, end] = [&before, &after].map(|piece| self.corner([0, 0], piece.at));
            let [x, y] = [0, 1].map(|axis| start[axis].min(end[axis]));
            let [width, height] =
                [0, 1].map(|axis| start[axis].abs_diff(end[axis]) + after.size[axis] * self.cell);
            let window = Area { x, y, width, height };
            let mut scene = self.scene(self.size(), Colour::Ink);
            layout.add_window(&mut scene, [0, 0], window, None);
            let others = scene.marks.len();
            for &(gone, time) in frames(count) {
                let at = [0, 1].map(|axis| (start[axis] * (100 - gone) + end[axis] * gone) / 100);
                let colour = self.colour(&after, gone == 100);
                scene.marks.truncate(others);
                self.add_piece(&mut scene, at, name, &after, colour, false);
                animation.repaint(
                    &scene,
                    window,
                    if gone == 100 && number == count { REST } else { time },
                )?;
            }
            layout.pieces.insert(name, after);
        }
        animation.finish()
    }

    fn scene(&self, [width, height]: [usize; 2], background: Colour) -> Scene {
        let title = format!("A {} puzzle of sliding blocks", self.board.shape());
        Scene { title, width, height, background, accent: AMBER, marks: Vec::new() }
    }

    fn rim(&self) -> usize {
        self.cell / 8
    }

    fn size(&self) -> [usize; 2] {
        let shape = self.board.shape();
        [shape.columns(), shape.rows()].map(|cells| cells * self.cell + 2 * self.rim())
    }

    /// The top left of the cell at `place`, on a board whose own is `origin`.
    fn corner(&self, origin: [usize; 2], place: Place) -> [usize; 2] {
        [0, 1].map(|axis| origin[axis] + self.rim() + place[axis] * self.cell)
    }

    fn colour(&self, piece: &Piece, is_at_rest: bool) -> Colour {
        match piece.home {
            Some(home) if home == piece.at && is_at_rest => Colour::Good,
            Some(_) if self.is_partial => Colour::Accent,
            _ => Colour::Paper,
        }
    }

    fn add_board(&self, scene: &mut Scene, origin: [usize; 2], next: Option<&str>) {
        self.add_window(scene, origin, scene.area(), next);
    }

    /// Adds what may show in `window`. The piece that moves `next` has its name on a dark badge.
    fn add_window(&self, scene: &mut Scene, origin: [usize; 2], window: Area, next: Option<&str>) {
        let shows = |[x, y]: [usize; 2], [columns, rows]: [usize; 2]| {
            (x < window.x + window.width && window.x < x + columns * self.cell)
                && (y < window.y + window.height && window.y < y + rows * self.cell)
        };
        for &(place, colour) in &self.shades {
            let [x, y] = self.corner(origin, place);
            if shows([x, y], [1, 1]) {
                scene.marks.push(Mark::Shade { area: Area::square(x, y, self.cell), colour });
            }
        }
        for (&name, piece) in &self.pieces {
            let at = self.corner(origin, piece.at);
            if shows(at, piece.size) {
                self.add_piece(
                    scene,
                    at,
                    name,
                    piece,
                    self.colour(piece, true),
                    next == Some(name),
                );
            }
        }
    }

    fn add_piece(
        &self,
        scene: &mut Scene,
        at: [usize; 2],
        name: &str,
        piece: &Piece,
        colour: Colour,
        is_next: bool,
    ) {
        let area = |([x, y], [columns, rows]): (Place, [usize; 2])| {
            let (x, y) = (at[0] + x * self.cell, at[1] + y * self.cell);
            Area { x, y, width: columns * self.cell, height: rows * self.cell }
                .inset(self.cell.div_ceil(24))
        };
        let parts = piece.parts();
        let blocks = parts.iter().map(|&part| Mark::Block {
            area: area(part),
            radius: self.cell / 7,
            colour,
        });
        scene.marks.extend(blocks);
        let area = area(parts[0]);
        if is_next {
            let side = self.cell * 3 / 4;
            let badge = Area::square(
                area.x + (area.width - side) / 2,
                area.y + (area.height - side) / 2,
                side,
            );
            scene.marks.push(Mark::Block { area: badge, radius: side / 3, colour: Colour::Ink });
        }
        let height = (self.cell * 2 / 5).min(self.cell / self.longest_name);
        let colour = if is_next { Colour::Paper } else { Colour::Ink };
        scene.marks.push(Mark::Label { area, height, text: name.into(), colour });
    }
}

/// The pieces that `names` put on the cells, in row order.
fn gather<'a>(
    names: impl Iterator<Item = Option<&'a str>>,
    place: impl Fn(usize) -> Place,
) -> BTreeMap<&'a str, Piece> {
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    for (index, name) in names.enumerate() {
        name.into_iter().for_each(|name| cells.entry(name).or_default().push(place(index)));
    }
    cells.into_iter().map(|(name, cells)| (name, Piece::of(&cells))).collect()
}
