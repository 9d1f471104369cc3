//! The rules of each lane format: when an operation on one lane is exact, and what range it can return. An operation
//! that may be inexact panics.

use super::form::Range;
use pairlane_core::rns::{Format, float, integer};

/// The greatest relative distance of a prime, or of a bound, from its power of two.
pub const TOLERANCE: f64 = 1.0 / (1 << TOLERANCE_BITS) as f64;
const TOLERANCE_BITS: usize = 10;

/// 2^`bits`, enlarged by the tolerance.
const fn loosely(bits: usize) -> i128 {
    (1 << bits) + (1 << (bits - TOLERANCE_BITS))
}

/// The real constants of one prime.
#[derive(Clone, Copy)]
pub struct Lane {
    pub constants: [u64; 5],
    pub bits: usize,
}

/// What is known of an accumulator.
#[derive(Clone, Copy, Debug)]
pub struct Sum {
    /// For floats, the whole sum without its bias. For integers, the high half.
    pub high: Range,
    /// For integers, without the constant that it starts from.
    pub low: Range,
    /// Whether this is a reduction's sum, not a stage's.
    pub is_row: bool,
}

impl Sum {
    pub fn empty(is_row: bool) -> Self {
        Self { high: Range::exactly(0), low: Range::exactly(0), is_row }
    }

    /// A bound that still holds if any term of the sum changes its sign.
    pub fn of_either_sign(self) -> Self {
        Self { high: Range::around_zero(self.high.size()), low: Range::around_zero(self.low.size()), ..self }
    }

    /// `self` + `factor`·`other`.
    pub fn plus(self, factor: i128, other: Self) -> Self {
        let factor = Range::exactly(factor);
        Self { high: self.high + factor * other.high, low: self.low + factor * other.low, ..self }
    }
}

pub trait Rules: Copy + Send + Sync + 'static {
    const FORMAT: Format;

    /// The integer in a lane with these bits.
    fn decode(bits: u64) -> i128;
    /// The range that every lane of a stored element lies in.
    fn stored(bits: usize) -> Range;
    /// The range of the digits that a stage hands to its reduction.
    fn digits(bits: usize) -> Range;
    /// The negative of a stored value.
    fn opposite(lane: Lane) -> Range;
    /// The range of an operand after it is lifted.
    fn lifted(_: Lane, operand: Range) -> Range {
        operand
    }
    /// A sum after it is lifted.
    fn lifted_sum(_: Lane, sum: Sum) -> Sum {
        sum
    }
    /// `sum` + a·b, before [`Self::check`].
    fn plus(lane: Lane, sum: Sum, a: Range, b: Range) -> Sum;
    /// The sum that a digit stands for.
    fn from_digit(digit: Range) -> Sum;
    /// Checks that a sum cannot overflow. If it is known to be a quadratic form of this weight in stored values, that
    /// may give a narrower range.
    fn check(lane: Lane, sum: Sum, weight: Option<i128>) -> Sum;
    /// `sum` + `wraps`·`entry`.
    fn plus_wraps(lane: Lane, sum: Sum, wraps: Range, entry: Range) -> Sum;
    /// The range of the wrap count for `count` residues. It also checks that the estimate of that count is off by less
    /// than 1/4.
    fn wraps(count: usize, bits: usize) -> Range;
    /// The range of a stage's sum after its reduction modulo the prime.
    fn digit(lane: Lane, sum: Sum) -> Range {
        Self::residue(lane, sum)
    }
    /// The same for a reduction's sum.
    fn residue(lane: Lane, sum: Sum) -> Range;
}

/// The rules for [`float`].
#[derive(Clone, Copy)]
pub struct Float;

impl Float {
    /// Every integer up to this size is a double.
    const EXACT: i128 = 1 << f64::MANTISSA_DIGITS;

    /// log₂ G, where G is the weight of the last bit of the sum's high half.
    fn grid(lane: Lane, sum: Sum) -> usize {
        lane.bits + usize::from(!sum.is_row)
    }
}

impl Rules for Float {
    const FORMAT: Format = Format::Float;

