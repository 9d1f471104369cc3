//! The values inside a stage.

use crate::field::Fp2;
use crate::params::CurveParams;
use core::ops::{Add, Mul, Neg, Sub};

/// The linear operations, which both the operands and the sums of a stage have.
pub trait Linear: Copy + Add<Output = Self> + Sub<Output = Self> + Neg<Output = Self> {
    /// The curve, whose spec gives β and ξ.
    type Curve: CurveParams;

    /// Whether a product costs little more than an addition, as in an RNS. Formulas then take the schoolbook
    /// form, and otherwise Karatsuba's.
    const HAS_CHEAP_PRODUCTS: bool = false;

    /// Whether every operation must be inlined into its stage. Vector instructions need this, because only the
    /// stage's own function is compiled with them enabled. Otherwise long operations become shared functions.
    const MUST_INLINE: bool = false;

    /// Runs a few operations of a stage, at most about fifty instructions.
    ///
    /// Vector arithmetics make them an `#[inline]` function. An optimised build simplifies it once and then inlines
    /// it, which takes half the time of simplifying whole stages. An unoptimised build calls it, and so does not give
    /// each temporary of a stage a stack slot of its own.
    #[inline(always)]
    fn step<R>(&self, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// `factor`·`self`, for a small positive constant.
    fn times(self, factor: u32) -> Self;

    /// `self + other`, by reference, so that large values are not copied.
    #[inline(always)]
    fn sum(&self, other: &Self) -> Self {
        *self + *other
    }

    /// `self - other`, by reference.
    #[inline(always)]
    fn difference(&self, other: &Self) -> Self {
        *self - *other
    }
}

/// A multiplication in Fp2, as a request to [`Operand::in_fp2_unit`].
#[derive(Clone, Copy)]
pub enum Fp2Product<'a, T> {
    /// The product of two elements.
    General(&'a Fp2<T>, &'a Fp2<T>),
    /// The square of an element.
    Square(&'a Fp2<T>),
    /// The product of an element of Fp2 and one of Fp.
    Scaled(&'a Fp2<T>, &'a T),
}

/// A linear combination of stored elements.
pub trait Operand: Linear + Mul<Output = Self::Sum> {
    /// A sum of products.
    type Sum: Sum<Operand = Self, Curve = Self::Curve>;

    /// Whether a sum or a difference of operands can be a factor as it is. A product in Fp2 then adds operands where
    /// Karatsuba's would subtract double-width sums.
    const HAS_LOOSE_FACTORS: bool = false;

    /// Whether multiplications in Fp2 go to [`Self::in_fp2_unit`]. Otherwise they are built from products in Fp.
    const HAS_FP2_UNIT: bool = false;

    /// Multiplies in Fp2 on hardware that does so as one operation, such as paired lanes or a coprocessor.
    fn in_fp2_unit(_: Fp2Product<Self>) -> Fp2<Self::Sum> {
        unreachable!("this arithmetic has no such unit")
    }

    /// `self * other`, by reference.
    #[inline(always)]
    fn product(&self, other: &Self) -> Self::Sum {
        *self * *other
    }

    /// a₀·b₀ and a₁·b₁, which some hardware computes at once.
    #[inline(always)]
    fn products(a: [&Self; 2], b: [&Self; 2]) -> Fp2<Self::Sum> {
        Fp2::new(a[0].product(b[0]), a[1].product(b[1]))
    }

    /// The square.
    #[inline(always)]
    fn square(self) -> Self::Sum {
        self * self
    }

    /// `self + other`, for a result that is only used as a factor and so need not be reduced modulo p. `depth` is the
    /// number of such unreduced additions from this one up to the product, each of which needs a spare bit.
    #[inline(always)]
    fn add_for_product(&self, other: &Self, _depth: usize) -> Self {
        self.sum(other)
    }
}

/// A sum of products that has not been reduced. Adding a product to it is cheaper than adding two sums.
pub trait Sum: Linear {
    /// The factors.
    type Operand: Operand<Sum = Self>;

    /// `self` + a·b.
    #[inline(always)]
    fn plus(self, a: Self::Operand, b: Self::Operand) -> Self {
        self + a * b
    }

    /// `self` − a·b.
    #[inline(always)]
    fn minus(self, a: Self::Operand, b: Self::Operand) -> Self {
        self - a * b
    }

    /// `self` + a².
    #[inline(always)]
    fn plus_square(self, a: Self::Operand) -> Self {
        self.plus(a, a)
    }

    /// `self` + `factor`·a, for a factor of ±1 or ±2.
    fn plus_multiple(self, a: Self::Operand, factor: i32) -> Self;
}
