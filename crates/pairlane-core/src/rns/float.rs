//! Residues as signed integers in doubles, for vector units whose widest multiplier is the FMA.
//!
//! A sum of products has a high and a low half. The high half starts at a bias so large that its last bit has a fixed
//! weight G. An FMA then adds a product rounded to a multiple of G, and a second FMA recovers the rounding error
//! exactly, which goes to the low half. The bias is a multiple of the prime, so it never has to be removed.
//!
//! A reduction uses G = 2^bits. The quotient of the sum by the prime then has a last bit of weight 1, so the FMA that
//! computes the quotient also rounds it to an integer, and the residue is at most about m/2 in size. A stage needs
//! twice the range, so it uses G = 2^(bits+1), and its residues reach m. All of this relies on the default rounding
//! mode, to nearest.

use super::{Accumulator, Format, Half, Lanes, Moduli};
use crate::mask::Mask;
use crate::step;

/// The index of m in [`Moduli::constants`].
pub const MODULUS: usize = 0;
/// The index of 1/m. Its relative error is below 2^−60, because m is so near to a power of two.
pub const RECIPROCAL: usize = 1;
/// The index of the bias of a stage's sums, which lies in the middle of [2^52·G, 2^53·G).
pub const STAGE_BIAS: usize = 2;
/// The index of the bias of a reduction's sums.
pub const ROW_BIAS: usize = 3;

pub(super) const fn constants(modulus: u64, bits: usize) -> [u64; 5] {
    assert!(bits <= 49);
    let m = modulus as f64;
    let bias = m * (3u64 << 51) as f64;
    [m.to_bits(), (1.0 / m).to_bits(), (2.0 * bias).to_bits(), bias.to_bits(), 0]
}

/// The bits of the double that holds `residue`, moved into [−m/2, m/2].
pub(super) const fn encode(residue: u64, modulus: u64) -> u64 {
    (residue as f64 - if residue > modulus / 2 { modulus as f64 } else { 0.0 }).to_bits()
}

/// A vector unit for doubles. A value is proof that the CPU has it.
pub trait Doubles: Copy + Send + Sync + 'static {
    /// A register.
    type Vector: Copy + Send + Sync + 'static;
    /// The number of lanes in it.
    const WIDTH: usize;

    /// See [`Lanes::kernel`].
    fn kernel<O: ?Sized, I>(self, out: &mut O, input: I, body: impl FnOnce(&mut O, I));
    /// See [`Lanes::step`].
    #[inline(always)]
    fn step<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
    /// All lanes of `vectors`.
    fn lanes(vectors: &[Self::Vector]) -> &[f64];
    /// `value` in every lane.
    fn splat(self, value: f64) -> Self::Vector;
    /// A value for each lane.
    fn gather(self, value: impl Fn(usize) -> f64) -> Self::Vector;
    /// See [`Lanes::join`].
    fn join(self, first: (Self::Vector, Half), second: (Self::Vector, Half)) -> Self::Vector;
    /// See [`Lanes::select`].
    fn select(self, mask: Mask, if_true: Self::Vector, if_false: Self::Vector) -> Self::Vector;
    /// a + b.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a − b.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// −a, in a form that the compiler folds into an FMA.
    fn negate(self, a: Self::Vector) -> Self::Vector;
    /// a·b.
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a·b + c, rounded once.
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
    /// The nearest integer.
    fn round(self, a: Self::Vector) -> Self::Vector;
    /// Returns `sum` unchanged, but forces both halves to be computed by this point. Otherwise the compiler finishes
    /// all high halves first, and spills what the low halves need.
    fn fence(self, sum: Sum<Self>) -> Sum<Self>;
    /// `sum` + a·b, exactly.
    #[inline(always)]
    fn plus(self, sum: Sum<Self>, a: Self::Vector, b: Self::Vector) -> Sum<Self> {
        let high = self.mul_add(a, b, sum.high);
        let error = self.mul_add(a, b, self.sub(sum.high, high));
        self.fence(Accumulator { high, low: self.add(sum.low, error) })
    }
    /// [`Self::plus`] for a reduction, whose sums may take all registers but those of this one product.
    #[inline(always)]
    fn plus_in_place(self, sum: Sum<Self>, a: Self::Vector, b: Self::Vector) -> Sum<Self> {
        self.plus(sum, a, b)
    }
    /// See [`Lanes::waypoint`].
    #[inline(always)]
    fn waypoint(self, sum: Sum<Self>) -> Sum<Self> {
        sum
    }
    /// The sum of all lanes, in every lane.
    fn total(self, a: Self::Vector) -> Self::Vector;
}

/// The [`Lanes`] of a vector unit for doubles.
#[derive(Clone, Copy, Debug)]
pub struct Float<D>(pub D);

type Sum<D> = Accumulator<<D as Doubles>::Vector>;

impl<D: Doubles> Float<D> {
    /// `high` + a·b, with the rounding error as the low half.
    #[inline(always)]
    fn split_product(self, high: D::Vector, a: D::Vector, b: D::Vector) -> Sum<D> {
        let rounded = self.0.mul_add(a, b, high);
        Accumulator { high: rounded, low: self.0.mul_add(a, b, self.0.sub(high, rounded)) }
    }
}

impl<D: Doubles> Lanes for Float<D> {
    type Vector = D::Vector;
    const WIDTH: usize = D::WIDTH;
    const FORMAT: Format = Format::Float;

    #[inline(always)]
    fn kernel<O: ?Sized, I>(self, out: &mut O, input: I, body: impl FnOnce(&mut O, I)) {
        self.0.kernel(out, input, body);
    }

