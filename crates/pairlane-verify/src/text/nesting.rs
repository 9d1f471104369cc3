//! The limits on JSON, checked before a parser spends memory on it.

use crate::{Error, Result};

const MAX_DEPTH: usize = 64;

/// A key of snarkjs with 100,000 public inputs has 300,000.
const MAX_ITEMS: usize = 2_000_000;

/// Where a reader is among quotes and brackets. It leaves the grammar to a parser.
#[derive(Default)]
pub struct Nesting {
    depth: usize,
    commas: usize,
    in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    /// Takes the next byte, and tells whether a bracket is still open.
    pub fn follow(&mut self, byte: u8) -> Result<bool> {
        match (self.in_string, byte) {
            _ if self.is_escaped => self.is_escaped = false,
            (_, b'"') => self.in_string = !self.in_string,
            (true, b'\\') => self.is_escaped = true,
            (false, b'{' | b'[') => self.depth += 1,
            (false, b'}' | b']') => self.depth = self.depth.saturating_sub(1),
            (false, b',') => self.commas += 1,
            _ => {}
        }
        if self.depth > MAX_DEPTH {
            Err(Error::bad(format_args!("the nesting is deeper than the limit of {MAX_DEPTH}")))
        } else if self.commas >= MAX_ITEMS {
            Err(Error::bad(format_args!("there are more values than the limit of {MAX_ITEMS}")))
        } else {
            Ok(self.depth != 0)
        }
    }

    /// Whether the next byte would be an ordinary one of a string.
    pub fn is_in_string(&self) -> bool {
        self.in_string && !self.is_escaped
    }
}
