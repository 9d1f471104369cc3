//! The readers of text, numbers and JSON that all files go through.

use crate::support::assert_bad;
use pairlane_verify::formats::json::{Json, Nesting, read_file, read_text as with_json};
use pairlane_verify::formats::text::{parse_bytes, parse_integer};
use pairlane_verify::formats::{read_blob, read_secret};

#[test]
fn hex_may_be_wrapped_and_each_wrong_number_has_its_cause() {
    assert_eq!(parse_bytes(" 0XaB\r\n c d\n"), Ok(vec![0xab, 0xcd]));
    for (text, cause) in [
        ("0x", "no digits"),
        (&"9".repeat(1000), "far too large"),
        ("1e21", "floating-point"),
        ("+1", "neither"),
        ("1.2.3", "neither"),
        ("beef", "starts with 0x"),
    ] {
        assert_bad(parse_integer(text), &[cause]);
    }
}

#[test]
fn utf16_needs_its_byte_order_mark() {
    assert_eq!(read_file(b"\xff\xfe{\0}\0", |_| Ok(())), Ok(()));
    assert_bad(read_file(b"{\0}\0", |_| Ok(())), &["byte-order mark"]);
}

#[test]
fn a_secret_has_only_digits_a_prefix_and_white_space() {
    let utf16 =
        |text: &str| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes));
    for file in [b"0aFf".to_vec(), "\u{feff} 0X0a\r\n\tff\n".into(), utf16("0x0aff\r\n")] {
        assert_eq!(**read_secret(&file).unwrap(), [0x0a, 0xff]);
    }
    // In UTF-16, the first is a digit beside another byte, and the second is two digits.
    for stray in ['\u{0430}', '\u{3130}', '…', '\u{200b}', '\0', '\x1b', '\x7f', '"', 'x', 'O'] {
        for text in [format!("0a{stray}ff"), format!("0a{stray}f"), format!("0a{stray}{stray}")] {
            assert_bad(read_secret(text.as_bytes()), &["after 2 hex digits"]);
            assert_bad(read_secret(&utf16(&text)), &["after 2 hex digits"]);
        }
    }
    assert_bad(read_secret(b"0a\xe9ff"), &["after 2 hex digits"]);
    assert_bad(read_secret(b"0\nx0aff"), &["after 1 hex digits"]);
    assert_eq!(**read_secret(b" \n0X0a ff").unwrap(), [0x0a, 0xff]);
    assert_bad(read_secret(b"0af"), &["odd"]);
    assert_bad(read_secret(br#"{"version": 4, "crypto" : {}}"#), &["encrypted"]);
}

#[test]
fn a_blob_in_hex_that_is_cut_short_is_not_raw_bytes() {
    let blob = crate::support::noise(0, 128).repeat(1024);
    let text = format!("0x{}\n", hex::encode(&blob));
    assert_eq!(read_blob(&blob).as_ref(), Ok(&blob));
    assert_eq!(read_blob(text.as_bytes()).as_ref(), Ok(&blob));
    for length in [1000, blob.len(), 2 * blob.len()] {
        assert_bad(read_blob(&text.as_bytes()[..length]), &["in hex", "cut short"]);
    }
    assert_bad(read_blob(text.replace("0x", "0xg").as_bytes()), &["'g' is not a hex digit"]);
    assert_bad(read_blob(&blob[1..]), &["131071 bytes"]);
}

#[test]
fn an_object_has_a_limit_on_its_keys() {
    let object =
        |count| format!("{{{}}}", Vec::from_iter((0..count).map(|i| format!(r#""{i}":0"#))).join(","));
    assert_eq!(with_json(&object(10_000), |json| json.object().map(drop)), Ok(()));
    assert_bad(with_json(&object(10_001), |json| json.object().map(drop)), &["limit of 10000"]);
}

#[test]
fn a_member_has_its_type_and_null_is_absent() {
    let read = |text| with_json(text, |json| json.object()?.optional(&["a"], Json::text));
    assert_eq!(read(r#"{"a": null}"#), Ok(None));
    assert_bad(read(r#"{"a": [1]}"#), &["a: expected a string, found \"[1]\""]);
}

#[test]
fn nesting_and_commas_have_limits_outside_strings() {
    let (nested, listed) = (|n| "[".repeat(n) + &"]".repeat(n), |n| format!("[{}0]", "0,".repeat(n)));
    for (within, past, cause) in
        [(nested(64), nested(65), "limit of 64"), (listed(1_999_999), listed(2_000_000), "limit of 2000000")]
    {
        assert_eq!(with_json(&within, |_| Ok(())), Ok(()));
        assert_bad(with_json(&past, |_| Ok(())), &[cause]);
        assert_eq!(with_json(&format!(r#""\"{past}""#), |_| Ok(())), Ok(()));
    }
}

#[test]
fn an_entry_ends_at_its_own_bracket() {
    let mut nesting = Nesting::default();
    let state = |byte| u8::from(nesting.follow(byte).unwrap()) + u8::from(nesting.is_in_string());
    assert_eq!(br#"{"}\"":[]}"#.map(state), [1, 2, 2, 1, 2, 1, 1, 1, 1, 0]);
}

#[test]
fn what_people_add_to_json_is_named() {
    let hint = |text| match with_json(text, |_| Ok(())) {
        Err(pairlane_verify::Error::BadInput(fault)) => fault.hint().unwrap_or_default().to_owned(),
        other => panic!("{other:?}"),
    };
    assert!(hint("```json\n{}\n```").contains("fence"));
    assert!(hint("{\n  // é\n}").contains("comments"));
    assert!(hint("{\"a\": [1],\r\n}").contains("trailing comma"));
    assert_eq!(hint("[1}"), "");
}
