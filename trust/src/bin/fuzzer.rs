//! The entry for libFuzzer. `cargo xtask trust fuzz` builds and runs it.

#![no_main]

use std::sync::LazyLock;
use trust::fuzz::{TARGET_VARIABLE, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    Target::named(&std::env::var(TARGET_VARIABLE).unwrap_or_default()).expect(TARGET_VARIABLE)
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET.run(input));
