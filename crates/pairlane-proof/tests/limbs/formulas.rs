//! Every formula that runs on limbs, on a unit that has the format of a real one and computes nothing.

use pairlane_core::arithmetic::Arithmetic;
use pairlane_core::arithmetic::shape::{Base, Quadratic, Shape};
use pairlane_core::array::Array;
use pairlane_core::curve::{Bls12_381, Bn254, CurveParams, Twist};
use pairlane_core::engine::normalize::normalize_in_lanes;
use pairlane_core::engine::roots::raise_in_lanes;
use pairlane_core::fft::{self, Order};
use pairlane_core::field::{Element, ElementLanes};
use pairlane_core::group::{Field, ForSubgroupChecks, Group, Points, clear_cofactor, is_in_subgroup};
use pairlane_core::limb_lanes::bounded::Narrow;
use pairlane_core::limb_lanes::{Format, Layout, Layouts, LimbElements, LimbLanes, Limbs, Unit, Wide};
use pairlane_core::mask::Mask;
use pairlane_core::msm::affine::AffinePoints;
use pairlane_core::msm::sums::{Addition, Place};
use pairlane_core::params::Constants;
use std::collections::BTreeSet;

/// A unit whose lanes hold nothing. Its first lane is always zero and its second never, so that code which asks takes
/// its longest path.
#[derive(Clone, Copy)]
struct Idle<const IS_FLOAT: bool>;

type Vector = [u64; 2];

const NOTHING: Vector = [0; 2];

macro_rules! nothing {
    ($($name:ident($($argument:ty),*);)*) => {
        $(fn $name(self, $(_: $argument),*) -> Vector { NOTHING })*
    };
}

// SAFETY: the vector is two words.
unsafe impl<const IS_FLOAT: bool> Unit for Idle<IS_FLOAT> {
    type Vector = Vector;
    const WIDTH: usize = 2;
    const FORMAT: Format = if IS_FLOAT { Format::Float } else { Format::Integer };
    const SLOWDOWN: f32 = 1.0;
    const RNS_SLOWDOWN: f32 = 1.0;

    fn inline<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    fn prefetch(self, _: &u64) {}

    nothing! {
        splat(i64);
        add(Vector, Vector);
        sub(Vector, Vector);
        times(Vector, i64);
        minus_multiple(Vector, Vector, i64);
        quotient(Vector, i64);
        select(Mask, Vector, Vector);
        if_negative(Vector, i64);
        number(Vector, usize);
        word(Vector);
        or_shifted(Vector, Vector, i64);
    }

    fn split(self, _: Vector, _: usize) -> (Vector, Vector) {
        (NOTHING, NOTHING)
    }

    fn split_down(self, _: Vector, _: usize) -> (Vector, Vector) {
        (NOTHING, NOTHING)
    }

    fn are_zero(self, _: &[Vector]) -> Mask {
        Mask::from_lane_bytes(0xff)
    }

    fn load_rows<'a, R: Array<u64>>(self, _: impl Fn(usize) -> &'a [u64], _: &mut [Vector]) {}

    fn store_rows<R: Array<u64>>(self, _: &[Vector], _: impl FnMut(usize, R)) {}

    fn product<L: Layout<Unit = Self>>(self, a: &L::Limbs, _: &L::Limbs) -> Wide<L> {
        [*a; 2]
    }

    fn square<L: Layout<Unit = Self>>(self, a: &L::Limbs) -> Wide<L> {
        [*a; 2]
    }

    fn reduce<L: Layout<Unit = Self>, const K: usize>(self, sums: [&Wide<L>; K]) -> [L::Limbs; K] {
        sums.map(|sum| sum[0])
    }
}

