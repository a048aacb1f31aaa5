//! Moves on boards of up to 128 cells, by flood fills on bitboards.
//!
//! A batch of positions is handled one piece at a time, so that every position does the same
//! shifts: the loops become vector code, and have no branch that depends on a position.
//!
//! 1. *Fit*: the anchors where the piece would overlap no other.
//! 2. *Step*: those next to its own. Most pieces have none, and are dropped from the list.
//! 3. *Flood*: from there, all that one move reaches.
//! 4. *Emit*: a child for each.
//!
//! A child's tag is the number of the piece that moved. That piece need not move again if two such
//! moves would make one. And of two pieces that can never touch, only the one with the lower number
//! need move first: any position that this prunes is reached in the other order.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use super::encoding::{Encoding, Key, Kind};
use super::mirror::Mirror;
use super::mover::{Mover, Sink, Tag};
use super::window::Window;
use crate::blocks::board::Anchor;
use crate::blocks::{Limit, Metric};
use crate::simd::Width;

/// The cells of the widest bitboard.
pub(super) const MOST_BITS: usize = 128;
/// The positions in a batch.
const BATCH: usize = 128;
/// The positions that are handled as one vector, or a few.
const LANES: usize = 8;
/// The tag that prunes nothing. Pieces with higher numbers get it too.
const UNTAGGED: Tag = 31;
/// Children are handed on once there are so many.
const HANDFUL: usize = 384;

/// A bit for each cell of the window's span.
pub(super) trait Bitboard:
    Copy
    + Eq
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const NONE: Self;
    const FIRST: Self;
    const BITS: u8;
    fn lowest(self) -> u32;
    fn count(self) -> u32;
    fn less_one(self) -> Self;
}

macro_rules! bitboard {
    ($($word:ty),*) => {$(
        impl Bitboard for $word {
            const NONE: Self = 0;
            const FIRST: Self = 1;
            const BITS: u8 = <$word>::BITS as u8;
            #[inline(always)]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn less_one(self) -> Self {
                self.wrapping_sub(1)
            }
        }
    )*};
}
bitboard!(u32, u64, u128);

/// A kind of piece, as bits.
struct Sprite<B> {
    /// Its cells when its anchor is bit 0, as bits and as a list.
    cells: B,
    offsets: Vec<u32>,
    /// The anchors that it could reach alone.
    domain: B,
    /// A bit for each tag after which these pieces need not move, whichever they are.
    idle_after: u32,
    /// Whether its anchors lie in more than one line.
    turns: bool,
    /// A field's value `v` stands for the anchor `first + v * stride`.
    first: u8,
    stride: u8,
    /// By anchor: a field's value, and the piece's weight for the mirror.
    values: [u8; MOST_BITS],
    weights: [i32; MOST_BITS],
}

/// The shifts that take a bitboard one step. Those of a way that is barred give nothing new.
#[derive(Clone, Copy)]
struct Ways<B> {
    /// The cells that may be entered from the left, and from the right.
    across: [B; 2],
    down: u32,
}

impl<B: Bitboard> Ways<B> {
    #[inline(always)]
    fn around(self, from: B) -> B {
        from << 1 & self.across[0]
            | from >> 1 & self.across[1]
            | from << self.down
            | from >> self.down
    }

    /// Spreads each of `reached` over its `fits`.
    #[inline(always)]
    fn flood(self, mut reached: [B; LANES], fits: &[B; LANES]) -> [B; LANES] {
        loop {
            let new = lanes(|lane| self.around(reached[lane]) & fits[lane] & !reached[lane]);
            reached = lanes(|lane| reached[lane] | new[lane]);
            if new.iter().fold(B::NONE, |any, &new| any | new) == B::NONE {
                return reached;
            }
        }
    }
}

pub(super) struct Bitboards<'a, B> {
    encoding: &'a Encoding,
    sprites: Vec<Sprite<B>>,
    mirror: Option<Mirror>,
    metric: Metric,
    ways: Ways<B>,
    width: Width,
}

