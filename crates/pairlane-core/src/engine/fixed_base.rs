//! Tables for points that are multiplied again and again. The time depends on the scalars.

use super::msm::{self, PointAt, SentPoint};
use super::multiples::{MULTIPLICATIONS, ScalarAt};
use super::points;
use crate::arithmetic::shape::Sendable;
use crate::bulk::{self, Blocks, Workers};
use crate::curve::{Curve, Fp};
use crate::field::Modulus;
use crate::group::Field;
use crate::group::point::{Affine, Projective, is_infinity_vartime};
use crate::msm::affine::AffineLanes;
use crate::msm::buckets::{BUCKET_COST, Buckets, MAX_WINDOW, bucket_count};
use crate::msm::projective;
use crate::msm::scalars::{self, Window};
use crate::msm::sums::{Addition, AlignedWords, Place, Sums};
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// The affine additions that a bit costs in Horner's rule: a projective doubling and addition, and conversions.
const HORNER_COST: f64 = 4.0;

/// The additions that make a thread's share worth starting.
const ADDITIONS_FOR_A_THREAD: usize = 8192;

/// The buckets of the MSMs that share their batches of additions. They should stay in the second-level cache.
const BUCKETS_AT_ONCE: usize = 4096;

/// The length of a scalar in (−r/2, r/2), with its sign.
fn scalar_bits<C: Curve>() -> usize {
    C::Order::RING.modulus.bits()
}

/// For each of `count` bases, writes 2^(i·`span`) times it for each i below `rows`, and then those of the next base.
fn shifted_points<'a, C: Curve, F: Field>(
    count: usize,
    base: &dyn Fn(usize) -> &'a Affine<F, Fp<C>>,
    rows: usize,
    span: usize,
) -> Vec<Affine<F, Fp<C>>> {
    let mut all: Vec<_> = (0..count).map(|index| points::projective::<C, F>(base(index))).collect();
    all.resize(count * rows, all[0]);
    with_point_lanes!(|a| projective::doubled_rows::<_, F>(a, &mut all, count, span));
    let all = msm::normalized::<C, F>(&all);
    (0..count * rows).map(|index| all[index % rows * count + index / rows]).collect()
}

/// Fixed bases for MSMs, in groups of equal length that each make one sum.
///
/// The table has each base times 1, 2^s, 2^(2s) and so on. A scalar then falls into pieces of s bits, all of which go
/// into the same buckets. That saves doublings, but above all it allows wider windows for the same number of buckets.
pub struct FixedBases<C: Curve, F: Field> {
    lanes: Box<dyn AffineLanes<C, F>>,
    table: AlignedWords,
    is_infinity: Vec<bool>,
    group_len: usize,
    /// The number of points for each base.
    rows: usize,
    /// s.
    span: usize,
    /// The number of windows in s bits.
    windows: usize,
}

impl<C: Curve, F: Field> FixedBases<C, F> {
    /// The table that makes the MSMs fastest within `budget` bytes. It has at least the bases themselves.
    ///
    /// # Panics
    /// If `group_len` is 0 or does not divide `count`, or if there are 2^29 bases or more.
    #[inline(never)]
    pub fn new(
        workers: &mut dyn Workers,
        count: usize,
        base: PointAt<C, F>,
        group_len: usize,
        budget: usize,
    ) -> Self {
        assert!(group_len > 0 && count.is_multiple_of(group_len), "the bases must fall into whole groups");
        assert!(count < Place::LIMIT, "there are too many bases for one table");
        let lanes = msm::affine_lanes::<C, F>();
        let words = lanes.point_words();
        let most_rows = (budget / (8 * words)).min(Place::LIMIT) / count.max(1);
        let (rows, span, windows) = best_shape(scalar_bits::<C>(), group_len, most_rows.max(1));

        let (base_words, mut table) = (rows * words, AlignedWords::new(count * rows * words));
        let blocks = Blocks {
            unit: 8 * base_words,
            shortest: MULTIPLICATIONS.shortest * base_words,
            longest: 64 * base_words,
        };
        bulk::for_each_block_mut(workers, &mut table, blocks, |start, out| {
            let first = start / base_words;
            let shifted =
                shifted_points::<C, F>(out.len() / base_words, &|index| base(first + index), rows, span);
            lanes.import(&|index| &shifted[index], 1, out);
        });
        let is_infinity = (0..count).map(|index| is_infinity_vartime::<C, F>(base(index))).collect();
        Self { lanes, table, is_infinity, group_len, rows, span, windows }
    }

