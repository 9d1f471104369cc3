//! Between canonical elements and limbs in lanes, in constant time.

use super::bounded::{Bounds, Narrow};
use super::geometry::PARTS;
use super::{Format, Layout, MAX_LIMBS, Unit};
use crate::arithmetic::MAX_WIDTH;
use crate::array::Array;
use crate::constant::const_for;
use crate::field::{Element, Modulus};

type Words<L> = <<L as Layout>::Modulus as Modulus>::Limbs;

/// The longest shift after which the quotient by p is still small enough for [`Narrow::stored`].
const MAX_SHIFT: usize = 8;

/// The limbs of a constant in every lane, as plain words that the compiler can build.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Spread([u64; MAX_LIMBS * MAX_WIDTH]);

impl Spread {
    pub(super) const fn of<L: Layout>(limbs: &[i64; MAX_LIMBS]) -> Self {
        let mut words = [0; _];
        const_for!(i in 0..L::Limbs::LEN * L::Unit::WIDTH => { words[i] = L::Unit::FORMAT.encode(limbs[i / L::Unit::WIDTH]); });
        Self(words)
    }

    #[inline(always)]
    pub(super) const fn limbs<L: Layout>(&self) -> &L::Limbs {
        const {
            assert!(
                size_of::<L::Limbs>() <= size_of::<Self>() && align_of::<L::Limbs>() <= align_of::<Self>()
            )
        };
        // SAFETY: the size and the alignment are checked above, and any bits are a valid vector.
        unsafe { &*core::ptr::from_ref(self).cast() }
    }
}

impl<L: Layout> Narrow<L> {
    /// A constant of the geometry, in every lane.
    #[inline(always)]
    fn constant(unit: L::Unit, value: &'static [i64; MAX_LIMBS]) -> Self {
        let limbs = vectorized!(unit, {
            let mut limbs = L::Limbs::filled(unit.splat(0));
            each!(i in 0..L::Limbs::LEN => { limbs[i] = unit.splat(value[i]); });
            limbs
        });
        Self::new(unit, [limbs], Bounds::CONSTANT)
    }

