//! Points of y² = x³ + b in homogeneous coordinates (X : Y : Z), over Fp or Fp2.
//!
//! The formulas are complete on a curve of odd order: Renes, Costello and Batina, "Complete addition formulas for prime
//! order elliptic curves", ePrint 2015/1060, algorithms 7 and 9. Here each is arranged as two stages.
//!
//! The formulas multiply by the curve's constant, which is small except on a D twist, where it is b/ξ. There the stored
//! (X : Y : Z) stands for the point (X/ξZ, Y/ξZ). This turns (b/ξ)·(ξZ)² into bξ·Z², which has the small constant of an
//! M twist.

use super::{Field, Group};
use crate::arithmetic::shape::Shape;
use crate::arithmetic::{Arithmetic, Linear, Operand, OperandOf, Stored, Sum, stage};
use crate::mask::Mask;
use crate::params::{CurveParams, Fp, Twist};
use core::marker::PhantomData;

/// [`stage!`] for `$count` elements of the field `F`.
macro_rules! field_stage {
    ($a:ident, $count:literal $(=> $out:expr)?, |$s:ident| $sums:expr) => {
        stage!($a, [F; $count] $(=> $out)?, |$s| F::finish::<OperandOf<A>, $count>($sums))
    };
}
pub(crate) use field_stage;

/// (x, y). Infinity is (0, 0), which is on no curve with b ≠ 0.
pub type Affine<F, T> = [<F as Shape>::Of<T>; 2];

/// Whether a public point is infinity. It nearly always reads only one word.
#[inline]
pub fn is_infinity_vartime<C: CurveParams, F: Field>(point: &Affine<F, Fp<C>>) -> bool {
    <[F; 2]>::flat(point).iter().all(|x| x.words().as_ref().iter().all(|&word| word == 0))
}

/// (X : Y : Z). Infinity is (0 : Y : 0).
pub type Projective<F, T> = [<F as Shape>::Of<T>; 3];

/// The group of all points over `F`.
#[derive(Clone, Copy)]
pub struct Points<A, F>(A, PhantomData<F>);

impl<A: Arithmetic, F: Field> Points<A, F> {
    /// Whether the stored Z stands for ξZ, as it does on a D twist.
    const IS_RESCALED: bool = F::LEN == 2 && matches!(A::Curve::SPEC.twist, Twist::D);

    /// The group, computed with `a`.
    pub fn new(a: A) -> Self {
        Self(a, PhantomData)
    }

    /// Converts the constant 0 or 1 from Fp2 to the field `F`.
    pub(crate) fn constant(value: &crate::tower::Fp2<A::Fp>) -> Stored<A, F> {
        F::from_fn(|i| if i == 0 { value.re } else { value.im })
    }

    /// ξ·x if the stored Z stands for ξZ, and otherwise x.
    #[inline(always)]
    pub fn rescale(x: F::Operand<OperandOf<A>>) -> F::Operand<OperandOf<A>> {
        if Self::IS_RESCALED { F::twist::<OperandOf<A>>(x) } else { x }
    }

    /// [`Self::rescale`] of a stored element.
    #[inline(never)]
    pub fn rescaled(self, x: &Stored<A, F>) -> Stored<A, F> {
        if const { !Self::IS_RESCALED } {
            return *x;
        }
        let (a, one) = (self.0, Self::constant(self.0.constants().one()));
        field_stage!(a, 1, |s| [F::load(s, x) * Self::rescale(F::load(s, &one))])[0]
    }

    /// The projective form of an affine point.
    #[inline(never)]
    pub fn projective(self, point: &Affine<F, A::Fp>, is_infinity: Mask) -> Projective<F, A::Fp> {
        let (zero, one) =
            (Self::constant(self.0.constants().zero()), Self::constant(self.0.constants().one()));
        let mut result = [self.rescaled(&point[0]), self.rescaled(&point[1]), one];
        self.assign_if(is_infinity, &mut result, &[zero, one, zero]);
        result
    }

    /// The affine form of a point.
    #[inline(never)]
    pub fn affine(self, [x, y, z]: &Projective<F, A::Fp>) -> Affine<F, A::Fp> {
        let (a, factor) = (self.0, F::invert(self.0, &self.rescaled(z)));
        field_stage!(a, 2, |s| [F::load(s, x) * F::load(s, &factor), F::load(s, y) * F::load(s, &factor)])
    }