/// What is known of the positions of a batch.
struct Batch<B> {
    len: usize,
    /// Each piece's anchors, kind by kind.
    anchors: Vec<[u8; BATCH]>,
    occupied: [B; BATCH],
    /// The anchors of the kind in hand.
    alike: [B; BATCH],
    /// The sums of the mirror's weights.
    sums: [i32; BATCH],
    /// The bit of each position's tag.
    tags: [u32; BATCH],
}

/// The positions of a batch in which the piece in hand can move.
struct Movable<B> {
    len: usize,
    /// It has room to be written eight at a time.
    parents: [u8; BATCH + LANES],
    fits: [B; BATCH],
    reached: [B; BATCH],
}

/// The piece in hand.
#[derive(Clone, Copy)]
struct Piece<'a, B> {
    kind: &'a Kind,
    sprite: &'a Sprite<B>,
    /// Its word in a key, and its lowest bit there.
    field: (usize, u32),
    /// The number of the first piece of its kind, and its own.
    numbers: [usize; 2],
    anchors: &'a [u8; BATCH],
}

impl<'a, B: Bitboard> Bitboards<'a, B> {
    /// The `window`'s span must fit in `B`, each kind must lie in one word, and there may be no
    /// filler.
    pub(super) fn new(
        encoding: &'a Encoding,
        window: Window,
        metric: Metric,
        mirror: Option<Mirror>,
    ) -> Self {
        let (span, columns) = (window.span(), window.board().columns());
        let bits = |cells: &mut dyn Iterator<Item = usize>| {
            cells.fold(B::NONE, |bits, cell| bits | B::FIRST << cell as u32)
        };
        let bit_of = |anchor: Anchor| usize::from(anchor) - span.start;
        let row_of = |anchor: Anchor| usize::from(anchor) / columns;
        let sprites = encoding.kinds.iter().enumerate().map(|(number, kind)| {
            let (mut values, mut weights) = ([0; MOST_BITS], [0; MOST_BITS]);
            for &anchor in &kind.domain {
                let value = kind.value_of(anchor);
                values[bit_of(anchor)] = value as u8;
                weights[bit_of(anchor)] =
                    mirror.as_ref().map_or(0, |mirror| mirror.weight(number, value));
            }
            Sprite {
                cells: bits(&mut kind.form.cells(0)),
                offsets: kind.form.offsets.iter().map(|&offset| offset.into()).collect(),
                domain: bits(&mut kind.domain.iter().map(|&anchor| bit_of(anchor))),
                turns: kind.stride == 1
                    && row_of(kind.domain[0]) != row_of(kind.domain[kind.domain.len() - 1]),
                idle_after: 0,
                first: bit_of(kind.domain[0]) as u8,
                stride: kind.stride as u8,
                values,
                weights,
            }
        });
        let off_edge = |edge| span.clone().filter(move |cell| cell % columns != edge);
        let across =
            [0, columns - 1].map(|edge| bits(&mut off_edge(edge).map(|cell| cell - span.start)));
        let ways = Ways { across, down: if span.len() > columns { columns as u32 } else { 0 } };
        let mut sprites = Vec::from_iter(sprites);
        // Mirror images would disagree on the order of the pieces.
        if mirror.is_none() {
            let covered = |(kind, sprite): (&Kind, &Sprite<B>)| {
                let cells = sprite
                    .offsets
                    .iter()
                    .fold(B::NONE, |cells, &offset| cells | sprite.domain << offset);
                std::iter::repeat_n(cells, kind.fields.len())
            };
            let covered = Vec::from_iter(encoding.kinds.iter().zip(&sprites).flat_map(covered));
            let mut first = 0;
            for (kind, sprite) in encoding.kinds.iter().zip(&mut sprites) {
                let later = first..covered.len().min(UNTAGGED.into());
                let apart = later.filter(|&other| covered[other] & covered[first] == B::NONE);
                sprite.idle_after = apart.map(|other| 1 << other).sum();
                first += kind.fields.len();
            }
        }
        Self { encoding, sprites, mirror, metric, ways, width: Width::best() }
    }

