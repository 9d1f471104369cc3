//! The two forms in which trusted setups are published. Only their first two points of G2 are read.

use crate::error::At;
use crate::text::{Json, as_text, parse_bytes, with_json};
use crate::{Error, Result};
use pairlane::bls12_381::G2Affine;

pub fn tau(file: &[u8]) -> Result<G2Affine> {
    let text = as_text(file).ok_or_else(|| Error::bad("expected text, found binary data"))?;
    let powers =
        if text.trim_start().starts_with('{') { with_json(&text, from_json)? } else { from_words(&text)? };
    let [one, tau] = &powers[..] else { return Err(Error::bad("a setup has at least two points of G2")) };
    if G2Affine::from_compressed(one).at("the first point of G2")? != G2Affine::generator() {
        return Err(Error::bad("the first point of G2 is not the generator"));
    }
    G2Affine::from_compressed(tau).at("the second point of G2")
}

fn from_json(json: Json) -> Result<Vec<Vec<u8>>> {
    let powers = json.object()?.required(&["g2_monomial", "setup_G2"])?.array()?;
    powers.into_iter().take(2).map(Json::bytes).collect()
}

/// The numbers of points in G1 and in G2, and then those points, and perhaps more.
fn from_words(text: &str) -> Result<Vec<Vec<u8>>> {
    let mut words = text.split_whitespace();
    let mut count = || words.next()?.parse::<usize>().ok();
    let Some((in_g1, in_g2)) = count().zip(count()) else {
        return Err(Error::bad(
            "expected JSON, or the numbers of points in G1 and in G2 on the first two lines",
        ));
    };
    words.skip(in_g1).take(in_g2.min(2)).map(parse_bytes).collect()
}
