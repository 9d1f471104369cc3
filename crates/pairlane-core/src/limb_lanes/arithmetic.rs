//! Limbs in lanes as an [`Arithmetic`], which runs the shared formulas.

use super::bounded::{Bounded, Bounds, Broad, Narrow};
use super::convert::Spread;
use super::geometry::PARTS;
use super::{Format, Layout, Layouts, MAX_LIMBS, Unit, serves};
use crate::arithmetic::shape::Shape;
use crate::arithmetic::{Arithmetic, Lanewise, Linear, MAX_WIDTH, Operand, Stage, Sum};
use crate::array::Array;
use crate::constant::const_for;
use crate::field::{Element, Fp2, Modulus};
use crate::mask::Mask;
use crate::params::{Constants, CurveParams, Fp};
use core::mem::MaybeUninit;
use core::ops::{Add, Mul, Neg, Sub};

/// The arithmetic of a curve's base field, with one element in each lane.
#[derive(Clone, Copy)]
pub struct LimbLanes<T: Layouts>(T::Unit);

type Limbs<T> = <<T as Layouts>::Base as Layout>::Limbs;
type Row<T> = <<T as Layouts>::Base as Layout>::Row;

impl<T: Layouts> LimbLanes<T> {
    /// The arithmetic on this unit.
    pub fn new(unit: T::Unit) -> Self {
        Self(unit)
    }

    fn copy(self, source: &[Limbs<T>], target: &mut [Limbs<T>]) {
        kernel!(self.0, {
            for (x, y) in target.iter_mut().zip(source) {
                // SAFETY: a reference is valid for reads.
                each!(i in 0..Limbs::<T>::LEN => { x[i] = unsafe { core::ptr::read_volatile(&y[i]) }; });
            }
        });
    }
}

/// The curve's constants in every lane, or an empty table for a curve that has no limbs.
pub const fn constants<L: Layout>(canonical: &Constants<Element<L::Modulus>>) -> Constants<L::Limbs> {
    let mut table = Constants::filled(*Spread::of::<L>(&[0; MAX_LIMBS]).limbs::<L>());
    if const { serves(&L::Curve::SPEC) } {
        const_for!(i in 0..table.0.len() => {
            table.0[i] = Fp2::new(spread::<L>(&canonical.0[i].re), spread::<L>(&canonical.0[i].im));
        });
    }
    table
}

const fn spread<L: Layout>(element: &Element<L::Modulus>) -> L::Limbs {
    let (ring, geometry) = (L::Modulus::RING, L::GEOMETRY);
    *Spread::of::<L>(&geometry.limbs_of(ring.mul(element.form(), ring.small(1 << geometry.shift))))
        .limbs::<L>()
}

// SAFETY: `reduce` and `import` write to each slot, after checking that the lengths agree.
unsafe impl<T: Layouts> Arithmetic for LimbLanes<T> {
    type Curve = T::Curve;
    type Fp = Limbs<T>;
    /// A stage reduces its sums itself, while their bounds are still known to the compiler.
    type Unreduced = Limbs<T>;
    type Stage = Self;
    type Batch = Self;
    const NEEDS_PROOF: bool = true;
    const WIDTH: usize = T::Unit::WIDTH;
    const SLOWDOWN: f32 = T::Unit::RNS_SLOWDOWN;

    #[inline(always)]
    fn batch(self) -> Self {
        self
    }

    #[inline(always)]
    fn constants(self) -> &'static Constants<Limbs<T>> {
        T::constants()
    }

    #[inline(always)]
    fn sums<S: Shape>(self, formula: impl Fn(Self) -> S::Of<Broad<T::Base>>) -> S::Of<Limbs<T>> {
        kernel!(self.0, {
            let sums = formula(self);
            let sums = S::flat(&sums);
            // SAFETY: each slot belongs to a pair, or is the last of an odd number.
            unsafe {
                S::build(
                    #[inline(always)]
                    |out| {
                        each!(pair in 0..S::LEN / 2 => {
                            let [first, second] = sums[2 * pair].both_reduced(sums[2 * pair + 1]);
                            out[2 * pair].write(first.stored());
                            out[2 * pair + 1].write(second.stored());
                        });
                        if const { S::LEN % 2 == 1 } {
                            out[S::LEN - 1].write(sums[S::LEN - 1].reduced().stored());
                        }
                    },
                )
            }
        })
    }

    #[inline(always)]
    fn reduce(self, sums: &[Limbs<T>], out: &mut [MaybeUninit<Limbs<T>>]) {
        out.write_copy_of_slice(sums);
    }

    /// Copies one vector at a time. `memcpy` may read wider ones, which must wait until the stage's stores are complete.
    #[inline(always)]
    fn reduce_into<S: Shape>(self, sums: &S::Of<Limbs<T>>, out: &mut S::Of<Limbs<T>>) {
        self.copy(S::flat(sums), S::flat_mut(out));
    }

    fn negate(self, elements: &mut [Limbs<T>]) {
        kernel!(self.0, {
            for x in elements {
                *x = self.fp(x).negated().stored();
            }
        });
    }

    fn assign_if(self, mask: Mask, target: &mut [Limbs<T>], source: &[Limbs<T>]) {
        kernel!(self.0, {
            for (x, y) in target.iter_mut().zip(source) {
                each!(i in 0..Limbs::<T>::LEN => { x[i] = self.0.select(mask, y[i], x[i]); });
            }
        });
    }

    fn import(self, elements: &[Fp<T::Curve>], out: &mut [MaybeUninit<Limbs<T>>]) {
        assert_eq!(elements.len(), out.len() * Self::WIDTH);
        kernel!(self.0, {
            for (slot, lanes) in out.iter_mut().zip(elements.chunks_exact(Self::WIDTH)) {
                slot.write(Narrow::<T::Base>::import(self.0, |lane| &lanes[lane]));
            }
        });
    }

    fn export(self, element: &Limbs<T>, lane: usize) -> Fp<T::Curve> {
        self.export_lanes(element)[lane]
    }

    fn export_lanes(self, element: &Limbs<T>) -> [Fp<T::Curve>; MAX_WIDTH] {
        kernel!(self.0, {
            let mut lanes = [Element::ZERO; MAX_WIDTH];
            self.fp(element).export(|lane, value| lanes[lane] = value);
            lanes
        })
    }

    fn is_zero(self, elements: &[Limbs<T>]) -> Mask {
        kernel!(self.0, {
            let mut all = Mask::new(true);
            for x in elements {
                all = all & self.fp(x).is_zero();
            }
            all
        })
    }
}

