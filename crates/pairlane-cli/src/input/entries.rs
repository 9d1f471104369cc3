//! Cuts a JSON array of objects, or a sequence of objects, into the text of each.
//!
//! A JSON parser alone would buffer a string of any length before anything could refuse it. This follows only
//! quotes and brackets, enforces the limits, and leaves the grammar inside an entry to the parser.

use std::fmt;
use std::io::{BufReader, Read};
use std::path::Path;

use pairlane_verify::text::{Nesting, Object, hint_for_stray, without_place};

use super::source::{self, Progress, Source};
use crate::error::{Error, Result};

const MAX_ENTRY_MIB: usize = 1;

pub struct Entry {
    pub place: Place,
    pub text: String,
}

impl Entry {
    /// Its members, or the place of its fault.
    pub fn object(&self) -> std::result::Result<Object<'_>, (Place, Error)> {
        serde_json::from_str(&self.text).map_err(|error| {
            // The parser counts lines from the start of the entry.
            let line = self.place.line + error.line().saturating_sub(1) as u64;
            let cause = Error::new(without_place(&error));
            (Place { line, ..self.place }, if error.is_data() { cause } else { cause.at("invalid JSON") })
        })
    }
}

/// Both numbers count from 1.
#[derive(Clone, Copy)]
pub struct Place {
    pub entry: u64,
    pub line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "entry {} (line {})", self.entry, self.line)
    }
}

#[derive(Clone, Copy)]
enum State {
    Start,
    InArray,
    InSequence,
    Finished,
}

pub struct Entries {
    text: BufReader<Box<dyn Read>>,
    is_complete: bool,
    /// What messages call an entry.
    shape: &'static str,
    state: State,
    /// The next entry, and the line of the last byte read.
    place: Place,
}

impl Entries {
    pub fn open(path: &Path, progress: Progress, shape: &'static str) -> Result<Self> {
        let Source { text, is_complete } = source::open(path, progress)?;
        Ok(Self { text, is_complete, shape, state: State::Start, place: Place { entry: 1, line: 1 } })
    }

    /// Whether reading on will not wait: this is a file, or the end of another entry has arrived.
    pub fn has_more_at_hand(&self) -> bool {
        if self.is_complete {
            return true;
        }
        let mut nesting = Nesting::default();
        let mut entry = self.text.buffer().iter().skip_while(|&&byte| byte != b'{');
        entry.any(|&byte| nesting.follow(byte) != Ok(true))
    }

    pub fn read_next(&mut self) -> Result<Option<Entry>> {
        if !self.enter_object().map_err(|error| error.at(self.place))? {
            return Ok(None);
        }
        let place = self.place;
        let text = self.rest_of_object().map_err(|error| error.at(place))?;
        self.place.entry += 1;
        // Only ASCII matters to a point, so a legacy code page in some other member does no harm.
        Ok(Some(Entry { place, text: String::from_utf8_lossy(&text).into_owned() }))
    }

    /// Reads up to and including the next entry's opening brace, if there is another entry.
    fn enter_object(&mut self) -> Result<bool> {
        let first = match (self.state, self.next_token()?) {
            (State::Start, None) => return Err(Error::new("the input is empty")),
            (State::Finished, _) | (State::InSequence, None) => return Ok(false),
            (State::Start, Some(b'[')) => {
                self.state = State::InArray;
                match self.next_token()? {
                    Some(b']') => return self.finish_array(),
                    first => first,
                }
            }
            (State::Start | State::InSequence, first) => {
                self.state = State::InSequence;
                first
            }
            (State::InArray, Some(b',')) => match self.next_token()? {
                Some(b']') => return Err(Error::new("invalid JSON: trailing comma")),
                first => first,
            },
            (State::InArray, Some(b']')) => return self.finish_array(),
            (State::InArray, other) => return Err(unexpected("',' or ']'", other)),
        };
        match first {
            Some(b'{') => Ok(true),
            other => Err(unexpected(self.shape, other)),
        }
    }

    fn finish_array(&mut self) -> Result<bool> {
        self.state = State::Finished;
        match self.next_token()? {
            None => Ok(false),
            other => Err(unexpected("nothing after the array", other)),
        }
    }

    fn rest_of_object(&mut self) -> Result<Vec<u8>> {
        let mut text = vec![b'{'];
        let mut nesting = Nesting::default();
        let mut is_open = nesting.follow(b'{')?;
        while is_open {
            let Some(byte) = self.next_byte()? else {
                let missing = if nesting.is_in_string() { "a closing quote" } else { "a closing bracket" };
                return Err(unexpected(missing, None));
            };
            // JSON forbids these in a string, but pasted hex is often wrapped.
            let is_wrap = nesting.is_in_string() && matches!(byte, b'\n' | b'\r' | b'\t');
            text.push(if is_wrap { b' ' } else { byte });
            is_open = nesting.follow(byte)?;
            if text.len() > MAX_ENTRY_MIB << 20 {
                let cause = format!("the entry is longer than the limit of {MAX_ENTRY_MIB} MiB");
                return Err(Error::new(cause).with_hint("a closing quote or bracket may be missing"));
            }
        }
        Ok(text)
    }

    fn next_token(&mut self) -> Result<Option<u8>> {
        loop {
            match self.next_byte()? {
                Some(byte) if byte.is_ascii_whitespace() => {}
                other => return Ok(other),
            }
        }
    }

    fn next_byte(&mut self) -> Result<Option<u8>> {
        let byte = self.text.by_ref().bytes().next().transpose().map_err(Error::new)?;
        self.place.line += u64::from(byte == Some(b'\n'));
        Ok(byte)
    }
}

fn unexpected(expected: &str, found: Option<u8>) -> Error {
    let hint = match found {
        Some(b',') => Some("an array has one comma between entries, and JSON Lines has none"),
        _ => found.and_then(hint_for_stray),
    };
    let found = match found {
        None => "the end of the input".to_owned(),
        Some(byte) if byte.is_ascii_graphic() => format!("'{}'", char::from(byte)),
        Some(byte) => format!("the byte {byte:#04x}"),
    };
    Error::new(format_args!("expected {expected}, found {found}")).with_hint_if_any(hint)
}