    #[inline(always)]
    fn step<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.step(body)
    }

    #[inline(always)]
    fn splat(self, value: u64) -> D::Vector {
        self.0.splat(value as i64 as f64)
    }

    #[inline(always)]
    fn gather(self, value: impl Fn(usize) -> u64) -> D::Vector {
        self.0.gather(
            #[inline(always)]
            |lane| value(lane) as i64 as f64,
        )
    }

    #[inline(always)]
    fn broadcast(self, vectors: &[D::Vector], lane: usize) -> D::Vector {
        self.0.splat(D::lanes(vectors)[lane])
    }

    #[inline(always)]
    fn extract(self, vectors: &[D::Vector], lane: usize) -> i64 {
        // A cast would saturate, with branches on some targets. This addition leaves the integer in the low bits.
        const SHIFT: f64 = (3u64 << 51) as f64;
        (D::lanes(vectors)[lane] + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i64
    }

    #[inline(always)]
    fn join(self, first: (D::Vector, Half), second: (D::Vector, Half)) -> D::Vector {
        self.0.join(first, second)
    }

    #[inline(always)]
    fn select(self, mask: Mask, if_true: D::Vector, if_false: D::Vector) -> D::Vector {
        self.0.select(mask, if_true, if_false)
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
    fn negate(self, a: D::Vector) -> D::Vector {
        step!(self, self.0.negate(a))
    }

    #[inline(always)]
    fn times(self, a: D::Vector, factor: u32) -> D::Vector {
        step!(self, self.0.mul(a, self.0.splat(factor.into())))
    }

    #[inline(always)]
    fn opposite(self, _: Moduli<D::Vector>, stored: D::Vector) -> D::Vector {
        self.0.negate(stored)
    }

    #[inline(always)]
    fn waypoint(self, sum: Sum<D>) -> Sum<D> {
        self.0.waypoint(sum)
    }

    #[inline(always)]
    fn product(self, m: Moduli<D::Vector>, a: D::Vector, b: D::Vector) -> Sum<D> {
        step!(self, self.waypoint(self.0.fence(self.split_product(m.constants[STAGE_BIAS], a, b))))
    }

    #[inline(always)]
    fn plus(self, _: Moduli<D::Vector>, sum: Sum<D>, a: D::Vector, b: D::Vector) -> Sum<D> {
        step!(self, self.0.plus(sum, a, b))
    }

    #[inline(always)]
    fn add_sums(self, m: Moduli<D::Vector>, a: Sum<D>, b: Sum<D>) -> Sum<D> {
        step!(self, {
            let high = self.add(a.high, self.sub(b.high, m.constants[STAGE_BIAS]));
            Accumulator { high, low: self.add(a.low, b.low) }
        })
    }

    #[inline(always)]
    fn sub_sums(self, m: Moduli<D::Vector>, a: Sum<D>, b: Sum<D>) -> Sum<D> {
        step!(self, {
            let high = self.sub(a.high, self.sub(b.high, m.constants[STAGE_BIAS]));
            Accumulator { high, low: self.sub(a.low, b.low) }
        })
    }

    #[inline(always)]
    fn scale_sum(self, m: Moduli<D::Vector>, sum: Sum<D>, factor: i32) -> Sum<D> {
        let (bias, k) = (m.constants[STAGE_BIAS], self.0.splat(factor.into()));
        if factor == 1 {
            sum
        } else if factor.unsigned_abs() <= m.direct_factor {
            Accumulator {
                high: self.0.mul_add(self.sub(sum.high, bias), k, bias),
                low: self.0.mul(sum.low, k),
            }
        } else {
            Accumulator { high: bias, low: self.0.mul(self.digit(m, sum), k) }
        }
    }

    #[inline(always)]
    fn digit(self, m: Moduli<D::Vector>, sum: Sum<D>) -> D::Vector {
        self.residue(m, sum)
    }

    #[inline(always)]
    fn row_product(self, m: Moduli<D::Vector>, digit: D::Vector, entry: D::Vector) -> Sum<D> {
        step!(self, self.0.fence(self.split_product(m.constants[ROW_BIAS], digit, entry)))
    }

    #[inline(always)]
    fn plus_row(self, sum: Sum<D>, digit: D::Vector, entry: D::Vector) -> Sum<D> {
        step!(self, self.0.plus_in_place(sum, digit, entry))
    }

    #[inline(always)]
    fn wraps(self, residues: D::Vector, bits: usize) -> D::Vector {
        step!(self, self.lane_wraps(self.0.total(residues), bits))
    }

    #[inline(always)]
    fn lane_wraps(self, totals: D::Vector, bits: usize) -> D::Vector {
        self.0.round(self.0.mul(totals, self.0.splat(1.0 / (1u64 << bits) as f64)))
    }

    #[inline(always)]
    fn wraps_product(self, m: Moduli<D::Vector>, wraps: D::Vector, entry: D::Vector) -> Sum<D> {
        step!(self, Accumulator { high: m.constants[ROW_BIAS], low: self.0.mul(wraps, entry) })
    }

    #[inline(always)]
    fn residue(self, m: Moduli<D::Vector>, sum: Sum<D>) -> D::Vector {
        step!(self, {
            let reciprocal = m.constants[RECIPROCAL];
            let quotient = self.0.mul_add(sum.high, reciprocal, self.0.mul(sum.low, reciprocal));
            self.add(self.0.mul_add(self.negate(quotient), m.constants[MODULUS], sum.high), sum.low)
        })
    }
}
