//! Multi-scalar multiplication (MSM) and sums of many points. The time depends on the scalars and the points.

use super::{lanes, multiples, points};
use crate::arithmetic::shape::Sendable;
use crate::bulk::{self, Alone, Blocks, Workers};
use crate::curve::{Curve, Fp, Scalar};
use crate::group::Field;
use crate::group::point::{Affine, Projective, is_infinity_vartime};
use crate::msm::affine::{AffineLanes, AffinePoints};
use crate::msm::buckets::{Buckets, Plan};
use crate::msm::projective;
use crate::msm::scalars::{Lengths, Split};
use crate::msm::straus::Chain;
use crate::msm::sums::{AlignedWords, Place, Sums};
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

/// From this many terms on, buckets beat Straus's method.
const FEWEST_FOR_BUCKETS: usize = 24;

/// Lists up to this length are faster as separate multiplications in lanes than by Straus's method.
const LONGEST_IN_LANES: usize = 2;

/// The bits of scalars that make a thread's share worth starting: 128 full terms.
const BITS_FOR_A_THREAD: u64 = 1 << 15;

/// What buckets may take, and twice what converted points may, however small the input is.
const SMALL_BYTES: usize = 1 << 20;

/// A sum of many points ends with at least this many partial sums, which are added as projective points. A round of fewer
/// affine additions would cost less than its inversion.
const FEWEST_PARTIAL_SUMS: usize = 16;

/// In G1, where projective additions are much faster in lanes, each lane adds this many partial sums.
const PARTIAL_SUMS_PER_LANE: usize = 8;

/// Gives the point and the scalar of the term with an index.
pub type TermAt<'t, 'a, C, F> = &'t (dyn Fn(usize) -> (&'a Affine<F, Fp<C>>, &'a Scalar<C>) + Sync);

/// Gives the point with an index.
pub type PointAt<'t, 'a, C, F> = &'t (dyn Fn(usize) -> &'a Affine<F, Fp<C>> + Sync);

/// A point and the scalar that multiplies it.
pub type Term<C, F> = (Affine<F, Fp<C>>, Scalar<C>);

pub(super) type SentPoint<C, F> = Sendable<[F; 3], Fp<C>>;

/// Affine points on the active back end.
#[inline(never)]
pub(super) fn affine_lanes<C: Curve, F: Field>() -> Box<dyn AffineLanes<C, F>> {
    with_lanewise!(|a| AffinePoints::<_, F>::boxed(a))
}

pub(super) fn identity<C: Curve, F: Field>() -> Projective<F, Fp<C>> {
    points::projective::<C, F>(&points::infinity::<C, F>())
}

/// The sum of what some tasks returned.
#[inline(never)]
pub(super) fn total<C: Curve, F: Field>(sums: &[SentPoint<C, F>]) -> Projective<F, Fp<C>> {
    let Some((first, rest)) = sums.split_first() else { return identity::<C, F>() };
    let mut total = first.0;
    rest.iter().for_each(|sum| points::add::<C, F>(&mut total, &sum.0));
    total
}

/// The affine form of each point.
#[inline(never)]
pub(super) fn normalized<C: Curve, F: Field>(all: &[Projective<F, Fp<C>>]) -> Vec<Affine<F, Fp<C>>> {
    let mut out = vec![points::infinity::<C, F>(); all.len()];
    points::normalize_batch::<C, F>(all, &mut out);
    out
}

/// Σ 2^(i·`doublings`)·Pᵢ for each of `out.len()` lists, whose points are at `places`, one list after the other.
#[inline(never)]
pub(super) fn horner<C: Curve, F: Field>(
    lanes: &dyn AffineLanes<C, F>,
    [bases, pool]: [&[u64]; 2],
    places: &[Place],
    doublings: usize,
    out: &mut [Projective<F, Fp<C>>],
) {
    let mut all = vec![points::infinity::<C, F>(); places.len()];
    lanes.export(bases, pool, places, &mut all);
    horner_of_points::<C, F>(&all, doublings, out);
}

#[inline(never)]
fn horner_of_points<C: Curve, F: Field>(
    all: &[Affine<F, Fp<C>>],
    doublings: usize,
    out: &mut [Projective<F, Fp<C>>],
) {
    let (length, worth) = (all.len() / out.len(), lanes::point_batching::<C, F>().worth_lanes(out.len()));
    let (in_lanes, singles) = out.split_at_mut(worth);
    with_point_lanes!(|a| projective::horner::<_, F>(a, all, length, doublings, in_lanes));
    with_arithmetic!(|a| projective::horner::<_, F>(a, &all[worth * length..], length, doublings, singles));
}

