//! The first half of a stage: its formula runs once for each vector of an element.

use super::reduce::vectors;
use super::{Accumulator, Basis, Lanes, Moduli, Slice, Vector};
use crate::arithmetic::shape::Shape;
use crate::arithmetic::{Linear, Operand, Stage, Sum};
use crate::array::Array;
use core::mem::MaybeUninit;
use core::ops::{Add, Mul, Neg, Sub};

/// One run of a stage's formula, on one vector of every element.
#[derive(Clone, Copy)]
pub struct Part<B: Basis> {
    lanes: B::Lanes,
    /// Always below the number of vectors in an element.
    index: usize,
}

/// One vector of an operand.
#[derive(Clone, Copy)]
pub struct Factor<B: Basis>(Vector<B>, Part<B>);

/// One vector of a sum.
#[derive(Clone, Copy)]
pub struct Products<B: Basis>(Accumulator<Vector<B>>, Part<B>);

/// Runs `formula` once for each vector of an element, and writes its sums, reduced to digits, to all of `out`.
#[inline(always)]
pub(super) fn run<B: Basis, S: Shape>(
    lanes: B::Lanes,
    formula: impl Fn(Part<B>) -> S::Of<Products<B>>,
    out: &mut [MaybeUninit<B::Element>],
) {
    kernel!(lanes, |out| {
        let out = &mut out[..S::LEN];
        // The compiler would unroll a loop of two rounds, and then compute every address separately. A hidden step
        // keeps it a loop.
        let (mut round, step) = (0, if B::Element::LEN == 2 { core::hint::black_box(1) } else { 1 });
        while round < B::Element::LEN {
            // The residues for N go first, since the last reduction finished them long before those for M.
            let index = B::Element::LEN - 1 - round;
            let part = Part { lanes, index };
            let sums = formula(part);
            crate::unrolled!(i in 0..S::LEN => {
                vectors::<B>(&mut out[i])[index].write(lanes.digit(part.moduli(), S::flat(&sums)[i].0));
            });
            round += step;
        }
    });
}

impl<B: Basis> Part<B> {
    #[inline(always)]
    fn moduli(self) -> Moduli<Vector<B>> {
        // SAFETY: the tables have a slice for each vector of an element.
        let slice = unsafe { &*(&raw const B::tables().slices).cast::<Slice<Vector<B>>>().add(self.index) };
        Moduli { constants: &slice.moduli, bits: B::GEOMETRY.bits, direct_factor: B::GEOMETRY.direct_factor }
    }
}

impl<B: Basis> Stage for Part<B> {
    type Fp = B::Element;
    type Operand = Factor<B>;

    #[inline(always)]
    fn fp(self, x: &B::Element) -> Factor<B> {
        // SAFETY: an element is an array of vectors, and `index` is within it. A bounds check here would cut each
        // stage into hundreds of basic blocks, which the compiler is slow to join again.
        Factor(unsafe { *(&raw const *x).cast::<Vector<B>>().add(self.index) }, self)
    }
}

impl<B: Basis> Add for Factor<B> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.1.lanes.add(self.0, other.0), self.1)
    }
}

impl<B: Basis> Sub for Factor<B> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.1.lanes.sub(self.0, other.0), self.1)
    }
}

impl<B: Basis> Neg for Factor<B> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.1.lanes.negate(self.0), self.1)
    }
}

impl<B: Basis> Mul for Factor<B> {
    type Output = Products<B>;
    #[inline(always)]
    fn mul(self, other: Self) -> Products<B> {
        Products(self.1.lanes.product(self.1.moduli(), self.0, other.0), self.1)
    }
}

impl<B: Basis> Linear for Factor<B> {
    type Curve = B::Curve;
    const HAS_CHEAP_PRODUCTS: bool = true;
    const MUST_INLINE: bool = true;

    #[inline(always)]
    fn step<R>(&self, body: impl FnOnce() -> R) -> R {
        self.1.lanes.step(body)
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        Self(self.1.lanes.times(self.0, factor), self.1)
    }
}

impl<B: Basis> Operand for Factor<B> {
    type Sum = Products<B>;
}

impl<B: Basis> Add for Products<B> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.1.lanes.add_sums(self.1.moduli(), self.0, other.0), self.1)
    }
}

impl<B: Basis> Sub for Products<B> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.1.lanes.sub_sums(self.1.moduli(), self.0, other.0), self.1)
    }
}

impl<B: Basis> Neg for Products<B> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.1.lanes.scale_sum(self.1.moduli(), self.0, -1), self.1)
    }
}

impl<B: Basis> Linear for Products<B> {
    type Curve = B::Curve;
    const HAS_CHEAP_PRODUCTS: bool = true;
    const MUST_INLINE: bool = true;

    #[inline(always)]
    fn step<R>(&self, body: impl FnOnce() -> R) -> R {
        self.1.lanes.step(body)
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        Self(self.1.lanes.scale_sum(self.1.moduli(), self.0, factor as i32), self.1)
    }
}

impl<B: Basis> Sum for Products<B> {
    type Operand = Factor<B>;

    #[inline(always)]
    fn plus(self, a: Factor<B>, b: Factor<B>) -> Self {
        Self(self.1.lanes.plus(self.1.moduli(), self.0, a.0, b.0), self.1)
    }

    #[inline(always)]
    fn minus(self, a: Factor<B>, b: Factor<B>) -> Self {
        self.plus(-a, b)
    }

    #[inline(always)]
    fn plus_multiple(self, a: Factor<B>, factor: i32) -> Self {
        let multiple = self.1.fp(&B::tables().constants.one().re).times(factor.unsigned_abs());
        self.plus(a, if factor < 0 { -multiple } else { multiple })
    }
}
