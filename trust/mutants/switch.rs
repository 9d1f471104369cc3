//! The switch of every mutant. `cargo xtask mutants` adds this module to a copy of `pairlane-core`.

#![allow(missing_docs)]

use crate::mask::Mask;
use std::io::Write;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

pub trait Truth {
    fn get(&self) -> bool;
    fn of(value: bool) -> Self;
}

impl Truth for bool {
    fn get(&self) -> bool {
        *self
    }

    fn of(value: bool) -> Self {
        value
    }
}

impl Truth for Mask {
    fn get(&self) -> bool {
        self.word() & 1 == 1
    }

    fn of(value: bool) -> Self {
        Mask::new(value)
    }
}

/// Mutant 2n makes condition n always false, and mutant 2n + 1 always true. Without `MUTANT`, each one that would
/// change something is noted in the file `MUTANTS_MET`.
pub fn condition<T: Truth>(site: usize, value: T) -> T {
    static MUTANT: LazyLock<Option<usize>> = LazyLock::new(|| std::env::var("MUTANT").ok()?.parse().ok());
    static IS_MET: [AtomicBool; 4096] = [const { AtomicBool::new(false) }; _];
    if let Some(mutant) = *MUTANT {
        return if mutant / 2 == site { T::of(mutant % 2 == 1) } else { value };
    }
    let opposite = 2 * site + usize::from(!value.get());
    if !IS_MET[opposite].swap(true, Ordering::Relaxed)
        && let Some(path) = std::env::var_os("MUTANTS_MET")
    {
        let mut file = std::fs::File::options().append(true).open(path).expect("the runner made it");
        file.write_all(std::format!("{opposite}\n").as_bytes()).expect("there is room");
    }
    value
}
