//! Signed limbs in doubles, for vector units whose widest multiplier is the FMA.
//!
//! The high half of a column starts at a bias of 1.5·2^(52+b), whose last bit has the weight 2^b. An FMA then adds a
//! product rounded to a multiple of 2^b, and a second FMA recovers the rounding error exactly, for the low half. All
//! of this needs rounding to nearest.

use super::convert::Spread;
use super::{Format, Layout, MAX_LIMBS, Unit, Wide};
use crate::array::Array;
use crate::constant::const_for;
use crate::mask::Mask;
use crate::rns::Accumulator;
use crate::rns::float::Doubles;

/// Adding this to a double of size up to 2^51 rounds it to an integer.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// The doubles from 2^52 up to 2^53 have their integer, less 2^52, in their low bits.
const WORD_BIAS: f64 = (1u64 << 52) as f64;

/// Each product waits for the one before it in its column, so this many columns are summed side by side.
const SIDE_BY_SIDE: usize = 5;

/// With more limbs than this, the end of a reduction is long enough to repay a call.
const MOST_INLINED_LIMBS: usize = 6;

/// What limbs need of a vector unit for doubles, beyond what the RNS does. [`Unit`] describes the items of equal name.
///
/// # Safety
/// A vector must be laid out as [`Doubles::WIDTH`] doubles.
#[allow(missing_docs, reason = "`Unit` has them")]
pub unsafe trait LimbDoubles: Doubles {
    const SLOWDOWN: f32;
    const RNS_SLOWDOWN: f32;

    fn inline<R>(self, body: impl FnOnce() -> R) -> R;
    fn outline<R>(self, body: impl FnOnce() -> R) -> R;
    fn prefetch(self, word: &u64);
    /// Reads a vector. With few registers, each use should read it again and not keep it in one.
    fn read(self, vector: &Self::Vector) -> Self::Vector;
    /// The greatest integer that is at most a.
    fn floor(self, a: Self::Vector) -> Self::Vector;
    /// The bits that are set in both a and b.
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// All ones in the lanes where a < 0.
    fn is_negative(self, a: Self::Vector) -> Self::Vector;
    /// The lanes where a = 0, of either sign.
    fn is_zero(self, a: Self::Vector) -> Mask;
    fn or_shifted(self, words: Self::Vector, other: Self::Vector, shift: i64) -> Self::Vector;
    fn load_rows<'a, R: Array<u64>>(self, row: impl Fn(usize) -> &'a [u64], vectors: &mut [Self::Vector]);
    fn store_rows<R: Array<u64>>(self, vectors: &[Self::Vector], store: impl FnMut(usize, R));
}

/// The [`Unit`] of a vector unit for doubles.
#[derive(Clone, Copy, Debug)]
pub struct Float<D>(pub(super) D);

/// A sum of products, as a biased multiple of 2^b and the rest.
type Column<D> = Accumulator<<D as Doubles>::Vector>;

/// The constants of a reduction in every lane: the limbs of p, and then those of each fold.
#[inline(always)]
fn table<L: Layout>(row: usize) -> &'static L::Limbs {
    let rows = const {
        &{
            let mut rows = [Spread::of::<L>(&L::GEOMETRY.modulus); MAX_LIMBS - 1];
            const_for!(k in 0..MAX_LIMBS - 2 => { rows[k + 1] = Spread::of::<L>(&L::GEOMETRY.folds[k]); });
            rows
        }
    };
    rows[row].limbs::<L>()
}

#[inline(always)]
fn radix(bits: usize) -> f64 {
    (1u64 << bits) as f64
}

impl<D: LimbDoubles> Float<D> {
    #[inline(always)]
    fn constant(self, value: f64) -> D::Vector {
        self.0.splat(value)
    }

    #[inline(always)]
    fn mul_add(self, a: D::Vector, b: D::Vector, c: D::Vector) -> D::Vector {
        self.0.mul_add(a, b, c)
    }

    /// The integer nearest to a·`factor`.
    #[inline(always)]
    fn rounded_product(self, a: D::Vector, factor: f64) -> D::Vector {
        self.sub(self.mul_add(a, self.constant(factor), self.constant(ROUNDER)), self.constant(ROUNDER))
    }

    /// A column with no products yet.
    #[inline(always)]
    fn column(self, low: D::Vector, bits: usize) -> Column<D> {
        Accumulator { high: self.constant(ROUNDER * radix(bits)), low }
    }

    /// `column` + a·b.
    #[inline(always)]
    fn plus(self, column: Column<D>, a: D::Vector, b: &D::Vector) -> Column<D> {
        self.0.plus(column, a, self.0.read(b))
    }

