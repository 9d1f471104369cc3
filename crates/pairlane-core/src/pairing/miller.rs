//! Miller's loop for a product of pairings.

use super::split::{Loop, approach, run_segment};
use super::{EvaluationPoint, LineSource, Pair, RunningPoint, Step, schedule};
use crate::arithmetic::shape::{Base, Duodecic, Quadratic, Shape};
use crate::arithmetic::{Arithmetic, Batching};
use crate::tower::fp12::{self, Line};
use crate::tower::{Fp2, Fp12};
use core::cell::Cell;
use core::mem::MaybeUninit;
use core::ops::Range;

/// Whether the target is a microcontroller, with a small stack. Four pairs in a pass still cover a Groth16 proof.
const IS_SMALL: bool = cfg!(all(target_os = "none", target_pointer_width = "32"));

/// The most pairs in one pass in lanes. The pairs of a pass share its squarings.
pub const PAIRS_PER_PASS: usize = if IS_SMALL { 4 } else { 32 };

/// The most pairs in one pass without lanes. Their state is on the stack, and should fit the L1 cache.
pub const FACTORS_PER_PASS: usize = if IS_SMALL { 4 } else { 16 };

/// If there is one, a truth value that whole passes clear when they meet a second point outside G2.
pub type Audit<'a> = Option<&'a Cell<bool>>;

fn inspect<A: Arithmetic>(a: A, sources: &mut [LineSource<A>], audit: Audit) {
    if let Some(all_in_g2) = audit {
        all_in_g2.set(all_in_g2.get() && sources.iter_mut().all(|source| source.has_q_in_g2(a)));
    }
}

/// The accumulator f of Miller's loop. It starts as 1, and until its first line no operation on it costs anything.
#[derive(Clone, Copy)]
pub struct MillerFunction<A: Arithmetic>(A, Option<Fp12<A::Fp>>);

impl<A: Arithmetic> MillerFunction<A> {
    /// The function 1.
    pub fn one(a: A) -> Self {
        Self(a, None)
    }

    /// Squares the function.
    #[inline(always)]
    pub fn square(&mut self) {
        if let Some(f) = &mut self.1 {
            fp12::square(self.0, f);
        }
    }

    /// Multiplies the function by a line over `F`.
    #[inline(always)]
    pub fn mul_by_line<F: Shape>(&mut self, line: Line<A::Fp>) {
        match &mut self.1 {
            Some(f) => fp12::mul_by_line::<A, F>(self.0, f, line),
            None => self.start_with_line::<F>(line),
        }
    }

    /// Multiplying 1 by a line is only a copy.
    #[inline(never)]
    fn start_with_line<F: Shape>(&mut self, line: Line<A::Fp>) {
        fp12::set_to_line::<A, F>(self.0, self.value_mut(), line);
    }

    /// Takes a step of a running point on the curve itself, and multiplies the function by its line at a point of the
    /// twist. The Tate pairing has its arguments this way round.
    #[inline(always)]
    pub fn walk_on_curve(
        &mut self,
        walk: &mut RunningPoint<A, Base>,
        step: Step,
        q: &EvaluationPoint<A, Base>,
    ) {
        let zero = self.0.constants().zero().im;
        walk.step(self.0, step, q, |constant, [x, y]| {
            self.mul_by_line::<Base>([&Fp2::new(*constant, zero), x, y])
        });
    }

    /// Multiplies the function by g.
    #[inline(never)]
    pub fn mul(&mut self, g: &Fp12<A::Fp>) {
        match &mut self.1 {
            Some(f) => fp12::mul(self.0, f, g),
            None => self.1 = Some(*g),
        }
    }

    /// A copy of the function's value.
    #[inline(never)]
    pub fn value(&self) -> Fp12<A::Fp> {
        match &self.1 {
            Some(f) => *f,
            None => fp12::one(self.0),
        }
    }

    /// The function's value, in place.
    #[inline(never)]
    pub fn value_mut(&mut self) -> &mut Fp12<A::Fp> {
        let constants = self.0.constants();
        if self.1.is_none() {
            self.1.insert([*constants.zero(); 6])[0] = *constants.one();
        }
        self.1.as_mut().expect("it has just been set")
    }

