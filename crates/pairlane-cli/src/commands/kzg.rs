//! `pairlane kzg`.

use std::path::Path;

use pairlane_verify::kzg::{BLOB_ELEMENTS, Setup};
use pairlane_verify::text::as_text;

use crate::Status;
use crate::args::KzgCommand;
use crate::error::{Error, Result};
use crate::input::{hex_argument, read_whole, source_name};
use crate::output::print_outcome;

pub fn run(command: &KzgCommand) -> Result<Status> {
    let (KzgCommand::Verify { common, .. } | KzgCommand::VerifyBlob { common, .. }) = command;
    let setup = match &common.setup {
        Some(path) => {
            &Setup::read(&read_whole(path)?).map_err(|error| Error::from(error).at(source_name(path)))?
        }
        None => Setup::mainnet(),
    };
    let (commitment, proof) =
        (hex_argument("--commitment", &common.commitment)?, hex_argument("--proof", &common.proof)?);
    let team = &mut common.threads.team();
    print_outcome(match command {
        KzgCommand::Verify { z, y, .. } => {
            setup.verify(team, &commitment, &hex_argument("--z", z)?, &hex_argument("--y", y)?, &proof)
        }
        KzgCommand::VerifyBlob { blob, .. } => {
            setup.verify_blob(team, &read_blob(blob)?, &commitment, &proof)
        }
    })
}

/// The length tells the bytes from hex, which is at least twice as long.
fn read_blob(path: &Path) -> Result<Vec<u8>> {
    let file = read_whole(path)?;
    match (file.len() >= 2 * 32 * BLOB_ELEMENTS).then(|| as_text(&file)).flatten() {
        Some(text) => hex_argument(&source_name(path), &text),
        None => Ok(file),
    }
}
