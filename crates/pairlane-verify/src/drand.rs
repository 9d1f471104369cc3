//! Beacons of drand, the distributed source of randomness.

use crate::bls::{Keys, verify_one};
use crate::error::{At, verdict};
use crate::hash::{self, Hash};
use crate::points::Pending;
use crate::text::{Json, excerpt, with_json_file};
use crate::{Error, Result};
use pairlane::{Encoding, Team, bls12_381, bn254};

/// A scheme of drand, with how it signs.
#[derive(Clone, Copy, Debug)]
struct Scheme {
    name: &'static str,
    tag: &'static str,
    is_chained: bool,
    read_key: fn(&[u8]) -> Result<Key>,
}

const G2_TAG: &str = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_";

const SCHEMES: [Scheme; 5] = {
    const fn unchained(name: &'static str, tag: &'static str, read_key: fn(&[u8]) -> Result<Key>) -> Scheme {
        Scheme { name, tag, is_chained: false, read_key }
    }
    let in_g1: fn(&[u8]) -> _ = |bytes| key(Encoding::Compressed, bytes).map(Key::InG1);
    let in_g2: fn(&[u8]) -> _ = |bytes| key(Encoding::Compressed, bytes).map(Key::InG2);
    [
        Scheme { is_chained: true, ..unchained("pedersen-bls-chained", G2_TAG, in_g1) },
        unchained("pedersen-bls-unchained", G2_TAG, in_g1),
        // It hashes to G1 with the tag of G2, which the next one corrects.
        unchained("bls-unchained-on-g1", G2_TAG, in_g2),
        unchained("bls-unchained-g1-rfc9380", "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_", in_g2),
        unchained("bls-bn254-unchained-on-g1", "BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_", |bytes| {
            key(Encoding::Evm, bytes).map(Key::OnBn254)
        }),
    ]
};

#[derive(Clone, Copy, Debug)]
enum Key {
    InG1(bls12_381::G1Affine),
    InG2(bls12_381::G2Affine),
    OnBn254(bn254::G2Affine),
}

fn key<G: Keys>(encoding: Encoding, bytes: &[u8]) -> Result<G> {
    crate::bls::finite(G::decode(encoding, bytes)?)
}

/// A network's scheme and validated public key.
#[derive(Clone, Debug)]
pub struct Chain {
    scheme: Scheme,
    key: Key,
}

impl Chain {
    /// `scheme` is drand's name for it, such as `bls-unchained-g1-rfc9380`.
    pub fn new(scheme: &str, public_key: &[u8]) -> Result<Self> {
        let Some(scheme) = SCHEMES.into_iter().find(|known| known.name == scheme) else {
            let names = SCHEMES.map(|known| known.name).join(", ");
            let error = Error::bad(format_args!("the scheme {} is unknown", excerpt(scheme)));
            return Err(error.with_hint(format_args!("the schemes are {names}")));
        };
        Ok(Self { scheme, key: (scheme.read_key)(public_key).at("public_key")? })
    }

    /// Reads the JSON that a node serves as `info`, of which only the key and the scheme count.
    pub fn read(info: &[u8]) -> Result<Self> {
        with_json_file(info, |json| {
            let info = json.object()?;
            let key =
                info.read(&["public_key"], Json::bytes).map_err(|error| match info.get(&["signature"]) {
                    Ok(Some(_)) => error.with_hint("this is a beacon; the chain's info comes first"),
                    _ => error,
                })?;
            Self::new(&info.read(&["schemeID", "scheme", "scheme_id"], Json::text)?, &key)
        })
    }

    /// Checks the signature of a round, and returns its randomness. Only the chained scheme reads `previous_signature`.
    pub fn verify(
        &self,
        team: &mut Team,
        round: u64,
        signature: &[u8],
        previous_signature: &[u8],
    ) -> Result<[u8; 32]> {
        let previous = if self.scheme.is_chained { previous_signature } else { &[] };
        // The first round follows the genesis seed.
        if self.scheme.is_chained && ![32, 96].contains(&previous.len()) {
            let found = previous.len();
            return Err(Error::bad(format_args!(
                "previous_signature: expected 96 bytes, or 32 in round 1, found {found}"
            )));
        }
        let message = [previous, &round.to_be_bytes()];
        match self.key {
            Key::InG1(key) => {
                self.verify_under(team, key, (Hash::Sha256, Encoding::Compressed), &message, signature)
            }
            Key::InG2(key) => {
                self.verify_under(team, key, (Hash::Sha256, Encoding::Compressed), &message, signature)
            }
            Key::OnBn254(key) => {
                self.verify_under(team, key, (Hash::Keccak256, Encoding::Evm), &message, signature)
            }
        }?;
        Ok(Hash::Sha256.of(&[signature]))
    }

    /// [`Self::verify`] on the JSON that a node serves for a round. If that states its `randomness`, a wrong one is false.
    pub fn verify_file(&self, team: &mut Team, beacon: &[u8]) -> Result<[u8; 32]> {
        with_json_file(beacon, |json| {
            let beacon = json.object()?;
            let (round, signature) =
                (beacon.read(&["round"], Json::word)?, beacon.read(&["signature"], Json::bytes)?);
            let previous = if self.scheme.is_chained {
                beacon.read(&["previous_signature"], Json::bytes)?
            } else {
                Vec::new()
            };
            let stated = beacon.optional(&["randomness"], Json::array_of_bytes::<32>)?;
            let randomness = self.verify(team, round, &signature, &previous)?;
            verdict(stated.is_none_or(|stated| stated == randomness)).map(|()| randomness)
        })
    }

    fn verify_under<G: Keys>(
        &self,
        team: &mut Team,
        key: G,
        (hash, encoding): (Hash, Encoding),
        message: &[&[u8]],
        signature: &[u8],
    ) -> Result<()> {
        let seed = hash::seed::<G::Signature>(hash, &[&hash.of(message)], self.scheme.tag.as_bytes());
        verify_one(team, Pending::Decoded(key), seed, Pending::Bytes(encoding, signature.to_vec()))
    }
}