/// Σ k·P over `count` terms, for points of the subgroup.
#[inline(never)]
pub fn msm_vartime<C: Curve, F: Field>(
    workers: &mut dyn Workers,
    count: usize,
    term: TermAt<C, F>,
) -> Projective<F, Fp<C>> {
    let split = const { Split::of::<C>(2 * F::LEN) };
    let mut parts = vec![0; count * split.stride()];
    let blocks = Blocks { unit: split.stride(), shortest: 1024 * split.stride(), longest: usize::MAX / 2 };
    bulk::for_each_block_mut(workers, &mut parts, blocks, |start, parts| {
        for (index, parts) in (start / split.stride()..).zip(parts.chunks_exact_mut(split.stride())) {
            let (point, k) = term(index);
            // Infinity keeps the scalar 0, so nothing later meets it.
            if !is_infinity_vartime::<C, F>(point) {
                split.write::<C>(k, parts);
            }
        }
    });
    let point = &|index| term(index).0;
    if count >= FEWEST_FOR_BUCKETS {
        return by_buckets::<C, F>(workers, point, split, &parts, blocks);
    }
    let sums = bulk::map_ranges(
        workers,
        count,
        Blocks { unit: 1, shortest: 8, longest: FEWEST_FOR_BUCKETS },
        |range| {
            let parts = &parts[range.start * split.stride()..range.end * split.stride()];
            Sendable(by_straus::<C, F>(
                &|index| points::projective::<C, F>(point(range.start + index)),
                parts,
            ))
        },
    );
    total::<C, F>(&sums)
}

/// The MSM of a few points, given the parts of their scalars.
#[inline(never)]
pub(super) fn by_straus<C: Curve, F: Field>(
    point: &dyn Fn(usize) -> Projective<F, Fp<C>>,
    parts: &[u64],
) -> Projective<F, Fp<C>> {
    let chain = Chain::new(Split::of::<C>(2 * F::LEN), parts);
    with_arithmetic!(|a| chain.run::<_, F>(a, point)).unwrap_or_else(identity::<C, F>)
}

/// The points are converted one chunk at a time, while the buckets of all windows stay. So memory is bounded by the
/// input: the buckets take at most as much, the parts of the scalars half as much, and a chunk a third.
fn by_buckets<C: Curve, F: Field>(
    workers: &mut dyn Workers,
    point: PointAt<C, F>,
    split: Split,
    parts: &[u64],
    blocks: Blocks,
) -> Projective<F, Fp<C>> {
    let lengths = bulk::map_ranges(workers, parts.len(), blocks, |range| split.lengths(&parts[range]));
    let lengths = lengths.into_iter().fold(Lengths::default(), Lengths::joined);
    let (bits, images, count) = (lengths.longest, lengths.images, parts.len() / split.stride());
    if bits == 0 {
        return identity::<C, F>();
    }

    let lanes = &*affine_lanes::<C, F>();
    let (input_bytes, term_words) =
        (count.saturating_mul(size_of::<Term<C, F>>()), images * lanes.point_words());
    let threads = (lengths.total / BITS_FOR_A_THREAD).clamp(1, workers.threads() as u64) as usize;
    // A bucket also has a place and an entry in the list of free slots, and its reduction takes a few more.
    let plan = Plan::new(lengths, threads, input_bytes.max(SMALL_BYTES) / (9 * lanes.point_words() + 12));
    // Clearing the buckets takes a few percent of the time, so the threads share that too.
    let mut tasks = bulk::map(workers, plan.groups * plan.shares, |task| {
        let windows = plan.windows_of(task / plan.shares, bits);
        (Buckets::new(lanes.adder(), windows, 1, count * images), Sendable(identity::<C, F>()))
    });

    let longest = ((input_bytes / 3).max(SMALL_BYTES / 2) / (8 * term_words)).min(Place::LIMIT / images);
    let chunks = Blocks { unit: 1, shortest: 1, longest }.cut(count, 1);
    let mut bases = AlignedWords::new(chunks[0].len() * term_words);
    for chunk in chunks {
        let bases = &mut bases[..chunk.len() * term_words];
        let blocks = Blocks { unit: 8 * term_words, shortest: 512 * term_words, longest: usize::MAX / 2 };
        bulk::for_each_block_mut(workers, bases, blocks, |start, out| {
            lanes.import(&|index| point(chunk.start + start / term_words + index), images, out);
        });
        let (bases, parts) = (&*bases, &parts[chunk.start * split.stride()..]);
        bulk::for_each_mut(workers, &mut tasks, |task, (buckets, sum): &mut (Buckets, SentPoint<C, F>)| {
            let [first, end] = [0, 1].map(|next| (task % plan.shares + next) * chunk.len() / plan.shares);
            buckets.add_split(
                bases,
                first,
                &parts[first * split.stride()..end * split.stride()],
                split,
                images,
            );
            if chunk.end < count {
                buckets.release_bases(bases);
            } else {
                let (pool, places) = buckets.finish(bases, bits);
                horner::<C, F>(lanes, [bases, pool], &places, 1, core::slice::from_mut(&mut sum.0));
            }
        });
    }
    total::<C, F>(&tasks.into_iter().map(|(_, sum)| sum).collect::<Vec<_>>())
}

