//! Batches of unrelated additions of affine points, one in each lane, with one inversion for each batch.

use super::sums::{Adder, Addition, Place};
use crate::arithmetic::shape::{Base, Quadratic, Sendable, Shape};
use crate::arithmetic::{
    Arithmetic, Lanewise, Linear, MAX_WIDTH, Operand, OperandOf, Stage, Stored, Sum, stage,
};
use crate::field::Element;
use crate::group::point::{Affine, field_stage};
use crate::group::{Field, Points};
use crate::mask::Mask;
use crate::params::{CurveParams, Fp, Twist};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

/// The memory that one batch works in. It should stay in the second-level cache, and a longer batch shares its
/// inversion more widely.
const BATCH_BYTES: usize = 384 << 10;

/// Gives the point with an index.
pub type PointAt<'t, 'a, C, F> = &'t dyn Fn(usize) -> &'a Affine<F, Fp<C>>;

/// Affine points as words in the form of one arithmetic. This hides that arithmetic from the code that plans the
/// additions, which is therefore compiled only once.
pub trait AffineLanes<C: CurveParams, F: Field>: Send + Sync {
    /// The number of words in a point.
    fn point_words(&self) -> usize;

    /// Something to add points with.
    fn adder(&self) -> Box<dyn Adder>;

    /// Fills `out` with the points from index 0 on, each followed by its first `images` − 1 images under the
    /// endomorphism. What infinity becomes must never be added.
    fn import(&self, point: PointAt<C, F>, images: usize, out: &mut [u64]);

    /// Converts the point at each place, or writes infinity where there is none.
    fn export(&self, bases: &[u64], pool: &[u64], places: &[Place], out: &mut [Affine<F, Fp<C>>]);
}

/// [`AffineLanes`] with the arithmetic `A`, over the field `F`.
#[derive(Clone, Copy)]
pub struct AffinePoints<A, F>(A, PhantomData<fn() -> F>);

impl<A: Lanewise, F: Field> AffinePoints<A, F> {
    const WORDS: usize = 2 * F::LEN * A::WORDS;

    /// The points, computed with `a`.
    pub fn boxed(a: A) -> Box<dyn AffineLanes<A::Curve, F>> {
        Box::new(Self(a, PhantomData))
    }

    /// The words of the point at `place`.
    #[inline(always)]
    fn words<'a>(bases: &'a [u64], pool: &'a [u64], place: Place) -> &'a [u64] {
        let source = core::hint::select_unpredictable(place.is_in_pool(), pool, bases);
        &source[place.index() * Self::WORDS..][..Self::WORDS]
    }

    /// Loads the point at `place(lane)` into each lane, whatever the sign of the place.
    #[inline(always)]
    fn gather(self, bases: &[u64], pool: &[u64], place: impl Fn(usize) -> Place, out: &mut Affine<F, A::Fp>) {
        let mut points = [Self::words(bases, pool, place(0)); MAX_WIDTH];
        for (lane, point) in points[..A::WIDTH].iter_mut().enumerate().skip(1) {
            *point = Self::words(bases, pool, place(lane));
        }
        for (i, element) in <[F; 2]>::flat_mut(out).iter_mut().enumerate() {
            *element = self.0.gather(
                #[inline(always)]
                |lane| &points[lane][i * A::WORDS..][..A::WORDS],
            );
        }
    }

    /// Writes each lane's point to `out`, at `index(lane)`.
    #[inline(always)]
    fn scatter(self, point: [&Stored<A, F>; 2], out: &mut [u64], index: impl Fn(usize) -> usize) {
        for i in 0..2 * F::LEN {
            self.0.scatter(
                &F::flat(point[i / F::LEN])[i % F::LEN],
                #[inline(always)]
                |lane, words| {
                    out[index(lane) * Self::WORDS + i * A::WORDS..][..A::WORDS].copy_from_slice(words)
                },
            );
        }
    }

    /// Negates `y` in the lanes of `mask`.
    #[inline(always)]
    fn negate_if(self, mask: Mask, y: &mut Stored<A, F>) {
        if mask.reveal() {
            let mut negative = *y;
            self.0.negate(F::flat_mut(&mut negative));
            self.0.assign_if(mask, F::flat_mut(y), F::flat(&negative));
        }
    }

    /// The lanes in which x = y.
    #[inline(always)]
    fn are_equal(self, x: &Stored<A, F>, y: &Stored<A, F>) -> Mask {
        let (x, y) = (F::flat(x), F::flat(y));
        let first = self.0.are_equal(&x[0], &y[0]);
        if F::LEN == 2 && first.reveal() {
            first & self.0.are_equal(&x[F::LEN - 1], &y[F::LEN - 1])
        } else {
            first
        }
    }

