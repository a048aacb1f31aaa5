//! Pictures of a sliding puzzle: one board, a sheet of a solution's boards, or an animation.

use std::io::{self, Write};

use gridwit::Shape;
use gridwit::tiles::{Board, Goal, Letters, Metric, Moves};

use super::animation::{Animation, REST, frames};
use super::scene::{AMBER, Area, Colour, Mark, Scene};

/// Where a board's parts go, in pixels.
pub(super) struct Layout {
    shape: Shape,
    /// The tile that belongs in each cell; empty if the goal does not fit.
    homes: Vec<Option<u32>>,
    /// The side of a cell.
    cell: usize,
    /// The length of the longest number.
    digits: usize,
}

impl Layout {
    /// The layout of a board that stands alone.
    pub(super) fn new(board: &Board, goal: &Goal) -> Self {
        Self::with_side(board, goal, 320)
    }

    /// The board's longer side is about `side`, unless its numbers need more to be legible.
    fn with_side(board: &Board, goal: &Goal, side: usize) -> Self {
        let shape = board.shape();
        let digits = board.tiles().iter().max().map_or(1, |tile| tile.to_string().len());
        let cell = (side / shape.rows().max(shape.columns()).max(4)).max(16 + 4 * digits.min(6));
        Self { shape, homes: goal.cells(shape).unwrap_or_default(), cell, digits }
    }

    /// A picture of `board` alone.
    pub(super) fn still(&self, board: &Board) -> Scene {
        let mut scene = scene(self.size(), Colour::Ink);
        scene.title = format!("A {} sliding puzzle", self.shape);
        self.add_tiles(&mut scene, [0, 0], board, |_| false);
        scene
    }

    /// Writes a GIF in which `moves` are played on `board`.
    pub(super) fn animate(&self, out: impl Write, board: &Board, moves: &Moves) -> io::Result<()> {
        let mut animation = Animation::open(out, &self.still(board), REST)?;
        let mut board = board.clone();
        let steps = moves.directions(Letters::Blank);
        let count = steps.len();
        for (number, step) in (1..).zip(steps) {
            let to = self.blank_place(&board);
            let Some(tile) = board.move_blank(step) else { break };
            let from = self.blank_place(&board);
            // Only the two cells that change are painted again.
            let (start, end) = (self.corner(from), self.corner(to));
            let origin = [0, 1].map(|axis| start[axis].min(end[axis]));
            let size = [0, 1].map(|axis| start[axis].abs_diff(end[axis]) + self.cell);
            for &(gone, time) in frames(count) {
                let at = [0, 1].map(|axis| {
                    (start[axis] * (100 - gone) + end[axis] * gone) / 100 - origin[axis]
                });
                let arrived = gone == 100;
                let colour = if arrived { self.colour(to, tile) } else { Colour::Paper };
                let mut patch = scene(size, Colour::Ink);
                self.add_tile(&mut patch, at, tile, colour);
                animation.patch(
                    origin,
                    &patch,
                    if arrived && number == count { REST } else { time },
                )?;
            }
        }
        animation.finish()
    }

    fn rim(&self) -> usize {
        self.cell / 10
    }

    fn size(&self) -> [usize; 2] {
        [self.shape.columns(), self.shape.rows()].map(|cells| cells * self.cell + 2 * self.rim())
    }

    /// The top left of the cell at `place` in row order.
    fn corner(&self, place: usize) -> [usize; 2] {
        let columns = self.shape.columns();
        [place % columns, place / columns].map(|cells| self.rim() + cells * self.cell)
    }

    fn blank_place(&self, board: &Board) -> usize {
        self.shape.index_of(board.blank()).unwrap_or_default()
    }

    fn colour(&self, place: usize, tile: u32) -> Colour {
        if self.homes.get(place) == Some(&Some(tile)) { Colour::Good } else { Colour::Paper }
    }

    fn add_tiles(
        &self,
        scene: &mut Scene,
        [left, top]: [usize; 2],
        board: &Board,
        slides_next: impl Fn(usize) -> bool,
    ) {
        for (place, &tile) in board.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0) {
            let [x, y] = self.corner(place);
            let colour = if slides_next(place) { Colour::Accent } else { self.colour(place, tile) };
            self.add_tile(scene, [left + x, top + y], tile, colour);
        }
    }

    fn add_tile(&self, scene: &mut Scene, [x, y]: [usize; 2], value: u32, colour: Colour) {
        let area = Area::square(x, y, self.cell).inset(self.cell.div_ceil(30));
        let height = (self.cell * 2 / 5).min(area.width * 11 / 10 / self.digits);
        scene.marks.push(Mark::Block { area, radius: self.cell / 8, colour });
        scene.marks.push(Mark::Label {
            area,
            height,
            text: value.to_string(),
            colour: Colour::Ink,
        });
    }
}

/// `board` and the board after each move, numbered, with the tiles that slide next picked out.
pub(super) fn sheet(board: &Board, goal: &Goal, moves: &Moves, metric: Metric) -> Scene {
    const GAP: usize = 16;
    const CAPTION: usize = 24;
    let count = moves.length(metric) as usize + 1;
    let path: Vec<_> = moves.directions(Letters::Blank).collect();
    let mut boards = vec![board.clone()];
    for push in path.chunk_by(|a, b| metric == Metric::Multi && a == b) {
        let mut next = boards[boards.len() - 1].clone();
        push.iter().for_each(|&step| _ = next.move_blank(step));
        boards.push(next);
    }

    let layout = Layout::with_side(board, goal, 128);
    let [width, height] = layout.size();
    let pitch = [width + GAP, height + CAPTION + GAP];
    let across = (1280 / pitch[0]).clamp(1, count);
    let size = [GAP + across * pitch[0], GAP + count.div_ceil(across) * pitch[1]];
    let mut scene = scene(size, Colour::Paper);
    scene.title = format!("A {} sliding puzzle, move by move", board.shape());
    for (number, board) in boards.iter().enumerate() {
        let (x, y) = (GAP + number % across * pitch[0], GAP + number / across * pitch[1]);
        let (tray, next) = (Area { x, y, width, height }, boards.get(number + 1).unwrap_or(board));
        scene.marks.push(Mark::Block { area: tray, radius: layout.cell / 5, colour: Colour::Ink });
        layout.add_tiles(&mut scene, [x, y], board, |place| {
            // Look-alike tiles may slide without changing a cell, so go by the blank's path.
            let [from, to] = [board, next].map(|board| layout.corner(layout.blank_place(board)));
            let at = layout.corner(place);
            (0..2).all(|axis| {
                (from[axis].min(to[axis])..=from[axis].max(to[axis])).contains(&at[axis])
            })
        });
        let caption = Area { y: y + height, height: CAPTION, ..tray };
        let text = number.to_string();
        scene.marks.push(Mark::Label { area: caption, height: 11, text, colour: Colour::Ink });
    }
    scene
}

fn scene([width, height]: [usize; 2], background: Colour) -> Scene {
    Scene { title: String::new(), width, height, background, accent: AMBER, marks: Vec::new() }
}