/// Σ k·P for each of many short lists of terms, for points of the subgroup.
#[inline(never)]
pub fn msms_vartime<C: Curve, F: Field>(lists: &[&[Term<C, F>]]) -> Vec<Affine<F, Fp<C>>> {
    let short_terms = || lists.iter().filter(|list| list.len() <= LONGEST_IN_LANES).copied().flatten();
    let batching = lanes::point_batching::<C, F>();
    let uses_lanes = batching.width > 1 && short_terms().count() >= batching.width;
    let (mut products, mut scalars) = (Vec::new(), Vec::new());
    if uses_lanes {
        (products, scalars) = short_terms().map(|(point, k)| (points::projective::<C, F>(point), *k)).unzip();
    }
    multiples::multiply_each_vartime::<C, F>(&mut Alone, &mut products, &|index| &scalars[index]);

    let mut products = Sendable::<[F; 3], _>::slice(&products);
    let mut sums = Vec::with_capacity(lists.len());
    for list in lists {
        sums.push(if uses_lanes && list.len() <= LONGEST_IN_LANES {
            total::<C, F>(products.split_off(..list.len()).expect("each term has its product"))
        } else {
            let (points, scalars): (Vec<Sendable<[F; 2], _>>, Vec<_>) =
                list.iter().map(|&(p, k)| (Sendable(p), k)).unzip();
            msm_vartime::<C, F>(&mut Alone, list.len(), &|index| (&points[index].0, &scalars[index]))
        });
    }
    normalized::<C, F>(&sums)
}

/// The sum of `count` points of the curve. They need not be in the subgroup, if their order is odd.
#[inline(never)]
pub fn sum_vartime<C: Curve, F: Field>(
    workers: &mut dyn Workers,
    count: usize,
    point: PointAt<C, F>,
) -> Projective<F, Fp<C>> {
    /// The points that are converted at a time.
    const CHUNK: usize = 2048;
    let sums = bulk::map_ranges(
        workers,
        count,
        Blocks { unit: 1, shortest: 2 * CHUNK, longest: usize::MAX / 2 },
        |range| {
            if range.len() <= 2 * FEWEST_PARTIAL_SUMS {
                let (all, mut sum): (Vec<_>, _) =
                    (range.map(|index| *point(index)).collect(), identity::<C, F>());
                horner_of_points::<C, F>(&all, 0, core::slice::from_mut(&mut sum));
                return Sendable(sum);
            }
            let width = if F::LEN == 1 { lanes::point_batching::<C, F>().width } else { 1 };
            let partial_sums = FEWEST_PARTIAL_SUMS.max(PARTIAL_SUMS_PER_LANE * width).next_power_of_two();
            let lanes = &*affine_lanes::<C, F>();
            let mut sums = Sums::new(lanes.adder(), partial_sums, 0, range.len());
            let mut bases = AlignedWords::new(range.len().min(CHUNK) * lanes.point_words());
            for start in range.clone().step_by(CHUNK) {
                sums.release_bases(&bases);
                let length = CHUNK.min(range.end - start);
                lanes.import(&|index| point(start + index), 1, &mut bases[..length * lanes.point_words()]);
                let bases = &*bases;
                for index in (0..length).filter(|index| !is_infinity_vartime::<C, F>(point(start + index))) {
                    sums.add(bases, index % partial_sums, Place::base(index, false));
                }
            }
            let (pool, places) = sums.finish(&bases);
            let mut in_lanes = vec![identity::<C, F>(); width];
            horner::<C, F>(lanes, [&bases, pool], places, 0, &mut in_lanes);
            Sendable(total::<C, F>(Sendable::slice(&in_lanes)))
        },
    );
    total::<C, F>(&sums)
}
