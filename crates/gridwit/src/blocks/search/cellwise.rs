//! Moves on a board of any size, cell by cell. A position costs as much as its key is long, not as
//! much as the board is large.

use super::encoding::{Encoding, Key, Kind};
use super::mover::{Mover, Sink, Tag};
use crate::Direction;
use crate::blocks::board::{Anchor, Ground};
use crate::blocks::puzzle::Puzzle;
use crate::blocks::{Limit, Metric};

/// Children are handed on once they take so many words.
const HANDFUL: usize = 1024;
const NOWHERE: Anchor = Anchor::MAX;

pub(super) struct Cellwise<'a> {
    encoding: &'a Encoding,
    metric: Metric,
    /// For each kind, and then the filler: the anchor after each step from each anchor.
    steps: Vec<Vec<[Anchor; 4]>>,
    /// The cells next to each cell.
    neighbours: Vec<[Anchor; 4]>,
    /// What each cell holds unless the key says otherwise.
    background: Vec<Holds>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Nothing,
    Filler,
    Other,
}

/// The room to expand positions in.
struct Scratch<const N: usize> {
    cells: Vec<Holds>,
    is_reached: Vec<bool>,
    reached: Vec<Anchor>,
    children: Vec<Key<N>>,
}

impl<'a> Cellwise<'a> {
    pub(super) fn new(encoding: &'a Encoding, puzzle: &Puzzle, metric: Metric) -> Self {
        let shape = puzzle.board.shape();
        let table = |step: &dyn Fn(Anchor, Direction) -> Option<Anchor>| {
            let from = |at| Direction::ALL.map(|way| step(at, way).unwrap_or(NOWHERE));
            Vec::from_iter((0..shape.cells() as Anchor).map(from))
        };
        let pieces = encoding.split().0.iter().map(|kind| kind.pieces[0]);
        let pieces = pieces.chain(encoding.filler.first().copied());
        let steps =
            pieces.map(|piece| table(&|at, way| puzzle.lone_step(piece, at, way))).collect();
        let neighbours = table(&|at, way| shape.step(at.into(), way).map(|cell| cell as Anchor));
        let open = if encoding.filler.is_empty() { Holds::Nothing } else { Holds::Filler };
        let holds = |&ground| if ground == Ground::Wall { Holds::Other } else { open };
        let background = puzzle.board.ground().iter().map(holds).collect();
        Self { encoding, metric, steps, neighbours, background }
    }

    /// Lists in `scratch.reached` where one move takes a piece of `kind` from `from`.
    fn reach<const N: usize>(
        &self,
        kind: usize,
        offsets: &[u16],
        from: Anchor,
        scratch: &mut Scratch<N>,
    ) {
        let Scratch { cells, is_reached, reached, .. } = scratch;
        let held = cells[usize::from(from + offsets[0])];
        offsets.iter().for_each(|offset| cells[usize::from(from + offset)] = Holds::Nothing);
        let step = |at: Anchor, way: usize| {
            let to = self.steps[kind][usize::from(at)][way];
            let is_open = |offset: &u16| cells[usize::from(to + offset)] == Holds::Nothing;
            (to != NOWHERE && offsets.iter().all(is_open)).then_some(to)
        };
        reached.clear();
        match self.metric {
            Metric::Step => reached.extend((0..4).filter_map(|way| step(from, way))),
            Metric::Slide => {
                let line = |way| std::iter::successors(step(from, way), move |&at| step(at, way));
                reached.extend((0..4).flat_map(line));
            }
            Metric::Path => {
                is_reached[usize::from(from)] = true;
                let (mut next, mut done) = (Some(from), 0);
                while let Some(at) = next {
                    for to in (0..4).filter_map(|way| step(at, way)) {
                        if !std::mem::replace(&mut is_reached[usize::from(to)], true) {
                            reached.push(to);
                        }
                    }
                    (next, done) = (reached.get(done).copied(), done + 1);
                }
                reached.iter().chain([&from]).for_each(|&at| is_reached[usize::from(at)] = false);
            }
        }
        offsets.iter().for_each(|offset| cells[usize::from(from + offset)] = held);
    }

    /// Writes on `cells` what `key` has there, or with `erase`, the background again.
    fn paint(&self, key: &[u64], cells: &mut [Holds], erase: bool) {
        for kind in &self.encoding.kinds {
            let holds = if kind.pieces.is_empty() { Holds::Nothing } else { Holds::Other };
            for cell in kind.anchors(key).flat_map(|anchor| kind.form.cells(anchor)) {
                cells[cell] = if erase { self.background[cell] } else { holds };
            }
        }
    }

    fn expand_one<const N: usize>(
        &self,
        parent: &Key<N>,
        scratch: &mut Scratch<N>,
        sink: &mut Sink<N>,
    ) -> Result<(), Limit> {
        let (kinds, empty) = self.encoding.split();
        let mut sorted = Vec::new();
        let mut moves = |number: usize,
                         kind: Option<&Kind>,
                         from: Anchor,
                         scratch: &mut Scratch<N>| {
            let offsets = kind.map_or(&[0][..], |kind| &kind.form.offsets);
            self.reach(number, offsets, from, scratch);
            for &to in &scratch.reached {
                let mut child = *parent;
                if let Some(kind) = kind {
                    sorted.clear();
                    sorted.extend(kind.anchors(parent).filter(|&at| at != from));
                    sorted.insert(sorted.partition_point(|&at| at < to), to);
                    kind.write(&mut child, sorted.iter().copied());
                }
                if let Some(empty) = empty {
                    let is_taken = |cell: &Anchor| {
                        cell.checked_sub(to)
                            .is_some_and(|offset| offsets.binary_search(&offset).is_ok())
                    };
                    let left = offsets.iter().map(|offset| from + offset);
                    sorted.clear();
                    sorted.extend(empty.anchors(parent).chain(left).filter(|cell| !is_taken(cell)));
                    sorted.sort();
                    empty.write(&mut child, sorted.iter().copied());
                }
                scratch.children.push(child);
                if scratch.children.len() * N >= HANDFUL {
                    sink(&scratch.children, &[])?;
                    scratch.children.clear();
                }
            }
            Ok(())
        };
        for (number, kind) in kinds.iter().enumerate() {
            kind.anchors(parent).try_for_each(|from| moves(number, Some(kind), from, scratch))?;
        }
        if let Some(empty) = empty {
            let beside = empty.anchors(parent).flat_map(|cell| self.neighbours[usize::from(cell)]);
            let is_tile =
                |&cell: &Anchor| scratch.cells.get(usize::from(cell)) == Some(&Holds::Filler);
            let mut tiles = Vec::from_iter(beside.filter(is_tile));
            tiles.sort_unstable();
            tiles.dedup();
            tiles.into_iter().try_for_each(|from| moves(kinds.len(), None, from, scratch))?;
        }
        Ok(())
    }
}

impl<const N: usize> Mover<N> for Cellwise<'_> {
    fn expand(&self, parents: &[Key<N>], _: &[Tag], sink: &mut Sink<N>) -> Result<(), Limit> {
        let (cells, is_reached) = (self.background.clone(), vec![false; self.background.len()]);
        let mut scratch = Scratch { cells, is_reached, reached: Vec::new(), children: Vec::new() };
        for parent in parents {
            self.paint(parent, &mut scratch.cells, false);
            self.expand_one(parent, &mut scratch, sink)?;
            self.paint(parent, &mut scratch.cells, true);
        }
        sink(&scratch.children, &[])
    }
}
