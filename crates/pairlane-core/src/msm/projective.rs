//! Long chains of doublings, on one projective point in each lane. The formulas are complete, so no lane is special.

use super::scalars::{Split, Window};
use crate::arithmetic::{Arithmetic, MAX_WIDTH};
use crate::group::point::{Affine, Projective, is_infinity_vartime};
use crate::group::{Field, Group, Points};
use crate::mask::Mask;
use crate::params::Fp;
use alloc::vec::Vec;

/// The width of a digit. With 128 bits in each of two parts, 4 takes 71 additions and 5 takes 67, but twice the table.
const WINDOW: usize = 4;

type Canonical<A, F> = Projective<F, Fp<<A as Arithmetic>::Curve>>;
type InLanes<A, F> = Projective<F, <A as Arithmetic>::Fp>;

/// The signed digits of one scalar for each lane.
struct LaneDigits {
    images: usize,
    /// For each window from the lowest, and then each image, the digit of each lane.
    digits: Vec<[i8; MAX_WIDTH]>,
}

impl LaneDigits {
    /// The digits of up to [`MAX_WIDTH`] scalars that have been split. Further lanes get 0.
    fn new(split: Split, parts: &[u64]) -> Self {
        let lengths = split.lengths(parts);
        let mut digits = Vec::with_capacity(lengths.longest.div_ceil(WINDOW) * lengths.images);
        for start in (0..lengths.longest).step_by(WINDOW) {
            for image in 0..lengths.images {
                let mut lanes = [0; MAX_WIDTH];
                for (digit, scalar) in lanes.iter_mut().zip(parts.chunks_exact(split.stride())) {
                    *digit = Window { start, width: WINDOW }
                        .digit(&scalar[image * split.words..][..split.words])
                        as i8;
                }
                digits.push(lanes);
            }
        }
        Self { images: lengths.images, digits }
    }

    fn largest(&self) -> usize {
        self.digits.as_flattened().iter().map(|digit| usize::from(digit.unsigned_abs())).max().unwrap_or(0)
    }
}

fn identity<A: Arithmetic, F: Field>(a: A) -> InLanes<A, F> {
    let zero = Points::<A, F>::constant(a.constants().zero());
    [zero, Points::<A, F>::constant(a.constants().one()), zero]
}

/// Up to one point for each lane. Further lanes repeat the last.
#[inline(never)]
fn load<A: Arithmetic, F: Field>(a: A, points: &[Canonical<A, F>]) -> InLanes<A, F> {
    a.gathered::<[F; 3]>(|lane| points[lane.min(points.len() - 1)])
}

/// Replaces each lane's point, which must be in the subgroup, by its multiple.
#[inline(never)]
fn multiply_lanes<A: Arithmetic, F: Field>(a: A, x: &mut InLanes<A, F>, scalars: &LaneDigits) {
    let group = Points::<A, F>::new(a);
    // Entry i is (i + 1)·x.
    let mut table = alloc::vec![*x; scalars.largest()];
    for i in 1..table.len() {
        if i % 2 == 1 {
            table[i] = table[i / 2];
            group.double(&mut table[i]);
        } else {
            table[i] = table[i - 1];
            group.add(&mut table[i], x);
        }
    }

    let mut is_empty = true;
    *x = identity::<A, F>(a);
    for (index, digits) in scalars.digits.iter().enumerate().rev() {
        let image = index % scalars.images;
        if image == scalars.images - 1 && !is_empty {
            (0..WINDOW).for_each(|_| group.double(x));
        }
        if *digits == [0; MAX_WIDTH] {
            continue;
        }
        let mut term = identity::<A, F>(a);
        for (size, entry) in (1..).zip(&table) {
            let lanes = Mask::from_public_lanes(A::WIDTH, |lane| digits[lane].abs() == size);
            if lanes.reveal() {
                group.assign_if(lanes, &mut term, entry);
            }
        }
        let mut negative = term[1];
        a.negate(F::flat_mut(&mut negative));
        a.assign_if(
            Mask::from_public_lanes(A::WIDTH, |lane| digits[lane] < 0),
            F::flat_mut(&mut term[1]),
            F::flat(&negative),
        );
        (0..image).for_each(|_| term = group.endomorphism(&term));
        if is_empty {
            *x = term
        } else {
            group.add(x, &term)
        }
        is_empty = false;
    }
}

