//! Signed digits of a public scalar.

use crate::constant::const_for;

/// A scalar as Σ dᵢ·2ⁱ with few non-zero digits, all of them odd.
#[derive(Clone, Copy, Debug)]
pub struct Recoding {
    digits: [i8; 129],
    len: usize,
}

impl Recoding {
    /// The widest window that [`Self::cheapest`] tries.
    pub const MAX_WIDTH: u32 = 4;

    /// The non-adjacent form with digits below 2^(`width` − 1) in size.
    pub const fn windowed(mut scalar: i128, width: u32) -> Self {
        let (mut digits, mut len) = ([0; 129], 0);
        while scalar != 0 {
            // 3 = 11₂ is a digit shorter than 4 − 1, and no heavier.
            let digit = match scalar {
                -3 | 3 if width == 2 => scalar.signum(),
                _ if scalar & 1 == 0 => 0,
                _ => scalar << (128 - width) >> (128 - width),
            };
            digits[len] = digit as i8;
            (scalar, len) = ((scalar - digit) >> 1, len + 1);
        }
        Self { digits, len }
    }

    /// The recoding with the fewest additions, those for its table of odd multiples included.
    pub const fn cheapest(scalar: i128) -> Self {
        let mut best = Self::windowed(scalar, 2);
        const_for!(width in 3..Self::MAX_WIDTH + 1 => {
            let candidate = Self::windowed(scalar, width);
            if candidate.cost() < best.cost() {
                best = candidate;
            }
        });
        best
    }

    /// The digits, least significant first.
    pub const fn digits(&self) -> &[i8] {
        self.digits.split_at(self.len).0
    }

    /// How many of the multiples 1, 3, 5, … the digits need.
    pub const fn table_len(&self) -> usize {
        let mut len = 0;
        const_for!(i in 0..self.len => {
            let needed = self.digits[i].unsigned_abs().div_ceil(2) as usize;
            if needed > len {
                len = needed;
            }
        });
        len
    }

    /// The number of non-zero digits.
    pub const fn weight(&self) -> usize {
        let mut weight = 0;
        const_for!(i in 0..self.len => { weight += (self.digits[i] != 0) as usize; });
        weight
    }

    /// Counts an addition as two doublings.
    const fn cost(&self) -> usize {
        self.len + 2 * (self.table_len() + self.weight()) + (self.table_len() > 1) as usize
    }
}

/// The digits of z in ±1 and 0.
pub const fn digits_of_z<C: super::Curve>() -> &'static Recoding {
    const { &Recoding::windowed(C::SPEC.z, 2) }
}
