//! What is timed, on each curve.

use crate::plan::Curve;
use pairlane::{Affine, FixedBase, G1, Scalar, StandardCurve, Team, Term, multi_scalar_product};
use pairlane_core::parallel::{Plan, Workload};
use pairlane_verify::kzg::{BLOB_ELEMENTS, Setup};
use std::hint::black_box;
use std::rc::Rc;

const BATCH: usize = 256;
const TERMS: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    /// Of this many pairs. A check is a product and a comparison.
    Product(usize),
    /// One long call on all inputs.
    Batch,
}

pub trait Calls {
    /// Runs the job on the team, or else on this thread. `number` picks the input.
    fn run(&self, team: Option<&mut Team>, job: Job, number: usize);

    /// The microseconds that the team's planner expects.
    fn predict(&self, _: &mut Team, _: Job) -> Option<f64> {
        None
    }
}

/// Scalars of full length.
fn scalars<C: StandardCurve>(count: usize) -> Vec<Scalar<C>> {
    std::iter::successors(Some(Scalar::from(u64::MAX)), |&k| Some(k * k + k)).skip(3).take(count).collect()
}

/// An MSM in G1.
struct Msm<C: StandardCurve>(Vec<Term<C, G1>>);

impl<C: StandardCurve> Msm<C> {
    fn new() -> Self {
        let scalars = scalars::<C>(TERMS);
        let table = FixedBase::new(&Affine::generator(), 1 << 20);
        Self(table.multiply_each_vartime(&mut Team::alone(), &scalars).into_iter().zip(scalars).collect())
    }
}

impl<C: StandardCurve> Calls for Msm<C> {
    fn run(&self, team: Option<&mut Team>, _: Job, _: usize) {
        black_box(multi_scalar_product(team.unwrap_or(&mut Team::alone()), &self.0));
    }
}

/// The cells and the proofs of a blob.
struct Cells(Vec<u8>);

impl Calls for Cells {
    fn run(&self, team: Option<&mut Team>, _: Job, _: usize) {
        let cells = Setup::mainnet().cells_and_proofs(team.unwrap_or(&mut Team::alone()), &self.0);
        black_box(cells.expect("the blob is valid"));
    }
}

macro_rules! calls {
    ($module:ident) => {{
        use pairlane::$module::*;

        struct Inputs(Vec<(G1Affine, G2Affine)>);

        impl Calls for Inputs {
            fn run(&self, team: Option<&mut Team>, job: Job, number: usize) {
                let some = |count: usize| black_box(&self.0[number * count % BATCH..][..count]);
                match (team, job) {
                    (None, Job::Product(count)) => _ = black_box(multi_pairing(some(count))),
                    (None, Job::Batch) => _ = black_box(pairings(some(BATCH))),
                    (Some(team), Job::Product(count)) => _ = black_box(team.multi_pairing(some(count))),
                    (Some(team), Job::Batch) => _ = black_box(team.pairings(some(BATCH))),
                }
            }

            fn predict(&self, team: &mut Team, job: Job) -> Option<f64> {
                let Job::Product(pairs) = job else { return None };
                assert_eq!(team.multi_pairing(&self.0[..pairs]), multi_pairing(&self.0[..pairs]));
                let (costs, work) = (
                    pairlane::internal::costs::<<G1Affine as pairlane::Point>::Curve>(team),
                    Workload { pairs, is_prepared: false },
                );
                Some(Plan::best(&costs, work, &[1.0; 2]).time(&costs, work, &[1.0; 2]))
            }
        }

        let scalar = |seed: usize| Scalar::from_be_bytes_mod_order(&seed.to_le_bytes().repeat(8));
        let pair = |i| {
            (
                (G1Affine::generator() * scalar(2 * i + 1)).into(),
                (G2Affine::generator() * scalar(2 * i + 2)).into(),
            )
        };
        let pairs: Vec<_> = (0..BATCH).map(pair).collect();
        assert_eq!(Team::default().pairings(&pairs), pairings(&pairs));
        Rc::new(Inputs(pairs))
    }};
}

pub fn pairings_on(curve: Curve) -> Rc<dyn Calls> {
    match curve {
        Curve::Bls12_381 => calls!(bls12_381),
        Curve::Bn254 => calls!(bn254),
    }
}

pub fn msm_on(curve: Curve) -> Rc<dyn Calls> {
    match curve {
        Curve::Bls12_381 => Rc::new(Msm::<pairlane::Bls12_381>::new()),
        Curve::Bn254 => Rc::new(Msm::<pairlane::Bn254>::new()),
    }
}

pub fn cells() -> Rc<dyn Calls> {
    Rc::new(Cells(
        scalars::<pairlane::Bls12_381>(BLOB_ELEMENTS).iter().flat_map(Scalar::to_be_bytes).collect(),
    ))
}