    /// The image of a finite point under the endomorphism.
    fn endomorphism(self, point: &mut Affine<F, A::Fp>) {
        let (a, constants) = (self.0, self.0.constants());
        let elements = <[F; 2]>::flat_mut(point);
        if const { F::LEN == 1 } {
            Base::multiply(a, &mut elements[0], constants.cube_root());
            return;
        }
        // The factors of ψ for projective points on a D twist include a change of scale, so there γ² and γ³ are taken.
        let factors = match A::Curve::SPEC.twist {
            Twist::M => constants.psi(),
            Twist::D => [constants.frobenius(1, 2), constants.frobenius(1, 3)],
        };
        for (coordinate, factor) in elements.chunks_exact_mut(2).zip(factors) {
            a.negate(&mut coordinate[1..]);
            let mut product = *Quadratic::grouped(coordinate);
            Quadratic::multiply(a, &mut product, factor);
            coordinate.copy_from_slice(Quadratic::flat(&product));
        }
    }

    /// 1/x in each lane, in a time that depends on x.
    #[inline(never)]
    fn invert_vartime(self, x: &Stored<A, F>) -> Stored<A, F> {
        let a = self.0;
        let invert = |x: &A::Fp| {
            let (mut lanes, mut scratch) = (a.export_lanes(x), [Element::ZERO; MAX_WIDTH]);
            Element::invert_all_with(&mut lanes[..A::WIDTH], &mut scratch, Element::invert_vartime);
            a.gathered::<Base>(|lane| lanes[lane])
        };
        let mut inverse = *x;
        let parts = F::flat_mut(&mut inverse);
        if const { F::LEN == 1 } {
            parts[0] = invert(&parts[0]);
        } else {
            let x = Quadratic::grouped(F::flat(x));
            let factor = invert(&stage!(a, Base, |s| s.fp2(x).norm()));
            a.negate(&mut parts[1..]);
            parts.iter_mut().for_each(|part| Base::multiply(a, part, &factor));
        }
        inverse
    }
}

impl<A: Lanewise, F: Field> AffineLanes<A::Curve, F> for AffinePoints<A, F> {
    fn point_words(&self) -> usize {
        Self::WORDS
    }

    fn adder(&self) -> Box<dyn Adder> {
        Box::new(Batch::<A, F> { points: *self, groups: Vec::new(), denominators: Vec::new() })
    }

    fn import(&self, point: PointAt<A::Curve, F>, images: usize, out: &mut [u64]) {
        let (a, count) = (self.0, out.len() / (images * Self::WORDS));
        let mut lanes = [Points::<A, F>::constant(a.constants().zero()); 2];
        a.vectorized(
            #[inline(always)]
            || {
                for first in (0..count).step_by(A::WIDTH) {
                    let index = |lane: usize| (first + lane).min(count - 1);
                    let mut points = [point(first); MAX_WIDTH];
                    (1..A::WIDTH).for_each(|lane| points[lane] = point(index(lane)));
                    for (i, element) in <[F; 2]>::flat_mut(&mut lanes).iter_mut().enumerate() {
                        *element = a.import_from(|lane| &<[F; 2]>::flat(points[lane])[i]);
                    }
                    for image in 0..images {
                        if image > 0 {
                            self.endomorphism(&mut lanes);
                        }
                        self.scatter(lanes.each_ref(), out, |lane| index(lane) * images + image);
                    }
                }
            },
        );
    }

    fn export(&self, bases: &[u64], pool: &[u64], places: &[Place], out: &mut [Affine<F, Fp<A::Curve>>]) {
        let (a, mut lanes) = (self.0, [Points::<A, F>::constant(self.0.constants().zero()); 2]);
        for (places, out) in places.chunks(A::WIDTH).zip(out.chunks_mut(A::WIDTH)) {
            if let Some(&any) = places.iter().find(|place| place.is_some()) {
                let place =
                    |lane: usize| places.get(lane).copied().filter(|place| place.is_some()).unwrap_or(any);
                a.vectorized(
                    #[inline(always)]
                    || self.gather(bases, pool, place, &mut lanes),
                );
                self.negate_if(
                    Mask::from_public_lanes(A::WIDTH, |lane| place(lane).is_negative()),
                    &mut lanes[1],
                );
                a.scattered::<[F; 2]>(&lanes, out);
            }
            for (place, point) in places.iter().zip(out) {
                if !place.is_some() {
                    <[F; 2]>::flat_mut(point).fill(Element::ZERO);
                }
            }
        }
    }
}

