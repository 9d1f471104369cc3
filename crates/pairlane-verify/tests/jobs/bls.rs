//! BLS signatures.

use crate::public::{cases, path, read};
use crate::support::{assert_bad, assert_same_verdicts, everywhere, noise, unhex, unhex_all};
use pairlane::Team;
use pairlane::bls12_381::{G1Affine, G2Affine, Scalar};
use pairlane_verify::bls::suite::Suite;
use pairlane_verify::bls::{Deposit, ETHEREUM, PublicKey, Scheme, SecretKey, Variant};
use pairlane_verify::hash::hash_to_curve;
use pairlane_verify::{Error, Result};
use serde_json::Value;

const VARIANTS: [Variant; 3] = [Variant::Basic, Variant::Augmented, Variant::ProofOfPossession];

fn secret(seed: usize) -> SecretKey {
    SecretKey::generate(&noise(seed, 32), b"").unwrap()
}

fn each_public_case(handler: &str, run: impl Fn(&mut Team, &Value) -> Value) {
    let Some(suite) = read(&format!("eth-bls/{handler}.json")) else { return };
    everywhere(|team| {
        cases(&suite)
            .iter()
            .for_each(|case| assert_eq!(run(team, &case["input"]), case["output"], "{}", case["name"]))
    });
}

fn point(bytes: Result<Vec<u8>>) -> Value {
    bytes.map(|bytes| format!("0x{}", hex::encode(bytes))).ok().into()
}

#[test]
fn public_signing_and_aggregating() {
    each_public_case("sign", |_, input| {
        point(
            SecretKey::from_bytes(&unhex(&input["privkey"]))
                .map(|key| ETHEREUM.sign(&key, &unhex(&input["message"]))),
        )
    });
    each_public_case("aggregate", |team, input| point(ETHEREUM.aggregate(team, &unhex_all(input))));
}

#[test]
fn public_verifying() {
    each_public_case("verify", |team, input| {
        let [key, message, signature] = ["pubkey", "message", "signature"].map(|name| unhex(&input[name]));
        ETHEREUM.verify(team, &key, &message, &signature).is_ok().into()
    });
    each_public_case("fast_aggregate_verify", |team, input| {
        let (keys, [message, signature]) =
            (unhex_all(&input["pubkeys"]), ["message", "signature"].map(|name| unhex(&input[name])));
        ETHEREUM.verify_same_message(team, &keys, &message, &signature).is_ok().into()
    });
    each_public_case("aggregate_verify", |team, input| {
        let signed: Vec<_> =
            unhex_all(&input["pubkeys"]).into_iter().zip(unhex_all(&input["messages"])).collect();
        ETHEREUM.verify_aggregate(team, &signed, &unhex(&input["signature"])).is_ok().into()
    });
    each_public_case("batch_verify", |team, input| {
        let [keys, messages, signatures] =
            ["pubkeys", "messages", "signatures"].map(|name| unhex_all(&input[name]));
        let entries: Vec<_> = (0..keys.len()).map(|i| (&keys[i], &messages[i], &signatures[i])).collect();
        ETHEREUM.verify_batch(team, &entries).is_ok().into()
    });
}

#[test]
fn public_deposits() {
    let Some(expected) = read("deposits/expected.json") else { return };
    for (name, file) in expected.as_object().unwrap() {
        let entries: Value =
            serde_json::from_slice(&std::fs::read(path("deposits").unwrap().join(name)).unwrap()).unwrap();
        for (entry, expected) in cases(&entries).iter().zip(cases(&file["entries"])) {
            let deposit = Deposit {
                public_key: unhex(&entry["pubkey"]).try_into().unwrap(),
                withdrawal_credentials: unhex(&entry["withdrawal_credentials"]).try_into().unwrap(),
                amount: entry["amount"].as_u64().unwrap(),
            };
            assert_eq!(
                deposit.signing_root(unhex(&entry["fork_version"]).try_into().unwrap())[..],
                unhex(&expected["signing_root"])
            );
        }
    }
}

/// The first case of EIP-2333, whose master key is this `KeyGen`.
#[test]
fn key_generation_is_the_drafts() {
    let seed = "c55257c360c07c72029aebc1b53c05ed0362ada38ead3e3e9efa3708e53495531f09a6987599d18264c1e1c92f2cf141630c7a3c4ab7c81b2f001698e7463b04";
    let key = SecretKey::generate(&hex::decode(seed).unwrap(), b"").unwrap();
    let expected = "6083874454709270928345386274498605044986640685124978867557563392430687146096";
    assert_eq!(num_bigint::BigUint::from_bytes_be(key.expose_bytes()).to_string(), expected);
    assert_bad(SecretKey::generate(&[1; 31], b""), &["at least 32"]);
}

