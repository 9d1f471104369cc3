//! Montgomery's reduction in an RNS, by two base extensions. `docs/rns.md` derives it step by step.
//!
//! A stage leaves a sum T as digits dᵢ ≡ −T/(p·M/mᵢ) mod mᵢ, and as residues modulo each nⱼ. Then X = T/M + p·Σ dᵢ/mᵢ
//! is a small integer that is congruent to T/M modulo p. The first extension computes it modulo each nⱼ, as digits rⱼ ≡
//! X/(N/nⱼ). The second computes X = Σ rⱼ·N/nⱼ − k·N modulo each mᵢ. Since X is far smaller than N, the wrap count k is
//! the integer nearest to Σ rⱼ/nⱼ.
//!
//! The method is from Bajard, Didier and Kornerup, "Modular Multiplication and Base Extensions in Residue
//! Number Systems", with k as in Kawamura, Koike, Sano and Shimbo, "Cox-Rower Architecture for Fast Parallel
//! Montgomery Multiplication". The [tables](super::Tables) absorb all multiplications by constants but one.

use super::tables::{M, N};
use super::{Accumulator, Basis, Half, Lanes, Tables, Vector};
use crate::array::Array;
use crate::constant::const_for;
use crate::{step, unrolled};
use core::mem::MaybeUninit;

/// How many sums a reduction keeps in registers at most, to hide their latency.
pub(super) const MAX_COLUMNS: usize = 6;

type Slot<B> = MaybeUninit<<B as Basis>::Element>;
type Sums<B> = [Accumulator<Vector<B>>; MAX_COLUMNS];

/// Reduces each sum into its slot of `out`. The slots also hold the values that pass from one extension to the next.
#[inline(always)]
pub(super) fn reduce<B: Basis>(lanes: B::Lanes, sums: &[B::Element], out: &mut [Slot<B>]) {
    if const { B::GEOMETRY.values > 1 } {
        super::reduce_batch::reduce::<B>(lanes, sums, out);
    } else {
        reduce_single::<B>(lanes, sums, out);
    }
}

#[inline(always)]
fn reduce_single<B: Basis>(lanes: B::Lanes, sums: &[B::Element], out: &mut [Slot<B>]) {
    kernel!(lanes, |out, sums| {
        assert_eq!(sums.len(), out.len());
        // Each step runs on all elements before the next starts, so that no step has to wait for its input.
        extend::<B, true>(lanes, sums, out);
        if const { !has_two_vectors::<B>() } {
            for slot in out.iter_mut() {
                let wraps = count_wraps::<B>(lanes, slot);
                // Park the count in the first vector, which is free until the second extension writes it.
                vectors::<B>(slot)[0].write(wraps);
            }
        }
        extend::<B, false>(lanes, sums, out);
    });
}

/// Runs the first extension (`TO_N`) or the second on every element, in the largest groups that fit the registers.
#[inline(always)]
fn extend<B: Basis, const TO_N: bool>(lanes: B::Lanes, mut sums: &[B::Element], mut out: &mut [Slot<B>]) {
    macro_rules! groups_of {
        ($size:literal, unless $better:expr) => {
            while const { Group::<B, $size>::FITS } && !$better && sums.len() >= $size {
                let (group, rest) = sums.split_at($size);
                let (slots, later) = core::mem::take(&mut out).split_at_mut($size);
                if const { TO_N } {
                    step!(lanes, Group::<B, $size>::new(lanes).extend_to_n(group, slots));
                } else {
                    step!(lanes, Group::<B, $size>::new(lanes).extend_to_m(slots));
                }
                (sums, out) = (rest, later);
            }
        };
    }
    // One or two elements that a group leaves over would wait for their own products.
    groups_of!(6, unless matches!(sums.len(), 7 | 8));
    groups_of!(4, unless false);
    // Four remaining elements are faster as two pairs than as three and one.
    if const { !Group::<B, 3>::STRADDLES } {
        groups_of!(3, unless sums.len() == 4);
    }
    groups_of!(2, unless false);
    groups_of!(1, unless false);
    assert!(sums.is_empty(), "one element fits the registers");
}

/// Whether the residues for M and for N fill one vector each. Then the rows of the tables fit the registers, and the
/// wrap counts need no pass of their own.
const fn has_two_vectors<B: Basis>() -> bool {
    B::Element::LEN == 2
}

/// The wrap count k of an element whose first extension has run, in every lane.
#[inline(always)]
fn count_wraps<B: Basis>(lanes: B::Lanes, slot: &Slot<B>) -> Vector<B> {
    // SAFETY: the first extension has run.
    let (&(mut total), rest) = unsafe { upper_vectors::<B>(slot) }.split_first().expect("N has a vector");
    if B::Element::LEN % 2 == 1 {
        total = lanes.join((lanes.splat(0), Half::Low), (total, Half::High));
    }
    for &vector in rest {
        total = lanes.add(total, vector);
    }
    lanes.wraps(total, B::GEOMETRY.bits)
}