    /// Gives every third `row` of products a [waypoint](crate::rns::Lanes::waypoint), at `column`.
    #[inline(always)]
    fn add_waypoint(self, column: &mut Column<D>, row: usize) {
        if row % 3 == 1 {
            *column = self.0.waypoint(*column);
        }
    }

    /// What the high half of `column` adds to the next column.
    #[inline(always)]
    fn carry(self, column: Column<D>, bits: usize) -> D::Vector {
        self.mul_add(column.high, self.constant(1.0 / radix(bits)), self.constant(-ROUNDER))
    }

    /// The limb that a column makes with the `carry` into it, and the carry out of it. Without the fence, the compiler
    /// would leave this until the end, and spill both halves of every column.
    #[inline(always)]
    fn close(self, column: Column<D>, carry: D::Vector, bits: usize) -> (D::Vector, D::Vector) {
        let closed =
            self.0.fence(Accumulator { high: self.carry(column, bits), low: self.add(column.low, carry) });
        (closed.low, closed.high)
    }

    /// The columns of a·b. For a square, each product of two different limbs is computed once and doubled.
    #[inline(always)]
    fn columns<L: Layout<Unit = Self>, const IS_SQUARE: bool>(self, a: &L::Limbs, b: &L::Limbs) -> Wide<L> {
        // The compiler drops an addition of −0, but not one of +0.
        let (n, bits, nothing) = (L::Limbs::LEN, L::GEOMETRY.bits, self.constant(-0.0));
        let (mut wide, mut carry) = ([L::Limbs::filled(nothing); 2], nothing);
        each!(group in 0..(2 * L::Limbs::LEN - 1).div_ceil(SIDE_BY_SIDE) => {
            let (first, mut columns) = (group * SIDE_BY_SIDE, [self.column(nothing, bits); SIDE_BY_SIDE]);
            each!(i in 0..L::Limbs::LEN => { self.add_row::<IS_SQUARE>(&mut columns, first, i, &a[i], b.as_ref()); });
            each!(c in 0..SIDE_BY_SIDE => {
                if first + c < 2 * n - 1 {
                    (wide[(first + c) / n][(first + c) % n], carry) = self.close(columns[c], carry, bits);
                }
            });
        });
        wide[1][n - 1] = carry;
        wide
    }

    /// Adds the products of limb i, which is `a`, to the columns from `first` on.
    #[inline(always)]
    fn add_row<const IS_SQUARE: bool>(
        self,
        columns: &mut [Column<D>; SIDE_BY_SIDE],
        first: usize,
        i: usize,
        a: &D::Vector,
        b: &[D::Vector],
    ) {
        // Limb j of b counts if it is in this range, and then belongs to column i + j.
        let (lowest, end) = (if IS_SQUARE { i } else { 0 }, b.len());
        if first + SIDE_BY_SIDE <= i + lowest || first >= i + end {
            return;
        }
        let a = self.0.read(a);
        let factor = if IS_SQUARE { self.add(a, a) } else { a };
        each!(c in 0..SIDE_BY_SIDE => {
            if (i + lowest..i + end).contains(&(first + c)) {
                let j = first + c - i;
                columns[c] = self.plus(columns[c], if j == i { a } else { factor }, &b[j]);
            }
        });
        self.add_waypoint(&mut columns[(i + end - first).min(SIDE_BY_SIDE) - 1], i);
    }

    /// One round of Montgomery's reduction: the q that makes `column` + q·p₀ a multiple of 2^b, and the carry then.
    #[inline(always)]
    fn clear_column<L: Layout<Unit = Self>>(self, column: Column<D>) -> (D::Vector, D::Vector) {
        let (geometry, bits) = (L::GEOMETRY, L::GEOMETRY.bits);
        let (minus_inverse, bias) =
            (self.splat(geometry.minus_inverse), self.constant(ROUNDER * radix(bits)));
        let quotient = self.mul_add(
            column.low,
            minus_inverse,
            self.sub(bias, self.mul_add(column.low, minus_inverse, bias)),
        );
        // The sum is a multiple of 2^b and below 2^(2b), so it is exact.
        let multiple = self.mul_add(quotient, self.splat(geometry.modulus[0]), column.low);
        (quotient, self.mul_add(multiple, self.constant(1.0 / radix(bits)), self.carry(column, bits)))
    }

