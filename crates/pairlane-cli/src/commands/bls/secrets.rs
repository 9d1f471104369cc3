//! Secrets in files, as hex. No buffer is left unwiped, no digit is branched on, and no message quotes one.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

use zeroize::Zeroizing;

use crate::error::{Error, Result};
use crate::input::source_name;

const MAX_BYTES: usize = 16 << 10;

pub fn read(path: &Path) -> Result<Zeroizing<Vec<u8>>> {
    refuse_secret_as_name(path)?;
    let in_file = |error: Error| error.at(source_name(path));
    let mut text = Zeroizing::new(vec![0; MAX_BYTES + 1]);
    let length = fill(path, &mut text).map_err(|error| in_file(Error::new(error)))?;
    if length > MAX_BYTES {
        return Err(in_file(Error::new(format_args!(
            "the file is longer than the limit of {MAX_BYTES} bytes"
        ))));
    }
    text.truncate(length);
    // This drops white space, byte-order marks and the zeros of UTF-16. It treats all digits alike.
    text.retain(|byte| (b'!'..0x80).contains(byte));
    let digits = text.strip_prefix(b"0x").or_else(|| text.strip_prefix(b"0X")).unwrap_or(&text);
    let mut bytes = Zeroizing::new(vec![0; digits.len() / 2]);
    base16ct::mixed::decode(digits, &mut bytes)
        .map_err(|_| in_file(Error::new("expected an even number of hex digits")))?;
    Ok(bytes)
}

/// A read that is longer than the buffer of standard input goes around it.
fn fill(path: &Path, buffer: &mut [u8]) -> io::Result<usize> {
    let mut source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut length = 0;
    loop {
        match source.read(&mut buffer[length..])? {
            0 => return Ok(length),
            count => length += count,
        }
    }
}

fn refuse_secret_as_name(path: &Path) -> Result<()> {
    let name = path.to_string_lossy();
    let digits = name.trim_start_matches("0x");
    if digits.len() >= 32 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()) && !path.exists() {
        let error = Error::new("expected the name of a file, but this looks like the secret itself");
        return Err(error.with_hint("other users can see arguments, so give a file, or - for standard input"));
    }
    Ok(())
}

/// Only the owner can read the file. One that exists is left alone, and one that is incomplete is removed.
pub fn write(path: &Path, secret: &[u8; 32]) -> Result<()> {
    if path == "-" {
        return Err(Error::new("a secret key is written only to a file"));
    }
    let mut line = Zeroizing::new([b'\n'; 65]);
    base16ct::lower::encode(secret, &mut line[..64]).expect("it fits");
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let written = options.write(true).create_new(true).open(path).and_then(|mut file| {
        file.write_all(&*line).and_then(|()| file.sync_all()).inspect_err(|_| _ = fs::remove_file(path))
    });
    written.map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            Error::new("the file exists, and a key is never overwritten").at(path.display())
        }
        _ => Error::new(error).at(path.display()),
    })
}
