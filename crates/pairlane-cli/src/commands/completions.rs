//! `pairlane completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Status;
use crate::args::Command;
use crate::error::Result;
use crate::output::print_line;

pub fn run(shell: Shell) -> Result<Status> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "pairlane", &mut script);
    print_line(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Status::Done)
}
