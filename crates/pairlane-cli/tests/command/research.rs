//! The curves and pairings of the papers.

use serde_json::{Value, json};

use crate::fixtures::*;
use crate::harness::pairlane;

const PRIME_CURVES: [&str; 6] =
    ["bls12-381", "bn254", "bn254-nogami", "bn254-beuchat", "bn256-devegili", "bn462"];

fn known(cases: &Value, key: &str) -> Vec<Value> {
    cases.as_array().unwrap().iter().map(|case| case[key].clone()).collect()
}

#[test]
fn each_kind_gives_the_known_answers() {
    for curve in PRIME_CURVES {
        let cases = &vectors(curve)["cases"];
        for (options, key) in [
            ("", "optimal_ate_fast"),
            ("--kind optimal-ate --exact", "optimal_ate"),
            ("--kind ate", "ate"),
            ("--kind r-ate", "r_ate"),
            ("--kind tate --exact", "tate"),
            ("--kind weil", "weil"),
        ] {
            // With more threads than pairs, each loop is split.
            for threads in [1, 5].into_iter().filter(|_| (curve, key) != ("bls12-381", "r_ate")) {
                let options = format!("{curve} {options} --threads {threads}");
                assert_eq!(pairings(&options, cases.to_string()), known(cases, key), "{options}");
            }
        }
    }
}

#[test]
fn eta_t_is_the_default_on_the_binary_curve_and_comes_with_a_warning() {
    let cases = &vectors("ss1223")["cases"];
    for options in ["--threads 1", "--kind eta-t --threads 5"] {
        let outcome = pairlane(&format!("pair --json --curve ss1223 {options} -")).feed(cases.to_string());
        assert_eq!((outcome.status, json_lines(&outcome.stdout)), (Some(0), known(cases, "eta_t")));
        assert!(outcome.stderr.starts_with("warning: ss1223 is broken"), "{}", outcome.stderr);
    }
}

#[test]
fn a_kind_that_a_curve_lacks_is_refused() {
    for (curve, kind, offered) in
        [("bls12-381", "r-ate", "tate"), ("bn462", "eta-t", "r-ate"), ("ss1223", "tate", "eta-t")]
    {
        let outcome = pairlane(&format!("pair --curve {curve} --kind {kind} -")).feed("[]");
        outcome.assert_refused(&[&format!("--kind {kind} is not defined on {curve}"), offered]);
    }
    pairlane("plan --curve ss1223").run().assert_refused(&["optimal ate", "study"]);
}

#[test]
fn products_are_checked() {
    for curve in &PRIME_CURVES[2..] {
        let (p, q) = generators(curve);
        assert!(
            check(curve, entry(&p, &q) + &entry(&Value::Null, &q) + &entry(&negated(curve, &p), &q))
                .verdict()
        );
        assert!(!check(curve, entry(&p, &q) + &entry(&p, &q)).verdict());
    }
    let g = &vectors("ss1223")["G"];
    let opposite = json!([g[0], format!("{:#x}", integer(&g[1]) ^ num_bigint::BigUint::from(1u8))]);
    for (second, verdict) in [(&opposite, "true\n"), (g, "false\n")] {
        assert_eq!(check("ss1223", entry(g, g) + &entry(second, g)).stdout, verdict);
    }
}

#[test]
fn bad_points_are_refused() {
    let ((p, q), g) = (generators("bn254-beuchat"), &vectors("ss1223")["G"]);
    check("bn254-nogami", entry(&p, &q)).assert_refused(&["not on the curve", "try --curve bn254-"]);
    check("bn462", entry(&json!("00"), &q)).assert_refused(&["no format of bytes", "[x, y]"]);
    check("bn462 --encoding evm", "[]").assert_refused(&["not defined on bn462"]);
    check("ss1223", entry(g, &json!([1, 0]))).assert_refused(&["Q", "not in the subgroup"]);
    check("ss1223", entry(&json!([0, 0]), g)).assert_refused(&["P", "not in the subgroup"]);
}
