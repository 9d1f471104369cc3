//! `pair` with the pairings computed somewhere else, such as in simulated hardware.

use std::process::ExitCode;

use crate::args::InputArgs;
use crate::commands::pair::print_values;
use crate::curve::{Curve, Point, with_curve};
use crate::error::{Error, Result};
use crate::{Status, finish};

/// Reads, validates and prints as `pairlane pair` does. `pair` gets the big-endian coordinates of P and of Q, or
/// none at infinity, and returns the coefficients of the value.
pub fn pair_on(
    input: &InputArgs,
    json: bool,
    mut pair: impl FnMut(Option<&[u8]>, Option<&[u8]>) -> std::result::Result<Vec<u8>, String>,
) -> ExitCode {
    finish(with_curve!(input.curve, C => run::<C>(input, json, &mut pair))).into()
}

fn run<C: Curve>(
    input: &InputArgs,
    json: bool,
    pair: &mut impl FnMut(Option<&[u8]>, Option<&[u8]>) -> std::result::Result<Vec<u8>, String>,
) -> Result<Status> {
    // One at a time, since each may take seconds.
    print_values::<C>(input, json, 1, |_, pairs| {
        let values = pairs.iter().map(|(p, q)| pair(p.coordinates().as_deref(), q.coordinates().as_deref()));
        values.map(|value| value.map_err(Error::new)).collect()
    })
}
