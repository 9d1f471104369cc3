//! The steps of Miller's loop for a scalar of any length.

use super::Step;
use crate::constant::Int;
use std::vec::Vec;

/// Those that take Q to nQ for a positive n, by its non-adjacent form. Digit i of that is bit i + 1 of 3n, less
/// the same bit of n.
pub fn steps_of(n: Int) -> Vec<Step> {
    let triple = n.mul(Int::new(3));
    let round = |bit: usize| match (triple.bit(bit), n.bit(bit)) {
        (true, false) => &[Step::Double, Step::Add][..],
        (false, true) => &[Step::Double, Step::Subtract],
        _ => &[Step::Double],
    };
    let steps: Vec<_> = (1..triple.bits() - 1).rev().flat_map(round).copied().collect();
    match &steps[..] {
        // 3 = 2 + 1 is a doubling shorter than 4 − 1.
        [Step::Double, Step::Double, Step::Subtract, rest @ ..] => {
            [&[Step::Double, Step::Add], rest].concat()
        }
        _ => steps,
    }
}
