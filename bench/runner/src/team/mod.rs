//! Two threads against one, in this process.
//!
//! On a shared host, either core can lose half its speed for seconds, to a neighbour on its other hardware thread.
//! So a probe that uses no team times both cores before and after each round, and tells which rounds were quiet.

mod calls;
mod load;
mod report;

pub use calls::{Calls, Job};
pub use load::burn;
pub use report::{Table, TeamRow};

use crate::plan::{Curve, Target};
use anyhow::Result;
use std::rc::Rc;
use std::thread::{available_parallelism, scope, sleep};
use std::time::{Duration, Instant};

/// A round is quiet if no probe around it took this many times as long as the fastest of the run.
const QUIET: f64 = 1.1;

/// With fewer quiet rounds than this, all rounds count.
const FEWEST_QUIET: usize = 10;

/// For each round that was asked for, how long to go on looking for quiet ones.
const SEARCH: Duration = Duration::from_secs(1);

/// Long enough for a worker to fall asleep.
const PAUSE: Duration = Duration::from_millis(1);

/// The time for the calls of one side in one round, unless a single call takes longer.
const SIDE: Duration = Duration::from_millis(3);

/// The same under load, where it must span many of the scheduler's time slices.
const LOADED_SIDE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq)]
enum Condition {
    Awake,
    Asleep,
    /// Other processes keep every core busy.
    Loaded,
}

struct Case {
    curve: &'static str,
    calls: Rc<dyn Calls>,
    name: &'static str,
    job: Job,
    condition: Condition,
    target: Target,
    rounds: Vec<Round>,
}

/// Microseconds.
struct Round {
    probe: f64,
    alone: Vec<f64>,
    team: Vec<f64>,
    predicted: Option<f64>,
}

fn cases(filters: &[&str]) -> Vec<Case> {
    use {Condition::*, Job::*};
    let on = |curve: Curve| {
        let (pairings, msm) = (calls::pairings_on(curve), calls::msm_on(curve));
        let cells = (curve == Curve::Bls12_381).then(calls::cells);
        let mut all = vec![
            ("team-pairing", &pairings, Product(1), Awake, 1.4, Some(1.7)),
            ("team-check-of-2", &pairings, Product(2), Awake, 1.5, Some(1.8)),
            ("team-check-of-4", &pairings, Product(4), Awake, 1.5, Some(1.8)),
            ("team-product-of-64", &pairings, Product(64), Awake, 1.85, Some(1.95)),
            ("team-batch-of-256", &pairings, Batch, Awake, 1.85, Some(1.95)),
            ("team-pairing-asleep", &pairings, Product(1), Asleep, 0.95, None),
            ("team-pairing-loaded", &pairings, Product(1), Loaded, 0.7, Some(1.0)),
            ("team-msm-of-4096", &msm, Batch, Awake, 1.8, None),
        ];
        all.extend(cells.as_ref().map(|cells| ("team-kzg-cells-and-proofs", cells, Batch, Awake, 1.7, None)));
        Vec::from_iter(all.into_iter().map(|(name, calls, job, condition, minimum, aim)| Case {
            curve: curve.name(),
            calls: Rc::clone(calls),
            name,
            job,
            condition,
            target: Target { minimum: Some(minimum), aim },
            rounds: Vec::new(),
        }))
    };
    let is_chosen = |case: &Case| crate::plan::is_chosen(filters, &format!("{}/{}", case.curve, case.name));
    Curve::ALL.into_iter().flat_map(on).filter(is_chosen).collect()
}

/// The rows whose names contain a filter. There are none on a single core.
pub fn measure(filters: &[&str], rounds: usize) -> Result<Vec<TeamRow>> {
    measure_cases(cases(filters), rounds)
}

/// The row for one pairing on a curve that the peers lack.
#[cfg(feature = "papers")]
pub fn measure_pairing(
    curve: &'static str,
    calls: Rc<dyn Calls>,
    target: Target,
    rounds: usize,
) -> Result<Vec<TeamRow>> {
    let (name, job, condition) = ("team-pairing", Job::Product(1), Condition::Awake);
    measure_cases(vec![Case { curve, calls, name, job, condition, target, rounds: Vec::new() }], rounds)
}

