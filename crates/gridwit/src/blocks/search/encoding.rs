//! A position as a few words: a field for each piece, which holds where it stands.
//!
//! Pieces that can take each other's places are one [`Kind`], whose fields are kept in ascending
//! order, so that a position has one key. Klotski takes 45 bits:
//!
//! ```text
//! | 1x1 | 1x1 | 1x1 | 1x1 | tall | tall | tall | tall | wide | 2x2 |
//!    5     5     5     5     4      4      4      4      5      4
//! ```
//!
//! Where tiles that the goal does not name outnumber the empty cells, the key may hold the empty
//! cells instead. Those tiles are then the *filler*.

use crate::blocks::board::{Anchor, Form, Ground};
use crate::blocks::puzzle::Puzzle;

/// A position. The top bit of its first word is never set.
pub(super) type Key<const N: usize> = [u64; N];

/// Pieces of one form that may stand on the same anchors. A piece that the goal names is alone.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    /// Their numbers on the board; none if this kind is the empty cells.
    pub(super) pieces: Vec<usize>,
    pub(super) form: Form,
    pub(super) target: Option<Anchor>,
    /// The anchors that such a piece could reach alone, ascending.
    pub(super) domain: Vec<Anchor>,
    /// A field's value `v` stands for the anchor `domain[0] + v * stride`.
    pub(super) stride: u16,
    /// The bits of one field.
    pub(super) width: u32,
    /// The word and the lowest bit of each field.
    pub(super) fields: Vec<(usize, u32)>,
}

impl Kind {
    fn new(form: &Form, target: Option<Anchor>, domain: Vec<Anchor>, columns: u16) -> Self {
        let (first, last) = (domain[0], domain[domain.len() - 1]);
        let is_upright =
            domain.len() > 1 && domain.iter().all(|anchor| (anchor - first) % columns == 0);
        let stride = if is_upright { columns } else { 1 };
        let width = u16::BITS - ((last - first) / stride).leading_zeros();
        let (pieces, fields) = (Vec::new(), Vec::new());
        Self { pieces, form: form.clone(), target, domain, stride, width, fields }
    }

    #[inline(always)]
    pub(super) fn mask(&self) -> u64 {
        (1 << self.width) - 1
    }

    #[inline(always)]
    pub(super) fn value_of(&self, anchor: Anchor) -> u64 {
        let offset = anchor - self.domain[0];
        u64::from(if self.stride == 1 { offset } else { offset / self.stride })
    }

    #[inline(always)]
    pub(super) fn anchor_of(&self, value: u64) -> Anchor {
        self.domain[0] + value as u16 * self.stride
    }

    /// The values of this kind's fields in `key`, ascending.
    #[inline(always)]
    pub(super) fn values<'a>(&'a self, key: &'a [u64]) -> impl Iterator<Item = u64> + 'a {
        self.fields.iter().map(|&(word, shift)| key[word] >> shift & self.mask())
    }

    /// Where this kind's pieces stand in `key`, ascending.
    pub(super) fn anchors<'a>(&'a self, key: &'a [u64]) -> impl Iterator<Item = Anchor> + 'a {
        self.values(key).map(|value| self.anchor_of(value))
    }

    /// Puts this kind's pieces on `anchors`, which ascend.
    #[inline]
    pub(super) fn write(&self, key: &mut [u64], anchors: impl IntoIterator<Item = Anchor>) {
        for (&(word, shift), anchor) in self.fields.iter().zip(anchors) {
            key[word] = key[word] & !(self.mask() << shift) | self.value_of(anchor) << shift;
        }
    }

    /// Whether all its fields lie side by side in one word.
    pub(super) fn is_in_one_word(&self) -> bool {
        self.fields.iter().all(|field| field.0 == self.fields[0].0)
    }
}

/// How the positions of one puzzle are written as keys.
#[derive(Clone, Debug)]
pub(super) struct Encoding {
    /// With a filler, the last is the empty cells.
    pub(super) kinds: Vec<Kind>,
    /// The tiles that stand wherever nothing else is, and that no field holds.
    pub(super) filler: Vec<usize>,
    pub(super) words: usize,
    ground: Vec<Ground>,
    pieces: usize,
}

impl Encoding {
    /// A field for every piece.
    pub(super) fn of_pieces(puzzle: &Puzzle) -> Self {
        Self::new(puzzle, Vec::new())
    }

    /// Fields for the empty cells in place of the filler, if those are fewer.
    pub(super) fn with_filler(puzzle: &Puzzle) -> Option<Self> {
        let is_filler = |&piece: &usize| {
            puzzle.targets[piece].is_none() && puzzle.board.forms()[piece].offsets.len() == 1
        };
        let filler = Vec::from_iter((0..puzzle.targets.len()).filter(is_filler));
        (filler.len() > count_empty(puzzle)).then(|| Self::new(puzzle, filler))
    }

