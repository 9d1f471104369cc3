//! Four doubles at a time, with AVX2 and FMA.

#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "each one calls intrinsics, which a `Ymm` proves to exist"
)]

use super::float::{Doubles, Float};
use super::{Accumulator, Half};
use crate::mask::Mask;
use core::arch::asm;
use core::arch::x86_64::*;

/// The lanes of the `avx2` back end.
pub type Avx2 = Float<Ymm>;

type Sum = Accumulator<__m256d>;

/// Proof that the CPU has AVX2 and FMA.
#[derive(Clone, Copy, Debug)]
pub struct Ymm(());

impl Avx2 {
    /// The lanes, if this CPU has them.
    pub fn detect() -> Option<Self> {
        crate::cpu::Features::detect().avx2().then_some(Self(Ymm(())))
    }
}

#[target_feature(enable = "avx2,fma")]
#[inline(never)]
fn avx2_kernel<O: ?Sized, I>(out: &mut O, input: I, body: impl FnOnce(&mut O, I)) {
    crate::cpu::align_stack::<__m256d>();
    body(out, input);
}

/// See [`Lanes::step`](super::Lanes::step).
#[target_feature(enable = "avx2,fma")]
#[inline]
fn avx2_step<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[target_feature(enable = "avx")]
#[inline]
fn fence(Accumulator { mut high, mut low }: Sum) -> Sum {
    // SAFETY: the template is empty.
    unsafe {
        asm!("/* {} {} */", inout(ymm_reg) high, inout(ymm_reg) low, options(nomem, nostack, preserves_flags))
    };
    Accumulator { high, low }
}

#[target_feature(enable = "avx")]
#[inline]
fn waypoint(Accumulator { mut high, mut low }: Sum) -> Sum {
    // SAFETY: it only jumps to the next instruction.
    unsafe {
        asm!(
            "jmp 2f /* {} {} */",
            "2:",
            inout(ymm_reg) high,
            inout(ymm_reg) low,
            options(nomem, nostack, preserves_flags),
        )
    };
    Accumulator { high, low }
}

/// [`Doubles::plus`] with both halves kept in their registers. The compiler would move each high half to another
/// register at every product, and then spill some.
#[target_feature(enable = "avx,fma")]
#[inline]
fn plus_in_place(Accumulator { mut high, mut low }: Sum, a: __m256d, b: __m256d) -> Sum {
    // SAFETY: it changes only the declared registers.
    unsafe {
        asm!(
            "vmovapd {error}, {high}",
            "vfmadd231pd {high}, {a}, {b}",
            "vsubpd {error}, {error}, {high}",
            "vfmadd231pd {error}, {a}, {b}",
            "vaddpd {low}, {low}, {error}",
            high = inout(ymm_reg) high,
            low = inout(ymm_reg) low,
            a = in(ymm_reg) a,
            b = in(ymm_reg) b,
            error = out(ymm_reg) _,
            options(nomem, nostack, preserves_flags),
        )
    };
    Accumulator { high, low }
}

impl Doubles for Ymm {
    type Vector = __m256d;
    const WIDTH: usize = 4;

    #[inline(always)]
    fn kernel<O: ?Sized, I>(self, out: &mut O, input: I, body: impl FnOnce(&mut O, I)) {
        unsafe { avx2_kernel(out, input, body) }
    }

    #[inline(always)]
    fn step<R>(self, body: impl FnOnce() -> R) -> R {
        unsafe { avx2_step(body) }
    }

    #[inline(always)]
    fn lanes(vectors: &[__m256d]) -> &[f64] {
        // SAFETY: a vector is laid out as four doubles.
        unsafe { &*core::ptr::slice_from_raw_parts(vectors.as_ptr().cast(), 4 * vectors.len()) }
    }

    #[inline(always)]
    fn splat(self, value: f64) -> __m256d {
        unsafe { _mm256_set1_pd(value) }
    }

    #[inline(always)]
    fn gather(self, value: impl Fn(usize) -> f64) -> __m256d {
        unsafe { _mm256_setr_pd(value(0), value(1), value(2), value(3)) }
    }

    #[inline(always)]
    fn join(self, (a, a_half): (__m256d, Half), (b, b_half): (__m256d, Half)) -> __m256d {
        unsafe {
            match (a_half, b_half) {
                (Half::Low, Half::Low) => _mm256_permute2f128_pd::<0x20>(a, b),
                (Half::High, Half::Low) => _mm256_permute2f128_pd::<0x21>(a, b),
                (Half::Low, Half::High) => _mm256_blend_pd::<0b1100>(a, b),
                (Half::High, Half::High) => _mm256_permute2f128_pd::<0x31>(a, b),
            }
        }
    }

    #[inline(always)]
    fn select(self, mask: Mask, if_true: __m256d, if_false: __m256d) -> __m256d {
        unsafe {
            let mask = _mm256_castsi256_pd(_mm256_cvtepi8_epi64(_mm_cvtsi64_si128(mask.word() as i64)));
            _mm256_or_pd(_mm256_and_pd(mask, if_true), _mm256_andnot_pd(mask, if_false))
        }
    }

    #[inline(always)]
    fn add(self, a: __m256d, b: __m256d) -> __m256d {
        unsafe { _mm256_add_pd(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m256d, b: __m256d) -> __m256d {
        unsafe { _mm256_sub_pd(a, b) }
    }

    #[inline(always)]
    fn negate(self, a: __m256d) -> __m256d {
        self.sub(self.splat(-0.0), a)
    }

    #[inline(always)]
    fn mul(self, a: __m256d, b: __m256d) -> __m256d {
        unsafe { _mm256_mul_pd(a, b) }
    }

    #[inline(always)]
    fn mul_add(self, a: __m256d, b: __m256d, c: __m256d) -> __m256d {
        unsafe { _mm256_fmadd_pd(a, b, c) }
    }

    #[inline(always)]
    fn round(self, a: __m256d) -> __m256d {
        unsafe { _mm256_round_pd::<{ _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC }>(a) }
    }

    #[inline(always)]
    fn fence(self, sum: Sum) -> Sum {
        unsafe { fence(sum) }
    }

    #[inline(always)]
    fn waypoint(self, sum: Sum) -> Sum {
        unsafe { waypoint(sum) }
    }

    #[inline(always)]
    fn plus_in_place(self, sum: Sum, a: __m256d, b: __m256d) -> Sum {
        unsafe { plus_in_place(sum, a, b) }
    }

    #[inline(always)]
    fn total(self, a: __m256d) -> __m256d {
        let pairs = self.add(a, self.join((a, Half::High), (a, Half::Low)));
        self.add(pairs, unsafe { _mm256_permute_pd::<0b0101>(pairs) })
    }
}
