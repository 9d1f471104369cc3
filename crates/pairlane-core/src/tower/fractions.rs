//! Cyclotomic elements as fractions F/(3e) with e in Fp, for raising to a sparse z with Karabina's compressed
//! squarings.
//!
//! A run of squarings needs only B and C of [the three coefficients](super::cyclotomic), and A = (B² − C̄)/C then
//! brings the third back. The division by C goes into the denominator, in place of an inversion. In an RNS the
//! denominator costs almost nothing, because a linear term there is a product anyway, and can as well be a product with
//! e as with 1. So a whole final exponentiation makes a single inversion.

use super::cyclotomic::{Cyclotomic, Denominator, Powers, Thrice, apart, fp4_square};
use super::{Fp12, fp12};
use crate::arithmetic::shape::{Base, Duodecic, Fraction, Quadratic, Scaled, Shape};
use crate::arithmetic::{Arithmetic, Linear, Operand, OperandOf, Stage, Stored, Sum, stage};
use crate::constant::const_for;
use crate::params::{Naf, naf_of_z};

/// The element F/(3e), as the numerator F and the field `denominator` e.
pub type Element<A> = Stored<A, Scaled<Duodecic>>;

/// A compressed element: e, and only the coefficients B and C of F.
type Compressed = Scaled<[Quadratic; 4]>;

/// The fewest compressed squarings that pay for a decompression.
const SHORTEST_RUN: usize = 8;

/// The most non-zero digits that z may have, for compressed squarings to pay.
const MOST_DIGITS: usize = 7;

/// The cyclotomic subgroup, with its elements as fractions.
#[derive(Clone, Copy)]
pub struct Fractions<A>(pub A);

impl<A: Arithmetic> Fractions<A> {
    const Z: &Naf = naf_of_z::<A::Curve>();
    /// The position of the last non-zero digit of z that follows a long run of zeros. Squarings up to there are
    /// compressed.
    const LAST_COMPRESSED: usize = {
        let (digits, mut last, mut previous) = (Self::Z.digits(), 0, 0);
        const_for!(i in 0..digits.len() => {
            if digits[i] != 0 {
                (last, previous) = (if i - previous >= SHORTEST_RUN { i } else { last }, i);
            }
        });
        last
    };

    /// Whether this form is the faster for powers by z. Each non-zero digit costs a decompression.
    pub const PAYS: bool = Self::LAST_COMPRESSED > 0 && Self::Z.weight() <= MOST_DIGITS;

    /// The element `numerator`/`denominator`.
    pub fn enter(self, numerator: &Fp12<A::Fp>, mut denominator: A::Fp) -> Element<A> {
        fp12::fp_mul(self.0, &mut denominator, self.0.constants().third());
        Fraction { numerator: *numerator, denominator }
    }

    /// Writes the value F/(3e) of f to `out`.
    pub fn leave(self, f: &Element<A>, out: &mut Fp12<A::Fp>) {
        *out = f.numerator;
        fp12::divide(self.0, out, &self.thrice_product(&f.denominator, &self.0.constants().one().re));
    }

    #[inline(never)]
    fn thrice_product(self, x: &A::Fp, y: &A::Fp) -> A::Fp {
        let a = self.0;
        stage!(a, Base, |s| s.fp(x).times(3) * s.fp(y))
    }

    /// Replaces f by f^z, as the product of the f^(±2^i) for the non-zero digits of z's NAF.
    #[inline(never)]
    pub fn raise_to_z(self, f: &mut Element<A>) {
        let (a, mut power) = (self.0, *f);
        // On words, one inversion is cheaper than multiplying by e in every squaring.
        if const { !OperandOf::<A>::HAS_CHEAP_PRODUCTS } {
            fp12::divide(a, &mut power.numerator, &power.denominator);
            power.denominator = a.constants().one().re;
        }
        let mut compressed = Self::compress(&power);

        // f collects the factors as if the first digit were positive, and is inverted at the end if it was not.
        let mut first_digit = 0;
        for (i, &digit) in Self::Z.digits().iter().enumerate() {
            if i > Self::LAST_COMPRESSED {
                self.square(&mut power);
            } else if i > 0 {
                self.square_compressed(&mut compressed);
                if digit != 0 {
                    self.decompress(&compressed, &mut power);
                }
            }
            if digit != 0 && first_digit == 0 {
                *f = power;
                first_digit = digit;
            } else if digit != 0 {
                self.accumulate(f, &power, digit * first_digit);
            }
        }
        if first_digit < 0 {
            fp12::conjugate(a, &mut f.numerator);
        }

        // Only the identity has C = 0. It decompresses to 0/0, which makes the whole product 0/0.
        let is_identity = a.is_zero(Base::flat(&f.denominator));
        a.assign_if(is_identity, Base::flat_mut(&mut f.denominator), Base::flat(a.constants().third()));
        for (i, coefficient) in f.numerator.iter_mut().enumerate() {
            let of_one = if i == 0 { a.constants().one() } else { a.constants().zero() };
            a.assign_if(is_identity, Quadratic::flat_mut(coefficient), Quadratic::flat(of_one));
        }
    }

