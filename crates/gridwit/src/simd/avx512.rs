//! Sixteen lanes, on x86-64 with AVX-512.

use std::arch::x86_64::*;

use super::avx2::{self, Avx2};
use super::lanes::{Bytes, Gatherable, Lanes, Task, WideBytes, operators};

pub(super) fn can_vectorise() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && avx2::is_available()
}

#[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,popcnt")]
pub(super) fn vectorise<T>(work: impl FnOnce() -> T) -> T {
    work()
}

pub(super) fn is_available() -> bool {
    can_vectorise()
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx512f,avx512dq,avx512vpopcntdq,avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Avx512>()
}

/// Named only in [`run`], so its methods run only where their instructions exist.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators!(Avx512:
    Add add _mm512_add_epi32,
    Sub sub _mm512_sub_epi32,
    Mul mul _mm512_mullo_epi32,
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512,
    Shl shl _mm512_sllv_epi32,
    Shr shr _mm512_srlv_epi32,
);

impl Lanes for Avx512 {
    const COUNT: usize = 16;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: the instructions exist.
        Self(unsafe { _mm512_set1_epi32(value as i32) })
    }

    #[inline(always)]
    unsafe fn load(source: *const u32) -> Self {
        // SAFETY: the instructions exist, and the caller vouches for the memory.
        Self(unsafe { _mm512_loadu_si512(source.cast()) })
    }

    #[inline(always)]
    unsafe fn store(self, target: *mut u32) {
        // SAFETY: the instructions exist, and the caller vouches for the memory.
        unsafe { _mm512_storeu_si512(target.cast(), self.0) }
    }

    #[inline(always)]
    fn compress(self, flags: Self) -> Self {
        // Merging into the source spares some processors a false wait for the target register.
        // SAFETY: the instructions exist.
        Self(unsafe { _mm512_mask_compress_epi32(self.0, _mm512_movepi32_mask(flags.0), self.0) })
    }

    #[inline(always)]
    fn count_flagged(self) -> usize {
        // SAFETY: the instructions exist.
        unsafe { _mm512_movepi32_mask(self.0) }.count_ones() as usize
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: the instructions exist.
        Self(unsafe { _mm512_popcnt_epi32(self.0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: the instructions exist.
        Self(unsafe { _mm512_min_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn pick8(self, table: &[u32; 8]) -> Self {
        // SAFETY: the instructions exist, and the table has the 8 values that are loaded.
        Self(unsafe {
            let twice = _mm512_broadcast_i32x8(_mm256_loadu_si256(table.as_ptr().cast()));
            _mm512_permutexvar_epi32(self.0, twice)
        })
    }

    #[inline(always)]
    fn pick32(self, table: &[u32; 32]) -> Self {
        // SAFETY: the instructions exist, and each half of the table has 16 values.
        Self(unsafe {
            let (low, high) = (Self::load(table.as_ptr()), Self::load(table[16..].as_ptr()));
            _mm512_permutex2var_epi32(low.0, self.0, high.0)
        })
    }

    #[inline(always)]
    fn gather(self, table: Gatherable<u32>) -> Self {
        let index = table.clamp(self).0;
        // SAFETY: the instructions exist, and each index is at most that of the last entry.
        Self(unsafe { _mm512_i32gather_epi32::<4>(index, table.entries.as_ptr().cast()) })
    }

    #[inline(always)]
    fn gather_pairs(self, table: Gatherable<[u32; 2]>) -> [Self; 2] {
        let (index, entries) = (table.clamp(self).0, table.entries.as_ptr().cast());
        // SAFETY: the instructions exist, and each index is at most that of the last entry.
        unsafe {
            let low = _mm512_i32gather_epi64::<8>(_mm512_castsi512_si256(index), entries);
            let high = _mm512_i32gather_epi64::<8>(_mm512_extracti64x4_epi64::<1>(index), entries);
            let even = Self::first(0) + Self::first(0);
            let odd = even + Self::splat(1);
            [
                Self(_mm512_permutex2var_epi32(low, even.0, high)),
                Self(_mm512_permutex2var_epi32(low, odd.0, high)),
            ]
        }
    }

    #[inline(always)]
    fn shuffle(source: Bytes, picks: Bytes) -> Bytes {
        Avx2::shuffle(source, picks)
    }

    #[inline(always)]
    fn shuffle_wide(source: WideBytes, picks: WideBytes) -> WideBytes {
        Avx2::shuffle_wide(source, picks)
    }

    #[inline(always)]
    fn octal(digits: Bytes) -> [u32; 4] {
        Avx2::octal(digits)
    }
}
