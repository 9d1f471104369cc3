//! Hashing to the curves.

use crate::public::{cases, read};
use crate::support::{assert_bad, everywhere, unhex};
use pairlane::{bls12_381, bn254};
use pairlane_verify::hash::{encode_to_curve, expand_message, hash_to_curve, hash_to_scalar};
use serde_json::Value;

fn coordinates(point: &Value, width: usize) -> String {
    let numbers = ["x", "y"].into_iter().flat_map(|name| point[name].as_str().unwrap().split(','));
    numbers.map(|number| format!("{:0>1$}", &number[2..], 2 * width)).collect()
}

macro_rules! suites {
    ($($test:ident: $point:ty, $suite:literal, $width:literal;)+) => {$(
        #[test]
        fn $test() {
            for (kind, function) in [("RO", hash_to_curve::<$point> as fn(&[u8], &[u8]) -> $point), ("NU", encode_to_curve)] {
                let Some(suite) = read(&format!("hash-to-curve/{}_{kind}_.json", $suite)) else { return };
                everywhere(|_| {
                    for case in cases(&suite["vectors"]) {
                        let [message, tag] = [&case["msg"], &suite["dst"]].map(|text| text.as_str().unwrap().as_bytes());
                        assert_eq!(hex::encode(function(message, tag).to_coordinates()), coordinates(&case["P"], $width));
                    }
                });
            }
        }
    )+};
}

suites! {
    public_bls12_381_g1: bls12_381::G1Affine, "BLS12381G1_XMD_SHA-256_SSWU", 48;
    public_bls12_381_g2: bls12_381::G2Affine, "BLS12381G2_XMD_SHA-256_SSWU", 48;
    public_bn254_g1: bn254::G1Affine, "BN254G1_XMD_SHA-256_SVDW", 32;
    public_bn254_g2: bn254::G2Affine, "BN254G2_XMD_SHA-256_SVDW", 32;
}

#[test]
fn public_ethereum_cases() {
    let Some(suite) = read("eth-bls/hash_to_G2.json") else { return };
    for case in cases(&suite) {
        let tag = b"QUUX-V01-CS02-with-BLS12381G2_XMD:SHA-256_SSWU_RO_";
        let point: bls12_381::G2Affine =
            hash_to_curve(case["input"]["msg"].as_str().unwrap().as_bytes(), tag);
        assert_eq!(hex::encode(point.to_coordinates()), coordinates(&case["output"], 48));
    }
}

#[test]
fn public_expansions_with_short_and_long_tags() {
    for length in [38, 256] {
        let Some(suite) = read(&format!("hash-to-curve/expand_message_xmd_SHA256_{length}.json")) else {
            return;
        };
        for case in cases(&suite["tests"]) {
            let ([message, tag], expected) = (
                [&case["msg"], &suite["DST"]].map(|text| text.as_str().unwrap()),
                unhex(&case["uniform_bytes"]),
            );
            assert_eq!(expand_message(message.as_bytes(), tag.as_bytes(), expected.len()), Ok(expected));
        }
    }
}

#[test]
fn an_expansion_has_at_most_255_blocks() {
    assert_eq!(expand_message(b"", b"tag", 8160).unwrap().len(), 8160);
    assert_bad(expand_message(b"", b"tag", 8161), &["8160"]);
}

#[test]
fn a_scalar_is_48_expanded_bytes_modulo_r() {
    let expected = bn254::Scalar::from_be_bytes_mod_order(&expand_message(b"message", b"tag", 48).unwrap());
    assert_eq!(hash_to_scalar::<bn254::G1Affine>(b"message", b"tag"), expected);
}

#[test]
fn every_hash_is_in_its_group() {
    macro_rules! check {
        ($($point:ty),+) => {$(
            for message in 0..16 {
                let point = hash_to_curve::<$point>(&[message], b"tag");
                assert!(!point.is_identity() && <$point>::from_compressed(&point.to_compressed()) == Ok(point));
            }
        )+};
    }
    check!(bls12_381::G1Affine, bls12_381::G2Affine, bn254::G1Affine, bn254::G2Affine);
}
