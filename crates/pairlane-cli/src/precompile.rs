//! Ethereum's pairing precompiles, with every rule by which a call fails. Gas is not counted.

use std::fmt;

use clap::ValueEnum;
use pairlane::DecodeError;

use crate::curve::{Bls12_381, Bn254, EvmCurve, Form, Point};

/// A word of the EVM, big-endian.
pub type Word = [u8; 32];

#[derive(Clone, Copy, ValueEnum)]
pub enum Precompile {
    /// EIP-197, at address 0x08
    Bn254Pairing,
    /// EIP-2537, at address 0x0f
    Bls12Pairing,
}

/// Why a call fails.
#[derive(Debug)]
pub enum Failure {
    Empty,
    PartialPair { length: usize, pair_length: usize },
    Point { pair_number: usize, group: &'static str, cause: DecodeError },
}

impl Precompile {
    /// The word 1 if the product of the pairings in `input` is 1, and otherwise the word 0.
    pub fn call(self, input: &[u8]) -> Result<Word, Failure> {
        let holds = match self {
            Self::Bn254Pairing => pairing_check::<Bn254>(input)?,
            // EIP-197 takes the empty product as true, but EIP-2537 refuses it.
            Self::Bls12Pairing if input.is_empty() => return Err(Failure::Empty),
            Self::Bls12Pairing => pairing_check::<Bls12_381>(input)?,
        };
        let mut word = Word::default();
        word[31] = holds.into();
        Ok(word)
    }
}

fn pairing_check<C: EvmCurve>(input: &[u8]) -> Result<bool, Failure> {
    let pair_length = 3 * C::G1_BYTES;
    if !input.len().is_multiple_of(pair_length) {
        return Err(Failure::PartialPair { length: input.len(), pair_length });
    }
    C::product_is_one(input.chunks(pair_length).zip(1..).map(|(bytes, pair_number)| {
        let (p, q) = bytes.split_at(C::G1_BYTES);
        Ok((decode(p, pair_number)?, decode(q, pair_number)?))
    }))
}

fn decode<P: Point>(bytes: &[u8], pair_number: usize) -> Result<P, Failure> {
    P::decode(Form::Evm, bytes).map_err(|cause| Failure::Point { pair_number, group: P::GROUP, cause })
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the length is 0 bytes, but EIP-2537 requires at least one pair"),
            Self::PartialPair { length, pair_length } => {
                write!(f, "the length is {length} bytes, which is not a multiple of {pair_length}")
            }
            Self::Point { pair_number, group, cause } => {
                write!(f, "pair {pair_number}: {group} point: {cause}")
            }
        }
    }
}