    fn new(puzzle: &Puzzle, filler: Vec<usize>) -> Self {
        let (board, mut kinds) = (&puzzle.board, Vec::<Kind>::new());
        let columns = board.shape().columns() as u16;
        for piece in (0..puzzle.targets.len()).filter(|piece| filler.binary_search(piece).is_err())
        {
            let (form, at, target) =
                (&board.forms()[piece], board.anchors()[piece], puzzle.targets[piece]);
            let is_like = |kind: &Kind| {
                kind.target == target
                    && kind.form == *form
                    && kind.domain.binary_search(&at).is_ok()
            };
            let kind = kinds.iter().position(is_like).unwrap_or_else(|| {
                let reached = (0..).zip(puzzle.lone_distances(piece, at));
                let domain = reached.filter(|&(_, steps)| steps != u16::MAX).map(|(at, _)| at);
                kinds.push(Kind::new(form, target, domain.collect(), columns));
                kinds.len() - 1
            });
            kinds[kind].pieces.push(piece);
        }
        let mut counts = Vec::from_iter(kinds.iter().map(|kind| kind.pieces.len()));
        if let Some(&tile) = filler.first() {
            let open = (0..).zip(board.ground()).filter(|cell| *cell.1 != Ground::Wall);
            let domain = open.map(|(cell, _)| cell).collect();
            kinds.push(Kind::new(&board.forms()[tile], None, domain, columns));
            counts.push(count_empty(puzzle));
        }
        let words = place_fields(&mut kinds, &counts);
        Self { kinds, filler, words, ground: board.ground().into(), pieces: puzzle.targets.len() }
    }

    /// The kinds that are pieces, and the empty cells if there is a filler.
    pub(super) fn split(&self) -> (&[Kind], Option<&Kind>) {
        match self.kinds.split_last() {
            Some((empty, pieces)) if !self.filler.is_empty() => (pieces, Some(empty)),
            _ => (&self.kinds, None),
        }
    }

    /// The key of the position that has each piece on its anchor.
    pub(super) fn key<const N: usize>(&self, anchors: &[Anchor]) -> Key<N> {
        let (mut key, mut sorted, (kinds, empty)) = ([0; N], Vec::new(), self.split());
        for kind in kinds {
            sorted.clear();
            sorted.extend(kind.pieces.iter().map(|&piece| anchors[piece]));
            sorted.sort_unstable();
            kind.write(&mut key, sorted.iter().copied());
        }
        if let Some(empty) = empty {
            let filled = self.filler.iter().map(|&tile| anchors[tile]);
            let cells = self.uncovered(&key, filled);
            empty.write(&mut key, cells);
        }
        key
    }

    /// Each piece's anchor in `key`. Pieces of a kind stand in the order of their names.
    pub(super) fn anchors(&self, key: &[u64]) -> Vec<Anchor> {
        let (mut anchors, (kinds, empty)) = (vec![0; self.pieces], self.split());
        for kind in kinds {
            kind.pieces.iter().zip(kind.anchors(key)).for_each(|(&piece, at)| anchors[piece] = at);
        }
        if let Some(empty) = empty {
            let cells = self.uncovered(key, empty.anchors(key));
            self.filler.iter().zip(cells).for_each(|(&tile, at)| anchors[tile] = at);
        }
        anchors
    }

    /// The cells that are neither walls, nor `taken`, nor under a piece that has a field in `key`.
    fn uncovered(&self, key: &[u64], taken: impl Iterator<Item = Anchor>) -> Vec<Anchor> {
        let mut is_left = Vec::from_iter(self.ground.iter().map(|&ground| ground != Ground::Wall));
        taken.for_each(|cell| is_left[usize::from(cell)] = false);
        for kind in self.split().0 {
            kind.anchors(key).flat_map(|at| kind.form.cells(at)).for_each(|at| is_left[at] = false);
        }
        (0..).zip(is_left).filter(|cell| cell.1).map(|(cell, _)| cell).collect()
    }

    /// The test for keys that meet the goal.
    pub(super) fn goal<const N: usize>(&self) -> Pattern<N> {
        let mut goal = Pattern { mask: [0; N], bits: [0; N] };
        for kind in &self.kinds {
            match kind.target {
                Some(target) if kind.domain.contains(&target) => {
                    let (word, shift) = kind.fields[0];
                    goal.mask[word] |= kind.mask() << shift;
                    goal.bits[word] |= kind.value_of(target) << shift;
                }
                // No key has this bit.
                Some(_) => goal.bits[0] |= 1 << 63,
                None => {}
            }
        }
        goal
    }
}

fn count_empty(puzzle: &Puzzle) -> usize {
    let cells = puzzle.board.ground().iter().enumerate();
    cells
        .filter(|&(at, &ground)| ground != Ground::Wall && puzzle.board.owner(at).is_none())
        .count()
}

/// Gives each kind its count of fields, first fit and largest first, and returns the words taken.
fn place_fields(kinds: &mut [Kind], counts: &[usize]) -> usize {
    let mut kinds = Vec::from_iter(kinds.iter_mut().zip(counts));
    kinds.sort_by_key(|(kind, count)| std::cmp::Reverse(kind.width as usize * **count));
    // Every word keeps its top bit clear, so that no shift is by 64.
    let mut used = vec![0];
    for (kind, &count) in kinds {
        let all = kind.width * count as u32;
        let run = if all < u64::BITS { all } else { kind.width };
        let mut word = 0;
        for field in 0..count {
            if field == 0 || run != all {
                word = used.iter().position(|used| used + run < u64::BITS).unwrap_or(used.len());
                used.resize(used.len().max(word + 1), 0);
            }
            kind.fields.push((word, used[word]));
            used[word] += kind.width;
        }
    }
    used.len()
}

/// The keys that have certain bits.
#[derive(Clone, Copy)]
pub(super) struct Pattern<const N: usize> {
    mask: Key<N>,
    bits: Key<N>,
}

impl<const N: usize> Pattern<N> {
    #[inline(always)]
    pub(super) fn matches(&self, key: &Key<N>) -> bool {
        (0..N).fold(0, |wrong, word| wrong | (key[word] & self.mask[word] ^ self.bits[word])) == 0
    }
}
