//! The arithmetic of the network's hidden layer.
//!
//! The plain loops become vector code on x86-64 and Arm. For WebAssembly the compiler finds no such
//! code, so it is written out, with the same results to the bit.

use super::layout::{FULL, UNITS};

/// A number for each hidden unit.
pub(super) type Vector = [i16; UNITS];

/// `sums`, plus an input.
#[inline(always)]
pub(super) fn added(sums: &Vector, input: &Vector) -> Vector {
    exchanged(sums, &[0; UNITS], input)
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
pub(super) use plain::{exchanged, output};
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(super) use wasm::{exchanged, output};

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod plain {
    use super::{FULL, UNITS, Vector};

    /// `sums`, less one input and plus another.
    #[inline(always)]
    pub(crate) fn exchanged(sums: &Vector, lost: &Vector, won: &Vector) -> Vector {
        let mut sums = *sums;
        for unit in 0..UNITS {
            sums[unit] = sums[unit].wrapping_sub(lost[unit]).wrapping_add(won[unit]);
        }
        sums
    }

    /// The layer's part of the score, times 2^14, once the blank's `inputs` are added.
    #[inline(always)]
    pub(crate) fn output(sums: &Vector, inputs: &Vector, weights: &Vector) -> i32 {
        let mut squares = [0i16; UNITS];
        for unit in 0..UNITS {
            // 1 is 2^15 in `level`, and so 2^14 in the high half of its square.
            let level = i32::from(sums[unit].wrapping_add(inputs[unit]).clamp(0, FULL - 1) << 4);
            squares[unit] = ((level * level) >> 16) as i16;
        }
        // Sums of two products each, in eight lanes, are what one instruction gives.
        let mut lanes = [0i32; 8];
        for first in (0..UNITS).step_by(16) {
            for (lane, total) in lanes.iter_mut().enumerate() {
                let product = |unit: usize| i32::from(squares[unit]) * i32::from(weights[unit]);
                *total = total.wrapping_add(
                    product(first + 2 * lane).wrapping_add(product(first + 2 * lane + 1)),
                );
            }
        }
        lanes.into_iter().fold(0, i32::wrapping_add)
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use std::arch::wasm32::*;

    use bytemuck::cast;

    use super::{FULL, UNITS, Vector};

    #[inline(always)]
    fn part(vector: &Vector, index: usize) -> v128 {
        cast::<[i16; 8], _>(vector.as_chunks().0[index])
    }

    #[inline(always)]
    pub(crate) fn exchanged(sums: &Vector, lost: &Vector, won: &Vector) -> Vector {
        let mut parts = [i16x8_splat(0); UNITS / 8];
        for (at, result) in parts.iter_mut().enumerate() {
            *result = i16x8_add(i16x8_sub(part(sums, at), part(lost, at)), part(won, at));
        }
        cast(parts)
    }

    #[inline(always)]
    pub(crate) fn output(sums: &Vector, inputs: &Vector, weights: &Vector) -> i32 {
        let mut totals = i32x4_splat(0);
        for at in 0..UNITS / 8 {
            let sum = i16x8_add(part(sums, at), part(inputs, at));
            let clipped = i16x8_min(i16x8_max(sum, i16x8_splat(0)), i16x8_splat(FULL - 1));
            let level = i16x8_shl(clipped, 4);
            // The only product's high half is a rounded one. The low half's top bit undoes that.
            let rounded = i16x8_q15mulr_sat(level, i16x8_shl(clipped, 3));
            let square = i16x8_add(rounded, i16x8_shr(i16x8_mul(level, level), 15));
            totals = i32x4_add(totals, i32x4_dot_i16x8(square, part(weights, at)));
        }
        cast::<_, [i32; 4]>(totals).into_iter().fold(0, i32::wrapping_add)
    }
}
