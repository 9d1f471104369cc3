//! BLS signatures in all six suites against blst, singly and in a batch. An input is a key, a message and a signature.

use super::{SEPARATOR, Target, parts};
use blst::BLST_ERROR::BLST_SUCCESS;
use fastrand::Rng;
use pairlane::Team;
use pairlane_verify::bls::suite::Suite;
use pairlane_verify::bls::{SecretKey, Variant};
use pairlane_verify::{Error, with_scheme};

pub const TARGET: Target = Target { name: "signatures", cases: 6, check, seeds };

pub fn blst_accepts(suite: Suite, [key, message, signature]: [&[u8]; 3]) -> bool {
    let tag = suite.names.last().expect("the last name is the tag").as_bytes();
    let prefix = if suite.variant == Variant::Augmented { key } else { &[] };
    macro_rules! verify {
        ($module:ident) => {{
            let points = blst::$module::PublicKey::uncompress(key)
                .ok()
                .zip(blst::$module::Signature::uncompress(signature).ok());
            points.is_some_and(|(key, point)| {
                point.verify(true, message, tag, prefix, &key, true) == BLST_SUCCESS
            })
        }};
    }
    if suite.has_keys_in_g1 { verify!(min_pk) } else { verify!(min_sig) }
}

fn signed(suite: Suite, message: &[u8]) -> [Vec<u8>; 3] {
    let secret = SecretKey::generate(&[7; 32], b"").expect("the material is long enough");
    with_scheme!(suite, |scheme| [
        scheme.public_key(&secret).to_bytes(),
        message.into(),
        scheme.sign(&secret, message)
    ])
}

fn check(team: &mut Team, case: u8, input: &[u8]) {
    let (suite, entry @ [key, message, signature]) = (Suite::ALL[usize::from(case)], parts(input));
    let single = with_scheme!(suite, |scheme| scheme.verify(team, key, message, signature));
    assert_eq!(single.is_ok(), blst_accepts(suite, entry));

    let good = signed(suite, b"good");
    let entries = [good.each_ref().map(Vec::as_slice), entry].map(<(_, _, _)>::from);
    let batch = with_scheme!(suite, |scheme| scheme.verify_batch(team, &entries));
    assert_eq!(batch, single.map_err(|error| Error::Entries(vec![(1, error)])));
}

fn seeds(case: u8, _: &mut Rng) -> Vec<Vec<u8>> {
    let good = signed(Suite::ALL[usize::from(case)], b"message");
    let infinity = |point: &Vec<u8>| [&[0xc0][..], &vec![0; point.len() - 1]].concat();
    let at_infinity = [infinity(&good[0]), Vec::new(), infinity(&good[2])];
    vec![good.join(SEPARATOR), at_infinity.join(SEPARATOR)]
}