    fn kinds(&self) -> impl Iterator<Item = (&Kind, &Sprite<B>)> {
        self.encoding.kinds.iter().zip(&self.sprites)
    }

    #[inline(always)]
    fn expand_all<const N: usize>(
        &self,
        parents: &[Key<N>],
        tags: &[Tag],
        sink: &mut Sink<N>,
    ) -> Result<(), Limit> {
        let (none, pieces): (_, usize) =
            ([B::NONE; BATCH], self.kinds().map(|(kind, _)| kind.fields.len()).sum());
        let anchors = vec![[0; BATCH]; pieces];
        let mut batch = Batch {
            len: 0,
            anchors,
            occupied: none,
            alike: none,
            sums: [0; BATCH],
            tags: [0; BATCH],
        };
        let mut movable =
            Movable { len: 0, parents: [0; BATCH + LANES], fits: none, reached: none };
        let (mut children, mut count) = ([[0; N]; HANDFUL + BATCH], 0);
        let (mut tags, mut new_tags) = (tags.chunks(BATCH), [UNTAGGED; HANDFUL + BATCH]);
        for parents in parents.chunks(BATCH) {
            self.load(parents, &mut batch);
            for (bit, tag) in batch.tags.iter_mut().zip(tags.next().unwrap_or(&[])) {
                *bit = 1 << (tag % 32) & !(1 << UNTAGGED);
            }
            let mut rest = &batch.anchors[..];
            for (kind, sprite) in self.kinds() {
                let first = pieces - rest.len();
                let own;
                (own, rest) = rest.split_at(kind.fields.len());
                if own.len() > 1 {
                    stamp(
                        &mut batch.alike,
                        batch.len,
                        own.iter().map(|anchors| (B::FIRST, anchors)),
                    );
                }
                for ((anchors, &field), number) in own.iter().zip(&kind.fields).zip(first..) {
                    let piece = Piece { kind, sprite, field, numbers: [first, number], anchors };
                    self.reach(piece, &batch, &mut movable);
                    while movable.len > 0 {
                        let room = (&mut children[count..][..movable.len], &mut new_tags[count..]);
                        count += movable.len;
                        if own.len() > 1 {
                            self.emit::<N, true>(piece, parents, &batch, &mut movable, room);
                        } else {
                            self.emit::<N, false>(piece, parents, &batch, &mut movable, room);
                        }
                        if count >= HANDFUL {
                            sink(&children[..count], &new_tags[..count])?;
                            count = 0;
                        }
                    }
                }
            }
        }
        sink(&children[..count], &new_tags[..count])
    }

    #[inline(always)]
    fn load<const N: usize>(&self, parents: &[Key<N>], batch: &mut Batch<B>) {
        batch.len = parents.len();
        let (mut all, mut halves) = (batch.anchors.iter_mut(), [0_u32; BATCH]);
        let whole = batch.len.next_multiple_of(32).min(BATCH);
        let sums = &mut batch.sums[..parents.len()];
        sums.fill(0);
        for (kind, sprite) in self.kinds() {
            let (mask, first, stride) = (kind.mask() as u8, sprite.first, sprite.stride);
            for (&(word, shift), anchors) in kind.fields.iter().zip(&mut all) {
                for (half, parent) in halves.iter_mut().zip(parents) {
                    *half = (if word == 0 { parent[0] } else { parent[N - 1] } >> shift) as u32;
                }
                // Lanes past the batch's end get any anchor that is a valid shift.
                for (anchor, &half) in anchors[..whole].iter_mut().zip(&halves) {
                    *anchor =
                        (half as u8 & mask).wrapping_mul(stride).wrapping_add(first) % B::BITS;
                }
                if self.mirror.is_some() {
                    for (sum, &anchor) in sums.iter_mut().zip(&*anchors) {
                        *sum += sprite.weights[usize::from(anchor) % MOST_BITS];
                    }
                }
            }
        }
        let cells =
            self.kinds().flat_map(|(kind, sprite)| kind.fields.iter().map(|_| sprite.cells));
        stamp(&mut batch.occupied, batch.len, cells.zip(&batch.anchors));
    }