fn measure_cases(mut cases: Vec<Case>, rounds: usize) -> Result<Vec<TeamRow>> {
    let cores = available_parallelism()?.get();
    if cases.is_empty() || cores < 2 {
        return Ok(Vec::new());
    }
    let run = |case: &mut Case| case.run_round(probe());
    for round in 0..rounds {
        crate::measure::show_round(round, rounds);
        cases.iter_mut().filter(|case| case.condition != Condition::Loaded).for_each(run);
    }
    for case in cases.iter_mut().filter(|case| case.condition == Condition::Loaded) {
        let _load = load::Load::start(cores)?;
        (0..rounds.div_ceil(5)).for_each(|_| run(case));
    }
    let planned: Vec<_> = cases.iter().map(|case| case.rounds.len()).collect();
    let quiet_limit = seek_quiet_rounds(&mut cases, SEARCH * rounds as u32);
    Ok(cases.iter().zip(planned).map(|(case, planned)| TeamRow::new(case, planned, quiet_limit)).collect())
}

/// Adds rounds whenever a probe is quiet, until each case has plenty. Returns the slowest probe that is quiet.
fn seek_quiet_rounds(cases: &mut [Case], patience: Duration) -> f64 {
    let probes = cases.iter().flat_map(|case| &case.rounds).map(|round| round.probe);
    let (limit, start) = (QUIET * probes.fold(f64::INFINITY, f64::min), Instant::now());
    let lacks_quiet = |case: &&mut Case| {
        case.condition != Condition::Loaded && case.quiet_rounds(limit).len() < 3 * FEWEST_QUIET
    };
    while let Some(case) = cases.iter_mut().filter(lacks_quiet).min_by_key(|case| case.rounds.len())
        && start.elapsed() < patience
    {
        let before = probe();
        if before <= limit {
            case.run_round(before);
        }
    }
    limit
}

impl Case {
    fn quiet_rounds(&self, limit: f64) -> Vec<&Round> {
        self.rounds.iter().filter(|round| round.probe <= limit).collect()
    }

    /// Each round has a new team, so calibration and planning are sampled too.
    fn run_round(&mut self, before: f64) {
        let mut team = pairlane::Team::new(2).expect("the size is in range");
        let predicted =
            self.calls.predict(&mut team, self.job).filter(|_| self.condition == Condition::Awake);
        let mut sides = [Vec::new(), Vec::new()];
        for turn in self.rounds.len()..self.rounds.len() + 2 {
            let mut team = (turn % 2 == 1).then_some(&mut team);
            sides[turn % 2] = self.time(&mut |number| self.calls.run(team.as_deref_mut(), self.job, number));
        }
        drop(team);
        let [alone, team] = sides;
        self.rounds.push(Round { probe: before.max(probe()), alone, team, predicted });
    }

    fn time(&self, call: &mut dyn FnMut(usize)) -> Vec<f64> {
        sleep(PAUSE);
        // These wake the worker. A batch is so long that it does not matter.
        (0..if self.job == Job::Batch { 0 } else { 2 }).for_each(&mut *call);
        let (start, mut times) = (Instant::now(), Vec::new());
        while start.elapsed() < if self.condition == Condition::Loaded { LOADED_SIDE } else { SIDE }
            || times.is_empty()
        {
            if self.condition == Condition::Asleep {
                sleep(PAUSE);
            }
            times.push(microseconds(|| call(self.rounds.len() + times.len())));
        }
        times
    }
}

fn microseconds(call: impl FnOnce()) -> f64 {
    let start = Instant::now();
    call();
    start.elapsed().as_secs_f64() * 1e6
}

/// The time of a pairing on the slower of two threads that run at once.
fn probe() -> f64 {
    use pairlane::bn254::{G1Affine, G2Affine, pairing};
    let median = || {
        let call = || _ = std::hint::black_box(pairing(&G1Affine::generator(), &G2Affine::generator()));
        report::quantile(&mut [(); 7].map(|()| microseconds(call)), 0.5)
    };
    scope(|scope| {
        let other = scope.spawn(median);
        median().max(other.join().expect("a pairing does not panic"))
    })
}
