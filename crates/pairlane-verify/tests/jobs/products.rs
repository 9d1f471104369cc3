//! Multi-scalar products against single multiplications.

use crate::support::{everywhere, noise};
use pairlane_verify::multi_scalar_product;

macro_rules! tests {
    ($($name:ident: $module:ident::$point:ident,)+) => {$(
        mod $name {
            use super::*;
            use pairlane::$module::{Scalar, $point as Point};

            fn multiple(k: Scalar) -> Point {
                (Point::generator() * k).into()
            }

            /// Each term is the logarithm of a point, and its scalar.
            fn check(team: &mut pairlane::Team, terms: &[(i64, Scalar)]) {
                let signed = |x: i64| if x < 0 { -Scalar::from(x.unsigned_abs()) } else { Scalar::from(x as u64) };
                let points: Vec<_> = (-3..=3).map(|x| multiple(signed(x))).collect();
                let expected = multiple(terms.iter().map(|&(x, k)| signed(x) * k).sum());
                let terms: Vec<_> = terms.iter().map(|&(x, k)| (points[(x + 3) as usize], k)).collect();
                assert_eq!(multi_scalar_product(team, &terms), expected, "{} terms", terms.len());
            }

            /// The points repeat, cancel and are at infinity, so buckets meet every special case.
            #[test]
            fn of_many_lengths_and_sizes_of_scalar() {
                everywhere(|team| {
                    for (count, bytes) in [(0, 32), (1, 32), (2, 40), (3, 8), (17, 32), (40, 1), (70, 8), (150, 32)] {
                        let term = |i| (i as i64 % 7 - 3, Scalar::from_be_bytes_mod_order(&noise(i, bytes)));
                        check(team, &(0..count).map(term).collect::<Vec<_>>());
                    }
                });
            }

            /// These are where a scalar starts to be split, and where its digits carry.
            #[test]
            fn of_powers_of_two_and_their_neighbours() {
                let (mut power, team) = (Scalar::ONE, &mut pairlane::Team::alone());
                for exponent in 0..255 {
                    if exponent % 64 < 6 || exponent % 64 > 61 {
                        for k in [power - Scalar::ONE, power, -power] {
                            check(team, &[(2, k)]);
                            check(team, &[(1, k); 48]);
                        }
                    }
                    power += power;
                }
            }

            #[test]
            fn that_cancel_or_come_in_pieces() {
                let (k, team) = (-Scalar::from(5), &mut pairlane::Team::new(2).unwrap());
                check(team, &[(1, k), (-1, k)]);
                check(team, &vec![(3, Scalar::from(3)); 17_000]);
            }
        }
    )+};
}

tests! {
    bls12_381_g1: bls12_381::G1Affine,
    bls12_381_g2: bls12_381::G2Affine,
    bn254_g1: bn254::G1Affine,
    bn254_g2: bn254::G2Affine,
}
