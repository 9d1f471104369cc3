//! The test benches of single cores, in cocotb.

use crate::{tools, verilator};
use anyhow::Result;
use std::env;
use std::process::Command;
use xtask::shell;

/// Lints the Python in a folder, and runs its tests. They may build in the folder that `$SIM_BUILD` names.
pub fn run_benches(folder: &str) -> Result<()> {
    let python = tools::python_folder(&["cocotb", "cocotbext-axi", "pytest", "ruff"])?;
    shell::install("iverilog", &["iverilog"])?;
    // Verilator's folder has a Python of its own, which must not come first.
    let mut folders = vec![python.clone()];
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    folders.insert(1, tools::conda_folder("verilator")?);
    let path = env::join_paths(folders)?;
    let run = |program: &str, arguments: &[&str]| {
        let mut command = Command::new(python.join(program));
        command.args(arguments).arg(folder).current_dir(shell::root()).env("PATH", &path);
        command.env("MAKEFLAGS", verilator::COMPILERS).env("PYTHONDONTWRITEBYTECODE", "1");
        shell::run(command.env("SIM_BUILD", shell::root().join("target/fpga/benches")))
    };
    run("ruff", &["check", "--no-cache", "--quiet"])?;
    run("ruff", &["format", "--no-cache", "--check", "--quiet"])?;
    run("pytest", &["--quiet", "-p", "no:cacheprovider"])
}