/// One addition in each lane, between the way up through a batch and the way down.
struct Group<A: Arithmetic, F: Field> {
    /// (x₁, y₁).
    left: Sendable<[F; 2], A::Fp>,
    /// x₂, and in place of y₂ the slope's numerator times the denominators of all earlier groups.
    right: Sendable<[F; 2], A::Fp>,
    /// Whether a lane has x₁ = x₂, so that the slope's denominator is not x₂ − x₁.
    has_tangent: bool,
}

/// Evaluates two unrelated sums. Two reductions side by side hide each other's latency, and more would only spill.
/// So over Fp the sums share a stage, and over Fp2 each has its own.
macro_rules! both {
    ($a:ident, |$s:ident| [$first:expr, $second:expr]) => {
        if const { F::LEN == 1 } {
            field_stage!($a, 2, |$s| [$first, $second])
        } else {
            [field_stage!($a, 1, |$s| [$first])[0], field_stage!($a, 1, |$s| [$second])[0]]
        }
    };
}

/// A difference, as its two terms.
type Difference<'a, A, F> = [&'a Stored<A, F>; 2];

/// The memory for batches of additions.
struct Batch<A: Arithmetic, F: Field> {
    points: AffinePoints<A, F>,
    groups: Vec<Group<A, F>>,
    /// The two terms of the denominator, for each group that has a tangent.
    denominators: Vec<Sendable<[F; 2], A::Fp>>,
}

impl<A: Lanewise, F: Field> Batch<A, F> {
    /// The step up in Montgomery's trick: `running` times the numerator, and `running` times the denominator.
    #[inline(always)]
    fn step_up(
        a: A,
        running: &Stored<A, F>,
        [n2, n1]: Difference<A, F>,
        [d2, d1]: Difference<A, F>,
    ) -> [Stored<A, F>; 2] {
        both!(a, |s| [
            F::load(s, running) * (F::load(s, n2) - F::load(s, n1)),
            F::load(s, running) * (F::load(s, d2) - F::load(s, d1))
        ])
    }

    /// The slope, and the inverse of the product of the denominators before this one.
    #[inline(always)]
    fn step_down(
        a: A,
        inverse: &Stored<A, F>,
        numerator: &Stored<A, F>,
        [d2, d1]: Difference<A, F>,
    ) -> [Stored<A, F>; 2] {
        both!(a, |s| [
            F::load(s, inverse) * F::load(s, numerator),
            F::load(s, inverse) * (F::load(s, d2) - F::load(s, d1))
        ])
    }

    /// x₃ = λ² − x₁ − x₂ and y₃ = λ·(x₁ − x₃) − y₁, for two groups whose `right` has the slope λ by now.
    #[inline(always)]
    fn chords(a: A, [first, second]: &[Group<A, F>; 2]) -> [[Stored<A, F>; 2]; 2] {
        let xs = both!(a, |s| [Self::chord_x(s, first), Self::chord_x(s, second)]);
        [xs, both!(a, |s| [Self::chord_y(s, first, &xs[0]), Self::chord_y(s, second, &xs[1])])]
    }

    #[inline(always)]
    fn chord_x(
        s: A::Stage,
        Group { left: Sendable([x1, _]), right: Sendable([x2, slope]), .. }: &Group<A, F>,
    ) -> F::Sum<OperandOf<A>> {
        F::load(s, slope).square().plus_multiple(F::load(s, x1) + F::load(s, x2), -1)
    }

    #[inline(always)]
    fn chord_y(s: A::Stage, group: &Group<A, F>, x3: &Stored<A, F>) -> F::Sum<OperandOf<A>> {
        let Group { left: Sendable([x1, y1]), right: Sendable([_, slope]), .. } = group;
        (F::load(s, slope) * (F::load(s, x1) - F::load(s, x3))).plus_multiple(F::load(s, y1), -1)
    }

    /// The terms of the numerator and of the denominator, where the lanes of `tangents` take the slope 3x₁²/2y₁.
    ///
    /// Opposite points get that slope too. Their result is dropped, but their denominator must not be 0, and 2y₁ is
    /// not 0 for a point of odd order.
    #[inline(never)]
    fn with_tangents(a: A, group: &Group<A, F>, tangents: Mask) -> [[Stored<A, F>; 2]; 2] {
        let Group { left: Sendable([x1, y1]), right: Sendable([x2, y2]), .. } = group;
        let [numerator] = field_stage!(a, 1, |s| [F::load(s, x1).square().times(3)]);
        let mut tangent = [[numerator, Points::<A, F>::constant(a.constants().zero())], [*y1; 2]];
        a.negate(F::flat_mut(&mut tangent[1][1]));
        let mut terms = [[*y2, *y1], [*x2, *x1]];
        a.assign_if(tangents, <[[F; 2]; 2]>::flat_mut(&mut terms), <[[F; 2]; 2]>::flat(&tangent));
        terms
    }