    /// Out of line, so that its temporaries leave the stack before the squarings start.
    #[inline(never)]
    fn compress(f: &Element<A>) -> Stored<A, Compressed> {
        Fraction { numerator: apart(&f.numerator).1, denominator: f.denominator }
    }

    #[inline(never)]
    fn square_compressed(self, f: &mut Stored<A, Compressed>) {
        let a = self.0;
        if const { OperandOf::<A>::HAS_CHEAP_PRODUCTS } {
            stage!(a, Compressed => f, |s| {
                let e = s.fp(&f.denominator);
                Fraction { numerator: Thrice(e).square_outer(s, f.numerator.each_ref()), denominator: e.square() }
            });
        } else {
            // On words e is 1, so this is the form with the denominator 3.
            Cyclotomic(a).square_outer(&mut f.numerator);
        }
    }

    /// Recovers the whole element. To divide by C without an inversion, let n = C·C̄ in Fp2 and N = n·n̄ in Fp. Then
    /// N·A = (B² − 3e·C̄)·C̄·n̄, and B, C and e are multiplied by N to match.
    #[inline(never)]
    fn decompress(self, f: &Stored<A, Compressed>, out: &mut Element<A>) {
        let (a, [b0, b1, c0, c1]) = (self.0, &f.numerator);
        let [u0, u1, n] = stage!(a, [Quadratic; 3], |s| {
            let (c0, c1, thrice) = (s.fp2(c0), s.fp2(c1), s.fp(&f.denominator).times(3));
            let [even, odd] = fp4_square([&s.fp2(b0), &s.fp2(b1)], false);
            [even.plus_scaled(c0, -thrice), odd.plus_scaled(c1, thrice), c0.square().minus(c1.times_xi(), c1)]
        });
        let Fraction { numerator: [v0, v1], denominator: norm } = stage!(a, Scaled<[Quadratic; 2]>, |s| {
            let (u0, u1, c0, c1) = (s.fp2(&u0), s.fp2(&u1), s.fp2(c0), s.fp2(c1));
            let numerator = [(u0 * c0).minus(u1, c1.times_xi()), (u1 * c0).minus(u0, c1)];
            Fraction { numerator, denominator: s.fp2(&n).norm() }
        });
        stage!(a, Scaled<Duodecic> => out, |s| {
            let (factor, norm) = (s.fp2(&n).conjugate(), s.fp(&norm));
            let (b0, b1, c0, c1) = (s.fp2(b0), s.fp2(b1), s.fp2(c0), s.fp2(c1));
            let (a0, a1) = (s.fp2(&v0) * factor, s.fp2(&v1) * factor);
            let numerator = [a0, b0.scale(norm), c0.scale(norm), a1, b1.scale(norm), c1.scale(norm)];
            Fraction { numerator, denominator: s.fp(&f.denominator) * norm }
        });
    }
}

impl<A: Arithmetic> Powers for Fractions<A> {
    type Power = Element<A>;

    #[inline(never)]
    fn square(self, f: &mut Element<A>) {
        let a = self.0;
        stage!(a, Scaled<Duodecic> => f, |s| {
            let e = s.fp(&f.denominator);
            Fraction { numerator: Thrice(e).square(s, &f.numerator), denominator: e.square() }
        });
    }

    fn accumulate(self, f: &mut Element<A>, g: &Element<A>, sign: i8) {
        f.denominator = self.thrice_product(&f.denominator, &g.denominator);
        Cyclotomic(self.0).accumulate(&mut f.numerator, &g.numerator, sign);
    }

    fn frobenius(self, f: &mut Element<A>, k: usize) {
        fp12::apply_frobenius(self.0, &mut f.numerator, k);
    }
}
