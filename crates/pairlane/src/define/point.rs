//! G1 and G2.

#[doc(hidden)]
#[macro_export]
macro_rules! __points {
    ($group:literal, $affine:ident, $projective:ident, $field:ident) => {
        #[doc = concat!("A point of ", $group, ", in the form that pairings and encodings take.")]
        #[derive(Clone, Copy)]
        pub struct $affine(pairlane_core::group::point::Affine<$field, Fp>);

        #[doc = concat!("A point of ", $group, ", in the form that arithmetic returns.")]
        #[derive(Clone, Copy)]
        pub struct $projective(pairlane_core::group::point::Projective<$field, Fp>);

        impl $affine {
            /// The point at infinity.
            pub fn identity() -> Self {
                Self(engine::points::infinity::<C, $field>())
            }

            /// The standard generator, or on a declared curve the first that a search finds.
            pub fn generator() -> Self {
                $crate::define::once!($affine = Self(engine::generator::generator::<C, $field>()))
            }

            /// Whether this is the point at infinity.
            pub fn is_identity(&self) -> bool {
                engine::points::is_infinity::<C, $field>(&self.0).reveal()
            }

            $crate::define::points!(@format $field, Format::PLAIN, to_coordinates, from_coordinates,
                "x then y, big-endian, with real parts first and all zeros for infinity");

            fn shortest(&self) -> [u8; SHORTEST.bytes::<C, $field>()] {
                $crate::define::written(|out| SHORTEST.encode::<C, $field>(&self.0, out))
            }
        }

        impl $projective {
            /// The point at infinity.
            pub fn identity() -> Self {
                $affine::identity().into()
            }

            /// The generator.
            pub fn generator() -> Self {
                $affine::generator().into()
            }

            /// Whether this is the point at infinity.
            pub fn is_identity(&self) -> bool {
                engine::points::is_identity::<C, $field>(&self.0).reveal()
            }

            /// Twice this point.
            #[must_use]
            pub fn double(&self) -> Self {
                let mut twice = *self;
                engine::points::double::<C, $field>(&mut twice.0);
                twice
            }
        }

        $crate::define::points!(@common $field, $affine, from $projective by affine);
        $crate::define::points!(@common $field, $projective, from $affine by projective);

        impl PartialEq for $affine {
            fn eq(&self, other: &Self) -> bool {
                let flat = <[$field; 2] as pairlane_core::arithmetic::shape::Shape>::flat::<Fp>;
                pairlane_core::field::are_equal(flat(&self.0), flat(&other.0)).reveal()
            }
        }

        impl PartialEq for $projective {
            fn eq(&self, other: &Self) -> bool {
                engine::points::are_equal::<C, $field>(&self.0, &other.0).reveal()
            }
        }

        impl Hash for $affine {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.shortest().hash(state);
            }
        }

        impl fmt::Debug for $affine {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                $crate::define::debug_hex(f, stringify!($affine), &self.shortest())
            }
        }

        impl fmt::Debug for $projective {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                $crate::define::debug_hex(f, stringify!($projective), &$affine::from(self).shortest())
            }
        }

        $crate::define::operator!(Add::add and AddAssign::add_assign, |a: $projective, b: $projective| -> $projective {
            let mut sum = *a;
            engine::points::add::<C, $field>(&mut sum.0, &b.0);
            sum
        });
        $crate::define::operator!(Mul::mul and MulAssign::mul_assign, |a: $projective, k: Scalar| -> $projective {
            $projective(engine::points::multiply::<C, $field>(&a.0, &k.0))
        });
        $crate::define::group_operators!($projective, $projective::identity());
        $crate::define::group_operators!(@unary $affine, $affine::identity());

        $crate::define::points!(@mixed $affine, $projective, Add::add, AddAssign::add_assign);
        $crate::define::points!(@mixed $affine, $projective, Sub::sub, SubAssign::sub_assign);
        $crate::define::operator!(Mul::mul, |a: $affine, k: Scalar| -> $projective { $projective::from(a) * k });
    };

    (@formats $affine:ident, $field:ident) => {
        impl $affine {
            $crate::define::points!(@format $field, COMPRESSED, to_compressed, from_compressed,
                "the compressed form in the [module's table](self)");
            $crate::define::points!(@format $field, UNCOMPRESSED, to_uncompressed, from_uncompressed,
                "the uncompressed form in the [module's table](self)");
            $crate::define::points!(@format $field, EVM, to_evm, from_evm,
                "the form of Ethereum's precompiles");
            $crate::define::points!(@unchecked $field, COMPRESSED, from_compressed, from_compressed_unchecked);
            $crate::define::points!(@unchecked $field, UNCOMPRESSED, from_uncompressed, from_uncompressed_unchecked);
        }
    };

    (@format $field:ident, $format:expr, $encode:ident, $decode:ident, $what:literal) => {
        #[doc = concat!("Encodes as ", $what, ".")]
        pub fn $encode(&self) -> [u8; $format.bytes::<C, $field>()] {
            $crate::define::written(|out| $format.encode::<C, $field>(&self.0, out))
        }

        #[doc = concat!("Decodes ", $what, ". Checks length, range, curve and subgroup.")]
        pub fn $decode(bytes: &[u8]) -> Result<Self, DecodeError> {
            $format.decode::<C, $field>(bytes).map(Self)
        }
    };

    (@unchecked $field:ident, $format:expr, $checked:ident, $unchecked:ident) => {
        #[doc = concat!("[`Self::", stringify!($checked), "`] without the subgroup check, for bytes that you trust.")]
        ///
        /// With a point outside the subgroup, scalar multiples and pairings mean nothing.
        pub fn $unchecked(bytes: &[u8]) -> Result<Self, DecodeError> {
            $format.decode_on_curve::<C, $field>(bytes).map(Self)
        }
    };

    (@common $field:ident, $type:ident, from $other:ident by $convert:ident) => {
        impl From<&$other> for $type {
            fn from(point: &$other) -> Self {
                Self(engine::points::$convert::<C, $field>(&point.0))
            }
        }

        impl From<$other> for $type {
            fn from(point: $other) -> Self {
                Self::from(&point)
            }
        }

        impl core::ops::Neg for &$type {
            type Output = $type;
            fn neg(self) -> $type {
                let mut opposite = *self;
                engine::points::negate::<C, $field>(&mut opposite.0[1]);
                opposite
            }
        }
    };

    (@mixed $affine:ident, $projective:ident, $trait:ident::$method:ident, $assign:ident::$assign_method:ident) => {
        $crate::define::operator!($trait::$method and $assign::$assign_method,
            |a: $projective, b: $affine| -> $projective { core::ops::$trait::$method(a, $projective::from(b)) });
        $crate::define::operator!($trait::$method,
            |a: $affine, b: $projective| -> $projective { core::ops::$trait::$method($projective::from(a), b) });
        $crate::define::operator!($trait::$method,
            |a: $affine, b: $affine| -> $projective { core::ops::$trait::$method($projective::from(a), b) });
    };
}
pub use __points as points;
