//! From projective to affine, for many points at the price of one inversion.

use super::Number;
use pairlane_core::curve::{Curve, Fp};
use pairlane_core::engine::with_words;
use pairlane_core::group::point::{Affine, Projective};
use pairlane_core::group::{Field, Points};

/// Infinity has Z = 0, whose inverse is taken as 0, and so becomes (0, 0).
pub fn affine_all<C: Curve, F: Field>(points: &[Projective<F, Fp<C>>]) -> Vec<Affine<F, Fp<C>>> {
    let denominator = |[_, _, z]: &Projective<F, Fp<C>>| {
        Number::<C, F>(with_words!(|a| Points::<_, F>::new(a).rescaled(z)))
    };
    let mut factors: Vec<_> = points.iter().map(denominator).collect();
    Number::invert_all(&mut factors);
    points.iter().zip(factors).map(|(&[x, y, _], factor)| [x, y].map(|c| (Number(c) * factor).0)).collect()
}
