//! Runs the `console` examples of the manual, and compares what they print.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::harness::{root, scratch};

#[test]
fn each_page_on_a_job_has_examples_that_print_what_it_shows() {
    let folder = scratch("manual");
    std::os::unix::fs::symlink(root().join("examples"), folder.join("examples")).unwrap();
    let program = Path::new(env!("CARGO_BIN_EXE_pairlane")).parent().unwrap();
    let path = format!("{}:{}", program.display(), env::var("PATH").unwrap());
    for page in ["bls", "drand", "evm", "groth16", "kzg"] {
        let text = fs::read_to_string(root().join(format!("docs/{page}.md"))).unwrap();
        let blocks: Vec<_> =
            text.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
        assert!(!blocks.is_empty(), "{page}");
        for block in blocks {
            let (mut script, mut expected) = ("exec 2>&1\n".to_owned(), String::new());
            for line in block.split_inclusive('\n') {
                match line.strip_prefix("$ ") {
                    Some(command) => script += command,
                    None if script.ends_with("\\\n") => script += line,
                    None => expected += line,
                }
            }
            let output = Command::new("sh")
                .args(["-c", &script])
                .env("PATH", &path)
                .current_dir(&folder)
                .output()
                .unwrap();
            assert_eq!(String::from_utf8(output.stdout).unwrap(), expected, "{script}");
        }
    }
}
