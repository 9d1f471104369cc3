//! How a prime is cut into limbs, and how large the limbs may grow.
//!
//! The size of a limb is counted in *weights*. A weight is the size N of a carried limb: 2^b for integers, which are
//! carried into [0, 2^b), and 2^(b−1) for doubles, which are carried to the nearest multiple of 2^b. A carried double
//! can exceed N by the carry that it receives, which is at most 2^9, and every limit below leaves room for that.

use crate::constant::{Int, Ring, const_for};
use crate::params::{Family, Spec};

/// The most limbs that an element has.
pub const MAX_LIMBS: usize = 8;

/// Bounds on values are multiples of p/`PARTS`.
pub(super) const PARTS: i64 = 1024;

/// Whether the curve has limbs in lanes. `pairlane-proof` proves them for BLS12-381 and BN254, and other curves do
/// their bulk work on words and in the RNS.
pub const fn serves(spec: &Spec) -> bool {
    spec.has_own_proof
        && matches!(
            (spec.family, spec.z),
            (Family::Bls12, -0xd201_0000_0001_0000) | (Family::Bn, 0x44e9_92b4_4a69_09f1)
        )
}

/// What a lane holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A signed 64-bit integer. The multiplier takes only factors in [0, 2^52).
    Integer,
    /// A double whose value is an integer. Factors may be negative, and need not be carried.
    Float,
}

impl Format {
    /// The number of limbs for a prime of this length, with at least three bits to spare.
    pub const fn limbs(self, prime_bits: usize) -> usize {
        (prime_bits + 3).div_ceil(self.widest_limb())
    }

    const fn widest_limb(self) -> usize {
        match self {
            Self::Integer => 52,
            Self::Float => 48,
        }
    }

    /// The bits of a lane that holds `value`.
    pub(super) const fn encode(self, value: i64) -> u64 {
        match self {
            Self::Integer => value as u64,
            Self::Float => (value as f64).to_bits(),
        }
    }
}

/// The limbs of one prime p in one format.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    /// What a lane holds.
    pub format: Format,
    /// n, the number of limbs.
    pub count: usize,
    /// b, the bits of a limb.
    pub bits: usize,
    /// The limbs of p.
    pub modulus: [i64; MAX_LIMBS],
    /// −1/p modulo 2^b, as a carried limb.
    pub minus_inverse: i64,
    /// Row k has the limbs of 2^(b·(k + 2 − n)) mod p, which move column k of a product up to column n − 2.
    pub folds: [[i64; MAX_LIMBS]; MAX_LIMBS - 2],
    /// log₂(S/R), where R is the Montgomery radix of an [`Element`](crate::field::Element).
    pub shift: usize,
    /// ⌊S/p⌋.
    pub reciprocal: i64,
    /// The limbs of R mod p. A product with it takes x·S to x·R.
    pub leave: [i64; MAX_LIMBS],
    /// At most S/p, in parts.
    pub room: i64,
    /// The greatest weight of any limb.
    pub capacity: i64,
}

