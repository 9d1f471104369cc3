//! What the tests share.

use pairlane::{Backend, Team};
use pairlane_verify::{Error, Result};
use serde_json::Value;
use std::sync::{Mutex, PoisonError};

pub fn unhex(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap().trim_start_matches("0x")).unwrap()
}

pub fn unhex_all(value: &Value) -> Vec<Vec<u8>> {
    value.as_array().unwrap().iter().map(unhex).collect()
}

/// Runs `test` on each back end, with one thread and two in turn. The choice is the whole process's.
pub fn everywhere(mut test: impl FnMut(&mut Team)) {
    static CHOICE: Mutex<()> = Mutex::new(());
    let _held = CHOICE.lock().unwrap_or_else(PoisonError::into_inner);
    let mut backends: Vec<_> =
        Backend::ALL.iter().copied().filter(|backend| backend.is_supported()).collect();
    backends.resize(backends.len().max(2), Backend::active());
    for (i, backend) in backends.into_iter().enumerate() {
        pairlane_core::backend::activate(backend).unwrap();
        test(&mut Team::new(1 + i % 2).unwrap());
    }
}

/// What the public suites write: true, false, or null for bad input.
pub fn outcome<T>(result: Result<T>) -> Value {
    match result {
        Ok(_) => true.into(),
        Err(Error::False) => false.into(),
        Err(Error::BadInput(_)) => Value::Null,
        Err(Error::Entries(entries)) if entries.iter().all(|(_, error)| *error == Error::False) => {
            false.into()
        }
        Err(Error::Entries(_)) => Value::Null,
        Err(error) => panic!("{error}"),
    }
}

/// Asserts bad input, with all of `fragments` in its message or hint.
#[track_caller]
pub fn assert_bad<T: std::fmt::Debug>(result: Result<T>, fragments: &[&str]) {
    let Err(Error::BadInput(fault)) = &result else { panic!("{fragments:?}: {result:?}") };
    let text = format!("{fault} {}", fault.hint().unwrap_or_default());
    assert!(fragments.iter().all(|fragment| text.contains(fragment)), "{fragments:?} are not in {text:?}");
}

/// Asserts that a batch says of each entry what the single check does.
#[track_caller]
pub fn assert_same_verdicts(batch: Result<()>, singles: impl Iterator<Item = Result<()>>) {
    let failures: Vec<_> = singles.enumerate().filter_map(|(i, single)| Some((i, single.err()?))).collect();
    assert_eq!(batch, if failures.is_empty() { Ok(()) } else { Err(Error::Entries(failures)) });
}

/// Pseudorandom bytes that depend only on `seed`.
pub fn noise(seed: usize, length: usize) -> Vec<u8> {
    pairlane_verify::hash::expand_message(&seed.to_le_bytes(), b"tests", length).unwrap()
}
