//! From the files of any tool to a verdict.

use super::files::{self, Contents, CurveId, Dialect, Role, WrittenKey};
use super::prepared::{SWAPPED, Statement};
use super::{Key, PreparedKey};
use crate::curve::Curve;
use crate::error::At;
use crate::points::{Pending, sealed::Scalar};
use crate::{Bls12_381, Bn254, Error, Result};
use pairlane::{DecodeError, Team};

/// A prepared key that was read from a file, and checks proofs in files. It tells their form and curve by itself.
#[derive(Clone, Debug)]
pub struct Verifier {
    key: AnyKey,
    /// Whose binary proofs go with the key. Those of gnark and arkworks can have the same length.
    dialect: Dialect,
}

#[derive(Clone, Debug)]
enum AnyKey {
    Bls12_381(PreparedKey<Bls12_381>),
    Bn254(PreparedKey<Bn254>),
}

macro_rules! with_key {
    ($verifier:expr, |$key:ident| $body:expr) => {
        match &$verifier.key {
            AnyKey::Bls12_381($key) => $body,
            AnyKey::Bn254($key) => $body,
        }
    };
}

impl Verifier {
    /// Reads and validates a verifying key, or the one in a bundle.
    pub fn read(file: &[u8]) -> Result<Self> {
        let read = || {
            let written = files::read_key(file)?;
            let key = match written.curve {
                CurveId::Bls12_381 => AnyKey::Bls12_381(prepare(&written)?),
                CurveId::Bn254 => AnyKey::Bn254(prepare(&written)?),
            };
            Ok::<_, Error>(Self { key, dialect: written.dialect })
        };
        read().map_err(|error| error.if_swapped(SWAPPED)).at("key")
    }

    /// `bls12-381` or `bn254`.
    pub fn curve(&self) -> &'static str {
        self.curve_id().name()
    }

    /// [`PreparedKey::is_forgeable`].
    pub fn is_forgeable(&self) -> bool {
        with_key!(self, |key| key.is_forgeable())
    }

    /// Checks a proof, or the one in a bundle. Without `inputs`, they must be in the file of the proof, unless the
    /// key takes none. If both have them, they must agree.
    pub fn verify(&self, team: &mut Team, proof: &[u8], inputs: Option<&[u8]>) -> Result<()> {
        with_key!(self, |key| key.verify_statement(team, self.statement(key, proof, inputs)?))
    }

    /// [`Self::verify`] of each (proof, inputs), at a fraction of the cost. No entries are bad input.
    pub fn verify_batch(&self, team: &mut Team, entries: &[(&[u8], Option<&[u8]>)]) -> Result<()> {
        with_key!(self, |key| {
            key.verify_statements(
                team,
                entries.iter().map(|&(proof, inputs)| self.statement(key, proof, inputs)).collect(),
            )
        })
    }

    fn curve_id(&self) -> CurveId {
        match self.key {
            AnyKey::Bls12_381(_) => CurveId::Bls12_381,
            AnyKey::Bn254(_) => CurveId::Bn254,
        }
    }

    fn statement<C: Curve>(
        &self,
        key: &PreparedKey<C>,
        proof: &[u8],
        inputs: Option<&[u8]>,
    ) -> Result<Statement<C>> {
        let read = |file, role| files::read(file, role, self.curve_id(), self.dialect).at(role);
        let given =
            inputs.map(|file| read(file, Role::Inputs)).transpose()?.and_then(|contents| contents.inputs);
        let Contents { proof, inputs: inside } = read(proof, Role::Proof)?;
        let inputs = match (given, inside) {
            (Some(given), Some(inside)) if given != inside => {
                return Err(Error::bad("the public inputs differ from those in the file of the proof"));
            }
            (Some(inputs), _) | (_, Some(inputs)) => inputs,
            _ if key.key().input_points.len() == 1 => Vec::new(),
            _ => return Err(Error::bad("the proof has no public inputs inside").with_hint(files::ORDER)),
        };
        let input = |(integer, number): (&Vec<u8>, usize)| {
            let bytes = files::at_width(integer, 32).and_then(|bytes| Scalar::decode(&bytes));
            bytes.map_err(|_: DecodeError| {
                Error::bad(format_args!("public input {number} is not below the order r of {}", C::NAME))
            })
        };
        let [a, b, c] = proof.expect("a file that is read as a proof has one");
        Ok(Statement {
            a: a.pending().at("proof: A")?,
            b: b.pending().at("proof: B")?,
            c: c.pending().at("proof: C")?,
            inputs: inputs.iter().zip(1..).map(input).collect::<Result<_>>()?,
        })
    }
}

fn prepare<C: Curve>(key: &WrittenKey) -> Result<PreparedKey<C>> {
    let place = |index: usize| format!("the input point at index {index}");
    let pending = key.input_points.iter().enumerate().map(|(i, point)| point.pending().at(place(i)));
    let input_points = Pending::decode_each(pending.collect::<Result<Vec<_>>>()?.iter());
    PreparedKey::new(Key {
        alpha: key.alpha.decode().at("alpha")?,
        beta: key.beta.decode().at("beta")?,
        gamma: key.gamma.decode().at("gamma")?,
        delta: key.delta.decode().at("delta")?,
        input_points: input_points
            .into_iter()
            .enumerate()
            .map(|(i, point)| point.at(place(i)))
            .collect::<Result<_>>()?,
    })
}
