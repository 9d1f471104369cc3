//! A prime field as one build of the sequencer holds it.

use crate::isa::{self, DIGIT_BITS};
use anyhow::{Result, ensure};
use num_bigint::BigInt;
use pairlane_core::constant::Int;

/// The fewest bits between p and R. They keep a sum of products over R far below p.
const HEAD_ROOM: u32 = 12;

/// x is stored as an integer in [−p, p] that is congruent to x·R.
pub struct Field {
    pub p: BigInt,
    /// The digits of R.
    pub rows: u32,
    /// The device's parameter.
    pub width: u32,
}

impl Field {
    pub fn new(p: BigInt, width: u32) -> Result<Self> {
        ensure!(matches!(width, 288 | 384 | 480), "the width must be 288, 384 or 480, not {width}");
        let bits = p.bits() as u32;
        let rows = (bits + HEAD_ROOM).div_ceil(DIGIT_BITS);
        ensure!(
            bits < width && rows <= isa::digits(width),
            "a prime of {bits} bits needs a width above {width}"
        );
        Ok(Self { p, rows, width })
    }

    /// log₂ R.
    pub fn radix_bits(&self) -> u32 {
        self.rows * DIGIT_BITS
    }

    /// The stored form of x that is nearest to 0.
    pub fn form(&self, x: &BigInt) -> BigInt {
        let form = (x << self.radix_bits()) % &self.p;
        if &form << 1 > self.p { form - &self.p } else { form }
    }

    /// 1/p mod R.
    pub fn inverse(&self) -> BigInt {
        self.p.modinv(&power_of_two(self.radix_bits())).expect("p is odd")
    }
}

pub fn power_of_two(exponent: u32) -> BigInt {
    BigInt::from(1) << exponent
}

pub fn integer(value: Int) -> BigInt {
    BigInt::from_signed_bytes_le(value.0.map(u64::to_le_bytes).as_flattened())
}
