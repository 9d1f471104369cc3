//! Why a command stopped, in words for its user.

use std::fmt::Display;
use std::io::{self, Write};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// The input is unreadable or invalid.
    Input { message: String, hint: Option<String> },
    /// A result could not be written.
    Output(io::Error),
}

impl Error {
    pub fn new(cause: impl Display) -> Self {
        Self::Input { message: cause.to_string(), hint: None }
    }

    /// Names where the fault is. Each caller adds a wider place, in front of the narrower ones.
    pub fn at(mut self, place: impl Display) -> Self {
        if let Self::Input { message, .. } = &mut self {
            *message = format!("{place}: {message}");
        }
        self
    }

    pub fn with_hint(self, advice: impl Display) -> Self {
        self.with_hint_if_any(Some(advice))
    }

    pub fn with_hint_if_any(mut self, advice: Option<impl Display>) -> Self {
        if let Self::Input { hint, .. } = &mut self {
            *hint = advice.map(|advice| advice.to_string());
        }
        self
    }

    pub fn report(&self) {
        let text = match self {
            Self::Input { message, hint: None } => format!("error: {message}\n"),
            Self::Input { message, hint: Some(hint) } => format!("error: {message}\nhint: {hint}\n"),
            // A reader such as `head` leaves on purpose, so the exit status says enough.
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return,
            Self::Output(cause) => format!("error: cannot write the output: {cause}\n"),
        };
        // If this fails too, there is nowhere left to say so.
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

/// A warning that cannot be written is no reason to stop.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}

/// A piece of the input, made short and safe to show on a terminal.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 32;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("\"{}...\"", text[..end].escape_debug()),
        None => format!("\"{}\"", text.escape_debug()),
    }
}
