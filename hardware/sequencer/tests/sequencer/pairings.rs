//! Values and cycles.

use crate::vectors::cases;
use pairlane_sequencer::Sequencer;
use sequencer::{Curve, Pair, SimulatedBus, Simulator, WIDTH};

/// Checks the value, and that the cycles are those that the scheduler worked out without any operands.
fn check(bus: &mut SimulatedBus, width: u32, curve: Curve, pairs: &[Pair], expected: &[u8]) -> u64 {
    let (program, mut value) = (sequencer::program(curve, width).unwrap(), vec![0; expected.len()]);
    let mut device = Sequencer::load(bus, &program.image()).unwrap();
    let cycles = device.product(pairs.iter().copied(), &mut value).unwrap();
    assert_eq!((&value[..], cycles), (expected, program.cycles(pairs.len() as u64)), "{curve:?}");
    cycles
}

#[test]
fn one_device_runs_every_curve_within_its_cycles() {
    let mut bus = SimulatedBus::start(WIDTH).unwrap();
    for (curve, limit) in
        [(Curve::Bn254, 350_000), (Curve::Bls12_381, 350_000), (Curve::Bn254Beuchat, 140_000)]
    {
        let case = &cases(curve.name())[1];
        let cycles = check(&mut bus, WIDTH, curve, &[case.pair()], &case.pairing);
        assert!(cycles <= limit, "{curve:?} takes {cycles} cycles");
    }
}

#[test]
fn infinity_gives_one_in_as_many_cycles_as_any_point() {
    let mut simulator = Simulator::new(Curve::Bn254Beuchat).unwrap();
    let case = &cases("bn254-beuchat")[0];
    let finite = simulator.pair(Some(&case.p), Some(&case.q)).unwrap();
    let trivial = simulator.pair(None, Some(&case.q)).unwrap();
    assert_eq!(
        [finite.coefficients.concat(), trivial.coefficients.concat()],
        [case.pairing.clone(), case.one()]
    );
    assert_eq!(finite.cycles, trivial.cycles);
}

#[test]
fn multiplies_pairings() {
    let (mut bus, cases) = (SimulatedBus::start(WIDTH).unwrap(), cases("bn254-beuchat"));
    let (kept, cancelled, negated) = (&cases[0], &cases[1], cases[1].negated_p());
    let opposite = Pair { p: Some(&negated), ..cancelled.pair() };
    let pairs = [cancelled.pair(), kept.pair(), Pair { q: None, ..kept.pair() }, opposite];
    check(&mut bus, WIDTH, Curve::Bn254Beuchat, &pairs, &kept.pairing);
}

#[test]
fn refuses_a_width_that_is_too_small() {
    let error = sequencer::program(Curve::Bls12_381, 288).err().unwrap();
    assert_eq!(error.to_string(), "a prime of 381 bits needs a width above 288");
}

#[test]
#[ignore = "builds three simulators, and takes minutes"]
fn gives_every_known_answer_at_every_width() {
    for (width, curves) in [(288, &Curve::ALL[..2]), (384, &Curve::ALL[..]), (480, &Curve::ALL[..])] {
        let mut bus = SimulatedBus::start(width).unwrap();
        for &curve in curves {
            let cases = cases(curve.name());
            for case in &cases {
                check(&mut bus, width, curve, &[case.pair()], &case.pairing);
            }
            let (case, negated) = (&cases[1], cases[1].negated_p());
            check(
                &mut bus,
                width,
                curve,
                &[case.pair(), Pair { p: Some(&negated), ..case.pair() }],
                &case.one(),
            );
        }
    }
}
