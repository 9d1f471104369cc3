//! The map of Shallue and van de Woestijne onto BN254, as in section 6.6.1 of RFC 9380 with Z = 1.

use crate::points::Number;
use pairlane_core::curve::{Bn254 as C, Fp};
use pairlane_core::engine::points;
use pairlane_core::group::Field;
use pairlane_core::group::point::Projective;

/// A point of the curve or of its twist for each element: the first of three x that has one.
pub fn svdw<F: Field>(us: &[Number<C, F>]) -> Vec<Projective<F, Fp<C>>> {
    let (g, one) = (|x: Number<C, F>| Number::<C, F>(points::y_squared::<C, F>(&x.0)), Number::one());
    let sixth = Number::small(6, 0).inverse();
    let (middle, last) = (Number::small(-3, 0) * sixth, Number::small(-8, 0) * sixth * g(one));
    let root = Number::roots(&[Number::small(-3, 0) * g(one)])[0].expect("Z was chosen so").with_sign(false);
    let point = |&u: &Number<C, F>| {
        let t = u * u * g(one);
        let inverse = (one - t * t).inverse();
        let (offset, third) = (u * (one - t) * inverse * root, (one + t) * (one + t) * inverse);
        let xs = [middle - offset, middle + offset, one + last * third * third];
        let with_root = |x| Some((x, Number::roots(&[g(x)])[0]?));
        let (x, y) = xs.into_iter().find_map(with_root).expect("the product of the three g(x) is a square");
        points::projective::<C, F>(&[x.0, y.with_sign(u.is_odd()).0])
    };
    us.iter().map(point).collect()
}
