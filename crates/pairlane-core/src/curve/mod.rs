//! A curve is data: a [`Spec`], from which [`declare_curve!`](crate::declare_curve) derives the rest.

mod constants;
mod declaration;
mod known;
mod lattice;
mod recoding;
mod spec;

pub use constants::Constants;
pub use declaration::Declaration;
pub use known::{Bls12_381, Bn254};
pub use lattice::Lattice;
pub use recoding::{Recoding, digits_of_z};
pub use spec::{Family, Generators, Spec, Twist};

use crate::array::Array;
use crate::constant::Int;
use crate::field::{Element, Modulus};
use crate::tower::Fp2;

/// A BN or BLS12 curve.
pub trait Curve: Copy + Send + Sync + 'static {
    /// What defines the curve.
    const SPEC: Spec;
    /// The prime p of the coordinates.
    type Base: Modulus;
    /// The prime order r of the groups.
    type Order: Modulus;
    /// One `T` for each line of Miller's loop.
    type PerLine<T: Copy + Send + Sync + 'static>: Array<T> + Send + Sync;
    /// The residues of the `avx2` back end.
    #[cfg(target_arch = "x86_64")]
    type Avx2: crate::residue::Basis<Curve = Self, Lanes = crate::residue::Avx2>;
    /// The residues of the `ifma` back end.
    #[cfg(target_arch = "x86_64")]
    type Ifma: crate::residue::Basis<Curve = Self, Lanes = crate::residue::Ifma>;
    /// The residues of the `neon` back end.
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    type Neon: crate::residue::Basis<Curve = Self, Lanes = crate::residue::Neon>;

    /// What is derived from the spec, once, in a static.
    fn derived() -> &'static Derived<Self>;
}

/// An element of a curve's base field, in the representation that every back end reads and writes.
pub type Fp<C> = Element<<C as Curve>::Base>;

/// An integer modulo the order of a curve's groups.
pub type Scalar<C> = Element<<C as Curve>::Order>;

/// The constants that take the compiler a while to compute.
pub struct Derived<C: Curve> {
    /// The field elements that formulas use.
    pub constants: Constants<Fp<C>>,
    /// The standard generator of G1, or infinity if there is none.
    pub g1: [Fp<C>; 2],
    /// The same for G2.
    pub g2: [Fp2<Fp<C>>; 2],
    /// Splits a scalar for G1.
    pub lattice_2d: Lattice,
    /// Splits a scalar for G2 and GT.
    pub lattice_4d: Lattice,
}

impl<C: Curve> Derived<C> {
    /// Derives everything from `C::SPEC`.
    #[allow(clippy::new_without_default, reason = "only ever called for a static")]
    pub const fn new() -> Self {
        const fn coordinate<C: Curve>(hex: &str) -> Fp<C> {
            Element::from_integer(Int::from_hex(hex))
        }
        let Generators { g1: [x, y], g2: [[x_re, x_im], [y_re, y_im]] } = match C::SPEC.generators {
            Some(generators) => generators,
            None => Generators { g1: ["0"; 2], g2: [["0"; 2]; 2] },
        };
        Self {
            constants: Constants::derive(&C::SPEC),
            g1: [coordinate::<C>(x), coordinate::<C>(y)],
            g2: [
                Fp2::new(coordinate::<C>(x_re), coordinate::<C>(x_im)),
                Fp2::new(coordinate::<C>(y_re), coordinate::<C>(y_im)),
            ],
            lattice_2d: Lattice::for_g1(&C::SPEC, C::Order::RING),
            lattice_4d: Lattice::for_g2(&C::SPEC, C::Order::RING),
        }
    }
}

/// A static that the compiler computes.
#[macro_export]
macro_rules! compiled_static {
    ($name:ident: $type:ty = $value:expr) => {
        static $name: $type = $value;
    };
}

/// Declares a type that implements [`Curve`], and a module for the types and tables behind it. Those take the
/// compiler seconds, so a test may name a macro that computes them lazily.
#[macro_export]
macro_rules! declare_curve {
    ($(#[$doc:meta])* $name:ident in $module:ident = $spec:expr) => {
        $crate::declare_curve!($(#[$doc])* $name in $module = $spec, $crate::compiled_static);
    };
    ($(#[$doc:meta])* $name:ident in $module:ident = $spec:expr, $static:path) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        #[allow(long_running_const_eval)]
        mod $module {
            use super::*;
            use $crate::curve::Derived;

            const SPEC: $crate::curve::Spec = $spec;
            $static!(DERIVED: Derived<$name> = Derived::new());

            $crate::declare_modulus!(Base = SPEC.p());
            $crate::declare_modulus!(Order = SPEC.r());
            #[cfg(target_arch = "x86_64")]
            $crate::declare_basis!(Avx2Basis, Avx2Batch: $crate::residue::Avx2, $name, DERIVED, $static);
            #[cfg(target_arch = "x86_64")]
            $crate::declare_basis!(IfmaBasis, IfmaBatch: $crate::residue::Ifma, $name, DERIVED, $static);
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            $crate::declare_basis!(NeonBasis, NeonBatch: $crate::residue::Neon, $name, DERIVED, $static);

            impl $crate::curve::Curve for $name {
                const SPEC: $crate::curve::Spec = SPEC;
                type Base = Base;
                type Order = Order;
                type PerLine<T: Copy + Send + Sync + 'static> = [T; $crate::pairing::Schedule::new(&SPEC).steps().len()];
                #[cfg(target_arch = "x86_64")]
                type Avx2 = Avx2Basis;
                #[cfg(target_arch = "x86_64")]
                type Ifma = IfmaBasis;
                #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
                type Neon = NeonBasis;

                #[inline(always)]
                fn derived() -> &'static Derived<Self> {
                    &DERIVED
                }
            }
        }
    };
}
