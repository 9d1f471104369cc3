//! Limbs together with bounds on their size, which decide where to carry and where to subtract a multiple of p.
//!
//! Each operation derives the bounds of its result from those of its operands, and first makes room if a limb could
//! overflow. Where no room can be made it panics. Since the bounds never depend on the data, a formula that runs once
//! is right for all inputs. In an optimised build the bounds are constants, and cost nothing.
//!
//! Unoptimised builds inline none of this, because every temporary would get a kilobyte of the stack for itself.

use super::geometry::PARTS;
use super::{Format, Layout, Unit, Vector};
use crate::array::Array;
use crate::mask::Mask;

/// How far X/p can be from 0 after the subtraction of the multiple of p that the top limb suggests.
const CENTERED: i64 = PARTS / 2 + PARTS / 16;

/// What is known of a value X in every lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The least X, in 1024ths of p. For a sum of products it is that of X/S.
    pub low: i64,
    /// The greatest X, in the same unit.
    pub high: i64,
    /// The greatest size of a limb, in [weights](super::Geometry). Weight 1 means that the limbs are carried.
    pub weight: i64,
}

impl Bounds {
    /// A constant in [0, p).
    pub(super) const CONSTANT: Self = Self { low: 0, high: PARTS, weight: 1 };

    /// What holds for every stored element. Integers get room for a sum that has to be lifted above 0.
    pub const fn stored(format: Format) -> Self {
        match format {
            Format::Integer => Self { low: 0, high: 3 * PARTS, weight: 1 },
            Format::Float => Self { low: -PARTS, high: PARTS, weight: 1 },
        }
    }

    #[inline(always)]
    fn size(self) -> i64 {
        self.high.max(-self.low)
    }
}

/// A value of `H`·n limbs, and its bounds.
#[derive(Clone, Copy)]
pub struct Bounded<L: Layout, const H: usize> {
    pub(super) limbs: [L::Limbs; H],
    pub(super) bounds: Bounds,
    pub(super) unit: L::Unit,
    /// Takes the place of padding, which keeps the compiler from writing a product straight to where it is needed.
    _filler: u64,
}

/// A linear combination of elements.
pub type Narrow<L> = Bounded<L, 1>;

/// A sum of products that has not been reduced.
pub type Broad<L> = Bounded<L, 2>;

/// Evaluates `$limb` for each limb i of each half h, and collects the results.
macro_rules! limbwise {
    ($unit:ident, |$h:ident, $i:ident| $limb:expr) => {
        vectorized!($unit, {
            let mut result = [L::Limbs::filled($unit.splat(0)); H];
            crate::unrolled!($h in 0..H, at most 2 => { each!($i in 0..L::Limbs::LEN => { result[$h][$i] = $limb; }); });
            result
        })
    };
}

impl<L: Layout, const H: usize> Bounded<L, H> {
    const IS_INTEGER: bool = matches!(L::Unit::FORMAT, Format::Integer);

    /// The greatest weight. A sum of products must leave room for its reduction.
    const CAPACITY: i64 = L::GEOMETRY.capacity - if H == 2 { L::GEOMETRY.reduction_weight() } else { 0 };

    /// A value with these bounds, which must fit the lanes.
    #[inline(always)]
    pub fn new(unit: L::Unit, limbs: [L::Limbs; H], bounds: Bounds) -> Self {
        assert!(bounds.weight <= Self::CAPACITY, "a limb could overflow");
        Self { limbs, bounds, unit, _filler: 0 }
    }

    /// The limbs, and what is known of them.
    pub fn parts(&self) -> (&[L::Limbs; H], Bounds) {
        (&self.limbs, self.bounds)
    }

    /// The weight that the top limb needs, since it never carries.
    #[inline(always)]
    pub(super) fn top_weight(size: i64) -> i64 {
        size / const { L::GEOMETRY.carried_room() } + 1
    }

