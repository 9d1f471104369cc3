//! The walk of T over the twist or the curve, and the lines through its points.

use super::{Step, schedule};
use crate::arithmetic::shape::{Quadratic, Shape};
use crate::arithmetic::{Arithmetic, Linear, Operand, OperandOf, Stage, Stored, Sum, stage};
use crate::group::point::{Affine, Projective, field_stage};
use crate::group::{Field, Group, Points};

/// The state of one fresh pair, whose walking point has coordinates in `F`.
#[derive(Clone, Copy)]
pub struct Walk<A: Arithmetic, F: Field> {
    /// T's three coordinates, then the last line's terms in x and y: what the second stage of a step writes.
    state: Stored<A, [F; 5]>,
    /// X and Y of Q, for Z = 1.
    q: Stored<A, [F; 2]>,
}

impl<A: Arithmetic> Walk<A, Quadratic> {
    /// The start of the optimal ate pairing's.
    pub fn scheduled(a: A, q: Affine<Quadratic, A::Fp>) -> Self {
        let mut walk = Self::new(a, q);
        if schedule::<A::Curve>().starts_negated {
            a.negate(Quadratic::flat_mut(&mut walk.state[1]));
        }
        walk
    }
}

impl<A: Arithmetic, F: Field> Walk<A, F> {
    /// Starts at T = Q.
    pub fn new(a: A, q: Affine<F, A::Fp>) -> Self {
        let (one, q) = (Self::one(a), q.map(|coordinate| Points::<A, F>::new(a).rescaled(&coordinate)));
        Self { state: [q[0], q[1], one, one, one], q }
    }

    fn one(a: A) -> Stored<A, F> {
        Points::<A, F>::constant(a.constants().one())
    }

    /// T.
    #[inline(always)]
    pub fn point(&self) -> &Projective<F, A::Fp> {
        self.state.first_chunk().expect("T comes first")
    }

    /// Takes a step, and passes on its line at `p` = (−x, y): the constant term, and those in x and y.
    #[inline(always)]
    pub fn step(&mut self, a: A, step: Step, p: &[A::Fp; 2], consume: impl FnOnce([&mut Stored<A, F>; 3])) {
        let mut terms;
        if step == Step::Double {
            terms = self.double(a, p);
        } else {
            terms = self.add_or_subtract(a, step, p);
        }
        let [.., x, y] = &mut self.state;
        consume([&mut terms[0], x, y]);
    }

    /// Takes a step, and computes no more of its line than it must.
    pub fn skip(&mut self, a: A, step: Step, p: &[A::Fp; 2]) {
        if step == Step::Double {
            Points::<A, F>::new(a).double(self.state.first_chunk_mut().expect("T comes first"));
        } else {
            self.add_or_subtract(a, step, p);
        }
    }

    /// Replaces Q by its image under the endomorphism.
    pub fn map_addend(&mut self, a: A) {
        let [x, y, _] = F::endomorphism(a, &[self.q[0], self.q[1], Self::one(a)]);
        self.q = [x, y];
    }

    /// The tangent is 2YZ·y − 3X²·x + (Y² − 3b′Z²). Its constant comes first in the result.
    #[inline(never)]
    fn double(&mut self, a: A, p: &[A::Fp; 2]) -> Stored<A, [F; 5]> {
        let point = self.point();
        let terms = field_stage!(a, 5, |s| {
            let [xy, yy, yz, constant] = Points::<A, F>::doubling_terms(s, point);
            [constant, xy, yy, yz, F::load(s, &point[0]).square()]
        });
        let [constant, xy, yy, yz, xx] = &terms;
        field_stage!(a, 5 => &mut self.state, |s| {
            let [x, y, z] = Points::<A, F>::doubled(s, [xy, yy, yz, constant]);
            let in_x = F::scale(F::load(s, xx), s.fp(&p[0]).times(3));
            [x, y, z, in_x, F::scale(Points::<A, F>::rescale(F::load(s, yz)), s.fp(&p[1]))]
        });
        terms
    }

    fn add_or_subtract(&mut self, a: A, step: Step, p: &[A::Fp; 2]) -> Stored<A, [F; 5]> {
        if matches!(step, Step::AddImage | Step::SubtractImage) {
            self.map_addend(a);
        }
        let [x, mut y] = self.q;
        if matches!(step, Step::Subtract | Step::SubtractImage) {
            a.negate(F::flat_mut(&mut y));
        }
        self.add(a, &x, &y, p)
    }

    /// The chord is the cross product of T and Q: λ·y − θ·x + κ, with κ first in the result.
    ///
    /// The sum uses the same three values, by the addition law of Bosma and Lenstra ("Complete Systems of Two
    /// Addition Laws for Elliptic Curves") that fails only for T = Q. So the step takes two stages, not four.
    #[inline(never)]
    fn add(&mut self, a: A, qx: &Stored<A, F>, qy: &Stored<A, F>, p: &[A::Fp; 2]) -> Stored<A, [F; 5]> {
        let terms = field_stage!(a, 5, |s| {
            let (x, y, z) =
                (F::load(s, &self.state[0]), F::load(s, &self.state[1]), F::load(s, &self.state[2]));
            let (qx, qy, minus_z) = (F::load(s, qx), F::load(s, qy), -z);
            [
                (y * qx).minus(x, qy),
                (minus_z * qy).plus_multiple(y, 1),
                (minus_z * qx).plus_multiple(x, 1),
                (y * qy).minus(z, F::load(s, F::three_b(a.constants()))),
                x.times(3) * qx,
            ]
        });
        field_stage!(a, 5 => &mut self.state, |s| {
            let (kappa, theta, lambda) = (F::load(s, &terms[0]), F::load(s, &terms[1]), F::load(s, &terms[2]));
            let (mu, nu) = (Points::<A, F>::rescale(F::load(s, &terms[3])), F::load(s, &terms[4]));
            let sigma = Points::<A, F>::rescale(F::load(s, &self.state[1]).times(2) - theta);
            [
                (lambda * mu).minus(kappa, sigma),
                (nu * kappa).minus(theta, mu),
                (nu * lambda).minus(sigma, theta),
                F::scale(Points::<A, F>::rescale(theta), s.fp(&p[0])),
                F::scale(Points::<A, F>::rescale(lambda), s.fp(&p[1])),
            ]
        });
        terms
    }
}
