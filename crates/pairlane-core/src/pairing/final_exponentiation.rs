//! The final exponentiation: the power (p¹² − 1)/r, times the spec's [`fast_power`](crate::params::Spec::fast_power).
//!
//! The exponent splits into an easy part, (p⁶ − 1)(p² + 1), and a hard part, (p⁴ − p² + 1)/r. Everything works in
//! place and reuses its temporaries, because with one pairing in each lane an element of Fp12 takes up to 12 KiB of stack.

use crate::arithmetic::shape::Base;
use crate::arithmetic::{Arithmetic, Operand, Stage, stage};
use crate::group::Group;
use crate::params::{CurveParams, Family};
use crate::tower::cyclotomic::{Cyclotomic, Powers};
use crate::tower::fractions::Fractions;
use crate::tower::{Fp12, fp12};

/// Replaces an element by its power z.
type RaiseToZ<'a, T> = &'a mut dyn FnMut(&mut T);

/// Returns the power z of an element.
type PowerByZ<'a, T> = &'a mut dyn FnMut(&T) -> T;

/// The image in GT of a non-zero f.
#[inline]
pub fn final_exponentiation<A: Arithmetic>(a: A, f: &Fp12<A::Fp>) -> Fp12<A::Fp> {
    let mut value = *f;
    final_exponentiation_in_place(a, &mut value);
    value
}

/// Replaces a non-zero f by its image in GT.
#[inline(never)]
pub fn final_exponentiation_in_place<A: Arithmetic>(a: A, f: &mut Fp12<A::Fp>) {
    if const { Fractions::<A>::PAYS } {
        let (group, denominator) = (Fractions(a), easy_part_as_fraction(a, f));
        let mut fraction = group.enter(f, denominator);
        hard_part::<A::Curve, _>(group, &mut fraction, &mut |x| group.raise_to_z(x));
        group.leave(&fraction, f);
    } else {
        easy_part(a, f);
        hard_part::<A::Curve, _>(Cyclotomic(a), f, &mut |x| Cyclotomic(a).multiply_by_z(x));
    }
}

/// [`final_exponentiation`], where the caller supplies the powers by z. Those are nearly all of the work.
pub fn final_exponentiation_with<A: Arithmetic>(
    a: A,
    f: &Fp12<A::Fp>,
    power_by_z: PowerByZ<Fp12<A::Fp>>,
) -> Fp12<A::Fp> {
    let mut value = *f;
    easy_part(a, &mut value);
    hard_part::<A::Curve, _>(Cyclotomic(a), &mut value, &mut |x| *x = power_by_z(x));
    value
}

/// Raises f to the power (p⁶ − 1)(p² + 1), which takes it into the cyclotomic subgroup.
#[inline(never)]
pub fn easy_part<A: Arithmetic>(a: A, f: &mut Fp12<A::Fp>) {
    let denominator = easy_part_as_fraction(a, f);
    fp12::divide(a, f, &denominator);
}

/// [`easy_part`] without its inversion: f becomes a numerator, and the denominator in Fp is returned.
#[inline(never)]
fn easy_part_as_fraction<A: Arithmetic>(a: A, f: &mut Fp12<A::Fp>) -> A::Fp {
    // f^(p⁶ − 1) is the conjugate of f over f.
    let mut unitary = *f;
    let norm = fp12::invert_up_to_norm(a, &mut unitary);
    Cyclotomic(a).accumulate(&mut unitary, f, -1);
    *f = unitary;
    fp12::apply_frobenius(a, f, 2);
    fp12::mul(a, f, &unitary);
    stage!(a, Base, |s| s.fp(&norm).square())
}

fn hard_part<C: CurveParams, G: Powers>(group: G, f: &mut G::Power, raise_to_z: RaiseToZ<G::Power>) {
    if const { matches!(C::SPEC.family, Family::Bn) } {
        bn_hard_part(group, f, raise_to_z);
    } else {
        bls12_hard_part(group, f, raise_to_z);
    }
}

/// Raises f to the power 3(p⁴ − p² + 1)/r = (z − 1)²(z + p)(z² + p² − 1) + 3.
///
/// Hayashida, Hayasaka and Teruya, "Efficient Final Exponentiation via Cyclotomic Structure for Pairings over
/// Families of Elliptic Curves", ePrint 2020/875.
#[inline(never)]
fn bls12_hard_part<G: Powers>(group: G, f: &mut G::Power, raise_to_z: RaiseToZ<G::Power>) {
    // Two factors of z − 1. Each factor of the exponent starts with `base` and `power` equal.
    let (mut base, mut power) = (*f, *f);
    for _ in 0..2 {
        raise_to_z(&mut power);
        group.accumulate(&mut power, &base, -1);
        base = power;
    }

    // The factor z + p.
    raise_to_z(&mut power);
    group.frobenius(&mut base, 1);
    group.accumulate(&mut power, &base, 1);
    base = power;

    // The factor z² + p² − 1.
    raise_to_z(&mut power);
    raise_to_z(&mut power);
    group.accumulate(&mut power, &base, -1);
    group.frobenius(&mut base, 2);
    group.accumulate(&mut power, &base, 1);

    // The term 3.
    base = *f;
    group.square(&mut base);
    group.accumulate(&mut power, &base, 1);
    group.accumulate(&mut power, f, 1);
    *f = power;
}

/// Raises f to the power (m + 6z² + 1) + n·p + m·p² + (n − 1)·p³, where m = 12z³ + 6z² + 6z and n = m − 2z.
///
/// That is 2z(6z² + 3z + 1) times the hard part: Fuentes-Castañeda, Knapp and Rodríguez-Henríquez, "Faster Hashing
/// to G2", SAC 2011. Each variable is named after the exponent of f that it holds.
#[inline(never)]
fn bn_hard_part<G: Powers>(group: G, f: &mut G::Power, raise_to_z: RaiseToZ<G::Power>) {
    let mut two_z = *f;
    raise_to_z(&mut two_z);
    group.square(&mut two_z);

    let mut six_z = two_z;
    group.square(&mut six_z);
    group.accumulate(&mut six_z, &two_z, 1);

    let mut six_z_squared = six_z;
    raise_to_z(&mut six_z_squared);

    let mut m = six_z_squared;
    group.square(&mut m);
    raise_to_z(&mut m);
    group.accumulate(&mut m, &six_z_squared, 1);
    group.accumulate(&mut m, &six_z, 1);

    // From here on, each new value takes the place of one that is no longer needed.
    let n = &mut six_z;
    *n = m;
    group.accumulate(n, &two_z, -1);

    let result = &mut two_z;
    *result = m;
    group.accumulate(result, &six_z_squared, 1);
    group.accumulate(result, f, 1);

    let n_times_p = &mut six_z_squared;
    *n_times_p = *n;
    group.frobenius(n_times_p, 1);
    group.accumulate(result, n_times_p, 1);

    group.frobenius(&mut m, 2);
    group.accumulate(result, &m, 1);

    group.accumulate(n, f, -1);
    group.frobenius(n, 3);
    group.accumulate(result, n, 1);
    *f = *result;
}
