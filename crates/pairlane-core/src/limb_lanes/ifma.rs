//! Eight lanes of 52-bit limbs, with AVX-512 IFMA.

#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "each one calls intrinsics, which an `Ifma` proves to exist"
)]

use super::{Format, Layout, MAX_LIMBS, Unit, Wide};
use crate::array::{Array, from_words};
use crate::mask::Mask;
use core::arch::x86_64::*;

const BITS: usize = 52;

type Vector = __m512i;

/// The unit of the `ifma` back end.
#[derive(Clone, Copy, Debug)]
pub struct Ifma(());

#[target_feature(enable = "avx512f,avx512dq,avx512bw,avx512ifma,avx2,fma")]
#[inline]
fn ifma_step<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[target_feature(enable = "avx512f,avx512dq,avx512bw,avx512ifma,avx2,fma")]
#[inline(never)]
fn ifma_kernel<R>(body: impl FnOnce() -> R) -> R {
    crate::cpu::align_stack::<Vector>();
    body()
}

impl Ifma {
    /// The unit, if this CPU has it.
    #[inline]
    pub fn detect() -> Option<Self> {
        crate::cpu::Features::detect().ifma().then_some(Self(()))
    }

    #[inline(always)]
    fn plus_low(self, sum: Vector, a: Vector, b: Vector) -> Vector {
        unsafe { _mm512_madd52lo_epu64(sum, a, b) }
    }

    #[inline(always)]
    fn plus_high(self, sum: Vector, a: Vector, b: Vector) -> Vector {
        unsafe { _mm512_madd52hi_epu64(sum, a, b) }
    }

    /// Adds a·b to columns k and k + 1.
    #[inline(always)]
    fn add_product(self, columns: &mut [Vector; 2 * MAX_LIMBS], k: usize, a: Vector, b: Vector) {
        columns[k] = self.plus_low(columns[k], a, b);
        columns[k + 1] = self.plus_high(columns[k + 1], a, b);
    }

    #[inline(always)]
    fn halves<L: Layout<Unit = Self>>(self, columns: &[Vector; 2 * MAX_LIMBS]) -> Wide<L> {
        let mut wide = [L::Limbs::filled(self.splat(0)); 2];
        each!(i in 0..L::Limbs::LEN => { (wide[0][i], wide[1][i]) = (columns[i], columns[L::Limbs::LEN + i]); });
        wide
    }

    /// One round of Montgomery's reduction, which makes column k a multiple of 2^52 and carries it.
    #[inline(always)]
    fn clear_column<L: Layout<Unit = Self>>(self, columns: &mut [Vector; 2 * MAX_LIMBS], k: usize) {
        let modulus = &L::GEOMETRY.modulus;
        let quotient = self.plus_low(self.splat(0), columns[k], self.splat(L::GEOMETRY.minus_inverse));
        // The low half of q·p₀ only rounds the column up to a multiple of 2^52, so the carry need not wait for it.
        let carry = self.split(self.add(columns[k], self.splat((1 << BITS) - 1)), BITS).1;
        let carry = self.plus_high(carry, quotient, self.splat(modulus[0]));
        each!(j in 0..L::Limbs::LEN - 1 => {
            self.add_product(columns, k + j + 1, quotient, self.splat(modulus[j + 1]));
        });
        columns[k + 1] = self.add(columns[k + 1], carry);
    }

    /// Transposes a square of 8 × 8 words.
    #[inline(always)]
    fn transposed(self, rows: [Vector; 8]) -> [Vector; 8] {
        let mut next = rows;
        each!(i in 0..4 => {
            next[i] = unsafe { _mm512_unpacklo_epi64(rows[2 * i], rows[2 * i + 1]) };
            next[i + 4] = unsafe { _mm512_unpackhi_epi64(rows[2 * i], rows[2 * i + 1]) };
        });
        each!(_round in 0..2 => {
            let rows = next;
            each!(i in 0..4 => {
                next[i] = unsafe { _mm512_shuffle_i64x2::<0x88>(rows[2 * i], rows[2 * i + 1]) };
                next[i + 4] = unsafe { _mm512_shuffle_i64x2::<0xdd>(rows[2 * i], rows[2 * i + 1]) };
            });
        });
        next
    }
}

