//! Integers modulo r.

#[doc(hidden)]
#[macro_export]
macro_rules! __scalar {
    () => {
        type Fr = pairlane_core::curve::Scalar<C>;

        /// An integer modulo r, the order of G1, G2 and GT.
        #[derive(Clone, Copy)]
        pub struct Scalar(Fr);

        impl Scalar {
            /// 0.
            pub const ZERO: Self = Self(Fr::ZERO);
            /// 1.
            pub const ONE: Self = Self(Fr::ONE);

            /// Decodes exactly as many big-endian bytes as r has, whose value must be below r.
            pub fn from_be_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
                encoding::read_element(bytes).map(Self)
            }

            /// The same for little-endian bytes.
            pub fn from_le_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
                encoding::check_length(bytes, Fr::BYTES)?;
                Self::from_be_bytes(&core::array::from_fn::<u8, { Fr::BYTES }, _>(|i| bytes[Fr::BYTES - 1 - i]))
            }

            /// A big-endian integer of any length, modulo r. From twice as many random bytes as r has, this is uniform.
            pub fn from_be_bytes_mod_order(bytes: &[u8]) -> Self {
                Self(Fr::reduce_be_bytes(bytes))
            }

            /// The integer below r, big-endian.
            pub fn to_be_bytes(&self) -> [u8; Fr::BYTES] {
                $crate::define::written(|out| self.0.write_be_bytes(out))
            }

            /// The integer below r, little-endian.
            pub fn to_le_bytes(&self) -> [u8; Fr::BYTES] {
                let mut bytes = self.to_be_bytes();
                bytes.reverse();
                bytes
            }

            /// The inverse, unless this is 0.
            pub fn inverse(&self) -> Option<Self> {
                (!self.0.is_zero()).reveal().then_some(Self(self.0.invert()))
            }
        }

        impl From<u64> for Scalar {
            fn from(value: u64) -> Self {
                Self(Fr::from_word(value))
            }
        }

        impl PartialEq for Scalar {
            fn eq(&self, other: &Self) -> bool {
                (self.0 - other.0).is_zero().reveal()
            }
        }

        impl Hash for Scalar {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.to_be_bytes().hash(state);
            }
        }

        impl fmt::Debug for Scalar {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                $crate::define::debug_hex(f, "Scalar", &self.to_be_bytes())
            }
        }

        impl core::ops::Neg for &Scalar {
            type Output = Scalar;
            fn neg(self) -> Scalar {
                Scalar(-self.0)
            }
        }

        $crate::define::operator!(Add::add and AddAssign::add_assign, |a: Scalar, b: Scalar| -> Scalar {
            Scalar(a.0 + b.0)
        });
        $crate::define::operator!(Mul::mul and MulAssign::mul_assign, |a: Scalar, b: Scalar| -> Scalar {
            Scalar(a.0 * b.0)
        });
        $crate::define::group_operators!(Scalar, Scalar::ZERO);
        $crate::define::total!(Product::product for Scalar = Scalar::ONE, *);
    };
}
pub use __scalar as scalar;