/// One accumulator of a group. It serves a whole vector of the element `first`. If an element's middle vector straddles
/// M and N, it can instead serve half a vector of `first` and half a vector of `second`.
#[derive(Clone, Copy)]
struct Column {
    first: usize,
    second: Option<usize>,
    /// The index of the vector within its element, and of its constants within the tables.
    vector: usize,
    slice: usize,
}

/// `SIZE` elements that are reduced side by side.
#[derive(Clone, Copy)]
struct Group<B: Basis, const SIZE: usize>(B::Lanes, &'static Tables<B>);

impl<B: Basis, const SIZE: usize> Group<B, SIZE> {
    const WHOLE: usize = B::Element::LEN / 2;
    const STRADDLES: bool = B::Element::LEN % 2 == 1;
    const NEEDED: usize = SIZE * Self::WHOLE + if Self::STRADDLES { SIZE.div_ceil(2) } else { 0 };
    const FITS: bool = Self::NEEDED <= MAX_COLUMNS;
    /// The number of accumulators in use. It is 0 for a group that does not fit, since the compiler evaluates the
    /// constants even of groups that are never used.
    const COLUMNS: usize = if Self::FITS { Self::NEEDED } else { 0 };

    /// Tables that do not fit the registers are hidden from the optimiser, which would otherwise copy them to the
    /// stack.
    #[inline(always)]
    fn new(lanes: B::Lanes) -> Self {
        Self(lanes, if has_two_vectors::<B>() { B::tables() } else { core::hint::black_box(B::tables()) })
    }

    /// The columns that fill the half for M, and then those for N.
    const LAYOUT: [[Column; MAX_COLUMNS]; 2] = {
        let mut layout = [[Self::column(0, Half::Low); MAX_COLUMNS]; 2];
        const_for!(index in 0..Self::COLUMNS => {
            layout[M][index] = Self::column(index, Half::Low);
            layout[N][index] = Self::column(index, Half::High);
        });
        layout
    };

    const fn column(index: usize, half: Half) -> Column {
        // The columns go by pairs of elements: the whole vectors of the first, those of the second, and then the one
        // that they share. A last, odd element is paired with itself.
        let per_pair = 2 * Self::WHOLE + Self::STRADDLES as usize;
        let (first, offset) = (2 * (index / per_pair), index % per_pair);
        let second = if first + 1 < SIZE { first + 1 } else { first };
        if offset == (second - first + 1) * Self::WHOLE {
            return Column {
                first,
                second: Some(second),
                vector: Self::WHOLE,
                slice: B::Element::LEN + half as usize,
            };
        }
        let vector = offset % Self::WHOLE + half as usize * (B::Element::LEN - Self::WHOLE);
        Column { first: first + offset / Self::WHOLE, second: None, vector, slice: vector }
    }

    /// Builds the vector for a column from `uniform`, which gives for each element a vector with one value in all
    /// lanes.
    #[inline(always)]
    fn spread(self, column: Column, uniform: impl Fn(usize) -> Vector<B>) -> Vector<B> {
        match column.second {
            Some(second) => self.0.join((uniform(column.first), Half::Low), (uniform(second), Half::High)),
            None => uniform(column.first),
        }
    }

    /// The matrix product of a base extension: adds each digit, times its row of the table, to the columns of the set
    /// `TARGET`. The digits of element i start at lane `first_lane` of `digits(i)`.
    #[inline(always)]
    fn add_rows<'a, const TARGET: usize>(
        self,
        sums: &mut Sums<B>,
        first_lane: usize,
        digits: impl Fn(usize) -> &'a [Vector<B>] + Copy,
    ) {
        unrolled!(row in 0..B::GEOMETRY.count => { self.add_row::<TARGET>(sums, row, first_lane + row, digits); });
    }

    #[inline(always)]
    fn add_row<'a, const TARGET: usize>(
        self,
        sums: &mut Sums<B>,
        row: usize,
        lane: usize,
        digits: impl Fn(usize) -> &'a [Vector<B>] + Copy,
    ) {
        let lanes = self.0;
        unrolled!(index in 0..Self::COLUMNS, at most 6 => {
            let column = &Self::LAYOUT[TARGET][index];
            let (sum, entry) = (&mut sums[index], &self.1.slices[column.slice].rows[row]);
            if const { Self::STRADDLES } && column.second.is_some() {
                let digit = self.spread(*column, #[inline(always)] |i| lanes.broadcast(digits(i), lane));
                // No register is left to keep this entry for the next pair of elements, so each pair reads it again.
                // SAFETY: a reference is valid for reads.
                *sum = lanes.plus_row(*sum, digit, unsafe { core::ptr::read_volatile(entry) });
            } else {
                *sum = lanes.plus_row(*sum, lanes.broadcast(digits(column.first), lane), *entry);
            }
        });
        add_waypoint::<B>(lanes, &mut sums[..Self::COLUMNS], row);
    }

    #[inline(always)]
    fn blank_sums(self) -> Sums<B> {
        [Accumulator { high: self.0.splat(0), low: self.0.splat(0) }; _]
    }

    /// The first extension, which writes the residues for N. If a vector straddles M and N, its half for M gets a
    /// placeholder.
    #[inline(always)]
    fn extend_to_n(self, stage: &[B::Element], out: &mut [Slot<B>]) {
        let (lanes, mut sums) = (self.0, self.blank_sums());
        unrolled!(index in 0..Self::COLUMNS, at most 6 => {
            let Column { first, second, vector, slice } = Self::LAYOUT[N][index];
            let own = match second {
                Some(second) => lanes.join((stage[first][vector], Half::High), (stage[second][vector], Half::High)),
                None => stage[first][vector],
            };
            sums[index] = lanes.row_product(self.1.moduli(slice), own, self.1.slices[slice].last_row);
        });
        self.add_rows::<N>(
            &mut sums,
            0,
            #[inline(always)]
            |element| stage[element].as_ref(),
        );
        unrolled!(index in 0..Self::COLUMNS, at most 6 => {
            let Column { first, second, vector, slice } = Self::LAYOUT[N][index];
            let residues = lanes.residue(self.1.moduli(slice), sums[index]);
            vectors::<B>(&mut out[second.unwrap_or(first)])[vector].write(residues);
            if second.is_some() {
                vectors::<B>(&mut out[first])[vector].write(lanes.join((residues, Half::Low), (residues, Half::Low)));
            }
        });
    }

    #[inline(always)]
    fn wraps(self, slot: &Slot<B>) -> Vector<B> {
        if const { has_two_vectors::<B>() } {
            return count_wraps::<B>(self.0, slot);
        }
        // SAFETY: `reduce` has written them to the first vector.
        unsafe { slot.as_ptr().cast::<Vector<B>>().read() }
    }

    /// The second extension, which writes the residues for M from those that [`Self::extend_to_n`] wrote.
    #[inline(always)]
    fn extend_to_m(self, out: &mut [Slot<B>]) {
        let (lanes, mut sums) = (self.0, self.blank_sums());
        unrolled!(index in 0..Self::COLUMNS, at most 6 => {
            let column @ Column { slice, .. } = Self::LAYOUT[M][index];
            let wraps = self.spread(column, #[inline(always)] |i| self.wraps(&out[i]));
            sums[index] = lanes.wraps_product(self.1.moduli(slice), wraps, self.1.slices[slice].last_row);
        });
        let skipped = usize::from(Self::STRADDLES) * B::Lanes::WIDTH / 2;
        // SAFETY: the first extension has run, and what follows keeps its residues.
        let upper: fn(&Slot<B>) -> &[Vector<B>] = |slot| unsafe { upper_vectors::<B>(slot) };
        self.add_rows::<M>(
            &mut sums,
            skipped,
            #[inline(always)]
            |element| upper(&out[element]),
        );
        unrolled!(index in 0..Self::COLUMNS, at most 6 => {
            let Column { first, second, vector, slice } = Self::LAYOUT[M][index];
            let mut residues = lanes.residue(self.1.moduli(slice), sums[index]);
            if let Some(second) = second {
                let whole = lanes.join((residues, Half::High), (upper(&out[second])[0], Half::High));
                residues = lanes.join((residues, Half::Low), (upper(&out[first])[0], Half::High));
                vectors::<B>(&mut out[second])[vector].write(whole);
            }
            vectors::<B>(&mut out[first])[vector].write(residues);
        });
    }
}

/// Ends every fourth row of an extension with a [waypoint](Lanes::waypoint).
#[inline(always)]
pub(super) fn add_waypoint<B: Basis>(lanes: B::Lanes, sums: &mut [Accumulator<Vector<B>>], row: usize) {
    if let (1, [.., last]) = (row % 4, sums) {
        *last = lanes.waypoint(*last);
    }
}

/// The vectors of an element that is being written.
#[inline(always)]
pub(super) fn vectors<B: Basis>(element: &mut Slot<B>) -> &mut [MaybeUninit<Vector<B>>] {
    // SAFETY: an element is an array of that many vectors.
    unsafe { &mut *core::ptr::slice_from_raw_parts_mut(element.as_mut_ptr().cast(), B::Element::LEN) }
}

/// The vectors that have residues for N.
///
/// # Safety
/// The first extension must have written them.
#[inline(always)]
unsafe fn upper_vectors<B: Basis>(slot: &Slot<B>) -> &[Vector<B>] {
    let (first, len) = (B::Element::LEN / 2, B::Element::LEN.div_ceil(2));
    // SAFETY: they are within the element, and the caller vouches for their values.
    unsafe { &*core::ptr::slice_from_raw_parts(slot.as_ptr().cast::<Vector<B>>().add(first), len) }
}
