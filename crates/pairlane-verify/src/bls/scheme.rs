//! A ciphersuite: what it hashes, and its checks of one signature or one aggregate.

use super::equation::{self, verify_one};
use super::{AsKey, KeyGroup, Message, PublicKey, SecretKey, Signature, SignatureGroup, input, not_empty};
use crate::error::{At, verdict};
use crate::undecoded::MaybeDecoded;
use crate::{Error, Result};
use alloc::borrow::Cow;
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use pairlane::bls12_381::G1Affine;
use pairlane::hash::HashedMessage;
use pairlane::{Affine, Blocks, Bls12_381, Encoding, Group, Point, Team};
use sha2::Sha256;

type KeyInput<'a, G> = MaybeDecoded<'a, Bls12_381, <G as Point>::Group>;
type SignatureInput<'a, G> = MaybeDecoded<'a, Bls12_381, SignatureGroup<G>>;

/// The longest domain separation tag, by RFC 9380.
const MAX_TAG: usize = 255;

/// How a scheme stops a key that was made from other people's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// The messages of an aggregate must all differ.
    Basic,
    /// The public key is signed in front of the message.
    Augmented,
    /// Each key comes with a proof that its owner has the secret.
    ProofOfPossession,
}

/// A ciphersuite, with public keys of the type `G`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scheme<G: KeyGroup> {
    variant: Variant,
    /// The caller's own tag is the first `tag_length` bytes. A length of 0 means the draft's tag.
    tag: [u8; MAX_TAG],
    tag_length: u8,
    group: PhantomData<G>,
}

/// The ciphersuite of Ethereum's consensus: `BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_`.
pub const ETHEREUM: Scheme<G1Affine> = Scheme::new(Variant::ProofOfPossession);

impl<G: KeyGroup> Scheme<G> {
    /// The draft's ciphersuite of that variant.
    pub const fn new(variant: Variant) -> Self {
        Self { variant, tag: [0; MAX_TAG], tag_length: 0, group: PhantomData }
    }

    /// This scheme with another domain separation tag for its signatures. Proofs of possession keep the draft's tag.
    ///
    /// The tag must not be empty, nor that of those proofs, since a signature could then pass for one.
    pub fn with_tag(self, tag: &[u8]) -> Result<Self> {
        if tag.is_empty() || tag == Self::new(Variant::ProofOfPossession).draft_tag("POP").as_bytes() {
            return Err(Error::bad("the tag must be neither empty nor that of proofs of possession"));
        }
        if tag.len() > MAX_TAG {
            // RFC 9380 replaces a longer tag by this digest.
            return self.with_tag(&crate::hash::sha256(&[b"H2C-OVERSIZE-DST-", tag]));
        }
        let mut scheme = Self { tag_length: tag.len() as u8, ..Self::new(self.variant) };
        scheme.tag[..tag.len()].copy_from_slice(tag);
        Ok(scheme)
    }

    /// The scheme's name, which is its domain separation tag as text.
    pub fn id(self) -> String {
        String::from_utf8_lossy(&self.signature_tag()).into_owned()
    }

    /// The draft's `SkToPk`: the public key of `secret`.
    pub fn public_key(self, secret: &SecretKey) -> PublicKey<G> {
        PublicKey(secret.multiple_of(&Affine::generator()))
    }

    /// The bytes of the signature of `message`.
    pub fn sign(self, secret: &SecretKey, message: &[u8]) -> Vec<u8> {
        secret.sign(self, message).to_bytes()
    }

    /// Checks a signature. `key` is a [`PublicKey`], or its bytes, which are then validated.
    pub fn verify(
        self,
        team: &mut Team,
        key: &(impl AsKey<G> + ?Sized),
        message: &[u8],
        signature: &[u8],
    ) -> Result<()> {
        self.core_verify(team, &key.as_key(), message, &MaybeDecoded::compressed(signature))
    }

    /// Checks an aggregate of signatures, each by a key on its own message.
    pub fn verify_aggregate(
        self,
        team: &mut Team,
        signed: &[(impl AsKey<G>, impl AsRef<[u8]>)],
        signature: &[u8],
    ) -> Result<()> {
        self.core_aggregate_verify(team, signed, &MaybeDecoded::compressed(signature))
    }

    /// Checks an aggregate of signatures of one message, for the price of one signature.
    ///
    /// Each key must have passed [`Self::verify_possession`], or one party can forge the whole aggregate.
    pub fn verify_same_message(
        self,
        team: &mut Team,
        keys: &[impl AsKey<G>],
        message: &[u8],
        signature: &[u8],
    ) -> Result<()> {
        let key = self.aggregate_keys(team, keys)?;
        self.verify(team, &key, message, signature)
    }

    /// The bytes of the proof that the owner of a public key has `secret`.
    pub fn prove_possession(self, secret: &SecretKey) -> Result<Vec<u8>> {
        secret.pop_prove(self).map(|proof| proof.to_bytes())
    }

    /// Checks the proof that the owner of `key` has its secret.
    pub fn verify_possession(
        self,
        team: &mut Team,
        key: &(impl AsKey<G> + ?Sized),
        proof: &[u8],
    ) -> Result<()> {
        self.core_pop_verify(team, &key.as_key(), &MaybeDecoded::compressed(proof))
    }

    pub(super) fn core_verify(
        &self,
        team: &mut Team,
        key: &KeyInput<G>,
        message: &[u8],
        signature: &SignatureInput<G>,
    ) -> Result<()> {
        verify_one(team, key, &self.hash(key, message), signature)
    }