    /// The words of each lane's element, times S/R if `SHIFTS`, as digits in [0, 2^b).
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn digits<'a, const SHIFTS: bool>(
        unit: L::Unit,
        element: impl Fn(usize) -> &'a Element<L::Modulus>,
    ) -> L::Limbs {
        let (bits, shift) = (L::GEOMETRY.bits, if SHIFTS { L::GEOMETRY.shift } else { 0 });
        vectorized!(unit, {
            let (mut words, mut limbs) = ([unit.splat(0); MAX_LIMBS], L::Limbs::filled(unit.splat(0)));
            unit.load_rows::<Words<L>>(
                #[inline(always)]
                |lane| element(lane).words().as_ref(),
                &mut words,
            );
            each!(i in 0..L::Limbs::LEN => {
                each!(j in 0..Words::<L>::LEN => {
                    let offset = (64 * j + shift) as i64 - (bits * i) as i64;
                    if -64 < offset && offset < bits as i64 {
                        limbs[i] = unit.or_shifted(limbs[i], words[j], offset);
                    }
                });
                limbs[i] = unit.number(limbs[i], bits);
            });
            limbs
        })
    }

    /// [`Self::digits`] with their bounds, for a shift of at most [`MAX_SHIFT`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn unpacked<'a, const SHIFTS: bool>(
        unit: L::Unit,
        element: impl Fn(usize) -> &'a Element<L::Modulus>,
    ) -> Self {
        let (limbs, shift) =
            (Self::digits::<SHIFTS>(unit, element), if SHIFTS { L::GEOMETRY.shift } else { 0 });
        // Digits below 2^b have twice the weight of carried doubles.
        let (high, weight) = (PARTS << shift, if L::Unit::FORMAT == Format::Float { 2 } else { 1 });
        Self::new(unit, [limbs], Bounds { low: 0, high, weight: Self::top_weight(high).max(weight) })
    }

    /// X − q·p for the integer digits of any X below S/2, by Barrett's method with q = ⌊t·⌊S/p⌋/2^b⌋, where t is the top
    /// digit. That q is at most X/p, and falls short by less than 2: one for its own rounding, a half for that of S/p, and a
    /// little for the lower digits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remainder(unit: L::Unit, mut limbs: L::Limbs) -> Self {
        assert!(L::Unit::FORMAT == Format::Integer);
        let [modulus] = Self::constant(unit, &L::GEOMETRY.modulus).limbs;
        let limbs = vectorized!(unit, {
            // The compiler drops the products with zeros, which leaves one row.
            let [mut top, mut reciprocal, mut quotient] = [L::Limbs::filled(unit.splat(0)); 3];
            (top[0], reciprocal[0]) = (limbs[L::Limbs::LEN - 1], unit.splat(L::GEOMETRY.reciprocal));
            quotient[0] = unit.product::<L>(&top, &reciprocal)[0][1];
            let [multiple, _] = unit.product::<L>(&quotient, &modulus);
            each!(i in 0..L::Limbs::LEN => { limbs[i] = unit.sub(limbs[i], multiple[i]); });
            limbs
        });
        Self::new(unit, [limbs], Bounds { low: 0, high: 2 * PARTS, weight: 2 })
    }

    /// Passes on each lane's value modulo p as the words of an element.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pack(self, mut store: impl FnMut(usize, Element<L::Modulus>)) {
        // The value is now in (−p, p). Exact carries show its sign, and p is added to a negative one.
        let Self { limbs: [mut limbs], bounds, unit, .. } = self.centered(0);
        assert!(bounds.weight < L::GEOMETRY.capacity, "a carry could overflow");
        vectorized!(unit, {
            let (bits, top) = (L::GEOMETRY.bits, L::Limbs::LEN - 1);
            Self::carry_down(unit, &mut limbs);
            let sign = limbs[top];
            each!(i in 0..L::Limbs::LEN => { limbs[i] = unit.add(limbs[i], unit.if_negative(sign, L::GEOMETRY.modulus[i])); });
            Self::carry_down(unit, &mut limbs);

            let mut words = [unit.splat(0); MAX_LIMBS];
            each!(i in 0..L::Limbs::LEN => {
                let digit = unit.word(limbs[i]);
                each!(j in 0..Words::<L>::LEN => {
                    let offset = (bits * i) as i64 - (64 * j) as i64;
                    if -(bits as i64) < offset && offset < 64 {
                        words[j] = unit.or_shifted(words[j], digit, offset);
                    }
                });
            });
            unit.store_rows(
                &words,
                #[inline(always)]
                |lane, words| store(lane, Element(words)),
            );
        });
    }

    /// Brings each limb but the top one into [0, 2^b).
    #[inline(always)]
    fn carry_down(unit: L::Unit, limbs: &mut L::Limbs) {
        each!(i in 0..L::Limbs::LEN - 1 => {
            let (low, carry) = unit.split_down(limbs[i], L::GEOMETRY.bits);
            (limbs[i], limbs[i + 1]) = (low, unit.add(limbs[i + 1], carry));
        });
    }

    /// The stored form of each lane's element.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn import<'a>(unit: L::Unit, element: impl Fn(usize) -> &'a Element<L::Modulus>) -> L::Limbs {
        if const { L::GEOMETRY.shift <= MAX_SHIFT } {
            Self::unpacked::<true>(unit, element).stored()
        } else {
            Self::remainder(unit, Self::digits::<true>(unit, element)).stored()
        }
    }

    /// Passes on each lane's canonical element.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn export(self, store: impl FnMut(usize, Element<L::Modulus>)) {
        if const { L::GEOMETRY.shift == 0 } {
            self.pack(store);
        } else {
            self.product_with(Self::constant(self.unit, &L::GEOMETRY.leave)).reduced().pack(store);
        }
    }
}
