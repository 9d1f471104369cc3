//! Public keys, validated or still as bytes.

use super::KeyGroup;
use crate::error::At;
use crate::points::{Pending, Point};
use crate::{Error, Result};
use pairlane::{Encoding, Team};

/// A key that has been validated: it is in its group, and is not infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PublicKey<G: KeyGroup>(pub(super) G);

impl<G: KeyGroup> PublicKey<G> {
    /// Decodes and validates a compressed point.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Pending::compressed(bytes).decode().and_then(finite).map(Self).at("public key")
    }

    /// The compressed point.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.encode(Encoding::Compressed)
    }

    /// The point.
    pub fn point(&self) -> G {
        self.0
    }
}

/// A [`PublicKey`], or bytes that each call validates. Only this crate implements it.
pub trait AsKey<G: KeyGroup>: sealed::Key<G> {}

impl<G: KeyGroup, T: sealed::Key<G> + ?Sized> AsKey<G> for T {}

pub mod sealed {
    use super::*;

    pub trait Key<G> {
        fn pending(&self) -> Pending<G>;
        fn bytes(&self) -> Vec<u8>;
    }

    impl<G: KeyGroup> Key<G> for PublicKey<G> {
        fn pending(&self) -> Pending<G> {
            Pending::Decoded(self.0)
        }

        fn bytes(&self) -> Vec<u8> {
            self.to_bytes()
        }
    }

    impl<G: KeyGroup> Key<G> for [u8] {
        fn pending(&self) -> Pending<G> {
            Pending::compressed(self)
        }

        fn bytes(&self) -> Vec<u8> {
            self.to_vec()
        }
    }

    macro_rules! through {
        ($target:ty, $type:ty $(, $($generics:tt)+)?) => {
            impl<G: KeyGroup $(, $($generics)+)?> Key<G> for $type {
                fn pending(&self) -> Pending<G> {
                    <$target as Key<G>>::pending(self)
                }

                fn bytes(&self) -> Vec<u8> {
                    <$target as Key<G>>::bytes(self)
                }
            }
        };
    }

    through!([u8], Vec<u8>);
    through!([u8], [u8; N], const N: usize);
    through!(T, &T, T: Key<G> + ?Sized);
}

/// Under infinity, infinity would be a signature of every message.
pub fn finite<P: Point>(key: P) -> Result<P> {
    if key.is_infinity() { Err(Error::bad("the point at infinity is no key")) } else { Ok(key) }
}

pub fn validate_all<G: KeyGroup>(team: &mut Team, keys: Vec<Pending<G>>) -> Result<Vec<G>> {
    let keys = Pending::decode_each_on(team, &keys).into_iter().zip(1..);
    keys.map(|(key, number)| key.and_then(finite).at(format_args!("public key {number}"))).collect()
}
