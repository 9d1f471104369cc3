//! Fp2 arithmetic inside a stage. A pair of operands is itself an [`Operand`], and a pair of sums is a [`Sum`].

use crate::arithmetic::{Fp2Product, Linear, Operand, Sum, outline};
use crate::field::Fp2;
use crate::params::CurveParams;
use crate::{step, unrolled};
use core::ops::{Add, Mul, Neg, Sub};

/// Evaluates the body inline for vectors. On words it is hundreds of instructions, so it becomes a function that all
/// stages share. Both arguments are references, because the compiler would copy values.
macro_rules! shared {
    ($t:ty, $x:ident = $first:expr, $y:pat = $second:expr => $body:expr) => {
        if const { <$t>::MUST_INLINE } {
            let ($x, $y) = ($first, $second);
            step!($x, $body)
        } else {
            outline(
                $first,
                $second,
                #[inline(always)]
                |$x, $y| $body,
            )
        }
    };
}

/// A reference to `$factor` times the value behind `$a`. For a factor of 1 it is `$a` itself, with no copy.
macro_rules! multiple {
    ($a:expr, $factor:expr) => {
        [&($a).times($factor), $a][usize::from($factor == 1)]
    };
}

/// x·a + y·b, for small signed constants x and y, where y is not 0.
macro_rules! combination {
    ($x:expr, $a:ident, $y:expr, $b:ident) => {{
        let (x, y) = const { ($x.unsigned_abs(), ($y).unsigned_abs()) };
        match const { 3 * $x.signum() + ($y).signum() } {
            4 => multiple!($a, x).sum(multiple!($b, y)),
            2 => multiple!($a, x).difference(multiple!($b, y)),
            1 => $b.times(y),
            -1 => -$b.times(y),
            -2 => multiple!($b, y).difference(multiple!($a, x)),
            _ => -($a.times(x) + $b.times(y)),
        }
    }};
}

/// Implements an operator on two references, and derives its by-value forms from that.
macro_rules! operator {
    ($trait:ident::$method:ident for $bound:ident -> $output:ty, |$a:ident, $b:ident| $body:expr) => {
        impl<T: $bound> $trait for &Fp2<T> {
            type Output = $output;
            #[inline(always)]
            fn $method(self, other: Self) -> $output {
                shared!(T, $a = self, $b = other => $body)
            }
        }
        operator!($trait::$method for $bound -> $output, Fp2<T>);
        operator!($trait::$method for $bound -> $output, &Fp2<T>);
    };
    ($trait:ident::$method:ident for $bound:ident -> $output:ty, $other:ty) => {
        impl<T: $bound> $trait<$other> for Fp2<T> {
            type Output = $output;
            #[inline(always)]
            fn $method(self, other: $other) -> $output {
                <&Self as $trait>::$method(&self, &other)
            }
        }
    };
}

impl<T: Linear> Fp2<T> {
    const MINUS_BETA: u32 = T::Curve::SPEC.minus_beta;
    const XI: [i32; 2] = T::Curve::SPEC.xi;

    /// The conjugate, which is the image under x ↦ x^p.
    #[inline(always)]
    pub fn conjugate(self) -> Self {
        Self::new(self.re, -self.im)
    }

    /// `self` − a − b.
    #[inline(always)]
    pub fn minus_both(&self, a: &Self, b: &Self) -> Self {
        Self::new(minus_both(&self.re, &a.re, &b.re), minus_both(&self.im, &a.im, &b.im))
    }

    /// ξ·`self`. On words each part is a function of its own, because both together would not fit the registers.
    #[inline(always)]
    pub fn times_xi(&self) -> Self {
        let re = shared!(T, re = &self.re, im = &self.im => {
            combination!(Self::XI[0], re, -(Self::MINUS_BETA as i32) * Self::XI[1], im)
        });
        let im = shared!(T, re = &self.re, im = &self.im => combination!(Self::XI[0], im, Self::XI[1], re));
        Self::new(re, im)
    }
}

#[inline(always)]
fn minus_both<T: Linear>(x: &T, a: &T, b: &T) -> T {
    shared!(T, x = x, &(a, b) = &(a, b) => x.difference(a).difference(b))
}

impl<T: Operand> Fp2<T> {
    /// The product with an element of Fp.
    #[inline(always)]
    pub fn scale(self, factor: T) -> Fp2<T::Sum> {
        if const { T::HAS_FP2_UNIT } {
            return T::in_fp2_unit(Fp2Product::Scaled(&self, &factor));
        }
        step!(self, T::products([&self.re, &self.im], [&factor; 2]))
    }

