//! What gnark's `WriteTo`, `WriteRawTo` and `MarshalSolidity` write. Counts are 32-bit and big-endian.

use super::binary::Cursor;
use super::written::Group::{G1, G2};
use super::written::{
    CurveId, Inputs, SCALAR_BYTES, Written, WrittenCommitmentKey, WrittenKey, WrittenProof,
};
use crate::formats::text::Integer;
use crate::{Error, Result};
use pairlane::Encoding;

/// Names the form of a point, or rewrites it into one that pairlane decodes.
pub fn point(mut bytes: Vec<u8>, curve: CurveId, is_compressed: bool) -> Written {
    match (curve, is_compressed) {
        (CurveId::Bls12_381, true) => Written::Bytes(Encoding::Compressed, bytes),
        (CurveId::Bls12_381, false) => Written::Bytes(Encoding::Uncompressed, bytes),
        (CurveId::Bn254, false) => Written::Bytes(Encoding::Evm, bytes),
        // This is arkworks' form in the opposite byte order, with other values for the two flag bits.
        (CurveId::Bn254, true) => {
            let flags = match bytes[0] >> 6 {
                0b01 => 0x40, // infinity
                0b10 => 0x00, // the smaller y
                0b11 => 0x80, // the larger y
                _ => 0xc0,    // not compressed, so invalid here as these flags are in arkworks
            };
            bytes[0] = bytes[0] & 0x3f | flags;
            bytes.reverse();
            Written::Bytes(Encoding::Compressed, bytes)
        }
    }
}

fn count(cursor: &mut Cursor) -> Option<usize> {
    u32::from_be_bytes(cursor.take()?).try_into().ok()
}

/// Reads a key up to its input points. A key of bellman, or of gnark before 0.9, ends there.
pub fn plain_key(cursor: &mut Cursor) -> Option<WrittenKey> {
    // Only a prover needs β and δ in G1.
    let (alpha, _, beta) = (cursor.point(G1)?, cursor.point(G1)?, cursor.point(G2)?);
    let (gamma, _, delta) = (cursor.point(G2)?, cursor.point(G1)?, cursor.point(G2)?);
    let count = count(cursor)?;
    cursor.rest_of_key([alpha, beta, gamma, delta], count)
}

/// Reads a key, with its commitment keys if it has any.
pub fn key(cursor: &mut Cursor) -> Option<WrittenKey> {
    let mut key = plain_key(cursor)?;
    let mut ahead = *cursor;
    if let Some(commitment_keys) = commitment_keys(&mut ahead, key.input_points.len()) {
        (key.commitment_keys, *cursor) = (commitment_keys, ahead);
    }
    Some(key)
}

fn commitment_keys(cursor: &mut Cursor, input_points: usize) -> Option<Vec<WrittenCommitmentKey>> {
    // Each commitment has an input point of its own.
    let commitments = count(cursor).filter(|&count| count < input_points)?;
    if commitments == 0 && cursor.rest.is_empty() {
        return Some(Vec::new());
    }
    let mut lists = Vec::new();
    for _ in 0..commitments {
        let indices = (0..count(cursor)?).map(|_| cursor.take().map(u64::from_be_bytes));
        lists.push(indices.collect::<Option<Vec<_>>>()?);
    }
    // Before 0.11 there is no count, and always one key. Its points G and −G/σ are a key of today's kind with
    // −G/σ in the role of G. Those versions shared it among all commitments, which was unsound for more than one.
    if cursor.rest.len() == 2 * cursor.size(G2) && commitments <= 1 {
        let (g_sigma_neg, g) = (cursor.point(G2)?, cursor.point(G2)?);
        let key = lists.pop().map(|hashed_inputs| WrittenCommitmentKey { g, g_sigma_neg, hashed_inputs });
        return Some(key.into_iter().collect());
    }
    count(cursor).filter(|&keys| keys == commitments)?;
    let key = |hashed_inputs| {
        Some(WrittenCommitmentKey { g: cursor.point(G2)?, g_sigma_neg: cursor.point(G2)?, hashed_inputs })
    };
    lists.into_iter().map(key).collect()
}

/// Reads a proof. `expected` is the number of commitments of the key.
pub fn proof(cursor: &mut Cursor, expected: usize) -> Option<WrittenProof> {
    let proof = cursor.plain_proof()?;
    if cursor.rest.is_empty() {
        return Some(proof);
    }
    // `MarshalSolidity` leaves out the count.
    let has_no_count = expected > 0 && cursor.rest.len() == (expected + 1) * cursor.size(G1);
    let count = if has_no_count { expected } else { count(cursor)? };
    // The proof of knowledge is there even if no commitment is.
    let (commitments, knowledge) = (cursor.points(count)?, cursor.point(G1)?);
    Some(WrittenProof { commitments: (count > 0).then_some((commitments, knowledge)), ..proof })
}

/// Reads a witness: counts and then big-endian scalars. It gives `None` if the counts do not fit the file.
pub fn witness(file: &[u8]) -> Option<Result<Inputs>> {
    let (header, scalars) = file.as_rchunks::<SCALAR_BYTES>();
    let (counts, []) = header.as_chunks() else { return None };
    let counts: Vec<_> = counts.iter().map(|count| u64::from(u32::from_be_bytes(*count))).collect();
    let (secret, total) = match counts[..] {
        [public, secret, total] if public + secret == total => (secret, total),
        // Up to gnark 0.7, there is only the length.
        [total] => (0, total),
        _ => return None,
    };
    (total == scalars.len() as u64).then(|| match secret {
        0 => Ok(scalars.iter().map(|bytes| Integer::from_bytes_be(bytes)).collect::<Vec<_>>().into()),
        _ => Err(Error::bad("this witness has secret values").with_hint("write the result of its Public()")),
    })
}
