//! The ways in which the tools write a point in JSON.

use super::{Integer, Written};
use crate::error::At;
use crate::text::Json;
use crate::{Error, Result};
use pairlane::Encoding;

/// A point with `degree` numbers in a coordinate.
pub fn point(json: Json, degree: usize) -> Result<Written> {
    let coordinate = |json| coordinate(json, degree);
    let [x, y] = match json.opening() {
        // arkworks
        b'"' => {
            let bytes = json.bytes()?;
            let is_compressed = [32 * degree, 48 * degree].contains(&bytes.len());
            return Ok(Written::Bytes(
                if is_compressed { Encoding::Compressed } else { Encoding::Uncompressed },
                bytes,
            ));
        }
        // gnark and Garaga
        b'{' => {
            let members = json.object()?;
            [members.read(&["X", "x"], coordinate)?, members.read(&["Y", "y"], coordinate)?]
        }
        // snarkjs
        _ => match &json.array()?.into_iter().map(coordinate).collect::<Result<Vec<_>>>()?[..] {
            [x, y] => [x.clone(), y.clone()],
            [x, y, z] if z[0] == [1] && is_zero(&z[1..]) => [x.clone(), y.clone()],
            [x, _, z] if is_zero(x) && is_zero(z) => [z.clone(), z.clone()],
            [_, _, z] if is_zero(&z[..1]) && z.last() == Some(&vec![1]) => {
                return Err(Error::bad("the third coordinate is [0, 1]")
                    .with_hint("the real and imaginary parts look swapped"));
            }
            [_, _, _] => {
                return Err(Error::bad("the third coordinate is not 1, and the point is not infinity"));
            }
            other => {
                return Err(Error::bad(format_args!("expected 2 or 3 coordinates, found {}", other.len())));
            }
        },
    };
    Ok(Written::Coordinates([x, y].concat()))
}

fn is_zero(parts: &[Integer]) -> bool {
    parts.iter().all(Vec::is_empty)
}

fn coordinate(json: Json, degree: usize) -> Result<Vec<Integer>> {
    if degree == 1 {
        return Ok(vec![json.integer()?]);
    }
    if json.opening() == b'{' {
        let parts = json.object()?;
        return Ok(vec![parts.read(&["A0"], Json::integer)?, parts.read(&["A1"], Json::integer)?]);
    }
    match json.array().at("a coordinate in G2")?[..] {
        [re, im] => Ok(vec![re.integer()?, im.integer()?]),
        ref other => Err(Error::bad(format_args!("a coordinate in G2 has 2 parts, not {}", other.len()))),
    }
}