    /// The square, with two products: (x + yu)² = (x + y)(x + βy) − (1 + β)xy + 2xy·u.
    #[inline(always)]
    pub fn squared(&self) -> Fp2<T::Sum> {
        if const { T::HAS_FP2_UNIT } {
            return T::in_fp2_unit(Fp2Product::Square(self));
        }
        shared!(T, a = self, () = &() => {
            let (sum, other) = (a.re.add_for_product(&a.im, 1), a.re.difference(multiple!(&a.im, Self::MINUS_BETA)));
            if Self::MINUS_BETA == 1 {
                T::products([&sum, &a.re.add_for_product(&a.re, 1)], [&other, &a.im])
            } else {
                let Fp2 { re, im: cross } = &T::products([&sum, &a.re], [&other, &a.im]);
                Fp2::new(re.sum(multiple!(cross, Self::MINUS_BETA - 1)), cross.times(2))
            }
        })
    }

    /// [`Operand::add_for_product`] in Fp2. `DEPTH` counts the unreduced additions in Fp2 from this one up to the
    /// product.
    #[inline(always)]
    pub fn sum_for_product<const DEPTH: usize>(&self, other: &Self) -> Self {
        shared!(T, a = self, b = other => {
            Self::new(a.re.add_for_product(&b.re, DEPTH + 1), a.im.add_for_product(&b.im, DEPTH + 1))
        })
    }

    /// Two sums of products Σ a·b, with three multiplications in Fp for each product.
    ///
    /// For vectors this beats four multiplications where factors recur, since the additions of their parts are then
    /// shared. The two sums are computed side by side, to hide latency.
    ///
    /// With k = (a₀ + βa₁)·b₁, a product is k + a₀·(b₀ − b₁) + (k + a₁·(b₀ − βb₁))·u. Both parts of the result start
    /// from the sum of all k and only add products to it, so no two sums are ever added.
    #[inline(always)]
    pub fn dots<const TERMS: usize>(terms: [[(&Self, &Self); TERMS]; 2]) -> [Fp2<T::Sum>; 2] {
        let (mut first, mut second) = (Self::common_term(terms[0][0]), Self::common_term(terms[1][0]));
        unrolled!(i in 0..TERMS - 1, at most 6 => {
            Self::add_common_term(&mut first, terms[0][i + 1]);
            Self::add_common_term(&mut second, terms[1][i + 1]);
        });
        let (mut first, mut second) = (Fp2::new(first, first), Fp2::new(second, second));
        unrolled!(i in 0..TERMS, at most 6 => {
            Self::add_own_terms(&mut first, terms[0][i]);
            Self::add_own_terms(&mut second, terms[1][i]);
        });
        [first, second]
    }

    /// a·b with the three multiplications of [`Self::dots`].
    #[inline(always)]
    pub fn dot(a: &Self, b: &Self) -> Fp2<T::Sum> {
        let common = Self::common_term((a, b));
        let mut product = Fp2::new(common, common);
        Self::add_own_terms(&mut product, (a, b));
        product
    }

    /// k = (a₀ + βa₁)·b₁, which both parts of a·b contain.
    #[inline(always)]
    fn common_term((a, b): (&Self, &Self)) -> T::Sum {
        step!(a, (a.re - a.im.times(Self::MINUS_BETA)) * b.im)
    }

    #[inline(always)]
    fn add_common_term(sum: &mut T::Sum, (a, b): (&Self, &Self)) {
        step!(a, *sum = sum.plus(a.re - a.im.times(Self::MINUS_BETA), b.im));
    }

    /// Adds what a·b has beyond k to each part of `sum`.
    #[inline(always)]
    fn add_own_terms(sum: &mut Fp2<T::Sum>, (a, b): (&Self, &Self)) {
        step!(a, {
            let [first, second] = Self::own_factors(b);
            sum.re = sum.re.plus(a.re, first);
            sum.im = sum.im.plus(a.im, second);
        });
    }

    /// What a₀ and a₁ are multiplied by, in the terms of a·b beyond k.
    #[inline(always)]
    fn own_factors(b: &Self) -> [T; 2] {
        [b.re - b.im, b.re + b.im.times(Self::MINUS_BETA)]
    }

    /// The product with the conjugate, which lies in Fp.
    #[inline(always)]
    pub fn norm(self) -> T::Sum {
        self.re.square().plus(self.im.times(Self::MINUS_BETA), self.im)
    }
}