    /// The lowest n − 2 columns of `sum` as carried digits, and the two columns above them.
    #[inline(always)]
    fn start_reduction<L: Layout<Unit = Self>>(self, sum: &Wide<L>) -> (L::Limbs, [Column<D>; 2]) {
        let (n, bits) = (L::Limbs::LEN, L::GEOMETRY.bits);
        let (mut digits, mut carry) = (sum[0], self.constant(-0.0));
        each!(k in 0..L::Limbs::LEN - 2 => {
            let (low, high) = self.split(sum[0][k], bits);
            (digits[k], carry) = (self.add(low, carry), high);
        });
        (digits, [self.column(self.add(sum[0][n - 2], carry), bits), self.column(sum[0][n - 1], bits)])
    }

    /// The `high` half of a sum, plus what the folds and the two rounds add to it. `factors` has the digits and then the
    /// two quotients, and `carry` comes from the second round.
    #[inline(always)]
    fn finish_reduction<L: Layout<Unit = Self>>(
        self,
        high: &L::Limbs,
        factors: &L::Limbs,
        mut carry: D::Vector,
    ) -> L::Limbs {
        let (modulus, n, bits) = (table::<L>(0), L::Limbs::LEN, L::GEOMETRY.bits);
        let mut columns = [self.column(carry, bits); MAX_LIMBS];
        each!(i in 0..L::Limbs::LEN - 2 => { columns[i].low = high[i]; });
        each!(k in 0..L::Limbs::LEN - 2 => {
            each!(i in 0..L::Limbs::LEN - 2 => {
                columns[i] = self.plus(columns[i], factors[k], &table::<L>(k + 1)[i + 2]);
            });
            self.add_waypoint(&mut columns[n - 3], k);
        });
        each!(i in 0..L::Limbs::LEN - 2 => { columns[i] = self.plus(columns[i], factors[n - 2], &modulus[i + 2]); });
        columns[n - 2].low = high[n - 2];

        let mut result = *high;
        each!(i in 0..L::Limbs::LEN - 1 => {
            let column = self.plus(columns[i], factors[n - 1], &modulus[i + 1]);
            (result[i], carry) = self.close(column, carry, bits);
        });
        result[n - 1] = self.add(high[n - 1], carry);
        result
    }

    /// [`Self::finish_reduction`], as one function for all sums of a long field. A copy for each sum would push a formula
    /// out of the cache of decoded instructions.
    #[inline(always)]
    fn finish_shared<L: Layout<Unit = Self>>(
        self,
        high: &L::Limbs,
        factors: &L::Limbs,
        carry: &D::Vector,
    ) -> L::Limbs {
        if const { L::Limbs::LEN > MOST_INLINED_LIMBS } {
            kernel!(self, self.finish_reduction::<L>(high, factors, *carry))
        } else {
            self.finish_reduction::<L>(high, factors, *carry)
        }
    }
}

// SAFETY: `LimbDoubles` promises the layout.
unsafe impl<D: LimbDoubles> Unit for Float<D> {
    type Vector = D::Vector;
    const WIDTH: usize = D::WIDTH;
    const FORMAT: Format = Format::Float;
    const SLOWDOWN: f32 = D::SLOWDOWN;
    const RNS_SLOWDOWN: f32 = D::RNS_SLOWDOWN;

