//! Checks and benchmarks that need more than `cargo test`. `docs/testing.md` describes them.

#![forbid(unsafe_code)]

pub mod cross;
pub mod emulate;
pub mod inlining;
pub mod shell;
