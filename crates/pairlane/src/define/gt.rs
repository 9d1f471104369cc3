//! The target group.

#[doc(hidden)]
#[macro_export]
macro_rules! __gt {
    ($has_examples:meta) => {
        /// A value of the pairing, written additively: `+` multiplies in Fp12, and `*` raises to a power.
        #[cfg_attr(
            $has_examples,
            doc = "",
            doc = " ```",
            doc = concat!("use ", module_path!(), "::*;"),
            doc = "",
            doc = " let g = Gt::generator();",
            doc = " assert_eq!(g + g + g, g * Scalar::from(3));",
            doc = " assert_eq!(Gt::from_compressed(&g.to_compressed()), Ok(g));",
            doc = " ```",
        )]
        #[derive(Clone, Copy)]
        pub struct Gt(Fp12<Fp>);

        impl Gt {
            /// The 1 of Fp12.
            pub fn identity() -> Self {
                Self(engine::gt::one::<C>())
            }

            /// The [`pairing()`] of the two generators, which each call computes.
            pub fn generator() -> Self {
                pairing(&G1Affine::generator(), &G2Affine::generator())
            }

            /// Whether this is the identity.
            pub fn is_identity(&self) -> bool {
                *self == Self::identity()
            }

            /// `self + self`, which is the square in Fp12.
            #[must_use]
            pub fn double(&self) -> Self {
                let mut twice = *self;
                engine::gt::square::<C>(&mut twice.0);
                twice
            }

            /// The coefficients of 1, w², w⁴, w, w³ and w⁵, each as its real then its imaginary part, big-endian.
            pub fn to_uncompressed(&self) -> [u8; 12 * Fp::BYTES] {
                $crate::define::written(|out| encoding::gt::encode::<C>(&self.0, out))
            }

            /// Decodes [`Self::to_uncompressed`]. Checks length, range and subgroup.
            pub fn from_uncompressed(bytes: &[u8]) -> Result<Self, DecodeError> {
                encoding::gt::decode::<C>(bytes).map(Self)
            }

            /// For c₀ + c₁·w, the coefficients of 1, w² and w⁴ in (1 + c₀)/c₁. The identity is all zeros.
            pub fn to_compressed(&self) -> [u8; 6 * Fp::BYTES] {
                $crate::define::written(|out| encoding::gt::compress::<C>(&self.0, out))
            }

            /// Decodes [`Self::to_compressed`]. Checks length, range and subgroup.
            pub fn from_compressed(bytes: &[u8]) -> Result<Self, DecodeError> {
                encoding::gt::decompress::<C>(bytes).map(Self)
            }
        }

        impl PartialEq for Gt {
            fn eq(&self, other: &Self) -> bool {
                engine::gt::are_equal::<C>(&self.0, &other.0).reveal()
            }
        }

        impl Hash for Gt {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.to_uncompressed().hash(state);
            }
        }

        impl fmt::Debug for Gt {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                $crate::define::debug_hex(f, "Gt", &self.to_uncompressed())
            }
        }

        impl core::ops::Neg for &Gt {
            type Output = Gt;
            fn neg(self) -> Gt {
                let mut inverse = *self;
                engine::gt::conjugate::<C>(&mut inverse.0);
                inverse
            }
        }

        $crate::define::operator!(Add::add and AddAssign::add_assign, |a: Gt, b: Gt| -> Gt {
            Gt(engine::gt::product::<C>(&a.0, &b.0))
        });
        $crate::define::operator!(Mul::mul and MulAssign::mul_assign, |a: Gt, k: Scalar| -> Gt {
            Gt(engine::gt::pow::<C>(&a.0, &k.0))
        });
        $crate::define::group_operators!(Gt, Gt::identity());
    };
}
pub use __gt as gt;
