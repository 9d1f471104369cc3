//! The generators of a curve: the standard ones, or else the first that a search finds. The time is not constant.

use super::points;
use crate::curve::{Curve, Fp};
use crate::field::sqrt::power;
use crate::field::{Element, Modulus};
use crate::group::point::Affine;
use crate::group::{Field, Points, clear_cofactor};

/// The search tries x = 1, 2, …, takes the y whose real part is below p/2, and clears the cofactor.
/// Users store multiples of the result, so that rule never changes.
pub fn generator<C: Curve, F: Field>() -> Affine<F, Fp<C>> {
    if const { C::SPEC.generators.is_some() } {
        return *F::generator(C::derived());
    }
    let candidate = |x: u64| {
        let x = F::from_fn(|i| Element::from_word(if i == 0 { x } else { 0 }));
        let point = points::projective::<C, F>(&[x, smaller_root::<C, F>(&points::y_squared::<C, F>(&x))?]);
        let point = points::affine::<C, F>(&with_words!(|a| clear_cofactor(Points::<_, F>::new(a), &point)));
        (!points::is_infinity::<C, F>(&point).reveal()).then_some(point)
    };
    (1..).find_map(candidate).expect("about half of all x have a point")
}

/// In Fp2 the square must lie outside Fp, as x³ + b′ does for an x in Fp.
fn smaller_root<C: Curve, F: Field>(square: &F::Of<Fp<C>>) -> Option<F::Of<Fp<C>>> {
    let (minus_beta, two) = (Element::from_word(C::SPEC.minus_beta.into()), Element::from_word(2));
    let root = |x| smaller_root_in_fp(x, -minus_beta);
    let parts = match *F::flat(square) {
        // If (x + yu)² = a + bu and n² is its norm, then x² is one of (a ± n)/2.
        [a, b] => {
            let n = root(a * a + minus_beta * b * b)?;
            let x = [a + n, a - n].into_iter().find_map(|sum| root(sum * two.invert()))?;
            [x, b * (two * x).invert()]
        }
        _ => [root(F::flat(square)[0])?; 2],
    };
    Some(F::from_fn(|i| parts[i]))
}

/// The method of Tonelli and Shanks, for p = 2^s·q + 1 with q odd.
fn smaller_root_in_fp<M: Modulus>(x: Element<M>, non_square: Element<M>) -> Option<Element<M>> {
    let s = (1..).find(|&bit| M::RING.modulus.bit(bit)).expect("p is above 1");
    let half_q = (0..=s).fold(M::RING.modulus, |rest, _| rest.div_rem_word(2).0);
    let to_half_q = |x| power(&x, &half_q, |x| *x = *x * *x, |x, y| *x = *x * *y);
    let (almost, other) = (to_half_q(x), to_half_q(non_square));

    // root² = x·error, and each round halves the order of the error.
    let (mut root, mut error, mut unity) = (almost * x, almost * almost * x, other * other * non_square);
    for squarings in (0..s - 1).rev() {
        if !((0..squarings).fold(error, |power, _| power * power) - Element::ONE).is_zero().reveal() {
            (root, error) = (root * unity, error * unity * unity);
        }
        unity = unity * unity;
    }
    let smaller = Element::select(Element::<M>::exceeds_half(&root.integer()), &-root, &root);
    (root * root - x).is_zero().reveal().then_some(smaller)
}
