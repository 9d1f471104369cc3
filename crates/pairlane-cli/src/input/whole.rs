//! Inputs that are read at once: keys, proofs, blobs, and hex in arguments.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use pairlane_verify::text::parse_bytes;

use super::source_name;
use crate::error::{Error, Result};

/// A key of snarkjs with 100,000 public inputs has 20 MiB.
const MAX_MIB: u64 = 64;

/// All of a file, or of standard input.
pub fn read_whole(path: &Path) -> Result<Vec<u8>> {
    let check_length = |length: u64| match length > MAX_MIB << 20 {
        true => Err(io::Error::other(format!("the input is longer than the limit of {MAX_MIB} MiB"))),
        false => Ok(()),
    };
    let read = || {
        let source: Box<dyn Read> = if path == "-" {
            Box::new(io::stdin())
        } else {
            // A file is refused unread. A pipe has no length.
            check_length(path.metadata()?.len())?;
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        source.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes)?;
        check_length(bytes.len() as u64).map(|()| bytes)
    };
    read().map_err(|error| Error::new(error).at(source_name(path)))
}

/// The bytes of the option `name`.
pub fn hex_argument(name: &str, text: &str) -> Result<Vec<u8>> {
    parse_bytes(text).map_err(|error| Error::from(error).at(name))
}
