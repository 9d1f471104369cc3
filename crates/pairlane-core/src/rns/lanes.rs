//! What the RNS arithmetic needs from a vector unit.

use super::{float, integer};
use crate::mask::Mask;

/// How a lane holds a residue.
#[derive(Clone, Copy, Debug)]
pub enum Format {
    /// As a signed integer in a double. See [`float`].
    Float,
    /// As an integer, for a 52-bit multiplier. See [`integer`].
    Integer,
}

impl Format {
    /// The bits of a lane that holds `residue`, which is below `modulus`.
    pub(super) const fn encode(self, residue: u64, modulus: u64) -> u64 {
        match self {
            Self::Float => float::encode(residue, modulus),
            Self::Integer => residue,
        }
    }

    /// The bits of [`Moduli::constants`] in one lane.
    pub(super) const fn constants(self, modulus: u64, bits: usize) -> [u64; 5] {
        match self {
            Self::Float => float::constants(modulus, bits),
            Self::Integer => integer::constants(modulus, bits),
        }
    }

    /// The constant by which [`Lanes::digit`] and [`Lanes::residue`] divide a sum as a side effect, modulo `modulus`.
    /// The tables make up for it.
    pub(super) const fn divisor(self, modulus: u64) -> u64 {
        match self {
            Self::Float => 1,
            Self::Integer => (1 << integer::WORD) % modulus,
        }
    }
}

/// The primes of one vector.
#[derive(Clone, Copy)]
pub struct Moduli<V: 'static> {
    /// Each prime, then whatever else the format derives from it.
    pub constants: &'static [V; 5],
    /// The primes are just below 2^`bits`.
    pub bits: usize,
    /// See [`Geometry::direct_factor`](super::Geometry::direct_factor).
    pub direct_factor: u32,
}

/// A sum of products in each lane, at double width.
#[derive(Clone, Copy, Debug)]
pub struct Accumulator<V> {
    /// The sum of the products' high parts.
    pub high: V,
    /// The sum of their low parts.
    pub low: V,
}

/// One half of a vector's lanes, or of an element's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    /// The first half, where an element has its residues for M.
    Low,
    /// The second half, where an element has its residues for N.
    High,
}

type Sum<L> = Accumulator<<L as Lanes>::Vector>;
type ModuliOf<L> = Moduli<<L as Lanes>::Vector>;

