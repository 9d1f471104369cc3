//! Why a command stopped, in words for its user.

use std::fmt::{self, Display};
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
            Self::Input { hint: Some(hint), .. } => format!("error: {self}\nhint: {hint}\n"),
            // A reader such as `head` leaves on purpose, so the exit status says enough.
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return,
            _ => format!("error: {self}\n"),
        };
        // If this fails too, there is nowhere left to say so.
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input { message, .. } => f.write_str(message),
            Self::Output(cause) => write!(f, "cannot write the output: {cause}"),
        }
    }
}

impl From<pairlane_verify::Error> for Error {
    fn from(error: pairlane_verify::Error) -> Self {
        let hint = if let pairlane_verify::Error::BadInput(fault) = &error { fault.hint() } else { None };
        Self::new(&error).with_hint_if_any(hint)
    }
}

/// A warning that cannot be written is no reason to stop.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}