    /// x³ + b − y², which is 0 on the curve.
    #[inline(never)]
    pub fn excess(self, [x, y]: &Affine<F, A::Fp>) -> Stored<A, F> {
        let a = self.0;
        let [xx] = field_stage!(a, 1, |s| [F::load(s, x).square()]);
        field_stage!(a, 1, |s| {
            let cube = F::load(s, &xx) * F::load(s, x);
            [(cube - F::load(s, y).square()).plus_multiple(F::load(s, F::b(a.constants())), 1)]
        })[0]
    }

    /// Whether a finite point satisfies the equation.
    pub fn is_on_curve(self, point: &Affine<F, A::Fp>) -> Mask {
        self.0.is_zero(F::flat(&self.excess(point)))
    }

    /// The first stage of a doubling: 2XY, 2Y², 2YZ and Y² − 3b·Z².
    #[inline(always)]
    pub(crate) fn doubling_terms(s: A::Stage, [x, y, z]: &Projective<F, A::Fp>) -> [F::Sum<OperandOf<A>>; 4] {
        let (x, y, z) = (F::load(s, x), F::load(s, y), F::load(s, z));
        let (twice_y, yy) = (y.times(2), y.square());
        [x * twice_y, yy.times(2), z * twice_y, yy - Self::times_b(z.square(), 3)]
    }

    /// `sum` times `multiple`·b on the curve, or times `multiple`·bξ on the twist.
    #[inline(always)]
    fn times_b(sum: F::Sum<OperandOf<A>>, multiple: u32) -> F::Sum<OperandOf<A>> {
        F::twist_sum::<OperandOf<A>>(sum).times(multiple * A::Curve::SPEC.b)
    }

    /// The second stage of a doubling, which gives X, Y and Z from the results of [`Self::doubling_terms`].
    #[inline(always)]
    pub(crate) fn doubled(s: A::Stage, terms: [&Stored<A, F>; 4]) -> [F::Sum<OperandOf<A>>; 3] {
        let [xy, yy, yz, c] =
            [F::load(s, terms[0]), F::load(s, terms[1]), F::load(s, terms[2]), F::load(s, terms[3])];
        [xy * (c.times(3) - yy), yy.square() - c.square().times(3), yy * yz.times(2)]
    }
}

impl<A: Arithmetic, F: Field> Group for Points<A, F> {
    type Curve = A::Curve;
    type Element = Projective<F, A::Fp>;
    const DIMENSION: usize = 2 * F::LEN;

    #[inline(never)]
    fn double(self, point: &mut Self::Element) {
        let a = self.0;
        let terms = field_stage!(a, 4, |s| Self::doubling_terms(s, point));
        field_stage!(a, 3 => point, |s| Self::doubled(s, [&terms[0], &terms[1], &terms[2], &terms[3]]));
    }

    #[inline(never)]
    fn add(self, point: &mut Self::Element, other: &Self::Element) {
        let a = self.0;
        let t = field_stage!(a, 6, |s| {
            let (x1, y1, z1) = (F::load(s, &point[0]), F::load(s, &point[1]), F::load(s, &point[2]));
            let (x2, y2, z2) = (F::load(s, &other[0]), F::load(s, &other[1]), F::load(s, &other[2]));
            let (zz, xz) = (Self::times_b(z1 * z2, 3), Self::times_b((x1 * z2).plus(z1, x2), 1));
            let yy = y1 * y2;
            [x1.times(3) * x2, yy + zz, yy - zz, (x1 * y2).plus(y1, x2), (y1 * z2).plus(z1, y2), xz]
        });
        field_stage!(a, 3 => point, |s| {
            let (xx, sum, difference) = (F::load(s, &t[0]), F::load(s, &t[1]), Self::rescale(F::load(s, &t[2])));
            let (xy, yz, xz) = (F::load(s, &t[3]), Self::rescale(F::load(s, &t[4])), F::load(s, &t[5]).times(3));
            [(xy * difference).minus(yz, xz), (sum * difference).plus(xx, xz), (yz * sum).plus(xx, xy)]
        });
    }

    fn negate(self, point: &mut Self::Element) {
        self.0.negate(F::flat_mut(&mut point[1]));
    }

    fn endomorphism(self, point: &Self::Element) -> Self::Element {
        F::endomorphism(self.0, point)
    }

    fn assign_if(self, mask: Mask, point: &mut Self::Element, other: &Self::Element) {
        self.0.assign_if(mask, <[F; 3]>::flat_mut(point), <[F; 3]>::flat(other));
    }

    /// Whether the point is (0 : Y : 0) with Y ≠ 0. On a curve of even order the formulas can give (0 : 0 : 0) for
    /// points outside the subgroup, and that must not pass as the identity.
    fn is_identity(self, [_, y, z]: &Self::Element) -> Mask {
        self.0.is_zero(F::flat(z)) & !self.0.is_zero(F::flat(y))
    }
}
