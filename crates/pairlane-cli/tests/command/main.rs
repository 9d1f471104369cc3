//! Tests of the `pairlane` binary, as one crate so that they link once.

mod check;
mod evm;
mod fixtures;
mod harness;
mod machine;
mod output;
mod pair;
mod plan;
mod refused_files;
mod refused_points;
#[cfg(feature = "research")]
mod research;
mod saved_files;
#[cfg(feature = "research")]
mod study;
mod threads;
