//! Known answers through the RTL and its firmware, and the limits on cycles and area.

use codesign::{Curve, Kind, Pairing, Simulator, System};
use serde_json::Value;

fn cases(curve: Curve) -> Vec<Value> {
    let path = xtask::shell::root().join(format!("vectors/{}.json", curve.name()));
    let vectors: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    vectors["cases"].as_array().unwrap().clone()
}

/// Each number, at any depth, as an element of Fp.
fn bytes(curve: Curve, value: &Value) -> Vec<u8> {
    match value {
        Value::Array(items) => items.iter().flat_map(|item| bytes(curve, item)).collect(),
        _ => {
            hex::decode(format!("{:0>1$}", &value.as_str().unwrap()[2..], 2 * curve.element_bytes())).unwrap()
        }
    }
}

fn start(kind: Kind, curve: Curve) -> Simulator {
    System::build(kind, curve).unwrap().simulator().unwrap()
}

fn check(simulator: &mut Simulator, curve: Curve, case: &Value) -> Pairing {
    let pairing = simulator.pair(Some(&bytes(curve, &case["P"])), Some(&bytes(curve, &case["Q"]))).unwrap();
    assert_eq!(hex::encode(&pairing.value), hex::encode(bytes(curve, &case["optimal_ate_fast"])));
    pairing
}

/// Runs the first `count` cases, with no reset between them.
fn check_in_a_row(kind: Kind, curve: Curve, count: usize) -> Simulator {
    let mut simulator = start(kind, curve);
    for case in cases(curve).iter().take(count) {
        let Pairing { cycles, busy_cycles, .. } = check(&mut simulator, curve, case);
        println!("{} on {}: {cycles} cycles, {busy_cycles} busy", kind.name(), curve.name());
    }
    simulator
}

/// All cases of the paper's curve, and then infinity on each side.
fn check_thoroughly(kind: Kind) {
    let curve = Curve::Bn254Beuchat;
    let (mut simulator, case) = (check_in_a_row(kind, curve, usize::MAX), &cases(curve)[0]);
    let mut one = vec![0; 12 * curve.element_bytes()];
    one[curve.element_bytes() - 1] = 1;
    assert_eq!(simulator.pair(None, Some(&bytes(curve, &case["Q"]))).unwrap().value, one);
    assert_eq!(simulator.pair(Some(&bytes(curve, &case["P"])), None).unwrap().value, one);
}

/// One pairing on the paper's curve.
fn within(kind: Kind, most_cycles: u64) -> Pairing {
    let curve = Curve::Bn254Beuchat;
    let pairing = check(&mut start(kind, curve), curve, cases(curve).last().unwrap());
    println!("{}: {} cycles, {} busy", kind.name(), pairing.cycles, pairing.busy_cycles);
    assert!(pairing.cycles <= most_cycles);
    pairing
}

#[test]
fn software_pairs_within_its_limit() {
    assert_eq!(within(Kind::Software, 60_000_000).busy_cycles, 0);
}

#[test]
fn montgomery_beats_the_paper() {
    assert!(within(Kind::Montgomery, 26_551_593).busy_cycles > 0);
}

#[test]
fn karatsuba_and_dual_beat_the_paper_and_the_second_processor_pays() {
    let (one, two) = (within(Kind::Karatsuba, 12_642_367), within(Kind::Dual, 4_035_686));
    assert!(10 * one.cycles >= 12 * two.cycles);
}

#[test]
fn dual_serves_requests_in_a_row_and_infinity_gives_one() {
    check_thoroughly(Kind::Dual);
}

#[test]
fn a_point_of_the_wrong_length_is_refused() {
    let error = start(Kind::Dual, Curve::Bn254Beuchat).pair(Some(&[1; 96]), None).unwrap_err();
    assert_eq!(error.to_string(), "a point has 96 bytes, not 64");
}

#[test]
fn lint_is_clean() {
    for kind in Kind::ALL {
        System::build(kind, Curve::Bn254Beuchat).unwrap().design().lint().unwrap();
    }
}

#[test]
#[ignore = "it simulates for minutes"]
fn every_design_gives_every_known_answer_of_the_papers_curve() {
    Kind::ALL.into_iter().for_each(check_thoroughly);
}

#[test]
#[ignore = "it builds and simulates for minutes"]
fn every_design_serves_the_other_curves() {
    for curve in [Curve::Bn254, Curve::Bls12_381] {
        for kind in Kind::ALL {
            let is_slow = matches!(kind, Kind::Software | Kind::Montgomery);
            check_in_a_row(kind, curve, if is_slow { 1 } else { usize::MAX });
        }
    }
}

#[test]
#[ignore = "Yosys takes minutes"]
fn every_design_stays_within_34_dsp_blocks() {
    for kind in Kind::ALL {
        let area = System::build(kind, Curve::Bn254Beuchat).unwrap().design().area().unwrap();
        println!("{}: {area:?}", kind.name());
        assert!((1..=34).contains(&area.dsp));
    }
}
