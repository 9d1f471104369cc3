//! `cargo xtask fpga report`.

use crate::design::{Design, Machine};
use anyhow::{Result, ensure};
use eda::{Area, Curve};
use serde_json::json;
use std::io::Write;

/// The designs with processors have a build for each curve, and Yosys takes minutes for each build. So those are
/// given on the paper's curve alone.
pub fn run(designs: &[Design], json: bool) -> Result<()> {
    let mut out = std::io::stdout();
    if !json {
        writeln!(
            out,
            "{:<12}{:<15}{:>10}{:>5}{:>8}{:>8}{:>6}",
            "design", "curve", "cycles", "DSP", "LUT", "FF", "BRAM"
        )?;
    }
    for &design in designs {
        let count = if matches!(design, Design::Sequencer) { usize::MAX } else { 1 };
        for curve in Curve::ALL.into_iter().take(count) {
            let (mut machine, [p, q, expected]) = (Machine::start(design, curve)?, known_pairing(curve));
            let curve = curve.name();
            let (outcome, name) = (machine.pair(Some(&p), Some(&q))?, design.name());
            ensure!(outcome.value == expected, "{name} gives a wrong pairing on {curve}");
            let (cycles, Area { dsp, lut, ff, bram }) = (outcome.cycles, machine.hardware.area()?);
            if json {
                let line = json!({
                    "design": name, "curve": curve, "cycles": cycles, "dsp": dsp, "lut": lut, "ff": ff, "bram": bram,
                });
                writeln!(out, "{line}")?;
            } else {
                writeln!(out, "{name:<12}{curve:<15}{cycles:>10}{dsp:>5}{lut:>8}{ff:>8}{bram:>6}")?;
            }
        }
    }
    Ok(())
}

/// Both generators, and their pairing as the library computes it.
fn known_pairing(curve: Curve) -> [Vec<u8>; 3] {
    macro_rules! of {
        ($package:ident::$module:ident) => {{
            use $package::$module::{G1Affine, G2Affine, Gt};
            let (p, q) = (G1Affine::generator().to_coordinates(), G2Affine::generator().to_coordinates());
            [p.into(), q.into(), Gt::generator().to_uncompressed().into()]
        }};
    }
    match curve {
        Curve::Bn254Beuchat => of!(pairlane_research::bn254_beuchat),
        Curve::Bn254 => of!(pairlane::bn254),
        Curve::Bls12_381 => of!(pairlane::bls12_381),
    }
}
