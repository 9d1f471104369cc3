//! Runs other programs.

use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::{Command, Stdio};

/// The root of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the repository")
}

/// A Cargo command on the release profile of a workspace. Both paths are relative to [`root`].
///
/// It ignores any compiler flags in the environment or in Cargo's configuration, to get the code that users get.
pub fn cargo(subcommand: &str, workspace: &str, target_dir: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([subcommand, "--release"]).env("CARGO_ENCODED_RUSTFLAGS", "");
    cargo.arg("--manifest-path").arg(root().join(workspace).join("Cargo.toml"));
    cargo.arg("--target-dir").arg(root().join(target_dir));
    cargo
}

/// Runs a command that must succeed.
pub fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// The standard output of a command that must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// Installs these Debian packages, unless `program` runs already.
pub fn install(program: &str, packages: &[&str]) -> Result<()> {
    if Command::new(program).arg("--version").output().is_ok() {
        return Ok(());
    }
    let apt = |arguments: &[&str]| {
        output(Command::new("apt-get").arg("-qq").args(arguments).env("DEBIAN_FRONTEND", "noninteractive"))
    };
    let installed =
        apt(&["update"]).and_then(|_| apt(&[&["install", "--no-install-recommends"], packages].concat()));
    installed
        .map(drop)
        .with_context(|| format!("{program} is missing: as root, install {}", packages.join(" ")))
}
