//! Many signatures at once: Π e(Σ w·key, hash) = e(generator, Σ w·signature), with one pairing for each message.

use super::equation::{self, finite};
use super::{AsKey, AsSignature, KeyGroup, PublicKey, Scheme, Signature, aggregate, not_empty};
use crate::batch::{Equation, verify_all, verify_each, weighted};
use crate::error::At;
use crate::undecoded::MaybeDecoded;
use crate::{Error, Result};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::marker::PhantomData;
use pairlane::bls12_381::G2Affine;
use pairlane::hash::{HashedMessage, UnclearedHash};
use pairlane::{Affine, Bls12_381, G1, G2, Group, Team, Term, multi_scalar_product, multi_scalar_products};

/// From this many different messages on, what [`UnclearedHash`] saves on each repays its longer Miller loop.
const MANY_MESSAGES: usize = 16;

/// One signature by one key or several on a message, such as an attestation or a sync aggregate.
///
/// `K` is a [`PublicKey`] or a reference to one, so that keys can stay in the caller's cache.
#[derive(Clone, Copy, Debug)]
pub struct SignatureSet<'a, G: KeyGroup, K = PublicKey<G>> {
    /// The keys of all signers. With more than one, each must have come with a proof of possession.
    pub keys: &'a [K],
    /// What they all signed.
    pub message: &'a [u8],
    /// The aggregate of their signatures.
    pub signature: &'a Signature<G>,
}

#[derive(Clone, Copy)]
enum Report {
    EveryFailure,
    VerdictOnly,
}

impl<G: KeyGroup> Scheme<G> {
    /// [`Self::verify`] of each (key, message, signature), at a fraction of the cost. The error names every entry that
    /// fails. Entries with equal messages share one pairing. An empty batch is bad input.
    pub fn verify_batch(
        self,
        team: &mut Team,
        entries: &[(impl AsKey<G>, impl AsRef<[u8]>, impl AsSignature<G>)],
    ) -> Result<()> {
        verify::<G>(team, &self.entries(entries), Report::EveryFailure)
    }

    /// [`Self::verify_batch`] that only says whether all entries hold, and so never costs more than a true batch.
    pub fn verify_all(
        self,
        team: &mut Team,
        entries: &[(impl AsKey<G>, impl AsRef<[u8]>, impl AsSignature<G>)],
    ) -> Result<()> {
        verify::<G>(team, &self.entries(entries), Report::VerdictOnly)
    }

    /// [`Self::verify_batch`] for entries that may each have many keys, such as all the signatures of a block.
    pub fn verify_sets<K: Borrow<PublicKey<G>> + Sync>(
        self,
        team: &mut Team,
        sets: &[SignatureSet<G, K>],
    ) -> Result<()> {
        let entries = self.entries_of_sets(team, sets);
        verify::<G>(team, &entries, Report::EveryFailure)
    }

    /// [`Self::verify_sets`] that only says whether all sets hold.
    pub fn verify_all_sets<K: Borrow<PublicKey<G>> + Sync>(
        self,
        team: &mut Team,
        sets: &[SignatureSet<G, K>],
    ) -> Result<()> {
        let entries = self.entries_of_sets(team, sets);
        verify::<G>(team, &entries, Report::VerdictOnly)
    }

    fn entries<'a>(
        &self,
        given: &'a [(impl AsKey<G>, impl AsRef<[u8]>, impl AsSignature<G>)],
    ) -> Vec<Result<Entry<'a, G::Group>>> {
        let (mut entries, mut hasher) = (Vec::with_capacity(given.len()), self.hasher());
        for (key, message, signature) in given {
            let (key, signature) = (key.as_key(), signature.as_signature());
            entries.push(Ok(Entry { message: hasher(&key, message.as_ref()), key, signature }));
        }
        entries
    }

    fn entries_of_sets<'a, K: Borrow<PublicKey<G>> + Sync>(
        &self,
        team: &mut Team,
        sets: &[SignatureSet<'a, G, K>],
    ) -> Vec<Result<Entry<'static, G::Group>>> {
        let mut hasher = self.hasher();
        let entry = |set: &SignatureSet<'a, G, K>| {
            let key = match set.keys {
                [] => return Err(Error::bad("there are no keys")),
                [key] => key.borrow().0,
                keys => {
                    self.needs_possession()?;
                    aggregate::sum(team, keys.len(), |index| &keys[index].borrow().0)
                }
            };
            let (key, signature) = (MaybeDecoded::Decoded(key), MaybeDecoded::Decoded(set.signature.0));
            Ok(Entry { message: hasher(&key, set.message), key, signature })
        };
        sets.iter().map(entry).collect()
    }
}

fn verify<G: KeyGroup>(team: &mut Team, entries: &[Result<Entry<G::Group>>], report: Report) -> Result<()> {
    fn with<G: Group, H: Hashes<G>>(
        team: &mut Team,
        entries: &[Result<Entry<G>>],
        report: Report,
    ) -> Result<()> {
        let equation = Signatures::<G, H>(PhantomData);
        match report {
            Report::EveryFailure => verify_each(team, &equation, entries),
            Report::VerdictOnly => verify_all(team, &equation, entries),
        }
    }
    not_empty(entries, "entries")?;
    let mut seen = BTreeSet::new();
    if entries.iter().flatten().filter(|entry| seen.insert(&entry.message)).nth(MANY_MESSAGES - 1).is_some() {
        with::<_, G::ManyHashes>(team, entries, report)
    } else {
        with::<_, Finished<G::Group>>(team, entries, report)
    }
}