    #[inline(always)]
    fn inline<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.inline(body)
    }

    #[inline(always)]
    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.outline(body)
    }

    #[inline(always)]
    fn prefetch(self, word: &u64) {
        self.0.prefetch(word);
    }

    #[inline(always)]
    fn splat(self, value: i64) -> D::Vector {
        self.constant(value as f64)
    }

    #[inline(always)]
    fn add(self, a: D::Vector, b: D::Vector) -> D::Vector {
        self.0.add(a, b)
    }

    #[inline(always)]
    fn sub(self, a: D::Vector, b: D::Vector) -> D::Vector {
        self.0.sub(a, b)
    }

    #[inline(always)]
    fn times(self, a: D::Vector, factor: i64) -> D::Vector {
        self.0.mul(a, self.splat(factor))
    }

    #[inline(always)]
    fn minus_multiple(self, sum: D::Vector, a: D::Vector, factor: i64) -> D::Vector {
        self.mul_add(a, self.splat(-factor), sum)
    }

    #[inline(always)]
    fn quotient(self, a: D::Vector, divisor: i64) -> D::Vector {
        self.rounded_product(a, 1.0 / divisor as f64)
    }

    #[inline(always)]
    fn split(self, a: D::Vector, bits: usize) -> (D::Vector, D::Vector) {
        let carry = self.rounded_product(a, 1.0 / radix(bits));
        (self.minus_multiple(a, carry, 1 << bits), carry)
    }

    #[inline(always)]
    fn split_down(self, a: D::Vector, bits: usize) -> (D::Vector, D::Vector) {
        let carry = self.0.floor(self.0.mul(a, self.constant(1.0 / radix(bits))));
        (self.minus_multiple(a, carry, 1 << bits), carry)
    }

    #[inline(always)]
    fn select(self, mask: Mask, if_true: D::Vector, if_false: D::Vector) -> D::Vector {
        self.0.select(mask, if_true, if_false)
    }

    #[inline(always)]
    fn if_negative(self, sign: D::Vector, value: i64) -> D::Vector {
        self.0.and(self.0.is_negative(sign), self.splat(value))
    }

    #[inline(always)]
    fn are_zero(self, vectors: &[D::Vector]) -> Mask {
        // The bits of several doubles may join into a NaN, which is unequal to 0 as it should be.
        let mut any = self.splat(0);
        for &vector in vectors {
            any = self.or_shifted(any, vector, 0);
        }
        self.0.is_zero(any)
    }

    #[inline(always)]
    fn number(self, words: D::Vector, bits: usize) -> D::Vector {
        let (mask, bias) = (self.constant(f64::from_bits((1 << bits) - 1)), self.constant(WORD_BIAS));
        self.sub(self.or_shifted(self.0.and(words, mask), bias, 0), bias)
    }

    #[inline(always)]
    fn word(self, numbers: D::Vector) -> D::Vector {
        self.0.and(self.add(numbers, self.constant(WORD_BIAS)), self.constant(f64::from_bits((1 << 52) - 1)))
    }

    #[inline(always)]
    fn or_shifted(self, words: D::Vector, other: D::Vector, shift: i64) -> D::Vector {
        self.0.or_shifted(words, other, shift)
    }

    #[inline(always)]
    fn load_rows<'a, R: Array<u64>>(self, row: impl Fn(usize) -> &'a [u64], vectors: &mut [D::Vector]) {
        self.0.load_rows::<R>(row, vectors);
    }

    #[inline(always)]
    fn store_rows<R: Array<u64>>(self, vectors: &[D::Vector], store: impl FnMut(usize, R)) {
        self.0.store_rows(vectors, store);
    }

    #[inline(always)]
    fn product<L: Layout<Unit = Self>>(self, a: &L::Limbs, b: &L::Limbs) -> Wide<L> {
        self.columns::<L, false>(a, b)
    }

    #[inline(always)]
    fn square<L: Layout<Unit = Self>>(self, a: &L::Limbs) -> Wide<L> {
        self.columns::<L, true>(a, a)
    }

    /// Montgomery's rounds would each wait some 28 cycles for the one before. So the lowest n − 2 columns are moved up
    /// all at once, by products with constants. That costs the same, and leaves only two rounds. The columns that those
    /// need come first, for all sums side by side, so that the rounds run while the other columns are summed.
    #[inline(always)]
    fn reduce<L: Layout<Unit = Self>, const K: usize>(self, sums: [&Wide<L>; K]) -> [L::Limbs; K] {
        let (n, zero) = (L::Limbs::LEN, self.constant(0.0));
        let mut factors = [L::Limbs::filled(zero); K];
        let (mut lowest, mut carries) = ([[self.column(zero, 0); 2]; K], [zero; K]);
        each!(sum in 0..K => { (factors[sum], lowest[sum]) = self.start_reduction::<L>(sums[sum]); });
        each!(k in 0..L::Limbs::LEN - 2 => {
            each!(sum in 0..K => {
                each!(j in 0..2 => { lowest[sum][j] = self.plus(lowest[sum][j], factors[sum][k], &table::<L>(k + 1)[j]); });
            });
            self.add_waypoint(&mut lowest[K - 1][1], k);
        });
        each!(sum in 0..K => { (factors[sum][n - 2], carries[sum]) = self.clear_column::<L>(lowest[sum][0]); });
        each!(sum in 0..K => {
            let column = Accumulator { low: self.add(lowest[sum][1].low, carries[sum]), ..lowest[sum][1] };
            (factors[sum][n - 1], carries[sum]) =
                self.clear_column::<L>(self.plus(column, factors[sum][n - 2], &table::<L>(0)[1]));
        });
        let mut results = [L::Limbs::filled(zero); K];
        each!(sum in 0..K => { results[sum] = self.finish_shared::<L>(&sums[sum][1], &factors[sum], &carries[sum]); });
        results
    }
}
