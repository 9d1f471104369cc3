//! Cofactor clearing by the endomorphism, which is far faster than multiplying by the cofactor.
//!
//! BN follows Fuentes-Castañeda, Knapp and Rodríguez-Henríquez, "Faster Hashing to G2". BLS12 follows RFC 9380.

use super::Group;
use crate::params::{CurveParams, Family};

/// A point of the subgroup, from any point of the curve or its twist.
///
/// Each polynomial in ψ goes by Horner's rule, and in place, since eight lanes of G2 take 6 KiB of the stack for each copy.
#[inline(never)]
pub fn clear_cofactor<G: Group>(group: G, x: &G::Element) -> G::Element {
    let (mut sum, mut term) = (*x, *x);
    match (G::Curve::SPEC.family, G::DIMENSION) {
        (Family::Bn, 2) => {}
        // 1 − z
        (Family::Bls12, 2) => {
            group.multiply_by_z(&mut term);
            group.sub(&mut sum, &term);
        }
        // z + 3zψ + zψ² + ψ³
        (Family::Bn, _) => {
            group.multiply_by_z(&mut term);
            for multiple in [1, 3, 1] {
                sum = group.endomorphism(&sum);
                (0..multiple).for_each(|_| group.add(&mut sum, &term));
            }
        }
        // (z² − z − 1) + (z − 1)ψ + 2ψ²
        (Family::Bls12, _) => {
            group.add(&mut sum, x);
            // The term becomes (z − 1)x, and then (z² − z − 1)x.
            for _ in 0..2 {
                group.multiply_by_z(&mut term);
                group.sub(&mut term, x);
                sum = group.endomorphism(&sum);
                group.add(&mut sum, &term);
            }
        }
    }
    sum
}
