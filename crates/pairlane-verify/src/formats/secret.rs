//! Secrets in files, as hex. Every buffer is wiped, all digits take the same branches, and no message quotes one.

use crate::{Error, Result};
use zeroize::Zeroizing;

/// Reads a secret key or key material: hex digits, with an optional `0x` and any ASCII white space.
///
/// Any other character is an error, because dropping it could give another key.
pub fn read_secret(file: &[u8]) -> Result<Zeroizing<Vec<u8>>> {
    let mut text = decode(file);
    // The x is tested first, so that nothing branches on whether a secret starts with 0.
    let has_prefix = matches!(text.trim_ascii_start(), [first, b'x' | b'X', ..] if *first == b'0');
    text.retain(|byte| !byte.is_ascii_whitespace());
    if is_keystore(&text) {
        return Err(Error::bad("this is a keystore (EIP-2335), whose key is encrypted")
            .with_hint("decrypt it with the tool that made it, and give the key as 64 hex digits"));
    }
    let digits = &text[if has_prefix { "0x".len() } else { 0 }..];
    let mut secret = Zeroizing::new(vec![0; digits.len() / 2]);
    if base16ct::mixed::decode(digits, &mut secret).is_err() {
        return Err(match digits.iter().position(|byte| !byte.is_ascii_hexdigit()) {
            Some(count) => {
                Error::bad(format_args!("after {count} hex digits comes a character that is not one"))
            }
            None => Error::bad(format_args!("the number of hex digits is odd ({})", digits.len())),
        });
    }
    Ok(secret)
}

/// Does what [`super::text::decode`] does, into a buffer that never moves and is wiped.
fn decode(file: &[u8]) -> Zeroizing<Vec<u8>> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let capacity =
        decoder.max_utf8_buffer_length(file.len()).expect("three times a file's length fits a usize");
    let mut text = Zeroizing::new(vec![0; capacity]);
    let (_, _, length, _) = decoder.decode_to_utf8(file, &mut text, true);
    text.truncate(length);
    text
}

fn is_keystore(text: &[u8]) -> bool {
    const MARK: &[u8] = b"\"crypto\":";
    text.starts_with(b"{") && text.windows(MARK.len()).any(|window| window.eq_ignore_ascii_case(MARK))
}
