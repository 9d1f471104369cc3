//! How many primes a curve needs, and which lane holds the residue for each.

use super::Format;
use crate::params::Spec;

/// The greatest [`Geometry::count`].
pub(super) const MAX_COUNT: usize = 12;

/// The size of the primes for a declared curve, which has no proof of its own. Small primes leave the most room in a
/// lane.
const ROOMY_BITS: usize = 43;

/// How many bits M has beyond those of p, for a declared curve.
pub const ROOM: usize = 23;

/// How values and primes are spread over the lanes of a vector.
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    /// Each lane has a prime of its own, and all lanes hold the same value.
    Single,
    /// Each lane holds a value of its own, and all lanes of a vector have the same prime.
    Batch,
}

/// The number and size of the primes, and the vectors that they fill.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    /// K, the number of primes in each of M and N.
    pub count: usize,
    /// The primes are just below 2^`bits`.
    pub bits: usize,
    /// The number of vectors in an element.
    pub vectors: usize,
    /// The number of lanes in a vector.
    pub width: usize,
    /// The number of values in an element.
    pub values: usize,
    /// The greatest factor by which a double-width sum can be scaled without overflow. For a larger factor, the sum is
    /// first reduced to a single-width digit.
    pub direct_factor: u32,
}

impl Geometry {
    /// The geometry with the fewest primes, and then the smallest, whose product exceeds p by as much as the formulas
    /// need.
    pub const fn new(spec: &Spec, format: Format, width: usize, layout: Layout) -> Self {
        let (count, bits, direct_factor) = if spec.has_own_proof {
            let needed = spec.p().bits() + 10 + spec.xi_growth().ilog2() as usize;
            let count = needed.div_ceil(49).next_multiple_of(2);
            let bits = needed.div_ceil(count);
            let for_doubles = match (3 << (49 - bits)) / (2 * spec.minus_beta.pow(2)) {
                ..3 => 3,
                factor => factor,
            };
            (count, bits, if matches!(format, Format::Float) { for_doubles } else { u32::MAX })
        } else {
            ((spec.p().bits() + ROOM).div_ceil(ROOMY_BITS).next_multiple_of(2), ROOMY_BITS, 1)
        };
        assert!(count <= MAX_COUNT);
        let (vectors, values) = match layout {
            Layout::Batch => (2 * count, width),
            // With up to four lanes, one vector may hold the last residues for M and the first for N. Wider vectors
            // keep the two sets apart, and are padded.
            Layout::Single if width <= 4 => (2 * count / width, 1),
            Layout::Single => (2 * count.div_ceil(width), 1),
        };
        Self { count, bits, vectors, width, values, direct_factor }
    }

    /// The number of [`Slice`](super::Slice)s in the tables: one for each vector of an element. If a vector straddles M
    /// and N there are two more, each with one half of that vector repeated twice.
    pub const fn slices(&self) -> usize {
        self.vectors + 2 * (self.vectors % 2)
    }

    /// The time of a batch over that of one value. Both layouts have the same products, so a batch gains much only
    /// where the primes of one value do not fill whole vectors. The shares are measured on BN254 and BLS12-381.
    pub const fn slowdown(&self) -> f32 {
        let share = match (self.values, self.count) {
            (4, 8) => 0.94,
            (8, 8) => 0.9,
            (4, 6 | 10) => 0.83,
            (8, _) => 0.7,
            _ => 1.0,
        };
        self.values as f32 * share
    }

    /// The position of the first residue for N, among the residues of one value.
    pub const fn half(&self) -> usize {
        self.vectors * self.width / self.values / 2
    }

    /// The size in bits of the K digits into which an import cuts the canonical words.
    pub const fn import_bits(&self) -> usize {
        self.bits - 1
    }

    /// The position, among the residues of one value, of the prime in lane `lane` of a slice.
    pub(super) const fn position(&self, slice: usize, lane: usize) -> usize {
        match slice.checked_sub(self.vectors) {
            None => (slice * self.width + lane) / self.values,
            Some(half) => self.half() + half * self.width / 2 + lane % (self.width / 2) - self.width / 2,
        }
    }
}
