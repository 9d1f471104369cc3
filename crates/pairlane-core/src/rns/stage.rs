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
pub struct Factor<B: Basis> {
    vector: Vector<B>,
    part: Part<B>,
    /// Whether a subtraction went into it. That never depends on the data, so an optimised build decides it.
    is_difference: bool,
}

/// One vector of a sum.
#[derive(Clone, Copy)]
pub struct Products<B: Basis> {
    sum: Accumulator<Vector<B>>,
    part: Part<B>,
    /// Whether a subtraction of sums went into it.
    is_difference: bool,
}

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
            let sums = formula(Part { lanes, index });
            crate::unrolled!(i in 0..S::LEN => { vectors::<B>(&mut out[i])[index].write(S::flat(&sums)[i].digit()); });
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
        let vector = unsafe { *(&raw const *x).cast::<Vector<B>>().add(self.index) };
        Factor { vector, part: self, is_difference: false }
    }
}

impl<B: Basis> Factor<B> {
    /// The vector as the multiplier takes it.
    #[inline(always)]
    fn lifted(self) -> Vector<B> {
        if self.is_difference { self.part.lanes.lifted(self.part.moduli(), self.vector) } else { self.vector }
    }
}

impl<B: Basis> Add for Factor<B> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let is_difference = self.is_difference || other.is_difference;
        Self { vector: self.part.lanes.add(self.vector, other.vector), is_difference, ..self }
    }
}

impl<B: Basis> Sub for Factor<B> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { vector: self.part.lanes.sub(self.vector, other.vector), is_difference: true, ..self }
    }
}

impl<B: Basis> Neg for Factor<B> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self { vector: self.part.lanes.negate(self.vector), is_difference: true, ..self }
    }
}

impl<B: Basis> Mul for Factor<B> {
    type Output = Products<B>;
    #[inline(always)]
    fn mul(self, other: Self) -> Products<B> {
        let sum = self.part.lanes.product(self.part.moduli(), self.lifted(), other.lifted());
        Products { sum, part: self.part, is_difference: false }
    }
}

impl<B: Basis> Linear for Factor<B> {
    type Curve = B::Curve;
    const HAS_CHEAP_PRODUCTS: bool = true;
    const MUST_INLINE: bool = true;

    #[inline(always)]
    fn step<R>(&self, body: impl FnOnce() -> R) -> R {
        self.part.lanes.step(body)
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        Self { vector: self.part.lanes.times(self.vector, factor), ..self }
    }
}

impl<B: Basis> Operand for Factor<B> {
    type Sum = Products<B>;
}

impl<B: Basis> Products<B> {
    #[inline(always)]
    fn digit(self) -> Vector<B> {
        let (lanes, m) = (self.part.lanes, self.part.moduli());
        lanes.digit(m, if self.is_difference { lanes.lifted_sum(m, self.sum) } else { self.sum })
    }
}

impl<B: Basis> Add for Products<B> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let is_difference = self.is_difference || other.is_difference;
        Self { sum: self.part.lanes.add_sums(self.part.moduli(), self.sum, other.sum), is_difference, ..self }
    }
}

impl<B: Basis> Sub for Products<B> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self {
            sum: self.part.lanes.sub_sums(self.part.moduli(), self.sum, other.sum),
            is_difference: true,
            ..self
        }
    }
}

impl<B: Basis> Neg for Products<B> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self { sum: self.part.lanes.scale_sum(self.part.moduli(), self.sum, -1), is_difference: true, ..self }
    }
}

impl<B: Basis> Linear for Products<B> {
    type Curve = B::Curve;
    const HAS_CHEAP_PRODUCTS: bool = true;
    const MUST_INLINE: bool = true;

    #[inline(always)]
    fn step<R>(&self, body: impl FnOnce() -> R) -> R {
        self.part.lanes.step(body)
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        Self { sum: self.part.lanes.scale_sum(self.part.moduli(), self.sum, factor as i32), ..self }
    }
}

impl<B: Basis> Sum for Products<B> {
    type Operand = Factor<B>;

    #[inline(always)]
    fn plus(self, a: Factor<B>, b: Factor<B>) -> Self {
        Self { sum: self.part.lanes.plus(self.part.moduli(), self.sum, a.lifted(), b.lifted()), ..self }
    }

    #[inline(always)]
    fn minus(self, a: Factor<B>, b: Factor<B>) -> Self {
        self.plus(-a, b)
    }

    #[inline(always)]
    fn plus_multiple(self, a: Factor<B>, factor: i32) -> Self {
        let multiple = self.part.fp(&B::tables().constants.one().re).times(factor.unsigned_abs());
        self.plus(a, if factor < 0 { -multiple } else { multiple })
    }
}
