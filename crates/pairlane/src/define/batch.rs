//! Batches, and what a [`Team`](crate::Team) needs of a curve.

#[doc(hidden)]
#[macro_export]
macro_rules! __batches {
    () => {
        use pairlane_core::parallel::{HasLines, Held};
        use $crate::define::{Arc, Vec};
        use $crate::{BatchError, Encoding, Team};

        /// The pairing of each pair, on the calling thread. Where that is faster, one runs in each vector lane.
        pub fn pairings(pairs: &[(G1Affine, G2Affine)]) -> Vec<Gt> {
            let mut values = Vec::with_capacity(pairs.len());
            engine::batch::pairings::<C>(&mut pairs.iter().map(|(p, q)| (p.0, q.0)), &mut |f| values.push(Gt(f)));
            values
        }

        impl HasLines<C> for G2Prepared {
            fn prepared(&self) -> &engine::pairing::Prepared<C> {
                &self.0
            }
        }

        $crate::define::batches!(@decode G1Affine, Base);
        $crate::define::batches!(@decode G2Affine, Quadratic);
        $crate::define::batches!(@pairs G2Affine, |q| Held::Fresh(q.0), q.0);
        $crate::define::batches!(@pairs Arc<G2Prepared>, |q| Held::Prepared(q.clone()), *q.0.point());
        $crate::define::batches!(@pairs #[doc(hidden)] Held<C>, |q| q.clone(), *q.point());
    };

    (@decode $point:ident, $field:ident) => {
        impl $point {
            /// Decodes each item, and checks each by itself for length, range, curve and subgroup. Several run at
            /// once, one in each vector lane.
            pub fn decode_batch(encoding: Encoding, items: &[impl AsRef<[u8]>]) -> Result<Vec<Self>, BatchError> {
                Self::decode_all(encoding, &mut items.iter().map(AsRef::as_ref))
            }

            fn decode_all(encoding: Encoding, items: &mut dyn ExactSizeIterator<Item = &[u8]>) -> Result<Vec<Self>, BatchError> {
                let mut points = Vec::with_capacity(items.len());
                $crate::define::format_of(encoding, FORMATS)?.decode_all::<C, $field>(items, &mut |block| points.extend(block.iter().copied().map(Self)))?;
                Ok(points)
            }
        }

        impl $crate::AffinePoint for $point {}

        impl $crate::define::sealed::Decoding for $point {
            fn decode_on(team: &mut Team, encoding: Encoding, items: &mut dyn ExactSizeIterator<Item = &[u8]>) -> Result<Vec<Self>, BatchError> {
                let mut points = Vec::with_capacity(items.len());
                team.internal().decode_all::<C, $field>($crate::define::format_of(encoding, FORMATS)?, items, &mut |block| points.extend(block.iter().copied().map(Self)))?;
                Ok(points)
            }
        }
    };

    (@pairs $(#[$hidden:meta])? $second:ty, |$q:ident| $held:expr, $point:expr) => {
        $(#[$hidden])?
        impl $crate::PairsWith<$second> for G1Affine {
            type Gt = Gt;
        }

        impl $crate::define::sealed::Pairing<$second> for G1Affine {
            type Curve = C;
            type Output = Gt;

            fn arguments(&self, $q: &$second) -> engine::batch::Arguments<C> {
                (self.0, $point)
            }

            fn output(value: Fp12<Fp>) -> Gt {
                Gt(value)
            }

            fn product_on(team: &mut Team, pairs: &mut dyn ExactSizeIterator<Item = (&Self, &$second)>) -> Gt {
                Gt(team.internal().product::<C>(&mut pairs.map(|(p, $q)| (p.0, $held))))
            }

            fn batch_on(team: &mut Team, pairs: &[(Self, $second)], exact: bool) -> Vec<Gt> {
                let mut values = Vec::with_capacity(pairs.len());
                team.internal().pairings::<C>(&mut pairs.iter().map(|(p, $q)| (p.0, $held)), exact, &mut |f| values.push(Gt(f)));
                values
            }
        }
    };
}
pub use __batches as batches;