    /// Lists the positions in which `piece` can move, with the anchors that it reaches.
    #[inline(always)]
    fn reach(&self, piece: Piece<B>, batch: &Batch<B>, movable: &mut Movable<B>) {
        let (ways, Sprite { cells, domain, offsets, .. }) = (self.ways, piece.sprite);
        let (cells, domain, mut can_move) = (*cells, *domain, [0_u8; BATCH]);
        for group in 0..batch.len.div_ceil(LANES).min(BATCH / LANES) {
            let anchors = piece.anchors.as_chunks::<LANES>().0[group].map(u32::from);
            let occupied = &batch.occupied.as_chunks::<LANES>().0[group];
            let open = lanes(|lane| !occupied[lane] | cells << anchors[lane]);
            let starts = lanes(|lane| B::FIRST << anchors[lane]);
            let mut fits = lanes(|lane| domain & !starts[lane]);
            for &offset in offsets {
                fits = lanes(|lane| fits[lane] & open[lane] >> offset);
            }
            let steps = lanes(|lane| ways.around(starts[lane]) & fits[lane]);
            movable.fits.as_chunks_mut().0[group] = fits;
            movable.reached.as_chunks_mut().0[group] = steps;
        }
        let joins =
            self.metric == Metric::Path || (self.metric == Metric::Slide && !piece.sprite.turns);
        let idle_after =
            piece.sprite.idle_after | u32::from(joins) << piece.numbers[1].min(UNTAGGED.into());
        let whole = batch.len.next_multiple_of(32).min(BATCH);
        for ((flag, &steps), tag) in
            can_move[..whole].iter_mut().zip(&movable.reached).zip(&batch.tags)
        {
            *flag = u8::from((steps != B::NONE) & (tag & idle_after == 0));
        }
        can_move[batch.len..whole].fill(0);
        movable.len = 0;
        for (group, flags) in
            can_move.as_chunks::<LANES>().0.iter().enumerate().take(batch.len.div_ceil(LANES))
        {
            // The product gathers the low bits of eight bytes in its top byte.
            let mask = u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let places = SET_BITS[mask as usize] + (group * LANES) as u64 * 0x0101_0101_0101_0101;
            movable.parents[movable.len..][..LANES].copy_from_slice(&places.to_le_bytes());
            movable.len += mask.count_ones() as usize;
        }
        for group in 0..movable.len.div_ceil(LANES).min(BATCH / LANES) {
            let parents =
                movable.parents.as_chunks::<LANES>().0[group].map(|at| usize::from(at) % BATCH);
            let fits = lanes(|lane| movable.fits[parents[lane]]);
            let steps = lanes(|lane| movable.reached[parents[lane]]);
            movable.reached.as_chunks_mut().0[group] = match self.metric {
                Metric::Step => steps,
                // A piece that is bound to a line has no other route.
                Metric::Slide if piece.sprite.turns => {
                    let starts = lanes(|lane| B::FIRST << piece.anchors[parents[lane]].into());
                    let across = Ways { down: 0, ..ways }.flood(starts, &fits);
                    let down = Ways { across: [B::NONE; 2], ..ways }.flood(starts, &fits);
                    lanes(|lane| (across[lane] | down[lane]) & fits[lane])
                }
                _ => ways.flood(steps, &fits),
            };
        }
    }