#[test]
fn a_secret_key_is_in_range_and_hidden() {
    assert_bad(SecretKey::from_bytes(&[0; 32]), &["0 is not a valid key"]);
    assert_bad(SecretKey::from_bytes(&[0xff; 32]), &["not below"]);
    assert_bad(SecretKey::from_bytes(&[1; 31]), &["32 bytes"]);
    assert_eq!(format!("{:#?}", secret(1)), "SecretKey(hidden)");
    assert_ne!(SecretKey::random().unwrap().expose_bytes(), SecretKey::random().unwrap().expose_bytes());
}

macro_rules! for_both_groups {
    ($($item:item)*) => {
        mod keys_in_g1 { use super::*; type Key = G1Affine; type Signature = G2Affine; $($item)* }
        mod keys_in_g2 { use super::*; type Key = G2Affine; type Signature = G1Affine; $($item)* }
    };
}

for_both_groups! {
    const WITH_POSSESSION: Scheme<Key> = Scheme::new(Variant::ProofOfPossession);

    fn signed(scheme: Scheme<Key>, count: usize) -> Vec<(Vec<u8>, Vec<u8>, Vec<u8>)> {
        let entry = |i| (scheme.public_key(&secret(i)).to_bytes(), noise(i, i), scheme.sign(&secret(i), &noise(i, i)));
        (0..count).map(entry).collect()
    }

    fn shifted(signature: &[u8], offset: Signature) -> Vec<u8> {
        Signature::from(Signature::from_compressed(signature).unwrap() + offset).to_compressed().into()
    }

    #[test]
    fn a_signature_holds_only_for_its_variant_key_and_message() {
        let team = &mut Team::new(2).unwrap();
        for scheme in VARIANTS.map(Scheme::<Key>::new) {
            let (key, signature) = (scheme.public_key(&secret(1)), scheme.sign(&secret(1), b"yes"));
            assert_eq!(PublicKey::from_bytes(&key.to_bytes()), Ok(key));
            assert_eq!(scheme.verify(team, &key.to_bytes(), b"yes", &signature), Ok(()));
            assert_eq!(scheme.verify(team, &key, b"no", &signature), Err(Error::False));
            assert_eq!(scheme.verify(team, &scheme.public_key(&secret(2)), b"yes", &signature), Err(Error::False));
            for other in VARIANTS.map(Scheme::<Key>::new) {
                assert_eq!(other.verify(team, &key, b"yes", &signature).is_ok(), other == scheme);
            }
        }
    }

    #[test]
    fn only_the_augmented_variant_signs_the_key_too() {
        let k = Scalar::from_be_bytes(secret(1).expose_bytes()).unwrap();
        for variant in VARIANTS {
            let scheme = Scheme::<Key>::new(variant);
            let prefix = if variant == Variant::Augmented { scheme.public_key(&secret(1)).to_bytes() } else { vec![] };
            let hash: Signature = hash_to_curve(&[&prefix[..], b"message"].concat(), scheme.id().as_bytes());
            assert_eq!(scheme.sign(&secret(1), b"message"), Signature::from(hash * k).to_compressed());
        }
    }

    #[test]
    fn infinity_is_no_key_alone_or_as_a_sum() {
        let (team, key) = (&mut Team::alone(), WITH_POSSESSION.public_key(&secret(1)));
        let (zero, signature) = (Key::identity().to_compressed(), Signature::identity().to_compressed());
        assert_bad(PublicKey::<Key>::from_bytes(&zero), &["infinity"]);
        assert_bad(WITH_POSSESSION.verify(team, &zero, b"", &signature), &["infinity"]);
        assert_bad(WITH_POSSESSION.verify_aggregate(team, &[(zero, b"")], &signature), &["infinity"]);
        let opposite = [key.point(), -key.point()].map(|point| point.to_compressed());
        assert_bad(WITH_POSSESSION.verify_same_message(team, &opposite, b"", &signature), &["sum", "infinity"]);
        assert_bad(WITH_POSSESSION.verify_same_message(team, &opposite[..0], b"", &signature), &["no keys"]);
        assert_eq!(WITH_POSSESSION.verify(team, &key, b"", &signature), Err(Error::False));
    }

    #[test]
    fn aggregates_hold_only_whole() {
        let team = &mut Team::new(2).unwrap();
        for scheme in VARIANTS.map(Scheme::<Key>::new) {
            let (pairs, signatures): (Vec<_>, Vec<_>) = signed(scheme, 27).into_iter().map(|(key, message, signature)| ((key, message), signature)).unzip();
            let all = scheme.aggregate(team, &signatures).unwrap();
            assert_eq!(scheme.verify_aggregate(team, &pairs, &all), Ok(()));
            assert_eq!(scheme.verify_aggregate(team, &pairs[1..], &all), Err(Error::False));
            assert_bad(scheme.verify_aggregate(team, &pairs[..0], &all), &["no keys"]);
        }
    }

    #[test]
    fn each_variant_has_its_own_defence_for_one_message() {
        let team = &mut Team::alone();
        for variant in VARIANTS {
            let scheme = Scheme::<Key>::new(variant);
            let keys = [1, 2].map(|i| scheme.public_key(&secret(i)));
            let both = scheme.aggregate(team, &[1, 2].map(|i| scheme.sign(&secret(i), b"same"))).unwrap();
            assert_eq!(scheme.verify_aggregate(team, &keys.map(|key| (key, b"same")), &both).is_ok(), variant != Variant::Basic);
            assert_eq!(scheme.verify_same_message(team, &keys, b"same", &both).is_ok(), variant == Variant::ProofOfPossession);
            let entries = [1, 2].map(|i| (keys[i - 1], b"same", scheme.sign(&secret(i), b"same")));
            assert_eq!(scheme.verify_batch(team, &entries), Ok(()));
            assert_eq!(scheme.prove_possession(&secret(1)).is_ok(), variant == Variant::ProofOfPossession);
        }
    }

    #[test]
    fn a_proof_of_possession_is_no_signature() {
        let (scheme, team) = (WITH_POSSESSION, &mut Team::alone());
        let (key, proof) = (scheme.public_key(&secret(1)), scheme.prove_possession(&secret(1)).unwrap());
        assert_eq!(scheme.verify_possession(team, &key, &proof), Ok(()));
        assert_eq!(scheme.verify_possession(team, &scheme.public_key(&secret(2)), &proof), Err(Error::False));
        assert_eq!(scheme.verify_possession(team, &key, &scheme.sign(&secret(1), &key.to_bytes())), Err(Error::False));
    }

    #[test]
    fn a_batch_names_what_single_checks_refuse() {
        let scheme = Scheme::<Key>::new(Variant::Augmented);
        let good = signed(scheme, 21);
        let mut bad = good.clone();
        // The first two errors cancel in a sum without weights.
        bad[0].2 = shifted(&good[0].2, Signature::generator());
        bad[1].2 = shifted(&good[1].2, -Signature::generator());
        bad[7].1.push(0);
        bad[8].0 = Key::identity().to_compressed().into();
        bad[9].2.pop();
        bad[12].2[20] ^= 1;
        bad[13].0[20] ^= 1;
        bad[20].2 = Signature::identity().to_compressed().into();
        everywhere(|team| {
            assert_eq!(scheme.verify_batch(team, &good), Ok(()));
            for entries in [&bad[..], &bad[..2], &bad[8..10], &bad[20..]] {
                let batch = scheme.verify_batch(team, entries);
                assert!(batch.is_err());
                assert_same_verdicts(batch, entries.iter().map(|(key, message, signature)| scheme.verify(team, key, message, signature)));
            }
        });
        assert_bad(scheme.verify_batch(&mut Team::alone(), &good[..0]), &["no entries"]);
    }

    #[test]
    fn indices_count_across_blocks() {
        let mut entries = vec![signed(WITH_POSSESSION, 1).remove(0); 260];
        [129, 259].into_iter().for_each(|i| entries[i].1.push(1));
        let found = WITH_POSSESSION.verify_batch(&mut Team::new(2).unwrap(), &entries);
        assert_eq!(found, Err(Error::Entries(vec![(129, Error::False), (259, Error::False)])));
        assert_eq!(found.unwrap_err().to_string(), "2 of the entries did not pass; at index 129: the check is false");
    }
}

