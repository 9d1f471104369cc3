//! The files of snarkjs, gnark, arkworks and Garaga, read as far as they can be without arithmetic.

mod binary;
mod json;
mod json_points;

use crate::points::{Pending, Point};
use crate::text::{as_text, with_json};
use crate::{Bls12_381, Bn254, Curve, Error, Result};
use pairlane::{DecodeError, Encoding};
use std::fmt;

pub const ORDER: &str = "the order is the key, the public inputs, the proof";

const COMMITMENTS: &str = "it has gnark's commitments, which change the equation and are not supported";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CurveId {
    Bls12_381,
    Bn254,
}

impl CurveId {
    pub const ALL: [Self; 2] = [Self::Bls12_381, Self::Bn254];

    pub fn name(self) -> &'static str {
        if self == Self::Bn254 { Bn254::NAME } else { Bls12_381::NAME }
    }

    fn number_bytes(self) -> usize {
        if self == Self::Bn254 { 32 } else { 48 }
    }
}

/// Whose binary format a file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Gnark,
    Arkworks,
}

/// What a file is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Key,
    Inputs,
    Proof,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Key => "key",
            Self::Inputs => "public inputs",
            Self::Proof => "proof",
        })
    }
}

impl Role {
    /// The error for a file that was given in this role, and has another.
    fn but_found(self, found: Self) -> Error {
        let article = if found == Self::Inputs { "" } else { "a " };
        Error::bad(format_args!("the file holds {article}{found}")).with_hint(ORDER)
    }
}

/// A big-endian integer without leading zeros.
pub type Integer = Vec<u8>;

/// A point as a file has it.
pub enum Written {
    /// x then y, real parts first. All zeros are infinity.
    Coordinates(Vec<Integer>),
    Bytes(Encoding, Vec<u8>),
}

impl Written {
    pub fn pending<P: Point>(&self) -> Result<Pending<P>> {
        Ok(match self {
            Self::Coordinates(numbers) => {
                let numbers = numbers.iter().map(|number| at_width(number, P::NUMBER_BYTES));
                Pending::Bytes(Encoding::Coordinates, numbers.collect::<Result<Vec<_>, _>>()?.concat())
            }
            Self::Bytes(encoding, bytes) => Pending::Bytes(*encoding, bytes.clone()),
        })
    }

    pub fn decode<P: Point>(&self) -> Result<P> {
        self.pending()?.decode()
    }

    /// The curve of a point of G1, by its size. A point of BLS12-381 fits in that of BN254 with a chance of 2⁻²⁵⁰.
    fn curve(&self) -> CurveId {
        let is_large = match self {
            Self::Coordinates(numbers) => numbers.iter().any(|number| number.len() > 32),
            Self::Bytes(_, bytes) => bytes.len().is_multiple_of(48),
        };
        if is_large { CurveId::Bls12_381 } else { CurveId::Bn254 }
    }
}

pub fn at_width(integer: &[u8], width: usize) -> Result<Vec<u8>, DecodeError> {
    Ok([&vec![0; width.checked_sub(integer.len()).ok_or(DecodeError::OutOfRange)?], integer].concat())
}

fn integer(big_endian: impl Iterator<Item = u8>) -> Integer {
    big_endian.skip_while(|&byte| byte == 0).collect()
}

pub struct WrittenKey {
    pub curve: CurveId,
    pub dialect: Dialect,
    pub alpha: Written,
    pub beta: Written,
    pub gamma: Written,
    pub delta: Written,
    pub input_points: Vec<Written>,
}

/// What a file that is no key has.
#[derive(Default)]
pub struct Contents {
    pub proof: Option<[Written; 3]>,
    pub inputs: Option<Vec<Integer>>,
}

/// The text of a file that is meant as JSON. Text that is not gets the parser's complaint, which says more.
fn json_text(file: &[u8]) -> Option<String> {
    // The bytes of points are hardly ever mostly ASCII.
    as_text(file)
        .filter(|text| 4 * text.chars().filter(|symbol| !symbol.is_ascii()).count() <= text.chars().count())
}

pub fn read_key(file: &[u8]) -> Result<WrittenKey> {
    match json_text(file) {
        Some(text) => with_json(&text, json::key),
        None => binary::key(file),
    }
}

/// Reads a proof or inputs, for a key on `curve`. The part that `role` names is there.
pub fn read(file: &[u8], role: Role, curve: CurveId, dialect: Dialect) -> Result<Contents> {
    match json_text(file) {
        Some(text) => with_json(&text, |value| json::contents(value, role, curve, dialect)),
        None if role == Role::Proof => {
            Ok(Contents { proof: Some(binary::proof(file, curve, dialect)?), inputs: None })
        }
        None => Ok(Contents { proof: None, inputs: Some(binary::inputs(file)?) }),
    }
}
