//! The firmware of the designs with soft processors. `docs/codesign.md` describes it.
//!
//! All formulas are those of `pairlane-core`. This crate adds back ends that drive the cores.

#![no_std]

mod curve;
mod eager;
pub mod fp2_core;
pub mod host;
pub mod montgomery_core;
mod port;
mod runtime;

pub use curve::{Chosen, ELEMENT_BYTES};
