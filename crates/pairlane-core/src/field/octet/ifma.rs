//! Limbs of 52 bits. A column sums at most 4n halves of products and a carry, which is below 2^59.

#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "each one needs AVX-512 IFMA, which an `IfmaLimbs` proves to exist"
)]

use super::{MAX_LIMBS, Multiplier, Octet};
use crate::field::Modulus;
use crate::unrolled;
use core::arch::x86_64::*;

const BITS: usize = 52;

type Vector = __m512i;
type Limbs = [Vector; MAX_LIMBS];
type Columns = [Vector; 2 * MAX_LIMBS];

/// Products of 52 bits, in AVX-512.
#[derive(Clone, Copy)]
pub struct IfmaLimbs(());

const fn count<M: Modulus>() -> usize {
    Octet::<M, IfmaLimbs>::COUNT
}

// SAFETY: the vector is 64 bytes of integers.
unsafe impl Multiplier for IfmaLimbs {
    type Vector = Vector;
    const BITS: usize = BITS;
    const SLOWDOWN: f32 = 1.9;

    fn multiply<M: Modulus>(self, x: &mut Limbs, y: &Limbs) {
        unsafe { self.multiply_kernel::<M>(x, y) }
    }

    fn square<M: Modulus>(self, x: &mut Limbs) {
        unsafe { self.square_kernel::<M>(x) }
    }
}

impl IfmaLimbs {
    /// The multiplier, if this CPU has it.
    pub fn detect() -> Option<Self> {
        crate::cpu::Features::detect().ifma().then_some(Self(()))
    }

    #[target_feature(enable = "avx512f,avx512ifma")]
    #[inline(never)]
    fn multiply_kernel<M: Modulus>(self, x: &mut Limbs, y: &Limbs) {
        let mut columns = [_mm512_setzero_si512(); _];
        unrolled!(i in 0..count::<M>() => {
            unrolled!(j in 0..count::<M>() => { self.add_product(&mut columns, i + j, x[i], y[j]); });
        });
        self.reduce::<M>(columns, x);
    }

    #[target_feature(enable = "avx512f,avx512ifma")]
    #[inline(never)]
    fn square_kernel<M: Modulus>(self, x: &mut Limbs) {
        let mut columns = [_mm512_setzero_si512(); _];
        unrolled!(i in 0..count::<M>() => {
            unrolled!(j in 0..count::<M>() => {
                if i < j {
                    self.add_product(&mut columns, i + j, x[i], x[j]);
                }
            });
        });
        unrolled!(i in 0..count::<M>() => {
            columns[2 * i] = _mm512_add_epi64(columns[2 * i], columns[2 * i]);
            columns[2 * i + 1] = _mm512_add_epi64(columns[2 * i + 1], columns[2 * i + 1]);
            self.add_product(&mut columns, 2 * i, x[i], x[i]);
        });
        self.reduce::<M>(columns, x);
    }

    /// Writes T/S. The multiplier reads only 52 bits of each lane, so only the result needs masks.
    #[inline(always)]
    fn reduce<M: Modulus>(self, mut columns: Columns, out: &mut Limbs) {
        let (modulus, n) = (&Octet::<M, Self>::MODULUS, count::<M>());
        let [zero, minus_inverse, mask] =
            [self.splat(0), self.splat(M::RING.minus_inverse), self.splat((1 << BITS) - 1)];
        unrolled!(k in 0..count::<M>() => {
            let quotient = unsafe { _mm512_madd52lo_epu64(zero, columns[k], minus_inverse) };
            unrolled!(j in 0..count::<M>() => { self.add_product(&mut columns, k + j, quotient, modulus[j]); });
            self.carry(&mut columns, k);
        });
        unrolled!(i in 0..count::<M>() => {
            self.carry(&mut columns, n + i);
            out[i] = unsafe { _mm512_and_si512(columns[n + i], mask) };
        });
    }

    #[inline(always)]
    fn add_product(self, columns: &mut Columns, k: usize, a: Vector, b: Vector) {
        columns[k] = unsafe { _mm512_madd52lo_epu64(columns[k], a, b) };
        columns[k + 1] = unsafe { _mm512_madd52hi_epu64(columns[k + 1], a, b) };
    }

    #[inline(always)]
    fn carry(self, columns: &mut Columns, k: usize) {
        const SHIFT: u32 = BITS as u32;
        columns[k + 1] = unsafe { _mm512_add_epi64(columns[k + 1], _mm512_srli_epi64::<SHIFT>(columns[k])) };
    }

    #[inline(always)]
    fn splat(self, value: u64) -> Vector {
        unsafe { _mm512_set1_epi64(value as i64) }
    }
}
