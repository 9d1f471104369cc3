//! The two curves, for jobs that run on either.

use crate::points::Point;
use pairlane::Team;
use pairlane::define::Wrapper;
use pairlane_core::parallel::Held;
use std::sync::{Arc, LazyLock};

/// [`Bls12_381`] or [`Bn254`]. Only this crate implements it.
pub trait Curve: sealed::Pairings<Self::G1, Self::G2> + Copy + Send + Sync + 'static {
    /// The name that the command has for it.
    const NAME: &str;
    /// Its `G1Affine`.
    type G1: Point;
    /// Its `G2Affine`.
    type G2: Point<Scalar = <Self::G1 as Point>::Scalar>;
}

pub mod sealed {
    use pairlane::Team;

    /// Each curve implements these here, so that they are compiled once.
    pub trait Pairings<G1, G2> {
        /// A point of G2, fresh or prepared.
        type Second: Clone + Send + Sync + 'static;
        type Gt: Copy + Default + PartialEq + Send + Sync + 'static;

        fn fresh(q: &G2) -> Self::Second;
        fn prepared(q: &G2) -> Self::Second;
        fn prepared_generator() -> Self::Second;
        fn product(team: &mut Team, pairs: &[(G1, Self::Second)]) -> Self::Gt;

        fn product_is_one(team: &mut Team, pairs: &[(G1, Self::Second)]) -> bool {
            Self::product(team, pairs) == Self::Gt::default()
        }
    }
}

pub(crate) type Scalar<C> = <<C as Curve>::G1 as Point>::Scalar;
pub(crate) type Second<C> = <C as sealed::Pairings<<C as Curve>::G1, <C as Curve>::G2>>::Second;
pub(crate) type Pair<C> = (<C as Curve>::G1, Second<C>);

/// Raises each pairing to its weight, through its point of G1.
pub(crate) fn weighted<P: Point, Q>(pairs: impl Iterator<Item = (P, Q, u64)>) -> Vec<(P, Q)> {
    let (terms, seconds): (Vec<_>, Vec<_>) = pairs.map(|(p, q, weight)| ((p, weight.into()), q)).unzip();
    P::sums(&terms.chunks(1).collect::<Vec<_>>()).into_iter().zip(seconds).collect()
}

macro_rules! curve {
    ($type:ident, $module:ident, $name:literal) => {
        #[doc = concat!("The curve of [`pairlane::", stringify!($module), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type {}

        impl Curve for $type {
            const NAME: &str = $name;
            type G1 = pairlane::$module::G1Affine;
            type G2 = pairlane::$module::G2Affine;
        }

        impl sealed::Pairings<pairlane::$module::G1Affine, pairlane::$module::G2Affine> for $type {
            type Second = Held<pairlane_core::curve::$type>;
            type Gt = pairlane::$module::Gt;

            fn fresh(q: &pairlane::$module::G2Affine) -> Self::Second {
                Held::Fresh(*q.inner())
            }

            fn prepared(q: &pairlane::$module::G2Affine) -> Self::Second {
                Held::Prepared(Arc::new(pairlane::$module::G2Prepared::from(q)))
            }

            fn prepared_generator() -> Self::Second {
                static GENERATOR: LazyLock<Second<$type>> =
                    LazyLock::new(|| $type::prepared(&pairlane::$module::G2Affine::generator()));
                GENERATOR.clone()
            }

            fn product(team: &mut Team, pairs: &[Pair<Self>]) -> Self::Gt {
                team.multi_pairing(pairs)
            }
        }
    };
}

curve!(Bls12_381, bls12_381, "bls12-381");
curve!(Bn254, bn254, "bn254");