/// Pairings cannot see a part of order 3, and a random weight removes it one time in three.
#[test]
fn a_batch_refuses_a_key_with_a_small_component() {
    let key = ETHEREUM.public_key(&secret(1));
    let order_three = G1Affine::from_compressed_unchecked(&[&[0x80][..], &[0; 47]].concat()).unwrap();
    let mut entries = vec![(key.to_bytes(), b"", ETHEREUM.sign(&secret(1), b"")); 9];
    entries[4].0 = G1Affine::from(key.point() + order_three).to_compressed().into();
    let Err(Error::Entries(mut failures)) = ETHEREUM.verify_batch(&mut Team::alone(), &entries) else {
        panic!()
    };
    assert_eq!((failures.len(), failures[0].0), (1, 4));
    assert_bad::<()>(Err(failures.remove(0).1), &["subgroup"]);
}

#[test]
fn each_name_of_a_suite_finds_the_scheme_with_its_tag() {
    for suite in Suite::ALL {
        for name in suite.names {
            let found = Suite::named(&name.to_uppercase()).unwrap();
            assert_eq!(
                pairlane_verify::with_scheme!(found, |scheme| scheme.id()),
                *suite.names.last().unwrap()
            );
        }
    }
    assert_bad(Suite::named("rsa"), &["unknown", "min-sig-aug"]);
}
