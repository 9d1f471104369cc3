//! Makes the sequencer's programs from the library's formulas. `docs/sequencer.md` describes the machine.
//!
//! | Module | Step |
//! | --- | --- |
//! | `recorder`, `pairing` | Run the formulas on symbols, which gives a `trace` of blocks |
//! | `share` | Finds the few bodies of which all blocks are calls |
//! | `lower` | Turns a body into operations, and keeps every value within its bounds |
//! | `schedule` | Gives each operation its cycle |
//! | `link` | Gives each value its register, and lays out the image |

#![deny(unsafe_code)]

mod field;
mod isa;
mod link;
mod lower;
mod package;
mod pairing;
mod recorder;
mod schedule;
mod share;
mod trace;

pub use link::Program;
pub use package::package;

use anyhow::Result;
use pairlane_core::curve::Curve;

/// The program of the curve `C`, for a sequencer whose parameter `Width` is `width`. It fails if some value might
/// not fit that width, or the program does not fit the memories.
pub fn program<C: Curve>(width: u32) -> Result<Program> {
    let field = field::Field::new(field::integer(C::SPEC.p()), width)?;
    link::link(&pairing::record::<C>(&field), &field)
}
