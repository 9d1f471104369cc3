//! From uniform bytes to the subgroup, for many points at once.

pub use super::svdw::svdw;
pub use super::swu::swu;

use crate::points::{Number, affine_all};
use pairlane_core::arithmetic::{Arithmetic, Batching};
use pairlane_core::curve::{Curve, Fp};
use pairlane_core::engine::with_arithmetic;
use pairlane_core::field::Element;
use pairlane_core::group::point::{Affine, Projective};
use pairlane_core::group::{Field, Group, Points, clear_cofactor};

/// Takes each field element to some point of the curve.
type Map<C, F> = fn(&[Number<C, F>]) -> Vec<Projective<F, Fp<C>>>;

/// Maps [`numbers`], adds each `addends` in a row, and clears the cofactor.
pub fn to_subgroup<C: Curve, F: Field>(
    bytes: &[u8],
    length: usize,
    addends: usize,
    map: Map<C, F>,
) -> Vec<Affine<F, Fp<C>>> {
    let points = map(&numbers(bytes, length));
    let (sums, mut cleared) = (points.chunks(addends).collect::<Vec<_>>(), Vec::new());
    with_arithmetic!(|a| clear_all::<_, F>(a, &sums, &mut cleared));
    affine_all::<C, F>(&cleared)
}

/// Field elements whose parts have `length` bytes.
pub fn numbers<C: Curve, F: Field>(bytes: &[u8], length: usize) -> Vec<Number<C, F>> {
    let number =
        |bytes: &[u8]| Number(F::from_fn(|i| Element::reduce_be_bytes(&bytes[i * length..][..length])));
    bytes.chunks(F::LEN * length).map(number).collect()
}

type Canonical<A, F> = Projective<F, Fp<<A as Arithmetic>::Curve>>;

fn clear_all<A: Arithmetic, F: Field>(a: A, sums: &[&[Canonical<A, F>]], out: &mut Vec<Canonical<A, F>>) {
    let (in_lanes, rest) = sums.split_at(Batching::of::<A>().worth_lanes(sums.len()));
    clear_with::<_, F>(a.batch(), in_lanes, out);
    clear_with::<_, F>(a, rest, out);
}

#[inline(never)]
fn clear_with<A: Arithmetic, F: Field>(a: A, sums: &[&[Canonical<A, F>]], out: &mut Vec<Canonical<A, F>>) {
    let group = Points::<A, F>::new(a);
    for sums in sums.chunks(A::WIDTH) {
        let addend = |i: usize| a.gathered::<[F; 3]>(|lane| sums[lane.min(sums.len() - 1)][i]);
        let mut sum = addend(0);
        (1..sums[0].len()).for_each(|i| group.add(&mut sum, &addend(i)));
        let cleared = clear_cofactor(group, &sum);
        out.extend((0..sums.len()).map(|lane| a.exported_lane::<[F; 3]>(&cleared, lane)));
    }
}
