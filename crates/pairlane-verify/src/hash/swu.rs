//! The simplified map of Shallue, van de Woestijne and Ulas onto a curve that is isogenous to BLS12-381, as in
//! sections 6.6.3 and 8.8 of RFC 9380.

use super::isogeny::Isogeny;
use crate::points::Number;
use pairlane_core::arithmetic::shape::{Base, Quadratic};
use pairlane_core::constant::Int;
use pairlane_core::curve::{Bls12_381 as C, Fp};
use pairlane_core::engine::roots::raise;
use pairlane_core::field::Element;
use pairlane_core::field::sqrt::MAX_ROOTS;
use pairlane_core::group::Field;
use pairlane_core::group::point::Projective;
use pairlane_core::tower::Fp2;
use std::sync::LazyLock;

/// The curve y² = x³ + ax + b, a non-square Z, and the way from there to BLS12-381.
pub struct Swu<F: Field> {
    a: Number<C, F>,
    b: Number<C, F>,
    z: Number<C, F>,
    /// −b/a.
    ratio: Number<C, F>,
    /// A square root of minus the norm of Z.
    correction: Fp<C>,
    isogeny: Isogeny<C, F>,
}

/// Fp or Fp2.
pub trait HasSwu: Field {
    fn swu() -> &'static Swu<Self>;

    /// Replaces each square by a root, given a root of its norm.
    fn finish_roots(squares: &mut [Self::Of<Fp<C>>], roots_of_norms: &mut [Fp<C>]);
}

impl HasSwu for Base {
    fn swu() -> &'static Swu<Self> {
        const A: &str =
            "144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac98936f8da0e0f97f5cf428082d584c1d";
        const B: &str = "12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0";
        /// The square root of the RFC's `x_den`.
        const KERNEL: [&str; 6] = [
            "133341fb0962a34cb0504a9c4fada0a5090d38679b4c040d5d1c3afb023a3409fcc0815fea66d8b02bbef9c8b5a66e07",
            "0264908af037bcede00d054cf5d4775e83eb6cf63c76b969f8ed174fb59fcff78d201f46f6cfc4ed6552e59ce75177b0",
            "1335c502c1f54c49aceea65e87fd7203ba0f626f305fc0cfd606a5dae9f3c8e81a4b3b69600129fabd307c69bf319d39",
            "094440f65f408a6e930e16e3e92dd17bf60d6e9679a8d3d58593de55ac23703042d609537eb3549aac234d896ca82944",
            "04afe09d5cf4956a23b6b71f59d2b3407b415a774b7be81bbb6fa99cbc798e0ac98ba725a5bc328016b1c268b4766e85",
            "1",
        ];
        static SWU: LazyLock<Swu<Base>> = LazyLock::new(|| {
            let number = |hex| Number(Element::from_integer(Int::from_hex(hex)));
            Swu::new(number(A), number(B), Number::small(11, 0), KERNEL.map(number).into(), 11)
        });
        &SWU
    }

    fn finish_roots(squares: &mut [Fp<C>], roots_of_norms: &mut [Fp<C>]) {
        squares.copy_from_slice(roots_of_norms);
    }
}

impl HasSwu for Quadratic {
    fn swu() -> &'static Swu<Self> {
        static SWU: LazyLock<Swu<Quadratic>> = LazyLock::new(|| {
            let small = Number::small;
            Swu::new(small(0, 240), small(1012, 1012), small(-2, -1), vec![small(6, -6), small(1, 0)], -3)
        });
        &SWU
    }

    fn finish_roots(squares: &mut [Fp2<Fp<C>>], roots_of_norms: &mut [Fp<C>]) {
        Fp2::sqrt_from_norms(squares, roots_of_norms, &raise::<C>);
    }
}

impl<F: Field> Swu<F> {
    fn new(a: Number<C, F>, b: Number<C, F>, z: Number<C, F>, kernel: Vec<Number<C, F>>, scale: i64) -> Self {
        let correction = Number::<C, Base>::roots(&[Number(-z.norm())])[0].expect("Z is no square").0;
        Self { a, b, z, ratio: -b * a.inverse(), correction, isogeny: Isogeny::new(a, b, kernel, scale) }
    }
}

/// A point of BLS12-381 or of its twist for each element.
pub fn swu<F: HasSwu>(elements: &[Number<C, F>]) -> Vec<Projective<F, Fp<C>>> {
    elements.chunks(MAX_ROOTS).flat_map(block).collect()
}

/// With t = Zu², the candidates are x = (−b/a)·(1 + 1/(t² + t)) and tx. Since g(tx) = Z·g(x)·(tu)², exactly one
/// has a point, and one power of the norm of g(x) tells which and starts its root.
fn block<F: HasSwu>(us: &[Number<C, F>]) -> Vec<Projective<F, Fp<C>>> {
    let Swu { a, b, z, ratio, correction, ref isogeny } = *F::swu();
    let ts: Vec<_> = us.iter().map(|&u| z * u * u).collect();
    let mut xs: Vec<_> = ts.iter().map(|&t| t * t + t).collect();
    Number::invert_all(&mut xs);
    for x in &mut xs {
        *x = if *x == Number::zero() { -ratio * z.inverse() } else { ratio * (Number::one() + *x) };
    }
    let mut ys: Vec<_> = xs.iter().map(|&x| ((x * x + a) * x + b).0).collect();
    let mut roots: Vec<_> = ys.iter().map(|&square| Number::<C, F>(square).norm()).collect();
    let is_first = Element::sqrt_all(&mut roots, &raise::<C>).map(|exists| exists.reveal());
    for i in (0..us.len()).filter(|&i| !is_first[i]) {
        (ys[i], roots[i]) = ((Number(ys[i]) * z).0, roots[i] * correction);
    }
    F::finish_roots(&mut ys, &mut roots);
    let point = |i: usize| {
        let (x, y) =
            if is_first[i] { (xs[i], Number(ys[i])) } else { (ts[i] * xs[i], Number(ys[i]) * ts[i] * us[i]) };
        isogeny.image(x, y.with_sign(us[i].is_odd()))
    };
    (0..us.len()).map(point).collect()
}
