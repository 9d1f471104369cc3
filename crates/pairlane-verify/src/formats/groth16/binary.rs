//! Binary keys and proofs. They name neither their tool nor their curve, so each possible layout is tried, and one
//! is taken only if its counts account for the whole file.

use super::written::{Context, CurveId, Dialect, Group, Written, WrittenKey, WrittenProof};
use super::{arkworks, gnark};
use crate::{Error, Result};

/// Other curves that gnark and arkworks prove on, with the compressed sizes of their G1 and G2. BLS12-377 has the
/// sizes of BLS12-381, and shows only when its points are decoded.
const OTHER_CURVES: [(&str, [usize; 2]); 3] =
    [("BW6-761", [96, 96]), ("BW6-633", [80, 80]), ("BLS24-315 or BLS24-317", [40, 160])];

/// The unread part of a file, under one guess at its layout. Each method gives `None` if the file is too short.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a [u8],
    pub curve: CurveId,
    pub dialect: Dialect,
    pub is_compressed: bool,
    /// The compressed sizes of G1 and G2.
    sizes: [usize; 2],
}

impl<'a> Cursor<'a> {
    pub fn new(rest: &'a [u8], curve: CurveId, dialect: Dialect, is_compressed: bool) -> Self {
        Self { rest, curve, dialect, is_compressed, sizes: [curve.number_bytes(), 2 * curve.number_bytes()] }
    }

    pub fn size(&self, group: Group) -> usize {
        self.sizes[group.degree() - 1] * if self.is_compressed { 1 } else { 2 }
    }

    pub fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.rest.split_off(..N)?.try_into().ok()
    }

    pub fn point(&mut self, group: Group) -> Option<Written> {
        let bytes = self.rest.split_off(..self.size(group))?.to_vec();
        Some(match self.dialect {
            Dialect::Gnark => gnark::point(bytes, self.curve, self.is_compressed),
            Dialect::Arkworks => arkworks::point(bytes, self.curve, self.is_compressed),
            Dialect::OldArkworks => arkworks::old_point(bytes, self.is_compressed),
        })
    }

    /// Reads `count` points of G1. A count that the file has no room for allocates nothing.
    pub fn points(&mut self, count: usize) -> Option<Vec<Written>> {
        self.rest.get(..count.checked_mul(self.size(Group::G1))?)?;
        (0..count).map(|_| self.point(Group::G1)).collect()
    }

    /// Reads the `count` input points that follow α, β, γ and δ in every layout, of which there must be at least one.
    pub fn rest_of_key(
        &mut self,
        [alpha, beta, gamma, delta]: [Written; 4],
        count: usize,
    ) -> Option<WrittenKey> {
        Some(WrittenKey {
            curve: self.curve,
            dialect: Some(self.dialect),
            alpha,
            beta,
            gamma,
            delta,
            input_points: self.points(count).filter(|points| !points.is_empty())?,
            commitment_keys: Vec::new(),
            sp1_selector: None,
        })
    }

    /// Reads A, B and C, which all tools write in that order.
    pub fn plain_proof(&mut self) -> Option<WrittenProof> {
        let (a, b, c) = (self.point(Group::G1)?, self.point(Group::G2)?, self.point(Group::G1)?);
        Some(WrittenProof { a, b, c, commitments: None })
    }

    /// Reads a key from the front, and gives it with the bytes after it.
    fn key(mut self) -> Option<(WrittenKey, Self)> {
        let key =
            if self.dialect == Dialect::Gnark { gnark::key(&mut self)? } else { arkworks::key(&mut self)? };
        Some((key, self))
    }

    fn whole_proof(mut self, commitments: usize) -> Option<WrittenProof> {
        let proof = match self.dialect {
            Dialect::Gnark => gnark::proof(&mut self, commitments)?,
            _ => self.plain_proof()?,
        };
        self.rest.is_empty().then_some(proof)
    }
}

/// Every layout that a file on `curve` could have.
fn layouts(file: &[u8], curve: CurveId) -> impl Iterator<Item = Cursor<'_>> {
    let dialects: &[_] = match curve {
        CurveId::Bls12_381 => &[Dialect::Gnark, Dialect::Arkworks, Dialect::OldArkworks],
        CurveId::Bn254 => &[Dialect::Gnark, Dialect::Arkworks],
    };
    dialects
        .iter()
        .flat_map(move |&dialect| [true, false].map(|short| Cursor::new(file, curve, dialect, short)))
}

