//! A pairing check that validates its own points.

use crate::{
    Affine, BatchError, Blocks, DecodeError, Encoding, G1, G1Affine, G2, G2Affine, MillerLoopResult,
    StandardCurve, Team,
};
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;
use pairlane_core::bulk;
use pairlane_core::engine::pairing::validating_miller_loop;
use pairlane_core::pairing::PAIRS_PER_PASS;

/// The encoded points of a pair, that of G1 first.
type EncodedPair<'a> = (&'a [u8], &'a [u8]);

/// A block fills the lanes, and repays both the start of a thread and the squarings that it repeats.
const PAIRS: Blocks = Blocks { unit: 8, shortest: 8, longest: 4 * PAIRS_PER_PASS };

/// The first bad point of a list of pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PairError {
    /// The position of its pair, counting from 0.
    pub index: usize,
    /// Whether it is the pair's second point, which should be in G2.
    pub is_in_g2: bool,
    /// The error that decoding this point alone would return.
    pub cause: DecodeError,
}

impl fmt::Display for PairError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let group = if self.is_in_g2 { "G2" } else { "G1" };
        write!(f, "the pair at index {}: {group} point: {}", self.index, self.cause)
    }
}

impl core::error::Error for PairError {}

impl Team {
    /// Whether the product of the pairings is 1, after every check of [`Affine::decode`] on each point. The time
    /// depends on the points.
    ///
    /// This is faster than decoding first. Miller's loop computes the very multiple that the subgroup check of G2 needs.
    ///
    /// ```
    /// use pairlane::bn254::{G1Affine, G2Affine};
    /// use pairlane::{Bn254, Encoding, Team};
    ///
    /// let (p, q) = (G1Affine::generator(), G2Affine::generator().to_evm());
    /// let pairs = [(&p.to_evm()[..], &q[..]), (&(-p).to_evm()[..], &q[..])];
    /// assert_eq!(Team::alone().pairing_check_from_bytes::<Bn254>(Encoding::Evm, &pairs), Ok(true));
    /// ```
    #[inline(never)]
    pub fn pairing_check_from_bytes<C: StandardCurve>(
        &mut self,
        encoding: Encoding,
        pairs: &[EncodedPair],
    ) -> Result<bool, PairError> {
        let block = |block: Range<usize>| miller_loops::<C>(encoding, &pairs[block.clone()]).ok_or(block);
        let loops = bulk::map_ranges(self.workers(), pairs.len(), PAIRS, block)
            .into_iter()
            .collect::<Result<Vec<_>, _>>()
            .map_err(|block| first_error::<C>(encoding, pairs, block))?;
        let product = loops.into_iter().flatten().reduce(|product, factor| product + factor);
        Ok(product.is_none_or(|product| product.final_exponentiation().is_identity()))
    }
}

/// The first bad point of a block that has one. Miller's loop does not tell which it is.
fn first_error<C: StandardCurve>(
    encoding: Encoding,
    pairs: &[EncodedPair],
    block: Range<usize>,
) -> PairError {
    let named = |is_in_g2| {
        move |BatchError { index, cause }| PairError { index: block.start + index, is_in_g2, cause }
    };
    let (firsts, seconds): (Vec<_>, Vec<_>) = pairs[block.clone()].iter().copied().unzip();
    let in_g1 = Team::alone().decode_all::<C, G1>(encoding, &firsts).err().map(named(false));
    let in_g2 = Team::alone().decode_all::<C, G2>(encoding, &seconds).err().map(named(true));
    let errors = in_g1.into_iter().chain(in_g2);
    errors.min_by_key(|error| (error.index, error.is_in_g2)).expect("the loop's test of G2 is exact")
}

/// The Miller loop of all pairs that have no infinity, if there are any. The result is `None` if a point is bad.
fn miller_loops<C: StandardCurve>(
    encoding: Encoding,
    pairs: &[EncodedPair],
) -> Option<Option<MillerLoopResult<C>>> {
    let firsts: Vec<G1Affine<C>> =
        Team::alone().decode_all(encoding, &Vec::from_iter(pairs.iter().map(|pair| pair.0))).ok()?;
    let mut finite = Vec::with_capacity(pairs.len());
    for (p, (_, bytes)) in firsts.into_iter().zip(pairs) {
        let decode = if p.is_identity() { Affine::decode } else { Affine::decode_unchecked };
        let q: G2Affine<C> = decode(encoding, bytes).ok()?;
        if !p.is_identity() && !q.is_identity() {
            finite.push((p.0, q.0));
        }
    }
    if finite.is_empty() {
        return Some(None);
    }
    validating_miller_loop::<C::Core>(&mut finite.into_iter()).map(|f| Some(MillerLoopResult(f)))
}