impl<T: Layouts> Lanewise for LimbLanes<T> {
    const WORDS: usize = Limbs::<T>::LEN;

    #[inline(always)]
    fn vectorized<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.outline(body)
    }

    #[inline(always)]
    fn gather<'a>(self, words: impl Fn(usize) -> &'a [u64]) -> Limbs<T> {
        vectorized!(self.0, {
            let mut limbs = Limbs::<T>::filled(self.0.splat(0));
            self.0.load_rows::<Row<T>>(words, limbs.as_mut());
            limbs
        })
    }

    #[inline(always)]
    fn import_from<'a>(self, element: impl Fn(usize) -> &'a Fp<T::Curve>) -> Limbs<T> {
        kernel!(self.0, Narrow::<T::Base>::import(self.0, element))
    }

    #[inline(always)]
    fn scatter(self, x: &Limbs<T>, mut store: impl FnMut(usize, &[u64])) {
        vectorized!(self.0, {
            self.0.store_rows(
                x.as_ref(),
                #[inline(always)]
                |lane, row: Row<T>| store(lane, row.as_ref()),
            );
        });
    }

    #[inline(always)]
    fn prefetch(self, words: &[u64]) {
        words.iter().step_by(8).for_each(|word| self.0.prefetch(word));
    }

    #[inline(always)]
    fn are_equal(self, x: &Limbs<T>, y: &Limbs<T>) -> Mask {
        let (unit, geometry) = (self.0, T::Base::GEOMETRY);
        if const { matches!(T::Unit::FORMAT, Format::Integer) } {
            // Equal elements differ by k·p with |k| < 4. The lowest limbs alone then give −k modulo 2^b.
            const { assert!(Bounds::stored(Format::Integer).high < 4 * PARTS) };
            let may_be_equal = vectorized!(unit, {
                let minus_k = unit.times(unit.sub(x[0], y[0]), geometry.minus_inverse);
                let shifted = unit.number(unit.add(minus_k, unit.splat(4)), geometry.bits);
                unit.are_zero(&[unit.or_shifted(unit.splat(0), shifted, -3)])
            });
            if !may_be_equal.reveal() {
                return may_be_equal;
            }
        }
        kernel!(self.0, (self.fp(x) - self.fp(y)).is_zero())
    }
}

impl<T: Layouts> Stage for LimbLanes<T> {
    type Fp = Limbs<T>;
    type Operand = Narrow<T::Base>;

    #[inline(always)]
    fn fp(self, x: &Limbs<T>) -> Narrow<T::Base> {
        Narrow::load(self.0, x)
    }
}

impl<L: Layout, const H: usize> Add for Bounded<L, H> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.sum_with(other)
    }
}

impl<L: Layout, const H: usize> Sub for Bounded<L, H> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.less(other)
    }
}

impl<L: Layout, const H: usize> Neg for Bounded<L, H> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        self.negated()
    }
}

impl<L: Layout, const H: usize> Linear for Bounded<L, H> {
    type Curve = L::Curve;
    const MUST_INLINE: bool = !cfg!(debug_assertions);

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        self.multiple(factor.into())
    }
}

impl<L: Layout> Mul for Narrow<L> {
    type Output = Broad<L>;
    #[inline(always)]
    fn mul(self, other: Self) -> Broad<L> {
        self.product_with(other)
    }
}

impl<L: Layout> Operand for Narrow<L> {
    type Sum = Broad<L>;
    const HAS_LOOSE_FACTORS: bool = matches!(L::Unit::FORMAT, Format::Float);

    #[inline(always)]
    fn products(a: [&Self; 2], b: [&Self; 2]) -> Fp2<Broad<L>> {
        let [re, im] = Self::both_products([*a[0], *a[1]], [*b[0], *b[1]]);
        Fp2::new(re, im)
    }

    #[inline(always)]
    fn square(self) -> Broad<L> {
        self.squared()
    }
}

impl<L: Layout> Sum for Broad<L> {
    type Operand = Narrow<L>;

    #[inline(always)]
    fn plus_square(self, a: Narrow<L>) -> Self {
        self + a.squared()
    }

    #[inline(always)]
    fn plus_multiple(self, a: Narrow<L>, factor: i32) -> Self {
        let multiple = a.multiple(factor.unsigned_abs().into());
        self.plus_narrow(if factor < 0 { -multiple } else { multiple })
    }
}
