//! What gnark's `WriteTo` and `WriteRawTo` write, and arkworks' `CanonicalSerialize`.
//!
//! None of them names its curve or its form, so a layout is taken only if its counts account for the whole file.

use super::{COMMITMENTS, CurveId, Dialect, Integer, Role, Written, WrittenKey, integer};
use crate::{Error, Result};
use pairlane::Encoding;

#[derive(Clone, Copy)]
struct Reader<'a> {
    rest: &'a [u8],
    curve: CurveId,
    dialect: Dialect,
    is_compressed: bool,
}

impl<'a> Reader<'a> {
    fn both_forms(rest: &'a [u8], curve: CurveId, dialect: Dialect) -> [Self; 2] {
        [true, false].map(|is_compressed| Self { rest, curve, dialect, is_compressed })
    }

    fn g1_bytes(&self) -> usize {
        self.curve.number_bytes() * if self.is_compressed { 1 } else { 2 }
    }

    /// A point with `degree` numbers in a coordinate.
    fn point(&mut self, degree: usize) -> Option<Written> {
        let mut bytes = self.rest.split_off(..degree * self.g1_bytes())?.to_vec();
        let encoding = if self.is_compressed { Encoding::Compressed } else { Encoding::Uncompressed };
        // Both have Zcash's form on BLS12-381.
        if (self.dialect, self.curve) != (Dialect::Gnark, CurveId::Bn254) {
            return Some(Written::Bytes(encoding, bytes));
        }
        // gnark's top bits are 00 for no compression, 01 for infinity, 10 for the smaller y and 11 for the larger.
        let flags = match (self.is_compressed, bytes[0] >> 6) {
            (false, _) => return Some(Written::Bytes(Encoding::Evm, bytes)),
            (true, 0b01) => 0x40,
            (true, 0b10) => 0x00,
            (true, 0b11) => 0x80,
            // arkworks has no such flags either.
            (true, _) => 0xc0,
        };
        bytes[0] = bytes[0] & 0x3f | flags;
        bytes.reverse();
        Some(Written::Bytes(encoding, bytes))
    }

    fn count(&mut self) -> Option<usize> {
        match self.dialect {
            Dialect::Gnark => u32::from_be_bytes(self.rest.split_off(..4)?.try_into().ok()?).try_into().ok(),
            Dialect::Arkworks => {
                u64::from_le_bytes(self.rest.split_off(..8)?.try_into().ok()?).try_into().ok()
            }
        }
    }

    fn key(mut self) -> Option<Result<WrittenKey>> {
        let is_gnark = self.dialect == Dialect::Gnark;
        // gnark also has β and δ in G1, which only a prover needs.
        let skip_g1 = |reader: &mut Self| if is_gnark { reader.point(1).map(drop) } else { Some(()) };
        let (alpha, ()) = (self.point(1)?, skip_g1(&mut self)?);
        let (beta, gamma, ()) = (self.point(2)?, self.point(2)?, skip_g1(&mut self)?);
        let (delta, count) = (self.point(2)?, self.count()?);
        if count == 0 || count.checked_mul(self.g1_bytes())? > self.rest.len() {
            return None;
        }
        let input_points = (0..count).map(|_| self.point(1)).collect::<Option<_>>()?;
        if is_gnark && !self.rest.is_empty() {
            if self.count()? != 0 {
                return Some(Err(Error::bad(COMMITMENTS)));
            }
            // There follows a count of commitment keys or, before gnark 0.11, one unused key of two points.
            if self.rest == [0; 4] || self.rest.len() == 4 * self.g1_bytes() {
                self.rest = &[];
            }
        }
        let Self { curve, dialect, .. } = self;
        self.rest.is_empty().then_some(Ok(WrittenKey {
            curve,
            dialect,
            alpha,
            beta,
            gamma,
            delta,
            input_points,
        }))
    }

    fn proof(mut self) -> Option<Result<[Written; 3]>> {
        let points = [self.point(1)?, self.point(2)?, self.point(1)?];
        if self.rest.is_empty() {
            return Some(Ok(points));
        }
        // The commitments, and a proof of knowledge for them that is there even if they are not.
        let count = (self.dialect == Dialect::Gnark).then(|| self.count())??;
        let fits = count.checked_add(1)?.checked_mul(self.g1_bytes())? == self.rest.len();
        fits.then(|| if count == 0 { Ok(points) } else { Err(Error::bad(COMMITMENTS)) })
    }
}

fn readers(file: &[u8]) -> impl Iterator<Item = Reader<'_>> {
    let dialects =
        |curve| [Dialect::Gnark, Dialect::Arkworks].map(|dialect| Reader::both_forms(file, curve, dialect));
    CurveId::ALL.into_iter().flat_map(dialects).flatten()
}

fn any_key(file: &[u8]) -> Option<Result<WrittenKey>> {
    // A key that is read to its end goes before one that only seems to have commitments.
    readers(file).filter_map(Reader::key).min_by_key(Result::is_err)
}

fn any_inputs(file: &[u8]) -> Option<Result<Vec<Integer>>> {
    let (head, elements) = file.as_rchunks::<32>();
    if let ([public, secret, total], []) = head.as_chunks() {
        let [public, secret, total] =
            [public, secret, total].map(|count| u64::from(u32::from_be_bytes(*count)));
        let inputs =
            match secret {
                0 => Ok(elements.iter().map(|bytes| integer(bytes.iter().copied())).collect()),
                _ => Err(Error::bad("this witness has secret values")
                    .with_hint("write the result of its Public()")),
            };
        return (public + secret == total && total == elements.len() as u64).then_some(inputs);
    }
    let inputs = elements.iter().map(|bytes| integer(bytes.iter().rev().copied()));
    (*head == (elements.len() as u64).to_le_bytes()).then(|| Ok(inputs.collect()))
}

/// The error for a file that has no layout of its role.
fn unknown(file: &[u8], role: Role, expected: &str) -> Error {
    let is_proof = readers(file).any(|reader| reader.proof().is_some());
    let roles = [
        (Role::Key, any_key(file).is_some()),
        (Role::Inputs, any_inputs(file).is_some()),
        (Role::Proof, is_proof),
    ];
    match roles.into_iter().find(|&(found, fits)| fits && found != role) {
        Some((found, _)) => role.but_found(found),
        None => Error::bad(format_args!("these {} bytes are neither JSON nor {expected}", file.len())),
    }
}

pub fn key(file: &[u8]) -> Result<WrittenKey> {
    any_key(file).unwrap_or_else(|| Err(unknown(file, Role::Key, "a Groth16 key of gnark or arkworks")))
}

pub fn proof(file: &[u8], curve: CurveId, dialect: Dialect) -> Result<[Written; 3]> {
    Reader::both_forms(file, curve, dialect).into_iter().find_map(Reader::proof).unwrap_or_else(|| {
        let tool = if dialect == Dialect::Gnark { "gnark" } else { "arkworks" };
        Err(unknown(file, Role::Proof, &format!("a Groth16 proof of {tool} on {}", curve.name())))
    })
}

pub fn inputs(file: &[u8]) -> Result<Vec<Integer>> {
    any_inputs(file)
        .unwrap_or_else(|| Err(unknown(file, Role::Inputs, "a witness of gnark or a vector of arkworks")))
}
