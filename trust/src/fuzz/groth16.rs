//! The readers of Groth16. An input is a key, a proof, and public inputs if they are apart.
//!
//! No peer reads all of these formats. So the judges are the same files as UTF-16, a batch, and arkworks where the
//! files are plainly those of snarkjs on BN254.

use super::{SEPARATOR, Target, as_utf16, parts};
use crate::example;
use ark_bn254::{Bn254, Fq, Fq2, Fr, G1Affine, G1Projective, G2Affine};
use ark_ec::pairing::Pairing;
use ark_ff::Zero;
use fastrand::Rng;
use num_bigint::BigUint;
use pairlane::Team;
use pairlane_verify::groth16::Verifier;
use pairlane_verify::{Error, Result};
use serde_json::Value;
use std::fs;
use std::path::Path;

pub const TARGET: Target = Target { name: "groth16", cases: 1, check, seeds };

fn verify(team: &mut Team, [key, proof, inputs]: [&[u8]; 3]) -> Result<()> {
    let (verifier, inputs) = (Verifier::read(key)?, Some(inputs).filter(|file| !file.is_empty()));
    let single = verifier.verify(team, proof, inputs);
    let expected = single.clone().map_err(|error| Error::Entries(vec![(0, error.clone()), (1, error)]));
    assert_eq!(verifier.verify_batch(team, &[(proof, inputs); 2]), expected);
    single
}

fn check(team: &mut Team, _: u8, input: &[u8]) {
    let files = parts(input);
    let found = verify(team, files);
    let converted = files.map(|file| as_utf16(file).unwrap_or_else(|| file.into()));
    assert_eq!(verify(team, converted.each_ref().map(Vec::as_slice)), found);
    if let (Ok(()) | Err(Error::False), Some(holds)) = (&found, equation_of_snarkjs(files)) {
        assert_eq!(found.is_ok(), holds);
    }
}

fn equation_of_snarkjs(files: [&[u8]; 3]) -> Option<bool> {
    let [key, proof, inputs] = files.map(|file| serde_json::from_slice::<Value>(file).unwrap_or_default());
    let number = |value: &Value| value.as_str()?.parse::<BigUint>().ok();
    let fp = |value: &Value| number(value).map(Fq::from);
    let fp2 = |value: &Value| Some(Fq2::new(fp(&value[0])?, fp(&value[1])?));
    let g1 = |p: &Value| Some(G1Affine::new_unchecked(fp(&p[0])?, fp(&p[1])?)).filter(|_| p[2] == "1");
    let g2 = |q: &Value| Some(G2Affine::new_unchecked(fp2(&q[0])?, fp2(&q[1])?)).filter(|_| q[2][0] == "1");

    let (constant, points) = key["IC"].as_array().filter(|_| key["curve"] == "bn128")?.split_first()?;
    let terms = points.iter().zip(inputs.as_array()?).map(|(p, k)| Some(g1(p)? * Fr::from(number(k)?)));
    let sum = terms.sum::<Option<G1Projective>>()? + g1(constant)?;
    let firsts = [-g1(&proof["pi_a"])?, g1(&key["vk_alpha_1"])?, sum.into(), g1(&proof["pi_c"])?];
    let seconds =
        [g2(&proof["pi_b"])?, g2(&key["vk_beta_2"])?, g2(&key["vk_gamma_2"])?, g2(&key["vk_delta_2"])?];
    Some(Bn254::multi_pairing(firsts, seconds).is_zero())
}

/// The example, and the public test files where that folder is present.
fn seeds(_: u8, _: &mut Rng) -> Vec<Vec<u8>> {
    let own = ["verification_key", "proof", "public"].map(|name| example(&format!("groth16/{name}.json")));
    assert_eq!(equation_of_snarkjs(own.each_ref().map(Vec::as_slice)), Some(true));
    let inside =
        |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut folders = Vec::from_iter(inside(&super::public_files("groth16")).flat_map(|kind| inside(&kind)));
    folders.sort();
    let public = folders.iter().map(|folder| {
        let first_of = |names: &[&str]| names.iter().find_map(|name| fs::read(folder.join(name)).ok());
        let key = first_of(&["verification_key.json", "vk.bin", "bundle.json"]);
        let proof = first_of(&["proof.json", "proof.bin", "bundle.json"]);
        [key, proof, first_of(&["public.json", "public.bin"])].map(Option::unwrap_or_default)
    });
    public.chain([own]).map(|files| files.join(SEPARATOR)).collect()
}