/// Replaces each point of the subgroup by its multiple, given the parts of one scalar for each.
#[inline(never)]
pub fn multiply<A: Arithmetic, F: Field>(a: A, points: &mut [Canonical<A, F>], parts: &[u64]) {
    let split = Split::of::<A::Curve>(2 * F::LEN);
    for (points, parts) in points.chunks_mut(A::WIDTH).zip(parts.chunks(A::WIDTH * split.stride())) {
        let mut lanes = load::<A, F>(a, points);
        multiply_lanes::<A, F>(a, &mut lanes, &LaneDigits::new(split, parts));
        a.scattered::<[F; 3]>(&lanes, points);
    }
}

/// Replaces each x and y of the subgroup by x + k·y and x − k·y, given the parts of one scalar k for each pair.
#[inline(never)]
pub fn butterflies<A: Arithmetic, F: Field>(a: A, [xs, ys]: [&mut [Canonical<A, F>]; 2], parts: &[u64]) {
    let (group, split) = (Points::<A, F>::new(a), Split::of::<A::Curve>(2 * F::LEN));
    let groups = xs.chunks_mut(A::WIDTH).zip(ys.chunks_mut(A::WIDTH));
    for ((xs, ys), parts) in groups.zip(parts.chunks(A::WIDTH * split.stride())) {
        let mut multiple = load::<A, F>(a, ys);
        multiply_lanes::<A, F>(a, &mut multiple, &LaneDigits::new(split, parts));
        let x = load::<A, F>(a, xs);
        for out in [xs, ys] {
            let mut sum = x;
            group.add(&mut sum, &multiple);
            a.scattered::<[F; 3]>(&sum, out);
            group.negate(&mut multiple);
        }
    }
}

/// Given a first row of `row_len` points, fills each further row with 2^`doublings` times the row before it.
#[inline(never)]
pub fn doubled_rows<A: Arithmetic, F: Field>(
    a: A,
    rows: &mut [Canonical<A, F>],
    row_len: usize,
    doublings: usize,
) {
    let group = Points::<A, F>::new(a);
    for first in (0..row_len).step_by(A::WIDTH) {
        let columns = first..row_len.min(first + A::WIDTH);
        let mut lanes = load::<A, F>(a, &rows[columns.clone()]);
        for row in rows[row_len..].chunks_exact_mut(row_len) {
            (0..doublings).for_each(|_| group.double(&mut lanes));
            a.scattered::<[F; 3]>(&lanes, &mut row[columns.clone()]);
        }
    }
}

/// Σ 2^(i·`doublings`)·Pᵢ by Horner's rule, for each list of `length` points. The lists follow each other in `points`.
#[inline(never)]
pub fn horner<A: Arithmetic, F: Field>(
    a: A,
    points: &[Affine<F, Fp<A::Curve>>],
    length: usize,
    doublings: usize,
    out: &mut [Canonical<A, F>],
) {
    let group = Points::<A, F>::new(a);
    for (number, out) in out.chunks_mut(A::WIDTH).enumerate() {
        let (mut sum, mut is_empty) = (identity::<A, F>(a), true);
        for i in (0..length).rev() {
            if !is_empty {
                (0..doublings).for_each(|_| group.double(&mut sum));
            }
            let point = |lane: usize| &points[(number * A::WIDTH + lane.min(out.len() - 1)) * length + i];
            if (0..out.len()).any(|lane| !is_infinity_vartime::<A::Curve, F>(point(lane))) {
                let infinite =
                    Mask::from_public_lanes(A::WIDTH, |lane| is_infinity_vartime::<A::Curve, F>(point(lane)));
                let term = group.projective(&a.gathered::<[F; 2]>(|lane| *point(lane)), infinite);
                if is_empty {
                    sum = term
                } else {
                    group.add(&mut sum, &term)
                }
                is_empty = false;
            }
        }
        a.scattered::<[F; 3]>(&sum, out);
    }
}
