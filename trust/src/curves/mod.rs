//! Each curve, with its peers. The module `each` is compiled once for each, and sees these names.

#![allow(clippy::duplicate_mod, reason = "the curves have the same interface, but no common trait")]

pub mod bls12_381;
pub mod bn254;
