//! Builds for other targets, and runs the results under QEMU. `docs/platforms.md` describes them.

mod target;
mod toolchain;

use crate::shell;
use anyhow::{Context, Result};
use std::process::Command;
use target::{AARCH64, ARMV7, CORTEX_M4, I686, RV32, Target};
use toolchain::{Toolchain, program};

const TARGETS: [Target; 4] = [ARMV7, AARCH64, CORTEX_M4, RV32];

fn named(name: &str) -> Result<Target> {
    let known = TARGETS.into_iter().chain([I686]).find(|target| target.name == name);
    known.with_context(|| format!("`{name}` is none of armv7, aarch64, cortex-m4, rv32 and i686"))
}

/// Runs a subcommand of Cargo for one target, in the current folder.
pub fn cargo(name: &str, subcommand: &str, arguments: &[&str]) -> Result<()> {
    let target = named(name)?;
    let mut cargo = Toolchain::install(&[target])?.cargo(subcommand, target, "");
    shell::run(cargo.current_dir(std::env::current_dir()?).args(arguments))
}

/// `pairlane study` with these options, as a 32-bit program on this CPU.
pub fn study_on_i686(options: &[&str]) -> Result<()> {
    shell::run(Toolchain::install(&[I686])?.cargo("build", I686, "").args(["--bin", "pairlane"]))?;
    shell::run(Command::new(program(I686, "pairlane")).arg("study").args(options))
}
