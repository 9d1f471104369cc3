//! Byte strings and integers, as people write them.

use super::excerpt;
use crate::{Error, Result};

/// More than any coordinate needs. It keeps the time to convert a number linear in its length.
const MAX_INTEGER_BYTES: usize = 256;

/// Hex in either case, with or without `0x`, and with white space anywhere.
pub fn parse_bytes(text: &str) -> Result<Vec<u8>> {
    let text = text.trim();
    let digits = hex_digits(without_0x(text).unwrap_or(text))?;
    match digits.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|[high, low]| high << 4 | low).collect()),
        _ => Err(Error::bad(format_args!("the number of hex digits is odd ({})", digits.len()))),
    }
}

/// Hex with `0x`, and otherwise decimal, as big-endian bytes without leading zeros.
pub fn parse_integer(text: &str) -> Result<Vec<u8>> {
    let text = text.trim();
    let (radix, digits) = match without_0x(text) {
        Some(hex) => (16, hex_digits(hex)?),
        None if text.bytes().all(|byte| byte.is_ascii_digit()) => (10, hex_digits(text)?),
        None => return Err(not_an_integer(text)),
    };
    if digits.is_empty() {
        return Err(Error::bad(format_args!("{} has no digits", excerpt(text))));
    }
    let mut bytes = Vec::new();
    for digit in digits {
        let mut carry = digit;
        for byte in &mut bytes {
            [*byte, carry] = (u16::from(*byte) * radix + u16::from(carry)).to_le_bytes();
        }
        if carry != 0 {
            bytes.push(carry);
        }
        if bytes.len() > MAX_INTEGER_BYTES {
            return Err(Error::bad(format_args!("{} is far too large", excerpt(text))));
        }
    }
    bytes.reverse();
    Ok(bytes)
}

fn without_0x(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

fn hex_digits(text: &str) -> Result<Vec<u8>> {
    let value = |symbol: char| match symbol.to_digit(16) {
        Some(digit) => Ok(digit as u8),
        None => Err(Error::bad(format_args!("{symbol:?} is not a hex digit"))),
    };
    text.chars().filter(|symbol| !symbol.is_whitespace()).map(value).collect()
}

fn not_an_integer(text: &str) -> Error {
    let fault = |what: &str| Error::bad(format_args!("{} {what}", excerpt(text)));
    if text.starts_with('-') {
        fault("is negative").with_hint("a number is an integer from 0 up to its modulus")
    } else if text.contains(['.', 'e', 'E']) && text.parse::<f64>().is_ok() {
        fault("is a floating-point number, which may have lost digits")
            .with_hint("write the integer in full, in quotes")
    } else if text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        fault("is not a decimal integer").with_hint("a hex number starts with 0x")
    } else {
        fault("is neither a decimal integer nor hex with 0x")
    }
}
