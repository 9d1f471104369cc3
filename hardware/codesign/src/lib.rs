//! The four designs with soft processors, which `docs/codesign.md` describes.
//!
//! A [`System`] is one of them with its firmware for a curve. It gives the hardware for lint and synthesis, and a
//! simulator that pairs points. All of it is built on first use.
//!
//! ```no_run
//! use codesign::{Curve, Kind, System};
//!
//! let system = System::build(Kind::Dual, Curve::Bn254Beuchat)?;
//! println!("{:?}", system.design().area()?);
//! println!("{} cycles", system.simulator()?.pair(None, None)?.cycles);
//! # Ok::<(), anyhow::Error>(())
//! ```

#![forbid(unsafe_code)]

mod kind;
mod simulator;
mod system;

pub use eda::Curve;
pub use kind::Kind;
pub use simulator::{Pairing, Simulator};
pub use system::System;

/// The folder of the cores' test benches, for [`eda::run_benches`].
pub const BENCHES: &str = "hardware/benches/codesign";