    /// Makes one child of each listed position, and keeps those listed that have more.
    #[inline(always)]
    fn emit<const N: usize, const ALIKE: bool>(
        &self,
        Piece { kind, sprite, field: (word, shift), numbers, anchors }: Piece<B>,
        parents: &[Key<N>],
        batch: &Batch<B>,
        movable: &mut Movable<B>,
        (children, tags): (&mut [Key<N>], &mut [Tag]),
    ) {
        let (width, lowest, own) = (kind.width, kind.fields[0].1, kind.mask() << shift);
        let all: u64 = ((1 << (width * kind.fields.len() as u32)) - 1) << lowest;
        let (below, above) = (all & ((1 << shift) - 1), all & !own & !((1 << shift) - 1));
        let (is_mirrored, mut left) = (self.mirror.is_some(), 0);
        for ((child, tag), place) in children.iter_mut().zip(tags).zip(0..BATCH) {
            let (parent, reached) = (movable.parents[place], movable.reached[place]);
            let (rest, at) = (reached & reached.less_one(), usize::from(parent) % BATCH);
            (movable.parents[left % BATCH], movable.reached[left % BATCH]) = (parent, rest);
            left += usize::from(rest != B::NONE);

            let (from, to) = (usize::from(anchors[at]), reached.lowest() as usize % MOST_BITS);
            let (parent, value) = (parents[at], u64::from(sprite.values[to]));
            let old = if word == 0 { parent[0] } else { parent[N - 1] };
            let new = if ALIKE {
                // Close the gap that the piece leaves, and open one at its rank among the others.
                let before = (batch.alike[at] & reached.less_one() & !reached).count();
                let rank = before - u32::from(from < to);
                *tag = (numbers[0] + rank as usize).min(UNTAGGED.into()) as Tag;
                let gap = lowest + rank * width;
                let others = old & below | (old & above) >> width;
                let high = others & u64::MAX << gap;
                old & !all | others ^ high | value << gap | high << width
            } else {
                *tag = numbers[0].min(UNTAGGED.into()) as Tag;
                old & !own | value << shift
            };
            *child =
                std::array::from_fn(|own| if N == 1 || own == word { new } else { parent[own] });
            if is_mirrored {
                let sum = batch.sums[at] - sprite.weights[from % MOST_BITS] + sprite.weights[to];
                if sum <= 0 {
                    (*child, *tag) = (self.kept(*child, sum), UNTAGGED);
                }
            }
        }
        movable.len = left;
    }

    #[cold]
    #[inline(never)]
    fn kept<const N: usize>(&self, key: Key<N>, sum: i32) -> Key<N> {
        self.mirror.as_ref().map_or(key, |mirror| mirror.kept(self.encoding, key, sum))
    }
}

/// Makes each of the first `len` `boards` the union of some cells, each at its own anchor.
#[inline(always)]
fn stamp<'a, B: Bitboard>(
    boards: &mut [B; BATCH],
    len: usize,
    pieces: impl Iterator<Item = (B, &'a [u8; BATCH])>,
) {
    let boards = &mut boards[..len.next_multiple_of(32).min(BATCH)];
    boards.fill(B::NONE);
    for (cells, anchors) in pieces {
        boards
            .iter_mut()
            .zip(anchors)
            .for_each(|(board, &at)| *board = *board | cells << at.into());
    }
}

/// By byte: the places of its set bits, one in each byte from the lowest.
const SET_BITS: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1_usize);
    while byte < 256 {
        table[byte] = table[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    table
};

#[inline(always)]
fn lanes<T: Copy>(each: impl Fn(usize) -> T) -> [T; LANES] {
    [each(0), each(1), each(2), each(3), each(4), each(5), each(6), each(7)]
}

impl<B: Bitboard, const N: usize> Mover<N> for Bitboards<'_, B> {
    fn expand(&self, parents: &[Key<N>], tags: &[Tag], sink: &mut Sink<N>) -> Result<(), Limit> {
        self.width.vectorise(
            #[inline(always)]
            || self.expand_all(parents, tags, sink),
        )
    }

    fn canonical(&self, key: Key<N>) -> Key<N> {
        self.mirror.as_ref().map_or(key, |mirror| self.kept(key, mirror.sum(self.encoding, &key)))
    }

    fn image(&self, key: &Key<N>) -> Option<Key<N>> {
        self.mirror.as_ref().map(|mirror| mirror.image(self.encoding, key))
    }
}
