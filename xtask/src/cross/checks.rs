//! `cargo xtask cross`: the tests, on each emulated machine.

use super::build_probe;
use super::target::{CORTEX_M4, Target};
use super::toolchain::{Toolchain, program};
use crate::shell;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::fs;

/// What the firmware may take on the Cortex-M4, in bytes.
const MOST_STACK: u64 = 24_000;
const MOST_CODE: u64 = 100_000;

/// Tests of the library that take minutes under emulation, on code that the others have run.
const SLOW_TESTS: &[&str] = &[];

pub fn run(targets: &[Target], is_complete: bool) -> Result<()> {
    let toolchain = Toolchain::install(targets)?;
    for &target in targets {
        build_probe(&toolchain, target)?;
        ensure!(probe(target, &["test"])? == "passed\n", "the probe stopped early on {}", target.name);
        println!("{}: the kernels match the portable one, and the edge cases pass", target.name);
        if target.is_linux() {
            test_suites(&toolchain, target, is_complete)?;
        } else {
            known_answers(target)?;
            firmware(&toolchain, target)?;
        }
    }
    Ok(())
}

fn probe(target: Target, arguments: &[&str]) -> Result<String> {
    shell::output(&mut target.emulate(&[], &program(target, "probe"), arguments))
}

/// The tests of the library, on every back end, with its known answers and its teams.
fn test_suites(toolchain: &Toolchain, target: Target, is_complete: bool) -> Result<()> {
    let mut cargo = toolchain.cargo("test", target, "");
    cargo.args(["--quiet", "--tests", "--package", "pairlane", "--package", "pairlane-core"]);
    cargo.args(["--package", "pairlane-ss1223", "--"]);
    if !is_complete {
        cargo.args(SLOW_TESTS.iter().flat_map(|name| ["--skip", name]));
    }
    shell::run(&mut cargo)
}

/// Each number, at any depth, in that many bytes.
fn hex(numbers: &Value, bytes: usize) -> String {
    match numbers {
        Value::Array(parts) => parts.iter().map(|part| hex(part, bytes)).collect(),
        _ => format!("{:0>1$}", numbers.as_str().unwrap_or_default().trim_start_matches("0x"), 2 * bytes),
    }
}

fn known_answers(target: Target) -> Result<()> {
    for (curve, bytes) in [("bls12-381", 48), ("bn254", 32)] {
        let vectors: Value =
            serde_json::from_slice(&fs::read(shell::root().join(format!("vectors/{curve}.json")))?)?;
        let cases =
            vectors["cases"].as_array().filter(|cases| !cases.is_empty()).context("there are no cases")?;
        for case in cases {
            let [p, q, expected] = ["P", "Q", "optimal_ate_fast"].map(|key| hex(&case[key], bytes));
            let found = probe(target, &["pair", curve, &p, &q])?;
            ensure!(found == expected, "{curve} on {}:\nexpected {expected}\n   found {found}", target.name);
        }
        println!("{}: {} known answers on {curve}", target.name, cases.len());
    }
    Ok(())
}

fn firmware(toolchain: &Toolchain, target: Target) -> Result<()> {
    shell::run(toolchain.cargo("build", target, "examples/firmware").arg("--quiet"))?;
    let image = program(target, "firmware");
    let console = shell::output(&mut target.emulate(&[], &image, &[]))?;
    let stack = console.lines().find_map(|line| line.strip_prefix("stack: ")?.strip_suffix(" bytes"));
    let stack: u64 = stack.context("the firmware stopped early")?.parse()?;
    shell::install("size", &["binutils"])?;
    let sizes = shell::output(std::process::Command::new("size").arg(image))?;
    let code: u64 =
        sizes.lines().nth(1).and_then(|line| line.split_whitespace().next()).unwrap_or_default().parse()?;
    println!(
        "{}: the firmware has {code} bytes of code and constants, and takes {stack} of stack",
        target.name
    );
    ensure!(
        target != CORTEX_M4 || (stack <= MOST_STACK && code <= MOST_CODE),
        "the limits are {MOST_CODE} and {MOST_STACK}"
    );
    Ok(())
}
