//! `pairlane drand`.

use pairlane_verify::drand::Chain;

use crate::Status;
use crate::args::DrandCommand;
use crate::error::{Error, Result};
use crate::input::{read_whole, source_name};
use crate::output::print_outcome;

pub fn run(DrandCommand::Verify { threads, info, beacon }: &DrandCommand) -> Result<Status> {
    let chain = Chain::read(&read_whole(info)?).map_err(|error| Error::from(error).at(source_name(info)))?;
    let outcome = chain.verify_file(&mut threads.team(), &read_whole(beacon)?);
    print_outcome(outcome.map(drop)).map_err(|error| error.at(source_name(beacon)))
}