    pub(super) fn core_pop_verify(
        &self,
        team: &mut Team,
        key: &KeyInput<G>,
        proof: &SignatureInput<G>,
    ) -> Result<()> {
        verify_one(team, key, &self.possession_hash(key)?, proof)
    }

    pub(super) fn core_aggregate_verify(
        &self,
        team: &mut Team,
        signed: &[(impl AsKey<G>, impl AsRef<[u8]>)],
        signature: &SignatureInput<G>,
    ) -> Result<()> {
        not_empty(signed, "keys")?;
        let mut seen = BTreeSet::new();
        if self.variant == Variant::Basic && !signed.iter().all(|(_, message)| seen.insert(message.as_ref()))
        {
            return Err(Error::bad("the basic scheme cannot aggregate signatures of the same message"));
        }
        let keys = input::keys(team, signed.iter().map(|(key, _)| key))?;
        let signature = signature.decode().at("signature")?;
        let messages: Vec<_> =
            signed.iter().map(|(key, message)| self.hash(&key.as_key(), message.as_ref())).collect();
        let hashes = team.map_blocks(
            &messages,
            Blocks { unit: 4, shortest: 8, longest: 48 },
            HashedMessage::batch_to_curve,
        );
        let pairs = keys.into_iter().zip(hashes).map(|(key, hash)| G::Group::pair_with(key, hash));
        verdict(equation::holds::<_, G::Group>(team, pairs, &signature))
    }

    /// What a signature by `key` signs for `message`.
    pub(super) fn hash(&self, key: &KeyInput<G>, message: &[u8]) -> Message<G> {
        let prefix = if self.variant == Variant::Augmented { key_bytes::<G>(key) } else { Cow::default() };
        HashedMessage::with_digest::<Sha256>(&[&prefix, message], &self.signature_tag())
    }

    /// [`Self::hash`] for the entries of a batch. A run of equal messages is hashed once, unless the key is hashed too.
    pub(super) fn hasher<'a>(&self) -> impl FnMut(&KeyInput<G>, &'a [u8]) -> Message<G> {
        let mut last: Option<(&[u8], Message<G>)> = None;
        move |key, message| match last {
            Some((same, hash)) if same == message && self.variant != Variant::Augmented => hash,
            _ => last.insert((message, self.hash(key, message))).1,
        }
    }

    /// What a proof of possession of `key` signs.
    fn possession_hash(&self, key: &KeyInput<G>) -> Result<Message<G>> {
        self.needs_possession()?;
        Ok(HashedMessage::new(&key_bytes::<G>(key), self.draft_tag("POP").as_bytes()))
    }

    fn signature_tag(&self) -> Cow<'_, [u8]> {
        match usize::from(self.tag_length) {
            0 => self.draft_tag("SIG").into_bytes().into(),
            length => self.tag[..length].into(),
        }
    }

    fn draft_tag(&self, purpose: &str) -> String {
        let suffix = match self.variant {
            Variant::Basic => "NUL",
            Variant::Augmented => "AUG",
            Variant::ProofOfPossession => "POP",
        };
        format!("BLS_{purpose}_BLS12381{}_XMD:SHA-256_SSWU_RO_{suffix}_", SignatureGroup::<G>::NAME)
    }

    pub(super) fn needs_possession(&self) -> Result<()> {
        if self.variant != Variant::ProofOfPossession {
            let name = self.draft_tag("SIG");
            return Err(Error::bad(format_args!(
                "this needs a scheme with proofs of possession, not {name}"
            )));
        }
        Ok(())
    }

    /// Refuses the augmented scheme, in which two keys never sign the same hash.
    pub(super) fn needs_shared_hashes(&self, purpose: &str) -> Result<()> {
        if self.variant == Variant::Augmented {
            return Err(Error::bad(format_args!("{purpose} is impossible in the augmented scheme")));
        }
        Ok(())
    }
}

impl SecretKey {
    /// The draft's `Sign`. Its time depends on neither the key nor the bytes of the message.
    pub fn sign<G: KeyGroup>(&self, scheme: Scheme<G>, message: &[u8]) -> Signature<G> {
        // Only the augmented scheme reads the key, which costs a multiplication.
        let key =
            if scheme.variant == Variant::Augmented { scheme.public_key(self).0 } else { Affine::identity() };
        Signature(self.multiple_of(&scheme.hash(&MaybeDecoded::Decoded(key), message).to_curve()))
    }

    /// The draft's `PopProve`: the proof that the owner of the public key has this secret.
    pub fn pop_prove<G: KeyGroup>(&self, scheme: Scheme<G>) -> Result<Signature<G>> {
        let hash = scheme.possession_hash(&scheme.public_key(self).as_key())?;
        Ok(Signature(self.multiple_of(&hash.to_curve())))
    }
}

/// The compressed key. A key has one such encoding, so bytes as given are those that its owner hashed.
fn key_bytes<'a, G: KeyGroup>(key: &'a KeyInput<G>) -> Cow<'a, [u8]> {
    match key {
        MaybeDecoded::Decoded(point) => point.encode(Encoding::Compressed).into(),
        MaybeDecoded::Bytes(_, bytes) => Cow::Borrowed(bytes),
    }
}

impl<G: KeyGroup> fmt::Debug for Scheme<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Scheme").field("variant", &self.variant).field("tag", &self.id()).finish()
    }
}