    /// The number of bases.
    pub fn base_count(&self) -> usize {
        self.is_infinity.len()
    }

    /// The number of bases in a group.
    pub fn group_len(&self) -> usize {
        self.group_len
    }

    /// The size of the table.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.table)
    }

    /// The sum for each group, with the first `count` bases multiplied by their scalars and the others left out.
    ///
    /// # Panics
    /// If there are more scalars than bases.
    #[inline(never)]
    pub fn msms_vartime(
        &self,
        workers: &mut dyn Workers,
        count: usize,
        scalar: ScalarAt<C>,
    ) -> Vec<Projective<F, Fp<C>>> {
        assert!(count <= self.base_count(), "there are more scalars than bases");
        let groups = self.base_count() / self.group_len;
        let additions = self.group_len * self.rows * self.windows;
        // A task takes some whole groups, or where there are fewer groups than threads, a share of one.
        let shares = (workers.threads() / groups.max(1)).min(additions / ADDITIONS_FOR_A_THREAD).max(1);
        let longest =
            if shares > 1 { 1 } else { BUCKETS_AT_ONCE.div_ceil(bucket_count(self.span, self.windows)) };
        let unit = if longest >= 8 { 8 } else { 1 };
        let blocks = Blocks { unit, shortest: ADDITIONS_FOR_A_THREAD.div_ceil(additions), longest }
            .cut(groups, workers.threads());
        let sums = bulk::map(workers, blocks.len() * shares, |task| {
            let [first, end] = [0, 1].map(|next| (task % shares + next) * self.group_len / shares);
            self.partial_sums(blocks[task / shares].clone(), first..end, count, scalar)
        });
        sums.concat().chunks(shares).map(msm::total::<C, F>).collect()
    }

    /// For each of `groups`, the sum over the `terms` of it.
    fn partial_sums(
        &self,
        groups: Range<usize>,
        terms: Range<usize>,
        count: usize,
        scalar: ScalarAt<C>,
    ) -> Vec<SentPoint<C, F>> {
        let windows = (0..self.windows).map(|index| Window::nth(index, self.windows, self.span)).collect();
        let mut buckets =
            Buckets::new(self.lanes.adder(), windows, groups.len(), groups.len() * terms.len() * self.rows);
        for (list, group) in groups.clone().enumerate() {
            let indices = terms.clone().map(|term| group * self.group_len + term);
            for index in indices.filter(|&index| index < count && !self.is_infinity[index]) {
                let rows = index * self.rows..(index + 1) * self.rows;
                buckets.add_shifted(
                    &self.table,
                    list,
                    rows,
                    self.span,
                    scalars::centered(scalar(index)).as_ref(),
                );
            }
        }
        let (pool, places) = buckets.finish(&self.table, self.span);
        let mut sums = vec![Sendable(msm::identity::<C, F>()); groups.len()];
        msm::horner::<C, F>(&*self.lanes, [&self.table, pool], &places, 1, Sendable::groups_mut(&mut sums));
        sums
    }
}

