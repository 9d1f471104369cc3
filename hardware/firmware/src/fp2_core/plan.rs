//! Which slot each result of a stage gets.
//!
//! The library copies and forgets stored elements freely, so a back end never hears that a slot is free again. But
//! every pairing has the same stages. One dry run after a reset numbers the results and notes the last reader of
//! each. A result then takes a slot whose last reader was an earlier stage.

use super::local::Local;
use super::{RESULTS, Slot};
use crate::curve::STAGE_RESULTS;

/// For each result: in the dry run, the number of the first result that may replace it, and afterwards its slot.
static TABLE: [Local<u16>; STAGE_RESULTS] = [const { Local::new(0) }; _];

/// How many results this pairing has had, with those of the current stage.
static COUNT: Local<usize> = Local::new(0);

/// Goes back to the start of a pairing.
pub fn rewind() {
    COUNT.set(0);
}

/// Begins a stage with `count` results, and returns their entries.
#[inline(always)]
pub fn advance(count: usize) -> &'static [Local<u16>] {
    let first = COUNT.replace(COUNT.get() + count);
    &TABLE[first..first + count]
}

/// In the dry run, names the current stage's results. Names continue after the constants' slots.
pub fn name_results(names: &mut [Slot]) {
    let first = COUNT.get() - names.len();
    for (name, number) in names.iter_mut().zip(first..) {
        *name = RESULTS.start + number as Slot;
        note_use(*name);
    }
}

/// In the dry run, keeps an element until after the current stage.
pub fn note_use(name: Slot) {
    if let Some(number) = name.checked_sub(RESULTS.start) {
        TABLE[number as usize].set(COUNT.get() as u16);
    }
}

/// Ends the dry run.
pub fn assign_slots() {
    const SLOTS: usize = (RESULTS.end - RESULTS.start) as usize;
    let (mut free_from, mut last) = ([0; SLOTS], 0);
    for (number, entry) in (0..).zip(&TABLE[..COUNT.get()]) {
        last = (last..SLOTS).chain(0..last).find(|&i| free_from[i] <= number).expect("the slots suffice");
        free_from[last] = entry.replace(RESULTS.start as u16 + last as u16);
    }
}
