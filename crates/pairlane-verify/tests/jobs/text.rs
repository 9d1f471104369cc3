//! The readers of text, numbers and JSON that all files go through.

use crate::support::assert_bad;
use pairlane_verify::text::{Json, Nesting, as_text, parse_bytes, parse_integer, with_json};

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
fn bytes_that_only_begin_as_utf16_are_binary() {
    assert_eq!(as_text(b"{\0}\0").as_deref(), Some("{}"));
    assert_eq!(as_text(&[&b"{\0"[..], &[0x55; 30]].concat()), None);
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
