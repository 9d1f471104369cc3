//! Hashing to the curves, as in RFC 9380.
//!
//! | Point | Suites, which end in `RO_` for [`hash_to_curve`] and `NU_` for [`encode_to_curve`] |
//! | --- | --- |
//! | BLS12-381 | `BLS12381G1_XMD:SHA-256_SSWU_`, `BLS12381G2_XMD:SHA-256_SSWU_` |
//! | BN254 | `BN254G1_XMD:SHA-256_SVDW_`, `BN254G2_XMD:SHA-256_SVDW_`, with Z = 1 as in gnark-crypto |
//!
//! `tag` is the domain separation tag, which should name your protocol. **The time depends on the message**, so
//! do not hash a password.

mod expand;
mod isogeny;
pub(crate) mod maps;
mod svdw;
mod swu;

use crate::points::sealed::Scalar;
use crate::{Error, Point, Result};
pub(crate) use expand::Hash;

/// The bytes beyond those of a modulus that make a reduced number uniform, to within 2⁻¹²⁸.
pub(crate) const EXTRA_BYTES: usize = 16;

/// A uniform point of the group, whose logarithm nobody knows.
pub fn hash_to_curve<P: Point>(message: &[u8], tag: &[u8]) -> P {
    points(&seed::<P>(Hash::Sha256, &[message], tag)).remove(0)
}

/// A point of the group that is cheaper than that of [`hash_to_curve`], and not uniform.
pub fn encode_to_curve<P: Point>(message: &[u8], tag: &[u8]) -> P {
    let length = P::NUMBER_BYTES + EXTRA_BYTES;
    P::mapped(&Hash::Sha256.expand(&[message], tag, P::DEGREE * length), length, 1).remove(0)
}

/// A uniform scalar of the curve of `P`: `hash_to_field` modulo r, with SHA-256 and L = 48.
pub fn hash_to_scalar<P: Point>(message: &[u8], tag: &[u8]) -> P::Scalar {
    P::Scalar::reduce(&Hash::Sha256.expand(&[message], tag, 32 + EXTRA_BYTES))
}

/// `expand_message_xmd` with SHA-256, for up to 8,160 bytes.
pub fn expand_message(message: &[u8], tag: &[u8], length: usize) -> Result<Vec<u8>> {
    if length > expand::MAX_BYTES {
        return Err(Error::bad(format_args!("the limit is {} bytes, not {length}", expand::MAX_BYTES)));
    }
    Ok(Hash::Sha256.expand(&[message], tag, length))
}

/// The first half of [`hash_to_curve`], on a message in pieces. It is short, and so can go to another thread.
pub(crate) fn seed<P: Point>(hash: Hash, message: &[&[u8]], tag: &[u8]) -> Vec<u8> {
    hash.expand(message, tag, 2 * P::DEGREE * (P::NUMBER_BYTES + EXTRA_BYTES))
}

/// The second half, for any number of seeds in a row.
pub(crate) fn points<P: Point>(seeds: &[u8]) -> Vec<P> {
    P::mapped(seeds, P::NUMBER_BYTES + EXTRA_BYTES, 2)
}
