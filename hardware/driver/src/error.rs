//! What can go wrong.

use core::fmt;

/// Why an operation gave no result.
///
/// After [`Self::Length`] the device is still ready. After any other error, load it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are no program image for this version, or are damaged.
    Image,
    /// What answers on the bus is no sequencer of this version.
    NoDevice,
    /// The image was made for another value of the parameter `Width`.
    Width {
        /// The image's.
        image: u32,
        /// The device's.
        device: u32,
    },
    /// A point, or the room for the result, has the wrong length.
    Length {
        /// The bytes that the curve needs.
        expected: usize,
        /// Those that were given.
        found: usize,
    },
    /// The device was reset.
    Reset,
    /// The program stopped at an illegal instruction.
    IllegalInstruction,
    /// Something wrote to the device during a run, which stopped it.
    WriteWhileBusy,
    /// The device stayed busy for longer than the program takes.
    Timeout,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Image => f.write_str("the program image is damaged, or of another version"),
            Self::NoDevice => f.write_str("no sequencer of this version answers on the bus"),
            Self::Width { image, device } => {
                write!(f, "the image is for a width of {image} bits, but the sequencer has {device}")
            }
            Self::Length { expected, found } => write!(f, "expected {expected} bytes, found {found}"),
            Self::Reset => f.write_str("the sequencer was reset"),
            Self::IllegalInstruction => f.write_str("the sequencer stopped at an illegal instruction"),
            Self::WriteWhileBusy => f.write_str("the sequencer was written to while it was busy"),
            Self::Timeout => f.write_str("the sequencer stayed busy for longer than its program takes"),
        }
    }
}

impl core::error::Error for Error {}