fn points<T: Layouts, F: Field>(a: LimbLanes<T>) {
    let (points, affine) =
        (Points::<_, F>::new(a), a.imported::<[F; 2]>(&<[F; 2]>::from_fn(|_| Element::ZERO)));
    let mut point = points.projective(&affine, points.is_on_curve(&affine));
    points.double(&mut point);
    points.add(&mut { point }, &points.endomorphism(&point));
    ForSubgroupChecks::<_, F>::new(a).multiply_by_z(&mut point);
    points.negate(&mut point);
    is_in_subgroup(points, &clear_cofactor(points, &point));
    points.is_identity(&point);
    a.exported_lane::<[F; 2]>(&points.affine(&point), 0);

    let (lanes, infinity) = (AffinePoints::<_, F>::boxed(a), <[F; 2]>::from_fn(|_| Element::ZERO));
    let mut words = vec![0; 2 * lanes.point_words()];
    lanes.import(&|_| &infinity, 2, &mut words);
    let (plus, minus) = (Place::base(0, false), Place::base(1, true));
    lanes.adder().add(&words, &mut words.clone(), &mut [Addition::new(plus, minus, 0)]);
    lanes.export(&words, &[], &[minus], &mut [infinity]);
}

/// The bounds in a tile depend on the number of its layers, and on whether it skips the products by 1.
fn transforms<L: ElementLanes>(lanes: L) {
    let twiddles = [Element::ZERO; 512];
    for rows in (fft::FEWEST_LAYERS..usize::BITS)
        .flat_map(fft::Pass::all)
        .map(|pass| pass.rows)
        .collect::<BTreeSet<_>>()
    {
        let mut elements = vec![Element::ZERO; rows * L::WIDTH];
        for block in [0, 1] {
            fft::column_pass(lanes, &twiddles, block, &mut elements.chunks_mut(L::WIDTH).collect::<Vec<_>>());
        }
        fft::row_pass(lanes, &twiddles, 0, rows, &mut elements);
    }
    fft::scale_by_powers(lanes, &mut [Element::ZERO; 4], &Element::ONE, Some(&Element::ONE));
    fft::fold(lanes, &twiddles, &[Element::ZERO; 8], Order::Natural, &Element::ONE, &mut [Element::ZERO; 4]);
}

/// Runs every formula, and fails if that misses a stage in a module whose formulas limbs may run.
fn prove<T: Layouts>(unit: T::Unit) {
    let mut missed = crate::stages::missed_by(|| every_formula::<T>(unit));
    missed.retain(|site| ["::group::", "::msm::"].iter().any(|part| site.module.contains(part)));
    // The stage that rescales a point runs only on a D twist.
    let unreachable = usize::from(T::Curve::SPEC.twist == Twist::M);
    assert_eq!(missed.len(), unreachable, "the proof never ran {missed:?}");
}

fn every_formula<T: Layouts>(unit: T::Unit) {
    let a = LimbLanes::<T>::new(unit);
    points::<T, Base>(a);
    points::<T, Quadratic>(a);
    raise_in_lanes(LimbElements::<T::Base>::new(unit), &mut [Element::ZERO; 6]);
    assert!(normalize_in_lanes(
        LimbElements::<T::Base>::new(unit),
        &[[Element::ONE; 3]; 6],
        &mut [[Element::ONE; 2]; 6]
    ));
    transforms(LimbElements::<T::Order>::new(unit));
}

macro_rules! proofs {
    ($($test:ident: $curve:ty, $is_float:literal;)*) => {$(
        #[test]
        fn $test() {
            #[derive(Clone, Copy)]
            struct Fields;
            type U = Idle<$is_float>;
            const BASE: usize = U::FORMAT.limbs(<$curve>::SPEC.p().bits());
            const ORDER: usize = U::FORMAT.limbs(<$curve>::SPEC.r().bits());
            impl Layouts for Fields {
                type Curve = $curve;
                type Unit = U;
                type Base = Limbs<$curve, <$curve as CurveParams>::Base, U, BASE>;
                type Order = Limbs<$curve, <$curve as CurveParams>::Order, U, ORDER>;

                fn constants() -> &'static Constants<[Vector; BASE]> {
                    const { &Constants::filled([NOTHING; BASE]) }
                }
            }
            prove::<Fields>(Idle);
        }
    )*};
}

proofs! {
    bls12_381_on_integers: Bls12_381, false;
    bls12_381_on_doubles: Bls12_381, true;
    bn254_on_integers: Bn254, false;
    bn254_on_doubles: Bn254, true;
}

#[test]
#[should_panic = "a limb could overflow"]
fn a_formula_that_could_overflow_is_refused() {
    type L = Limbs<Bls12_381, <Bls12_381 as CurveParams>::Base, Idle<true>, 8>;
    Narrow::<L>::load(Idle, &[NOTHING; 8]).multiple(64);
}
