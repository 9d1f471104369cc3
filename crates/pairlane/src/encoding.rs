//! The formats of points, by name.

use crate::{BatchError, DecodeError};
use pairlane_core::encoding::point::Format;

/// A format of points. The page of each curve's module says what its bytes are. A
/// [declared](crate::declare_curve) curve has only the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// That of `from_compressed`.
    Compressed,
    /// That of `from_uncompressed`.
    Uncompressed,
    /// That of `from_evm`.
    Evm,
    /// That of `from_coordinates`.
    Coordinates,
}

/// The format of that name, given the first three of a curve that has them.
pub fn format_of(encoding: Encoding, formats: Option<[Format; 3]>) -> Result<Format, BatchError> {
    match (encoding, formats) {
        (Encoding::Coordinates, _) => Ok(Format::PLAIN),
        (_, Some(formats)) => Ok(formats[encoding as usize]),
        (_, None) => Err(BatchError { index: 0, cause: DecodeError::NoSuchFormat }),
    }
}