    /// The value with its limbs carried. Integers must end below 2^b, so each waits for the carry into it. Doubles
    /// may stay a little larger, and all carry at once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[allow(unused_assignments, reason = "the last limb has no carry")]
    pub(super) fn carried(self) -> Self {
        let Self { mut limbs, bounds, unit, .. } = self;
        let limbs = vectorized!(unit, {
            let mut carry = None;
            crate::unrolled!(h in 0..H, at most 2 => {
                each!(i in 0..L::Limbs::LEN => {
                    let is_top = h + 1 == H && i + 1 == L::Limbs::LEN;
                    (limbs[h][i], carry) = Self::carry_step(unit, limbs[h][i], carry, is_top);
                });
            });
            limbs
        });
        Self::new(unit, limbs, Bounds { weight: Self::top_weight(bounds.size()), ..bounds })
    }

    /// The new limb, and the carry out of it.
    #[inline(always)]
    fn carry_step(
        unit: L::Unit,
        limb: Vector<L>,
        carry: Option<Vector<L>>,
        is_top: bool,
    ) -> (Vector<L>, Option<Vector<L>>) {
        let (rest, high) = match carry {
            Some(carry) if is_top => return (unit.add(limb, carry), None),
            Some(carry) if Self::IS_INTEGER => unit.split(unit.add(limb, carry), L::GEOMETRY.bits),
            Some(carry) => {
                let (rest, high) = unit.split(limb, L::GEOMETRY.bits);
                (unit.add(rest, carry), high)
            }
            None => unit.split(limb, L::GEOMETRY.bits),
        };
        (rest, Some(high))
    }

    /// The value, carried if an operation would otherwise give a limb of this `weight` that is too large.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ready_for(self, weight: i64) -> Self {
        if weight > Self::CAPACITY { self.carried() } else { self }
    }

    /// The sum.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sum_with(self, other: Self) -> Self {
        let weight = self.bounds.weight + other.bounds.weight;
        let Self { limbs: x, bounds: a, unit, .. } = self.ready_for(weight);
        let Self { limbs: y, bounds: b, .. } = other.ready_for(weight);
        let bounds = Bounds { low: a.low + b.low, high: a.high + b.high, weight: a.weight + b.weight };
        Self::new(unit, limbwise!(unit, |h, i| unit.add(x[h][i], y[h][i])), bounds)
    }

    /// The difference.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn less(self, other: Self) -> Self {
        let weight = self.bounds.weight + other.bounds.weight;
        let Self { limbs: x, bounds: a, unit, .. } = self.ready_for(weight);
        let Self { limbs: y, bounds: b, .. } = other.ready_for(weight);
        let bounds = Bounds { low: a.low - b.high, high: a.high - b.low, weight: a.weight + b.weight };
        Self::new(unit, limbwise!(unit, |h, i| unit.sub(x[h][i], y[h][i])), bounds)
    }

    /// The negative.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn negated(self) -> Self {
        let Self { limbs: x, bounds, unit, .. } = self;
        // Negative integers are not carried limbs, so they must not have weight 1.
        let weight = if Self::IS_INTEGER { bounds.weight.max(2) } else { bounds.weight };
        let bounds = Bounds { low: -bounds.high, high: -bounds.low, weight };
        Self::new(unit, limbwise!(unit, |h, i| unit.sub(unit.splat(0), x[h][i])), bounds)
    }

    /// A multiple, for a small positive factor.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn multiple(self, factor: i64) -> Self {
        if factor == 1 {
            return self;
        }
        let Self { limbs: x, bounds: a, unit, .. } = self.ready_for(self.bounds.weight * factor);
        let bounds = Bounds { low: a.low * factor, high: a.high * factor, weight: a.weight * factor };
        Self::new(unit, limbwise!(unit, |h, i| unit.times(x[h][i], factor)), bounds)
    }
}

impl<L: Layout> Narrow<L> {
    /// A stored element.
    #[inline(always)]
    pub fn load(unit: L::Unit, limbs: &L::Limbs) -> Self {
        Self::new(unit, [*limbs], Bounds::stored(L::Unit::FORMAT))
    }