// SAFETY: the vector is eight integers.
unsafe impl Unit for Ifma {
    type Vector = Vector;
    const WIDTH: usize = 8;
    const FORMAT: Format = Format::Integer;
    const SLOWDOWN: f32 = 1.9;
    const RNS_SLOWDOWN: f32 = 3.9;

    #[inline(always)]
    fn inline<R>(self, body: impl FnOnce() -> R) -> R {
        unsafe { ifma_step(body) }
    }

    #[inline(always)]
    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        unsafe { ifma_kernel(body) }
    }

    #[inline(always)]
    fn prefetch(self, word: &u64) {
        unsafe { _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(word).cast()) };
    }

    #[inline(always)]
    fn splat(self, value: i64) -> Vector {
        unsafe { _mm512_set1_epi64(value) }
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        unsafe { _mm512_add_epi64(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: Vector, b: Vector) -> Vector {
        unsafe { _mm512_sub_epi64(a, b) }
    }

    #[inline(always)]
    fn times(self, a: Vector, factor: i64) -> Vector {
        unsafe { _mm512_mullo_epi64(a, self.splat(factor)) }
    }

    #[inline(always)]
    fn minus_multiple(self, sum: Vector, a: Vector, factor: i64) -> Vector {
        self.sub(sum, self.times(a, factor))
    }

    #[inline(always)]
    fn quotient(self, a: Vector, divisor: i64) -> Vector {
        const NEAREST: i32 = _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC;
        unsafe {
            let ratio = _mm512_mul_pd(_mm512_cvtepi64_pd(a), _mm512_set1_pd(1.0 / divisor as f64));
            _mm512_cvt_roundpd_epi64::<NEAREST>(ratio)
        }
    }

    #[inline(always)]
    fn split(self, a: Vector, _: usize) -> (Vector, Vector) {
        (self.number(a, BITS), unsafe { _mm512_srai_epi64::<{ BITS as u32 }>(a) })
    }

    #[inline(always)]
    fn split_down(self, a: Vector, bits: usize) -> (Vector, Vector) {
        self.split(a, bits)
    }

    #[inline(always)]
    fn select(self, mask: Mask, if_true: Vector, if_false: Vector) -> Vector {
        // Bitwise, since the compiler may turn a blend into a masked load, whose accesses depend on the mask.
        const CHOOSE: i32 = 0xca;
        unsafe {
            let lanes = _mm512_cvtepi8_epi64(_mm_cvtsi64_si128(mask.word() as i64));
            _mm512_ternarylogic_epi64::<CHOOSE>(lanes, if_true, if_false)
        }
    }

    #[inline(always)]
    fn if_negative(self, sign: Vector, value: i64) -> Vector {
        unsafe { _mm512_and_si512(_mm512_srai_epi64::<63>(sign), self.splat(value)) }
    }

    #[inline(always)]
    fn are_zero(self, vectors: &[Vector]) -> Mask {
        let mut any = self.splat(0);
        for &vector in vectors {
            any = unsafe { _mm512_or_si512(any, vector) };
        }
        let lanes = unsafe { _mm512_cvtepi64_epi8(_mm512_movm_epi64(_mm512_testn_epi64_mask(any, any))) };
        Mask::from_lane_bytes(unsafe { _mm_cvtsi128_si64(lanes) } as u64)
    }

    #[inline(always)]
    fn number(self, words: Vector, bits: usize) -> Vector {
        unsafe { _mm512_and_si512(words, self.splat((1 << bits) - 1)) }
    }

    #[inline(always)]
    fn word(self, numbers: Vector) -> Vector {
        numbers
    }

    #[inline(always)]
    fn or_shifted(self, words: Vector, other: Vector, shift: i64) -> Vector {
        unsafe {
            let count = _mm_cvtsi64_si128(shift.abs());
            let moved =
                if shift < 0 { _mm512_srl_epi64(other, count) } else { _mm512_sll_epi64(other, count) };
            _mm512_or_si512(words, moved)
        }
    }

    #[inline(always)]
    fn load_rows<'a, R: Array<u64>>(self, row: impl Fn(usize) -> &'a [u64], vectors: &mut [Vector]) {
        let mut rows = [self.splat(0); 8];
        each!(lane in 0..8 => {
            let words = row(lane)[..R::LEN].as_ptr().cast();
            // SAFETY: the mask covers only the words of the row.
            rows[lane] = unsafe { _mm512_maskz_loadu_epi64(const { ((1u32 << R::LEN) - 1) as u8 }, words) };
        });
        let columns = self.transposed(rows);
        each!(i in 0..R::LEN => { vectors[i] = columns[i]; });
    }

    #[inline(always)]
    fn store_rows<R: Array<u64>>(self, vectors: &[Vector], mut store: impl FnMut(usize, R)) {
        let mut columns = [self.splat(0); 8];
        each!(i in 0..R::LEN => { columns[i] = vectors[i]; });
        let rows = self.transposed(columns);
        each!(lane in 0..8 => {
            // SAFETY: a vector and a row are both arrays of words.
            store(lane, unsafe { from_words(&core::mem::transmute::<Vector, [u64; 8]>(rows[lane])) });
        });
    }

    #[inline(always)]
    fn product<L: Layout<Unit = Self>>(self, a: &L::Limbs, b: &L::Limbs) -> Wide<L> {
        let mut columns = [self.splat(0); _];
        each!(i in 0..L::Limbs::LEN => {
            each!(j in 0..L::Limbs::LEN => { self.add_product(&mut columns, i + j, a[i], b[j]); });
        });
        self.halves::<L>(&columns)
    }

    #[inline(always)]
    fn square<L: Layout<Unit = Self>>(self, a: &L::Limbs) -> Wide<L> {
        let mut columns = [self.splat(0); _];
        each!(i in 0..L::Limbs::LEN => {
            each!(j in 0..L::Limbs::LEN => {
                if i < j {
                    self.add_product(&mut columns, i + j, a[i], a[j]);
                }
            });
        });
        each!(i in 0..L::Limbs::LEN => {
            columns[2 * i] = self.add(columns[2 * i], columns[2 * i]);
            columns[2 * i + 1] = self.add(columns[2 * i + 1], columns[2 * i + 1]);
            self.add_product(&mut columns, 2 * i, a[i], a[i]);
        });
        self.halves::<L>(&columns)
    }

    /// Each round waits for the quotient of the one before, so the rounds of different sums alternate. An unoptimised
    /// build calls each round, or their temporaries would take 180 KiB of the stack.
    #[inline(always)]
    fn reduce<L: Layout<Unit = Self>, const K: usize>(self, sums: [&Wide<L>; K]) -> [L::Limbs; K] {
        let n = L::Limbs::LEN;
        let mut columns = [[self.splat(0); 2 * MAX_LIMBS]; K];
        each!(sum in 0..K => {
            each!(i in 0..L::Limbs::LEN => { (columns[sum][i], columns[sum][n + i]) = (sums[sum][0][i], sums[sum][1][i]); });
        });
        each!(k in 0..L::Limbs::LEN => {
            each!(sum in 0..K => {
                let columns = &mut columns[sum];
                if cfg!(debug_assertions) {
                    vectorized!(self, self.clear_column::<L>(columns, k));
                } else {
                    self.clear_column::<L>(columns, k);
                }
            });
        });
        let mut results = [L::Limbs::filled(self.splat(0)); K];
        each!(sum in 0..K => { results[sum] = self.halves::<L>(&columns[sum])[1]; });
        results
    }
}
