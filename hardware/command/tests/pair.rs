//! `cargo xtask fpga pair`, from a file to the known answers.

use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};

fn pair(design: &str, curve: &str, input: &Value) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fpga"));
    command.args(["pair", "--design", design, "--curve", curve, "--json", "-"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A refusal may come before the input is read.
    _ = write!(child.stdin.take().unwrap(), "{input}");
    let output = child.wait_with_output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn both_kinds_of_design_print_the_known_answer_and_their_cycles() {
    let vectors = std::fs::read(xtask::shell::root().join("vectors/bn254-beuchat.json")).unwrap();
    let case = &serde_json::from_slice::<Value>(&vectors).unwrap()["cases"][1];
    let one = json!([&["0x1"][..], &["0x0"; 11]].concat());
    for design in ["dual", "sequencer"] {
        let (status, values, log) =
            pair(design, "bn254-beuchat", &json!([case, {"P": null, "Q": case["Q"]}]));
        assert_eq!((status, values), (Some(0), format!("{}\n{one}\n", case["optimal_ate_fast"])), "{log}");
        assert!(log.contains("pair 2: ") && log.ends_with(" cycles\n"), "{log}");
    }
}

#[test]
fn a_bad_point_or_curve_is_refused() {
    for (curve, cause) in [("bn254", "not on the curve"), ("bn462", "and not bn462")] {
        let (status, values, log) = pair("sequencer", curve, &json!({"P": [1, 3], "Q": null}));
        assert!(status == Some(2) && values.is_empty() && log.contains(cause), "{log}");
    }
}
