//! The two curves of the engine.

use pairlane::{DecodeError, Team};
use pairlane_core::parallel::Costs;

use super::{Curve, CurveName, Form, Format, Kind, Pair, Point};

macro_rules! engine_curve {
    ($type:ident, $module:ident, number_bytes: $bytes:literal, evm_bytes: $evm:literal, native: $($encoding:ident),+) => {
        prime_curve!($type = CurveName::$type, pairlane::$module, number_bytes: $bytes, formats: [
            $(($encoding, Compressed, $bytes), ($encoding, Uncompressed, 2 * $bytes),)+ (Evm, Evm, $evm)
        ]);
    };
}

engine_curve!(Bls12_381, bls12_381, number_bytes: 48, evm_bytes: 128, native: Zcash, Arkworks);
engine_curve!(Bn254, bn254, number_bytes: 32, evm_bytes: 64, native: Arkworks);
