//! One lane: the portable path, and the way to step a single node.

use std::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{Bytes, Gatherable, Lanes, WideBytes, operators};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Scalar(pub(crate) u32);

// SAFETY: it is a `u32` in all but name.
unsafe impl bytemuck::Zeroable for Scalar {}
// SAFETY: likewise.
unsafe impl bytemuck::Pod for Scalar {}

operators!(Scalar:
    Add add u32::wrapping_add,
    Sub sub u32::wrapping_sub,
    Mul mul u32::wrapping_mul,
    BitAnd bitand BitAnd::bitand,
    BitOr bitor BitOr::bitor,
    BitXor bitxor BitXor::bitxor,
    Shl shl u32::wrapping_shl,
    Shr shr u32::wrapping_shr,
);

impl Scalar {
    #[inline(always)]
    fn entry<T: Copy>(self, table: Gatherable<T>) -> T {
        // SAFETY: the index is at most that of the last entry.
        unsafe { *table.entries.get_unchecked(table.clamp(self).0 as usize) }
    }
}

impl Lanes for Scalar {
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(value)
    }

    #[inline(always)]
    unsafe fn load(source: *const u32) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { source.read() })
    }

    #[inline(always)]
    unsafe fn store(self, target: *mut u32) {
        // SAFETY: the caller's promise.
        unsafe { target.write(self.0) }
    }

    #[inline(always)]
    fn compress(self, _: Self) -> Self {
        self
    }

    #[inline(always)]
    fn count_flagged(self) -> usize {
        (self.0 >> 31) as usize
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.count_ones())
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn pick8(self, table: &[u32; 8]) -> Self {
        Self(table[self.0 as usize % 8])
    }

    #[inline(always)]
    fn pick32(self, table: &[u32; 32]) -> Self {
        Self(table[self.0 as usize % 32])
    }

    #[inline(always)]
    fn gather(self, table: Gatherable<u32>) -> Self {
        Self(self.entry(table))
    }

    #[inline(always)]
    fn gather_pairs(self, table: Gatherable<[u32; 2]>) -> [Self; 2] {
        let [first, second] = self.entry(table);
        [Self(first), Self(second)]
    }

    #[inline(always)]
    fn shuffle(source: Bytes, picks: Bytes) -> Bytes {
        shuffles::narrow(source, picks)
    }

    #[inline(always)]
    fn shuffle_wide(source: WideBytes, picks: WideBytes) -> WideBytes {
        shuffles::wide(source, picks)
    }

    #[inline(always)]
    fn octal(digits: Bytes) -> [u32; 4] {
        std::array::from_fn(|group| {
            let word = u32::from_le_bytes(digits.as_chunks().0[group]);
            let pairs = (word | word >> 5) & 0x003f_003f;
            (pairs | pairs >> 10) & 0xfff
        })
    }
}

#[cfg(not(any(
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
mod shuffles {
    pub(super) use self::{byte_by_byte as narrow, byte_by_byte as wide};

    #[inline(always)]
    pub(super) fn byte_by_byte<const N: usize>(source: [u8; N], picks: [u8; N]) -> [u8; N] {
        picks.map(|pick| source[usize::from(pick) % N])
    }
}

/// NEON is part of 64-bit Arm's baseline, so there is nothing to choose at run time.
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod shuffles {
    use std::arch::aarch64::*;

    use super::{Bytes, WideBytes};

    #[inline(always)]
    pub(super) fn narrow(source: Bytes, mut picks: Bytes) -> Bytes {
        let picked = picks.as_mut_ptr();
        // SAFETY: the target has NEON, and each load and store covers one array exactly.
        unsafe { vst1q_u8(picked, vqtbl1q_u8(vld1q_u8(source.as_ptr()), vld1q_u8(picked))) };
        picks
    }

    #[inline(always)]
    pub(super) fn wide(source: WideBytes, mut picks: WideBytes) -> WideBytes {
        let picked = picks.as_mut_ptr();
        // SAFETY: as for `narrow`.
        unsafe {
            let (source, halves) = (vld1q_u8_x2(source.as_ptr()), vld1q_u8_x2(picked));
            let halves = uint8x16x2_t(vqtbl2q_u8(source, halves.0), vqtbl2q_u8(source, halves.1));
            vst1q_u8_x2(picked, halves);
        }
        picks
    }
}

/// A module that uses WebAssembly's vectors loads only where they exist: there is no choice here.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod shuffles {
    use std::arch::wasm32::*;

    use bytemuck::cast;

    use super::{Bytes, WideBytes};

    #[inline(always)]
    pub(super) fn narrow(source: Bytes, picks: Bytes) -> Bytes {
        cast(u8x16_swizzle(cast(source), cast(picks)))
    }

    #[inline(always)]
    pub(super) fn wide(source: WideBytes, picks: WideBytes) -> WideBytes {
        let [[low, high], halves] = [source, picks].map(cast::<_, [v128; 2]>);
        // A pick of 16 or more gives 0.
        let from_high = |picks| u8x16_swizzle(high, v128_xor(picks, u8x16_splat(16)));
        cast(halves.map(|picks| v128_or(u8x16_swizzle(low, picks), from_high(picks))))
    }
}
