//! Runs the `ifma` back end on an emulated CPU, since many machines, and QEMU, lack its instructions.

mod bochs;
mod transcript;

use crate::shell;
use anyhow::{Context, Result};
use serde_json::Value;
use std::fs;
use transcript::Transcript;

const CURVES: [&str; 2] = ["bls12-381", "bn254"];

/// Builds the guest, boots it and judges what it prints.
pub fn run() -> Result<()> {
    shell::run(&mut shell::cargo("build", "xtask/guest", "target/guest"))?;
    let directory = shell::root().join("target/guest");
    let console = bochs::boot(&directory.join("release/guest"), &directory)?;
    let transcript =
        Transcript::parse(&console).with_context(|| format!("see the logs in {}", directory.display()))?;

    for curve in CURVES {
        let count = transcript.check_values(curve, &pairing_of_generators(curve)?)?;
        println!("{curve}: ifma gives all {count} expected values");
    }
    println!("\nInstructions in one pairing, counted under emulation. These are not times.");
    for curve in CURVES {
        let [avx2, ifma] = transcript.instructions(curve)?;
        println!("{curve:<9}  avx2 {avx2:>9}  ifma {ifma:>9}  ifma/avx2 {:.3}", ifma as f64 / avx2 as f64);
    }
    CURVES.iter().try_for_each(|curve| transcript.check_instructions(curve))
}

/// The known answer, as the guest would print it.
fn pairing_of_generators(curve: &str) -> Result<String> {
    let path = shell::root().join(format!("vectors/{curve}.json"));
    let text = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let vectors: Value = serde_json::from_str(&text)?;
    let digits = |number: &Value| Some(number.as_str()?.strip_prefix("0x")?.to_owned());
    let padded = || -> Option<String> {
        let width = digits(&vectors["p"])?.len().next_multiple_of(2);
        let coefficients = vectors["cases"][0]["optimal_ate_fast"].as_array()?;
        coefficients.iter().map(|number| Some(format!("{:0>width$}", digits(number)?))).collect()
    };
    padded().with_context(|| format!("{} lacks the pairing of the generators", path.display()))
}