    /// The limbs of the value, brought within the bounds of a stored element.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stored(self) -> L::Limbs {
        self.within(Bounds::stored(L::Unit::FORMAT).high).limbs[0]
    }

    /// The limbs as they are, which must be within these bounds.
    #[inline(always)]
    pub(super) fn checked_limbs(self, limit: Bounds) -> L::Limbs {
        let Bounds { low, high, weight } = self.bounds;
        assert!(limit.low <= low && high <= limit.high && weight <= limit.weight, "the value is too large");
        self.limbs[0]
    }

    /// X + `count`·p.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lifted(self, count: i64) -> Self {
        const H: usize = 1;
        let Self { limbs: x, bounds: a, unit, .. } = self.ready_for(self.bounds.weight + count);
        let bounds =
            Bounds { low: a.low + count * PARTS, high: a.high + count * PARTS, weight: a.weight + count };
        Self::new(
            unit,
            limbwise!(unit, |h, i| unit.add(x[h][i], unit.splat(count * L::GEOMETRY.modulus[i]))),
            bounds,
        )
    }

    /// X − (q − `lift`)·p, where q is about the integer nearest to X/p. The limbs are not carried. With no lift, a
    /// multiple of p becomes exactly 0.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn centered(self, lift: i64) -> Self {
        let largest_quotient = self.bounds.size() / PARTS + 1 + lift;
        let Self { limbs: [mut limbs], bounds, unit, .. } =
            self.ready_for(self.bounds.weight + largest_quotient);
        let limbs = vectorized!(unit, {
            let (modulus, top) = (&L::GEOMETRY.modulus, L::Limbs::LEN - 1);
            let mut quotient = unit.quotient(limbs[top], modulus[top]);
            if lift != 0 {
                quotient = unit.sub(quotient, unit.splat(lift));
            }
            each!(i in 0..L::Limbs::LEN => { limbs[i] = unit.minus_multiple(limbs[i], quotient, modulus[i]); });
            limbs
        });
        let (middle, weight) = (lift * PARTS, bounds.weight + largest_quotient);
        Self::new(unit, [limbs], Bounds { low: middle - CENTERED, high: middle + CENTERED, weight })
    }

    /// A congruent value with carried limbs, of size at most `limit`. For integers it is not negative.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn within(self, limit: i64) -> Self {
        let Bounds { low, high, .. } = self.bounds;
        let lift = if Self::IS_INTEGER && low < 0 { (PARTS - 1 - low) / PARTS } else { 0 };
        let value = if (high + lift * PARTS).max(-low - lift * PARTS) > limit {
            self.centered(Self::IS_INTEGER.into())
        } else if lift > 0 {
            self.lifted(lift)
        } else {
            self
        };
        let value = if value.bounds.weight > 1 { value.carried() } else { value };
        assert!(value.bounds.weight == 1 && value.bounds.size() <= limit);
        value
    }

    /// A congruent value that may be multiplied by a factor of the `other` weight.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn factor(self, other: i64) -> Self {
        let is_too_heavy = self.bounds.weight * other > const { L::GEOMETRY.factor_capacity() };
        if Self::IS_INTEGER || is_too_heavy {
            self.within(const { L::GEOMETRY.carried_room() - 1 })
        } else {
            self
        }
    }

    /// The bounds of a·b/S.
    #[inline(always)]
    fn product_bounds(a: Bounds, b: Bounds) -> Bounds {
        assert!(a.weight * b.weight <= const { L::GEOMETRY.factor_capacity() }, "the factors are too large");
        let size = a.size() * b.size() / const { L::GEOMETRY.room } + 1;
        let low = if a.low >= 0 && b.low >= 0 { 0 } else { -size };
        Bounds { low, high: size, weight: L::GEOMETRY.product_weight(a.weight * b.weight) }
    }

    /// Congruent values that may be multiplied. Where carrying one of them is enough, it is the heavier one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn factors(self, other: Self) -> [Self; 2] {
        let is_heavier = self.bounds.weight >= other.bounds.weight;
        let first = self.factor(if is_heavier { other.bounds.weight } else { 1 });
        [first, other.factor(first.bounds.weight)]
    }

    /// The product.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn product_with(self, other: Self) -> Broad<L> {
        let [Self { limbs: [x], bounds: a, unit, .. }, Self { limbs: [y], bounds: b, .. }] =
            self.factors(other);
        Bounded::new(unit, product::<L>(unit, &x, &y), Self::product_bounds(a, b))
    }

    /// Two products. The first stays where its kernel wrote it, while a [`Broad`] would be copied around the second.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn both_products(left: [Self; 2], right: [Self; 2]) -> [Broad<L>; 2] {
        let [Self { limbs: [x], bounds: a, unit, .. }, Self { limbs: [y], bounds: b, .. }] =
            left[0].factors(right[0]);
        let [Self { limbs: [z], bounds: c, .. }, Self { limbs: [w], bounds: d, .. }] =
            left[1].factors(right[1]);
        let (first, second) = (product::<L>(unit, &x, &y), product::<L>(unit, &z, &w));
        [
            Bounded::new(unit, first, Self::product_bounds(a, b)),
            Bounded::new(unit, second, Self::product_bounds(c, d)),
        ]
    }

    /// The square.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn squared(self) -> Broad<L> {
        let Self { limbs: [x], bounds, unit, .. } = self.factor(self.bounds.weight);
        Bounded::new(unit, square::<L>(unit, &x), Bounds { low: 0, ..Self::product_bounds(bounds, bounds) })
    }

    /// The lanes in which the value is a multiple of p.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_zero(self) -> Mask {
        // Carried limbs are all smaller than 2^b, so only zeros add up to 0.
        let Self { limbs: [limbs], unit, .. } = self.centered(0).carried();
        vectorized!(unit, unit.are_zero(limbs.as_ref()))
    }
}

