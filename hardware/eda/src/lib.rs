//! Installs and runs the open tools that simulate, map and route the hardware.
//!
//! The tools go into `target/eda`, and what they make into `target/fpga`. Paths are relative to the repository.

#![forbid(unsafe_code)]

mod benches;
mod curve;
mod design;
mod routing;
mod synthesis;
mod tools;
mod verilator;

pub use benches::run_benches;
pub use curve::Curve;
pub use design::Design;
pub use routing::Group;
pub use synthesis::Area;
pub use tools::vexriscv;
