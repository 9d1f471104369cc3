//! Builds for other targets, with a standard library from source, so that rustup's servers are not needed.

use crate::shell;
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const I686: &str = "i686-unknown-linux-gnu";

/// Runs Cargo with these arguments, which name the target and `-Zbuild-std`.
pub fn cargo(arguments: &[&str]) -> Result<()> {
    let tools = toolchain_with_source()?.join("bin");
    let mut cargo = Command::new(tools.join("cargo"));
    cargo.args(arguments).current_dir(shell::root());
    cargo.env("RUSTC", tools.join("rustc")).env("RUSTDOC", tools.join("rustdoc")).env("RUSTC_BOOTSTRAP", "1");
    cargo.env("CARGO_TARGET_DIR", shell::root().join("target/cross"));
    // Debian's `gcc-i686-linux-gnu` and `libc6-dev-i386-cross`. A static program needs no 32-bit libraries to run.
    cargo.env("CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_LINKER", "i686-linux-gnu-gcc");
    cargo.env("CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_RUSTFLAGS", "-Ctarget-feature=+crt-static");
    shell::run(&mut cargo)
}

/// `pairlane study` with these options, as a 32-bit program on this CPU.
pub fn study_on_i686(options: &[&str]) -> Result<()> {
    cargo(&["build", "--release", "-Zbuild-std", "--target", I686, "--bin", "pairlane"])?;
    let binary = shell::root().join("target/cross").join(I686).join("release/pairlane");
    shell::run(Command::new(binary).arg("study").args(options))
}

/// A toolchain without the library's source is copied, and the copy gets it from conda-forge.
fn toolchain_with_source() -> Result<PathBuf> {
    let rustc = |arguments: &[&str]| {
        shell::output(Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())).args(arguments))
    };
    let toolchain = PathBuf::from(rustc(&["--print", "sysroot"])?.trim());
    if toolchain.join("lib/rustlib/src").is_dir() {
        return Ok(toolchain);
    }
    let version = rustc(&["--version"])?.split(' ').nth(1).context("rustc has no version")?.to_owned();
    let (copy, partial) =
        (shell::root().join(format!("target/rust-{version}")), shell::root().join("target/rust-partial"));
    if !copy.is_dir() {
        if partial.exists() {
            fs::remove_dir_all(&partial)?;
        }
        let mut install = Command::new("micromamba");
        install.args(["create", "--quiet", "--yes", "--channel", "conda-forge", "--no-deps", "--prefix"]);
        shell::output(install.arg(&partial).arg(format!("rust-src={version}")))
            .context("run `rustup component add rust-src`, or install micromamba")?;
        shell::run(
            Command::new("cp").arg("-a").args([toolchain.join("bin"), toolchain.join("lib")]).arg(&partial),
        )?;
        fs::rename(&partial, &copy)?;
    }
    Ok(copy)
}
