//! `expand_message_xmd`, of section 5.3.1 of RFC 9380.

use sha2::{Digest, Sha256};
use sha3::Keccak256;

/// One byte counts the blocks.
pub const MAX_BYTES: usize = 255 * 32;

#[derive(Clone, Copy)]
pub enum Hash {
    Sha256,
    Keccak256,
}

impl Hash {
    /// The digest of these pieces in a row.
    pub fn of(self, pieces: &[&[u8]]) -> [u8; 32] {
        fn digest<D: Digest>(pieces: &[&[u8]]) -> sha2::digest::Output<D> {
            pieces.iter().fold(D::new(), D::chain_update).finalize()
        }
        match self {
            Self::Sha256 => digest::<Sha256>(pieces).into(),
            Self::Keccak256 => digest::<Keccak256>(pieces).into(),
        }
    }

    /// `length` is at most [`MAX_BYTES`].
    pub fn expand(self, message: &[&[u8]], tag: &[u8], length: usize) -> Vec<u8> {
        let Ok(tag_length) = u8::try_from(tag.len()) else {
            return self.expand(message, &self.of(&[b"H2C-OVERSIZE-DST-", tag]), length);
        };
        let zero_block: &[u8] = match self {
            Self::Sha256 => &[0; 64],
            Self::Keccak256 => &[0; 136],
        };
        let lengths = (length as u16).to_be_bytes();
        let first = self.of(&[&[zero_block], message, &[&lengths, &[0], tag, &[tag_length]]].concat());
        let (mut bytes, mut block) = (Vec::with_capacity(length.next_multiple_of(32)), [0; 32]);
        for number in 1..=length.div_ceil(32) as u8 {
            let mixed: [u8; 32] = std::array::from_fn(|i| first[i] ^ block[i]);
            block = self.of(&[&mixed, &[number], tag, &[tag_length]]);
            bytes.extend(block);
        }
        bytes.truncate(length);
        bytes
    }
}
