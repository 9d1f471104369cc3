//! The driver of pairlane's `sequencer`, a co-processor that runs whole pairings behind an AXI4-Lite port.
//!
//! ```no_run
//! use pairlane_sequencer::{Error, Mmio, Pair, Sequencer};
//!
//! /// e(P, Q) on BN254, with the program image of that curve.
//! fn pairing(image: &[u8], p: &[u8; 64], q: &[u8; 128]) -> Result<[u8; 384], Error> {
//!     // SAFETY: on this board the port is mapped there, and nothing else uses it.
//!     let bus = unsafe { Mmio::new(0x43c0_0000 as *mut u32) };
//!     let mut sequencer = Sequencer::load(bus, image)?;
//!     let mut value = [0; 384];
//!     sequencer.product([Pair { p: Some(p), q: Some(q) }], &mut value)?;
//!     Ok(value)
//! }
//! ```
//!
//! `docs/sequencer.md` has the register map, and tells how to make an image.

#![no_std]

mod bus;
mod device;
mod error;
#[doc(hidden)]
pub mod image;
#[doc(hidden)]
pub mod map;

pub use bus::{Bus, Mmio};
pub use device::{Pair, Sequencer};
pub use error::Error;
