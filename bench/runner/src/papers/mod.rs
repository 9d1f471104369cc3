//! The papers' curves and fields against the peers. Nothing is pinned here, since one row needs two cores.

mod gmp;

use crate::inputs::Inputs;
use crate::library::{self, Library};
use crate::plan::{self, Curve};
use crate::team::{self, Calls, Job};
use crate::worker::Worker;
use anyhow::{Context, Result, ensure};
use pairlane::Team;
use pairlane_research::bn254_nogami::{G1Affine, G2Affine, Scalar, pairing};
use pairlane_research::ss1223;
use pairlane_study::race::{Sampler, race, sample};
use protocol::Fields;
use std::hint::black_box;
use std::rc::Rc;
use std::time::Duration;

const BUDGET: Duration = Duration::from_secs(20);
const ROUNDS: usize = 100;
const INPUTS: u64 = 64;

/// The calls in one sample of a peer.
const CALLS: usize = 4;

/// The sampler of a peer's pairing, and its results.
fn peer(mut worker: Worker, inputs: &[Fields]) -> Result<(Sampler<'static>, Vec<String>)> {
    let (task, results) = worker.load("pairing", inputs)?.context("the peer has no pairing")?;
    let mut firsts = (0..inputs.len()).step_by(CALLS).cycle();
    Ok((Box::new(move || worker.time(task, firsts.next()?, CALLS).ok()), results))
}

fn ours<'a, I, O>(inputs: &'a [I], mut operation: impl FnMut(&I) -> O + 'a) -> Sampler<'a> {
    let mut inputs = inputs.iter().cycle();
    Box::new(move || Some(sample(&mut || inputs.next().map(&mut operation)).0))
}

/// η_T of each of these points with the first.
struct EtaT(Vec<ss1223::Point>);

impl Calls for EtaT {
    fn run(&self, team: Option<&mut Team>, _: Job, number: usize) {
        let (p, q) = black_box((&self.0[number % self.0.len()], &self.0[0]));
        black_box(team.map_or_else(|| ss1223::pairing(p, q), |team| ss1223::pairing_on(team, p, q)));
    }
}

pub fn run() -> Result<()> {
    library::build_all()?;
    let scalars = (1..=INPUTS).map(|k| Scalar::from(k + 1).inverse().expect("it is not 0"));
    let pairs: Vec<(G1Affine, G2Affine)> = scalars
        .map(|k| ((G1Affine::generator() * k).into(), (G2Affine::generator() * (k * k)).into()))
        .collect();
    let fields: Vec<_> =
        pairs.iter().map(|(p, q)| vec![p.to_coordinates().into(), q.to_coordinates().into()]).collect();
    let (mcl, results) = peer(Worker::start_as(Library::Mcl, Curve::Bn254, 1, "bn254-nogami")?, &fields)?;
    let expected = pairs.iter().map(|(p, q)| protocol::result(&pairing(p, q).to_uncompressed()));
    ensure!(expected.eq(results), "mcl disagrees on bn254-nogami");

    let contest = plan::contests(&["bls12-381/pairing/"]).remove(0);
    let (blst, _) = peer(Worker::start(Library::Blst, Curve::Bls12_381, 1)?, &Inputs::of(&contest).all)?;
    let g = ss1223::Point::generator();
    let points: Vec<_> =
        std::iter::successors(Some(g + g), |&p| Some(p + p + g)).take(INPUTS as usize).collect();
    let samplers =
        [mcl, ours(&pairs, |(p, q)| pairing(p, q)), blst, ours(&points, |p| ss1223::pairing(p, &g))];
    let times: Option<Vec<_>> = race(samplers.map(Some).into(), BUDGET).into_iter().collect();
    let [mcl, nogami, blst, one_core] = times.context("a peer stopped")?[..] else { unreachable!() };

    println!("First deciles of interleaved rounds, with the {} back end", pairlane::Backend::active());
    let row = |name: &str, time: f64, other: &str, other_time: f64, minimum: f64| {
        let (ratio, target) = (other_time / time, plan::Target { minimum: Some(minimum), aim: None });
        let [ratio, minimum, _] = target.cells(ratio);
        println!("{name:<20}{time:>7.1} µs  {other:<20}{other_time:>7.1} µs  {ratio}, at least {minimum}");
    };
    row("bn254-nogami", nogami, "mcl", mcl, 1.5);
    row("η_T on one core", one_core, "blst on BLS12-381", blst, 1.0 / 1.5);
    let target = plan::Target { minimum: Some(1.6), aim: Some(1.81) };
    print!("{}", team::Table(&team::measure_pairing("ss1223", Rc::new(EtaT(points)), target, ROUNDS)?));
    print!("\n{}", pairlane_study::montgomery::table(vec![("GMP", Some(gmp::samplers()))], BUDGET / 2));
    Ok(())
}
