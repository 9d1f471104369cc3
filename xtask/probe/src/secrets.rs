//! The operations that promise constant time, on values that depend on one byte.

use core::hint::black_box;

/// The byte 0 gives the scalar 0, and points at infinity.
pub fn run(byte: u8) {
    macro_rules! operations {
        ($module:ident) => {{
            use pairlane::$module::*;
            let k = Scalar::from_be_bytes_mod_order(&black_box([byte; 48]));
            let (p, q) =
                (G1Affine::from(G1Affine::generator() * k), G2Affine::from(G2Affine::generator() * (k * k)));
            let value = pairing(&p, &q) * (k + Scalar::ONE);
            black_box((p.to_compressed(), q.to_compressed(), value.to_uncompressed()));
        }};
    }
    operations!(bls12_381);
    operations!(bn254);
}