    fn decode(bits: u64) -> i128 {
        f64::from_bits(bits) as i128
    }

    fn stored(bits: usize) -> Range {
        Range::around_zero(loosely(bits - 1))
    }

    fn digits(bits: usize) -> Range {
        Range::around_zero(loosely(bits))
    }

    fn opposite(lane: Lane) -> Range {
        Self::stored(lane.bits)
    }

    /// The low half gains the rounding error of the high one.
    fn plus(lane: Lane, sum: Sum, a: Range, b: Range) -> Sum {
        Sum {
            high: sum.high + a * b,
            low: sum.low + Range::around_zero(1 << (Self::grid(lane, sum) - 1)),
            ..sum
        }
    }

    fn from_digit(digit: Range) -> Sum {
        Sum { high: digit, low: digit, is_row: false }
    }

    fn check(lane: Lane, mut sum: Sum, weight: Option<i128>) -> Sum {
        if let Some(size) = weight.map(|weight| weight * Self::stored(lane.bits).size().pow(2)) {
            sum.high = Range::around_zero(size.min(sum.high.size()));
        }
        // The high half must stay where its last bit is G, and the quotient where its last bit is G/2^bits.
        let (grid, m) = (Self::grid(lane, sum), Self::decode(lane.constants[float::MODULUS]));
        let bias = Self::decode(lane.constants[if sum.is_row { float::ROW_BIAS } else { float::STAGE_BIAS }]);
        assert!(bias % m == 0 && bias % (1 << grid) == 0);
        let high = Range::exactly(bias) + sum.high + sum.low;
        let allowed = Range { min: 1 << (52 + grid), max: (m - 1) << (53 + grid - lane.bits) };
        assert!(allowed.contains(high), "a high half leaves its range");
        assert!(sum.low.size() <= Self::EXACT, "a low half loses bits");
        sum
    }

    fn plus_wraps(_: Lane, sum: Sum, wraps: Range, entry: Range) -> Sum {
        Sum { high: sum.high + wraps * entry, low: sum.low + wraps * entry, ..sum }
    }

    /// The sum of the residues is exact. The only error is that it is divided by 2^bits, and not each residue by its
    /// own prime.
    fn wraps(count: usize, bits: usize) -> Range {
        let total = count as i128 * Self::stored(bits).size();
        assert!(total <= Self::EXACT && count as f64 * TOLERANCE < 0.25);
        Range::around_zero((total + (1 << (bits - 1))) >> bits)
    }

    fn residue(lane: Lane, sum: Sum) -> Range {
        let (grid, m) = (Self::grid(lane, sum), Self::decode(lane.constants[float::MODULUS]));
        assert!(loosely(lane.bits) - m < 2 << (lane.bits - TOLERANCE_BITS));
        // |1 − m·reciprocal|·2^(bits+52), exactly.
        let reciprocal = f64::from_bits(lane.constants[float::RECIPROCAL]) * 2f64.powi(lane.bits as i32 + 52);
        assert_eq!(reciprocal.fract(), 0.0);
        let defect = ((1 << (lane.bits + 52)) - m * reciprocal as i128).abs();
        // The quotient is off by its own rounding, by the defect on a sum below 2^53·G, and by the rounding of
        // the low half's share, which is less than 1 once multiplied by m.
        let size = (1 << (grid - 1)) + (defect << (grid + 1 - lane.bits)) + 2;
        assert!(size + sum.low.size() <= Self::EXACT, "a low half loses bits");
        Range::around_zero(size)
    }
}

/// The rules for [`integer`].
#[derive(Clone, Copy)]
pub struct Integer;

impl Integer {
    const MULTIPLIER: Range = Range { min: 0, max: (1 << integer::WORD) - 1 };
    const LANE: Range = Range::around_zero(i64::MAX as i128);
    const CEILING: Range = Range::exactly(integer::CEILING as i128);

    /// The result of the Montgomery step, whose quotient is any number that fits the multiplier.
    fn word(lane: Lane, sum: Sum) -> Range {
        let multiple = Self::MULTIPLIER * Range::exactly(lane.constants[integer::MODULUS].into());
        let word =
            sum.high + (sum.low + Self::CEILING).shifted(integer::WORD) + multiple.shifted(integer::WORD);
        assert!(word.min >= 0 && Self::LANE.contains(word), "a high half leaves its range");
        word
    }
}

