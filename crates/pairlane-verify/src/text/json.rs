//! JSON whose values stay as they were written, so that no number passes through a float.

use super::{Nesting, as_text, excerpt, parse_bytes, parse_integer};
use crate::error::{At, exactly};
use crate::{Error, Result};
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::collections::BTreeSet;
use std::fmt;

/// A value that is parsed only as deep as it is read.
#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a RawValue);

/// The members of an object, in the order of the text.
#[derive(Default)]
pub struct Object<'a>(Vec<(String, Json<'a>)>);

/// Parses a file, and lets `read` look at its value.
pub fn with_json_file<T>(file: &[u8], read: impl FnOnce(Json) -> Result<T>) -> Result<T> {
    with_json(&as_text(file).ok_or_else(|| Error::bad("expected JSON, found binary data"))?, read)
}

/// The same for text.
pub fn with_json<T>(text: &str, read: impl FnOnce(Json) -> Result<T>) -> Result<T> {
    if text.trim().is_empty() {
        return Err(Error::bad("the input is empty"));
    }
    let mut nesting = Nesting::default();
    text.bytes().try_for_each(|byte| nesting.follow(byte).map(drop))?;
    match serde_json::from_str(text) {
        Ok(value) => read(Json(value)),
        // JSON forbids these in a string, but pasted hex is often wrapped.
        Err(error) => match serde_json::from_str(&text.replace(['\n', '\r', '\t'], " ")) {
            Ok(value) => read(Json(value)),
            Err(_) => Err(syntax_error(text, &error)),
        },
    }
}

fn syntax_error(text: &str, cause: &serde_json::Error) -> Error {
    let line_start: usize =
        text.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len).sum();
    let read = &text.as_bytes()[..text.len().min(line_start + cause.column())];
    let hint = match read {
        [before @ .., b'}' | b']'] if before.trim_ascii_end().ends_with(b",") => {
            Some("remove the trailing comma")
        }
        _ => read.last().copied().and_then(hint_for_stray),
    };
    hint.into_iter().fold(Error::bad(cause).at("invalid JSON"), Error::with_hint)
}

/// What a byte that JSON does not expect may come from.
pub fn hint_for_stray(byte: u8) -> Option<&'static str> {
    match byte {
        b'/' | b'#' => Some("JSON has no comments"),
        b'`' => Some("remove the Markdown fence"),
        _ => None,
    }
}

impl<'a> Json<'a> {
    /// Its first character, which tells its type.
    pub fn opening(self) -> u8 {
        self.0.get().as_bytes()[0]
    }

    /// The members of an object.
    pub fn object(self) -> Result<Object<'a>> {
        self.expect(b'{', "an object")
    }

    /// The items of an array.
    pub fn array(self) -> Result<Vec<Self>> {
        Ok(self.expect::<Vec<_>>(b'[', "an array")?.into_iter().map(Self).collect())
    }

    /// The contents of a string.
    pub fn text(self) -> Result<String> {
        self.expect(b'"', "a string")
    }

    /// A string of hex.
    pub fn bytes(self) -> Result<Vec<u8>> {
        parse_bytes(&self.expect::<String>(b'"', "a string of hex")?)
    }

    /// The same, of one length.
    pub fn array_of_bytes<const N: usize>(self) -> Result<[u8; N]> {
        exactly(&self.bytes()?).copied()
    }

    /// An integer, in quotes or not, as big-endian bytes without leading zeros.
    pub fn integer(self) -> Result<Vec<u8>> {
        parse_integer(&if self.opening() == b'"' { self.text()? } else { self.0.get().to_owned() })
    }

    /// An integer below 2⁶⁴.
    pub fn word(self) -> Result<u64> {
        let bytes = Some(self.integer()?).filter(|bytes| bytes.len() <= 8);
        let bytes = bytes.ok_or_else(|| Error::bad("the number is not below 2^64"))?;
        Ok(bytes.iter().fold(0, |high, &byte| high << 8 | u64::from(byte)))
    }

    fn expect<T: Deserialize<'a>>(self, opening: u8, what: &str) -> Result<T> {
        if self.opening() != opening {
            return Err(Error::bad(format_args!("expected {what}, found {}", excerpt(self.0.get()))));
        }
        // The parser counts lines from the start of this value, which would mislead.
        serde_json::from_str(self.0.get()).map_err(|error| Error::bad(without_place(&error)))
    }
}

/// The parser's message without its line and column.
pub fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}

impl<'a> Object<'a> {
    /// The member with one of these spellings of a name. Having two is ambiguous.
    pub fn get(&self, names: &[&str]) -> Result<Option<Json<'a>>> {
        let mut members = self.0.iter().filter(|(key, _)| names.contains(&key.as_str()));
        match (members.next(), members.next()) {
            (Some((first, _)), Some((second, _))) => {
                Err(Error::bad(format_args!("both \"{first}\" and \"{second}\" are given")))
            }
            (first, _) => Ok(first.map(|&(_, value)| value)),
        }
    }

    /// The same for a member that must be there.
    pub fn required(&self, names: &[&str]) -> Result<Json<'a>> {
        self.get(names)?.ok_or_else(|| {
            let error = Error::bad(format_args!("the key \"{}\" is missing", names[0]));
            match self.0.iter().find(|(other, _)| other.trim().eq_ignore_ascii_case(names[0])) {
                Some((other, _)) => {
                    error.with_hint(format_args!("rename {} to \"{}\"", excerpt(other), names[0]))
                }
                None => error,
            }
        })
    }

    /// What `read` makes of such a member. An error names it.
    pub fn read<T>(&self, names: &[&str], read: impl FnOnce(Json<'a>) -> Result<T>) -> Result<T> {
        read(self.required(names)?).at(names.iter().find(|name| self.has(name)).unwrap_or(&names[0]))
    }

    /// The same for a member that may be missing or null.
    pub fn optional<T>(&self, names: &[&str], read: impl FnOnce(Json<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(names)?.filter(|value| value.opening() != b'n').map(|_| self.read(names, read)).transpose()
    }

    /// Whether it has a member of that name.
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(key, _)| key == name)
    }

    /// The values of all members.
    pub fn values(&self) -> Vec<Json<'a>> {
        self.0.iter().map(|&(_, value)| value).collect()
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        let mut keys = BTreeSet::new();
        while let Some(key) = members.next_key::<String>()? {
            // Programs disagree on which of the two counts, so another could check other points than these.
            if !keys.insert(key.clone()) {
                return Err(de::Error::custom(format_args!("duplicate key {}", excerpt(&key))));
            }
            self.0.push((key, Json(members.next_value()?)));
        }
        Ok(self)
    }
}
