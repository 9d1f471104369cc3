//! BN254, with arkworks as the peer.

#[path = "each/mod.rs"]
pub mod each;

use ark_bn254 as ark;
use ark_ec::pairing::Pairing;
use pairlane::bn254 as ours;
pub use pairlane_core::curve::Bn254 as Core;

/// The bytes of the product of the pairings, for finite points.
fn peer_product(pairs: &[(ark::G1Affine, ark::G2Affine)]) -> Vec<u8> {
    let (ps, qs): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
    each::big_endian(&ark::Bn254::multi_pairing(ps, qs).0)
}
