//! Checks and benchmarks that need more than `cargo test`. `docs/testing.md` describes them.

pub mod cross;
pub mod emulate;
pub mod inlining;
pub mod shell;
