//! The pairing, its two halves, and prepared points.

#[doc(hidden)]
#[macro_export]
macro_rules! __pairings {
    ($has_examples:meta) => {
        /// The optimal ate pairing e(p, q), as blst, mcl, gnark-crypto and arkworks compute it.
        pub fn pairing(p: &G1Affine, q: &G2Affine) -> Gt {
            multi_pairing(&[(*p, *q)])
        }

        /// The textbook value, whose final exponent is exactly (p¹² − 1)/r. It is slower than [`pairing()`].
        pub fn pairing_exact(p: &G1Affine, q: &G2Affine) -> Gt {
            Gt(engine::gt::exact::<C>(&pairing(p, q).0))
        }

        /// The product of the pairings of all pairs, which is much faster than each on its own.
        pub fn multi_pairing(pairs: &[(G1Affine, G2Affine)]) -> Gt {
            Gt(engine::pairing::product::<C>(&mut pairs.iter().map(|(p, q)| (p.0, G2Input::from(q).0))))
        }

        /// Whether the product of the pairings of all pairs is 1. That of no pairs is.
        #[cfg_attr(
            $has_examples,
            doc = "",
            doc = " ```",
            doc = concat!("use ", module_path!(), "::*;"),
            doc = "",
            doc = " // An equation e(a, b) = e(c, d) is the check e(a, b)·e(−c, d) = 1.",
            doc = " let (p, q, k) = (G1Affine::generator(), G2Affine::generator(), Scalar::from(42));",
            doc = " assert!(pairing_check(&[((p * k).into(), q), (-p, (q * k).into())]));",
            doc = " ```",
        )]
        #[must_use]
        pub fn pairing_check(pairs: &[(G1Affine, G2Affine)]) -> bool {
            multi_pairing(pairs).is_identity()
        }

        /// The first half of [`pairing()`]. `q` is a [`G2Affine`] or a `&`[`G2Prepared`].
        pub fn miller_loop<'a>(p: &G1Affine, q: impl Into<G2Input<'a>>) -> MillerLoopResult {
            multi_miller_loop([(p, q)])
        }

        /// The first half of [`multi_pairing`], for a stream of any length, in constant memory.
        ///
        /// Each second point is a [`G2Affine`] or a `&`[`G2Prepared`]. To mix both, make each a [`G2Input`].
        #[cfg_attr(
            $has_examples,
            doc = "",
            doc = " ```",
            doc = concat!("use ", module_path!(), "::*;"),
            doc = "",
            doc = " let (p, q) = (G1Affine::generator(), G2Affine::generator());",
            doc = " let prepared = G2Prepared::from(q);",
            doc = " let pairs = [(p, G2Input::from(&prepared)), (-p, G2Input::from(q))];",
            doc = " assert!(multi_miller_loop(pairs).final_exponentiation().is_identity());",
            doc = " ```",
        )]
        pub fn multi_miller_loop<'a, P, Q>(pairs: impl IntoIterator<Item = (P, Q)>) -> MillerLoopResult
        where
            P: core::borrow::Borrow<G1Affine>,
            Q: Into<G2Input<'a>>,
        {
            MillerLoopResult::of(&mut pairs.into_iter().map(|(p, q)| (p.borrow().0, q.into().0)))
        }

        /// A product of Miller functions. Results combine with `+`, and mean nothing until exponentiated.
        #[derive(Clone, Copy)]
        #[must_use]
        pub struct MillerLoopResult(Fp12<Fp>);

        impl MillerLoopResult {
            fn of(pairs: engine::pairing::Pairs<C>) -> Self {
                Self(engine::pairing::miller_loop::<C>(pairs))
            }

            /// The second half of a pairing.
            pub fn final_exponentiation(&self) -> Gt {
                Gt(engine::pairing::final_exponentiation::<C>(&self.0))
            }
        }

        impl Default for MillerLoopResult {
            /// The result for no pairs.
            fn default() -> Self {
                Self(engine::gt::one::<C>())
            }
        }

        impl fmt::Debug for MillerLoopResult {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.debug_struct("MillerLoopResult").finish_non_exhaustive()
            }
        }

        $crate::define::operator!(Add::add and AddAssign::add_assign,
            |a: MillerLoopResult, b: MillerLoopResult| -> MillerLoopResult {
                MillerLoopResult(engine::gt::product::<C>(&a.0, &b.0))
            });
        $crate::define::total!(Sum::sum for MillerLoopResult = MillerLoopResult::default(), +);

        /// A point of G2 with the lines of its Miller loop, which pays when it is paired three times or more.
        ///
        /// It is tens of kilobytes large, so pass it by reference.
        #[derive(Clone)]
        pub struct G2Prepared(engine::pairing::Prepared<C>);

        impl From<&G2Affine> for G2Prepared {
            fn from(q: &G2Affine) -> Self {
                Self(engine::pairing::Prepared::new(&q.0))
            }
        }

        impl From<G2Affine> for G2Prepared {
            fn from(q: G2Affine) -> Self {
                Self::from(&q)
            }
        }

        impl fmt::Debug for G2Prepared {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.debug_tuple("G2Prepared").field(&G2Affine(*self.0.point())).finish()
            }
        }

        /// A point of G2, fresh or prepared, for [`multi_miller_loop`].
        #[derive(Clone, Copy)]
        pub struct G2Input<'a>(engine::pairing::Second<'a, C>);

        impl From<G2Affine> for G2Input<'_> {
            fn from(q: G2Affine) -> Self {
                Self(engine::pairing::Second::Fresh(q.0))
            }
        }

        impl From<&G2Affine> for G2Input<'_> {
            fn from(q: &G2Affine) -> Self {
                Self::from(*q)
            }
        }

        impl<'a> From<&'a G2Prepared> for G2Input<'a> {
            fn from(q: &'a G2Prepared) -> Self {
                Self(engine::pairing::Second::Prepared(&q.0))
            }
        }

        impl fmt::Debug for G2Input<'_> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self.0 {
                    engine::pairing::Second::Fresh(q) => G2Affine(q).fmt(f),
                    engine::pairing::Second::Prepared(q) => G2Affine(*q.point()).fmt(f),
                }
            }
        }
    };
}
pub use __pairings as pairings;
