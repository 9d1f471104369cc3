//! `cargo xtask`.

use anyhow::Result;
use std::process::{Command, ExitCode};
use xtask::{cross, emulate, inlining, shell};

const USAGE: &str = "\
Usage: cargo xtask TASK

  bench [--json] [--rounds N] [FILTER]...  Time pairlane against its peers, and two threads against one
  agree [FILTER]...                        Only check that their results agree
  msm-costs [LOG2_OF_TERMS]                Show how an MSM's time and memory grow, and what special terms cost
  papers                                   Time the papers' curves against mcl and blst, and digits against GMP
  study-i686 [OPTION]...                   Build the command for 32-bit x86, and run its study
  cross [--all] [TARGET]...                Test on armv7, aarch64, cortex-m4 and rv32, under QEMU
  cross-report [--json] [--kernels]        Count the instructions of a pairing there, or of each kernel
  cross-cargo TARGET COMMAND [ARGUMENT]... Install what a target needs, and run Cargo for it in release mode. It also
                                           takes i686, wasm, wasm-relaxed, windows, mac-arm and mac-intel
  fpga pair|report|test|route              Simulate, map, test or route the hardware; see `fpga --help`
  package [c|java|javascript|python]...    Build these packages, or all, into target/packages
  trust COMMAND                            Compare with peers, fuzz, and check constant time; see `trust --help`
  mutants [FILTER]...                      Break the checks one at a time, and see that a test fails
  chart [RESULT.json [CHART.svg]]          Draw a saved `bench --json`, by default docs/performance.*
  emulate                                  Run the ifma back end under Bochs, and count its instructions
  inlining [CARGO OPTION]...               Search the release build for intrinsics that were not inlined

A row is run if its name, such as `bn254/pairing/avx2` or `bn254/team-pairing`, contains any FILTER.
The filter `bulk` chooses MSMs, sums, FFTs and keys. Their rows of size 1048576 run only with a filter.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Some(task) =
        arguments.first().filter(|task| ["fpga", "mutants", "package", "trust"].contains(&task.as_str()))
    {
        return forward_to(task, &arguments[1..]);
    }
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--help" | "-h"] | [_, "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        ["bench" | "agree" | "chart", ..] => forward_to_bench(&[], &arguments),
        ["msm-costs", ..] => forward_to_bench(&["--bin", "msm-costs"], &arguments[1..]),
        ["papers"] => forward_to_bench(&["--features", "papers"], &arguments),
        ["study-i686", ref options @ ..] => cross::study_on_i686(options),
        ["cross", ref targets @ ..] => cross::test(targets),
        ["cross-report", ref options @ ..] => cross::report::run(options),
        ["cross-cargo", target, subcommand, ref arguments @ ..] => {
            cross::cargo(target, subcommand, arguments)
        }
        ["emulate"] => emulate::run(),
        ["inlining", ref options @ ..] => inlining::run(options),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

/// The benchmark is a workspace of its own, so that no other build needs the peers or their compilers.
fn forward_to_bench(cargo_options: &[&str], arguments: &[String]) -> Result<()> {
    let mut runner = shell::cargo("run", "bench", "target/bench");
    shell::run(runner.args(["--quiet", "--package", "runner"]).args(cargo_options).arg("--").args(arguments))
}

/// These tasks are packages of their own, so that the others need not wait for what they compile.
fn forward_to(package: &str, arguments: &[String]) -> ExitCode {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["run", "--quiet", "--package", package, "--manifest-path"])
        .arg(shell::root().join("Cargo.toml"));
    // What it examines must be the code that users get.
    cargo.args((package == "trust").then_some("--release"));
    let status = cargo.arg("--").args(arguments).status().ok().and_then(|status| status.code());
    ExitCode::from(status.and_then(|code| u8::try_from(code).ok()).unwrap_or(2))
}
