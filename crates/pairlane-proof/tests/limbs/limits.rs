//! The worst case of each kernel, in exact integers, against the limits of each geometry.

use num_bigint::BigInt;
use pairlane_core::curve::{Bls12_381, Bn254, CurveParams};
use pairlane_core::field::Modulus;
use pairlane_core::limb_lanes::{Format, Geometry};

/// The most that a carried double exceeds 2^(b−1) by: the carry out of a limb of 2^53.
fn excess(geometry: &Geometry) -> i128 {
    1 << (53 - geometry.bits)
}

/// The greatest size of a limb of weight 1.
pub fn unit_weight(geometry: &Geometry) -> i128 {
    match geometry.format {
        Format::Integer => 1 << geometry.bits,
        Format::Float => (1 << (geometry.bits - 1)) + excess(geometry),
    }
}

pub fn value(geometry: &Geometry, limbs: &[i64]) -> BigInt {
    limbs.iter().rev().fold(BigInt::ZERO, |high, &limb| (high << geometry.bits) + limb)
}

pub fn prime<M: Modulus>() -> BigInt {
    M::RING.modulus.0.iter().rev().fold(BigInt::ZERO, |high, &word| (high << 64) + word)
}

fn check_constants<M: Modulus>(geometry: &Geometry) {
    let (p, n, b, one) = (prime::<M>(), geometry.count, geometry.bits, BigInt::from(1));
    let (radix, word_radix) = (&one << (n * b), &one << (64 * M::RING.limbs));
    assert_eq!(value(geometry, &geometry.modulus), p);
    assert_eq!((&p * geometry.minus_inverse + 1) % (&one << b), BigInt::ZERO);
    assert_eq!(value(geometry, &geometry.leave), &word_radix % &p);
    // An import takes the remainder of up to p·S/R by Barrett's method, whose factors must be limbs.
    assert_eq!(&radix / &p, geometry.reciprocal.into());
    assert!(2 * &p < word_radix && geometry.reciprocal < 1 << b);
    for (k, fold) in geometry.folds[..n - 2].iter().enumerate() {
        assert!(value(geometry, fold) < p);
        assert_eq!((value(geometry, fold) << (b * (n - 2 - k))) % &p, one);
    }
    assert!(&p * geometry.room <= radix * 1024);
    let rows = [&geometry.modulus, &geometry.leave].into_iter().chain(&geometry.folds);
    assert!(rows.flatten().all(|&limb| i128::from(limb.abs()) <= unit_weight(geometry)));

    // The top limb t gives the quotient q = round(t/d), where d is the top limb of p. The limbs below t are worth at
    // most `rest` of its units, and those of p less than one, so |X − q·p| < (d/2 + rest + |q|) units. The rounding of
    // t/d in doubles moves that by less than |q|·d/2^50 units.
    let (capacity, d) = (i128::from(geometry.capacity), i128::from(geometry.modulus[n - 1]));
    let rest = ((capacity * unit_weight(geometry)) >> b) + 2;
    assert!(16 * (d / 2 + 1 + rest + capacity + ((capacity * d) >> 50) + 1) <= 9 * (d - 1));
}

fn check_integers(geometry: &Geometry) {
    let (n, limb, capacity) = (geometry.count as i128, unit_weight(geometry), i128::from(geometry.capacity));
    assert_eq!(geometry.bits, 52);
    // A limb also receives a carry, and in a reduction 2^52 − 1 that rounds it up.
    let carry = 1 << 11;
    assert!(capacity * limb + carry < 1 << 63);
    assert_eq!(geometry.factor_capacity(), 1);
    // Each product of limbs adds a low half to one column and a high half to the next.
    assert!(2 * n * (limb - 1) <= i128::from(geometry.product_weight(1)) * limb);
    // The column that is rounded up does not get the low half of q·p₀.
    assert!(2 * n * (limb - 1) + carry <= i128::from(geometry.reduction_weight()) * limb);
}

fn check_doubles(geometry: &Geometry) {
    let (n, b, limb) = (geometry.count as i128, geometry.bits, unit_weight(geometry));
    let (capacity, error) = (i128::from(geometry.capacity), 1i128 << (b - 1));
    // Every limb is exact with a carry added, and so is the rounding of its product with −1/p.
    let largest = capacity * limb + excess(geometry);
    assert!(largest <= 1 << 53 && largest * i128::from(geometry.minus_inverse.abs()) <= 1 << (51 + b));

    // The high half of a column must keep its exponent. The column with n products has two with a top limb.
    let high = |products: i128| products + n * error;
    for weight in 1..=geometry.factor_capacity() {
        let product = i128::from(weight) * limb * limb;
        let products = (n - 1) * product;
        assert!(high(products) < 1 << (51 + b));
        // The high and the low half of a column add up to its products, so one rounding error is left in each.
        assert!(n * error + (high(products) >> b) <= i128::from(geometry.product_weight(weight)) * limb);
    }
    // A reduction adds up to n products of carried limbs to a column, and the carry of a cleared column.
    let products = n * limb * limb;
    assert!(high(products) < 1 << (51 + b));
    let added = n * error + (high(products) >> b) + 2 * excess(geometry);
    assert!(added <= i128::from(geometry.reduction_weight()) * limb);
    // The last quotient is at most 2^(b−1). The digits before it are worth 2^b times less.
    assert!(1024 * (n - 1) * limb <= 1 << (2 * b));
}

fn check<M: Modulus>() {
    for format in [Format::Integer, Format::Float] {
        let geometry = &Geometry::new(M::RING, format);
        check_constants::<M>(geometry);
        if format == Format::Integer { check_integers(geometry) } else { check_doubles(geometry) }
    }
}

#[test]
fn the_limits_cover_the_worst_case() {
    check::<<Bls12_381 as CurveParams>::Base>();
    check::<<Bls12_381 as CurveParams>::Order>();
    check::<<Bn254 as CurveParams>::Base>();
    check::<<Bn254 as CurveParams>::Order>();
}
