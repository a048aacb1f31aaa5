//! Eight lanes, on x86-64 with AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::lanes::{Bytes, Gatherable, Lanes, Task, WideBytes, operators};

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Avx2>()
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn vectorise<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Named only in [`run`] and by AVX-512, so its methods run only where their instructions exist.
#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

operators!(Avx2:
    Add add _mm256_add_epi32,
    Sub sub _mm256_sub_epi32,
    Mul mul _mm256_mullo_epi32,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256,
    Shl shl _mm256_sllv_epi32,
    Shr shr _mm256_srlv_epi32,
);

/// For each set of lanes, its members in order.
static MEMBERS: [[u32; 8]; 256] = {
    let mut members = [[0; 8]; 256];
    let mut set = 0;
    while set < 256 {
        let (mut left, mut count) = (set as u32, 0);
        while left != 0 {
            members[set][count] = left.trailing_zeros();
            (left, count) = (left & (left - 1), count + 1);
        }
        set += 1;
    }
    members
};

impl Avx2 {
    #[inline(always)]
    fn flags(self) -> u8 {
        // SAFETY: the instructions exist.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u8 }
    }

    #[inline(always)]
    fn from_array(values: &[u32; 8]) -> Self {
        // SAFETY: the array has a value for each lane.
        unsafe { Self::load(values.as_ptr()) }
    }

    #[inline(always)]
    fn pick_from(self, table: Self) -> Self {
        // SAFETY: the instructions exist.
        Self(unsafe { _mm256_permutevar8x32_epi32(table.0, self.0) })
    }
}

impl Lanes for Avx2 {
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: the instructions exist.
        Self(unsafe { _mm256_set1_epi32(value as i32) })
    }

    #[inline(always)]
    unsafe fn load(source: *const u32) -> Self {
        // SAFETY: the instructions exist, and the caller vouches for the memory.
        Self(unsafe { _mm256_loadu_si256(source.cast()) })
    }

    #[inline(always)]
    unsafe fn store(self, target: *mut u32) {
        // SAFETY: the instructions exist, and the caller vouches for the memory.
        unsafe { _mm256_storeu_si256(target.cast(), self.0) }
    }

    #[inline(always)]
    fn compress(self, flags: Self) -> Self {
        Self::from_array(&MEMBERS[usize::from(flags.flags())]).pick_from(self)
    }

    #[inline(always)]
    fn count_flagged(self) -> usize {
        self.flags().count_ones() as usize
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        let nibbles = Self::splat(0x0f0f_0f0f);
        let (low, high) = (self & nibbles, (self >> Self::splat(4)) & nibbles);
        // SAFETY: the instructions exist.
        Self(unsafe {
            let ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let ones = _mm256_broadcastsi128_si256(ones);
            let (low, high) = (_mm256_shuffle_epi8(ones, low.0), _mm256_shuffle_epi8(ones, high.0));
            let pairs = _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1));
            _mm256_madd_epi16(pairs, _mm256_set1_epi16(1))
        })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: the instructions exist.
        Self(unsafe { _mm256_min_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn pick8(self, table: &[u32; 8]) -> Self {
        self.pick_from(Self::from_array(table))
    }

    #[inline(always)]
    fn pick32(self, table: &[u32; 32]) -> Self {
        let (quarters, odd) = (table.as_chunks().0, self.spread(Self::splat(3)));
        let low = odd.select(self.pick8(&quarters[1]), self.pick8(&quarters[0]));
        let high = odd.select(self.pick8(&quarters[3]), self.pick8(&quarters[2]));
        self.spread(Self::splat(4)).select(high, low)
    }

    #[inline(always)]
    fn gather(self, table: Gatherable<u32>) -> Self {
        let index = table.clamp(self).0;
        // SAFETY: the instructions exist, and each index is at most that of the last entry.
        Self(unsafe { _mm256_i32gather_epi32::<4>(table.entries.as_ptr().cast(), index) })
    }

    #[inline(always)]
    fn gather_pairs(self, table: Gatherable<[u32; 2]>) -> [Self; 2] {
        let index = table.clamp(self).0;
        let entries: *const i32 = table.entries.as_ptr().cast();
        // SAFETY: the instructions exist, and each index is at most that of the last pair.
        unsafe {
            [
                Self(_mm256_i32gather_epi32::<8>(entries, index)),
                Self(_mm256_i32gather_epi32::<8>(entries.add(1), index)),
            ]
        }
    }

    #[inline(always)]
    fn shuffle(source: Bytes, picks: Bytes) -> Bytes {
        // SAFETY: the instructions exist.
        cast(unsafe { _mm_shuffle_epi8(cast(source), cast(picks)) })
    }

    #[inline(always)]
    fn shuffle_wide(source: WideBytes, picks: WideBytes) -> WideBytes {
        let (source, picks) = (cast(source), cast(picks));
        // SAFETY: the instructions exist.
        cast(unsafe {
            // The instruction picks within 16 bytes, so bit 4 of a pick chooses between two results.
            let low = _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0x44>(source), picks);
            let high = _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0xee>(source), picks);
            _mm256_blendv_epi8(low, high, _mm256_slli_epi16::<3>(picks))
        })
    }

    #[inline(always)]
    fn octal(digits: Bytes) -> [u32; 4] {
        // SAFETY: the instructions exist.
        cast(unsafe {
            let pairs = _mm_maddubs_epi16(cast(digits), _mm_set1_epi16(8 << 8 | 1));
            _mm_madd_epi16(pairs, _mm_set1_epi32(64 << 16 | 1))
        })
    }
}