fn all_layouts(file: &[u8]) -> impl Iterator<Item = Cursor<'_>> {
    CurveId::ALL.into_iter().flat_map(|curve| layouts(file, curve))
}

/// Of the readings that fit a file's length, picks the one whose point of G2 is valid. If none is, the first is
/// returned, so that decoding it gives the error.
fn only_reading<T>(mut readings: Vec<T>, is_valid: impl Fn(&T) -> bool) -> Option<Result<T>> {
    if readings.len() <= 1 {
        return readings.pop().map(Ok);
    }
    let valid: Vec<_> = (0..readings.len()).filter(|&index| is_valid(&readings[index])).collect();
    Some(match valid[..] {
        [] => Ok(readings.swap_remove(0)),
        [index] => Ok(readings.swap_remove(index)),
        _ => Err(Error::bad("these bytes can be read in two ways").with_hint("give the file as JSON")),
    })
}

/// Reads a key, or gives `None` if the file has the layout of none.
pub fn key(file: &[u8]) -> Option<Result<WrittenKey>> {
    let whole = all_layouts(file).filter_map(Cursor::key).filter(|(_, after)| after.rest.is_empty());
    only_reading(whole.map(|(key, _)| key).collect(), |key| key.beta.is_in_g2(key.curve))
}

/// Reads a proof for a key, or gives `None` if the file has the layout of none.
pub fn proof(file: &[u8], context: &Context) -> Option<Result<WrittenProof>> {
    let mut candidates: Vec<_> = layouts(file, context.curve).collect();
    match context.dialect {
        Some(dialect) => candidates.retain(|cursor| cursor.dialect == dialect),
        // On BLS12-381, a proof of arkworks is one of gnark without commitments.
        None if context.curve == CurveId::Bls12_381 => {
            candidates.retain(|cursor| cursor.dialect != Dialect::Arkworks);
        }
        None => {}
    }
    let readings = candidates.into_iter().filter_map(|cursor| cursor.whole_proof(context.commitments));
    only_reading(readings.collect(), |proof| proof.b.is_in_g2(context.curve))
}

/// The curve and the tool of a valid proof that was made for any key.
pub fn identify_proof(file: &[u8]) -> Option<(CurveId, Dialect)> {
    let is_proof =
        |cursor: &Cursor| cursor.whole_proof(0).is_some_and(|proof| proof.b.is_in_g2(cursor.curve));
    all_layouts(file).find(is_proof).map(|cursor| (cursor.curve, cursor.dialect))
}

/// Says what a file is, if it is close to a key that [`key`] reads.
pub fn explain_key(file: &[u8]) -> Option<Error> {
    for (name, sizes) in OTHER_CURVES {
        let other = layouts(file, CurveId::Bn254).map(|cursor| Cursor { sizes, ..cursor });
        if other.filter_map(Cursor::key).any(|(_, after)| after.rest.is_empty()) {
            return Some(Error::bad(format_args!(
                "the key is on {name}, which is neither BN254 nor BLS12-381"
            )));
        }
    }
    let is_valid = |(key, _): &(WrittenKey, Cursor)| key.beta.is_in_g2(key.curve);
    let (_, after) = all_layouts(file).filter_map(Cursor::key).find(is_valid)?;
    Some(if after.key().is_some_and(|next| is_valid(&next)) {
        Error::bad("the file holds several keys").with_hint("give the one for this proof")
    } else if after.dialect != Dialect::Gnark && arkworks::is_prepared_part(after) {
        Error::bad("this is a prepared key of arkworks, whose stored pairing could be any value")
            .with_hint("serialize its member vk")
    } else {
        let hint = match after.dialect {
            Dialect::Gnark => "gnark's commitments may be damaged, or bellman's parameters cut short",
            _ => "if this is a proving key of arkworks, serialize its member vk",
        };
        Error::bad(format_args!("a key is followed by {} more bytes", after.rest.len())).with_hint(hint)
    })
}
