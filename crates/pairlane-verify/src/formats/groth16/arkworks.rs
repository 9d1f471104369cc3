//! What arkworks' `CanonicalSerialize` writes. Counts are 64-bit, and counts and scalars are little-endian.

use super::binary::Cursor;
use super::written::Group::{G1, G2};
use super::written::{CurveId, Inputs, SCALAR_BYTES, Written, WrittenKey};
use crate::formats::text::Integer;
use pairlane::Encoding;

/// The flags of a little-endian point, in its last byte.
const LARGER_Y: u8 = 0x80;
const INFINITY: u8 = 0x40;

/// Names the form of a point, or rewrites it into one that pairlane decodes.
pub fn point(bytes: Vec<u8>, curve: CurveId, is_compressed: bool) -> Written {
    if is_compressed {
        Written::Bytes(Encoding::Compressed, bytes)
    } else if curve == CurveId::Bn254 && bytes.last().is_some_and(|flags| flags & LARGER_Y == 0) {
        // Up to 0.3, an uncompressed point has no flag for y, so a clear flag says nothing about y.
        little_endian_coordinates(bytes, curve)
    } else {
        Written::Bytes(Encoding::Uncompressed, bytes)
    }
}

/// Rewrites a point of BLS12-381 from arkworks 0.3, which wrote it as it writes those of BN254.
pub fn old_point(mut bytes: Vec<u8>, is_compressed: bool) -> Written {
    if !is_compressed {
        return little_endian_coordinates(bytes, CurveId::Bls12_381);
    }
    // Zcash's form has the opposite byte order, and flags for compression, infinity and the larger y.
    bytes.reverse();
    let flags = match bytes[0] & 0xe0 {
        0 => 0x80,
        INFINITY => 0xc0,
        LARGER_Y => 0xa0,
        _ => 0x00, // invalid in both forms
    };
    bytes[0] = bytes[0] & 0x1f | flags;
    Written::Bytes(Encoding::Compressed, bytes)
}

fn little_endian_coordinates(mut bytes: Vec<u8>, curve: CurveId) -> Written {
    let (width, last) = (curve.number_bytes(), bytes.len() - 1);
    // Infinity is (0, 0) with its flag, or (0, 1) up to 0.3. Beside other coordinates the flag stays, and puts
    // y out of range.
    let y = bytes.len() / 2;
    let is_infinity = |(place, &byte): (usize, &u8)| {
        if place == last { byte == INFINITY } else { byte == 0 || (place, byte) == (y, 1) }
    };
    if bytes.iter().enumerate().all(is_infinity) {
        bytes.fill(0);
    }
    Written::Coordinates(bytes.chunks(width).map(Integer::from_bytes_le).collect())
}

fn count(cursor: &mut Cursor) -> Option<usize> {
    u64::from_le_bytes(cursor.take()?).try_into().ok()
}

pub fn key(cursor: &mut Cursor) -> Option<WrittenKey> {
    let fixed = [cursor.point(G1)?, cursor.point(G2)?, cursor.point(G2)?, cursor.point(G2)?];
    let count = count(cursor)?;
    cursor.rest_of_key(fixed, count)
}

/// Whether the bytes after a key are the rest of a `PreparedVerifyingKey`: an element of Fp12, and two prepared
/// points. Each of those is a count, that many lines of six numbers, and a flag.
pub fn is_prepared_part(mut cursor: Cursor) -> bool {
    let width = cursor.curve.number_bytes();
    let mut skip_all = || {
        cursor.rest.split_off(..12 * width)?;
        for _ in 0..2 {
            let lines = count(&mut cursor)?;
            cursor.rest.split_off(..lines.checked_mul(6 * width)?.checked_add(1)?)?;
        }
        Some(())
    };
    skip_all().is_some() && cursor.rest.is_empty()
}

/// Reads a vector of scalars, or gives `None` if its count does not fit the file.
pub fn vector(file: &[u8]) -> Option<Inputs> {
    let (header, scalars) = file.as_rchunks::<SCALAR_BYTES>();
    let values = scalars.iter().map(|bytes| Integer::from_bytes_le(bytes));
    (*header == (scalars.len() as u64).to_le_bytes()).then(|| values.collect::<Vec<_>>().into())
}

/// Reads scalars that have no count before them, as Sui takes them. Nothing in them shows their byte order.
pub fn bare_scalars(file: &[u8]) -> Option<Inputs> {
    let (scalars, []) = file.as_chunks::<SCALAR_BYTES>() else { return None };
    Some(Inputs {
        values: scalars.iter().map(|bytes| Integer::from_bytes_le(bytes)).collect(),
        as_big_endian: Some(scalars.iter().map(|bytes| Integer::from_bytes_be(bytes)).collect()),
    })
}
