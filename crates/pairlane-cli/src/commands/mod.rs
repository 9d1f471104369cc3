//! One module for each subcommand.

pub mod bench;
pub mod check;
pub mod evm;
pub mod info;
pub mod pair;
pub mod plan;
#[cfg(feature = "research")]
pub mod study;