/// The weighted keys that signed one message.
type Signers<G> = Vec<Term<Bls12_381, G>>;

/// A form in which a batch with keys in `G` holds the hashes of its messages.
pub trait Hashes<G: Group>: Copy {
    fn of(messages: &[HashedMessage<Bls12_381, G::Other>]) -> Vec<Self>;

    /// Whether Π e(Σ w·key, hash) = e(generator, `signature`).
    fn product_equals(messages: &[(Signers<G>, Self)], signature: &Affine<Bls12_381, G::Other>) -> bool;
}

/// A hash that is a point of its group.
#[derive(Clone, Copy)]
pub struct Finished<G: Group>(Affine<Bls12_381, G::Other>);

impl<G: Group> Hashes<G> for Finished<G> {
    fn of(messages: &[HashedMessage<Bls12_381, G::Other>]) -> Vec<Self> {
        HashedMessage::batch_to_curve(messages).into_iter().map(Self).collect()
    }

    fn product_equals(messages: &[(Signers<G>, Self)], signature: &Affine<Bls12_381, G::Other>) -> bool {
        // The weight of a lone signer can go on either point, and G1 is the cheaper place.
        let (lone, several): (Vec<_>, Vec<_>) = messages.iter().partition(|(signers, _)| signers.len() == 1);
        let (terms, seconds): (Vec<Term<_, G1>>, Vec<G2Affine>) = lone
            .iter()
            .map(|(signers, hash)| {
                let (p, q) = G::pair_with(signers[0].0, hash.0);
                ((p, signers[0].1), q)
            })
            .unzip();
        let lone_pairs = weighted(&terms).into_iter().zip(seconds);
        let sums = multi_scalar_products(&Vec::from_iter(several.iter().map(|(signers, _)| &signers[..])));
        let shared_pairs = sums.into_iter().zip(several).map(|(key, (_, hash))| G::pair_with(key, hash.0));
        equation::holds::<_, G>(&mut Team::alone(), lone_pairs.chain(shared_pairs), signature)
    }
}

impl Hashes<G1> for UnclearedHash {
    fn of(messages: &[HashedMessage<Bls12_381, G2>]) -> Vec<Self> {
        Self::batch(messages)
    }

    fn product_equals(messages: &[(Signers<G1>, Self)], signature: &G2Affine) -> bool {
        let keys = multi_scalar_products(&Vec::from_iter(messages.iter().map(|(signers, _)| &signers[..])));
        let pairs: Vec<_> = keys.into_iter().zip(messages.iter().map(|(_, hash)| *hash)).collect();
        Self::product_equals_vartime(&pairs, signature)
    }
}

struct Entry<'a, G: Group> {
    key: MaybeDecoded<'a, Bls12_381, G>,
    message: HashedMessage<Bls12_381, G::Other>,
    signature: MaybeDecoded<'a, Bls12_381, G::Other>,
}

struct Claim<G: Group, H> {
    key: Affine<Bls12_381, G>,
    /// Claims of one block have the same number exactly if they have the same message.
    message_number: usize,
    hash: H,
    signature: Affine<Bls12_381, G::Other>,
}

struct Signatures<'a, G: Group, H>(PhantomData<fn(Entry<'a, G>) -> H>);

impl<'a, G: Group, H: Hashes<G>> Equation for Signatures<'a, G, H> {
    type Entry = Result<Entry<'a, G>>;
    type Claim = Claim<G, H>;
    const FEWEST_COMBINED: usize = 2;

    fn claims(&self, entries: &[Self::Entry]) -> Vec<Result<Claim<G, H>>> {
        let (team, given) = (&mut Team::alone(), || entries.iter().flatten());
        let keys = MaybeDecoded::decode_each(team, given().map(|entry| &entry.key));
        let signatures = MaybeDecoded::decode_each(team, given().map(|entry| &entry.signature));
        let messages = Vec::from_iter(BTreeSet::from_iter(given().map(|entry| entry.message)));
        let hashes = H::of(&messages);

        let mut points = keys.into_iter().zip(signatures);
        let claim = |entry: &Self::Entry| {
            let message = entry.as_ref().map_err(Error::clone)?.message;
            let message_number = messages.binary_search(&message).expect("every message is listed");
            let (key, signature) = points.next().expect("each entry has its points");
            let key = key.and_then(finite).at("public key")?;
            Ok(Claim {
                key,
                message_number,
                hash: hashes[message_number],
                signature: signature.at("signature")?,
            })
        };
        entries.iter().map(claim).collect()
    }

    fn combination_holds(&self, claims: &[(&Claim<G, H>, u64)]) -> bool {
        let (mut by_message, mut signatures) = (BTreeMap::new(), Vec::with_capacity(claims.len()));
        for &(claim, weight) in claims {
            let (signers, _) = by_message.entry(claim.message_number).or_insert((Vec::new(), claim.hash));
            signers.push((claim.key, weight.into()));
            signatures.push((claim.signature, weight.into()));
        }
        let signature = multi_scalar_product(&mut Team::alone(), &signatures);
        H::product_equals(&Vec::from_iter(by_message.into_values()), &signature)
    }
}
