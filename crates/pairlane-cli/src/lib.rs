//! The inside of the `pairlane` command. **Internal**: only the command itself is stable.

#![forbid(unsafe_code)]

mod args;
mod commands;
mod cpu;
mod curve;
mod device;
mod error;
mod input;
mod output;
mod timeline;
mod timing;

use std::ffi::OsString;

use clap::Parser;
use pairlane::Backend;

pub use crate::args::InputArgs;
pub use crate::device::pair_on;

use crate::args::Command;
use crate::curve::with_curve;
use crate::error::{Error, Result};

/// The exit status, which means the same for every command.
#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    False = 1,
    Failed = 2,
}

/// Runs a command line, whose first word is the program's name, and returns the exit status.
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    finish(match Command::try_parse_from(words) {
        Ok(command) => run(command),
        Err(usage) => print_usage(&usage),
    })
}

fn finish(outcome: Result<Status>) -> u8 {
    let status = outcome.unwrap_or_else(|error| {
        error.report();
        Status::Failed
    });
    status as u8
}

fn run(command: Command) -> Result<Status> {
    let forced = Backend::from_env().map_err(|cause| {
        let value = std::env::var_os("PAIRLANE_BACKEND").unwrap_or_default();
        Error::new(cause).at(format_args!("PAIRLANE_BACKEND={}", value.display()))
    })?;
    match command {
        Command::Pair(args) => with_curve!(args.input.curve, C => commands::pair::run::<C>(&args)),
        Command::Check(args) => with_curve!(args.curve, C => commands::check::run::<C>(&args)),
        Command::Bls(command) => commands::bls::run(&command),
        Command::Groth16(command) => commands::groth16::run(&command),
        Command::Kzg(command) => commands::kzg::run(&command),
        Command::Drand(command) => commands::drand::run(&command),
        Command::Evm(args) => commands::evm::run(&args),
        Command::Plan(args) => with_curve!(args.curve, C => commands::plan::run::<C>(&args)),
        #[cfg(feature = "research")]
        Command::Study(args) => commands::study::run(&args),
        Command::Completions { shell } => commands::completions::run(shell),
        Command::Info => commands::info::run(forced),
        Command::Bench(args) => commands::bench::run(&args, forced),
    }
}

/// Unlike `clap::Error::exit`, this fails when the text cannot be written.
fn print_usage(usage: &clap::Error) -> Result<Status> {
    usage.print().map_err(Error::Output)?;
    Ok(if usage.use_stderr() { Status::Failed } else { Status::Done })
}
