//! BLS12-381, with blst as the peer for pairings, and arkworks for the rest.

#[path = "each/mod.rs"]
pub mod each;

use ark_bls12_381 as ark;
use ark_serialize::Compress;
use blst::min_pk::{PublicKey, Signature};
use blst::{blst_fp12, blst_p1_affine, blst_p2_affine};
use pairlane::bls12_381 as ours;
pub use pairlane_core::curve::Bls12_381 as Core;

/// The bytes of the product of the pairings, for finite points.
fn peer_product(pairs: &[(ark::G1Affine, ark::G2Affine)]) -> Vec<u8> {
    if pairs.is_empty() {
        return each::big_endian(&<ark::Fq12 as ark_ff::Field>::ONE);
    }
    let converted = |(p, q): &(_, _)| -> (blst_p1_affine, blst_p2_affine) {
        let p = PublicKey::deserialize(&each::serialized(p, Compress::No)).expect("P is on the curve");
        let q = Signature::deserialize(&each::serialized(q, Compress::No)).expect("Q is on the twist");
        (p.into(), q.into())
    };
    let (ps, qs): (Vec<_>, Vec<_>) = pairs.iter().map(converted).unzip();
    // blst writes the coefficients by powers of w.
    let bytes = blst_fp12::miller_loop_n(&qs, &ps).final_exp().to_bendian();
    [0, 2, 4, 1, 3, 5].map(|power| &bytes[96 * power..][..96]).concat()
}
