//! Measures the costs, in a few milliseconds.

use super::costs::count_doublings;
use super::{Costs, Workload};
use crate::arithmetic::shape::{Duodecic, Quadratic, Shape};
use crate::arithmetic::{Arithmetic, Batching};
use crate::pairing::{
    LineSource, MillerFunction, Pair, Step, final_exponentiation, final_exponentiation_with, miller_loop,
    schedule,
};
use crate::params::{CurveParams, naf_of_z};
use crate::tower::cyclotomic::{Cyclotomic, apart};
use crate::tower::{Fp12, fp12};
use pairlane_threads::Worker;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::vec::Vec;

/// Assumed where no worker answers: the microseconds between two cores that share no cache.
const USUAL_HANDOVER: f64 = 0.6;

/// A message that is prefetched costs each end about its copying, which is this much less.
const MESSAGES_PER_HANDOVER: f64 = 4.0;

/// How long a worker has to wake up and answer.
const PATIENCE: Duration = Duration::from_millis(2);

/// How often everything is measured, in turn, so that all costs see the machine in the same state.
const ROUNDS: usize = 5;

/// Calls of a kernel in one round.
const CALLS: u32 = 16;

/// The microseconds of a call, as the mean of `calls`.
#[inline(never)]
pub fn time(calls: u32, operation: &mut dyn FnMut()) -> f64 {
    let start = Instant::now();
    (0..calls).for_each(|_| operation());
    // A coarse clock must not make anything free.
    (start.elapsed().as_secs_f64() * 1e6 / f64::from(calls)).max(1e-3)
}

fn median(samples: impl Iterator<Item = f64>) -> f64 {
    let mut samples: Vec<_> = samples.collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

pub(super) fn calibrate<A: Arithmetic>(a: A, worker: Option<&mut Worker>) -> Costs {
    let derived = A::Curve::derived();
    let pair = Pair { p: derived.g1, q: derived.g2, lines: None };
    let g = miller_loop(a, [pair].into_iter());
    let handover = worker.and_then(|worker| handover::<A>(worker, &g)).unwrap_or(USUAL_HANDOVER);
    let rounds: Vec<_> = (0..ROUNDS).map(|_| round(a, &pair, &g, handover)).collect();
    medians(&rounds)
}

/// The median of each cost. It is not generic, so its twelve sorts are compiled once and not for each arithmetic.
#[inline(never)]
fn medians(rounds: &[Costs]) -> Costs {
    macro_rules! medians {
        ($($cost:ident)+) => {
            Costs { $($cost: median(rounds.iter().map(|round| round.$cost)),)+ ..rounds[0].clone() }
        };
    }
    medians!(setup square product line_product bare_doubling doubling addition prepared_line in_lanes
        exponentiation around_powers inner_square outer_square)
}

fn round<A: Arithmetic>(a: A, pair: &Pair<A>, g: &Fp12<A::Fp>, handover: f64) -> Costs {
    let (digits, group, mut powers) = (naf_of_z::<A::Curve>().digits(), Cyclotomic(a), 0);
    let (mut f, mut factor, (mut inner, mut outer)) = (*g, LineSource::new(a, pair), apart(g));
    let around_powers = time(1, &mut || {
        let value = final_exponentiation_with(a, g, &mut |x| {
            powers += 1;
            *x
        });
        black_box(a.exported::<Duodecic>(&value));
    });
    let mut advance = |step| time(CALLS, &mut || factor.advance(a, 0, step, |line| _ = black_box(line)));
    let mut costs = Costs {
        doublings_before: count_doublings(schedule::<A::Curve>().steps()),
        z_digits: (0..digits.len()).filter(|&position| digits[position] != 0).collect(),
        powers,
        batching: Batching::of::<A>(),
        doubling: advance(Step::Double),
        addition: advance(Step::Add),
        bare_doubling: time(CALLS, &mut || factor.skip(a, Step::Double)),
        setup: time(2, &mut || _ = black_box(LineSource::new(a, pair))),
        square: time(CALLS, &mut || fp12::square(a, &mut f)),
        product: time(CALLS, &mut || fp12::mul(a, &mut f, g)),
        line_product: time(CALLS, &mut || {
            fp12::mul_by_line::<A, Quadratic>(a, &mut f, [&g[0], &g[1], &g[2]])
        }),
        prepared_line: time(CALLS, &mut || fp12::fp2_mul(a, &mut f[0], &g[0])),
        in_lanes: if const { Batching::of::<A>().pays_in_products() } {
            first_steps(a.batch(), pair) / first_steps(a, pair)
        } else {
            1.0
        },
        exponentiation: time(1, &mut || f = final_exponentiation(a, g)),
        around_powers,
        inner_square: time(4 * CALLS, &mut || group.square_inner(&mut inner)),
        outer_square: time(4 * CALLS, &mut || group.square_outer(&mut outer)),
        handover,
        message: handover / MESSAGES_PER_HANDOVER,
    };

    // Kernels take another time in turn than each in a loop of its own, so the whole loop sets their scale.
    let whole = time(1, &mut || f = miller_loop(a, [*pair].into_iter()));
    let parts = costs.segment(Workload { pairs: 1, is_prepared: false }, 0..costs.steps());
    for cost in [&mut costs.square, &mut costs.line_product, &mut costs.doubling, &mut costs.addition] {
        *cost *= whole / parts.iter().sum::<f64>();
    }
    costs
}

/// The time of a few steps of Miller's loop.
fn first_steps<A: Arithmetic, S: Arithmetic<Curve = A::Curve>>(a: A, pair: &Pair<S>) -> f64 {
    let (mut f, mut factor) = (MillerFunction::one(a), LineSource::in_lanes(a, &[*pair]));
    let mut step = || {
        f.square();
        factor.advance(a, 0, Step::Double, |line| f.mul_by_line::<Quadratic>(line));
    };
    step();
    time(CALLS, &mut step)
}

/// Half the time in which f goes to the worker and comes back.
fn handover<A: Arithmetic>(worker: &mut Worker, f: &Fp12<A::Fp>) -> Option<f64> {
    worker.await_free(PATIENCE);
    let link = worker.start(PATIENCE, |link| {
        while let Some(message) = link.receive() {
            link.send(&[message]);
        }
    })?;
    let mut echo = Some(*f);
    let mut trip = || {
        echo = echo.and_then(|f| {
            link.send(&[Duodecic::flat(&f)]);
            link.receive().map(|f| *Duodecic::grouped(f))
        });
    };
    let round_trip = median((0..ROUNDS).map(|_| time(4, &mut trip)));
    // Far more than usual means that the two shared a core just then, which is no reason to plan for it.
    echo.map(|_| (round_trip / 2.0).min(4.0 * USUAL_HANDOVER))
}
