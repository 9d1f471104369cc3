//! Eight [integer](super::integer) residues at a time, with AVX-512 IFMA.

#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "each one calls intrinsics, which an `Ifma` proves to exist"
)]

use super::integer::{BIAS, CEILING, EXCESS, MINUS_INVERSE, MODULUS, OFFSET, SHORT_BITS, WORD, WRAP_BITS};
use super::{Accumulator, Format, Half, Lanes, Moduli};
use crate::mask::Mask;
use crate::step;
use core::arch::asm;
use core::arch::x86_64::*;

type Sum = Accumulator<__m512i>;

/// The lanes of the `ifma` back end.
#[derive(Clone, Copy, Debug)]
pub struct Ifma(());

impl Ifma {
    /// The lanes, if this CPU has them.
    pub fn detect() -> Option<Self> {
        crate::cpu::Features::detect().ifma().then_some(Self(()))
    }

    /// `sum` plus the low 52 bits of the product of the low 52 bits of a and b.
    #[inline(always)]
    fn plus_low(self, sum: __m512i, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_madd52lo_epu64(sum, a, b) }
    }

    /// `sum` plus the high 52 bits of that product.
    #[inline(always)]
    fn plus_high(self, sum: __m512i, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_madd52hi_epu64(sum, a, b) }
    }

    #[inline(always)]
    fn plus_product(self, sum: Sum, a: __m512i, b: __m512i) -> Sum {
        Accumulator { high: self.plus_high(sum.high, a, b), low: self.plus_low(sum.low, a, b) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m512i, count: usize) -> __m512i {
        unsafe { _mm512_srav_epi64(a, self.splat(count as u64)) }
    }

    #[inline(always)]
    fn signed_times(self, a: __m512i, factor: i32) -> __m512i {
        unsafe { _mm512_mullo_epi64(a, _mm512_set1_epi64(factor.into())) }
    }

    /// The low half without what it started from.
    #[inline(always)]
    fn true_low(self, sum: Sum) -> __m512i {
        self.sub(sum.low, self.splat(CEILING))
    }

    #[inline(always)]
    fn empty_sum(self) -> Sum {
        Accumulator { high: self.splat(0), low: self.splat(CEILING) }
    }

    /// The lesser of a and b, where a negative number counts as huge.
    #[inline(always)]
    fn unsigned_min(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_min_epu64(a, b) }
    }

    /// The Montgomery step, (`sum` + quotient·m)/2^52.
    #[inline(always)]
    fn word(self, m: Moduli<__m512i>, sum: Sum) -> __m512i {
        // The low half is one too small modulo 2^52, so the quotient is (low + 1)·(−1/m).
        let quotient = self.plus_low(m.constants[MINUS_INVERSE], sum.low, m.constants[MINUS_INVERSE]);
        self.plus_high(self.add(sum.high, self.shift_right(sum.low, WORD)), quotient, m.constants[MODULUS])
    }
}

#[target_feature(enable = "avx512f,avx512dq,avx512bw,avx512ifma,avx512vbmi")]
#[inline(never)]
fn ifma_kernel<O: ?Sized, I>(out: &mut O, input: I, body: impl FnOnce(&mut O, I)) {
    crate::cpu::align_stack::<__m512i>();
    body(out, input);
}

/// See [`Lanes::step`].
#[target_feature(enable = "avx512f,avx512dq,avx512bw,avx512ifma,avx512vbmi")]
#[inline]
fn ifma_step<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// Returns `sum` unchanged, but forces it to be computed by this point. Otherwise the compiler finishes some sums before it
/// starts the next, and each product waits for the one before.
#[target_feature(enable = "avx512f")]
#[inline]
fn fence(Accumulator { mut high, mut low }: Sum) -> Sum {
    unsafe {
        asm!("/* {} {} */", inout(zmm_reg) high, inout(zmm_reg) low, options(nomem, nostack, preserves_flags))
    };
    Accumulator { high, low }
}

impl Lanes for Ifma {
    type Vector = __m512i;
    const WIDTH: usize = 8;
    const FORMAT: Format = Format::Integer;

    #[inline(always)]
    fn kernel<O: ?Sized, I>(self, out: &mut O, input: I, body: impl FnOnce(&mut O, I)) {
        unsafe { ifma_kernel(out, input, body) }
    }

    #[inline(always)]
    fn step<R>(self, body: impl FnOnce() -> R) -> R {
        unsafe { ifma_step(body) }
    }

    #[inline(always)]
    fn splat(self, value: u64) -> __m512i {
        unsafe { _mm512_set1_epi64(value as i64) }
    }

    #[inline(always)]
    fn gather(self, value: impl Fn(usize) -> u64) -> __m512i {
        let words: [u64; 8] = core::array::from_fn(value);
        unsafe { _mm512_loadu_epi64(words.as_ptr().cast()) }
    }

    #[inline(always)]
    fn broadcast(self, vectors: &[__m512i], lane: usize) -> __m512i {
        self.splat(self.extract(vectors, lane) as u64)
    }

    #[inline(always)]
    fn extract(self, vectors: &[__m512i], lane: usize) -> i64 {
        // SAFETY: a vector is laid out as eight words.
        (unsafe { &*core::ptr::slice_from_raw_parts(vectors.as_ptr().cast(), 8 * vectors.len()) })[lane]
    }

