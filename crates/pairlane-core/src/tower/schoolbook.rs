//! Fp12 products with the fewest additions, for arithmetics whose products are cheap.

use super::{Fp2, Fp12};
use crate::arithmetic::{Linear, Operand, Stage, Sum};
use crate::unrolled;

type Sums<S> = Fp2<<<S as Stage>::Operand as Operand>::Sum>;

/// f·Σ gᵢ·w^(`powers[i]`).
#[inline(always)]
pub(super) fn product<S: Stage, const TERMS: usize>(
    s: S,
    f: &Fp12<S::Fp>,
    g: [&Fp2<S::Fp>; TERMS],
    powers: [usize; TERMS],
) -> [Sums<S>; 6] {
    let mut terms = [[(s.fp2(&f[0]), s.fp2(g[0])); TERMS]; 6];
    unrolled!(k in 0..6, at most 6 => {
        unrolled!(i in 0..TERMS, at most 6 => { terms[k][i] = factors(s, f, g[i], powers[i], k); });
    });
    let [h0, h1] = Fp2::dots([terms[0], terms[1]]);
    let [h2, h3] = Fp2::dots([terms[2], terms[3]]);
    let [h4, h5] = Fp2::dots([terms[4], terms[5]]);
    [h0, h1, h2, h3, h4, h5]
}

/// The two factors by which g·w^`power` contributes to w^k.
#[inline(always)]
fn factors<S: Stage>(
    s: S,
    f: &Fp12<S::Fp>,
    g: &Fp2<S::Fp>,
    power: usize,
    k: usize,
) -> (Fp2<S::Operand>, Fp2<S::Operand>) {
    if power <= k {
        (s.fp2(&f[k - power]), s.fp2(g))
    } else {
        (s.fp2(&f[k + 6 - power]), s.fp2(g).times_xi())
    }
}

/// f².
#[inline(always)]
pub(super) fn square<S: Stage>(s: S, f: &Fp12<S::Fp>) -> [Sums<S>; 6] {
    let (f0, f1, f2, f3, f4, f5) =
        (s.fp2(&f[0]), s.fp2(&f[1]), s.fp2(&f[2]), s.fp2(&f[3]), s.fp2(&f[4]), s.fp2(&f[5]));
    let (d0, d1, d2, d3, d4) = (f0.times(2), f1.times(2), f2.times(2), f3.times(2), f4.times(2));
    let (x3, x4, x5) = (f3.times_xi(), f4.times_xi(), f5.times_xi());
    let [h0, h1] = Fp2::dots([[(d1, x5), (d2, x4), (f3, x3)], [(d0, f1), (d2, x5), (d3, x4)]]);
    let h0 = h0.plus_square(f0);
    let [h2, h3] = Fp2::dots([[(d0, f2), (d3, x5), (f4, x4)], [(d0, f3), (d1, f2), (d4, x5)]]);
    let h2 = h2.plus_square(f1);
    let [h4, h5] = Fp2::dots([[(d0, f4), (d1, f3), (f5, x5)], [(d0, f5), (d1, f4), (d2, f3)]]);
    [h0, h1, h2, h3, h4.plus_square(f2), h5]
}
