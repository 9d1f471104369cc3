//! The register map, from which the RTL's package is generated. As Rust, it is internal to this project.

/// The size of the port, as the bits of an offset.
pub const ADDRESS_BITS: u32 = 16;

/// "PLS1" in little-endian order. The digit is the version of the map, the instruction set and the images.
pub const IDENTITY_VALUE: u32 = u32::from_le_bytes(*b"PLS1");

/// Reads as [`IDENTITY_VALUE`].
pub const IDENTITY: u32 = 0x00;
/// Reads as the parameter `Width`.
pub const WIDTH: u32 = 0x04;
/// Reads as a [`State`].
pub const STATE: u32 = 0x08;
/// Reads as the cycles of the last run.
pub const CYCLES: u32 = 0x0c;
/// A write makes a stopped device ready.
pub const CLEAR: u32 = 0x10;
/// Takes the number of a call, and runs from there.
pub const START: u32 = 0x14;
/// Takes the number of a register, and copies [`DATA`] to it.
pub const STORE: u32 = 0x18;
/// Takes the number of a register, and copies it to [`DATA`].
pub const FETCH: u32 = 0x1c;
/// A signed integer, lowest word first.
pub const DATA: u32 = 0x100;
/// The memory of calls, a word for each.
pub const CALLS: u32 = 0x1000;
/// The memory of arguments, a word for each.
pub const ARGUMENTS: u32 = 0x4000;
/// The memory of instructions, two words for each.
pub const CODE: u32 = 0x8000;

/// What the device is doing, or why it stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// It has not been cleared since its reset.
    Reset,
    /// It takes writes.
    Ready,
    /// It runs.
    Busy,
    /// It stopped at an illegal instruction.
    IllegalInstruction,
    /// A write stopped it.
    WriteWhileBusy,
}

impl State {
    /// Each at the index of its code.
    pub const ALL: [Self; 5] =
        [Self::Reset, Self::Ready, Self::Busy, Self::IllegalInstruction, Self::WriteWhileBusy];
}
