//! The real instructions, on sums at the limits that the rules allow, against exact integers.

use super::form::Range;
use super::rules::{Float, Rules};
use pairlane_core::curve::{Bls12_381, Bn254, Curve};
use pairlane_core::rns::{self, Basis, Format, Geometry, Lanes, Moduli, Vector, integer};

/// A vector with `value` in every lane.
fn vector<B: Basis>(value: i128) -> Vector<B> {
    let bits = if let Format::Float = B::Lanes::FORMAT { (value as f64).to_bits() } else { value as u64 };
    // SAFETY: a vector is at most eight words, and any bits are valid.
    unsafe { std::mem::transmute_copy(&[bits; 8]) }
}

/// What a reduction modulo the prime divides by.
fn divisor<B: Basis>() -> i128 {
    if let Format::Float = B::Lanes::FORMAT { 1 } else { 1 << integer::WORD }
}

/// A number that is a little nearer to zero than `limit`.
fn near(state: &mut u64, limit: i128) -> i128 {
    *state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
    limit - limit.signum() * i128::from(*state >> 34 >> (*state >> 20 & 31))
}

/// Sums `terms` products whose first factors are `growth` times a stored value. All products have one sign, so that
/// nothing cancels.
fn check<B: Basis, R: Rules>(lanes: B::Lanes, terms: usize, growth: i128) {
    let (bits, stored) = (B::GEOMETRY.bits, R::stored(B::GEOMETRY.bits));
    let mut state = 1;
    let mut near = |limit| near(&mut state, limit);
    for round in 0..4000 {
        let (sign, limit) = ([1, -1][round % 2], [stored.max, stored.max, stored.min][round % 3]);
        let factors: Vec<_> = (0..terms).map(|_| (sign * growth * near(stored.max), near(limit))).collect();
        let constants = &B::tables().slices[round / 6 % B::GEOMETRY.vectors].moduli;
        let m = Moduli { constants, bits, direct_factor: 1 };
        let multiple = [1, -12][round / 64 % 2];
        let mut pairs = factors.iter().map(|&(a, b)| (lanes.lifted(m, vector::<B>(a)), vector::<B>(b)));
        let first = pairs.next().map(|(a, b)| lanes.product(m, a, b)).unwrap();
        let sum = pairs.fold(first, |sum, (a, b)| lanes.plus(m, sum, a, b));
        let digits = lanes.digit(m, lanes.lifted_sum(m, lanes.scale_sum(m, sum, multiple)));

        let exact: i128 = factors.iter().map(|(a, b)| a * b).sum();
        for lane in 0..B::Lanes::WIDTH {
            let [prime, digit] =
                [m.constants[0], digits].map(|vector| i128::from(lanes.extract(&[vector], lane)));
            assert!(R::digits(bits).contains(Range::exactly(digit)));
            assert!(
                prime == 0 || (digit * divisor::<B>() - i128::from(multiple) * exact) % prime == 0,
                "{factors:?} modulo {prime}"
            );
        }
    }
}

/// Runs the rows of each table on the largest digits or on zeros, and negates the residues.
fn check_rows<B: Basis, R: Rules>(lanes: B::Lanes) {
    let (Geometry { bits, count, vectors, .. }, mut state) = (B::GEOMETRY, 1);
    let value = |vector, lane| i128::from(lanes.extract(&[vector], lane));
    for round in 0..4000 {
        let slice = &B::tables().slices[round % vectors];
        let range = if round % vectors < vectors / 2 { R::stored(bits) } else { R::digits(bits) };
        let limit = [range.max, range.min, range.max / 2][round / vectors % 3];
        let digits: Vec<_> = (0..count).map(|_| near(&mut state, limit)).collect();
        let m = Moduli { constants: &slice.moduli, bits, direct_factor: 1 };
        let first = lanes.row_product(m, vector::<B>(limit), slice.last_row);
        let sum = digits
            .iter()
            .zip(slice.rows)
            .fold(first, |sum, (&digit, row)| lanes.plus_row(sum, vector::<B>(digit), row));
        let residues = lanes.residue(m, sum);

        for lane in 0..B::Lanes::WIDTH {
            let rows: i128 = digits.iter().zip(slice.rows).map(|(digit, row)| digit * value(row, lane)).sum();
            let exact = rows + limit * value(slice.last_row, lane);
            let [prime, residue, opposite] =
                [m.constants[0], residues, lanes.opposite(m, residues)].map(|vector| value(vector, lane));
            assert!([residue, opposite].iter().all(|&x| R::stored(bits).contains(Range::exactly(x))));
            if prime == 0 {
                assert_eq!(residue, 0, "padding would change the wrap count");
            } else {
                assert_eq!([residue * divisor::<B>() - exact, residue + opposite].map(|x| x % prime), [0, 0]);
            }
        }
    }
}

fn check_doubles<Bls: Basis, Bn: Basis<Lanes = Bls::Lanes>>(lanes: Bls::Lanes) {
    check::<Bls, Float>(lanes, 1, 31);
    check::<Bls, Float>(lanes, 14, 2);
    check::<Bn, Float>(lanes, 1, 510);
    check::<Bn, Float>(lanes, 250, 2);
    check_rows::<Bls, Float>(lanes);
    check_rows::<Bn, Float>(lanes);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn avx2_follows_the_rules() {
    let Some(lanes) = rns::Avx2::detect() else { return eprintln!("skipped: this CPU has no AVX2") };
    check_doubles::<<Bls12_381 as Curve>::Avx2, <Bn254 as Curve>::Avx2>(lanes);
}

#[test]
#[cfg(target_arch = "aarch64")]
fn neon_follows_the_rules() {
    check_doubles::<<Bls12_381 as Curve>::V128, <Bn254 as Curve>::V128>(rns::V128::LANES);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn ifma_follows_the_rules() {
    let Some(lanes) = rns::Ifma::detect() else {
        return eprintln!("skipped: this CPU has no AVX-512 IFMA");
    };
    check::<<Bls12_381 as Curve>::Ifma, super::rules::Integer>(lanes, 250, 3);
    check::<<Bn254 as Curve>::Ifma, super::rules::Integer>(lanes, 250, 60);
    check_rows::<<Bls12_381 as Curve>::Ifma, super::rules::Integer>(lanes);
    check_rows::<<Bn254 as Curve>::Ifma, super::rules::Integer>(lanes);
}
