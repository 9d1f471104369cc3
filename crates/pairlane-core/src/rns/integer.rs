//! Residues as integers, for a multiplier that returns the low or the high 52 bits of an unsigned product.
//!
//! A stored residue lies in about [0, m]. Differences can be negative, so they are *lifted* by a multiple of m: a factor to
//! the middle of the multiplier's range, and a sum above zero.
//!
//! A Montgomery step divides a double-width sum by 2^52, and leaves one word. A stage's word is then folded: the bits from
//! 2^bits upwards are multiplied by 2^bits − m, which is small, and added to the low bits. A reduction's word is below 2m,
//! so it needs one subtraction at most.

use crate::constant::Ring;

/// The width of the multiplier.
pub const WORD: usize = 52;

/// What every low half starts from. A Montgomery step raises that half to the next multiple of 2^52, so its carry is then
/// a plain shift.
pub const CEILING: u64 = (1 << WORD) - 1;

/// With primes of up to this many bits, a reduction's word is so little above m that it is stored as it is.
pub const SHORT_BITS: usize = 45;

/// The index of m in [`Moduli::constants`](super::Moduli::constants).
pub const MODULUS: usize = 0;
/// The index of −1/m mod 2^52.
pub const MINUS_INVERSE: usize = 1;
/// The index of the multiple of m just below 2^51, which lifts a factor.
pub const OFFSET: usize = 2;
/// The index of 2^bits − m.
pub const EXCESS: usize = 3;
/// The index of the multiple of m just below 2^61, which lifts the high half of a sum.
pub const BIAS: usize = 4;

/// How many top bits of each residue enter the estimate of the wrap count. It is small enough that the sum of two
/// residues still fits in a byte.
pub const WRAP_BITS: usize = 6;

pub(super) const fn constants(modulus: u64, bits: usize) -> [u64; 5] {
    let minus_inverse = Ring::minus_word_inverse(modulus) % (1 << WORD);
    [modulus, minus_inverse, modulus << (WORD - 1 - bits), (1 << bits) - modulus, modulus << (61 - bits)]
}
