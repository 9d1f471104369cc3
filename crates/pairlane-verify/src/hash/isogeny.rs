//! An isogeny of odd degree from its kernel, by the formulas of Vélu and Kohel.

use crate::points::Number;
use pairlane_core::curve::{Curve, Fp};
use pairlane_core::group::Field;
use pairlane_core::group::point::Projective;

/// Coefficients, the constant first.
type Polynomial<C, F> = Vec<Number<C, F>>;

/// (x, y) ↦ (X/s², y·X′/s³), where X = N/D², and the roots of the monic D are the x of the kernel's points.
pub struct Isogeny<C: Curve, F: Field> {
    numerator: Polynomial<C, F>,
    kernel: Polynomial<C, F>,
    scale: Number<C, F>,
}

impl<C: Curve, F: Field> Isogeny<C, F> {
    /// On y² = g(x) = x³ + ax + b, with degree ℓ and a sum σ of the roots of D:
    /// N = (ℓx − 2σ)·D² − 2g′·D′D + 4g·(D′² − D″D).
    pub fn new(a: Number<C, F>, b: Number<C, F>, kernel: Polynomial<C, F>, scale: i64) -> Self {
        let small = |x| Number::small(x, 0);
        let (g, d, roots) = ([b, a, small(0), small(1)], &kernel[..], kernel.len() - 1);
        let (slope, first) = (derivative(&g), derivative(d));
        let terms: [[&[_]; 4]; 4] = [
            [&[small(1)], &[small(2) * d[roots - 1], small(2 * roots as i64 + 1)], d, d],
            [&[small(-2)], &slope, &first, d],
            [&[small(4)], &g, &first, &first],
            [&[small(-4)], &g, &derivative(&first), d],
        ];
        let mut numerator = vec![small(0); 2 * roots + 2];
        for factors in terms {
            let term = factors.iter().fold(vec![small(1)], |all, factor| product(&all, factor));
            numerator.iter_mut().zip(term).for_each(|(sum, coefficient)| *sum = *sum + coefficient);
        }
        Self { numerator, kernel, scale: small(scale) }
    }

    /// A point of the kernel has D = 0, and so goes to infinity.
    pub fn image(&self, x: Number<C, F>, y: Number<C, F>) -> Projective<F, Fp<C>> {
        let ([n, n_slope], [d, d_slope]) = (evaluate(&self.numerator, x), evaluate(&self.kernel, x));
        let z = self.scale * d;
        [(n * z).0, (y * (n_slope * d - (n + n) * d_slope)).0, (z * z * z).0]
    }
}

fn derivative<C: Curve, F: Field>(f: &[Number<C, F>]) -> Polynomial<C, F> {
    (1..).zip(&f[1..]).map(|(power, &coefficient)| Number::small(power, 0) * coefficient).collect()
}

fn product<C: Curve, F: Field>(f: &[Number<C, F>], g: &[Number<C, F>]) -> Polynomial<C, F> {
    let mut product = vec![Number::zero(); f.len() + g.len()];
    for (i, &x) in f.iter().enumerate() {
        product[i..].iter_mut().zip(g).for_each(|(sum, &y)| *sum = *sum + x * y);
    }
    product
}

/// The value and the derivative of a monic polynomial that is not constant, by Horner's rule.
fn evaluate<C: Curve, F: Field>(f: &[Number<C, F>], x: Number<C, F>) -> [Number<C, F>; 2] {
    let (&second, rest) = f[..f.len() - 1].split_last().expect("it is not constant");
    rest.iter()
        .rfold([x + second, Number::one()], |[value, slope], &next| [value * x + next, slope * x + value])
}
