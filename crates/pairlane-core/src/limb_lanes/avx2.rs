//! Four lanes of doubles, with AVX2 and FMA.

#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "each one calls intrinsics, which a `Ymm` proves to exist"
)]

use super::float::{Float, LimbDoubles};
use crate::array::Array;
use crate::mask::Mask;
use crate::rns::Ymm;
use core::arch::x86_64::*;

type Vector = __m256d;

/// The unit of the `avx2` back end.
pub type Avx2 = Float<Ymm>;

impl Avx2 {
    /// The unit, if this CPU has it.
    #[inline]
    pub fn detect() -> Option<Self> {
        crate::rns::Avx2::detect().map(|lanes| Self(lanes.0))
    }
}

#[target_feature(enable = "avx2,fma")]
#[inline]
fn avx2_step<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[target_feature(enable = "avx2,fma")]
#[inline(never)]
fn avx2_kernel<R>(body: impl FnOnce() -> R) -> R {
    crate::cpu::align_stack::<Vector>();
    body()
}

// SAFETY: the vector is four doubles.
unsafe impl LimbDoubles for Ymm {
    const SLOWDOWN: f32 = 2.2;
    const RNS_SLOWDOWN: f32 = 2.9;

    #[inline(always)]
    fn inline<R>(self, body: impl FnOnce() -> R) -> R {
        unsafe { avx2_step(body) }
    }

    #[inline(always)]
    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        unsafe { avx2_kernel(body) }
    }

    #[inline(always)]
    fn prefetch(self, word: &u64) {
        unsafe { _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(word).cast()) };
    }

    /// The compiler neither moves a volatile read nor keeps its value for the next one.
    #[inline(always)]
    fn read(self, vector: &Vector) -> Vector {
        // SAFETY: a reference is valid for reads.
        unsafe { core::ptr::read_volatile(vector) }
    }

    #[inline(always)]
    fn floor(self, a: Vector) -> Vector {
        unsafe { _mm256_floor_pd(a) }
    }

    #[inline(always)]
    fn and(self, a: Vector, b: Vector) -> Vector {
        unsafe { _mm256_and_pd(a, b) }
    }

    #[inline(always)]
    fn is_negative(self, a: Vector) -> Vector {
        unsafe { _mm256_cmp_pd::<_CMP_LT_OQ>(a, _mm256_setzero_pd()) }
    }

    #[inline(always)]
    fn is_zero(self, a: Vector) -> Mask {
        let lanes = unsafe { _mm256_movemask_pd(_mm256_cmp_pd::<_CMP_EQ_OQ>(a, _mm256_setzero_pd())) } as u64;
        // The product moves bit i to bit 8i.
        Mask::from_lane_bytes(((lanes * 0x0020_4081) & 0x0101_0101) * 0xff)
    }

    #[inline(always)]
    fn or_shifted(self, words: Vector, other: Vector, shift: i64) -> Vector {
        unsafe {
            let (other, count) = (_mm256_castpd_si256(other), _mm_cvtsi64_si128(shift.abs()));
            let moved =
                if shift < 0 { _mm256_srl_epi64(other, count) } else { _mm256_sll_epi64(other, count) };
            _mm256_or_pd(words, _mm256_castsi256_pd(moved))
        }
    }

    #[inline(always)]
    fn load_rows<'a, R: Array<u64>>(self, row: impl Fn(usize) -> &'a [u64], vectors: &mut [Vector]) {
        const { assert!(R::LEN.is_multiple_of(2)) };
        let rows = [row(0), row(1), row(2), row(3)];
        each!(pair in 0..R::LEN / 2 => {
            let words = |lane: usize| rows[lane][2 * pair..][..2].as_ptr().cast();
            // SAFETY: each address has two words.
            let (even, odd) = unsafe { (_mm256_loadu2_m128d(words(2), words(0)), _mm256_loadu2_m128d(words(3), words(1))) };
            vectors[2 * pair] = unsafe { _mm256_unpacklo_pd(even, odd) };
            vectors[2 * pair + 1] = unsafe { _mm256_unpackhi_pd(even, odd) };
        });
    }

    #[inline(always)]
    fn store_rows<R: Array<u64>>(self, vectors: &[Vector], mut store: impl FnMut(usize, R)) {
        const { assert!(R::LEN.is_multiple_of(2)) };
        let mut rows = [R::filled(0); 4];
        each!(pair in 0..R::LEN / 2 => {
            let (first, second) = (vectors[2 * pair], vectors[2 * pair + 1]);
            let [row0, row1, row2, row3] = &mut rows;
            let words = |row: &mut R| row.as_mut()[2 * pair..][..2].as_mut_ptr().cast();
            // SAFETY: each address has two words.
            unsafe {
                _mm256_storeu2_m128d(words(row2), words(row0), _mm256_unpacklo_pd(first, second));
                _mm256_storeu2_m128d(words(row3), words(row1), _mm256_unpackhi_pd(first, second));
            }
        });
        each!(lane in 0..4 => { store(lane, rows[lane]); });
    }
}
