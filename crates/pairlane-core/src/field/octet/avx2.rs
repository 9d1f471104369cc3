//! Limbs of 29 bits need no carries inside a product: a column has at most 2n terms below 2^58, and n ≤ 16.

#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "each one needs AVX2, which an `Avx2Limbs` proves to exist"
)]

use super::{MAX_LIMBS, Multiplier, Octet};
use crate::field::Modulus;
use crate::unrolled;
use core::arch::x86_64::*;

const BITS: usize = 29;

/// Two registers, since the carries of one would leave the multipliers waiting.
type Vector = [__m256i; 2];

type Limbs = [Vector; MAX_LIMBS];

/// Products of 32 bits, in AVX2.
#[derive(Clone, Copy)]
pub struct Avx2Limbs(());

const fn count<M: Modulus>() -> usize {
    Octet::<M, Avx2Limbs>::COUNT
}

// SAFETY: the vector is 64 bytes of integers.
unsafe impl Multiplier for Avx2Limbs {
    type Vector = Vector;
    const BITS: usize = BITS;
    const SLOWDOWN: f32 = 4.0;

    fn multiply<M: Modulus>(self, x: &mut Limbs, y: &Limbs) {
        unsafe { self.multiply_kernel::<M>(x, y) }
    }

    fn square<M: Modulus>(self, x: &mut Limbs) {
        unsafe { self.square_kernel::<M>(x) }
    }
}

impl Avx2Limbs {
    /// The multiplier, if this CPU has it.
    pub fn detect() -> Option<Self> {
        crate::cpu::Features::detect().avx2().then_some(Self(()))
    }

    #[target_feature(enable = "avx2")]
    #[inline(never)]
    fn multiply_kernel<M: Modulus>(self, x: &mut Limbs, y: &Limbs) {
        let a = *x;
        self.reduce::<M>(
            x,
            #[inline(always)]
            |sum, k| self.plus_column::<M>(sum, &a, y, k, count::<M>()),
        );
    }

    #[target_feature(enable = "avx2")]
    #[inline(never)]
    fn square_kernel<M: Modulus>(self, x: &mut Limbs) {
        let (a, mut doubled) = (*x, *x);
        unrolled!(i in 0..count::<M>() => { doubled[i] = self.add(a[i], a[i]); });
        self.reduce::<M>(
            x,
            #[inline(always)]
            |sum, k| {
                let sum = self.plus_column::<M>(sum, &doubled, &a, k, k.div_ceil(2));
                if k % 2 == 0 { self.plus(sum, a[k / 2], a[k / 2]) } else { sum }
            },
        );
    }

    /// Writes T/S, where `plus_column` adds a column of T to a sum.
    #[inline(always)]
    fn reduce<M: Modulus>(self, out: &mut Limbs, plus_column: impl Fn(Vector, usize) -> Vector) {
        crate::cpu::align_stack::<__m256i>();
        // The compiler would make a register of each limb, and spill the others.
        let (modulus, n) = (core::hint::black_box(&Octet::<M, Self>::MODULUS), count::<M>());
        let (zero, minus_inverse) = (self.splat(0), self.splat(M::RING.minus_inverse));
        let (mut carry, mut quotient) = (zero, [zero; MAX_LIMBS]);
        unrolled!(k in 0..count::<M>() => {
            let sum = self.add(self.plus_column::<M>(plus_column(zero, k), &quotient, modulus, k, k), carry);
            quotient[k] = self.split(self.plus(zero, sum, minus_inverse)).0;
            carry = self.split(self.plus(sum, quotient[k], modulus[0])).1;
        });
        unrolled!(i in 0..count::<M>() - 1 => {
            let column = self.plus_column::<M>(plus_column(zero, n + i), &quotient, modulus, n + i, n);
            (out[i], carry) = self.split(self.add(column, carry));
        });
        out[n - 1] = carry;
    }

    /// `sum` plus each aᵢ·bⱼ with i + j = k and i below `end`.
    #[inline(always)]
    fn plus_column<M: Modulus>(self, mut sum: Vector, a: &Limbs, b: &Limbs, k: usize, end: usize) -> Vector {
        unrolled!(i in 0..count::<M>() => {
            if i < end && i <= k && k - i < count::<M>() {
                sum = self.plus(sum, a[i], b[k - i]);
            }
        });
        sum
    }

    /// `sum` plus the product of the low halves of a and b.
    #[inline(always)]
    fn plus(self, sum: Vector, a: Vector, b: Vector) -> Vector {
        self.add(sum, unsafe { [_mm256_mul_epu32(a[0], b[0]), _mm256_mul_epu32(a[1], b[1])] })
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        unsafe { [_mm256_add_epi64(a[0], b[0]), _mm256_add_epi64(a[1], b[1])] }
    }

    #[inline(always)]
    fn splat(self, value: u64) -> Vector {
        [unsafe { _mm256_set1_epi64x(value as i64) }; 2]
    }

    /// The lowest limb, and the rest.
    #[inline(always)]
    fn split(self, [a, b]: Vector) -> (Vector, Vector) {
        const SHIFT: i32 = BITS as i32;
        let [mask, _] = self.splat((1 << BITS) - 1);
        unsafe {
            (
                [_mm256_and_si256(a, mask), _mm256_and_si256(b, mask)],
                [_mm256_srli_epi64::<SHIFT>(a), _mm256_srli_epi64::<SHIFT>(b)],
            )
        }
    }
}