impl Rules for Integer {
    const FORMAT: Format = Format::Integer;

    fn decode(bits: u64) -> i128 {
        (bits as i64).into()
    }

    fn stored(bits: usize) -> Range {
        Range { min: 0, max: (1 << bits) + if bits <= integer::SHORT_BITS { 1 << (bits - 4) } else { 0 } }
    }

    fn digits(bits: usize) -> Range {
        Range { min: 0, max: loosely(bits) }
    }

    /// It is m − x, or 2m − x where that would be negative.
    fn opposite(lane: Lane) -> Range {
        let m = lane.constants[integer::MODULUS].into();
        assert!(Self::stored(lane.bits).max <= 2 * m);
        Range { min: 0, max: m }
    }

    fn lifted(lane: Lane, operand: Range) -> Range {
        assert_eq!(lane.constants[integer::OFFSET] % lane.constants[integer::MODULUS], 0);
        operand + Range::exactly(lane.constants[integer::OFFSET].into())
    }

    fn lifted_sum(lane: Lane, sum: Sum) -> Sum {
        assert_eq!(lane.constants[integer::BIAS] % lane.constants[integer::MODULUS], 0);
        Sum { high: sum.high + Range::exactly(lane.constants[integer::BIAS].into()), ..sum }
    }

    fn plus(_: Lane, sum: Sum, a: Range, b: Range) -> Sum {
        assert!(Self::MULTIPLIER.contains(a) && Self::MULTIPLIER.contains(b), "an operand is too large");
        Sum { high: sum.high + (a * b).shifted(integer::WORD), low: sum.low + Self::MULTIPLIER, ..sum }
    }

    fn from_digit(digit: Range) -> Sum {
        Sum { high: digit, ..Sum::empty(false) }
    }

    fn check(_: Lane, sum: Sum, _: Option<i128>) -> Sum {
        assert!(Self::LANE.contains(sum.high), "a high half leaves its range");
        assert!(Self::LANE.contains(sum.low + Self::CEILING), "a low half loses bits");
        sum
    }

    fn plus_wraps(_: Lane, sum: Sum, wraps: Range, entry: Range) -> Sum {
        assert!(Self::MULTIPLIER.contains(wraps * entry), "the wraps have a high part");
        Sum { low: sum.low + wraps * entry, ..sum }
    }

    /// Only the top bits of each residue are summed. Their sum in one lane must fit a byte, and each loses less than
    /// one unit of its last bit. A residue is below twice its prime, which doubles the error of dividing by 2^bits.
    fn wraps(count: usize, bits: usize) -> Range {
        let top = Self::stored(bits).max >> (bits - integer::WRAP_BITS);
        assert!(
            top * (count.div_ceil(8) as i128) < 256
                && count as f64 * (2.0 * TOLERANCE + 0.5f64.powi(integer::WRAP_BITS as i32)) < 0.25
        );
        Range { min: 0, max: (count as i128 * top + (1 << (integer::WRAP_BITS - 1))) >> integer::WRAP_BITS }
    }

    fn digit(lane: Lane, sum: Sum) -> Range {
        let [m, excess] = [integer::MODULUS, integer::EXCESS].map(|i| i128::from(lane.constants[i]));
        assert!(m + excess == 1 << lane.bits && excess < 1 << (lane.bits - TOLERANCE_BITS - 1));
        let folded = Self::word(lane, sum).shifted(lane.bits) * Range::exactly(excess);
        assert!(Self::MULTIPLIER.contains(folded));
        Range { min: 0, max: (1 << lane.bits) + folded.max }
    }

    fn residue(lane: Lane, sum: Sum) -> Range {
        let (word, m) = (Self::word(lane, sum), i128::from(lane.constants[integer::MODULUS]));
        if lane.bits <= integer::SHORT_BITS { word } else { Range { min: 0, max: m.max(word.max - m) } }
    }
}
