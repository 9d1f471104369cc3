//! Many checks as one random combination, after Bellare, Garay and Rabin, "Fast Batch Verification for Modular
//! Exponentiation and Digital Signatures".
//!
//! Each point has been checked by itself, so all lie in groups of prime order. A false claim then survives a
//! combination for at most one value of its weight, and never survives alone, since no weight is 0.

use crate::{Error, Result};
use pairlane::Team;

/// The most entries in one combination. More would save under 1%, and make a failure dearer.
const BLOCK: usize = 128;

/// Into how many parts a false combination is cut. A claim is then in at most four of them.
const PARTS: usize = 8;

/// A kind of check.
pub trait Equation: Send + Sync + 'static {
    /// What a user gives for one.
    type Entry: Send + Sync + 'static;
    /// The same, decoded and validated.
    type Claim;

    fn claims(&self, entries: &[Self::Entry]) -> Vec<Result<Self::Claim>>;

    /// Whether the equations hold when each is raised to its weight, and all are multiplied.
    fn hold(&self, claims: &[(&Self::Claim, u64)]) -> bool;
}

/// Checks blocks of entries on the team's threads, and names every entry that fails. No entries pass.
pub fn verify_all<E: Equation>(team: &mut Team, equation: E, entries: Vec<E::Entry>) -> Result<()> {
    let weights = weights(entries.len(), getrandom::fill)?;
    let count = entries.len().div_ceil(BLOCK).next_multiple_of(team.threads()).min(entries.len());
    let bounds = |block: usize| block * weights.len() / count;
    let blocks = (0..count).map(|block| bounds(block)..bounds(block + 1)).collect();
    let failures = team.internal().pool().map(blocks, move |block| {
        let (claims, mut failures) = (equation.claims(&entries[block.clone()]), Vec::new());
        let (mut indices, mut weighted) = (Vec::new(), Vec::new());
        for (index, claim) in block.clone().zip(&claims) {
            match claim {
                Ok(claim) => _ = (indices.push(index), weighted.push((claim, weights[index]))),
                Err(error) => failures.push((index, error.clone())),
            }
        }
        find_false(&equation, &weighted, &indices, &mut failures);
        failures.sort_by_key(|&(index, _)| index);
        failures
    });
    let failures = failures.concat();
    if failures.is_empty() { Ok(()) } else { Err(Error::Entries(failures)) }
}

fn find_false<E: Equation>(
    equation: &E,
    claims: &[(&E::Claim, u64)],
    indices: &[usize],
    failures: &mut Vec<(usize, Error)>,
) {
    if claims.is_empty() || equation.hold(claims) {
        return;
    }
    if let [index] = *indices {
        return failures.push((index, Error::False));
    }
    let (size, found) = (claims.len().div_ceil(PARTS), failures.len());
    for (claims, indices) in claims.chunks(size).zip(indices.chunks(size)) {
        find_false(equation, claims, indices, failures);
    }
    assert!(failures.len() > found, "a product that is not 1 has a factor that is not 1");
}

/// Uniform among the non-zero words.
fn weights<E>(count: usize, mut fill: impl FnMut(&mut [u8]) -> Result<(), E>) -> Result<Vec<u64>> {
    // A source that gives a zero this often is broken.
    const TRIES: usize = 4;
    let mut words = vec![[0; 8]; count];
    for _ in 0..TRIES {
        fill(words.as_flattened_mut()).map_err(|_| Error::NoRandomness)?;
        if !words.contains(&[0; 8]) {
            return Ok(words.into_iter().map(u64::from_le_bytes).collect());
        }
    }
    Err(Error::NoRandomness)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_that_fails_or_gives_zeros_is_an_error() {
        assert_eq!(weights(3, |_| Err(())), Err(Error::NoRandomness));
        assert_eq!(weights(3, |_| Ok::<_, ()>(())), Err(Error::NoRandomness));
    }

    #[test]
    fn weights_fill_a_word_and_differ_between_calls() {
        let [first, second] = [(); 2].map(|()| weights(64, getrandom::fill).unwrap());
        assert_eq!(first.iter().fold(0, |bits, weight| bits | weight), u64::MAX);
        assert!(first.iter().all(|weight| !second.contains(weight)));
    }
}
