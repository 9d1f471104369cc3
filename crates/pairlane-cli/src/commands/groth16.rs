//! `pairlane groth16`.

use pairlane_verify::groth16::Verifier;

use crate::Status;
use crate::args::Groth16Command;
use crate::error::{Error, Result, warn};
use crate::input::{read_whole, source_name};
use crate::output::print_outcome;

pub fn run(Groth16Command::Verify { threads, files }: &Groth16Command) -> Result<Status> {
    let contents = files.iter().map(|path| read_whole(path)).collect::<Result<Vec<_>>>()?;
    let verifier =
        Verifier::read(&contents[0]).map_err(|error| Error::from(error).at(source_name(&files[0])))?;
    if verifier.is_forgeable() {
        warn(
            "gamma equals delta in this key, up to sign, so anyone can forge proofs for it; its setup lacks a contribution to the second phase",
        );
    }
    let inputs = (contents.len() == 3).then(|| &contents[1][..]);
    print_outcome(verifier.verify(&mut threads.team(), &contents[contents.len() - 1], inputs))
}
