//! Points whose decoding is put off, so that it can run in lanes or on another thread.

use super::Point;
use crate::Result;
use pairlane::{Encoding, Team};

/// Enough to fill the lanes.
const BLOCK: usize = 48;

#[derive(Clone)]
pub enum Pending<P> {
    Decoded(P),
    Bytes(Encoding, Vec<u8>),
}

impl<P: Point> Pending<P> {
    pub fn compressed(bytes: &[u8]) -> Self {
        Self::Bytes(Encoding::Compressed, bytes.to_vec())
    }

    pub fn decode(&self) -> Result<P> {
        match self {
            Self::Decoded(point) => Ok(*point),
            Self::Bytes(encoding, bytes) => Ok(P::decode(*encoding, bytes)?),
        }
    }

    /// [`Self::decode`] of each. A block with a bad point is decoded again, one at a time.
    pub fn decode_each<'a>(points: impl Iterator<Item = &'a Self>) -> Vec<Result<P>> {
        let points: Vec<_> = points.collect();
        let runs = points.chunk_by(|a, b| a.bytes().map(|form| form.0) == b.bytes().map(|form| form.0));
        let block = |block: &[&Self]| -> Vec<_> {
            let items: Vec<_> = block.iter().filter_map(|point| Some(point.bytes()?.1)).collect();
            match block[0].bytes().map(|(encoding, _)| P::decode_all(encoding, &items)) {
                Some(Ok(decoded)) => decoded.into_iter().map(Ok).collect(),
                _ => block.iter().map(|point| point.decode()).collect(),
            }
        };
        runs.flat_map(|run| run.chunks(BLOCK)).flat_map(block).collect()
    }

    /// The same on a team.
    pub fn decode_each_on(team: &mut Team, points: &[Self]) -> Vec<Result<P>> {
        let blocks = points.chunks(BLOCK).map(<[_]>::to_vec).collect();
        team.internal().pool().map(blocks, |block| Self::decode_each(block.iter())).concat()
    }

    fn bytes(&self) -> Option<(Encoding, &[u8])> {
        if let Self::Bytes(encoding, bytes) = self { Some((*encoding, bytes)) } else { None }
    }
}

#[test]
fn points_in_different_forms_keep_their_places() {
    let g = pairlane::bn254::G1Affine::generator();
    let points = [
        Pending::compressed(&g.to_compressed()),
        Pending::Decoded(-g),
        Pending::compressed(&g.to_compressed()),
    ];
    assert_eq!(Pending::decode_each(points.iter()), [Ok(g), Ok(-g), Ok(g)]);
}
