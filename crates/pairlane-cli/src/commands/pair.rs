//! `pairlane pair`.

use pairlane::Team;

use crate::Status;
use crate::args::{InputArgs, PairArgs};
use crate::curve::{Curve, Kind, Pair, Point};
use crate::error::{Error, Result};
use crate::input::{Pairs, Progress};
use crate::output::print_line;

pub fn run<C: Curve>(args: &PairArgs) -> Result<Status> {
    let kind = args.kind.unwrap_or(C::NAME.kinds()[0]);
    if !C::NAME.kinds().contains(&kind) {
        let kinds: Vec<_> = C::NAME.kinds().iter().map(Kind::to_string).collect();
        let error = Error::new(format_args!("--kind {kind} is not defined on {}", C::NAME));
        return Err(error.with_hint(format_args!("its kinds are {}", kinds.join(", "))));
    }
    print_values::<C>(&args.input, args.json, usize::MAX, |team, pairs| {
        Ok(C::pairings(team, kind, args.exact, pairs).iter().map(C::coefficients).collect())
    })
}

/// Prints the coefficients that `compute` gives for each pair of a file, for up to `at_once` pairs at a time.
pub fn print_values<C: Curve>(
    args: &InputArgs,
    json: bool,
    at_once: usize,
    mut compute: impl FnMut(&mut Team, &[Pair<C>]) -> Result<Vec<Vec<u8>>>,
) -> Result<Status> {
    let (mut input, mut team) = (Pairs::<C>::open(args, Progress::unless_printing())?, args.threads.team());
    let mut numbers = 1u64..;
    while let Some(block) = input.next_block(&mut team)? {
        for pairs in block.chunks(at_once) {
            let values = compute(&mut team, pairs)?;
            let lines = values.iter().zip(&mut numbers).map(|(value, number)| {
                let coefficients = value.chunks(C::G1::NUMBER_BYTES).map(hex_number);
                if json { as_json(coefficients) } else { as_text(number, C::COEFFICIENT_NAMES, coefficients) }
            });
            print_line(lines.collect::<Vec<_>>().join("\n"))?;
        }
    }
    Ok(Status::Done)
}

fn hex_number(big_endian: &[u8]) -> String {
    format!("0x{:0>1}", hex::encode(big_endian).trim_start_matches('0'))
}

fn as_json(coefficients: impl Iterator<Item = String>) -> String {
    serde_json::Value::from_iter(coefficients).to_string()
}

fn as_text(number: u64, names: &[&str], coefficients: impl Iterator<Item = String>) -> String {
    let rows = names.iter().zip(coefficients).map(|(name, value)| format!("\n  {name:<2}  {value}"));
    format!("pair {number}{}", rows.collect::<String>())
}
