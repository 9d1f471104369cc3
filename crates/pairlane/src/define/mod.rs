//! Macros that give each curve concrete types over the generic engine, so that it is compiled once.
//!
//! They are public only for [`declare_curve!`](crate::declare_curve), and are not a stable interface.

#[cfg(feature = "std")]
mod batch;
mod declare;
mod gt;
mod operators;
mod pairing;
mod point;
mod scalar;

pub use operators::{group_operators, operator, total};
#[cfg(feature = "std")]
pub use {
    crate::{encoding::format_of, team::sealed},
    batch::batches,
    std::{sync::Arc, sync::OnceLock, vec::Vec},
};
pub use {gt::gt, pairing::pairings, pairlane_core, point::points, scalar::scalar};

use core::fmt;

/// The whole interface of one curve.
#[doc(hidden)]
#[macro_export]
macro_rules! __curve {
    (curve: $curve:ty, compressed: $compressed:ident, uncompressed: $uncompressed:ident, evm: $evm:ident,) => {
        const COMPRESSED: Format = Format::$compressed;
        const UNCOMPRESSED: Format = Format::$uncompressed;
        const EVM: Format = Format::$evm;

        $crate::define::curve!(@with $curve, Some([COMPRESSED, UNCOMPRESSED, EVM]), all());
        $crate::define::points!(@formats G1Affine, Base);
        $crate::define::points!(@formats G2Affine, Quadratic);
    };

    // Examples would fail as tests in a module that is private.
    (spec: $spec:expr) => {
        mod parameters {
            #[allow(unused_imports, reason = "the spec may name something there")]
            use super::super::*;
            $crate::define::pairlane_core::declare_curve!(#[doc(hidden)] Curve in tables = $spec);
        }
        $crate::define::curve!(@with parameters::Curve, None, any());
    };

    (@with $curve:ty, $formats:expr, $has_examples:meta) => {
        use core::fmt;
        use core::hash::{Hash, Hasher};
        use pairlane_core::arithmetic::shape::{Base, Quadratic};
        use pairlane_core::encoding::point::Format;
        use pairlane_core::tower::Fp12;
        use pairlane_core::{encoding, engine};
        use $crate::DecodeError;
        use $crate::define::pairlane_core;

        type C = $curve;
        type Fp = pairlane_core::curve::Fp<C>;
        const FORMATS: Option<[Format; 3]> = $formats;
        const SHORTEST: Format = if let Some([compressed, ..]) = FORMATS { compressed } else { Format::PLAIN };

        $crate::define::scalar!();
        $crate::define::points!("G1", G1Affine, G1Projective, Base);
        $crate::define::points!("G2", G2Affine, G2Projective, Quadratic);
        $crate::define::gt!($has_examples);
        $crate::define::pairings!($has_examples);
        $crate::define::batches!();
        $crate::define::wrapper!(Scalar = Fr);
        $crate::define::wrapper!(G1Affine = [Fp; 2]);
        $crate::define::wrapper!(G2Affine = [pairlane_core::tower::Fp2<Fp>; 2]);
    };
}
pub use __curve as curve;

/// A value that is computed at the first call, or without `std` at each.
#[cfg(feature = "std")]
#[doc(hidden)]
#[macro_export]
macro_rules! __once {
    ($type:ty = $value:expr) => {{
        static VALUE: $crate::define::OnceLock<$type> = $crate::define::OnceLock::new();
        *VALUE.get_or_init(|| $value)
    }};
}

#[cfg(not(feature = "std"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __once {
    ($type:ty = $value:expr) => {
        $value
    };
}
pub use __once as once;

#[cfg(not(feature = "std"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __batches {
    () => {};
}
#[cfg(not(feature = "std"))]
pub use __batches as batches;

/// A public type and the core's value inside it, for the crates that build on both.
pub trait Wrapper {
    /// That value.
    type Inner;

    /// Takes it out.
    fn inner(&self) -> &Self::Inner;

    /// Wraps a value that keeps the type's promises.
    fn wrap(inner: Self::Inner) -> Self;
}

/// Implements [`Wrapper`].
#[doc(hidden)]
#[macro_export]
macro_rules! __wrapper {
    ($type:ty = $inner:ty) => {
        #[doc(hidden)]
        impl $crate::define::Wrapper for $type {
            type Inner = $inner;

            fn inner(&self) -> &$inner {
                &self.0
            }

            fn wrap(inner: $inner) -> Self {
                Self(inner)
            }
        }
    };
}
pub use __wrapper as wrapper;

/// Writes `name(0x…)`.
pub fn debug_hex(f: &mut fmt::Formatter, name: &str, bytes: &[u8]) -> fmt::Result {
    write!(f, "{name}(0x")?;
    bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
    f.write_str(")")
}

/// The array that `write` fills.
pub fn written<const N: usize>(write: impl FnOnce(&mut [u8])) -> [u8; N] {
    let mut bytes = [0; N];
    write(&mut bytes);
    bytes
}