    /// Runs the [segment](super::split) of the loop that has the lines of the steps `own`, for all of `factors`.
    #[inline(never)]
    pub fn pass(&mut self, factors: &mut [LineSource<A>], own: Range<usize>) {
        approach(&mut Pass(self, factors), schedule::<A::Curve>().steps(), own.start);
        self.resume(factors, own);
    }

    /// Runs one segment for `pairs`, with a pair in each lane. Lanes that are left over get a trivial pair.
    ///
    /// # Panics
    /// If the pairs fill more than `SLOTS` vectors.
    #[inline(never)]
    pub fn pass_in_lanes<S: Arithmetic<Curve = A::Curve>, const SLOTS: usize>(
        &mut self,
        pairs: &[Pair<S>],
        own: Range<usize>,
        audit: Audit,
    ) {
        let (a, mut slots) = (self.0, [const { MaybeUninit::uninit() }; SLOTS]);
        let sources = blank_sources(a, &mut slots[..pairs.len().div_ceil(A::WIDTH)]);
        for (source, pairs) in sources.iter_mut().zip(pairs.chunks(A::WIDTH)) {
            source.start(a, pairs, None);
        }
        self.pass(sources, own);
        inspect(a, sources, audit);
    }

    /// [`Self::pass`] for factors whose points are already at the start of the segment.
    #[inline(never)]
    pub fn resume(&mut self, factors: &mut [LineSource<A>], own: Range<usize>) {
        run_segment(&mut Pass(self, factors), schedule::<A::Curve>().steps(), own);
    }
}

struct Pass<'p, 'a, A: Arithmetic>(&'p mut MillerFunction<A>, &'p mut [LineSource<'a, A>]);

impl<A: Arithmetic> Loop for Pass<'_, '_, A> {
    fn skip(&mut self, step: Step) {
        self.1.iter_mut().for_each(|factor| factor.skip(self.0.0, step));
    }

    #[inline(always)]
    fn square(&mut self) {
        self.0.square();
    }

    #[inline(always)]
    fn advance(&mut self, index: usize, step: Step) {
        for factor in self.1.iter_mut() {
            factor.advance(self.0.0, index, step, |line| self.0.mul_by_line::<Quadratic>(line));
        }
    }
}

/// The product of the Miller functions of all pairs, up to a factor that the final exponentiation removes.
pub fn miller_loop<'a, A: Arithmetic>(a: A, mut pairs: impl Iterator<Item = Pair<'a, A>>) -> Fp12<A::Fp> {
    miller_segment(a, &mut pairs, 0..schedule::<A::Curve>().steps().len())
}

/// [`miller_loop`] for second points that are finite and on the twist, or nothing if one of them is outside G2.
pub fn validating_miller_loop<'a, A: Arithmetic>(
    a: A,
    pairs: &mut dyn Iterator<Item = Pair<'a, A>>,
) -> Option<Fp12<A::Fp>> {
    let all_in_g2 = Cell::new(true);
    let f = passes(a, pairs, 0..schedule::<A::Curve>().steps().len(), Some(&all_in_g2));
    all_in_g2.get().then_some(f)
}

/// The [segment](super::split) of [`miller_loop`] that has the lines of the steps `own`.
#[inline(always)]
pub fn miller_segment<'a, A: Arithmetic>(
    a: A,
    pairs: &mut dyn Iterator<Item = Pair<'a, A>>,
    own: Range<usize>,
) -> Fp12<A::Fp> {
    passes(a, pairs, own, None)
}

#[inline(never)]
fn passes<'a, A: Arithmetic>(
    a: A,
    pairs: &mut dyn Iterator<Item = Pair<'a, A>>,
    own: Range<usize>,
    audit: Audit,
) -> Fp12<A::Fp> {
    let (mut product, mut slots) =
        (MillerFunction::one(a), [const { MaybeUninit::uninit() }; PAIRS_PER_PASS]);
    loop {
        let block = fill(&mut slots, &mut *pairs);
        let (fresh, is_last) = (move_fresh_to_front(block), block.len() < PAIRS_PER_PASS);
        let (in_lanes, rest) = block.split_at(pairs_in_lanes(Batching::of::<A>(), fresh));
        if const { Batching::of::<A>().pays_in_products() } && !in_lanes.is_empty() {
            multiply_in_lanes(&mut product, in_lanes, own.clone(), audit);
        }
        for pairs in rest.chunks(FACTORS_PER_PASS) {
            multiply_one_by_one(&mut product, pairs, own.clone(), audit);
        }
        if is_last {
            return product.value();
        }
    }
}