/// The rows, the span and the windows with the fewest additions for an MSM of `terms` terms.
fn best_shape(bits: usize, terms: usize, most_rows: usize) -> (usize, usize, usize) {
    let (mut best, mut least) = ((1, bits, bits), f64::INFINITY);
    for rows in 1..=most_rows.min(bits) {
        let span = bits.div_ceil(rows);
        for windows in span.div_ceil(MAX_WINDOW)..=span {
            let points = terms as f64 * (rows * windows) as f64;
            let cost = points + BUCKET_COST * bucket_count(span, windows) as f64 + HORNER_COST * span as f64;
            if cost < least {
                (best, least) = ((rows, span, windows), cost);
            }
        }
    }
    best
}

/// One fixed base for many multiplications. The table has every digit of every window times the base, so a product
/// is a sum of one entry for each window.
pub struct FixedBase<C: Curve, F: Field> {
    lanes: Box<dyn AffineLanes<C, F>>,
    /// Entry d − 1 of window i is d·2^(i·`width`) times the base.
    table: AlignedWords,
    width: usize,
    /// The number of windows, which is 0 if the base is infinity.
    windows: usize,
}

impl<C: Curve, F: Field> FixedBase<C, F> {
    /// The table with the widest windows within `budget` bytes, for a point of the subgroup. They have at least 2 bits.
    #[inline(never)]
    pub fn new(base: &Affine<F, Fp<C>>, budget: usize) -> Self {
        let (lanes, bits) = (msm::affine_lanes::<C, F>(), scalar_bits::<C>());
        let words = lanes.point_words();
        let fits = |width: &usize| (8 * words * bits.div_ceil(*width)) << (width - 1) <= budget;
        let windows = bits.div_ceil((2..MAX_WINDOW).rfind(fits).unwrap_or(2));
        let width = bits.div_ceil(windows);
        if is_infinity_vartime::<C, F>(base) {
            return Self { lanes, table: AlignedWords::new(0), width, windows: 0 };
        }

        let entries = 1 << (width - 1);
        let mut table = AlignedWords::new(windows * entries * words);
        let shifted = shifted_points::<C, F>(1, &|_| base, windows, width);
        for (point, window) in shifted.iter().zip(table.chunks_exact_mut(entries * words)) {
            lanes.import(&|_| point, 1, &mut window[..words]);
        }
        // Each round doubles the entries of every window: (known + d)·P = known·P + d·P.
        let (mut adder, mut additions) = (lanes.adder(), Vec::new());
        for known in (0..width - 1).map(|round| 1 << round) {
            additions.clear();
            for first in (0..windows).map(|window| window * entries) {
                let last = Place::slot(first + known - 1);
                additions.extend(
                    (first..first + known)
                        .map(|entry| Addition::new(last, Place::slot(entry), entry + known)),
                );
            }
            for batch in additions.chunks_mut(adder.batch_length()) {
                adder.add(&[], &mut table, batch);
            }
        }
        Self { lanes, table, width, windows }
    }

    /// The size of the table.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.table)
    }

    /// Writes the base times each scalar.
    #[inline(never)]
    pub fn multiply_each_vartime(
        &self,
        workers: &mut dyn Workers,
        scalar: ScalarAt<C>,
        out: &mut [Affine<F, Fp<C>>],
    ) {
        let blocks =
            Blocks { unit: 8, shortest: ADDITIONS_FOR_A_THREAD / self.windows.max(1), longest: 2048 };
        bulk::for_each_block_mut(workers, Sendable::<[F; 2], _>::slice_mut(out), blocks, |start, out| {
            let mut sums = Sums::new(self.lanes.adder(), out.len(), 0, out.len() * self.windows);
            let table = &*self.table;
            for key in 0..out.len() {
                let integer = scalars::centered(scalar(start + key));
                for index in 0..self.windows {
                    let window = Window { start: index * self.width, width: self.width };
                    let digit = window.digit(integer.as_ref());
                    if digit != 0 {
                        let entry = index * window.largest_digit() + digit.unsigned_abs() as usize - 1;
                        sums.add(table, key, Place::base(entry, digit < 0));
                    }
                }
            }
            let (pool, places) = sums.finish(table);
            self.lanes.export(table, pool, places, Sendable::groups_mut(out));
        });
    }
}