impl Geometry {
    /// Chooses the limbs.
    pub const fn new(ring: &Ring, format: Format) -> Self {
        let (p, prime_bits) = (ring.modulus, ring.modulus.bits());
        let count = format.limbs(prime_bits);
        // A shorter limb leaves more room in a double, so doubles spare only eight bits of S.
        let shortest = (prime_bits + 8).div_ceil(count);
        let is_float = matches!(format, Format::Float);
        let bits = if is_float && shortest < format.widest_limb() { shortest } else { format.widest_limb() };
        let inverse = ring.minus_inverse << (64 - bits);
        let minus_inverse =
            if is_float { inverse as i64 >> (64 - bits) } else { (inverse >> (64 - bits)) as i64 };

        // A lane holds integers below 2^63, or up to 2^53 in a double. Rounding the product of a column and −1/p to a
        // multiple of 2^b also needs that product to be at most 2^(51+b).
        let capacity = match format {
            Format::Integer => 1 << (63 - bits),
            Format::Float => smaller(1 << (54 - bits), (1 << 52) / minus_inverse.abs()),
        } - 1;

        // More room than 256·p would be of no use: a limb could not hold the multiple that reduces such a value.
        let reciprocal = Int::ONE.shifted_div_rem(count * bits, p).0.0[0] as i64;
        let room = if reciprocal >= 256 {
            256 * PARTS
        } else {
            Int::ONE.shifted_div_rem(count * bits + PARTS.ilog2() as usize, p).0.0[0] as i64
        };

        let shift = count * bits - 64 * ring.limbs;
        let zero = [0; MAX_LIMBS];
        let mut geometry = Self {
            format,
            count,
            bits,
            modulus: zero,
            minus_inverse,
            folds: [zero; MAX_LIMBS - 2],
            shift,
            reciprocal,
            leave: zero,
            room,
            capacity,
        };
        geometry.modulus = geometry.limbs_of(p);
        geometry.leave = geometry.limbs_of(ring.one);
        let mut fold = Int::ONE;
        const_for!(step in 0..count - 2 => {
            let quotient = fold.0[0].wrapping_mul(ring.minus_inverse) & ((1 << bits) - 1);
            fold = fold.add(p.mul(Int::new(quotient as i128))).div_rem_word(1 << bits).0;
            geometry.folds[count - 3 - step] = geometry.limbs_of(fold);
        });

        // The top limb alone must give X/p to within 1/16. The limbs below it are worth less than `capacity` + 1 of
        // its units, and the top limb of p is off by less than one.
        assert!(geometry.modulus[count - 1] >= 32 * (capacity + 1), "the top limb of the prime is too short");
        geometry
    }

    /// The carried limbs of an integer in [0, S/4).
    pub const fn limbs_of(&self, mut value: Int) -> [i64; MAX_LIMBS] {
        let (mut limbs, mut carry) = ([0; MAX_LIMBS], 0);
        const_for!(i in 0..self.count => {
            let (rest, digit) = value.div_rem_word(1 << self.bits);
            let limb = digit as i64 + carry;
            carry = (matches!(self.format, Format::Float) && limb >= 1 << (self.bits - 1)) as i64;
            (value, limbs[i]) = (rest, limb - (carry << self.bits));
        });
        assert!(value.is_zero() && carry == 0);
        limbs
    }

    /// The size, in parts, below which a carried value has weight 1. The top limb of a double must stay below half a
    /// weight, so that the one column with n products is no larger than n − 1 whole ones.
    pub(super) const fn carried_room(&self) -> i64 {
        match self.format {
            Format::Integer => self.room,
            Format::Float => self.room / 4,
        }
    }

    /// The weight of the columns of a product, where the weights of the factors multiply to `weight`.
    ///
    /// A column of integers has up to n low halves and n high halves. A column of doubles has up to n rounding
    /// errors of one weight each, and the rounded sum of the column below, divided by 2^b.
    pub const fn product_weight(&self, weight: i64) -> i64 {
        let n = self.count as i64;
        match self.format {
            Format::Integer => 2 * n,
            Format::Float => n + ((n - 1) * weight + 1) / 2 + 1,
        }
    }

    /// The greatest product of the weights of two factors. A sum of products of doubles must stay within 2^(51+b).
    pub const fn factor_capacity(&self) -> i64 {
        match self.format {
            Format::Integer => 1,
            Format::Float => ((1 << (53 - self.bits)) - 1) / (self.count as i64 - 1),
        }
    }

    /// What a reduction adds to the weight of a column: one more product, and a carry.
    pub const fn reduction_weight(&self) -> i64 {
        let n = self.count as i64;
        match self.format {
            Format::Integer => 2 * n + 1,
            Format::Float => n + (n + 1) / 2 + 1,
        }
    }
}

const fn smaller(a: i64, b: i64) -> i64 {
    if a < b { a } else { b }
}
