//! The chain of doublings of a subgroup check in Jacobian coordinates, in which (X, Y, Z) is the point (X/Z², Y/Z³).
//!
//! A doubling takes seven products and six reductions, against eight and seven for the complete formulas, but in three
//! stages and not two. So it pays where there is one point in each lane, and no stage waits for its own results.
//!
//! The addition fails if both points have the same x. Z then becomes 0 and stays 0, and the multiple comes out as
//! infinity. That never happens to a finite point of the subgroup, since z is far below r. For any other finite x, the
//! test is left with x or its image alone, which is not infinity, so it refuses x as it should.

use super::point::{Affine, Projective, field_stage};
use super::{Field, Group, Points};
use crate::arithmetic::{Arithmetic, Linear, Operand, OperandOf, Stored, Sum, stage};
use crate::mask::Mask;
use crate::params::{CurveParams, Family, naf_of_z};

/// The coordinates, grouped as the stages of a doubling write them, so that nothing is copied.
struct Jacobian<A: Arithmetic, F: Field> {
    /// A doubling's D, and then X.
    dx: Stored<A, [F; 2]>,
    yz: Stored<A, [F; 2]>,
}

/// [`Points`] with a faster multiplication by z, which is right only for what a subgroup check needs.
#[derive(Clone, Copy)]
pub struct ForSubgroupChecks<A, F>(A, core::marker::PhantomData<F>);

impl<A: Arithmetic, F: Field> ForSubgroupChecks<A, F> {
    /// Whether it is faster. A z with many digits needs a table, whose entries would not share one Z.
    /// With coordinates of 2 KiB, which is G2 in eight lanes of residues, its temporaries would take 48 KiB of the stack.
    pub const PAYS: bool = matches!(A::Curve::SPEC.family, Family::Bls12)
        && naf_of_z::<A::Curve>().weight() <= 8
        && size_of::<Stored<A, F>>() < 2048;

    /// The group, computed with `a`.
    pub fn new(a: A) -> Self {
        Self(a, core::marker::PhantomData)
    }

    fn points(self) -> Points<A, F> {
        Points::new(self.0)
    }

    /// With E = 3X², B = 2Y² and D = 2XB, the double is (E² − 2D, E·(D − X′) − 2B², 2YZ).
    #[inline(never)]
    fn double_jacobian(self, Jacobian { dx, yz }: &mut Jacobian<A, F>) {
        let a = self.0;
        let [e, b] = &field_stage!(a, 2, |s| [
            F::load(s, &dx[1]).square().times(3),
            F::load(s, &yz[0]).square().times(2)
        ]);
        field_stage!(a, 2 => dx, |s| {
            let d = F::load(s, &dx[1]).times(2) * F::load(s, b);
            [d, F::load(s, e).square() - d.times(2)]
        });
        field_stage!(a, 2 => yz, |s| {
            let product = F::load(s, e) * (F::load(s, &dx[0]) - F::load(s, &dx[1]));
            [product - F::load(s, b).square().times(2), F::load(s, &yz[0]).times(2) * F::load(s, &yz[1])]
        });
    }

    /// Adds (x₂, y₂). With H = x₂Z² − X and R = y₂Z³ − Y, the sum is (R² − H³ − 2XH², R·(XH² − X′) − YH³, ZH).
    #[inline(never)]
    fn add_affine(
        self,
        Jacobian { dx: [_, x], yz: [y, z] }: &mut Jacobian<A, F>,
        [x2, y2]: &Affine<F, A::Fp>,
    ) {
        let a = self.0;
        let [zz, y2z] = &self.products([z, z], [y2, z]);
        let [h, r] = &field_stage!(a, 2, |s| {
            let zz = F::load(s, zz);
            [
                (F::load(s, x2) * zz).plus_multiple(F::load(s, x), -1),
                (F::load(s, y2z) * zz).plus_multiple(F::load(s, y), -1),
            ]
        });
        let [hh, new_z] = &self.products([h, h], [z, h]);
        let [hhh, xhh] = &self.products([hh, h], [hh, x]);
        [*x] = field_stage!(a, 1, |s| {
            [F::load(s, r).square().plus_multiple(F::load(s, hhh) + F::load(s, xhh).times(2), -1)]
        });
        [*y] = field_stage!(a, 1, |s| {
            [(F::load(s, r) * (F::load(s, xhh) - F::load(s, x))).minus(F::load(s, y), F::load(s, hhh))]
        });
        *z = *new_z;
    }

    #[inline(never)]
    fn products(self, first: [&Stored<A, F>; 2], second: [&Stored<A, F>; 2]) -> [Stored<A, F>; 2] {
        let a = self.0;
        field_stage!(a, 2, |s| [
            F::load(s, first[0]) * F::load(s, first[1]),
            F::load(s, second[0]) * F::load(s, second[1])
        ])
    }
}

impl<A: Arithmetic, F: Field> Group for ForSubgroupChecks<A, F> {
    type Curve = A::Curve;
    type Element = Projective<F, A::Fp>;
    const DIMENSION: usize = 2 * F::LEN;

    /// No formula here has the curve's constant. So the chain runs on the isomorphic curve on which the point is affine,
    /// and its Z is multiplied in at the end.
    #[inline(never)]
    fn multiply_by_z(self, point: &mut Self::Element) {
        let (a, points) = (self.0, self.points());
        let [zero, one] = [a.constants().zero(), a.constants().one()].map(Points::<A, F>::constant);
        let scale = points.rescaled(&point[2]);
        let [x, y_once] = self.products([&point[0], &scale], [&point[1], &scale]);
        let mut addend = [x, y_once];
        F::multiply(a, &mut addend[1], &scale);

        // The sum is kept up to the sign of the last digit, so each addition has the same addend.
        let (&top, digits) = naf_of_z::<A::Curve>().digits().split_last().expect("z is not 0");
        let (mut sum, mut sign) = (Jacobian { dx: [addend[0]; 2], yz: [addend[1], one] }, top);
        for &digit in digits.iter().rev() {
            self.double_jacobian(&mut sum);
            if digit == -sign {
                a.negate(F::flat_mut(&mut sum.yz[0]));
                sign = digit;
            }
            if digit != 0 {
                self.add_affine(&mut sum, &addend);
            }
        }

        let Jacobian { dx: [_, x], yz: [y, mut z] } = sum;
        F::multiply(a, &mut z, &scale);
        let [xz, mut cube] = self.products([&x, &z], [&z, &z]);
        F::multiply(a, &mut cube, &z);
        *point = [points.rescaled(&xz), points.rescaled(&y), cube];
        if sign < 0 {
            points.negate(point);
        }
        points.assign_if(a.is_zero(F::flat(&z)), point, &[zero, one, zero]);
    }

    fn double(self, x: &mut Self::Element) {
        self.points().double(x);
    }

    fn add(self, x: &mut Self::Element, y: &Self::Element) {
        self.points().add(x, y);
    }

    fn negate(self, x: &mut Self::Element) {
        self.points().negate(x);
    }

    fn endomorphism(self, x: &Self::Element) -> Self::Element {
        self.points().endomorphism(x)
    }

    fn assign_if(self, mask: Mask, x: &mut Self::Element, y: &Self::Element) {
        self.points().assign_if(mask, x, y);
    }

    fn is_identity(self, x: &Self::Element) -> Mask {
        self.points().is_identity(x)
    }
}
