//! Lint and simulation.

use crate::{Design, tools};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use xtask::shell;

/// conda-forge's Verilator would call a compiler of its own, which is not installed with it.
pub const COMPILERS: &str = "CXX=g++ LINK=g++ AR=ar";

impl Design {
    /// Fails on any of Verilator's warnings.
    pub fn lint(&self) -> Result<()> {
        let lint = |folder: &Path| shell::run(self.verilator(folder)?.args(["--lint-only", "-Wall"]));
        self.product("lint", (), &[], lint).map(drop)
    }

    /// The program that runs this design under a C++ harness. The model's class is `Vtop`.
    pub fn simulator(&self, harness: &str) -> Result<PathBuf> {
        const OPTIONS: [&str; 7] = ["--cc", "--exe", "--build", "--prefix", "Vtop", "-O3", "--no-timing"];
        let harness = [shell::root().join(harness)];
        self.product("simulator", OPTIONS, &harness, |folder| {
            shell::install("g++", &["g++"])?;
            shell::install("make", &["make"])?;
            let mut verilator = self.verilator(folder)?;
            verilator.args(OPTIONS).arg("-MAKEFLAGS").arg(format!("{COMPILERS} OPT_FAST=-O2 OPT_GLOBAL=-O0"));
            verilator.args(["-o", "simulator", "--Mdir"]).arg(folder).args(&harness);
            shell::output(&mut verilator).map(drop)
        })
    }

    fn verilator(&self, folder: &Path) -> Result<Command> {
        let waivers = folder.join("dependencies.vlt");
        let lines = self.dependencies.iter().map(|path| format!("lint_off -file \"{}\"\n", path.display()));
        fs::write(&waivers, format!("`verilator_config\n{}", lines.collect::<String>()))?;
        let mut verilator = Command::new(tools::conda_folder("verilator")?.join("verilator"));
        verilator.args(["--quiet", "--timescale", "1ns/1ps", "--top-module", self.top]);
        verilator.args(self.parameters.iter().map(|(name, value)| format!("-G{name}={value}")));
        verilator.arg(waivers).args(self.files());
        Ok(verilator)
    }
}
