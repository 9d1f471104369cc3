//! The command's time and memory on large input, and on input past its limits.

use crate::example;
use anyhow::{Context, Result, ensure};
use pairlane::bn254::Scalar;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use xtask::shell;

const RUNS: usize = 5;
const CHECK: &str = "check --curve bn254 --threads 1 first";
const GROTH16: &str = "groth16 verify --threads 1 first second proof";

/// The contents of the files `first` and `second`.
type Files = [Vec<u8>; 2];

/// Prints both tables. It fails only on a wrong exit status.
pub fn measure() -> Result<()> {
    shell::install("/usr/bin/time", &["time"])?;
    shell::run(shell::cargo("build", ".", "target").args(["--bin=pairlane", "--no-default-features"]))?;
    let folder = &shell::root().join("target/limits");
    fs::create_dir_all(folder)?;
    fs::write(folder.join("proof"), example("groth16/proof.json"))?;
    let alone = |file: Vec<u8>| [file, Vec::new()];

    println!("{:<40}{:>20}{:>20}{:>20}", "Accepted", "300", "3,000", "30,000");
    let accepted = |name: &str, arguments: &str, files: &dyn Fn(usize) -> Files| {
        let costs = [300, 3_000, 30_000].map(|count| cost(folder, arguments, files(count), 0));
        println!("{name:<40}{}", costs.into_iter().collect::<Result<String>>()?);
        anyhow::Ok(())
    };
    accepted("check, pairs", CHECK, &|count| alone(example("bn254-check.jsonl").repeat(count / 2)))?;
    accepted("bls verify-batch, signatures", "bls verify-batch --threads 1 first", &|count| {
        alone(example("bls-batch.jsonl").repeat(count / 3))
    })?;
    accepted("evm bn254-pairing, pairs", "evm bn254-pairing --threads 1", &|count| {
        alone(example("bn254-evm.hex").repeat(count / 2))
    })?;
    accepted("groth16 verify, inputs", GROTH16, &with_more_inputs)?;

    println!("\nRefused, with 100 MB of each");
    for (name, arguments, opening, filling) in [
        ("digits in an entry", CHECK, r#"{"P": ["#, "1"),
        ("brackets in an entry", CHECK, r#"{"P": "#, "["),
        ("numbers in a key", GROTH16, r#"{"IC": ["#, "1,"),
        ("hex for a precompile", "evm bn254-pairing", "", "00"),
    ] {
        let file = opening.to_owned() + &filling.repeat(100_000_000 / filling.len());
        println!("{name:<40}{}", cost(folder, arguments, alone(file.into()), 2)?);
    }
    Ok(fs::remove_dir_all(folder)?)
}

/// The example's key and inputs, with `count` more of full length that cancel in pairs.
fn with_more_inputs(count: usize) -> Files {
    let [mut key, mut inputs] = ["groth16/verification_key.json", "groth16/public.json"]
        .map(|name| serde_json::from_slice::<Value>(&example(name)).expect("the example is JSON"));
    let (point, mut input) = (key["IC"][0].clone(), Scalar::from(u64::MAX));
    for _ in 0..count / 2 {
        input = input * input + Scalar::ONE;
        for signed in [input, -input] {
            key["IC"].as_array_mut().expect("an array").push(point.clone());
            let digits = format!("0x{}", hex::encode(signed.to_be_bytes()));
            inputs.as_array_mut().expect("an array").push(digits.into());
        }
    }
    key["nPublic"] = json!(count + 1);
    [key, inputs].map(|document| document.to_string().into())
}

/// The least time of a few runs, and their peak of resident memory. `first` is also the standard input.
fn cost(folder: &Path, arguments: &str, [first, second]: Files, status: i32) -> Result<String> {
    fs::write(folder.join("first"), first)?;
    fs::write(folder.join("second"), second)?;
    let (mut seconds, mut kibibytes) = (f64::INFINITY, 0.0_f64);
    for _ in 0..RUNS {
        let mut timed = Command::new("/usr/bin/time");
        timed
            .arg("--format=%M")
            .arg(shell::root().join("target/release/pairlane"))
            .args(arguments.split(' '));
        let start = Instant::now();
        let output = timed.current_dir(folder).stdin(fs::File::open(folder.join("first"))?).output()?;
        seconds = seconds.min(start.elapsed().as_secs_f64());
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.code() == Some(status), "`{arguments}` did not exit with {status}:\n{errors}");
        kibibytes = kibibytes.max(errors.lines().last().context("`time` printed nothing")?.parse()?);
    }
    Ok(format!("{:>8.0} ms {:>4.0} MiB", seconds * 1e3, kibibytes / 1024.0))
}
