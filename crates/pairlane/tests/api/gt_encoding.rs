//! Both formats of GT: what they write, and why they refuse.

use crate::support::model::{Fp12, Model, constant, real, small_factors};
use crate::support::on_every_backend;
use num_bigint::BigUint;
use pairlane::DecodeError::*;

/// The powers of w, in the order of the encodings.
const POWERS: [usize; 6] = [0, 2, 4, 1, 3, 5];

/// (1 + c₀)/c₁ for c₀ + c₁·w.
fn compressed(model: &Model, f: &Fp12) -> Vec<u8> {
    let half = |odd: usize| std::array::from_fn(|i| if i % 2 == 0 { f[i + odd].clone() } else { real(0u8) });
    let mut numerator: Fp12 = half(0);
    numerator[0] = model.add(&numerator[0], &real(1u8));
    model.coefficients(
        &model.product(&numerator, &model.power(&half(1), &(model.p.pow(6) - 2u8))),
        &POWERS[..3],
    )
}

/// Elements of norm 1 over Fp6 that are outside GT: one that is not cyclotomic, then cyclotomic ones of full
/// order, of an order prime to r, and of each small prime order.
fn unitary_outsiders(model: &Model, any: &Fp12) -> Vec<Fp12> {
    let p = &model.p;
    let unitary = model.power(any, &(p.pow(6) - 1u8));
    let cyclotomic = model.power(&unitary, &(p * p + 1u8));
    let mut outsiders = vec![unitary, model.power(&cyclotomic, &model.r)];
    let factors = small_factors(&(p.pow(4) - p * p + 1u8));
    outsiders.extend(factors.iter().map(|(_, rest)| model.power(&cyclotomic, rest)));
    outsiders.push(cyclotomic);
    outsiders
}

for_both_curves!(
    #[test]
    fn elements_round_trip() {
        on_every_backend(|| {
            for f in (-3..=3).map(g) {
                assert_eq!(Gt::from_uncompressed(&f.to_uncompressed()), Ok(f));
                assert_eq!(Gt::from_compressed(&f.to_compressed()), Ok(f));
            }
            assert_eq!(Gt::identity().to_uncompressed()[..], MODEL.coefficients(&constant(1u8), &POWERS));
            assert_eq!(Gt::identity().to_compressed()[..], vec![0; 6 * MODEL.width()]);
        });
    }

    #[test]
    fn other_lengths_are_refused() {
        let (short, long) = (6 * MODEL.width(), 12 * MODEL.width());
        for found in [0, short - 1, short + 1, long - 1, long + 1] {
            assert_eq!(Gt::from_compressed(&vec![0; found]), Err(Length { expected: short, found }));
            assert_eq!(Gt::from_uncompressed(&vec![0; found]), Err(Length { expected: long, found }));
        }
    }

    #[test]
    fn a_coefficient_plus_p_is_refused() {
        let raised = |bytes: &[u8], place: usize| {
            let mut parts: Vec<_> = bytes.chunks(MODEL.width()).map(BigUint::from_bytes_be).collect();
            parts[place] += &MODEL.p;
            parts.iter().flat_map(|part| MODEL.big_endian(part)).collect::<Vec<_>>()
        };
        for f in [g(0), g(1)] {
            for place in 0..12 {
                assert_eq!(Gt::from_uncompressed(&raised(&f.to_uncompressed(), place)), Err(OutOfRange));
                assert_eq!(Gt::from_compressed(&raised(&f.to_compressed(), place / 2)), Err(OutOfRange));
            }
        }
    }

    #[test]
    fn elements_outside_gt_are_refused() {
        let any: Fp12 = std::array::from_fn(|i| [i + 2, i * i].map(BigUint::from));
        let unitary = unitary_outsiders(&MODEL, &any);
        // On BLS12 curves this satisfies f^p = f^z, but is not cyclotomic.
        let cube_roots = (2u8..).map(|n| BigUint::from(n).modpow(&(&MODEL.p / 3u8), &MODEL.p));
        let cube_root = cube_roots.map(constant).find(|root| *root != constant(1u8)).unwrap();
        let others = [constant(0u8), constant(&MODEL.p - 1u8), cube_root, any];
        let short: Vec<_> = unitary.iter().map(|f| compressed(&MODEL, f)).collect();
        on_every_backend(|| {
            for (i, f) in unitary.iter().chain(&others).enumerate() {
                assert_eq!(Gt::from_uncompressed(&MODEL.coefficients(f, &POWERS)), Err(NotInSubgroup), "{i}");
            }
            for (i, bytes) in short.iter().enumerate() {
                assert_eq!(Gt::from_compressed(bytes), Err(NotInSubgroup), "{i}");
            }
        });
    }
);
