//! Other projects' data, if it is present.

use crate::support::bls12_381::{G1_FORMATS, G2_FORMATS, MODEL};
use crate::support::public::read;
use crate::support::{on_every_backend, unhex};
use pairlane::{DecodeError, bls12_381, bn254};
use serde_json::{Value, json};

#[test]
fn the_cfrg_draft_has_the_same_value_and_encodings() {
    let Some(draft) = read("cfrg-draft/pairing_friendly_curves.json") else { return };
    let draft = &draft["BLS12_381"];
    let coordinates = |key: &str| MODEL.bytes(&json!([draft[key]["x"], draft[key]["y"]]));
    on_every_backend(|| {
        let p = bls12_381::G1Affine::from_compressed(&unhex(&draft["P_compressed"])).unwrap();
        let q = bls12_381::G2Affine::from_compressed(&unhex(&draft["Q_compressed"])).unwrap();
        assert_eq!(p.to_coordinates()[..], coordinates("P"));
        assert_eq!(q.to_coordinates()[..], coordinates("Q"));
        assert_eq!(p.to_compressed()[..], unhex(&draft["P_compressed"]));
        assert_eq!(q.to_compressed()[..], unhex(&draft["Q_compressed"]));
        assert_eq!(bls12_381::pairing_exact(&p, &q).to_uncompressed()[..], MODEL.bytes(&draft["e"]));
    });
}

#[test]
fn ethereums_deserialization_cases_get_their_verdicts() {
    for (group, key, [format, ..]) in [("G1", "pubkey", G1_FORMATS), ("G2", "signature", G2_FORMATS)] {
        let Some(cases) = read(&format!("eth-bls/deserialization_{group}.json")) else { return };
        let cases = cases.as_array().unwrap();
        assert!(cases.len() > 10);
        on_every_backend(|| {
            for case in cases {
                let (name, bytes) = (case["name"].as_str().unwrap(), unhex(&case["input"][key]));
                let recoded = (format.decode)(&bytes).map(|point| (format.encode)(&point));
                assert_eq!(recoded.as_ref().ok(), (case["output"] == true).then_some(&bytes), "{name}");
                if name.contains("not_in_G") {
                    assert_eq!(recoded, Err(DecodeError::NotInSubgroup), "{name}");
                }
            }
        });
    }
}

#[test]
fn a_groth16_proof_in_arkworks_bytes_verifies() {
    use bn254::{G1Affine, G2Affine, Scalar, pairing_check};
    let Some(bundle) = read("groth16/arkworks/zkverifyjs-bn254/bundle.json") else { return };
    let (key, proof) = (&bundle["vk"], &bundle["proof"]["proof"]);
    let g1 = |text: &Value| G1Affine::from_uncompressed(&unhex(text)).unwrap();
    let g2 = |text: &Value| G2Affine::from_uncompressed(&unhex(text)).unwrap();
    on_every_backend(|| {
        for text in [&proof["a"], &proof["c"], &key["alpha_g1"]] {
            assert_eq!(g1(text).to_uncompressed()[..], unhex(text));
        }
        for text in [&proof["b"], &key["beta_g2"], &key["gamma_g2"], &key["delta_g2"]] {
            assert_eq!(g2(text).to_uncompressed()[..], unhex(text));
        }
        let [x, y] = [0, 1].map(|i| Scalar::from_le_bytes(&unhex(&bundle["publicSignals"][i])).unwrap());
        let bases = [0, 1, 2].map(|i| g1(&key["gamma_abc_g1"][i]));
        let verifies = |x: Scalar, y: Scalar| {
            pairing_check(&[
                (-g1(&proof["a"]), g2(&proof["b"])),
                (g1(&key["alpha_g1"]), g2(&key["beta_g2"])),
                ((bases[0] + bases[1] * x + bases[2] * y).into(), g2(&key["gamma_g2"])),
                (g1(&proof["c"]), g2(&key["delta_g2"])),
            ])
        };
        assert!(verifies(x, y));
        assert!(!verifies(y, x));
    });
}
