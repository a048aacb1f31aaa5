//! Every position that meets the goal, whether it can be reached or not: the named pieces stand on
//! their targets, and the others are packed round them in every way, cell by cell.

use super::advance::Means;
use super::encoding::{Encoding, Key};
use super::ledger::List;
use crate::blocks::board::Anchor;
use crate::blocks::job::Job;
use crate::blocks::puzzle::Puzzle;

/// Adds the goals' keys to `keys`, unless there are more than `most` or they take too long to find.
pub(super) fn list<const N: usize>(
    puzzle: &Puzzle,
    encoding: &Encoding,
    means: Means<N>,
    most: usize,
    keys: &mut List<Key<N>>,
) -> Option<()> {
    let (board, cells) = (&puzzle.board, puzzle.board.shape().cells());
    let (mut is_free, mut kinds) = (vec![false; cells], Vec::new());
    let mut add_kind = |pieces: &'_ [usize], domain: &mut dyn Iterator<Item = Anchor>| {
        let (form, mut anchors) = (&board.forms()[pieces[0]], vec![None; cells]);
        for anchor in domain {
            anchors[usize::from(anchor + form.offsets[0])] = Some(anchor);
            form.cells(anchor).for_each(|cell| is_free[cell] = true);
        }
        kinds.push(Loose { pieces: pieces.to_vec(), anchors });
    };
    for kind in encoding.split().0.iter().filter(|kind| kind.target.is_none()) {
        add_kind(&kind.pieces, &mut kind.domain.iter().copied());
    }
    if let Some(&tile) = encoding.filler.first() {
        add_kind(&encoding.filler, &mut (0..cells as Anchor).filter(|&at| puzzle.admits(tile, at)));
    }
    let (mut anchors, mut needed) = (board.anchors().to_vec(), 0);
    for (piece, form) in board.forms().iter().enumerate() {
        match puzzle.targets[piece] {
            Some(target) => {
                anchors[piece] = target;
                form.cells(target).for_each(|cell| is_free[cell] = false);
            }
            None => needed += form.offsets.len(),
        }
    }
    let Some(spare) = is_free.iter().filter(|&&is_free| is_free).count().checked_sub(needed) else {
        return Some(());
    };
    let mut visit = |anchors: &[Anchor]| {
        // Of two mirror images, the one that is not kept is left for the other.
        let key = encoding.key(anchors);
        if means.mover.canonical(key) == key {
            keys.push(key).ok()?
        }
        (keys.len() <= most).then_some(())
    };
    let (left, effort) = (kinds.iter().map(|kind| kind.pieces.len()).collect(), 32 * most + cells);
    Packing {
        puzzle,
        job: means.job,
        kinds: &kinds,
        is_free,
        anchors,
        left,
        effort,
        visit: &mut visit,
    }
    .fill(0, spare, needed)
}

/// Like pieces that the goal does not name.
struct Loose {
    pieces: Vec<usize>,
    /// By cell: the anchor of such a piece whose first cell that is.
    anchors: Vec<Option<Anchor>>,
}

struct Packing<'a> {
    puzzle: &'a Puzzle,
    job: &'a Job<'a>,
    kinds: &'a [Loose],
    is_free: Vec<bool>,
    anchors: Vec<Anchor>,
    /// The pieces of each kind that are still to be placed.
    left: Vec<usize>,
    /// The calls of `fill` that may still be made.
    effort: usize,
    visit: &'a mut dyn FnMut(&[Anchor]) -> Option<()>,
}

impl Packing<'_> {
    /// Covers `needed` of the free cells from `start` on, and leaves `spare` of them empty.
    fn fill(&mut self, start: usize, spare: usize, needed: usize) -> Option<()> {
        self.effort = self.effort.checked_sub(1)?;
        if self.effort.is_multiple_of(1 << 12) {
            self.job.check().ok()?;
        }
        if needed == 0 {
            return (self.visit)(&self.anchors);
        }
        let cell = (start..self.is_free.len()).find(|&cell| self.is_free[cell])?;
        for (number, kind) in self.kinds.iter().enumerate() {
            let Some((anchor, left)) = kind.anchors[cell].zip(self.left[number].checked_sub(1))
            else {
                continue;
            };
            let cells = self.puzzle.board.forms()[kind.pieces[left]].cells(anchor);
            if cells.clone().all(|cell| self.is_free[cell]) {
                cells.clone().for_each(|cell| self.is_free[cell] = false);
                (self.anchors[kind.pieces[left]], self.left[number]) = (anchor, left);
                self.fill(cell + 1, spare, needed - cells.clone().count())?;
                self.left[number] += 1;
                cells.for_each(|cell| self.is_free[cell] = true);
            }
        }
        if spare > 0 { self.fill(cell + 1, spare - 1, needed) } else { Some(()) }
    }
}
