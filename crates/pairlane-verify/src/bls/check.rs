//! The equation e(key, hash) = e(generator, signature), with the arguments either way round.

use super::public_key::finite;
use super::twisted;
use crate::batch::Equation;
use crate::curve::{Curve, Pair, sealed::Pairings, weighted};
use crate::error::{At, verdict};
use crate::join::join;
use crate::points::{Pending, Point, sealed::Operations};
use crate::{Bls12_381, Bn254, Result, hash};
use pairlane::{Team, bls12_381, bn254};
use std::marker::PhantomData;

/// A group of public keys.
pub trait Keys: Point {
    type Curve: Curve;
    /// The other group.
    type Signature: Point<Scalar = Self::Scalar>;
    /// What a batch computes of a hash.
    type BatchHash: Copy;

    fn with_hash(&self, hash: &Self::Signature) -> Pair<Self::Curve>;

    /// The inverse of the right side.
    fn against(signature: &Self::Signature) -> Pair<Self::Curve>;

    fn batch_hashes(seeds: &[u8]) -> Vec<Self::BatchHash>;

    /// Whether the left sides, raised to their weights, multiply to the right side of `signature`.
    fn batch_holds(terms: &[(Self, Self::BatchHash, u64)], signature: &Self::Signature) -> bool;
}

impl Keys for bls12_381::G1Affine {
    type Curve = Bls12_381;
    type Signature = bls12_381::G2Affine;
    type BatchHash = twisted::UnclearedHash;

    fn with_hash(&self, hash: &Self::Signature) -> Pair<Bls12_381> {
        (*self, Bls12_381::fresh(hash))
    }

    fn against(signature: &Self::Signature) -> Pair<Bls12_381> {
        (-Self::generator()).with_hash(signature)
    }

    fn batch_hashes(seeds: &[u8]) -> Vec<Self::BatchHash> {
        twisted::hashes(seeds)
    }

    fn batch_holds(terms: &[(Self, Self::BatchHash, u64)], signature: &Self::Signature) -> bool {
        twisted::holds(weighted(terms.iter().copied()), signature)
    }
}

macro_rules! keys_in_g2 {
    ($module:ident, $curve:ident) => {
        impl Keys for $module::G2Affine {
            type Curve = $curve;
            type Signature = $module::G1Affine;
            type BatchHash = $module::G1Affine;

            fn with_hash(&self, hash: &Self::Signature) -> Pair<$curve> {
                (*hash, $curve::fresh(self))
            }

            fn against(signature: &Self::Signature) -> Pair<$curve> {
                (-signature, $curve::prepared_generator())
            }

            fn batch_hashes(seeds: &[u8]) -> Vec<Self::BatchHash> {
                hash::points(seeds)
            }

            fn batch_holds(terms: &[(Self, Self::BatchHash, u64)], signature: &Self::Signature) -> bool {
                let mut pairs =
                    weighted(terms.iter().map(|(key, hash, weight)| (*hash, $curve::fresh(key), *weight)));
                pairs.push(Self::against(signature));
                $curve::product_is_one(&mut Team::alone(), &pairs)
            }
        }
    };
}

keys_in_g2!(bls12_381, Bls12_381);
keys_in_g2!(bn254, Bn254);

/// Hashing is about as long as validating both points, so they run side by side.
pub fn verify_one<G: Keys>(
    team: &mut Team,
    key: Pending<G>,
    seed: Vec<u8>,
    signature: Pending<G::Signature>,
) -> Result<()> {
    let hash = move || hash::points::<G::Signature>(&seed)[0];
    let points = move || validated(key.decode(), signature.decode());
    let (hash, points) = if G::DEGREE == 1 {
        join(team, hash, points)
    } else {
        let (points, hash) = join(team, points, hash);
        (hash, points)
    };
    let (key, signature) = points?;
    verdict(G::Curve::product_is_one(team, &[key.with_hash(&hash), G::against(&signature)]))
}

fn validated<G: Keys>(key: Result<G>, signature: Result<G::Signature>) -> Result<(G, G::Signature)> {
    Ok((key.and_then(finite).at("public key")?, signature.at("signature")?))
}

pub fn aggregate_holds<G: Keys>(
    team: &mut Team,
    keys: &[G],
    seeds: &[Vec<u8>],
    signature: G::Signature,
) -> bool {
    const PIECE: usize = 24;
    let pieces = seeds.chunks(seeds.len().div_ceil(team.threads()).min(PIECE)).map(<[_]>::concat).collect();
    let hashes = team.internal().pool().map(pieces, |seeds| hash::points(seeds)).concat();
    let pairs = keys.iter().zip(&hashes).map(|(key, hash)| key.with_hash(hash));
    G::Curve::product_is_one(team, &pairs.chain([G::against(&signature)]).collect::<Vec<_>>())
}

pub struct Entry<G: Keys> {
    pub key: Pending<G>,
    pub seed: Vec<u8>,
    pub signature: Pending<G::Signature>,
}

pub struct Signatures<G>(pub PhantomData<G>);

impl<G: Keys> Equation for Signatures<G> {
    type Entry = Entry<G>;
    type Claim = (G, G::BatchHash, G::Signature);

    fn claims(&self, entries: &[Entry<G>]) -> Vec<Result<Self::Claim>> {
        let keys = Pending::decode_each(entries.iter().map(|entry| &entry.key));
        let signatures = Pending::decode_each(entries.iter().map(|entry| &entry.signature));
        let hashes =
            G::batch_hashes(&entries.iter().map(|entry| &entry.seed[..]).collect::<Vec<_>>().concat());
        let claim = |((key, signature), hash)| {
            validated::<G>(key, signature).map(|(key, signature)| (key, hash, signature))
        };
        keys.into_iter().zip(signatures).zip(hashes).map(claim).collect()
    }

    fn hold(&self, claims: &[(&Self::Claim, u64)]) -> bool {
        let terms: Vec<_> = claims.iter().map(|&(&(key, hash, _), weight)| (key, hash, weight)).collect();
        let signatures: Vec<_> =
            claims.iter().map(|&(&(.., signature), weight)| (signature, weight.into())).collect();
        G::batch_holds(&terms, &G::Signature::sum(&signatures))
    }
}
