//! Other projects' data. It keeps their licences, so it lies beside the repository and is read in place.

#![allow(dead_code, reason = "three crates share this file")]

use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Where a file or folder of it is, or `None` where it is all absent, which CI does not accept.
pub fn path(name: &str) -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/vectors/public");
    if !folder.is_dir() {
        assert!(std::env::var_os("CI").is_none(), "CI needs {}", folder.display());
        #[allow(clippy::explicit_write, reason = "the harness would hide what `eprintln!` says")]
        writeln!(std::io::stderr(), "skipping {name}: {} is absent", folder.display()).unwrap();
        return None;
    }
    Some(folder.join(name))
}

pub fn read(file: &str) -> Option<Value> {
    Some(serde_json::from_slice(&std::fs::read(path(file)?).unwrap()).unwrap())
}

/// The items of an array that is not empty.
pub fn cases(array: &Value) -> &[Value] {
    array.as_array().filter(|cases| !cases.is_empty()).unwrap()
}