    fn join(self, _: (__m512i, Half), _: (__m512i, Half)) -> __m512i {
        unreachable!("the geometry gives M and N whole vectors of eight lanes")
    }

    #[inline(always)]
    fn select(self, mask: Mask, if_true: __m512i, if_false: __m512i) -> __m512i {
        unsafe {
            let mask = _mm512_cvtepi8_epi64(_mm_cvtsi64_si128(mask.word() as i64));
            _mm512_ternarylogic_epi64::<0xca>(mask, if_true, if_false)
        }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_add_epi64(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_sub_epi64(a, b) }
    }

    #[inline(always)]
    fn negate(self, a: __m512i) -> __m512i {
        step!(self, self.sub(self.splat(0), a))
    }

    #[inline(always)]
    fn times(self, a: __m512i, factor: u32) -> __m512i {
        step!(self, self.signed_times(a, factor as i32))
    }

    #[inline(always)]
    fn opposite(self, m: Moduli<__m512i>, stored: __m512i) -> __m512i {
        let difference = self.sub(m.constants[MODULUS], stored);
        self.unsigned_min(difference, self.add(difference, m.constants[MODULUS]))
    }

    #[inline(always)]
    fn lifted(self, m: Moduli<__m512i>, difference: __m512i) -> __m512i {
        step!(self, self.add(difference, m.constants[OFFSET]))
    }

    #[inline(always)]
    fn product(self, m: Moduli<__m512i>, a: __m512i, b: __m512i) -> Sum {
        step!(self, self.plus(m, self.empty_sum(), a, b))
    }

    #[inline(always)]
    fn plus(self, _: Moduli<__m512i>, sum: Sum, a: __m512i, b: __m512i) -> Sum {
        step!(self, self.plus_product(sum, a, b))
    }

    #[inline(always)]
    fn add_sums(self, _: Moduli<__m512i>, a: Sum, b: Sum) -> Sum {
        step!(self, Accumulator { high: self.add(a.high, b.high), low: self.add(a.low, self.true_low(b)) })
    }

    #[inline(always)]
    fn sub_sums(self, _: Moduli<__m512i>, a: Sum, b: Sum) -> Sum {
        step!(self, Accumulator { high: self.sub(a.high, b.high), low: self.sub(a.low, self.true_low(b)) })
    }

    #[inline(always)]
    fn scale_sum(self, m: Moduli<__m512i>, mut sum: Sum, factor: i32) -> Sum {
        if factor.unsigned_abs() > m.direct_factor {
            // Reduce first. The digit is the sum divided by 2^52, which is the weight of the high half.
            sum = Accumulator { high: self.digit(m, self.lifted_sum(m, sum)), ..self.empty_sum() };
        }
        let low = self.add(self.signed_times(self.true_low(sum), factor), self.splat(CEILING));
        Accumulator { high: self.signed_times(sum.high, factor), low }
    }

    #[inline(always)]
    fn lifted_sum(self, m: Moduli<__m512i>, difference: Sum) -> Sum {
        step!(self, Accumulator { high: self.add(difference.high, m.constants[BIAS]), ..difference })
    }

    #[inline(always)]
    fn digit(self, m: Moduli<__m512i>, sum: Sum) -> __m512i {
        step!(self, {
            let word = self.word(m, sum);
            let kept = unsafe { _mm512_and_si512(word, self.splat((1 << m.bits) - 1)) };
            self.plus_low(kept, self.shift_right(word, m.bits), m.constants[EXCESS])
        })
    }

    #[inline(always)]
    fn row_product(self, _: Moduli<__m512i>, digit: __m512i, entry: __m512i) -> Sum {
        step!(self, self.plus_row(self.empty_sum(), digit, entry))
    }

    #[inline(always)]
    fn plus_row(self, sum: Sum, digit: __m512i, entry: __m512i) -> Sum {
        step!(self, unsafe { fence(self.plus_product(sum, digit, entry)) })
    }

    #[inline(always)]
    fn wraps(self, residues: __m512i, bits: usize) -> __m512i {
        step!(self, {
            // Every lane collects the top byte of all eight, and adds its bytes up.
            let tops = self.shift_right(residues, bits - WRAP_BITS);
            let total = unsafe {
                _mm512_sad_epu8(
                    _mm512_permutexvar_epi8(self.splat(0x3830_2820_1810_0800), tops),
                    self.splat(0),
                )
            };
            self.lane_wraps(total, WRAP_BITS)
        })
    }

    #[inline(always)]
    fn lane_wraps(self, totals: __m512i, bits: usize) -> __m512i {
        self.shift_right(self.add(totals, self.splat(1 << (bits - 1))), bits)
    }

    #[inline(always)]
    fn wraps_product(self, _: Moduli<__m512i>, wraps: __m512i, entry: __m512i) -> Sum {
        step!(
            self,
            Accumulator { high: self.splat(0), low: self.plus_low(self.splat(CEILING), wraps, entry) }
        )
    }

    #[inline(always)]
    fn residue(self, m: Moduli<__m512i>, sum: Sum) -> __m512i {
        step!(self, {
            let word = self.word(m, sum);
            if m.bits <= SHORT_BITS {
                word
            } else {
                self.unsigned_min(word, self.sub(word, m.constants[MODULUS]))
            }
        })
    }
}