operator!(Add::add for Linear -> Fp2<T>, |a, b| Fp2::new(a.re.sum(&b.re), a.im.sum(&b.im)));
operator!(Sub::sub for Linear -> Fp2<T>, |a, b| Fp2::new(a.re.difference(&b.re), a.im.difference(&b.im)));
operator!(Mul::mul for Operand -> Fp2<T::Sum>, |a, b| {
    let minus_beta = Fp2::<T>::MINUS_BETA;
    if const { T::HAS_FP2_UNIT } {
        T::in_fp2_unit(Fp2Product::General(a, b))
    } else if const { T::HAS_CHEAP_PRODUCTS } {
        Fp2::new((a.re * b.re).minus(a.im.times(minus_beta), b.im), (a.re * b.im).plus(a.im, b.re))
    } else if const { T::HAS_LOOSE_FACTORS } {
        let (common, [first, second]) = (Fp2::common_term((a, b)), &Fp2::own_factors(b));
        let own = T::products([&a.re, &a.im], [first, second]);
        Fp2::new(own.re + common, own.im + common)
    } else {
        let all = a.re.add_for_product(&a.im, 1).product(&b.re.add_for_product(&b.im, 1));
        let Fp2 { re: reals, im: imaginaries } = &T::products([&a.re, &a.im], [&b.re, &b.im]);
        Fp2::new(reals.difference(multiple!(imaginaries, minus_beta)), minus_both(&all, reals, imaginaries))
    }
});

impl<T: Linear> Neg for Fp2<T> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        shared!(T, a = &self, () = &() => Self::new(-a.re, -a.im))
    }
}

impl<T: Linear> Linear for Fp2<T> {
    type Curve = T::Curve;
    const HAS_CHEAP_PRODUCTS: bool = T::HAS_CHEAP_PRODUCTS;
    const MUST_INLINE: bool = T::MUST_INLINE;

    #[inline(always)]
    fn step<R>(&self, body: impl FnOnce() -> R) -> R {
        self.re.step(body)
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        match factor {
            2 => shared!(T, a = &self, () = &() => Self::new(a.re.times(2), a.im.times(2))),
            3 => shared!(T, a = &self, () = &() => Self::new(a.re.times(3), a.im.times(3))),
            _ => shared!(T, a = &self, &k = &factor => Self::new(a.re.times(k), a.im.times(k))),
        }
    }
}

impl<T: Operand> Operand for Fp2<T> {
    type Sum = Fp2<T::Sum>;

    #[inline(always)]
    fn square(self) -> Fp2<T::Sum> {
        self.squared()
    }
}

impl<S: Sum> Fp2<S> {
    /// `OWN`·`self` + `OTHER`·a.
    #[inline(always)]
    pub fn combined<const OWN: u32, const OTHER: i32>(&self, a: &Fp2<S::Operand>) -> Self {
        shared!(S, sum = self, a = a => {
            Self::new(sum.re.times(OWN).plus_multiple(a.re, OTHER), sum.im.times(OWN).plus_multiple(a.im, OTHER))
        })
    }

    /// `self` + a·`factor`, for a factor in Fp.
    #[inline(always)]
    pub fn plus_scaled(self, a: Fp2<S::Operand>, factor: S::Operand) -> Self {
        if const { !S::HAS_CHEAP_PRODUCTS } {
            return self + a.scale(factor);
        }
        step!(self, Self::new(self.re.plus(a.re, factor), self.im.plus(a.im, factor)))
    }
}

impl<S: Sum> Sum for Fp2<S> {
    type Operand = Fp2<S::Operand>;

    #[inline(always)]
    fn plus(self, a: Self::Operand, b: Self::Operand) -> Self {
        if const { !S::HAS_CHEAP_PRODUCTS } {
            return self + a * b;
        }
        step!(self, {
            let re = self.re.plus(a.re, b.re).minus(a.im.times(Self::MINUS_BETA), b.im);
            Self::new(re, self.im.plus(a.re, b.im).plus(a.im, b.re))
        })
    }

    #[inline(always)]
    fn minus(self, a: Self::Operand, b: Self::Operand) -> Self {
        if const { !S::HAS_CHEAP_PRODUCTS } {
            return self - a * b;
        }
        step!(self, {
            let re = self.re.minus(a.re, b.re).plus(a.im.times(Self::MINUS_BETA), b.im);
            Self::new(re, self.im.minus(a.re, b.im).minus(a.im, b.re))
        })
    }

    #[inline(always)]
    fn plus_square(self, a: Self::Operand) -> Self {
        if const { !S::HAS_CHEAP_PRODUCTS } {
            return self + a.square();
        }
        if Self::MINUS_BETA != 1 {
            return self.plus(a, a);
        }
        step!(self, Self::new(self.re.plus(a.re + a.im, a.re - a.im), self.im.plus(a.re.times(2), a.im)))
    }

    #[inline(always)]
    fn plus_multiple(self, a: Self::Operand, factor: i32) -> Self {
        Self::new(self.re.plus_multiple(a.re, factor), self.im.plus_multiple(a.im, factor))
    }
}
