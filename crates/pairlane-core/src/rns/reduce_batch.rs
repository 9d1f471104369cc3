//! [The reduction](super::reduce) for one value in each lane. A vector is then one digit, so nothing crosses lanes.

use super::reduce::{MAX_COLUMNS, add_waypoint, vectors};
use super::{Accumulator, Basis, Half, Lanes, Moduli, Slice, Vector};
use crate::unrolled;
use core::hint::black_box;
use core::mem::MaybeUninit;

/// Reduces each sum into its slot of `out`.
#[inline(always)]
pub(super) fn reduce<B: Basis>(lanes: B::Lanes, sums: &[B::Element], out: &mut [MaybeUninit<B::Element>]) {
    kernel!(lanes, |out, sums| {
        assert_eq!(sums.len(), out.len());
        let count = B::GEOMETRY.count;
        for (sum, slot) in sums.iter().zip(out.iter_mut()) {
            let (digits, own) = sum.as_ref().split_at(count);
            let target = &mut vectors::<B>(slot)[count..];
            extend::<B>(
                lanes,
                Half::High,
                digits,
                target,
                #[inline(always)]
                |j| own[j],
            );
        }
        for slot in out {
            let (target, digits) = vectors::<B>(slot).split_at_mut(count);
            // SAFETY: the first extension has written them.
            let digits = unsafe { digits.assume_init_ref() };
            let mut total = digits[0];
            for &digit in &digits[1..] {
                total = lanes.add(total, digit);
            }
            let wraps = lanes.lane_wraps(total, B::GEOMETRY.bits);
            extend::<B>(
                lanes,
                Half::Low,
                digits,
                target,
                #[inline(always)]
                |_| wraps,
            );
        }
    });
}

/// How many primes to process at once: the largest divisor of K whose sums fit the registers.
const fn columns<B: Basis>() -> usize {
    let (count, mut columns) = (B::GEOMETRY.count, B::Lanes::COLUMNS);
    while count % columns != 0 {
        columns -= 1;
    }
    columns
}

/// One base extension, which writes the residues of the set `half`. `last_factor` gives the factor of each prime's last
/// row: the sum's own residue for N, and the wrap count for M.
#[inline(always)]
fn extend<B: Basis>(
    lanes: B::Lanes,
    half: Half,
    digits: &[Vector<B>],
    target: &mut [MaybeUninit<Vector<B>>],
    last_factor: impl Fn(usize) -> Vector<B>,
) {
    let count = B::GEOMETRY.count;
    for group in 0..count / columns::<B>() {
        let first = group * columns::<B>();
        // The tables are hidden from the optimiser, which would otherwise copy them to the stack. Hiding them twice
        // keeps the two loads of an entry apart, as `Lanes::plus_entry` needs.
        let slices = &B::tables().slices.as_ref()[half as usize * count + first..][..columns::<B>()];
        let (slices, twins) = (&black_box(slices)[..columns::<B>()], &black_box(slices)[..columns::<B>()]);
        let moduli = |j: usize| Moduli { constants: &slices[j].moduli, ..B::tables().moduli(0) };
        let mut sums = [Accumulator { high: digits[0], low: digits[0] }; MAX_COLUMNS];
        unrolled!(j in 0..columns::<B>(), at most 6 => {
            let (m, factor, entry) = (moduli(j), last_factor(first + j), slices[j].last_row);
            sums[j] = match half {
                Half::High => lanes.row_product(m, factor, entry),
                Half::Low => lanes.wraps_product(m, factor, entry),
            };
        });
        unrolled!(row in 0..B::GEOMETRY.count => { add_row::<B>(lanes, &mut sums, digits[row], [slices, twins], row); });
        unrolled!(j in 0..columns::<B>(), at most 6 => {
            target[first + j].write(lanes.residue(moduli(j), sums[j]));
        });
    }
}

#[inline(always)]
fn add_row<B: Basis>(
    lanes: B::Lanes,
    sums: &mut [Accumulator<Vector<B>>],
    digit: Vector<B>,
    [slices, twins]: [&[Slice<Vector<B>>]; 2],
    row: usize,
) {
    unrolled!(j in 0..columns::<B>(), at most 6 => { sums[j] = lanes.plus_entry(sums[j], digit, [&slices[j].rows[row], &twins[j].rows[row]]); });
    add_waypoint::<B>(lanes, &mut sums[..columns::<B>()], row);
}
