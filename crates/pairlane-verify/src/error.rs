//! Why a check did not pass.

use pairlane::DecodeError;
use std::fmt::{self, Display};

/// The result of every job.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a check did not pass.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input is well formed, and the signature or proof is wrong.
    False,
    /// The input is malformed, so there was nothing to check.
    BadInput(BadInput),
    /// The index of each entry of a batch that did not pass, in order, and what it would give alone.
    Entries(Vec<(usize, Error)>),
    /// The system gave no random bytes.
    NoRandomness,
}

/// What is wrong with an input, and where. Its words are for people, and may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadInput {
    message: String,
    hint: Option<String>,
    cause: Option<DecodeError>,
}

impl BadInput {
    /// The likely mistake, if there is one.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The check that failed, if a point or a scalar did not decode.
    pub fn cause(&self) -> Option<DecodeError> {
        self.cause
    }
}

impl Error {
    pub(crate) fn bad(message: impl Display) -> Self {
        Self::BadInput(BadInput { message: message.to_string(), hint: None, cause: None })
    }

    /// Each caller adds a wider place, in front of the narrower ones.
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        if let Self::BadInput(BadInput { message, .. }) = &mut self {
            *message = format!("{place}: {message}");
        }
        self
    }

    pub(crate) fn with_hint(mut self, advice: impl Display) -> Self {
        if let Self::BadInput(BadInput { hint, .. }) = &mut self {
            *hint = Some(advice.to_string());
        }
        self
    }

    /// Adds the hint only if the parts of Fp2 look swapped.
    pub(crate) fn if_swapped(self, advice: &str) -> Self {
        match &self {
            Self::BadInput(BadInput { cause: Some(DecodeError::SwappedParts), .. }) => self.with_hint(advice),
            _ => self,
        }
    }
}

/// Names where in the input a fault is.
pub(crate) trait At<T> {
    fn at(self, place: impl Display) -> Result<T>;
}

impl<T, E: Into<Error>> At<T> for Result<T, E> {
    fn at(self, place: impl Display) -> Result<T> {
        self.map_err(|error| error.into().at(place))
    }
}

pub(crate) fn verdict(holds: bool) -> Result<()> {
    holds.then_some(()).ok_or(Error::False)
}

/// The array that has exactly these bytes.
pub(crate) fn exactly<const N: usize>(bytes: &[u8]) -> Result<&[u8; N]> {
    Ok(bytes.try_into().map_err(|_| DecodeError::Length { expected: N, found: bytes.len() })?)
}

impl From<DecodeError> for Error {
    fn from(cause: DecodeError) -> Self {
        Self::BadInput(BadInput { message: cause.to_string(), hint: None, cause: Some(cause) })
    }
}

impl Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::False => f.write_str("the check is false"),
            Self::BadInput(fault) => fault.fmt(f),
            Self::Entries(entries) => {
                write!(f, "{} of the entries did not pass", entries.len())?;
                entries.iter().take(1).try_for_each(|(index, error)| write!(f, "; at index {index}: {error}"))
            }
            Self::NoRandomness => f.write_str("the system gave no random bytes"),
        }
    }
}

impl std::error::Error for Error {}
