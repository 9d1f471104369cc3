//! The two curves of the engine.

use pairlane::{DecodeError, Team};
use pairlane_core::parallel::Costs;

use super::{Curve, CurveName, Form, Format, Kind, Pair, Point};

/// A curve with a precompile.
pub trait EvmCurve: Curve {
    /// The length of a point of G1 there. One of G2 is twice as long.
    const G1_BYTES: usize;

    /// Whether the product of the pairings is 1, or the first error among `pairs`. Takes constant memory.
    fn product_is_one<E>(pairs: impl Iterator<Item = Result<Pair<Self>, E>>) -> Result<bool, E>;
}

macro_rules! evm_curve {
    ($type:ident, $module:ident, number_bytes: $bytes:literal, evm_bytes: $evm:literal, native: $($encoding:ident),+) => {
        prime_curve!($type = CurveName::$type, pairlane::$module, number_bytes: $bytes, formats: [
            $(($encoding, Compressed, $bytes), ($encoding, Uncompressed, 2 * $bytes),)+ (Evm, Evm, $evm)
        ]);

        impl EvmCurve for $type {
            const G1_BYTES: usize = $evm;

            fn product_is_one<E>(pairs: impl Iterator<Item = Result<Pair<Self>, E>>) -> Result<bool, E> {
                let mut failure = None;
                let valid = pairs.map_while(|pair| pair.map_err(|error| failure = Some(error)).ok()).fuse();
                let product = pairlane::$module::multi_miller_loop(valid);
                failure.map_or_else(|| Ok(product.final_exponentiation().is_identity()), Err)
            }
        }
    };
}

evm_curve!(Bls12_381, bls12_381, number_bytes: 48, evm_bytes: 128, native: Zcash, Arkworks);
evm_curve!(Bn254, bn254, number_bytes: 32, evm_bytes: 64, native: Arkworks);
