//! Text as people save it. The command shares these readers, and they are not a stable interface.

mod digits;
mod json;
mod nesting;

pub use digits::{parse_bytes, parse_integer};
pub use json::{Json, Object, hint_for_stray, with_json, with_json_file, without_place};
pub use nesting::Nesting;

/// The text of a file in UTF-8 or UTF-16, with or without a byte-order mark, unless it is binary.
pub fn as_text(file: &[u8]) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (units, []) = bytes.as_chunks() else { return None };
        let text = String::from_utf16(&units.iter().copied().map(unit).collect::<Vec<_>>()).ok()?;
        // Almost any bytes are UTF-16, but these files are nearly all ASCII.
        (2 * text.chars().filter(char::is_ascii).count() > units.len()).then_some(text)
    };
    let text = match file {
        [0xff, 0xfe, ..] | [1..0x80, 0, ..] => utf16(file, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..0x80, ..] => utf16(file, u16::from_be_bytes)?,
        // Only ASCII matters, so a legacy code page in some comment does no harm.
        _ => String::from_utf8_lossy(file).into_owned(),
    };
    let is_binary = text.bytes().any(|byte| byte < b' ' && !byte.is_ascii_whitespace());
    (!is_binary).then(|| text.trim_start_matches('\u{feff}').to_owned())
}

/// A piece of the input, made short and safe to show on a terminal.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 32;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("\"{}...\"", text[..end].escape_debug()),
        None => format!("\"{}\"", text.escape_debug()),
    }
}
