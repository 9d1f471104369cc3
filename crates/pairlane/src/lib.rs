//! Cryptographic pairings on [BLS12-381](bls12_381) and [BN254](bn254). Both modules have the same interface,
//! and [`declare_curve!`] gives it to another curve.
//!
//! ```
//! use pairlane::bls12_381::{G1Affine, G2Affine, Gt, Scalar, multi_pairing, pairing, pairing_check};
//!
//! let p = G1Affine::from(G1Affine::generator() * Scalar::from(7u64));
//! let q = G2Affine::from(G2Affine::generator() * Scalar::from(11u64));
//! assert_eq!(pairing(&p, &q), Gt::generator() * Scalar::from(77u64));
//! assert_eq!(multi_pairing(&[(p, q), (-p, q)]), Gt::identity());
//! assert!(pairing_check(&[(p, q), (-p, q)]));
//! ```
//!
//! - A value of a point type, or of `Gt`, is proof that it is in its group. Only functions whose names end in
//!   `_unchecked` skip a check.
//! - All three groups are written additively, as in the `group` crate and in arkworks.
//! - Arithmetic and pairings take a time that does not depend on their operands. Decoding is for public data,
//!   and a result of type `bool`, `Option` or `Result` reveals what it says.
//! - Only batches and teams allocate, and only a `Team` starts threads.
//! - The fastest [`Backend`] for the CPU is chosen at run time.
//!
//! The default feature `std` adds batches and `Team`, and lets the environment variable `PAIRLANE_BACKEND` force
//! a back end. Without it, the crate is `no_std`. The feature `traits` implements those of `ff`, `group`,
//! `pairing` and `subtle`, and `rayon` lets a team run on the caller's pool.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "std")]
extern crate std;

pub mod bls12_381;
pub mod bn254;
#[doc(hidden)]
pub mod define;
#[cfg(feature = "std")]
mod encoding;
#[cfg(feature = "std")]
mod team;
#[cfg(feature = "traits")]
mod traits;

pub use pairlane_core::backend::{Backend, BackendError};
pub use pairlane_core::encoding::DecodeError;
#[cfg(feature = "std")]
pub use {
    encoding::Encoding,
    pairlane_core::encoding::BatchError,
    team::{AffinePoint, PairsWith, Team, TeamError},
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct ReadMe;

#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../../../docs/parallelism.md")]
struct Parallelism;