/// How many of the `fresh` (unprepared) pairs of one pass should go into lanes. Lanes are faster for each operation,
/// but each lane has to square its own function.
pub fn pairs_in_lanes(batching: Batching, fresh: usize) -> usize {
    // The unit of cost is all squarings of one pass. A pair takes about 3 units, and merging the lanes about 1/4.
    let alone = |pairs: usize| (pairs.div_ceil(FACTORS_PER_PASS) + 3 * pairs) as f32;
    let count = batching.worth_lanes(fresh);
    let in_lanes = batching.slowdown * (1 + 3 * count.div_ceil(batching.width)) as f32 + 0.25;
    if batching.pays_in_products() && in_lanes + alone(fresh - count) < alone(fresh) { count } else { 0 }
}

/// Multiplies `product` by one pass over at most [`PAIRS_PER_PASS`] fresh pairs, with a pair in each lane.
#[inline(never)]
fn multiply_in_lanes<A: Arithmetic>(
    product: &mut MillerFunction<A>,
    pairs: &[Pair<A>],
    own: Range<usize>,
    audit: Audit,
) {
    let (a, batch) = (product.0, product.0.batch());
    let mut f = MillerFunction::one(batch);
    if const { A::Batch::WIDTH < 8 } {
        f.pass_in_lanes::<A, { PAIRS_PER_PASS / 4 }>(pairs, own, audit);
    } else {
        f.pass_in_lanes::<A, { PAIRS_PER_PASS / 8 }>(pairs, own, audit);
    }
    for lane in 0..A::Batch::WIDTH {
        product.mul(&a.imported::<Duodecic>(&batch.exported_lane::<Duodecic>(f.value_mut(), lane)));
    }
}

/// Multiplies `product` by one pass over at most [`FACTORS_PER_PASS`] pairs, which share their squarings.
#[inline(never)]
fn multiply_one_by_one<A: Arithmetic>(
    product: &mut MillerFunction<A>,
    pairs: &[Pair<A>],
    own: Range<usize>,
    audit: Audit,
) {
    let (a, mut slots) = (product.0, [const { MaybeUninit::uninit() }; FACTORS_PER_PASS]);
    let sources = blank_sources(a, &mut slots[..pairs.len()]);
    for (source, pair) in sources.iter_mut().zip(pairs) {
        source.start(a, core::slice::from_ref(pair), pair.lines);
    }
    let mut f = MillerFunction::one(a);
    f.pass(sources, own);
    inspect(a, sources, audit);
    product.mul(f.value_mut());
}

/// Initialises all of `slots`. Out of line, so that no temporary shares a stack frame with them.
#[inline(never)]
fn blank_sources<'s, 'a, A: Arithmetic>(
    a: A,
    slots: &'s mut [MaybeUninit<LineSource<'a, A>>],
) -> &'s mut [LineSource<'a, A>] {
    for slot in slots.iter_mut() {
        slot.write(LineSource::blank(a));
    }
    // SAFETY: every slot has just been written.
    unsafe { slots.assume_init_mut() }
}

/// Moves items into `slots` until either runs out, and returns the slots that were filled.
#[inline(always)]
fn fill<T>(slots: &mut [MaybeUninit<T>], items: impl Iterator<Item = T>) -> &mut [T] {
    let filled = slots.iter_mut().zip(items).map(|(slot, item)| slot.write(item)).count();
    // SAFETY: the first `filled` slots have just been written.
    unsafe { slots[..filled].assume_init_mut() }
}

/// Moves the pairs that have no prepared lines to the front, and returns how many there are.
fn move_fresh_to_front<A: Arithmetic>(pairs: &mut [Pair<A>]) -> usize {
    let mut fresh = 0;
    for i in 0..pairs.len() {
        if pairs[i].lines.is_none() {
            pairs.swap(fresh, i);
            fresh += 1;
        }
    }
    fresh
}
