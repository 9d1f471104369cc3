//! Two ways to run the targets: at length under libFuzzer, and briefly without it.

use super::{TARGET_VARIABLE, Target};
use anyhow::{Context, Result};
use fastrand::Rng;
use std::fs;
use std::process::Command;
use xtask::shell;

/// With a named target, build scripts are left without instrumentation.
const TRIPLE: &str = "x86_64-unknown-linux-gnu";
const FLAGS: [&str; 6] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=4",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
    "-Cdebug-assertions",
];

/// Keeps each corpus, and any input that fails, in `target/fuzz`.
pub fn campaign(targets: &[Target], seconds: u32) -> Result<()> {
    let mut build = shell::cargo("build", "", "target/fuzz");
    build.args(["--package=trust", "--bin=fuzzer", "--features=libfuzzer", "--target", TRIPLE]);
    shell::run(build.env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f")))?;
    let folder = shell::root().join("target/fuzz");
    for target in targets {
        fs::create_dir_all(folder.join(target.name))?;
        for (number, input) in target.inputs().iter().enumerate() {
            fs::write(folder.join(target.name).join(format!("seed-{number}")), input)?;
        }
        let mut fuzzer = Command::new(folder.join(TRIPLE).join("release/fuzzer"));
        // The command's own output is closed.
        fuzzer.args([target.name, "-close_fd_mask=3", "-timeout=10", &format!("-max_total_time={seconds}")]);
        shell::run(fuzzer.env(TARGET_VARIABLE, target.name).current_dir(&folder))
            .with_context(|| format!("{} has a fault; its input is in {}", target.name, folder.display()))?;
    }
    Ok(())
}

/// Runs each target on its seeds, and on `count` changes of them.
pub fn shake(seed: u64, count: usize) {
    for target in Target::ALL {
        let (inputs, rng) = (target.inputs(), &mut Rng::with_seed(seed));
        inputs.iter().for_each(|input| target.run(input));
        for _ in 0..count {
            let mut input = inputs[rng.usize(..inputs.len())].clone();
            input[0] = rng.u8(..);
            let (place, other) = (rng.usize(..input.len()), &inputs[rng.usize(..inputs.len())]);
            match rng.u8(..6) {
                0 => input.truncate(place),
                1 => input.insert(place, other[rng.usize(..other.len())]),
                2 => drop(input.splice(place.., other.iter().skip(place).copied())),
                _ => input[place] ^= 1 << rng.u8(..8),
            }
            target.run(&input);
        }
        println!("{}: {} seeds and {count} changes pass", target.name, inputs.len());
    }
}