    /// Loads the points into the first `count` groups, and returns the product of all denominators.
    #[inline(always)]
    fn go_up(
        &mut self,
        bases: &[u64],
        pool: &[u64],
        additions: &mut [Addition],
        count: usize,
    ) -> Stored<A, F> {
        let (points, a, last) = (self.points, self.points.0, additions.len() - 1);
        let mut running = Points::<A, F>::constant(a.constants().one());
        for (number, group) in self.groups[..count].iter_mut().enumerate() {
            // The lanes past the end repeat the last addition.
            let index = |lane: usize| (number * A::WIDTH + lane).min(last);
            points.gather(bases, pool, |lane| additions[index(lane)].left, &mut group.left.0);
            points.gather(bases, pool, |lane| additions[index(lane)].right, &mut group.right.0);
            for lane in A::WIDTH..2 * A::WIDTH {
                a.prefetch(AffinePoints::<A, F>::words(bases, pool, additions[index(lane)].left));
                a.prefetch(AffinePoints::<A, F>::words(bases, pool, additions[index(lane)].right));
            }
            let subtracts = Mask::from_public_lanes(A::WIDTH, |lane| additions[index(lane)].subtracts());
            points.negate_if(subtracts, &mut group.right.0[1]);

            let Group { left: Sendable([x1, y1]), right: Sendable([x2, y2]), .. } = &*group;
            let tangents = points.are_equal(x1, x2);
            let terms;
            let (numerator, denominator) = if tangents.reveal() {
                let cancels = tangents & !points.are_equal(y1, y2);
                (0..A::WIDTH).for_each(|lane| additions[index(lane)].cancels = cancels.lane(lane).reveal());
                terms = Self::with_tangents(a, group, tangents);
                self.denominators.push(Sendable(terms[1]));
                (terms[0].each_ref(), terms[1].each_ref())
            } else {
                ([y2, y1], [x2, x1])
            };
            [group.right.0[1], running] = Self::step_up(a, &running, numerator, denominator);
            group.has_tangent = tangents.reveal();
        }
        running
    }

    /// Writes the sums of the first `count` groups, given the inverse of the product of their denominators.
    #[inline(always)]
    fn go_down(&mut self, pool: &mut [u64], additions: &[Addition], count: usize, mut inverse: Stored<A, F>) {
        let (points, a, last) = (self.points, self.points.0, additions.len() - 1);
        for (number, pair) in self.groups[..count].as_chunks_mut::<2>().0.iter_mut().enumerate().rev() {
            for group in pair.iter_mut().rev() {
                let denominator = match self.denominators.last() {
                    Some(terms) if group.has_tangent => terms.0.each_ref(),
                    _ => [&group.right.0[0], &group.left.0[0]],
                };
                [group.right.0[1], inverse] = Self::step_down(a, &inverse, &group.right.0[1], denominator);
                self.denominators.truncate(self.denominators.len() - usize::from(group.has_tangent));
            }
            let [xs, ys] = &Self::chords(a, pair);
            for half in 0..2 {
                let first = (2 * number + half) * A::WIDTH;
                points.scatter([&xs[half], &ys[half]], pool, |lane| {
                    additions[(first + lane).min(last)].target as usize
                });
            }
        }
    }
}

impl<A: Lanewise, F: Field> Adder for Batch<A, F> {
    fn point_words(&self) -> usize {
        AffinePoints::<A, F>::WORDS
    }

    fn batch_length(&self) -> usize {
        BATCH_BYTES / size_of::<[Group<A, F>; 2]>() * 2 * A::WIDTH
    }

    fn add(&mut self, bases: &[u64], pool: &mut [u64], additions: &mut [Addition]) {
        // The last two products of an addition depend on each other, so two groups go side by side.
        let (a, count) = (self.points.0, additions.len().div_ceil(2 * A::WIDTH) * 2);
        if count > self.groups.len() {
            let point = Sendable([Points::<A, F>::constant(a.constants().zero()); 2]);
            self.groups.reserve_exact(count - self.groups.len());
            self.groups.resize_with(count, || Group { left: point, right: point, has_tangent: false });
        }
        a.vectorized(
            #[inline(always)]
            || {
                let product = self.go_up(bases, pool, additions, count);
                self.go_down(pool, additions, count, self.points.invert_vartime(&product));
            },
        );
    }
}
