//! [The reduction](super::reduce) for one value in each lane. A vector is then one digit, so nothing crosses lanes.

use super::reduce::{MAX_COLUMNS, add_waypoint, vectors};
use super::{Accumulator, Basis, Half, Lanes, Moduli, Slice, Vector};
use crate::{step, unrolled};
use core::hint::black_box;
use core::mem::MaybeUninit;

/// How many elements share each load of an entry of the tables, where there are [groups](has_groups).
const GROUP: usize = 3;

/// Whether elements are reduced in groups. Loads compete with the products, so with four lanes or more groups save
/// about a fifth of the time.
const fn has_groups<B: Basis>() -> bool {
    B::Lanes::WIDTH >= 4
}

/// Reduces each sum into its slot of `out`.
#[inline(always)]
pub(super) fn reduce<B: Basis>(lanes: B::Lanes, sums: &[B::Element], out: &mut [MaybeUninit<B::Element>]) {
    kernel!(lanes, |out, sums| {
        assert_eq!(sums.len(), out.len());
        let grouped = if const { has_groups::<B>() } { sums.len() / GROUP * GROUP } else { 0 };
        let ((groups, singles), (group_slots, single_slots)) =
            (sums.split_at(grouped), out.split_at_mut(grouped));
        if const { has_groups::<B>() } {
            Group::<B, GROUP>(lanes).extend_to_n(groups, group_slots);
        }
        Group::<B, 1>(lanes).extend_to_n(singles, single_slots);
        if const { has_groups::<B>() } {
            Group::<B, GROUP>(lanes).extend_to_m(group_slots);
        }
        Group::<B, 1>(lanes).extend_to_m(single_slots);
    });
}

/// `SIZE` elements that are reduced side by side.
#[derive(Clone, Copy)]
struct Group<B: Basis, const SIZE: usize>(B::Lanes);

impl<B: Basis, const SIZE: usize> Group<B, SIZE> {
    /// How many primes to process at once: the largest divisor of K whose sums fit the registers.
    const PRIMES: usize = {
        let mut primes = MAX_COLUMNS / SIZE;
        while B::GEOMETRY.count % primes != 0 {
            primes -= 1;
        }
        primes
    };

    /// The first extension of each group.
    #[inline(always)]
    fn extend_to_n(self, sums: &[B::Element], out: &mut [MaybeUninit<B::Element>]) {
        let count = B::GEOMETRY.count;
        for (sums, slots) in sums.as_chunks::<SIZE>().0.iter().zip(out.as_chunks_mut::<SIZE>().0) {
            let targets = slots.each_mut().map(
                #[inline(always)]
                |slot| &mut vectors::<B>(slot)[count..],
            );
            let digits = sums.each_ref().map(
                #[inline(always)]
                |sum| &sum.as_ref()[..count],
            );
            step!(
                self.0,
                self.extend(
                    Half::High,
                    digits,
                    targets,
                    #[inline(always)]
                    |i, prime| sums[i][count + prime]
                )
            );
        }
    }

    /// The second extension of each group, from what [`Self::extend_to_n`] wrote.
    #[inline(always)]
    fn extend_to_m(self, out: &mut [MaybeUninit<B::Element>]) {
        let (lanes, count) = (self.0, B::GEOMETRY.count);
        for slots in out.as_chunks_mut::<SIZE>().0 {
            let (mut digits, mut wraps) = ([&[][..]; SIZE], [lanes.splat(0); SIZE]);
            let mut targets: [&mut [_]; SIZE] = core::array::from_fn(|_| Default::default());
            for (i, slot) in slots.iter_mut().enumerate() {
                let (target, upper) = vectors::<B>(slot).split_at_mut(count);
                // SAFETY: the first extension has written them.
                (targets[i], digits[i]) = (target, unsafe { upper.assume_init_ref() });
                let mut total = digits[i][0];
                for &digit in &digits[i][1..] {
                    total = lanes.add(total, digit);
                }
                wraps[i] = lanes.lane_wraps(total, B::GEOMETRY.bits);
            }
            step!(
                lanes,
                self.extend(
                    Half::Low,
                    digits,
                    targets,
                    #[inline(always)]
                    |i, _| wraps[i]
                )
            );
        }
    }

    /// One base extension, which writes the residues of the set `half`. `last_factor` gives the factor of the last row
    /// for an element and a prime: the sum's own residue for N, and the wrap count for M.
    #[inline(always)]
    fn extend(
        self,
        half: Half,
        digits: [&[Vector<B>]; SIZE],
        targets: [&mut [MaybeUninit<Vector<B>>]; SIZE],
        last_factor: impl Fn(usize, usize) -> Vector<B>,
    ) {
        let (lanes, count) = (self.0, B::GEOMETRY.count);
        for first in (0..count / Self::PRIMES).map(|round| round * Self::PRIMES) {
            // The tables are hidden from the optimiser, which would otherwise copy them to the stack.
            let slices = &B::tables().slices.as_ref()[half as usize * count + first..][..Self::PRIMES];
            let slices = &black_box(slices)[..Self::PRIMES];
            let moduli = |j: usize| Moduli { constants: &slices[j].moduli, ..B::tables().moduli(0) };
            let mut sums = [Accumulator { high: digits[0][0], low: digits[0][0] }; MAX_COLUMNS];
            unrolled!(column in 0..SIZE * Self::PRIMES, at most 6 => {
                let (i, j) = (column / Self::PRIMES, column % Self::PRIMES);
                let (m, factor, entry) = (moduli(j), last_factor(i, first + j), slices[j].last_row);
                sums[column] = match half {
                    Half::High => lanes.row_product(m, factor, entry),
                    Half::Low => lanes.wraps_product(m, factor, entry),
                };
            });
            unrolled!(row in 0..B::GEOMETRY.count => { self.add_row(&mut sums, &digits, slices, row); });
            unrolled!(column in 0..SIZE * Self::PRIMES, at most 6 => {
                let (i, j) = (column / Self::PRIMES, column % Self::PRIMES);
                targets[i][first + j].write(lanes.residue(moduli(j), sums[column]));
            });
        }
    }

    #[inline(always)]
    fn add_row(
        self,
        sums: &mut [Accumulator<Vector<B>>],
        digits: &[&[Vector<B>]; SIZE],
        slices: &[Slice<Vector<B>>],
        row: usize,
    ) {
        unrolled!(column in 0..SIZE * Self::PRIMES, at most 6 => {
            let (i, j) = (column / Self::PRIMES, column % Self::PRIMES);
            sums[column] = self.0.plus_row(sums[column], digits[i][row], slices[j].rows[row]);
        });
        add_waypoint::<B>(self.0, &mut sums[..SIZE * Self::PRIMES], row);
    }
}