impl<L: Layout> Broad<L> {
    /// `self` + a·S, which reduces to a more than `self` does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn plus_narrow(self, a: Narrow<L>) -> Self {
        let Self { limbs: [low, mut high], bounds: sum, unit, .. } =
            self.ready_for(self.bounds.weight + a.bounds.weight);
        let Narrow { limbs: [x], bounds: a, .. } = a;
        let high = vectorized!(unit, {
            each!(i in 0..L::Limbs::LEN => { high[i] = unit.add(high[i], x[i]); });
            high
        });
        Self::new(
            unit,
            [low, high],
            Bounds { low: sum.low + a.low, high: sum.high + a.high, weight: sum.weight + a.weight },
        )
    }

    /// `self`/S modulo p.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reduced(self) -> Narrow<L> {
        let Self { limbs, bounds, unit, .. } = self;
        let [limbs] = reduce::<L, 1>(unit, [&limbs]);
        Narrow::new(unit, [limbs], Self::reduced_bounds(bounds))
    }

    /// [`Self::reduced`] of two sums, side by side.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn both_reduced(self, other: Self) -> [Narrow<L>; 2] {
        let (Self { limbs: x, bounds: a, unit, .. }, Self { limbs: y, bounds: b, .. }) = (self, other);
        let [x, y] = reduce::<L, 2>(unit, [&x, &y]);
        [Narrow::new(unit, [x], Self::reduced_bounds(a)), Narrow::new(unit, [y], Self::reduced_bounds(b))]
    }

    #[inline(always)]
    fn reduced_bounds(sum: Bounds) -> Bounds {
        let (below, above) = if Self::IS_INTEGER { (0, PARTS) } else { (PARTS / 2 + 1, PARTS / 2 + 1) };
        let bounds = Bounds { low: sum.low - below, high: sum.high + above, weight: sum.weight };
        let weight =
            (sum.weight + const { L::GEOMETRY.reduction_weight() }).max(Self::top_weight(bounds.size()));
        Bounds { weight, ..bounds }
    }
}

/// Evaluates one of the three long kernels. With 32 registers, a product of integers goes into its reduction without
/// being stored, so it is inlined. Doubles would spill anyway, and their code is too long for the cache of decoded
/// instructions, so each field has it only once.
macro_rules! long_kernel {
    ($unit:ident, $body:expr) => {
        if const { Narrow::<L>::IS_INTEGER && !cfg!(debug_assertions) } {
            $body
        } else {
            kernel!($unit, $body)
        }
    };
}

#[inline(always)]
fn product<L: Layout>(unit: L::Unit, a: &L::Limbs, b: &L::Limbs) -> [L::Limbs; 2] {
    long_kernel!(unit, unit.product::<L>(a, b))
}

#[inline(always)]
fn square<L: Layout>(unit: L::Unit, a: &L::Limbs) -> [L::Limbs; 2] {
    long_kernel!(unit, unit.square::<L>(a))
}

#[inline(always)]
fn reduce<L: Layout, const K: usize>(unit: L::Unit, sums: [&[L::Limbs; 2]; K]) -> [L::Limbs; K] {
    long_kernel!(unit, unit.reduce::<L, K>(sums))
}