/// A vector unit. A value of the type is proof that the CPU has it.
///
/// Call the other methods only inside [`Self::kernel`], unless they say otherwise. Elsewhere their intrinsics are not
/// inlined.
pub trait Lanes: Copy + Send + Sync + 'static {
    /// A register.
    type Vector: Copy + Send + Sync + 'static;
    /// The number of lanes in a register.
    const WIDTH: usize;
    /// How a lane holds a residue.
    const FORMAT: Format;

    /// Runs `body`, which must be inlined, in a function compiled for these lanes. The output and input are
    /// arguments of that function, so that the compiler knows that they do not overlap.
    fn kernel<O: ?Sized, I>(self, out: &mut O, input: I, body: impl FnOnce(&mut O, I));

    /// Runs `body`, which is a part of a kernel, in a function that is compiled for these lanes and that an
    /// optimised build inlines. [`Linear::step`](crate::arithmetic::Linear::step) gives the reasons.
    #[inline(always)]
    fn step<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// An integer below 2^49 in every lane.
    fn splat(self, value: u64) -> Self::Vector;
    /// A vector with an integer below 2^49 for each lane.
    fn gather(self, value: impl Fn(usize) -> u64) -> Self::Vector;
    /// Lane `lane` of `vectors`, counted across all of them, in every lane.
    fn broadcast(self, vectors: &[Self::Vector], lane: usize) -> Self::Vector;
    /// Lane `lane` of `vectors`, as an integer. This also works outside a kernel.
    fn extract(self, vectors: &[Self::Vector], lane: usize) -> i64;
    /// A half of one vector, followed by a half of another. Only needed where a vector straddles M and N.
    fn join(self, first: (Self::Vector, Half), second: (Self::Vector, Half)) -> Self::Vector;
    /// `if_true` or `if_false`, by one byte of the mask for each lane.
    fn select(self, mask: Mask, if_true: Self::Vector, if_false: Self::Vector) -> Self::Vector;

    /// a + b.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a − b.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// −a.
    fn negate(self, a: Self::Vector) -> Self::Vector;
    /// `factor`·a.
    fn times(self, a: Self::Vector, factor: u32) -> Self::Vector;
    /// The negative of a stored vector, in the range of stored vectors.
    fn opposite(self, m: ModuliOf<Self>, stored: Self::Vector) -> Self::Vector;

    /// Returns `sum` unchanged, after a jump to the next instruction where that helps.
    ///
    /// A Zen 3 that misses its cache of decoded instructions behaves as if it then decoded everything up to the next
    /// taken branch. A kernel has hundreds of instructions in a row, so without jumps its time varies by a fifth with its
    /// address. The sum ties the jump to its place.
    #[inline(always)]
    fn waypoint(self, sum: Sum<Self>) -> Sum<Self> {
        sum
    }

    /// A congruent factor that the multiplier can take. Sums and multiples of stored vectors need no lifting.
    #[inline(always)]
    fn lifted(self, _: ModuliOf<Self>, difference: Self::Vector) -> Self::Vector {
        difference
    }
    /// Starts a stage's sum with a·b.
    fn product(self, m: ModuliOf<Self>, a: Self::Vector, b: Self::Vector) -> Sum<Self>;
    /// `sum` + a·b.
    fn plus(self, m: ModuliOf<Self>, sum: Sum<Self>, a: Self::Vector, b: Self::Vector) -> Sum<Self>;
    /// a + b.
    fn add_sums(self, m: ModuliOf<Self>, a: Sum<Self>, b: Sum<Self>) -> Sum<Self>;
    /// a − b.
    fn sub_sums(self, m: ModuliOf<Self>, a: Sum<Self>, b: Sum<Self>) -> Sum<Self>;
    /// `factor`·`sum`, for a small factor of either sign.
    fn scale_sum(self, m: ModuliOf<Self>, sum: Sum<Self>, factor: i32) -> Sum<Self>;
    /// A congruent sum that [`Self::digit`] can take. It needs lifting only if sums were subtracted or negated.
    #[inline(always)]
    fn lifted_sum(self, _: ModuliOf<Self>, difference: Sum<Self>) -> Sum<Self> {
        difference
    }
    /// Reduces a stage's sum modulo the primes, to a digit that is small enough for [`Self::row_product`].
    fn digit(self, m: ModuliOf<Self>, sum: Sum<Self>) -> Self::Vector;

    /// Starts a reduction's sum with `digit`·`entry`.
    fn row_product(self, m: ModuliOf<Self>, digit: Self::Vector, entry: Self::Vector) -> Sum<Self>;
    /// `sum` + `digit`·`entry`.
    fn plus_row(self, sum: Sum<Self>, digit: Self::Vector, entry: Self::Vector) -> Sum<Self>;
    /// The wrap count of a base extension, in every lane: the integer nearest to the sum of all lanes over 2^`bits`.
    fn wraps(self, residues: Self::Vector, bits: usize) -> Self::Vector;
    /// The wrap count of each lane of a batch: the integer nearest to that lane over 2^`bits`.
    fn lane_wraps(self, totals: Self::Vector, bits: usize) -> Self::Vector;
    /// Starts a reduction's sum with `wraps`·`entry`, which has no high part.
    fn wraps_product(self, m: ModuliOf<Self>, wraps: Self::Vector, entry: Self::Vector) -> Sum<Self>;
    /// A reduction's sum modulo the primes, in the range of stored vectors.
    fn residue(self, m: ModuliOf<Self>, sum: Sum<Self>) -> Self::Vector;
}
